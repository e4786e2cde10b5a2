"""A fighter's current numbers, derived from its sheet, its switches, its levels and its Aids and Drains."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar, get_args

from herotable.rulebooks.hero.character.adjustments import DISABLED, POINTS, UNMET, Adjustments, adjust, total
from herotable.rulebooks.hero.character.characteristics import (
    COMBAT_VALUES,
    MAX_SPD,
    PRIMARIES,
    REACHES,
    Edition,
    base_values,
)
from herotable.rulebooks.hero.character.entries import (
    EVERY_LOCATION,
    Against,
    Boost,
    Defense,
    Power,
    Switchable,
)
from herotable.rulebooks.hero.character.powers import PowerEntry, SwitchedEntry
from herotable.rulebooks.hero.character.protection import Protection

if TYPE_CHECKING:
    from herotable.rulebooks.hero.character.sheet import Sheet

TORSO = range(10, 14)
P = TypeVar("P", bound=Power)


class Assignment(NamedTuple):
    """Where some combat skill levels are put. Those left over add to OCV."""

    levels: str
    dcv: int = 0
    classes: int = 0


@dataclass(frozen=True, eq=False, slots=True)
class Totals:
    """Every cache of derived numbers is keyed by one of these. Get it from `Fighter.totals`."""

    sheet: Sheet
    off: frozenset[str]
    levels: tuple[Assignment, ...]
    adjusted: Adjustments
    on: tuple[Switchable, ...]
    """As Aids and Drains leave them."""
    defenses: tuple[Defense, ...]
    """Those that count."""
    uncertain: tuple[Defense, ...]
    """Those that are on, and count against only some hits."""
    active: tuple[PowerEntry, ...]
    """The sheet's `powers` that are on, or ready for use with no attack roll."""
    values: Mapping[str, int]
    """Characteristics by name ("STR", "OCV", "RUNNING"), with the powers that are on."""
    guards: Mapping[tuple[Against, int | None], Protection]
    knockback_resistance: int
    """In metres."""
    weight: float
    """In kilograms."""

    def guard(self, against: Against, location: int | None = None) -> Protection:
        """The defense at a location roll. With none, it is that of the best-armored part of the torso."""
        return self.guards[against, location]

    def without(self, defenses: Iterable[Defense]) -> Totals:
        """The totals against a hit for which these of the defenses that are `on` do not count."""
        return add_up(self.sheet, self.off, self.levels, self.adjusted, frozenset(defenses))

    def resized(self, power: P) -> P:
        return _resized(self.sheet, power, self.adjusted)

    def has_lost(self, power: Power) -> str | None:
        return _lost(self.sheet, power, self.adjusted)


def _resized(sheet: Sheet, power: P, adjusted: Adjustments) -> P:
    change = total(adjusted, POINTS, power.name)
    return power.resized(Fraction(change, sheet.points_of(power))) if change and power.points else power


def _lost(sheet: Sheet, power: Power, adjusted: Adjustments) -> str | None:
    """Why a power does not work at all."""
    if not adjusted:
        return None
    if total(adjusted, DISABLED, power.name):
        return "It is out of order for this fight."
    for condition in power.limited.conditions:
        if total(adjusted, UNMET, condition):
            return f"It cannot work now: {condition}."
    drained = -total(adjusted, POINTS, power.name)
    return "It has been Drained away." if drained > 0 and drained >= sheet.points_of(power) else None


@lru_cache(maxsize=2048)
def add_up(
    sheet: Sheet,
    off: frozenset[str],
    levels: tuple[Assignment, ...],
    adjusted: Adjustments,
    idle: frozenset[Defense] | None = None,
) -> Totals:
    switched_on = (power for power in sheet.switchable if power.name not in off)
    on = tuple(_resized(sheet, p, adjusted) for p in switched_on if not _lost(sheet, p, adjusted))
    defenses = [
        d for d in on if isinstance(d, Defense) and not (d.only_against if idle is None else d in idle)
    ]
    boosts = [boost for boost in on if isinstance(boost, Boost)]
    bought = dict(sheet.bought) | {str(name): getattr(sheet, name.lower()) for name in REACHES}
    values = adjust(_boosted(sheet.edition, bought, boosts), adjusted, sheet.edition)
    return Totals(
        sheet,
        off,
        levels,
        adjusted,
        on,
        tuple(defenses),
        tuple(d for d in on if isinstance(d, Defense) and (d.is_conditional or d.activation)),
        (*(power for power in on if isinstance(power, SwitchedEntry)), *sheet.powers_by_name.values()),
        values,
        _guards(tuple(defenses), values["PD"], values["ED"]),
        knockback_resistance=sum(defense.knockback_resistance for defense in defenses),
        weight=sheet.weight * 2.0 ** max(-60, min(60, sum(boost.doubles_weight for boost in boosts))),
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


@lru_cache(maxsize=1024)
def _guards(
    defenses: tuple[Defense, ...], pd: int, ed: int
) -> Mapping[tuple[Against, int | None], Protection]:
    guards: dict[tuple[Against, int | None], Protection] = {}
    by_location = {at: tuple(worn for worn in defenses if at in worn.covered) for at in EVERY_LOCATION}
    for against in get_args(Against):
        own = {"PD": pd, "ED": ed}.get(against, 0)
        for location, worn in by_location.items():
            guards[against, location] = _guard(against, own, worn)
        guards[against, None] = max(guards[against, location] for location in TORSO)
    return guards


@lru_cache(maxsize=4096)
def _guard(against: Against, own: int, worn: tuple[Defense, ...]) -> Protection:
    if against == "none":
        return Protection()
    layers = [(defense, points) for defense in worn if (points := getattr(defense, against.lower()))]
    total = own + sum(points for defense, points in layers if not defense.converts)
    resisting = [(defense, points) for defense, points in layers if defense.resistant]
    kind = {"PD": "physical", "ED": "energy"}.get(against, against)
    reductions = [(defense, getattr(defense, f"{kind}_reduction", 0)) for defense in worn]
    # One's own points may be made resistant by one power, and Hardened by another.
    made = [(defense, points) for defense, points in layers if defense.converts]
    both = min(
        sum(points for defense, points in made if defense.resistant and not defense.hardened),
        sum(points for defense, points in made if defense.hardened and not defense.resistant),
    )
    return Protection(
        total=total,
        resistant=min(total, sum(points for _, points in resisting)),
        hardened=min(total, sum(points for defense, points in layers if defense.hardened)),
        hardened_resistant=min(
            total, both + sum(points for defense, points in resisting if defense.hardened)
        ),
        impenetrable=any(defense.impenetrable for defense, _ in layers),
        negation=sum(getattr(defense, f"{kind}_negation", 0) for defense in worn),
        reduction=max((share for _, share in reductions), default=0),
        resistant_reduction=max((share for defense, share in reductions if defense.resistant), default=0),
    )
