"""A hit: anything that reaches a fighter, whatever caused it."""

from functools import lru_cache
from typing import Literal, NamedTuple

from herotable.engine.records import record
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.character.maneuvers import STANDARD, Maneuver
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.dice.blow import Blow
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight.hooks import Hooks
from herotable.rulebooks.hero.fight.state import Declaration, Fight
from herotable.rulebooks.hero.options import HeroRules

Cause = Literal["attack", "tick", "touch", "recoil", "impact", "hazard"]
"""A tick is a later roll of a lasting attack. A touch needs no attack roll, as a squeeze or a Damage Shield
does not. An impact ends a knockback or a fall, and a hazard is damage that the GM deals."""

BARE = Attack(name="Strike", dice="0d6", end=0)


@record
class Hit(NamedTuple):
    cause: Cause
    by: FighterId
    weapon: Attack
    blow: Blow
    declared: Declaration = Declaration()
    maneuver: Maneuver = STANDARD["attack"]
    close: bool = False
    """Whether it can be Blocked."""
    located: bool = False
    great_roll: int = 0
    """How far its location may be moved."""
    lost: tuple[tuple[FighterId, int], ...] = ()
    """The dice that an Explosion has lost at each target."""
    hooks: tuple[Hooks, ...] = ()
    """What has come of this attack alone, such as its target rolling with it."""

    @classmethod
    def plain(cls, fight: Fight, cause: Cause, by: FighterId, weapon: Attack) -> "Hit":
        """A weapon's own dice, with nothing added."""
        average = by != GM and rolls_average(fight.fighter(by).sheet, fight.rules)
        return cls(cause, by, weapon, blow_of(weapon, weapon.damage, average=average))

    @property
    def helps(self) -> bool:
        return bool(self.weapon.power and self.weapon.power.helpful)

    @property
    def is_solid(self) -> bool:
        """False for what works on minds or senses."""
        return not (self.weapon.mental or (self.weapon.power and self.weapon.power.on_senses))

    @property
    def breaks_things(self) -> bool:
        return self.maneuver.damages and not self.blow.stun_only

    def reveals(self, target: FighterId) -> tuple[FighterId, ...]:
        """Whom a line about its roll gives away. In an area, it also shows who was caught."""
        return (self.by, target) if self.weapon.area else (self.by,)


def rolls_average(sheet: Sheet, rules: HeroRules) -> bool:
    return rules.average_damage == "everyone" or (rules.average_damage == "mooks" and sheet.minor)


def blow_of(weapon: Attack, thrown: Dice, *, pulled: bool = False, average: bool = False) -> Blow:
    return Blow(
        thrown,
        weapon.killing,
        weapon.armor_piercing,
        weapon.penetrating,
        weapon.stun_multiplier,
        stun_only=not weapon.does_body,
        pulled=pulled,
        average=average,
        standard=weapon.standard_effect,
        on_area=bool(weapon.area),
    )


@lru_cache(maxsize=256)
def force(thrown: Dice, against: str = "PD", *, killing: bool = False) -> Attack:
    """Plain dice, such as a fall or a squeeze does."""
    return BARE.but(dice=str(thrown), defense=against, effect="killing" if killing else "normal")
