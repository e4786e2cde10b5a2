"""Damage Shields: flames or spikes that hurt whoever touches their owner."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from herotable.engine.asking import Ask
from herotable.engine.models import MAX_NAME
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import Against, Attack, rare
from herotable.rulebooks.hero.character.powers import Sustained
from herotable.rulebooks.hero.combat import limitations
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.combat.grabs import grip_on
from herotable.rulebooks.hero.damage import direct
from herotable.rulebooks.hero.dice.notation import parse_dice
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.powers import POWERS
from herotable.rulebooks.hero.powers.guards.barrier import in_the_way


class DamageShield(Sustained):
    """Besides its own dice, it strikes with any attack or power that is Linked to it, such as a Drain."""

    kind: Literal["damage shield"] = "damage shield"
    dice: Annotated[str, AfterValidator(lambda dice: str(parse_dice(dice)))] = Field("4d6", title="Dice")
    effect: Literal["normal", "killing", "mental blast"] = Field("normal", title="Effect")
    defense: Against = Field("ED", title="Against", description="“None” is No Normal Defense.")
    switch: Literal["always", "on", "off"] = Field("on", title="Switch", description="How it starts.")
    end: int = Field(3, ge=0, le=MAX_VALUE, title="END a Phase")
    armor_piercing: bool = rare(False, "Armor Piercing")
    penetrating: bool = rare(False, "Penetrating")
    special_effect: str = rare("", "Special effect", "Such as fire.", max_length=MAX_NAME)

    @cached_property
    def weapon(self) -> Attack:
        shared = {"name", "dice", "effect", "defense", "armor_piercing", "penetrating", "special_effect"}
        return Attack(**{name: getattr(self, name) for name in shared}, adds_str=False, knockback="none")

    @property
    def summary(self) -> str:
        if self.weapon.damage.empty:
            return "Damage Shield, with what is Linked to it"
        effect = "NND" if self.defense == "none" else self.effect.removeprefix("normal")
        return f"{self.weapon.damage.written} {effect}".strip() + " Damage Shield"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Damage Shield"

    def after_hit(self, fight: Fight, me: Fighter, profile: AttackProfile, ask: Ask) -> Fight:
        power = profile.weapon.power
        if not profile.close or (power and power.helpful) or in_the_way(fight, profile, me.id):
            return fight
        return self._burn(fight, me, profile.ocv.who, ask)

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        for other in fight.fighters:
            if _touches(me, other) or _touches(other, me):
                ask.new_line("{0} is still in a Grab with {1}.", me.id, other.id)
                fight = self._burn(fight, me, other.id, ask)
        return fight

    def _burn(self, fight: Fight, me: Fighter, other: FighterId, ask: Ask) -> Fight:
        if other == me.id or fight.fighter(other).gone:
            return fight
        ask.announce("{0}'s {power} strikes {1}.", me.id, other, power=self.name)
        ask.mark(self.name, me.id)
        if not self.weapon.damage.empty:
            fight = direct.inflict(fight, me.id, self.weapon, other, ask)
        for name in me.sheet.linked.get(self.name, ()):
            weapon = profile_of(me, Declaration(weapon=name), fight.rules).weapon
            profile, victim = direct.profile_with(fight, me, weapon), fight.fighter(other)
            if direct.spared(fight, profile, victim):
                ask.announce("It has no effect on {0}.", other)
            elif not (victim.gone or limitations.unavailable(me, weapon)):
                fight = POWERS[profile.power].hit(fight, profile, other, 0, ask)
        return fight


def _touches(holder: Fighter, held: Fighter) -> bool:
    """Telekinesis holds without touching."""
    return held.grabbed_by == holder.id and not grip_on(holder, held.id).cause
