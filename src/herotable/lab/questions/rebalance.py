"""What would make this fight as hard as the GM wants it?"""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from math import inf
from typing import Any, NamedTuple

from herotable.engine import referee
from herotable.engine.drivers.work import HERE, Work
from herotable.engine.errors import Malformed, Refusal
from herotable.lab.encounter import Encounter
from herotable.lab.findings import Block, Findings, Table, percent
from herotable.lab.questions.fairness import Simulation
from herotable.lab.simulation import MAX_FIGHTS, Tally
from herotable.lab.verdict.changes import Change, Ladder, differences, ladders
from herotable.lab.verdict.climbing import Score, doubt, next_rung
from herotable.lab.verdict.lineup import Groups, Lineup
from herotable.lab.verdict.summary import Cost, cost_to, verdict_on

GOALS = {"easy": 0.85, "even": 0.5, "hard": 0.3}
"""How often the heroes win."""

NEAR = 0.05
"""A change reaches the goal if its share of wins is this close."""
PRECISION = 5
"""In points, for an option's share of wins, unless another is asked for."""
BATCH, FIRST_FIGHTS = 25, 100
GLIMPSE = 8
"""The first fights of a change. They are enough to tell a rout."""
WORTH_SHOWING = 100
"""The fights after which a change that looks right is shown, with its wider range."""
SURE, SURE_AT_A_GLIMPSE = 1, 3
"""A rung is given up once it misses by this many standard errors more than `NEAR`."""
FUSS = 0.05
"""A change is as good as one that misses by this much more, for each unit of its fuss."""
WEAR = 0.02
"""The same, for each ladder that has been climbed from it."""
MORE_FUSS = 0.5
FAR = 0.3
"""No small change closes a gap so wide."""
WANTED = 3
MOST_STEPS = 3
"""Of things changed in one option."""
MOST_TRIALS, ENOUGH_TRIALS = 10, 5
"""The search's fights, as so many full trials. After enough, it settles for any options that it has."""
ENOUGH_ACTIONS = 150_000
"""The same in a large fight, where each trial is slow."""
MOST_ROUTS = 40
"""If so many changes are all routs, it gives up."""


class Option(NamedTuple):
    """`groups` are the lineup's, as changed. `cost` is how our side then fares."""

    text: str
    details: tuple[str, ...]
    groups: Groups
    cost: Cost
    fights: int

    @property
    def key(self) -> str:
        """It names the option while others are still being found and ranked."""
        return sha256(repr((self.text, self.details)).encode()).hexdigest()[:16]


class Advice(NamedTuple):
    summary: str
    goal: float
    now: Cost
    was: Groups
    options: Sequence[Option]
    unplayable: str
    reached: bool


def share_of(goal: str | float) -> float:
    """Read `even`, `0.7`, `70` or `70%`."""
    text = str(goal).strip().lower()
    try:
        share = GOALS.get(text) or float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        share = -1
    if text.endswith("%") or share >= 2:
        share /= 100
    if not 0 <= share <= 1:
        raise Malformed(
            f"The share to win cannot be “{text[:40]}”. Give easy, even, hard, or a share like 70%."
        )
    return share


