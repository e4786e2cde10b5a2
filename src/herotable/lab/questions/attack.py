"""What are the odds of this move?"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from itertools import zip_longest
from typing import Any

from herotable.engine import referee, registry
from herotable.engine.asking import Decision
from herotable.engine.drivers.work import HERE, Work
from herotable.engine.errors import Malformed, Refusal
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import AnyRulebook
from herotable.lab.encounter import Encounter
from herotable.lab.findings import (
    Block,
    Chance,
    Chart,
    Findings,
    Measure,
    Series,
    Table,
    as_fact,
    fraction_of,
    percent,
)
from herotable.lab.matchup import matchup
from herotable.lab.odds import FULL, ActionOdds, Budget, Choices, Toll, action_odds, glance
from herotable.lab.questions.distributions import distribution, measure_of, sampling_note
from herotable.lab.repeats import out_within

WITHIN, MOST_WITHIN = 6, 30
MOST_OTHERS = 30

Repeats = Mapping[str, list[Chance]]
"""The chance of being out within 1, 2, 3 ... "attacks" and "hits"."""


@dataclass(frozen=True)
class Attack:
    """An aimed `action` in a fight. `others` are more of them, by name, to sum up in a line each.

    Decisions on the way are the computer's, or declined if `plain`, except for those in `answers`.
    """

    rulebook: str
    fight: Any
    action: Action
    _: KW_ONLY
    within: int = WITHIN
    answers: Mapping[str, str] = field(default_factory=dict)
    plain: bool = False
    others: Mapping[str, Action] = field(default_factory=dict)
    seed: int = 0
    budget: Budget = FULL

    def __post_init__(self) -> None:
        if not 0 <= self.within <= MOST_WITHIN:
            raise Malformed(f"Follow from 0 to {MOST_WITHIN} attacks.")
        book = registry.rulebook(self.rulebook)
        if reason := book.obstacle(self.fight, book.foreseen(self.fight, self.action)):
            raise Refusal(reason)

    @classmethod
    def of(
        cls, encounter: Encounter, move: str | None = None, modifiers: Mapping[str, object] = {}, **terms: Any
    ) -> "Attack":
        """The first side's first fighter against the second's. With no `move`, all are summed up."""
        facing = matchup(encounter)
        others = {} if move else {name: facing.action(name) for name in facing.moves}
        return cls(encounter.rulebook, facing.fight, facing.action(move, modifiers), others=others, **terms)

    def answer(self, work: Work = HERE) -> Findings:
        book = registry.rulebook(self.rulebook)
        choices = Choices(self.answers, self.plain)
        terms: dict[str, Any] = {"budget": self.budget, "choices": choices, "seed": self.seed}
        odds = action_odds(book, self.fight, self.action, **terms)
        self._check_answers(odds)
        repeats, obstacle = self._repeat(book, odds, work, terms)

        target = odds.targets[0]
        chances = {"Hit": odds.hit, **target.gained, "Out": target.out}
        means = {f"{bar} lost": lost for bar, lost in target.lost.items()}
        costs = {f"Own {bar} lost": lost for bar, lost in odds.actor.lost.items()} if odds.actor else {}
        measures = {name: Measure(chance) for name, chance in chances.items()}
        measures |= {name: measure_of(lost) for name, lost in (means | costs).items()}
        measures = {name: measure._replace(else_nil=True) for name, measure in measures.items()}
        measures |= {
            f"Out within {_attacks(self.within)}": Measure(r[-1]) for r in list(repeats.values())[:1]
        }
        move = referee.find_move(book, self.fight, self.action)
        chances |= {
            f"{book.card(self.fight, by).name}: {what}": chance
            for (what, by), chance in odds.used.items()
            if what not in (move.label, move.using, *target.gained)
        }
        averages = [(name, lost.mean()) for name, lost in (means | costs).items()]
        blocks = [
            *_verdict(odds, repeats.get("attacks", []), self._assumption(book)),
            *[f"The move cannot always be made {self.within} times, and then the target stays up. {obstacle}"]
            * bool(obstacle),
            *sampling_note(odds.samples),
            Table("", ["Result", "Chance", "Exactly"], [(n, c, fraction_of(c)) for n, c in chances.items()]),
            *[Table("On average, counting misses", ["What", "How much"], averages)] * bool(averages),
            *_repeats(target.name, repeats),
            *(block for name, lost in means.items() for block in distribution(name, lost)),
            *self._decisions(odds),
            *self._others(book),
        ]
        title = f"{book.card(self.fight, self.action.actor).name} against {target.name}: {move.label}"
        return Findings(title, blocks, {"move": move.label, **_facts(odds, repeats)}, measures)

    def _repeat(
        self, book: AnyRulebook, odds: ActionOdds, work: Work, terms: Mapping[str, Any]
    ) -> tuple[Repeats, str]:
        if not self.within:
            return {}, ""
        work.progress(0.2)
        attacks, obstacle = out_within(book, self.fight, self.action, self.within, **terms)
        if not 0 < odds.hit.value < 1:
            return {"attacks": attacks}, obstacle
        work.progress(0.6)
        hits, _ = out_within(book, self.fight, self.action, self.within, hits=True, **terms)
        # Hits do at least what as many attacks do. Where the two are close, sampling could say otherwise.
        pairs = zip(hits, attacks, strict=True)
        hits = [
            max(pair, key=lambda c: c.value) if any(c.interval for c in pair) else pair[0] for pair in pairs
        ]
        return {"attacks": attacks, "hits": hits}, obstacle

    def _assumption(self, book: AnyRulebook) -> str:
        """What the headline counts on. It may come up only on a later repeat."""
        return "" if self.plain else f"That is with {book.analysis.spendable} used as the computer would."

    def _check_answers(self, odds: ActionOdds) -> None:
        for key, answer in self.answers.items():
            if key not in odds.decisions:
                asked = ", ".join(odds.decisions) or "nothing"
                raise Malformed(f"This move never asks “{key[:40]}”. It asks {asked}.")
            if answer not in (options := odds.decisions[key].options):
                raise Malformed(f"The answers to “{key}” are {', '.join(options)}.")

    def _decisions(self, odds: ActionOdds) -> list[Block]:
        rows = [
            (d.prompt.title, self._answer_to(d), f"--answer {key}={'|'.join(d.options)}")
            for key, d in odds.decisions.items()
        ]
        return (
            [Table("Decisions on the way", ["Decision", "Answer", "On the command line"], rows)]
            if rows
            else []
        )

    def _answer_to(self, decision: Decision) -> str:
        unanswered = "declined" if self.plain else "as the computer would"
        return decision.options.get(self.answers.get(decision.prompt.key, ""), unanswered)

    def _others(self, book: AnyRulebook) -> list[Block]:
        others = list(self.others.items())[:MOST_OTHERS]
        rows = [(name, glance(book, self.fight, action) or "does nothing") for name, action in others]
        return (
            [Table("Every move at a glance", ["Move", "Odds, with no optional abilities"], rows)]
            if rows[1:]
            else []
        )


def _verdict(odds: ActionOdds, out: list[Chance], assumption: str) -> list[Block]:
    name = odds.targets[0].name
    sentences = [f"It hits {percent(odds.hit.value, 0)} of the time."] if odds.hit.value else []
    if enough := next((n for n, chance in enumerate(out, 1) if chance.value > 0.5), 0):
        sentences.append(f"More often than not, {name} is out within {_attacks(enough)}.")
    elif out:
        sentences.append(f"More often than not, {name} is still up after {_attacks(len(out))}.")
    return [" ".join([*sentences, assumption]).strip()] if sentences else []


def _attacks(count: int) -> str:
    return "one attack" if count == 1 else f"{count} attacks"


def _repeats(name: str, repeats: Repeats) -> list[Block]:
    if not repeats:
        return []
    numbers = range(1, len(repeats["attacks"]) + 1)
    series = [Series(f"Within that many {kind}", chances) for kind, chances in repeats.items()]
    title = f"The chance that {name} is out"
    return [
        Chart("lines", title, numbers, series, "Number"),
        Table(title, ["Number", *(s.label for s in series)], list(zip_longest(numbers, *repeats.values()))),
        "The move is made again and again with no time passing, so nobody recovers or strikes back."
        + " Figures with a range were sampled." * any(c[-1].interval for c in repeats.values()),
    ]


def _facts(odds: ActionOdds, repeats: Repeats) -> dict[str, Any]:
    return {
        "samples": odds.samples,
        "hit": as_fact(odds.hit),
        "target": _toll_facts(odds.targets[0]),
        "attacker": odds.actor and _toll_facts(odds.actor),
        "out_within": {kind: list(map(as_fact, chances)) for kind, chances in repeats.items()},
    }


def _toll_facts(toll: Toll) -> dict[str, Any]:
    return {
        "name": toll.name,
        "lost": {bar: {"mean": as_fact(s.mean()), "odds": s.fractions()} for bar, s in toll.lost.items()},
        "conditions": {condition: as_fact(chance) for condition, chance in toll.gained.items()},
        "out": as_fact(toll.out),
    }
