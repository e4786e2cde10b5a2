"""How many blows it takes: one action, made again and again."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from herotable.engine.exact import OverBudget
from herotable.engine.moves import Action
from herotable.engine.rulebook import AnyRulebook
from herotable.lab.findings import Chance
from herotable.lab.odds import AS_THE_COMPUTER, FULL, Attempt, Budget, Choices


def out_within(
    book: AnyRulebook,
    fight: Any,
    action: Action,
    count: int,
    *,
    hits: bool = False,
    budget: Budget = FULL,
    choices: Choices = AS_THE_COMPUTER,
    seed: int = 0,
) -> list[Chance]:
    """The chance that the first target is out within 1, 2 ... `count` repeats of `action`.

    No time passes between them, so nobody recovers or strikes back. With `hits`, misses are left out.
    The list is exact as far as the budget goes, and sampled from there on.
    """
    attempt = Attempt(book, action, budget, choices, seed)

    def is_out(after: Any) -> bool:
        return book.is_out(after, action.targets[0])

    exact = _exactly_within(attempt, fight, count, hits, is_out)
    if len(exact) == count:
        return exact
    took: Counter[int] = Counter()
    limit = attempt.runs + 3 * budget.samples
    while attempt.runs < limit and took.total() < budget.samples:
        took[_repeats_needed(attempt, fight, count, hits, is_out)] += 1
    within = (sum(took[n] for n in range(most + 1)) for most in range(len(exact) + 1, count + 1))
    return exact + [Chance.sampled(times, took.total()) for times in within]


def _exactly_within(
    attempt: Attempt, fight: Any, count: int, hits: bool, is_out: Callable[[Any], bool]
) -> list[Chance]:
    standing, out, runs_each = {fight: Fraction(1)}, Fraction(0), 1
    found: list[Chance] = []
    while len(found) < count and attempt.runs + len(standing) * runs_each <= attempt.budget.runs:
        following: dict[Any, Fraction] = {}
        runs_before = attempt.runs
        for state, reach in standing.items():
            try:
                results = attempt.every(state, attempt.budget.runs - attempt.runs)
            except OverBudget:
                return found
            kept = [(after, chance) for (after, hit, _), chance in results.items() if hit or not hits]
            share = reach / sum(chance for _, chance in kept) if kept else 0
            for after, chance in kept:
                if is_out(after):
                    out += share * chance
                else:
                    following[after] = following.get(after, 0) + share * chance
        runs_each = (attempt.runs - runs_before) // max(1, len(standing))
        standing = following
        found.append(Chance(out))
    return found


MOST_MISSES = 2000
"""After this many misses running, a sample takes it that the action cannot hit."""


def _repeats_needed(
    attempt: Attempt, fight: Any, count: int, hits: bool, is_out: Callable[[Any], bool]
) -> int:
    """One sample of how many repeats put the target out: `count` + 1 if these do not."""
    for repeats in range(1, count + 1):
        tries = (attempt.once(fight) for _ in range(MOST_MISSES))
        fight = next((after for after, hit, _ in tries if hit or not hits), None)
        if fight is None:
            break
        if is_out(fight):
            return repeats
    return count + 1
