"""A step in the making. Commands work on a draft, and nothing is kept unless all of it is saved."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import reduce
from random import Random
from typing import Any

from herotable.engine import referee
from herotable.engine.drivers.live import Answer, Paused
from herotable.engine.errors import HerotableError, Malformed, Refusal
from herotable.engine.game.endings import FLED, SURRENDERED
from herotable.engine.game.moves import Action
from herotable.engine.map.placing import all_placed
from herotable.engine.search.player import HARD
from herotable.engine.working import GM, Fact, FighterId, Rolled, Told, Working
from herotable.formats.pictures import Picture
from herotable.tables import beats, playing
from herotable.tables.conditions import after_rounds
from herotable.tables.consent import UNASKED
from herotable.tables.endings import is_called_off, is_fighting, way_out
from herotable.tables.errors import Forbidden
from herotable.tables.seeing import naming
from herotable.tables.seeing.visibility import Line, Sight, in_the_open, log_for
from herotable.tables.state import (
    TIME_PASSING,
    Beat,
    Casting,
    Entry,
    EntryKind,
    Habits,
    Pending,
    Record,
    Recruits,
    Seat,
    SeatId,
    Standing,
    TableState,
)
from herotable.tables.storage.history import History, recent

MAX_COMPUTER_ACTIONS = 150
"""In one step. A fight of computers alone then waits for the GM to say "play on"."""


class Draft:
    def __init__(self, state: TableState, number: int, seat: SeatId, history: History, rng: Random) -> None:
        self.book = history.book
        self.before = self.state = state
        self.number = number
        self.seat = state.seats[seat]
        self.history = history
        self.rng = rng
        self.consent = UNASKED
        self.entries: list[Entry] = []
        self.beats: list[Beat] = []
        self.answers: list[Pending] = []
        """Each action played, with its answers."""
        self.on_the_way: list[tuple[TableState, int]] = []
        """The state before each of the computer's turns, and how many entries there were by then."""
        self.pictures: dict[str, Picture] = {}
        """Those to store with this step, by digest."""
        self.reverses: int | None = None
        self.undone = False
        self.lost: tuple[int, ...] = ()
        self._played = False
        self._ended: list[Told] = []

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
            return self.book.sheet(self.fight, one), self.state.cast[one].seat

        self.owned(fighter)
        wanted = kind(fighter)
        sides = {
            f: self.book.card(self.fight, f).side for f in self.book.fighters(self.fight) if kind(f) == wanted
        }
        return [other for other, side in sides.items() if side == sides[fighter]]

    def paused(self) -> tuple[Pending, Paused]:
        pending = self.state.pending
        ran = pending and playing.resume(self.book, self.state, pending)
        if not pending or not isinstance(ran, Paused):
            raise Refusal("No question is waiting.")
        return pending, ran

    # Changing the table

    def change(self, **fields: Any) -> None:
        self.state = self.state._replace(**fields)

    def keep(self, picture: Picture) -> str:
        self.pictures[picture.digest] = picture
        return picture.digest

    def recast(self, fighter: FighterId, **fields: Any) -> None:
        self.change(cast={**self.state.cast, fighter: self.state.cast[fighter]._replace(**fields)})

    def change_habits(self, fighter: FighterId, **fields: Any) -> None:
        habits = self.state.habits.get(fighter, Habits())._replace(**fields)
        self.change(habits={**self.state.habits, fighter: habits})

    def stand(self, fighter: FighterId, key: str, answer: Standing) -> None:
        self.change_habits(
            fighter, standing={**self.state.habits.get(fighter, Habits()).standing, key: answer}
        )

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
        pending, paused = self.paused()
        self._resume(pending._replace(answers=(*paused.answers, answer)))

    def cancel(self, why: str) -> None:
        """Drop the paused action. What had happened in it stays in the log."""
        pending, paused = self.paused()
        self._log_cancelled(pending, paused.working, why)
        self._resume(Pending(TIME_PASSING))

    def _log_cancelled(self, pending: Pending, working: tuple[Working, ...], why: str) -> None:
        what = "What was under way" if pending.action == TIME_PASSING else "{0}'s action"
        self.log(
            "note", [*working, Told(f"{what} is cancelled: {{why}}.", (pending.action.actor,), {"why": why})]
        )

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Change the fight from outside its rules, and then let time pass as it now must.

        A paused action goes on if its answers still fit. Otherwise only the GM, once warned, may cancel it.
        """
        before, pending, logged = self.state, self.state.pending, len(self.entries)
        yield
        if pending and not playing.still_fits(self.book, before, self.state, pending):
            if pending.action != TIME_PASSING or pending.answers:
                self._give_up(before, pending, logged)
            pending = None
        self._resume(pending or Pending(TIME_PASSING))

    def _give_up(self, before: TableState, pending: Pending, logged: int) -> None:
        if self.seat.role != "gm":
            raise Refusal("Wait until the action under way is over.")
        actor = before.cast.get(pending.action.actor)
        what = f"{actor.name}'s action" if actor else "what was rolled so far"
        question = f"A question is waiting, and this change would cancel {what}."
        self.consent.choose(question, {"cancel-action": "Change it anyway"})
        later, self.entries = self.entries[logged:], self.entries[:logged]
        self._log_cancelled(
            pending, playing.resume(self.book, before, pending).working, "the table was changed"
        )
        self.entries += later

    def edit(self, fight: Any) -> None:
        with self.editing():
            self.set_fight(fight)

    def catch_up(self) -> None:
        """Go on with an action that was paused under older rules, or drop it if today's ask otherwise."""
        pending, state, logged = self.state.pending, self.state, len(self.entries)
        assert pending
        try:
            self._resume(pending)
        except (HerotableError, LookupError):
            self.state, self.entries = state, self.entries[:logged]
            self._log_cancelled(pending, (), "the rules have changed")
            self._resume(Pending(TIME_PASSING))

    def recruit(self, recruits: Recruits) -> list[FighterId]:
        """Add fighters, while `editing`."""
        joined = []
        for _ in range(recruits.number):
            fight, fighter = referee.enlist(self.book, self.fight, recruits.sheet, recruits.side)
            self.set_fight(fight, recruits.casting)
            joined.append(fighter)
        who = "{0} joins" if len(joined) == 1 else "{0} and {more} more join"
        self.note(f"{who}, on the side of {{side}}.", joined[0], more=len(joined) - 1, side=recruits.side)
        for remark in self.book.appraise(recruits.sheet, self.book.rules(self.fight)).remarks:
            self.note("{0}: {remark}", joined[0], reveals=(joined[0],), remark=remark)
        return joined

    def introduce(self, fighter: FighterId) -> None:
        """Name a fighter who has just joined, or just been revealed."""
        self.state = naming.introduced(self.state, fighter, self.book.sheet(self.fight, fighter).name)

    def rename(self, fighter: FighterId, name: str) -> None:
        self.state = naming.renamed(self.state, fighter, name)

    def play_on(self, *, insist: bool = False) -> None:
        """Answer what now needs no person, and take the computer's turns.

        Unless the GM insists, the computer makes no move against a hidden fighter.
        """
        if self.state.pending:
            self._resume(self.state.pending)
        if not self.state.pending:  # A paused action is replayed, so its fight must not change under it.
            handed = [f for f in self.book.fighters(self.fight) if self.state.cast[f].computer]
            self.change(fight=reduce(self.book.hand_over, handed, self.fight))
        left = MAX_COMPUTER_ACTIONS
        while left > 0 and (actor := playing.computers_turn(self.book, self.state)):
            hard = playing.player_of(self.book, self.state, actor).computer == HARD
            if not (action := playing.computers_move(self.book, self.state, actor, insist, self._recent_log)):
                break
            left -= playing.HARD_MOVE_COUNTS_AS if hard else 1
            self.on_the_way.append((self.state, len(self.entries)))
            self.act(action)

    def _recent_log(self, seat: Seat) -> Iterator[Line]:
        so_far = Record(self.number, self.state.plays, tuple(self.entries))
        return log_for(seat, (so_far, *recent(self.history.records(self.number - 1))))

    def _resume(self, pending: Pending) -> None:
        """Play on as far as the answers go. An action is kept once it is over, whatever time then asks."""
        working: list[Working] = []
        self._ended, found = [], self.fight
        while True:
            respond = playing.responder(self.book, self.state, pending, self.rng)
            ran = playing.resume(self.book, self.state, pending, respond)
            if isinstance(ran, Paused):
                fight, answered, reported = ran.settled or (self.fight, 0, 0)
                if answered:
                    self.answers.append(pending._replace(answers=ran.answers[:answered]))
                working += ran.working[:reported]
                self.set_fight(fight)
                self.change(pending=pending._replace(answers=ran.answers[answered:]))
                break
            self._played = True
            if ran.answers or pending.action != TIME_PASSING:
                self.answers.append(pending._replace(answers=ran.answers))
            working += ran.working
            self.set_fight(ran.result)
            self.change(pending=None)
            if pending.action == TIME_PASSING:
                break
            # Format 1 kept the clock's answers after the action's.
            pending = Pending(TIME_PASSING, pending.answers[len(ran.answers) :])
        for line in _lines(working):
            self.log("action", line)
            if line:
                self.beats += beats.of_action(self.book, found, self.fight, self.entries[-1])
        for told in self._ended:
            self.log("note", [told])

    def set_fight(self, fight: Any, newcomers: Casting | None = None) -> None:
        """Keep the cast in step with the fighters. Whoever is summoned is played as the summoner is."""
        was, present = self.state.cast, self.book.fighters(fight)
        if newcomers:  # One may take the id of a hero who has left the field.
            new = set(present).difference(self.book.fighters(self.fight))
            was = {f: casting for f, casting in was.items() if f not in new}
        cast = {f: casting for f, casting in was.items() if casting.party or f in present}
        if self.state.conditions:
            kept = {f: its for f, its in self.state.conditions.items() if its and f in was and f in cast}
            conditions, ended = after_rounds(kept, self.book.round(self.fight), self.book.round(fight))
            self.change(conditions=conditions)
            self._ended += ended
        habits = {
            f: h._replace(by_target={t: given for t, given in h.by_target.items() if t in cast and t in was})
            for f, h in self.state.habits.items()
            if f in cast
        }
        self.change(fight=fight, cast=cast, habits=habits)
        for fighter in present:
            if fighter not in was:
                card = self.book.card(fight, fighter)
                summoner = was.get(card.summoner or GM) or playing.UNCAST
                casting = newcomers or summoner._replace(party=False, flags=(), portrait="", figure="")
                casting = casting._replace(name=card.name, since=self.number, public_id="")
                self.change(cast={**self.state.cast, fighter: casting})
                self.introduce(fighter)
        self.change(fight=self.with_hidden(fight))

    @property
    def hidden(self) -> frozenset[FighterId]:
        return frozenset(fighter for fighter, casting in self.state.cast.items() if casting.hidden)

    def with_hidden(self, fight: Any) -> Any:
        """The fight with its map told who is hidden, so that they shape no path, and give way to others."""
        field = self.book.battlefield(fight)
        if not field or (field.hidden == self.hidden and all_placed(field, [*self.book.fighters(fight)])):
            return fight
        return self.book.with_battlefield(fight, field._replace(hidden=self.hidden))

    # Finishing

    def finish(self, counted: bool = True) -> tuple[TableState, Record]:
        """The step's state and log. One that the seat did not ask for is not `counted`, or undone."""
        before, state = self.before, self.state
        # Who is hidden is a secret, which Undo leaves alone, even though the map is told of it.
        game_before, game = ((self.with_hidden(s.fight), s.pending, s.conditions) for s in (before, state))
        changed = self._played or game != game_before
        if changed and counted and self.reverses is None:
            self._journal_outcome()
            self._lapse_standing_answers()
            self.beats += beats.of_step(self.book, before, state)
        if (changed or state.calls != before.calls) and counted and self.reverses is None:
            self.change(undo=self.number, redo=())
        waits = [(s.pending, tuple(self.book.to_act(s.fight))) for s in (before, state)]
        if changed and (waits[0] != waits[1] or in_the_open(self.entries)):
            self.change(plays=state.plays + 1)
            self._lapse_calls()
        seat = self.state.seats[self.seat.id]
        self.change(seats={**self.state.seats, seat.id: seat._replace(steps=seat.steps + counted)})
        record = Record(self.number, self.state.plays, tuple(self.entries), self.reverses, self.undone)
        return self.state, record._replace(by=seat.id, lost=self.lost, beats=tuple(self.beats))

    def _lapse_calls(self) -> None:
        """In a fight, the card of a roll that is over goes when play moves on."""
        fighting = any(is_fighting(self.book, s.fight) for s in (self.before, self.state))
        if fighting and self.reverses is None:
            over = [call for call in self.before.calls if all(one.verdict for one in call.attempts)]
            self.change(calls=tuple(call for call in self.state.calls if call not in over))

    def _lapse_standing_answers(self) -> None:
        """An answer given for one fight lasts until the field is cleared, or a story's page is turned."""
        was, now = (self.book.round(fight) for fight in (self.before.fight, self.fight))
        lapsing = any(
            not s.lasting for habits in self.state.habits.values() for s in habits.standing.values()
        )
        if lapsing and ((was and not now) or self.book.board(self.fight).scene):
            for fighter, habits in self.state.habits.items():
                self.change_habits(
                    fighter, standing={key: s for key, s in habits.standing.items() if s.lasting}
                )

    def _journal_outcome(self) -> None:
        outcome = self.book.outcome(self.fight)
        if outcome and not self.book.outcome(self.before.fight):
            unwon = "Nobody wins." if is_called_off(self.book, self.fight) else "It ends in a draw."
            verdict = "Victory to {side}." if outcome.winner else unwon
            fates = {SURRENDERED: "{0} has surrendered.", FLED: "{0} has fled.", "": "{0} is out."}
            fallen = (f for f in self.book.fighters(self.fight) if self.book.card(self.fight, f).out)
            told = [
                Told(verdict, playing.winners(self.book, self.fight), {"side": outcome.winner or ""}),
                *(Told(fates[way_out(self.book, self.fight, f)], (f,)) for f in fallen),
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
