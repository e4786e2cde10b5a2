"""A fighter's figure, written as its parts: `mask-blue-red-tan` is a head, a suit, a cloak and a skin."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from herotable.engine.errors import Malformed, match_name

HEADS = (
    *("mask", "cowl", "winged", "flame", "locks", "bun", "goggles", "beak", "helmet", "knight", "hood"),
    *("hat", "topper", "witch", "crown", "cap", "bald", "beard", "ears", "horns", "skull", "robot", "spider"),
)
CLOTH = {
    "red": "#e23a2b",
    "orange": "#f4762b",
    "yellow": "#ffd23f",
    "green": "#27a862",
    "olive": "#7f9a3d",
    "teal": "#17b3c4",
    "blue": "#2f7df0",
    "navy": "#34477f",
    "purple": "#9a5fd0",
    "pink": "#e85fa8",
    "brown": "#8d6a48",
    "grey": "#8d99a6",
    "black": "#4a4254",
    "white": "#f4eee0",
}
SKINS = {
    "pale": "#f3cdb0",
    "fair": "#e9b48a",
    "tan": "#c98d5f",
    "brown": "#9a6240",
    "dark": "#7a4a2e",
    "green": "#8fbf5a",
    "stone": "#a9a9b3",
    "ice": "#bfe6f5",
}


class Figure(NamedTuple):
    head: str
    suit: str
    cloak: str
    skin: str

    @classmethod
    def parse(cls, written: str) -> "Figure":
        if len(parts := written.split("-")) != len(cls._fields):
            raise Malformed("A figure is a head, a suit, a cloak and a skin, such as mask-blue-red-tan.")
        return cls(*map(match_name, parts, (HEADS, CLOTH, CLOTH, SKINS), cls._fields))

    def __str__(self) -> str:
        return "-".join(self)

    @property
    def colours(self) -> dict[str, str]:
        return {"suit": CLOTH[self.suit], "cloak": CLOTH[self.cloak], "skin": SKINS[self.skin]}


def ready_made(name: str) -> str:
    """The figure that goes with a name, if any. It never looks at the sheet, so a false name disguises."""
    return _cast().get(name.rstrip("0123456789 "), "")


@cache
def _cast() -> dict[str, str]:
    return tomllib.loads(files("herotable.formats").joinpath("figures.toml").read_text("utf-8"))
