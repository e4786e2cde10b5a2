"""Using a page as a person would, by what its buttons say."""

import re
import time
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

DESKTOP = {"width": 1366, "height": 850}
PHONE = {"width": 390, "height": 780}
LONGEST_WAIT = 30
FOLDED_LABELS = """(folds) => Promise.all(folds.map(async ({ id, dataset }) => {
  const moves = new DOMParser().parseFromString(await (await fetch(dataset.fetch)).text(), "text/html");
  return [id, [...moves.querySelectorAll("button")].map((one) => one.ariaLabel ?? one.textContent)];
}))"""


def starting(text):
    return re.compile(rf"^\s*{re.escape(text)}")


@contextmanager
def held_back(page, address):
    """The next request for `address` is not sent until the block ends."""
    held = []
    page.route(address, lambda route: held.append(route), times=1)
    yield
    deadline = time.monotonic() + LONGEST_WAIT
    while not held and time.monotonic() < deadline:
        page.wait_for_timeout(20)
    held[0].continue_()


@contextmanager
def scripts_late(page):
    with held_back(page, "**/sending.js"):
        yield
    page.wait_for_load_state()


class Screen:
    def __init__(self, page, device):
        self.page, self.device = page, device
        self.panel, self.log = page.locator("#panel[open], #sheet:modal").last, page.locator("#log")
        self.sheet = page.locator("#sheet[open]")
        self.question, self.moves = page.locator(".question"), page.locator("#moves")

    def settle(self):
        """Wait until the screen shows what the last tap did."""
        idle = ":not([data-busy]):not(:has(.htmx-request:not(.odds), [open] > [aria-busy]))"
        self.page.wait_for_selector(f"body:is([data-live], :not(.table)){idle}")

    def arrive(self):
        """Wait for a table's screen to open."""
        self.page.wait_for_selector("body[data-live]")

    def catch_up(self):
        """Wait until a table's screen shows what was done elsewhere. A tap before then would be refused."""
        if seat := re.search(r"/s/([^/]+)/($|prepare)", self.page.url):
            view = self.page.request.get("/api/v1/view", headers={"Authorization": f"Bearer {seat[1]}"})
            self.page.wait_for_selector(f'body[data-live="{view.json()["step"]}"]')

    def tap(self, name, within=None):
        """Tap the first button that starts with `name`, opening its fold if need be."""
        self.catch_up()
        named = {"name": starting(name), "include_hidden": True}
        if not within:
            in_sheet = self.sheet.get_by_role("button", **named).count()
            within = self.panel if self.panel.count() else self.sheet if in_sheet else self.page
        button = within.get_by_role("button", **named).first
        self._fetch_fold(name, within)
        self._unfold(button)
        button.click()
        self.settle()

    def fill(self, fields):
        for label, value in fields.items():
            field = self.page.locator("#panel[open], #sheet[open]").last.get_by_label(starting(label)).first
            self._unfold(field)
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(str(value))
            elif field.get_attribute("role") == "radiogroup":
                field.locator(f'label:has([value="{value}"])').click()
            else:
                field.fill(str(value))

    def _fetch_fold(self, name, within):
        """A menu's folds are empty until they are opened, so ask the server which of them has the move."""
        button = within.get_by_role("button", name=starting(name), include_hidden=True)
        deadline = time.monotonic() + LONGEST_WAIT
        while not button.count() and time.monotonic() < deadline:
            for id, labels in within.locator(".folds > [data-fetch]:not([open])").evaluate_all(FOLDED_LABELS):
                if any(map(starting(name).search, labels)):
                    self._unfold(self.page.locator(f"#{id} > .moves"))
                    self.settle()
                    return
            self.page.wait_for_timeout(30)

    def _unfold(self, element):
        element.wait_for(state="attached")
        if tab := element.evaluate(
            "e => e.closest('[role=tabpanel][hidden]')?.getAttribute('aria-labelledby')"
        ):
            self.page.locator(f"#{tab}").click()
        while (shut := element.locator("xpath=ancestor::details[not(@open)]/summary")).count():
            shut.first.click()

    def open_table(self, title, preset=None):
        self.page.goto("/tables/new/")
        game = self.page.get_by_role("region", name=title, exact=True)
        if preset:
            game.get_by_label("Rules").select_option(preset)
        game.get_by_role("button", name="Open a table").click()
        self.arrive()

    def add(self, name, *, hero=False, **fields):
        """Add a ready-made character. Fields go by their labels: `Hidden=True`."""
        self.tap("Add fighters")
        self.fill(
            {"As": "Heroes" if hero else "Opponents"} | {k.replace("_", " "): v for k, v in fields.items()}
        )
        self.tap(name)
        expect(self.panel).to_have_count(0)

    def link(self, whose):
        self.tap("Players")
        link = self.panel.get_by_label(f"{whose} link", exact=True).input_value()
        self.tap("Close")
        return link

    def invite(self, name, plays=None, **device):
        """A new player's phone, seated."""
        phone = self.device(self.link("The invitation"), **{"phone": True} | device)
        phone.page.get_by_label("Your name").fill(name)
        phone.page.get_by_role("button", name="Sit down").click()
        phone.arrive()
        if plays:
            phone.tap(f"Play {plays}")
        return phone

    def own_dice(self):
        self.tap("More")
        self.tap("Use my own dice")

    def move(self, label, target=None, fields=None):
        """With `fields`, a one-tap move is opened by its side button."""
        self.catch_up()
        side = f"Modifiers for {label}"
        self._fetch_fold(label, self.moves)
        has_side = self.moves.get_by_role("button", name=starting(side), include_hidden=True).count()
        self.tap(side if fields and has_side else label, self.moves)
        if self.panel.count():
            self.fill(fields or {})
            self.tap(target or label)

    def answer(self, label):
        self.tap(label, self.question)

    def roll(self, *faces):
        self.catch_up()
        for face in faces:
            self.question.get_by_role("button", name=str(face), exact=True).click()
        self.answer("Done")

    def reads(self, text):
        """Wait for a line of the log to say this, however its rows part it."""
        expect(self.log.locator(f'[data-said*="{text}"]').first).to_be_attached()

    def card(self, name):
        return self.page.get_by_role("article", name=name, exact=True)

    def serious_faults(self):
        """What axe has against the page, and whether it scrolls sideways."""
        self.page.wait_for_load_state()
        found = Axe().run(self.page).response["violations"]
        faults = [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
        too_wide = self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return faults + ["scrolls sideways"] * too_wide
