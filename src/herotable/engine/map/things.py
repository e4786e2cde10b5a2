"""Things as a map has them: their sizes, and the cover that they give. A rulebook says what they weigh."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import count, pairwise
from math import hypot
from typing import NamedTuple

from herotable.engine.map.hexes import Hex, Point
from herotable.engine.map.terrain import Cover, Material, Terrain, Thing, ThingKind, Wall

SLACK = 0.01
"""In metres. Resizing a map rounds a thing and its walls apart."""


class Look(NamedTuple):
    width: float
    height: float
    cover: Cover = "none"
    material: Material = "wood"


LOOKS: Mapping[ThingKind, Look] = {
    "chair": Look(0.9, 0.9),
    "desk": Look(3, 1.5, "half"),
    "bench": Look(3, 1, "little"),
    "crate": Look(2, 2, "half"),
    "drum": Look(1.4, 1.4),
    "door": Look(2, 0.9),
    "manhole cover": Look(1.4, 1.4),
    "lamp post": Look(1, 1),
    "dumpster": Look(2, 3, "most", "armour"),
    "tree": Look(3, 3),
    "car": Look(4.4, 2, "half", "armour"),
    "console": Look(4, 1.4, "half", "armour"),
    "vat": Look(2, 2, "most", "glass"),
    "air conditioner": Look(3, 3, "most", "armour"),
    "pallet of gold": Look(2, 1.4),
    "container": Look(8, 3, "most", "armour"),
}
"""By kind. Each is drawn by the symbol of that name, with hyphens for its spaces."""


def new_thing(kind: ThingKind, taken: Collection[str]) -> Thing:
    """Named Desk, Desk 2, Desk 3."""
    names = (kind.capitalize() + f" {number}" * (number > 1) for number in count(1))
    return Thing(next(name for name in names if name not in taken), kind, 0, 0, *LOOKS[kind][:2])


def centred(thing: Thing, place: Hex) -> Thing:
    x, y = place.centre
    return thing._replace(x=round(x - thing.width / 2, 3), y=round(y - thing.height / 2, 3))


def middle(thing: Thing) -> Hex:
    return Hex.at(thing.x + thing.width / 2, thing.y + thing.height / 2)


def nearest(thing: Thing, point: Point) -> Point:
    """The part of a thing that is closest to a point."""
    x, y, width, height = thing.box
    return min(max(point[0], x), x + width), min(max(point[1], y), y + height)


def gap(thing: Thing, point: Point) -> float:
    x, y = nearest(thing, point)
    return hypot(x - point[0], y - point[1])


@lru_cache(maxsize=64)
def rearranged(terrain: Terrain, things: tuple[Thing, ...]) -> tuple[frozenset[Wall], tuple[Wall, ...]]:
    """The terrain's walls that have gone with their things, and the walls of things in new places."""
    drawn = {thing.name: thing for thing in terrain.things}
    moved = [t for t in things if t.gone or t.name not in drawn or t.box != drawn[t.name].box]
    vacated = [drawn[thing.name] for thing in moved if thing.name in drawn]
    cleared = frozenset(
        wall
        for thing in vacated
        for wall in terrain.walls
        if not wall.door and max(gap(thing, wall[:2]), gap(thing, wall[2:4])) < SLACK
    )
    return cleared, tuple(wall for thing in moved if not thing.gone for wall in _walls(thing))


def _walls(thing: Thing) -> Iterator[Wall]:
    look, (x, y, width, height) = LOOKS[thing.kind], thing.box
    corners = (x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)
    for start, end in pairwise(corners) if look.cover != "none" else ():
        yield Wall(*start, *end, look.material, False, look.cover)
