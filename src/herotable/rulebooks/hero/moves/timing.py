"""The other uses of a Phase: recovering, holding, aiming, and choosing a SPD."""

from collections.abc import Iterator

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move, Number, Text, Toggle
from herotable.rulebooks.hero.character.entries import Boost
from herotable.rulebooks.hero.character.maneuvers import PLAIN_END, SET_BONUS
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind, Stance
from herotable.rulebooks.hero.moves.common import MANEUVERS, OTHER, takes_a_moment, takes_full, takes_half

WHAT = Text("what", "What", folded=False)
WHOLE = Toggle("full", "It takes the full Phase", folded=False)


def _recoveries(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    yield Move("recover", "Recover", detail=f"+{fighter.values['REC']} STUN and END · half DCV")


def _recover(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} takes a recovery.", fighter.id)
    ask.mark("Recover", fighter.id)
    fighter = phases.spend(fight, fighter, FULL_PHASE)._replace(
        stance=Stance("Recover", half=True), set_on=""
    )
    return fight.put(health.recover(fighter, ask))


def _holds(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if not (fight.last_call and fight.acting == fighter.id):
        yield Move("hold", "Hold", detail="Act later, before your next Phase")
    elif fight.rules.hold_lapses == "phase":
        yield Move(
            "hold", "Keep holding", detail="Using it in the Segment of your next Phase costs that Phase"
        )


def _cannot_hold(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return phases.no_time(fight, fighter) or (
        "You are already holding." if fight.acting != fighter.id else None
    )


def _hold(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} holds.", fighter.id)
    fight = fight.put(fighter._replace(waits=action.move == "wait"))
    return fight._replace(acting="") if fight.acting == fighter.id else fight


def _waits(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    detail = "Each new Phase is held for you, until you act"
    if fight.last_call and fight.acting == fighter.id:
        yield Move("wait", "Keep holding until I say", detail=detail)
    else:
        yield Move("wait", "Hold until I say", detail=detail, group=OTHER)


def _passes(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if fight.last_call and fight.acting == fighter.id:
        yield Move("pass", "Let the held Phase go")
    else:
        yield Move("pass", "End the Phase", group="" if fighter.halves == 1 else OTHER)


def _pass(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} does nothing more." if fighter.halves == 1 else "{0} does nothing.", fighter.id)
    return fight.put(
        fighter._replace(halves=0, waits=False)
        if fight.last_call
        else phases.spend(fight, fighter, FULL_PHASE)
    )


def _sets(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if targets := fight.others(fighter):
        yield Move("set", "Set", "", f"A full Phase of aiming · {SET_BONUS:+} OCV", MANEUVERS, targets)


def _set(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} takes aim at {1}.", fighter.id, action.targets[0])
    return health.pay(
        fight, phases.spend(fight, fighter, FULL_PHASE)._replace(set_on=action.targets[0]), PLAIN_END, ask
    )


def _halves_to_stand(fighter: Fighter) -> int:
    return int(not any(isinstance(power, Boost) and power.position_shift for power in fighter.totals.on))


def _offer_stand(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if fighter.prone:
        yield Move(
            "stand", "Get up", detail="A half Phase" if _halves_to_stand(fighter) else "It takes no time"
        )


def _stand(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} gets up.", fighter.id)
    up = fighter._replace(prone=False)
    return fight.put(phases.spend(fight, up, 1) if _halves_to_stand(fighter) else up)


def _others(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    yield Move("other", "Something else", detail="A half or a full Phase", group=OTHER, inputs=(WHAT, WHOLE))


def _no_time_for_it(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return phases.no_time(fight, fighter, 1 + WHOLE.of(action))


def _other(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0}: {what}.", fighter.id, what=WHAT.of(action).rstrip(".") or "something else")
    return fight.put(phases.spend(fight, fighter, 1 + WHOLE.of(action)))


def _speeds(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if (full := fighter.values["SPD"]) > 1:
        now = min(fighter.next_speed or fighter.speed or full, full)
        wanted = Number("speed", "SPD", now, 1, full, folded=False)
        yield Move("speed", "Change SPD", detail="From the next Turn", group=OTHER, inputs=(wanted,))


def _change_speed(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    speed = int(action.inputs["speed"])
    ask.confide("{0} chooses SPD {speed}.", fighter.id, speed=speed)
    return fight.put(fighter._replace(next_speed=speed) if fight.time else fighter._replace(speed=speed))


KINDS = {
    "stand": Kind(_offer_stand, _stand, takes_a_moment),
    "recover": Kind(_recoveries, _recover, takes_full),
    "hold": Kind(_holds, _hold, _cannot_hold),
    "wait": Kind(_waits, _hold, _cannot_hold),
    "set": Kind(_sets, _set, takes_full, group=MANEUVERS),
    "other": Kind(_others, _other, _no_time_for_it, group=OTHER),
    "pass": Kind(_passes, _pass, takes_half),
    "speed": Kind(_speeds, _change_speed, lambda fight, fighter, action: phases.unfit(fighter), group=OTHER),
}
