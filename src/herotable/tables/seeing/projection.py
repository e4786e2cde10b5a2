"""The one way from a table to what a seat may see. Every page, stream, reply and export passes here."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from herotable.engine import referee
from herotable.engine.asking import Decision
from herotable.engine.drivers.live import Diverged, Paused
from herotable.engine.game.display import Appraisal, Board, Card
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import HouseRules, Sheet
from herotable.engine.working import GM, FighterId, Told
from herotable.tables import calls, conditions, playing, points
from herotable.tables.commands.undoing import summary
from herotable.tables.endings import is_called_off
from herotable.tables.errors import Forbidden
from herotable.tables.seeing.offers import Offers, blank_for
from herotable.tables.seeing.scenes import Scenes
from herotable.tables.seeing.view import (
    Asked,
    Blank,
    Fighter,
    Gauge,
    Grid,
    Menu,
    Option,
    Page,
    Person,
    Reacting,
    View,
)
from herotable.tables.seeing.visibility import UNSEEN, Line, Sight, line_for, lines_for, log_for
from herotable.tables.state import (
    GM_SEAT,
    TV_SEAT,
    Casting,
    Encounter,
    Entry,
    Habits,
    Pending,
    Record,
    Revision,
    Seat,
    SeatId,
    TableState,
)

LOG_LINES = 30
MENUS_IN_VIEW = 6
ANY_PLAYER = Seat("any player", "", "player")
"""Owns nothing, so whatever it may see, every player may."""
T = TypeVar("T")


class Moment:
    """A table after one step, with what every seat's view shares worked out once."""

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
        worded = before.worded if before and before.state.known_as == state.known_as else {}
        self.worded: dict[int, dict[SeatId, list[Line]]] = {
            r.number: worded.get(r.number, {}) for r in recent
        }
        """Each of those steps as each seat reads it, handed on from moment to moment."""
        self._menus: dict[tuple[FighterId, frozenset[FighterId]], referee.Menu] = {}

    @property
    def number(self) -> int:
        return self.recent[0].number

    @cached_property
    def board(self) -> Board:
        return self.book.board(self.state.fight)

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

    def menu(self, actor: FighterId, unseen: frozenset[FighterId]) -> referee.Menu:
        if (actor, unseen) not in self._menus:
            self._menus[actor, unseen] = referee.menu(self.book, self.state.fight, actor, unseen)
        return self._menus[actor, unseen]

    def seen_by(self, seat: SeatId) -> "Projection":
        if seat not in self.state.seats:
            raise Forbidden("This seat is no longer at the table.")
        return Projection(self, self.state.seats[seat])


