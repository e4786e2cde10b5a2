"""What the hard computer gains over the ordinary one, and how far that moves a verdict.

    python -m benchmarks.hard [--games hero,hero8] [--pairs 24] [--files FOLDER]
    python -m benchmarks.hard --verdicts [--pairs 10] [--draw 4] [--files FOLDER]

The first plays mirror fights, hard against ordinary, with each set of dice in both seats. The second plays
HERO encounters, hard against hard, and compares them with ordinary against ordinary. With --ceiling, it gives
what solved play wins in Hero 8's mirror duels: no player can do much better.

Hard fights are too slow to count their wins precisely. So wherever the hard computer leaves the ordinary
one's choice, both choices are played to the end on fresh dice, with ordinary play. The gains of a fight's
departures add up to an unbiased estimate of what it changed, with far less noise than its winner has. Each
fight is added to the --log as it ends, and a later run goes on from there.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, product
from math import pi
from pathlib import Path
from random import Random
from statistics import fmean, quantiles, variance
from time import process_time
from typing import Any, NamedTuple

from scipy.special import stdtrit

from benchmarks.arena import HERO, ROUNDS, SMALL, encounter, held_out, mirror, pair, play, tuning
from herotable.engine import referee, registry
from herotable.engine.asking import Decision
from herotable.engine.drivers.sampling import SO_FAR, Recorder
from herotable.engine.game.moves import BEGIN, Action
from herotable.engine.game.rulebook import COMPUTER, AnyRulebook
from herotable.engine.search.player import Search
from herotable.engine.search.playouts import Playouts
from herotable.lab.findings import Chance

AUDITS = 40
"""Pairs of playouts for each departure."""
ENCOUNTERS, USUAL_FIGHTS, ROUT = 24, 300, 0.15
FIRST = (("Bollard",), ("Slag",))


class Audit(Playouts):
    """Playouts to the end of the fight, on dice that the search has not seen."""

    def __init__(self, book: AnyRulebook, fight: Any, seed: float) -> None:
        super().__init__(book, fight, "A")
        self._rng = Random(seed)

    def _play_on(self, fight: Any) -> float:
        while (waiting := self.book.to_act(fight)) and self.book.round(fight) <= ROUNDS:
            fight = self._step(fight, self._policy.act(fight, waiting[0]))
        return share(outcome.winner if (outcome := self.book.outcome(fight)) else None)


def share(winner: str | None) -> float:
    return 0.5 if winner is None else float(winner == "A")


class Departure(NamedTuple):
    side: str
    usual: str
    chosen: str
    gain: float
    """For side A."""


@dataclass
class Audited:
    """The hard computer, with the CPU time of its decisions and the gain of its departures."""

    book: AnyRulebook
    rng: Random
    seconds: list[float] = field(default_factory=list)
    departures: list[Departure] = field(default_factory=list)

    def act(self, fight: Any, actor: str) -> Action:
        usual, chosen = self._both(lambda policy: policy.act(fight, actor))
        if chosen != usual:
            trial = Audit(self.book, fight, self.rng.random()).of_action
            names = (_named(action, usual) for action in (usual, chosen))
            self._audit(
                fight,
                self.book.commander(fight, actor),
                partial(trial, usual),
                partial(trial, chosen),
                *names,
            )
        return chosen  # type: ignore[no-any-return]

    def decide(self, fight: Any, decision: Decision) -> str:
        usual, chosen = self._both(lambda policy: policy.decide(fight, decision))
        if chosen != usual:
            trial = partial(Audit(self.book, fight, self.rng.random()).of_answer, decision.facts[SO_FAR])
            names = (f"{decision.prompt.key}: {choice.partition(':')[0]}" for choice in (usual, chosen))
            self._audit(fight, decision.by, partial(trial, usual), partial(trial, chosen), *names)
        return str(chosen)

    def _both(self, choose: Callable[[Any], Any]) -> tuple[Any, Any]:
        started, chosen = process_time(), choose(Search(self.book))
        self.seconds.append(round(process_time() - started, 3))
        return choose(self.book.policies[COMPUTER]), chosen

    def _audit(
        self, fight: Any, who: str, usual: Callable[[int], float], chosen: Callable[[int], float], *names: str
    ) -> None:
        gain = fmean(chosen(trial) - usual(trial) for trial in range(AUDITS))
        self.departures.append(Departure(self.book.card(fight, who).side, names[0], names[1], gain))


def _named(action: Action, usual: Action) -> str:
    elsewhere = action.targets and usual.targets and action.targets != usual.targets
    name = f"{action.move} {action.using}".strip()
    return name + ", Pushed" * bool(action.inputs.get("push")) + ", at another" * bool(elsewhere)


class Log:
    def __init__(self, path: Path | None) -> None:
        lines = path.read_text().splitlines() if path and path.exists() else []
        self._path, self.fights = path, {found["key"]: found for found in map(json.loads, lines)}

    def played(self, key: str, book: AnyRulebook, fight: Any, hard_sides: str, seed: int) -> Any:
        if key not in self.fights:
            hard = Audited(book, Random(key))
            players = {side: hard if side in hard_sides else book.policies[COMPUTER] for side in "AB"}
            won = share(play(book, fight, players, seed))
            self.fights[key] = {
                "key": key,
                "won": won,
                "seconds": hard.seconds,
                "departures": hard.departures,
            }
            if self._path:
                with self._path.open("a") as file:
                    print(json.dumps(self.fights[key]), file=file)
        return self.fights[key]


def gained(fight: Any) -> float:
    return float(sum(Departure(*departure).gain for departure in fight["departures"]))


def reach(samples: Sequence[float]) -> float:
    """Half the width of their mean's 95% interval."""
    return float(_t(len(samples) - 1) * (variance(samples) / len(samples)) ** 0.5)


