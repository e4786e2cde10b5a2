"""Whom the computer takes for foes and friends, and what the rules allow it."""

from herotable.engine.game.move_kinds import plain_actions
from herotable.engine.game.moves import Action
from herotable.rulebooks.hero import menu
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.menu import KINDS


def allowed(fight: Fight, action: Action) -> bool:
    return not menu.refusal(fight, action)


def offered(fight: Fight, me: Fighter, move: str) -> list[Action]:
    """The allowed actions of one kind of move."""
    moves = (found for found in KINDS[move].offer(fight, me) if found.name == move and not found.gm_only)
    return [action for action in plain_actions(me.id, moves) if allowed(fight, action)]


def sides_of(fight: Fight, me: Fighter) -> tuple[list[Fighter], list[Fighter]]:
    """Its friends and its foes who are standing, by whom each fights for just now.

    A friend who obeys a foe is neither. A foe who obeys its side is left till last.
    """
    friends: list[Fighter] = []
    foes: list[Fighter] = []
    if not fight.swayed:
        for other in fight.standing:
            if other.side != me.side:
                foes.append(other)
            elif other.id != me.id:
                friends.append(other)
        return friends, foes
    side, turned = fight.commander(me).side, []
    for other in fight.standing:
        if fight.commander(other).side != side:
            if other.side != side:
                foes.append(other)
        elif other.id != me.id:
            friends.append(other)
            if other.side != side:
                turned.append(other)
    return friends, [foe for foe in foes or turned if not any(effect.spares(foe) for effect in me.effects)]
