"""A table after one step, secrets and all. A `Projection` picks out what a seat may see of it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from herotable.engine import referee
from herotable.engine.asking import Decision
from herotable.engine.drivers.live import Diverged, Paused
from herotable.engine.game.display import Board, Card
from herotable.engine.game.rulebook import AnyRulebook, Outcome
from herotable.engine.working import GM, FighterId
from herotable.tables import playing
from herotable.tables.seeing.view import Fighter, Person
from herotable.tables.seeing.visibility import Fates, Line, lines_for
from herotable.tables.state import SPECTATOR, Record, Seat, SeatId, TableState


class Moment:
    """What every seat's view shares is worked out once."""

    def __init__(
        self,
        book: AnyRulebook,
        state: TableState,
        recent: Sequence[Record],
        before: "Moment | None" = None,
        reversible: Mapping[str, Record] = {},
    ) -> None:
        self.reversible = reversible
        """The steps that `undo` and `redo` would reverse."""
        self.book = book
        self.state = state
        self.recent = recent
        """The last steps, newest first."""
        worded = before._worded if before and before.state.known_as == state.known_as else {}
        self._worded: dict[int, dict[SeatId, list[Line]]] = {
            r.number: worded.get(r.number, {}) for r in recent
        }
        """Each of those steps as each seat reads it, handed on from moment to moment."""
        self._fates = Fates(recent)
        self.strangers: dict[FighterId, Fighter] = {}
        """Each fighter as it is seen from a seat that has no part in it, once one has looked."""
        self._offers: dict[object, list[referee.Offer]] = {}

    @property
    def number(self) -> int:
        return self.recent[0].number

    @cached_property
    def board(self) -> Board:
        return self.book.board(self.state.fight)

    @cached_property
    def round(self) -> int:
        return self.book.round(self.state.fight)

    @cached_property
    def outcome(self) -> Outcome | None:
        return self.book.outcome(self.state.fight)

    @cached_property
    def to_act(self) -> Sequence[FighterId]:
        return self.book.to_act(self.state.fight)

    @cached_property
    def in_mid_fight(self) -> bool:
        return bool(self.round) and not self.outcome and not self.board.scene

    @cached_property
    def people(self) -> dict[SeatId, Person]:
        return {id: Person(id, seat.name, seat.role) for id, seat in self.state.seats.items()}

    @cached_property
    def choosers(self) -> dict[FighterId, Seat]:
        """Who chooses each fighter's moves now, and the GM's."""
        state = self.state
        return {f: state.seats[playing.player_of(self.book, state, f).seat] for f in (GM, *self.cards)}

    @cached_property
    def cards(self) -> dict[FighterId, Card]:
        return {f: self.book.card(self.state.fight, f) for f in self.book.fighters(self.state.fight)}

    @cached_property
    def paused(self) -> Paused | None:
        if not self.state.pending:
            return None
        ran = playing.resume(self.book, self.state, self.state.pending)
        if not isinstance(ran, Paused):
            raise Diverged("The rules no longer ask the question that was waiting.")
        return ran

    @cached_property
    def reacting(self) -> list[Decision]:
        """The waiting question if it is a reaction, with those that can be answered together with it."""
        pending, question = self.state.pending, self.paused and self.paused.question
        if not (pending and isinstance(question, Decision)) or question.by in (GM, pending.action.actor):
            return []
        return playing.asked_together(self.book, self.state, pending, question) or [question]

    def offers(self, actor: FighterId, unseen: frozenset[FighterId], *, brief: bool) -> list[referee.Offer]:
        if (key := (actor, unseen, brief)) not in self._offers:
            find = referee.first_offers if brief else referee.offers
            self._offers[key] = find(self.book, self.state.fight, actor, unseen)
        return self._offers[key]

    def log(self, seat: Seat) -> Iterator[Line]:
        """The `recent` steps as `seat` reads them, newest first."""
        fates, struck = self._fates, self._fates.struck
        for record in self.recent:
            number = record.number
            for line in (self._worded[number].get(seat.id) or self.lines(seat, record))[::-1]:
                yield fates.marked(line, number) if number in struck else line

    def lines(self, seat: Seat, record: Record) -> list[Line]:
        """A step as `seat` reads it."""
        worded = self._worded.get(record.number, {})
        if seat.id not in worded:
            reader = _reading_as(seat, record)
            if reader.id not in worded:
                worded[reader.id] = lines_for(reader, record, self.state.known_as)
            worded[seat.id] = worded[reader.id]
        return worded[seat.id]


def _reading_as(seat: Seat, record: Record) -> Seat:
    """A player with no secret of their own in a step reads it as the TV does, so it is worded once."""
    if seat.role != "player" or any(entry.audience for entry in record.entries):
        return seat
    own = (casting for entry in record.entries for casting in entry.cast.values() if casting.seat == seat.id)
    return seat if any(c.hidden or c.secret_numbers or c.secret_rolls for c in own) else SPECTATOR
