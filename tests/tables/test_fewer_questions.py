"""Questions that a person is spared, or asked once, and the move that is made again in a tap."""

import pytest

from herotable.rulebooks.hero.rulebook import RULEBOOK
from herotable.tables.table import Table
from tests.group import Group, Refused

BOMB = {"name": "Bomb", "dice": "1d6", "ranged": True, "area": "4 m radius"}
GUN = {"name": "Gun", "dice": "12d6", "ranged": True}
HERO = {
    "name": "Hero",
    "characteristics": {"DEX": 30, "SPD": 12, "END": 200, "OCV": 4},
    "attacks": [BOMB, GUN],
}


@pytest.fixture(autouse=True)
def _a_computer_that_dodges_when_it_has_a_friend(monkeypatch):
    def decide(self, fight, decision):
        has_friend = sum(f.side == fight.fighter(decision.by).side for f in fight.fighters) > 1
        return "dodge" if has_friend and "dodge" in decision.options else "no"

    monkeypatch.setattr(type(RULEBOOK.policies["computer"]), "decide", decide)


def fight(*foes, **rules):
    """Ann's Hero, to act. Each foe is the fields of an `add-fighters`."""
    group = Group("hero")
    group.ann, group.bob = group.seat("Ann"), group.seat("Bob")
    group.gm.do("set-rules", rules=rules)
    group.ann.do("bring", character=HERO)
    for foe in foes:
        group.gm.do("add-fighters", **foe)
    group.gm.do("act", actor="GM", move="begin")
    return group


def foe(name, **fields):
    return {"character": {"name": name}} | fields


def shoot(group, *targets, using="Gun"):
    group.ann.do("act", actor="hero", move="attack", using=using, targets=targets)


def let_the_foes_pass(group):
    while (actor := group.gm.view["menus"][0]["actor"]) != "hero":
        group.gm.do("act", actor=actor, move="pass")


def asked(seat):
    return [one["name"] for one in (seat.view["question"] or {"reacting": []})["reacting"]]


def has_dodged(group):
    return any("aborts to Dodge" in line for line in group.ann.said)


@pytest.mark.parametrize(
    ("foes", "rules", "questioned"),
    [
        ([foe("Thug", count=2)], {}, []),
        ([foe("Thug"), foe("Thug")], {}, []),
        ([{"character": "Thug"}, foe("Boss")], {"mooks_abort": True}, []),
        ([foe("Thug"), foe("Boss")], {}, ["Thug"]),
        ([foe("Thug"), foe("Thug", hidden=True)], {}, ["Thug"]),
        ([foe("Thug", count=2, party=True, side="Rivals")], {}, ["Thug"]),
    ],
)
def test_the_computer_reacts_for_mooks_and_those_who_come_in_numbers(foes, rules, questioned):
    group = fight(*foes, **rules)
    shoot(group, "thug")
    assert (asked(group.gm), has_dodged(group)) == (questioned, not questioned)


def test_what_the_computer_does_for_one_shows_no_hidden_friend():
    group = fight({"character": "Thug"}, foe("Boss", hidden=True), mooks_abort=True)
    shoot(group, "thug")
    assert (asked(group.gm), has_dodged(group)) == ([], False)


def test_the_gm_can_ask_to_be_asked_and_then_leave_it_to_the_computer():
    group = fight(foe("Thug", count=2))
    group.gm.do("set-reactions", fighters=["thug"], computer=False, alike=True)
    shoot(group, "thug2")
    assert asked(group.gm) == ["Thug 2"]
    with pytest.raises(Refused, match="403"):
        group.ann.do("set-reactions", fighters=["thug2"])
    group.gm.do("set-reactions", fighters=["thug2"])
    assert (asked(group.gm), has_dodged(group)) == ([], True)


def test_a_standing_answer_comes_before_the_computer():
    group = fight(foe("Thug"), foe("Boss"))
    group.will_roll(*[6] * 6)
    shoot(group, "thug")
    group.gm.do("answer", choice="no", standing="fight")
    group.gm.do("set-reactions", fighters=["thug"])
    let_the_foes_pass(group)
    shoot(group, "thug")
    assert (asked(group.gm), has_dodged(group)) == ([], False)


