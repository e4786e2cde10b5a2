"""Universal VTT files, as Dungeondraft, DungeonFog and Arkenforge export them."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import dist
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from herotable.engine.errors import Malformed
from herotable.engine.files import check_size
from herotable.engine.models import explain
from herotable.formats import pictures
from herotable.formats.sniffing import begins_with

MAX_UVTT = 200 * 2**20
MAX_POINTS = 200_000
"""In the file, before they are simplified."""
MAX_SEGMENTS = 2000
MAX_DOORS = 500
TINY = 0.25
DOORWAY = 0.3
"""How far apart, in squares, two portals may lie and still be in one doorway."""
TOLERANCES = (0.04, 0.1, 0.25, 0.5)
"""How far, in squares, a simplified wall may stray. The first that leaves few enough segments is used."""
RUN = 200
"""A line is simplified this many points at a time, since the worst case grows with the square."""

_TOO_MANY = f"The map has too many walls: the limit is {MAX_SEGMENTS:,} segments, once simplified."
_TOO_DETAILED = f"The map is too detailed: the limit is {MAX_POINTS:,} points."

Point = tuple[float, float]
Segment = tuple[Point, Point]
Line = list[Point]


class Plan(NamedTuple):
    """A file's map, in metres from its picture's top left."""

    width: float
    height: float
    walls: list[Segment]
    doors: list[tuple[Segment, bool]]
    """Each with whether it is closed."""
    windows: list[Segment]
    objects: list[Line]
    image: str
    """The picture, in base64."""
    left_out: int
    """How many walls and doors lay outside the picture."""

    @property
    def remark(self) -> str:
        what = "wall or door lies" if self.left_out == 1 else "walls or doors lie"
        return f"Left out: {self.left_out} {what} outside the picture." if self.left_out else ""

    def backdrop(self) -> tuple[pictures.Picture | None, str]:
        """The picture, or else why the map must do without. Its walls are worth having alone."""
        try:
            return pictures.backdrop(pictures.from_text(self.image), MAX_UVTT) if self.image else None, ""
        except Malformed as why:
            return None, f"The map comes without its picture. {why}"


_Number = Annotated[float, Field(ge=-1e6, le=1e6, allow_inf_nan=False)]


class _Point(BaseModel):
    x: _Number
    y: _Number


class _Resolution(BaseModel):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point


class _Portal(BaseModel):
    bounds: list[_Point] = Field(min_length=2)
    closed: bool = True


class _File(BaseModel):
    format: object = None
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = Field(None, fail_fast=True)
    objects_line_of_sight: list[list[_Point]] | None = Field(None, fail_fast=True)
    portals: list[_Portal] | None = Field(None, fail_fast=True)
    image: str | None = None

    @property
    def has_windows(self) -> bool:
        """Dungeondraft, whose versions are below 1, says `closed` of whatever stops light."""
        return str(self.format).startswith("0")


def is_uvtt(data: bytes) -> bool:
    return begins_with(data, b"{")


def parse_uvtt(data: bytes, square: float = 2) -> Plan:
    if not 0.1 <= square <= 100:
        raise Malformed("A square must be from 0.1 to 100 metres.")
    file = _parsed(data)
    origin, size = file.resolution.map_origin, file.resolution.map_size
    if min(size.x, size.y) <= 0:
        raise Malformed("The map has no size: its map_size must be more than 0 each way.")
    corner = (size.x * square, size.y * square)

    def inside(lines: Iterable[list[_Point]] | None) -> list[Segment | None]:
        placed = (
            [((p.x - origin.x) * square, (p.y - origin.y) * square) for p in line] for line in lines or ()
        )
        return [_clipped(a, b, corner) for line in placed for a, b in pairwise(line) if a != b]

    if _too_many(file.line_of_sight):
        raise Malformed(_TOO_MANY)
    walls = inside(file.line_of_sight)
    doors = [(d, p.closed) for p in file.portals or () for d in inside([[p.bounds[0], p.bounds[-1]]])]
    objects = None if _too_many(file.objects_line_of_sight) else file.objects_line_of_sight
    outlines = _joined(filter(None, inside(objects)))
    portals = _one_a_doorway([(door, closed) for door, closed in doors if door], DOORWAY * square)
    return Plan(
        *_rounded(corner),
        walls=_few(_joined(filter(None, walls)), square),
        doors=[(door, closed) for door, closed in portals if closed or not file.has_windows],
        windows=[window for window, closed in portals if file.has_windows and not closed],
        objects=[_simplified(line, TOLERANCES[1] * square) for line in outlines],
        image=file.image or "",
        left_out=walls.count(None) + sum(not door for door, _ in doors),
    )


def _parsed(data: bytes) -> _File:
    check_size(len(data), MAX_UVTT)
    if data.count(b"{") + data.count(b"[") + data.count(b",") // 4 > 2 * MAX_POINTS:  # Before any is read.
        raise Malformed(_TOO_DETAILED)
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise Malformed(
            f"The file is not a Universal VTT map: it is not JSON, or is cut short{where}."
        ) from None
    if not isinstance(fields, dict) or "resolution" not in fields:
        raise Malformed("The file is not a Universal VTT map: it has no “resolution”.")
    try:
        file = _File.model_validate(fields)
    except ValidationError as error:
        raise Malformed(f"The map is damaged. {explain(error)[:300]}") from None
    if len(file.portals or ()) > MAX_DOORS:
        raise Malformed(f"The map has too many doors: the limit is {MAX_DOORS}.")
    if sum(map(len, [*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())])) > MAX_POINTS:
        raise Malformed(_TOO_DETAILED)
    return file


def _too_many(lines: list[list[_Point]] | None) -> bool:
    """Whether there is so much that is not tiny that simplifying it would be a waste of time."""
    long = (abs(a.x - b.x) + abs(a.y - b.y) > 2 * TINY for line in lines or () for a, b in pairwise(line))
    return sum(long) > 10 * MAX_SEGMENTS


def _rounded(point: Point) -> Point:
    return round(point[0], 6) + 0.0, round(point[1], 6) + 0.0


def _clipped(a: Point, b: Point, corner: Point) -> Segment | None:
    """The part of a segment that is on the picture, edges included."""
    first, last = 0.0, 1.0
    for start, end, limit in zip(_rounded(a), _rounded(b), _rounded(corner), strict=True):
        if start != end:
            low, high = sorted((-start / (end - start), (limit - start) / (end - start)))
            first, last = max(first, low), min(last, high)
        elif not 0 <= start <= limit:
            return None
    if first >= last:
        return None
    one, other = (_rounded((a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1]))) for t in (first, last))
    return one, other


def _one_a_doorway(portals: list[tuple[Segment, bool]], slack: float) -> list[tuple[Segment, bool]]:
    """A door and its frame are the wider of the two, shut if either is. Double doors stay two."""
    kept: dict[Segment, bool] = {}
    for portal, closed in sorted(portals, key=lambda portal: -dist(*portal[0])):
        near = min(slack, dist(*portal) / 2)
        doorway = next((wider for wider in kept if all(_off(end, *wider) <= near for end in portal)), portal)
        kept[doorway] = kept.get(doorway, False) or closed
    return [(portal, kept[portal]) for portal in dict(portals) if portal in kept]


def _off(point: Point, a: Point, b: Point) -> float:
    """How far a point is from a segment."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = min(1, max(0, ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)))
    return dist(point, (a[0] + along * dx, a[1] + along * dy))


