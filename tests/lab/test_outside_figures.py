"""The lab against figures worked out elsewhere: published ones, and icepool's."""

from fractions import Fraction
from random import Random

import icepool
import pytest
from icepool import d6, d8, d10, d20

from herotable.lab import Attack, Calculation, Encounter
from tests.lab.cast import hero

TWELVE_CLASSES = [("12d6", False, "6e", 13.76), ("4d6", True, "5e", 30.11), ("4d6", True, "6e", 7.97)]
HALF_DIE = icepool.Die([1, 1, 2, 2, 3, 3])
NORMAL_DIE = icepool.Die([icepool.Vector((face, (face > 1) + (face > 5))) for face in range(1, 7)])


def odds(name, field, **inputs):
    return Calculation.of(name, **inputs).answer().facts["odds"][field]


def fractions(die):
    return {str(value).lower(): str(Fraction(ways, die.denominator())) for value, ways in die.items() if ways}


@pytest.mark.parametrize(("dice", "killing", "rules", "stuns"), TWELVE_CLASSES)
def test_twelve_damage_classes_stun_as_often_as_published(dice, killing, rules, stuns):
    found = odds("hero damage", "stunned", dice=dice, killing=killing, resistant=25, con=23, rules=rules)
    assert round(100 * float(Fraction(found["true"])), 2) == stuns


@pytest.mark.parametrize(("dice", "killing", "rules", "stuns"), TWELVE_CLASSES)
def test_they_stun_as_often_in_a_fight(dice, killing, rules, stuns):
    attacker = hero("Ray", {"dice": dice, "effect": "killing" if killing else "normal"}, END=99)
    target = hero("Wall", resistant=25, CON=23, PD=0, ED=0, STUN=200, BODY=50)
    found = Attack.of(Encounter.of(attacker, target, rules=rules), "Blast", within=0, plain=True).answer()
    hit, stunned = (found.measures[name].figure.value for name in ("Hit", "Stunned"))
    assert hit == Fraction(5, 8)
    assert round(100 * float(stunned / hit), 2) == stuns


@pytest.mark.parametrize("seed", range(25))
def test_normal_damage_equals_icepools(seed):
    rng = Random(seed)
    count = rng.randint(1, 14)
    defense = rng.randint(0, 3 * count)
    body = (count @ NORMAL_DIE).map(lambda roll: max(0, roll[1] - defense), star=False)
    stun = (count @ d6).map(lambda total: max(0, total - defense))
    found = Calculation.of("hero damage", dice=f"{count}d6", defense=defense).answer().facts["odds"]
    assert found == {"stun": fractions(stun), "body": fractions(body)}


@pytest.mark.parametrize("seed", range(25))
def test_killing_damage_equals_icepools(seed):
    rng = Random(seed)
    count, defense, resistant = rng.randint(1, 5), rng.randint(0, 12), rng.choice([0, rng.randint(1, 12)])
    rules = rng.choice(["5e", "6e"])
    multiplier = HALF_DIE if rules == "6e" else icepool.Die([1, 1, 2, 3, 4, 5])
    stops = defense + resistant if resistant or rules == "6e" else 0
    stun = icepool.map(
        lambda body, times: max(0, body * times - stops, body - resistant), count @ d6, multiplier
    )
    inputs = {"dice": f"{count}d6", "killing": True, "defense": defense, "resistant": resistant}
    assert odds("hero damage", "stun", rules=rules, **inputs) == fractions(stun)


@pytest.mark.parametrize("margin", range(-10, 11))
def test_attack_rolls_equal_icepools(margin):
    hit = (3 @ d6).map(lambda roll: roll == 3 or (roll < 18 and roll <= 11 + margin))
    assert odds("hero attack", "hit", ocv=10 + margin, dcv=10) == fractions(hit)


@pytest.mark.parametrize("seed", range(12))
def test_a_hero_point_before_the_roll_equals_icepools(seed):
    skill = Random(seed).randint(-3, 12)
    found = odds("battleaxe skill", "total", skill=skill, target=15, hero="before")
    assert found == fractions(2 @ d8 + d10 + skill)


@pytest.mark.parametrize("seed", range(12))
def test_advantage_equals_icepools(seed):
    rng = Random(seed)
    advantage, bonus, needed = rng.randint(-3, 3), rng.randint(-2, 6), rng.randint(3, 19)
    kept = (d20.highest if advantage > 0 else d20.lowest)(abs(advantage) + 1)
    found = odds("openhero attack", "hit", bonus=bonus, ac=[needed + bonus], advantage=advantage)
    assert found == fractions(kept >= needed)
