"""Whether to abort, and to what. A defense must save more than the Phase that it costs would do."""

from herotable.engine.asking import NO, YES, Decision
from herotable.rulebooks.hero.character.maneuvers import maneuver_of
from herotable.rulebooks.hero.combat.defending import SWITCH, stance_of
from herotable.rulebooks.hero.combat.diving import agility
from herotable.rulebooks.hero.computer.arsenal import Choice
from herotable.rulebooks.hero.computer.estimates import left, makes
from herotable.rulebooks.hero.computer.matchups import matchups
from herotable.rulebooks.hero.computer.outlook import Standing
from herotable.rulebooks.hero.computer.switching import can_keep_up
from herotable.rulebooks.hero.computer.tempo import blows_before, next_unspent
from herotable.rulebooks.hero.computer.weights import Weights
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.speed import next_phase, turn_of
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.guards import deflection

A_SCRATCH = 0.2
"""It does not think twice about a blow that should take less than this share of it."""
DEFLECTION_WORKS = 0.6


def abort(fight: Fight, decision: Decision, weights: Weights) -> str:
    me, hit = fight.fighter(decision.by), decision.facts["hit"]
    blow = _blow(fight, me, hit)
    if _is_a_scratch(blow, me):
        return NO
    standing, attacker = Standing(fight, me, weights), fight.fighter(hit.by)
    at_stake = _at_stake(standing, blow, hit)
    price = 0 if decision.facts["is_free"] else weights.abort
    losses = {NO: blow.odds.chance * at_stake - price}
    for choice in decision.options:
        move, _, martial = choice.partition(":")
        if move in ("dodge", "block"):
            ready = me._replace(stance=stance_of(maneuver_of(me.sheet, move, martial)))
            saved = _saved_later(standing, attacker, ready) if move == "dodge" else 0
            losses[choice] = _blow(fight, ready, hit).odds.chance * at_stake - saved
        elif choice.startswith(deflection.CHOICE) and me.values["OCV"] >= attacker.values["OCV"]:
            losses[choice] = blow.odds.chance * (1 - DEFLECTION_WORKS) * at_stake
    # One abort serves for a power and then a Dodge or a Block.
    best = min(losses, key=losses.__getitem__)
    for choice in decision.options:
        if choice.startswith(SWITCH) and can_keep_up(fight, me, name := choice.removeprefix(SWITCH)):
            kept = _blow(fight, me._replace(off=me.off - {name}), hit).damage / (blow.damage or 1)
            if kept < 1 and (best != NO or kept * blow.odds.chance * at_stake < losses[NO]):
                return choice
    return best


def dive(fight: Fight, decision: Decision, weights: Weights) -> str:
    me, hit = fight.fighter(decision.by), decision.facts["hit"]
    if _is_a_scratch(blow := _blow(fight, me, hit), me):
        return NO
    clear = makes(agility(me, decision.facts["metres"]), fight.rules)
    saved = clear * blow.odds.chance * _at_stake(Standing(fight, me, weights), blow, hit)
    return YES if saved > weights.abort else NO


def _is_a_scratch(blow: Choice, me: Fighter) -> bool:
    return blow.odds.hits * (blow.harm.on(left(me))[0] + blow.harm.stuns) < A_SCRATCH


def _blow(fight: Fight, me: Fighter, hit: Hit) -> Choice:
    attacker = fight.fighter(hit.by)
    (matchup,) = matchups(fight, attacker, [me])
    declared, sheet = hit.declared, attacker.sheet
    weapons, maneuvers = ("", *sheet.attacks_by_name, *sheet.manual_by_name), ("", *sheet.maneuvers_by_name)
    if declared.weapon not in weapons or declared.martial not in maneuvers:  # The attacker is a stand-in.
        return matchup.usual
    return matchup.declared(
        declared._replace(range=0, place="") if fight.battlefield else declared, attacker.levels
    )


def _at_stake(standing: Standing, blow: Choice, hit: Hit | None = None) -> float:
    """What being hit by a blow would cost, in Phases."""
    weights, points = standing.weights, left(standing.me)
    share, finishes = blow.harm.on(points)
    damage = min(1, share * blow.odds.hits / (blow.odds.chance or 1)) * points * standing.phases_a_stun
    survival = weights.survival * finishes * bool(standing.friends or (hit and _passes(standing, hit)))
    return damage + weights.reeling * max(blow.harm.stuns, finishes) + survival


def _saved_later(standing: Standing, attacker: Fighter, dodging: Fighter) -> float:
    """A Dodge lasts until the next Phase that is not aborted, so it meets the attacker's later blows too."""
    fight, me = standing.fight, standing.me
    if not (blows := blows_before(fight, attacker, next_unspent(fight, me), me)):
        return 0
    usual, dodged = (matchup.usual for matchup in matchups(fight, attacker, [me, dodging]))
    saved = blows * (usual.odds.chance - dodged.odds.chance) * _at_stake(standing, usual)
    return standing.weights.lasting * standing.stake * saved


def _passes(standing: Standing, hit: Hit) -> bool:
    """Alone, it only puts off the end, unless it first recovers or acts, or the next blow is weaker."""
    fight, me, attacker = standing.fight, standing.me, standing.fight.fighter(hit.by)
    recovers = turn_of(next_phase(attacker.speed, fight.time + 1)) > turn_of(fight.time)
    all_out = hit.maneuver.delayed or hit.maneuver.half_dcv or hit.declared.push > 0
    return recovers or all_out or not blows_before(fight, attacker, next_unspent(fight, me), me)
