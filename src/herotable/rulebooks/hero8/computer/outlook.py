"""How the computer sizes a fight up: by the turns that one fighter needs to beat another.

A move's worth is the share of those turns that it saves, so 1 is a sure finish. Points alone would mislead:
they count for little against a target whom one called shot will beat.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING

from herotable.engine.dice.rolls import distribution
from herotable.engine.search import crowds
from herotable.rulebooks.hero8.combat.attacks import on_three_dice, rolled_points, why_unusable
from herotable.rulebooks.hero8.combat.dice import USUAL_DICE, BestThree
from herotable.rulebooks.hero8.combat.scoring import immunity, points_left, reduced
from herotable.rulebooks.hero8.hooks import Hit, Weapon

if TYPE_CHECKING:
    from herotable.rulebooks.hero8.kit import Kit
    from herotable.rulebooks.hero8.options import Rules
    from herotable.rulebooks.hero8.state import Fight, Fighter

HOPELESS = 1000.0
"""The turns that a point takes where no roll can score."""
KIND = attrgetter("kit", "points", "full", "intangible", "used", "used_up")
"""All that a threat reads of either fighter."""


@lru_cache(maxsize=4096)
def hits(
    kit: Kit, weapon: Weapon, against: Kit, called: bool, rules: Rules, doubled: bool = False
) -> tuple[tuple[Hit, float], ...]:
    """Each hit that an attack may come to after reductions, with its chance."""
    count = USUAL_DICE if on_three_dice(rules, called) else kit.dice * (2 if doubled else 1)
    ways = distribution(BestThree(count, rules.parity))
    found = []
    for pattern, times in ways.items():
        points = rolled_points(kit, weapon, pattern, called)
        hit = Hit("", points, rolled=True, fire=weapon.fire, called=called)
        if points := reduced(against, hit):
            found.append((hit._replace(points=points), times / sum(ways.values())))
    return tuple(found)


def shots(rules: Rules) -> tuple[bool, ...]:
    """Whether an attack is called: each way that the table allows."""
    return (False,) if rules.called_shots == "off" else (False, True)


def weapons(fight: Fight, me: Fighter, foe: Fighter) -> Iterator[Weapon]:
    """The strongest close and the strongest ranged weapon that can score against `foe`."""
    reaches = set()
    for weapon in me.kit.weapons.values():
        if weapon.ranged in reaches or why_unusable(fight, me, weapon):
            continue
        if not immunity(fight, Hit(foe.id, 0, me.id, rolled=True, fire=weapon.fire)):
            reaches.add(weapon.ranged)
            yield weapon


def turns_to_beat(fight: Fight, me: Fighter, foe: Fighter) -> tuple[float, ...]:
    """The turns that `me` expects to need, for each number of points that `foe` may have left."""
    return _turns_to_beat(me.kit, next(weapons(fight, me, foe), None), foe.kit, foe.full, fight.rules)


@lru_cache(maxsize=1024)
def _turns_to_beat(
    kit: Kit, weapon: Weapon | None, against: Kit, full: int, rules: Rules
) -> tuple[float, ...]:
    attacks = [hits(kit, weapon, against, called, rules) for called in shots(rules) if weapon]
    turns = [0.0]
    for points in range(1, full + 1):
        expected = (
            (1 + sum(chance * turns[points_left(hit, points, full)] for hit, chance in attack))
            / sum(chance for _, chance in attack)
            for attack in attacks
            if attack
        )
        turns.append(min(expected, default=HOPELESS * points))
    return tuple(turns)


def share(turns: tuple[float, ...], foe: Fighter, hit: Hit) -> float:
    """The share of `turns` that a hit saves, once it has been reduced."""
    return 1 - turns[points_left(hit, foe.points, foe.full)] / turns[foe.points] if foe.points else 0


def sure_gain(fight: Fight, me: Fighter, target: Fighter, points: int, fire: bool = False) -> float:
    """The worth of an attack that needs no roll."""
    hit = Hit(target.id, points, me.id, fire=fire)
    if immunity(fight, hit):
        return 0
    return share(turns_to_beat(fight, me, target), target, hit._replace(points=reduced(target.kit, hit)))


def threat(fight: Fight, foe: Fighter, me: Fighter) -> float:
    """The worth of the next round of `foe` against `me`."""
    return foe.kit.turns_in(fight.round + 1) / turns_to_beat(fight, foe, me)[max(1, me.points)]


def threats(fight: Fight, foes: list[Fighter], me: Fighter) -> Iterator[float]:
    return crowds.weighed(foes, KIND, lambda foe: threat(fight, foe, me))


def rounds_to_live(fight: Fight, me: Fighter) -> float:
    danger = sum(threats(fight, fight.opponents(me.id), me))
    return 1 / danger if danger else HOPELESS
