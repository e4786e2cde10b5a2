"""Coordinating: attackers of one target, in one Segment, Stun it together."""

import re
from collections.abc import Iterator

from herotable.engine.asking import Ask
from herotable.engine.errors import spelling
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Toggle
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.damage.defenses import Taken, stuns
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hooks import Extension, Hindrance, Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.resolution.contests import SkillValue
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, talents

COORDINATE = Toggle(
    "coordinate",
    "Coordinate",
    help="Roll Teamwork. The STUN of friends who do so in one Segment adds up to Stun.",
)


_SECOND_GRADE = re.compile(r"defense.?maneuver.*\b(II|III|IV|[2-4])\b", re.I)
"""From its second grade, Defense Maneuver loses no DCV to several attackers."""


class Beset(Lasting):
    """On the target, for each attacker who is in step: `amount` is the STUN done, and `data` the DCV lost."""

    kind = "beset"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"{sum(each.amount for each in me.effects_of(self.kind))} STUN from coordinated attacks"

    def hindrance(self) -> Hindrance:
        return Hindrance("Coordinated attackers", dcv=-int(self.effect.data[0]))

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """The attacks must land together, so the faster attackers have to hold for the slowest."""
        return fight.put(me.losing(self.effect)) if me.halves else fight

    def after_damage(
        self, fight: Fight, me: Fighter, profile: AttackProfile, body: int, taken: Taken, ask: Ask
    ) -> Fight:
        if profile.ocv.who != self.effect.source or taken.stun <= self.effect.amount:
            return fight
        me = me.gaining(self.effect._replace(amount=taken.stun))
        together = sum(each.amount for each in me.effects_of(self.kind))
        if (
            me.standing
            and not me.stunned
            and me.sheet.automaton == "no"
            and stuns(together, me.values["CON"])
        ):
            ask.show("Coordinated STUN", together, reveals=(me.id,))
            ask.announce("Together, the attacks Stun {0}!", me.id)
            ask.mark("Stunned", me.id)
            me = me.but(stunned=True)
        return health.settle(fight, me)


class Coordinating(Extension):
    def inputs(self, fight: Fight, me: Fighter, profile: AttackProfile) -> Iterator[Toggle]:
        """It is offered with no friend in sight too, since its absence would tell that none is hidden."""
        hurts = profile.weapon.effect in ("normal", "killing", "mental blast") and profile.maneuver.damages
        yield from [COORDINATE] * (hurts and not profile.weapon.area)

    def before_roll(
        self, fight: Fight, profile: AttackProfile, target: FighterId, ask: Ask
    ) -> tuple[Fight, bool]:
        if not (profile.declared.options and profile.declared.option(COORDINATE)):
            return fight, False
        me, victim = fight.fighter(profile.ocv.who), fight.fighter(target)
        others = victim.effects_of(Beset.kind)
        if any(effect.source == me.id for effect in others):
            return fight, False
        trained = (talent for name, talent in talents(me).items() if spelling(name) == "teamwork")
        talent = next(trained, SkillValue(me.id, "Teamwork", me.values["DEX"], 1, minor=me.sheet.minor))
        if RESOLUTIONS[fight.rules.resolution].skill(talent, None, fight.rules, ask) is None:
            ask.announce("{0} is out of step.", me.id)
            return fight, False
        ask.announce("{0} is in step.", me.id)
        # Each attacker after the first takes 1 DCV, to half at worst.
        wary = any(_SECOND_GRADE.match(name) for name in victim.sheet.skills_by_name)
        lost = int(0 < len(others) <= victim.values["DCV"] // 2 and not wary)
        return fight.put(
            victim.gaining(Effect(Beset.kind, source=me.id, ends=fight.time, data=(lost,)))
        ), False
