"""The wheel on a Windows Python, under Wine."""

import json
import os
import re
import shutil
import signal
import socket
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from examples.bot import next_command
from scripts.check_install import ROOT, wheel
from tests.integration.conftest import eventually, needs
from tests.server import Server

# Under Wine 8, Python cannot start if its errors go to a file, as pytest has them do.
WINE = ("bash", "-c", 'exec wine "$@" 2> >(cat >&2)', "wine")
VERSION = "3.14"
LINKER = "x86_64-w64-mingw32-ld"
# pydantic-core wants this library, which Wine 8 lacks.
RANDOM_BYTES = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
WRITE_UP = ROOT / "tests/rulebooks/hero/writeups/pastes/forum.txt"
# Python's own warning, when Wine will not let Ctrl+C wake the event loop just as a thread does.
LOOP_ALREADY_WOKEN = re.compile(r"Exception ignored .* wakeup fd:\nTraceback.*\n( .*\n)+BlockingIOError.*\n")
NORMAL, BELOW_NORMAL = 0x20, 0x4000
PATIENCE = 600
"""Seconds. On a busy machine, Wine takes minutes over imports."""


def run(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", timeout=PATIENCE, check=True)
    return done.stdout


def install(home):
    conda = ["micromamba", "create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
    run(*conda, "--platform", "win-64", "--prefix", home, f"python={VERSION}")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "-c", ROOT / "constraints.txt"]
    pip += ["--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:"]
    # pip reads a dependency's conditions for this system, so those that only Windows has are named here.
    run(*pip, "--target", home / "Lib/site-packages", wheel(home), "tzdata", "colorama")
    (home / "random.def").write_text(RANDOM_BYTES)
    run(LINKER, "--shared", "-o", home / "bcryptprimitives.dll", home / "random.def")
    (home / "DLLs/_wmi.pyd").unlink()  # It crashes Wine 8.


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """The command that runs it."""
    needs("wine", "wineserver", "micromamba", LINKER)
    folder = tmp_path_factory.mktemp("windows")
    home, prefix = folder / "python", folder / "wine"
    prefix.mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("LC_ALL", "C.UTF-8")
        patch.setenv("WINEPREFIX", str(prefix))
        patch.setenv("WINEDEBUG", "-all")
        patch.setenv("WINEDLLOVERRIDES", "ucrtbase=n,b;mscoree=;mshtml=;winemenubuilder.exe=")
        patch.setenv("WINEPATH", f"Z:{home};Z:{home}/Library/bin".replace("/", "\\"))
        for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "DISPLAY"):
            patch.delenv(name, raising=False)
        run("wineserver", "--persistent")
        try:
            with subprocess.Popen(["wine", "winecfg", "-v", "win10"]):  # Its first run lays Windows out.
                install(home)
            yield *WINE, home / "python.exe"
        finally:
            run("wineserver", "--kill")  # This prefix's alone.
            run("wineserver", "--wait")
    shutil.rmtree(folder)  # It is over a gigabyte.


@pytest.fixture
def server(python, tmp_path, monkeypatch):
    monkeypatch.setattr(Server, "python", python)
    running = Server(tmp_path / "Zoë’s tables")
    running.http.timeout = PATIENCE
    yield running
    running.stop(kill=True)


def stop_with_ctrl_c(server):
    server.process.send_signal(signal.SIGINT)  # Wine makes it a console's Ctrl+C.
    assert server.process.wait(PATIENCE) == 0
    assert LOOP_ALREADY_WOKEN.sub("", server.complaints()) == ""


def do(server, token, verb, **fields):
    return server.call(token, f"commands/{verb}", {"step": server.call(token, "view")["step"], **fields})


def reset_connections(server, token):
    """Phones that drop off before they are accepted, in mid-request, and while they listen."""
    listening = f"GET /s/{token}/stream HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n\r\n".encode()
    for sent in [b""] * 200 + [listening[:20]] * 20 + [listening] * 3:
        with socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            phone.sendall(sent)
            if sent == listening:
                assert phone.recv(12) == b"HTTP/1.1 200"


def test_a_pasted_hero_fights_on_a_map_through_dropped_connections_and_is_kept(server):
    gm = server.call(server.key, "tables", {"rulebook": "hero"})["token"]
    ann = server.call(server.call(gm, "tokens")["invitation"], "join", {"name": "Ann"})["token"]
    pasted = server.call(ann, "write-ups", {"text": WRITE_UP.read_text("utf-8").replace("\n", "\r\n")})
    do(server, ann, "bring", character=pasted["character"])
    do(server, gm, "add-fighters", character="Thug")
    do(server, gm, "set-map", map="open")
    do(server, gm, "place-fighter", fighter="galvanicghoul", place="5,7")
    do(server, gm, "place-fighter", fighter="thug", place="8,7")
    do(server, gm, "act", actor="GM", move="begin")
    reset_connections(server, ann)

    do(server, ann, "act", actor="galvanicghoul", move="move", inputs={"place": "6,7"})
    assert [token["place"] for token in server.call(gm, "map")["tokens"]] == ["6,7", "8,7"]
    with server.http.stream("GET", f"{server.url}/s/{ann}/stream") as stream:
        for seat in [ann, gm] * 200:
            if (view := server.call(seat, "view"))["over"]:
                break
            if command := next_command(view):
                do(server, seat, command[0], **command[1])
        assert view["over"]
        do(server, gm, "say", text="Well fought, Zoë")
        heard = stream.iter_lines()
        assert any("Well fought" in line for line in heard)
        assert "Galvanic Ghoul" in server.http.get(f"{server.url}/s/{ann}/").text
        log = server.call(gm, "view")["log"]
        stop_with_ctrl_c(server)

    server.restart()
    assert server.call(gm, "view")["log"] == log


def test_two_workers_give_the_answer_that_one_gives_here(python, cli):
    question = ["simulate", "Bollard", "Agent", "--fights", "200", "--seed", "1"]
    answer = run(*python, "-m", "herotable", *question, "--workers", "2", "--json")
    assert json.loads(answer)["sides"] == cli.json(*question, "--workers", "1")["sides"]


def test_the_lab_draws_gives_way_to_the_table_and_stops_with_it(python, server):
    def priorities():
        return [int(line) for line in run(*python, Path(__file__).with_name("priorities.py")).split()]

    def ask(fights):
        page = server.http.get(
            f"{server.url}/lab/fight/hero/?a1=ready:Bollard&b1=ready:Agent&fights={fights}"
        )
        assert page.is_success, server.complaints() or page.text
        return server.url + re.search(r"/lab/answers/\w+/", page.text)[0]

    server.http.get(server.owner_link)
    answer = ask(20)
    eventually(lambda: "chart-0.svg" in server.http.get(answer).text, seconds=PATIENCE)
    assert "<svg" in server.http.get(f"{answer}chart-0.svg").text
    assert sorted(priorities()) == [NORMAL, BELOW_NORMAL]

    answer, counts = ask(1_000_000), set()
    eventually(lambda: len(priorities()) > 2 or os.cpu_count() == 1, seconds=PATIENCE)

    def is_under_way():
        """Python prints a traceback for a worker that is cut off before it has loaded any of our code."""
        counts.update(re.findall(r"from ([0-9,]+) fights", server.http.get(answer).text))
        return len(counts) > 10

    eventually(is_under_way, seconds=PATIENCE)
    stop_with_ctrl_c(server)
    eventually(lambda: not priorities(), seconds=PATIENCE)
