"""Who acts when, and who is free to abort."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from herotable.engine.working import FighterId
from herotable.rulebooks.hero.fight.phases import nothing_to_abort, yet_to_act
from herotable.rulebooks.hero.fight.speed import SEGMENTS, WAIT, next_phase
from herotable.rulebooks.hero.fight.state import Fight, Fighter

SPEED = attrgetter("speed")


def phases_before(fight: Fight, other: Fighter, time: int, me: Fighter) -> int:
    """How often another acts before a fighter does in a later Segment."""
    return max(0, blows_before(fight, other, time, me) + _in_hand(fight, other))


def blows_before(fight: Fight, other: Fighter, time: int, me: Fighter) -> int:
    """The same, but for what it does in this Segment."""
    after = not WAIT[other.speed][time % SEGMENTS] and other.initiative < me.initiative
    return _phases(other.speed, fight.time % SEGMENTS, time - fight.time) - after


def next_unspent(fight: Fight, me: Fighter) -> int:
    """The time of its next Phase, if it aborts now."""
    time = next_phase(me.speed, fight.time + 1)
    spends_this_one = me.halves or yet_to_act(fight, me)
    return time if spends_this_one else next_phase(me.speed, time + 1)


def about_to_act(fight: Fight, others: Iterable[Fighter]) -> list[Fighter]:
    """Those who will before the next Segment ends."""
    following = (fight.time + 1) % SEGMENTS
    return [other for other in others if _in_hand(fight, other) + (not WAIT[other.speed][following]) > 0]


def ahead_of(fight: Fight, foe: Fighter) -> tuple[FighterId, ...]:
    """Those still to act in this Segment who will do so before a foe."""
    waiting = fight.waiting
    return waiting[: waiting.index(foe.id)] if foe.id in waiting else waiting


def _in_hand(fight: Fight, other: Fighter) -> int:
    """The Phase that it holds or has still to come in this Segment, less the one that it owes."""
    count = 1 if other.halves or other.windup or other.id in fight.waiting else 0
    return count - 1 if other.stunned or other.borrowed else count


@lru_cache(maxsize=2048)
def _phases(speed: int, after: int, segments: int) -> int:
    return sum(not WAIT[speed][(after + n) % SEGMENTS] for n in range(1, segments + 1))


def last_call(fight: Fight, me: Fighter) -> int:
    """When the computer uses a held Phase: after the last Segment that is played before its next one."""
    now = fight.time % SEGMENTS
    return fight.time - now + _last_call(now, me.speed, frozenset(map(SPEED, fight.standing)))


@lru_cache(maxsize=1024)
def _last_call(now: int, speed: int, speeds: frozenset[int]) -> int:
    time = next_phase(speed, now + 1) - 1
    while time > now and time % SEGMENTS and all(WAIT[other][time % SEGMENTS] for other in speeds):
        time -= 1
    return time


def might_abort(fight: Fight, foe: Fighter, wound_up: bool) -> bool:
    """Whether it has a Phase to abort when a blow lands."""
    return free_to_abort(foe, fight.time + 1) if wound_up else not nothing_to_abort(fight, foe)


def free_to_abort(foe: Fighter, at_end_of: int) -> bool:
    """Whether it will have a Phase to abort as a Segment ends. Nobody has who has acted in it."""
    return not foe.borrowed and WAIT[foe.speed][at_end_of % SEGMENTS] > 0


def guard_will_drop(fight: Fight, me: Fighter, foe: Fighter) -> bool:
    """Whether the foe's Dodge or Block will end before a held Phase does."""
    if not foe.stance.guards or foe.borrowed or not (foe.speed and me.speed):
        return False
    return next_phase(foe.speed, fight.time + 1) < next_phase(me.speed, fight.time + 1)
