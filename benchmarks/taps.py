"""Taps an action, counted in Chromium: four heroes against eight, on the street map.

    python -m benchmarks.taps [FIGHTS]

The GM and four players each have a screen of 1440×900, and the table rolls. People make every move: the
one that the computer would make, without its modifiers, by the moves at the side and taps on the map.
They answer each question as the computer would, and use no standing answer and no *Auto*.

An action is one move made, so a half move and the attack after it are two. A tap is any press on any screen,
from *Begin* to the end of the fight: folds, confirmations and answers count, and hovering does not.
"""

import json
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from threading import Thread
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from herotable.engine import registry
from herotable.engine.asking import Decision, decline
from herotable.engine.game.moves import Action
from herotable.engine.map.hexes import Hex
from herotable.tables.database import open_database

if TYPE_CHECKING:
    from herotable.tables.table import Table

HEROES = ("Bollard", "Emberwake", "Paper Crane", "Tripwire")
FOES = {"Slag": 1, "Backhand": 1, "Sentry Robot": 2, "Agent": 4}
WANTED = 2
BOOK = registry.rulebook("hero")
PLAYER = BOOK.policies["computer"]
IDLE = "body[data-live='{}']:not([data-busy], :has(.htmx-request:not(.odds)))"
ON_SCREEN = """([x, y]) => {
  const at = new DOMPoint(x, y).matrixTransform(document.getElementById("map-svg").getScreenCTM());
  return document.elementFromPoint(at.x, at.y)?.id === "map-svg" ? [at.x, at.y] : null;
}"""


def set_up(seed: int) -> "Table":
    from herotable.tables import lobby
    from herotable.tables.commands.fighters import AddFighters, Bring
    from herotable.tables.commands.map import SetMap
    from herotable.tables.commands.play import Act

    table = lobby.empty_table(BOOK, "Taps", BOOK.rules_type.preset("6e"))
    table.rng = Random(seed)
    for hero in HEROES:
        table.do(table.join(f"{hero}'s player"), Bring(character=hero))
    foes = (AddFighters(character=name, count=count) for name, count in FOES.items())
    table.do("gm", *foes, SetMap(map="street"), Act(actor="GM", move="begin"))
    return table


