"""The odds of any action in any rulebook, read from its marks and from how the cards change."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from random import Random
from typing import Any, NamedTuple

from herotable.engine.asking import Ask, Decide, Decision, decline
from herotable.engine.dice.rolls import R, Roll, T
from herotable.engine.drivers.exact import Explorer, OverBudget
from herotable.engine.drivers.sampling import Sampler
from herotable.engine.errors import Refusal
from herotable.engine.game.display import Card
from herotable.engine.game.moves import Action, Value
from herotable.engine.game.rulebook import COMPUTER, AnyRulebook
from herotable.engine.working import GM, FighterId
from herotable.lab.findings import Chance, percent
from herotable.lab.spread import Spread

HIT = "hit"
SUCCESS = "Success"
"""Marks a roll that is made, where the move is no attack."""


class Budget(NamedTuple):
    """Odds are exact within this many `runs` of the action and `dice` in a roll. Past that, they sample.

    One run may make thousands of rolls, so each way also stops after so many `rolls` in all.
    """

    runs: int
    dice: int
    samples: int
    rolls: int = 1_000_000


FULL = Budget(runs=30_000, dice=100, samples=10_000)
QUICK = Budget(runs=400, dice=24, samples=200, rolls=4000)
FEWEST_SAMPLES = 20
"""Odds at a glance are not worth showing from fewer."""


HOW_OFTEN = (
    (1, "always"),
    (0.9, "nearly always"),
    (0.6, "usually"),
    (0.4, "often"),
    (0.15, "sometimes"),
    (0, "rarely"),
)


class Choices(NamedTuple):
    """How decisions on the way are made: by `answers` under the prompt's key, else by the computer.

    If `plain`, the rest are declined: nobody dodges, or spends a point.
    """

    answers: Mapping[str, str] = {}
    plain: bool = False


AS_THE_COMPUTER = Choices()


class Result(NamedTuple):
    """One fall of the dice: the fight afterwards, and what was marked on the way."""

    fight: Any
    hit: bool
    marks: frozenset[tuple[str, FighterId]]


class Change(NamedTuple):
    """What one fall of the dice does to one fighter."""

    lost: tuple[tuple[str, int], ...]
    gained: tuple[str, ...]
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
    """An action to be tried over and over."""

    def __init__(
        self, book: AnyRulebook, action: Action, budget: Budget, choices: Choices, seed: int
    ) -> None:
        self.book, self.action, self.budget, self.choices = book, action, budget, choices
        self.rng = Random(seed)
        self.runs = self.rolls = 0
        self.decisions: dict[str, Decision] = {}

    def every(self, fight: Any, runs: int) -> dict[Result, Fraction]:
        """The chance of each result. Past `runs`, it is `OverBudget`."""
        ask = _BoundedExplorer(self._decider(fight), self.budget)
        return ask.odds(lambda _: self._play(fight, ask), runs)

    def once(self, fight: Any) -> Result:
        ask = _CountingSampler(self.rng, self._decider(fight))
        result = self._play(fight, ask)
        self.rolls += ask.rolls
        return result

    def samples(self, fight: Any) -> Spread[Result]:
        found: Counter[Result] = Counter()
        for _ in range(self.budget.samples):
            found[self.once(fight)] += 1
            if self.rolls > self.budget.rolls:
                break
        return Spread(found, found.total())

    def obstacle(self, fight: Any) -> str | None:
        return self.book.obstacle(fight, self.book.foreseen(fight, self.action))

    def exact_hit(self, fight: Any) -> Chance:
        """Stopping at the hit spares the damage, which is what makes an action large."""
        ask = _UntilHit(self._decider(fight), self.budget)

        def hits(_: Ask) -> bool:
            try:
                return self._play(fight, ask).hit
            except _Hit:
                return True

        return Spread(ask.odds(hits, self.budget.runs // 4)).chance()

    def _play(self, fight: Any, ask: Explorer | Sampler) -> Result:
        self.runs += 1
        after = self.book.play(fight, self.book.foreseen(fight, self.action), ask)
        return Result(after, (HIT, self.action.actor) in ask.marks, frozenset(ask.marks))

    def _note(self, decision: Decision) -> None:
        """Keep every answer that a kind of decision has offered. A label keeps only what never varies."""
        known = self.decisions.get(decision.prompt.key)
        if known and known.options == decision.options:
            return
        options = dict(known.options) if known else {}
        for choice in decision.options:
            label = decision.general_label(choice)
            options[choice] = _shared_words(label, options.get(choice, label)) or choice
        general = dict(decision.prompt.answers)
        self.decisions[decision.prompt.key] = decision._replace(options=options | general)

    def _decider(self, fight: Any) -> Decide:
        computer = self.book.policies[COMPUTER]

        def decide(decision: Decision) -> str:
            self._note(decision)
            if wanted := self.choices.answers.get(decision.prompt.key):
                return wanted if wanted in decision.options else decline(decision)
            return decline(decision) if self.choices.plain else computer.decide(fight, decision)

        return decide


def _shared_words(one: str, other: str) -> str:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(one.split(), other.split(), strict=False))
    return " ".join(word for word, _ in pairs).rstrip(":,")


def action_odds(
    book: AnyRulebook,
    fight: Any,
    action: Action,
    *,
    budget: Budget = FULL,
    choices: Choices = AS_THE_COMPUTER,
    seed: int = 0,
    if_it_hits: bool = False,
) -> ActionOdds:
    """What `action` may do to its targets, and to whoever makes it. What no turn would allow is refused.

    With `if_it_hits`, the tolls leave the misses out, unless nothing hits.
    """
    attempt = Attempt(book, action, budget, choices, seed)
    if reason := attempt.obstacle(fight):
        raise Refusal(reason)
    try:
        results = Spread(attempt.every(fight, budget.runs))
    except OverBudget:
        results = attempt.samples(fight)
    try:
        hit = attempt.exact_hit(fight) if results.samples else results.chance(lambda result: result.hit)
    except OverBudget:
        hit = results.chance(lambda result: result.hit)
    fights = (_hits(results) if if_it_hits else results).of(lambda result: result.fight)
    own = None if action.actor in (GM, *action.targets) else _toll(book, fight, fights, action.actor)
    targets = tuple(_toll(book, fight, fights, target) for target in action.targets)
    return ActionOdds(hit, targets, own, _used(results), attempt.decisions, results.samples)


def _hits(results: Spread[Result]) -> Spread[Result]:
    hits = {result: weight for result, weight in results.weights.items() if result.hit}
    if not (total := sum(hits.values())):
        return results
    if results.samples:
        return Spread(hits, int(total))
    return Spread({result: Fraction(weight) / total for result, weight in hits.items()})


def _used(results: Spread[Result]) -> dict[tuple[str, FighterId], Chance]:
    marks = results.of(lambda result: result.marks)
    seen = sorted(mark for mark in frozenset().union(*marks.weights) if mark[0] != HIT)
    return {mark: marks.chance(frozenset([mark]).issubset) for mark in seen}


def _toll(book: AnyRulebook, fight: Any, fights: Spread[Any], fighter: FighterId) -> Toll:
    before = book.card(fight, fighter)
    changes = fights.of(lambda after: _change(before, book.card(after, fighter)))
    bars = {label for change in changes.weights for label, _ in change.lost}
    conditions = dict.fromkeys(condition for change in changes.weights for condition in change.gained)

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
    gained = tuple(condition for condition in after.conditions if condition not in before.conditions)
    return Change(tuple(loss for loss in lost if loss[1]), gained, after.out and not before.out)


def decisions_in(
    book: AnyRulebook, fight: Any, action: Action, choices: Choices = AS_THE_COMPUTER
) -> Mapping[str, Decision]:
    """The decisions that `action` commonly leads to, by prompt key."""
    attempt = Attempt(book, action, QUICK, choices, seed=0)
    attempt.samples(fight)
    return attempt.decisions


def glance(book: AnyRulebook, fight: Any, action: Action) -> str:
    """The odds in one line, quickly: "hits 62% · 9.4 STUN · Stunned 14% · out 3%".

    They are for the plain move, with every optional ability declined on both sides.
    They give away the numbers of the actor and of the targets.
    """
    return _quickly(book, fight, action[:4], tuple(action.inputs.items()), words=False)


def in_words(book: AnyRulebook, fight: Any, action: Action) -> str:
    """The same for a newcomer: "Usually hits (62%), for about 15 STUN. A hit often leaves them Stunned." """
    return _quickly(book, fight, action[:4], tuple(action.inputs.items()), words=True)


def chance_to_hit(book: AnyRulebook, fight: Any, action: Action) -> str:
    """Only that, such as "62%", which is quick enough to give for every target at once."""
    attempt = Attempt(book, action, QUICK, Choices(plain=True), seed=0)
    try:
        hit = None if attempt.obstacle(fight) else attempt.exact_hit(fight)
    except OverBudget:
        return ""
    return _rounded(hit) if hit and hit.value else ""


@lru_cache(maxsize=256)
def _quickly(
    book: AnyRulebook, fight: Any, move: Sequence[Any], inputs: tuple[tuple[str, Value], ...], words: bool
) -> str:
    action = Action._make((*move, dict(inputs)))
    if not action.targets:
        return ""  # Breaking out of a hold, say, depends on the numbers of someone who is no target.
    try:
        odds = action_odds(book, fight, action, budget=QUICK, choices=Choices(plain=True), if_it_hits=words)
    except Refusal as why:
        return str(why)
    if 0 < odds.samples < FEWEST_SAMPLES:
        return "too many rolls for quick odds"
    return _sentences(odds) if words else _figures(odds)


def _sentences(odds: ActionOdds) -> str:
    toll = odds.targets[0]
    means = {label: round(lost.mean().value) for label, lost in toll.lost.items()}
    lost = " and ".join([_amount(mean, label) for label, mean in means.items() if mean > 0][:2])
    regained = " and ".join(_amount(-mean, label) for label, mean in means.items() if mean < 0)
    worst = [("puts them out", toll.out)] + [
        (f"leaves them {name}" if _is_a_state(name) else f"means “{name}”", chance)
        for name, chance in sorted(toll.gained.items(), key=lambda gained: -gained[1].value)
        if chance.value > toll.out.value
    ]
    # Being put out matters most, unless something else is far likelier.
    what, chance = worst[0] if toll.out.value >= 0.25 else max(worst, key=lambda result: result[1].value)
    result = f"{_how_often(chance)} {what}" if chance.value >= 0.1 else ""
    if not odds.hit.value:
        made = next((chance for (what, _), chance in odds.used.items() if what == SUCCESS), None)
        parts = [
            made and _often("succeeds", made),
            lost and f"costs them about {lost}",
            regained and f"restores about {regained}",
            result,
        ]
        return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)
    hits = _often("hits", odds.hit)
    if lost or regained:
        hits += f", for about {lost}" if lost else f", restoring about {regained}"
    elif toll.lost and not result:
        hits += ", but barely hurts"
    return f"{hits}. A hit {result}." if result else f"{hits}."


def _often(verb: str, chance: Chance) -> str:
    said = f"{_how_often(chance).capitalize()} {verb}"
    return said if said.startswith("Always") else f"{said} ({_rounded(chance)})"


def _amount(number: int, bar: str) -> str:
    """A bar's label is a plural, such as "Points", or has no plural, such as "STUN"."""
    return f"{number} {bar.removesuffix('s') if number == 1 else bar}"


