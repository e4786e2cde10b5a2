"""What powers put between two fighters on the map: Barriers, and Darkness."""

from math import cos, radians, sin

from herotable.engine.game.effects import Effect
from herotable.engine.map.battlefield import Battlefield, Zone
from herotable.engine.map.hexes import Hex
from herotable.engine.map.terrain import Wall
from herotable.engine.map.walls import walls_of
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.fight.state import Fight

BARRIER, DARKNESS = "barrier", "darkness"
WALL = "wall"
"""The kind of effect that holds a Barrier's numbers. One that stands on the map is kept on its owner."""
LEAST_LENGTH = 2.4
"""Metres that are enough to close the side of one hex."""


def wall_at(place: Hex, heading: float, metres: int) -> Wall:
    """A straight wall just beyond a hex, square to a heading. As glass does, it lets sight through."""
    (x, y), dx, dy = place.centre, cos(radians(heading)), sin(radians(heading))
    x, y, half = x + 0.9 * dx, y + 0.9 * dy, max(metres, LEAST_LENGTH) / 2
    ends = x - half * dy, y + half * dx, x + half * dy, y - half * dx
    x1, y1, x2, y2 = (round(end, 2) for end in ends)
    return Wall(x1, y1, x2, y2, "glass")


def masonry_of(fight: Fight, zone: Zone) -> Effect | None:
    walls = (effect for f in fight.fighters if f.id == zone.source for effect in f.effects_of(WALL))
    return next((wall for wall in walls if (wall.name, wall.source) == (zone.name, zone.source)), None)


def enclosed(fight: Fight, name: str, owner: FighterId) -> Fight:
    """The fight with the hexes marked of those whom a Barrier has walled in. Their effects do the rest."""
    if not (field := fight.battlefield):
        return fight
    inside = (f.id for f in fight.fighters if any(e.key == (WALL, name, owner) for e in f.effects))
    hexes = tuple(here.hex for who in inside if who not in field.hidden and (here := field.find(who)))
    marked = [Zone(name, hexes, BARRIER, owner)] if hexes else []
    old = [zone for zone in field.zones if (zone.name, zone.source) == (name, owner)]
    zones = (*(zone for zone in field.zones if zone not in old), *marked)
    return fight if old == marked else fight._replace(battlefield=field._replace(zones=zones))


def barriers_between(fight: Fight, one: FighterId, other: FighterId) -> list[Effect]:
    """The nearest to `one` first."""
    field = fight.battlefield
    if not (field and field.zones):
        return []
    crossed = walls_of(field).in_the_way(field.position(one), field.position(other))
    zones = (zone for crossing in crossed for zone in field.zones if crossing.wall in zone.walls)
    return [wall for zone in zones if (wall := masonry_of(fight, zone))]


def darkness_between(fight: Fight, field: Battlefield, one: FighterId, other: FighterId) -> set[str]:
    """The sense groups that cannot pass from one to the other."""
    groups: set[str] = set()
    for zone in field.zones:
        if zone.kind == DARKNESS and (
            owner := next((f for f in fight.fighters if f.id == zone.source), None)
        ):
            here, there = field.position(one).hex, field.position(other).hex
            if not set(zone.hexes).isdisjoint(here.ray(there, here.steps(there) - 1)):
                groups.update(getattr(owner.sheet.powers_by_name.get(zone.name), "groups", ()))
    return groups


def veil(fight: Fight, one: FighterId, other: FighterId) -> Effect | None:
    """What makes an attack through Darkness the same as one into it, while the target bears it."""
    field = fight.battlefield
    groups = field and field.zones and darkness_between(fight, field, one, other)
    return Effect(DARKNESS, " ".join(sorted(groups))) if groups else None
