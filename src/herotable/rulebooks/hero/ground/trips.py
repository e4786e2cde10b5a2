"""A fighter's way across the map, by one mode of movement."""

from collections.abc import Collection, Iterator
from math import hypot, isqrt
from typing import NamedTuple

from herotable.engine.map.areas import Area
from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.paths import Route, flying
from herotable.engine.map.walking import Walker
from herotable.engine.map.walls import walls_of
from herotable.engine.records import record
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter
from herotable.rulebooks.hero.ground.materials import MATERIALS
from herotable.rulebooks.hero.ground.memo import per_fight
from herotable.rulebooks.hero.ground.modes import (
    ALOFT,
    FLIGHT,
    GLIDING,
    LEAPING,
    STRAIGHT,
    TELEPORTATION,
    TUNNELING,
    rates,
)
from herotable.rulebooks.hero.ground.senses import unperceived
from herotable.rulebooks.hero.ground.shapes import reach_of

GLIDE_SINKS = 2
LEGS = 5
"""A flyer turns 60° at a time, a fifth of its move apart."""


@record
class Trip(NamedTuple):
    mode: str
    hexes: tuple[Hex, ...]
    height: int
    """Where it ends."""
    steps: int
    """What it costs, in hexes."""
    halves: int
    multiple: int = 1
    """More than 1 for noncombat movement."""

    @property
    def is_slow(self) -> bool:
        """Noncombat Teleportation takes an extra Phase."""
        return self.multiple > 1 and self.mode == TELEPORTATION

    @property
    def metres_paid(self) -> int:
        """Noncombat movement costs what it would before the multiple."""
        return -(-HEX * self.steps // self.multiple)


def steps_in(rate: int, halves: int) -> int:
    """A half move is half the rate. Both round up to hexes."""
    return -(-rate * min(halves, FULL_PHASE) // (FULL_PHASE * HEX))


class Mover:
    """One fighter about to move by one mode, to end at `height`."""

    def __init__(
        self,
        fight: Fight,
        field: Battlefield,
        me: Fighter,
        mode: str,
        height: int | None = None,
        unseen: Collection[FighterId] = (),
    ) -> None:
        self.field, self.me, self.mode, self.walls = field, me, mode, walls_of(field)
        here = self.here = field.position(me.id)
        self.rate = rates(me, here.height).get(mode, 0)
        self.height = here.height if height is None or mode not in (FLIGHT, TELEPORTATION) else height
        rise = self.height - here.height
        self.climb = -(-(2 * rise if rise > 0 and mode == FLIGHT else abs(rise)) // HEX)
        if mode == GLIDING:
            self.height = max(0, here.height - GLIDE_SINKS)
        ghostly = bool(lacks(me, "substance"))
        terrain, top = field.terrain, max(here.height, self.height)
        over = mode in ALOFT and top >= terrain.wall_height and not terrain.indoors
        going = flying(self.walls, over or ghostly) if mode in ALOFT or ghostly else self.walls.exits
        foes: Collection[FighterId] = ()
        if not (ghostly or top or mode in STRAIGHT):
            side, aloft = me.side, [p.who for p in field.positions if p.height]
            foes = {f.id for f in fight.fighters if f.side != side and not (f.prone or f.dead or f.withdrawn)}
            foes.difference_update(aloft)
        self.walker = Walker(field, me.id, going, foes, (*unseen, *unperceived(fight, me)))

    def flat(self, halves: int, multiple: int = 1) -> int:
        """The hexes that it can cover, once the change of height is paid for. Below 0 if that cannot be."""
        most = steps_in(self.rate * multiple, halves)
        return isqrt(most**2 - self.climb**2) if most >= self.climb else -1

    def stops(self, halves: int) -> Iterator[tuple[Hex, int]]:
        """Where it could stop, with the steps that each takes. The nearest come first."""
        most, start = self.flat(halves), self.here.hex
        if self.mode not in STRAIGHT:
            stops = self.walker.stops(most)
            return (stop for stop in stops if self.can_turn(*stop)) if self.mode == FLIGHT else stops
        near = sorted(Area("radius", start, most).spanned(self.field.terrain), key=start.steps)
        return ((place, start.steps(place)) for place in near if place != start and self._is_clear(place))

    def to(self, place: Hex, halves: int, multiple: int = 1) -> Trip | None:
        most = self.flat(halves, multiple)
        way = self._straight(place, most) if self.mode in STRAIGHT else self.walker.to(place, most)
        return self.trip(way, multiple) if way and self.can_turn(place, way.steps) else None

    def up_to(self, there: Position, halves: int, reach: int) -> Trip | None:
        most = self.flat(halves)
        if self.mode not in STRAIGHT:
            way = self.walker.up_to(there, most, reach, self.height)
            return (
                self.trip(way) if way and self.can_turn((self.here.hex, *way.hexes)[-1], way.steps) else None
            )
        beside = sorted(there.hex.ring(1), key=self.here.hex.steps)
        ends = (end for end in beside if self.walls.in_reach(Position("", end, self.height), there, reach))
        return next(filter(None, (self.to(end, halves) for end in ends)), None)

    def can_turn(self, place: Hex, steps: int) -> bool:
        """The tightest flight is five sides of a hexagon, which ends a fifth of its length away."""
        return (
            self.mode != FLIGHT or self.me.sheet.no_turn_mode or steps // LEGS <= self.here.hex.steps(place)
        )

    def trip(self, way: Route, multiple: int = 1) -> Trip:
        halves = 1 if way.steps <= self.flat(1) and multiple == 1 else FULL_PHASE
        return Trip(self.mode, way.hexes, self.height, round(hypot(way.steps, self.climb)), halves, multiple)

    def _straight(self, place: Hex, most: int) -> Route | None:
        start = self.here.hex
        if (steps := start.steps(place)) > most or not (
            self.field.terrain.holds(place) and self._is_clear(place)
        ):
            return None
        return Route((place,) if self.mode == TELEPORTATION else tuple(start.ray(place, steps)), steps)

    def _is_clear(self, place: Hex) -> bool:
        if place in self.walker.taken:
            return False
        terrain, sheet = self.field.terrain, self.me.sheet
        if self.mode == LEAPING and not terrain.indoors and terrain.wall_height <= self.rate // 2:
            return True
        walls = [c.wall for c in self.walls.in_the_way(self.here, Position("", place, self.height))]
        if self.mode == TELEPORTATION:
            return all(wall.material == "glass" for wall in walls)
        if self.mode == TUNNELING:
            digs = (self.me.values["TUNNELING"] // HEX if sheet.edition == 5 else 1) + sheet.tunneling_defense
            return all(MATERIALS[wall.material].pd <= digs for wall in walls)
        return not walls


@per_fight
def mover_of(
    fight: Fight, who: FighterId, mode: str, height: int | None, unseen: frozenset[FighterId]
) -> Mover:
    assert fight.battlefield
    return Mover(fight, fight.battlefield, fight.fighter(who), mode, height, unseen)


@per_fight
def closing(
    fight: Fight, who: FighterId, target: FighterId, unseen: frozenset[FighterId], charging: bool
) -> Trip | None:
    """The way into reach of a target: in a half move, or for a charge in all the movement that is left."""
    field, me = fight.battlefield, fight.fighter(who)
    assert field
    here, there = field.position(who), field.position(target)
    halves, reach = (me.halves or FULL_PHASE, HEX) if charging else (1, reach_of(me))
    apart = here.hex.steps(there.hex) - reach // HEX
    height = here.height if abs(here.height - there.height) <= reach else there.height
    for mode, rate in rates(me, here.height).items():
        usable = (
            mode != TUNNELING and not (charging and mode == TELEPORTATION) and apart <= steps_in(rate, halves)
        )
        if usable and (trip := mover_of(fight, who, mode, height, unseen).up_to(there, halves, reach)):
            return trip
    return None
