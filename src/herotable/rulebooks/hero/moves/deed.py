"""The shape of a kind of move."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.moves import Action, Move
from herotable.rulebooks.hero import phases
from herotable.rulebooks.hero.fight import FULL_PHASE, Fight, Fighter

MANEUVERS, OTHER, SKILLS, POWERS = "Maneuvers", "Other actions", "Skills", "Powers and levels"
"""The groups of the menu."""


def takes_half(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return phases.no_time(fight, fighter)


def takes_full(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return phases.no_time(fight, fighter, FULL_PHASE)


def takes_a_moment(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    """In a fight it needs a Phase in hand. Outside one it can be done at will."""
    return phases.no_moment(fight, fighter)


class Deed(NamedTuple):
    """When a kind of move is listed, what it does, and what forbids it."""

    moves: Callable[[Fight, Fighter], Iterable[Move]]
    play: Callable[[Fight, Fighter, Action, Ask], Fight]
    refusal: Callable[[Fight, Fighter, Action], str | None] = takes_half