def _t(freedom: int) -> float:
    return float(stdtrit(freedom, 0.975))


def mirrors(key: str, pairs: int, sheets: Sequence[Any] | None, log: Log) -> None:
    """With no `sheets`, HERO's encounters are those that it is tuned on."""
    book, fights, won, gains = registry.rulebook(key), list[Any](), [], []
    for number in range(pairs):
        team = Random(number).sample(book.heroes(), SMALL[number % len(SMALL)])
        rules = book.rules_for(team[0]).but(**book.analysis.house_rules)
        fight = referee.set_up(book, rules, [("A", team), ("B", team)])
        if book is HERO:
            fight = mirror(sheets, number, SMALL) if sheets else tuning(number)
        first, second = (log.played(f"{key} {number} {side}", book, fight, side, number) for side in "AB")
        fights += first, second
        won.append((first["won"] + 1 - second["won"]) / 2)
        gains.append((gained(first) - gained(second)) / 2)
    *_, median, _, _, _, slow = quantiles((seconds for fight in fights for seconds in fight["seconds"]), n=10)
    print(
        f"{key}: won {fmean(won):.0%} ± {reach(won):.0%} of {len(fights)} fights; by its departures,", end=" "
    )
    print(
        f"{0.5 + fmean(gains):.0%} ± {reach(gains):.0%}; a decision {median:.2f} s, nine in ten {slow:.2f} s"
    )
    lessons: dict[tuple[str, str], list[float]] = defaultdict(list)
    for side, usual, chosen, gain in (departure for fight in fights for departure in fight["departures"]):
        lessons[usual, chosen].append(gain if side == "A" else -gain)
    for (usual, chosen), found in sorted(lessons.items(), key=lambda item: -abs(sum(item[1])))[:8]:
        print(f"  {sum(found) / len(fights):+.1%}  {chosen} for {usual} ({len(found)} times)")


