"""Moves and their inputs as a seat is offered them, filled in from its habits."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from herotable.engine import referee
from herotable.engine.errors import HerotableError, Malformed
from herotable.engine.game.moves import Action, Input, Move, Number, Pick, Place, V, Value
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.referee import Offer, Refusals
from herotable.engine.working import GM, FighterId
from herotable.tables.seeing.view import Blank, Fighter, Option
from herotable.tables.seeing.visibility import Sight
from herotable.tables.state import Habits

GM_GRANTS = "Only the GM can grant that."

Needs = dict[FighterId | None, dict[str, Value]]


def as_offered(move: Move, sight: Sight, actor: FighterId) -> Move:
    """Whoever controls a fighter with secret numbers picks a move and a target, and sees no figures."""
    if actor == GM or sight.knows(actor):
        return move
    needed = (b for b in move.inputs if isinstance(b, Place) or not (b.folded or isinstance(b, Number)))
    return move._replace(label=_bare(move.label), detail="", inputs=tuple(map(_without_figures, needed)))


def as_refused(reason: str | None, sight: Sight, actor: FighterId) -> str | None:
    tells = reason and not sight.knows(actor) and any(map(str.isdigit, reason))
    return "That is beyond its powers." if tells else reason


def _without_figures(blank: Input[Any]) -> Input[Any]:
    if isinstance(blank, Pick):
        blank = replace(blank, choices={value: _bare(label) for value, label in blank.choices.items()})
    return replace(blank, label=_bare(blank.label), help="")


def _bare(label: str) -> str:
    """A label gives its figures last, in brackets."""
    return re.sub(r" \([^(]*\d.*\)$", "", label)


@dataclass(frozen=True)
class Offers:
    """One actor's moves, for one seat. The check that admits a move decides all that is said of it here."""

    book: AnyRulebook
    fight: Any
    sight: Sight
    actor: FighterId
    habits: Habits

    def on_the_menu(self, offer: Offer, targets: tuple[FighterId, ...] = ()) -> Option:
        """With all its targets, or only `targets`. A program gets the usual inputs by sending none."""
        move, needs = offer.move, Needs()
        refusals = {target: offer.refusal(target) for target in targets or offer.targets}
        for target, refusal in refusals.items():
            carried = self._carried(move, target)
            if refusal or carried:
                changes = self._enabling(
                    move, self._action(move, target, carried), None if carried else refusal
                )
                if changes is None and not refusal:  # Only what was given last time is in the way.
                    changes = {blank.name: blank.default for blank in move.inputs if blank.name in carried}
                if changes or (refusal and changes is not None):
                    needs[target] = changes or carried
        if all(refusals.values()):
            return self._option(move, next(iter(refusals.values())), needs)
        allowed = tuple(target for target, refusal in refusals.items() if target and not refusal)
        return self._option(move if allowed == move.targets else move._replace(targets=allowed), None, needs)

    def on_a_button(self, offer: Offer, foes: Collection[FighterId]) -> Option:
        """If there is a choice among `foes`, a button only opens a form. So it needs just the first two.

        Of the inputs it needs only those that are carried, for its detail and its odds against the first.
        """
        allowed = (foe for foe in foes if foe in offer.targets and not offer.refusal(foe))
        if not offer.move.targets or len(two := tuple(islice(allowed, 2))) < 2:
            return self.on_the_menu(offer)
        carried = self._carried(offer.move, two[0])
        inputs = tuple(blank for blank in offer.move.inputs if blank.name in carried)
        return self._option(offer.move._replace(targets=two, inputs=inputs), None, {})

    def in_a_form(self, move: Move, typed: Mapping[str, Value]) -> tuple[Option, Refusals]:
        """The move with all its targets, and what the rules have against each with the inputs so far."""
        given: dict[str, Value] = {}
        for blank in as_offered(move, self.sight, self.actor).inputs:
            with suppress(KeyError, Malformed):  # A half-typed input counts as not given.
                given[blank.name] = blank.read(typed[blank.name])
        refusals: Refusals = {}
        needs: Needs = {}
        for target in move.targets or (None,):
            action = self._action(move, target, self._carried(move, target) | given)
            refusals[target] = as_refused(self.book.refusal(self.fight, action), self.sight, self.actor)
            if refusals[target] and (changes := self._enabling(move, action)):
                needs[target], refusals[target] = changes, None
        option = self._option(move, refusals.get(None), needs)
        inputs = (replace(blank, default=given.get(blank.name, blank.default)) for blank in option.inputs)
        return replace(option, inputs=tuple(inputs)), refusals

    def again(self, at_hand: Iterable[Offer]) -> Option | None:
        """The last move at a target, unless the menu has it in one tap already."""
        if not (last := self.habits.last):
            return None
        meant = self.sight.meant(last._replace(actor=self.sight.id_of(self.actor)))
        try:
            offer = self._find(meant, at_hand)
            if not (target := self._still_standing(offer, *meant.targets)):
                return None
            action = offer.move.action(self.actor, target, **last.inputs)
        except HerotableError:
            return None
        if offer.refusal(target) or (last.inputs and self.book.refusal(self.fight, action)):
            return None
        other = tuple(islice((one for one in offer.allowed() if one != target), 1))
        option, id = self.on_the_menu(offer, (target, *other)), self.sight.id_of(target)
        if option.refusal or id not in option.targets or id in option.needs or not (other or option.group):
            return None
        unusual = {
            b.name: last.inputs[b.name]
            for b in option.inputs
            if last.inputs.get(b.name, b.default) != b.default
        }
        return replace(option, targets=(id,), needs={id: unusual}).towards(id)

    def _still_standing(self, offer: Offer, target: FighterId) -> FighterId | None:
        """The target or, once it is out, the nearest of its side whom the actor can place."""
        book, fight = self.book, self.fight
        if target not in book.fighters(fight) or not book.is_out(fight, target):
            return target
        side, field = book.card(fight, target).side, book.battlefield(fight)
        rest = [one for one in offer.targets if one and not book.is_out(fight, one)]
        if field:
            here, lost = field.position(self.actor), book.mapped.unperceived(fight, self.actor)
            rest = sorted(
                (one for one in rest if one not in lost), key=lambda one: here.metres(field.position(one))
            )
        return next(
            (one for one in rest if book.card(fight, one).side == side and not offer.refusal(one)), None
        )

    def _find(self, action: Action, at_hand: Iterable[Offer]) -> Offer:
        for offer in at_hand:
            if (offer.move.name, offer.move.using) == (action.move, action.using):
                return offer
        move = referee.find_move(self.book, self.fight, action, self.sight.unseen())
        return Offer(self.book, self.fight, self.actor, move)

    def _enabling(self, move: Move, action: Action, reason: str | None = None) -> dict[str, Value] | None:
        offered = as_offered(move, self.sight, self.actor)
        return referee.enabling(self.book, self.fight, offered, action, reason)

    def _carried(self, move: Move, target: FighterId | None) -> dict[str, Value]:
        """The inputs that the table fills in from last time."""
        its_own = self.habits.by_target.get(target or "", {})
        kept = {}
        for blank in move.inputs:
            given = its_own if blank.per_target else self.habits.inputs if blank.remembered else None
            if given and (value := _recalled(blank, given)) != blank.default:
                kept[blank.name] = value
        return kept

    def _action(self, move: Move, target: FighterId | None, given: Mapping[str, Value]) -> Action:
        inputs = {blank.name: blank.default for blank in move.inputs} | dict(given)
        return Action(self.actor, move.name, move.using, (target,) if target else (), inputs)

    def _option(self, move: Move, refusal: str | None, needs: Needs) -> Option:
        sight, habits = self.sight, self.habits
        move, refusal = as_offered(move, sight, self.actor), as_refused(refusal, sight, self.actor)
        gm = sight.seat.role == "gm"
        inputs = tuple(
            _for_each_target(blank, habits, move, sight) if blank.per_target else blank_for(blank, habits)
            for blank in move.inputs
            if gm or not blank.gm_only
        )
        detail = move.detail
        if carried := {blank.name: blank.default for blank in inputs if blank.carried}:
            detail = self.book.detail(self.fight, self._action(move, None, carried)) or detail
        if move.gm_only and not gm:
            refusal, needs = GM_GRANTS, {}
        targets = tuple(map(sight.id_of, move.targets))
        by_id = {sight.id_of(target) if target else "": changes for target, changes in needs.items()}
        return Option(
            move.name, move.using, move.label, detail, move.group, targets, move.most, inputs, refusal, by_id
        )


