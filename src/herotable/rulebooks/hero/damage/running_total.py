"""Damage over time that meets its target's defenses only once: they apply to the sum of its rolls."""

from dataclasses import replace

from herotable.engine.asking import Ask
from herotable.rulebooks.hero.damage.defenses import Spot
from herotable.rulebooks.hero.dice.blow import Blow, Taken
from herotable.rulebooks.hero.dice.damage_roll import Damage
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter


class RunningTotal(Lasting):
    kind = "running total"

    damage: Damage = Damage(0, 0, 0)
    soaked: int = 0
    """What shields have taken from the rolls."""
    taken: Taken = Taken(0, 0)

    def spot(self, blow: Blow) -> Spot:
        """The first roll's STUN multiplier stands for all."""
        first = self.damage.multiplier
        return Spot(multiplier=max(1, first - blow.stun_multiplier) if first else None)

    def adding(self, rolled: Damage, soaked: int) -> "RunningTotal":
        total, counted, _ = self.damage
        damage = Damage(total + rolled.total, counted + rolled.counted, rolled.multiplier)
        return replace(self, damage=damage, soaked=self.soaked + soaked)

    def due(self, target: Fighter, whole: Taken, ask: Ask) -> tuple[Fighter, Taken]:
        """The target with this total, and what it has yet to take of the `whole`."""
        stun, body = self.taken
        if stun or body:
            ask.show("Already taken", f"{stun} STUN, {body} BODY", "−", reveals=(target.id,))
        due = Taken(max(0, whole.stun - stun), max(0, whole.body - body))
        return target.gaining(replace(self, taken=Taken(stun + due.stun, body + due.body))), due


def running_total(fight: Fight, hit: Hit, target: Fighter) -> RunningTotal | None:
    """The total that a hit adds to, if it is of this kind. A new attack starts a new one."""
    weapon = hit.weapon
    if not (weapon.one_defense and weapon.increments):
        return None
    new = RunningTotal(weapon.name, hit.by, ends=fight.time + max(1, weapon.interval) + 1)
    earlier = (
        total for total in target.effects_of(RunningTotal) if total.key == new.key and hit.cause == "tick"
    )
    return replace(next(earlier, new), ends=new.ends)
