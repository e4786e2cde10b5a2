"""The map's geometry. Each fast answer is checked against a slow one."""

import json
from random import Random

import pytest

from herotable.engine import saving
from herotable.engine.map.areas import Area
from herotable.engine.map.battlefield import Battlefield, Position, Zone
from herotable.engine.map.hexes import Hex
from herotable.engine.map.paths import flood, route
from herotable.engine.map.placing import placed
from herotable.engine.map.regions import Region
from herotable.engine.map.terrain import Terrain, Wall
from herotable.engine.map.walls import _crossed, walls_of

MIDDLE = Hex(5, 10)


def ruins(seed):
    rng, walls = Random(seed), []
    for _ in range(60):
        x, y = rng.randrange(-4, 44), rng.randrange(-4, 44)
        cover = rng.choice(["total", "total", "half"])
        walls.append(Wall(x, y, x + rng.randint(-8, 8), y + rng.choice([0, rng.randint(-8, 8)]), cover=cover))
    return Battlefield(Terrain(width=40, height=40, walls=walls))


def test_rings_steps_and_centres_agree():
    for radius in range(6):
        ring = MIDDLE.ring(radius)
        assert len(set(ring)) == max(1, 6 * radius)
        assert {MIDDLE.steps(place) for place in ring} == {radius}
        assert [Hex.at(*place.centre) for place in ring] == ring
        assert all([MIDDLE, *MIDDLE.ray(place, radius)][-1] == place for place in ring)


@pytest.mark.parametrize("seed", range(3))
def test_the_index_of_walls_misses_none(seed):
    field = ruins(seed)
    for place in (*MIDDLE.ring(1), *MIDDLE.ring(4), *MIDDLE.ring(9)):
        crossed = _crossed(MIDDLE.centre, place.centre, set(field.terrain.walls))
        assert walls_of(field).between(MIDDLE, place) == crossed
        assert {c.wall for c in walls_of(field).between(place, MIDDLE)} == {c.wall for c in crossed}


@pytest.mark.parametrize("seed", range(3))
def test_a_route_costs_what_flooding_finds(seed):
    exits, blocked = walls_of(ruins(seed)).exits, set(MIDDLE.ring(2)[::2])
    costs = flood(exits, MIDDLE, 12, blocked)
    for place in MIDDLE.ring(5):
        found = route(exits, MIDDLE, place, blocked, 12)
        assert (found and found.steps) == costs.get(place)


@pytest.mark.parametrize("seed", range(3))
def test_exits_follow_open_doors_holes_and_raised_walls(seed):
    rng, field = Random(seed), ruins(seed)
    drawn = field.terrain.walls
    walls = walls_of(
        field._replace(
            opened=frozenset(drawn[:8]),
            holes=tuple((w.x1 + rng.uniform(-1, 1), w.y1 + rng.uniform(-1, 1)) for w in drawn[8:20]),
            zones=(Zone("Ice", walls=(Wall(*(rng.uniform(0, 40) for _ in range(4))),)),),
        )
    )
    for place in Area("radius", MIDDLE, 40).spanned(field.terrain):
        around = filter(field.terrain.holds, place.ring(1))
        covers = {other: {c.wall.cover for c in walls.between(place, other)} for other in around}
        costs = {other: 1 + bool(met) for other, met in covers.items() if "total" not in met}
        assert (dict(walls.exits(place)), dict(walls.flights(place))) == (costs, dict.fromkeys(costs, 1))


def test_a_region_holds_just_its_hexes_and_is_saved_by_the_row():
    field = ruins(0)
    hexes = Area("radius", MIDDLE, 12).hexes(field)
    zone = Zone("Murk", Region.of(hexes))
    assert (set(zone.hexes), len(zone.hexes)) == (hexes, len(hexes))
    assert {
        place for place in Area("radius", MIDDLE, 14).spanned(field.terrain) if place in zone.hexes
    } == hexes
    vast = Zone("Murk", Region.of(Area("radius", MIDDLE, 400).spanned(Terrain(width=400, height=400))))
    assert len(json.dumps(saving.dump(vast))) < 5000 < len(vast.hexes)
    for kept in (zone, Zone("Ice", (MIDDLE,)), Zone("Ice")):
        assert saving.load(Zone, saving.dump(kept)) == kept


@pytest.mark.parametrize(("width", "height"), [(4, 4), (4.5, 4.7), (5.5, 9), (60, 40), (33.3, 17.1)])
def test_a_terrain_has_room_for_as_many_as_it_has_hexes(width, height):
    terrain = Terrain(width=width, height=height)
    assert terrain.room == sum(terrain.holds(Hex(q, r)) for q in range(-30, 40) for r in range(-2, 30))


def test_nothing_slips_between_walls_that_meet_at_a_hex_centre():
    corners = [MIDDLE.step(way, 2).centre for way in range(7)]
    walls = [Wall(*corners[n], *corners[n + 1]) for n in range(6)]
    inside = flood(walls_of(Battlefield(Terrain(walls=walls))).exits, MIDDLE, 20)
    assert max(map(MIDDLE.steps, inside)) == 2


def test_a_flyer_sees_over_a_wall_only_out_of_doors():
    ends = Position("a", Hex(0, 10), 20), Position("b", MIDDLE)
    covers = [
        walls_of(Battlefield(Terrain(walls=[Wall(14, 0, 14, 40)], indoors=indoors))).cover(*ends)
        for indoors in (False, True)
    ]
    assert covers == ["none", "total"]


def test_a_side_gathers_on_one_side_of_a_wall():
    field = Battlefield(Terrain(walls=[Wall(20, 0, 20, 40)], starts=[(19, 20)]))
    assert all(p.hex.centre[0] < 20 for p in placed(field, dict.fromkeys("abcdefgh", "red")).positions)


def test_nobody_is_placed_round_a_hidden_fighter():
    alone = placed(Battlefield(Terrain()), {"a": "red"})
    lurking = placed(alone, {"a": "red", "spy": "red"})._replace(hidden=frozenset({"spy"}))
    with_spy = placed(lurking, {"a": "red", "spy": "red", "b": "red"})
    assert with_spy.position("b") == placed(alone, {"a": "red", "b": "red"}).position("b")
    assert len({position.hex for position in with_spy.positions}) == 3
