"""How a fight looks to one fighter: who matters, who acts when, and what its own STUN and END are worth.

A fight is a race. Everything is priced in the share of the other side that it takes, so that a Phase's worth
of the foes' damage costs what a Phase of one's own gains.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from math import ceil, exp
from operator import attrgetter, mul
from typing import NamedTuple

from herotable.engine.records import record
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.computer.arsenal import Choice
from herotable.rulebooks.hero.computer.estimates import A_DIE, SURE, Harm, Odds, left
from herotable.rulebooks.hero.computer.matchups import Matchup, matchups
from herotable.rulebooks.hero.computer.sight import sides_of
from herotable.rulebooks.hero.computer.tempo import last_call, might_abort, phases_before
from herotable.rulebooks.hero.computer.weights import Weights
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS
from herotable.rulebooks.hero.fight.health import END_PER_STUN_DIE
from herotable.rulebooks.hero.fight.speed import SEGMENTS, WAIT, next_phase
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Stance

LEAST = 0.002
"""What a Phase is worth to one who can hurt nobody."""
FEEBLE = 0.03
"""The least share of a foe that a friend's attack is taken to take."""
END_TO_SPARE = 10
FARTHEST = 20
"""The Phases that it looks ahead."""
OUT = 10
"""What it costs to put oneself out."""
RECOVERING = Stance("Recover", half=True)
PROMISE = attrgetter("promise")


@record
class Target(NamedTuple):
    promise: float
    """What the usual attack on it is worth."""
    foe: Fighter
    matchup: Matchup
    left: int
    stake: float
    """How much of its side it is."""
    share: float
    """How much of it the usual attack takes."""
    spoils: float
    """What stopping its wind-up is worth."""


@lru_cache(maxsize=32768)
def gain(odds: Odds, harm: Harm, points: int, stunned: bool, weights: Weights) -> float:
    """What an attack takes of a foe who has so many points left."""
    (chance, hits), (share, finishes) = odds, harm.on(points)
    stuns = 0 if stunned else max(0, harm.stuns - finishes)
    return (
        min(chance, hits * share) + chance * weights.finishing * finishes + chance * weights.stunning * stuns
    )


class Standing:
    """As much as a fighter needs to know to answer a question."""

    def __init__(self, fight: Fight, me: Fighter, weights: Weights) -> None:
        self.fight, self.me, self.weights = fight, me, weights
        self.friends, self.foes = sides_of(fight, me)
        self.matchups = matchups(fight, me, self.foes)
        """With each foe, seen or not."""
        self.dangers = [matchup.danger for matchup in self.matchups]
        own = _might(me.totals)
        self.stake = own / (own + sum([_might(friend.totals) for friend in self.friends]))
        """How much of its side it is."""
        incoming = sum(map(mul, self.dangers, [foe.speed for foe in self.foes]))
        self.phases_a_stun = me.speed / max(1, incoming * self.stake)
        """A point of its STUN, in Phases of its own."""


