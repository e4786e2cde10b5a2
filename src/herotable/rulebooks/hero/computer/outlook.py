"""How a fight looks to one fighter: who matters, who acts when, and what its own STUN and END are worth.

A fight is a race. Everything is priced in the share of the other side that it takes, so that a Phase's worth
of the foes' damage costs what a Phase of one's own gains.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from herotable.engine.records import record
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.computer.arsenal import Choice
from herotable.rulebooks.hero.computer.estimates import A_DIE, Harm, Odds, left
from herotable.rulebooks.hero.computer.matchups import Matchup, matchups
from herotable.rulebooks.hero.computer.openings import Priced, falling, gain, roughly, usual_share
from herotable.rulebooks.hero.computer.sight import sides_of
from herotable.rulebooks.hero.computer.tempo import about_to_act, ahead_of, might_abort, phases_before
from herotable.rulebooks.hero.computer.weights import Weights
from herotable.rulebooks.hero.fight.health import END_PER_STUN_DIE
from herotable.rulebooks.hero.fight.speed import SEGMENTS, WAIT, next_phase
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Stance

LEAST = 0.002
"""What a Phase is worth to one who can hurt nobody."""
END_TO_SPARE = 10
FARTHEST = 20
"""The Phases that it looks ahead."""
OUT = 10
"""What it costs to put oneself out."""
RECOVERING = Stance("Recover", half=True)
PROMISE, WORTH, TOTALS, WINDING_UP = map(attrgetter, ("promise", "worth", "totals", "windup"))
ID, THREAT, DANGER_A_TURN = map(attrgetter, ("id", "threat", "danger_a_turn"))


@record
class Target(NamedTuple):
    promise: float
    """What the usual attack on it is worth."""
    foe: Fighter
    matchup: Matchup
    left: int
    to_take: int
    """Roughly what would keep it down."""
    stake: float
    """How much of its side it is."""
    timely: float
    """How much more a blow is worth for coming before its Phase."""
    spoils: float
    """What stopping its wind-up is worth."""


@record
class Weighed(NamedTuple):
    """An attack on one foe."""

    worth: float
    gain: float
    """Before its cost."""
    unanswered: float
    """Its worth if the foe could neither abort nor hit back."""
    choice: Choice


class Standing:
    """As much as a fighter needs to know to answer a question."""

    def __init__(self, fight: Fight, me: Fighter, weights: Weights) -> None:
        self.fight, self.me, self.weights = fight, me, weights
        self.friends, self.foes = sides_of(fight, me)
        self.matchups = matchups(fight, me, self.foes)
        """With each foe, seen or not."""
        own = _might(me.totals)
        self.stake = own / sum(map(_might, map(TOTALS, self.friends)), own)
        """How much of its side it is."""
        self.danger_a_turn: float = sum(map(DANGER_A_TURN, self.matchups))
        self.phases_a_stun = me.speed / max(1, self.stake * self.danger_a_turn)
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
        self.coming = self._coming() if self.targets else 0
        """The damage to expect before its next Phase."""
        self.heat = weights.exposure * self.stun_price * self.coming

    def _coming(self) -> float:
        """It counts its target's Phases, and takes the others' to be spread evenly."""
        fight, me, first = self.fight, self.me, self.targets[0]
        time, its = next_phase(me.speed, fight.time + 1), first.matchup
        others = (self.danger_a_turn - its.danger_a_turn) * (time - fight.time) / SEGMENTS
        return self.stake * (others + its.danger * phases_before(fight, first.foe, time, me))

    def _targets(self) -> list[Target]:
        weights, swingers = self.weights, [*filter(WINDING_UP, self.friends)]
        overkill = round(weights.overkill) if len(self.foes) > 1 else 0
        whole, found = sum(map(THREAT, self.matchups)), []
        for foe, matchup in zip(self.foes, self.matchups, strict=True):
            if matchup.seen:
                stake, points = matchup.threat / whole, left(foe)
                to_take = roughly(points + overkill if foe.feels_stun else points)
                for friend in swingers:
                    stake *= 1 - self._swing(friend, foe)[1]
                spoils = self._spoils(foe) if foe.windup else 0
                promise = stake * usual_share(matchup, to_take, weights) + spoils / 2
                timely = 1 + weights.denying if foe.id in self.fight.waiting else 1
                found.append(Target(promise, foe, matchup, points, to_take, stake, timely, spoils))
        found.sort(key=PROMISE, reverse=True)
        return found

    def gain(self, target: Target, odds: Odds, harm: Harm) -> float:
        """As a share of the target."""
        return gain(odds, harm, target.to_take, target.foe.stunned, self.weights)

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
        spends = self.targets[0].matchup.usual.end + _upkeep(me.totals)
        spare = me.end - END_TO_SPARE - phases * (spends - recovery / (me.speed or 1))
        return self.weights.end * self.phase / max(recovery, spends) * falling(spare / END_TO_SPARE)

    def cost(self, end: int, backlash: float = 0) -> float:
        if not backlash and end <= self.me.end:
            return self.end_price * end
        stun = backlash + A_DIE * ceil(max(0, end - self.me.end) / END_PER_STUN_DIE)
        return OUT if stun >= self.left else self.end_price * end + self.stun_price * self.weights.pain * stun

    def weighed(self, target: Target, attacks: Iterable[Priced]) -> list[Weighed]:
        """The best first."""
        fight, foe, stake, found = self.fight, target.foe, target.stake, []
        for attack in attacks:
            choice, gained = attack.choice, stake * attack.share
            if attack.for_a_friend:
                gained += stake * attack.for_a_friend * self._helpers(foe, choice)
            if attack.guarded < 1 and might_abort(fight, foe, choice.profile.hit.maneuver.delayed):
                its_phase = self.weights.phase_lost * self.stun_price * target.matchup.danger
                gained = min(gained, its_phase + gained * attack.guarded)
            gained *= target.timely
            if target.spoils:
                gained += target.spoils * _spoils_it(choice, target.left)
            cost = self.cost(choice.end, choice.backlash and choice.backlash * choice.odds.hits)
            worth = gained - cost - self.heat * choice.exposure
            found.append(Weighed(worth, gained, stake * attack.share - cost, choice))
        found.sort(key=WORTH, reverse=True)
        return found

    def _helpers(self, foe: Fighter, choice: Choice) -> int:
        """The friends who can use a foe's being at half DCV, before it is up or free."""
        if choice.profile.maneuver.effect == "grab":
            return len(self.friends)
        first = ahead_of(self.fight, foe)
        return sum(friend.id in first for friend in self.friends)

    def splash(self, target: Target, choice: Choice) -> float:
        """What an area gains on one whom it catches."""
        its = target.matchup.declared(choice.profile.declared, choice.levels[0])
        return target.stake * self.gain(target, its.odds, its.harm)

    def wound_up(self, target: Target) -> float:
        """What a wind-up counts for, with all that the foes may do before it lands."""
        weights, meddlers = self.weights, about_to_act(self.fight, self.foes)
        kept = (
            weights.wind_up if WAIT[self.me.speed][(self.fight.time + 1) % SEGMENTS] else weights.wind_up / 2
        )
        if target.foe.id not in map(ID, meddlers):
            return kept * weights.meddled ** len(meddlers)
        (chance, reply), its = target.matchup.arsenal.reply, target.matchup
        spoiled = chance * reply.stops(self.left)
        answered = weights.answered + weights.unanswered * (1 - spoiled) * its.guarded(its.usual)
        return kept * answered * weights.meddled ** (len(meddlers) - 1)

    def undisturbed(self, target: Target) -> float:
        """What is left of a wind-up, once the friends who act before it lands have done so."""
        kept = 1.0
        for friend in about_to_act(self.fight, self.friends):
            if not friend.windup:
                usual = matchups(self.fight, friend, [target.foe])[0].usual
                kept *= 1 - min(1, usual.odds.hits * usual.harm.on(target.left)[0])
        return kept

    def recovery(self) -> float:
        me, values = self.me, self.me.values
        # It rests for STUN only when badly hurt, or two who heal faster than they harm would never finish.
        stun = min(values["REC"], values["STUN"] - me.stun) * (
            2 * me.stun <= values["STUN"] and me.feels_stun
        )
        end = max(0, min(values["REC"], values["END"] - me.end))
        return self.weights.rest * self.stun_price * stun + self.end_price * end


@lru_cache(maxsize=1024)
def _might(totals: Totals) -> int:
    sheet = totals.sheet
    values = sheet.totals().values
    return max(1, values["SPD"] * max([values["STR"], *(a.points for a in sheet.attacks_by_name.values())]))


@lru_cache(maxsize=1024)
def _upkeep(totals: Totals) -> int:
    return sum(power.end for power in totals.on)


def _spoils_it(choice: Choice, points: int) -> float:
    """Its chance of spoiling a wind-up."""
    return choice.odds.chance * (1 if choice.profile.maneuver.effect == "grab" else choice.harm.stops(points))