def _joined(segments: Iterable[Segment]) -> list[Line]:
    """Some programs write each segment as a line of its own, in any order."""
    starts: dict[Point, list[Point]] = {}
    segments = list(segments)
    for a, b in segments:
        starts.setdefault(a, []).append(b)
    for ends in starts.values():
        ends.reverse()
    lines: list[Line] = []
    ending: dict[Point, Line] = {}
    for a, _ in segments:
        if starts[a]:
            if not (line := ending.pop(a, [])):
                lines.append(line := [a])
            while starts.get(line[-1]):
                line.append(starts[line[-1]].pop())
            ending[line[-1]] = line
    return lines


def _few(lines: list[Line], square: float) -> list[Segment]:
    for tolerance in TOLERANCES:
        gentle = tolerance == TOLERANCES[0]
        lines = [
            line
            if gentle and all(dist(a, b) >= TINY * square for a, b in pairwise(line))
            else _simplified(line, tolerance * square)
            for line in lines
        ]
        segments = [(a, b) for line in lines for a, b in pairwise(line) if a != b]
        if len(segments) <= MAX_SEGMENTS:
            return segments
        if len(lines) > MAX_SEGMENTS or len(segments) > 20 * MAX_SEGMENTS:
            break
    raise Malformed(_TOO_MANY)


def _simplified(line: Line, tolerance: float) -> Line:
    spaced = line[:1]
    for point in line[1:-1]:
        if dist(point, spaced[-1]) > tolerance / 2:
            spaced.append(point)
    spaced.append(line[-1])
    runs = (spaced[at : at + RUN + 1] for at in range(0, len(spaced) - 1, RUN))
    return [line[0], *(point for run in runs for point in _corners(run, tolerance))]


def _corners(run: Line, tolerance: float) -> Iterator[Point]:
    """Douglas and Peucker's method. It leaves out the first point."""
    offs = enumerate((_off(point, run[0], run[-1]) for point in run[1:-1]), 1)
    # Of corners that are about as far off, the middle one halves the work.
    ranked = ((round(off / tolerance, 1), -abs(2 * n - len(run)), n) for n, off in offs)
    far, _, at = max(ranked, default=(0, 0, 0))
    if far <= 1:
        yield run[-1]
    else:
        yield from _corners(run[: at + 1], tolerance)
        yield from _corners(run[at:], tolerance)
