"""Dealing and taking damage, and the points spent on either, by a hero who is asked at every chance."""

import pytest

from herotable.engine.errors import Malformed, Refusal
from herotable.engine.working import GM
from tests.rulebooks.battleaxe.table import (
    BODGE,
    HIT,
    KUMA,
    MISS,
    TROLL,
    asked_of,
    gathered,
    health,
    kuma_to_strike,
    mage_to_cast,
    points,
    troll_to_strike,
)

ARMOURED = KUMA.but(armour=2)


def club(damage, choices=(), **setting):
    bout = troll_to_strike("Club", eager=True, **setting)
    return bout.do("troll", "attack", "kuma", using="Club", faces=[*HIT, damage], choices=choices)


def claws(*strikes, choices=(), **setting):
    faces = [face for strike in strikes for face in (*HIT, strike)]
    bout = troll_to_strike("Claws", eager=True, **setting)
    return bout.do("troll", "attack", "kuma", using="Claws", faces=faces, choices=choices)


def test_damage_comes_off_stamina_then_wounds_and_kills_at_none():
    assert health(club(15)) == (0, 1)
    dead = club(16)
    assert (dead.card("kuma").conditions, dead.outcome.winner) == (("Dead",), "Foes")


def test_our_damage_rules_can_be_changed():
    assert health(club(4, stamina_first=False)) == (10, 2)
    assert not club(18, death_at=-3).card("kuma").out
    assert club(19, death_at=-3).card("kuma").out
    assert health(claws(5, 1, 4, hero=ARMOURED)) == (5, 6)
    assert health(claws(5, 1, 4, hero=ARMOURED, armour="each set")) == (2, 6)


@pytest.mark.parametrize(
    ("before", "choices", "faces", "damage", "left"),
    [
        ("maximum", [], [], 9, 2),
        ("double", [], [3], 8, 2),
        ("no", ["yes"], [3], 9, 2),
        ("no", ["no"], [3], 4, 3),
        ("no", [], [8], 9, 3),
    ],
)
def test_maximum_or_double_before_the_roll_and_maximum_after(before, choices, faces, damage, left):
    bout = kuma_to_strike(points=3)
    bout.do("kuma", "attack", "troll", using="Axe", damage=before, faces=HIT + faces, choices=choices)
    assert (TROLL.stamina - bout.bar("troll", "Stamina"), points(bout)) == (damage, left)
    assert bout.asked == ["damage_after"] * len(choices)


def test_a_point_on_damage_is_kept_on_a_miss_and_cannot_be_spent_twice():
    missed = kuma_to_strike(points=1).do("kuma", "attack", "troll", using="Axe", damage="double", faces=MISS)
    assert points(missed) == 1
    bout = kuma_to_strike(points=1)
    with pytest.raises(Refusal, match="takes 2 Hero Points, with 1 to spend"):
        bout.do("kuma", "attack", "troll", using="Axe", hero=True, damage="maximum")


def test_each_strike_of_a_set_takes_its_own_point_on_damage():
    bout = troll_to_strike("Claws", foe=TROLL.but(hero_points=1))
    bout.do("troll", "attack", "kuma", using="Claws", damage_2="maximum", faces=[*BODGE, *HIT, *BODGE])
    assert (points(bout, "troll"), health(bout)) == (0, (0, 6))


def test_damage_cannot_be_doubled_after_the_roll():
    with pytest.raises(Malformed, match="not one of the answers"):
        kuma_to_strike(points=3).do(
            "kuma", "attack", "troll", using="Axe", faces=[*HIT, 3], choices=["double"]
        )


def test_a_point_makes_one_strike_miss_unrolled_and_not_the_set():
    bout = troll_to_strike("Claws", points=1, eager=True)
    bout.do("troll", "attack", "kuma", using="Claws", faces=[*MISS, *HIT, 4], choices=["no", "yes"])
    assert (asked_of(bout), points(bout), health(bout)) == ([("make_miss", "kuma")] * 2, 0, (6, 6))


def test_a_whole_set_can_be_waved_through_with_one_answer():
    assert claws(1, 1, 1, points=1, choices=["not_this_set"]).asked == ["make_miss", "reduce_damage"]


def test_each_strike_of_a_set_takes_a_point_of_its_own():
    bout = troll_to_strike("Claws", foe=TROLL.but(hero_points=3))
    bout.do("troll", "attack", "kuma", using="Claws", hero_2=True, faces=[1, 1, 1, 1, 1, 1, 1])
    assert [item.notation for item in bout.working if item.kind == "rolled"] == ["2d8", "2d8+1d10", "2d8"]
    assert points(bout, "troll") == 2


def test_one_point_halves_a_whole_set_rounding_the_total_down():
    bout = claws(7, 5, 9, points=1, choices=["not_this_set", "yes"])
    assert (health(bout), points(bout)) == ((0, 6), 0)


@pytest.mark.parametrize(("damage", "taken"), [(3, 0), (6, 1), (9, 4), (10, 5), (13, 6)])
def test_a_reduction_is_at_least_five(damage, taken):
    assert health(club(damage, ["no", "yes"], points=1)) == (10 - taken, 6)


