"""What the search needs to know of a game. Every answer has a default, so a rulebook need give none."""

from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from typing import Any, NamedTuple

from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import COMPUTER, AnyRulebook
from herotable.engine.working import FighterId

SMALL_FIGHT, LARGE_FIGHT, PACE_ON_A_MAP = 4, 25, 0.3
LEAST_HEALTH = 0.1
"""A fighter on its last point still has a turn to take."""


class Clue(NamedTuple):
    """A line of the log about a secret fighter and one other, as a player reads it."""

    its_own: bool
    """Whether it was the secret fighter's action."""
    text: str
    sums: Mapping[str, int | str]
    """The working, by label."""


class Guide:
    """A rulebook's ordinary computer may subclass this, to make the search quicker or sharper."""

    def options(self, fight: Any, actor: FighterId) -> Sequence[Action] | None:
        """Allowed actions to try, likeliest first, of which none undoes another for free.

        With None, the search sifts the rulebook's candidates.
        """
        return None

    def health(self, book: AnyRulebook, fight: Any, fighter: FighterId) -> float:
        """From 0, for out, to 1. Each bar on the card counts half as much as the one before."""
        card = book.card(fight, fighter)
        if card.out or not card.bars:
            return float(not card.out)
        shares = [max(0, bar.value) / max(1, bar.full) for bar in card.bars]
        weights = [0.5**place for place in range(len(shares))]
        return sum(share * weight for share, weight in zip(shares, weights, strict=True)) / sum(weights)

    def might(self, book: AnyRulebook, fight: Any, fighter: FighterId) -> float:
        """How much a fighter matters when unhurt, against the others in the fight."""
        bars = book.card(fight, fighter).bars
        return float(max(1, bars[0].full) ** 0.5) if bars else 1.0

    def time(self, book: AnyRulebook, fight: Any) -> int:
        """The finest clock that the game has. Playouts all stop at one time."""
        return book.round(fight)

    def pace(self, book: AnyRulebook, fight: Any) -> float:
        """How many of this fight's steps take as long as one of a small fight with no map."""
        fighters = max(SMALL_FIGHT, len(book.fighters(fight)))
        # In a large fight, most of a step goes on looking at everyone.
        crowd = sqrt(SMALL_FIGHT / fighters * min(1, LARGE_FIGHT / fighters))
        return crowd * (PACE_ON_A_MAP if book.battlefield(fight) else 1)

    def stand_in(self, fight: Any, real: Any, fresh: Any) -> Any:
        """For hints: the `fresh` fighter that replaces a secret one, with what all can see of the `real`."""
        return fresh

    def as_shown(self, guess: Any, clues: Sequence[Clue]) -> Any:
        """For hints: a stand-in, changed to fit what play has shown. The oldest clue is first."""
        return guess

    def veiled(self, fight: Any, fighter: FighterId, acting: FighterId) -> Any:
        """The fight to search, with a guess in place of what a fighter's foes have chosen in secret."""
        return fight

    def unplayed(self, fight: Any, fighter: FighterId) -> Iterable[str]:
        """What is on a fighter's sheet that the computer never uses."""
        return ()


def guide_of(book: AnyRulebook) -> Guide:
    ordinary = book.policies[COMPUTER]
    return ordinary if isinstance(ordinary, Guide) else Guide()


class Judge:
    """Guesses one side's chance of winning a fight that is not over."""

    def __init__(self, book: AnyRulebook, fight: Any, side: str) -> None:
        self._book, self._guide, self._side = book, guide_of(book), side
        self._known: dict[FighterId, tuple[bool, float]] = {}
        for fighter in book.fighters(fight):
            self._meet(fight, fighter)

    def _meet(self, fight: Any, fighter: FighterId) -> tuple[bool, float]:
        friend = self._book.card(fight, fighter).side == self._side
        self._known[fighter] = friend, self._guide.might(self._book, fight, fighter)
        return self._known[fighter]

    def chance(self, fight: Any) -> float:
        if outcome := self._book.outcome(fight):
            return 0.5 if outcome.winner is None else float(outcome.winner == self._side)
        # Lanchester's square law: a side is as strong as the harm that it deals times the harm that it bears.
        deals, bears = [0.0, 0.0], [0.0, 0.0]
        for fighter in self._book.fighters(fight):
            friend, might = self._known.get(fighter) or self._meet(fight, fighter)
            if health := self._guide.health(self._book, fight, fighter):
                deals[friend] += might
                bears[friend] += might * (LEAST_HEALTH + health)
        theirs, ours = (deals[friend] * bears[friend] for friend in (False, True))
        return ours / (ours + theirs) if ours + theirs else 0.5
