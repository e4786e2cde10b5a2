"""Knockback."""

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Total, dice
from herotable.engine.map.hexes import Hex
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.character.characteristics import METRES_PER_INCH
from herotable.rulebooks.hero.damage.collisions import fall, hit_the_ground, hurl, impact
from herotable.rulebooks.hero.damage.defenses import body_rolled
from herotable.rulebooks.hero.damage.harm import hooks_for
from herotable.rulebooks.hero.dice.damage_roll import Damage
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.state import Fight

KNOCKBACK_DICE = 2


def knock_back(fight: Fight, hit: Hit, who: FighterId, damage: Damage, ask: Ask) -> tuple[Fight, bool]:
    """The fight afterwards, and whether the target was moved. Without the option, it is taken to be."""
    if not fight.rules.knockback:
        return fight, True
    weapon, target, field = hit.weapon, fight.fighter(who), fight.battlefield
    times = {"none": 0, "normal": int(weapon.does_body), "always": 1, "double": 2}[weapon.knockback]
    body, now = times * body_rolled(damage, hit.blow._replace(stun_only=False)), target.circumstances
    airborne = now.airborne or bool(field and field.position(who).height)
    count = KNOCKBACK_DICE + weapon.killing + bool(hit.declared.martial) + now.underwater - airborne
    count = max(1, count + sum(hooks.knockback_dice() for hooks in hooks_for(fight, hit, target)))
    resistance = int(target.totals.knockback_resistance / METRES_PER_INCH)
    # Resistance is the target's secret, so the dice are rolled even if it leaves them no chance.
    if not body or body - min(0, resistance) < count:
        return fight, False
    rolled = ask.roll(Total(dice(count)), "Knockback", GM if weapon.area else hit.by)
    hexes = body - resistance - rolled
    ask.show("BODY for knockback", body, reveals=hit.reveals(who))
    ask.show("Knockback Resistance", resistance, "−", reveals=(who,))
    ask.show("Knockback dice", rolled, "−", reveals=hit.reveals(who))
    if hexes <= 0:
        return (fight if hexes else fall(fight, target, 0, ask)), False
    ask.announce(
        "{0} is knocked back {distance}.", who, distance=fight.rules.written(METRES_PER_INCH * hexes)
    )
    ask.mark("Knockback", hit.by)
    fight = health.let_go(fight.put(target._replace(windup=None, set_on="", grabbed_by="")), target)
    average, place = hit.blow.average, hit.declared.place
    if hit.declared.obstacle and not field:
        ask.announce("{0} slams into a wall.", who)
        return impact(fight, who, hexes, ask, average=average), True
    if not field:
        return hit_the_ground(fight, who, hexes, ask, average=average), True
    centre = Hex.parse(place) if place and weapon.area else None
    source = centre if centre and centre != field.position(who).hex else field.position(hit.by).hex
    return hurl(fight, who, source, hexes, ask, average=average), True
