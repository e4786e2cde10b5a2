"""Spending Phases: acting, holding, aborting, and changing SPD."""

from herotable.engine.asking import Ask
from herotable.rulebooks.hero.fight import speed
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.state import Fight, Fighter

HALF_GONE = "That takes a full Phase, and half of yours is gone."


def unfit(fighter: Fighter) -> str | None:
    if not fighter.standing:
        return "You are out of the fight."
    return "You are Stunned." if fighter.stunned else None


def no_time(fight: Fight, fighter: Fighter, halves: int = 1) -> str | None:
    """Why a fighter cannot now do something that takes this many half Phases."""
    if not fight.under_way:
        return "The fight is over." if fight.time else "The fight has not begun."
    if reason := unfit(fighter):
        return reason
    if not fighter.halves:
        return "It is not your Phase."
    return HALF_GONE if fighter.halves < halves else None


def no_moment(fight: Fight, fighter: Fighter, halves: int = 1) -> str | None:
    """As `no_time`, for what can also be done outside a fight."""
    return no_time(fight, fighter, halves) if fight.under_way else unfit(fighter)


def no_abort(fight: Fight, fighter: Fighter) -> str | None:
    return no_reflexes(fighter) or nothing_to_abort(fight, fighter)


def no_reflexes(fighter: Fighter) -> str | None:
    return unfit(fighter) or lacks(fighter, "reflexes")


def nothing_to_abort(fight: Fight, fighter: Fighter) -> str | None:
    """Why a fighter has no Phase to defend with: neither one in hand, nor the next."""
    if fighter.halves:
        return None
    if fighter.acted_at == fight.time:
        return "You have already acted in this Segment."
    if fighter.borrowed:
        return "You have already aborted your next Phase."
    return None if fighter.speed else "You have no Phases."


def spend(fight: Fight, fighter: Fighter, halves: int) -> Fighter:
    """The fighter with that much of a Phase gone."""
    return fighter._replace(halves=max(0, fighter.halves - halves), waits=False, acted_at=fight.time)


def abort(fight: Fight, fighter: Fighter, ask: Ask) -> Fighter:
    """Spend the Phase in hand, or else the next one."""
    if fighter.windup:
        haymaker = fighter.windup.swing.move == "haymaker"
        ask.announce("{0} gives up the Haymaker." if haymaker else "{0} gives up the attack.", fighter.id)
    borrowed = fighter.borrowed or (fight.time > 0 and not fighter.halves)
    return fighter._replace(
        halves=0, waits=False, acted_at=fight.time, borrowed=borrowed, windup=None, set_on=""
    )


def yet_to_act(fight: Fight, fighter: Fighter) -> bool:
    """Whether it has a Phase in this Segment that has not come up."""
    return fighter.id in fight.waiting and not fight.last_call


def upcoming(fight: Fight, fighter: Fighter, time: int) -> int:
    """The first Phase at `time` or later, allowing for a change of SPD."""
    time, next_turn = max(time, fighter.resumes), speed.SEGMENTS * speed.turn_of(fight.time) + 1
    phase = speed.next_phase(fighter.speed, time)
    if fighter.next_speed and phase >= next_turn:
        return speed.next_phase(fighter.next_speed, max(time, next_turn))
    return phase


def force_speed(fight: Fight, fighter: Fighter, new: int) -> Fighter:
    """A change of SPD that does not wait for the Turn to end."""
    if new == fighter.speed:
        return fighter
    if not fight.time:
        return fighter._replace(speed=new, next_speed=0)
    to_come = yet_to_act(fight, fighter)
    wait = speed.both_acted if fight.rules.speed_change == "both_acted" else speed.shared_segment
    return fighter._replace(
        speed=new, next_speed=0, resumes=wait(fighter.speed, new, fight.time + (not to_come))
    )
