"""From a tap to its paint, on a phone whose processor is slowed four times, on a map with twelve fighters.

    python -m benchmarks.tap_to_paint [ANOTHER_CHECKOUT]

With another checkout, the two take turns. "Busy" is the processor time of the page's main thread until it
is still again, which other work on the machine disturbs far less than it does the wait.
"""

import os
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

from playwright.sync_api import Browser, sync_playwright

from herotable.engine.map.hexes import Hex
from tests.browser.conftest import OFFLINE, UNHURRIED
from tests.server import Server

ROUNDS = 7
SLOWED = 4
HEROES = ("Emberwake", "Bollard", "Paper Crane", "Tripwire")
START, STEP = Hex(5, 7), Hex(6, 7)
FOES = [Hex(8 + n % 4, 6 + 2 * (n // 4)) for n in range(8)]

# Gives the milliseconds from the next touch until the frame after `selector` first matches.
WATCH = """(selector) => { window.painted = new Promise((done) =>
  addEventListener("pointerdown", ({ timeStamp }) => {
    const look = () => document.querySelector(selector)
      ? setTimeout(() => done(performance.now() - timeStamp)) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true, capture: true })) }"""
ON_SCREEN = """([x, y]) => {
  const at = new DOMPoint(x, y).matrixTransform(document.getElementById("map-svg").getScreenCTM());
  return [at.x, at.y];
}"""


class Phone:
    def __init__(self, browser: Browser, server: Server) -> None:
        self.server = server
        self.gm = server.call(server.key, "tables", {"rulebook": "hero"})["token"]
        for hero in HEROES:
            self.do("add-fighters", character=hero, party=True)
        self.do("add-fighters", character="Agent", count=len(FOES))
        ids = [fighter["id"] for fighter in self.do("set-map", map="street")["fighters"]]
        edge = [Hex(n, 0) for n in range(len(ids))]
        places = [START, Hex(4, 6), Hex(4, 7), Hex(4, 8), *FOES]
        for id, place in [*zip(ids, edge, strict=True), *zip(ids, places, strict=True)]:
            self.do("place-fighter", fighter=id, place=str(place))
        view = self.do("act", actor="GM", move="begin")
        while (acting := next(f["id"] for f in view["fighters"] if f["acting"])) != ids[0]:
            view = self.do("act", actor=acting, move="pass")
        seat = server.call(server.call(self.gm, "tokens")["invitation"], "join", {"name": "Ann"})["token"]
        self.do("claim", seat, fighter=ids[0])
        context = browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True)
        context.add_init_script(UNHURRIED)
        self.page = context.new_page()
        self.page.goto(f"{server.url}/s/{seat}/")
        self.page.wait_for_selector("[data-token]")
        self.tools = context.new_cdp_session(self.page)
        self.tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def do(self, verb: str, token: str = "", **fields: object) -> Any:
        step = self.server.call(token or self.gm, "view")["step"]
        return self.server.call(token or self.gm, f"commands/{verb}", {"step": step, **fields})

    def busy(self) -> float:
        metrics = self.tools.send("Performance.getMetrics")["metrics"]
        return float(1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

    def timed(self, spot: Callable[[], list[float]], shows: str) -> tuple[float, float]:
        self.page.wait_for_timeout(400)
        x, y = spot()
        self.page.evaluate(WATCH, shows)
        self.tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        before = self.busy()
        self.page.touchscreen.tap(x, y)
        waited = self.page.evaluate("painted")
        self.page.wait_for_timeout(600)
        busy = self.busy() - before
        self.tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        return waited, busy

    def on_map(self, place: Hex) -> Callable[[], list[float]]:
        return lambda: self.page.evaluate(ON_SCREEN, list(place.centre))

    def attack(self) -> list[float]:
        box = self.page.locator("#moves button", has_text="Fire Bolt").first.bounding_box()
        assert box
        return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]

    def taps(self) -> Iterator[tuple[str, tuple[float, float]]]:
        yield "A foe, for its card", self.timed(self.on_map(FOES[0]), "#map-card:not([hidden]) button")
        self.page.keyboard.press("Escape")
        yield "An attack, for its targets", self.timed(self.attack, "#panel[open] .target")
        self.page.keyboard.press("Escape")
        gliding = f'[data-token][style*="translate({STEP.centre[0]}px"]'
        yield "A hex, for the token to set off", self.timed(self.on_map(STEP), gliding)
        self.page.wait_for_selector(f'[data-place="{STEP}"]')
        self.do("undo")
        self.page.wait_for_selector(f'[data-place="{START}"]')


def main() -> None:
    checkouts = [Path(__file__).parents[1], *map(Path, sys.argv[1:])]
    found: dict[str, dict[Path, list[tuple[float, float]]]] = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        phones = {}
        for checkout in checkouts:
            with patch.dict(os.environ, PYTHONPATH=str(checkout / "src")):
                server = Server(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            stack.callback(server.stop)
            phones[checkout] = Phone(browser, server)
        for _ in range(ROUNDS):
            for checkout, phone in phones.items():
                for tap, times in phone.taps():
                    found[tap][checkout].append(times)
    for tap, by_checkout in found.items():
        print(tap)
        for checkout, runs in by_checkout.items():
            waited, busy = map(median, zip(*runs, strict=True))
            print(f"  {waited:4.0f} ms to paint, {busy:4.0f} ms busy: {checkout}")


if __name__ == "__main__":
    main()
