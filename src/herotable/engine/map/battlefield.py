"""What changes on a map: where everyone is, which doors are open, and what has been broken or raised."""

from collections.abc import Collection, Iterator, Mapping
from math import hypot, sqrt
from typing import Any, NamedTuple

from herotable.engine.errors import Malformed, Refusal
from herotable.engine.map.hexes import HEX, Hex, Point
from herotable.engine.map.regions import Region
from herotable.engine.map.terrain import Terrain, Thing, Wall
from herotable.engine.records import derived, deriving, knowing, record
from herotable.engine.working import FighterId

MAX_HEIGHT = 1000
HOLE = 1.1
"""Metres of wall that are gone on each side of where it broke: enough to open one hex."""


@record
class Position(NamedTuple):
    who: FighterId
    hex: Hex
    height: int = 0
    """In metres above the ground."""
    facing: int = 0

    def metres(self, other: "Position") -> int:
        flat = HEX * self.hex.steps(other.hex)
        return flat if self.height == other.height else round(hypot(flat, self.height - other.height))


class Zone(NamedTuple):
    """A lasting area. Everyone sees its name and shape, but not its `source`."""

    name: str
    hexes: tuple[Hex, ...] | Region = ()
    kind: str = "area"
    """Such as "darkness" or "barrier"."""
    source: FighterId = ""
    walls: tuple[Wall, ...] = ()
    """They block as the terrain's do."""


@deriving("positions")
class Battlefield(NamedTuple):
    terrain: Terrain
    positions: tuple[Position, ...] = ()
    opened: frozenset[Wall] = frozenset()
    """The doors that stand open."""
    holes: tuple[Point, ...] = ()
    zones: tuple[Zone, ...] = ()
    hidden: frozenset[FighterId] = frozenset()
    """Those whom the table hides. They shape no path and no refusal, but walking into one stops a move."""
    cracks: tuple[tuple[Point, int], ...] = ()
    """Where walls have been damaged, and by how much."""
    things: tuple[Thing, ...] = ()
    """Those that have been added, and those of the terrain's that are no longer as they were."""

    @property
    def scenery(self) -> tuple[Thing, ...]:
        """All the things that are on the ground."""
        named = {thing.name: thing for thing in (*self.terrain.things, *self.things)}
        return tuple(thing for thing in named.values() if not thing.gone)

    def with_thing(self, thing: Thing) -> "Battlefield":
        """It replaces any of the same name."""
        others = tuple(other for other in self.things if other.name != thing.name)
        matters = not thing.gone or any(drawn.name == thing.name for drawn in self.terrain.things)
        return self._replace(things=(*others, thing) if matters else others)

    @derived
    def places(self) -> Mapping[FighterId, Position]:
        return {position.who: position for position in self.positions}

    @derived
    def occupants(self) -> Mapping[Hex, FighterId]:
        return {position.hex: position.who for position in reversed(self.positions)}

    def find(self, who: FighterId) -> Position | None:
        return self.places.get(who)

    def position(self, who: FighterId) -> Position:
        if not (found := self.places.get(who)):
            raise Malformed("That fighter is not on the map.")
        return found

    def occupant(self, place: Hex) -> FighterId | None:
        return self.occupants.get(place)

    def moved(self, who: FighterId, **changes: Any) -> "Battlefield":
        places = {**self.places, who: self.position(who)._replace(**changes)}
        field: Battlefield = knowing(self, {"places": places}, positions=tuple(places.values()))
        return field

    def along(self, who: FighterId, path: tuple[Hex, ...], height: int | None = None) -> "Battlefield":
        """With a fighter at the end of a path, facing along it."""
        here = self.position(who)
        last, end = (here.hex, here.hex, *path)[-2:]
        facing = last.direction(end) if path else here.facing
        return self.moved(who, hex=end, facing=facing, height=here.height if height is None else height)

    def put(self, who: FighterId, place: Hex, height: int | None = None) -> "Battlefield":
        """The GM's hand: anyone to any free hex of the map."""
        if not self.terrain.holds(place):
            raise Refusal("That place is off the map.")
        if self.occupant(place) not in (None, who):
            raise Refusal("Someone is already there.")
        if height is not None and not 0 <= height <= MAX_HEIGHT:
            raise Malformed(f"A height must be from 0 to {MAX_HEIGHT} m.")
        if not (old := self.find(who)):
            return self._replace(positions=(*self.positions, Position(who, place, height or 0)))
        return self.moved(who, hex=place, height=old.height if height is None else height)

    def without(self, fighters: Collection[FighterId]) -> "Battlefield":
        if not fighters:
            return self
        return self._replace(positions=tuple(p for p in self.positions if p.who not in fighters))

    def with_door(self, door: Wall, *, is_open: bool) -> "Battlefield":
        return self._replace(opened=self.opened | {door} if is_open else self.opened - {door})

    def pieces(self, wall: Wall) -> Iterator[Wall]:
        """What the holes have left of a wall, for drawing."""
        dx, dy = wall.x2 - wall.x1, wall.y2 - wall.y1
        length, gaps = hypot(dx, dy), []
        for x, y in self.holes if length else ():
            along = ((x - wall.x1) * dx + (y - wall.y1) * dy) / length
            aside = ((x - wall.x1) * dy - (y - wall.y1) * dx) / length
            if abs(aside) < HOLE:
                half = sqrt(HOLE**2 - aside**2)
                gaps.append(((along - half) / length, (along + half) / length))
        start = 0.0
        for low, high in [*sorted(gaps), (1.0, 1.0)]:
            if (end := min(low, 1.0)) > start:
                x1, y1, x2, y2 = (
                    wall.x1 + dx * start,
                    wall.y1 + dy * start,
                    wall.x1 + dx * end,
                    wall.y1 + dy * end,
                )
                yield wall if (start, end) == (0, 1) else wall._replace(x1=x1, y1=y1, x2=x2, y2=y2)
            start = max(start, high)
