"""Fit the ordinary HERO computer's weights by self-play, and print them for `computer/weights.py`.

    python -m benchmarks.fit [--pairs 80000] [--seed 0]

Each step nudges every weight up or down at random, plays that against the opposite nudges on paired dice, and
moves towards the winner (SPSA). Last, it plays the result against the present weights, on new dice.
"""

import argparse
from dataclasses import astuple
from random import Random
from statistics import fmean, stdev

from benchmarks.arena import HERO, pair, tuning
from herotable.lab.findings import Z95
from herotable.rulebooks.hero.computer import Computer
from herotable.rulebooks.hero.computer.weights import FITTED, Weights

NUDGE = 1.5
"""Each weight is multiplied or divided by this."""
RATE = 0.012
"""The part of a nudge that it moves by, after winning both fights. It falls to nothing by the end.

At four times this, the weights follow the dice and gain nothing.
"""
ENCOUNTERS = 320
IN_A_ROW = 25
"""Pairs of one encounter, while its caches are warm."""


def nudged(weights: Weights, ways: list[float], by: float) -> Weights:
    return Weights(
        *(weight * NUDGE ** (way * by) for weight, way in zip(astuple(weights), ways, strict=True))
    )


def fit(weights: Weights, pairs: int, seed: int) -> Weights:
    rng, fights = Random(seed), [tuning(number) for number in range(ENCOUNTERS)]
    for step in range(pairs):
        ways = [rng.choice((-1.0, 1.0)) for _ in astuple(weights)]
        up, down = (Computer(nudged(weights, ways, by)) for by in (1, -1))
        won = pair(HERO, fights[step // IN_A_ROW % ENCOUNTERS], up, down, rng.getrandbits(32))
        weights = nudged(weights, ways, RATE * (1 - step / pairs) * (2 * won - 1))
        if not step % 1000:
            print(step, *(f"{weight:.2f}" for weight in astuple(weights)), flush=True)
    return Weights(*(float(f"{weight:.2g}") for weight in astuple(weights)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=80_000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    fitted = fit(FITTED, given.pairs, given.seed)
    print(fitted, flush=True)
    trials = range(ENCOUNTERS * IN_A_ROW)
    won = [pair(HERO, tuning(n // IN_A_ROW), Computer(fitted), Computer(FITTED), n) for n in trials]
    print(
        f"They win {fmean(won):.1%} ± {Z95 * stdev(won) / len(won) ** 0.5:.1%} against the present weights."
    )


if __name__ == "__main__":
    main()
