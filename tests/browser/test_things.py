"""A HERO evening on a laptop and two phones: an investigation, a thrown desk, a surrender, a week in bed."""

import pytest
from playwright.sync_api import expect

from herotable.engine.map.hexes import Hex
from tests.browser.test_map import tap_at
from tests.browser.test_scenes import decline_all

BRICK = {
    "name": "Brick",
    "characteristics": {"STR": 55, "DEX": 30, "OCV": 40, "REC": 30, "BODY": 20},
    "complications": [{"name": "The Syndicate", "roll": 18}],
}
SLEUTH = {
    "name": "Sleuth",
    "skills": [{"name": name, "characteristic": "INT", "levels": 9} for name in ("Deduction", "Forensics")],
    "complications": [{"name": "Luck", "kind": "luck", "roll": 3}],
}
BOSS = {"name": "Boss", "characteristics": {"DEX": 20, "CON": 60, "STUN": 99, "BODY": 40, "PD": 5}}


@pytest.mark.thorough
@pytest.mark.parametrize(("resolution", "on_a_map"), [("3d6", True), ("beads", False)])
def test_an_evening_with_a_desk_in_it(gm, server, resolution, on_a_map):
    gm.open_table("HERO System")
    token = gm.page.url.split("/")[-2]

    def do(verb, **fields):
        return server.call(token, f"commands/{verb}", {"step": server.call(token, "view")["step"], **fields})

    do("set-rules", rules={"resolution": resolution, "knockback": False})
    for hero in (BRICK, SLEUTH):
        do("add-fighters", character=hero, party=True)
    ann, bob = gm.invite("Ann", "Brick"), gm.invite("Bob", "Sleuth", dark=True)

    gm.tap("Hunteds and dependants")
    expect(gm.page.locator(".roll-card")).to_contain_text("The Syndicate")
    assert "Syndicate" not in bob.page.content()
    gm.page.get_by_text("More options").click()
    gm.page.get_by_label("Time taken").select_option("2")
    gm.page.get_by_label("Complementary").check()
    gm.tap("Forensics")
    for phone in (bob, ann):
        phone.tap("Roll for")
        decline_all(phone)
    bob.reads("Sleuth rolls Forensics")
    bob.tap("Luck")
    bob.reads("point")
    gm.move("Time passes")
    ann.reads("An hour passes.")

    gm.tap("Campaign")
    gm.fill({"Prepare an encounter": "Office"})
    gm.tap("Prepare")
    gm.fill({"A thing for Office": "chair"})
    gm.tap("Add it")
    expect(gm.panel).to_contain_text("1 × chair")
    gm.tap("Start Office")
    do("add-fighters", character=BOSS)
    if on_a_map:
        do("set-map", map="bank")
        for fighter, place in (("brick", "8,2"), ("boss", "5,2"), ("sleuth", "9,3")):
            do("place-fighter", fighter=fighter, place=place)
        gm.tap("Add a thing", gm.page.locator("#map"))
        gm.page.get_by_label("Kind of thing").select_option("car")
        tap_at(gm, Hex(4, 5).centre)
        expect(ann.page.locator("[data-thing=Car]")).to_be_attached()
        gm.tap("Done")
    else:
        gm.move("Add a thing")
    gm.move("Begin")
    ann.move("Lift the desk")
    expect(bob.card("Brick")).to_contain_text("Carrying a desk")
    ann.page.reload()
    ann.arrive()
    ann.move("Throw the desk", "Boss")
    expect(gm.question).to_be_visible()
    decline_all(gm, ann)
    bob.reads("Brick attacks Boss with a thrown desk.")
    gm.tap("Scene")
    gm.tap("End the fight")
    gm.tap("Surrender: all of Villains")

    do("set-values", fighter="brick", values={"body": -1})
    gm.tap("Time passes")
    gm.fill({"Of": "week", "The wounded": "nursed"})
    gm.tap("Time passes")
    gm.answer("Someone stops the bleeding")
    ann.reads("BODY −1 → 13")
    assert "Boss: " not in ann.log.inner_html()
    gm.tap("Undo")
    expect(bob.card("Brick")).to_contain_text("Dying")
    assert gm.serious_faults() == ann.serious_faults() == []
