"""Rolls: what is thrown or drawn, and how a rule reads it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby, product
from math import prod
from random import Random
from typing import Generic, NamedTuple, TypeVar

from herotable.engine.errors import Malformed
from herotable.engine.text import counted

MAX_DICE = 500
MAX_SIDES = 1000

Face = int | str
R = TypeVar("R", bound=Hashable)
T = TypeVar("T", bound=Hashable)


class Die(NamedTuple):
    sides: int

    def __str__(self) -> str:
        return f"d{self.sides}"

    def ways(self) -> Mapping[Face, int]:
        return dict.fromkeys(range(1, self.sides + 1), 1)

    def throw(self, rng: Random) -> int:
        return int(rng.random() * self.sides) + 1


class Pile(NamedTuple):
    """Black and white beads in a bag, of which one is drawn."""

    black: int
    white: int

    def __str__(self) -> str:
        return f"{self.black}B{self.white}W"

    def ways(self) -> Mapping[Face, int]:
        return {colour: count for colour, count in (("B", self.black), ("W", self.white)) if count}

    def throw(self, rng: Random) -> Face:
        return "B" if rng.random() * (self.black + self.white) < self.black else "W"


Piece = Die | Pile


def dice(count: int, sides: int = 6) -> tuple[Die, ...]:
    """`count` dice of one kind, within the limits."""
    if not 0 <= count <= MAX_DICE:
        raise Malformed(f"A roll has at most {MAX_DICE} dice, not {count}.")
    if not 1 <= sides <= MAX_SIDES:
        raise Malformed(f"Dice have 1 to {MAX_SIDES} sides, not {sides}.")
    return (Die(sides),) * count


C = TypeVar("C", bound=Callable[..., object])


def on_arrays(then: C) -> C:
    """Mark a callback for `roll_into` as plain arithmetic, which never branches on what was rolled.

    Exact odds may then run it once, on NumPy arrays of every reading. It must give a named tuple of numbers.
    """
    then.__dict__["on_arrays"] = True
    return then


def takes_arrays(then: object) -> bool:
    return hasattr(then, "on_arrays")


class Roll(ABC, Generic[R]):
    """Pieces to throw, and their reading: as coarse as the rule allows, so that odds stay cheap.

    Subclasses are frozen dataclasses. `pieces` and `read` define the roll; `weights` may be
    overridden by a faster way to the same answer.
    """

    @abstractmethod
    def pieces(self) -> Sequence[Piece]: ...

    @abstractmethod
    def read(self, faces: Sequence[Face]) -> R: ...

    def weights(self) -> Mapping[R, int]:
        """In how many ways each reading comes up. Callers use `distribution`, which remembers."""
        found: Counter[R] = Counter()
        for throw in product(*(piece.ways().items() for piece in self.pieces())):
            found[self.read([face for face, _ in throw])] += prod(ways for _, ways in throw)
        return found

    def weights_through(self, then: Callable[[R], T]) -> Mapping[T, int]:
        """The weights of `then(reading)`. A large roll may give arrays to a `then` that is `on_arrays`."""
        found: dict[T, int] = {}
        for reading, ways in distribution(self).items():
            result = then(reading)
            found[result] = found.get(result, 0) + ways
        return found

    def sides_thrown(self) -> tuple[int, ...]:
        """Each piece's sides, with 0 for a bead."""
        return tuple(piece.sides if isinstance(piece, Die) else 0 for piece in self.pieces())

    def throw(self, rng: Random) -> list[Face]:
        return [piece.throw(rng) for piece in self.pieces()]

    def sample(self, rng: Random) -> R:
        return self.read(self.throw(rng))

    def tip(self) -> str:
        """What someone typing the faces needs to know, if anything."""
        return ""

    def total_names(self) -> tuple[str, ...]:
        """The totals that someone may type in place of the faces, if any."""
        return ()

    def read_totals(self, totals: Sequence[int]) -> R:
        """The reading for typed totals. Impossible ones are `Malformed`."""
        raise Malformed(f"Give the faces of {self}, not a total.")

    def check(self, faces: Sequence[Face]) -> None:
        """Refuse faces that these pieces cannot show."""
        pieces = self.pieces()
        if len(faces) != len(pieces):
            raise Malformed(f"{self} needs {counted(len(pieces), 'face')}, not {len(faces)}.")
        for piece, face in zip(pieces, faces, strict=True):
            if face not in piece.ways():
                raise Malformed(f"{face} cannot come up on {piece}.")

    def __str__(self) -> str:
        runs = ((piece, len(list(run))) for piece, run in groupby(self.pieces()))
        return "+".join(f"{n}{piece}" if isinstance(piece, Die) else str(piece) for piece, n in runs)


@lru_cache(maxsize=512)
def distribution(roll: Roll[R]) -> Mapping[R, int]:
    return roll.weights()


@dataclass(frozen=True)
class Total(Roll[int]):
    """Dice added up: `Total(dice(2, 8), plus=4)`."""

    dice: tuple[Die, ...]
    plus: int = 0

    def pieces(self) -> Sequence[Piece]:
        return self.dice

    def read(self, faces: Sequence[Face]) -> int:
        return sum(map(int, faces)) + self.plus

    def sample(self, rng: Random) -> int:
        total = self.plus
        for die in self.dice:
            total += die.throw(rng)
        return total

    def weights(self) -> Mapping[int, int]:
        ways = [1]
        for (sides,) in self.dice:
            # One more die turns the counts into their sums over a sliding window.
            running = [*[0] * sides, *accumulate([*ways, *[0] * (sides - 1)])]
            ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
        return dict(enumerate(ways, len(self.dice) + self.plus))

    def total_names(self) -> tuple[str, ...]:
        return ("Total of the dice",) if len(self.dice) > 1 else ()

    def read_totals(self, totals: Sequence[int]) -> int:
        low, high = len(self.dice), sum(die.sides for die in self.dice)
        if not low <= totals[0] <= high:
            raise Malformed(f"These dice add up to between {low} and {high}, not {totals[0]}.")
        return totals[0] + self.plus

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        return super().__str__() + (f"{self.plus:+}" if self.plus else "")


@dataclass(frozen=True)
class Draw(Roll[bool]):
    """One bead from a pile: is it black?"""

    pile: Pile

    def pieces(self) -> Sequence[Piece]:
        return (self.pile,)

    def read(self, faces: Sequence[Face]) -> bool:
        return faces[0] == "B"
