from fractions import Fraction
from random import Random

import icepool
import pytest

from herotable.engine.game.calculators import Calculator
from herotable.rulebooks.hero.calculators import DamageTaken
from herotable.rulebooks.hero.dice import damage_roll
from herotable.rulebooks.hero.options import HeroRules


def damage(cli, command):
    result = cli.json("hero", "damage", *command.split())
    return result["stun"], result["body"]


@pytest.mark.parametrize(
    ("flags", "result"),
    [
        ("--ocv 8 --rolls 3,4,5", {"dcv_hit": 7}),
        ("--ocv 8 --dcv 7 --rolls 3,4,5", {"dcv_hit": 7, "hit": True}),
        ("--ocv 8 --dcv 8 --rolls 3,4,5", {"dcv_hit": 7, "hit": False}),
        ("--ocv 0 --dcv 30 --rolls 1,1,1", {"dcv_hit": 8, "hit": True}),
        ("--ocv 30 --dcv 0 --rolls 6,6,6", {"dcv_hit": 23, "hit": False}),
        ("--ocv 8 --dcv 8 --shots 5 --rolls 2,2,2", {"hits": 3}),
    ],
)
def test_to_hit(cli, flags, result):
    assert result.items() <= cli.json("hero", "attack", *flags.split()).items()


def test_perrols_examples(cli):
    leg = "--defense 3 --resistant 1 --rolls 5,5,5"
    assert damage(cli, f"5d6 --rules perrol {leg},6,6,3,2,1") == (7, 1)
    assert damage(cli, f"1d6+1 --killing --rules perrol {leg},4") == (2, 2)
    for book in ("5e", "6e"):
        assert damage(cli, f"1d6+1 --killing --rules {book} --location roll {leg},4") == (6, 2)


@pytest.mark.parametrize(
    ("rolls", "killing", "normal"),
    [
        ((3, 4, 5), (40, 16), (16, 4)),
        ((6, 17, 18), (8, 4), (4, 1)),
        ((7, 8, 15, 16), (16, 4), (4, 1)),
        ((9, 10, 11), (24, 8), (8, 2)),
        ((12,), (32, 8), (12, 2)),
        ((13,), (32, 16), (12, 4)),
        ((14,), (16, 8), (8, 2)),
    ],
)
def test_the_location_table(rolls, killing, normal):
    for roll in rolls:
        for is_killing, taken in ((True, killing), (False, normal)):
            ran = DamageTaken(dice="2d6", killing=is_killing, location=str(roll)).roll(faces=[4, 4])
            assert tuple(ran.result.values()) == taken


@pytest.mark.parametrize(
    ("command", "taken"),
    [
        ("1d6-1 --rolls 1", (1, 0)),
        ("1d6 --killing --rules 5e --rolls 4,1", (4, 4)),
        ("1d6 --killing --rules 5e --rolls 4,6", (20, 4)),
        ("1d6 --killing --stun-multiplier 2 --rolls 4,6", (20, 4)),
        ("1d6 --killing --stun-multiplier -5 --rolls 4,6", (4, 4)),
        ("1d6 --killing --rule stun_multiplier=3 --rolls 4", (12, 4)),
        ("1d6 --killing --rule stun_multiplier=1d6+1 --rolls 4,6", (28, 4)),
        ("2d6 --defense 5 --armor-piercing --rolls 6,6", (9, 1)),
        ("2d6 --defense 5 --armor-piercing --hardened --rolls 6,6", (7, 0)),
        ("2d6 --defense 20 --penetrating --rolls 6,3", (3, 0)),
        ("2d6 --defense 20 --penetrating --hardened --rolls 6,3", (3, 0)),
        ("2d6 --defense 20 --penetrating --impenetrable --rolls 6,3", (0, 0)),
        ("3d6 --defense 1 --reduction 50 --rolls 6,6,6", (8, 2)),
        ("1d6 --killing --defense 20 --rolls 5,1", (5, 5)),
        ("1d6 --killing --defense 20 --rules perrol --location chest --rolls 5", (0, 5)),
    ],
)
def test_damage(cli, command, taken):
    assert damage(cli, command) == taken


@pytest.mark.parametrize("dice", ["2½d6", "2.5d6", "2 1/2d6", " 2.5D6 "])
def test_dice_as_people_write_them(cli, dice):
    assert cli.json("hero", "damage", dice, "--rolls", "2,2,6")["stun"] == 7


@pytest.mark.parametrize(
    ("command", "cause"),
    [("3d8", "not damage dice"), ("201d6", "at most 200"), ("1d6 --location 19", "from 3 to 18")],
)
def test_refusals(cli, command, cause):
    assert cause in cli.refusal("hero", "damage", *command.split())


@pytest.mark.parametrize(
    ("dice", "killing", "rules", "per_cent"),
    [("12d6", False, "6e", 13.76), ("4d6", True, "5e", 30.11), ("4d6", True, "6e", 7.97)],
)
def test_published_chances_to_stun(dice, killing, rules, per_cent):
    odds = DamageTaken(dice=dice, killing=killing, resistant=25, con=23).odds(HeroRules.preset(rules))
    assert round(100 * float(odds.chances["stunned"][True]), 2) == per_cent


@pytest.mark.parametrize("seed", range(8))
def test_joint_odds_equal_icepools(seed):
    count, defense = Random(seed).randint(1, 11), 2 * seed
    die = icepool.Die([icepool.Vector((face, body)) for face, body in enumerate((0, 1, 1, 1, 1, 2), 1)])
    theirs = (count @ die).map(lambda stun, body: (max(0, stun - defense), max(0, body - defense)), star=True)
    ours = DamageTaken(dice=f"{count}d6", defense=defense).odds().joint
    assert ours == {tuple(taken): Fraction(ways, theirs.denominator()) for taken, ways in theirs.items()}


@pytest.mark.parametrize("dice", ["8d6-30", "9½d6+1", "19½d6", "20d6"])
@pytest.mark.parametrize("location", [None, "roll"])
def test_odds_over_arrays_equal_those_of_one_roll_at_a_time(monkeypatch, dice, location):
    calculator = DamageTaken(dice=dice, defense=19, con=18, penetrating=True, reduction=25, location=location)
    at_once, by_result = calculator.odds(), Calculator.odds(calculator)
    monkeypatch.setattr(damage_roll, "ARRAYS_FROM", 99)
    assert at_once == by_result == calculator.odds()
    assert {type(value) for value in at_once.chances["stunned"]} == {bool}
