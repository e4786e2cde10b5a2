"""Finding the rung of a ladder at which our side wins as often as is wanted, in few fights."""

from collections.abc import Mapping
from math import exp, log, sqrt

import numpy as np

from herotable.lab.findings import Chance

Score = tuple[int, int]
"""Wins, and fights."""


def doubt(score: Score) -> float:
    """The standard error of a share of wins."""
    low, high = Chance.sampled(*score).interval or (0, 1)
    return (high - low) / 4


def next_rung(scores: Mapping[int, Score], open_rungs: range, goal: float, near: float) -> int:
    """Along a ladder the share of wins is a smooth curve, so all its fights say where that meets the goal.

    Of rungs that look `near` enough, it stays with the one that has had the most fights.
    """
    if len(scores) < 2:
        # Most short ladders fall short, which their top shows soonest.
        return open_rungs[min(len(open_rungs) - 1, max(4, len(open_rungs) // 3))]
    shares = [(wins + 0.5) / (fights + 1) for wins, fights in scores.values()]
    weights = [sqrt(fights * p * (1 - p)) for p, (_, fights) in zip(shares, scores.values(), strict=True)]
    slope, level = np.polyfit(list(scores), [log(p / (1 - p)) for p in shares], 1, w=weights)
    alike = len({wins / fights for wins, fights in scores.values()}) == 1
    if alike or slope * (goal - shares[0]) <= 0:  # Nothing has told yet.
        return open_rungs[-1]

    def miss(rung: int) -> float:
        return abs(1 / (1 + exp(-max(-30, min(30, level + slope * rung)))) - goal)

    return min(open_rungs, key=lambda n: (max(miss(n), near), -scores.get(n, (0, 0))[1], miss(n)))
