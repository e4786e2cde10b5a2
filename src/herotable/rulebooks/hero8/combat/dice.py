"""The one roll of Hero 8: the best three dice, read as a pattern."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from math import factorial, prod
from typing import Literal

from herotable.engine.dice.rolls import Face, Piece, Roll, Total, dice

Parity = Literal["distinct", "any"]

PAIR, ODD_OR_EVEN, RUN, TRIPLE = 1, 2, 4, 6
PATTERNS = {
    0: "Nothing",
    PAIR: "A pair",
    ODD_OR_EVEN: "All odd or all even",
    RUN: "Consecutive numbers",
    TRIPLE: "Three of a kind",
}

USUAL_DICE, MOST_DICE = 3, 6
ONE_DIE = Total(dice(1))


@dataclass(frozen=True)
class BestThree(Roll[int]):
    """The points that the best three of `count` dice score."""

    count: int = USUAL_DICE
    parity: Parity = "distinct"

    def pieces(self) -> Sequence[Piece]:
        return dice(self.count)

    def read(self, faces: Sequence[Face]) -> int:
        return max(_score(*three, self.parity) for three in combinations(sorted(map(int, faces)), 3))

    def weights(self) -> Mapping[int, int]:
        found: Counter[int] = Counter()
        for faces in combinations_with_replacement(range(1, 7), self.count):
            found[self.read(faces)] += factorial(self.count) // prod(map(factorial, Counter(faces).values()))
        return found


def _score(low: int, middle: int, high: int, parity: Parity) -> int:
    if low == high:
        return TRIPLE
    if low + 1 == middle == high - 1:
        return RUN
    paired = middle in (low, high)
    if low % 2 == middle % 2 == high % 2 and (parity == "any" or not paired):
        return ODD_OR_EVEN
    return PAIR if paired else 0
