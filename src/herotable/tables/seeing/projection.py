"""The one way from a table to what a seat may see. Every page, stream, reply and export passes here."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, TypeVar

from herotable.engine import referee
from herotable.engine.drivers.live import Paused
from herotable.engine.game.display import Appraisal, Card
from herotable.engine.game.moves import Action
from herotable.engine.models import HouseRules, Sheet
from herotable.engine.working import GM, FighterId
from herotable.tables import conditions, playing, points
from herotable.tables.commands.undoing import summary
from herotable.tables.endings import is_called_off
from herotable.tables.errors import Forbidden
from herotable.tables.seeing.menus import Menus
from herotable.tables.seeing.moment import Moment
from herotable.tables.seeing.offers import blank_for
from herotable.tables.seeing.questions import Questions
from herotable.tables.seeing.scenes import Scenes
from herotable.tables.seeing.view import (
    Blank,
    Fighter,
    Gauge,
    Grid,
    Menu,
    Option,
    Page,
    View,
)
from herotable.tables.seeing.visibility import UNSEEN, Line, Sight
from herotable.tables.state import (
    GM_SEAT,
    TV_SEAT,
    Casting,
    Encounter,
    Habits,
    Pending,
    Revision,
    SeatId,
)

LOG_LINES = 30
T = TypeVar("T")


class Projection:
    """Its public methods take and give fighters' ids as the seat knows them."""

    def __init__(self, moment: Moment, seat: SeatId) -> None:
        if seat not in moment.state.seats:
            raise Forbidden("This seat is no longer at the table.")
        self.moment = moment
        """For the other parts of `seeing`, which filter it themselves."""
        self.book, self._state = moment.book, moment.state
        self.seat = moment.state.seats[seat]
        self.sight = Sight(self.seat, moment.state.cast)
        self.scenes = Scenes(self.book, moment.state, self.sight)
        self.menus = Menus(moment, self.sight)

    @property
    def step(self) -> str:
        return self._state.step_for(self.seat.id)

    def paused_action(self) -> tuple[Pending, Paused] | None:
        """What is waiting, secrets and all, for hints to be worked out from."""
        pending, paused = self._state.pending, self.moment.paused
        return (pending, paused) if pending and paused else None

    def recent_log(self) -> Iterator[Line]:
        """Newest first. It may go further back than the view's."""
        return self.moment.log(self.seat)

    @cached_property
    def in_sight(self) -> dict[FighterId, Fighter]:
        """By the fight's own ids."""
        return {who: self._fighter(card) for who, card in self.moment.cards.items() if self.sight.sees(who)}

    @cached_property
    def fighters(self) -> tuple[Fighter, ...]:
        return tuple(self.in_sight.values())

    @cached_property
    def view(self) -> View:
        return self._view(self.menus.in_view())

    @cached_property
    def glance(self) -> View:
        """The view as a screen needs it: see `Menus.at_a_glance`."""
        return self._view(self.menus.at_a_glance())

    def _view(self, menus: tuple[Menu, ...]) -> View:
        moment, state, sight, seen = self.moment, self._state, self.sight, self.in_sight
        board, outcome, questions = moment.board, moment.outcome, Questions(moment, sight)
        return View(
            name=state.name,
            rulebook=self.book.key,
            step=self.step,
            you=moment.people[self.seat.id],
            own_dice=self.seat.own_dice,
            people=tuple(person for seat, person in moment.people.items() if seat != TV_SEAT),
            clock=board.clock,
            begun=bool(moment.round),
            over=outcome is not None,
            winner=self._winner(outcome.winner) if outcome else None,
            notices=tuple(
                sight.words(n) for n in board.notices if sight.hears(n) and all(map(sight.sees, n.who))
            ),
            order=tuple(seen[fighter].id for fighter in board.order if fighter in seen),
            when=self._by_id(board.when),
            chart=board.chart and Grid(board.chart.columns, board.chart.now, self._by_id(board.chart.rows)),
            scene=board.scene and Page(*board.scene),
            fighters=self.fighters,
            waiting_for=questions.waiting_for(),
            under_way=questions.under_way(),
            question=questions.question(),
            menus=menus,
            can=tuple(self._can()),
            log=tuple(islice(self.recent_log(), LOG_LINES)),
            reversible=self._reversible(),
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
        if fighter not in self.in_sight:
            raise Forbidden("There is no such fighter in sight.")
        return self.in_sight[fighter]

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
        return self.menus.habits(self.sight.meant_by(id))

    def computer_reacts(self, id: FighterId) -> bool:
        fighter = self.sight.meant_by(id)
        return self.sight.owns(fighter) and playing.computer_reacts(self.book, self._state, fighter)

    def side_served(self, id: FighterId) -> str:
        """The side that a fighter's moves are chosen for. The GM has none."""
        if id == GM or not self.commands(id):
            return ""
        fighter = self.sight.meant_by(id)
        commander = self.book.commander(self._state.fight, fighter)
        return self.moment.cards[commander if self.sight.sees(commander) else fighter].side

    def commands(self, id: FighterId) -> bool:
        return self.menus.commands(self.sight.meant_by(id))

    def menu(self, id: FighterId) -> Menu:
        if not self.commands(id):
            raise Forbidden("That is not your character.")
        return self.menus.whole(self.sight.meant_by(id))

    def move(self, action: Action) -> tuple[Option, referee.Refusals]:
        """One move with all its targets in sight, and what the rules have against each with these inputs."""
        if not self.commands(action.actor):
            raise Forbidden("That is not your character.")
        action = self.sight.meant(action)
        move = referee.find_move(self.book, self._state.fight, action, self.sight.unseen())
        option, refusals = self.menus.offers(action.actor).in_a_form(move, action.inputs)
        return option, {target and self.sight.id_of(target): why for target, why in refusals.items()}

    def fight_if_known(self, *fighters: FighterId) -> Any:
        """The fight itself, to work out odds from, if this seat knows the numbers of all of `fighters`."""
        if not self.sight.knows_all(fighters):
            raise Forbidden("The odds would give away a secret.")
        return self._state.fight

    # The parts of the view

    def _by_id(self, by_fighter: Mapping[FighterId, T]) -> dict[FighterId, T]:
        seen = self.in_sight
        return {seen[fighter].id: value for fighter, value in by_fighter.items() if fighter in seen}

    def _reversible(self) -> dict[str, str]:
        steps = self.moment.reversible if self.seat.role == "gm" else {}
        return {verb: summary(self.moment.lines(self.seat, record)) for verb, record in steps.items()}

    def _winner(self, side: str | None) -> str | None:
        winners = playing.winners(self.book, self._state.fight)
        return UNSEEN if winners and not any(map(self.sight.sees, winners)) else side

    def own_conditions(self, fighter: FighterId) -> dict[str, str]:
        """The conditions that the GM has put on a fighter in sight, as its card words them, by name."""
        if not ((its := self._state.conditions.get(fighter)) and self.sight.sees(fighter)):
            return {}
        return {one.name: conditions.worded(one, self.moment.round, self.book.round_name) for one in its}

    def _fighter(self, card: Card) -> Fighter:
        """Every seat that has no part in a fighter sees it alike."""
        moment, who = self.moment, card.id
        if self.seat.id in (GM_SEAT, self._state.cast[who].seat, moment.choosers[who].id):
            return self._worked_out(card)
        if who not in moment.strangers:
            moment.strangers[who] = self._worked_out(card)
        return moment.strangers[who]

    def _worked_out(self, card: Card) -> Fighter:
        book, state, seat, who = self.book, self._state, self.seat, card.id
        casting, chooser = state.cast[who], self.moment.choosers[who]
        is_gm, yours = seat.role == "gm", casting.seat == seat.id
        may_shop = yours and seat.role == "player" and not self.moment.in_mid_fight
        return _as_seen(
            card,
            casting,
            id=self.sight.id_of(who),
            player="" if casting.seat == GM_SEAT else state.seats[casting.seat].name,
            chooser="" if chooser.id == seat.id else chooser.name,
            conditions=tuple(self.own_conditions(who).values()),
            acting=who in self.moment.to_act,
            yours=yours,
            known=self.sight.knows(who),
            is_gm=is_gm,
            flags=points.marks(book, state, who) if is_gm else (),
            unspent=points.unspent(book, state, who) if may_shop else 0,
            asking=(is_gm or yours) and bool(points.waiting(book, state, who)),
        )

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


@lru_cache(maxsize=4096)  # Most are as they were, and as others see them. Shared, they compare fast.
def _as_seen(
    card: Card,
    casting: Casting,
    *,
    player: str,
    conditions: tuple[str, ...],
    known: bool,
    is_gm: bool,
    **rest: Any,
) -> Fighter:
    kept = {"hidden": casting.hidden, "numbers": casting.secret_numbers, "rolls": casting.secret_rolls}
    return Fighter(
        name=casting.name,
        side=card.side,
        player="Computer" if casting.computer and known else player,
        conditions=(*card.conditions, *conditions),
        out=card.out,
        claimable=casting.claimable,
        known=known,
        bars=tuple(Gauge(*bar) for bar in card.bars) if known else (),
        stats=dict(card.stats) if known else {},
        notes=card.notes if known else (),
        secrets=tuple(what for what, secret in kept.items() if secret) if is_gm else (),
        portrait=casting.portrait,
        figure=casting.drawn_as,
        **rest,
    )
