"""What the map makes of an attack: its range and cover, the move that closes in, and its area."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from herotable.engine.errors import spelling
from herotable.engine.game.moves import Action, Value
from herotable.engine.map.areas import Area
from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import HEX
from herotable.engine.map.terrain import Cover
from herotable.engine.map.walls import walls_of
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.area import aimed_area, is_ranged
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, has_range_modifier, profile_of
from herotable.rulebooks.hero.combat.defending import cannot_move
from herotable.rulebooks.hero.combat.movement import BY_MODE, ONWARD
from herotable.rulebooks.hero.combat.ranges import out_of_range, passes_walls
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter
from herotable.rulebooks.hero.ground import trips
from herotable.rulebooks.hero.ground.shapes import reach_of, shape_of
from herotable.rulebooks.hero.ground.trips import Trip
from herotable.rulebooks.hero.moves.attacking import declaration_of
from herotable.rulebooks.hero.moves.smashing import barrier_of
from herotable.rulebooks.hero.powers.attacks.naked import as_attack

COVER_OCV: Mapping[Cover, int] = {"none": 0, "little": -1, "half": -2, "most": -4, "head": -8, "total": -8}
VELOCITY_PER_METRE = 5
OUT_OF_REACH = "That is out of reach."
OFF_THE_MAP = "That place is off the map."
LOST = "You cannot tell where that is."


class Aim(NamedTuple):
    action: Action
    """With the blanks that the map fills in."""
    refusal: str | None = None
    trip: Trip | None = None
    """The move that comes first."""
    area: Area | None = None


def aim(
    fight: Fight, field: Battlefield, me: Fighter, action: Action, unseen: Collection[FighterId] = ()
) -> Aim:
    """Nothing in it depends on where a target is whom the attacker does not perceive."""
    profile, here = profile_for(fight, me, action), field.position(me.id)
    known = [who for who in action.targets if not trips.is_lost_to(fight, me, fight.fighter(who))]
    blind = len(known) < len(action.targets)
    if me.id in field.hidden and known and _from_behind(fight, field, here, known[0]):
        action = _with(action, surprise=True)
    if (place := action.place) and barrier_of(me, action):
        off = not field.terrain.holds(place)
        return (
            Aim(action, OFF_THE_MAP)
            if off
            else _at_range(fight, field, me, action, profile, [Position("", place)])
        )
    if profile.weapon.area:
        return (
            Aim(action, f"{LOST} Aim at a place.") if blind else _at_area(fight, field, me, action, profile)
        )
    if blind and profile.maneuver.metres_per_dc:
        return Aim(_with(action, velocity=0), LOST if profile.maneuver.recoil else None)
    places = [field.position(target) for target in known if target != me.id]
    if not places:
        return Aim(action)
    if is_ranged(profile):
        return _at_range(fight, field, me, action, profile, places)
    walls, reach = walls_of(field), reach_of(me.sheet)
    if profile.maneuver.metres_per_dc:
        return _charging(fight, field, me, action, profile, places[0], unseen)
    if all(walls.in_reach(here, there, reach) for there in places):
        return Aim(action)
    if (
        len(action.targets) > 1
        or profile.maneuver.full_phase
        or me.halves == 1
        or me.prone
        or cannot_move(me)
    ):
        return Aim(action, OUT_OF_REACH)
    trip = trips.closing(fight, me.id, places[0].who, frozenset(unseen), False)
    return Aim(action, trip=trip) if trip else Aim(action, "That is more than a half move away.")


def profile_for(fight: Fight, me: Fighter, action: Action) -> AttackProfile:
    return profile_of(me, declaration_of(as_attack(me, action)), fight.rules)


def _from_behind(fight: Fight, field: Battlefield, here: Position, target: FighterId) -> bool:
    """Behind is the rear 60°, unless the target has Defense Maneuver."""
    there, skills = field.position(target), fight.fighter(target).sheet.skills_by_name
    alert = any(spelling(name).startswith("defensemaneuver") for name in skills)
    return there.hex.direction(here.hex) == (there.facing + 3) % 6 and not alert


def _with(action: Action, **inputs: Value) -> Action:
    return Action(action.actor, action.move, action.using, action.targets, {**action.inputs, **inputs})


def _at_range(
    fight: Fight,
    field: Battlefield,
    me: Fighter,
    action: Action,
    profile: AttackProfile,
    places: list[Position],
) -> Aim:
    """Several targets are all taken to be as far off, and as well covered, as the worst."""
    weapon, walls, here = profile.weapon, walls_of(field), field.position(me.id)
    metres, covers = max(map(here.metres, places)), [walls.cover(here, there) for there in places]
    cover = 0 if passes_walls(profile) else min(COVER_OCV[cover] for cover in covers)
    if has_range_modifier(weapon, profile.maneuver) or cover:
        action = _with(action, range=-(-metres // fight.rules.metres_per_unit), cover=cover)
    reasons = (out_of_range(fight, field, me, profile, there) for there in places)
    return Aim(action, next(filter(None, reasons), None))


def _charging(
    fight: Fight,
    field: Battlefield,
    me: Fighter,
    action: Action,
    profile: AttackProfile,
    there: Position,
    unseen: Collection[FighterId],
) -> Aim:
    """A blow that takes its force from the run-up. The whole move may go into it."""
    here, still = field.position(me.id), _with(action, velocity=0)
    if walls_of(field).in_reach(here, there):
        return Aim(still, "There is no room for a run-up." if profile.maneuver.recoil else None)
    free = not (me.prone or cannot_move(me))
    if not (free and (trip := trips.closing(fight, me.id, there.who, frozenset(unseen), True))):
        return Aim(still, "That is more than your move away.")
    rate = trips.rates(me, here.height)[trip.mode]
    velocity = min(VELOCITY_PER_METRE * HEX * trip.steps, rate) // fight.rules.metres_per_unit
    left = trips.steps_in(rate, me.halves or FULL_PHASE) - trip.steps
    onward: dict[str, Value] = {ONWARD.name: left, BY_MODE.name: trip.mode}
    return Aim(_with(action, velocity=velocity, **onward), trip=trip._replace(halves=0))


def _at_area(fight: Fight, field: Battlefield, me: Fighter, action: Action, profile: AttackProfile) -> Aim:
    here, weapon, ranged = field.position(me.id), profile.weapon, is_ranged(profile)
    shape = shape_of(weapon)
    there = field.position(action.targets[0]) if action.targets else here
    if place := action.place:
        there = Position("", place)
    elif not ranged and shape.form not in ("cone", "line") and shape.size:
        there = here
    metres = here.metres(there)
    filled = _with(action, place=str(there.hex), range=-(-metres // fight.rules.metres_per_unit) * ranged)
    area = aimed_area(field, me, profile, there.hex, there.height)
    if not field.terrain.holds(there.hex):
        return Aim(filled, OFF_THE_MAP)
    if ranged:
        return Aim(filled, out_of_range(fight, field, me, profile, there), area=area)
    if area.origin != here.hex and not walls_of(field).in_reach(here, there, reach_of(me.sheet)):
        return Aim(filled, OUT_OF_REACH, area=area)
    missed = not place and action.targets and not area.holds(field, field.position(action.targets[0]))
    return Aim(filled, "That is outside its area." if missed else None, area=area)
