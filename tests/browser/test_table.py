"""Whole evenings at a Hero 8 table."""

import re

import pytest
from playwright.sync_api import expect

NO_DODGE = "Take"


def quick_fight(gm, hero, opponent="Thug"):
    gm.page.get_by_label("Your hero").select_option(hero)
    gm.page.get_by_label("Against").select_option(f"ready:{opponent}")
    gm.page.get_by_role("button", name="Fight!").click()
    gm.arrive()


@pytest.mark.thorough
def test_build_a_hero_fight_the_computer_restart_and_find_the_result(gm, server):
    page = gm.page
    page.get_by_role("link", name="Build your own hero").click()
    page.get_by_label("Name", exact=True).fill("Zap")
    gm.tap("Buy Mega-Strong")
    gm.tap("Buy Dodge")
    expect(page.get_by_role("button", name="Buy Dodge")).to_be_disabled()
    expect(page.locator("#totals")).to_contain_text("Mega-Strong")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/characters/1/")
    page.goto("/")
    quick_fight(gm, "library:1")

    result = page.get_by_role("region", name="Result")
    while not result.count():
        if gm.question.count():
            gm.answer("Dodge")
        else:
            gm.move(
                "Attack"
                if gm.moves.locator(".acting > .moves").get_by_text("Attack with").count()
                else "Close in",
                "Thug",
            )
    verdict = result.get_by_role("heading").inner_text()

    server.restart()
    page.goto("/")
    page.get_by_role("link", name="Zap against Thug").click()
    expect(result.get_by_role("heading")).to_have_text(verdict, ignore_case=True)


def test_a_gm_and_two_phones(gm, server, tmp_path):
    gm.open_table("Hero 8")
    files = []
    for name, abilities in [("Zap", "['Dodge']"), ("Mo", "[]")]:
        files.append(tmp_path / f"{name}.toml")
        files[-1].write_text(f"rulebook = 'hero8'\nname = '{name}'\nabilities = {abilities}")
    gm.tap("Add heroes")
    gm.panel.get_by_label("From .toml files").set_input_files(files)
    gm.tap("Add the files")
    gm.add("Thug", Hidden=True)
    ann, bob = gm.invite("Ann", "Zap"), gm.invite("Bob", "Mo", dark=True)
    for screen in (gm, ann, bob):
        screen.own_dice()

    gm.move("Begin", fields={"Turns apart": 0})
    ann.roll(4)
    bob.roll(2)
    gm.roll(6)
    expect(ann.page.locator(".clock")).to_contain_text("Waiting for the GM")

    # The hidden thug strikes. Bob is typing all the while.
    bob.page.get_by_label("Say something").fill("Look ou")
    gm.move("Attack", "Zap")
    gm.roll(5, 5, 5)
    expect(bob.page.locator(".clock")).to_contain_text("Waiting for Ann")
    expect(bob.page.get_by_label("Say something")).to_have_value("Look ou")
    assert ann.serious_faults() == bob.serious_faults() == []

    # The question outlives the server, and the phones find their own way back.
    server.stop(kill=True)
    expect(ann.page.get_by_text("Out of touch")).to_be_visible()
    server.start()
    for screen in (gm, ann, bob):
        expect(screen.page.get_by_text("Out of touch")).to_be_hidden()
    ann.answer("Dodge")
    bob.reads("Zap dodges")
    assert "thug" not in (ann.page.content() + bob.page.content()).lower()

    gm.tap("Undo")
    ann.answer(NO_DODGE)
    expect(bob.card("Zap")).to_contain_text("11 / 17")

    gm.tap("Thug", gm.card("Thug"))
    gm.tap("Reveal")
    expect(ann.card("Thug")).to_have_text("Thug")
    ann.move("Attack", "Thug")
    ann.roll(3, 3, 3)
    expect(bob.log.locator("li", has_text="Zap").filter(has_text="typed").first).to_be_visible()
    for screen in (gm, ann, bob):
        expect(screen.page.get_by_role("region", name="Result")).to_contain_text("Victory to Heroes")