def _is_a_state(condition: str) -> bool:
    """As "Prone" and "Knocked out" are, and "Loses next round" is not."""
    first, _, more = condition.partition(" ")
    return not more or first.endswith(("ed", "ing"))


def _how_often(chance: Chance) -> str:
    share = min(chance.value, 0.99) if chance.interval else chance.value  # Samples never prove "always".
    return next(word for least, word in HOW_OFTEN if share >= least)


def _figures(odds: ActionOdds) -> str:
    toll = odds.targets[0]
    about = "~" if odds.samples else ""
    parts = [f"hits {_rounded(odds.hit)}"] if odds.hit.value else []
    for label, lost in toll.lost.items():
        mean = float(lost.mean().value)
        if abs(mean) >= 0.05:
            parts.append(f"{about}{abs(mean):.{int(abs(mean) < 10)}f} {label}{' regained' * (mean < 0)}")
    likeliest = sorted(toll.gained.items(), key=lambda gained: -gained[1].value)
    parts += [f"{name} {_rounded(c)}" for name, c in likeliest if c != toll.out and c.value >= 0.05][:1]
    if toll.out.value:
        parts.append(f"out {_rounded(toll.out)}")
    return " · ".join(parts)


def _rounded(chance: Chance) -> str:
    shown = percent(chance.value, 0)
    return f"~{shown}" if chance.interval and shown[0].isdigit() else shown


