"""Damage to things. They have no STUN, and all of their defense is resistant."""

from herotable.engine.asking import Ask
from herotable.engine.map.terrain import Thing
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.state import Fight
from herotable.rulebooks.hero.ground import things


def defense_against(hit: Hit, pd: int, ed: int) -> int:
    """Armor Piercing halves it, in the defender's favour."""
    defense = ed if hit.weapon.against == "ED" else pd
    return defense - defense // 2 if hit.blow.armor_piercing else defense


def battered(fight: Fight, thing: Thing, hit: Hit, body: int, ask: Ask) -> Thing:
    """It is broken at 0 BODY, and gone at minus its BODY. The blow that breaks one loose does no more."""
    build = things.BUILDS[thing.kind]
    defense = defense_against(
        hit, build.pd, build.ed if fight.fighter(hit.by).sheet.edition == 6 else build.pd
    )
    ask.show(f"BODY against the {thing.kind}", body, reveals=(hit.by,))
    ask.show("Its defense", defense, "−", reveals=(hit.by,))
    damage = thing.damage + max(0, body - defense)
    damage = min(damage, build.body) if things.is_fixed(thing) else damage
    after = thing._replace(damage=damage, broken=damage >= build.body, gone=damage >= 2 * build.body)
    if after.gone:
        result = "is smashed to pieces"
    elif after.broken and not thing.broken:
        result = "breaks loose" if build.fixed else "is wrecked"
    else:
        result = "is damaged" if damage > thing.damage else "is unharmed"
    ask.announce(f"The {{thing}} {result}.", hit.by, thing=thing.kind)
    return after


def jar(fight: Fight, hit: Hit, body: int, ask: Ask) -> Fight:
    """What is swung or thrown suffers the roll that it deals."""
    me = fight.fighter(hit.by)
    if not (thing := things.carried(me)):
        return fight
    thing = battered(fight, thing, hit, body, ask)
    return fight.put(things.empty_handed(me) if thing.gone else things.carrying(me, thing))
