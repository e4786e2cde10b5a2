"""What one attack is likely to do, found by running the game's own rules."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from herotable.engine.drivers.exact import exact_odds
from herotable.engine.drivers.sampling import Sampler
from herotable.rulebooks.hero.character.maneuvers import AIM_POWER
from herotable.rulebooks.hero.character.protection import Protection
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.combat.area import SPOT_DCV
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.combat.hitting import at_target
from herotable.rulebooks.hero.combat.on_hit import DAMAGE, on_hit
from herotable.rulebooks.hero.damage.defenses import NO_LOCATION, Spot, after_defenses, roll_damage, spot_at
from herotable.rulebooks.hero.damage.protecting import defenses_met, negated, protection_of
from herotable.rulebooks.hero.dice.blow import Blow, Taken, stuns
from herotable.rulebooks.hero.dice.damage_roll import Damage
from herotable.rulebooks.hero.fight.contests import CombatValue, Modifier, SkillValue
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Weakness
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, blocking, offense, succeeds

A_DIE = 3.5
LOCATIONS = (10, 7, 13, 11, 14, 9, 12, 5, 8, 11, 9, 16, 12, 7, 14, 10)
"""Evenly spaced rolls of 3d6, shuffled. An attack is judged by one roll of its dice at each."""
TRIALS = len(LOCATIONS)
SIFTED = 5
"""Each of those is the middle one of this many, from a fixed seed, so that they are evenly spaced too."""


class Odds(NamedTuple):
    chance: float
    """Of hitting at all."""
    hits: float


@dataclass(frozen=True, eq=False, slots=True)
class Harm:
    """What one hit takes off `left`."""

    rolls: tuple[int, ...]
    """In order."""
    sums: tuple[float, ...]
    """Of the rolls before each."""
    mean: float
    stuns: float
    """The chance of Stunning."""

    def on(self, left: int) -> tuple[float, float]:
        """The share that it takes of what is left, and its chance of taking all."""
        short = bisect_left(self.rolls, left)
        finishes = 1 - short / TRIALS
        return finishes + self.sums[short] / left / TRIALS, finishes

    def stops(self, left: int) -> float:
        """Its chance of Stunning, or of taking all."""
        return max(self.stuns, 1 - bisect_left(self.rolls, left) / TRIALS)


MISSES, SURE = Odds(0, 0), Odds(1, 1)
HARMLESS = Harm((0,) * TRIALS, (0,) * (TRIALS + 1), 0, 0)


def left(fighter: Fighter) -> int:
    """What stands between a fighter and being out."""
    points = fighter.stun if fighter.feels_stun else fighter.body
    return points if points > 0 else 1


def odds(fight: Fight, me: Fighter, profile: AttackProfile, foe: Fighter) -> Odds:
    """With both as they stand, on dice or on beads."""
    ocv, rules = offense(me, profile.ocv, mental=profile.mental_cv), fight.rules
    if profile.hit.weapon.area:
        return _odds(_as("attacker", ocv), CombatValue("attacker", SPOT_DCV), profile.shots, rules)
    ocv, dcv = at_target(fight, me, ocv, profile, foe)
    found = _odds(_as("attacker", ocv), _as("target", dcv), profile.shots, rules)
    if profile.hit.close and foe.stance.block is not None:
        unblocked = 1 - _blocks(_as("target", blocking(foe)), _as("attacker", ocv), rules)
        return Odds(found.chance * unblocked, found.hits * unblocked)
    return found


@lru_cache(maxsize=4096)
def _as(who: str, side: CombatValue) -> CombatValue:
    """Without names, so that like contests are worked out once."""
    return side._replace(who=who, modifiers=tuple([Modifier("", value) for _, value in side.modifiers]))


@lru_cache(maxsize=8192)
def _odds(ocv: CombatValue, dcv: CombatValue, shots: int, rules: HeroRules) -> Odds:
    ways = exact_odds(lambda ask: RESOLUTIONS[rules.resolution].attack(ocv, dcv, rules, ask, shots).number)
    return Odds(1 - float(ways.get(0, 0)), sum(number * float(chance) for number, chance in ways.items()))


@lru_cache(maxsize=1024)
def _blocks(blocker: CombatValue, ocv: CombatValue, rules: HeroRules) -> float:
    ways = exact_odds(lambda ask: RESOLUTIONS[rules.resolution].block(blocker, ocv, rules, ask))
    return float(ways.get(True, 0))


@lru_cache(maxsize=1024)
def makes(talent: SkillValue, rules: HeroRules) -> float:
    """The chance of making a roll."""
    return float(exact_odds(lambda ask: succeeds(Fight(rules), talent, ask)).get(True, 0))


def does_damage(hit: Hit) -> bool:
    return hit.maneuver.damages and hit.declared.move != AIM_POWER and on_hit(hit.weapon) is DAMAGE


def harm(hit: Hit, foe: Totals, rules: HeroRules, weakness: Weakness | None = None) -> Harm:
    return _harm(Hit("attack", "", hit.weapon, hit.blow, located=hit.located), foe, rules, weakness)


@lru_cache(maxsize=8192)
def _harm(hit: Hit, totals: Totals, rules: HeroRules, weakness: Weakness | None) -> Harm:
    weapon, sheet = hit.weapon, totals.sheet
    feels_stun = sheet.automaton != "takes no stun"
    if (weapon.mental and sheet.automaton != "no") or (hit.blow.stun_only and not feels_stun):
        return HARMLESS
    met, rolls = defenses_met(totals, "", hit, weapon.against), []
    places = set(LOCATIONS) if hit.located and not sheet.no_hit_locations else {None}
    for place in places:
        protection = protection_of(met, weapon, place, weakness)
        blow = negated(hit.blow, protection, weapon)
        taken = _taken(blow, protection, spot_at(place, blow, rules) if place else NO_LOCATION, rules)
        here = (each for each, at in zip(taken, LOCATIONS, strict=True) if place in (at, None))
        rolls += [stun if feels_stun else body for stun, body in here]
    rolls.sort()
    stunning = sum(stuns(roll, totals.values["CON"]) for roll in rolls) * (sheet.automaton == "no")
    # Break ties between harmless attacks by their dice.
    sums = tuple(accumulate(rolls, initial=hit.blow.dice.points(killing=hit.blow.killing) / 100))
    return Harm(tuple(rolls), sums, sums[-1] / TRIALS, stunning / TRIALS)


@lru_cache(maxsize=4096)
def _taken(blow: Blow, protection: Protection, spot: Spot, rules: HeroRules) -> list[Taken]:
    ask = Sampler(Random(0))
    return [after_defenses(one, blow, protection, spot, rules, ask, "") for one in _rolls(blow, spot, rules)]


@lru_cache(maxsize=1024)
def _rolls(blow: Blow, spot: Spot, rules: HeroRules) -> list[Damage]:
    ask = Sampler(Random(0))
    rolls = [roll_damage(blow, spot, lambda rolled: rolled, rules, ask, "") for _ in range(TRIALS * SIFTED)]
    return sorted(rolls, key=lambda roll: roll.total * roll.multiplier)[SIFTED // 2 :: SIFTED]
