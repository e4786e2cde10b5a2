"""Which walls stand between two hexes. What is worked out is remembered for each terrain."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from math import ceil, dist, hypot
from typing import NamedTuple

from herotable.engine.map.battlefield import HOLE, Battlefield, Position
from herotable.engine.map.hexes import CORNER, HEX, Hex, Point
from herotable.engine.map.terrain import COVERS, Cover, Terrain, Thing, Wall
from herotable.engine.map.things import rearranged

CELL = 4
"""The side, in metres, of the squares that walls are filed under."""
REMEMBERED = 100_000
"""How many lines, and crossings on them, a terrain remembers."""
EYES = 1.5
"""Metres from a fighter's feet."""
_RANK = {cover: rank for rank, cover in enumerate(COVERS)}


class Crossing(NamedTuple):
    along: float
    """From 0 at the start of the line to 1 at its end."""
    point: Point
    wall: Wall


Exits = tuple[tuple[Hex, int], ...]
"""Neighbours, each with the steps that it costs to enter."""


class _Ground:
    """A terrain as it was drawn, with every door shut."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.has_low_walls = any(wall.cover != "total" for wall in terrain.walls)
        self._footings = _footings(terrain)
        self._cells: dict[tuple[int, int], list[Wall]] = {}
        self._crossings: dict[tuple[Hex, Hex], tuple[Crossing, ...]] = {}
        self._remembered = 0
        self._steps: dict[Hex, tuple[Hex, int]] = {}
        self.exits: dict[Hex, Exits] = {}
        """Those that have been worked out."""
        for wall in terrain.walls:
            for cell in self._cells_along(*wall[:4]):
                self._cells.setdefault(cell, []).append(wall)

    def crossings(self, start: Hex, end: Hex) -> tuple[Crossing, ...]:
        if not self._cells:
            return ()
        found = self._crossings.get((start, end))
        if found is None:
            if self._remembered > REMEMBERED:
                self._crossings, self._remembered = {}, 0
            cells = self._cells_along(*self._footing(start), *self._footing(end))
            near = {wall for cell in cells for wall in self._cells.get(cell, ())}
            found = self._crossings[start, end] = self.crossed(start, end, near)
            self._remembered += 1 + len(found)
        return found

    def _footing(self, place: Hex) -> Point:
        return self._footings.get(place) or place.centre

    def crossed(self, start: Hex, end: Hex, walls: Collection[Wall]) -> tuple[Crossing, ...]:
        return _crossed(self._footing(start), self._footing(end), walls) if walls else ()

    def work_out_exits(self, place: Hex) -> Exits:
        far = HEX + CORNER if self._footings else HEX
        columns, rows = (range(int((at - far) // CELL), int((at + far) // CELL) + 1) for at in place.centre)
        near = {wall for column in columns for row in rows for wall in self._cells.get((column, row), ())}
        found = self.exits[place] = self.exits_through(place, partial(self.crossed, walls=near))
        return found

    def exits_through(self, place: Hex, between: Callable[[Hex, Hex], tuple[Crossing, ...]]) -> Exits:
        """Climbing a low wall costs one more."""
        found = []
        for other in filter(self.terrain.holds, place.ring(1)):
            crossed = between(place, other)
            if not crossed:  # The six hexes that lead to it share one pair, for a large map has 46,000.
                found.append(self._steps.setdefault(other, (other, 1)))
            elif all(crossing.wall.cover != "total" for crossing in crossed):
                found.append((other, 2))
        return tuple(found)

    def _cells_along(self, x1: float, y1: float, x2: float, y2: float) -> Iterator[tuple[int, int]]:
        if x1 > x2:
            x1, y1, x2, y2 = x2, y2, x1, y1
        slope = (y2 - y1) / (x2 - x1) if x2 - x1 > 1e-6 else None
        right, bottom = self.terrain.width, self.terrain.height
        for column in range(int(max(0, x1 - 0.01) // CELL), int(min(right, x2 + 0.01) // CELL) + 1):
            low, high = y1, y2
            if slope is not None:
                low = y1 + slope * (max(x1, column * CELL - 0.01) - x1)
                high = y1 + slope * (min(x2, column * CELL + CELL + 0.01) - x1)
            if low > high:
                low, high = high, low
            for row in range(int(max(0, low - 0.01) // CELL), int(min(bottom, high + 0.01) // CELL) + 1):
                yield column, row


def _footings(terrain: Terrain) -> Mapping[Hex, Point]:
    """Where a fighter stands in each hex that a passage runs through: on the passage, at a bend if it can."""
    offers = []
    for x1, y1, x2, y2 in terrain.passages:
        parts = ceil(5 * hypot(x2 - x1, y2 - y1)) or 1
        for part in range(parts + 1):
            point = x1 + (x2 - x1) * part / parts, y1 + (y2 - y1) * part / parts
            place = Hex.at(*point)
            offers.append((0 < part < parts, dist(point, place.centre), place, point))
    return {place: point for *_, place, point in sorted(offers, reverse=True)}


def _crossed(start: Point, end: Point, walls: Collection[Wall]) -> tuple[Crossing, ...]:
    (x, y), (to_x, to_y) = start, end
    dx, dy = to_x - x, to_y - y
    # The nudge puts a centre that lies on a wall, or a line through a corner, on one side of it.
    x, y = x + 1.3e-5, y + 0.7e-5
    found = []
    for wall in walls:
        x1, y1, x2, y2 = wall[:4]
        first, second = dx * (y1 - y) - dy * (x1 - x), dx * (y2 - y) - dy * (x2 - x)
        if (first > 0) != (second > 0):
            along = ((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1)) / (second - first)
            if 0 <= along <= 1:
                found.append(Crossing(along, (x + dx * along, y + dy * along), wall))
    return tuple(sorted(found))


@lru_cache(maxsize=1024)
def _beside(wall: Wall) -> frozenset[Hex]:
    """Every hex from which one step might cross a wall."""
    dx, dy = wall.x2 - wall.x1, wall.y2 - wall.y1
    parts = ceil(hypot(dx, dy)) or 1
    along = {Hex.at(wall.x1 + dx * n / parts, wall.y1 + dy * n / parts) for n in range(parts + 1)}
    return frozenset(along.union(*(place.ring(1) for place in along)))


class Walls:
    """The walls of a battlefield as they now stand: doors open, holes made and barriers raised.

    It keeps only what differs from the terrain as drawn, so a door costs the same to open on any map.
    """

    def __init__(
        self, terrain: Terrain, opened: frozenset[Wall], holes: tuple[Point, ...], raised: tuple[Wall, ...]
    ) -> None:
        self.terrain, self._ground = terrain, _ground(terrain)
        self._opened, self._holes, self._raised = opened, holes, raised
        self._exits: dict[Hex, Exits] = {}

    @cached_property
    def _changed(self) -> frozenset[Hex]:
        """The hexes whose exits may not be as they were drawn."""
        holed = (Hex.at(*hole).ring(radius) for hole in self._holes for radius in range(3))
        return frozenset().union(*map(_beside, (*self._opened, *self._raised)), *holed)

    def between(self, start: Hex, end: Hex) -> tuple[Crossing, ...]:
        """The nearest first."""
        found = self._ground.crossings(start, end)
        if found and (self._opened or self._holes):
            found = tuple([c for c in found if c.wall not in self._opened and not self._broken(c.point)])
        if self._raised and (raised := self._ground.crossed(start, end, self._raised)):
            return tuple(sorted(found + raised))
        return found

    def exits(self, place: Hex) -> Exits:
        """Where one step on foot leads."""
        if place not in self._changed:
            found = self._ground.exits.get(place)
            return self._ground.work_out_exits(place) if found is None else found
        found = self._exits.get(place)
        if found is None:
            found = self._exits[place] = self._ground.exits_through(place, self.between)
        return found

    def flights(self, place: Hex) -> Exits:
        """Low walls cost a flyer nothing."""
        exits = self.exits(place)
        if self._ground.has_low_walls or self._raised:
            return tuple([(other, 1) for other, _ in exits])
        return exits

    @cached_property
    def levelled(self) -> "Walls":
        """The same ground with no wall on it."""
        return _walls(Terrain(width=self.terrain.width, height=self.terrain.height), frozenset(), (), ())

    def in_the_way(self, here: Position, there: Position) -> list[Crossing]:
        """The full walls on the straight line between two positions."""
        if not (crossed := self.between(here.hex, there.hex)):
            return []
        top = float("inf") if self.terrain.indoors else self.terrain.wall_height - EYES
        return [
            crossing
            for crossing in crossed
            if crossing.wall.cover == "total"
            and here.height + (there.height - here.height) * crossing.along <= top
        ]

    def cover(self, here: Position, there: Position) -> Cover:
        """What `there` has against `here`. Glass hides nothing."""
        return _cover(self, here.hex, here.height, there.hex, there.height)

    def work_out_cover(self, here: Position, there: Position) -> Cover:
        crossed = self.between(here.hex, there.hex)
        if not crossed:
            return "none"
        if any(crossing.wall.material != "glass" for crossing in self.in_the_way(here, there)):
            return "total"
        if there.height or here.height >= self.terrain.wall_height:
            return "none"
        beside = 1 - 1.25 / here.hex.steps(there.hex)
        low = (c.wall.cover for c in crossed if c.wall.cover != "total" and c.along >= max(0.5, beside))
        return max(low, key=_RANK.__getitem__, default="none")

    def in_reach(self, here: Position, there: Position, reach: int = HEX) -> bool:
        """A difference in height of one hex still leaves neighbours in reach."""
        near = HEX * here.hex.steps(there.hex) <= reach >= abs(here.height - there.height)
        return near and not self.in_the_way(here, there)

    def _broken(self, point: Point) -> bool:
        return any(hypot(point[0] - x, point[1] - y) < HOLE for x, y in self._holes)


_ground = lru_cache(maxsize=16)(_Ground)
_walls = lru_cache(maxsize=64)(Walls)


@lru_cache(maxsize=16384)
def _cover(walls: Walls, start: Hex, start_height: int, end: Hex, end_height: int) -> Cover:
    return walls.work_out_cover(Position("", start, start_height), Position("", end, end_height))


def walls_of(field: Battlefield) -> Walls:
    raised = tuple(wall for zone in field.zones for wall in zone.walls) if field.zones else ()
    return _with_things(field.terrain, field.opened, field.holes, raised, field.things)


@lru_cache(maxsize=64)
def _with_things(
    terrain: Terrain,
    opened: frozenset[Wall],
    holes: tuple[Point, ...],
    raised: tuple[Wall, ...],
    things: tuple[Thing, ...],
) -> Walls:
    cleared, placed = rearranged(terrain, things)
    return _walls(terrain, opened | cleared, holes, raised + placed)