class Targets(NamedTuple):
    """A move's targets as its form sorts them."""

    likely: list[FighterId]
    others: list[FighterId]
    barred: list[FighterId]
    kindly: bool
    """Whether the move is meant for allies."""
    thwarted: str
    """Why none of those whom it is meant for can be picked, though others can."""


def sort_targets(
    option: Option, refusals: Refusals, fighters: Mapping[FighterId, Fighter], side: str
) -> Targets:
    """`side` is the one that the actor fights for. The GM has none, and means a move for anyone."""
    kindly = bool(option.targets) and fighters[option.targets[0]].side == side

    def is_meant(target: Fighter) -> bool:
        return not side or (target.side == side if kindly else target.side != side and not target.out)

    meant = [target for target in option.targets if is_meant(fighters[target])]
    likely = [target for target in meant if not refusals[target]]
    others = [target for target in option.targets if not refusals[target] and target not in meant]
    barred = [target for target in option.targets if refusals[target]]
    if likely or not meant:
        return Targets(likely or others, others if likely else [], barred, kindly, "")
    why = f"No {'ally' if kindly else 'foe'} can be picked. {refusals[meant[0]]}"
    return Targets([], others, barred, kindly, why if others else "")


def _for_each_target(blank: Input[Any], habits: Habits, move: Move, sight: Sight) -> Blank:
    def towards(target: FighterId) -> Blank:
        return blank_for(replace(blank, remembered=True), Habits(inputs=habits.by_target.get(target, {})))

    if len(move.targets) == 1:
        return towards(move.targets[0])
    known = {target: towards(target) for target in move.targets if target in habits.by_target}
    given = {sight.id_of(target): kept.default for target, kept in known.items() if kept.carried}
    return replace(blank_for(blank, Habits()), by_target=given if move.targets else None)


def _recalled(blank: Input[V], given: Mapping[str, Value]) -> V:
    if given.get(blank.name, blank.default) != blank.default:
        with suppress(Malformed):  # What suited another move may not suit this one.
            return blank.read(given[blank.name])
    return blank.default


def blank_for(blank: Input[Any], habits: Habits) -> Blank:
    return _blank(blank, _recalled(blank, habits.inputs) if blank.remembered else blank.default)


@lru_cache(maxsize=4096)  # A menu has hundreds, nearly all as they were. Those that are shared compare fast.
def _blank(blank: Input[Any], default: Value) -> Blank:
    low, high = (blank.low, blank.high) if isinstance(blank, Number) else (None, None)
    choices = dict(blank.choices) if isinstance(blank, Pick) else {}
    carried = default != blank.default
    return Blank(
        blank.name, blank.label, blank.kind, default, blank.help, blank.folded, low, high, choices, carried
    )
