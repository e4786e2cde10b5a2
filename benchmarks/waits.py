"""How long a verdict, Rebalance and a hint take through each way in, at the usual size and at ten times it.

    python -m benchmarks.waits [--games hero,hero8] [--sizes 1,10]

The times are by the clock, with each way's defaults: Python uses one core, and the others use them all.
The command line's include its start. It has no hints. The whole takes about a quarter of an hour.
"""

import argparse
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import product
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, NamedTuple
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright

from herotable.engine import caches, referee
from herotable.engine.drivers.sampling import Sampler
from herotable.engine.search.player import Search
from herotable.lab import Encounter, Rebalance, Simulation
from tests.browser.conftest import OFFLINE
from tests.server import SeededServer, Server

ENCOUNTERS = {
    "hero": ("Bollard + Emberwake", "Slag + 3 x Agent", "easy"),
    "hero8": ("Captain Girder + Emberlark", "Crowbar Kate + 3 x Thug", "easy"),
    "battleaxe": ("Brannoch Ironside + Wren Quickfinger + Ysolde the Grey", "Troll + 4 x Goblin", "even"),
    "openhero": ("Keystone + Cinderwick", "Triggerman + 3 x Hired Goon", "even"),
}
Side = list[tuple[int, str]]


def side(written: str, times: int) -> Side:
    groups = re.findall(r"(?:(\d+) x )?([^+]+?)(?: \+ |$)", written)
    return [(times * int(count or 1), name) for count, name in groups]


class Case(NamedTuple):
    game: str
    sides: tuple[Side, Side]
    goal: str

    @property
    def written(self) -> list[list[str]]:
        return [[f"{count} x {name}" for count, name in groups] for groups in self.sides]

    @property
    def encounter(self) -> Encounter:
        ours, theirs = self.written
        return Encounter.of(ours, theirs, rulebook=self.game)


def seconds(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


def in_python(case: Case, question: str) -> float:
    caches.empty()
    if question == "verdict":
        return seconds(Simulation.of(case.encounter).answer)
    if question == "rebalance":
        return seconds(Rebalance.of(case.encounter, case.goal).answer)
    book, (fight, opening) = Simulation.of(case.encounter).book, case.encounter.set_up()
    fight = referee.step(book, fight, opening, Sampler(Random(0)))
    return seconds(partial(Search(book).act, fight, book.to_act(fight)[0]))


def by_command(case: Case, question: str) -> float:
    verb = ["simulate"] if question == "verdict" else ["rebalance", "--win", case.goal]
    command = [
        sys.executable,
        "-m",
        "herotable",
        *verb,
        *map(" + ".join, case.written),
        "--rulebook",
        case.game,
    ]
    return seconds(partial(subprocess.check_output, [*command, "--seed", "0"]))


def in_a_browser(page: Page, server: Server, case: Case, question: str) -> float:
    if question == "hint":
        page.goto(f"{server.url}/s/{begun(server, case)}/")
        page.wait_for_selector("body[data-live]")
        tap = seconds(page.get_by_role("button", name="Hint").first.click)
        return tap + seconds(page.get_by_role("button", name="Make this move", exact=True).wait_for)
    query: dict[str, Any] = {"goal": case.goal} if question == "rebalance" else {}
    for letter, groups in zip("ab", case.sides, strict=True):
        for n, (count, name) in enumerate(groups, 1):
            query |= {f"{letter}{n}": f"ready:{name}", f"{letter}{n}.count": count}

    def ask() -> None:
        page.goto(f"{server.url}/lab/fight/{case.game}/?{urlencode(query)}")
        page.get_by_label("A link to this answer").wait_for(timeout=0)

    return seconds(ask)


def begun(server: Server, case: Case) -> str:
    """The GM's token, at a table where someone is to act."""
    gm: str = server.call(server.key, "tables", {"rulebook": case.game})["token"]

    def do(verb: str, **fields: object) -> None:
        server.call(gm, f"commands/{verb}", {"step": server.call(gm, "view")["step"], **fields})

    for party, groups in zip((True, False), case.sides, strict=True):
        for count, name in groups:
            do("add-fighters", character=name, count=count, party=party)
    do("act", actor="GM", move="begin")
    return gm


def row(page: Page, server: Server, case: Case, question: str) -> str:
    python, others = in_python(case, question), [in_a_browser(page, server, case, question)]
    others += [] if question == "hint" else [by_command(case, question)]
    size = sum(count for groups in case.sides for count, _ in groups)
    ratios = "".join(f"{taken:9.1f} s ({taken / python:.1f})" for taken in others)
    return f"{case.game:10}{size:3} fighters {question:10}{python:5.1f} s{ratios}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", default=",".join(ENCOUNTERS))
    parser.add_argument("--sizes", default="1,10")
    given = parser.parse_args()
    with TemporaryDirectory() as data, sync_playwright() as playwright, ExitStack() as stack:
        server = SeededServer(data)
        stack.callback(server.stop)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE).new_page()
        page.goto(server.owner_link)
        print(f"{'':34}Python  browser (ratio)  command (ratio)")
        for game, size in product(given.games.split(","), map(int, given.sizes.split(","))):
            ours, theirs, goal = ENCOUNTERS[game]
            case = Case(game, (side(ours, size), side(theirs, size)), goal)
            for question in ("verdict", "rebalance", "hint"):
                print(row(page, server, case, question), flush=True)


if __name__ == "__main__":
    main()
