"""Running any rulebook. One check decides both what is offered and what is allowed."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from itertools import combinations, count
from typing import Any, NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.errors import Malformed, Refusal, match_name, spelling
from herotable.engine.game.display import Appraisal
from herotable.engine.game.moves import Action, Move, Value
from herotable.engine.game.rulebook import Entrant, F, H, Rulebook, S
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.models import MAX_NAME, Sheet
from herotable.engine.working import GM, FighterId

MAX_FIGHTERS = 100

Refusals = dict[FighterId | None, str | None]
"""What the rules have against a move, at each target or else at None."""


class Offer:
    """A move of the actor's. What the rules have against it at a target is worked out when first asked."""

    def __init__(self, book: Rulebook[Any, Any, F], fight: F, actor: FighterId, move: Move) -> None:
        self.move = move
        self.targets: tuple[FighterId | None, ...] = move.targets or (None,)
        self._book, self._fight, self._actor = book, fight, actor
        self._inputs = {blank.name: blank.default for blank in move.inputs}
        self._refusals: Refusals = {}

    def refusal(self, target: FighterId | None) -> str | None:
        """With the move's default inputs."""
        if target not in self._refusals:
            targets = (target,) if target else ()
            action = Action(self._actor, self.move.name, self.move.using, targets, self._inputs)
            self._refusals[target] = self._book.refusal(self._fight, action)
        return self._refusals[target]

    def allowed(self) -> Iterator[FighterId]:
        return (target for target in self.move.targets if not self.refusal(target))

    @property
    def is_refused(self) -> bool:
        return all(map(self.refusal, self.targets))

    @property
    def is_for_anyone(self) -> bool:
        """Whether any seat that commands the actor may make it as it stands."""
        return not (self.move.gm_only or self.is_refused)


class Menu(NamedTuple):
    """The moves on offer, each with the targets that it may take, and the rest with their reasons."""

    offered: tuple[Move, ...]
    refused: tuple[tuple[Move, str], ...]


def menu(book: Rulebook[Any, Any, F], fight: F, actor: FighterId, unseen: Collection[FighterId] = ()) -> Menu:
    every = offers(book, fight, actor, unseen)
    return Menu(
        tuple(offer.move._replace(targets=tuple(offer.allowed())) for offer in every if not offer.is_refused),
        tuple((offer.move, str(offer.refusal(offer.targets[0]))) for offer in every if offer.is_refused),
    )


def offers(
    book: Rulebook[Any, Any, F], fight: F, actor: FighterId, unseen: Collection[FighterId] = ()
) -> list[Offer]:
    """The actor's moves as if the `unseen` fighters were not there."""
    return [Offer(book, fight, actor, move) for move in _in_sight(book.moves(fight, actor), unseen)]


def first_offers(
    book: Rulebook[Any, Any, F], fight: F, actor: FighterId, unseen: Collection[FighterId] = ()
) -> list[Offer]:
    """The `offers` that are common or aimed, and each group's as far as one that `is_for_anyone`."""
    found: list[Offer] = []
    usable: set[str] = set()
    for move in _in_sight(book.moves_outside(fight, actor, usable), unseen):
        if move.group not in usable or move.is_aimed:
            found.append(offer := Offer(book, fight, actor, move))
            if move.group and move.group not in usable and offer.is_for_anyone:
                usable.add(move.group)
    return found


def _in_sight(moves: Iterable[Move], unseen: Collection[FighterId]) -> Iterator[Move]:
    for move in moves:
        seen = tuple(target for target in move.targets if target not in unseen) if unseen else move.targets
        most = max(1, min(move.most, len(seen)))
        if (seen, most) == (move.targets, move.most):
            yield move
        elif seen or not move.targets:
            yield move._replace(targets=seen, most=most)


def enabling(
    book: Rulebook[Any, Any, F], fight: F, move: Move, action: Action, reason: str | None = None
) -> dict[str, Value] | None:
    """The fewest changes to an action's inputs with which the rules allow it, or None if there are none.

    `reason` is why they refuse it as it stands, if that is known already.
    """

    def refusal(changes: Mapping[str, Value]) -> str | None:
        return book.refusal(fight, action._replace(inputs={**action.inputs, **changes}))

    if not (reason := reason or refusal({})):
        return {}
    telling = []
    for blank in move.inputs:
        if (blank.enabling or not blank.folded) and not blank.gm_only:
            for value in blank.worth_trying():
                now = reason if value == blank.of(action) else refusal({blank.name: value})
                if not now:
                    return {blank.name: value}
                if now != reason:
                    telling.append((blank.name, value))
    # Two changes that each only alter the reason may together lift it, as two ways to gain range do.
    return next((dict(pair) for pair in combinations(telling, 2) if not refusal(dict(pair))), None)


