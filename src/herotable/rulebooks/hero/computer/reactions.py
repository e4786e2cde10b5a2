"""Whether to abort, and to what."""

from functools import lru_cache

from herotable.engine.asking import NO, YES, Decision
from herotable.rulebooks.hero.character.maneuvers import maneuver_of
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.computer import estimates
from herotable.rulebooks.hero.computer.sight import friends_of
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Stance
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.powers.guards import deflection

SHORT_DIVE = 4
"""In metres."""
WORTH_A_PHASE = 0.15
"""A defense must take this much off the chance of being hit."""


def abort(fight: Fight, decision: Decision) -> str:
    me, profile = fight.fighter(decision.by), decision.facts["profile"]
    if not _worth_a_phase(fight, me, profile):
        return NO
    attacker = fight.fighter(profile.ocv.who)
    if me.sheet.powers and me.values["OCV"] >= attacker.values["OCV"]:
        for choice in decision.options:
            if choice.startswith(deflection.CHOICE):
                return choice
    return _best_defense(_bare(attacker), profile, _bare(me), tuple(decision.options), fight.rules)


def dive(fight: Fight, decision: Decision) -> str:
    profile = decision.facts.get("profile")
    near = decision.facts["metres"] <= SHORT_DIVE
    return YES if profile and near and _worth_a_phase(fight, fight.fighter(decision.by), profile) else NO


def _worth_a_phase(fight: Fight, me: Fighter, profile: AttackProfile) -> bool:
    """Whether it is a finishing blow, and a friend can use the time that a defense buys."""
    if len(fight.fighters) < 3 or not estimates.does_damage(profile):
        return False
    return estimates.damage(profile, me.totals, fight.rules) >= estimates.left(me) and bool(
        friends_of(fight, me)
    )


def _bare(fighter: Fighter) -> Fighter:
    """Without what changes often and has no bearing on a hit, so that answers can be kept."""
    return fighter.but(stun=1, body=1, end=0, acted_at=0, spent=(), lost_phases=(), influences=())


@lru_cache(maxsize=2048)
def _best_defense(
    attacker: Fighter, profile: AttackProfile, me: Fighter, options: tuple[str, ...], rules: HeroRules
) -> str:
    hits = {NO: estimates.hits(attacker, profile, me, rules) - WORTH_A_PHASE}
    for choice in options:
        move, _, martial = choice.partition(":")
        if move in ("dodge", "block"):
            how, dodging = maneuver_of(me.sheet, move, martial), move == "dodge"
            stance = Stance(how.name, dcv=how.dcv, dodging=dodging, block=None if dodging else how.ocv)
            hits[choice] = estimates.hits(attacker, profile, me.but(stance=stance), rules)
    return min(hits, key=hits.__getitem__)
