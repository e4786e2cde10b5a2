"""Drawing from a pile, once or until a white comes, and the best use of free levels."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Draw, Pile
from herotable.engine.drivers.exact import exact_odds
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.bead_options import BeadRules
from herotable.rulebooks.hero.resolution.beads.piles import BLACK, Contest, PileStage, rule_of_10

LONGEST_RUN = 10
"""How many blacks in a row are weighed in choosing the best split."""


class Bag(NamedTuple):
    """How a pile is drawn from: for up to `most` blacks, or with no limit if that is None."""

    most: int | None = 1
    fewest: tuple[int, int] = (0, 0)
    """What the Rule of 10 leaves of each colour."""

    @classmethod
    def under(
        cls, rules: BeadRules, most: int | None = 1, minor: tuple[bool, bool] = (False, False)
    ) -> "Bag":
        """The house rules spare the last bead of a colour, unless it belongs to someone `minor`."""
        black, white = (0 if mook else rules.minimum_cv for mook in minor)
        return cls(most, (black, white))

    def filled(self, pile: Pile) -> Pile:
        """What the first bead is drawn from. Only a single draw goes through the Rule of 10."""
        return rule_of_10(pile, self.fewest) if self.most == 1 else pile

    def draw(
        self,
        steps: list[PileStage],
        label: str,
        ask: Ask,
        by: FighterId = GM,
        reveals: tuple[FighterId, ...] = (),
    ) -> int:
        """Show how the pile was built, and count the blacks drawn before the first white."""
        pile = steps[-1].pile
        black, white = self.filled(pile)
        if ask.logging:
            for step in steps:
                ask.show(step.label, str(step.pile), reveals=reveals)
            if (black, white) != pile:
                ask.show("Rule of 10", str(Pile(black, white)), reveals=reveals)
        # Even a bag of one colour is drawn from: to skip the draw would give the pile away.
        drawn, name = 0, label
        while drawn != self.most and ask.roll(Draw(Pile(black - drawn, white + drawn)), name, by, reveals):
            drawn += 1
            name = f"{label}, draw {drawn + 1}"
        if not drawn and not rule_of_10(pile, self.fewest).white:
            ask.show("The Rule of 10 would leave no white", "counts as one black", reveals=reveals)
            return 1
        return drawn


def made_by(blacks: int) -> int | None:
    """The margin that so many blacks in a row stand for."""
    return 2 * (blacks - 1) if blacks else None


def best_split(contest: Contest, colour: int, bag: Bag) -> int:
    """How many of a side's free levels should take from the other side. Of equals, the fewest.

    Black wants the most blacks on average, and white the fewest. The Rule of 10 rounds unevenly,
    so every split is tried.
    """
    bag = bag._replace(most=min(bag.most or LONGEST_RUN, LONGEST_RUN))
    sign = 1 if colour == BLACK else -1

    def worth(reduce: int) -> Fraction:
        return sign * _mean_blacks(contest.steps((reduce, reduce))[-1].pile, bag)

    return max(range(contest.free_levels(colour) + 1), key=worth)


@lru_cache(maxsize=4096)
def _mean_blacks(pile: Pile, bag: Bag) -> Fraction:
    chances = exact_odds(lambda ask: bag.draw([PileStage("", pile)], "", ask))
    return sum((blacks * chance for blacks, chance in chances.items()), Fraction())
