"""HERO's opposed and complementary rolls, taking time, Luck and complications, at a table."""

import pytest

from herotable.engine.drivers.live import scripted
from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.building.deriving.sheet import derive
from herotable.rulebooks.hero.character.build import Build
from tests.group import Refused
from tests.rulebooks.hero.ring import Ring, total
from tests.tables.test_rolls import BRICK, SCOUT, card, party

SKILLS = [{"name": name, "characteristic": "DEX"} for name in ("Stealth", "Lockpicking")]


def roll(ring, who, check, faces, **terms):
    action = Action(who, check, inputs=terms)
    ran = scripted(lambda ask: ring.book.checks.roll(ring.fight, action, ask), faces, ())
    (ring.fight, verdict), ring.working = ran.result, ran.working
    return verdict


def offered(ring, who="ann"):
    return {check.name: check.detail for check in ring.book.checks.offer(ring.fight, who)}


def bought(id, subject="", levels=0, **adders):
    adders = [{"id": name, "option": option} for name, option in adders.items()]
    return {"id": id, "subject": subject, "levels": levels, "adders": adders}


def built(*complications, edition=6, **more):
    return derive(Build.parse({"edition": edition, "complications": complications, **more}), name="Ann")


def with_sheet(sheet, **options):
    ring = Ring(**{"begin": False} | options)
    ring.fight = ring.book.with_sheet(ring.fight, "ann", sheet)
    return ring


@pytest.mark.parametrize(("spotted", "noticed"), [(9, True), (10, False)])
def test_perception_wins_a_tie_whoever_is_asked(spotted, noticed):
    ring, faces = Ring({"DEX": 18, "skills": SKILLS}, {"INT": 15}, begin=False), total(10) + total(spotted)
    assert roll(ring, "ann", "Stealth", faces, opponent="bob").success != noticed
    assert roll(ring, "bob", "Perception", faces, opponent="ann").success == noticed


@pytest.mark.parametrize(("rolls", "needed"), [([7], 14), ([12], 13), ([13], 12), ([7, 12], 14)])
def test_the_best_complementary_roll_helps_the_next_roll_and_no_other(rolls, needed):
    ring = Ring({}, {"skills": SKILLS}, {"DEX": 15, "skills": SKILLS}, begin=False)
    for helper, rolled in zip(("cat", "bob"), rolls, strict=False):
        roll(ring, helper, "Stealth", total(rolled), complementary=True)
    assert roll(ring, "ann", "INT", total(11)).margin == 0
    assert [roll(ring, "bob", "Lockpicking", total(10)).margin + 10 for _ in "ab"] == [needed, 12]


def test_a_complementary_roll_helps_a_roll_from_the_menu_too():
    ring = Ring({"DEX": 15, "skills": SKILLS}, begin=False)
    roll(ring, "ann", "Stealth", total(7), complementary=True)
    for told in ("It succeeds.", "It fails."):
        ring.do("ann", "skill", skill="Lockpicking", faces=total(14))
        assert told in ring.said


@pytest.mark.parametrize(("pace", "needed"), [("2", 14), ("-2", 6)])
def test_taking_more_or_less_time(pace, needed):
    ring = Ring({"DEX": 15, "skills": SKILLS}, begin=False)
    assert roll(ring, "ann", "Lockpicking", total(5), pace=pace).margin == needed - 5


@pytest.mark.parametrize(("pace", "pile"), [("-1", "3B6W"), ("2", "5B1W")])
def test_taking_more_or_less_time_on_beads(pace, pile):
    ring = Ring({"DEX": 18, "skills": SKILLS}, begin=False, resolution="beads")
    ring.do("ann", "skill", skill="Lockpicking", pace=pace, faces=["W"])
    assert ring.dice("Lockpicking") == [pile]


