"""Whether to abort, and to what."""

from collections.abc import Iterable

from herotable.engine.asking import NO, YES, Decision
from herotable.rulebooks.hero.character.maneuvers import maneuver_of
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.combat.defending import stance_of
from herotable.rulebooks.hero.computer import estimates
from herotable.rulebooks.hero.computer.sight import friends_of
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.guards import deflection

SHORT_DIVE = 4
"""In metres."""
WORTH_A_PHASE = 0.15
"""A defense must take this much off the chance of being hit."""


def abort(fight: Fight, decision: Decision) -> str:
    me, hit = fight.fighter(decision.by), decision.facts["hit"]
    if not _worth_a_phase(fight, me, hit):
        return NO
    attacker = fight.fighter(hit.by)
    if me.values["OCV"] >= attacker.values["OCV"]:
        for choice in decision.options:
            if choice.startswith(deflection.CHOICE):
                return choice
    return _best_defense(fight, profile_of(attacker, hit.declared, fight.rules), me, decision.options)


def dive(fight: Fight, decision: Decision) -> str:
    near = decision.facts["metres"] <= SHORT_DIVE
    return YES if near and _worth_a_phase(fight, fight.fighter(decision.by), decision.facts["hit"]) else NO


def _worth_a_phase(fight: Fight, me: Fighter, hit: Hit) -> bool:
    """Whether it is a finishing blow, and a friend can use the time that a defense buys."""
    if not (friends_of(fight, me) and estimates.does_damage(hit)):
        return False
    return estimates.damage(hit, me.totals, fight.rules) >= estimates.left(me)


def _best_defense(fight: Fight, profile: AttackProfile, me: Fighter, options: Iterable[str]) -> str:
    attacker = fight.fighter(profile.hit.by)
    hits = {NO: estimates.hits(fight, attacker, profile, me) - WORTH_A_PHASE}
    for choice in options:
        move, _, martial = choice.partition(":")
        if move in ("dodge", "block"):
            ready = me._replace(stance=stance_of(maneuver_of(me.sheet, move, martial)))
            hits[choice] = estimates.hits(fight, attacker, profile, ready)
    return min(hits, key=hits.__getitem__)
