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


class Menu(NamedTuple):
    """The moves on offer, each with the targets that it may take, and the rest with their reasons."""

    offered: tuple[Move, ...]
    refused: tuple[tuple[Move, str], ...]
    whole: tuple[tuple[Move, Refusals], ...]
    """Both kinds, each with all its targets."""


def menu(book: Rulebook[Any, Any, F], fight: F, actor: FighterId, unseen: Collection[FighterId] = ()) -> Menu:
    offered, refused = [], []
    whole = [
        (move, refusals(book, fight, actor, move)) for move in moves_in_sight(book, fight, actor, unseen)
    ]
    for move, found in whole:
        if all(found.values()):
            refused.append((move, str(next(iter(found.values())))))
        else:
            offered.append(move._replace(targets=tuple(t for t in move.targets if not found[t])))
    return Menu(tuple(offered), tuple(refused), tuple(whole))


def moves_in_sight(
    book: Rulebook[Any, Any, F], fight: F, actor: FighterId, unseen: Collection[FighterId] = ()
) -> Iterator[Move]:
    """The actor's moves as if the `unseen` fighters were not there."""
    return _in_sight(book.moves(fight, actor), unseen)


def _in_sight(moves: Iterable[Move], unseen: Collection[FighterId]) -> Iterator[Move]:
    for move in moves:
        seen = tuple(target for target in move.targets if target not in unseen)
        if seen or not move.targets:
            yield move._replace(targets=seen, most=max(1, min(move.most, len(seen))))


def refusals(book: Rulebook[Any, Any, F], fight: F, actor: FighterId, move: Move) -> Refusals:
    """With the move's default inputs."""
    plain = Action(actor, move.name, move.using, (), {blank.name: blank.default for blank in move.inputs})
    if not move.targets:
        return {None: book.refusal(fight, plain)}
    return {target: book.refusal(fight, plain._replace(targets=(target,))) for target in move.targets}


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
