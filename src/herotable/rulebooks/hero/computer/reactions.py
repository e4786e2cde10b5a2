"""Whether to abort, and to what. A defense must save more than the Phase that it costs would do."""

from herotable.engine.asking import NO, YES, Decision
from herotable.rulebooks.hero.character.maneuvers import maneuver_of
from herotable.rulebooks.hero.combat.defending import FREE, SWITCH, stance_of
from herotable.rulebooks.hero.computer.arsenal import Choice
from herotable.rulebooks.hero.computer.estimates import left
from herotable.rulebooks.hero.computer.matchups import matchups
from herotable.rulebooks.hero.computer.outlook import Standing
from herotable.rulebooks.hero.computer.switching import can_keep_up
from herotable.rulebooks.hero.computer.weights import Weights
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.speed import next_phase, turn_of
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.guards import deflection

A_SCRATCH = 0.25
"""It does not think twice about a blow that should take less than this share of it."""
SHORT_DIVE = 4
"""In metres."""
DIVE_WORKS = 0.6
DEFLECTION_WORKS = 0.6


def abort(fight: Fight, decision: Decision, weights: Weights) -> str:
    me, hit = fight.fighter(decision.by), decision.facts["hit"]
    blow, at_stake = _at_stake(fight, me, hit, weights)
    price = weights.abort * (decision.facts["cost"] != FREE)
    if blow.odds.chance * at_stake <= price:
        return NO
    attacker, chances = fight.fighter(hit.by), {NO: blow.odds.chance - price / at_stake}
    for choice in decision.options:
        move, _, martial = choice.partition(":")
        if move in ("dodge", "block"):
            ready = me._replace(stance=stance_of(maneuver_of(me.sheet, move, martial)))
            chances[choice] = _blow(fight, ready, hit).odds.chance
        elif choice.startswith(deflection.CHOICE) and me.values["OCV"] >= attacker.values["OCV"]:
            chances[choice] = blow.odds.chance * (1 - DEFLECTION_WORKS)
    # One abort serves for a power and then a Dodge or a Block.
    best = min(chances, key=chances.__getitem__)
    for choice in decision.options:
        if choice.startswith(SWITCH) and can_keep_up(fight, me, name := choice.removeprefix(SWITCH)):
            kept = _blow(fight, me._replace(off=me.off - {name}), hit).damage / (blow.damage or 1)
            if kept < 1 and (best != NO or kept * blow.odds.chance < chances[NO]):
                return choice
    return best


def dive(fight: Fight, decision: Decision, weights: Weights) -> str:
    if decision.facts["metres"] > SHORT_DIVE:
        return NO
    blow, at_stake = _at_stake(fight, fight.fighter(decision.by), decision.facts["hit"], weights)
    return YES if DIVE_WORKS * blow.odds.chance * at_stake > weights.abort else NO


def _blow(fight: Fight, me: Fighter, hit: Hit) -> Choice:
    attacker = fight.fighter(hit.by)
    (matchup,) = matchups(fight, attacker, [me])
    declared, sheet = hit.declared, attacker.sheet
    weapons, maneuvers = ("", *sheet.attacks_by_name, *sheet.manual_by_name), ("", *sheet.maneuvers_by_name)
    if declared.weapon not in weapons or declared.martial not in maneuvers:  # The attacker is a stand-in.
        return matchup.usual()
    return matchup.declared(
        declared._replace(range=0, place="") if fight.battlefield else declared, attacker.levels
    )


def _at_stake(fight: Fight, me: Fighter, hit: Hit, weights: Weights) -> tuple[Choice, float]:
    """A blow, and what being hit by it would cost, in Phases."""
    blow = _blow(fight, me, hit)
    share, finishes = blow.harm.on(left(me))
    if blow.odds.hits * (share + blow.harm.stuns) < A_SCRATCH:
        return blow, 0
    standing = Standing(fight, me, weights)
    damage = min(1, share * blow.odds.hits / (blow.odds.chance or 1)) * left(me) * standing.phases_a_stun
    survival = weights.survival * finishes * bool(standing.friends or _passes(fight, hit))
    return blow, damage + weights.reeling * max(blow.harm.stuns, finishes) + survival


def _passes(fight: Fight, hit: Hit) -> bool:
    """Alone, it only puts off the end, unless it recovers before the next blow or that one may be weaker."""
    recovers = turn_of(next_phase(fight.fighter(hit.by).speed, fight.time + 1)) > turn_of(fight.time)
    return recovers or hit.maneuver.delayed or hit.maneuver.half_dcv or hit.declared.push > 0
