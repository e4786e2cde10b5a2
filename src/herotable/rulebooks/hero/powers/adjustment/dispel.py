"""Dispel: it switches another's power off."""

from typing import Literal

from herotable.engine.asking import Ask
from herotable.rulebooks.hero.character.entries import Power, Rolling, amount
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat import switches
from herotable.rulebooks.hero.combat.switches import Maintained
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.adjustment.points import Abilities, Adjusting, abilities, powers_meant
from herotable.rulebooks.hero.powers.aimed import accumulate, past_power_defense

ANY = "any"


def _resistance(sheet: Sheet, power: Power) -> int:
    """Each level of Difficult To Dispel doubles the points, not counting that advantage itself."""
    levels, points = power.limited.difficult_to_dispel, sheet.points_of(power)
    if levels and power.active_points:
        others = 1 + (power.advantages if isinstance(power, Rolling) else 0)
        points = power.limited.dispel_points or round(points * others / (others + levels / 4))
    return points << levels


class Dispel(Adjusting):
    kind: Literal["dispel"] = "dispel"
    affects: Abilities = abilities(ANY)
    cumulative: int = amount("Cumulative, up to", "The most that its rolls add up to.")

    def _running(self, target: Fighter) -> dict[str, int]:
        """The target's powers that are on or kept up, and that this one can touch, with what it takes."""
        sheet = target.sheet
        running = {power.name for power in target.totals.on if power.name in sheet.switches}
        running |= {effect.name for effect in target.effects_of(Maintained)}
        if ANY not in map(str.lower, self.affects):
            running &= {power.name for text in self.affects for power in powers_meant(target, text)}
        return {name: _resistance(sheet, parts[0]) for name, parts in sheet.parts.items() if name in running}

    def apply(self, fight: Fight, hit: Hit, target: Fighter, rolled: int, ask: Ask) -> Fight:
        target, total = accumulate(target, hit, past_power_defense(target, hit, rolled, ask), ask)
        beaten = {name: needed for name, needed in self._running(target).items() if total > needed}
        if not beaten:
            ask.announce("Nothing of {0}'s is dispelled.", target.id)
            return fight.put(target)
        name = max(beaten, key=beaten.__getitem__)
        ask.announce("{0}'s {power} is dispelled.", target.id, power=name)
        return switches.stop(fight.put(target), target, [name], ask)

    def worth(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> float:
        average = 3.5 * self.damage.whole - target.totals.guard("power").total
        return 0.1 if any(average > needed for needed in self._running(target).values()) else 0
