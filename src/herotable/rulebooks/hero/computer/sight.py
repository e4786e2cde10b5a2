"""Whom the computer takes for foes and friends, and what the rules allow it."""

from functools import cache

from herotable.engine import registry
from herotable.engine.game.move_kinds import plain_actions
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import AnyRulebook
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.ground import senses
from herotable.rulebooks.hero.menu import KINDS

MIND_CONTROL = "Mind Control"


@cache
def book() -> AnyRulebook:
    """The rulebook holds the computer, so it cannot be imported here."""
    return registry.rulebook("hero")


def allowed(fight: Fight, action: Action) -> bool:
    return not book().refusal(fight, action)


def offered(fight: Fight, me: Fighter, move: str) -> list[Action]:
    """The allowed actions of one kind of move."""
    moves = (found for found in KINDS[move].offer(fight, me) if found.name == move and not found.gm_only)
    return [action for action in plain_actions(me.id, moves) if allowed(fight, action)]


def side_of(fight: Fight, fighter: Fighter) -> str:
    """The side that it fights for just now."""
    return fight.fighter(book().commander(fight, fighter.id)).side if fighter.influences else fighter.side


def foes_of(fight: Fight, me: Fighter) -> list[Fighter]:
    """Those who are standing. Nobody turns on the mentalist who controls them."""
    side = side_of(fight, me)
    foes = [other for other in fight.fighters if other.side != side and other.standing and other is not me]
    if me.influences:
        masters = {held.mentalist for held in me.influences if held.power == MIND_CONTROL}
        return [foe for foe in foes if foe.id not in masters]
    return foes


def in_sight(fight: Fight, me: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """Those whom it perceives or has found. A foe who obeys its side is left till last."""
    for foe in foes:
        if me.effects or foe.effects or foe.influences or foe.sheet.powers:
            seen = [foe for foe in foes if senses.perceives(me, foe) or senses.has_located(me, foe)]
            return [foe for foe in seen if side_of(fight, foe) != side_of(fight, me)] or seen
    return foes


def friends_of(fight: Fight, me: Fighter) -> list[Fighter]:
    return [
        other for other in fight.fighters if other.side == me.side and other.standing and other.id != me.id
    ]
