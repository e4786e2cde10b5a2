from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from herotable.lab import Attack, Calculation, Encounter, Simulation, Work, side_by_side, sweep
from tests.lab.cast import hero8


def exactly(facts, measure, case, step=None):
    figures = facts["measures"][measure][case]
    return Fraction(figures[0 if step is None else facts["steps"].index(step)]["fraction"])


def test_3d6_against_beads(cli):
    found = cli.json("compare", "beads")
    assert [exactly(found, "Hit", case, 7) for case in ("3d6", "Beads")] == [Fraction(5, 8), Fraction(1, 2)]
    assert [exactly(found, "Hit", case, 1) for case in ("3d6", "Beads")] == [Fraction(5, 108), Fraction(1, 8)]


def test_perrols_killing_damage_against_the_books(cli):
    found = cli.json("compare", "killing", "--over", "0..12..12")
    # With no armour, 5e lets no defense count: 10.5 BODY times a multiplier of 8/3.
    assert exactly(found, "STUN", "5th edition", 0) == 28
    assert exactly(found, "STUN", "Perrol", 12) == 0 < exactly(found, "STUN", "6th edition", 12)


def test_a_hero_point_before_the_roll_against_after(cli):
    found = cli.json("compare", "hero-point", "--over", "15..15")
    before, after, none = (exactly(found, "Success", case, 15) for case in found["cases"])
    assert before > after > none == Fraction(21, 64)
    assert [exactly(found, "Spent", case, 15) for case in found["cases"]] == [1, Fraction(42, 64), 0]


def test_overcharging_or_not(cli):
    found = cli.json("compare", "overcharge", "--over", "12..12")
    assert list(found["measures"]) == ["Damage", "Power spent", "Self damage"]
    for measure in found["measures"]:
        assert exactly(found, measure, "Overcharged", 12) > exactly(found, measure, "As rolled", 12)


def test_commands_are_known_by_a_label_or_by_what_sets_them_apart(cli):
    cases = ("hero damage 2d6", "hero damage 2d6 --killing", "Big: herotable hero damage 4d6 --odds")
    found = cli.json("compare", *cases, "--measure", "body")
    assert found["cases"] == ["hero damage 2d6", "hero damage 2d6 --killing", "Big"]
    assert [exactly(found, "BODY", case) for case in found["cases"]] == [2, 7, 4]


def test_a_number_on_a_sheet_can_be_swept(cli):
    found = cli.json("compare", "odds Bouncer Thug --within 0 --set b.points={x}", "--over", "1..9..8")
    assert [step["value"] > 0 for step in found["measures"]["Out"][found["cases"][0]]] == [True, False]


def test_so_can_the_number_of_opponents(cli):
    found = cli.json("compare", "simulate Bouncer '{x} x Thug' --fights 60 --seed 1", "--over", "1..5..4")
    (one, five), *_ = found["measures"]["Win"].values()
    assert one["interval"][0] > five["interval"][1]


def test_compared_fights_say_whose_win_it_is():
    cases = {
        name: Simulation.of(Encounter.of(hero8("Rookie"), name), fights=5) for name in ("Thug", "Bouncer")
    }
    assert "“Win” is for Rookie." in side_by_side(cases).answer().blocks
    cases["Veteran"] = Simulation.of(Encounter.of(hero8("Veteran"), "Thug"), fights=5)
    assert "“Win” is for the first side of each fight." in side_by_side(cases).answer().blocks


def test_what_one_blow_never_does_counts_as_nil_beside_one_that_does():
    rookie, dodger = hero8("Rookie"), hero8("Dodger", "Dodge", points=1)
    cases = {t.name: Attack.of(Encounter.of(rookie, t), within=0) for t in (dodger, rookie)}
    found = side_by_side(cases).answer().facts
    assert exactly(found, "Points lost", "Dodger") == 0 < exactly(found, "Points lost", "Rookie")


def test_a_sweep_that_is_shared_out_keeps_its_order():
    question = sweep({"d6": lambda n: Calculation.of("hero damage", dice=f"{n}d6")}, range(1, 9), "Dice")
    heard = []
    with ThreadPoolExecutor(2) as pool:
        found = question.answer(Work(pool, heard.append, width=2)).facts
    assert [step["value"] for step in found["measures"]["BODY"]["d6"]] == list(range(1, 9))
    assert heard[-1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["bead"], "Did you mean “beads”"),
        (["hero attack --ocv 7"], "Compare 2 to 6"),
        (["hero attack --ocv 7"] * 7, "Compare 2 to 6"),
        (["hero attack --ocv {x}"], "--over"),
        (["hero attack --ocv {x}", "--over", "one to six"], "not a range"),
        (["hero attack --ocv {x}", "--over", "1..999999"], "at most 60"),
        (["hero attack --ocv {x}", "--over", "9..1"], "upward"),
        (["hero8 roll --dice {x}", "--over", "1..6"], "at 1: dice"),
        (["hero8 roll", "serve --lan"], "command to compare"),
        (["hero8 roll", "odds 'Thug"], "quotation mark"),
        (["hero8 roll", "hero8 roll --sides 8"], "--sides"),
        (["beads", "--measure", "luck"], "Unknown measure"),
    ],
)
def test_a_comparison_that_makes_no_sense_is_refused(cli, words, cause):
    assert cause in cli.refusal("compare", *words)
