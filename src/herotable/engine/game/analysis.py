"""What a rulebook tells the lab beyond its rules: which numbers matter, and which can be turned."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from herotable.engine.game.display import Card
from herotable.engine.game.moves import Value
from herotable.engine.models import HouseRules, Sheet
from herotable.engine.working import FighterId

S = TypeVar("S", bound=Sheet)
H = TypeVar("H", bound=HouseRules)
F = TypeVar("F")

Values = Mapping[str, int | str]
"""By their paths on a sheet, such as `attacks.1.dice`."""


class Figure(NamedTuple):
    """A number on a sheet, or its dice."""

    label: str
    value: int | str


class Dial(NamedTuple):
    """A way to make a sheet stronger. `turn` gives the values at so many units more, or fewer."""

    one: str
    """What one unit is called, and `many` several."""
    many: str
    turn: Callable[[int], Values]
    notch: int = 1
    """It is turned by this many units at a time, and at most `notches` times."""
    notches: int = 6
    down: int | None = None
    """The most notches downward, where as many as `notches` would leave little of the fighter."""


class Analysis(Generic[S, H, F]):
    """As it stands it goes by the cards and the sheets' fields, and has no dials."""

    deadly = False
    """Whether anyone can die."""
    spendable = "optional abilities"
    """What the computer decides whether to use in the middle of an action, for the lab to say so."""
    house_rules: Mapping[str, Value] = {}
    """Those that the lab starts from, where they differ from a table's."""

    def health(self, fight: F, fighter: FighterId) -> float | None:
        """From 1 when fresh to 0 when out. None leaves it to the mean of the card's bars."""
        return None

    def is_dead(self, fight: F, fighter: FighterId) -> bool:
        """Asked only of the fallen, in a deadly game."""
        return False

    def at_a_glance(self, fight: F, card: Card) -> Mapping[str, int | str]:
        """The numbers to set beside other fighters', by heading."""
        return {stat.label: stat.value for stat in card.stats} | {bar.label: bar.value for bar in card.bars}

    def unplayable(self, sheet: S) -> Iterable[str]:
        """What is on the sheet, but left to the GM, so that the computer cannot play it."""
        return ()

    def optional(self, sheet: S) -> Iterable[str]:
        """The powers that are worth a mention if the computer never chooses them."""
        return ()

    def figures(self, sheet: S, rules: H) -> Mapping[str, Figure]:
        """The numbers that a form offers to change or sweep, by path. Dials turn only these."""
        return figures_of(sheet, *(n for n in type(sheet).model_fields if type(getattr(sheet, n)) is int))

    def dials(self, sheet: S, rules: H) -> Mapping[str, Dial]:
        """Likeliest first, under one-word names that all of the game's sheets share."""
        return {}

    def settled(self, was: S, turned: S, rules: H) -> S:
        """The sheet that follows from turning dials. It refuses one that the table's rules would frown on."""
        return turned

    def cost(self, sheet: S) -> float | None:
        """In character points, if it was built with them."""
        return None


def figures_of(sheet: Sheet, *names: str) -> dict[str, Figure]:
    fields = type(sheet).model_fields
    return {name: Figure(fields[name].title or name, getattr(sheet, name)) for name in names}


def adding(values: Mapping[str, int]) -> Callable[[int], Values]:
    """A dial's `turn` that adds to each of these values."""
    return lambda amount: {path: value + amount for path, value in values.items()}


def more_dice(dice: str, amount: int) -> str:
    """`2d8+1` with more or fewer dice of its first kind, and never under half as many."""

    def changed(found: re.Match[str]) -> str:
        count = int(found[1] or 1)
        return str(max((count + 1) // 2, count + amount))

    return re.sub(r"([0-9]*)(?=[dD])", changed, dice, count=1)
