import csv
import re

import pytest
from playwright.sync_api import expect


def ask(screen, button="Ask"):
    with screen.page.expect_navigation():
        screen.page.get_by_role("button", name=button).click()
    return answer(screen)


def answer(screen):
    expect(screen.page.get_by_label("A link to this answer")).to_be_visible()
    return screen.page.get_by_role("region", name="The answer")


def test_a_fight_is_set_up_in_a_form_and_its_link_gives_the_same_answer(gm):
    page = gm.page
    page.goto("/lab/fight/hero8/?fights=100&policy=attack")
    other_side = page.get_by_role("group", name="The other side")
    other_side.get_by_role("combobox", name="And", exact=True).select_option("ready:Thug")
    other_side.get_by_role("spinbutton", name="Number").nth(1).fill("2")
    page.reload()
    page.wait_for_url(re.compile("b2.count=2"))
    found = answer(gm)
    expect(found.get_by_role("region", name="Side by side").first).to_contain_text("2 × Thug")
    found.get_by_text("All the figures").click()
    expect(found.get_by_role("region", name="Who falls")).to_contain_text("Thug 2")
    assert found.get_by_role("img").first.evaluate("img => img.decode().then(() => img.naturalWidth)")
    assert gm.serious_faults() == []

    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    verdict = found.locator(".verdict").text_content()
    assert f" {float(rows[2][1]):.0%} " in verdict

    link = page.get_by_label("A link to this answer").input_value()
    assert link.endswith("/lab/fight/hero8/?b2=ready:Thug&b2.count=2&policy=attack&fights=100")
    page.goto(link)
    expect(answer(gm).locator(".verdict")).to_have_text(verdict)


@pytest.mark.thorough
def test_two_rule_sets_are_compared_on_a_phone(device, server):
    phone = device(server.owner_link, phone=True, dark=True)
    page = phone.page
    page.get_by_role("link", name="Ask the odds").click()
    assert phone.serious_faults() == []
    page.get_by_role("link", name="Roll damage against defenses").click()
    page.get_by_label("Dice").first.fill("4d6")
    page.get_by_label("Killing damage, not normal").check()
    ask(phone, "Compare")
    with page.expect_response(lambda response: "rules=5e" in response.url):
        page.get_by_role("combobox", name="Rules").select_option("5e")
    phone.settle()
    found = ask(phone)
    expect(found.get_by_role("heading")).to_have_text("6e compared with 5e")
    expect(found.get_by_role("row", name="Stunned")).to_contain_text("7.97%30.11%")
    assert phone.serious_faults() == []


@pytest.mark.thorough
def test_the_table_plays_on_during_a_long_simulation_which_can_be_cancelled(gm):
    gm.open_table("Hero 8")
    gm.add("Captain Girder", hero=True)
    gm.add("Thug")
    lab = gm.device(gm.page.url.replace("/s/", "/lab/table/") + "?fights=100000000").page
    expect(lab.locator("progress[value]")).to_be_visible()
    expect(lab.locator("#so-far .verdict")).to_contain_text("of fights go to Heroes")
    gm.add("Bouncer")
    expect(gm.card("Bouncer")).to_be_visible()
    lab.get_by_role("button", name="Cancel").click()
    expect(lab.get_by_role("region", name="The answer")).to_contain_text("Cancelled.")


@pytest.mark.thorough
def test_back_shows_the_form_that_goes_with_the_answer(gm):
    page = gm.page
    page.goto("/lab/dice/hero8/roll/?dice=4")
    page.get_by_label("Dice").first.fill("6")
    page.get_by_role("button", name="Ask", exact=True).click()
    page.wait_for_url("**dice=6*")
    page.go_back()
    expect(page.get_by_label("Dice").first).to_have_value("4")


def test_a_fight_is_rebalanced_at_the_table_in_one_tap(gm):
    gm.open_table("Hero 8")
    gm.add("Captain Girder", hero=True)
    gm.add("Thug")
    screen = gm.device(gm.page.url.replace("/s/", "/lab/table/") + "?fights=40&policy=attack", phone=True)
    screen.page.get_by_role("link", name="Even").click()
    option = screen.page.get_by_role("listitem").filter(has_text="Give Thug").first
    points = re.search(r"→ (\d+)", option.inner_text())[1]
    option.get_by_role("button", name="Apply").click()
    expect(screen.page.get_by_role("status")).to_contain_text("The change is made")
    expect(gm.card("Thug")).to_contain_text(points)