@pytest.fixture
def bombed():
    """The area catches three of the GM's villains, two of Bob's heroes among them, and a pair of extras."""
    bobs = (foe(name, party=True, side="Villains") for name in ("Bee", "Dee"))
    group = fight(foe("Ay"), next(bobs), foe("Cee"), next(bobs), foe("Ee"), foe("Thug", count=2))
    for name in ("bee", "dee"):
        group.bob.do("claim", fighter=name)
    shoot(group, "ay", "bee", "cee", "thug", "dee", "thug2", "ee", using="Bomb")
    return group


def divers(group):
    return [f["name"] for f in group.ann.view["fighters"] if "Prone" in f["conditions"]]


def test_one_area_asks_each_person_once(bombed):
    gm, bob = bombed.gm, bombed.bob
    assert (asked(gm), asked(bob), asked(bombed.ann)) == (["Ay", "Cee", "Ee"], [], [])
    gm.do("answer", choice="yes", together=True, fighters=["ay", "ee"])
    assert Table(bombed.id, bombed.table.book).now.state == bombed.table.now.state
    assert asked(bob) == ["Bee", "Dee"]
    bob.do("answer", choice="yes", together=True, fighters=[bob.id("dee")])
    assert (gm.view["question"], divers(bombed)) == (None, ["Ay", "Dee", "Ee"])


def test_an_answer_for_all_is_undone_for_all_and_one_at_a_time_still_serves(bombed):
    gm = bombed.gm
    gm.do("answer", choice="yes", together=True, fighters=["ay", "cee", "ee"])
    gm.do("undo")
    gm.do("answer", choice="no")
    gm.do("answer", choice="no", together=True)
    assert asked(gm) == ["Cee", "Ee"]
    gm.do("answer", choice="no", together=True, standing="fight")
    assert (divers(bombed), [*gm.get("fighters/ee/standing")]) == ([], ["dive"])


def test_nobody_answers_for_anothers_fighter_along_with_their_own(bombed):
    bombed.gm.do("answer", choice="no")
    with pytest.raises(Refused, match="those whom it asks"):
        bombed.bob.do("answer", choice="yes", together=True, fighters=["bee", "cee"])


def test_a_mob_can_follow_its_first_member():
    group = fight(foe("Thug", count=2), foe("Boss"), foe("Ay", party=True))
    group.ann.do("act", actor="hero", move="pass")
    while (first := group.gm.view["menus"][0]["actor"]) not in ("thug", "thug2"):
        group.gm.do("act", actor=first, move="pass")
    group.gm.attack(first, "hero")
    (second,) = {"thug", "thug2"} - {first}
    while (menu := group.gm.view["menus"][0])["actor"] != second:
        assert not menu["again"]
        group.gm.do("act", actor=menu["actor"], move="pass")
    assert menu["again"]["targets"] == ["hero"]


def test_an_attack_with_one_foe_standing_takes_one_tap():
    group = fight(foe("Boss"), foe("Ay", party=True))
    page = group.ann.page().text
    assert ("→ Boss" in page, "→ Ay" in page) == (True, False)
    group.gm.do("add-fighters", **foe("Thug"))
    assert "→ Boss" not in group.ann.page().text


def test_the_last_attack_is_offered_again_on_its_target_or_else_the_nearest_in_sight():
    def again():
        option = next(menu for menu in group.ann.view["menus"] if menu["acting"])["again"]
        return option and (option["using"], option["targets"])

    group = fight(foe("Thug", count=3))
    assert again() is None
    group.will_roll(6, 6, 6)
    shoot(group, "thug2")
    let_the_foes_pass(group)
    assert again() == ("Gun", [group.ann.id("thug2")])
    group.gm.do("cast", fighter="thug2", hidden=True)
    assert again() is None
    group.gm.do("cast", fighter="thug2", hidden=False)
    assert again()
    group.gm.do("set-values", fighter="thug2", values={"STUN": -40})
    group.gm.do("set-map", map="open")
    for fighter, place in {"hero": "3,3", "thug": "9,3", "thug2": "4,3", "thug3": "6,3"}.items():
        group.gm.do("place-fighter", fighter=fighter, place=place)
    assert again() == ("Gun", [group.ann.id("thug3")])
    group.gm.do("add-fighters", **foe("Lurker", hidden=True))
    group.gm.do("place-fighter", fighter="lurker", place="3,4")
    assert again() == ("Gun", [group.ann.id("thug3")])
    group.gm.do("cast", fighter="thug2", hidden=True)
    assert again() is None
