"""The real server: streams, limits on size, static files, and a bot."""

import json
import re
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from herotable import Malformed
from herotable.web.serving import limits, network
from tests.server import Server

PUBLIC = "https://table.example.org"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("data"), "--public-url", PUBLIC)
    yield running
    running.stop()
    assert running.complaints() == ""


class Table:
    def __init__(self, server):
        self.server = server
        self.gm = server.call(server.key, "tables", {"rulebook": "hero8"})["token"]
        self.tokens = server.call(self.gm, "tokens")

    def do(self, verb, **fields):
        step = self.server.call(self.gm, "view")["step"]
        return self.server.call(self.gm, f"commands/{verb}", {"step": step, **fields})

    def stream(self, seat):
        return self.server.http.stream("GET", f"{self.server.url}/s/{self.tokens[seat]}/stream")


def test_a_stream_sends_what_changed_and_nothing_for_a_secret_and_ends_when_revoked(server):
    table = Table(server)
    with table.stream("tv") as stream:
        lines = (line for line in stream.iter_lines() if line.startswith(('data: {"', "event: unseated")))
        events = (event for line in lines if (event := json.loads(line[6:]) if line[0] == "d" else line))
        assert {"log", "fighters", "step"} <= next(events).keys()
        table.do("add-fighters", character="Thug", hidden=True)
        table.do("say", text="Secret", to="gm")
        table.do("say", text="Open")
        changed = next(events)
        (line,) = changed.pop("log").split()
        assert (list(changed), "The GM: Open" in changed[line]) == (["latest", line], True)
        assert not re.search("Secret|Thug", str(changed))
        server.call(table.gm, "tokens/tv/reissue", {})
        assert list(events) == ["event: unseated"]


def test_a_seat_has_a_limit_on_its_screens(server):
    table = Table(server)
    with ExitStack() as screens:
        streams = [screens.enter_context(table.stream("tv")) for _ in range(limits.STREAMS_A_SEAT + 1)]
        assert [stream.status_code for stream in streams] == [200] * limits.STREAMS_A_SEAT + [429]


@pytest.mark.parametrize(
    ("header", "status"), [(("Content-Length", str(10**12)), 413), (("Transfer-Encoding", "chunked"), 411)]
)
def test_a_huge_upload_is_refused_before_it_is_sent(server, header, status):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.putrequest("POST", "/characters/import/")
        connection.putheader(*header)
        connection.endheaders()
        assert connection.getresponse().status == status


def test_the_openapi_page_needs_no_other_host(server):
    files = re.findall(r'(?:src|href)="([^"]+)"', server.http.get(f"{server.url}/api/v1/docs").text)
    assert files
    assert [server.http.get(server.url + path).status_code for path in files] == [200] * len(files)
    assert "/api/v1/commands/act" in server.http.get(f"{server.url}/api/v1/openapi.json").json()["paths"]


def test_behind_a_proxy_links_and_cookies_use_the_public_address(server):
    proxied = {"Host": "table.example.org", "X-Forwarded-Proto": "https"}
    assert "Secure" in server.http.get(server.owner_link, headers=proxied).headers["set-cookie"]
    assert f"{PUBLIC}/join/" in server.http.get(f"{server.url}/s/{Table(server).gm}/seats").text
    assert server.http.get(f"{server.url}/healthz").status_code == 200
    assert server.http.get(f"{server.url}/healthz", headers={"Host": "other.example"}).status_code == 400


def test_sharing_opens_only_this_machines_names_and_follows_a_change_of_address(monkeypatch):
    assert list(network.Reach(8708)) == list(network.LOOPBACK)
    shared = network.Reach(8708, lan=True)
    for address in ("192.168.1.5", "192.168.7.9"):
        monkeypatch.setattr(network, "lan_addresses", lambda address=address: (address,))
        assert (shared.shared_urls, address in shared) == ([f"http://{address}:8708"], True)
    assert "192.168.1.5" not in shared
    with pytest.raises(Malformed, match="no path"):
        network.public_origin("https://example.org/table")


def test_a_port_in_use_is_explained(server, tmp_path):
    command = [sys.executable, "-m", "herotable", "serve", "--no-browser", "--port", str(server.port)]
    ran = subprocess.run([*command, "--data", tmp_path], capture_output=True, text=True)
    assert (ran.returncode, "choose another with --port" in ran.stderr) == (2, True)


@pytest.mark.parametrize("second", [["serve", "--no-browser", "--port", "0"], ["play"]])
def test_a_second_program_on_the_data_folder_is_told_where_the_first_is(server, second):
    command = [sys.executable, "-m", "herotable", *second, "--data", server.data]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (ran.returncode, f"already running at {server.url}," in ran.stderr) == (2, True)


def begun_request(server, path, length, sent, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.putrequest("POST" if length else "GET", path)
    for name, value in {"Content-Length": length, **headers}.items():
        connection.putheader(name, value)
    connection.endheaders(sent)
    return closing(connection)


def test_unfinished_bodies_hold_no_thread_and_are_never_carried_out(server):
    table = Table(server)
    form = f"do=say&step={server.call(table.gm, 'view')['step']}&text=Half a sen".encode()
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"herotable-csrf={'a' * 32}",
        "X-CSRFToken": "a" * 32,
    }
    with ExitStack() as stalled:
        for _ in range(40):
            stalled.enter_context(begun_request(server, f"/s/{table.gm}/do", 500, form, **headers))
        assert server.call(table.gm, "log") == []
    with begun_request(server, f"/s/{table.gm}/do", len(form), form, **headers) as whole:
        assert whole.getresponse().status == 204
    assert len(server.call(table.gm, "log")) == 1


def test_streams_opened_at_once_keep_to_the_limit(server):
    path = f"/s/{Table(server).tokens['tv']}/stream"
    with ExitStack() as screens:
        opened = [screens.enter_context(begun_request(server, path, 0, None)) for _ in range(40)]
        replies = [connection.getresponse() for connection in opened]
        assert [reply.status for reply in replies].count(200) == limits.STREAMS_A_SEAT


def test_each_data_folder_has_its_own_cookie(server, tmp_path):
    other = Server(tmp_path)
    try:
        for link in (server.owner_link, other.owner_link):
            other.http.get(link)
        assert [other.http.get(one.url).status_code for one in (server, other)] == [200, 200]
    finally:
        other.stop()


def test_the_example_bot_plays_a_fight_to_its_end(server):
    table, bot = Table(server), Path(__file__).parents[2] / "examples" / "bot.py"
    link = f"{server.url}/join/{table.tokens['invitation']}/"
    with subprocess.Popen(
        [sys.executable, bot, link, "Captain Girder"], stdout=subprocess.PIPE, text=True
    ) as run:
        try:
            assert run.stdout.readline() == "Seated.\n"
            table.do("add-fighters", character="Thug", computer="computer")
            table.do("act", actor="GM", move="begin")
            printed = run.communicate(timeout=60)[0]
        finally:
            run.kill()
    assert printed == f"The winner is {server.call(table.gm, 'view')['winner'] or 'nobody'}.\n"
