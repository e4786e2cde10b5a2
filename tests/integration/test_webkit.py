"""A player's phone in WebKit, the engine of every iPhone."""

import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.webkitgtk.service import Service

from herotable.engine.map.hexes import Hex
from tests.integration.conftest import eventually, needs
from tests.server import SeededServer

ON_SCREEN = """
const map = document.getElementById("map-svg");
map.scrollIntoView({block: "center", behavior: "instant"});
const at = new DOMPoint(arguments[0], arguments[1]).matrixTransform(map.getScreenCTM());
return [Math.round(at.x), Math.round(at.y)];
"""
IN_SIGHT = """
const {x, y, width, height} = arguments[0].getBoundingClientRect();
return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2));
"""


class Phone:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector, text=""):
        def found():
            elements = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next(
                (e for e in elements if text in e.get_attribute("textContent") and e.is_displayed()), None
            )

        return eventually(found, WebDriverException)

    def tap(self, selector, text=""):
        def tapped():
            button = self.find(selector, text)
            self.driver.execute_script(
                'sessionStorage.removeItem("last-tap"); arguments[0].scrollIntoView({block: "center"})',
                button,
            )
            button.click()
            return True

        eventually(tapped, WebDriverException)

    def tap_hex(self, place):
        actions = webdriver.ActionChains(self.driver)
        actions.w3c_actions.pointer_action.move_to_location(
            *self.driver.execute_script(ON_SCREEN, *place.centre)
        )
        actions.click().perform()

    def reads(self, text):
        eventually(lambda: text in self.driver.execute_script("return document.body.textContent"))

    def sit_down(self, table):
        """Gives the new seat's token."""
        self.driver.get(f"{table.server.url}/join/{table.get('tokens')['invitation']}/")
        self.find("input[name=name]").send_keys("Ann")
        self.tap("button", "Sit down")
        self.find("body[data-live]")
        return self.driver.current_url.split("/")[-2]

    def shows(self, selector, text=""):
        """It is on the screen without scrolling, and the page is no wider than the phone."""
        eventually(
            lambda: self.driver.execute_script(IN_SIGHT, self.find(selector, text)), WebDriverException
        )
        assert self.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")


class Table:
    """A HERO table, as its GM."""

    def __init__(self, server):
        self.server, self.gm = server, server.call(server.key, "tables", {"rulebook": "hero"})["token"]

    def get(self, path):
        return self.server.call(self.gm, path)

    def do(self, verb, token=None, **fields):
        token = token or self.gm
        step = self.server.call(token, "view")["step"]
        return self.server.call(token, f"commands/{verb}", {"step": step, **fields})


@pytest.fixture
def phone(monkeypatch):
    needs("WebKitWebDriver", "Xvfb")
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True
    ) as screen:
        try:
            monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
            monkeypatch.setenv("WEBKIT_DISABLE_COMPOSITING_MODE", "1")  # There is no graphics card.
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            options.add_argument("--automation")
            with webdriver.WebKitGTK(options=options, service=Service("/usr/bin/WebKitWebDriver")) as driver:
                driver.set_window_size(420, 900)
                yield Phone(driver)
        finally:
            screen.terminate()


@pytest.fixture
def table(tmp_path):
    server = SeededServer(tmp_path)
    yield Table(server)
    server.stop()


