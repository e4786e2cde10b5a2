"""What points of Aid and Drain come to, in a characteristic or a power."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from herotable.engine.errors import spelling
from herotable.rulebooks.hero.catalogue import Entry, catalogue
from herotable.rulebooks.hero.character.characteristics import (
    CHARACTERISTICS,
    MAX_SPD,
    REACHES,
    Edition,
    base_values,
)

POINTS, UNITS = "adjustment", "set by the GM"
"""The kinds of effect that change current numbers: by character points, or by so many of the thing itself."""

DISABLED = "disabled"
"""The kind of effect that takes a power away, even one that is always on."""

UNMET = "unmet"
"""The kind of effect that takes away every power with the condition of its name."""

Adjustments = tuple[tuple[str, str, int], ...]
"""Each is a kind, what it changes, and by how much."""

_DEFENSES = {5: {"PD", "ED"}, 6: {"PD", "ED", "CON", "DCV", "DMCV", "REC", "END", "BODY", "STUN"}}
_IN_FIFTH = {"OCV": "DEX", "DCV": "DEX", "OMCV": "EGO", "DMCV": "EGO"}
SPELLED_OUT = {
    "STRENGTH": "STR", "DEXTERITY": "DEX", "CONSTITUTION": "CON", "INTELLIGENCE": "INT", "PRESENCE": "PRE",
    "COMELINESS": "COM", "SPEED": "SPD", "RECOVERY": "REC", "ENDURANCE": "END",
    "PHYSICALDEFENSE": "PD", "ENERGYDEFENSE": "ED", "TELEPORT": "TELEPORTATION",
}  # fmt: skip
ADJUSTABLE = frozenset({*CHARACTERISTICS, *REACHES})
_BELOW_ZERO = ("STUN", "BODY")
"""A Drain takes these as far down as damage would. Anything else stops at 0."""


def ability_named(text: str, edition: Edition) -> str | None:
    """The characteristic or the kind of movement that a text names, if it does."""
    name = spelling(text).upper()
    name = SPELLED_OUT.get(name, name)
    if name not in ADJUSTABLE:
        return None
    return _IN_FIFTH.get(name, name) if edition == 5 else name


def is_defense(ability: str, edition: Edition) -> bool:
    return ability in _DEFENSES[edition]


@lru_cache(maxsize=1024)
def units(ability: str, points: int, edition: Edition) -> int:
    """Only whole units count."""
    return int(Fraction(points) / price(ability, edition))


def price(ability: str, edition: Edition) -> Fraction:
    """A power's points, and those of what the edition lacks, count for themselves."""
    known = ability in ADJUSTABLE and ability in catalogue(edition).abilities
    return catalogue(edition).level_price(ability) if known else Fraction(1)


@lru_cache(maxsize=256)
def listed(name: str) -> Entry | None:
    """A power in the catalogue, under any of its names. 6e's come first."""
    return catalogue(6).named(name, "power") or catalogue(5).named(name, "power")


def total(adjusted: Adjustments, kind: str, name: str) -> int:
    return sum(amount for its_kind, its_name, amount in adjusted if (its_kind, its_name) == (kind, name))


def adjust(values: Mapping[str, int], adjusted: Adjustments, edition: Edition) -> dict[str, int]:
    now = dict(values)
    for name in now.keys() & {name for _, name, _ in adjusted}:
        now[name] += total(adjusted, UNITS, name) + units(name, total(adjusted, POINTS, name), edition)
        if name not in _BELOW_ZERO:
            now[name] = max(now[name], min(0, values[name]))
    # In 5e the figured characteristics stay, but combat values follow DEX and EGO, and Leaping follows STR.
    before, after = base_values(edition, values), base_values(edition, now)
    for name in ("OCV", "DCV", "OMCV", "DMCV", "LEAPING"):
        now[name] = max(0, now[name] + after[name] - before[name])
    return now | {"SPD": min(now["SPD"], MAX_SPD)}
