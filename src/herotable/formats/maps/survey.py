"""What a brought map's walls and picture say of its ground: what is indoors, narrow, or no place to start."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import groupby, product
from math import ceil, dist, floor

from herotable.engine.map.hexes import HEX, Point
from herotable.engine.map.terrain import MAX_WALLS, Ends, Terrain, Wall
from herotable.formats import pictures

Square = tuple[int, int]
Side = tuple[Square, Square]
"""Between two squares: the western or northern one, and then the other."""
Part = frozenset[Square]

MIDDLE = 0.52
"""Where in a square it is sampled. Just off its centre, which walls often run through."""
INDOORS = 1 / 8
"""The share of the ground that one building must cover."""
FOR_DOORS = 4
"""How many times its size a building counts for if it has doors, since the rock between rooms has none."""


def surveyed(terrain: Terrain, picture: pictures.Picture | None, square: float = HEX) -> Terrain:
    """The terrain with its `indoors`, `starts`, `passages` and `shunned`."""
    grid = _Grid(terrain, square)
    bare = grid.bare(picture) if picture else frozenset()
    rooms = _parts(grid.squares, lambda side: grid.is_open(side) and side not in grid.narrows)
    yards = [room for room in rooms if grid.is_open_air(room)]
    buildings = _parts(grid.squares.difference(*yards), grid.is_passable)
    building = max(
        buildings, key=lambda part: len(part - bare) * FOR_DOORS ** grid.has_door(part), default=frozenset()
    )
    reachable = _parts(grid.squares, grid.is_passable)
    # Where there are doors and none leads out, what lies outside is rock.
    grounds = next(p for p in reachable if building <= p) if grid.has_door(building) else grid.squares
    indoors = len(building - bare) > INDOORS * len(grounds - bare)
    scene = building if indoors else max(yards, key=lambda part: len(part - bare), default=building)
    walked = (part for part in reachable if grid.has_door(part) or scene <= part)
    return terrain.but(
        indoors=indoors,
        starts=grid.starts(scene - bare or scene),
        passages=list(grid.passages(frozenset().union(*walked)))[:MAX_WALLS],
        shunned=list(grid.boxes(bare.union(*yards) if indoors else bare))[:MAX_WALLS],
    )


class _Grid:
    """The squares that a map was drawn on, split or joined until each is from 1 m to 2 m across."""

    def __init__(self, terrain: Terrain, square: float) -> None:
        self.step = square * ceil(1 / square) / ceil(square / HEX)
        self.columns, self.rows = (ceil(far / self.step - MIDDLE) for far in (terrain.width, terrain.height))
        self.squares = frozenset(product(range(self.columns), range(self.rows)))
        full = [wall for wall in terrain.walls if wall.cover == "total"]
        self.doors = {side for wall in full if wall.door for side in self._crossed(wall)}
        self.walls = {side for wall in full if not wall.door for side in self._crossed(wall)} - self.doors
        near_walls = {square for side in self.walls | self.doors for square in side}
        near_walls = {other for square in near_walls for side in _sides(square) for other in side}
        self.narrows = set(filter(self._is_narrow, {side for at in near_walls for side in _sides(at)}))

    def _crossed(self, wall: Wall) -> Iterator[Side]:
        x1, y1, x2, y2 = (metres / self.step - MIDDLE for metres in wall[:4])
        for x, y in _crossings(x1, y1, x2, y2):
            yield (x, y), (x + 1, y)
        for y, x in _crossings(y1, x1, y2, x2):
            yield (x, y), (x, y + 1)

    def is_passable(self, side: Side) -> bool:
        return side not in self.walls and self.squares.issuperset(side)

    def is_open(self, side: Side) -> bool:
        return self.is_passable(side) and side not in self.doors

    def _is_narrow(self, side: Side) -> bool:
        """Whether it is a doorway or in a corridor: it cannot be got round by the squares on either hand."""
        (x, y), (to_x, to_y) = side

        def way_round(hand: int) -> Iterator[Side]:
            near, far = ((at_x + hand * (to_y - y), at_y + hand * (to_x - x)) for at_x, at_y in side)
            return ((min(ends), max(ends)) for ends in (side, (side[0], near), (near, far), (far, side[1])))

        return self.is_passable(side) and not any(all(map(self.is_open, way_round(hand))) for hand in (1, -1))

    def has_door(self, part: Part) -> bool:
        return any(one in part or other in part for one, other in self.doors)

    def is_open_air(self, room: Part) -> bool:
        """Whether the picture's edge bounds much of it. A room with a door may be cut off by the edge."""
        outline = Counter(
            "wall" if side in self.walls or side in self.doors else "edge"
            for square in room
            if square[0] in (0, self.columns - 1) or square[1] in (0, self.rows - 1)
            for side in _sides(square)
            if not self.squares.issuperset(side)
        )
        if outline["edge"] > (self.columns + self.rows) / 2:
            return True
        if not outline["edge"] or self.has_door(room):
            return False
        return 2 * outline["edge"] > sum(side in self.walls for square in room for side in _sides(square))

    def bare(self, picture: pictures.Picture) -> Part:
        """The squares that show water, or nothing at all. A map that is all blue is lit by the moon."""
        colours = pictures.colours(picture, self.columns, self.rows)
        void = {at for at, (*rgb, alpha) in colours.items() if max(rgb) < 16 or alpha < 128}
        water = {at for at, (red, green, blue, _) in colours.items() if blue > max(red + 30, 0.85 * green)}
        found = frozenset(void | water if len(water) < 0.9 * len(colours.keys() - void) else void)
        return found if found != self.squares else frozenset()

    def point(self, square: Square) -> Point:
        return round((square[0] + MIDDLE) * self.step, 3), round((square[1] + MIDDLE) * self.step, 3)

    def starts(self, part: Part) -> list[Point]:
        """A fifth of the way in from each end of its longer side, where there is room."""
        cramped = {square for side in self.narrows for square in side}
        roomy = sorted(part - cramped or part)
        xs, ys = (sorted(along) for along in zip(*roomy, strict=True))
        middle, is_wide = len(roomy) // 2, xs[-1] - xs[0] >= ys[-1] - ys[0]
        ends = (len(roomy) * fifths // 5 for fifths in (1, 4))
        wanted = ((xs[end], ys[middle]) if is_wide else (xs[middle], ys[end]) for end in ends)
        return [self.point(min(roomy, key=partial(dist, at))) for at in wanted]

    def passages(self, walked: Part) -> Iterator[Ends]:
        eastward = [(y, x) for (x, y), (to_x, _) in self.narrows if to_x > x and (x, y) in walked]
        southward = [(x, y) for (x, y), (_, to_y) in self.narrows if to_y > y and (x, y) in walked]
        yield from ((*self.point((first, y)), *self.point((end, y))) for y, first, end in _runs(eastward))
        yield from ((*self.point((x, first)), *self.point((x, end))) for x, first, end in _runs(southward))

    def boxes(self, part: Part) -> Iterator[list[float]]:
        for y, first, end in _runs((y, x) for x, y in part):
            yield [round(self.step * squares, 3) for squares in (first, y, end, y + 1)]


def _crossings(x1: float, y1: float, x2: float, y2: float) -> Iterator[Square]:
    """For each whole `y` that a line passes, the whole `x` just before it."""
    for y in range(ceil(min(y1, y2)), ceil(max(y1, y2))):
        yield floor(x1 + (x2 - x1) * (y - y1) / (y2 - y1)), y


def _sides(square: Square) -> tuple[Side, ...]:
    x, y = square
    return ((x - 1, y), square), ((x, y - 1), square), (square, (x + 1, y)), (square, (x, y + 1))


def _parts(squares: Collection[Square], joins: Callable[[Side], bool]) -> list[Part]:
    left, parts = set(squares), []
    for first in sorted(squares):
        if first in left:
            left.remove(first)
            part = [first]
            for square in part:
                for side in _sides(square):
                    if (other := side[side[0] == square]) in left and joins(side):
                        left.remove(other)
                        part.append(other)
            parts.append(frozenset(part))
    return parts


def _runs(places: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """Places, each a line and how far along it, as runs: the line, the first, and one past the last."""
    for (line, _), run in groupby(enumerate(sorted(places)), lambda one: (one[1][0], one[1][1] - one[0])):
        along = [place[1] for _, place in run]
        yield line, along[0], along[-1] + 1
