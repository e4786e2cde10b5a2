"""Whom a screen lets one pick, and who is said to be choosing."""

import re

import pytest

from tests.conformance.test_offers import Buttons
from tests.group import Group, Refused

BOLT = {"actor": "ann", "move": "attack", "using": "Bolt"}
OVERCHARGE = {"overcharge": "range"}


def id_of(seat, name):
    return next(fighter["id"] for fighter in seat.view["fighters"] if fighter["name"] == name)


def shooting(*, on_map=True, **hexes):
    """Ann is to act, with a Bolt of 60 feet. Her ally joined first. Foes are so many hexes off."""
    group = Group("openhero")
    group.ann = group.seat("Ann")
    group.gm.do("add-fighters", character={"name": "Ally"}, party=True)
    attacks = [{"name": "Bolt", "dice": "1d6", "range": 60}]
    group.ann.do("bring", character={"name": "Ann", "agility": 30, "attacks": attacks})
    for name in hexes:
        group.gm.do("add-fighters", character={"name": name})
    if on_map:
        group.gm.do("set-map", map="open")
        for row, (name, apart) in enumerate({"Ann": 0, "Ally": 25, **hexes}.items()):
            group.gm.do("place-fighter", fighter=name.lower(), place=f"{apart},{int(row == 1)}")
    group.will_roll(1, 6, *[2] * 20)
    group.gm.do("act", actor="GM", move="begin")
    group.bolt = BOLT | {"actor": id_of(group.ann, "Ann")}
    return group


def bolt_on_the_menu(group):
    (menu,) = group.ann.view["menus"]
    return next(
        o for o in (*menu["offered"], *menu["refused"]) if (o["move"], o["using"]) == ("attack", "Bolt")
    )


def test_foes_in_range_lead_whoever_else_is_out_of_it():
    group = shooting(Near=3, Middle=6, Far=24)
    page = group.ann.page("move", **group.bolt)
    assert [*Buttons(page).targets] == [id_of(group.ann, "Near"), id_of(group.ann, "Middle")]
    assert "can be picked" not in page.text
    assert "The other side" not in page.text


@pytest.mark.parametrize("others", [{}, {"Near": 3}])
def test_a_foe_who_is_reached_by_overcharging_can_be_picked(others):
    group = shooting(Far=14, **others)
    ann, far = group.ann, id_of(group.ann, "Far")
    assert bolt_on_the_menu(group)["needs"] == {far: OVERCHARGE}
    assert re.search(r'hx-get="move\?[^"]*move=attack&amp;using=Bolt', ann.page().text)
    assert Buttons(ann.page("move", **group.bolt)).targets[far] == OVERCHARGE
    assert Buttons(ann.page("move", **group.bolt, **{"inputs.overcharge": "range"})).targets[far] == {}
    tapped = ann.page("map/token", actor=group.bolt["actor"], id=far)
    assert "Needs Overcharge beforehand: For range" in tapped.text
    assert Buttons(tapped).targets[far].items() >= OVERCHARGE.items()
    with pytest.raises(Refused, match="range of 60 feet"):
        ann.do("act", **group.bolt, targets=[far])
    ann.do("act", **group.bolt, targets=[far], inputs=OVERCHARGE)


def test_the_targets_follow_a_typed_range_and_are_not_redrawn_for_nothing():
    group = shooting(on_map=False, Foe=0)
    foe = id_of(group.ann, "Foe")
    shown = re.search(r'"shown": "(\w+)"', group.ann.page("move", **group.bolt).text)[1]

    def at(feet):
        return group.ann.page("move", **group.bolt, shown=shown, **{"inputs.distance": feet})

    assert at(60).status_code == 204
    assert (Buttons(at(70)).targets, Buttons(at(200)).targets) == ({foe: OVERCHARGE}, {})


def test_a_move_is_not_one_tap_when_what_was_remembered_would_be_refused():
    group = shooting(on_map=False, Foe=0)
    foe = id_of(group.ann, "Foe")
    group.ann.do("act", **group.bolt, targets=[foe], inputs={"distance": 70} | OVERCHARGE)
    group.will_roll(*[1] * 9)
    while group.gm.view["question"]:
        group.gm.do("answer", choice=next(iter(group.gm.view["question"]["choices"]), ""))
    while not group.ann.view["menus"][0]["acting"]:
        group.will_roll(1, 6, 1)
        group.gm.do("act", actor=group.gm.view["menus"][0]["actor"], move="pass")
    assert bolt_on_the_menu(group)["needs"] == {foe: OVERCHARGE}


@pytest.mark.parametrize("mentalist", ["gm", "pat"])
def test_both_screens_say_who_chooses_for_someone_controlled(mentalist):
    group = Group("hero")
    seats = {"gm": group.gm, "pat": group.seat("Pat")}
    master, victim = seats.pop(mentalist), *seats.values()
    mind = {"name": "Mind", "dice": "10d6", "effect": "mind control"}
    for seat, sheet in (
        (master, {"name": "Seer", "characteristics": {"DEX": 30}, "attacks": [mind]}),
        (victim, {"name": "Dupe"}),
    ):
        seat.do("add-fighters" if seat is group.gm else "bring", character=sheet)
    group.gm.do("act", actor="GM", move="begin")
    group.will_roll(2, 2, 2, *[6] * 16)
    group.gm.do("act", actor="seer", move="attack", using="Mind", targets=["dupe"], inputs={"obeys": True})
    while question := group.gm.view["question"]:
        group.gm.do("answer", choice=next(iter(question["choices"])))
    chooses, waits = master.page().text, victim.page().text
    assert ("Controlled: you choose" in chooses, "is choosing" in chooses) == (True, False)
    assert ("Dupe is controlled. The GM is choosing." if mentalist == "gm" else "Pat is choosing") in waits
    group.gm.do("add-fighters", character={"name": "Passer-by"}, side="Others")
    group.gm.attack("passerby", "dupe", override=True)
    assert master.view["question"]["seat"] == master.seat
