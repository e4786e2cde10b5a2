"""How long the builder takes to answer a keystroke, beside the time to draw the character's own page.

python benchmarks/builder.py CHARACTER.hdc

Each keystroke changes the build, so nothing that was worked out for the last one serves again.
"""

import re
import sys
import tempfile
from collections.abc import Callable
from html import unescape
from pathlib import Path
from statistics import median
from time import process_time

from herotable.cli.output import say
from herotable.formats.sheet_files import parse_character
from herotable.tables.database import open_database

TIMES = 15


def milliseconds(request: Callable[[int], object]) -> float:
    taken = []
    for count in range(TIMES):
        start = process_time()
        request(count)
        taken.append(1000 * (process_time() - start))
    return median(taken)


def main(file: Path, folder: Path) -> None:
    open_database(folder, "herotable.web.settings")
    from django.test import Client

    from herotable.tables import library
    from herotable.web.access import OWNER_COOKIE, owner_key

    browser = Client(headers={"host": "localhost"})
    browser.cookies[OWNER_COOKIE] = owner_key()
    book, sheet, *_ = parse_character(file.read_bytes(), file.name)
    url, form = f"/characters/{library.save(book, sheet)}/", dict[str, str]()

    def send(at: str, use: str, value: object) -> None:
        page = browser.post(f"{url}edit/", form | {"at": at, "use": use, "value": value}).content.decode()
        (work,) = re.findall('name="work" value="([^"]+)"', page)
        assert unescape(work) != form.get("work"), "The keystroke changed nothing."
        form["work"] = unescape(work)

    page = milliseconds(lambda _: browser.get(url))
    say(f"{sheet.name}'s own page: {page:.0f} ms of CPU")
    keystrokes: dict[str, Callable[[int], object]] = {
        "A characteristic": lambda count: send("characteristics", "DEX", 51 + count),
        "A power's name": lambda count: send("powers.0", "powers.0 name", "Z" * (count + 1)),
    }
    for what, keystroke in keystrokes.items():
        taken = milliseconds(keystroke)
        say(f"{what}: {taken:.0f} ms, {taken / page:.1f} times the page")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
