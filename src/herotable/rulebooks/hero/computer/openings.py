"""What each attack takes of a foe who has about so much left, with those left out that can never be best."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from herotable.engine.records import record
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.combat.ranges import passes_walls
from herotable.rulebooks.hero.computer.arsenal import Choice
from herotable.rulebooks.hero.computer.estimates import SURE, Harm, Odds
from herotable.rulebooks.hero.computer.matchups import Matchup
from herotable.rulebooks.hero.computer.weights import Weights
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS

GRAIN = 1.25
"""It tells apart amounts of STUN that differ by this factor."""
FEEBLE = 0.03
"""The least share of a foe that a friend's attack is taken to take."""
FUTILE = 0.1
"""An attack that takes less than this much of what the usual one does is not worth a thought."""


@record
class Approach(NamedTuple):
    """What a map puts between a fighter and its target."""

    far: int = 0
    """The farthest range that costs as much OCV as the target's does, or 0 if that is none."""
    cover: int = 0
    walled: bool = False
    in_reach: bool = True
    in_a_half_move: bool = True
    in_a_charge: bool = True

    def allows(self, profile: AttackProfile) -> bool:
        if profile.is_ranged:
            return not self.walled or passes_walls(profile)
        how = profile.hit.maneuver
        if how.metres_per_dc:
            return self.in_a_charge
        return bool(profile.weapon.area) or (self.in_reach if how.full_phase else self.in_a_half_move)


NO_MAP = Approach()


@record
class Priced(NamedTuple):
    """An attack, with what it takes of a foe."""

    choice: Choice
    share: float
    """Of the foe."""
    guarded: float
    """What is left of that if the foe aborts."""
    for_a_friend: float = 0
    """What each friend gains if it leaves the foe at half DCV."""

    def beats(self, other: "Priced") -> bool:
        """At any price of END and of exposure."""
        mine, its = self.choice, other.choice
        return (
            self.share >= other.share
            and mine.end <= its.end
            and mine.exposure <= its.exposure
            and mine.backlash <= its.backlash
            and self.share * self.guarded >= other.share * other.guarded
        )


class Opening(NamedTuple):
    simple: list[Priced]
    """Those whose worth depends on their target alone, and that no other beats."""
    spare: list[Priced]
    """The rest of that kind, for when those cannot be used."""
    special: list[Priced]
    """Grabs, Trips, areas, charges and wind-ups."""


@lru_cache(maxsize=1024)
def roughly(points: int) -> int:
    return round(GRAIN ** round(log(points, GRAIN)))


@lru_cache(maxsize=16384)
def usual_share(matchup: Matchup, points: int, weights: Weights) -> float:
    return gain(matchup.usual.odds, matchup.usual.harm, points, matchup.foe.stunned, weights)


@lru_cache(maxsize=16384)
def opening(matchup: Matchup, points: int, approach: Approach, weights: Weights) -> Opening:
    choices = (c for c in matchup.choices(approach.far, approach.cover) if approach.allows(c.profile))
    return sorted_out(
        [attack_on(matchup, choice, points, weights) for choice in choices],
        FUTILE * usual_share(matchup, points, weights),
    )


def sorted_out(attacks: Iterable[Priced], futile: float = 0) -> Opening:
    found = Opening([], [], [])
    for each in sorted(attacks, key=lambda each: (-each.share, each.choice.end)):
        if each.for_a_friend or not each.choice.is_simple:
            if each.share + 2 * each.for_a_friend >= futile:
                found.special.append(each)
        elif each.share < futile or any(better.beats(each) for better in found.simple):
            found.spare.append(each)
        else:
            found.simple.append(each)
    return found


def attack_on(matchup: Matchup, choice: Choice, points: int, weights: Weights) -> Priced:
    foe, chance, harm = matchup.foe, choice.odds.chance, choice.harm
    share, easier = gain(choice.odds, harm, points, foe.stunned, weights), 0.0
    if choice.pins and not (foe.prone or foe.grabbed_by):
        usual = usual_share(matchup, points, weights)
        easier = chance * weights.setting_up * (1 - matchup.usual.odds.chance) * max(FEEBLE, usual)
        if choice.profile.maneuver.effect == "grab":
            firm = outmuscles(choice.profile.strength, foe.values["STR"])
            surer = max(0, gain(SURE, harm, points, foe.stunned, weights) - usual)
            share, easier = share + firm * chance * weights.holding * surer, firm * easier
    return Priced(choice, share, matchup.guarded(choice), easier)


@lru_cache(maxsize=32768)
def gain(odds: Odds, harm: Harm, points: int, stunned: bool, weights: Weights) -> float:
    """What an attack takes of a foe who has so many points left."""
    (chance, hits), (share, finishes) = odds, harm.on(points)
    stuns = 0 if stunned else max(0, harm.stuns - finishes)
    return min(chance, hits * share) + chance * (weights.finishing * finishes + weights.stunning * stuns)


def outmuscles(strength: int, other: int) -> float:
    """About how often one STR beats another."""
    return falling((other - strength) / CLASS_POINTS)


def falling(beyond: float) -> float:
    """From 1 down to 0, and a half at 0."""
    return 1 / (1 + exp(min(20, beyond)))
