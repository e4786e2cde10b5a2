"""Coordinating: attackers of one target, in one Segment, Stun it together."""

import re
from collections.abc import Iterator
from dataclasses import replace

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Toggle
from herotable.rulebooks.hero.dice.blow import Taken
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Hindrance, Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.resolution.values import familiar, succeeds

COORDINATE = Toggle(
    "coordinate",
    "Coordinate",
    help="Roll Teamwork. The STUN of friends who do so in one Segment adds up to Stun.",
)


_SECOND_GRADE = re.compile(r"defense.?maneuver.*\b(II|III|IV|[2-4])\b", re.I)
"""From its second grade, Defense Maneuver loses no DCV to several attackers."""


class Beset(Lasting):
    """On the target, for each attacker who is in step."""

    kind = "beset"

    stun: int = 0
    dcv_lost: int = 0

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"{sum(each.stun for each in me.effects_of(Beset))} STUN from coordinated attacks"

    def hindrance(self) -> Hindrance:
        return Hindrance("Coordinated attackers", dcv=-self.dcv_lost)

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """The attacks must land together, so the faster attackers have to hold for the slowest."""
        return fight.put(me.losing(self)) if me.halves else fight

    def after_damage(self, fight: Fight, me: Fighter, hit: Hit, body: int, taken: Taken, ask: Ask) -> Fight:
        if (hit.cause, hit.by) != ("attack", self.source) or taken.stun <= self.stun:
            return fight
        me = me.gaining(replace(self, stun=taken.stun))
        together = sum(each.stun for each in me.effects_of(Beset))
        if not phases.unfit(me) and health.stunned_by(me, together):
            ask.show("Coordinated STUN", together, reveals=(me.id,))
            ask.announce("Together, the attacks Stun {0}!", me.id)
            ask.mark("Stunned", me.id)
            me = me._replace(stunned=True)
        return health.settle(fight, me)


def coordinate(fight: Fight, me: Fighter, victim: Fighter, ask: Ask) -> Fight:
    """Roll Teamwork, to be in step with the others who attack in this Segment."""
    others = victim.effects_of(Beset)
    if any(effect.source == me.id for effect in others):
        return fight
    if not succeeds(fight, familiar(me, "Teamwork", "DEX"), ask):
        ask.announce("{0} is out of step.", me.id)
        return fight
    ask.announce("{0} is in step.", me.id)
    # Each attacker after the first takes 1 DCV, to half at worst.
    wary = any(_SECOND_GRADE.match(name) for name in victim.sheet.skills_by_name)
    lost = int(0 < len(others) <= victim.values["DCV"] // 2 and not wary)
    return fight.put(victim.gaining(Beset(source=me.id, ends=fight.time, dcv_lost=lost)))
