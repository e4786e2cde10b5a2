"""Drain and Suppress, and the 5th edition's Transfer."""

from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.rulebooks.hero.character.adjustments import POINTS, units
from herotable.rulebooks.hero.character.entries import amount, rare
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.adjustment.points import (
    Abilities,
    Adjusting,
    abilities,
    adjust,
    fade_rate,
    found_on,
    highest,
    past_power_defense,
    raised,
)

_MATTERS = {"STUN": 1, "BODY": 0.7, "SPD": 0.8, "DEX": 0.4, "STR": 0.5, "OCV": 0.7, "DCV": 0.7, "CON": 0.3}
"""For the computer: how much of a fighter goes with all of a characteristic."""


class Drain(Adjusting):
    kind: Literal["drain"] = "drain"
    fades: int = fade_rate()
    maintained: bool = rare(False, "Lasts while END is paid", "As Suppress does.")

    @property
    def is_constant(self) -> bool:
        return self.maintained

    def apply(self, fight: Fight, profile: AttackProfile, target: Fighter, rolled: int, ask: Ask) -> Fight:
        points = past_power_defense(target, rolled, ask)
        found = {
            a: n
            for text in self.chosen(profile)
            for a, n in _spread(target, found_on(target, text, points)).items()
        }
        if not (found and points):
            ask.announce("It has no effect on {0}.", target.id)
            return fight
        ask.mark("Drained", profile.ocv.who)
        for ability, lost in found.items():
            change = Effect(POINTS, ability, profile.ocv.who, -lost, cause=self.cause)
            fight = adjust(
                fight, fight.fighter(target.id), change, ask, fades=0 if self.maintained else self.fades
            )
        return self.after_draining(fight, fight.fighter(profile.ocv.who), points, ask)

    def after_draining(self, fight: Fight, owner: Fighter, points: int, ask: Ask) -> Fight:
        return fight

    def worth(self, fight: Fight, me: Fighter, target: Fighter) -> float:
        points = max(0, 7 * self.damage.whole // 2 - target.totals.guard("power").total)
        shares = []
        for text in self.affects:
            for ability, lost in found_on(target, text, points).items():
                has = target.stun if ability == "STUN" else target.values.get(ability, 60)
                gone = min(1, units(ability, lost, target.sheet.edition) / has) if has > 0 else 0
                shares.append(_MATTERS.get(ability, 0.15) * gone)
        return min(1, max(shares, default=0) if self.one_at_a_time else sum(shares))


def _spread(target: Fighter, found: dict[str, int]) -> dict[str, int]:
    """A Drain on one slot of an Elemental Control hits all, doubled. On a Unified Power it is not doubled."""
    sheet, spread = target.sheet, dict(found)
    slots = {power.name: power.framework for power in (*sheet.switchable, *sheet.attacks_by_name.values())}
    for name, points in found.items():
        framework = sheet.frameworks_by_name.get(slots.get(name, ""))
        if framework and framework.kind in ("elemental control", "unified"):
            times = 1 if framework.kind == "unified" else 2
            spread |= {slot: times * points for slot, within in slots.items() if within == framework.name}
    return spread


class Transfer(Drain):
    kind: Literal["transfer"] = "transfer"  # type: ignore[assignment]
    die_points = 15
    ranged: bool = Field(False, title="Ranged")
    to: Abilities = abilities("STR", "Adds to")
    gain_fades: int = fade_rate("Turns for each 5 points gained to fade")
    extra_max: int = amount("Extra points that it can add")

    def described(self, dice: Dice) -> str:
        return f"{super().described(dice)} to {', '.join(self.to)}"

    def after_draining(self, fight: Fight, owner: Fighter, points: int, ask: Ask) -> Fight:
        cap = highest(self.damage) + self.extra_max
        for text in self.to:
            for ability, gained in found_on(owner, text, points).items():
                owner = fight.fighter(owner.id)
                change = Effect(POINTS, ability, owner.id, raised(owner, ability, gained, cap))
                fight = adjust(fight, owner, change, ask, fades=self.gain_fades, cap=cap)
        return fight
