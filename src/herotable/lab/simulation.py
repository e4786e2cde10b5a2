"""Playing a fight out many times."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import partial, reduce
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

from herotable.engine import registry
from herotable.engine.asking import Decision
from herotable.engine.drivers.sampling import Recorder, Sampler
from herotable.engine.drivers.work import HERE, Work
from herotable.engine.errors import Malformed, Refusal
from herotable.engine.game.moves import BEGIN, Action
from herotable.engine.game.rulebook import COMPUTER, AnyRulebook, Policy
from herotable.engine.working import FighterId
from herotable.lab.findings import Z95, Chance
from herotable.lab.players import policy_named
from herotable.lab.verdict.watching import Watcher

FIGHTS, MAX_FIGHTS = 2000, 100_000_000
ROUNDS, MAX_ROUNDS = 100, 10_000
"""A fight that lasts longer than this is stopped, and counted as a draw."""

ACTIONS_A_ROUND = 2000
"""More than a full table takes. It stops a fight in which time never passes."""

PRECISION, FINEST, COARSEST = 3, 0.01, 50
"""In percentage points either way."""

CHECK_EVERY = 25
"""The fewest fights between two looks at whether to stop."""

WATCHED_FIRST, THEN_ONE_IN = 20, 100

BATCH_SECONDS = 0.2
"""Long enough to be worth sending to a worker, and short enough for progress to look steady."""


@dataclass
class Tally:
    """Counts alone: their size does not grow with the fights, and their sum is the same in any order."""

    fights: int = 0
    stopped: int = 0
    """How many of the draws were stopped at the limit."""
    actions: int = 0
    wins: Counter[str | None] = field(default_factory=Counter)
    """By side. None counts the draws."""
    rounds: Counter[int] = field(default_factory=Counter)
    fell: Counter[FighterId] = field(default_factory=Counter)
    died: Counter[FighterId] = field(default_factory=Counter)
    down: Counter[tuple[str, int, bool]] = field(default_factory=Counter)
    """Fights by a side, how many of it fell, and whether it won."""
    bereaved: Counter[str] = field(default_factory=Counter)
    """By side, the fights in which any of it died."""
    marks: Counter[tuple[str, FighterId]] = field(default_factory=Counter)
    watched: int = 0
    """How many fights `harm` and `chosen` come from: see `Watcher`."""
    harm: Counter[FighterId] = field(default_factory=Counter)
    chosen: Counter[tuple[str, FighterId]] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for count in fields(self):
            setattr(self, count.name, getattr(self, count.name) + getattr(other, count.name))

    def chance(self, side: str | None) -> Chance:
        return Chance.sampled(self.wins[side], self.fights)

    def needed(self, sides: Sequence[str], precision: float) -> int:
        """About how many fights in all will bring every side within `precision` points."""
        reach = precision / 100
        if all(self.chance(side).reach <= reach for side in sides):
            return self.fights
        shares = ((self.wins[side] + 0.5) / (self.fights + 1) for side in sides)
        spread = max(share * (1 - share) for share in shares)
        return max(self.fights + 1, int(Z95**2 * (spread / reach**2 + (1 - 4 * spread) ** 0.5 / reach)))


Needed = Callable[[Tally], int]
"""How many fights a question wants in all, going by those so far. No more than were played, to stop."""


class _Trial(NamedTuple):
    """All that a worker needs. It looks the rulebook and the policy up by name."""

    rulebook: str
    fight: Any
    opening: Action
    policy: str
    policies: Mapping[str, str]
    seed: int
    max_rounds: int
    first: int


def simulate(
    book: AnyRulebook,
    fight: Any,
    *,
    fights: int = FIGHTS,
    seed: int = 0,
    policy: str = COMPUTER,
    policies: Mapping[str, str] = {},
    max_rounds: int = ROUNDS,
    opening: Action = BEGIN,
    first: int = 0,
    work: Work = HERE,
    needed: Needed | None = None,
    so_far: Callable[[Tally], None] = lambda tally: None,
) -> Tally:
    """Play `fight` to its end `fights` times, from wherever it stands. If need be, `opening` begins it.

    `policies` are by side, in place of `policy`. With `needed`, it may stop sooner. The fights are
    numbered from `first`, so that one call can go on from another.
    """
    check_simulation(book, fight, fights, max_rounds)
    fight = reduce(book.hand_over, book.fighters(fight), fight)
    run = partial(_play_batch, _Trial(book.key, fight, opening, policy, policies, seed, max_rounds, first))
    # The first fight fills caches, as it will in each worker. The next few set the pace.
    started = perf_counter()
    tally = run(range(1))
    warm = perf_counter()
    tally.add(run(range(1, min(fights, 2 + int(min(2, BATCH_SECONDS / (warm - started)))))))
    so_far(tally)

    def total() -> int:
        return min(fights, needed(tally)) if needed else fights

    def pace() -> float:
        return (perf_counter() - warm) / max(1, tally.fights - 1)

    def size() -> int:
        most = max(total(), CHECK_EVERY) // (2 * work.width if work.executor else 2)
        return max(1, min(int(BATCH_SECONDS / pace()), most))

    # It stops only at set counts, so a seed gives one answer however the fights were shared out.
    stops = [*_stops(fights)] if needed else [fights]
    done = 0.0
    few = (fights - tally.fights) * pace() < BATCH_SECONDS  # Sending them would take longer.
    for batch in (HERE if few else work).map(run, _batches(tally.fights, stops, size)):
        tally.add(batch)
        if tally.fights in stops and total() <= tally.fights:
            break
        done = max(done, tally.fights / max(total(), tally.fights + 1))
        work.progress(done)
        so_far(tally)
    work.progress(1)
    return tally


def _stops(fights: int) -> Iterator[int]:
    stop = CHECK_EVERY
    while stop < fights:
        yield stop
        stop += max(CHECK_EVERY, stop // 40)
    yield fights


def _batches(start: int, stops: Sequence[int], size: Callable[[], int]) -> Iterator[range]:
    for stop in stops:
        while start < stop:
            batch = range(start, min(start + size(), stop))
            yield batch
            start = batch.stop


def sides_of(book: AnyRulebook, fight: Any) -> list[str]:
    return list(dict.fromkeys(book.card(fight, fighter).side for fighter in book.fighters(fight)))


def check_simulation(book: AnyRulebook, fight: Any, fights: int, max_rounds: int) -> None:
    if not 1 <= fights <= MAX_FIGHTS:
        raise Malformed(f"Simulate from 1 to {MAX_FIGHTS:,} fights.")
    if not 1 <= max_rounds <= MAX_ROUNDS:
        raise Malformed(f"The limit on a fight's length is from 1 to {MAX_ROUNDS:,}.")
    if book.outcome(fight):
        raise Refusal("This fight is already over.")
    if len(sides_of(book, fight)) < 2:
        raise Refusal("A fight needs fighters on at least two sides.")


def _play_batch(trial: _Trial, numbers: range) -> Tally:
    book = registry.rulebook(trial.rulebook)
    analysis, start = book.analysis, trial.fight
    policy = policy_named(book, trial.policy)
    own = {side: policy_named(book, name) for side, name in trial.policies.items()}
    ordinary = policy is book.policies[COMPUTER] and not own  # It never asks how a decision came about.
    tally, ask = Tally(len(numbers)), (Sampler if ordinary else Recorder)(Random())
    if own:
        policy = _BySide(book, policy, own)
    sides = _rosters(book, start)
    already_out = [fighter for fighter in book.fighters(start) if book.is_out(start, fighter)]
    before = max(0, book.round(start) - 1)

    for number in (trial.first + n for n in numbers):
        # Each fight has dice of its own, so it makes no difference who plays it, or in what batch.
        ask.rng.seed(f"{trial.seed}:{number}")
        watcher = Watcher(book, start) if number < WATCHED_FIRST or not number % THEN_ONE_IN else None
        end, actions = _play_out(book, start, trial.opening, policy, ask, before + trial.max_rounds, watcher)
        outcome = book.outcome(end)
        winner = outcome.winner if outcome else None
        tally.stopped += outcome is None
        tally.actions += actions
        tally.wins[winner] += 1
        tally.rounds[min(book.round(end) - before, trial.max_rounds)] += 1
        remaining = book.fighters(end)
        for side, fighters in sides.items():
            down = deaths = 0
            for fighter in fighters:
                if fighter not in remaining or book.is_out(end, fighter):
                    down += 1
                    tally.fell[fighter] += 1
                    if fighter in remaining and fighter not in already_out and analysis.is_dead(end, fighter):
                        deaths += 1
                        tally.died[fighter] += 1
            tally.down[side, down, side == winner] += 1
            if deaths:
                tally.bereaved[side] += 1
        if watcher:
            tally.watched += 1
            tally.harm.update(watcher.harm)
            tally.chosen.update(watcher.chosen)
    tally.marks.update(ask.marks)
    return tally


def _rosters(book: AnyRulebook, fight: Any) -> Mapping[str, Sequence[FighterId]]:
    """Each side's fighters."""
    cards = [book.card(fight, fighter) for fighter in book.fighters(fight)]
    return {card.side: [other.id for other in cards if other.side == card.side] for card in cards}


