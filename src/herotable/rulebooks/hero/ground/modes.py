"""HERO's modes of movement: how far each goes in a Phase, and what it costs."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from math import ceil

from herotable.rulebooks.hero.character.entries import Boost
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.fight.state import Fighter
from herotable.rulebooks.hero.fight.supplies import charges_of, reserve_of

RUNNING, FLIGHT, LEAPING, SWIMMING = "Running", "Flight", "Leaping", "Swimming"
TELEPORTATION, SWINGING, GLIDING, TUNNELING = "Teleportation", "Swinging", "Gliding", "Tunneling"
STRAIGHT = (LEAPING, TELEPORTATION, SWINGING, TUNNELING)
ALOFT = (FLIGHT, GLIDING)
METRES_PER_END = 10


def rates(me: Fighter, height: int = 0) -> Mapping[str, int]:
    """Metres a Phase by each mode that can be used at this height, the usual one first."""
    change = sum([hindrance.movement for hindrance in me.hindrances])
    short = tuple([(p.characteristic, p.amount - _within_means(me, p)) for p in _supplied(me.totals)])
    has_run_up = 0 < me.ran_at == me.acted_at
    return _rates(me.totals, bool(height), me.circumstances.underwater, change, short, has_run_up)


@lru_cache(maxsize=1024)
def _rates(
    totals: Totals,
    aloft: bool,
    underwater: bool,
    change: int,
    short: tuple[tuple[str, int], ...],
    run_up: bool,
) -> Mapping[str, int]:
    found = {
        mode: rate + change - sum(lost for name, lost in short if name == mode.upper())
        for mode, rate in _modes(totals, aloft, underwater)
    }
    if LEAPING in found and not run_up:
        found[LEAPING] = -(-found[LEAPING] // 2)
    usual_first = sorted(found, key=lambda mode: (mode in STRAIGHT, -found[mode]))
    return {mode: found[mode] for mode in usual_first if found[mode] > 0}


@lru_cache(maxsize=256)
def _supplied(totals: Totals) -> list[Boost]:
    """The boosts that draw on charges or a Reserve."""
    boosts = (power for power in totals.on if isinstance(power, Boost) and power.amount > 0)
    return [power for power in boosts if charges_of(totals.sheet, power) or reserve_of(totals.sheet, power)]


def _modes(totals: Totals, aloft: bool, underwater: bool) -> list[tuple[str, int]]:
    values = totals.values
    flies = aloft and (values["FLIGHT"] or values["GLIDING"])
    usable = {
        SWIMMING: underwater,
        RUNNING: not (flies or underwater),
        FLIGHT: True,
        GLIDING: aloft,
        TELEPORTATION: True,
        LEAPING: not flies,
        SWINGING: True,
        TUNNELING: not aloft,
    }
    return [(mode, rate) for mode, can in usable.items() if can and (rate := values[mode.upper()])]


@lru_cache(maxsize=256)
def _powers(totals: Totals, mode: str) -> list[Boost]:
    return [
        p for p in totals.on if isinstance(p, Boost) and p.characteristic == mode.upper() and p.amount > 0
    ]


def _end_times(me: Fighter, power: Boost) -> float:
    return float(not charges_of(me.sheet, power)) if power.end_times is None else power.end_times


def spends_a_charge(me: Fighter, power: Boost) -> bool:
    """With each move. One that has a switch spends its charge as it is switched on."""
    return bool(charges_of(me.sheet, power)) and power.name not in me.sheet.switches


def _within_means(me: Fighter, power: Boost) -> int:
    """The metres of a power that its supplies allow."""
    charges, reserve, times = charges_of(me.sheet, power), reserve_of(me.sheet, power), _end_times(me, power)
    if charges and spends_a_charge(me, power) and not charges.left(me):
        return 0
    return (
        min(power.amount, int(reserve.left(me) / times) * METRES_PER_END)
        if reserve and times
        else power.amount
    )


def costs(me: Fighter, mode: str, metres: int) -> list[tuple[Boost | None, int]]:
    """The powers that a move draws on, each with its END. None stands for the fighter's own movement.

    The cheapest metres are used first, and charges last. Like metres are paid for together.
    """
    powers = _powers(me.totals, mode)
    sources: list[tuple[Boost | None, int, float]] = [
        (None, max(0, me.values[mode.upper()] - sum(power.amount for power in powers)), 1),
        *((power, _within_means(me, power), _end_times(me, power)) for power in powers),
    ]
    sources = sorted(
        (s for s in sources if s[1]), key=lambda s: (bool(s[0] and spends_a_charge(me, s[0])), s[2])
    )
    found: list[tuple[Boost | None, int]] = []
    gone: Counter[tuple[str, float]] = Counter()
    for place, (power, most, times) in enumerate(sources, 1):
        used = metres if place == len(sources) else min(metres, most)  # A move rounds up to whole hexes.
        if used:
            alike = power.limited.reserve if power else "", times
            before, gone[alike], metres = gone[alike], gone[alike] + used, metres - used
            end = ceil(times * ceil(gone[alike] / METRES_PER_END)) - ceil(
                times * ceil(before / METRES_PER_END)
            )
            found.append((power, end * (mode != GLIDING)))
    return found
