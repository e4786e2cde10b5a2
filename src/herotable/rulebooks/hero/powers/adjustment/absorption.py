"""Absorption: the BODY of an attack feeds one of the target's own abilities."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.rulebooks.hero.character.adjustments import POINTS
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import amount, rare
from herotable.rulebooks.hero.character.powers import Sustained
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.damage.defenses import Taken
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.dice.notation import parse_dice
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.adjustment.points import (
    Abilities,
    abilities,
    adjust,
    fade_rate,
    found_on,
    highest,
    raised,
)


class Absorbing(Lasting):
    """How much more a power can absorb in this Segment."""

    kind = "absorbing"


class Absorption(Sustained):
    kind: Literal["absorption"] = "absorption"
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

    def after_damage(
        self, fight: Fight, me: Fighter, profile: AttackProfile, body: int, taken: Taken, ask: Ask
    ) -> Fight:
        if profile.weapon.against != self.against or not body or me.gone:
            return fight
        room = next((e.amount for e in me.effects_of(Absorbing.kind) if e.name == self.name), None)
        dice = parse_dice(self.dice) if self.dice else None
        if room is None:
            room = ask.roll(DamageRoll(dice, counted=False), "Absorption", me.id).total if dice else self.body
        absorbed, cap = min(room, body), (highest(dice) if dice else 2 * self.body) + self.extra_max
        fight = fight.put(
            me.gaining(Effect(Absorbing.kind, self.name, amount=room - absorbed, ends=fight.time))
        )
        for text in self.affects if absorbed else ():
            for ability, points in found_on(me, text, absorbed).items():
                me = fight.fighter(me.id)
                change = Effect(POINTS, ability, me.id, raised(me, ability, points, cap))
                fight = adjust(fight, me, change, ask, fades=self.fades, cap=cap)
        return fight