class Outlook(Standing):
    def __init__(self, fight: Fight, me: Fighter, weights: Weights) -> None:
        super().__init__(fight, me, weights)
        self.targets = self._targets()
        """Those whom it perceives or has found, the most promising first."""
        self.phase = max(LEAST, self.targets[0].promise) if self.targets else LEAST
        """What one of its Phases is worth."""
        self.left = left(me)
        self.stun_price = min(self.phase * self.phases_a_stun, 2 * self.stake / self.left)
        self.end_price = self._end_price() if self.targets else 0
        phases = phases_before(fight, self.foes, next_phase(me.speed, fight.time + 1), me)
        self.coming = self.stake * sum(map(mul, self.dangers, phases))
        """The damage to expect before its next Phase."""
        self.heat = weights.exposure * self.stun_price * self.coming

    def _targets(self) -> list[Target]:
        weights, swingers = self.weights, [friend for friend in self.friends if friend.windup]
        met = [*zip(self.foes, self.matchups, strict=True)]
        threats = [((foe.speed or 1) * matchup.menace) ** weights.threat for foe, matchup in met]
        whole, found = sum(threats), []
        for (foe, matchup), threat in zip(met, threats, strict=True):
            if matchup.seen:
                stake, usual, points = threat / whole, matchup.usual(), left(foe)
                for friend in swingers:
                    stake *= 1 - self._swing(friend, foe)[1]
                spoils = self._spoils(foe) if foe.windup else 0
                share = gain(usual.odds, usual.harm, points, foe.stunned, weights)
                found.append(Target(stake * share + spoils / 2, foe, matchup, points, stake, share, spoils))
        found.sort(key=PROMISE, reverse=True)
        return found

    def gain(self, target: Target, odds: Odds, harm: Harm) -> float:
        """As a share of the target."""
        return gain(odds, harm, target.left, target.foe.stunned, self.weights)

    def _swing(self, attacker: Fighter, victim: Fighter) -> tuple[float, float]:
        """What a wind-up should take of a victim, and its chance of putting it out."""
        assert attacker.windup
        if victim.id not in attacker.windup.targets:
            return 0, 0
        swing = matchups(self.fight, attacker, [victim])[0].declared(attacker.windup.swing, attacker.levels)
        odds, harm, points = swing.odds, swing.harm, left(victim)
        return gain(odds, harm, points, victim.stunned, self.weights), odds.chance * harm.on(points)[1]

    def _spoils(self, foe: Fighter) -> float:
        # Were its own levels counted, moving them could change its mind, and then change it back.
        victims = self.me._replace(levels=()), *self.friends
        taken = sum(self._swing(foe, victim)[0] for victim in victims)
        return self.weights.spoiling * taken / (1 + len(self.friends))

    def _end_price(self) -> float:
        """END is free, but for the recoveries that it will take if it runs out before the fight does."""
        me, recovery = self.me, max(1, self.me.values["REC"])
        phases = (
            min(self.stake / self.phase, self.left * self.phases_a_stun, FARTHEST) * self.weights.foresight
        )
        spends = self.targets[0].matchup.usual().end + sum([power.end for power in me.totals.on])
        spare = me.end - END_TO_SPARE - phases * (spends - recovery / (me.speed or 1))
        return self.weights.end * self.phase / max(recovery, spends) * _falling(spare / END_TO_SPARE)

    def cost(self, end: int, backlash: float = 0, exposure: float = 0) -> float:
        cost = self.end_price * end + self.heat * exposure
        if backlash or end > self.me.end:
            stun = backlash + A_DIE * ceil(max(0, end - self.me.end) / END_PER_STUN_DIE)
            return OUT if stun >= self.left else cost + self.stun_price * self.weights.pain * stun
        return cost

    def worths(
        self, target: Target, choices: Iterable[Choice], *, held: bool = False
    ) -> list[tuple[float, float, Choice]]:
        """What each attack that might hit gains, and what it costs.

        One that is `held` leaves it open to no reply.
        """
        fight, foe, stake, points, weights = self.fight, target.foe, target.stake, target.left, self.weights
        aborts = might_abort(fight, foe, last_call(fight, self.me) if held else None)
        aborts_later = might_abort(fight, foe, fight.time + 1)
        its_phase = weights.phase_lost * self.stun_price * target.matchup.danger
        timely, found = 1 + weights.denying * (not held and foe.id in fight.waiting), []
        for choice in choices:
            odds, harm = choice.odds, choice.harm
            if not (chance := odds.chance):
                continue
            gained = stake * gain(odds, harm, points, foe.stunned, weights)
            if choice.pins and not (foe.prone or foe.grabbed_by):
                gained += stake * chance * self._pinned(target, choice)
            if gained > its_phase and (aborts_later if choice.profile.hit.maneuver.delayed else aborts):
                gained = min(gained, its_phase + gained * target.matchup.guarded(choice))
            gained *= timely
            if target.spoils:
                stops = max(harm.stuns, harm.on(points)[1], choice.profile.maneuver.effect == "grab")
                gained += target.spoils * chance * stops
            cost = self.cost(choice.end, odds.hits * choice.backlash, 0 if held else choice.exposure)
            found.append((gained, cost, choice))
        return found

    def splash(self, target: Target, choice: Choice) -> float:
        """What an area gains on one whom it catches."""
        its = target.matchup.declared(choice.profile.declared, choice.levels[0])
        return target.stake * self.gain(target, its.odds, its.harm)

    def wound_up(self, target: Target) -> float:
        """What a wind-up counts for, if only the two of them are in it."""
        weights, time = self.weights, self.fight.time + 1
        kept = weights.wind_up / (1 if WAIT[self.me.speed][time % SEGMENTS] else 2)  # It may cost a Phase.
        if not self.acts_first(target):
            return kept
        (chance, reply), usual = target.matchup.arsenal.reply, target.matchup.usual()
        spoiled = chance * max(reply.stuns, reply.on(self.left)[1])
        return kept * (weights.answered + weights.unanswered * (1 - spoiled) * target.matchup.guarded(usual))

    def acts_first(self, target: Target) -> bool:
        """Before a wind-up could land."""
        return bool(phases_before(self.fight, [target.foe], self.fight.time + 1)[0])

    def undisturbed(self, target: Target) -> float:
        """What is left of a wind-up, once all the others who act before it lands have done so."""
        fight, foe, time = self.fight, target.foe, self.fight.time + 1
        meddlers = phases_before(self.fight, [other for other in self.foes if other is not foe], time)
        kept = self.weights.meddled ** (len(meddlers) - meddlers.count(0))
        for friend in compress(self.friends, phases_before(self.fight, self.friends, time)):
            if not friend.windup:
                usual = matchups(fight, friend, [foe])[0].usual()
                kept *= 1 - min(1, usual.odds.hits * usual.harm.on(target.left)[0])
        return kept

    def _pinned(self, target: Target, choice: Choice) -> float:
        """The share of a foe that its being at half DCV is worth, until it is up or free."""
        foe, weights, usual = target.foe, self.weights, target.matchup.usual()
        easier = weights.setting_up * (1 - usual.odds.chance) * max(FEEBLE, target.share)
        if choice.profile.maneuver.effect != "grab":
            waiting = self.fight.waiting
            first = waiting[: waiting.index(foe.id)] if foe.id in waiting else waiting
            return easier * sum([friend.id in first for friend in self.friends])
        surer = max(0, self.gain(target, SURE, choice.harm) - target.share)
        firm = outmuscles(choice.profile.strength, foe.values["STR"])
        return firm * (weights.holding * surer + easier * len(self.friends))

    def recovery(self) -> float:
        me, values = self.me, self.me.values
        # It rests for STUN only when badly hurt, or two who heal faster than they harm would never finish.
        stun = min(values["REC"], values["STUN"] - me.stun) * (
            2 * me.stun <= values["STUN"] and me.feels_stun
        )
        end = max(0, min(values["REC"], values["END"] - me.end))
        return self.weights.rest * self.stun_price * stun + self.end_price * end


def outmuscles(strength: int, other: int) -> float:
    """About how often one STR beats another."""
    return _falling((other - strength) / CLASS_POINTS)


def _falling(beyond: float) -> float:
    """From 1 down to 0, and a half at 0."""
    return 1 / (1 + exp(min(20, beyond)))


@lru_cache(maxsize=1024)
def _might(totals: Totals) -> int:
    sheet = totals.sheet
    values = sheet.totals().values
    return max(1, values["SPD"] * max([values["STR"], *(a.points for a in sheet.attacks_by_name.values())]))
