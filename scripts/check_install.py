"""Install herotable outside the checkout, from wheels alone, and use the table, a story and the lab.

python scripts/check_install.py          # from a built wheel
python scripts/check_install.py --git    # from this repository's git URL
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import venv
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
PAGES = ["/tables/new/", "/stories/", "/lab/", "/static/table.js", "/static/django_htmx/htmx-2.min.js"]


def install(folder, from_git):
    if from_git:
        source = f"git+{ROOT.as_uri()}"
    else:
        subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
        (source,) = folder.glob("*.whl")
    venv.create(folder / "venv", with_pip=True)
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = [scripts / "python", "-m", "pip", "install", "--quiet", "--only-binary", ":all:"]
    subprocess.run([*pip, "-c", ROOT / "constraints.txt", source], check=True)
    return scripts / "herotable"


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
            link = re.search(r"(http://\S+)/\?key=\S+", server.stdout.readline())
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
            for url in [link[0], *(link[1] + page for page in [*PAGES, "/tables/1/"])]:
                assert browser.open(url, timeout=60).read(), url
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        use(install(Path(temporary), "--git" in sys.argv), Path(temporary))
    print("It installs and runs.")
