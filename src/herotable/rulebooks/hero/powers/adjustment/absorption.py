"""Absorption: the BODY of an attack feeds one of the target's own abilities."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from herotable.engine.asking import Ask
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import amount, rare
from herotable.rulebooks.hero.combat.switches import Sustained
from herotable.rulebooks.hero.dice.blow import Taken
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.dice.notation import parse_dice
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.adjustment.points import (
    Abilities,
    Adjusted,
    abilities,
    fade_rate,
    raise_by,
)


class Absorbing(Lasting):
    """Its amount is how much more the power of its name can absorb in this Segment."""

    kind = "absorbing"


class Absorption(Sustained):
    kind: Literal["absorption"] = "absorption"
    sized = ("body",)

    persistent: bool | None = rare(True, "Persistent")
    against: Literal["PD", "ED"] = Field("PD", title="Absorbs attacks against")
    body: int = Field(10, ge=0, le=MAX_VALUE, title="BODY a Segment (6e)")
    dice: Annotated[str, AfterValidator(lambda dice: dice and str(parse_dice(dice)))] = Field(
        "", title="Or dice (5e)"
    )
    affects: Abilities = abilities("STR", "Adds to")
    fades: int = fade_rate()
    extra_max: int = amount("Extra points that it can add")

    @property
    def summary(self) -> str:
        return f"Absorbs {self.dice or self.body} BODY against {self.against}, to {', '.join(self.affects)}"

    @property
    def figured_points(self) -> int:
        return parse_dice(self.dice).points() if self.dice else self.body

    def after_damage(self, fight: Fight, me: Fighter, hit: Hit, body: int, taken: Taken, ask: Ask) -> Fight:
        if hit.weapon.against != self.against or not body or me.gone:
            return fight
        room = next((effect.amount for effect in me.effects_of(Absorbing) if effect.name == self.name), None)
        dice = parse_dice(self.dice) if self.dice else None
        if room is None:
            room = ask.roll(DamageRoll(dice, counted=False), "Absorption", me.id).total if dice else self.body
        absorbed, cap = min(room, body), (dice.highest if dice else 2 * self.body) + self.extra_max
        fight = fight.put(me.gaining(Absorbing(self.name, amount=room - absorbed, ends=fight.time)))
        change = Adjusted(source=me.id, amount=absorbed, fades=self.fades, cap=cap)
        return raise_by(fight, me.id, self.affects, change, ask) if absorbed else fight
