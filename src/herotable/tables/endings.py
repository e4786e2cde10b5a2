"""Whether a fight is on, and how it ended."""

from typing import Any

from herotable.engine.game.endings import FLED, SURRENDERED
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.working import FighterId


def is_fighting(book: AnyRulebook, fight: Any) -> bool:
    return bool(book.round(fight)) and not book.outcome(fight)


def is_called_off(book: AnyRulebook, fight: Any) -> bool:
    """Whether it is over, with two sides still standing."""
    outcome = book.outcome(fight)
    if not (book.endings and outcome) or outcome.winner:
        return False
    return len({card.side for f in book.fighters(fight) if not (card := book.card(fight, f)).out}) > 1


def way_out(book: AnyRulebook, fight: Any, fighter: FighterId) -> str:
    """How a fighter gave the fight up, if it did."""
    return next((way for way in (SURRENDERED, FLED) if way in book.card(fight, fighter).conditions), "")
