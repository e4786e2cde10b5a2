"""Finding a place for those who have none."""

from collections.abc import Container, Mapping
from itertools import chain
from math import cos, pi, sin

from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import Hex
from herotable.engine.map.paths import flood
from herotable.engine.map.terrain import MAX_METRES, Terrain
from herotable.engine.map.walls import walls_of
from herotable.engine.working import FighterId

NEARBY = (0, 2, 6)
"""The steps within which a free hex is looked for on foot, before walls are disregarded."""
APART = 8
"""Metres from the middle of open ground to where each side gathers."""


def placed(
    field: Battlefield,
    sides: Mapping[FighterId, str],
    beside: Mapping[FighterId, FighterId] | None = None,
    invisible: Container[FighterId] = (),
) -> Battlefield:
    """The field with just these fighters on it, in this order. A newcomer goes near its side.

    `beside` says whom a newcomer goes near instead. The `invisible` come after the rest, and the hidden
    last. They give way, so that nobody else's place depends on them.
    """
    terrain = field.terrain
    kept = {p.who: p for p in field.positions if p.who in sides and terrain.holds(p.hex)}
    if len(kept) == len(sides) and all_placed(field, [*sides]):
        return field
    in_turn = sorted(sides, key=lambda who: (who in field.hidden, who in invisible, who not in kept))
    teams = list(dict.fromkeys(sides[who] for who in sorted(sides, key=lambda who: who in field.hidden)))
    middle = Hex.at(terrain.width / 2, terrain.height / 2)
    done: dict[FighterId, Position] = {}
    for who in in_turn:
        friend = next((p.hex for p in done.values() if sides[p.who] == sides[who]), None)
        leader = done.get((beside or {}).get(who, ""))
        start = (leader.hex if leader else friend) or _start(terrain, teams.index(sides[who]))
        wanted = kept.get(who) or Position(who, start, 0, start.direction(middle))
        done[who] = wanted._replace(hex=free_near(field, wanted.hex, {p.hex for p in done.values()}))
    return field._replace(positions=tuple(done[who] for who in sides))


def all_placed(field: Battlefield, fighters: list[FighterId]) -> bool:
    """Whether the field has just these fighters, in this order, each on a hex of its own."""
    positions = field.positions
    return [p.who for p in positions] == fighters and len({p.hex for p in positions}) == len(fighters)


def free_near(field: Battlefield, place: Hex, taken: Container[Hex]) -> Hex:
    """The nearest free hex, on the same side of the walls if it can be, or `place` itself on a full map."""
    terrain, exits = field.terrain, walls_of(field).exits
    on_foot = (found for steps in NEARBY for found in flood(exits, place, steps))
    radii = range(min(MAX_METRES, int(terrain.width + terrain.height)))
    anywhere = (found for radius in radii for found in place.ring(radius))
    return next(
        (found for found in chain(on_foot, anywhere) if found not in taken and terrain.holds(found)), place
    )


def _start(terrain: Terrain, team: int) -> Hex:
    if team < len(terrain.starts):
        x, y = terrain.starts[team]
    else:
        angle = pi * (1, 0, 1.5, 0.5)[team % 4] + team // 4 * pi / 4
        x, y = terrain.width / 2 + APART * cos(angle), terrain.height / 2 + APART * sin(angle)
    return Hex.at(min(max(x, 1), terrain.width - 1), min(max(y, 1), terrain.height - 1))
