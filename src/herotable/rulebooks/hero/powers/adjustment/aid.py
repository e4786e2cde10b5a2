"""Aid and Succor."""

from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.rulebooks.hero.character.adjustments import POINTS
from herotable.rulebooks.hero.character.entries import amount, rare
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.adjustment.points import (
    Adjusting,
    adjust,
    fade_rate,
    found_on,
    highest,
    raised,
)


class Aid(Adjusting):
    kind: Literal["aid"] = "aid"
    die_points = 6
    helpful = True
    ranged: bool = Field(False, title="Ranged")
    fades: int = fade_rate()
    extra_max: int = amount("Extra points that it can add")
    maintained: bool = rare(False, "Lasts while END is paid", "As Succor does.")
    self_only: bool = rare(False, "Self only")

    @property
    def is_constant(self) -> bool:
        return self.maintained

    def apply(self, fight: Fight, profile: AttackProfile, target: Fighter, rolled: int, ask: Ask) -> Fight:
        cap = highest(self.damage) + self.extra_max
        for text in self.chosen(profile):
            for ability, points in found_on(target, text, rolled).items():
                target = fight.fighter(target.id)
                change = Effect(
                    POINTS, ability, profile.ocv.who, raised(target, ability, points, cap), cause=self.cause
                )
                fight = adjust(
                    fight, target, change, ask, fades=0 if self.maintained else self.fades, cap=cap
                )
        return fight

    def worth(self, fight: Fight, me: Fighter, target: Fighter) -> float:
        aided = any(effect.cause == self.name for effect in target.effects)
        return 0 if aided or not target.standing else min(0.25, 0.03 * self.damage.whole * len(self.affects))
