"""How a rule's results are spread: exactly if that fits a budget, and otherwise by sampling."""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from math import sqrt
from typing import Generic, NamedTuple, TypeVar

from herotable.lab.findings import Z95, Chance, Interval, Mean

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


class Spread(NamedTuple, Generic[T]):
    """The exact chance of each result or, with `samples`, how many of those gave it."""

    weights: Mapping[T, Fraction | int]
    samples: int = 0

    def of(self, part: Callable[[T], U]) -> "Spread[U]":
        merged: dict[U, Fraction | int] = {}
        for result, weight in self.weights.items():
            key = part(result)
            merged[key] = merged[key] + weight if key in merged else weight
        return Spread(merged, self.samples)

    def chance(self, holds: Callable[[T], object] = bool) -> Chance:
        return self._weighed(sum(weight for result, weight in self.weights.items() if holds(result)))

    def chances(self) -> dict[T, Chance]:
        """In order of result, with None first."""
        results = sorted(self.weights, key=lambda result: (result is not None, result))
        return {result: self._weighed(self.weights[result]) for result in results}

    def at_least(self: "Spread[int]") -> dict[int, Chance]:
        """The chance of each result or a higher one."""
        found: dict[int, Chance] = {}
        above: Fraction | int = 0
        for result in sorted(self.weights, reverse=True):
            above += self.weights[result]
            found[result] = self._weighed(above)
        return found

    def mean(self: "Spread[int]") -> Mean:
        mean = Fraction(sum(result * weight for result, weight in self.weights.items()), self.samples or 1)
        if not self.samples:
            return Mean(mean)
        squares = sum((result - mean) ** 2 * times for result, times in self.weights.items())
        reach = Z95 * sqrt(squares / max(1, self.samples - 1) / self.samples)
        return Mean(float(mean), (mean - reach, mean + reach))

    def fractions(self) -> dict[str, str]:
        """For JSON: each result as JSON spells it, with its share in lowest terms."""
        return {_spelled(r): str(Fraction(self.weights[r], self.samples or 1)) for r in self.chances()}

    def intervals(self) -> dict[str, Interval | None]:
        return {_spelled(result): chance.interval for result, chance in self.chances().items()}

    def _weighed(self, weight: Fraction | int) -> Chance:
        return Chance.sampled(int(weight), self.samples) if self.samples else Chance(Fraction(weight))


def sampled(draw: Callable[[], T], samples: int) -> Spread[T]:
    return Spread(Counter(draw() for _ in range(samples)), samples)


def _spelled(result: object) -> str:
    return result if isinstance(result, str) else json.dumps(result)
