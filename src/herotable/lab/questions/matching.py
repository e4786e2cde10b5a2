"""Whom should this hero fight, for a fight that either could win?"""

from functools import lru_cache

from herotable.engine import referee
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import Sheet
from herotable.lab.simulation import WATCHED_FIRST, Tally, simulate

GOAL = 0.55
MOST_FOES = 6
FIRST_FIGHTS, FINALISTS = 4, 8
ROUNDS = 20
"""A fight that drags on so long is no quick one, and counts as a draw."""

Opposition = tuple[Sheet, int]


@lru_cache(maxsize=64)
def fair_opposition(book: AnyRulebook, hero: Sheet) -> Opposition:
    """A ready-made opponent, and how many. The fairer half go on to twice the fights, until one is left."""
    tallies: dict[Opposition, Tally] = {}

    def play(foes: Opposition, fights: int) -> Tally:
        tally = tallies.setdefault(foes, Tally())
        fight = referee.set_up(book, book.rules_for(hero), [("Hero", [hero]), ("Foes", [foes[0]] * foes[1])])
        tally.add(simulate(book, fight, fights=fights, first=WATCHED_FIRST + tally.fights, max_rounds=ROUNDS))
        return tally

    def miss(foes: Opposition) -> float:
        tally = tallies[foes]
        # One foe makes a quicker fight than a crowd.
        return abs(tally.wins["Hero"] / tally.fights - GOAL) + tally.wins[None] / tally.fights + foes[1] / 100

    others = [sheet for sheet in book.opponents() or book.heroes() if sheet.name != hero.name] or [hero]
    for foe in [sheet for sheet in others if book.style_of(sheet) == book.style_of(hero)] or others:
        for count in range(1, MOST_FOES + 1):
            if play((foe, count), FIRST_FIGHTS).wins["Hero"] < FIRST_FIGHTS - 1:
                break
    left, fights = sorted(tallies, key=miss)[:FINALISTS], 2 * FIRST_FIGHTS
    while len(left) > 1:
        for foes in left:
            play(foes, fights)
        left, fights = sorted(left, key=miss)[: len(left) // 2], 2 * fights
    return left[0]