@dataclass(frozen=True)
class Rebalance:
    """Changes to the opposition that have our side `win` so often. `describe` adds to an option's facts."""

    simulation: Simulation
    win: str | float = "even"
    describe: Callable[[Groups, Groups], dict[str, Any]] | None = None

    def __post_init__(self) -> None:
        share_of(self.win)
        if all(group.fixed for group in self.lineup.groups):
            raise Refusal("There is no opponent left to change.")

    @classmethod
    def of(cls, encounter: Encounter, win: str | float = "even", **terms: Any) -> "Rebalance":
        return cls(Simulation.of(encounter, **terms), win)

    @property
    def lineup(self) -> Lineup:
        asked = self.simulation
        book, ours = asked.book, asked.sides[0]
        foes = [
            fighter for fighter in book.fighters(asked.fight) if book.card(asked.fight, fighter).side != ours
        ]
        return asked.lineup or Lineup.standing(book, asked.fight, foes)

    def answer(self, work: Work = HERE) -> Findings:
        search = _Search(self.simulation, self.lineup, share_of(self.win), work)
        for _ in search.run():
            work.preview(lambda: self._findings(search.advice(finished=False)))
        work.progress(1)
        return self._findings(search.advice(finished=True))

    def _findings(self, advice: Advice) -> Findings:
        blocks: list[Block] = [advice.summary]
        if advice.unplayable:
            blocks.append(
                f"The computer could not play these, so the figures leave them out. {advice.unplayable}"
            )
        options = [
            {
                "change": option.text,
                **(self.describe(advice.was, option.groups) if self.describe else {}),
                "win": option.cost.win.value,
                "interval": option.cost.win.interval,
                "down": option.cost.down,
                "fights": option.fights,
            }
            for option in advice.options
        ]
        if options:
            rows = [(o.text, o.cost.win, o.cost.down, "; ".join(o.details)) for o in advice.options]
            blocks.append(Table("Changes", ["Change", "Wins", "Down", "On the sheets"], rows))
        seed = self.simulation.seed
        blocks.append(f"Changes were tried on the same dice, from seed {seed}. Ranges are 95% intervals.")
        facts = {
            "goal": advice.goal,
            "win": advice.now.win.value,
            "interval": advice.now.win.interval,
            "reached": advice.reached,
            "summary": advice.summary,
            "options": options,
            "seed": self.simulation.seed,
        }
        return Findings(f"Rebalancing {self.simulation.title}", blocks, facts, lead=advice)


