"""What the map makes of an attack: its range and cover, the move that closes in, and its area."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from herotable.engine.errors import spelling
from herotable.engine.map.areas import Area
from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.terrain import Cover
from herotable.engine.map.walls import walls_of
from herotable.engine.records import record
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.area import bad_distances
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, has_range_modifier, profile_of
from herotable.rulebooks.hero.combat.movement import BY_MODE, ONWARD, immobile
from herotable.rulebooks.hero.combat.on_hit import on_hit
from herotable.rulebooks.hero.combat.ranges import can_reach, out_of_range, passes_walls, reach_with
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Declaration, Fight, Fighter
from herotable.rulebooks.hero.ground import trips
from herotable.rulebooks.hero.ground.modes import rates
from herotable.rulebooks.hero.ground.senses import is_lost_to
from herotable.rulebooks.hero.ground.shapes import shape_of
from herotable.rulebooks.hero.ground.trips import Trip

COVER_OCV: Mapping[Cover, int] = {"none": 0, "little": -1, "half": -2, "most": -4, "head": -8, "total": -8}
VELOCITY_PER_METRE = 5
OUT_OF_REACH = "That is out of reach."
OFF_THE_MAP = "That place is off the map."
LOST = "You cannot tell where that is."


@record
class Aim(NamedTuple):
    declared: Declaration
    """With the blanks that the map fills in."""
    refusal: str | None = None
    trip: Trip | None = None
    """The move that comes first."""
    area: Area | None = None


def aim(
    fight: Fight,
    me: Fighter,
    declared: Declaration,
    targets: Sequence[FighterId],
    unseen: Collection[FighterId] = (),
) -> Aim:
    """Nothing in it depends on where a target is whom the attacker does not perceive."""
    if not (field := fight.battlefield):
        return Aim(declared, bad_distances(declared))
    known = [field.position(who) for who in targets if not is_lost_to(fight, me, fight.fighter(who))]
    here, blind = field.position(me.id), len(known) < len(targets)
    if me.id in field.hidden and known and _from_behind(fight, here, known[0]):
        declared = declared._replace(surprise=True)
    profile = profile_of(me, declared, fight.rules)
    if declared.place and not field.terrain.holds(Hex.parse(declared.place)):
        return Aim(declared, OFF_THE_MAP)
    if declared.place and on_hit(profile.weapon).at_a_place:
        return _at_range(fight, field, me, profile, [Position("", Hex.parse(declared.place))])
    if profile.weapon.area:
        return (
            Aim(declared, f"{LOST} Aim at a place.") if blind else _at_area(fight, field, me, profile, known)
        )
    if blind and profile.maneuver.metres_per_dc:
        return Aim(declared._replace(velocity=0), LOST if profile.maneuver.passes else None)
    if not (places := [there for there in known if there != here]):
        return Aim(declared)
    if profile.is_ranged:
        return _at_range(fight, field, me, profile, places)
    if profile.maneuver.metres_per_dc:
        return _charging(fight, field, me, profile, places[0], unseen)
    if all(can_reach(fight, me, profile, there.who) for there in places):
        return Aim(declared)
    if len(targets) > 1 or profile.maneuver.full_phase or me.halves == 1 or immobile(me):
        return Aim(declared, OUT_OF_REACH)
    trip = trips.closing(fight, me.id, places[0].who, frozenset(unseen), False)
    return Aim(declared, trip=trip) if trip else Aim(declared, "That is more than a half move away.")


def _from_behind(fight: Fight, here: Position, there: Position) -> bool:
    """Behind is the rear 60°, unless the target has Defense Maneuver."""
    skills = fight.fighter(there.who).sheet.skills_by_name
    alert = any(spelling(name).startswith("defensemaneuver") for name in skills)
    return there.hex.direction(here.hex) == (there.facing + 3) % 6 and not alert


def _at_range(
    fight: Fight, field: Battlefield, me: Fighter, profile: AttackProfile, places: list[Position]
) -> Aim:
    """Several targets are all taken to be as far off, and as well covered, as the worst."""
    declared, walls, here = profile.declared, walls_of(field), field.position(me.id)
    cover = 0 if passes_walls(profile) else min(COVER_OCV[walls.cover(here, there)] for there in places)
    if has_range_modifier(profile.weapon, profile.maneuver) or cover:
        metres = max(map(here.metres, places))
        declared = declared._replace(range=-(-metres // fight.rules.metres_per_unit), cover=cover)
    reasons = (out_of_range(fight, field, me, profile, there) for there in places)
    return Aim(declared, next(filter(None, reasons), None))


def _charging(
    fight: Fight,
    field: Battlefield,
    me: Fighter,
    profile: AttackProfile,
    there: Position,
    unseen: Collection[FighterId],
) -> Aim:
    """A blow that takes its force from the run-up. The whole move may go into it."""
    here, still = field.position(me.id), profile.declared._replace(velocity=0)
    if walls_of(field).in_reach(here, there):
        return Aim(still, "There is no room for a run-up." if profile.maneuver.passes else None)
    if immobile(me) or not (trip := trips.closing(fight, me.id, there.who, frozenset(unseen), True)):
        return Aim(still, "That is more than your move away.")
    rate = rates(me, here.height)[trip.mode]
    velocity = min(VELOCITY_PER_METRE * HEX * trip.steps, rate) // fight.rules.metres_per_unit
    left = trips.steps_in(rate, me.halves or FULL_PHASE) - trip.steps
    onward = still.given(ONWARD, left).given(BY_MODE, trip.mode)
    return Aim(onward._replace(velocity=velocity), trip=trip._replace(halves=0))


def _at_area(
    fight: Fight, field: Battlefield, me: Fighter, profile: AttackProfile, targets: list[Position]
) -> Aim:
    here, declared, ranged = field.position(me.id), profile.declared, profile.is_ranged
    shape, there = shape_of(profile.weapon), targets[0] if targets else here
    if declared.place:
        there = Position("", Hex.parse(declared.place))
    elif not ranged and shape.form not in ("cone", "line") and shape.size:
        there = here
    far = -(-here.metres(there) // fight.rules.metres_per_unit) * ranged
    filled, area = (
        declared._replace(place=str(there.hex), range=far),
        shape.laid(here, there.hex, there.height, ranged=ranged),
    )
    if ranged:
        return Aim(filled, out_of_range(fight, field, me, profile, there), area=area)
    if area.origin != here.hex and not walls_of(field).in_reach(here, there, reach_with(me, profile)):
        return Aim(filled, OUT_OF_REACH, area=area)
    missed = not declared.place and targets and not area.holds(field, targets[0])
    return Aim(filled, "That is outside its area." if missed else None, area=area)