class _BySide:
    """A policy for each of some sides."""

    def __init__(self, book: AnyRulebook, usual: Policy[Any], own: Mapping[str, Policy[Any]]) -> None:
        self.book, self.usual, self.own = book, usual, own
        self._known: dict[FighterId, Policy[Any]] = {}

    def act(self, fight: Any, actor: FighterId) -> Action:
        return self._of(fight, self.book.commander(fight, actor)).act(fight, actor)

    def decide(self, fight: Any, decision: Decision) -> str:
        return self._of(fight, decision.by).decide(fight, decision)

    def _of(self, fight: Any, fighter: FighterId) -> Policy[Any]:
        if fighter not in self.book.fighters(fight):
            return self.usual
        if fighter not in self._known:
            self._known[fighter] = self.own.get(self.book.card(fight, fighter).side, self.usual)
        return self._known[fighter]


def _play_out(
    book: AnyRulebook,
    fight: Any,
    opening: Action,
    policy: Policy[Any],
    ask: Sampler,
    last_round: int,
    watcher: Watcher | None,
) -> tuple[Any, int]:
    """The fight at its end, and how many actions that took."""
    ask.fight, ask.policy = fight, lambda decision: policy.decide(ask.fight, decision)
    if not book.round(fight):
        fight = ask.step(book, fight, opening)
    elif not book.to_act(fight):  # Whoever was to act has been taken out.
        fight = book.advance(fight, ask)
    rules: Any = watcher or book
    for actions in range(last_round * ACTIONS_A_ROUND):
        waiting = book.to_act(fight)
        if not waiting or book.round(fight) > last_round:
            return fight, actions
        fight = ask.step(rules, fight, policy.act(fight, waiting[0]))
    return fight, last_round * ACTIONS_A_ROUND
