"""Raising a Barrier on the map, and breaking through the map's own walls."""

from collections.abc import Iterator
from math import dist

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Move, Pick, Place
from herotable.engine.map.battlefield import HOLE, Battlefield, Position, Zone
from herotable.engine.map.hexes import HEX
from herotable.engine.map.terrain import Wall
from herotable.engine.map.walls import Crossing, walls_of
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Declaration, Fight, Fighter, Kind
from herotable.rulebooks.hero.ground import screens
from herotable.rulebooks.hero.ground.shapes import max_range, reach_of
from herotable.rulebooks.hero.ground.trips import MATERIALS, unperceived
from herotable.rulebooks.hero.moves import attacking, objects
from herotable.rulebooks.hero.moves.common import takes_half
from herotable.rulebooks.hero.powers.aimed import keep_up
from herotable.rulebooks.hero.powers.guards.barrier import Barrier


def barrier_of(me: Fighter, action: Action) -> Barrier | None:
    power = me.sheet.powers_by_name.get(action.using) if action.move == "attack" else None
    return power if isinstance(power, Barrier) else None


def planned_wall(fight: Fight, field: Battlefield, me: Fighter, action: Action) -> Wall | None:
    """Just beyond the place named, or between a friend and the nearest foe. On a foe, a Barrier encloses."""
    if not (power := barrier_of(me, action)):
        return None
    here = field.position(me.id)
    if place := action.place:
        heading = here.hex.angle(place) if place != here.hex else 60 * here.facing
        return screens.wall_at(place, heading, power.length)
    if not action.targets or fight.fighter(action.targets[0]).side != me.side:
        return None
    friend, unseen = field.position(action.targets[0]), field.hidden.union(unperceived(fight, me))
    foes = (f.id for f in fight.fighters if f.side != me.side and f.standing and f.id not in unseen)
    threat = min(map(field.position, foes), key=friend.metres, default=None)
    return screens.wall_at(
        friend.hex, friend.hex.angle(threat.hex) if threat else 60 * friend.facing, power.length
    )


def raise_wall(fight: Fight, me: Fighter, action: Action, wall: Wall, ask: Ask) -> Fight:
    """Raising it again takes the old one down."""
    power, profile = barrier_of(me, action), profile_of(me, Declaration(weapon=action.using), fight.rules)
    ask.announce("{0} raises {wall}.", me.id, wall=profile.label)
    ask.mark(profile.label, me.id)
    fight, works = objects.use(fight, phases.spend(fight, me, FULL_PHASE), profile, ask)
    field, name = fight.battlefield, action.using
    if not (works and field and power):
        return fight
    masonry = Effect(screens.WALL, name, me.id, power.body, cause=power.name, data=(power.pd, power.ed, 0, 1))
    fight = fight.each(lambda f: f.losing(*(old for old in f.effects if old.key == masonry.key)))
    others = (zone for zone in field.zones if (zone.name, zone.source) != (name, me.id))
    field = field._replace(zones=(*others, Zone(name, (), screens.BARRIER, me.id, (wall,))))
    fight = fight._replace(battlefield=field).put(fight.fighter(me.id).gaining(masonry))
    return keep_up(fight, profile) if power.is_constant else fight


def _profile(fight: Fight, me: Fighter, action: Action) -> AttackProfile:
    return profile_of(me, Declaration(weapon=str(action.inputs.get("weapon", ""))), fight.rules)


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    if not (fight.battlefield and fight.battlefield.terrain.walls):
        return
    if choices := objects.choices(p for p in objects.breakers(fight, me).values() if not p.weapon.area):
        weapon = Pick("weapon", "With", next(iter(choices)), choices, folded=False)
        where = Place(folded=False, help="A hex on the far side of it.")
        yield Move(
            "smash",
            "Smash a wall",
            "",
            "Opens one hex · no attack roll",
            attacking.MORE,
            inputs=(where, weapon),
        )


def _struck(fight: Fight, field: Battlefield, me: Fighter, action: Action) -> Crossing | None:
    """The first wall toward the place or, with none named, one that is next to the fighter."""
    here, weapon, walls = field.position(me.id), _profile(fight, me, action).weapon, walls_of(field)
    most = max_range(weapon, me.sheet.edition) if weapon.ranged else reach_of(me.sheet)
    for place in [action.place] if action.place else here.hex.ring(1):
        for first in walls.in_the_way(here, Position("", place, here.height))[:1]:
            if first.along * HEX * here.hex.steps(place) <= most and first.wall in field.terrain.walls:
                return first
    return None


def _obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
    field, profile = fight.battlefield, _profile(fight, me, action)
    if reason := attacking.unusable(me, profile):
        return reason
    anywhere = profile.weapon.ranged and not action.place
    return (
        None if field and (anywhere or _struck(fight, field, me, action)) else "No wall is in reach that way."
    )


def _smash(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    field, profile = fight.battlefield, _profile(fight, me, action)
    if not (field and (struck := _struck(fight, field, me, action))):
        ask.announce("{0} finds no wall there.", me.id)
        return fight.put(phases.spend(fight, me, 1))
    ask.announce("{0} strikes at the wall with {attack}.", me.id, attack=profile.label)
    fight, works = objects.use(fight, phases.spend(fight, me, FULL_PHASE), profile, ask)
    if not works:
        return fight
    tough, body = MATERIALS[struck.wall.material], objects.roll_body(profile.blow, me.id, ask)
    defense = tough.ed if profile.weapon.against == "ED" and me.sheet.edition == 6 else tough.pd
    if struck.wall.material == "glass" and profile.blow.killing:
        defense = 0
    defense = objects.defense_against(profile.blow, defense)
    past = max(0, body - defense)
    ask.show("BODY against the wall", body, reveals=(me.id,))
    ask.show("Its defense", defense, "−", reveals=())
    cracks = tuple(crack for crack in field.cracks if dist(crack[0], struck.point) < HOLE)
    if past + sum(lost for _, lost in cracks) >= tough.body:
        ask.announce("It gives way.", me.id)
        left = tuple(crack for crack in field.cracks if crack not in cracks)
        return fight._replace(battlefield=field._replace(holes=(*field.holes, struck.point), cracks=left))
    ask.announce("It cracks." if past else "It holds.", me.id)
    return (
        fight._replace(battlefield=field._replace(cracks=(*field.cracks, (struck.point, past))))
        if past
        else fight
    )


KINDS = {"smash": Kind(_offer, _smash, takes_half, _obstacle)}
