"""Who acts when, and who is free to abort."""

from collections.abc import Iterable
from functools import lru_cache

from herotable.rulebooks.hero.fight.speed import SEGMENTS, WAIT, next_phase
from herotable.rulebooks.hero.fight.state import Fight, Fighter


def phases_before(
    fight: Fight, others: Iterable[Fighter], time: int, one: Fighter | None = None
) -> list[int]:
    """How often each acts before a Segment ends, or before `one` acts in it."""
    phases, last, found = _phases(fight.time % SEGMENTS, time - fight.time), time % SEGMENTS, []
    for other in others:
        count = phases[other.speed]
        if one and count and not WAIT[other.speed][last]:
            count -= other.initiative < one.initiative
        if other.halves or other.windup or other.id in fight.waiting:
            count += 1
        found.append(count - 1 if count and (other.stunned or other.borrowed) else count)
    return found


@lru_cache(maxsize=256)
def _phases(after: int, segments: int) -> list[int]:
    """By SPD."""
    return [sum(not waits[(after + n) % SEGMENTS] for n in range(1, segments + 1)) for waits in WAIT]


def last_call(fight: Fight, me: Fighter) -> int:
    """When the computer uses a held Phase: after the last Segment that is played before its next one."""
    time, speeds = next_phase(me.speed, fight.time + 1) - 1, {other.speed for other in fight.standing}
    while time > fight.time and time % SEGMENTS and all(WAIT[speed][time % SEGMENTS] for speed in speeds):
        time -= 1
    return time


def might_abort(fight: Fight, foe: Fighter, at_end_of: int | None = None) -> bool:
    """Now, or at the end of a Segment. Nobody can who has acted in it."""
    if foe.stunned or foe.borrowed or foe.stance.dodging or (foe.sheet.minor and not fight.rules.mooks_abort):
        return False
    if at_end_of is None:
        return bool(foe.halves) or foe.acted_at != fight.time
    return bool(WAIT[foe.speed][at_end_of % SEGMENTS])


def guard_will_drop(fight: Fight, me: Fighter, foe: Fighter) -> bool:
    """Whether the foe's Dodge or Block will end before a held Phase does."""
    if not foe.stance.guards or foe.borrowed or not (foe.speed and me.speed):
        return False
    return next_phase(foe.speed, fight.time + 1) < next_phase(me.speed, fight.time + 1)
