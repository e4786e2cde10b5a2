"""One kind of move: its offer, its refusal and its effect, side by side."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.moves import Action, Move
from herotable.rulebooks.openhero.fight import Fight, Fighter


class Timing(Enum):
    ACTION = auto()
    """Takes the fighter's TICK, and costs PR if it is not their first action of the TURN."""
    FEAT = auto()
    """An action that can also be taken between fights."""
    FREE = auto()
    """On the fighter's TICK, but no action."""
    ANY_TIME = auto()


def always_allowed(fight: Fight, action: Action) -> str | None:
    return None


class Deed(NamedTuple):
    """`refusal` and `play` see the fight with the TICK of an action already used and paid for."""

    offers: Callable[[Fight, Fighter], Iterable[Move]]
    play: Callable[[Fight, Action, Ask], Fight]
    refusal: Callable[[Fight, Action], str | None] = always_allowed
    timing: Timing = Timing.ACTION
    while_restrained: bool = False
