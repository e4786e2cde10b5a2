"""What one attack is likely to do, found by running the game's own rules."""

from functools import lru_cache
from random import Random

from herotable.engine.drivers.exact import exact_odds
from herotable.engine.drivers.sampling import Sampler
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.combat.area import SPOT_DCV
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.damage import harm
from herotable.rulebooks.hero.damage.defenses import NO_LOCATION, Blow, after_defenses, roll_damage, spot_at
from herotable.rulebooks.hero.fight.state import Fighter, Weakness
from herotable.rulebooks.hero.ground import senses
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.resolution.contests import CombatValue
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, blocking, defense, offense

TRIALS = 24
"""Damage rolls to judge an attack by. They come from a fixed seed, so a fight always gets the same answer."""
CHEST = 10


def left(fighter: Fighter) -> int:
    """What stands between a fighter and being out."""
    points = fighter.body if fighter.sheet.automaton == "takes no stun" else fighter.stun
    return points if points > 0 else 1


def hits(me: Fighter, profile: AttackProfile, foe: Fighter, rules: HeroRules) -> float:
    """How many hits to expect, with both as they stand, on dice or on beads."""
    ocv = offense(me, profile.ocv)._replace(who="attacker")
    if profile.weapon.area:
        return _hits(ocv, CombatValue("attacker", SPOT_DCV), profile.shots, rules)
    dcv = defense(foe, ranged=not profile.close, mental=profile.against_dmcv)
    if not profile.against_dmcv:
        dcv = senses.blind_dcv(dcv, foe, me, close=profile.close)
    expected = _hits(ocv, dcv._replace(who="target"), profile.shots, rules)
    if profile.close and foe.stance.block is not None:
        return expected * (1 - _blocks(blocking(foe)._replace(who="target"), ocv, rules))
    return expected


@lru_cache(maxsize=8192)
def _hits(ocv: CombatValue, dcv: CombatValue, shots: int, rules: HeroRules) -> float:
    odds = exact_odds(lambda ask: RESOLUTIONS[rules.resolution].attack(ocv, dcv, rules, ask, shots).number)
    return sum(number * float(chance) for number, chance in odds.items())


@lru_cache(maxsize=1024)
def _blocks(blocker: CombatValue, ocv: CombatValue, rules: HeroRules) -> float:
    odds = exact_odds(lambda ask: RESOLUTIONS[rules.resolution].block(blocker, ocv, rules, ask))
    return float(odds.get(True, 0))


def does_damage(profile: AttackProfile) -> bool:
    return profile.maneuver.damages and profile.power in ("normal", "killing", "mental blast")


def damage(profile: AttackProfile, foe: Totals, rules: HeroRules, weakness: Weakness | None = None) -> float:
    """About what one hit takes off `left`."""
    return _damage(profile.weapon, profile.blow, profile.located, foe, rules, weakness)


@lru_cache(maxsize=8192)
def _damage(
    weapon: Attack, blow: Blow, located: bool, totals: Totals, rules: HeroRules, weakness: Weakness | None
) -> float:
    if weapon.mental and totals.sheet.automaton != "no":
        return 0
    foe, ask = Fighter.standing_in("", totals), Sampler(Random(0))
    protection = harm.protection_of(foe, weapon, None, weakness)
    blow = harm.negated(blow, protection, weapon)
    spot = spot_at(CHEST, blow, rules) if located else NO_LOCATION
    rolls = (roll_damage(blow, spot, lambda rolled: rolled, rules, ask, "") for _ in range(TRIALS))
    taken = [after_defenses(rolled, blow, protection, spot, rules, ask, "") for rolled in rolls]
    # Break ties between harmless attacks by their dice.
    trace = 0 if blow.stun_only and not foe.feels_stun else blow.dice.points(killing=blow.killing) / 1000
    return trace + sum(stun if foe.feels_stun else body for stun, body in taken) / TRIALS
