"""Preparing an encounter in a browser, and one answer for all whom an area catches."""

import pytest
from playwright.sync_api import expect

from herotable.engine.map.hexes import Hex
from tests.browser.test_map import tap_at

BOMB = {"name": "Bomb", "dice": "1d6", "ranged": True, "area": "4 m radius"}
VILLAINS = ("Ay", "Bee", "Cee")


@pytest.mark.thorough
def test_an_encounter_is_prepared_while_a_question_waits(gm, server):
    gm.open_table("HERO System")
    token = gm.page.url.split("/")[-2]

    def do(verb, **fields):
        return server.call(token, f"commands/{verb}", {"step": server.call(token, "view")["step"], **fields})

    def choose(button):
        with gm.page.expect_event("load"):  # The page is drawn again.
            gm.panel.get_by_role("button", name=button).click()

    def place(fighter):
        return gm.page.locator(f"[data-token={fighter}]")

    do("add-fighters", character={"name": "Hero", "attacks": [BOMB]}, party=True)
    for name in VILLAINS:
        do("add-fighters", character={"name": name})
    do("prepare-encounter", name="The robbery")
    do("act", actor="GM", move="begin")
    do("act", actor="hero", move="attack", using="Bomb", targets=["ay", "bee", "cee"], override=True)

    gm.tap("Campaign")
    gm.panel.get_by_role("link", name="Add a map").click()
    choose("A bank")
    expect(place("hero")).to_be_attached()
    expect(gm.page.locator("#called")).to_be_visible()
    gm.tap("Add fighters")
    gm.panel.get_by_role("searchbox").fill("ARMORED alone")
    expect(gm.panel.locator(".roster button:visible")).to_have_count(1)
    assert gm.serious_faults() == []
    choose("Agent")
    expect(place("agent")).to_be_attached()
    gm.tap("Add fighters")
    gm.page.get_by_label("Paste a write-up").fill("Ogre\nSTR 40, DEX 12, CON 25")
    gm.page.reload()
    choose("Add Ogre")
    expect(place("ogre")).to_be_attached()
    expect(gm.panel).to_have_count(0)
    first = place("agent").get_attribute("data-place")

    gm.tap("Put anyone anywhere")
    tap_at(gm, Hex.parse(first).centre)
    tap_at(gm, Hex(13, 3).centre)
    expect(place("agent")).to_have_attribute("data-place", "13,3")
    do("say", text="A step from another tab.")
    gm.tap("Draw walls")
    for corner in [(4, 20), (8, 20)]:
        tap_at(gm, corner)
    assert server.call(token, "map/ground?encounter=The robbery")["walls"][-1]["ends"] == [4, 20, 8, 20]
    assert gm.serious_faults() == []
    gm.page.reload()
    for _ in range(2):
        expect(place("agent")).to_have_attribute("data-place", "13,3")
        gm.tap("Undo")
    expect(place("agent")).to_have_attribute("data-place", first)

    gm.page.get_by_role("link", name="Back to the table").click()
    gm.arrive()
    gm.question.get_by_label("Bee").uncheck()
    assert gm.serious_faults() == []
    gm.answer("Those ticked")
    expect(gm.question).to_have_count(0)
    said = " ".join(line["text"] for line in server.call(token, "view")["log"])
    assert [f"{name} dives" in said for name in VILLAINS] == [True, False, True]
