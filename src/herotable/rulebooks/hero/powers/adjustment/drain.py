"""Drain and Suppress, and the 5th edition's Transfer."""

from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.adjustments import units
from herotable.rulebooks.hero.character.entries import amount, rare
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.adjustment.points import (
    Abilities,
    Adjusted,
    Adjusting,
    abilities,
    apply_to,
    fade_rate,
    found_on,
    raise_by,
)
from herotable.rulebooks.hero.powers.aimed import past_power_defense

_MATTERS = {"STUN": 1, "BODY": 0.7, "SPD": 0.8, "DEX": 0.4, "STR": 0.5, "OCV": 0.7, "DCV": 0.7, "CON": 0.3}
"""For the computer: how much of a fighter goes with all of a characteristic."""


class Drain(Adjusting):
    kind: Literal["drain"] = "drain"

    fades: int = fade_rate()
    maintained: bool = rare(False, "Lasts while END is paid", "As Suppress does.")

    @property
    def is_constant(self) -> bool:
        return self.maintained

    def apply(self, fight: Fight, hit: Hit, target: Fighter, rolled: int, ask: Ask) -> Fight:
        points = past_power_defense(target, hit, rolled, ask)
        if not (points and (found := _spread(target.sheet, found_on(target, self.chosen(hit), points)))):
            ask.announce("It has no effect on {0}.", target.id)
            return fight
        ask.mark("Drained", hit.by)
        for ability, lost in found.items():
            change = Adjusted(
                ability, hit.by, -lost, cause=self.cause, fades=0 if self.maintained else self.fades
            )
            fight = apply_to(fight, target.id, change, ask)
        return self.after_draining(fight, hit.by, points, ask)

    def after_draining(self, fight: Fight, owner: FighterId, points: int, ask: Ask) -> Fight:
        return fight

    def worth(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> float:
        points = max(0, 7 * self.damage.whole // 2 - target.totals.guard("power").total)
        shares = []
        for ability, lost in found_on(target, self.affects, points).items():
            has = target.stun if ability == "STUN" else target.values.get(ability, 60)
            gone = min(1, units(ability, lost, target.sheet.edition) / has) if has > 0 else 0
            shares.append(_MATTERS.get(ability, 0.15) * gone)
        return min(1, max(shares, default=0) if self.one_at_a_time else sum(shares))


def _spread(sheet: Sheet, found: dict[str, int]) -> dict[str, int]:
    """A Drain on one slot of an Elemental Control hits all, doubled. On a Unified Power it is not doubled."""
    spread, within = dict(found), {name: sheet.framework_of(parts[0]) for name, parts in sheet.parts.items()}
    for name, points in found.items():
        if (framework := within.get(name)) and framework.kind in ("elemental control", "unified"):
            times = 1 if framework.kind == "unified" else 2
            spread |= {slot: times * points for slot in within if within[slot] is framework}
    return spread


class Transfer(Drain):
    kind: Literal["transfer"] = "transfer"  # type: ignore[assignment]
    ranged: bool = Field(False, title="Ranged")
    to: Abilities = abilities("STR", "Adds to")
    gain_fades: int = fade_rate("Turns for each 5 points gained to fade")
    extra_max: int = amount("Extra points that it can add")

    def described(self, dice: Dice) -> str:
        return f"{super().described(dice)} to {', '.join(self.to)}"

    def after_draining(self, fight: Fight, owner: FighterId, points: int, ask: Ask) -> Fight:
        gain = Adjusted(
            source=owner, amount=points, fades=self.gain_fades, cap=self.damage.highest + self.extra_max
        )
        return raise_by(fight, owner, self.to, gain, ask)
