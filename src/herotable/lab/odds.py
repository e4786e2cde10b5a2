"""The odds of any action in any rulebook, read from its marks and from how the cards change."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from herotable.engine.asking import Ask, Decide, Decision
from herotable.engine.display import Card
from herotable.engine.exact import Explorer, OverBudget
from herotable.engine.moves import Action, Value
from herotable.engine.rolls import R, Roll, T
from herotable.engine.rulebook import AnyRulebook
from herotable.engine.sampling import Sampler
from herotable.engine.working import GM, FighterId
from herotable.lab.findings import Chance, percent
from herotable.lab.players import COMPUTER
from herotable.lab.spread import Spread, sampled

HIT = "hit"


class Budget(NamedTuple):
    """Odds are exact within this many `runs` of the action and `dice` in a roll. Past that, they sample."""

    runs: int
    dice: int
    samples: int


FULL = Budget(runs=30_000, dice=100, samples=10_000)
QUICK = Budget(runs=500, dice=24, samples=300)


class Result(NamedTuple):
    """One fall of the dice: the fight afterwards, and what was marked on the way."""

    fight: Any
    hit: bool
    marks: frozenset[tuple[str, FighterId]]


class Change(NamedTuple):
    """What one fall of the dice does to one fighter."""

    lost: tuple[tuple[str, int], ...]
    gained: frozenset[str]
    out: bool


class Toll(NamedTuple):
    """What an action may do to one fighter. It leaves out bars and conditions that never change."""

    fighter: FighterId
    name: str
    lost: Mapping[str, Spread[int]]
    gained: Mapping[str, Chance]
    out: Chance


class ActionOdds(NamedTuple):
    hit: Chance
    targets: tuple[Toll, ...]
    actor: Toll | None
    used: Mapping[tuple[str, FighterId], Chance]
    """The chance of each ability coming into play, with whose it is."""
    decisions: Mapping[str, Decision]
    """One of each kind of decision that came up, by prompt key."""
    samples: int
    """0 if every figure is exact."""


class Attempt:
    """An action to be tried over and over.

    The computer decides, except where `answers` holds one of the options under the prompt's key.
    """

    def __init__(
        self, book: AnyRulebook, action: Action, budget: Budget, answers: Mapping[str, str], seed: int
    ) -> None:
        self.book, self.action, self.budget, self.answers = book, action, budget, answers
        self.rng = Random(seed)
        self.runs = 0
        self.decisions: dict[str, Decision] = {}

    def every(self, fight: Any, runs: int) -> dict[Result, Fraction]:
        """The chance of each result. Past `runs`, it is `OverBudget`."""
        ask = _BoundedExplorer(self._decider(fight), self.budget.dice)
        return ask.odds(lambda _: self._play(fight, ask), runs)

    def once(self, fight: Any) -> Result:
        return self._play(fight, Sampler(self.rng, self._decider(fight)))

    def exact_hit(self, fight: Any) -> Chance:
        """Stopping at the hit spares the damage, which is what makes an action large."""
        ask = _UntilHit(self._decider(fight), self.budget.dice)

        def hits(_: Ask) -> bool:
            try:
                return self._play(fight, ask).hit
            except _Hit:
                return True

        return Spread(ask.odds(hits, self.budget.runs // 4)).chance()

    def _play(self, fight: Any, ask: Explorer | Sampler) -> Result:
        self.runs += 1
        after = self.book.play(fight, self.action, ask)
        return Result(after, (HIT, self.action.actor) in ask.marks, frozenset(ask.marks))

    def _decider(self, fight: Any) -> Decide:
        computer = self.book.policies[COMPUTER]

        def decide(decision: Decision) -> str:
            self.decisions.setdefault(decision.prompt.key, decision)
            wanted = self.answers.get(decision.prompt.key)
            return wanted if wanted and wanted in decision.options else computer.decide(fight, decision)

        return decide


def action_odds(
    book: AnyRulebook,
    fight: Any,
    action: Action,
    *,
    budget: Budget = FULL,
    answers: Mapping[str, str] = {},
    seed: int = 0,
) -> ActionOdds:
    """What `action` may do to its targets, and to whoever makes it."""
    attempt = Attempt(book, action, budget, answers, seed)
    try:
        results = Spread(attempt.every(fight, budget.runs))
    except OverBudget:
        results = sampled(lambda: attempt.once(fight), budget.samples)
    try:
        hit = attempt.exact_hit(fight) if results.samples else results.chance(lambda result: result.hit)
    except OverBudget:
        hit = results.chance(lambda result: result.hit)
    fights = results.of(lambda result: result.fight)
    own = None if action.actor in (GM, *action.targets) else _toll(book, fight, fights, action.actor)
    targets = tuple(_toll(book, fight, fights, target) for target in action.targets)
    return ActionOdds(hit, targets, own, _used(results), attempt.decisions, results.samples)


def _used(results: Spread[Result]) -> dict[tuple[str, FighterId], Chance]:
    marks = results.of(lambda result: result.marks)
    seen = sorted(mark for mark in frozenset().union(*marks.weights) if mark[0] != HIT)
    return {mark: marks.chance(frozenset([mark]).issubset) for mark in seen}


def _toll(book: AnyRulebook, fight: Any, fights: Spread[Any], fighter: FighterId) -> Toll:
    before = book.card(fight, fighter)
    changes = fights.of(lambda after: _change(before, book.card(after, fighter)))
    bars = {label for change in changes.weights for label, _ in change.lost}
    conditions = sorted({condition for change in changes.weights for condition in change.gained})

    def lost(label: str) -> Spread[int]:
        return changes.of(lambda change: dict(change.lost).get(label, 0))

    def gained(condition: str) -> Chance:
        return changes.chance(lambda change: condition in change.gained)

    return Toll(
        fighter,
        before.name,
        {bar.label: lost(bar.label) for bar in before.bars if bar.label in bars},
        {condition: gained(condition) for condition in conditions},
        changes.chance(lambda change: change.out),
    )


def _change(before: Card, after: Card) -> Change:
    had = {bar.label: bar.value for bar in before.bars}
    lost = ((bar.label, had.get(bar.label, bar.value) - bar.value) for bar in after.bars)
    gained = frozenset(after.conditions).difference(before.conditions)
    return Change(tuple(loss for loss in lost if loss[1]), gained, after.out and not before.out)


def out_within(
    book: AnyRulebook,
    fight: Any,
    action: Action,
    count: int,
    *,
    hits: bool = False,
    budget: Budget = FULL,
    answers: Mapping[str, str] = {},
    seed: int = 0,
) -> list[Chance]:
    """The chance that the first target is out within 1, 2 ... `count` repeats of `action`.

    No time passes between them, so nobody recovers or strikes back. With `hits`, misses are left out.
    The list is exact as far as the budget goes, and sampled from there on.
    """
    attempt = Attempt(book, action, budget, answers, seed)

    @lru_cache(maxsize=budget.runs)
    def is_out(after: Hashable) -> bool:
        return book.card(after, action.targets[0]).out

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


def glance(book: AnyRulebook, fight: Any, action: Action) -> str:
    """The odds in one line, quickly: "hits 62% · 9.4 STUN · Stunned 14% · out 3%".

    It gives away the numbers of the actor and of the targets.
    """
    if not action.targets:
        return ""
    return _glance(book, fight, action[:4], tuple(action.inputs.items()))


@lru_cache(maxsize=256)
def _glance(book: AnyRulebook, fight: Any, move: Sequence[Any], inputs: tuple[tuple[str, Value], ...]) -> str:
    odds = action_odds(book, fight, Action._make((*move, dict(inputs))), budget=QUICK)
    toll = odds.targets[0]
    about = "about " if odds.samples else ""
    parts = [f"hits {_rounded(odds.hit)}"] if odds.hit.value else []
    for label, lost in toll.lost.items():
        mean = float(lost.mean().value)
        if abs(mean) >= 0.05:
            parts.append(f"{about}{abs(mean):.1f} {label}{' regained' * (mean < 0)}")
    likeliest = sorted(toll.gained.items(), key=lambda gained: -gained[1].value)[:2]
    parts += [f"{name} {_rounded(chance)}" for name, chance in likeliest if chance != toll.out]
    if toll.out.value:
        parts.append(f"out {_rounded(toll.out)}")
    return " · ".join(parts)


def _rounded(chance: Chance) -> str:
    return "about " * bool(chance.interval) + percent(chance.value, 0)


class _BoundedExplorer(Explorer):
    """Counting the readings of a huge roll can cost more than any number of runs."""

    def __init__(self, policy: Decide, most_dice: int) -> None:
        super().__init__(policy)
        self.most_dice = most_dice

    def roll(self, roll: Roll[R], label: str, by: FighterId = GM, reveals: tuple[FighterId, ...] = ()) -> R:
        return super().roll(self._bounded(roll), label, by, reveals)

    def roll_into(self, roll: Roll[R], then: Callable[[R], T], label: str, by: FighterId = GM) -> T:
        return super().roll_into(self._bounded(roll), then, label, by)

    def _bounded(self, roll: Roll[R]) -> Roll[R]:
        if len(roll.pieces()) > self.most_dice:
            raise OverBudget(f"{roll} is too many dice for exact odds.")
        return roll


class _Hit(Exception):
    pass


class _UntilHit(_BoundedExplorer):
    def mark(self, event: str, by: FighterId) -> None:
        if event == HIT:
            raise _Hit
