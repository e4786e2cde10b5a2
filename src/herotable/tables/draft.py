"""A step in the making. Commands work on a draft, and nothing is kept unless all of it is saved."""

from collections.abc import Callable, Iterable
from functools import reduce
from random import Random
from typing import Any

from herotable.engine import referee
from herotable.engine.errors import Malformed, Refusal
from herotable.engine.live import Answer, Finished, Paused
from herotable.engine.moves import Action
from herotable.engine.rulebook import AnyRulebook
from herotable.engine.working import GM, Fact, FighterId, Rolled, Told, Working
from herotable.tables import playing
from herotable.tables.errors import Forbidden
from herotable.tables.sight import Sight, in_the_open
from herotable.tables.state import (
    TIME_PASSING,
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
        self.reverses: int | None = None
        self.undone = False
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

    def alike(self, fighter: FighterId) -> list[FighterId]:
        """One of this seat's fighters, with all who share its sheet, side and player."""

        def kind(one: FighterId) -> object:
            side = self.book.card(self.fight, one).side
            return self.book.sheet(self.fight, one), side, self.state.cast[one].seat

        self.owned(fighter)
        wanted = kind(fighter)
        return [other for other in self.book.fighters(self.fight) if kind(other) == wanted]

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
        pending = self.state.pending
        if pending and pending.action != TIME_PASSING:
            working = self.paused()[1].working if working is None else working
            notice = Told("{0}'s action is cancelled: {why}.", (pending.action.actor,), {"why": why})
            self.log("note", [*working, notice])
        self.change(pending=None)

    def edit(self, fight: Any) -> None:
        """Put an edited fight in place, and let time pass as it now must."""
        self.cancel("the table was changed")
        self.set_fight(fight)
        self.act(TIME_PASSING)

    def abandon(self) -> None:
        """Drop a paused action that today's rules cannot resume."""
        self.cancel("the rules have changed", ())
        self.edit(self.fight)

    def recruit(self, recruits: Recruits) -> None:
        self.cancel("the table was changed")
        joined = []
        for _ in range(recruits.number):
            fight, fighter = referee.enlist(self.book, self.fight, recruits.sheet, recruits.side)
            self.set_fight(fight)
            casting = recruits.casting._replace(name=self.state.cast[fighter].name, since=self.number)
            self.recast(fighter, **casting._asdict())
            joined.append(fighter)
        who = "{0} joins" if len(joined) == 1 else "{0} and {more} more join"
        self.note(f"{who}, on the side of {{side}}.", joined[0], more=len(joined) - 1, side=recruits.side)
        for remark in self.book.appraise(recruits.sheet, self.book.rules(self.fight)).remarks:
            self.note("{0}: {remark}", joined[0], reveals=(joined[0],), remark=remark)
        self.edit(self.fight)

    def play_on(self, *, insist: bool = False) -> None:
        """Answer what now needs no person, and take the computer's turns.

        The computer sees everyone. Unless the GM insists, it makes no move that its player could not.
        """
        if self.state.pending:
            self._resume(self.state.pending)
        if not self.state.pending:  # A paused action is replayed, so its fight must not change under it.
            handed = [f for f in self.book.fighters(self.fight) if self.state.cast[f].computer]
            self.change(fight=reduce(self.book.hand_over, handed, self.fight))
        for _ in range(MAX_COMPUTER_ACTIONS):
            if not (actor := playing.computers_turn(self.book, self.state)):
                break
            casting = playing.player_of(self.book, self.state, actor)
            action = playing.policy_for(self.book, casting.computer).act(self.fight, actor)
            sight = Sight(self.state.seats[casting.seat], self.state.cast)
            if not (insist or all(map(sight.sees, action.targets))):
                break
            self.act(action)

    def _resume(self, pending: Pending) -> None:
        respond = playing.responder(self.book, self.state, pending, self.rng)
        ran = playing.resume(self.book, self.state, pending, respond)
        pending = pending._replace(answers=ran.answers)
        if isinstance(ran, Finished):
            self.answers.append(pending)
            self._played = True
            self.change(pending=None)
            self.set_fight(ran.result)
            for line in _lines(ran.working):
                self.log("action", line)
        else:
            self.change(pending=pending)

    def set_fight(self, fight: Any) -> None:
        """Keep the cast in step with the fighters. Whoever is summoned is played as the summoner is."""
        cast = {fighter: casting for fighter, casting in self.state.cast.items() if casting.party}
        for fighter in self.book.fighters(fight):
            if not (casting := self.state.cast.get(fighter)):
                card = self.book.card(fight, fighter)
                summoner = self.state.cast.get(card.summoner or GM) or playing.UNCAST
                casting = summoner._replace(name=card.name, party=False, since=self.number)
            cast[fighter] = casting
        habits = {fighter: habits for fighter, habits in self.state.habits.items() if fighter in cast}
        self.change(fight=fight, cast=cast, habits=habits)

    # Finishing

    def finish(self, counted: bool = True) -> tuple[TableState, Record]:
        """The step's state and log. One that the seat did not ask for is not `counted`, or undone."""
        before, state = self.before, self.state
        changed = self._played or (state.fight, state.pending) != (before.fight, before.pending)
        if changed and counted and self.reverses is None:
            self._journal_outcome()
            self._lapse_standing_answers()
            self.change(undo=self.number, redo=())
        waits = [(s.pending, tuple(self.book.to_act(s.fight))) for s in (before, state)]
        if changed and (waits[0] != waits[1] or in_the_open(self.entries)):
            self.change(plays=state.plays + 1)
        seat = self.state.seats[self.seat.id]
        self.change(seats={**self.state.seats, seat.id: seat._replace(steps=seat.steps + counted)})
        return self.state, Record(
            self.number, self.state.plays, tuple(self.entries), self.reverses, self.undone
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
                *(Told("{0} is out.", (f,)) for f in fallen),
            ]
            self.log("journal", told)


def _lines(working: Iterable[Working]) -> list[list[Working]]:
    lines: list[list[Working]] = [[]]
    for item in working:
        if isinstance(item, Told) and item.opens_line:
            lines.append([])
        lines[-1].append(item)
    return lines


def _named_by(item: Working) -> tuple[FighterId, ...]:
    if isinstance(item, Told):
        return (*item.who, *item.reveals)
    return (item.by, *item.reveals) if isinstance(item, Rolled) else item.reveals
