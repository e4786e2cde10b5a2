"""Damage Shields: flames or spikes that hurt whoever touches their owner."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from herotable.engine.asking import Ask
from herotable.engine.models import MAX_NAME
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import Against, Attack, rare
from herotable.rulebooks.hero.combat.limitations import cannot_use
from herotable.rulebooks.hero.combat.on_hit import land
from herotable.rulebooks.hero.combat.switches import Sustained
from herotable.rulebooks.hero.damage.harm import obstructed, reached
from herotable.rulebooks.hero.dice.notation import parse_dice
from herotable.rulebooks.hero.fight.grips import in_hand
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.state import Fight, Fighter


class DamageShield(Sustained):
    """Besides its own dice, it strikes with any attack or power that is Linked to it, such as a Drain."""

    kind: Literal["damage shield"] = "damage shield"
    carries_riders = True

    dice: Annotated[str, AfterValidator(lambda dice: str(parse_dice(dice)))] = Field("4d6", title="Dice")
    effect: Literal["normal", "killing", "mental blast"] = Field("normal", title="Effect")
    defense: Against = Field("ED", title="Against", description="“None” is No Normal Defense.")
    switch: Literal["always", "on", "off"] = Field("on", title="Switch", description="How it starts.")
    end: int = Field(3, ge=0, le=MAX_VALUE, title="END a Phase")
    armor_piercing: bool = rare(False, "Armor Piercing")
    penetrating: bool = rare(False, "Penetrating")
    special_effect: str = rare("", "Special effect", "Such as fire.", max_length=MAX_NAME)

    @cached_property
    def attack(self) -> Attack:
        shared = {"name", "dice", "effect", "defense", "armor_piercing", "penetrating", "special_effect"}
        return Attack(**{name: getattr(self, name) for name in shared}, adds_str=False)

    @property
    def summary(self) -> str:
        if self.attack.damage.empty:
            return "Damage Shield, with what is Linked to it"
        effect = "NND" if self.defense == "none" else self.effect.removeprefix("normal")
        return f"{self.attack.damage.written} {effect}".strip() + " Damage Shield"

    @property
    def figured_points(self) -> int:
        return 3 * self.attack.points // 2 or super().figured_points

    def resized(self, share: Fraction) -> Self:
        return self.but(dice=self.attack.resized(share).dice)

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Damage Shield"

    def backlash(self, hit: Hit) -> Attack | None:
        """What strikes whoever lands this hit on the owner."""
        return self.attack if hit.close and not hit.helps else None

    def after_hit(self, fight: Fight, me: Fighter, hit: Hit, ask: Ask) -> Fight:
        if not self.backlash(hit) or obstructed(fight, hit, me):
            return fight
        return self._burn(fight, me, hit.by, ask)

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        touching = {(holder.id, held.id) for holder in fight.fighters for held in in_hand(fight, holder)}
        for other in fight.fighters:
            if (me.id, other.id) in touching or (other.id, me.id) in touching:
                ask.new_line("{0} is still in a Grab with {1}.", me.id, other.id)
                fight = self._burn(fight, me, other.id, ask)
        return fight

    def _burn(self, fight: Fight, me: Fighter, other: FighterId, ask: Ask) -> Fight:
        if other == me.id or fight.fighter(other).gone:
            return fight
        ask.announce("{0}'s {power} strikes {1}.", me.id, other, power=self.name)
        ask.mark(self.name, me.id)
        riders = (me.sheet.attacks_by_name[name] for name in me.sheet.linked.get(self.name, ()))
        weapons = [
            me.totals.resized(rider) for rider in riders if not cannot_use(me, rider, charges=0, shots=0)
        ]
        for weapon in [self.attack] * (not self.attack.damage.empty) + weapons:
            touch = Hit.plain(fight, "touch", me.id, weapon)
            if not fight.fighter(other).gone and reached(fight, touch, [other], ask):
                fight = land(fight, touch, [other], ask)
        return fight
