"""Abilities that run out, and the dice that a fighter rolls."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Input, Number, Toggle
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.combat.dice import MOST_DICE, USUAL_DICE, BestThree
from herotable.rulebooks.hero8.hooks import Ability, Limit

if TYPE_CHECKING:
    from herotable.rulebooks.hero8.state import Fight, Fighter

DOUBLE = Toggle("double", "Double the dice", help="Once a confrontation.", folded=False)
EXTRA_DICE = Number(
    "extra_dice",
    "Extra dice",
    low=0,
    high=MOST_DICE - USUAL_DICE,
    help="Granted by the referee.",
    gm_only=True,
)


def is_once(fight: Fight, ability: Ability, limit: Limit) -> bool:
    return limit is Limit.ONCE or (
        limit is not Limit.NEVER_LIMITED and ability.name in fight.rules.limit_once
    )


def left_in_story(fighter: Fighter, ability: Ability) -> int:
    return max(0, fighter.sheet.abilities.count(ability.name) - fighter.used_up.count(ability.name))


def why_spent(fight: Fight, fighter: Fighter, ability: Ability, limit: Limit) -> str | None:
    if limit is Limit.ONCE_A_STORY and not left_in_story(fighter, ability):
        return f"No {ability.name} is left in this story."
    if ability.name in fighter.used and is_once(fight, ability, limit):
        return f"{ability.name} has been used in this confrontation."
    return None


def spend(fight: Fight, who: FighterId, ability: Ability, limit: Limit, ask: Ask) -> Fight:
    """Use an ability. A hero's selves share its limited uses."""
    ask.mark(ability.name, who)
    for self in fight.selves(fight.fighter(who)):
        if limit is Limit.ONCE_A_STORY:
            self = self._replace(used_up=tuple(sorted((*self.used_up, ability.name))))
        if is_once(fight, ability, limit):
            self = self._replace(used=self.used | {ability.name})
        fight = fight.put(self)
    return fight


def doubling(fighter: Fighter) -> tuple[Input[bool], ...]:
    """The blank with which a roll is declared doubled, while the fighter can do so."""
    doubler = fighter.kit.doubler
    return (DOUBLE,) if doubler and doubler.name not in fighter.used else ()


def dice_blanks(fighter: Fighter) -> tuple[Input[Any], ...]:
    return (*doubling(fighter), EXTRA_DICE)


def take_dice(fight: Fight, action: Action, ask: Ask, extra: int = 0) -> tuple[Fight, BestThree]:
    """The dice for an action's roll, doubled if it says so."""
    me = fight.fighter(action.actor)
    kit, granted = me.kit, EXTRA_DICE.of(action)
    if granted:
        ask.announce("{0} is granted {dice}.", me.id, dice="a die" if granted == 1 else f"{granted} dice")
    count = min(MOST_DICE, kit.dice + extra + granted)
    if kit.doubler and DOUBLE.of(action) and doubling(me):
        ask.announce("{0} bends the odds, and doubles the dice.", action.actor)
        fight, count = spend(fight, action.actor, kit.doubler, Limit.ONCE, ask), 2 * count
    return fight, BestThree(count, fight.rules.parity)