def test_a_player_joins_moves_types_dice_and_recovers_from_a_dropped_stream(table, phone):
    do = table.do
    zap = {"name": "Zap", "dice": "2d6", "ranged": True}
    do(
        "add-fighters",
        character={"name": "Spark", "characteristics": {"DEX": 30}, "attacks": [zap]},
        party=True,
    )
    do("add-fighters", character={"name": "Thug", "minor": True})
    do("set-map")
    do("place-fighter", fighter="spark", place="5,7")
    do("place-fighter", fighter="thug", place="8,7")
    do("act", actor="GM", move="begin")

    ann = phone.sit_down(table)
    phone.tap("button", "Play Spark")
    phone.shows("#map-ways button")
    do("use-dice", token=ann, own=True)

    phone.tap_hex(Hex(6, 7))
    phone.find('[data-token=f-1][data-place="6,7"]')

    phone.tap("#moves button", "Zap")
    for faces, asked in (("3 3 3", "3d6"), ("5 4", "2d6")):
        phone.shows(".question", asked)
        for face in faces.split():
            phone.tap(f'.question [data-face="{face}"]')
        phone.tap(".question button", "Done")
    eventually(lambda: table.get("view")["fighters"][1]["bars"][0]["value"] == 13)

    table.server.restart()
    do("add-condition", fighter="thug", name="Singed")
    phone.reads("Singed")


def test_an_attack_is_aimed_on_a_crowded_map(table, phone):
    table.do("add-fighters", character="Emberwake", party=True)
    table.do("add-fighters", character="Thug", count=6)
    table.do("cast", fighter="thug", alike=True, secret_numbers=False)
    table.do("set-map", map="street")
    phone.sit_down(table)
    phone.tap("button", "Play Emberwake")
    table.do("act", actor="GM", move="begin")
    phone.shows("#moves button", "Fire Bolt")
    stage = phone.find("#map-svg").rect
    assert stage["height"] >= phone.driver.execute_script("return innerHeight") / 2

    phone.tap("#moves button", "Fire Bolt")
    phone.find("[data-mark] .chance", "%")
    phone.shows("#panel button.target")
    assert phone.find("#map-svg").rect == stage
    phone.tap("#panel button.target")
    phone.reads("with Fire Bolt")


def test_a_hero_is_built(table, phone):
    def tap(*names):
        for name in names:
            phone.tap("#builder:not([aria-busy]) button", name)

    phone.sit_down(table)
    phone.tap("button", "Bring a character")
    phone.tap("button", "Build a new one")
    phone.shows("#builder button", "From nothing")
    tap("From nothing")
    phone.find("#builder:not([aria-busy]) input[maxlength]").send_keys("Zap the Bold")
    tap("Stats")
    phone.shows('[aria-label="Raise DEX"]')
    for dex in (11, 12):
        phone.tap('[aria-label="Raise DEX"]')
        phone.find(f'.stepper:has([aria-label="Raise DEX"]) input[value="{dex}"]')

    tap("Powers", "Add a power")
    phone.find("#search").send_keys("eb")
    phone.shows("#builder li button", "Blast")
    tap("Blast")
    phone.find("#screen-title", "Blast")
    phone.driver.refresh()
    phone.shows("#screen-title", "Blast")
    phone.driver.back()
    phone.shows("#builder:has(nav) li button", "Blast")
    tap("Join the table")
    phone.tap("button", "Join anyway")
    phone.find("body[data-live]")
    (hero,) = table.get("view")["fighters"]
    sheet = table.get(f"fighters/{hero['id']}/sheet")
    assert (hero["name"], sheet["characteristics"]["DEX"]) == ("Zap the Bold", 12)


def test_a_scene_is_played(table, phone):
    table.do("add-fighters", character="Emberwake", party=True)
    phone.sit_down(table)
    phone.tap("button", "Play Emberwake")
    table.do("prepare-handout", name="Pier 9", text="Fog rolls in.")
    table.do("set-scene", handout="Pier 9")
    phone.shows('[aria-label="The scene"]', "Fog rolls in.")

    table.do("ask-roll", check="Perception")
    phone.shows("button", "Roll for")
    phone.tap("button", "Roll for")
    phone.shows(".roll-card :is(.made, .missed)")

    table.do("prepare-handout", name="Ransom note", text="Come alone.")
    table.do("show-handout", handout="Ransom note")
    phone.shows(".held-up", "Come alone.")
    phone.tap("button", "Keep it")
    eventually(lambda: not phone.driver.find_elements(By.CSS_SELECTOR, ".held-up"))
