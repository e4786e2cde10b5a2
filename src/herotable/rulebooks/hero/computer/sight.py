"""Whom the computer takes for foes and friends, and what the rules allow it."""

from herotable.engine.game.move_kinds import plain_actions
from herotable.engine.game.moves import Action
from herotable.rulebooks.hero import menu
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.ground.senses import has_located, perceives
from herotable.rulebooks.hero.menu import KINDS


def allowed(fight: Fight, action: Action) -> bool:
    return not menu.refusal(fight, action)


def offered(fight: Fight, me: Fighter, move: str) -> list[Action]:
    """The allowed actions of one kind of move."""
    moves = (found for found in KINDS[move].offer(fight, me) if found.name == move and not found.gm_only)
    return [action for action in plain_actions(me.id, moves) if allowed(fight, action)]


def foes_of(fight: Fight, me: Fighter) -> list[Fighter]:
    """Those who are standing, on any side but the one that it fights for just now."""
    side = fight.commander(me).side
    foes = (other for other in fight.fighters if other.side != side and other.standing and other is not me)
    return [foe for foe in foes if not any(effect.spares(foe) for effect in me.effects)]


def in_sight(fight: Fight, me: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """Those whom it perceives or has found. A foe who obeys its side is left till last."""
    seen = [foe for foe in foes if perceives(fight, me, foe) or has_located(me, foe)]
    return [foe for foe in seen if fight.commander(foe).side != fight.commander(me).side] or seen


def friends_of(fight: Fight, me: Fighter) -> list[Fighter]:
    return [
        other for other in fight.fighters if other.side == me.side and other.standing and other.id != me.id
    ]
