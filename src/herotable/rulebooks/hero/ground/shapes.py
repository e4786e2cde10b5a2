"""How far an attack carries, and the shape of its area."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from herotable.engine.map.areas import Area
from herotable.engine.map.battlefield import Position
from herotable.engine.map.hexes import HEX, Hex
from herotable.rulebooks.hero.character.characteristics import share
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.fight.state import Fighter

METRES_A_POINT = 10
UNLIMITED = 10**9
AREA_ADVANTAGE = 1
"""What an area costs in 5e, where its size follows from the other active points."""

Form = Literal["radius", "cone", "line", "square", "cluster"]
_FORMS: dict[str, Form] = {
    "cone": "cone",
    "line": "line",
    "surface": "square",
    "any": "cluster",
    "hexes": "cluster",
}
_SIZE = re.compile(r"""([0-9]{1,4}) ?(m\b|met|"|”|in|hexes)(?![a-z ]*(?:wide|a die))""")
_WIDTH = re.compile(r"([0-9]{1,4}) ?m wide")
_FADE = re.compile(r"""([0-9]{1,3}) ?["”] a die""")


class Shape(NamedTuple):
    form: Form
    size: int
    """In hexes: beyond the centre, along a cone or a line, across a square, or in a cluster."""
    width: int = 0
    selective: str = "no"
    fades_over: int = 0
    """For an Explosion, the metres in which it would lose every die."""

    def dice_lost(self, dice: int, metres: int) -> int:
        return min(dice, dice * metres // self.fades_over) if self.fades_over else 0

    def laid(self, attacker: Position, aim: Hex, height: int, *, ranged: bool) -> Area:
        """A cone or a line runs away from the attacker: from the aim, or with no range from the attacker."""
        if self.form not in ("cone", "line"):
            return Area(self.form, aim, self.size, height=height)
        heading = attacker.hex.angle(aim) if aim != attacker.hex else 60 * attacker.facing
        if ranged:
            return Area(self.form, aim, max(0, self.size - 1), heading, self.width, height)
        return Area(self.form, attacker.hex, self.size, heading, self.width, attacker.height)


@lru_cache(maxsize=512)
def shape_of(weapon: Attack) -> Shape:
    """From the words of the weapon's area or, if they give no size, from its points."""
    words = weapon.area.lower()
    named = [form for word, form in _FORMS.items() if re.search(rf"\b{word}\b", words)]
    form: Form = named[0] if named else "radius"
    explodes = "explosion" in words
    if found := _SIZE.search(words):
        inches = not found[2].startswith("m")
        metres = int(found[1]) * (HEX if inches else 1)
        # The centre hex is the first inch of a radius.
        size = int(found[1]) if form == "cluster" else metres // HEX - (inches and form == "radius")
    elif explodes:
        each = int(fade[1]) if (fade := _FADE.search(words)) else 1
        metres = HEX * max(1, each * (weapon.damage.whole + weapon.damage.half))
        size = metres // HEX - (form == "radius")
    else:
        metres, size = 0, 0 if re.search(r"\bhex\b", words) else _figured(weapon, form)
    wide = int(width[1]) if (width := _WIDTH.search(words)) else HEX
    across = (30 if "thin" in words else 60) if form == "cone" else max(1, wide // HEX)
    selective = next((word for word in ("nonselective", "selective", "accurate") if word in words), "no")
    return Shape(form, max(size, int(form != "radius")), across, selective, metres * explodes)


def _figured(weapon: Attack, form: Form) -> int:
    advantages = max(weapon.advantages, AREA_ADVANTAGE)
    points = int((weapon.base_points or weapon.points) * (1 + advantages - AREA_ADVANTAGE))
    sizes = {"radius": share(points, 10) - 1, "cone": 1 + share(points, 5), "line": share(2 * points, 5)}
    return max(0, sizes.get(form, share(points, 10)))


@lru_cache(maxsize=512)
def max_range(weapon: Attack, edition: int) -> int:
    """In metres, for an attack that has range."""
    if weapon.max_range < 0 or (weapon.mental and not weapon.max_range):
        return UNLIMITED
    return weapon.max_range or METRES_A_POINT * max(
        1, weapon.points if edition == 5 else weapon.base_points or weapon.points
    )


def reach_of(fighter: Fighter) -> int:
    """In metres: the next hex, and one more for each full hex of Stretching."""
    return HEX + fighter.values["STRETCHING"] // HEX * HEX
