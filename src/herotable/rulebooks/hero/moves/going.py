"""Going somewhere: a half move or, on a map, a trip to a place and opening a door."""

from collections.abc import Collection, Iterator
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Input, Move, Number, Place, Toggle
from herotable.engine.map import doors
from herotable.engine.map.battlefield import MAX_HEIGHT, Battlefield
from herotable.engine.map.hexes import HEX
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.movement import go, immobile, set_out
from herotable.rulebooks.hero.combat.ranges import NO_LINE
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind
from herotable.rulebooks.hero.ground import trips
from herotable.rulebooks.hero.ground.modes import FLIGHT, RUNNING, STRAIGHT, TELEPORTATION, TUNNELING, rates
from herotable.rulebooks.hero.ground.trips import Trip
from herotable.rulebooks.hero.moves.common import OTHER, needs, takes_a_moment

WHERE = Place(folded=False, help="Tap a hex on the map.")
NONCOMBAT = Toggle("noncombat", "Noncombat speed", help="A full Phase, at OCV 0 and half DCV.")
HEIGHT = "height"


def using(mode: str) -> str:
    """Running is the plain "move"."""
    return "" if mode == RUNNING else mode


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    if not (field := fight.battlefield):
        yield Move("move", "Half move", detail="A half Phase. You can still attack.")
        return
    rules, height = fight.rules, field.position(me.id).height
    for mode, rate in rates(me, height).items():
        half, full = (rules.written(HEX * trips.steps_in(rate, halves)) for halves in (1, FULL_PHASE))
        inputs: list[Input[Any]] = [WHERE, NONCOMBAT] if mode != TUNNELING else [WHERE]
        if mode == FLIGHT or (mode == TELEPORTATION and (height or me.values["FLIGHT"])):
            unit, label = rules.metres_per_unit, f"Height, in {rules.distance}"
            inputs.append(Number(HEIGHT, label, height // unit, 0, MAX_HEIGHT // unit, folded=False))
        yield Move("move", mode, using(mode), f"Half move {half} · full {full}", OTHER, inputs=tuple(inputs))


def trip_for(
    fight: Fight, field: Battlefield, me: Fighter, action: Action, unseen: Collection[FighterId] = ()
) -> Trip | str:
    """The trip that an action asks for, or why it cannot be made."""
    here, mode, halves = field.position(me.id), action.using or RUNNING, me.halves or FULL_PHASE
    place, typed = action.place or here.hex, action.inputs.get(HEIGHT)
    unit = fight.rules.metres_per_unit
    height = here.height if typed is None or typed == here.height // unit else int(typed) * unit
    if not field.terrain.holds(place):
        return "That place is off the map."
    if height > max(here.height, field.terrain.wall_height - HEX) and field.terrain.indoors:
        return "The ceiling is too low."
    multiple = 2 ** (1 + me.sheet.noncombat) if NONCOMBAT.of(action) else 1
    if multiple > 1 and halves < FULL_PHASE:
        return phases.HALF_GONE
    mover = trips.mover_of(fight, me.id, mode, height, frozenset(unseen))
    if place in mover.walker.taken:
        return "Someone is already there."
    if trip := mover.to(place, halves, multiple):
        return trip
    if here.hex.steps(place) > mover.flat(halves, multiple):
        return "That is too far."
    if (way := mover.walker.to(place, mover.flat(halves, multiple))) and not mover.can_turn(place, way.steps):
        return "You cannot turn that tightly in one move."
    if mode == TELEPORTATION:
        return "You cannot see that place."
    return NO_LINE if mode in STRAIGHT else "You cannot get there in time."


def _refusal(fight: Fight, me: Fighter, action: Action) -> str | None:
    if not (field := fight.battlefield):
        return phases.no_time(fight, me) or lacks(me, "movement")
    found = phases.no_moment(fight, me) or immobile(me) or trip_for(fight, field, me, action)
    return found if isinstance(found, str) else None


def _go(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    if not (field := fight.battlefield):
        ask.announce("{0} makes a half move.", me.id)
        return fight.put(phases.spend(fight, me, 1)._replace(set_on=""))
    trip, here = trip_for(fight, field, me, action), field.position(me.id)
    if isinstance(trip, str):
        # The GM has let it past its refusal.
        place = action.place
        hexes = (place,) if place and field.terrain.holds(place) and not field.occupant(place) else ()
        trip = Trip(action.using or RUNNING, hexes, here.height, 0, FULL_PHASE)
    if trip.is_slow and fight.under_way:
        return set_out(fight, me, trip, ask)
    return go(fight, me, trip if fight.under_way else trip._replace(steps=0), ask)[0]


def _doors(fight: Fight, me: Fighter) -> Iterator[Move]:
    if (field := fight.battlefield) and doors.doors_beside(field, here := field.position(me.id).hex):
        shut = doors.shut_beside(field, here)
        yield Move(
            "door", "Open the door" if shut else "Shut the door", "", "A half Phase", "" if shut else OTHER
        )


def _door(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    field = fight.battlefield
    assert field, "offered only on a map"
    here = field.position(me.id).hex
    ask.announce("{0} opens a door." if doors.shut_beside(field, here) else "{0} shuts a door.", me.id)
    return fight._replace(battlefield=doors.swung(field, here)).put(phases.spend(fight, me, 1))


KINDS = {"move": Kind(_offer, _go, _refusal), "door": Kind(_doors, _door, takes_a_moment, needs("movement"))}