class _Search:
    """Each ladder of changes is climbed to the rung nearest the goal. Near misses are then built on."""

    def __init__(self, asked: Simulation, lineup: Lineup, goal: float, work: Work) -> None:
        self.asked, self.lineup, self.goal = asked, lineup, goal
        self.book, self.ours = asked.book, asked.sides[0]
        self.rules = self.book.rules(asked.fight)
        self.work = work
        self.precision = asked.precision or (None if asked.fights else PRECISION)
        self.start, self.options = Change(lineup.groups), list[Change]()
        self.tried: dict[Groups, Change] = {}
        self.fights = {lineup.groups: asked.fight}
        first = asked.tally(work.part(0, 0.05), lambda tally: max(FIRST_FIGHTS, self._needed(tally)))
        self.tallies = {lineup.groups: first}
        self.verdict = verdict_on(self.book, asked.fight, asked.sides, first)

    def run(self) -> Iterator[None]:
        """Pauses whenever there is more to show."""
        yield
        if self._miss(self.start) <= NEAR:
            self.options.append(self.start)
            return
        bases = [_Base(self.start, self._ladders(self.start))]
        while self._done < 1 and (bases := [base for base in bases if self._is_worth_building_on(base)]):
            base = min(bases, key=self._unpromising)
            found, ladder = len(self.options), base.ladders.pop(0)
            if any({*option.ladders} <= {*base.change.ladders, ladder.name} for option in self.options):
                continue  # An option does it with the same changes, or fewer.
            ends = yield from self._climb(base.change, ladder)
            bases += [_Base(end, self._ladders(end)) for end in ends if len(end.phrases) < MOST_STEPS]
            base.wear += WEAR
            if base.change.phrases and len(self.options) > found:
                base.ladders.clear()  # More of the same would be no real choice.
            yield
        # The best of many short trials was probably lucky, so the nearest gets a fair one.
        for _ in range(0 if self.options or not self.tried else 3):
            nearest = min(self.tried.values(), key=self._farness)
            while self._lacks(self.tallies[nearest.groups]):
                self._play(nearest)

    def _unpromising(self, base: "_Base") -> float:
        """One rout looks like another, so of those the one that has gone furthest is likeliest."""
        fuss = -len(base.change.phrases) if self._is_rout(base.change) else base.change.fuss
        return self._miss(base.change) + FUSS * fuss + base.wear

    def _is_rout(self, change: Change) -> bool:
        """And the same way as the fight that was asked about."""
        share = self._share(change)
        return (
            self._miss(change) > FAR
            and min(share, 1 - share) < NEAR
            and abs(share - self._share(self.start)) < FAR
        )

    def _is_worth_building_on(self, base: "_Base") -> bool:
        """Nobody would take an option that is far more fuss than another."""
        least = min((option.fuss for option in self.options), default=inf)
        return bool(base.ladders) and base.change.fuss < least + MORE_FUSS

    @property
    def _done(self) -> float:
        budget = self._full_trial * (ENOUGH_TRIALS if self.options else MOST_TRIALS)
        fights = sum(tally.fights for tally in self.tallies.values())
        routs = len(self.tried) * all(map(self._is_rout, self.tried.values()))
        actions = sum(tally.actions for tally in self.tallies.values()) * bool(self.options)
        return max(len(self.options) / WANTED, fights / budget, routs / MOST_ROUTS, actions / ENOUGH_ACTIONS)

    @cached_property
    def _full_trial(self) -> int:
        """The fights that an even one takes, and no fewer than a search needs to get anywhere."""
        return max(10 * BATCH, self._lacks(Tally(2, wins=Counter({self.ours: 1}))))

    def _share(self, change: Change) -> float:
        return float(self.tallies[change.groups].chance(self.ours).value)

    def _miss(self, change: Change) -> float:
        return abs(self._share(change) - self.goal)

    def _farness(self, change: Change) -> tuple[float, float]:
        """Of two routs, the nearer is the one that costs the winners more."""
        tally = self.tallies[change.groups]
        losses = sum(down * times for (_, down, won), times in tally.down.items() if won)
        return self._miss(change), -losses / tally.fights

    def _score(self, change: Change) -> Score:
        return self.tallies[change.groups].wins[self.ours], self.tallies[change.groups].fights

    def _lacks(self, tally: Tally) -> int:
        """How many more fights would make it as precise as was asked."""
        wanted = tally.needed([self.ours], self.precision) if self.precision else MAX_FIGHTS
        return min(wanted, self.asked.fights or MAX_FIGHTS) - tally.fights

    def _needed(self, tally: Tally) -> int:
        """No more, once the goal is probably out of reach."""
        score = tally.wins[self.ours], tally.fights
        sure = SURE if tally.fights > GLIMPSE else SURE_AT_A_GLIMPSE
        astray = abs(score[0] / score[1] - self.goal) > NEAR + sure * doubt(score)
        return tally.fights + (0 if astray else self._lacks(tally))

    def _ladders(self, base: Change) -> list[Ladder]:
        groups = self.lineup.groups
        harm = {(row.side, row.name): row.harm / row.number for row in self.verdict.rows}
        order = sorted(
            (n for n, group in enumerate(groups) if not group.fixed),
            key=lambda n: -harm.get((groups[n].side, groups[n].sheet.name), 0),
        )
        room = referee.MAX_FIGHTERS - len(self.book.fighters(self.fights[base.groups]))
        found = ladders(self.book, self.rules, base, order, 1 if self._share(base) > self.goal else -1, room)
        return sorted(found, key=lambda ladder: not ladder.goes_far) if self._is_rout(base) else found

    def _climb(self, base: Change, ladder: Ladder) -> Generator[None, None, list[Change]]:
        """Until a rung is an option, or none can be. Then it gives the nearest on either side."""
        rungs, low, high = {0: base}, 0, ladder.height + 1
        while high - low > 1:
            scores = {n: self._score(rung) for n, rung in rungs.items()}
            n = next_rung(scores, range(low + 1, high), self.goal, NEAR / 2)
            if not (rung := rungs.get(n) or self._allowed(ladder.rung(n))):
                high = n
                continue
            rungs[n] = rung
            if rung.groups == base.groups:
                low = n
                continue
            if not (tally := self.tallies.get(rung.groups)) or self._needed(tally) > tally.fights:
                self._play(rung)
                yield
            elif self._miss(rung) <= NEAR and not self._lacks(tally):
                self.options += [rung] * all(rung.groups != other.groups for other in self.options)
                return []
            elif (self._share(rung) > self.goal) == (self._share(base) > self.goal):
                low = n
            else:
                high = n
        return [rungs[n] for n in (low, high) if n and n in rungs]

    def _allowed(self, change: Change | None) -> Change | None:
        """Wounds stay, so a smaller maximum must not be what fells a fighter, or nearly."""
        if change and change.groups not in self.fights:
            fight = self.lineup.fielded(self.book, change.groups)
            wounds = self.lineup.wounds(self.book, fight)
            if self.book.outcome(fight) or any(then.value < now.value / 2 for _, now, then in wounds):
                return None
            self.fights[change.groups] = fight
        return change

    def _play(self, change: Change) -> None:
        """Half as many fights again as it has had."""
        done = 0.05 + 0.95 * min(self._done, 0.99)
        self.tried.setdefault(change.groups, change)
        tally = self.tallies.setdefault(change.groups, Tally())
        wanted = max(BATCH - tally.fights % BATCH, tally.fights // 2) if tally.fights else GLIMPSE
        more = min(wanted, self._lacks(tally) if tally.fights else self.asked.fights or GLIMPSE)
        numbers = range(tally.fights, tally.fights + more)
        tally.add(self.asked.trial(self.fights[change.groups], numbers, self.work.part(done, done)))

    def _option(self, change: Change) -> Option:
        fight, tally = self.fights[change.groups], self.tallies[change.groups]
        size = sum(self.book.card(fight, f).side == self.ours for f in self.book.fighters(fight))
        details = (
            *differences(self.book, self.rules, self.lineup.groups, change.groups),
            *(
                f"{name} is hurt, and goes from {now.value} {now.label} to {then.value}"
                for name, now, then in self.lineup.wounds(self.book, fight)
            ),
        )
        text, cost = change.text, cost_to(self.book, tally, self.ours, size)
        return Option(text[0].upper() + text[1:], details, change.groups, cost, tally.fights)

    def _likeliest(self) -> list[Change]:
        """One to show while it is being made sure of."""
        near = [change for change in self.tried.values() if self._miss(change) <= NEAR]
        fair = [change for change in near if self.tallies[change.groups].fights >= WORTH_SHOWING]
        return sorted(fair, key=lambda change: -self.tallies[change.groups].fights)[:1]

    def advice(self, *, finished: bool) -> Advice:
        now, goal = self.verdict.sides[0], percent(self.goal, 0)
        best = sorted(self.options, key=lambda change: self._miss(change) + FUSS * change.fuss)
        summary = f"As it stands, {percent(now.win.value, 0)} of fights go to {now.name}. "
        if best and not best[0].phrases:
            summary += f"That is near enough to {goal} already."
        elif best:
            summary += f"{'Any one of these' if len(best) > 1 else 'This'} makes it about {goal}."
        elif not finished:
            best = self._likeliest()
            summary += f"Looking for changes that make it {goal}." + " This one looks likely." * bool(best)
        else:
            sure = [change for change in self.tried.values() if not self._lacks(self.tallies[change.groups])]
            best = sorted(sure, key=self._farness)[:1]
            near = best and self._miss(best[0]) <= NEAR
            summary += f"This makes it about {goal}." if near else f"No change that was tried reaches {goal}."
            summary += " This comes nearest." * (bool(best) and not near)
        reached = bool(best) and self._miss(best[0]) <= NEAR and (finished or bool(self.options))
        options = [self._option(change) for change in best]
        return Advice(summary, self.goal, now, self.lineup.groups, options, self.verdict.unplayable, reached)


@dataclass
class _Base:
    """A change to build on, and the ladders from it that are still to be climbed."""

    change: Change
    ladders: list[Ladder]
    wear: float = 0