def find_move(
    book: Rulebook[Any, Any, F], fight: F, action: Action, unseen: Collection[FighterId] = ()
) -> Move:
    if action.actor != GM and action.actor not in book.fighters(fight):
        raise Malformed("There is no such fighter.")
    for move in _in_sight(book.moves_named(fight, action.actor, action.move), unseen):
        if move.using == action.using:
            return move
    raise Malformed(f"There is no move “{f'{action.move} {action.using}'.strip()[:60]}” to make now.")


def check(
    book: Rulebook[Any, Any, F],
    fight: F,
    action: Action,
    *,
    override: bool = False,
    unseen: Collection[FighterId] = (),
) -> Action:
    """`action` with its inputs read and completed, if it is well formed and allowed."""
    action = find_move(book, fight, action, unseen).action(action.actor, *action.targets, **action.inputs)
    if not override and (reason := book.refusal(fight, action)):
        raise Refusal(reason)
    return action


def step(book: Rulebook[Any, Any, F], fight: F, action: Action, ask: Ask) -> F:
    """Play an action, and let time pass until the next one."""
    return book.advance(book.play(fight, action, ask), ask)


def character(book: Rulebook[S, Any, Any], given: Sheet | str | Mapping[str, Any]) -> S:
    """A sheet of this rulebook: itself, or from a ready-made one's name, or from its fields."""
    if isinstance(given, str):
        ready = {sheet.name: sheet for sheet in (*book.heroes(), *book.opponents())}
        return ready[match_name(given, ready, "character")]
    if isinstance(given, Sheet) and not isinstance(given, book.sheet_type):
        raise Malformed(f"{given.name} is not a character for {book.title}.")
    return given if isinstance(given, book.sheet_type) else book.sheet_type.parse(given)


def appraisal(book: Rulebook[S, H, Any], sheet: S, rules: H) -> Appraisal:
    """A stored sheet worked out. If the rules have changed under it, the tagline says what is wrong."""
    try:
        return book.appraise(sheet, rules)
    except Refusal as why:
        return Appraisal(str(why), (), (), {})


def enlist(book: Rulebook[S, H, F], fight: F, sheet: S, side: str) -> tuple[F, FighterId]:
    """Add a legal sheet to a fight, under a name and an id of its own: Thug, Thug 2, Thug 3."""
    taken = set(book.fighters(fight))
    if len(taken) >= MAX_FIGHTERS:
        raise Refusal(f"A fight holds at most {MAX_FIGHTERS} fighters.")
    book.appraise(sheet, book.rules(fight))
    name = free_name(sheet.name, taken)
    fight = book.join(fight, Entrant(id_for(name), name, sheet, side))
    field = book.battlefield(fight)
    return laid_out(book, fight, field) if field else fight, id_for(name)


def laid_out(book: Rulebook[Any, Any, F], fight: F, field: Battlefield | None) -> F:
    """The fight on a map, which must have a hex for everyone."""
    if field and (room := field.terrain.room) < len(book.fighters(fight)):
        raise Refusal(f"A map of that size has room for only {room} fighters.")
    return book.with_battlefield(fight, field)


def on_the_map(book: Rulebook[Any, Any, F], fight: F) -> F:
    """The fight with a place for each who has joined it, and none for those who have left."""
    field = book.battlefield(fight)
    return book.with_battlefield(fight, field) if field else fight


def numbered(name: str) -> Iterator[str]:
    return (name if n == 1 else f"{name[: MAX_NAME - 4]} {n}" for n in count(1))


def free_name(name: str, taken: Container[FighterId]) -> str:
    """`name`, with the lowest number that makes its id none of those `taken`."""
    return next(name for name in numbered(name) if id_for(name) not in taken)


def set_up(book: Rulebook[S, H, F], rules: H, sides: Iterable[tuple[str, Iterable[S]]]) -> F:
    """A fight between `sides`, ready for `BEGIN`."""
    fight = book.new_fight(rules)
    for side, sheets in sides:
        for sheet in sheets:
            fight, _ = enlist(book, fight, sheet, side)
    return fight


def id_for(name: str) -> FighterId:
    # From the name and not a counter, whose gaps would betray hidden fighters.
    return spelling(name) or "fighter"
