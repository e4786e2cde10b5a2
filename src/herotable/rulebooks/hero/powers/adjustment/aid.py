"""Aid and Succor."""

from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.rulebooks.hero.character.characteristics import Edition
from herotable.rulebooks.hero.character.entries import amount, rare
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.adjustment.points import Adjusted, Adjusting, fade_rate, raise_by


class Aid(Adjusting):
    kind: Literal["aid"] = "aid"
    helpful = True
    also_called = ("Succor",)
    ranged: bool = Field(False, title="Ranged")
    fades: int = fade_rate()
    extra_max: int = amount("Extra points that it can add")
    maintained: bool = rare(False, "Lasts while END is paid", "As Succor does.")
    self_only: bool = rare(False, "Self only")

    @property
    def is_constant(self) -> bool:
        return self.maintained

    @property
    def only_on_owner(self) -> bool:
        return self.self_only

    def costs_end(self, edition: Edition) -> bool:
        return edition == 6 or self.maintained

    def apply(self, fight: Fight, hit: Hit, target: Fighter, rolled: int, ask: Ask) -> Fight:
        ask.show("Effect rolled", rolled, reveals=hit.reveals(target.id))
        fades, cap = 0 if self.maintained else self.fades, self.damage.highest + self.extra_max
        change = Adjusted(source=hit.by, amount=rolled, cause=self.cause, fades=fades, cap=cap)
        return raise_by(fight, target.id, self.chosen(hit), change, ask)

    def worth(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> float:
        aided = any(effect.cause == self.name for effect in target.effects)
        return (
            0
            if aided or target.side != fight.commander(me).side or not target.standing
            else min(0.25, 0.03 * self.damage.whole * len(self.affects))
        )
