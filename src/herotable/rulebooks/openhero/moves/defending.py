"""Looking after oneself: evading, resting, taking cover, picking a weapon up, and passing."""

from collections.abc import Iterable
from dataclasses import replace

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move, Number, Place
from herotable.engine.map import doors
from herotable.engine.map.paths import Route
from herotable.rulebooks.openhero.combat import ground, turns
from herotable.rulebooks.openhero.combat.formulas import EVASION_COST, evasion_bonus, short_of_power
from herotable.rulebooks.openhero.moves.timing import Timing, timed
from herotable.rulebooks.openhero.state import Fight, Fighter

COVER = Number("cover", "AC from cover", 0, 0, 20, folded=False, help="As the GM rules; 0 in the open.")


def _offer_evade(fight: Fight, fighter: Fighter) -> Iterable[Move]:
    left = max(0, fighter.power - turns.action_cost(fight, fighter) - EVASION_COST)
    yield Move("evade", "Evade", detail=f"+{evasion_bonus(left)} AC, {EVASION_COST} POWER")


def _evade_refusal(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return "Already evading." if fighter.evasion is not None else short_of_power(fighter.power, EVASION_COST)


def _evade(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    fight = fight.paid(action.actor, EVASION_COST)
    bonus = evasion_bonus(fight.fighter(action.actor).power)
    ask.mark("Evasion", action.actor)
    ask.announce("{0} evades.", action.actor)
    ask.confide("That adds {bonus} to AC.", reveals=(action.actor,), bonus=bonus)
    return fight.put(fight.fighter(action.actor)._replace(evasion=bonus))


def _rest_gain(fight: Fight, fighter: Fighter) -> int:
    return max(1, fighter.sheet.power * fight.rules.rest_percent // 100)


def _offer_rest(fight: Fight, fighter: Fighter) -> Iterable[Move]:
    yield Move("rest", "Rest", detail=f"Up to +{_rest_gain(fight, fighter)} POWER")


def _rest_refusal(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return "POWER is already full." if fighter.power >= fighter.sheet.power else None


def _rest(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    gain = max(0, min(_rest_gain(fight, fighter), fighter.sheet.power - fighter.power))
    ask.mark("Rest", fighter.id)
    ask.announce("{0} rests.", fighter.id)
    ask.confide("That regains {gain} POWER.", reveals=(fighter.id,), gain=gain)
    return fight.put(fighter._replace(power=fighter.power + gain))


def _offer_pick_up(fight: Fight, fighter: Fighter) -> Iterable[Move]:
    return (Move("pick_up", f"Pick up {weapon}", weapon) for weapon in fighter.dropped)


def _pick_up(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} picks up {weapon}.", action.actor, weapon=action.using)
    dropped = tuple(weapon for weapon in fighter.dropped if weapon != action.using)
    return fight.put(fighter._replace(dropped=dropped))


def _offer_move(fight: Fight, fighter: Fighter) -> Iterable[Move]:
    if fight.battlefield:
        detail = f"No action · {ground.HEX_FEET * ground.steps_left(fight, fighter)} feet left"
        yield Move("move", "Move", detail=detail, group="Other actions", inputs=(Place(folded=False),))
    else:
        cover = replace(COVER, default=fighter.cover)
        yield Move("move", "Move or take cover", detail="No action", group="Other actions", inputs=(cover,))


def _needs_to_move(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return "Someone GRAPPLED cannot move." if fight.grapplers_of(action.actor) else None


def _cannot_go(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    if reason := _needs_to_move(fight, fighter, action):
        return reason
    if fight.battlefield and not ground.steps_left(fight, fighter):
        return "You have no movement left in this TURN."
    way = ground.way_to(fight, fighter, action)
    return "You cannot get there in this TURN." if action.place and not (way and way.hexes) else None


def _move(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    if (field := fight.battlefield) and (place := action.place):
        # The GM may have let it past its refusal.
        leap = (
            Route((place,), 1) if field.terrain.holds(place) and not field.occupant(place) else Route((), 0)
        )
        return ground.go(fight, fighter, ground.way_to(fight, fighter, action) or leap, ask)[0]
    ask.announce("{0} takes cover." if COVER.of(action) else "{0} moves in the open.", action.actor)
    return fight.put(fighter._replace(cover=COVER.of(action)))


def _offer_door(fight: Fight, fighter: Fighter) -> Iterable[Move]:
    if (field := fight.battlefield) and doors.doors_beside(field, here := field.position(fighter.id).hex):
        yield Move(
            "door", "Open the door" if doors.shut_beside(field, here) else "Shut the door", detail="No action"
        )


def _door(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    field = fight.battlefield
    assert field, "offered only on a map"
    here = field.position(fighter.id).hex
    ask.announce("{0} opens a door." if doors.shut_beside(field, here) else "{0} shuts a door.", fighter.id)
    return fight._replace(battlefield=doors.swung(field, here))


def _offer_pass(fight: Fight, fighter: Fighter) -> Iterable[Move]:
    yield Move("pass", "Pass", detail="Costs no POWER")


def _pass(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} lets the TICK pass.", action.actor)
    return turns.use_tick(fight, fighter, acts=False)


KINDS = {
    "pick_up": timed(_offer_pick_up, _pick_up, _needs_to_move),
    "evade": timed(_offer_evade, _evade, _evade_refusal),
    "rest": timed(_offer_rest, _rest, _rest_refusal),
    "pass": timed(_offer_pass, _pass, timing=Timing.FREE, while_restrained=True),
    "move": timed(_offer_move, _move, _cannot_go, Timing.FREE),
    "door": timed(_offer_door, _door, _needs_to_move, Timing.FREE),
}
