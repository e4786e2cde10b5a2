"""A crowd is mostly alike, so a computer need weigh only one fighter of each kind."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

X = TypeVar("X")


def weighed(
    crowd: Iterable[X], kind: Callable[[X], Hashable], weigh: Callable[[X], float]
) -> Iterator[float]:
    """The weight of each in turn. `kind` gives all that `weigh` reads of a fighter."""
    known: dict[Hashable, float] = {}
    for one in crowd:
        if (weight := known.get(key := kind(one))) is None:
            weight = known[key] = weigh(one)
        yield weight


def ranked(crowd: list[X], kind: Callable[[X], Hashable], weigh: Callable[[X], float]) -> list[X]:
    """The weightiest first, and otherwise as they were."""
    if len(crowd) < 2:
        return crowd
    weights = [*weighed(crowd, kind, weigh)]
    return [crowd[place] for place in sorted(range(len(crowd)), key=weights.__getitem__, reverse=True)]
