"""The shapes of areas. A hex is inside if its centre is, and no wall shelters it."""

from collections.abc import Iterator
from math import cos, radians, sin
from typing import Literal, NamedTuple

from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import HEX, ROW, Hex
from herotable.engine.map.terrain import Terrain
from herotable.engine.map.walls import walls_of
from herotable.engine.records import record

SLACK = 0.01
"""A centre that lies on the edge is inside."""


@record
class Area(NamedTuple):
    shape: Literal["radius", "cone", "line", "square", "cluster"]
    origin: Hex
    size: int
    """In hexes: how far it runs beyond the origin, the side of a square, or the number in a cluster."""
    heading: float = 0
    width: int = 0
    """The degrees of a cone, or the hexes across a line."""
    height: int = 0

    def spans(self, place: Hex) -> bool:
        """Walls aside."""
        steps = self.origin.steps(place)
        if self.shape == "radius":
            return steps <= self.size
        if self.shape == "cluster":
            within = 3 * steps * (steps - 1) + 1 if steps else 0
            return within < self.size and within + self.origin.ring(steps).index(place) < self.size
        if self.shape == "square":
            (x, y), (from_x, from_y) = place.centre, self.origin.centre
            return all(-self.size < apart - SLACK <= self.size for apart in (x - from_x, y - from_y))
        if steps > self.size or not steps:
            return steps <= self.size
        if self.shape == "cone":
            return abs((self.origin.angle(place) - self.heading + 180) % 360 - 180) <= self.width / 2 + SLACK
        q, r, heading = place.q - self.origin.q, place.r - self.origin.r, radians(self.heading)
        x, y = HEX * q + r, ROW * r
        aside = y * cos(heading) - x * sin(heading)
        return x * cos(heading) + y * sin(heading) > SLACK and -self.width < aside - SLACK <= self.width

    def holds(self, field: Battlefield, position: Position) -> bool:
        tall = HEX * max(1, self.size if self.shape in ("radius", "cone") else 1)
        return (
            self.spans(position.hex)
            and abs(position.height - self.height) <= tall
            and not walls_of(field).in_the_way(Position("", self.origin, self.height), position)
        )

    def inside(self, field: Battlefield) -> list[Position]:
        """The nearest to the origin first."""
        steps, far = self.origin.steps, self.size
        found = [p for p in field.positions if steps(p.hex) <= far and self.holds(field, p)]
        return sorted(found, key=lambda position: self.origin.steps(position.hex))

    def spanned(self, terrain: Terrain) -> Iterator[Hex]:
        """Its hexes on the map, walls aside."""
        (q, r), far = self.origin, int(self.size**0.5) + 1 if self.shape == "cluster" else self.size
        for row in range(max(0, r - far), min(int(terrain.height / ROW), r + far) + 1):
            for column in range(
                max(-row // 2 - 1, q - far), min(int(terrain.width - row) // HEX, q + far) + 1
            ):
                if terrain.holds(place := Hex(column, row)) and self.spans(place):
                    yield place

    def hexes(self, field: Battlefield) -> frozenset[Hex]:
        places = (Position("", place, self.height) for place in self.spanned(field.terrain))
        return frozenset(position.hex for position in places if self.holds(field, position))
