"""Surrender, flight and calling a fight off, in every game, and the recap that tells of them."""

from random import Random

import pytest

from herotable.engine import registry
from herotable.tables import beats
from tests.group import BRAWLER, Group, Refused, brawl

GAMES = [key for key in registry.rulebook_keys() if registry.rulebook(key).endings]


def skirmish(key):
    """Ann's hero against two Thugs, with the fight begun."""
    group = Group(key)
    group.table.rng, book = Random(0), group.table.book
    group.ann = group.seat("Ann")
    group.ann.do("bring", character=book.heroes()[0].but(name="Ace").model_dump(mode="json"))
    thug = book.opponents()[0].but(name="Thug").model_dump(mode="json")
    group.gm.do("add-fighters", character=thug, count=2)
    group.gm.do("act", actor="GM", move="begin")
    while question := group.gm.view["question"]:
        group.gm.do("answer", choice=next(iter(question["choices"])))
    return group


def recap(group):
    return group.gm.get("recap")["text"].splitlines()


def test_all_four_games_have_endings():
    assert {"hero", "hero8", "battleaxe", "openhero"} <= set(GAMES)


@pytest.mark.parametrize("key", GAMES)
def test_one_flees_and_the_rest_surrender(key):
    group = skirmish(key)
    assert not group.gm.do("give-up", fighter="thug", how="flee")["over"]
    assert not group.gm.fighter("thug")["acting"]
    group.gm.do("give-up", fighter="thug", how="surrender", side=True)
    view = group.ann.view
    assert (view["over"], view["winner"]) == (True, "Heroes")
    assert [f["conditions"] for f in view["fighters"][1:]] == [["Fled"], ["Surrendered"]]
    assert group.ann.get("journal")[0]["text"] == "Victory to Heroes. Thug has fled. Thug 2 has surrendered."
    assert recap(group)[1].endswith("Surrendered: Thug 2. Fled: Thug.")
    assert list(group.table.book.faults(group.table.now.state.fight)) == []
    assert not group.gm.do("undo")["over"]
    assert recap(group) == ["The party fights Thug ×2."]


@pytest.mark.parametrize("key", GAMES)
def test_a_hero_who_surrenders_can_still_roll_and_is_back_for_the_next_fight(key):
    group = skirmish(key)
    assert group.ann.do("give-up", fighter="ace", how="surrender")["over"]
    assert group.ann.get("fighters/ace/checks")["checks"]
    group.gm.do("next-encounter")
    assert (group.ann.fighter("ace")["out"], group.ann.fighter("ace")["conditions"]) == (False, [])


@pytest.mark.parametrize("key", GAMES)
def test_a_fight_is_called_off_with_everyone_standing_and_can_go_on(key):
    group = skirmish(key)
    view = group.gm.do("call-off")
    assert (view["over"], view["winner"], any(f["out"] for f in view["fighters"])) == (True, None, False)
    assert recap(group)[1].startswith("It is called off after 1 ")
    assert group.ann.get("journal")[0]["text"] == "Nobody wins."
    view = group.gm.do("fight-on")
    assert not view["over"]
    assert view["question"] or any(fighter["acting"] for fighter in view["fighters"])
    with pytest.raises(Refused, match="No fight has been called off"):
        group.gm.do("fight-on")


def test_in_hero_8_a_surrender_earns_battle_points_and_a_flight_or_a_hidden_foe_none():
    group = brawl()
    group.table.rng = Random(0)
    group.gm.do("add-fighters", character={"name": "Boss", "level": 3})
    group.gm.do("add-fighters", character={"name": "Lurker", "level": 5}, hidden=True)
    group.gm.do("give-up", fighter="ogre", how="flee")
    group.gm.do("give-up", fighter="boss", how="surrender", side=True)
    assert group.ann.fighter("brawler")["stats"]["Battle points"] == 3
    assert recap(group) == [
        "The party fights Ogre and Boss.",
        "Victory to Heroes after 1 round. Surrendered: Boss. Fled: Ogre.",
        "Battle points earned: Brawler 3.",
    ]


def test_a_player_flees_only_on_their_own_turn_and_speaks_for_nobody_else():
    group = brawl()
    for fields in ({"fighter": "ogre"}, {"fighter": "brawler", "side": True}):
        with pytest.raises(Refused, match="403"):
            group.ann.do("give-up", how="surrender", **fields)
    group.ann.do("act", actor="brawler", move="pass")
    with pytest.raises(Refused, match="own turn"):
        group.ann.do("give-up", fighter="brawler", how="flee")
    group.gm.do("act", actor="ogre", move="pass")
    assert group.ann.do("give-up", fighter="brawler", how="flee")["over"]


def an_evening():
    group = Group()
    group.ann = group.seat("Ann")
    group.ann.do("bring", character=BRAWLER)
    for name in ("The docks", "A manifest"):
        group.gm.do("prepare-handout", name=name)
    group.gm.do("set-scene", handout="The docks")
    group.gm.do("show-handout", handout="A manifest")
    group.gm.do("ask-roll", check="Feat")
    group.will_roll(4, 4, 4, 6, 1, 2, 2, 2)
    group.ann.do("make-roll", fighter="brawler", check="Feat")
    group.gm.do("add-fighters", character={"name": "Ogre", "points": 5})
    group.gm.do("act", actor="GM", move="begin", inputs={"range": 0})
    group.ann.attack("brawler", "ogre")
    return group


def test_the_recap_tells_the_evening_in_order_under_todays_names():
    group = an_evening()
    group.gm.do("set-sheet", fighter="ogre", character={"name": "The Mask", "points": 5})
    assert recap(group) == [
        "Scene: The docks.",
        "Brawler rolls Feat: done, with three of a kind.",
        "The party fights The Mask.",
        "Brawler hits The Mask with fists. The Mask goes down.",
        "Victory to Heroes after 1 round. Down: The Mask.",
        "Handouts: A manifest.",
        "Battle points earned: Brawler 1.",
    ]
    assert group.ann.get("recap") == group.gm.get("recap")


def test_a_long_evening_still_fits_ten_lines_and_keeps_its_fight():
    group = an_evening()
    group.table.rng = Random(0)
    for n in range(8):
        group.ann.do("make-roll", fighter="brawler", check="Feat")
        group.gm.do("prepare-handout", name=f"Room {n}")
        group.gm.do("set-scene", handout=f"Room {n}")
    assert len(lines := recap(group)) == 10
    assert {"The party fights Ogre.", "Brawler hits Ogre with fists. Ogre goes down."} <= set(lines)
    assert sum("rolls Feat: done" in line for line in lines) == 1


def test_the_next_recap_starts_from_the_one_that_was_kept_or_after_a_night(monkeypatch):
    group = an_evening()
    group.gm.do("keep-recap", text="We won.\r\nEasily.")
    assert group.ann.get("journal")[0]["text"] == "We won.\nEasily."
    assert recap(group) == ["We won.", "Easily."]
    group.gm.do("set-scene", handout="A manifest")
    assert recap(group) == ["Scene: A manifest."]
    next_week = beats.time() + 7 * 24 * 3600
    monkeypatch.setattr(beats, "time", lambda: next_week)
    group.gm.do("set-scene", handout="The docks")
    assert recap(group) == ["Scene: The docks."]
