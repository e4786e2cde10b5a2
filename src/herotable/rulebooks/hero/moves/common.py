"""What HERO's kinds of move share: the groups of the menu, and the time that a move takes."""

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter

MANEUVERS, OTHER, SKILLS, POWERS = "Maneuvers", "Other actions", "Skills", "Powers and levels"
"""The groups of the menu."""


def takes_half(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return phases.no_time(fight, fighter)


def takes_full(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return phases.no_time(fight, fighter, FULL_PHASE)


def takes_a_moment(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    """In a fight it needs a Phase in hand. Outside one it can be done at will."""
    return phases.no_moment(fight, fighter)