@pytest.mark.parametrize("resolution", ["3d6", "beads"])
def test_luck_counts_sixes_and_unluck_ones_once_a_scene(resolution):
    sheet = built(bought("UNLUCK", levels=3), powers=[bought("LUCK", levels=3)])
    ring = with_sheet(sheet, resolution=resolution)
    assert [roll(ring, "ann", name, [6, 6, 1]).margin for name in ("Luck", "Unluck")] == [2, 1]
    assert "Luck" not in offered(ring)
    assert offered(ring.do("GM", "time"))["Luck"] == "3d6"


@pytest.mark.parametrize("edition", [5, 6])
@pytest.mark.parametrize(
    ("complication", "needed"),
    [
        (bought("PSYCHOLOGICALLIMITATION", INTENSITY="MODERATE"), "17-"),
        (bought("PSYCHOLOGICALLIMITATION", INTENSITY="TOTAL"), "7-"),
        (bought("REPUTATION", RECOGNIZED="ALWAYS"), "14-"),
        (bought("SOCIALLIMITATION", OCCUR="OCCASIONALLY"), "8-"),
        (bought("ACCIDENTALCHANGE", CHANCETOCHANGE="ALWAYS"), "Always"),
        (bought("ENRAGED", CHANCETOGO="11-"), "11-"),
    ],
)
def test_a_build_gives_each_complication_its_roll(edition, complication, needed):
    sheet = built(complication | {"name": "It"}, edition=edition, characteristics=[bought("EGO", levels=3)])
    assert offered(with_sheet(sheet))["It"] == needed


def test_the_enraged_cannot_dodge_and_try_to_recover_after_segment_12():
    ring = Ring({"complications": [{"name": "Temper", "kind": "berserk", "roll": 8, "recovery": 14}]})
    assert roll(ring, "ann", "Temper", total(8)).success
    assert ring.conditions("ann") == {"Berserk"}
    assert not {"dodge", "block"} & {move.name for move in ring.offered("ann")}
    assert ring.do("ann", "pass").do("bob", "pass", faces=total(14)).conditions("ann") == set()


def test_one_tap_rolls_the_hunteds_and_dependants_and_the_players_learn_nothing():
    hunted = built(bought("HUNTED", "VIPER", APPEARANCE="ELEVEN")).but(name="Scout").model_dump(mode="json")
    group = party(
        heroes=(hunted, BRICK | {"complications": [{"name": "Aunt", "kind": "dependant", "roll": 8}]})
    )
    before = group.ann.view
    group.will_roll(*total(11), *total(9))
    group.gm.do("ask-roll", check="Hunteds and dependants")
    (_, scout), (_, brick) = card(group.gm)
    assert ("VIPER" in scout, brick) == (True, "Turning up: nobody")
    assert group.ann.view == before
    with pytest.raises(Refused):
        group.ann.do("make-roll", fighter="scout", check="Hunteds and dependants")


def test_the_players_are_not_told_who_opposes_them():
    group = party(heroes=(SCOUT, BRICK))
    group.gm.do("add-fighters", character={"name": "Lurker"}, hidden=True)
    group.gm.do("ask-roll", check="Stealth", targets=["scout"], terms={"opponent": "lurker"})
    group.will_roll(*total(5), *total(10))
    group.ann.do("make-roll", fighter="scout", check="Stealth")
    assert card(group.ann) == [("Scout", "Wins the contest")]
    assert "urker" not in str((group.ann.view, group.ann.said))


def test_time_passing_tells_each_seat_only_its_own_numbers():
    group = party()
    group.gm.do("add-fighters", character={"name": "Boss", "characteristics": {"BODY": 23, "REC": 30}})
    for who in ("boss", "scout"):
        group.gm.do("set-values", fighter=who, values={"body": 3})
    group.gm.do("act", actor="GM", move="time", inputs={"count": 2, "unit": "week"})
    assert "Boss: BODY 3 → 17" in group.gm.said[-1]
    assert group.ann.said[-2:] == ["2 weeks pass.", "Scout: BODY 3 → 4."]
