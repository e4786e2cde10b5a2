"""A step in the making. Commands work on a draft, and nothing is kept unless all of it is saved."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from herotable.engine import referee
from herotable.engine.errors import Malformed, Refusal
from herotable.engine.live import Answer, Finished, Paused, finish, rolling
from herotable.engine.moves import Action
from herotable.engine.rulebook import AnyRulebook
from herotable.engine.working import GM, Fact, FighterId, Rolled, Told, Working
from herotable.tables import playing
from herotable.tables.errors import Forbidden
from herotable.tables.sight import Sight, line_for
from herotable.tables.state import (
    GM_SEAT,
    SPECTATOR,
    Casting,
    Entry,
    EntryKind,
    Habits,
    Pending,
    Record,
    Recruits,
    SeatId,
    TableState,
)

MAX_COMPUTER_ACTIONS = 150
"""In one step. A fight of computers alone then waits for the GM to say "play on"."""

History = Callable[[int], tuple[TableState, Record]]


class Draft:
    def __init__(
        self, book: AnyRulebook, state: TableState, number: int, seat: SeatId, history: History, rng: Random
    ) -> None:
        self.book = book
        self.before = self.state = state
        self.number = number
        self.seat = state.seats[seat]
        self.history = history
        self.rng = rng
        self.entries: list[Entry] = []
        self.answers: list[Pending] = []
        """Each action played, with its answers."""
        self._reverses: int | None = None
        self._undone = False
        self._played = False

    # Looking things up

    @property
    def fight(self) -> Any:
        return self.state.fight

    @property
    def sight(self) -> Sight:
        return Sight(self.seat, self.state.cast)

    def owned(self, fighter: FighterId) -> Casting:
        """A fighter of this seat's. Another's, a hidden one and an unknown one are refused alike."""
        if not self.sight.owns(fighter):
            raise Forbidden("That is not your character.")
        if fighter not in self.book.fighters(self.fight):
            raise Malformed("There is no such fighter.")
        return self.state.cast[fighter]

    def paused(self) -> tuple[Pending, Paused]:
        pending = self.state.pending
        ran = pending and playing.resume(self.book, self.state, pending)
        if not pending or not isinstance(ran, Paused):
            raise Refusal("No question is waiting.")
        return pending, ran

    # Changing the table

    def change(self, **fields: Any) -> None:
        self.state = self.state._replace(**fields)

    def recast(self, fighter: FighterId, **fields: Any) -> None:
        self.change(cast={**self.state.cast, fighter: self.state.cast[fighter]._replace(**fields)})

    def rehabit(self, fighter: FighterId, **fields: Any) -> None:
        habits = self.state.habits.get(fighter, Habits())._replace(**fields)
        self.change(habits={**self.state.habits, fighter: habits})

    def log(self, kind: EntryKind, working: Iterable[Working], audience: tuple[SeatId, ...] = ()) -> None:
        working = tuple(working)
        cast = {**self.before.cast, **self.state.cast}
        named = {fighter for item in working for fighter in _named_by(item)}
        if working:
            self.entries.append(Entry(kind, working, {f: c for f, c in cast.items() if f in named}, audience))

    def note(self, text: str, *who: FighterId, reveals: tuple[FighterId, ...] = (), **facts: Fact) -> None:
        """Log something that this seat did; `{seat}` is its name."""
        self.log("note", [Told(text, who, {"seat": self.seat.name, **facts}, reveals)])

    # Playing

    def act(self, action: Action) -> None:
        self._resume(Pending(action))

    def answer(self, answer: Answer) -> None:
        pending, _ = self.paused()
        self._resume(pending._replace(answers=(*pending.answers, answer)))

    def cancel(self, why: str, working: tuple[Working, ...] | None = None) -> None:
        """Drop the paused action, if there is one. What had happened in it stays in the log."""
        if pending := self.state.pending:
            working = self.paused()[1].working if working is None else working
            notice = Told("{0}'s action is cancelled: {why}.", (pending.action.actor,), {"why": why})
            self.log("note", [*working, notice])
            self.change(pending=None)

    def edit(self, fight: Any) -> None:
        """Put an edited fight in place, and let time pass as it now must."""
        self.cancel("the table was changed")
        self._set_fight(fight)
        decide = self.book.policies[playing.COMPUTER].decide
        ran = finish(
            lambda ask: self.book.advance(fight, ask), rolling(self.rng, lambda asked: decide(fight, asked))
        )
        self._set_fight(ran.result)
        self.log("action", ran.working)

    def recruit(self, recruits: Recruits) -> None:
        self.cancel("the table was changed")
        for _ in range(recruits.number):
            fight, fighter = referee.enlist(self.book, self.fight, recruits.sheet, recruits.side)
            self._set_fight(fight)
            self.recast(fighter, **recruits.casting._replace(name=self.state.cast[fighter].name)._asdict())
            self.note("{0} joins, on the side of {side}.", fighter, side=recruits.side)
        self.edit(self.fight)

    def play_on(self) -> None:
        """Answer what now needs no person, and take the computer's turns."""
        if self.state.pending:
            self._resume(self.state.pending)
        for _ in range(MAX_COMPUTER_ACTIONS):
            if not (actor := playing.computers_turn(self.book, self.state)):
                break
            level = playing.player_of(self.book, self.state, actor).computer
            self.act(playing.policy_for(self.book, level).act(self.fight, actor))

    def _resume(self, pending: Pending) -> None:
        respond = playing.responder(self.book, self.state, pending, self.rng)
        ran = playing.resume(self.book, self.state, pending, respond)
        pending = pending._replace(answers=ran.answers)
        if isinstance(ran, Finished):
            self.answers.append(pending)
            self._played = True
            self.change(pending=None)
            self._set_fight(ran.result)
            self.log("action", ran.working)
        else:
            self.change(pending=pending)

    def _set_fight(self, fight: Any) -> None:
        """Keep the cast in step with the fighters. Whoever is summoned is played as the summoner is."""
        cast = {fighter: casting for fighter, casting in self.state.cast.items() if casting.party}
        for fighter in self.book.fighters(fight):
            if not (casting := self.state.cast.get(fighter)):
                card = self.book.card(fight, fighter)
                summoner = self.state.cast.get(card.summoner or GM) or playing.UNCAST
                casting = summoner._replace(name=card.name, party=False)
            cast[fighter] = casting
        habits = {fighter: habits for fighter, habits in self.state.habits.items() if fighter in cast}
        self.change(fight=fight, cast=cast, habits=habits)

    # Undo

    def reverse(self, number: int, *, undo: bool) -> None:
        """Go back to the game as it was just before step `number`, or forward to just after it."""
        then, _ = self.history(number - 1 if undo else number)
        seats = self.state.seats
        returning = {f: c if c.seat in seats else c._replace(seat=GM_SEAT) for f, c in then.cast.items()}
        redo = (*self.state.redo, number) if undo else self.state.redo[:-1]
        self.change(cast=returning | dict(self.state.cast), pending=then.pending, undo=then.undo, redo=redo)
        self._set_fight(then.fight)
        self._reverses, self._undone = number, undo
        was_open = _in_the_open(self.history(number)[1].entries)
        self.note(f"The GM {'undoes' if undo else 'redoes'} a step.", reveals=() if was_open else (GM,))

    # Finishing

    def finish(self, counted: bool = True) -> tuple[TableState, Record]:
        """The step's state and log. One that the seat did not ask for is not `counted` among its own."""
        before, state = self.before, self.state
        changed = self._played or (state.fight, state.pending) != (before.fight, before.pending)
        if changed and self._reverses is None:
            self._journal_outcome()
            self._lapse_standing_answers()
            self.change(undo=self.number, redo=())
        waits = [(s.pending, tuple(self.book.to_act(s.fight))) for s in (before, state)]
        if changed and (waits[0] != waits[1] or _in_the_open(self.entries)):
            self.change(plays=state.plays + 1)
        seat = self.state.seats[self.seat.id]
        self.change(seats={**self.state.seats, seat.id: seat._replace(steps=seat.steps + counted)})
        return self.state, Record(
            self.number, self.state.plays, tuple(self.entries), self._reverses, self._undone
        )

    def _lapse_standing_answers(self) -> None:
        """An answer given for one fight lasts until the field is cleared, or a story's page is turned."""
        was, now = (self.book.round(fight) for fight in (self.before.fight, self.fight))
        if self.state.habits and ((was and not now) or self.book.board(self.fight).scene):
            for fighter, habits in self.state.habits.items():
                self.rehabit(fighter, standing={key: s for key, s in habits.standing.items() if s.lasting})

    def _journal_outcome(self) -> None:
        outcome = self.book.outcome(self.fight)
        if outcome and not self.book.outcome(self.before.fight):
            verdict = "Victory to {side}." if outcome.winner else "It ends in a draw."
            fallen = (f for f in self.book.fighters(self.fight) if self.book.card(self.fight, f).out)
            told = [
                Told(verdict, (), {"side": outcome.winner or ""}),
                *(Told("{0} fell.", (f,)) for f in fallen),
            ]
            self.log("journal", told)


def _named_by(item: Working) -> tuple[FighterId, ...]:
    if isinstance(item, Told):
        return (*item.who, *item.reveals)
    return (item.by, *item.reveals) if isinstance(item, Rolled) else item.reveals


def _in_the_open(entries: Iterable[Entry]) -> bool:
    return any(line_for(SPECTATOR, entry) for entry in entries)
