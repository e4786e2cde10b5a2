"""What a character comes to with some of its powers switched off."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from herotable.rulebooks.hero.abilities import EVERY_LOCATION, Against, Boost, Defense
from herotable.rulebooks.hero.characteristics import (
    COMBAT_VALUES,
    MAX_SPD,
    PRIMARIES,
    Edition,
    base_values,
)

TORSO = range(10, 14)


class Guard(NamedTuple):
    """All that protects one location against one kind of attack. `total` includes `resistant`."""

    total: int = 0
    resistant: int = 0
    hardened: int = 0
    """How much of `total` is Hardened."""
    hardened_resistant: int = 0
    impenetrable: bool = False
    negation: int = 0
    reduction: int = 0
    """Per cent, against normal damage."""
    resistant_reduction: int = 0
    """Per cent, against killing damage."""


class Totals(NamedTuple):
    values: Mapping[str, int]
    """Characteristics by name ("STR", "OCV", "RUNNING"), with the powers that are on."""
    guards: Mapping[tuple[Against, int | None], Guard]
    knockback_resistance: int
    """In metres."""
    upkeep: int
    """END each Phase, for the powers that are on."""

    def guard(self, against: Against, location: int | None = None) -> Guard:
        """The defense at a location roll. With none, it is that of the best-armored part of the torso."""
        return self.guards[against, location]


def add_up(
    edition: Edition, bought: Mapping[str, int], boosts: Sequence[Boost], defenses: Sequence[Defense]
) -> Totals:
    values = _boosted(edition, bought, boosts)
    guards: dict[tuple[Against, int | None], Guard] = {}
    for against in get_args(Against):
        for location in EVERY_LOCATION:
            worn = [defense for defense in defenses if location in defense.covered]
            guards[against, location] = _guard(against, values.get(against, 0), worn)
        guards[against, None] = max(guards[against, location] for location in TORSO)
    return Totals(
        values,
        guards,
        knockback_resistance=sum(defense.knockback_resistance for defense in defenses),
        upkeep=sum(power.end for power in (*boosts, *defenses)),
    )


def _boosted(edition: Edition, bought: Mapping[str, int], boosts: Sequence[Boost]) -> dict[str, int]:
    values, figuring = dict(bought), dict(bought)
    for boost in boosts:
        values[boost.characteristic] += boost.amount
        figuring[boost.characteristic] += boost.amount * boost.figured
    # In 5e all DEX and EGO count towards combat values, even what adds to no figured characteristic.
    before, figured, whole = (base_values(edition, primaries) for primaries in (bought, figuring, values))
    for name in before:
        values[name] += (whole if name in COMBAT_VALUES else figured)[name] - before[name]
    values["SPD"] = min(values["SPD"], MAX_SPD)
    return {name: value if name in PRIMARIES else max(value, 0) for name, value in values.items()}


def _guard(against: Against, own: int, worn: Sequence[Defense]) -> Guard:
    if against == "none":
        return Guard()
    layers = [(defense, points) for defense in worn if (points := getattr(defense, against.lower()))]
    total = own + sum(points for defense, points in layers if not defense.converts)
    resisting = [(defense, points) for defense, points in layers if defense.resistant]
    kind = {"PD": "physical", "ED": "energy"}.get(against, against)
    reductions = [(defense, getattr(defense, f"{kind}_reduction", 0)) for defense in worn]
    return Guard(
        total=total,
        resistant=min(total, sum(points for _, points in resisting)),
        hardened=min(total, sum(points for defense, points in layers if defense.hardened)),
        hardened_resistant=min(total, sum(points for defense, points in resisting if defense.hardened)),
        impenetrable=any(defense.impenetrable for defense, _ in layers),
        negation=sum(getattr(defense, f"{kind}_negation", 0) for defense in worn),
        reduction=max((share for _, share in reductions), default=0),
        resistant_reduction=max((share for defense, share in reductions if defense.resistant), default=0),
    )
