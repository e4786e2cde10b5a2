"""A kind of move: when it is offered, what forbids it, and what it does."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from herotable.engine.asking import Ask
from herotable.engine.game.moves import BEGIN, Action, Input, Move
from herotable.engine.working import FighterId

F = TypeVar("F")
A = TypeVar("A")


def allowed(fight: object, actor: object, action: Action) -> str | None:
    return None


class MoveKind(NamedTuple, Generic[F, A]):
    """Each function takes the fight and the actor: a fighter, or `GM` for the GM's own moves."""

    offer: Callable[[F, A], Iterable[Move]]
    """The moves to list, allowed or not."""
    play: Callable[[F, A, Action, Ask], F]
    refusal: Callable[[F, A, Action], str | None] = allowed
    """Why it cannot be done at this moment."""
    obstacle: Callable[[F, A, Action], str | None] = allowed
    """Why it could not be done even on the actor's turn, such as having no charges left."""
    candidates: Callable[[F, A], Iterable[Action]] | None = None
    """Actions for the computer to try, with no labels to build. By default they come from `offer`."""
    group: str = ""
    """That of all its moves, if none is aimed at a place. A screen then spares itself working them out."""


def plain_actions(actor: FighterId, moves: Iterable[Move]) -> Iterator[Action]:
    """Each move with its default inputs, at each of its targets alone."""
    for move in moves:
        inputs = {blank.name: blank.default for blank in move.inputs}
        plain = Action(actor, move.name, move.using, (), inputs)
        yield from [plain._replace(targets=(target,)) for target in move.targets] or [plain]


def beginning(
    begin: Callable[[F, Action, Ask], F],
    *,
    begun: Callable[[F], object],
    sides: Callable[[F], set[str]],
    noun: str = "fight",
    detail: str = "",
    inputs: Callable[[F], tuple[Input[Any], ...]] = lambda fight: (),
) -> dict[str, MoveKind[F, FighterId]]:
    """The GM's move that begins a fight. `sides` are those with someone standing."""

    def offer(fight: F, gm: FighterId) -> Iterator[Move]:
        if not begun(fight):
            yield Move(BEGIN.move, f"Begin the {noun}", detail=detail, inputs=inputs(fight))

    def refusal(fight: F, gm: FighterId, action: Action) -> str | None:
        return f"A {noun} needs fighters on two sides." if len(sides(fight)) < 2 else None

    return {BEGIN.move: MoveKind(offer, lambda fight, gm, action, ask: begin(fight, action, ask), refusal)}
