"""What HERO's kinds of move share: the groups of the menu, and the time that a move takes."""

from collections.abc import Callable

from herotable.engine.game.moves import Action
from herotable.engine.map.walls import walls_of
from herotable.rulebooks.hero.character.maneuvers import Need
from herotable.rulebooks.hero.combat.aiming import LOST, OUT_OF_REACH
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter
from herotable.rulebooks.hero.ground.senses import is_lost_to
from herotable.rulebooks.hero.ground.shapes import reach_of

MANEUVERS, OTHER, SKILLS, POWERS = "Maneuvers", "Other actions", "Skills", "Powers"
"""The groups of the menu."""
MORE, LEVELS = "More attacks", "Levels"
Obstacle = Callable[[Fight, Fighter, Action], str | None]


def unworn(fighter: Fighter) -> Fighter:
    """Without what changes from Phase to Phase and alters no offer, so that its offers can be kept."""
    return fighter._replace(stun=int(fighter.stun > 0), body=0, end=0, acted_at=0, ran_at=0)


def takes_half(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return phases.no_time(fight, fighter)


def takes_full(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return phases.no_time(fight, fighter, FULL_PHASE)


def takes_a_moment(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    """In a fight it needs a Phase in hand. Outside one it can be done at will."""
    return phases.no_moment(fight, fighter)


def takes_a_while(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    """In a fight it needs a full Phase."""
    return phases.no_moment(fight, fighter, FULL_PHASE)


def takes_an_abort(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    """It needs the Phase in hand, or the next one."""
    return phases.no_abort(fight, fighter) if fight.under_way else phases.no_time(fight, fighter)


def unless_out(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return None if fighter.standing else phases.unfit(fighter)


def needs(*needed: Need, reach: bool = False) -> Obstacle:
    """The obstacle of a move that has these needs. With `reach`, a map must show its target to be at hand."""

    def obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
        field = fight.battlefield
        if (reason := lacks(me, *needed)) or not (reach and field):
            return reason
        if is_lost_to(fight, me, fight.fighter(action.targets[0])):
            return LOST
        near = walls_of(field).in_reach(
            field.position(me.id), field.position(action.targets[0]), reach_of(me)
        )
        return None if near else OUT_OF_REACH

    return obstacle
