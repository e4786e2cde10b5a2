"""Install herotable outside the checkout, on the Python that runs this, and play.

python scripts/check_install.py          # from a built wheel, and then from this repository's git URL
python scripts/check_install.py --wheel  # or only one of them
python scripts/check_install.py --git    # which installs the last commit, not the working files
"""

import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import venv
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[1]
SOURCES = {"wheel": "a wheel", "git": "a git URL"}
PAGES = [
    "/tables/new/",
    "/stories/",
    "/lab/",
    "/characters/new/hero/",
    "/static/table.js",
    "/static/django_htmx/htmx-2.min.js",
]
WRITE_UP = "Zap\n18 DEX\n4 SPD\nBlast 8d6"


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
    (built,) = folder.glob("*.whl")
    return built


def install(folder, from_git):
    source = f"git+{ROOT.as_uri()}" if from_git else wheel(folder)
    venv.create(folder / "venv", with_pip=True)
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = [scripts / "python", "-m", "pip", "install", "--quiet", "--only-binary", ":all:"]
    subprocess.run([*pip, "-c", ROOT / "constraints.txt", source], check=True)
    return scripts / "herotable"


def check_files(folder, from_git):
    """All that git tracks of the package and the manual was installed, whatever kind of file it is."""
    (package,) = (folder / "venv").glob("[Ll]ib/**/site-packages/herotable")
    listing = ["ls-tree", "-r", "--name-only", "HEAD"] if from_git else ["ls-files"]
    git = ["git", *listing, "src/herotable", "docs"]
    tracked = subprocess.check_output(git, cwd=ROOT, encoding="utf-8").splitlines()
    absent = [name for name in tracked if not (package / name.removeprefix("src/herotable/")).is_file()]
    assert tracked, "git lists no files."
    assert not absent, f"These were not installed: {absent}"


def fight_on_a_map(browser, origin, key):
    """The computer plays both sides to the end. Gives the GM's page."""

    def call(token, path, body=None):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        return json.load(browser.open(Request(f"{origin}/api/v1/{path}", data, headers), timeout=120))

    token = call(key, "tables", {"rulebook": "hero", "name": "Installed"})["token"]

    def do(verb, **fields):
        return call(token, f"commands/{verb}", {"step": call(token, "view")["step"], **fields})

    def places():
        return [fighter["place"] for fighter in call(token, "map")["tokens"]]

    pasted = call(token, "write-ups", {"text": WRITE_UP})["character"]
    do("add-fighters", character="Bollard", party=True, computer="computer")
    do("add-fighters", character=pasted, party=True, computer="computer")
    do("add-fighters", character="Agent", computer="computer")
    assert pasted["attacks"], "The write-up was not understood."
    do("set-map", map="street")
    start, view = places(), do("act", actor="GM", move="begin")
    for _ in range(50):
        view = view if view["over"] else do("play-on")
    assert view["over"], "The fight did not end."
    assert places() != start, "Nobody moved."
    return f"{origin}/s/{token}/"


def use(herotable, folder):
    def run(*args, typed=""):
        return subprocess.run(
            [herotable, *args], input=typed, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=True
        ).stdout

    assert (
        json.loads(run("simulate", "Captain Girder", "Thug", "--fights", "2000", "--json"))["fights"] == 2000
    )
    assert "Round 1" in run("play", "first-night", "--data", folder / "data", typed="1\n1\n1\n")

    serve = [herotable, "serve", "--no-browser", "--port", "0", "--data", folder / "data"]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = re.search(r"(http://\S+)/\?key=(\S+)", server.stdout.readline())
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
            for url in [link[0], *(link[1] + page for page in [*PAGES, "/tables/1/"])]:
                assert browser.open(url, timeout=60).read(), url
            seat = fight_on_a_map(browser, link[1], link[2])
            assert b"<svg" in browser.open(f"{seat}map/picture/street.svg", timeout=60).read()
            assert b"Haymaker</strong>" in browser.open(f"{seat}lookup/search?q=haymaker", timeout=60).read()
        finally:
            server.terminate()


if __name__ == "__main__":
    for source in [way for way in SOURCES if f"--{way}" in sys.argv] or SOURCES:
        with tempfile.TemporaryDirectory() as temporary:
            folder, from_git = Path(temporary), source == "git"
            herotable = install(folder, from_git)
            check_files(folder, from_git)
            use(herotable, folder)
        print(f"On Python {platform.python_version()}, it installs whole from {SOURCES[source]}, and plays.")
