"""Knockback."""

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Total, dice
from herotable.engine.map.hexes import Hex
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.character.characteristics import METRES_PER_INCH
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.damage.collisions import hit_the_ground, hurl, impact
from herotable.rulebooks.hero.damage.defenses import body_rolled
from herotable.rulebooks.hero.damage.harm import knock_down
from herotable.rulebooks.hero.dice.damage_roll import Damage
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hooks import hooks_on
from herotable.rulebooks.hero.fight.state import Fight

KNOCKBACK_DICE = 2


def knock_back(
    fight: Fight, by: FighterId, target_id: FighterId, profile: AttackProfile, damage: Damage, ask: Ask
) -> tuple[Fight, bool]:
    """The fight afterwards, and whether the target was moved. Without the option, it is taken to be."""
    if not fight.rules.knockback:
        return fight, True
    weapon, target = profile.weapon, fight.fighter(target_id)
    if weapon.knockback == "none" or profile.blow.stun_only:
        return fight, False
    body = body_rolled(damage, profile.blow) * (2 if weapon.knockback == "double" else 1)
    now, field = target.circumstances, fight.battlefield
    airborne = now.airborne or bool(field and field.position(target_id).height)
    count = KNOCKBACK_DICE + weapon.killing + bool(profile.declared.martial) + now.underwater - airborne
    count = max(1, count + sum(hooks.knockback_dice(fight, target, profile) for hooks in hooks_on(target)))
    resistance = target.totals.knockback_resistance // METRES_PER_INCH
    if body < count:
        return fight, False
    rolled = ask.roll(Total(dice(count)), "Knockback", GM if weapon.area else by)
    points = body - resistance - rolled
    ask.show("BODY for knockback", body, reveals=profile.reveals(target_id))
    ask.show("Knockback Resistance", resistance, "−", reveals=(target_id,))
    ask.show("Knockback dice", rolled, "−", reveals=profile.reveals(target_id))
    if points <= 0:
        return (fight if points else knock_down(fight, target, ask)), False
    distance = fight.rules.written(METRES_PER_INCH * points)
    ask.announce("{0} is knocked back {distance}.", target_id, distance=distance)
    ask.mark("Knockback", by)
    target = target.but(prone=True, windup=None, set_on="", grabbed_by="")
    fight = health.let_go(fight.put(target), target)
    average, place = profile.blow.average, profile.declared.place
    if profile.declared.obstacle and not field:
        ask.announce("{0} slams into a wall.", target_id)
        return impact(fight, target_id, points, ask, average=average), True
    if not field:
        return hit_the_ground(fight, target_id, points, ask, average=average), True
    centre = Hex.parse(place) if place and weapon.area else None
    source = centre if centre and centre != field.position(target_id).hex else field.position(by).hex
    return hurl(fight, target_id, source, points, ask, average=average), True
