"""Throwing damage dice, and counting the ways in which they can fall."""

from bisect import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, compress, repeat
from random import Random
from struct import unpack
from typing import Any, NamedTuple, cast

from herotable.engine.dice.rolls import Face, Piece, Roll, T, Total, dice, distribution, takes_arrays
from herotable.engine.errors import Malformed
from herotable.rulebooks.hero.dice.notation import Dice

FACES = (1, 2, 3, 4, 5, 6)
HALF_DIE = {face: ((face + 1) // 2, int(face >= 4)) for face in FACES}
"""What each face of a half die adds to the sum, and to the BODY."""

WORD = 8
"""In bytes."""
ARRAYS_FROM = 8
"""With fewer dice than this, a loop is done before NumPy has been imported."""
MACHINE_DICE = 20
"""With a half die and a location roll, fewer dice than this fall in under 2**63 ways."""


class Damage(NamedTuple):
    """Dice as they fell: their sum, their BODY counted as normal damage, and a STUN multiplier."""

    total: int
    counted: int = 0
    multiplier: int = 1


@dataclass(frozen=True)
class DamageRoll(Roll[Damage]):
    """Damage dice, the half die last. Their BODY is read only if it is `counted`."""

    dice: Dice
    counted: bool = True

    def pieces(self) -> Sequence[Piece]:
        return dice(self.dice.whole + self.dice.half)

    def throw(self, rng: Random) -> list[Face]:
        return rng.choices(FACES, k=self.dice.whole + self.dice.half)

    def sample(self, rng: Random) -> Damage:
        if self.dice.whole >= MACHINE_DICE:
            return super().sample(rng)
        readings, running = _running_weights(self.dice, self.counted)
        return readings[bisect(running, rng.random() * running[-1])]

    def read(self, faces: Sequence[Face]) -> Damage:
        whole = cast("Sequence[int]", faces[: self.dice.whole])
        total, body = HALF_DIE[int(faces[-1])] if self.dice.half else (0, 0)
        return self._reading(total + sum(whole), body + len(whole) + whole.count(6) - whole.count(1))

    def average(self) -> Damage:
        """What the dice come to on average, halves down."""
        return self._reading(7 * self.dice.whole // 2 + 2 * self.dice.half, self.dice.whole)

    def _reading(self, total: int, body: int) -> Damage:
        """It does not branch on the roll, so that it serves arrays too."""
        total = total + self.dice.pips
        return Damage(total * (total > 0) + (total <= 0) * (not self.dice.empty), body * self.counted)

    def tip(self) -> str:
        whole, half, pips = self.dice
        tips = (
            half and whole and "The last face is the half die.",
            half and "Type the half die as it fell, from 1 to 6.",
            half and self.total_names() and "In a total it counts half, rounded up.",
            pips and f"Leave out the {pips:+}.",
        )
        return " ".join(tip for tip in tips if isinstance(tip, str))

    def total_names(self) -> tuple[str, ...]:
        if self.dice.whole < 2:
            return ()
        return ("STUN on the dice", "BODY on the dice") if self.counted else ("Total of the dice",)

    def read_totals(self, totals: Sequence[int]) -> Damage:
        if Damage(*totals) not in distribution(DamageRoll(self.dice._replace(pips=0), self.counted)):
            given = " STUN with ".join(map(str, totals)) + (" BODY" if self.counted else "")
            raise Malformed(f"{self.dice._replace(pips=0).written} cannot come to {given}.")
        return self._reading(totals[0], totals[-1])

    def _ways(self) -> Iterator[tuple[int, int, int]]:
        """Sums and BODY on the dice, each with its number of ways. A pair may come more than once."""
        if self.counted:
            falls = _falls(self.dice.whole)
        else:
            falls = ((total, 0, ways) for total, ways in Total(dice(self.dice.whole)).weights().items())
        if self.dice.half:
            return ((t + more, b + body, ways) for t, b, ways in falls for more, body in HALF_DIE.values())
        return falls

    def weights(self) -> Mapping[Damage, int]:
        found: dict[Damage, int] = {}
        for total, body, ways in self._ways():
            reading = self._reading(total, body)
            found[reading] = found.get(reading, 0) + ways
        return found

    @property
    def suits_arrays(self) -> bool:
        return self.counted and self.dice.whole >= ARRAYS_FROM

    def as_arrays(self) -> tuple[Any, Any]:
        """Every reading at once, and their weights."""
        return _as_arrays(self)

    def weights_through(self, then: Callable[[Damage], T]) -> Mapping[T, int]:
        if not (self.suits_arrays and takes_arrays(then)):
            return super().weights_through(then)
        readings, ways = self.as_arrays()
        results: Any = then(readings)
        found = merged(results, ways)
        return {results._make(values): count for values, count in found.items()}

    def __str__(self) -> str:
        return self.dice.written


def merged(columns: Sequence[Any], ways: Any) -> dict[tuple[int, ...], int]:
    """The distinct rows of some arrays, each with the sum of its `ways`."""
    import numpy as np

    table = np.empty((len(columns), len(ways)), np.int64)
    for place, column in enumerate(columns):
        table[place] = column  # A plain number fills its row.
    order = np.lexsort(table)
    table = table[:, order]
    is_new = np.ones(len(ways), bool)
    is_new[1:] = (table[:, 1:] != table[:, :-1]).any(axis=0)
    (starts,) = is_new.nonzero()
    kept = zip(table[:, starts], columns, strict=True)
    rows = zip(*(row.astype(np.result_type(column)).tolist() for row, column in kept), strict=True)
    return dict(zip(rows, np.add.reduceat(ways[order], starts).tolist(), strict=True))


@lru_cache(maxsize=256)
def _running_weights(thrown: Dice, counted: bool) -> tuple[list[Damage], list[float]]:
    weights = distribution(DamageRoll(thrown, counted))
    return [*weights], [*map(float, accumulate(weights.values()))]


@lru_cache(maxsize=16)
def _as_arrays(roll: DamageRoll) -> tuple[Any, Any]:
    import numpy as np

    kind = np.int64 if roll.dice.whole < MACHINE_DICE else object
    table: Any = np.fromiter(chain.from_iterable(roll._ways()), kind).reshape(-1, 3).T
    return roll._reading(*table[:2].astype(np.int64)), table[2]


def _falls(count: int) -> Iterator[tuple[int, int, int]]:
    """Each sum and BODY of `count` dice, with its number of ways.

    One die is x(1 + middle·y + six·y²), where powers of x count the sum and powers of y the BODY.
    Miller's recurrence for the powers of a polynomial gives each row of equal BODY from the two
    before it. A row is one long integer, with `width` bytes for each power of x.
    """
    width = max(WORD, (6**count).bit_length() // 8 + 1)
    x = 1 << 8 * width
    middle, six = x + x**2 + x**3 + x**4, x**5
    before, row = 0, 1
    for body in range(2 * count + 1):
        ways = _digits(row, width)
        yield from compress(zip(range(count, count + len(ways)), repeat(body), ways), ways)
        following = (count - body) * middle * row + (2 * count - body + 1) * six * before
        before, row = row, following // (body + 1)


def _digits(number: int, width: int) -> Sequence[int]:
    """Each is `width` bytes, and the lowest comes first."""
    count = number.bit_length() // (8 * width) + 1
    raw = number.to_bytes(count * width, "little")
    if width == WORD:
        return unpack(f"<{count}Q", raw)
    return [int.from_bytes(raw[start : start + width], "little") for start in range(0, len(raw), width)]
