"""A finished action is kept, and a waiting one outlives any edit that leaves its answers fitting."""

from random import Random

import pytest

from tests.group import BRAWLER, Group, Refused, brawl


def dodge_asked():
    group = brawl()
    group.ann.do("act", actor="brawler", move="pass")
    group.will_roll(5, 5, 5, 3, 3, 3)
    assert group.gm.attack("ogre", "brawler")["question"]
    return group


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("set-values", {"fighter": "ogre", "values": {"points": 3}}),
        ("set-rules", {"rules": {"called shots": "off"}}),
        ("add-fighters", {"character": "Thug", "hidden": True}),
    ],
)
def test_an_edit_spares_an_action_whose_answers_still_fit(verb, fields):
    group = dodge_asked()
    before = group.ann.view
    group.gm.do(verb, **fields)
    assert group.ann.view["question"] == before["question"]
    assert verb != "add-fighters" or group.ann.view == before
    group.ann.do("answer", choice="no")
    assert group.ann.points("brawler") == 11


def test_a_player_can_sit_down_with_a_hero_while_a_question_waits():
    group = dodge_asked()
    group.bob.do("bring", character=BRAWLER | {"name": "Late"})
    assert group.ann.view["question"]


@pytest.mark.parametrize(
    "form",
    [
        {"do": "remove-fighter", "fighter": "ogre"},
        {"do": "set-values", "fighter": "brawler", "values.hovering": "true"},
        {"do": "next-encounter"},
    ],
)
def test_the_gm_is_asked_before_an_edit_cancels_an_action(form):
    group = dodge_asked()
    before = group.gm.view
    asked = group.gm.submit(**form)
    assert (asked.status_code, "would cancel Ogre's action" in asked.text, group.gm.view) == (
        409,
        True,
        before,
    )
    assert group.gm.submit(**form, consent="cancel-action").status_code == 204
    assert group.gm.view["question"] is None
    assert any("Ogre's action is cancelled" in line for line in group.gm.said)


def boxer(name, dex):
    values = {"DEX": dex, "OCV": 30, "STUN": 90, "CON": 60, "STR": 20, "SPD": 2, "REC": 1}
    return {"name": name, "characteristics": values}


def test_a_hit_and_the_end_of_the_turn_stand_while_a_haymaker_asks_about_aborting():
    group = Group("hero")
    gm = group.gm
    group.table.rng = Random(2)
    gm.do("add-fighters", character=boxer("A", 20), party=True)
    for name, dex in (("Target", 15), ("B", 10)):
        gm.do("add-fighters", character=boxer(name, dex))
    gm.do("act", actor="GM", move="begin")
    gm.do("act", actor="a", move="haymaker", targets=["target"])
    gm.do("act", actor="target", move="pass")
    view = gm.do("act", actor="b", move="attack", targets=["a"])
    stun = gm.points("a")
    assert ("abort" in view["question"]["text"], view["clock"], stun < 90) == (
        True,
        "Turn 2, Segment 1",
        True,
    )
    assert [line[:11] for line in gm.said[-2:]] == ["B attacks A", "Turn 1 ends"]
    with pytest.raises(Refused, match="403"):
        gm.do("cancel")
    for edit in ({"note": "Winded"}, {"withdrawn": True}):
        gm.do("set-values", fighter="target", values=edit)
        assert gm.points("a") == stun


def test_an_attack_and_the_initiative_typed_so_far_stand_when_a_fighter_is_added():
    gm = Group("openhero").gm
    for name, party in (("A", True), ("B", False)):
        gm.do("add-fighters", character={"name": name, "agility": 0, "power": 0, "weight": 999}, party=party)
    gm.do("use-dice", own=True)
    gm.do("act", actor="GM", move="begin")
    gm.do("answer", faces="5")
    gm.do("answer", faces="4")
    gm.do("act", actor="a", move="pass")
    gm.attack("b", "a")
    gm.do("answer", faces="15")
    gm.do("answer", choice="no")
    for faces in ("3", "100", "7"):
        view = gm.do("answer", faces=faces)
    assert (view["question"]["text"], gm.points("a")) == ("B: Initiative", 17)
    view = gm.do("add-fighters", character={"name": "C"})
    assert (view["question"]["text"], gm.points("a")) == ("B: Initiative", 17)


def test_faces_may_be_typed_without_spaces_and_a_blank_is_not_a_roll():
    group = brawl()
    group.ann.do("use-dice", own=True)
    group.ann.attack("brawler", "ogre")
    with pytest.raises(Refused, match="400 3d6 needs 3 faces, not 0"):
        group.ann.do("answer", faces=" ")
    assert group.ann.do("answer", faces="343")["log"][0]["working"][0]["faces"] == [3, 4, 3]
