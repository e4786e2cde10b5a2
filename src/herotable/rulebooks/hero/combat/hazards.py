"""Damage that the GM deals, once or over time: a fire, a poison, a collapsing wall."""

from typing import NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.working import GM
from herotable.rulebooks.hero.combat.attack_profile import BARE
from herotable.rulebooks.hero.combat.lingering import OverTime
from herotable.rulebooks.hero.damage import harm
from herotable.rulebooks.hero.damage.defenses import NO_LOCATION, Blow
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight.speed import OPENING
from herotable.rulebooks.hero.fight.state import Fight, Fighter


class Hazard(NamedTuple):
    """The `data` of one that recurs."""

    dice: int
    interval: int
    killing: int
    against: str

    def hurt(self, fight: Fight, victim: Fighter, ask: Ask) -> Fight:
        weapon = BARE.but(defense=self.against, effect="killing" if self.killing else "normal")
        blow = Blow(Dice(self.dice), weapon.killing, stun_only=weapon.against == "mental")
        protection = harm.protection_of(victim, weapon)
        return harm.harm(
            fight, victim, harm.negated(blow, protection, weapon), protection, NO_LOCATION, GM, ask
        )

    def recur(self, fight: Fight, victim: Fighter, rolls: int) -> Fight:
        """The fight with so many rolls still to come."""
        if rolls < 1:
            return fight
        name = f"{self.dice}d6{' killing' * self.killing}"
        ends = max(fight.time, OPENING - 1) + self.interval
        return fight.put(victim.gaining(Effect(Recurring.kind, name, GM, rolls, ends, data=tuple(self))))


class Recurring(OverTime):
    kind = "hazard"

    def roll(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        hazard = Hazard._make(self.effect.data)
        ask.new_line("{0} is hurt again.", me.id)
        fight = hazard.hurt(fight, me, ask)
        return hazard.recur(fight, fight.fighter(me.id), self.effect.amount - 1)
