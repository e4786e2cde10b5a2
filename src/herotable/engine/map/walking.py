"""One fighter's way among the others."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.paths import ANY_DISTANCE, Going, Route, route, spreading
from herotable.engine.map.walls import Crossing, walls_of
from herotable.engine.working import FighterId

STAY = Route((), 0)
DETOUR = 4
"""How many steps out of its way a walker goes to get round other fighters."""


class Walker:
    """Nobody may stop on another's hex, or pass one of the `blockers`. Plans leave the `unnoticed` out."""

    def __init__(
        self,
        field: Battlefield,
        who: FighterId,
        going: Going,
        blockers: Collection[FighterId],
        unnoticed: Collection[FighterId] = (),
    ) -> None:
        self.field, self.going, self.here, self._blockers = field, going, field.position(who), blockers
        if field.hidden and who not in field.hidden:
            unnoticed = field.hidden.union(unnoticed)
        self.taken = {p.hex: p.who for p in field.positions if p.who != who and p.who not in unnoticed}
        self.blocked = {place for place, other in self.taken.items() if other in blockers}

    def stops(self, most: int) -> Iterator[tuple[Hex, int]]:
        """The other hexes that it could stop on, with their costs. The cheapest come first."""
        found = spreading(self.going, self.here.hex, most, self.blocked)
        return ((place, cost) for place, cost in found if cost and place not in self.taken)

    def reach(self, most: int) -> dict[Hex, int]:
        return dict(self.stops(most))

    def to(self, goal: Hex, most: int = ANY_DISTANCE) -> Route | None:
        if goal in self.taken or not self.field.terrain.holds(goal):
            return None
        return route(self.going, self.here.hex, goal, self.blocked, most)

    def up_to(self, there: Position, most: int, reach: int = HEX, height: int | None = None) -> Route | None:
        """The shortest way to a hex from which `there` is in reach, at this `height`."""
        start, walls, best = self.here.hex, walls_of(self.field), None
        height = self.here.height if height is None else height
        if (apart := start.steps(there.hex)) - reach // HEX > most:
            return None
        rings = {min(apart, max(1, reach // HEX)), 1}
        for least, place in sorted((start.steps(p), p) for radius in rings for p in there.hex.ring(radius)):
            if least > most:
                break
            if walls.in_reach(Position("", place, height), there, reach) and (found := self.to(place, most)):
                best, most = found, found.steps - 1
        return best

    def toward(self, goal: Hex, most: int) -> Route:
        """As far as `most` steps go on the way to a goal, which may be taken or far off."""
        start, cost, best = self.here.hex, 0, STAY
        way = route(self.going, start, goal) or STAY
        if not self.blocked.isdisjoint(way.hexes[: min(most, len(way.hexes) - 1)]):
            way = route(self.going, start, goal, self.blocked, way.steps + DETOUR) or way
        for number, (place, following) in enumerate(pairwise((start, *way.hexes)), 1):
            cost += 1 if way.steps == len(way.hexes) else dict(self.going(place))[following]
            if cost > most or following in self.blocked:
                break
            if following not in self.taken:
                best = Route(way.hexes[:number], cost)
        return best if best.hexes or not way.hexes else self._round_the_crowd(goal, min(most, DETOUR))

    def _round_the_crowd(self, mark: Hex, most: int) -> Route:
        nearest = min(self.reach(most), key=mark.steps, default=None)
        closer = nearest and mark.steps(nearest) < mark.steps(self.here.hex)
        return (nearest and closer and self.to(nearest, most)) or STAY

    def walked(self, hexes: tuple[Hex, ...]) -> tuple[Hex, ...]:
        """How much of a path is made, once the unnoticed turn out to be on it."""
        if len(self.taken) == len(self.field.positions) - 1:
            return hexes
        others = {p.hex: p.who for p in self.field.positions if p is not self.here}
        met = (
            n
            for n, place in enumerate(hexes)
            if place not in self.taken and others.get(place) in self._blockers
        )
        end = next(met, len(hexes))
        while end and hexes[end - 1] in others:
            end -= 1
        return hexes[:end]


class Tumble(NamedTuple):
    """One hex of an unwilling flight, and what is met on entering it."""

    hex: Hex
    walls: list[Crossing]
    occupant: FighterId | None
    free: bool
    """Whether it could end here. The hidden are not run into, and are left for `placed` to move aside."""


def hurled(field: Battlefield, who: FighterId, away_from: Hex, steps: int) -> Iterator[Tumble]:
    """Straight away from a hex, as far as the edge of the map. From its own hex, a fighter goes backward."""
    here, walls = field.position(who), walls_of(field)
    q, r = here.hex
    onward = (
        Hex(2 * q - away_from.q, 2 * r - away_from.r)
        if away_from != here.hex
        else here.hex.step(here.facing + 3)
    )
    others = {p.hex: p for p in field.positions if p is not here and p.who not in field.hidden}
    for place in here.hex.ray(onward, steps):
        if not field.terrain.holds(place):
            return
        there, other = Position(who, place, here.height), others.get(place)
        met = other and abs(other.height - here.height) < HEX
        yield Tumble(place, walls.in_the_way(here, there), other.who if other and met else None, not other)
        here = there
