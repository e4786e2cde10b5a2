"""Damage dice as sheets write them, and the damage classes that add to them."""

import re
from functools import lru_cache
from typing import NamedTuple

from herotable.engine.errors import Malformed

MAX_DAMAGE_DICE = 200
MAX_PIPS = 999

CLASS_POINTS = 5
"""The points of STR, or of a power, that make one damage class."""
HALF_DIE_POINTS = 3

_SPELLING = re.compile(
    r"""(?P<whole>[0-9]{1,9}?)?\ ?(?P<half>½|[.,]5|1/2)?\ ?d\ ?6
        (?:\ ?\+\ ?(?P<half_after>½|0?\.5|1/2)\ ?d6)?
        (?:\ ?(?P<sign>[-+])\ ?(?P<pips>[0-9]{1,9}))?""",
    re.VERBOSE,
)


class Dice(NamedTuple):
    """`2½d6` is `Dice(2, half=True)`, and `1d6−1` is `Dice(1, pips=-1)`."""

    whole: int = 0
    half: bool = False
    pips: int = 0

    def __str__(self) -> str:
        """The spelling that sheets and JSON use: `2d6`, `1.5d6`, `0.5d6`, `1d6+1`, `1d6-1`."""
        return f"{self.whole}{'.5' if self.half else ''}d6{f'{self.pips:+}' if self.pips else ''}"

    @property
    def written(self) -> str:
        """The spelling for people: `1½d6`."""
        return str(self).replace(".5", "½") if self.whole else str(self).replace("0.5", "½")

    @property
    def empty(self) -> bool:
        return not (self.whole or self.half or self.pips > 0)

    @property
    def highest(self) -> int:
        return 6 * self.whole + 3 * self.half + self.pips

    def points(self, *, killing: bool = False) -> int:
        """What these dice are worth, at five points a damage class."""
        if killing:
            return CLASS_POINTS * max(0, 3 * self.whole + 2 * self.half + self.pips)
        return CLASS_POINTS * self.whole + HALF_DIE_POINTS * self.half

    def classes(self, *, killing: bool = False) -> int:
        """Whole damage classes."""
        return self.points(killing=killing) // CLASS_POINTS

    def plus(self, points: int, *, killing: bool = False) -> "Dice":
        """These dice with points of STR added or taken away. A damage class is `CLASS_POINTS`."""
        if not killing:
            total = self.points() + points
            return strength_dice(total)._replace(pips=self.pips) if total > 0 or points >= 0 else Dice()
        classes = int(points / CLASS_POINTS)
        if classes % 3 == 0 and self.whole + classes // 3 > 0:
            return self._replace(whole=min(self.whole + classes // 3, MAX_DAMAGE_DICE))
        return killing_dice(self.classes(killing=True) + classes) if classes else self


@lru_cache(maxsize=512)
def strength_dice(strength: int) -> Dice:
    """A die for each 5 STR, and a half die for 3 or 4 left over."""
    whole, left = divmod(max(0, strength), CLASS_POINTS)
    return Dice(min(whole, MAX_DAMAGE_DICE), left >= HALF_DIE_POINTS)


def killing_dice(classes: int) -> Dice:
    """One pip, ½d6, 1d6, 1d6+1, and so on."""
    whole, left = divmod(max(0, classes), 3)
    return Dice(min(whole, MAX_DAMAGE_DICE), half=left == 2, pips=int(left == 1))


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Dice:
    """Read `2½d6`, `2.5d6`, `2 1/2d6`, `½d6`, `d6`, `1d6+1`, `2D6-1` or `0d6+1`."""
    found = _SPELLING.fullmatch(" ".join(text[:100].lower().replace("−", "-").replace("–", "-").split()))
    if not found or (found["half"] and found["half_after"]):
        raise Malformed(f"“{text[:40]}” is not damage dice. Write them like 8d6, 2½d6, 2.5d6 or 1d6+1.")
    whole = int(found["whole"] or not found["half"])
    pips = int(found["sign"] + found["pips"]) if found["pips"] else 0
    if whole > MAX_DAMAGE_DICE:
        raise Malformed(f"Damage has at most {MAX_DAMAGE_DICE} dice, not {whole}.")
    if abs(pips) > MAX_PIPS:
        raise Malformed(f"At most {MAX_PIPS} can be added to the dice or taken from them.")
    return Dice(whole, bool(found["half"] or found["half_after"]), pips)