class Group:
    """Five people at their screens."""

    def __init__(self, table: "Table", browser: Browser, url: str) -> None:
        self.table, self.counts = table, Counter[str]()
        self.context = browser.new_context(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
        # A script taps faster than anyone means to, and the page would drop some taps as slips.
        self.context.add_init_script(
            "addEventListener('pointerdown', () => sessionStorage.removeItem('last-tap'), true)"
        )
        self.context.set_default_timeout(60_000)
        self.pages = {seat: self.context.new_page() for seat in table.now.state.seats if seat != "tv"}
        for seat, page in self.pages.items():
            page.goto(f"{url}/s/{table.tokens[seat]}/")
        self.seat, self.doing = "gm", ""

    @property
    def page(self) -> Page:
        return self.pages[self.seat]

    def play(self) -> Counter[str]:
        from herotable.tables import playing

        tried = None
        while not BOOK.outcome((now := self.table.now).state.fight):
            state = now.state
            if now.paused and state.pending and isinstance(question := now.paused.question, Decision):
                self.seat = playing.seat_asked(BOOK, state, state.pending, question).id
                self.doing = "the GM's answers" if self.seat == "gm" else "players' answers"
                self.answer(now.reacting or [question])
            else:
                actor = BOOK.to_act(state.fight)[0]
                self.seat, self.doing = playing.player_of(BOOK, state, actor).seat, "moves"
                self.counts["actions"] += 1
                action = PLAYER.act(state.fight, actor)
                self.act(action if (state.fight, action) != tried else Action(actor, "pass"))
                tried = state.fight, action  # Without its modifiers, a move may change nothing.
            if self.table.now is now:
                sys.exit(f"The taps did nothing: {self.page.locator('#alert').text_content()}")
        self.context.close()
        return self.counts

    def choose(self, action: Action) -> None:
        """What a move's form asks outright, such as the weapon. A choice from a list is two taps."""
        for name, wanted in action.inputs.items():
            if self.comes_with_the_target(action, name):
                continue
            field = self.page.locator(f'#panel[open] form > .fields select[name="inputs.{name}"]')
            if field.count() and field.input_value() != str(wanted):
                self.counts[self.doing] += 2
                field.select_option(str(wanted))
                self.settle()
            chip = self.page.locator(
                f'#panel[open] .chips label:has([name="inputs.{name}"][value="{wanted}"]:not(:checked))'
            )
            if chip.count():
                self.tap(chip)

    def comes_with_the_target(self, action: Action, name: str) -> bool:
        """A target that only one weapon can reach says so, and a tap on it picks that weapon."""
        targets = (f'#panel[open] button[data-target="{self.known_as(who)}"]' for who in action.targets[:1])
        sent = (
            button.get_attribute("hx-vals")
            for each in targets
            for button in self.page.locator(f"{each}.target").all()
        )
        return any(json.loads(values or "{}").get(f"inputs.{name}") == action.inputs[name] for values in sent)

    def settle(self) -> None:
        self.page.wait_for_timeout(50)
        while not self.page.locator(IDLE.format(self.table.now.state.step_for(self.seat))).count():
            self.page.wait_for_timeout(50)
        self.page.wait_for_timeout(150)  # The map fetches its cards by itself.

    def unfold(self, target: Locator) -> None:
        target.wait_for(state="attached")
        while (shut := target.locator("xpath=ancestor::details[not(@open)]/summary")).count():
            self.counts[self.doing] += 1
            shut.first.click()

    def tap(self, target: Locator) -> None:
        self.unfold(target)
        self.counts[self.doing] += 1
        target.click()
        self.settle()

    def tap_hex(self, place: Hex) -> None:
        if not self.page.evaluate(ON_SCREEN, list(place.centre)):
            self.tap(self.page.locator("[data-view=all]"))
        at = self.page.evaluate(ON_SCREEN, list(place.centre))
        self.counts[self.doing] += 1
        if self.page.locator("#map-hint:visible", has_text="where to aim").count():
            self.page.mouse.move(*at)  # A person looks at an area before letting it go.
            self.page.wait_for_selector('#map-area[d^="M"]', state="attached")
        self.page.mouse.click(*at)
        self.settle()

    def known_as(self, fighter: str) -> str:
        return self.table.seen_by(self.seat).sight.id_of(fighter)

    def answer(self, decisions: list[Decision]) -> None:
        self.settle()
        choices = [PLAYER.decide(self.table.now.state.fight, one) for one in decisions]
        taken = [choice for choice, one in zip(choices, decisions, strict=True) if choice != decline(one)]
        for choice, one in zip(choices, decisions, strict=True):
            if taken and choice == decline(one):
                self.tap(self.page.locator(f'.question [name=fighters][value="{self.known_as(one.by)}"]'))
        self.tap(self.page.locator(f'.question [name=choice][value="{(taken or choices)[0]}"]'))

    def act(self, action: Action) -> None:
        self.settle()
        page, before = self.page, self.table.now
        way = page.locator(f'#map-ways [data-move="{action.move}"][data-using="{action.using}"]')
        if again := self.again(action):
            self.tap(again)
        elif not (action.place and not action.targets and way.count()):
            self.tap(self.button_for(action))
        elif way.get_attribute("aria-pressed") != "true":
            self.tap(way)
        self.choose(action)
        if self.table.now is before and action.place and not action.targets:
            self.tap_hex(action.place)
        for target in action.targets if self.table.now is before else ():
            self.tap_hex(before.state.fight.battlefield.position(target).hex)
        if self.table.now is before:
            confirm = page.locator(":is(#map-card, #panel[open]) button.primary:visible")
            self.tap(confirm.or_(page.locator("#map-card button:visible", has_text="Move here")).first)

    def again(self, action: Action) -> Locator | None:
        """The *Again* button, if it makes this move."""
        button = self.page.locator("#moves .acting .again")
        sends = json.loads(button.get_attribute("hx-vals") or "{}") if button.count() else {}
        wanted = {
            "move": action.move,
            "using": action.using,
            "targets": [*map(self.known_as, action.targets)],
        }
        last = self.table.seen_by(self.seat).habits(self.known_as(action.actor)).last
        alike = last and all(action.inputs.get(name, was) == was for name, was in last.inputs.items())
        return button if alike and wanted.items() <= sends.items() else None

    def button_for(self, action: Action) -> Locator:
        named = {"actor": self.known_as(action.actor), "move": action.move, "using": action.using}
        folds = self.table.seen_by(self.seat).menu(named["actor"]).folds(with_refused=True)
        for name, options in folds.items():
            if any((option.move, option.using) == (action.move, action.using) for option in options):
                fold = self.page.locator(f'[data-fetch*="actor={named["actor"]}&"]', has_text=name)
                self.unfold(fold.locator(".moves"))
                fold.locator(".moves:not([aria-busy])").wait_for(state="attached")
        for button in self.page.locator("#moves button.move:not(.again)").all():
            opens, sends = button.get_attribute("hx-get"), json.loads(button.get_attribute("hx-vals") or "{}")
            if opens == f"move?{urlencode(named)}" or named.items() <= sends.items():
                return button
        sys.exit(f"There is no button for {action}.")


def main(fights: int) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        open_database(Path(folder), "herotable.web.settings")
        from herotable.web.serving import listening, network, server

        listener = listening.listen(0, lan=False)
        reach = network.Reach(listener.getsockname()[1], False, "")
        tables = [set_up(seed) for seed in range(fights)]
        Thread(target=server.serve, args=(listener, reach), daemon=True).start()
        with sync_playwright() as playwright:
            path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))))
            browser = playwright.chromium.launch(executable_path=path)
            counts = Counter[str]()
            for seed, table in enumerate(tables):
                counts += (one := Group(table, browser, reach.local_url).play())
                print(
                    f"Seed {seed}: {one.total() - one['actions']} taps for {one['actions']} actions",
                    flush=True,
                )
    actions = counts.pop("actions")
    for what, taps in (*counts.items(), ("all", counts.total())):
        print(f"{what:18}{taps:5} taps, {taps / actions:.2f} for each of {actions} actions")
    sys.exit(None if counts.total() < WANTED * actions else f"It is not under {WANTED} taps an action.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
