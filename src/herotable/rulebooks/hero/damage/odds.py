"""Exact odds of many normal dice: a driver that hands the rule every reading at once, as arrays."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from math import prod
from typing import Any

import numpy as np

from herotable.engine.asking import decline
from herotable.engine.dice.rolls import R, Roll, T
from herotable.engine.drivers.exact import Explorer
from herotable.engine.drivers.live import Rule
from herotable.engine.game.calculators import Odds, Reading, Readings
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll, merged


class _AllAtOnce(Explorer):
    ways: Any

    def roll_into(self, roll: Roll[R], then: Callable[[R], T], label: str, by: FighterId = GM) -> T:
        if not isinstance(roll, DamageRoll):
            return super().roll_into(roll, then, label, by)
        readings, self.ways = roll.as_arrays()
        return then(readings)


def odds_at_once(rule: Rule[Readings]) -> Odds:
    """The odds of a rule that makes the same rolls however they fall, and a damage roll last."""
    ask, results, weights = _AllAtOnce(decline), [], []
    for result in ask.walk(rule):
        results.append(result)
        weights.append(ask.ways * prod(fork.branches[fork.taken][1] for fork in ask.path))
    columns = {name: np.concatenate([result[name] for result in results]) for name in results[0]}
    joint = merged([*columns.values()], np.concatenate(weights))
    total = sum(joint.values())

    def chances(place: int) -> dict[Reading, Fraction]:
        found: Counter[int] = Counter()
        for values, ways in joint.items():
            found[values[place]] += ways
        return {value: Fraction(found[value], total) for value in sorted(found)}

    each = {name: chances(place) for place, name in enumerate(columns)}
    return Odds(each, {}, {values: Fraction(ways, total) for values, ways in joint.items()})
