"""Being moved by force: into walls, through them, and into other people."""

from herotable.engine.asking import Ask
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.placing import free_near
from herotable.engine.map.walking import hurled
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.damage.harm import inflict
from herotable.rulebooks.hero.dice.notation import MAX_DAMAGE_DICE, Dice
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.contests import CombatValue
from herotable.rulebooks.hero.fight.hit import Hit, blow_of, force
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.ground.materials import MATERIALS
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, defense, succeeds, trained

_WALLS = {"glass": "glass", "door": "a door", "wood": "a wooden wall", "armour": "an armoured wall"}
DICE_PER_BREAKFALL_PENALTY = 2


def impact(fight: Fight, who: FighterId, dice: int, ask: Ask, *, average: bool = False) -> Fight:
    """Dice of normal damage from something hard, which leave the victim prone."""
    target = fight.fighter(who)
    fight = fight if target.prone else fight.put(target._replace(prone=True))
    weapon = force(Dice(min(dice, MAX_DAMAGE_DICE)))
    hit = Hit("impact", GM, weapon, blow_of(weapon, weapon.damage, average=average))
    return inflict(fight, hit, who, ask) if dice and not target.dead else fight


def knock_down(fight: Fight, target: Fighter, ask: Ask) -> Fight:
    if not target.prone:
        ask.announce("{0} falls.", target.id)
    return fight.put(target.interrupted()._replace(prone=True))


def _breaks_the_fall(fight: Fight, target: Fighter, dice: int, ask: Ask) -> bool:
    skill = None if phases.unfit(target) or target.prone else trained(target, "Breakfall")
    if not (
        skill and succeeds(fight, skill.modified("The fall", -(dice // DICE_PER_BREAKFALL_PENALTY)), ask)
    ):
        return False
    ask.announce("{0} breaks the fall, and lands upright.", target.id)
    return True


def fall(fight: Fight, target: Fighter, dice: int, ask: Ask) -> Fight:
    """Someone thrown for these dice lands prone, unless Breakfall keeps them on their feet."""
    upright = _breaks_the_fall(fight, target, dice, ask)
    return fight.put(target.interrupted()) if upright else knock_down(fight, target, ask)


def hit_the_ground(fight: Fight, who: FighterId, hexes: int, ask: Ask, *, average: bool = False) -> Fight:
    """The end of a knockback in the open. Breakfall spares both the fall and its damage."""
    target = fight.fighter(who)
    if _breaks_the_fall(fight, target, hexes, ask):
        return fight
    if hexes > 1 and not target.dead:
        ask.announce("{0} hits the ground.", who)
    return impact(fight, who, hexes // 2, ask, average=average)


def hurl(
    fight: Fight, who: FighterId, away_from: Hex, hexes: int, ask: Ask, *, average: bool = False
) -> Fight:
    """Knockback across the map: a die for each hex against something solid, and half that in the open."""
    field = fight.battlefield
    assert field
    raised = {wall for zone in field.zones for wall in zone.walls}
    momentum, taken, left, end, holes, struck = hexes, 0, hexes, field.position(who).hex, field.holes, None
    for step in hurled(field, who, away_from, hexes):
        for _, point, wall in step.walls:
            if any(abs(point[0] - x) + abs(point[1] - y) < 0.1 for x, y in holes):
                continue
            tough = MATERIALS[wall.material]
            stops = momentum if wall in raised else min(momentum, tough.pd + tough.body)
            taken, momentum = taken + stops, momentum - stops
            left = min(left, momentum)
            what = "a barrier" if wall in raised else _WALLS.get(wall.material, f"a {wall.material} wall")
            ask.announce(
                "{0} smashes through {what}." if momentum else "{0} slams into {what}.", who, what=what
            )
            if not momentum:
                break
            holes = (*holes, point)
        if not left:
            break
        if step.occupant and _runs_into(fight, who, step.occupant, ask):
            struck, taken = step.occupant, taken + momentum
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
        fight = impact(knock_down(fight, fight.fighter(struck), ask), struck, momentum, ask, average=average)
    return fight


def _runs_into(fight: Fight, who: FighterId, other: FighterId, ask: Ask) -> bool:
    """Someone upright in the path is attacked at OCV 0."""
    bystander = fight.fighter(other)
    if bystander.prone or not bystander.standing:
        return False
    ask.announce("{1} is in the path of {0}.", who, other)
    resolution = RESOLUTIONS[fight.rules.resolution]
    hit = (
        resolution.attack(
            CombatValue(who, 0), defense(fight, bystander, ranged=True), fight.rules, ask
        ).number
        > 0
    )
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
