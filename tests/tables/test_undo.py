import pytest

from tests.group import BRAWLER, OGRE, Group, Refused, brawl

TRIPLE = (5, 5, 5)


def in_sight(seat):
    return [fighter["name"] for fighter in seat.view["fighters"]]


def test_undo_and_redo_keep_the_dice_and_rewrite_no_history():
    group = brawl()
    group.will_roll(*TRIPLE)
    group.ann.attack("brawler", "ogre")
    with pytest.raises(Refused, match="403 Only the GM"):
        group.ann.do("undo")
    assert group.gm.do("undo")["log"][1]["undone"]
    assert group.gm.points("ogre") == 30
    assert not group.gm.do("redo")["log"][2]["undone"]
    assert group.gm.points("ogre") == 24
    group.gm.do("undo")
    group.ann.do("act", actor="brawler", move="pass")
    with pytest.raises(Refused, match="nothing to redo"):
        group.gm.do("redo")


def test_undo_neither_reveals_a_fighter_nor_unseats_a_player():
    group = brawl()
    group.ann.do("act", actor="brawler", move="pass")
    group.gm.do("cast", fighter="ogre", hidden=True)
    carol = group.seat("Carol")
    group.gm.do("undo")
    assert in_sight(carol) == ["Brawler"]


def test_a_fighter_comes_back_as_hidden_as_it_left():
    group = Group()
    group.gm.do("add-fighters", character="Thug")
    group.gm.do("cast", fighter="thug", hidden=True)
    group.gm.do("undo")
    group.gm.do("redo")
    assert (in_sight(group.gm), in_sight(group.tv)) == (["Thug"], [])


def test_a_later_fighter_of_the_same_name_lends_a_hidden_one_nothing():
    group = Group()
    group.gm.do("add-fighters", character="Thug", hidden=True)
    group.gm.do("prepare-encounter", name="Docks")
    group.gm.do("add-to-encounter", encounter="Docks", character="Thug")
    group.gm.do("next-encounter", encounter="Docks")
    assert in_sight(group.tv) == ["Thug"]
    group.gm.do("undo")
    assert (in_sight(group.tv), group.gm.get("encounters")[0]["played"]) == ([], False)


def test_an_undone_name_is_not_spoken_again():
    group = brawl()
    group.gm.do("set-sheet", fighter="ogre", character=OGRE | {"name": "Mayor Quill"})
    group.gm.submit(do="undo", consent="uncover")
    group.will_roll(*TRIPLE)
    assert "Ogre" in group.ann.attack("brawler", "ogre")["log"][0]["text"]


def test_undone_characters_do_not_count_against_a_player():
    group = Group()
    ann = group.seat("Ann")
    for n in range(6):
        ann.do("bring", character={"name": f"Try {n}"})
        group.gm.do("undo")
    ann.do("bring", character=BRAWLER)
    assert in_sight(ann) == ["Brawler"]


def test_undo_names_what_it_takes_back_and_asks_before_taking_a_players_hero():
    group = Group()
    ann = group.seat("Ann")
    group.gm.do("add-fighters", character="Thug", hidden=True)
    ann.do("bring", character=BRAWLER)
    assert "Undo: Brawler joins" in group.gm.page().text
    assert (ann.view["reversible"], group.gm.submit(do="undo").status_code) == ({}, 409)
    group.gm.submit(do="undo", consent="undo-theirs")
    group.gm.submit(do="undo")
    assert group.gm.said[-1] == "The GM undoes a step: Thug joins, on the side of Villains."
    assert ann.said[-1] == "The GM undoes a step: Brawler joins, on the side of Heroes."
