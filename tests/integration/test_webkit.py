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
from tests.server import Server

ON_SCREEN = """
const map = document.getElementById("map-svg");
map.scrollIntoView({block: "center", behavior: "instant"});
const at = new DOMPoint(arguments[0], arguments[1]).matrixTransform(map.getScreenCTM());
return [Math.round(at.x), Math.round(at.y)];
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
def server(tmp_path):
    running = Server(tmp_path)
    yield running
    running.stop()


def test_a_player_joins_moves_types_dice_and_recovers_from_a_dropped_stream(server, phone):
    gm = server.call(server.key, "tables", {"rulebook": "hero"})["token"]

    def do(verb, token=gm, **fields):
        return server.call(token, f"commands/{verb}", {"step": server.call(token, "view")["step"], **fields})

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

    phone.driver.get(f"{server.url}/join/{server.call(gm, 'tokens')['invitation']}/")
    phone.find("input[name=name]").send_keys("Ann")
    phone.tap("button", "Sit down")
    phone.tap("button", "Play Spark")
    phone.find("#map-ways button")
    do("use-dice", token=phone.driver.current_url.split("/")[-2], own=True)

    phone.tap_hex(Hex(6, 7))
    phone.find('[data-token=f-1][data-place="6,7"]')

    phone.tap("#moves button", "Zap")
    for faces, asked in (("3 3 3", "3d6"), ("5 4", "2d6")):
        phone.find(".question", asked)
        for face in faces.split():
            phone.tap(f'.question [data-face="{face}"]')
        phone.tap(".question button", "Done")
    eventually(lambda: server.call(gm, "view")["fighters"][1]["bars"][0]["value"] == 13)

    server.restart()
    do("add-condition", fighter="thug", name="Singed")
    phone.reads("Singed")
