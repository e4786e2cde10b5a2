"""What comes before attacking, and what to do with a Phase that no attack is worth."""

from functools import lru_cache
from math import inf

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat.attack_profile import profile_of
from herotable.rulebooks.hero.combat.supplies import Supply
from herotable.rulebooks.hero.computer import estimates, switching
from herotable.rulebooks.hero.computer.ranking import ranked
from herotable.rulebooks.hero.computer.sight import allowed, friends_of, offered
from herotable.rulebooks.hero.fight.speed import next_phase
from herotable.rulebooks.hero.fight.state import FULL_PHASE, NO_STANCE, Declaration, Fight, Fighter
from herotable.rulebooks.hero.moves import upkeep
from herotable.rulebooks.hero.powers import entangle
from herotable.rulebooks.hero.powers.guards import barrier

GUARDED = 0.6
"""It waits out a Dodge or a Block that leaves its attack less than this much of its worth."""
STRONGER = 10
"""With this much more STR, a Grab is likely to hold."""


def chore(fight: Fight, me: Fighter) -> Action | None:
    if (me.off or me.sheet.starts_off or me.sheet.powers) and (switch := switching.switch(fight, me)):
        return switch
    if me.effects and (escape := _escape(fight, me)):
        return escape
    if me.halves != FULL_PHASE:
        return None
    if me.effects and (leave := offered(fight, me, "leave_darkness")):
        return leave[0]
    if me.effects and (way_out := _past_a_wall(fight, me)):
        return way_out
    if me.prone and allowed(fight, stand := Action(me.id, "stand")):
        return stand
    if me.dropped and allowed(fight, pick_up := Action(me.id, "pick_up", min(me.dropped))):
        return pick_up
    if me.grabbed_by and me.values["STR"] > fight.fighter(me.grabbed_by).values["STR"]:
        return next(reversed(offered(fight, me, "escape")), None)
    if me.spent and _has_run_out(me.sheet, me.spent):
        empty = (move.action(me.id) for move in upkeep.reloads(fight, me) if not move.group)
        return next((action for action in empty if allowed(fight, action)), None)
    return None


@lru_cache(maxsize=1024)
def _has_run_out(sheet: Sheet, spent: tuple[tuple[str, int], ...]) -> bool:
    used, attacks = dict(spent), sheet.attacks_by_name
    charges = (Supply("charges", name, attack.charges) for name, attack in attacks.items() if attack.clips)
    return any(used.get(supply.key, 0) >= supply.full for supply in charges)


def _escape(fight: Fight, me: Fighter) -> Action | None:
    """Out of an Entangle: first in the ways that cost least time, then with what rolls the most BODY."""

    def force(action: Action) -> float:
        if action.using in (entangle.CASUAL, entangle.TELEPORT):
            return inf
        declared = Declaration(weapon=action.using.removeprefix(entangle.WITH))
        blow = profile_of(me, declared, fight.rules).blow
        return blow.dice.points(killing=blow.killing)

    if not me.effects_of(entangle.Entangled.kind) or _is_a_mentalist(me):
        return None
    return max(offered(fight, me, "break_out"), key=force, default=None)


def _past_a_wall(fight: Fight, me: Fighter) -> Action | None:
    walls = me.effects_of(barrier.Wall.kind)
    if not walls or _is_a_mentalist(me):
        return None
    if any(barrier.Wall(wall).hindrance() for wall in walls):
        return next((action for action in offered(fight, me, "breach") if me.id in action.targets), None)
    return next(iter(offered(fight, me, "leave_wall")), None)


def _is_a_mentalist(me: Fighter) -> bool:
    """One who can attack with no hands, and through a wall."""
    return any(attack.effect == "mental blast" for attack in me.sheet.attacks_by_name.values())


def wait_out(fight: Fight, me: Fighter, foe: Fighter, worth_now: float) -> Action | None:
    """Hold, if the foe's Dodge or Block matters, and will end before the held Phase does."""
    if fight.last_call or fight.acting != me.id or foe.borrowed or not (foe.speed and me.speed):
        return None
    if next_phase(foe.speed, fight.time + 1) >= next_phase(me.speed, fight.time + 1):
        return None
    return (
        Action(me.id, "hold") if worth_now < GUARDED * _worth(fight, me, foe.but(stance=NO_STANCE)) else None
    )


def _worth(fight: Fight, me: Fighter, foe: Fighter) -> float:
    ((_, _, choices),) = ranked(fight, me, [foe])
    return choices[0].worth


def pin(fight: Fight, me: Fighter, foe: Fighter, own_worth: float) -> Action | None:
    """Grab a foe whom friends would then hurt by more than the fighter's own attack does."""
    if foe.grabbed_by or me.grabbed_by or me.values["STR"] < foe.values["STR"] + STRONGER:
        return None
    held = foe.but(grabbed_by=me.id)
    gain = sum(_worth(fight, friend, held) - _worth(fight, friend, foe) for friend in friends_of(fight, me))
    chance = estimates.hits(me, profile_of(me, Declaration("grab"), fight.rules), foe, fight.rules)
    action = Action(me.id, "grab", "", (foe.id,))
    return action if chance * gain > own_worth and allowed(fight, action) else None


def rest(fight: Fight, me: Fighter) -> Action:
    recover = Action(me.id, "recover")
    return recover if allowed(fight, recover) else Action(me.id, "pass")


def search_for_foes(fight: Fight, me: Fighter) -> Action:
    """With no foe in sight: listen for one, or else keep out of the way."""
    if me.halves == FULL_PHASE and (listen := offered(fight, me, "perceive")):
        return listen[0]
    dodge = Action(me.id, "dodge")
    return dodge if allowed(fight, dodge) else rest(fight, me)
