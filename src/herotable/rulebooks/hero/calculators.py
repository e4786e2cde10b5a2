"""`herotable hero attack` and `herotable hero damage`."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any, ClassVar, cast

from pydantic import Field, field_validator

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Total
from herotable.engine.drivers.exact import BUDGET
from herotable.engine.game.calculators import Calculator, Calculators, Odds, Reading, Readings
from herotable.engine.models import HouseRules
from herotable.engine.working import GM
from herotable.rulebooks.hero.character.protection import Protection
from herotable.rulebooks.hero.damage import defenses
from herotable.rulebooks.hero.dice.blow import Blow, stuns
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.dice.locations import AIMS, ANYWHERE, locate, parse_location
from herotable.rulebooks.hero.dice.notation import parse_dice
from herotable.rulebooks.hero.options import MAX_MULTIPLIER, HeroRules
from herotable.rulebooks.hero.resolution import three_dice

MOST = 9999


class AttackRoll(Calculator):
    """Roll to hit: the DCV that an OCV hits, and whether that is enough."""

    command = "attack"
    rules_type = HeroRules
    by_chance = ("dcv_hit", "hit", "hits")
    example: ClassVar[Mapping[str, Any]] = {"ocv": 8, "dcv": 7}

    ocv: int = Field(ge=-MOST, le=MOST, title="OCV", description="The attacker's OCV, with all modifiers.")
    dcv: int | None = Field(None, ge=-MOST, le=MOST, title="DCV", description="The target's DCV, if known.")
    shots: int = Field(1, ge=1, le=200, title="Autofire shots", description="Autofire shots, against a DCV.")

    def run(self, rules: HeroRules, ask: Ask) -> Readings:
        natural = ask.roll(three_dice.THREE_D6, "Attack")
        result: dict[str, Reading] = {"dcv_hit": three_dice.dcv_hit(natural, self.ocv)}
        if self.dcv is not None:
            hits = three_dice.hits(natural, self.ocv, self.dcv, self.shots)
            result |= {"hit": hits > 0} | ({"hits": hits} if self.shots > 1 else {})
        return result


class DamageTaken(Calculator):
    """Roll damage against defenses: the STUN and BODY taken. Rolls: location, damage, multiplier."""

    command = "damage"
    rules_type = HeroRules
    positional = ("dice",)
    by_chance = ("stun", "body", "stunned")
    example: ClassVar[Mapping[str, Any]] = {"dice": "12d6", "resistant": 25, "con": 23}

    dice: str = Field(title="Dice", description="Such as 12d6, 2½d6, 2.5d6 or 1d6+1.")
    killing: bool = Field(False, title="Killing", description="Killing damage, not normal.")
    defense: int = Field(0, ge=0, le=MOST, title="Defense", description="Defense that is not resistant.")
    resistant: int = Field(
        0, ge=0, le=MOST, title="Resistant", description="Resistant defense, on top of it."
    )
    location: str | None = Field(
        None,
        title="Location",
        description="roll, a number from 3 to 18, or a name such as head or high shot.",
    )
    con: int | None = Field(None, ge=0, le=MOST, title="CON", description="To tell if the target is Stunned.")
    armor_piercing: bool = Field(False, title="Armor Piercing")
    penetrating: bool = Field(False, title="Penetrating")
    stun_multiplier: int = Field(
        0,
        ge=-MAX_MULTIPLIER,
        le=MAX_MULTIPLIER,
        title="STUN multiplier",
        description="Increased or Decreased STUN Multiplier.",
    )
    hardened: bool = Field(False, title="Hardened", description="The defense is Hardened.")
    impenetrable: bool = Field(False, title="Impenetrable", description="The defense is Impenetrable.")
    reduction: int = Field(0, ge=0, le=100, title="Damage Reduction", description="Damage Reduction, in %.")

    @field_validator("dice")
    @classmethod
    def _spell_dice(cls, text: str) -> str:
        return str(parse_dice(text))

    @field_validator("location")
    @classmethod
    def _check_location(cls, text: str | None) -> str | None:
        return text if text and parse_location(text) else None

    @cached_property
    def blow(self) -> Blow:
        dice = parse_dice(self.dice)
        return Blow(dice, self.killing, self.armor_piercing, self.penetrating, self.stun_multiplier)

    @cached_property
    def protection(self) -> Protection:
        total = self.defense + self.resistant
        return Protection(
            total,
            self.resistant,
            hardened=total * self.hardened,
            hardened_resistant=self.resistant * self.hardened,
            impenetrable=self.impenetrable,
            reduction=self.reduction,
        )

    @cached_property
    def location_roll(self) -> Total:
        return parse_location(self.location) if self.location else AIMS[ANYWHERE].roll

    def odds(self, rules: HouseRules | None = None, *, budget: int = BUDGET) -> Odds:
        if self.killing or not DamageRoll(self.blow.dice).suits_arrays:
            return super().odds(rules, budget=budget)
        from herotable.rulebooks.hero.damage.odds import odds_at_once  # It loads NumPy.

        return odds_at_once(partial(self.run, cast("HeroRules", rules or HeroRules())))

    def run(self, rules: HeroRules, ask: Ask) -> Readings:
        blow, protection, spot = self.blow, self.protection, defenses.NO_LOCATION
        if self.location or rules.hit_locations:
            spot = locate(self.location_roll, lambda number: defenses.spot_at(number, blow, rules), ask, GM)
        stun, body = defenses.roll_damage(
            blow,
            spot,
            lambda rolled: defenses.after_defenses(rolled, blow, protection, spot, rules, ask, GM),
            rules,
            ask,
            GM,
        )
        if self.con is None:
            return {"stun": stun, "body": body}
        return {"stun": stun, "body": body, "stunned": stuns(stun, self.con)}


CALCULATORS = Calculators("The HERO System: attack rolls and damage.", (AttackRoll, DamageTaken))
