"""Being moved by force: into walls, through them, and into other people."""

from math import log2

from herotable.engine.asking import Ask
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.placing import free_near
from herotable.engine.map.walking import hurled
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.combat.attack_profile import BARE
from herotable.rulebooks.hero.damage.defenses import NO_LOCATION, Blow
from herotable.rulebooks.hero.damage.harm import harm, knock_down, negated, protection_of
from herotable.rulebooks.hero.dice.notation import MAX_DAMAGE_DICE, Dice
from herotable.rulebooks.hero.fight.state import Fight
from herotable.rulebooks.hero.ground.trips import MATERIALS
from herotable.rulebooks.hero.resolution.contests import CombatValue
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, defense

_WALLS = {"glass": "glass", "door": "a door", "wood": "a wooden wall", "armour": "an armoured wall"}


def impact(fight: Fight, who: FighterId, dice: int, ask: Ask, *, average: bool = False) -> Fight:
    """Dice of normal damage from something hard."""
    target = fight.fighter(who)
    if not dice or target.dead:
        return fight
    # Whoever this very blow knocked out does not take double STUN from landing.
    protection = protection_of(target, BARE)._replace(knocked_out=False)
    blow = negated(Blow(Dice(min(dice, MAX_DAMAGE_DICE)), average=average), protection, BARE)
    return harm(fight, target, blow, protection, NO_LOCATION, GM, ask)


def hit_the_ground(fight: Fight, who: FighterId, hexes: int, ask: Ask, *, average: bool = False) -> Fight:
    """The end of a knockback in the open."""
    if hexes > 1 and not fight.fighter(who).dead:
        ask.announce("{0} hits the ground.", who)
    return impact(fight, who, hexes // 2, ask, average=average)


def hurl(
    fight: Fight, who: FighterId, away_from: Hex, hexes: int, ask: Ask, *, average: bool = False
) -> Fight:
    """Knockback across the map: a die for each hex against something solid, and half that in the open."""
    field = fight.battlefield
    assert field
    raised = {wall for zone in field.zones for wall in zone.walls}
    force, taken, left, end, holes, struck = hexes, 0, hexes, field.position(who).hex, field.holes, None
    for step in hurled(field, who, away_from, hexes):
        for _, point, wall in step.walls:
            if any(abs(point[0] - x) + abs(point[1] - y) < 0.1 for x, y in holes):
                continue
            tough = MATERIALS[wall.material]
            stops = force if wall in raised else min(force, tough.pd + tough.body)
            taken, force = taken + stops, force - stops
            left = min(left, force)
            what = "a barrier" if wall in raised else _WALLS.get(wall.material, f"a {wall.material} wall")
            ask.announce("{0} smashes through {what}." if force else "{0} slams into {what}.", who, what=what)
            if not force:
                break
            holes = (*holes, point)
        if not left:
            break
        if step.occupant and _runs_into(fight, who, step.occupant, ask):
            struck, taken = step.occupant, taken + force
            break
        end, left = step.hex if step.free else end, left - 1
        if not left:
            break
    fight = fight._replace(battlefield=field._replace(holes=holes).moved(who, hex=end))
    if taken:
        fight = impact(fight, who, taken, ask, average=average)
    else:
        fight = hit_the_ground(fight, who, hexes, ask, average=average)
    if struck:
        fight = impact(knock_down(fight, fight.fighter(struck), ask), struck, force, ask, average=average)
    return fight


def _runs_into(fight: Fight, who: FighterId, other: FighterId, ask: Ask) -> bool:
    """Someone upright in the path is attacked at OCV 0."""
    bystander = fight.fighter(other)
    if bystander.prone or not bystander.standing:
        return False
    ask.announce("{1} is in the path of {0}.", who, other)
    resolution = RESOLUTIONS[fight.rules.resolution]
    hit = resolution.attack(CombatValue(who, 0), defense(bystander, ranged=True), fight.rules, ask).number > 0
    ask.announce("They collide." if hit else "{0} flies past.", who, other)
    return hit


def push(fight: Fight, by: FighterId, who: FighterId, metres: int, ask: Ask) -> Fight:
    """Move someone straight away from another, harmlessly, until something is in the way."""
    if field := fight.battlefield:
        for step in hurled(field, who, field.position(by).hex, metres // HEX):
            if step.walls or step.occupant:
                break
            if step.free:
                fight = fight._replace(battlefield=field.moved(who, hex=step.hex))
    return fight


def land_beside(fight: Fight, who: FighterId, other: FighterId) -> Fight:
    """Someone who was thrown at another comes down next to them."""
    if not (field := fight.battlefield):
        return fight
    taken = {position.hex for position in field.positions if position.who != who}
    return fight._replace(
        battlefield=field.moved(who, hex=free_near(field, field.position(other).hex, taken))
    )


def throw_metres(strength: int, kilograms: float = 100, *, running: bool = False, prone: bool = False) -> int:
    """8 m for each 5 STR beyond what lifts the load: half that from standing, and a quarter when prone."""
    spare = strength - (10 + 5 * log2(kilograms / 100))
    return max(0, int(8 * spare / 5 / (4 if prone else 1 if running else 2)) // HEX * HEX)
