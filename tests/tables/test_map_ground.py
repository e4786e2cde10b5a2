"""What is made of a map's ground: indoors or not, where it can be walked, and where the sides start."""

from io import BytesIO
from itertools import combinations, product

import pytest
from PIL import Image

from herotable.engine.map.areas import Area
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.hexes import Hex
from herotable.engine.map.paths import flood, route
from herotable.engine.map.placing import placed
from herotable.engine.map.terrain import Terrain
from herotable.engine.map.walls import walls_of
from herotable.formats.maps.bringing import bring
from herotable.formats.maps.shipped import SHIPPED, shipped
from tests.tables.map_files import portal, text, uvtt

SIDES = dict.fromkeys("abcd", "heroes") | dict.fromkeys("stuvwxyz", "villains")
WATER = (58, 161, 154)


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def lawn(*patches):
    """Twenty squares each way."""
    image, out = Image.new("RGB", (200, 200), "olivedrab"), BytesIO()
    for colour, squares in patches:
        image.paste(colour, tuple(10 * at for at in squares))
    image.save(out, "PNG")
    return out.getvalue()


def squares_taken(terrain, sides=SIDES):
    return [[metres / 2 for metres in p.hex.centre] for p in placed(Battlefield(terrain), sides).positions]


BUILDINGS = {
    "in the rock": ([box(2, 2, 12, 9)], [], (2, 2, 12, 9)),
    "with a door to the yard": (
        [[(4, 8), (4, 4), (16, 4), (16, 14), (4, 14), (4, 9)]],
        [((4, 8), (4, 9))],
        (4, 4, 16, 14),
    ),
    "with a bare doorway": ([[(4, 8), (4, 4), (16, 4), (16, 14), (4, 14), (4, 9)]], [], (4, 4, 16, 14)),
    "along the edge": ([box(0, 0, 20, 9)], [], (0, 0, 20, 9)),
    "cut off by the edge": (
        [[(0, 5), (14, 5), (14, 9)], [(14, 10), (14, 15), (0, 15)]],
        [((14, 9), (14, 10))],
        (0, 5, 14, 15),
    ),
    "a cave that runs across": ([[(0, 6), (20, 6)], [(0, 13), (20, 13)]], [], (0, 6, 20, 13)),
}


@pytest.mark.parametrize(("walls", "doors", "inside"), BUILDINGS.values(), ids=BUILDINGS)
def test_a_building_is_indoors_and_every_side_starts_in_it(walls, doors, inside):
    terrain = bring(uvtt(*walls, size=(20, 20), portals=[portal(*door) for door in doors])).terrain
    left, top, right, bottom = inside
    taken = squares_taken(terrain, SIDES | {"m": "police", "n": "press"})
    assert terrain.indoors
    assert [(x, y) for x, y in taken if not (left < x < right and top < y < bottom)] == []


def test_a_hut_does_not_make_a_meadow_indoors():
    hut = uvtt(
        [(2, 3), (2, 2), (6, 2), (6, 6), (2, 6), (2, 4)], size=(20, 20), portals=[portal((2, 3), (2, 4))]
    )
    terrain = bring(hut).terrain
    assert not terrain.indoors
    assert [(x, y) for x, y in squares_taken(terrain) if 2 < x < 6 and 2 < y < 6] == []


@pytest.mark.parametrize("colour", [WATER, "black"])
@pytest.mark.parametrize("with_walls", [False, True])
def test_nobody_starts_in_a_lake_or_the_void(colour, with_walls):
    drawn = lawn((colour, (0, 6, 17, 14)))
    terrain = bring(uvtt(box(1, 1, 2, 2), size=(20, 20), image=text(drawn)) if with_walls else drawn).terrain
    assert [(x, y) for x, y in squares_taken(terrain) if x < 17 and 6 < y < 14] == []


@pytest.mark.parametrize("square", [1.5, 2])
@pytest.mark.parametrize(("x", "y"), list(product((4, 5, 6, 7), range(1, 9))))
def test_a_corridor_of_one_square_can_be_walked_wherever_it_lies(square, x, y):
    """It leaves one room by a door, runs east, and bends south into another. The rock stays shut."""
    first = [(3, y + 1), (3, y + 3), (0, y + 3), (0, y - 1), (3, y - 1), (3, y)]
    outer = [(3, y), (x + 5, y), (x + 5, y + 7), (x + 7, y + 7), (x + 7, y + 11)]
    inner = [(3, y + 1), (x + 4, y + 1), (x + 4, y + 7), (x + 2, y + 7), (x + 2, y + 11), (x + 7, y + 11)]
    file = uvtt(first, outer, inner, size=(20, 20), portals=[portal((3, y), (3, y + 1))])
    shut = Battlefield(bring(file, square).terrain)
    opened = shut._replace(opened=frozenset(wall for wall in shut.terrain.walls if wall.door))
    start, goal, rock = (Hex.at(a * square, b * square) for a, b in ((1.5, y + 1), (x + 4.5, y + 9), (18, 1)))
    reached = flood(walls_of(opened).exits, start, 100)
    assert (goal in reached, rock in reached, route(walls_of(shut).exits, start, goal)) == (True, False, None)


@pytest.mark.parametrize("key", ["open", *SHIPPED])
def test_no_common_area_catches_a_whole_side(key):
    field = placed(Battlefield(Terrain() if key == "open" else shipped(key)), SIDES)
    for place in Area("radius", Hex(0, 0), 60).spanned(field.terrain):
        caught = [SIDES[p.who] for p in Area("radius", place, 4).inside(field)]
        assert caught.count("villains") <= 5
        assert caught.count("heroes") <= 3
    assert min(a.metres(b) for a, b in combinations(field.positions, 2)) >= 4


def test_nobody_starts_in_the_parks_pond():
    taken = squares_taken(shipped("park"), {"hero": "heroes"} | dict.fromkeys(map(str, range(20)), "mob"))
    assert [(x, y) for x, y in taken if 16 < x < 22 and 10.5 < y < 14.5] == []


@pytest.mark.parametrize("key", SHIPPED)
def test_the_line_closes_over_the_hidden_and_the_invisible(key):
    field, lurkers = Battlefield(shipped(key), hidden=frozenset("s")), "su"
    with_them = placed(field, SIDES, invisible="u").without(lurkers)
    without = placed(field, {who: side for who, side in SIDES.items() if who not in lurkers})
    assert with_them == without
