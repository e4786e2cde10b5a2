"""How an Explosion's damage falls off."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import factorial, prod

from herotable.engine.dice.rolls import Face, Piece, Roll
from herotable.engine.errors import Refusal
from herotable.rulebooks.hero.dice.damage_roll import FACES, Damage, DamageRoll
from herotable.rulebooks.hero.dice.notation import Dice

MOST_EXACT_DICE = 24


def fewer(dice: Dice, lost: int) -> Dice:
    """The half die is the last to go."""
    return dice._replace(whole=dice.whole - lost) if lost < dice.whole + dice.half else Dice()


@dataclass(frozen=True)
class Explosion(Roll[tuple[Damage, ...]]):
    """One roll, read once for each number of dice `lost`. The highest go first."""

    dice: Dice
    lost: tuple[int, ...]

    def pieces(self) -> Sequence[Piece]:
        return DamageRoll(self.dice).pieces()

    def read(self, faces: Sequence[Face]) -> tuple[Damage, ...]:
        whole = self.dice.whole
        ordered = [*sorted(map(int, faces[:whole]), reverse=True), *faces[whole:]]
        return tuple(DamageRoll(fewer(self.dice, lost)).read(ordered[lost:]) for lost in self.lost)

    def weights(self) -> Mapping[tuple[Damage, ...], int]:
        whole = self.dice.whole
        if whole > MOST_EXACT_DICE:
            raise Refusal(f"Exact odds cover Explosions of up to {MOST_EXACT_DICE} dice.")
        found: Counter[tuple[Damage, ...]] = Counter()
        for faces in combinations_with_replacement(FACES, whole):
            ways = factorial(whole) // prod(factorial(faces.count(face)) for face in FACES)
            for half in [(face,) for face in FACES] if self.dice.half else [()]:
                found[self.read((*faces, *half))] += ways
        return found

    def tip(self) -> str:
        return "The last face is the half die." if self.dice.half else ""

    def __str__(self) -> str:
        return self.dice.written
