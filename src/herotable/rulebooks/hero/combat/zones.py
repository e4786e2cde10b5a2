"""Constant areas, such as Darkness. They strike whoever enters, and let go of whoever leaves."""

from collections.abc import Collection
from dataclasses import replace

from herotable.engine.asking import Ask
from herotable.engine.map.areas import Area
from herotable.engine.map.battlefield import Zone
from herotable.engine.offstage import offstage
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.attack_profile import profile_of
from herotable.rulebooks.hero.combat.hitting import take_effect
from herotable.rulebooks.hero.combat.on_hit import on_hit
from herotable.rulebooks.hero.combat.switches import keep_up
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.lasting import caused_by, end_effects
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter


class Standing(Lasting):
    """On the owner of a zone, which lasts as long as this does."""

    kind = "zone"
    far_reaching = needs_source = True

    top: int = 0
    inside: tuple[FighterId, ...] = ()

    def lies_between(self, fight: Fight, bearer: Fighter, one: FighterId, other: FighterId) -> bool:
        field = fight.battlefield
        if not (field and self.hides(fight) and (zone := zone_of(fight, self))):
            return False
        here, there = field.find(one), field.find(other)
        return bool(
            here
            and there
            and any(h in zone.hexes for h in here.hex.ray(there.hex, here.hex.steps(there.hex) - 1))
        )

    def hides(self, fight: Fight) -> Collection[str]:
        weapon = fight.fighter(self.source).sheet.attacks_by_name.get(self.name)
        return on_hit(weapon).opaque_to if weapon else ()

    def tend(self, fight: Fight, me: Fighter, zone: Zone, ask: Ask) -> Fight | None:
        field = fight.battlefield
        if not (field and self.name in me.sheet.attacks_by_name):
            return None
        inside = tuple(p.who for p in field.positions if p.height <= self.top and p.hex in zone.hexes)
        if set(inside) == set(self.inside):
            return fight
        fight = fight.put(me.gaining(replace(self, inside=inside)))
        hit = profile_of(me, Declaration(weapon=self.name), fight.rules).hit
        for who in (fighter.id for fighter in fight.fighters if not fighter.gone):
            if who in inside and who not in self.inside and (who != me.id or hit.weapon.ranged):
                ask.new_line("{0} enters {zone}.", who, zone=zone.name)
                fight = take_effect(
                    fight, hit, [who], offstage(ask, me.id, who) if who in field.hidden else ask
                )
            elif who in self.inside and who not in inside:
                caused = (
                    e
                    for bearer, e in caused_by(fight, me.id, self.name)
                    if bearer == who and e.key != self.key
                )
                fight = end_effects(fight, fight.fighter(who), [*caused], ask)
        return fight


def zone_of(fight: Fight, effect: Lasting) -> Zone | None:
    zones = fight.battlefield.zones if fight.battlefield else ()
    return next((zone for zone in zones if (zone.name, zone.source) == (effect.name, effect.source)), None)


def with_zone(fight: Fight, name: str, source: FighterId, zone: Zone | None) -> Fight:
    """The fight with a power's zone replaced, or taken off the map."""
    if not (field := fight.battlefield):
        return fight
    others = [old for old in field.zones if (old.name, old.source) != (name, source)]
    return fight._replace(battlefield=field._replace(zones=(*others, zone) if zone else tuple(others)))


def left_by(fight: Fight, hit: Hit, area: Area) -> Fight:
    """The fight with a constant power's area on its map."""
    field, name, does = fight.battlefield, hit.weapon.name, on_hit(hit.weapon)
    if not (field and (hit.weapon.constant or does.is_constant) and (zone := does.zone(fight, hit, area))):
        return fight
    fight = keep_up(with_zone(fight, name, hit.by, zone), hit)
    owner = fight.fighter(hit.by)
    # Those whom an earlier use left inside count as inside, until they are seen to be out.
    before = (who for old in owner.effects_of(Standing) if old.name == name for who in old.inside)
    inside = tuple(dict.fromkeys((*before, *(position.who for position in area.inside(field)))))
    mark = Standing(name, hit.by, cause=name, top=area.height + 2 * area.size, inside=inside)
    return fight.put(owner.gaining(mark))


def settled(fight: Fight, ask: Ask) -> Fight:
    """Zones whose power has stopped go, and the rest take note of who has come and gone."""
    for zone in fight.battlefield.zones if fight.battlefield else ():
        if zone.source:
            keepers = (
                (f, e)
                for f in fight.fighters
                for e in f.effects
                if (e.name, e.source) == (zone.name, zone.source)
            )
            tended = next(
                filter(None, (effect.tend(fight, bearer, zone, ask) for bearer, effect in keepers)), None
            )
            fight = tended or with_zone(fight, zone.name, zone.source, None)
    return fight
