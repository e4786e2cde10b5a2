"""The house rules. The Hero Points page assumes a base game, so most of these are our own stand-ins."""

from typing import Literal

from pydantic import Field
from pydantic.config import JsonDict

from herotable.engine.models import HouseRules

OURS: JsonDict = {"ours": True}

OfferAfter = Literal["no hints", "within reach", "any failure", "any roll"]


class Rules(HouseRules):
    initiative_die: int = Field(
        10,
        ge=2,
        le=100,
        title="Initiative die",
        description="The sides of the die rolled for initiative. Low goes first.",
        json_schema_extra=OURS,
    )
    initiative_each_round: bool = Field(
        True,
        title="Initiative each round",
        description="Roll initiative every round. Otherwise the first roll stands for the fight.",
        json_schema_extra=OURS,
    )
    ties: Literal["alternate", "joining order"] = Field(
        "alternate",
        title="Tied initiative",
        description="Ties go in the order of joining the fight; “alternate” reverses it in even rounds.",
        json_schema_extra=OURS,
    )
    armour: Literal["each strike", "each set"] = Field(
        "each strike",
        title="Armour comes off",
        description="Whether armour comes off each strike of an attack set, or once off the set's total.",
        json_schema_extra=OURS,
    )
    stamina_first: bool = Field(
        True,
        title="Stamina before wounds",
        description="Damage comes off stamina, then wounds. Otherwise it all comes off wounds.",
        json_schema_extra=OURS,
    )
    death_at: int = Field(
        0,
        ge=-100,
        le=0,
        title="Death at",
        description="A character dies on falling to this many wound points.",
        json_schema_extra=OURS,
    )
    casting_target: int = Field(
        10,
        ge=0,
        le=50,
        title="Casting target",
        description="Casting a spell is a skill attempt against this number plus the spell's level.",
        json_schema_extra=OURS,
    )
    spell_damage: bool = Field(
        True,
        title="Roll spell damage",
        description="Roll and apply the dice that a sheet gives a spell. The GM applies every other effect.",
        json_schema_extra=OURS,
    )
    armour_stops_spells: bool = Field(
        False,
        title="Armour stops spells",
        description="Armour comes off a spell's damage as it does off a blow's.",
        json_schema_extra=OURS,
    )
    offer_after: OfferAfter = Field(
        "no hints",
        title="Offer the d4 after a roll",
        description="“within reach” asks only if the d4 could succeed, which hints at a secret target. "
        "“no hints” does the same, but asks after any failure against another fighter's number. "
        "“any roll” also lets a point raise the bonus figure of a success.",
        json_schema_extra=OURS,
    )
