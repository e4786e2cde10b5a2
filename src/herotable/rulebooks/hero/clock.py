"""Time passing: Segments, the Phases in them, and the end of each Turn."""

from collections.abc import Sequence
from operator import attrgetter

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Total, dice
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat import attack, switches
from herotable.rulebooks.hero.combat.attack_profile import profile_of, weapon_of
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hooks import Hooks, run_hooks
from herotable.rulebooks.hero.fight.lasting import end_effects
from herotable.rulebooks.hero.fight.phases import upcoming
from herotable.rulebooks.hero.fight.speed import OPENING, SEGMENTS, WAIT, turn_of
from herotable.rulebooks.hero.fight.state import FULL_PHASE, NO_STANCE, Fight, Fighter
from herotable.rulebooks.hero.fight.supplies import recharged

D6 = Total(dice(1))
MOST_TIES = 8
"""After this many ties running, those who joined first go first."""
HOLDING, WINDING_UP, AFFECTED = map(attrgetter, ("halves", "windup", "effects"))


def begin(fight: Fight, ask: Ask) -> Fight:
    ask.announce("The fight begins, on Segment 12.")
    return _open_segment(fight, OPENING, ask)


def advance(fight: Fight, ask: Ask) -> Fight:
    """Let time pass until someone has a Phase to use."""
    while not (fight.acting and fight.fighter(fight.acting).halves) and fight.under_way:
        ask.settled(fight)
        if not fight.waiting:
            fight = _close_segment(fight, ask)
            continue
        if fight.acting and (slow := _at_half_dex(fight)):
            fight = _land(fight, slow, ask)
            continue
        fight = fight._replace(acting=fight.waiting[0], waiting=fight.waiting[1:])
        if not fight.last_call:
            fight = _begin_phase(fight, fight.fighter(fight.acting), ask)
    return fight


def _begin_phase(fight: Fight, fighter: Fighter, ask: Ask) -> Fight:
    if fighter.halves:
        fighter = _lapse(fighter, ask)
    if fighter.dead or fighter.withdrawn or not _has_phase(fighter, fight.time):
        return fight.put(fighter)
    if fighter.knocked_out:
        if fighter.stun >= health.RECOVERS_EACH_PHASE:
            fighter = health.recover(fighter, ask, apart=True)._replace(acted_at=fight.time)
        return fight.put(fighter)
    if fighter.borrowed or fighter.windup or fighter.acted_at == fight.time:
        ask.new_line("{0} has already spent this Phase.", fighter.id)
        fighter = _without_phase(fighter, fight.time)._replace(borrowed=False)
    elif fighter.stunned:
        ask.new_line("{0} recovers from being Stunned.", fighter.id)
        fighter = _without_phase(fighter, fight.time)._replace(stunned=False)
    else:
        fighter = fighter._replace(halves=FULL_PHASE, stance=NO_STANCE)
        if fighter.waits and _left_waiting(fight, fighter):
            fight = fight._replace(acting="")
    fight = switches.keep_on(fight, fighter, ask)
    return run_hooks(fight, fighter, Hooks.at_phase, ask)


def _at_half_dex(fight: Fight) -> Fighter | None:
    """One whose attack is a Delayed Phase, and now goes ahead of the next to act."""
    for fighter in filter(WINDING_UP, fight.fighters):
        if fighter.windup and fighter.windup.lands == fight.time:
            delayed = weapon_of(fighter.sheet, fighter.windup.swing).limited.extra_time == "phase"
            if delayed and fighter.initiative // 2 >= fight.fighter(fight.waiting[0]).initiative:
                return fighter
    return None


def _without_phase(fighter: Fighter, time: int) -> Fighter:
    this_turn = (lost for lost in fighter.lost_phases if turn_of(lost) == turn_of(time))
    return fighter._replace(acted_at=time, lost_phases=(*this_turn, time))


def _lapse(fighter: Fighter, ask: Ask) -> Fighter:
    if not fighter.waits:
        ask.new_line("{0}'s held Phase lapses.", fighter.id)
    return fighter._replace(halves=0)


def _left_waiting(fight: Fight, fighter: Fighter) -> bool:
    """Whether a holder goes unasked. If nobody else would be asked either, time would never stop."""
    return fighter.waits and any(f.standing and f.speed and not f.waits for f in fight.fighters)


def _has_phase(fighter: Fighter, time: int) -> bool:
    return not WAIT[fighter.speed][time % SEGMENTS] and fighter.resumes <= time


def _close_segment(fight: Fight, ask: Ask) -> Fight:
    time = fight.time
    if unasked := _owed_a_last_call(fight):
        return fight._replace(waiting=unasked, acting="", last_call=True)
    for fighter in filter(WINDING_UP, fight.fighters):
        if fighter.windup and fighter.windup.lands <= time:
            return _land(fight, fighter, ask)
    for fighter in fight.fighters:
        if fighter.effects or ((fighter.stunned or fighter.stun <= 0) and fighter.sheet.switches):
            fight = _end_segment_for(fight, fighter, ask)
    if time % SEGMENTS == 0:
        fight = _end_turn(fight, ask)
    # All that may have brought a holder's Phase nearer. It is then asked in the empty Segment before.
    return _open_segment(fight, max(time + 1, _next_stop(fight) - bool(_owed_a_last_call(fight))), ask)