class _BoundedExplorer(Explorer):
    """Counting the readings of a huge roll can cost more than any number of runs."""

    def __init__(self, policy: Decide, budget: Budget) -> None:
        super().__init__(policy)
        self.most_dice, self.rolls_left = budget.dice, budget.rolls

    def roll(self, roll: Roll[R], label: str, by: FighterId = GM, reveals: tuple[FighterId, ...] = ()) -> R:
        return super().roll(self._bounded(roll), label, by, reveals)

    def roll_into(self, roll: Roll[R], then: Callable[[R], T], label: str, by: FighterId = GM) -> T:
        return super().roll_into(self._bounded(roll), then, label, by)

    def _bounded(self, roll: Roll[R]) -> Roll[R]:
        self.rolls_left -= 1
        if len(roll.pieces()) > self.most_dice or self.rolls_left < 0:
            raise OverBudget(f"{roll} is too many dice for exact odds.")
        return roll


class _CountingSampler(Sampler):
    rolls = 0

    def roll(self, roll: Roll[R], label: str, by: FighterId = GM, reveals: tuple[FighterId, ...] = ()) -> R:
        self.rolls += 1
        return roll.sample(self.rng)


class _Hit(Exception):
    pass


class _UntilHit(_BoundedExplorer):
    def mark(self, event: str, by: FighterId) -> None:
        if event == HIT:
            raise _Hit
