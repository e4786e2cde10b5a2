"""Who plays when nobody does."""

from typing import Any

from herotable.engine.errors import match_name
from herotable.engine.game.rulebook import AnyRulebook, Policy
from herotable.engine.search.guide import guide_of
from herotable.engine.search.player import HARD, Search
from herotable.engine.working import FighterId

BEST = "best"
"""The name of a rulebook's solver, among its policies."""


def policy_names(book: AnyRulebook) -> list[str]:
    return list(dict.fromkeys([*book.policies, HARD, *[BEST] * bool(book.solver_path)]))


def policy_named(book: AnyRulebook, name: str) -> Policy[Any]:
    name = match_name(name, policy_names(book), "policy")
    policy = book.policies.get(name) or (Search(book) if name == HARD else book.solver)
    assert policy
    return policy


def unplayed(book: AnyRulebook, fight: Any) -> list[tuple[FighterId, str]]:
    """What the computer never uses, of all that is on the fighters' sheets."""
    guide = guide_of(book)
    return [(fighter, name) for fighter in book.fighters(fight) for name in guide.unplayed(fight, fighter)]
