"""What people do: tap twice, reload in mid-form, edit while a question waits, and use a name again."""

import re

import pytest
from playwright.sync_api import expect


def double_tap(screen, button, gap=200):
    """Two taps on one spot, whatever has come to be under the second."""
    screen.settle()
    screen.catch_up()
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    screen.page.evaluate("sessionStorage.hurried = true; sessionStorage.removeItem('last-tap')")
    for _ in range(2):
        screen.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        screen.page.wait_for_timeout(gap)
    screen.settle()


def test_a_second_tap_is_harmless_on_every_page_and_a_second_move_is_not_kept_waiting(gm, server):
    page = gm.page
    page.goto("/characters/new/hero8/")
    for ability in ("Dodge", "Medic", "Throw"):
        gm.tap(f"Buy {ability}")
    double_tap(gm, page.get_by_role("button", name="Remove Dodge"), 150)
    expect(page.locator(".bought")).to_have_text(["Medic", "Throw"])

    page.goto("/tables/new/")
    double_tap(gm, page.get_by_role("button", name="Open a table").first, 100)
    gm.arrive()
    (table,) = server.call(server.key, "tables")

    def do(verb, **fields):
        return server.call(
            table["token"],
            f"commands/{verb}",
            {"step": server.call(table["token"], "view")["step"], **fields},
        )

    do("add-fighters", character={"name": "Zap", "points": 999}, party=True)
    do("add-fighters", character={"name": "Ogre", "points": 999}, computer="computer")
    do("act", actor="GM", move="begin", inputs={"range": 0})
    attack = gm.moves.get_by_role("button", name=re.compile("^Attack with"))
    for number, gap in enumerate((100, 250), 2):
        expect(attack.locator(".odds")).to_contain_text("hits")
        double_tap(gm, attack, gap)
        expect(page.locator(".clock")).to_contain_text(f"Round {number}")
    attack.click()  # Half a second after the last that counted.
    expect(page.locator(".clock")).to_contain_text("Round 4")
    double_tap(gm, page.get_by_role("button", name="Undo"))
    expect(gm.log.get_by_text("The GM undoes")).to_have_count(1)


@pytest.mark.thorough
def test_typing_outlives_a_reload_and_a_namesake_is_asked_about(gm, tmp_path):
    page = gm.page
    page.goto("/characters/new/hero8/")
    gm.tap("Buy Dodge")
    page.get_by_label("Name", exact=True).fill("Zap")
    page.reload()
    expect(page.get_by_text("what you had typed")).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Zap")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/characters/1/")
    page.goto("/characters/")

    (file := tmp_path / "zap.toml").write_text("rulebook = 'hero8'\nname = 'Zap'")
    page.get_by_label("Import").set_input_files(file)
    expect(page.get_by_role("dialog")).to_contain_text("a different character called Zap")
    assert gm.serious_faults() == []
    page.get_by_role("button", name="Keep both").click()
    expect(page.get_by_role("status")).to_contain_text("Added (1)")
    expect(page.locator("#shelves").get_by_role("link", name=re.compile("^Zap"))).to_have_count(2)
    page.get_by_label("Search the library").fill("zap")
    page.wait_for_url("**/characters/?q=zap*")
    page.reload()
    expect(page.get_by_label("Search the library")).to_have_value("zap")
    page.goto("/characters/new/hero8/")
    expect(page.get_by_label("Name", exact=True)).to_have_value("")

    gm.open_table("Hero 8")
    gm.tap("Campaign")
    for name in ("Docks", "Tower"):
        gm.fill({"Prepare an encounter": name})
        gm.tap("Prepare")
        expect(gm.panel.get_by_role("region", name=name)).to_be_visible()
    gm.fill({"Notes on Docks": "Fog", "Notes on Tower": "Bats"})
    gm.tap("Save the notes", gm.panel.get_by_role("region", name="Tower"))
    expect(gm.panel.locator(".prose")).to_have_text("Bats")
    expect(gm.panel.get_by_label("Notes on Docks")).to_have_value("Fog")

    gm.tap("Add fighters to Docks")
    file.write_text("rulebook = 'hero8'\nname = ")
    gm.panel.get_by_label("From .toml files").set_input_files(file)
    gm.tap("Add the files")
    expect(gm.panel.get_by_role("alert")).to_contain_text("not valid TOML")
    expect(gm.panel.get_by_role("button", name="Thug")).to_be_visible()


