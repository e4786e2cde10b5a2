"""The maps that ship. Each is one SVG in metres, whose walls and cover are marked on what is drawn.

Each use of a symbol is a thing.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, cast
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from herotable.engine.map.terrain import Terrain, Thing, ThingKind
from herotable.engine.map.things import new_thing

SHIPPED = ("street", "rooftop", "bank", "warehouse", "park", "lair")


@cache
def drawing(name: str) -> bytes:
    return (files("herotable.formats.maps") / name).read_bytes()


@cache
def bare(name: str) -> bytes:
    """Without its things, which a table draws wherever they now are."""
    return re.sub(rb"<use [^>]*/>", b"", drawing(name))


@cache
def shipped(key: str) -> Terrain:
    svg = fromstring(drawing(f"{key}.svg"))
    box = svg.get("viewBox", "").split()
    walls = [
        (*ends, part.get("data-wall"), "data-door" in part.attrib, part.get("data-cover", "total"))
        for part in svg.iter()
        if "data-wall" in part.attrib
        for ends in _segments(part)
    ]
    fields: dict[str, Any] = {
        "name": svg.findtext("{*}title"),
        "width": box[2],
        "height": box[3],
        "walls": walls,
        "things": [*_things(svg)],
        "indoors": "data-indoors" in svg.attrib,
        "picture": (f"{key}.svg", *box),
        "starts": [start.split(",") for start in svg.get("data-starts", "").split()],
        "shunned": [box.split(",") for box in svg.get("data-shunned", "").split()],
    }
    return Terrain.parse(fields)


def _things(svg: Element) -> Iterator[Thing]:
    names: list[str] = []
    for part in svg.iterfind(".//{*}use"):
        kind = cast("ThingKind", part.attrib["href"][1:].replace("-", " "))
        names.append(name := new_thing(kind, names).name)
        x, y, width, height = (float(part.attrib[side]) for side in ("x", "y", "width", "height"))
        yield Thing(name, kind, x, y, width, height, part.get("fill", ""))


def _segments(part: Element) -> Iterator[tuple[float, float, float, float]]:
    """Of a box, or of a path that uses only M, H and V."""
    if not (path := part.get("d")):
        x, y, width, height = (float(part.attrib[name]) for name in ("x", "y", "width", "height"))
        path = f"M{x} {y}H{x + width}V{y + height}H{x}V{y}"
    x = y = 0.0
    for command, first, second in re.findall(r"([MHV])([\d.]+) ?([\d.]*)", path):
        was = x, y
        x, y = x if command == "V" else float(first), y if command == "H" else float(second or first)
        if command != "M":
            yield *was, x, y
