"""The HERO System at the table, from Hero Designer files and from the form."""

import re

import pytest
from playwright.sync_api import expect

from tests.rulebooks.hero.hdc.characters import gargoyle, kestrel
from tests.rulebooks.hero.hdc.designer import entry, saved

SECRET_DCV = 871
"""No other number on a page can be mistaken for it."""


def import_file(gm, character, side):
    gm.tap("Add fighters")
    gm.fill({"As": side})
    file = {"name": "building.hdc", "mimeType": "application/octet-stream", "buffer": saved(character)}
    gm.panel.get_by_label("From .toml or .hdc or .txt files").set_input_files(file)
    gm.tap("Add the files")
    expect(gm.panel).to_have_count(0)


def overhear(page):
    """A list that fills with all that the server sends to the page, replies and live updates alike."""
    sent = []
    page.on("requestfinished", lambda request: sent.append(request.response().text()))
    network = page.context.new_cdp_session(page)
    network.on("Network.eventSourceMessageReceived", lambda event: sent.append(event["data"]))
    network.send("Network.enable")
    page.reload()
    return sent


def expect_clock(screen, turn, segment):
    expect(screen.page.locator(".clock b")).to_have_text(f"Turn {turn}, Segment {segment}")


def test_a_full_turn_with_an_abort_and_a_secret_dcv(gm):
    gm.open_table("HERO System")
    import_file(gm, kestrel(), "Heroes")
    import_file(gm, gargoyle(entry("DCV", levels=SECRET_DCV - 4, name="Passes for a Statue")), "Opponents")
    expect(gm.card("Gargoyle")).to_contain_text(re.compile(rf"DCV\s*{SECRET_DCV}"))
    ann = gm.invite("Ann", plays="Kestrel")
    sent = overhear(ann.page)
    ann.arrive()
    ann.own_dice()
    gm.own_dice()
    gm.tap("Begin")

    expect_clock(ann, 1, 12)
    ann.tap("Modifiers for Downdraft", ann.moves)
    ann.fill({"Extra damage classes": -2})
    ann.page.reload()
    expect(ann.panel.get_by_label("Extra damage classes")).to_have_value("-2")
    ann.tap("Gargoyle")
    gm.answer("No")
    ann.roll(3, 3, 3)
    expect(ann.log).to_contain_text("DCV 9")
    gm.move("Recover")

    expect_clock(ann, 2, 3)
    ann.move("Downdraft", "Gargoyle")
    gm.answer("No")
    ann.roll(1, 1, 1)
    ann.roll(*[4] * 8)
    expect(gm.card("Gargoyle")).to_contain_text("57 / 73")

    expect_clock(ann, 2, 4)
    gm.move("Claws", "Kestrel")
    ann.answer("Veer")
    gm.roll(3, 3, 3)  # It hits DCV 8: Kestrel's own 6, but not her 11 with the abort.
    ann.reads("Kestrel aborts to Veer")
    expect(ann.card("Kestrel")).to_contain_text("30 / 30")

    # The abort spent Kestrel's Phase in Segment 6.
    for screen, segment in ((gm, 8), (ann, 9), (ann, 12), (gm, 12)):
        expect_clock(screen, 2, segment)
        screen.move("Recover")
    expect_clock(ann, 3, 3)

    ann.tap("Gargoyle", ann.card("Gargoyle"))
    expect(ann.panel).to_contain_text("Its numbers are secret")
    seen = " ".join([*sent, ann.page.content()])
    assert "aborts to Veer" in " ".join(sent)
    assert not re.search(rf"\b{SECRET_DCV}\b|Passes for a Statue", seen)


@pytest.mark.thorough
def test_twelve_fighters_fit_a_laptop_with_a_map_and_a_sheet_that_follows_the_fight(device, server):
    token = server.call(server.key, "tables", {"rulebook": "hero"})["token"]

    def do(verb, **fields):
        server.call(token, f"commands/{verb}", {"step": server.call(token, "view")["step"], **fields})

    do("add-fighters", character="Emberwake", party=True)
    do("add-fighters", character="Thug", count=11)
    do("act", actor="GM", move="begin")
    gm = device(f"/s/{token}/")
    gm.page.set_viewport_size({"width": 1440, "height": 900})
    gm.arrive()

    def out_of_sight(lists):
        parts = gm.page.locator(".card, .order li, .acting > .moves > *, #log > :first-child")
        assert parts.count() > 12 * lists
        return parts.evaluate_all(
            """all => all.map((one) => [one.innerText, one.getBoundingClientRect()])
                .filter(([, box]) => !box.height || box.bottom > innerHeight || box.right > innerWidth)"""
        )

    assert out_of_sight(lists=2) == []
    do("set-map", map="open")
    expect(gm.page.locator("#map")).to_be_visible()
    gm.tap("Emberwake", gm.card("Emberwake"))
    gm.sheet.get_by_role("tab", name="Powers").click()
    do("set-values", fighter="emberwake", values={"stun": 7})
    expect(gm.sheet).to_contain_text("STUN 7 /")
    expect(gm.sheet.get_by_role("button", name="Use Fire Bolt")).to_be_visible()
    assert out_of_sight(lists=1) == gm.serious_faults() == []  # The roster is the order too.


@pytest.mark.thorough
def test_a_character_is_typed_in_without_unfolding_anything(gm):
    def type_in(within, **fields):
        for label, value in fields.items():
            within.get_by_role(
                "spinbutton" if isinstance(value, int) else "textbox", name=re.compile(rf"^{label}\b")
            ).first.fill(str(value))

    def new_row(title):
        gm.tap(f"Add to {title}")
        return gm.page.get_by_role("group", name=title)

    gm.open_table("HERO System")
    gm.tap("Add fighters")
    gm.panel.get_by_text("Build a new one").click()
    gm.page.locator("#consent").get_by_role("button", name="Hero").click()
    gm.page.get_by_role("link", name="Type final numbers instead").click()
    type_in(gm.page, Name="Lantern", STR=15, DEX=18, CON=20, OCV=6, DCV=7, SPD=4, PD=6, STUN=35)
    attack = new_row("Attacks")
    type_in(attack, Name="Beam", Dice="9½d6")
    attack.get_by_role("checkbox", name="Ranged").check()
    type_in(new_row("Armor"), Name="Halo", PD=8, ED=8)
    expect(gm.page.locator("#totals")).to_contain_text("14 (8 resistant)")
    gm.page.locator("button[value=save]").click()
    gm.arrive()
    expect(gm.card("Lantern")).to_contain_text("35 / 35")


@pytest.mark.thorough
def test_an_open_fold_follows_the_fight(gm):
    gm.open_table("HERO System")
    gm.add("Bollard", hero=True)
    gm.add("Agent")
    gm.tap("Begin the fight")
    while "Bollard" not in gm.moves.locator(".acting h2").text_content():
        gm.move("End the Phase")
    gm.move("Switch off “Iron Skin”")
    expect(gm.moves.get_by_role("button", name="Switch on “Iron Skin”")).to_be_visible()
    gm.tap("Undo")
    expect(gm.moves.get_by_role("button", name="Switch off “Iron Skin”")).to_be_visible()
    expect(gm.moves.get_by_role("button", name="Switch on “Iron Skin”")).to_have_count(0)