class Projection:
    """Its public methods take and give fighters' ids as the seat knows them."""

    def __init__(self, moment: Moment, seat: Seat, *, idle_menus: bool = True) -> None:
        self.seat = seat
        self._idle_menus = idle_menus
        self.sight = Sight(seat, moment.state.cast)
        self.book = moment.book
        self._moment, self._state = moment, moment.state
        self.scenes = Scenes(self.book, moment.state, self.sight)
        self._to_act = self.book.to_act(self._state.fight)

    @property
    def step(self) -> str:
        return self._state.step_for(self.seat.id)

    @property
    def moment(self) -> Moment:
        """For the other parts of `seeing`, which filter it themselves."""
        return self._moment

    def without_idle_menus(self) -> "Projection":
        """In mid-fight, its view leaves out the menus of heroes who wait their turn, which are costly."""
        return Projection(self._moment, self.seat, idle_menus=False) if self.seat.role == "player" else self

    def paused_action(self) -> tuple[Pending, Paused] | None:
        """What is waiting, secrets and all, for hints to be worked out from."""
        pending, paused = self._state.pending, self._moment.paused
        return (pending, paused) if pending and paused else None

    def recent_log(self) -> Iterator[Line]:
        """Newest first. It may go further back than the view's."""
        return log_for(self.seat, self._moment.recent, self._read)

    @cached_property
    def fighters(self) -> tuple[Fighter, ...]:
        return tuple(self._fighter(card) for card in self._moment.cards.values() if self.sight.sees(card.id))

    @cached_property
    def view(self) -> View:
        book, state, board, sight = self.book, self._state, self._moment.board, self.sight
        outcome = book.outcome(state.fight)
        chart = board.chart
        return View(
            name=state.name,
            rulebook=book.key,
            step=self.step,
            you=_person(self.seat),
            own_dice=self.seat.own_dice,
            people=tuple(_person(seat) for seat in state.seats.values() if seat.id != TV_SEAT),
            clock=board.clock,
            begun=bool(book.round(state.fight)),
            over=outcome is not None,
            winner=self._winner(outcome.winner) if outcome else None,
            notices=tuple(
                sight.words(n) for n in board.notices if sight.hears(n) and all(map(sight.sees, n.who))
            ),
            order=tuple(sight.id_of(fighter) for fighter in board.order if sight.sees(fighter)),
            when=self._in_sight(board.when),
            chart=chart and Grid(chart.columns, chart.now, self._in_sight(chart.rows)),
            scene=board.scene and Page(*board.scene),
            fighters=self.fighters,
            waiting_for=self._waiting_for(),
            under_way=self._under_way(),
            question=self._question(),
            menus=self._menus(),
            can=tuple(self._can()),
            log=tuple(islice(self.recent_log(), LOG_LINES)),
            reversible={v: summary(r) for v, r in self._moment.reversible.items() if self.seat.role == "gm"},
            rolls=self.scenes.cards(),
            setting=self.scenes.setting(),
            held_up=self.scenes.held_up(),
        )

    # What is fetched on demand

    @property
    def rules(self) -> HouseRules:
        rules: HouseRules = self.book.rules(self._state.fight)
        return rules

    @property
    def on_a_map(self) -> bool:
        return self.book.battlefield(self._state.fight) is not None

    @property
    def encounters(self) -> tuple[Encounter, ...]:
        return self._state.encounters if self.seat.role == "gm" else ()

    @property
    def last_dropped(self) -> Revision | None:
        return next(iter(self._state.dropped), None) if self.seat.role == "gm" else None

    def newcomer(self, sheet: Sheet) -> Sheet:
        fitted: Sheet = self.book.newcomer(self._state.fight, sheet)
        return fitted

    def fighter(self, id: FighterId) -> Fighter:
        fighter = self.sight.meant_by(id)
        if fighter not in self._moment.cards:
            raise Forbidden("There is no such fighter in sight.")
        return self._fighter(self._moment.cards[fighter])

    def sheet(self, id: FighterId) -> Sheet:
        if not self.fighter(id).known:
            raise Forbidden("That sheet is secret.")
        sheet: Sheet = self.book.sheet(self._state.fight, self.sight.meant_by(id))
        return sheet

    def appraisal(self, id: FighterId) -> Appraisal:
        return referee.appraisal(self.book, self.sheet(id), self.rules)

    def casting(self, id: FighterId) -> Casting | None:
        fighter = self.sight.meant_by(id)
        return self._state.cast.get(fighter) if self.sight.owns(fighter) else None

    def values(self, id: FighterId) -> tuple[Blank, ...]:
        self.sheet(id)
        blanks = self.book.values(self._state.fight, self.sight.meant_by(id))
        return tuple(blank_for(blank, Habits()) for blank in blanks)

    def habits(self, id: FighterId) -> Habits:
        return self._habits(self.sight.meant_by(id))

    def computer_reacts(self, id: FighterId) -> bool:
        fighter = self.sight.meant_by(id)
        return self.sight.owns(fighter) and playing.computer_reacts(self.book, self._state, fighter)

    def side_served(self, id: FighterId) -> str:
        """The side that a fighter's moves are chosen for. The GM has none."""
        if id == GM or not self.commands(id):
            return ""
        fighter = self.sight.meant_by(id)
        commander = self.book.commander(self._state.fight, fighter)
        return self._moment.cards[commander if self.sight.sees(commander) else fighter].side

    def commands(self, id: FighterId) -> bool:
        return self._commands(self.sight.meant_by(id))

    def menu(self, id: FighterId) -> Menu:
        if not self.commands(id):
            raise Forbidden("That is not your character.")
        return self._menu(self.sight.meant_by(id))

    def move(self, action: Action) -> tuple[Option, referee.Refusals]:
        """One move with all its targets in sight, and what the rules have against each with these inputs."""
        if not self.commands(action.actor):
            raise Forbidden("That is not your character.")
        action = self.sight.meant(action)
        move = referee.find_move(self.book, self._state.fight, action, self.sight.unseen())
        option, refusals = self._offers(action.actor).in_a_form(move, action.inputs)
        return option, {target and self.sight.id_of(target): why for target, why in refusals.items()}

    def fight_if_known(self, *fighters: FighterId) -> Any:
        """The fight itself, to work out odds from, if this seat knows the numbers of all of `fighters`."""
        if not self.sight.knows_all(fighters):
            raise Forbidden("The odds would give away a secret.")
        return self._state.fight

    # The parts of the view

    def _in_sight(self, by_fighter: Mapping[FighterId, T]) -> dict[FighterId, T]:
        return {self.sight.id_of(f): value for f, value in by_fighter.items() if self.sight.sees(f)}

    def _winner(self, side: str | None) -> str | None:
        winners = playing.winners(self.book, self._state.fight)
        return UNSEEN if winners and not any(map(self.sight.sees, winners)) else side

    def _habits(self, fighter: FighterId) -> Habits:
        return self._state.habits.get(fighter, Habits()) if self.sight.owns(fighter) else Habits()

    def _commands(self, actor: FighterId) -> bool:
        exists = actor == GM or actor in self._moment.cards
        return exists and playing.commands(self.book, self._state, self.seat, actor)

    def _offers(self, actor: FighterId) -> Offers:
        return Offers(self.book, self._state.fight, self.sight, actor, self._habits(actor))

    def _menu(self, actor: FighterId) -> Menu:
        menu, offers = self._moment.menu(actor, self.sight.unseen()), self._offers(actor)
        options = [offers.on_the_menu(move, refusals) for move, refusals in menu.whole]
        return Menu(
            actor=self.sight.id_of(actor),
            name="The GM" if actor == GM else self.sight.name(actor),
            acting=actor in self._to_act,
            ready=actor in self._moment.board.ready,
            offered=tuple(option for option in options if not option.refusal),
            refused=tuple(option for option in options if option.refusal),
            again=offers.again(options) if actor in self._to_act else None,
        )

    def _read(self, seat: Seat, record: Record) -> list[Line]:
        worded = self._moment.worded[record.number]
        if seat.id not in worded:
            reader = _reading_as(seat, record)
            if reader.id not in worded:
                worded[reader.id] = lines_for(reader, record, self._state.known_as)
            worded[seat.id] = worded[reader.id]
        return worded[seat.id]

    def own_conditions(self, fighter: FighterId) -> dict[str, str]:
        """The conditions that the GM has put on a fighter in sight, as its card words them, by name."""
        its = self._state.conditions.get(fighter, ()) if self.sight.sees(fighter) else ()
        now = self.book.round(self._state.fight) if its else 0
        return {effect.name: conditions.worded(effect, now, self.book.round_name) for effect in its}

    def _fighter(self, card: Card) -> Fighter:
        casting, known = self._state.cast[card.id], self.sight.knows(card.id)
        kept = {"hidden": casting.hidden, "numbers": casting.secret_numbers, "rolls": casting.secret_rolls}
        player = "" if casting.seat == GM_SEAT else self._state.seats[casting.seat].name
        chooser = self._state.seats[playing.player_of(self.book, self._state, card.id).seat]
        may_shop = self.seat.role == "player" and casting.seat == self.seat.id and not self._in_mid_fight()
        return Fighter(
            id=self.sight.id_of(card.id),
            name=casting.name,
            side=card.side,
            player="Computer" if casting.computer and known else player,
            conditions=(*card.conditions, *self.own_conditions(card.id).values()),
            out=card.out,
            acting=card.id in self._to_act,
            yours=casting.seat == self.seat.id,
            claimable=casting.claimable,
            known=known,
            bars=tuple(Gauge(*bar) for bar in card.bars) if known else (),
            stats=dict(card.stats) if known else {},
            notes=card.notes if known else (),
            secrets=tuple(what for what, secret in kept.items() if secret) if self.seat.role == "gm" else (),
            flags=points.marks(self.book, self._state, card.id) if self.seat.role == "gm" else (),
            portrait=casting.portrait,
            figure=casting.drawn_as,
            chooser="" if chooser.id == self.seat.id else chooser.name,
            unspent=points.unspent(self.book, self._state, card.id) if may_shop else 0,
            asking=self.sight.owns(card.id) and bool(points.waiting(self.book, self._state, card.id)),
        )

    def _seat_asked(self) -> Seat | None:
        pending, paused = self._state.pending, self._moment.paused
        return (
            playing.seat_asked(self.book, self._state, pending, paused.question)
            if pending and paused
            else None
        )

    def _waiting_for(self) -> tuple[str, ...]:
        if (asked := self._seat_asked()) and (paused := self._moment.paused):
            return ((asked if self.sight.sees(paused.question.by) else self._state.seats[GM_SEAT]).name,)
        seats = (
            playing.player_of(self.book, self._state, f).seat if self.sight.sees(f) else GM_SEAT
            for f in self._to_act
        )
        return tuple(dict.fromkeys(self._state.seats[seat].name for seat in seats))

    @cached_property
    def _rolling(self) -> calls.Waiting | None:
        """A check that has a question for this seat. One from the paused action comes first."""
        asked = self._seat_asked()
        if asked and (asked == self.seat or self.seat.role == "gm"):
            return None
        return calls.put_to(self.book, self._state, self.seat)

    def _under_way(self) -> Line | None:
        if not (paused := self._rolling.paused if self._rolling else self._moment.paused):
            return None
        # The empty sentence keeps dice in view before the rules have said anything of them.
        line = line_for(self.seat, Entry("action", (*paused.working, Told("")), self._state.cast))
        return line if line and (line.text or line.working) else None

    def _question(self) -> Asked | None:
        asked, paused = self._seat_asked(), self._moment.paused
        if self._rolling:
            asked, paused = self.seat, self._rolling.paused
        if not (asked and paused) or (asked != self.seat and self.seat.role != "gm"):
            return None
        question = paused.question
        if isinstance(question, Decision):
            unseen = self.sight.unseen()
            choices = {choice: label for choice, label in question.options.items() if choice not in unseen}
            text, hint = self.sight.words(question.told), question.advice
            advice = self.sight.words(hint) if hint and self.sight.hears(hint) else ""
            reacting = () if self._rolling else tuple(map(self._reacting, self._moment.reacting))
            title = question.prompt.title
            return Asked(text, asked.id, choices, question.by != GM, "", (), (), advice, reacting, title)
        roll = question.roll
        text = question.label if question.by == GM else f"{self.sight.name(question.by)}: {question.label}"
        return Asked(
            text, asked.id, {}, False, str(roll), roll.sides_thrown(), roll.total_names(), roll.tip()
        )

    def _reacting(self, decision: Decision) -> Reacting:
        sight, label = self.sight, [*decision.options.values()][1]
        label = "" if [*decision.options][1] in sight.unseen() else label
        return Reacting(sight.id_of(decision.by), sight.name(decision.by), sight.words(decision.told), label)

    def _menus(self) -> tuple[Menu, ...]:
        if self._state.pending:
            return ()
        own = [GM] if self.seat.role == "gm" else list(filter(self.sight.owns, self._moment.cards))
        if not self._idle_menus and self.seat.role != "gm" and self._in_mid_fight():
            own = []
        acting = sorted(filter(self._commands, self._to_act), key=self._is_anothers)
        ready = [actor for actor in self._moment.board.ready if self._commands(actor)]
        actors = dict.fromkeys(
            [*[*acting, *ready][:MENUS_IN_VIEW], *filter(self._commands, own[:MENUS_IN_VIEW])]
        )
        return tuple(map(self._menu, actors))

    def _in_mid_fight(self) -> bool:
        fight = self._state.fight
        return bool(self.book.round(fight)) and not self.book.outcome(fight) and not self._moment.board.scene

    def _is_anothers(self, actor: FighterId) -> bool:
        return playing.player_of(self.book, self._state, actor).seat != self.seat.id

    def _can(self) -> Iterator[str]:
        book, state = self.book, self._state
        if state.pending and playing.may_cancel(book, state, self.seat, state.pending):
            yield "cancel"
        if self.seat.role == "gm":
            possible = {
                "undo": state.undo,
                "redo": state.redo,
                "play-on": playing.computers_turn(book, state),
                "fight-on": is_called_off(book, state.fight),
            }
            yield from (verb for verb, can in possible.items() if can)


def _reading_as(seat: Seat, record: Record) -> Seat:
    """A player with no secret of their own in a step reads it as any other would, so it is worded once."""
    if seat.role != "player" or any(entry.audience for entry in record.entries):
        return seat
    own = (casting for entry in record.entries for casting in entry.cast.values() if casting.seat == seat.id)
    return seat if any(c.hidden or c.secret_numbers or c.secret_rolls for c in own) else ANY_PLAYER


def _person(seat: Seat) -> Person:
    return Person(seat.id, seat.name, seat.role)
