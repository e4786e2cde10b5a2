"""An evening in each game, on a laptop and two phones: a scene, a roll, a handout, a surrender, a recap."""

import re

import pytest
from playwright.sync_api import expect

from herotable.engine import registry

THOROUGH = pytest.mark.thorough
GAMES = [
    ("hero", "Perception"),
    pytest.param("hero8", "Feat of strength", marks=THOROUGH),
    pytest.param("battleaxe", "Save", marks=THOROUGH),
    pytest.param("openhero", "Agility", marks=THOROUGH),
]


def prepare(gm, title, note):
    form = gm.panel.locator("form").last
    form.get_by_label("Title").fill(title)
    form.get_by_label("Note").fill(note)
    gm.tap("Prepare it")
    return gm.panel.get_by_role("region", name=title)


def decline_all(*screens):
    for screen in screens:
        while (answers := screen.question.locator("[name=choice]")).count():
            answers.first.click()
            screen.settle()


@THOROUGH
def test_a_map_takes_the_stage_from_the_scene_and_a_roll_can_be_asked_for_on_it(gm):
    book = registry.rulebook("hero")
    gm.open_table(book.title)
    gm.add(book.heroes()[0].name, hero=True)
    gm.page.evaluate("htmx.ajax('POST', 'do', {values: {do: 'set-map'}, swap: 'none'})")
    expect(gm.page.locator("#map-tokens > *").first).to_be_visible()
    assert gm.page.locator("#map-slot").bounding_box()["width"] > 600
    gm.tap("Scene")
    gm.tap("Perception")
    expect(gm.page.locator(".roll-card :is(.made, .missed)")).to_be_in_viewport()


@pytest.mark.parametrize(("key", "check"), GAMES)
def test_an_evening_needs_no_paper(gm, key, check):
    book = registry.rulebook(key)
    heroes, foe = [hero.name for hero in book.heroes()[:2]], book.opponents()[0].name
    gm.open_table(book.title)
    for hero in heroes:
        gm.add(hero, hero=True)
    ann, bob = gm.invite("Ann", heroes[0]), gm.invite("Bob", heroes[1], dark=True)

    gm.tap("Set the scene")
    gm.tap("Make it the scene", prepare(gm, "Pier 9", "Fog."))
    expect(ann.page.get_by_role("region", name="The scene")).to_contain_text("Fog.")

    gm.tap(check)
    for phone in (ann, bob):
        phone.tap("Roll for")
        decline_all(phone)
    expect(gm.page.locator(".roll-card :is(.made, .missed)")).to_have_count(2)
    assert gm.serious_faults() == bob.serious_faults() == []

    gm.tap("Handouts")
    gm.tap("Show Bob", prepare(gm, "Ransom note", "Come alone."))
    expect(bob.page.locator(".held-up")).to_contain_text("Come alone.")
    bob.page.reload()
    bob.arrive()
    bob.tap("Keep it")
    assert "Ransom" not in ann.page.content()

    gm.add(foe)
    gm.move("Begin")
    decline_all(gm)
    expect(ann.page.get_by_role("region", name="The scene")).to_have_count(0)
    gm.tap("Scene")
    gm.tap("End the fight")
    gm.tap("Surrender: all of Villains")
    expect(ann.card(foe)).to_contain_text("Surrendered")
    expect(ann.page.get_by_role("region", name="The scene")).to_be_visible()

    gm.tap("Recap")
    recap = gm.panel.get_by_label("The recap")
    expect(recap).to_have_value(re.compile(rf"Scene: Pier 9\..*rolls {check}.*Surrendered: {foe}", re.S))
    recap.fill("We took the pier.")
    gm.tap("Keep it in the journal")
    bob.reads("We took the pier.")