def even_encounters(sheets: Sequence[Any], draw: int) -> Iterator[tuple[str, Any, float]]:
    """Those that are no rout and no stalemate with ordinary play, each with side A's share, drawn by lot."""
    ordinary, rng = dict.fromkeys("AB", HERO.policies[COMPUTER]), Random(draw)
    teams = [[referee.character(HERO, name) for name in names] for names in FIRST]
    for number in range(10_000):
        fight = encounter(teams[0], teams[1], heroic=number % 5 == 4)
        won = [share(play(HERO, fight, ordinary, seed)) for seed in range(USUAL_FIGHTS // 20)]
        if not number or ROUT < fmean(won) < 1 - ROUT:
            won += [share(play(HERO, fight, ordinary, seed)) for seed in range(len(won), USUAL_FIGHTS)]
            if not number or (ROUT < fmean(won) < 1 - ROUT and won.count(0.5) < ROUT * len(won)):
                yield (
                    " against ".join(" + ".join(one.name for one in team) for team in teams),
                    fight,
                    fmean(won),
                )
        drawn = rng.sample(sheets, rng.choice((2, 2, 2, 3, 4)))
        teams = [drawn[: len(drawn) // 2], drawn[len(drawn) // 2 :]]


def verdicts(count: int, sheets: Sequence[Any], draw: int, log: Log) -> None:
    drawn = [*islice(even_encounters(sheets, draw), ENCOUNTERS)]
    found = [*{each[0]: each for each in reversed(drawn)}.values()][::-1]  # The log knows each by its name.
    fights = defaultdict(list)
    for seed, (name, fight, _) in product(range(count), found):
        fights[name].append(log.played(f"{name} {seed}", HERO, fight, "AB", seed))
    gaps = {name: [gained(fight) for fight in its] for name, its in fights.items()}
    means = {name: fmean(its) for name, its in gaps.items()}
    # Each encounter has too few fights to show its own spread, so they share one.
    noise = (fmean(map(variance, gaps.values())) / count) ** 0.5
    each, sizes = _t(len(gaps) * (count - 1)) * noise, [*map(abs, means.values())]
    for name, _, usual in found:
        print(f"{name}: ordinary {usual:.0%}, hard {means[name]:+.0%} ± {each:.0%}")
    print(f"The mean gap is {fmean(sizes):.1%} ± {reach(sizes):.1%}.")
    print(f"The worst is {max(sizes):.0%} ± {each:.0%}.")
    print(f"With no true gap, noise would give {(2 / pi) ** 0.5 * noise:.0%}.")


def ceiling(pairs: int) -> None:
    book = registry.rulebook("hero8")
    solver, won = book.solver, []
    assert solver
    for hero in book.heroes():
        rules = book.rules_type(**book.analysis.house_rules)
        fight = referee.set_up(book, rules, [("A", [hero]), ("B", [hero])])
        begun = Recorder(Random(0)).step(book, fight, BEGIN)
        if solver.hint(begun, book.to_act(begun)[0]):
            won += [pair(book, fight, solver, book.policies[COMPUTER], seed) for seed in range(pairs)]
    print("Solved play wins", Chance.sampled(round(2 * sum(won)), 2 * len(won)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", default="hero,hero8,openhero,battleaxe")
    parser.add_argument(
        "--pairs", type=int, default=24, help="of fights, or with --verdicts the fights of each"
    )
    parser.add_argument(
        "--files", type=Path, help="a folder of Hero Designer files to draw fighters from too"
    )
    parser.add_argument("--log", type=Path, help="a file that keeps the fights played so far")
    parser.add_argument("--lessons", action="store_true", help="play the characters that HERO's is tuned on")
    parser.add_argument("--verdicts", action="store_true")
    parser.add_argument("--draw", type=int, default=4, help="of encounters. 0 to 3 have been learnt from")
    parser.add_argument("--ceiling", action="store_true")
    given = parser.parse_args()
    if given.ceiling:
        ceiling(given.pairs)
    elif given.verdicts:
        verdicts(given.pairs, held_out(given.files), given.draw, Log(given.log))
    else:
        for key in given.games.split(","):
            mirrors(key, given.pairs, None if given.lessons else held_out(given.files), Log(given.log))


if __name__ == "__main__":
    main()
