"""What the map's walls are made of."""

from collections.abc import Mapping
from typing import NamedTuple

from herotable.engine.map.terrain import Material


class Toughness(NamedTuple):
    pd: int
    ed: int
    body: int


MATERIALS: Mapping[Material, Toughness] = {
    "glass": Toughness(1, 1, 1),
    "door": Toughness(2, 2, 3),
    "wood": Toughness(4, 3, 3),
    "brick": Toughness(5, 10, 3),
    "concrete": Toughness(6, 10, 5),
    "armour": Toughness(13, 18, 7),
}