@pytest.mark.thorough
def test_a_fight_by_keyboard_alone(gm):
    page = gm.page

    def reach(*names):
        """Tab on to the first of these buttons that comes, and press it."""
        for _ in range(60):
            focused = page.evaluate(
                "document.activeElement.matches('button') && document.activeElement.innerText"
            )
            if focused and focused.startswith(names):
                page.keyboard.press("Enter")
                return gm.settle()
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {names}")

    reach("Fight!")
    gm.arrive()
    while not page.get_by_role("region", name="Result").count():
        if gm.question.count():
            page.keyboard.press("Tab")
            page.keyboard.press("Enter")
            gm.settle()
        else:
            reach("Attack with", "Close in")
            if gm.panel.count():
                reach("Thug")
    expect(page.locator("#spoken")).to_contain_text("Victory")


def test_a_double_tap_is_one_move_and_a_refusal_is_shown(gm):
    gm.open_table("Hero 8")
    gm.add("Captain Girder", hero=True)
    gm.add("Thug")
    gm.move("Begin", fields={"Turns apart": 0})
    expect(gm.moves.locator(".split .odds").first).to_contain_text("hits")
    gm.moves.get_by_role("button", name="Do nothing").first.dblclick()
    gm.settle()
    gm.page.get_by_label("Say something").fill("501d6")
    gm.tap("Send")
    expect(gm.page.get_by_role("alert")).to_contain_text("at most 500 dice")
    expect(gm.page.get_by_label("Say something")).to_have_value("501d6")
    expect(gm.page.locator(".clock")).to_contain_text("Round 1")


@pytest.mark.thorough
def test_the_gm_hurts_and_heals_with_no_arithmetic(gm):
    gm.open_table("Hero 8")
    gm.add("Thug")
    gm.tap("Thug")
    for amount, way, left in [(3, "Lower", 1), (99, "Raise", 4)]:
        gm.fill({"Points": amount})
        gm.tap(way)
        expect(gm.sheet).to_contain_text(f"Points {left} / 4")


@pytest.mark.thorough
def test_a_prepared_encounter_starts_in_a_click_and_every_panel_passes_axe(gm):
    gm.open_table("Hero 8")
    # Two heroes, so that Attack opens a panel of targets whichever side wins the initiative.
    gm.add("Captain Girder", hero=True)
    gm.add("Emberlark", hero=True)
    gm.tap("Campaign")
    gm.fill({"Prepare an encounter": "The docks"})
    gm.tap("Prepare")
    gm.tap("Add fighters to The docks")
    gm.fill({"How many": 3})
    gm.tap("Thug")
    expect(gm.panel).to_contain_text("3 × Thug")
    assert gm.serious_faults() == []
    gm.tap("Start The docks")
    expect(gm.card("Thug 3")).to_be_visible()
    gm.move("Begin", fields={"Turns apart": 0})
    expect(gm.moves.locator(".odds").first).to_contain_text("hits")
    gm.page.emulate_media(color_scheme="dark")
    assert gm.serious_faults() == []
    for opener in ("Attack", "Thug 3", "Add fighters", "Players", "House rules", "More"):
        gm.tap(opener)
        assert gm.serious_faults() == [], opener
        gm.tap("Close")


@pytest.mark.thorough
def test_four_hero_8_sheets_print_on_one_page_filled_or_blank(gm):
    heroes = ("Emberlark", "Thimble", "Long Odds", "Night Heron")
    for query in ("", "&".join(f"character=ready:{name}" for name in heroes)):
        gm.page.goto(f"/characters/print/hero8/?{query}")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", gm.page.pdf(format=paper))) == 1


@pytest.mark.thorough
def test_the_owners_pages_pass_axe_on_a_laptop_and_a_dark_phone(gm, device, server):
    phone = device(server.owner_link, phone=True, dark=True)
    paths = ["/", "/tables/new/", "/characters/", "/characters/print/hero8/", "/nowhere"]
    for path in [*paths, "/characters/new/hero8/", "/characters/new/hero/"]:
        for screen in (gm, phone):
            screen.page.goto(path)
            assert screen.serious_faults() == [], path
