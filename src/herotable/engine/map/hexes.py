"""The grid. Hexes have a point at the top, and lie in metres from the map's top left, with y downward."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import atan2, degrees, sqrt
from typing import NamedTuple

from herotable.engine.errors import Malformed

Point = tuple[float, float]

HEX = 2
"""Metres from one centre to the next."""
ROW = sqrt(3)
"""Metres from one row to the next."""
CORNER = 2 / ROW
"""Metres from a centre to a corner."""
LEFT, TOP = 1.5, CORNER
"""The centre of hex 0,0. No centre then lies on a whole metre, where maps drawn on squares have walls."""

DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
"""East, and then clockwise. A facing is a place in this list."""
COMPASS = ("east", "south-east", "south-west", "west", "north-west", "north-east")
_WRITTEN = re.compile(r"\s*(-?[0-9]{1,4})\s*,\s*(-?[0-9]{1,4})\s*")


class Hex(NamedTuple):
    """`q` grows to the east, and `r` to the south-east. It is written "q,r"."""

    q: int
    r: int

    def __str__(self) -> str:
        return f"{self.q},{self.r}"

    @classmethod
    def parse(cls, text: str) -> "Hex":
        found = _WRITTEN.fullmatch(text)
        if not found:
            raise Malformed("A place is two whole numbers, such as 3,4.")
        return cls(int(found[1]), int(found[2]))

    @classmethod
    def at(cls, x: float, y: float) -> "Hex":
        """The hex that holds a point."""
        r = (y - TOP) / ROW
        return _nearest((x - LEFT - r) / HEX, r)

    @property
    def centre(self) -> Point:
        return LEFT + HEX * self.q + self.r, TOP + ROW * self.r

    def steps(self, other: "Hex") -> int:
        q, r = self[0] - other[0], self[1] - other[1]
        if q < 0:
            q, r = -q, -r
        return q + r if r > 0 else q if q > -r else -r

    def step(self, direction: int, steps: int = 1) -> "Hex":
        q, r = DIRECTIONS[direction % 6]
        return _new(Hex, (self[0] + q * steps, self[1] + r * steps))

    def angle(self, other: "Hex") -> float:
        """In degrees, clockwise from east."""
        q, r = other.q - self.q, other.r - self.r
        return degrees(atan2(ROW * r, HEX * q + r))

    def direction(self, other: "Hex") -> int:
        return int((self.angle(other) + 30.001) // 60) % 6

    def ring(self, radius: int) -> list["Hex"]:
        q, r = self
        return [_new(Hex, (q + across, r + down)) for across, down in _ring(radius)]

    def ray(self, through: "Hex", steps: int) -> Iterator["Hex"]:
        """The next `steps` hexes on the straight line from here through another."""
        span = self.steps(through)
        q, r = ((through.q - self.q) / span, (through.r - self.r) / span) if span else DIRECTIONS[0]
        # The nudge settles a line that runs along an edge.
        return (_nearest(self.q + q * n + 1e-6, self.r + r * n + 2e-6) for n in range(1, steps + 1))


_new = tuple.__new__


@lru_cache(maxsize=64)
def _ring(radius: int) -> list[Hex]:
    corners = [Hex(0, 0).step(side, radius) for side in range(6)]
    return [corners[side].step(side + 2, along) for side in range(6) for along in range(radius)] or corners[
        :1
    ]


def _nearest(q: float, r: float) -> Hex:
    whole_q, whole_r, whole_s = round(q), round(r), round(-q - r)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
    if off_q > off_r and off_q > off_s:
        return Hex(-whole_r - whole_s, whole_r)
    return Hex(whole_q, -whole_q - whole_s if off_r > off_s else whole_r)
