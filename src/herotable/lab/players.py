"""Who plays when nobody does."""

from typing import Any

from herotable.engine.errors import match_name
from herotable.engine.rulebook import AnyRulebook, Policy

COMPUTER, BEST = "computer", "best"
SOLVED = "hero8"
"""The rulebook whose duels the lab can solve."""


def policy_names(book: AnyRulebook) -> list[str]:
    return [*book.policies, *[BEST] * (book.key == SOLVED)]


def policy_named(book: AnyRulebook, name: str) -> Policy[Any]:
    name = match_name(name, policy_names(book), "policy")
    if name in book.policies:
        return book.policies[name]
    from herotable.lab import duel  # It loads NumPy.

    return duel.BEST
