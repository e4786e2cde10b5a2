"""A fight as the table shows it: the fighters' cards and the speed chart."""

from collections.abc import Iterator

from herotable.engine.display import Bar, Board, Card, Chart, Stat
from herotable.engine.working import Told
from herotable.rulebooks.hero import health
from herotable.rulebooks.hero.abilities import Against
from herotable.rulebooks.hero.charges import stocks
from herotable.rulebooks.hero.contests import Side
from herotable.rulebooks.hero.fight import Fight, Fighter
from herotable.rulebooks.hero.levels import splits
from herotable.rulebooks.hero.sides import defense, offense
from herotable.rulebooks.hero.speed import OPENING, PHASES, SEGMENTS, next_phase, segment_of, turn_of
from herotable.rulebooks.hero.three_dice import combat_value

PHASE, NOW, HELD, LOST, HAYMAKER = "●", "▶", "H", "✕", "!"
"""The marks of the speed chart."""


def card(fight: Fight, fighter: Fighter) -> Card:
    values = fighter.values
    bars = [Bar("BODY", fighter.body, values["BODY"])]
    if fighter.feels_stun:
        bars.insert(0, Bar("STUN", fighter.stun, values["STUN"]))
    if fight.rules.track_end:
        bars.append(Bar("END", fighter.end, values["END"]))
    stats = (
        Stat("OCV", combat_value(offense(fighter, Side(fighter.id, values["OCV"])))),
        Stat("DCV", combat_value(defense(fighter))),
        Stat("PD", _defense(fighter, "PD")),
        Stat("ED", _defense(fighter, "ED")),
        Stat("CON", values["CON"]),
        Stat("DEX", values["DEX"]),
        Stat("SPD", fighter.speed),
    )
    conditions, notes = tuple(_conditions(fight, fighter)), tuple(_notes(fighter))
    return Card(
        fighter.id, fighter.name, fighter.side, tuple(bars), stats, conditions, notes, not fighter.standing
    )


def _defense(fighter: Fighter, against: Against) -> int | str:
    guard = fighter.totals.guard(against)
    return f"{guard.total}/{guard.resistant}r" if guard.resistant else guard.total


def _conditions(fight: Fight, fighter: Fighter) -> list[str]:
    if fighter.dead:
        return ["Dead" if fighter.sheet.automaton == "no" else "Destroyed"]
    stance, now, out = fighter.stance, fighter.circumstances, fighter.knocked_out
    states = (
        ("Out of the fight", fighter.withdrawn),
        ("Knocked out", out),
        ("Dying", fighter.dying),
        ("Stunned", fighter.stunned),
        ("Prone", fighter.prone and not out),
        ("Grabbed", fighter.grabbed_by),
        ("Disarmed", fighter.dropped),
        ("Holding", fighter.halves and (fight.acting != fighter.id or fight.last_call)),
        ("Dodging", stance.dodging),
        ("Blocking", stance.block is not None),
        ("Aborted", fighter.borrowed),
        ("Winding up", fighter.windup),
        ("Aiming", fighter.set_on),
        ("Airborne", now.airborne),
        ("Underwater", now.underwater),
    )
    return [state for state, holds in states if holds]


def _notes(fighter: Fighter) -> Iterator[str]:
    if fighter.circumstances.note:
        yield fighter.circumstances.note
    if fighter.stun < health.RECOVERS_EACH_PHASE and fighter.knocked_out and not fighter.dead:
        slowly = fighter.stun >= health.RECOVERS_EACH_TURN
        yield "Recovers only after Segment 12" if slowly else "Recovers when the GM says"
    yield from (f"Under {held.power}" for held in fighter.influences)
    if fighter.halves == 1:
        yield "Half a Phase left"
    if fighter.next_speed:
        yield f"SPD {fighter.next_speed} from the next Turn"
    for name, put in splits(fighter.sheet, fighter.levels).items():
        uses = zip(put, ("OCV", "DCV", "DC", "against range"), strict=True)
        yield f"{name}: {', '.join(f'+{count} {use}' for count, use in uses if count)}"
    yield from (f"{name} is off" for name in sorted(fighter.off))
    for stock in stocks(fighter.sheet):
        if stock.left(fighter) < stock.full:
            yield f"{stock.label}: {stock.left(fighter)} of {stock.full}"


def board(fight: Fight) -> Board:
    time = fight.time or OPENING
    order = fight.order or tuple(f.id for f in sorted(fight.fighters, key=lambda f: -f.initiative))
    chart = Chart(
        tuple(str(segment) for segment in PHASES[SEGMENTS]),
        segment_of(time) - 1,
        {fighter.id: _row(fight, fighter, time) for fighter in map(fight.fighter, order)},
    )
    clock = f"Turn {turn_of(time)}, Segment {segment_of(time)}" if fight.time else "Before the fight"
    calling = fight.last_call and fight.under_way
    notices = (Told("Last chance for {0} to use the held Phase.", (fight.acting,)),) if calling else ()
    return Board(clock, order, notices, chart)


def _row(fight: Fight, fighter: Fighter, time: int) -> tuple[str, ...]:
    """This Turn's Phases, and what has become of them."""
    if fighter.dead or fighter.withdrawn:
        return ("",) * SEGMENTS
    first = time - segment_of(time) + 1
    marks = {first + segment - 1: PHASE for segment in PHASES[fighter.speed]}
    coming = time + (fighter.id not in fight.waiting)
    marks |= {at: LOST for at in marks if coming <= at and (at < fighter.resumes or fighter.knocked_out)}
    for _ in range(fighter.borrowed + fighter.stunned):
        coming = next_phase(fighter.speed, max(coming, fighter.resumes)) + 1
        marks[coming - 1] = LOST
    if fighter.windup:
        marks[fighter.windup.lands] = HAYMAKER
    if fighter.halves:
        marks[time] = NOW if fight.acting == fighter.id else HELD
    return tuple(marks.get(at, "") for at in range(first, first + SEGMENTS))