@pytest.mark.parametrize(("answer", "stamina"), [("yes", 7), ("4", 6)])
def test_the_player_picks_the_strike_that_rounds_up_and_armour_comes_after(answer, stamina):
    bout = claws(7, 3, 9, points=1, hero=ARMOURED, choices=["not_this_set", answer])
    assert health(bout) == (stamina, 6)


def test_no_reduction_is_offered_for_what_armour_stops():
    assert club(2, points=1, hero=ARMOURED).asked == ["make_miss"]


def test_each_further_point_halves_a_killing_blow():
    bout = club(100, ["no", "yes", "2"], points=5)
    assert bout.asked == ["make_miss", "reduce_damage", "cheat_death_blow"]
    assert (health(bout), points(bout)) == ((0, 4), 2)


def test_too_few_points_to_survive_are_not_offered():
    with pytest.raises(Malformed, match="not one of the answers"):
        club(100, ["no", "yes", "1"], points=5)
    bout = club(100, ["no", "yes"], points=2)
    assert (bout.asked[-1], bout.card("kuma").out, points(bout)) == ("reduce_damage", True, 1)


def test_a_cheated_blow_still_does_one():
    bout = club(7, ["no", "no", "2"], points=9, hero=KUMA.but(stamina=0, wounds=2))
    assert health(bout) == (0, 1)
    frail = club(7, ["no", "no"], points=9, hero=KUMA.but(stamina=0, wounds=1))
    assert (frail.asked[-1], frail.card("kuma").out) == ("reduce_damage", True)


def test_a_blow_that_does_not_kill_offers_no_cheating():
    assert club(15, points=5).asked == ["make_miss", "reduce_damage"]


def test_the_gms_damage_can_be_reduced_only_if_it_is_a_blow():
    bout = gathered(points=2, hero=ARMOURED).do(GM, "harm", "kuma", damage=5)
    assert (bout.asked, health(bout)) == ([], (7, 6))
    bout.do(GM, "harm", "kuma", damage=12, blow=True, armour=False, choices=["yes"])
    assert (points(bout), health(bout)) == (1, (1, 6))


def test_death_can_be_cheated_from_any_of_the_gms_damage():
    bout = gathered(points=2).do(GM, "harm", "kuma", damage=20, choices=["1"])
    assert (bout.asked, points(bout), health(bout)) == (["cheat_death_blow"], 1, (0, 6))


def test_the_gm_revives_by_raising_wounds_and_the_fight_goes_on():
    bout = club(99).set("kuma", wounds=1)
    assert (bout.outcome, bout.to_act) == (None, ["kuma", "troll"])


def test_dont_ask_me_silences_every_offer_but_those_that_save_a_life():
    bout = kuma_to_strike(points=9).do("kuma", "quiet")
    assert bout.do("kuma", "attack", "troll", using="Axe", faces=[4, 5]).asked == []
    assert bout.do(GM, "call_save", "kuma", faces=[4, 4]).asked == []
    assert bout.do(GM, "call_save", "kuma", failure="death", faces=HIT).asked == ["save_before"]

    bout = troll_to_strike("Club", points=9).do("kuma", "quiet")
    assert bout.do("troll", "attack", "kuma", using="Club", faces=[*HIT, 8]).asked == []
    bout.do(GM, "harm", "kuma", damage=20, blow=True, choices=["yes", "1"])
    assert (bout.asked, points(bout)) == (["reduce_damage", "cheat_death_blow"], 7)


def test_a_quiet_hero_can_still_declare_a_point_and_can_ask_for_offers_again():
    bout = kuma_to_strike(points=2).do("kuma", "quiet")
    bout.do("kuma", "attack", "troll", using="Axe", hero=True, faces=[4, 4, 10, 1])
    assert (bout.asked, points(bout)) == ([], 1)
    assert bout.do("kuma", "quiet").do(GM, "call_save", "kuma", faces=HIT).asked == ["save_before"]


def test_dont_ask_me_ends_with_the_fight():
    bout = kuma_to_strike(points=2).do("kuma", "quiet").set("troll", wounds=0)
    assert bout.do(GM, "call_save", "kuma", faces=HIT).asked == ["save_before"]


def test_a_healthy_hero_can_have_the_next_strike_miss_and_is_asked_nothing():
    bout = troll_to_strike("Club", points=2)
    assert "Make it miss" in [move.label for move in bout.offered("kuma") if not move.group]
    bout.do("kuma", "miss_next").do("troll", "attack", "kuma", using="Club")
    assert (points(bout), health(bout), bout.asked) == (1, (10, 6), [])


def test_death_is_cheated_when_a_spell_kills_although_the_save_was_made():
    bout = mage_to_cast("Bolt", points=13, hero=KUMA.but(stamina=0))
    bout.do("mage", "cast", "kuma", using="Bolt", faces=[*HIT, 20, *HIT], choices=["no", "1"])
    assert (bout.asked[-1], points(bout), health(bout)) == ("cheat_death_blow", 12, (0, 1))
