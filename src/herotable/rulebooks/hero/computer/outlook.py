"""How a fight looks to one fighter: who matters, who acts when, and what its own STUN and END are worth.

A fight is a race. Everything is priced in the share of the other side that it takes, so that a Phase's worth
of the foes' damage costs what a Phase of one's own gains.
"""

from functools import lru_cache
from math import ceil, exp, inf
from operator import itemgetter
from typing import NamedTuple

from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.computer.arsenal import Choice
from herotable.rulebooks.hero.computer.estimates import A_DIE, SURE, Harm, Odds, left
from herotable.rulebooks.hero.computer.matchups import Matchup, matchups
from herotable.rulebooks.hero.computer.sight import sides_of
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
FIRST = itemgetter(0)


class Target(NamedTuple):
    promise: float
    """What the usual attack on it is worth."""
    foe: Fighter
    matchup: Matchup
    left: int
    stake: float
    """How much of its side it is."""
    spoils: float
    """What stopping its wind-up is worth."""


class Standing:
    """As much as a fighter needs to know to answer a question."""

    def __init__(self, fight: Fight, me: Fighter, weights: Weights) -> None:
        self.fight, self.me, self.weights = fight, me, weights
        self.friends, self.foes = sides_of(fight, me)
        self.met = [*zip(self.foes, matchups(fight, me, self.foes), strict=True)]
        """Each foe, seen or not."""
        own = _might(me.sheet)
        self.stake = own / (own + sum([_might(friend.sheet) for friend in self.friends]))
        """How much of its side it is."""
        incoming = sum([foe.speed * matchup.danger for foe, matchup in self.met])
        self.phases_a_stun = me.speed / max(1, incoming * self.stake)
        """A point of its STUN, in Phases of its own."""

    def phases_before(self, other: Fighter, time: int, one: Fighter | None = None) -> int:
        """How often `other` acts before a Segment ends, or before `one` acts in it."""
        fight = self.fight
        count = _phases(other.speed, fight.time % SEGMENTS, time - fight.time)
        if one and count and not WAIT[other.speed][time % SEGMENTS]:
            count -= other.initiative < one.initiative
        if other.halves or other.windup or other.id in fight.waiting:
            count += 1
        return count - 1 if count and (other.stunned or other.borrowed) else count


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
        self._heat: float | None = None

    def _targets(self) -> list[Target]:
        power, swingers = self.weights.threat, [friend for friend in self.friends if friend.windup]
        threats = [((foe.speed or 1) * matchup.menace) ** power for foe, matchup in self.met]
        whole, found = sum(threats), []
        for (foe, matchup), threat in zip(self.met, threats, strict=True):
            if matchup.seen:
                stake, usual, points = threat / whole, matchup.usual(), left(foe)
                for friend in swingers:
                    stake *= 1 - self._swing(friend, foe)[1]
                spoils = self._spoils(foe) if foe.windup else 0
                promise = stake * self.gain(usual.odds, usual.harm, foe, points) + spoils / 2
                found.append(Target(promise, foe, matchup, points, stake, spoils))
        found.sort(key=FIRST, reverse=True)
        return found

    def gain(self, odds: Odds, harm: Harm, foe: Fighter, points: int) -> float:
        """As a share of a foe who has so many points left."""
        (chance, hits), (share, finishes), weights = odds, harm.on(points), self.weights
        gain = min(chance, hits * share) + chance * weights.finishing * finishes
        stuns = harm.stuns - finishes
        return gain + chance * weights.stunning * stuns if stuns > 0 and not foe.stunned else gain

    def _swing(self, attacker: Fighter, victim: Fighter) -> tuple[float, float]:
        """What a wind-up should take of a victim, and its chance of putting it out."""
        assert attacker.windup
        if victim.id not in attacker.windup.targets:
            return 0, 0
        swing = matchups(self.fight, attacker, [victim])[0].declared(attacker.windup.swing, attacker.levels)
        points = left(victim)
        return self.gain(swing.odds, swing.harm, victim, points), swing.odds.chance * swing.harm.on(points)[1]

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

    def heat(self) -> float:
        """The price of the damage to expect before its next Phase."""
        if self._heat is None:
            me, until = self.me, next_phase(self.me.speed, self.fight.time + 1)
            damage = sum([its.danger * self.phases_before(foe, until, me) for foe, its in self.met])
            self._heat = self.weights.exposure * self.stun_price * self.stake * damage
        return self._heat

    def cost(self, end: int, backlash: float = 0, exposure: float = 0) -> float:
        cost = self.end_price * end + (self.heat() * exposure if exposure else 0)
        if backlash or end > self.me.end:
            stun = backlash + A_DIE * ceil(max(0, end - self.me.end) / END_PER_STUN_DIE)
            return OUT if stun >= self.left else cost + self.stun_price * self.weights.pain * stun
        return cost

    def worth(self, target: Target, choice: Choice) -> tuple[float, float]:
        """What an attack gains if it is made at once, and what it costs."""
        _, foe, _, points, stake, spoils = target
        _, profile, harm, end, exposure, backlash, pins, _, odds = choice
        gain = stake * self.gain(odds, harm, foe, points)
        if spoils:
            gain += (
                spoils * odds.chance * max(harm.stuns, harm.on(points)[1], profile.maneuver.effect == "grab")
            )
        if pins and not (foe.prone or foe.grabbed_by):
            gain += stake * odds.chance * self._pinned(target, choice)
        return gain, self.cost(end, odds.hits * backlash, exposure)

    def at_most(self, target: Target, choice: Choice) -> float:
        """A quick bound on an attack's gain less its cost."""
        _, profile, harm, end, exposure, _, pins, _, (chance, hits) = choice
        if target.spoils or pins or profile.hit.weapon.area:
            return inf
        weights, share = self.weights, hits * harm.mean / target.left
        share = (share if share < chance else chance) * (1 + weights.finishing)
        most = target.stake * (share + chance * weights.stunning * harm.stuns) - self.end_price * end
        return most - self.heat() * exposure if exposure else most

    def splash(self, target: Target, choice: Choice) -> float:
        """What an area gains on one whom it catches."""
        its = target.matchup.declared(choice.profile.declared, choice.levels[0])
        return target.stake * self.gain(its.odds, its.harm, target.foe, target.left)

    def lands(self, target: Target) -> float:
        """What is left of a wind-up, once everyone who acts before it lands has done so."""
        fight, weights, foe = self.fight, self.weights, target.foe
        time = fight.time + 1
        kept = weights.wind_up / (1 if WAIT[self.me.speed][time % SEGMENTS] else 2)  # It may cost a Phase.
        for other in self.foes:
            if self.phases_before(other, time):
                kept *= weights.answered if other is foe else weights.meddled
        for friend in self.friends:
            if not friend.windup and self.phases_before(friend, time):
                usual = matchups(fight, friend, [foe])[0].usual()
                kept *= 1 - min(1, usual.odds.hits * usual.harm.on(target.left)[0])
        return kept

    def _pinned(self, target: Target, choice: Choice) -> float:
        """The share of a foe that its being at half DCV is worth, until it is up or free."""
        foe, weights, usual = target.foe, self.weights, target.matchup.usual()
        share = self.gain(usual.odds, usual.harm, foe, target.left)
        easier = weights.setting_up * (1 - usual.odds.chance) * max(FEEBLE, share)
        if choice.profile.maneuver.effect != "grab":
            waiting = self.fight.waiting
            first = waiting[: waiting.index(foe.id)] if foe.id in waiting else waiting
            return easier * sum([friend.id in first for friend in self.friends])
        surer = max(0, self.gain(SURE, choice.harm, foe, target.left) - share)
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


@lru_cache(maxsize=2048)
def _phases(speed: int, after: int, segments: int) -> int:
    return sum(not WAIT[speed][(after + n) % SEGMENTS] for n in range(1, segments + 1))


@lru_cache(maxsize=256)
def _might(sheet: Sheet) -> int:
    values = sheet.totals().values
    return max(1, values["SPD"] * max([values["STR"], *(a.points for a in sheet.attacks_by_name.values())]))
