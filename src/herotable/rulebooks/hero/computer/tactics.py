"""Where the computer might go. Each answer is an action that the rules allow."""

from functools import lru_cache

from herotable.engine.game.moves import Action
from herotable.engine.map.battlefield import Position
from herotable.engine.map.doors import next_stop
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.walls import walls_of
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.aiming import COVER_OCV
from herotable.rulebooks.hero.combat.attack_profile import POINT_BLANK, range_modifier
from herotable.rulebooks.hero.combat.movement import immobile
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter
from herotable.rulebooks.hero.ground import trips
from herotable.rulebooks.hero.ground.modes import FLIGHT, STRAIGHT, rates
from herotable.rulebooks.hero.ground.trips import Mover
from herotable.rulebooks.hero.moves import going

NEAR = POINT_BLANK // HEX
"""The hexes that a shooter likes between itself and its foes: as many as cost no OCV."""


def _mover(fight: Fight, me: Fighter, height: int) -> Mover | None:
    field = fight.battlefield
    if not field or not me.halves or immobile(me):
        return None
    for mode in rates(me, field.position(me.id).height):
        if mode not in STRAIGHT:
            return trips.mover_of(fight, me.id, mode, height, frozenset())
    return None


def _going(fight: Fight, mover: Mover, place: Hex) -> Action:
    action = Action(mover.me.id, "move", going.using(mover.mode)).at(place)
    if mover.height == mover.here.height or mover.mode != FLIGHT:
        return action
    return action._replace(
        inputs={**action.inputs, going.HEIGHT: mover.height // fight.rules.metres_per_unit}
    )


def approach(fight: Fight, me: Fighter, target: FighterId, halves: int = FULL_PHASE) -> Action | None:
    """Toward a fighter, round walls and through doors, for at most so many half Phases."""
    field = fight.battlefield
    if not field or not me.halves or lacks(me, "movement"):
        return None
    if me.prone:
        return Action(me.id, "stand")
    here, there, halves = field.position(me.id), field.position(target), min(halves, me.halves)
    most = HEX * (trips.steps_in(me.values["FLIGHT"], halves) // 4)
    rise = max(-most, min(most, (there.height - here.height) // HEX * HEX))
    if not (mover := _mover(fight, me, max(0, here.height + rise))):
        return None
    if (goal := next_stop(field, here.hex, there.hex)) == here.hex:
        return Action(me.id, "door")
    way = mover.walker.toward(goal, mover.flat(halves))
    return _going(fight, mover, (here.hex, *way.hexes)[-1]) if way.hexes or mover.climb else None


def keep_distance(fight: Fight, me: Fighter, target: FighterId) -> Action | None:
    """A half move to a better place to shoot from: with a clear line, and with no foe at arm's length."""
    field = fight.battlefield
    if not field or me.halves < FULL_PHASE:
        return None
    here, there, walls = field.position(me.id), field.position(target), walls_of(field)
    foes = (field.places[f.id].hex for f in fight.standing if f.side != me.side and f.id not in field.hidden)
    threats = [place for place in foes if place.steps(here.hex) < 2 * NEAR]

    def promise(place: Hex) -> float:
        room = min(NEAR, *map(place.steps, threats)) if threats else NEAR
        return range_modifier(HEX * place.steps(there.hex)) + room / 2 - (room < 2)

    def cover(place: Hex) -> int:
        found = walls.cover(Position(me.id, place, here.height), there)
        return -100 if found == "total" else COVER_OCV[found]

    now = promise(here.hex) + cover(here.hex)
    if now >= 1 or not (mover := _mover(fight, me, here.height)):
        return None
    most = mover.flat(1)
    nearer = min(most, here.hex.steps(there.hex) - NEAR)
    spots = _around(here.hex, min(NEAR, most)) + _last_two(here.hex, there.hex, nearer)
    best, needed = None, now + 1
    for hope, spot in sorted(zip(map(promise, spots), spots, strict=True), reverse=True):
        if hope < needed:
            break
        if (merit := hope + cover(spot)) >= needed and mover.walker.to(spot, most):
            best, needed = spot, merit + 0.1
    return best and _going(fight, mover, best)


@lru_cache(maxsize=1024)
def _around(here: Hex, farthest: int) -> list[Hex]:
    return [here.step(way, steps) for steps in {1, farthest} for way in range(6)]


@lru_cache(maxsize=4096)
def _last_two(here: Hex, towards: Hex, steps: int) -> list[Hex]:
    return [*here.ray(towards, steps)][-2:]
