"""Is this fight fair?"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from typing import Any

from herotable.engine import registry
from herotable.engine.drivers.work import HERE, Work
from herotable.engine.errors import Malformed, match_name
from herotable.engine.game.display import Card
from herotable.engine.game.moves import BEGIN, Action
from herotable.engine.game.rulebook import COMPUTER, AnyRulebook
from herotable.lab.encounter import Encounter
from herotable.lab.findings import Block, Cell, Chance, Chart, Findings, Measure, Series, Table, percent
from herotable.lab.odds import HIT
from herotable.lab.players import policy_names
from herotable.lab.questions.distributions import measure_of
from herotable.lab.simulation import (
    COARSEST,
    FINEST,
    MAX_FIGHTS,
    PRECISION,
    ROUNDS,
    WATCHED_FIRST,
    Needed,
    Tally,
    check_simulation,
    sides_of,
    simulate,
)
from herotable.lab.spread import Spread
from herotable.lab.verdict.absences import fights_each, fights_without, with_absences
from herotable.lab.verdict.lineup import Lineup
from herotable.lab.verdict.summary import Verdict, about, unplayable_in, verdict_on


@dataclass(frozen=True)
class Simulation:
    """It plays until every side's share of wins is within `precision` points, or for `fights` if fewer.

    Given `fights` alone, it plays just so many. `policies` are by side, in place of `policy`.
    `win`, `loss` and `draw` in its facts are for the side `ours`: by default, the first.
    """

    rulebook: str
    fight: Any
    opening: Action = BEGIN
    _: KW_ONLY
    fights: int | None = None
    precision: float | None = None
    seed: int = 0
    policy: str = COMPUTER
    policies: Mapping[str, str] = field(default_factory=dict, hash=False)
    max_rounds: int = ROUNDS
    ours: str = ""
    lineup: Lineup | None = field(default=None, compare=False)
    """How the fight was put together, for `Rebalance`."""
    who_matters: bool = True
    """Whether, once it is precise enough, it goes on to try the fight without each kind of fighter."""

    def __post_init__(self) -> None:
        for policy in (self.policy, *self.policies.values()):
            match_name(policy, policy_names(self.book), "policy")
        check_simulation(self.book, self.fight, self._most, self.max_rounds)
        if self.precision is not None and not FINEST <= self.precision <= COARSEST:
            raise Malformed(f"The precision is from {FINEST} to {COARSEST} percentage points.")
        if unknown := {*self.policies, *filter(None, [self.ours])} - set(self.sides):
            raise Malformed(f"There is no side called “{min(unknown)}”.")

    @classmethod
    def of(cls, encounter: Encounter, **terms: Any) -> "Simulation":
        return cls(encounter.rulebook, *encounter.set_up(), lineup=Lineup.of(encounter), **terms)

    @property
    def book(self) -> AnyRulebook:
        return registry.rulebook(self.rulebook)

    @property
    def sides(self) -> list[str]:
        return sorted(sides_of(self.book, self.fight), key=lambda side: side != self.ours)

    @property
    def title(self) -> str:
        ground = self.book.battlefield(self.fight)
        return " against ".join(self.sides) + (f", on the map “{ground.terrain.name}”" if ground else "")

    @property
    def _most(self) -> int:
        return MAX_FIGHTS if self.fights is None else self.fights

    @property
    def needed(self) -> Needed | None:
        if self.fights and not self.precision:
            return None
        return partial(Tally.needed, sides=self.sides, precision=self.precision or PRECISION)

    def tally(
        self,
        work: Work,
        needed: Needed | None,
        so_far: Callable[[Tally], None] = lambda tally: None,
        first: int = 0,
    ) -> Tally:
        return simulate(
            self.book,
            self.fight,
            fights=self._most,
            seed=self.seed,
            policy=self.policy,
            policies=self.policies,
            max_rounds=self.max_rounds,
            opening=self.opening,
            first=first,
            work=work,
            needed=needed,
            so_far=so_far,
        )

    def trial(self, fight: Any, numbers: range, work: Work) -> Tally:
        """Another fight on the same terms and the same dice, past those that are slowed by being watched."""
        sides = sides_of(self.book, fight)
        policies = {side: policy for side, policy in self.policies.items() if side in sides}
        other = replace(self, fight=fight, fights=len(numbers), policies=policies, ours=self.sides[0])
        return other.tally(work, None, first=WATCHED_FIRST + numbers.start)

    def answer(self, work: Work = HERE) -> Findings:
        goes_on = self.who_matters and not self.fights
        main = work.part(0, 0.75) if goes_on else work
        tally = self.tally(main, self.needed, lambda so_far: work.preview(partial(self.findings, so_far)))
        wins: dict[int, Chance] = {}
        if goes_on:
            verdict = verdict_on(self.book, self.fight, self.sides, tally)
            absences = fights_without(self.book, self.fight, verdict)
            for row, fight in absences.items():
                work.preview(partial(self.findings, tally, dict(wins)))
                stage = work.part(*(0.75 + 0.25 * (len(wins) + n) / len(absences) for n in (0, 1)))
                numbers = range(fights_each(verdict, len(absences)))
                wins[row] = self.trial(fight, numbers, stage).chance(self.sides[0])
            work.progress(1)
        return self.findings(tally, wins)

    def findings(self, tally: Tally, wins_without: Mapping[int, Chance] = {}) -> Findings:
        book, sides = self.book, self.sides
        cards = [book.card(self.fight, fighter) for fighter in book.fighters(self.fight)]
        verdict = with_absences(verdict_on(book, self.fight, sides, tally), wins_without)
        length = Spread(tally.rounds, tally.fights)
        rounds = f"{book.round_name.capitalize()}s"
        first = [*verdict.sentences(), *_wins(tally, sides), _side_by_side(verdict), self._method(tally)]
        details = [*_length(length, rounds), *_fighters(tally, cards, book.analysis.deadly)]
        measures = result_measures(sides[0], tally.chance(sides[0]), tally.chance(None))
        measures[rounds] = measure_of(length)
        ours = verdict.sides[0]
        if ours.size > 1:
            down = tally.down.items()
            fallen = Spread({key: times for key, times in down if key[0] == ours.name}, tally.fights)
            measures["Down"] = measure_of(fallen.of(lambda key: key[1]))._replace(whose=ours.name)
        facts = self._facts(tally, verdict, cards)
        return Findings(self.title, [*first, *details], facts, measures, len(details), verdict)

    def _method(self, tally: Tally) -> str:
        own = "".join(f"“{policy}” for {side}, and otherwise " for side, policy in self.policies.items())
        play = f"the policy {own}“{self.policy}”" if own else f"the “{self.policy}” policy on every side"
        return (
            f"{tally.fights:,} fights from seed {self.seed}, with {play}. Ranges are 95% intervals. "
            f"Shares of harm are from {tally.watched:,} of them, watched blow by blow. "
            f"{tally.stopped or 'None'} reached the limit of {self.max_rounds} "
            f"{self.book.round_name.lower()}s, where a fight counts as a draw."
        )

    def _facts(self, tally: Tally, verdict: Verdict, cards: list[Card]) -> dict[str, Any]:
        fights, ours, left_out = tally.fights, verdict.sides[0], unplayable_in(self.book, self.fight)
        return {
            "fights": fights,
            "win": ours.win.value,
            "loss": (fights - tally.wins[ours.name] - tally.wins[None]) / fights,
            "draw": verdict.draw.value,
            "interval": ours.win.interval,
            "verdict": verdict.headline,
            "unused": [{"fighter": card.name, "name": name} for card in cards for name in left_out[card.id]],
            "unchosen": [
                {"fighter": row.name, "name": name} for row in verdict.rows for name in row.unchosen
            ],
            "carries": [row.name for row in verdict.rows if row.carries],
            "without": [
                {
                    "name": row.name,
                    "side": row.side,
                    "win": row.without.value,
                    "interval": row.without.interval,
                }
                for row in verdict.rows
                if row.without
            ],
            "harmless": [row.name for row in verdict.rows if row.harmless],
            "seed": self.seed,
            "stopped": tally.stopped,
            "sides": [
                {
                    "name": side.name,
                    "win": side.win.value,
                    "interval": side.win.interval,
                    "down": side.down,
                    "death": side.death.value if side.death else 0.0,
                }
                for side in verdict.sides
            ],
            "mean_rounds": verdict.rounds,
            "mean_actions": verdict.actions,
            "rounds": {length: times / fights for length, times in sorted(tally.rounds.items())},
            "fighters": [
                {
                    "name": card.name,
                    "side": card.side,
                    "falls": tally.fell[card.id] / fights,
                    "dies": tally.died[card.id] / fights,
                    "used": _used(tally, card),
                }
                for card in cards
            ],
        }


def result_measures(side: str, win: Chance, draw: Chance) -> dict[str, Measure]:
    """Simulated and solved fights share these, so that they can be compared."""
    return {"Win": Measure(win, whose=side), "Draw": Measure(draw)}


def _wins(tally: Tally, sides: list[str]) -> list[Block]:
    names = [*sides, "Nobody (a draw)"]
    chances = [tally.chance(side) for side in (*sides, None)]
    return [
        Chart("ranking", "Who wins", names, [Series("", chances)]),
        Table("Who wins", ["Side", "Wins"], list(zip(names, chances, strict=True))),
    ]


def _side_by_side(verdict: Verdict) -> Table:
    columns = list(dict.fromkeys(heading for row in verdict.rows for heading in row.glance))
    tried = any(row.without for row in verdict.rows)
    rows = [
        [
            row.label,
            *map(row.glance.get, columns),
            percent(row.falls, 0),
            percent(row.harm, 0),
            *[row.without and about(row.without)] * tried,
        ]
        for row in verdict.rows
    ]
    last = [f"Without them, wins for {verdict.sides[0].name}"] * tried
    return Table("Side by side", ["Fighter", *columns, "Down", "Share of harm", *last], rows)


def _length(length: Spread[int], rounds: str) -> list[Block]:
    chances = length.chances()
    usual = max(n for n, chance in length.at_least().items() if chance.value > 0.05)
    return [
        f"A fight lasts {length.mean()} {rounds.lower()} on average, and {usual} or fewer in 95% of fights.",
        Chart("bars", "How long it lasts", list(chances), [Series("", list(chances.values()))], rounds),
    ]


def _fighters(tally: Tally, cards: list[Card], deadly: bool) -> list[Block]:
    falls: list[Sequence[Cell]] = [
        (
            card.name,
            card.side,
            Chance.sampled(tally.fell[card.id], tally.fights),
            _used(tally, card).get(HIT, 0.0),
            *[Chance.sampled(tally.died[card.id], tally.fights)] * deadly,
        )
        for card in cards
    ]
    used = [
        (card.name, what[:1].upper() + what[1:], times)
        for card in cards
        for what, times in _used(tally, card).items()
        if what != HIT
    ]
    tables = [
        Table(
            "Who falls",
            ["Fighter", "Side", "Out at the end", "Hits a fight", *["Dead or dying"] * deadly],
            falls,
        ),
        Table("What was used, and what happened", ["Fighter", "What", "Times a fight"], used),
    ]
    return [table for table in tables if table.rows]


def _used(tally: Tally, card: Card) -> dict[str, float]:
    """Times a fight, commonest first."""
    theirs = sorted((-times, what) for (what, by), times in tally.marks.items() if by == card.id)
    return {what: -times / tally.fights for times, what in theirs}
