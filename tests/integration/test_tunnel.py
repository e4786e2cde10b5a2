"""A friend far away, through Debian's nginx on loopback, set up as badly as a tunnel may be."""

import socket
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser, device, gm, server  # noqa: F401
from tests.integration.conftest import eventually, needs

# By default it passes on neither the host nor the scheme.
NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{outside};
        location / {{ proxy_pass http://127.0.0.1:{inside}; }}
        location ~ /stream$ {{ proxy_pass http://127.0.0.1:{inside}; {habit} }}
    }}
}}
"""
HABITS = {
    "lets it through": "",
    "buffers it": "proxy_ignore_headers X-Accel-Buffering; gzip on; gzip_types text/event-stream;",
    "cuts it": "proxy_read_timeout 1s;",
    "refuses it": "return 502;",
}


@pytest.fixture(params=HABITS)
def tunnel(request, server, tmp_path):  # noqa: F811
    needs("nginx")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    settings = NGINX.format(outside=port, inside=server.port, habit=HABITS[request.param])
    (tmp_path / "nginx.conf").write_text(settings)
    nginx = subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "nginx.log"])
    try:
        eventually(
            lambda: httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False), httpx.TransportError
        )
        yield f"http://localhost:{port}", request.param
    finally:
        nginx.kill()
        nginx.wait(20)


def test_a_friend_plays_whatever_the_tunnel_does_to_the_stream(gm, tunnel):  # noqa: F811
    public, habit = tunnel
    gm.open_table("Hero 8")
    gm.add("Thug")
    gm.tap("Players")
    gm.fill({"Public address": public})
    gm.tap("Use this address")
    expect(gm.panel.get_by_label("The invitation link")).to_have_value(f"{public}/join/{invitation(gm)}/")
    gm.tap("Close")

    friend, polls = gm.invite("Ann"), []
    assert friend.page.url.startswith(public)
    friend.page.on("response", lambda reply: "/changes?" in reply.url and polls.append(reply))
    friend.page.wait_for_timeout(5000)
    for speaker, listener, words in ((gm, friend, "Are you there?"), (friend, gm, "Loud and clear")):
        speaker.page.get_by_label("Say something").fill(words)
        speaker.tap("Send")
        listener.reads(words)
    assert bool(polls) == (habit != "lets it through")
    expect(friend.page.locator("#offline")).to_be_hidden()

    seat = friend.page.url
    friend.page.goto(public)
    assert friend.page.url == seat
    assert friend.page.goto(f"{public}/characters/").status == 403


def invitation(screen):
    return screen.panel.get_by_label("The invitation link").input_value().split("/")[-2]
