"""Dispel: it switches another's power off."""

from typing import Literal

from herotable.engine.asking import Ask
from herotable.rulebooks.hero.character.entries import Power, amount
from herotable.rulebooks.hero.combat import switches
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.fight.lasting import end_effects
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.adjustment.points import (
    Abilities,
    Adjusting,
    abilities,
    past_power_defense,
    powers_named,
)
from herotable.rulebooks.hero.powers.aimed import Maintained, accumulate

ANY = "any"


def _resistance(power: Power) -> int:
    return power.points << power.limited.difficult_to_dispel


class Dispel(Adjusting):
    kind: Literal["dispel"] = "dispel"
    die_points = 3
    affects: Abilities = abilities(ANY)
    cumulative: int = amount("Cumulative, up to", "The most that its rolls add up to.")

    def _running(self, target: Fighter) -> dict[str, Power]:
        """The target's powers that are on or kept up, and that this one can touch."""
        running: dict[str, Power] = {
            power.name: power for power in target.totals.on if power.switch != "always"
        }
        kept_up = (effect.name for effect in target.effects_of(Maintained.kind))
        running |= {
            name: target.sheet.attacks_by_name[name]
            for name in kept_up
            if name in target.sheet.attacks_by_name
        }
        if ANY in map(str.lower, self.affects):
            return running
        return {
            name: running[name]
            for text in self.affects
            for name in powers_named(target, text)
            if name in running
        }

    def apply(self, fight: Fight, profile: AttackProfile, target: Fighter, rolled: int, ask: Ask) -> Fight:
        target, total = accumulate(target, profile, past_power_defense(target, rolled, ask), ask)
        beaten = {name: power for name, power in self._running(target).items() if total > _resistance(power)}
        if not beaten:
            ask.announce("Nothing of {0}'s is dispelled.", target.id)
            return fight.put(target)
        name = max(beaten, key=lambda name: beaten[name].points)
        ask.announce("{0}'s {power} is dispelled.", target.id, power=name)
        fight = switches.switch_off(fight, target, [name])
        return end_effects(
            fight, target, [e for e in target.effects_of(Maintained.kind) if e.name == name], ask
        )

    def worth(self, fight: Fight, me: Fighter, target: Fighter) -> float:
        average = 3.5 * self.damage.whole - target.totals.guard("power").total
        return 0.1 if any(average > _resistance(power) for power in self._running(target).values()) else 0
