"""What a GM needs first: who wins, at what cost, how long it takes, and who matters."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from herotable.engine.game.display import Card
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.text import listed
from herotable.engine.working import FighterId
from herotable.lab.findings import Chance, percent
from herotable.lab.players import unplayed
from herotable.lab.simulation import Tally
from herotable.lab.spread import Spread
from herotable.lab.verdict.watching import WHOLE

VERDICTS = ((0.95, "A walkover"), (0.8, "One-sided"), (0.6, "Uneven"), (0, "A fair fight"))
"""By the favourite's share of the wins that it and the runner-up have between them."""

SECONDS_AN_ACTION = 30
HARMLESS = 0.01
"""Of one foe's health, in a whole fight, by all of a kind together."""
FEWEST_WATCHED = 10
"""From fewer fights, nobody is called harmless and no power is called unchosen."""


class Cost(NamedTuple):
    """How a side fares. `death` is the chance that any of it dies, in a game where one can."""

    name: str
    size: int
    win: Chance
    down: float
    down_in_a_win: float | None
    death: Chance | None


class Row(NamedTuple):
    """A fighter, or several alike. `harm` is their share, together, of the harm that their side does."""

    name: str
    number: int
    side: str
    glance: Mapping[str, int | str]
    falls: float
    harm: float
    ids: tuple[FighterId, ...]
    harmless: bool
    idle: bool
    """It never got to act."""
    unplayable: tuple[str, ...]
    unchosen: tuple[str, ...]
    without: Chance | None = None
    """How often the first side wins when they are taken away, where that has been tried."""
    carries: bool = False

    @property
    def label(self) -> str:
        return self.name if self.number == 1 else f"{self.number} × {self.name}"


class Verdict(NamedTuple):
    """The first of `sides` is the one that the GM cares for."""

    call: str
    shares: str
    sides: Sequence[Cost]
    draw: Chance
    rows: Sequence[Row]
    fights: int
    reach: float
    rounds: float
    round_name: str
    actions: float

    @property
    def headline(self) -> str:
        return f"{self.call}: {self.shares}"

    @property
    def minutes(self) -> int:
        minutes = self.actions * SECONDS_AN_ACTION / 60
        return max(1, round(minutes) if minutes < 15 else 5 * round(minutes / 5))

    @property
    def unplayable(self) -> str:
        return _by_fighter({row.name: row.unplayable for row in self.rows})

    @property
    def unchosen(self) -> str:
        return _by_fighter({row.name: row.unchosen for row in self.rows})

    @property
    def who_matters(self) -> list[str]:
        said = [
            f"Without {row.label}, {about(row.without)} of fights go to {self.sides[0].name}."
            for row in self.rows
            if row.carries and row.without
        ]
        if harmless := [row.label for row in self.rows if row.harmless]:
            said.append(f"{listed(harmless)} can hurt nobody: next to no harm in the fights watched.")
        if idle := [row.label for row in self.rows if row.idle]:
            said.append(f"{listed(idle)} never got to act.")
        return said

    def sentences(self) -> Iterator[str]:
        ours = self.sides[0]
        yield self.headline
        if self.unplayable:
            yield f"The computer could not play these, so the figures leave them out. {self.unplayable}"
        if self.unchosen:
            yield f"It never chose these. {self.unchosen}"
        cost = f"{ours.down:.1f} of {ours.size} down at the end, on average"
        if ours.size == 1:
            cost = f"down at the end of {percent(ours.down, 0)} of fights"
        if ours.death:
            cost += f", and someone dead or dying in {ours.death.brief}"
        yield f"The cost to {ours.name}: {cost}."
        yield (
            f"It lasts {self.rounds:.1f} {self.round_name}s and {self.actions:.0f} actions on average: "
            f"about {self.minutes} min at the table, at {SECONDS_AN_ACTION} seconds an action."
        )
        if said := self.who_matters:
            yield " ".join(said)


