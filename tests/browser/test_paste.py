"""Pasting a write-up, wherever a character can be added."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.screen import scripts_late

GHOUL = (Path(__file__).parents[1] / "rulebooks/hero/writeups/pastes/forum.txt").read_text(encoding="utf-8")
MISTYPED = GHOUL.replace("Blast 12d6", "Blsat 12d6")


def paste(screen, text):
    screen.page.get_by_label("Paste a write-up").fill(text)


@pytest.mark.parametrize("phone", [pytest.param(False, marks=pytest.mark.thorough), True])
def test_a_gm_pastes_a_villain_corrects_a_line_and_fights(gm, phone):
    if phone:
        gm.page.set_viewport_size({"width": 390, "height": 800})
    gm.open_table("HERO System")
    gm.add("Doctor Lull", hero=True)
    gm.tap("Add fighters")
    gm.fill({"As": "Opponents"})
    paste(gm, MISTYPED)
    expect(gm.panel.locator(".doubtful").first).to_contain_text("not in the catalogue")
    gm.panel.locator("[data-next-doubt]").click()
    line = gm.panel.get_by_label("The line")
    line.fill(line.input_value().replace("Blsat", "Blast"))
    line.press("Enter")
    expect(gm.panel).to_contain_text("Nothing needs checking")
    gm.tap("Add Galvanic Ghoul")
    gm.tap("Begin")
    gm.move("Bolt", "Doctor Lull")
    gm.answer("No")
    gm.reads("Bolt")


@pytest.mark.thorough
def test_a_paste_outlives_a_reload_and_goes_to_the_library_and_the_lab(gm, server):
    page, home = gm.page, gm.page.url.rstrip("/")
    page.goto(f"{home}/characters/")
    with scripts_late(page):
        page.get_by_role("link", name="Paste a write-up").click()
        paste(gm, GHOUL)
    expect(page.locator(".pasted-lines")).to_be_visible()
    page.reload()
    expect(page.locator(".pasted-lines")).to_be_visible()
    gm.tap("Add Galvanic Ghoul")
    expect(page.locator("main")).to_contain_text("Forked Bolt: Blast 8d6, Area Of Effect (8m Radius; +½)")
    page.get_by_role("link", name="Write-up").click()
    shared = page.get_by_label("The write-up").input_value()

    page.goto(f"{home}/lab/fight/hero/?a1=ready:Bollard&b1=ready:Thug&fights=1")
    page.get_by_text("Paste a character into this fight").click()
    paste(gm, shared.replace("Galvanic Ghoul", "Second Ghoul"))
    gm.tap("Add Second Ghoul")
    expect(page.locator("[name=b1] option:checked")).to_contain_text("Second Ghoul")


@pytest.mark.thorough
def test_a_fighter_picks_up_a_weapon_and_a_player_brings_a_paste(gm):
    gm.open_table("HERO System", "perrol")
    gm.add("Maud Ironside", hero=True)
    gm.card("Maud Ironside").get_by_role("button").first.click()
    gm.fill({"Gear": "Halberd"})
    gm.tap("Pick it up")
    expect(gm.sheet.get_by_role("button", name="Put down Halberd", include_hidden=True)).to_be_attached()
    gm.page.keyboard.press("Escape")

    ann = gm.invite("Ann", phone=True)
    ann.tap("Bring")
    paste(ann, GHOUL)
    ann.tap("Add Galvanic Ghoul")
    expect(gm.card("Galvanic Ghoul")).to_be_visible()
