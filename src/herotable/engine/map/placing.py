"""Finding a place for those who have none."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache, partial
from itertools import chain
from math import atan2, cos, dist, pi, sin

from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.paths import Going, flood
from herotable.engine.map.terrain import MAX_METRES, Terrain
from herotable.engine.map.walls import Exits, Walls, walls_of
from herotable.engine.working import FighterId

NEARBY = (0, 2, 6)
"""The steps within which a free hex is looked for on foot, before walls are disregarded."""
APART = 8
"""Metres from the middle of open ground to where each side gathers."""
ELBOW_ROOM = 3
"""The hexes from one newcomer to the next, where there is room."""
BLAST = 4
"""The radius, in hexes, of the largest common area."""
RANKS = 14
"""The steps from the first of a side within which the rest spread out."""


def placed(
    field: Battlefield,
    sides: Mapping[FighterId, str],
    beside: Mapping[FighterId, FighterId] | None = None,
    invisible: Container[FighterId] = (),
) -> Battlefield:
    """The field with just these fighters on it, in this order. A newcomer falls in with its side.

    `beside` says whom a newcomer goes near instead. The `invisible` come after the rest, and the hidden
    last. They give way, so that nobody else's place depends on them.
    """
    terrain = field.terrain
    kept = {p.who: p for p in field.positions if p.who in sides and terrain.holds(p.hex)}
    if len(kept) == len(sides) and all_placed(field, [*sides]):
        return field
    in_turn = sorted(sides, key=lambda who: (who in field.hidden, who in invisible, who not in kept))
    teams = list(dict.fromkeys(sides[who] for who in sorted(sides, key=lambda who: who in field.hidden)))
    done: dict[FighterId, Position] = {}
    for who in in_turn:
        if not (wanted := kept.get(who)):
            friends = [p.hex for p in done.values() if sides[p.who] == sides[who]]
            foes = [p.hex for p in done.values() if sides[p.who] != sides[who]]
            start, ahead = _start(field, teams.index(sides[who]))
            leader = done.get((beside or {}).get(who, ""))
            place = leader.hex if leader else _in_line(field, start, ahead, friends, foes)
            wanted = Position(who, place, 0, start.direction(ahead))
        done[who] = wanted._replace(hex=free_near(field, wanted.hex, {p.hex for p in done.values()}))
    return field._replace(positions=tuple(done[who] for who in sides))


def all_placed(field: Battlefield, fighters: list[FighterId]) -> bool:
    """Whether the field has just these fighters, in this order, each on a hex of its own."""
    return [*field.places] == fighters and len(field.occupants) == len(field.positions) == len(fighters)


def free_near(field: Battlefield, place: Hex, taken: Container[Hex]) -> Hex:
    """The nearest free hex, on the same side of the walls if it can be, or `place` itself on a full map."""
    terrain, exits = field.terrain, walls_of(field).exits
    on_foot = (found for steps in NEARBY for found in flood(exits, place, steps))
    radii = range(min(MAX_METRES, int(terrain.width + terrain.height)))
    anywhere = (found for radius in radii for found in place.ring(radius))
    return next(
        (found for found in chain(on_foot, anywhere) if found not in taken and terrain.holds(found)), place
    )


def _start(field: Battlefield, team: int) -> tuple[Hex, Hex]:
    """Where a side gathers, and the place that it faces."""
    terrain = field.terrain
    starts = [Hex.at(*start) for start in terrain.starts]
    if team < len(starts) > 1:
        return starts[team], starts[team == 0]
    xs, ys = (
        zip(*terrain.starts, strict=True) if len(starts) > 1 else ((0, terrain.width), (0, terrain.height))
    )
    x, y = sum(xs) / len(xs), sum(ys) / len(ys)
    angle = atan2(ys[1] - ys[0], xs[1] - xs[0]) if len(starts) > 1 else 0
    angle += pi * (1, 0, 1.5, 0.5)[team % 4] + team // 4 * pi / 4
    to_x, to_y = x + APART * cos(angle), y + APART * sin(angle)
    start = Hex.at(min(max(to_x, 1), terrain.width - 1), min(max(to_y, 1), terrain.height - 1))
    if team < len(starts):
        start = starts[team]
    elif starts:  # Not in the rock beside them.
        start = min(_ground(_unlocked(field), starts[0], starts[0].steps(start) + RANKS), key=start.steps)
    return start, Hex.at(x, y)


def _in_line(field: Battlefield, start: Hex, ahead: Hex, friends: list[Hex], foes: list[Hex]) -> Hex:
    """A place abreast of a side's first fighter. In a small room they close up, and then fill the next."""
    first, heading = friends[0] if friends else start, start.angle(ahead) * pi / 180
    shut, unlocked = walls_of(field), _unlocked(field)
    exposed = _in_one_blast(friends)
    for walls, room, risky in (
        (shut, ELBOW_ROOM, exposed),
        (shut, 2, exposed),
        (shut, 2, ()),
        (unlocked, 2, ()),
        (unlocked, 1, ()),
    ):
        crowded = _around(friends, room - 1).union(_around(foes, 2 * room - 2), risky)
        if place := next((p for p in _ranks(walls, first, heading) if p not in crowded), None):
            return place
    return first


def _in_one_blast(friends: list[Hex]) -> set[Hex]:
    """Where one more would let a single area catch over three, and well over half of the side."""
    caught = Counter(origin for friend in friends for origin in _around([friend], BLAST))
    most = max(3, (len(friends) + 3) // 2)
    return _around((origin for origin, number in caught.items() if number >= most), BLAST)


def _around(places: Iterable[Hex], steps: int) -> set[Hex]:
    return {near for place in places for radius in range(steps + 1) for near in place.ring(radius)}


def _unlocked(field: Battlefield) -> Walls:
    return walls_of(field._replace(opened=frozenset(wall for wall in field.terrain.walls if wall.door)))


@lru_cache(maxsize=64)
def _ranks(walls: Walls, first: Hex, heading: float) -> list[Hex]:
    """The ground near a hex, best first: abreast of it, then behind it, and least of all in front."""
    (x, y), costs = first.centre, _ground(walls, first, RANKS)

    def out_of_line(place: Hex) -> float:
        to_x, to_y = place.centre
        forward = (to_x - x) * cos(heading) + (to_y - y) * sin(heading)
        detour = HEX * (costs[place] - first.steps(place))
        hemmed_in = HEX * (6 - len(_level(walls, place)))
        return dist((x, y), (to_x, to_y)) + max(2 * forward, -forward) + detour + hemmed_in

    return sorted(costs, key=lambda place: (place != first, out_of_line(place)))


def _ground(walls: Walls, start: Hex, steps: int) -> dict[Hex, int]:
    """The fit places to start in that can be walked to without climbing, each with its cost."""
    level: Going = partial(_level, walls)
    costs = flood(level, start, steps)
    costs = costs if len(costs) > len(start.ring(1)) else flood(walls.exits, start, steps)  # Down off a car.
    return {place: cost for place, cost in costs.items() if not _is_shunned(walls.terrain, place)} or costs


def _level(walls: Walls, place: Hex) -> Exits:
    return tuple(way for way in walls.exits(place) if way[1] == 1)


def _is_shunned(terrain: Terrain, place: Hex) -> bool:
    x, y = place.centre
    return any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in terrain.shunned)
