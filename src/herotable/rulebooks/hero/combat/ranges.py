"""Whether an attack can get to its target."""

from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import HEX
from herotable.engine.map.walls import walls_of
from herotable.rulebooks.hero.combat.area import is_ranged
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.combat.grabs import grip_on, held_by
from herotable.rulebooks.hero.damage.collisions import throw_metres
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.ground.shapes import max_range, reach_of
from herotable.rulebooks.hero.ground.trips import is_lost_to

HAND_WEAPON = 1
"""The kilograms that a thrown weapon is taken to weigh."""
NO_LINE = "A wall is in the way."


def passes_walls(profile: AttackProfile) -> bool:
    return profile.weapon.indirect or profile.weapon.effect == "mind scan"


def out_of_range(
    fight: Fight, field: Battlefield, me: Fighter, profile: AttackProfile, there: Position
) -> str | None:
    """Why a ranged attack cannot get there."""
    here = field.position(me.id)
    if not passes_walls(profile) and walls_of(field).cover(here, there) == "total":
        return NO_LINE
    return _too_far(fight, me, profile, here.metres(there))


def is_astray(fight: Fight, me: Fighter, profile: AttackProfile, target: Fighter) -> bool:
    """Whether a blind attack cannot reach its target. It is still rolled, to look like any other miss."""
    field = fight.battlefield
    if not (field and is_lost_to(fight, me, target)):
        return False
    there = field.position(target.id)
    if is_ranged(profile):
        return bool(out_of_range(fight, field, me, profile, there))
    return not walls_of(field).in_reach(field.position(me.id), there, reach_of(me.sheet))


def _too_far(fight: Fight, me: Fighter, profile: AttackProfile, metres: int) -> str | None:
    if profile.weapon.ranged or profile.weapon.mental:
        most = max(HEX, max_range(profile.weapon, me.sheet.edition))
    else:
        strength, load = me.values["STR"], HAND_WEAPON
        for victim in held_by(fight, me)[:1] if profile.declared.move == "throw_at" else ():
            strength, load = grip_on(me, victim.id).amount, victim.sheet.weight
        most = max(2 * HEX, throw_metres(strength, load, prone=me.prone))
    return f"That is beyond its range of {fight.rules.written(most)}." if metres > most else None
