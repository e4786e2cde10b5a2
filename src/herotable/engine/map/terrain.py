"""The ground that a fight is on. Nothing here changes in play."""

from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from herotable.engine.map.hexes import HEX, LEFT, ROW, TOP, Hex
from herotable.engine.models import Sheet

MAX_METRES = 400
MAX_WALLS = 5000
MAX_THINGS = 200

Material = Literal["glass", "door", "wood", "brick", "concrete", "armour"]
Cover = Literal["none", "little", "half", "most", "head", "total"]
COVERS: dict[Cover, str] = {
    "none": "no cover",
    "little": "a little cover",
    "half": "half cover",
    "most": "over half cover",
    "head": "only the head showing",
    "total": "total cover",
}
"""From least to most."""
ThingKind = Literal[
    "chair", "desk", "bench", "crate", "drum", "door", "manhole cover", "lamp post", "dumpster", "tree",
    "car", "console", "vat", "air conditioner", "pallet of gold", "container",
]  # fmt: skip

Metres = Annotated[float, Field(ge=-10 * MAX_METRES, le=10 * MAX_METRES, allow_inf_nan=False)]
Ends = tuple[Metres, Metres, Metres, Metres]
"""Two points: the ends of a line, or the top left and bottom right of a box."""


class Wall(NamedTuple):
    """With less than total `cover` it is low: it can be climbed, and shelters only those beside it."""

    x1: Metres
    y1: Metres
    x2: Metres
    y2: Metres
    material: Material = "brick"
    door: bool = False
    cover: Cover = "total"


class Thing(NamedTuple):
    """Scenery that can be moved or broken. Its name is its own, and its box is in metres."""

    name: Annotated[str, Field(max_length=80)]
    kind: ThingKind
    x: Metres = 0
    y: Metres = 0
    width: Metres = 1
    height: Metres = 1
    colour: Annotated[str, Field(pattern="^(#[0-9a-f]{6})?$")] = ""
    damage: int = 0
    """In the game's own points."""
    broken: bool = False
    gone: bool = False
    """Carried off or destroyed."""

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.width, self.height


class Picture(NamedTuple):
    """A picture's name in the store, and the rectangle that it covers."""

    name: str
    x: Metres
    y: Metres
    width: Metres
    height: Metres


class Terrain(Sheet):
    """It goes on the shelf as a character's sheet does, so a saved fight holds only its digest."""

    name: str = Field("Open ground", min_length=1, max_length=80, title="Name")
    width: float = Field(60, ge=4, le=MAX_METRES, title="Width, in metres")
    height: float = Field(40, ge=4, le=MAX_METRES, title="Height, in metres")
    walls: tuple[Wall, ...] = Field((), max_length=MAX_WALLS)
    things: tuple[Thing, ...] = Field((), max_length=MAX_THINGS)
    """As they stand at first. The walls inside one's box are its own, and go when it does."""
    wall_height: int = Field(6, ge=2, le=1000, title="Height of the walls, in metres")
    indoors: bool = Field(False, title="Indoors", description="Nobody can fly over the walls.")
    picture: Picture | None = None
    starts: tuple[tuple[Metres, Metres], ...] = Field((), max_length=12)
    """Where each side gathers, in the order in which the sides joined."""
    shunned: tuple[Ends, ...] = Field((), max_length=MAX_WALLS)
    """Boxes that nobody starts in, such as a pond."""
    passages: tuple[Ends, ...] = Field((), max_length=MAX_WALLS)
    """Lines down the middle of corridors, which may be too narrow to hold a row of hexes' centres."""

    @cached_property
    def room(self) -> int:
        """How many hexes it holds."""
        rows = range(int((self.height - TOP) // ROW) + 1)
        return sum(int((self.width - (LEFT + row) % HEX) // HEX) + 1 for row in rows)

    def holds(self, place: Hex) -> bool:
        x, y = place.centre
        return 0 <= x <= self.width and 0 <= y <= self.height