def verdict_on(book: AnyRulebook, fight: Any, sides: Sequence[str], tally: Tally) -> Verdict:
    cards = [book.card(fight, fighter) for fighter in book.fighters(fight)]
    rosters = {side: [card for card in cards if card.side == side] for side in sides}
    costs = [cost_to(book, tally, side, len(theirs)) for side, theirs in rosters.items()]
    draw = tally.chance(None)
    return Verdict(
        *_call(costs, draw),
        costs,
        draw,
        [row for theirs in rosters.values() for row in _rows(book, fight, tally, theirs)],
        tally.fights,
        max(tally.chance(side).reach for side in sides),
        float(Spread(tally.rounds, tally.fights).mean().value),
        book.round_name,
        tally.actions / tally.fights,
    )


def cost_to(book: AnyRulebook, tally: Tally, side: str, size: int) -> Cost:
    fallen = [(down * times, won) for (whose, down, won), times in tally.down.items() if whose == side]
    wins = tally.wins[side]
    return Cost(
        side,
        size,
        tally.chance(side),
        sum(down for down, _ in fallen) / tally.fights,
        sum(down for down, won in fallen if won) / wins if wins else None,
        Chance.sampled(tally.bereaved[side], tally.fights) if book.analysis.deadly else None,
    )


def _call(costs: Sequence[Cost], draw: Chance) -> tuple[str, str]:
    best, second = sorted(costs, key=lambda cost: -cost.win.value)[:2]
    decided = best.win.value + second.win.value
    if draw.value > decided:
        return "A stalemate", f"{draw.brief} of fights are drawn."
    lead = best.win.value / decided
    call = next(words for least, words in VERDICTS if lead >= least)
    shares = f"{best.win.brief} of fights go to {best.name}, and {second.win.brief} to {second.name}."
    # A party that wins with half of it on the floor has not had an easy time.
    price = best.down_in_a_win or 0
    if best is costs[0] and lead >= 0.6 and best.size > 1 and price >= 0.4 * best.size:
        return "A costly win", f"{shares} Even a win leaves {price:.1f} of {best.size} down."
    return call, shares


def _rows(book: AnyRulebook, fight: Any, tally: Tally, side: Sequence[Card]) -> Iterator[Row]:
    analysis = book.analysis
    alike: dict[tuple[Any, ...], list[Card]] = {}
    for card in side:
        alike.setdefault((book.sheet(fight, card.id), card.bars, card.stats, card.conditions), []).append(
            card
        )
    total = sum(tally.harm[card.id] for card in side)
    least, left_out = HARMLESS * WHOLE * tally.watched, unplayable_in(book, fight)
    enough = tally.watched >= FEWEST_WATCHED
    for (sheet, *_), cards in alike.items():
        ids = {card.id for card in cards}
        harm = sum(tally.harm[id] for id in ids)
        used = {what for what, by in (*tally.chosen, *tally.marks) if by in ids}
        unplayable = left_out[cards[0].id]
        # A label may add a maneuver to the power's name.
        unchosen = (
            n for n in analysis.optional(sheet) if not any(n in what for what in (*used, *unplayable))
        )
        acted = enough and "" in used
        yield Row(
            cards[0].name if len(cards) == 1 else sheet.name,
            len(cards),
            cards[0].side,
            analysis.at_a_glance(fight, cards[0]),
            sum(tally.fell[id] for id in ids) / len(ids) / tally.fights,
            harm / total if total else 0,
            tuple(card.id for card in cards),
            acted and harm < least,
            enough and not acted and not cards[0].out,
            unplayable,
            tuple(dict.fromkeys(unchosen)) if acted else (),
        )


def unplayable_in(book: AnyRulebook, fight: Any) -> dict[FighterId, tuple[str, ...]]:
    """What each fighter's sheet leaves to the GM, and what the computer itself says that it never uses."""
    names = {f: [*book.analysis.unplayable(book.sheet(fight, f))] for f in book.fighters(fight)}
    for fighter, name in unplayed(book, fight):
        names[fighter].append(name)
    return {fighter: tuple(dict.fromkeys(theirs)) for fighter, theirs in names.items()}


def _by_fighter(names: Mapping[str, Sequence[str]]) -> str:
    return " ".join(f"{fighter}: {', '.join(theirs)}." for fighter, theirs in names.items() if theirs)


def about(chance: Chance) -> str:
    """A share from a few fights, no finer than they can tell."""
    low, high = chance.interval or (0, 0)
    step = 10 if high - low > 0.1 else 5
    near = step * round(100 * chance.value / step)
    return {0: f"under {step}%", 100: f"over {100 - step}%"}.get(near, f"about {near}%")
