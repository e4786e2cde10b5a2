"""What was typed or drawn outlasts a reload, a dropped file and a change of mind."""

import pytest
from playwright.sync_api import expect

from tests.tables.map_files import picture


def test_what_is_typed_while_a_roll_waits_outlasts_a_reload(gm):
    gm.open_table("Hero 8")
    gm.add("Thug", hero=True)
    gm.add("Lookout")
    gm.own_dice()
    gm.move("Begin")
    faces = gm.page.locator("#faces")
    gm.question.get_by_role("button", name="5", exact=True).click()
    gm.page.reload()
    gm.arrive()
    expect(faces).to_have_value("5")
    gm.answer("Roll for me")
    gm.tap("Undo")
    gm.page.reload()
    gm.arrive()
    expect(faces).to_have_value("")

    gm.tap("Add fighters")
    gm.fill({"Side": "Passers-by"})
    gm.page.reload()
    expect(gm.panel.get_by_label("Side")).to_have_value("Passers-by")


@pytest.mark.thorough
def test_a_picture_asks_before_it_replaces_drawn_walls_and_keeping_the_map_says_so(gm, server):
    gm.open_table("OpenHero")
    (table,) = server.call(server.key, "tables")

    def do(verb, **fields):
        step = server.call(table["token"], "view")["step"]
        server.call(table["token"], f"commands/{verb}", {"step": step, **fields})

    do("add-fighters", character={"name": "Rat"})
    do("set-map")
    do("draw-wall", x1=1, y1=1, x2=9, y2=1)
    gm.reads("The GM draws a wall")
    gm.tap("Map")
    gm.fill({"Encounter": "Docks"})
    gm.tap("Keep")
    expect(gm.panel.get_by_role("status")).to_contain_text("Kept the map for “Docks”, which has 1 × Rat.")
    gm.tap("Close")

    dropped = gm.page.evaluate_handle(
        """(bytes) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], "yard.png"));
          return transfer;
        }""",
        list(picture()),
    )
    gm.page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    expect(gm.page.locator("#consent")).to_contain_text("Replace the map, and its walls with it?")
    assert len(server.call(table["token"], "map/ground")["walls"]) == 1
    gm.tap("Replace the map", gm.page.locator("#consent"))
    expect(gm.panel).to_have_count(0)
    assert server.call(table["token"], "map/ground")["picture"]
