"""What comes before attacking, and what to do with a Phase that no attack is worth."""

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.computer import switching
from herotable.rulebooks.hero.computer.estimates import left
from herotable.rulebooks.hero.computer.outlook import Outlook
from herotable.rulebooks.hero.computer.sight import allowed, offered
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter
from herotable.rulebooks.hero.moves import giving_up, upkeep

HOPELESS = 5
"""A side has no hope if it needs so many times the Phases that it has left."""


def chore(fight: Fight, me: Fighter) -> Action | None:
    if switch := switching.switch(fight, me):
        return switch
    # A mentalist can attack with no hands, and through a wall.
    for effect in me.effects:
        ways = () if effect.holds and _is_a_mentalist(me) else effect.ways_out(fight, me, me)
        if escape := next((way for way in ways if allowed(fight, way)), None):
            return escape
    if me.halves != FULL_PHASE:
        return None
    if me.prone and allowed(fight, stand := Action(me.id, "stand")):
        return stand
    if me.dropped and allowed(fight, pick_up := Action(me.id, "pick_up", min(me.dropped))):
        return pick_up
    if me.spent:
        empty = (move.action(me.id) for move in upkeep.reloads(fight, me) if not move.group)
        return next((action for action in empty if allowed(fight, action)), None)
    return None


def _is_a_mentalist(me: Fighter) -> bool:
    return any(attack.effect == "mental blast" for attack in me.sheet.attacks_by_name.values())


def give_up(outlook: Outlook) -> Action | None:
    """Once half its side is down, and the rest would fall long before they could win."""
    fight, me = outlook.fight, outlook.me
    if not giving_up.may_give_up(me, fight.rules) or fight.commander(me) is not me:
        return None
    ours = [me, *outlook.friends]
    if 2 * len(ours) > sum([other.side == me.side for other in fight.fighters]):
        return None
    # A mook fights on while its master does.
    if not all(giving_up.may_give_up(friend, fight.rules) for friend in ours):
        return None
    to_win = outlook.stake * sum(t.left / max(0.1, t.matchup.usual.damage) for t in outlook.targets)
    to_lose = outlook.phases_a_stun * sum(map(left, ours)) * outlook.stake
    return Action(me.id, giving_up.MOVE) if to_win > HOPELESS * (1 + to_lose) else None


def rest(fight: Fight, me: Fighter) -> Action:
    recover = Action(me.id, "recover")
    return recover if allowed(fight, recover) else Action(me.id, "pass")


def search_for_foes(fight: Fight, me: Fighter) -> Action:
    """With no foe in sight: listen for one, or else keep out of the way."""
    if me.halves == FULL_PHASE and (listen := offered(fight, me, "perceive")):
        return listen[0]
    dodge = Action(me.id, "dodge")
    return dodge if allowed(fight, dodge) else rest(fight, me)
