"""Fit the ordinary HERO computer's weights by self-play, and print them for `computer/weights.py`.

    python -m benchmarks.fit [--laps 1500] [--seed 0]

Each trial nudges every weight up or down at random, and plays that against the opposite nudges on paired
dice. After a lap of trials, the weights move towards the winners (SPSA). Last, the result plays the present
weights, on new dice.
"""

import argparse
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import astuple
from functools import partial
from random import Random
from statistics import fmean, stdev

from benchmarks.arena import HERO, pair, tuning
from herotable.lab.findings import Z95
from herotable.rulebooks.hero.computer import Computer
from herotable.rulebooks.hero.computer.weights import FITTED, Weights

NUDGE = 1.4
"""Each weight is multiplied or divided by this."""
RATE = 0.008
"""The part of a nudge that it moves by, after winning both fights of a pair. It falls to nothing by the end.

At six times this, the weights follow the dice and gain nothing.
"""
ENCOUNTERS, A_LAP = 600, 8
TRIALS, PAIRS = 5, 2
"""Of one encounter in a row, while its caches are warm, and in each trial."""


def nudged(weights: Weights, ways: list[float], by: float) -> Weights:
    return Weights(*(old * NUDGE ** (way * by) for old, way in zip(astuple(weights), ways, strict=True)))


def slopes(weights: Weights, seed: int) -> list[list[float]]:
    """For each trial, its nudges times the pairs that they won by."""
    rng, found = Random(seed), []
    fight = tuning(rng.randrange(ENCOUNTERS))
    for _ in range(TRIALS):
        ways = [rng.choice((-1.0, 1.0)) for _ in astuple(weights)]
        up, down = (Computer(nudged(weights, ways, by)) for by in (1, -1))
        lead = sum(2 * pair(HERO, fight, up, down, rng.getrandbits(32)) - 1 for _ in range(PAIRS))
        found.append([way * lead for way in ways])
    return found


def fit(weights: Weights, laps: int, seed: int, pool: Executor) -> Weights:
    rng = Random(seed)
    for lap in range(laps):
        tried = pool.map(partial(slopes, weights), [rng.getrandbits(32) for _ in range(A_LAP)])
        ways = [sum(each) for each in zip(*(trial for trials in tried for trial in trials), strict=True)]
        weights = nudged(weights, ways, RATE * (1 - lap / laps))
        if not lap % 100:
            print(lap, *(f"{weight:.2f}" for weight in astuple(weights)), flush=True)
    return Weights(*(float(f"{weight:.2g}") for weight in astuple(weights)))


def share(weights: Weights, number: int) -> float:
    """What they win of one encounter against the present weights."""
    players = Computer(weights), Computer(FITTED)
    return fmean(pair(HERO, tuning(number), *players, seed) for seed in range(TRIALS * PAIRS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        fitted = fit(FITTED, given.laps, given.seed, pool)
        print(fitted, flush=True)
        won = [*pool.map(partial(share, fitted), range(ENCOUNTERS))]
    print(
        f"They win {fmean(won):.1%} ± {Z95 * stdev(won) / len(won) ** 0.5:.1%} against the present weights."
    )


if __name__ == "__main__":
    main()
