"""A HERO table switched to beads: real ones for the player's hero, and the table's for the GM's thug."""

import re

import pytest
from playwright.sync_api import expect

PILE = re.compile(r"\d+B\d+W")


@pytest.mark.thorough
def test_a_turn_with_beads(gm):
    gm.open_table("HERO System")
    gm.add("Bollard", hero=True)
    gm.add("Thug")
    ann = gm.invite("Ann", "Bollard")
    ann.own_dice()
    gm.tap("Begin the fight")
    gm.tap("House rules")
    gm.fill({"3d6 or beads": "beads"})
    gm.tap("Use these rules")

    def bollard_draws(colour):
        """The bag would give the thug's DCV away, so the GM fills it."""
        expect(gm.question).to_contain_text("7B2W")
        expect(gm.question.locator("p .bead.B")).to_have_count(7)
        expect(ann.question).to_have_count(0)
        gm.answer(colour)

    # Segment 12. Bollard's level is Ann's to spend, and she settles it for the whole fight.
    ann.move("Strike", "Thug")
    ann.question.get_by_label("Next time").select_option("fight")
    ann.answer("Add 1 black, take 1 white")
    bollard_draws("White")
    gm.move("Strike", "Bollard")
    expect(gm.log.locator("details", has_text="Thug attacks")).to_contain_text("4B5W")

    # Segments 3, 6 and 9. The thug's Dodge is in the pile, step by step.
    ann.move("Strike", "Thug")
    bollard_draws("White")
    ann.move("Recover")
    gm.move("Dodge")
    ann.move("Strike", "Thug")
    expect(gm.question.locator(".working .pile b")).to_contain_text(["6B3W", "6B9W", "7B8W"])
    gm.answer("Black")
    expect(ann.question).to_contain_text("11d6")
    ann.question.get_by_label("The faces").fill("1 " * 11)
    ann.answer("Done")

    expect(ann.page.get_by_text("Turn 2, Segment 12").first).to_be_visible()
    expect(gm.card("Thug")).to_contain_text("15 / 22")
    ann.log.locator("summary", has_text="Bollard attacks").first.click()
    expect(ann.log.get_by_role("img", name="black bead").first).to_be_visible()
    assert PILE.search(gm.page.content())
    assert not PILE.search(ann.page.content())
