"""Whether an attack can get to its target."""

from herotable.engine.game.moves import Toggle
from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import HEX
from herotable.engine.map.walls import walls_of
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.characteristics import throw_metres
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.fight.grips import grip_on
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.ground.shapes import max_range, reach_of
from herotable.rulebooks.hero.ground.things import BUILDS

HAND_WEAPON = 1.0
"""The kilograms that a thrown weapon is taken to weigh."""
NO_LINE = "A wall is in the way."
RUN_UP = Toggle("run_up", "Take a run-up", help="Twice as far. It needs the full Phase.", enabling=True)


def passes_walls(profile: AttackProfile) -> bool:
    return profile.weapon.indirect or profile.weapon.effect == "mind scan"


def out_of_range(
    fight: Fight, field: Battlefield, me: Fighter, profile: AttackProfile, there: Position
) -> str | None:
    """Why a ranged attack cannot get there."""
    here = field.position(me.id)
    if not passes_walls(profile) and walls_of(field).cover(here, there) == "total":
        return NO_LINE
    return too_far(fight, me, profile, here.metres(there))


def can_reach(fight: Fight, me: Fighter, profile: AttackProfile, target: FighterId) -> bool:
    """From where both now are. With no map, that is for the GM to say."""
    if not (field := fight.battlefield):
        return True
    if profile.is_ranged:
        return not out_of_range(fight, field, me, profile, field.position(target))
    return walls_of(field).in_reach(field.position(me.id), field.position(target), reach_with(me, profile))


def reach_with(me: Fighter, profile: AttackProfile) -> int:
    thing = profile.declared.thing
    return reach_of(me) + HEX * bool(thing and BUILDS[thing].long)


def throwing_range(me: Fighter, kg: int, *, running: bool = False) -> int:
    return max(HEX, throw_metres(me.values["STR"], kg, running=running, prone=me.prone))


def too_far(fight: Fight, me: Fighter, profile: AttackProfile, metres: int) -> str | None:
    if thing := profile.declared.thing:
        running = profile.declared.option(RUN_UP) or 0 < me.ran_at == fight.time
        most = throwing_range(me, BUILDS[thing].kg, running=running)
    elif profile.weapon.ranged or profile.weapon.mental:
        most = max(HEX, max_range(profile.weapon, me.sheet.edition))
    else:
        strength, load = me.values["STR"], HAND_WEAPON
        for victim in fight.held_by(me)[:1] if profile.declared.move == "throw_at" else ():
            strength, load = grip_on(me, victim.id).strength, victim.totals.weight
        most = max(2 * HEX, throw_metres(strength, load, prone=me.prone))
    return f"That is beyond its range of {fight.rules.written(most)}." if metres > most else None
