"""A fighter at a glance."""

from collections.abc import Iterator

from herotable.engine.game.display import Bar, Card, Stat
from herotable.rulebooks.hero.character.entries import Against
from herotable.rulebooks.hero.character.levels import moved
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.contests import CombatValue
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.fight.supplies import supplies
from herotable.rulebooks.hero.ground.senses import working_senses
from herotable.rulebooks.hero.resolution.three_dice import combat_value
from herotable.rulebooks.hero.resolution.values import defense, offense


def card(fight: Fight, fighter: Fighter) -> Card:
    values, hooked = fighter.values, fighter.hooks
    bars = [Bar("BODY", fighter.body, max(0, values["BODY"]))]
    if fighter.feels_stun:
        bars.insert(0, Bar("STUN", fighter.stun, max(0, values["STUN"])))
    if fight.rules.track_end:
        bars.append(Bar("END", fighter.end, values["END"]))
    ocv, dcv = offense(fighter, CombatValue(fighter.id, values["OCV"])), defense(fight, fighter)
    if not working_senses(fighter):
        ocv, dcv = ocv._replace(half=True), dcv._replace(half=True)
    stats = {
        "OCV": combat_value(ocv),
        "DCV": combat_value(dcv),
        "PD": _defense(fighter, "PD"),
        "ED": _defense(fighter, "ED"),
        "CON": values["CON"],
        "DEX": values["DEX"],
        "SPD": fighter.speed,
    }
    for _, name, _ in fighter.totals.adjusted:
        if name in values and name not in ("STUN", "BODY", "END"):
            stats.setdefault(name, values[name])
    conditions, notes = _conditions(fight, fighter), [*_notes(fight, fighter)]
    for hooks in () if fighter.dead else hooked:
        conditions += hooks.conditions(fight, fighter)
        notes += hooks.notes(fight, fighter)
    return Card(
        fighter.id,
        fighter.name,
        fighter.side,
        tuple(bars),
        tuple(Stat(*stat) for stat in stats.items()),
        tuple(dict.fromkeys(conditions)),
        tuple(dict.fromkeys(notes)),
        not fighter.standing,
        fighter.summoner or None,
    )


def _defense(fighter: Fighter, against: Against) -> int | str:
    guard = fighter.totals.guard(against)
    return f"{guard.total}/{guard.resistant}r" if guard.resistant else guard.total


def _conditions(fight: Fight, fighter: Fighter) -> list[str]:
    if fighter.dead:
        return ["Dead" if fighter.sheet.automaton == "no" else "Destroyed"]
    stance, now, out = fighter.stance, fighter.circumstances, fighter.knocked_out
    states = (
        (fighter.left or "Out of the fight", fighter.withdrawn),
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


def _notes(fight: Fight, fighter: Fighter) -> Iterator[str]:
    """The GM's note, then whatever is not as it usually is."""
    if fighter.circumstances.note:
        yield fighter.circumstances.note
    if fighter.stun < health.RECOVERS_EACH_PHASE and fighter.knocked_out and not fighter.dead:
        slowly = fighter.stun >= health.RECOVERS_EACH_TURN
        yield "Recovers only after Segment 12" if slowly else "Recovers when the GM says"
    given = (effect for other in fight.fighters for effect in other.effects if effect.source == fighter.id)
    yield from (note for effect in given for note in effect.source_notes())
    if fighter.halves == 1:
        yield "Half a Phase left"
    if fighter.next_speed:
        yield f"SPD {fighter.next_speed} from the next Turn"
    if fighter.waits:
        yield "Holds each Phase until told"
    if fighter.levels:
        yield from moved(fighter.sheet, (), fighter.levels)
    for name in sorted(fighter.off ^ fighter.sheet.starts_off):
        yield f"{name} is {'off' if name in fighter.off else 'on'}"
    for supply in supplies(fighter.sheet) if fighter.spent or fighter.totals.adjusted else ():
        if supply.left(fighter) < supply.full:
            yield f"{supply.label}: {supply.left(fighter)} of {supply.full}"
