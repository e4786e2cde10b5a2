"""The house rules that say how strong a hero may be: a budget of points, and caps."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from pydantic import Field

from herotable.engine.models import HouseRules

Campaign = Literal[
    "skilled normal", "competent normal", "heroic", "powerful heroic",
    "low superheroic", "superheroic", "high superheroic", "none",
]  # fmt: skip


class Budget(NamedTuple):
    """None is no limit. Each field is also a house rule, which overrides the campaign's."""

    points: int | None = None
    """With the matching complications, in either edition."""
    complication_points: int | None = None
    most_active_points: int | None = None
    most_dc: int | None = None
    most_cv: int | None = None
    most_spd: int | None = None
    most_defense: int | None = None
    most_resistant: int | None = None


# Points and complications in 5e, the same in 6e, and the caps.
CAMPAIGNS: Mapping[Campaign, tuple[tuple[int, ...], ...]] = {
    "skilled normal": ((50, 25), (50, 25), ()),
    "competent normal": ((100, 50), (100, 30), ()),
    "heroic": ((150, 75), (175, 50), (50, 8, 7, 4, 10, 5)),
    "powerful heroic": ((200, 100), (225, 50), (60, 10, 8, 5, 12, 7)),
    "low superheroic": ((250, 100), (300, 60), (75, 12, 11, 8, 15, 10)),
    "superheroic": ((350, 150), (400, 75), (80, 14, 13, 10, 25, 18)),
    "high superheroic": ((450, 150), (500, 75), (90, 16, 14, 12, 30, 20)),
    "none": ((), (), ()),
}


def usual_budget(campaign: Campaign, edition: int) -> Budget:
    return Budget(*CAMPAIGNS[campaign][edition - 5], *CAMPAIGNS[campaign][2])


def _label(campaign: Campaign) -> str:
    fifth, sixth = (usual_budget(campaign, edition).points for edition in (5, 6))
    return f"{campaign.capitalize()}: {sixth} points ({fifth} in 5e)" if sixth else "No budget or caps"


def _override(title: str, what: str) -> Any:
    description = f"{what} Blank is as the campaign has it."
    return Field(
        None, ge=0, le=99_999, title=title, description=description, json_schema_extra={"folded": True}
    )


class BudgetRules(HouseRules):
    campaign: Campaign = Field(
        "superheroic",
        title="Budget and caps",
        description="A hero outside them is marked for the GM, and never refused.",
        json_schema_extra={"labels": {campaign: _label(campaign) for campaign in CAMPAIGNS}},
    )
    points: int | None = _override("Points", "A new hero's total, with the matching complications.")
    complication_points: int | None = _override("Complications", "How many of those points they must match.")
    most_active_points: int | None = _override("Active Point cap", "The most in one power.")
    most_dc: int | None = _override("Damage class cap", "The most in one attack, with STR and martial arts.")
    most_cv: int | None = _override("Combat value cap", "The highest OCV, DCV, OMCV or DMCV.")
    most_spd: int | None = _override("SPD cap", "The highest SPD.")
    most_defense: int | None = _override("Defense cap", "The highest total PD or ED.")
    most_resistant: int | None = _override("Resistant defense cap", "How much of it may be resistant.")

    def budget(self, edition: int) -> Budget:
        own = {name: value for name in Budget._fields if (value := getattr(self, name)) is not None}
        return usual_budget(self.campaign, edition)._replace(**own)

    @property
    def gear_is_free(self) -> bool:
        """Superheroes pay points for their equipment."""
        return not self.campaign.endswith("superheroic")
