"""A page is used before its scripts have arrived, as on a phone with a weak signal."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import scripts_late, starting
from tests.browser.test_builder import Thumb


def test_what_is_tapped_typed_or_chosen_before_the_scripts_arrive_is_done_once(gm):
    page = gm.page
    with scripts_late(page):
        page.goto("/characters/", wait_until="commit")
        file = {"name": "zap.toml", "mimeType": "text/plain", "buffer": b"rulebook = 'hero8'\nname = 'Zap'"}
        page.get_by_label("Import").set_input_files(file)
    expect(page.get_by_role("status")).to_contain_text("Added (1)")

    with scripts_late(page):
        page.goto("/characters/new/hero8/", wait_until="commit")
        page.get_by_label("Name", exact=True).fill("Pow")
        for _ in range(2):
            page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/characters/2/")
    page.goto("/characters/")
    expect(page.locator("#shelves").get_by_role("link", name=starting("Pow"))).to_have_count(1)


@pytest.mark.thorough
def test_an_early_tap_does_not_replace_a_draft_that_is_on_its_way_back(gm):
    page, thumb = gm.page, Thumb(gm)
    with scripts_late(page):
        page.goto("/characters/new/hero/", wait_until="commit")
        page.get_by_role("button", name="From nothing").first.click()
    thumb.set("Name", "Zap")

    posted = []
    page.on("request", lambda request: request.method == "POST" and posted.append(request.post_data))
    with scripts_late(page):
        page.reload(wait_until="commit")
        page.get_by_role("button", name="From nothing").first.click()
    expect(page.get_by_text("what you had not saved")).to_be_visible()
    thumb.settle()
    expect(page.get_by_label("Name")).to_have_value("Zap")
    assert ["edit=restore" in body for body in posted] == [True]  # Whichever reply came last would win.


@pytest.mark.thorough
def test_a_second_tap_is_dropped_though_it_lands_on_a_page_that_is_still_starting(gm, server):
    page = gm.page
    page.goto("/tables/new/")
    page.clock.set_fixed_time(0)
    page.evaluate("sessionStorage.hurried = true")
    game = page.get_by_role("region", name="Hero 8", exact=True)
    game.get_by_role("button", name="Open a table").click()
    gm.arrive()

    with scripts_late(page):
        page.goto("/tables/new/", wait_until="commit")
        game.get_by_role("button", name="Open a table").click()
        game.get_by_text("Quick fight").click()
    expect(game.get_by_role("group").last).to_have_attribute("open", "")
    assert len(server.call(server.key, "tables")) == 1
