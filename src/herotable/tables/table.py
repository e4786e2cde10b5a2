"""An open table: it takes one command at a time, and has each on disk before it answers."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random, SystemRandom
from threading import RLock
from typing import Any, TypeVar

from herotable.engine import saving
from herotable.engine.errors import HerotableError
from herotable.engine.game.rulebook import AnyRulebook
from herotable.formats.pictures import Picture
from herotable.tables.commands import Command
from herotable.tables.commands.seats import Newcomer, seat_player
from herotable.tables.consent import UNASKED, Consent
from herotable.tables.database import writing
from herotable.tables.draft import Draft
from herotable.tables.errors import Forbidden, NotFound, Stale, Unsaved
from herotable.tables.seeing.moment import Moment
from herotable.tables.seeing.projection import Projection
from herotable.tables.seeing.recap import recap
from herotable.tables.seeing.visibility import Fates, Line, lines_for, log_for
from herotable.tables.state import GM_SEAT, Record, SeatId, TableState
from herotable.tables.storage import keys
from herotable.tables.storage.history import History, recent

T = TypeVar("T")


class Table:
    def __init__(self, id: int, book: AnyRulebook) -> None:
        self.id = id
        self.book = book
        self.rng: Random = SystemRandom()
        self.watchers: set[Callable[[], None]] = set()
        """Called, from any thread, when there may be something new to see."""
        self.tokens: dict[SeatId, str] = {}
        """Each seat's, and the invitation's. Streams check theirs here, away from the database."""
        self._history = History(id, book)
        self._lock = RLock()
        self._moment: Moment | None = None
        self._on_the_way: dict[int, Sequence[tuple[TableState, int]]] = {}
        """For the latest step only. It is never saved."""

    @property
    def now(self) -> Moment:
        """The latest step that this process knows. Reading it does not touch the database."""
        return self._moment or self.refresh()

    def refresh(self) -> Moment:
        """Read the table from the database, if it has not been read yet or has been deleted."""
        number = self._history.last_number()
        if number is None:
            raise NotFound("This table no longer exists.")
        if self._moment is None or self._moment.number < number:
            with self._lock:
                if self._moment is None or self._moment.number < number:
                    self._load(number)
        return self.now

    def seen_by(self, seat: SeatId) -> Projection:
        return Projection(self.now, seat)

    def lead_up(self, moment: Moment) -> Iterator[Moment]:
        """The table before each turn that the computer took on the way to the present `moment`."""
        record, *earlier = moment.recent
        return (
            Moment(self.book, state, (record._replace(entries=record.entries[:logged]), *earlier))
            for state, logged in self._on_the_way.get(record.number, ())
        )

    def log(self, seat: SeatId, *, journal: bool = False) -> Iterator[Line]:
        """The whole log as `seat` may read it, newest first."""
        now = self.now
        lines = log_for(
            Projection(now, seat).seat, self._history.records(now.number, journal=journal), now.state.known_as
        )
        return (line for line in lines if line.kind == "journal" and not line.undone) if journal else lines

    def recap(self) -> str:
        now = self.now
        return recap(now.state, self._history.records(now.number))

    def log_from_the_start(self, seat: SeatId) -> Iterator[Line]:
        now = self.now
        reader, last = Projection(now, seat).seat, now.number
        fates = Fates(self._history.records(last, journal=True))
        return (
            fates.marked(line, record.number)
            for record in self._history.records(last, oldest_first=True)
            for line in lines_for(reader, record, now.state.known_as)
        )

    def do(self, seat: SeatId, *commands: Command, consent: Consent = UNASKED) -> Projection:
        """Carry out commands as one step, with any of the computer's turns that follow."""

        def work(draft: Draft) -> None:
            draft.consent = consent
            for command in commands:
                _admit(draft, command)
                command.as_meant(draft.sight).apply(draft)
            if any(command.wakes_computer for command in commands):
                draft.play_on()

        with self._lock:
            self._step(seat, [{"do": c.verb, **c.model_dump(mode="json")} for c in commands], work)
            return self.seen_by(seat)

    def picture(self, digest: str) -> bytes:
        """A stored picture. The caller must have found its digest in a seat's projection."""
        return self._history.picture(digest)

    def join(self, name: str) -> SeatId:
        """Seat a new player."""
        name = Newcomer.parse({"name": name}).name
        with self._lock:
            asked = [{"do": "join", "name": name}]
            return self._step(GM_SEAT, asked, lambda draft: seat_player(draft, name), counted=False).id

    def reissue(self, seat: SeatId) -> str:
        """Replace a seat's token, or the invitation's. The old one stops working at once."""
        with self._lock:
            token = keys.reissue(self.id, seat)
            self.tokens = {**self.tokens, seat: token}
        self.notify()
        return token

    def notify(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def open_with(self, state: TableState, commands: Iterable[Command]) -> None:
        """Write a new table's first step, inside the transaction that creates it."""
        draft = Draft(state, 0, GM_SEAT, self._history, self.rng)
        draft.edit(state.fight)
        for command in commands:
            command.apply(draft)
        draft.play_on()
        state, record = draft.finish()
        self._history.append(
            {"seat": GM_SEAT, "commands": [], "actions": saving.dump(draft.answers)},
            record,
            state._replace(undo=None),
        )
        self._history.shelf.put_pictures(draft.pictures)
        keys.fit(self.id, state.seats)

    def _step(
        self, seat: SeatId, asked: list[dict[str, Any]], work: Callable[[Draft], T], counted: bool = True
    ) -> T:
        before = self.refresh()
        draft = Draft(
            before.state, before.number + 1, Projection(before, seat).seat.id, self._history, self.rng
        )
        result = work(draft)
        state, record = draft.finish(counted)
        request = {"seat": seat, "commands": asked, "actions": saving.dump(draft.answers)}
        self._save(request, record, state, draft.pictures)
        self._on_the_way = {record.number: draft.on_the_way}
        self._settle(self._moment_at(state, recent((record, *before.recent)), before))
        return result

    def _save(
        self, request: dict[str, Any], record: Record, state: TableState, pictures: Mapping[str, Picture]
    ) -> None:
        tokens = self.tokens
        with writing():
            self._history.shelf.put_pictures(pictures)
            shelved = self._history.append(request, record, state)
            self._history.touch(state.name)
            if {*state.seats, keys.INVITATION} != tokens.keys():
                tokens = keys.fit(self.id, state.seats)
        self.tokens = tokens
        self._history.shelf.committed(shelved)

    def _load(self, number: int) -> None:
        sound, state = self._history.sound_state(number)
        self.tokens = keys.tokens(self.id)
        moment = self._moment_at(state, recent(self._history.records(number)))
        if sound == number:
            self._settle(moment)
            return

        def go_back(draft: Draft) -> None:
            lost = "The last step was" if sound + 1 == number else f"The last {number - sound} steps were"
            draft.note(f"{lost} damaged, so the table is back as it was before.")
            draft.change(plays=state.plays + number - sound + 1)
            draft.lost = tuple(range(sound + 1, number + 1))

        self._moment = moment
        try:
            self._step(GM_SEAT, [{"do": "recover"}], go_back, counted=False)
        except Unsaved:
            self._moment = None
            raise

    def _moment_at(
        self, state: TableState, records: Sequence[Record], before: Moment | None = None
    ) -> Moment:
        def record(number: int | None) -> Record | None:
            if number is None:
                return None
            return next((r for r in records if r.number == number), None) or self._history.record(number)

        reversible = {"undo": record(state.undo), "redo": record(state.redo[-1] if state.redo else None)}
        return Moment(self.book, state, records, before, {verb: r for verb, r in reversible.items() if r})

    def _settle(self, moment: Moment) -> None:
        """Make `moment` the present. An action paused under older rules may no longer resume."""
        try:
            _ = moment.paused
        except (HerotableError, LookupError):
            self._moment = moment
            self._step(GM_SEAT, [{"do": "cancel"}], Draft.catch_up, counted=False)
        else:
            self._moment = moment
            self.notify()


def _admit(draft: Draft, command: Command) -> None:
    if draft.seat.role not in command.roles:
        raise Forbidden(
            "Only the GM can do that." if command.roles == ("gm",) else "This seat cannot do that."
        )
    if command.step is not None:
        plays, _, own = command.step.partition(".")
        if own != str(draft.seat.steps) or (command.timely and plays != str(draft.state.plays)):
            raise Stale("The table had moved on, so nothing was done. Look again.")
