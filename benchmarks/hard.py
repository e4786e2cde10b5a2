"""How often the hard computer beats the ordinary one, when both have the same team.

Each set of dice is played twice, with the hard computer on either side, so neither seat is favoured.

    python -m benchmarks.hard [--games hero,hero8] [--pairs 50] [--steps 4000]

With --ceiling, it gives what solved play wins in Hero 8's mirror duels: no player can do much better.
"""

import argparse
from itertools import product
from random import Random
from statistics import quantiles
from time import process_time
from typing import Any

from herotable.engine import referee, registry
from herotable.engine.asking import Decision
from herotable.engine.drivers.sampling import Recorder
from herotable.engine.game.moves import BEGIN, Action
from herotable.engine.game.rulebook import COMPUTER, AnyRulebook, Policy
from herotable.engine.search.player import Search
from herotable.engine.search.playouts import STEPS
from herotable.lab.findings import Chance

ROUNDS = 40
SIZES = (1, 2, 1, 3)


class Timed:
    """A policy, with the CPU time of each of its decisions."""

    def __init__(self, policy: Policy[Any]) -> None:
        self.policy = policy
        self.seconds: list[float] = []

    def act(self, fight: Any, actor: str) -> Action:
        return self._timed(self.policy.act, fight, actor)

    def decide(self, fight: Any, decision: Decision) -> str:
        return self._timed(self.policy.decide, fight, decision)

    def _timed(self, choose: Any, *given: Any) -> Any:
        started = process_time()
        choice = choose(*given)
        self.seconds.append(process_time() - started)
        return choice


def play(book: AnyRulebook, fight: Any, players: dict[str, Policy[Any]], seed: int) -> str | None:
    """The winner."""

    def player(fighter: str) -> Policy[Any]:
        known = fighter in book.fighters(fight)
        return players[book.card(fight, fighter).side] if known else book.policies[COMPUTER]

    ask = Recorder(Random(seed), lambda decision: player(decision.by).decide(fight, decision))
    fight = ask.step(book, fight, BEGIN)
    while (waiting := book.to_act(fight)) and book.round(fight) <= ROUNDS:
        policy = player(book.commander(fight, waiting[0]))
        fight = ask.step(book, fight, policy.act(fight, waiting[0]))
    outcome = book.outcome(fight)
    return outcome and outcome.winner


def measure(key: str, pairs: range, steps: int) -> tuple[int, int]:
    book = registry.rulebook(key)
    hard, ordinary = Timed(Search(book, steps)), book.policies[COMPUTER]
    wins, draws = 0, 0
    for pair in pairs:
        team = Random(pair).sample(book.heroes(), SIZES[pair % len(SIZES)])
        rules = book.rules_for(team[0]).but(**book.analysis.house_rules)
        fight = referee.set_up(book, rules, [("A", team), ("B", team)])
        for side, other in ("AB", "BA"):
            winner = play(book, fight, {side: hard, other: ordinary}, pair)
            wins, draws = wins + (winner == side), draws + (winner is None)
    fights, (*_, median, _, _, _, slow) = 2 * len(pairs), quantiles(hard.seconds, n=10)
    times = f"{len(hard.seconds)} decisions, median {median:.2f} s, nine in ten {slow:.2f} s"
    print(
        f"{key}: {_share(wins, fights)}, {draws} drawn; {times}; {sum(hard.seconds):.0f} s in all", flush=True
    )
    return wins, fights


def ceiling(pairs: range) -> None:
    book = registry.rulebook("hero8")
    solver, ordinary, wins, fights = book.solver, book.policies[COMPUTER], 0, 0
    assert solver
    for hero in book.heroes():
        fight = referee.set_up(
            book, book.rules_type(**book.analysis.house_rules), [("A", [hero]), ("B", [hero])]
        )
        begun = Recorder(Random(0)).step(book, fight, BEGIN)
        if solver.hint(begun, book.to_act(begun)[0]):
            for pair, (side, other) in product(pairs, ("AB", "BA")):
                wins += play(book, fight, {side: solver, other: ordinary}, pair) == side
                fights += 1
    print("Solved play:", _share(wins, fights))


def _share(wins: int, fights: int) -> str:
    return f"won {wins} of {fights}, {Chance.sampled(wins, fights)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", default="hero,hero8,openhero,battleaxe")
    parser.add_argument("--pairs", type=int, default=50)
    parser.add_argument("--first", type=int, default=0, help="the number of the first pair")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--ceiling", action="store_true")
    given = parser.parse_args()
    pairs = range(given.first, given.first + given.pairs)
    if given.ceiling:
        ceiling(pairs)
        return
    results = [measure(key, pairs, given.steps) for key in given.games.split(",")]
    print("In all:", _share(sum(wins for wins, _ in results), sum(fights for _, fights in results)))


if __name__ == "__main__":
    main()
