"""What one attack is likely to do, found by running the game's own rules."""

from functools import lru_cache
from random import Random

from herotable.engine.drivers.exact import exact_odds
from herotable.engine.drivers.sampling import Sampler
from herotable.rulebooks.hero.character.maneuvers import AIM_POWER
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.combat.area import SPOT_DCV
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.combat.hitting import at_target
from herotable.rulebooks.hero.combat.on_hit import DAMAGE, on_hit
from herotable.rulebooks.hero.damage.defenses import NO_LOCATION, after_defenses, roll_damage, spot_at
from herotable.rulebooks.hero.damage.protecting import defenses_met, negated, protection_of
from herotable.rulebooks.hero.fight.contests import CombatValue
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Weakness
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, blocking, offense

TRIALS = 24
"""Damage rolls to judge an attack by. They come from a fixed seed, so a fight always gets the same answer."""
CHEST = 10


def left(fighter: Fighter) -> int:
    """What stands between a fighter and being out."""
    points = fighter.body if fighter.sheet.automaton == "takes no stun" else fighter.stun
    return points if points > 0 else 1


def hits(fight: Fight, me: Fighter, profile: AttackProfile, foe: Fighter) -> float:
    """How many hits to expect, with both as they stand, on dice or on beads."""
    ocv, rules = offense(me, profile.ocv, mental=profile.mental_cv), fight.rules
    if profile.weapon.area:
        return _hits(ocv._replace(who="attacker"), CombatValue("attacker", SPOT_DCV), profile.shots, rules)
    ocv, dcv = at_target(fight, ocv, profile, foe)
    expected = _hits(ocv._replace(who="attacker"), dcv._replace(who="target"), profile.shots, rules)
    if profile.hit.close and foe.stance.block is not None:
        return expected * (
            1 - _blocks(blocking(foe)._replace(who="target"), ocv._replace(who="attacker"), rules)
        )
    return expected


@lru_cache(maxsize=8192)
def _hits(ocv: CombatValue, dcv: CombatValue, shots: int, rules: HeroRules) -> float:
    odds = exact_odds(lambda ask: RESOLUTIONS[rules.resolution].attack(ocv, dcv, rules, ask, shots).number)
    return sum(number * float(chance) for number, chance in odds.items())


@lru_cache(maxsize=1024)
def _blocks(blocker: CombatValue, ocv: CombatValue, rules: HeroRules) -> float:
    odds = exact_odds(lambda ask: RESOLUTIONS[rules.resolution].block(blocker, ocv, rules, ask))
    return float(odds.get(True, 0))


def does_damage(hit: Hit) -> bool:
    return hit.maneuver.damages and hit.declared.move != AIM_POWER and on_hit(hit.weapon) is DAMAGE


def damage(hit: Hit, foe: Totals, rules: HeroRules, weakness: Weakness | None = None) -> float:
    """About what one hit takes off `left`."""
    return _damage(Hit("attack", "", hit.weapon, hit.blow, located=hit.located), foe, rules, weakness)


@lru_cache(maxsize=8192)
def _damage(hit: Hit, totals: Totals, rules: HeroRules, weakness: Weakness | None) -> float:
    weapon, automaton, ask = hit.weapon, totals.sheet.automaton, Sampler(Random(0))
    if weapon.mental and automaton != "no":
        return 0
    protection = protection_of(defenses_met(totals, "", hit, weapon.against), weapon, None, weakness)
    blow, feels_stun = negated(hit.blow, protection, weapon), automaton != "takes no stun"
    spot = spot_at(CHEST, blow, rules) if hit.located else NO_LOCATION
    rolls = (roll_damage(blow, spot, lambda rolled: rolled, rules, ask, "") for _ in range(TRIALS))
    taken = [after_defenses(rolled, blow, protection, spot, rules, ask, "") for rolled in rolls]
    # Break ties between harmless attacks by their dice.
    trace = 0 if blow.stun_only and not feels_stun else blow.dice.points(killing=blow.killing) / 1000
    return trace + sum(stun if feels_stun else body for stun, body in taken) / TRIALS
