"""What the lab finds, as plain data. Terminals, pages and files each draw it in their own way."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import sqrt
from typing import Any, Literal, NamedTuple

Interval = tuple[float, float]

Z95 = 1.959963984540054


class Chance(NamedTuple):
    """A probability, shown as a percentage. A sampled one carries its 95% interval."""

    value: Fraction | float
    interval: Interval | None = None

    @classmethod
    def sampled(cls, times: int, out_of: int) -> "Chance":
        """A share of samples, with Wilson's interval, which stays honest near 0% and 100%."""
        weight = out_of + Z95**2
        centre = (times + Z95**2 / 2) / weight
        reach = Z95 * sqrt(times * (out_of - times) / out_of + Z95**2 / 4) / weight
        low, high = centre - reach if times else 0.0, centre + reach if times < out_of else 1.0
        return cls(times / out_of, (low, high))

    def __str__(self) -> str:
        if self.interval:
            low, high = (percent(end, self.places) for end in self.interval)
            return f"{self.brief} ({low} to {high})"
        return self.brief

    @property
    def reach(self) -> float:
        """How far it may be out: the longer arm of its interval."""
        return max(abs(end - float(self.value)) for end in self.interval) if self.interval else 0

    @property
    def places(self) -> int:
        """The decimals of a percentage that are known: down to the first digit of the interval's reach."""
        reach = 100 * (self.interval[1] - self.interval[0]) / 2 if self.interval else 0
        return 0 if reach >= 1 else 1 if reach >= 0.1 else 2

    @property
    def brief(self) -> str:
        return percent(self.value, self.places)


class Mean(NamedTuple):
    """An average. A sampled one carries its 95% interval."""

    value: Fraction | float
    interval: Interval | None = None

    def __str__(self) -> str:
        reach = f" ± {(self.interval[1] - self.interval[0]) / 2:.2f}" if self.interval else ""
        return f"{float(self.value):.2f}{reach}"


Cell = str | int | float | Fraction | Chance | Mean | None


class Heading(NamedTuple):
    text: str


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


class Series(NamedTuple):
    """One value for each `x` of its chart. None leaves a gap, and an interval is drawn as such."""

    label: str
    values: Sequence[float | Fraction | Chance | Mean | None]


class Chart(NamedTuple):
    """Upright "bars", "lines", or a "ranking" of level bars, which suits names as `x`."""

    kind: Literal["bars", "lines", "ranking"]
    title: str
    x: Sequence[int | float | str]
    series: Sequence[Series]
    x_label: str = ""
    y_label: str = ""
    percent: bool = True


Block = str | Heading | Table | Chart
"""A string is a paragraph of plain text."""


class Measure(NamedTuple):
    """A figure that can be set beside another question's, with the chances that a mean is made of."""

    figure: Chance | Mean
    spread: Mapping[int, Chance] = {}
    else_nil: bool = False
    """Whether a like question leaves it out only when it is nil, as with a condition that is never gained."""
    whose: str = ""
    """The side that the figure is for. A comparison's labels may name only what differs."""


class Findings(NamedTuple):
    """An answer: `blocks` for people, `facts` for `--json`, and `measures` for comparisons."""

    title: str
    blocks: Sequence[Block]
    facts: Mapping[str, Any] = {}
    measures: Mapping[str, Measure] = {}
    folded: int = 0
    """How many of the last blocks are details, shown only to those who ask."""
    lead: Any = None
    """What the first blocks say, as data for a page to lay out: a `Verdict`, or `Advice`."""

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]

    @property
    def charts(self) -> list[Chart]:
        return [block for block in self.blocks if isinstance(block, Chart)]


def percent(chance: Fraction | float, places: int = 2) -> str:
    """Only the impossible reads 0%, and only the certain 100%."""
    least = 10.0 ** -(places + 2)
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    if 0 < chance < least:
        return f"<{least:.{places}%}"
    if 1 - least < chance < 1:
        return f">{1 - least:.{places}%}"
    return f"{float(chance):.{places}%}"


def fraction_of(chance: Chance) -> Fraction | None:
    return chance.value if isinstance(chance.value, Fraction) else None


def as_fact(figure: Chance | Mean) -> dict[str, Any]:
    """For JSON: the `value`, with its `fraction` if it is exact or its `interval` if it is sampled."""
    if isinstance(figure.value, Fraction):
        return {"value": float(figure.value), "fraction": str(figure.value)}
    return {"value": figure.value, "interval": figure.interval}


def cell_text(cell: Cell) -> str:
    if cell is None:
        return "–"
    return f"{cell:.2f}" if isinstance(cell, float) else str(cell)
