"""Finding a way from hex to hex."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from herotable.engine.map.hexes import Hex
from herotable.engine.map.walls import Exits, Walls

Going = Callable[[Hex], Exits]
"""A way of getting about, such as `Walls.exits`."""

ANY_DISTANCE = 100_000


class Route(NamedTuple):
    hexes: tuple[Hex, ...]
    """Without the one that it starts from."""
    steps: int
    """What it costs, in hexes."""


def spreading(going: Going, start: Hex, most: int, blocked: Container[Hex] = ()) -> Iterator[tuple[Hex, int]]:
    """Every hex within `most` steps, with its cost, cheapest first."""
    costs, due = {start: 0}, defaultdict(list, {0: [start]})
    while due and (cost := min(due)) <= most:
        for place in due.pop(cost):
            if costs[place] == cost:
                yield place, cost
                for other, step in going(place) if cost < most else ():
                    if cost + step < costs.get(other, most + 1) and other not in blocked:
                        costs[other] = cost + step
                        due[cost + step].append(other)


def flood(going: Going, start: Hex, most: int, blocked: Container[Hex] = ()) -> dict[Hex, int]:
    return dict(spreading(going, start, most, blocked))


def route(
    going: Going, start: Hex, goal: Hex, blocked: Collection[Hex] = (), most: int = ANY_DISTANCE
) -> Route | None:
    """The cheapest way that enters no `blocked` hex before the goal, if it costs at most `most`."""
    if start.steps(goal) > most:
        return None
    # The way on an empty map is usually free, and is asked for again and again.
    found = _on_empty_map(going, start, goal, most)
    if found and any(place in blocked for place in found.hexes[:-1]):
        return _search(going, start, goal, most, blocked)
    return found


def _search(going: Going, start: Hex, goal: Hex, most: int, blocked: Container[Hex] = ()) -> Route | None:
    """A*. Of equal ways it takes the one nearest to the straight line."""
    goal_q, goal_r = goal
    line_q, line_r = start.q - goal_q, start.r - goal_r
    costs, came_from = {start: 0}, {start: start}
    frontier = [(0, 0, 0, start)]
    while frontier:
        place = heappop(frontier)[3]
        cost = costs[place]
        if place == goal:
            hexes = []
            while place != start:
                hexes.append(place)
                place = came_from[place]
            return Route(tuple(reversed(hexes)), cost)
        for other, step in going(place):
            if cost + step < costs.get(other, ANY_DISTANCE) and (other not in blocked or other == goal):
                q, r = other[0] - goal_q, other[1] - goal_r
                left = (abs(q) + abs(r) + abs(q + r)) // 2
                if cost + step + left <= most:
                    costs[other], came_from[other] = cost + step, place
                    heappush(frontier, (cost + step + left, left, abs(q * line_r - r * line_q), other))
    return None


_on_empty_map = lru_cache(maxsize=8192)(_search)


def flying(walls: Walls, above_walls: bool) -> Going:
    return walls.levelled.exits if above_walls else walls.flights
