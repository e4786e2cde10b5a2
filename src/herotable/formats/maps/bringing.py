"""A GM's own map, from a picture or a Universal VTT file."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist
from typing import NamedTuple

from herotable.engine.errors import Malformed
from herotable.engine.map import terrain
from herotable.engine.map.terrain import MAX_METRES, MAX_WALLS, Terrain, Wall
from herotable.formats import pictures
from herotable.formats.maps import uvtt
from herotable.formats.maps.survey import surveyed

ACROSS = 40
"""Metres along a bare picture's longer side, until the GM fits the grid to it."""
MAX_LENGTH = 30_000
SMALLEST_COVER = 0.6
"""Metres across. A smaller object, such as a mug, shelters nobody."""
_NO_MAP = "The file is neither a Universal VTT map, which begins with “{”, nor a PNG, JPEG, WebP or GIF."


class Brought(NamedTuple):
    terrain: Terrain
    picture: pictures.Picture | None
    opened: frozenset[Wall] = frozenset()
    remark: str = ""


def bring(data: bytes, square: float = 2) -> Brought:
    if not uvtt.is_uvtt(data):
        try:
            picture = pictures.backdrop(data)
        except pictures.NoPicture:
            raise Malformed(_NO_MAP) from None
        scale = ACROSS / max(picture.width, picture.height)
        ground = _terrain(picture.width * scale, picture.height * scale, picture, [])
        return Brought(surveyed(ground, picture), picture)
    plan = uvtt.parse_uvtt(data, square)
    if max(plan.width, plan.height) > MAX_METRES:
        size = f"{plan.width:g} m by {plan.height:g} m"
        raise Malformed(f"The map is {size}, and the limit is {MAX_METRES} m. Try smaller squares.")
    doors = {Wall(*a, *b, "door", door=True): closed for (a, b), closed in plan.doors}
    windows = (Wall(*a, *b, "glass") for a, b in plan.windows)
    walls = [*(Wall(*a, *b) for a, b in plan.walls), *doors, *windows]
    drawn, without_picture = plan.backdrop()
    cover, remark = list(_cover(plan.objects)), f"{plan.remark} {without_picture}".strip()
    if len(walls) + len(cover) > min(MAX_WALLS, uvtt.MAX_SEGMENTS + uvtt.MAX_DOORS):
        cover, remark = [], f"{remark} There are too many objects to use as cover.".strip()
    opened = frozenset(door for door, closed in doors.items() if not closed)
    if sum(dist(wall[:2], wall[2:4]) for wall in walls + cover) > MAX_LENGTH:
        raise Malformed(f"The map has too many walls: the limit is {MAX_LENGTH // 1000} km in all.")
    ground = _terrain(plan.width, plan.height, drawn, walls + cover)
    return Brought(surveyed(ground, drawn, square), drawn, opened, remark)


def _terrain(width: float, height: float, picture: pictures.Picture | None, walls: list[Wall]) -> Terrain:
    shown = picture and terrain.Picture(picture.digest, 0, 0, width, height)
    size = {"width": max(4, width), "height": max(4, height)}
    return Terrain.parse({"name": "Your own map", **size, "walls": walls, "picture": shown})


def _cover(outlines: list[uvtt.Line]) -> Iterator[Wall]:
    for line in outlines:
        if max(dist(line[0], point) for point in line) >= SMALLEST_COVER:
            yield from (Wall(*a, *b, "wood", cover="half") for a, b in pairwise(line) if a != b)
