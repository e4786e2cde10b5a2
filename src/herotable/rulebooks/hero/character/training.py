"""What a HERO character has learnt: martial maneuvers, combat levels and skills."""

from functools import cached_property
from typing import Literal

from pydantic import Field

from herotable.rulebooks.hero.character.entries import MAX_ENTRIES, MAX_LEVELS, Ability, amount, named, rare


class MartialManeuver(Ability):
    """A martial maneuver."""

    name: str = named("Maneuver")
    ocv: int = Field(0, ge=-MAX_LEVELS, le=MAX_LEVELS, title="OCV")
    dcv: int = Field(0, ge=-MAX_LEVELS, le=MAX_LEVELS, title="DCV")
    dc: int = Field(
        0,
        ge=0,
        le=MAX_LEVELS,
        title="DCs",
        description="Before 5e halves them for killing damage. In a grab, disarm or escape, each is 5 STR.",
    )
    effect: Literal["strike", "killing", "nnd", "block", "dodge", "grab", "disarm", "escape", "other"] = (
        Field(
            "strike",
            title="Effect",
            description="An NND does 1d6 for 2 DCs. “Other” only rolls to hit.",
            json_schema_extra={"labels": {"nnd": "NND"}},
        )
    )
    target_falls: bool = rare(False, "Target falls")
    you_fall: bool = rare(False, "You fall")
    adds_str: bool = rare(True, "Adds STR")
    velocity: int = amount("Metres of velocity for each DC", "0 if velocity adds nothing.", MAX_LEVELS)
    ranged: bool = rare(False, "Ranged")
    range_bonus: int = rare(0, "Bonus against range", ge=-MAX_LEVELS, le=MAX_LEVELS)


class CombatLevels(Ability):
    """Combat skill levels of one kind."""

    name: str = named("Levels")
    count: int = Field(1, ge=1, le=MAX_LEVELS, title="Levels")
    cost: int = Field(3, ge=1, le=12, title="Points each", description="2-point levels add only OCV.")
    covers: Literal["all", "close", "ranged", "mental"] = Field("all", title="Kind of combat")
    attacks: tuple[str, ...] = Field(
        (), max_length=MAX_ENTRIES, title="Only with", description="Attacks and maneuvers, one a line."
    )
    only: Literal["any", "ocv", "dcv", "range", "location"] = Field(
        "any",
        title="Use",
        description="“Range” and “Location” levels only offset that penalty.",
        json_schema_extra={"folded": True, "labels": {"ocv": "OCV only", "dcv": "DCV only"}},
    )

    @cached_property
    def use(self) -> str:
        return "ocv" if self.only == "any" and self.cost <= 2 else self.only


class Skill(Ability):
    name: str = named("Skill")
    characteristic: Literal["none", "STR", "DEX", "CON", "INT", "EGO", "PRE", "COM"] = Field(
        "none", title="Based on"
    )
    levels: int = Field(0, ge=-MAX_LEVELS, le=MAX_LEVELS, title="Levels")
    points: Literal[1, 2, 3] = rare(3, "Points", "Before levels. 1 is a familiarity, 2 a proficiency.")
