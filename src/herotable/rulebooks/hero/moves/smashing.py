"""Breaking through the map's walls."""

from collections.abc import Iterator
from math import dist

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move, Place
from herotable.engine.map.battlefield import HOLE, Battlefield, Position
from herotable.engine.map.hexes import HEX
from herotable.engine.map.walls import Crossing, walls_of
from herotable.rulebooks.hero.damage.breaking import defense_against
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind
from herotable.rulebooks.hero.ground.materials import MATERIALS
from herotable.rulebooks.hero.ground.shapes import max_range, reach_of
from herotable.rulebooks.hero.moves import attacking, objects
from herotable.rulebooks.hero.moves.common import MORE, takes_half


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    if not (fight.battlefield and fight.battlefield.terrain.walls):
        return
    if weapon := objects.pick_of(
        (p for p in objects.breakers(fight, me).values() if not p.weapon.area), folded=False
    ):
        where = Place(folded=False, help="A hex on the far side of it.")
        yield Move(
            "smash", "Smash a wall", "", "Opens one hex · no attack roll", MORE, inputs=(where, weapon)
        )


def _struck(fight: Fight, field: Battlefield, me: Fighter, action: Action) -> Crossing | None:
    """The first wall toward the place or, with none named, one that is next to the fighter."""
    here, weapon, walls = field.position(me.id), objects.picked(fight, me, action).weapon, walls_of(field)
    most = max_range(weapon, me.sheet.edition) if weapon.ranged else reach_of(me)
    for place in [action.place] if action.place else here.hex.ring(1):
        for first in walls.in_the_way(here, Position("", place, here.height))[:1]:
            if first.along * HEX * here.hex.steps(place) <= most and first.wall in field.terrain.walls:
                return first
    return None


def _obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
    field, profile = fight.battlefield, objects.picked(fight, me, action)
    if reason := lacks(me, "substance") or attacking.unusable(me, profile):
        return reason
    anywhere = profile.weapon.ranged and not action.place
    return (
        None if field and (anywhere or _struck(fight, field, me, action)) else "No wall is in reach that way."
    )


def _smash(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    field, profile = fight.battlefield, objects.picked(fight, me, action)
    if not (field and (struck := _struck(fight, field, me, action))):
        ask.announce("{0} finds no wall there.", me.id)
        return fight.put(phases.spend(fight, me, 1))
    ask.announce("{0} strikes at the wall with {attack}.", me.id, attack=profile.label)
    fight, body = objects.batter(fight, phases.spend(fight, me, FULL_PHASE), profile, ask)
    if body is None:
        return fight
    tough = MATERIALS[struck.wall.material]
    defense = defense_against(profile.hit, tough.pd, tough.ed if me.sheet.edition == 6 else tough.pd)
    if struck.wall.material == "glass" and profile.blow.killing:
        defense = 0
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
