"""Remembering answers about the latest fight. A menu asks the same of it for every move and target."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from herotable.engine import caches
from herotable.rulebooks.hero.fight.state import Fight

P = ParamSpec("P")
T = TypeVar("T")


def per_fight(work: Callable[Concatenate[Fight, P], T]) -> Callable[Concatenate[Fight, P], T]:
    """A fight is told by its identity, since hashing one costs more than most answers do."""
    latest: tuple[Fight | None, dict[Any, T]] = None, {}

    @wraps(work)
    def remembered(fight: Fight, /, *args: P.args, **kwargs: P.kwargs) -> T:
        nonlocal latest
        seen, answers = latest
        if seen is not fight:
            latest = seen, answers = fight, {}
        key = (args, *kwargs.items())
        if key not in answers:
            answers[key] = work(fight, *args, **kwargs)
        return answers[key]

    def forget() -> None:
        nonlocal latest
        latest = None, {}

    caches.OTHERS.append(forget)
    return remembered