def _owed_a_last_call(fight: Fight) -> tuple[FighterId, ...]:
    """Nobody may lose a held Phase without having had the chance to use it."""
    holders = [*filter(HOLDING, fight.fighters)]
    if fight.last_call:  # Those who may have been asked, and kept holding, are not asked twice.
        holders = [f for f in holders if not f.waits and fight.rules.hold_lapses == "segment"]
    if not holders:
        return ()
    stop = _next_stop(fight)
    return tuple(
        [f.id for f in holders if upcoming(fight, f, fight.time + 1) <= stop and not _left_waiting(fight, f)]
    )


def _end_segment_for(fight: Fight, fighter: Fighter, ask: Ask) -> Fight:
    fight = switches.drop(fight, fight.fighter(fighter.id), ask)
    fight = run_hooks(fight, fighter, Hooks.at_segment_end, ask)
    fighter = fight.fighter(fighter.id)
    over = [effect for effect in fighter.effects if effect.ends is not None and effect.ends <= fight.time]
    return end_effects(fight, fighter, over, ask) if over else fight


def _next_stop(fight: Fight) -> int:
    """The next Segment in which anything happens."""
    time = fight.time + 1
    place = time % SEGMENTS
    wait = -time % SEGMENTS
    for fighter in fight.fighters:
        own = 0 if fighter.windup else WAIT[fighter.speed][place]
        if own < wait and not (fighter.dead or fighter.withdrawn):
            wait = own
        for effect in fighter.effects:
            if effect.ends is not None and effect.ends >= time:
                wait = min(wait, effect.ends - time)
        if not wait:
            break
    return time + wait


def _open_segment(fight: Fight, time: int, ask: Ask) -> Fight:
    order = fight.order or tuple(fighter.id for fighter in _in_order(fight.fighters, ask))
    due = sorted([fighter.id for fighter in fight.fighters if _has_phase(fighter, time)], key=order.index)
    for fighter in filter(HOLDING, fight.fighters) if fight.rules.hold_lapses == "segment" else ():
        if fighter.id in due:
            fight = fight.put(_lapse(fighter, ask))
    for fighter in filter(AFFECTED, fight.fighters):
        for hooks in fighter.hooks if fighter.id in due else ():
            first, second = hooks.precedence(fighter)
            if first in due and second in due and due.index(first) > due.index(second):
                due.remove(first)
                due.insert(due.index(second), first)
    return fight._replace(time=time, order=order, waiting=tuple(due), acting="", last_call=False)


def _in_order(fighters: Sequence[Fighter], ask: Ask) -> list[Fighter]:
    return _ranked(fighters, [fighter.initiative for fighter in fighters], MOST_TIES, ask)


def _ranked(fighters: Sequence[Fighter], scores: Sequence[int], tries: int, ask: Ask) -> list[Fighter]:
    """The highest score first, with ties rolled off."""
    ties: dict[int, list[Fighter]] = {}
    for fighter, score in zip(fighters, scores, strict=True):
        ties.setdefault(score, []).append(fighter)
    return [first for score in sorted(ties, reverse=True) for first in _roll_off(ties[score], tries, ask)]


def _roll_off(tied: list[Fighter], tries: int, ask: Ask) -> list[Fighter]:
    """A d6 for each side in the tie: the highest goes first."""
    sides = {fighter.side: None for fighter in tied}
    if len(sides) < 2 or not tries:
        return tied
    rolled = {side: ask.roll(D6, f"Tie for DEX: {side}") for side in sides}
    return _ranked(tied, [rolled[fighter.side] for fighter in tied], tries - 1, ask)


def _land(fight: Fight, fighter: Fighter, ask: Ask) -> Fight:
    assert fighter.windup
    declared, aimed_at, _ = fighter.windup
    fighter = fighter._replace(windup=None)
    targets = [
        who for who in aimed_at if who != fighter.id and fight.has(who) and not fight.fighter(who).gone
    ]
    if not (targets or declared.place):
        ask.new_line("{0}'s attack finds nobody there.", fighter.id)
        return fight.put(fighter)
    return attack.resolve(fight, fighter, profile_of(fighter, declared, fight.rules), targets, ask)


def _end_turn(fight: Fight, ask: Ask) -> Fight:
    ask.new_line("Turn {turn} ends: everyone recovers.", turn=turn_of(fight.time))
    for place in range(len(fight.fighters)):
        if not (fighter := fight.fighters[place]).gone:
            if fighter.next_speed:
                fight = fight.put(fighter._replace(speed=fighter.next_speed, next_speed=0))
            fight = end_turns(fight, fighter, 1, ask)
            fight = switches.bear(fight, fight.fighters[place], ask)
    return fight


def end_turns(fight: Fight, fighter: Fighter, turns: int, ask: Ask) -> Fight:
    """What so many ends of a Turn do to one fighter: fading, recovering, and then bleeding."""
    fight = run_hooks(fight, fighter, Hooks.after_turns, turns, ask)
    fighter = recharged(fight.fighter(fighter.id), turns)
    if fighter.stun >= health.RECOVERS_EACH_TURN:
        fighter = health.recover(fighter, ask, times=turns)
    if not fighter.dying:
        return fight.put(fighter)
    ask.announce("{0} bleeds.", fighter.id)
    return health.worsen(fight, fighter, fighter._replace(body=fighter.body - turns), ask)
