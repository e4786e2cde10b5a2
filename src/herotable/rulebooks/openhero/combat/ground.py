"""OpenHero on the battle map: ranges, cover and movement, at five feet to the hex."""

from collections.abc import Collection, Sequence

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.doors import next_stop
from herotable.engine.map.hexes import HEX
from herotable.engine.map.paths import Route
from herotable.engine.map.terrain import Cover
from herotable.engine.map.walking import STAY, Walker, hurled
from herotable.engine.map.walls import walls_of
from herotable.engine.working import FighterId
from herotable.rulebooks.openhero.sheet import REACH
from herotable.rulebooks.openhero.state import Fight, Fighter

HEX_FEET = 5
FAR = 20
"""How many hexes behind a target are searched for an obstacle to fling it at."""
COVER_AC: dict[Cover, int] = {"little": 1, "half": 2, "most": 4, "head": 8}


def feet(metres: float) -> int:
    return round(metres * HEX_FEET / HEX)


def steps_left(fight: Fight, fighter: Fighter) -> int:
    if fight.grapplers_of(fighter.id):
        return 0
    return max(0, fighter.sheet.movement - fighter.moved) // HEX_FEET


def walker(fight: Fight, field: Battlefield, fighter: Fighter, unseen: Collection[FighterId] = ()) -> Walker:
    foes = {other.id for other in fight.fighters if other.side != fighter.side and not other.out}
    return Walker(field, fighter.id, walls_of(field).exits, foes, unseen)


def cover(fight: Fight, attacker: FighterId, target: FighterId) -> int:
    """The AC that the map adds."""
    if not (field := fight.battlefield):
        return 0
    return COVER_AC.get(walls_of(field).cover(field.position(attacker), field.position(target)), 0)


def to_obstacle(field: Battlefield, attacker: FighterId, target: FighterId) -> int:
    """The feet to a wall behind the target, or 0."""
    steps = enumerate(hurled(field, target, field.position(attacker).hex, FAR), 1)
    return next((HEX_FEET * gone for gone, step in steps if step.walls), 0)


def closing(
    fight: Fight,
    fighter: Fighter,
    targets: Sequence[FighterId],
    reach: int,
    unseen: Collection[FighterId] = (),
) -> Route | str:
    """The steps that an attack of this range needs first, or why it cannot be made."""
    if not (field := fight.battlefield):
        return STAY
    walls, here, way = walls_of(field), field.position(fighter.id), STAY
    places = [field.position(target) for target in targets]
    if reach > REACH:
        if any(feet(here.metres(there)) > reach for there in places):
            return f"That is beyond the range of {reach} feet."
        return "A wall is in the way." if any(walls.cover(here, p) == "total" for p in places) else STAY
    if not walls.in_reach(here, places[0]):
        found = walker(fight, field, fighter, unseen).up_to(places[0], steps_left(fight, fighter))
        if not found or not found.hexes:
            return "That is out of reach."
        way, here = found, here._replace(hex=found.hexes[-1])
    return way if all(walls.in_reach(here, there) for there in places) else "That is out of reach."


def out_of_range(fight: Fight, fighter: Fighter, targets: Sequence[FighterId], reach: int) -> str | None:
    found = closing(fight, fighter, targets, reach)
    return found if isinstance(found, str) else None


def close_in(
    fight: Fight, fighter: Fighter, targets: Sequence[FighterId], reach: int, ask: Ask
) -> tuple[Fight, bool]:
    """The fight once the attacker has stepped up, and whether it got there."""
    way = closing(fight, fighter, targets, reach)
    return go(fight, fighter, way, ask) if isinstance(way, Route) and way.hexes else (fight, True)


def way_to(
    fight: Fight, fighter: Fighter, action: Action, unseen: Collection[FighterId] = ()
) -> Route | None:
    field, place = fight.battlefield, action.place
    return (
        walker(fight, field, fighter, unseen).to(place, steps_left(fight, fighter))
        if field and place
        else None
    )


def go(fight: Fight, fighter: Fighter, way: Route, ask: Ask) -> tuple[Fight, bool]:
    """The fight afterwards, and whether the whole way was clear. Moving lets go of any grip."""
    assert fight.battlefield
    going = walker(fight, fight.battlefield, fighter)
    made = going.walked(way.hexes)
    ask.announce("{0} moves {feet} feet.", fighter.id, feet=HEX_FEET * len(made))
    if made != way.hexes:
        ask.announce("Something is in the way.", fighter.id)
    fight = fight.put(fight.fighter(fighter.id)._replace(moved=fighter.moved + HEX_FEET * way.steps, cover=0))
    fight = fight.without_grip_of(fighter.id).without_grips_on(fighter.id) if made else fight
    return fight._replace(battlefield=going.field.along(fighter.id, made)), made == way.hexes


def parted(fight: Fight, ask: Ask) -> Fight:
    """A grip ends once the GM has put distance or a wall between the two."""
    field = fight.battlefield
    assert field
    for grip in fight.grips:
        if not walls_of(field).in_reach(field.position(grip.holder), field.position(grip.held)):
            ask.new_line("{0} loses hold of {1}.", grip.holder, grip.held)
            fight = fight.without_grip_of(grip.holder)
    return fight


def approach(fight: Fight, fighter: Fighter, foe: FighterId) -> Action | None:
    """For the computer: a move toward a foe, round any walls, if any ground can be gained."""
    if not (field := fight.battlefield):
        return None
    here = field.position(fighter.id).hex
    if (goal := next_stop(field, here, field.position(foe).hex)) == here:
        return None if fight.grapplers_of(fighter.id) else Action(fighter.id, "door")
    way = walker(fight, field, fighter).toward(goal, steps_left(fight, fighter))
    return Action(fighter.id, "move").at(way.hexes[-1]) if way.hexes else None
