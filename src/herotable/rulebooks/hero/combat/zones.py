"""Constant areas, such as Darkness. They strike whoever enters, and let go of whoever leaves."""

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.map.areas import Area
from herotable.engine.map.battlefield import Zone
from herotable.engine.offstage import offstage
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.combat.hitting import take_effect
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.lasting import end_effects
from herotable.rulebooks.hero.fight.state import Declaration, Fight
from herotable.rulebooks.hero.ground import screens
from herotable.rulebooks.hero.powers.aimed import keep_up


class Standing(Lasting):
    """On the owner of a zone, which lasts as long as this does. `amount` is its top, `data` who is inside."""

    kind = "zone"


def left_by(fight: Fight, profile: AttackProfile, area: Area) -> Fight:
    """The fight with a constant power's area on its map."""
    field, weapon, by = fight.battlefield, profile.weapon, profile.ocv.who
    if not (field and (weapon.constant or (weapon.power and weapon.power.is_constant))):
        return fight
    if weapon.power and weapon.power.kind == screens.BARRIER:  # It marks its own hexes.
        return fight
    name = profile.declared.weapon
    zone = Zone(name, tuple(sorted(area.hexes(field))), weapon.power.kind if weapon.power else "area", by)
    others = (old for old in field.zones if (old.name, old.source) != (name, by))
    fight = keep_up(fight._replace(battlefield=field._replace(zones=(*others, zone))), profile)
    # Those whom an earlier use left inside count as inside, until they are seen to be out.
    before = (
        who for old in fight.fighter(by).effects_of(Standing.kind) if old.name == name for who in old.data
    )
    inside = tuple(dict.fromkeys((*before, *(position.who for position in area.inside(field)))))
    mark = Effect(Standing.kind, name, by, area.height + 2 * area.size, cause=weapon.name, data=inside)
    return fight.put(fight.fighter(by).gaining(mark))


def settled(fight: Fight, ask: Ask) -> Fight:
    """Zones whose power has stopped go, and the rest take note of who has come and gone."""
    for zone in fight.battlefield.zones if fight.battlefield else ():
        if zone.kind == screens.BARRIER and not zone.walls:
            fight = screens.enclosed(fight, zone.name, zone.source)
        elif zone.source and not zone.walls:
            fight = _settled(fight, zone, ask)
        elif zone.source and not screens.masonry_of(fight, zone):
            fight = _without(fight, zone)
    return fight


def _without(fight: Fight, zone: Zone) -> Fight:
    field = fight.battlefield
    assert field
    return fight._replace(battlefield=field._replace(zones=tuple(z for z in field.zones if z != zone)))


def _settled(fight: Fight, zone: Zone, ask: Ask) -> Fight:
    field = fight.battlefield
    assert field
    owner = next((f for f in fight.fighters if f.id == zone.source), None)
    mark = next((e for e in owner.effects_of(Standing.kind) if e.name == zone.name), None) if owner else None
    if not (owner and mark and zone.name in owner.sheet.attacks_by_name):
        return _without(fight, zone)
    inside = tuple(p.who for p in field.positions if p.height <= mark.amount and p.hex in zone.hexes)
    if set(inside) == set(mark.data):
        return fight
    fight = fight.put(owner.gaining(mark._replace(data=inside)))
    profile = profile_of(owner, Declaration(weapon=zone.name), fight.rules)
    for who in (fighter.id for fighter in fight.fighters if not fighter.gone):
        fighter = fight.fighter(who)
        if who in inside and who not in mark.data and (who != owner.id or profile.weapon.ranged):
            ask.new_line("{0} enters {zone}.", who, zone=zone.name)
            asker = offstage(ask, owner.id, who) if who in field.hidden else ask
            fight = take_effect(fight, profile, who, 0, asker)
        elif who in mark.data and who not in inside:
            caused = (e for e in fighter.effects if (e.source, e.cause) == (owner.id, mark.cause))
            fight = end_effects(fight, fighter, [e for e in caused if e.kind != Standing.kind], ask)
    return fight
