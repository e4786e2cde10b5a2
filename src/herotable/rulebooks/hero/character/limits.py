"""What limits a power: its limitations, and the frameworks and reserves that it draws on."""

from typing import Annotated, Literal

from pydantic import Field

from herotable.engine.models import MAX_NAME, Model
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE

MOST_CONDITIONS = 10


class Limits(Model):
    focus: Literal["none", "accessible", "inaccessible"] = Field(
        "none", title="Focus", description="An accessible one cannot be used while Entangled."
    )
    breakability: Literal["usual", "fragile", "durable", "unbreakable"] = Field("usual", title="The Focus is")
    restrainable: bool = Field(False, title="Restrainable, or Gestures")
    conditions: tuple[Annotated[str, Field(min_length=1, max_length=MAX_NAME)], ...] = Field(
        (), max_length=MOST_CONDITIONS, title="Conditions", description="Such as “Only at night”, one a line."
    )
    hand_and_a_half: bool = Field(False, title="One-and-a-half-handed")
    skill: str = Field("", max_length=MAX_NAME, title="Requires a roll of", description="A skill, or DEX.")
    skill_per: int = Field(10, ge=0, le=100, title="Active points for each −1", description="0 for none.")
    every_phase: bool = Field(False, title="Rolls again each Phase")
    failure: Literal["fails", "burnout", "jams"] = Field("fails", title="On a failed activation roll")
    side_effect: str = Field("", max_length=300, title="Side effect", description="The GM applies it.")
    side_effect_dice: int = Field(0, ge=0, le=100, title="Side effect's dice")
    side_effect_hurts: bool = Field(False, title="Those dice are normal damage, past all defenses")
    side_effect_always: bool = Field(False, title="The side effect always occurs")
    extra_time: Literal["none", "phase", "full phase", "segment", "extra phase", "turn"] = Field(
        "none", title="Extra Time"
    )
    concentration: Literal["no", "half", "zero"] = Field("no", title="Concentration, at DCV")
    throughout: bool = Field(False, title="Concentration lasts while the power does")
    linked_to: str = Field(
        "",
        max_length=MAX_NAME,
        title="Linked to",
        description="The attack or Damage Shield that it goes with.",
        json_schema_extra={"suggests": "attacks"},
    )
    full_power: bool = Field(False, title="Full power only, or Beam")
    reserve: str = Field(
        "",
        max_length=MAX_NAME,
        title="END Reserve that it draws on",
        json_schema_extra={"suggests": "reserves"},
    )
    end_once: bool = Field(False, title="Costs END only to switch on")
    end_a_turn: int = Field(0, ge=0, le=MAX_VALUE, title="END a Turn while it is on")
    variable_slot: bool = Field(False, title="Variable slot")
    real_cost: int = Field(0, ge=0, le=MAX_VALUE, title="Real cost, in a pool")
    recoverable: bool = Field(False, title="Recoverable charges")
    never_recovers: bool = Field(False, title="Charges that never recover")
    boostable: bool = Field(False, title="Boostable charges")
    lasts: int = Field(0, ge=0, le=10**7, title="Segments that a continuing charge lasts")
    difficult_to_dispel: int = Field(0, ge=0, le=20, title="Difficult To Dispel")
    dispel_points: int = Field(
        0, ge=0, le=MAX_VALUE, title="Active points without Difficult To Dispel", description="If 0, figured."
    )


NO_LIMITS = Limits()


class Framework(Model):
    """Its slots name it in their `framework`."""

    name: str = Field("Multipower", min_length=1, max_length=MAX_NAME, title="Name")
    kind: Literal["multipower", "pool", "elemental control", "unified"] = Field("multipower", title="Kind")
    points: int = Field(60, ge=0, le=MAX_VALUE, title="Reserve or pool, in points")
    charges: int = Field(0, ge=0, le=MAX_VALUE, title="Charges that its slots share")
    takes_a_phase: bool = Field(False, title="A pool takes a full Phase to change")
    skill: str = Field("", max_length=MAX_NAME, title="A pool's skill roll to change")


class Reserve(Model):
    name: str = Field("END Reserve", min_length=1, max_length=MAX_NAME, title="Name")
    end: int = Field(20, ge=0, le=MAX_VALUE, title="END")
    rec: int = Field(5, ge=0, le=MAX_VALUE, title="REC")
    focus: Literal["none", "accessible", "inaccessible"] = Field("none", title="Focus")