@pytest.mark.thorough
def test_a_whisper_to_a_revoked_seat_is_refused_and_an_edit_asks_before_it_cancels(gm):
    gm.open_table("Hero 8")
    gm.add("Captain Girder", hero=True)
    gm.add("Thug")
    invitation = gm.link("The invitation")
    gm.tap("Players")
    bob = gm.device(invitation, phone=True)
    bob.page.get_by_label("Your name").fill("Bob")
    bob.page.get_by_role("button", name="Sit down").click()
    expect(gm.panel.locator("summary", has_text="Bob")).to_be_visible()
    gm.tap("Close")

    gm.page.get_by_label("Who hears it").select_option(label="To Bob")
    gm.page.get_by_label("Say something").fill("The butler did it")
    gm.tap("Players")
    gm.tap("Revoke the seat")
    gm.tap("Revoke, and replace the invitation", gm.page.locator("#consent"))
    expect(gm.panel.get_by_label("The invitation link", exact=True)).not_to_have_value(invitation)
    gm.tap("Close")
    for _ in range(2):
        gm.tap("Send")
        expect(gm.page.get_by_role("alert")).to_contain_text("nothing was sent")
        expect(gm.page.get_by_label("Say something")).to_have_value("The butler did it")
        gm.page.reload()
        gm.arrive()
    expect(gm.log).not_to_contain_text("butler")

    gm.own_dice()
    gm.move("Begin", fields={"Turns apart": 0})
    gm.roll(6)
    gm.roll(1)
    gm.move("Attack with", "Thug")
    gm.tap("Thug", gm.card("Thug"))
    gm.tap("Remove Thug")
    expect(gm.page.locator("#consent")).to_contain_text("would cancel Captain Girder's action")
    gm.tap("Cancel", gm.page.locator("#consent"))
    expect(gm.question).to_be_visible()
    gm.tap("Remove Thug")
    gm.tap("Change it anyway", gm.page.locator("#consent"))
    expect(gm.log).to_contain_text("The GM removes Thug")


@pytest.mark.thorough
def test_many_screens_in_one_browser_all_work_and_one_too_many_is_told_why(gm, device):
    gm.open_table("Hero 8")
    pages = [gm.page.context.new_page() for _ in range(6)]
    for page in pages:
        page.goto(gm.page.url)
        page.wait_for_selector("body[data-live]")
    pages[-1].get_by_label("Say something").fill("Hello")
    pages[-1].get_by_role("button", name="Send").click()
    for page in pages:
        expect(page.locator("#log")).to_contain_text("Hello")
        page.close()
    following = re.compile(r"/stream$|/changes\?")
    gm.page.route(following, lambda route: route.fulfill(status=429, body="At most 8 screens."))
    gm.page.reload()
    expect(gm.page.get_by_role("status")).to_have_text("At most 8 screens.")


@pytest.mark.thorough
def test_the_blank_hero_sheet_is_one_page_with_room_for_maneuvers(gm):
    gm.page.goto("/characters/print/hero/")
    expect(gm.page.get_by_text("Martial maneuvers")).to_be_visible()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", gm.page.pdf(format=paper))) == 1


@pytest.mark.thorough
def test_an_imported_table_says_to_hand_out_its_new_links(gm, server, tmp_path):
    token = server.call(server.key, "tables", {"rulebook": "hero8"})["token"]
    server.call(server.call(token, "tokens")["invitation"], "join", {"name": "Ann"})
    (file := tmp_path / "table.json").write_bytes(
        server.http.get(f"{server.url}/s/{token}/table.json").content
    )
    gm.page.get_by_label("Import a table").set_input_files(file)
    expect(gm.panel).to_contain_text("An imported table has new links")


@pytest.mark.thorough
def test_errors_show_in_a_browser_that_has_no_popovers(gm):
    gm.page.add_init_script(
        "delete HTMLElement.prototype.showPopover; delete HTMLElement.prototype.hidePopover"
    )
    gm.open_table("Hero 8")
    gm.page.get_by_label("Say something").fill("501d6")
    gm.tap("Send")
    expect(gm.page.get_by_role("alert")).to_be_in_viewport()
