"""Luck, and the complications that are rolled."""

from typing import Literal

from pydantic import Field

from herotable.rulebooks.hero.character.entries import Ability, amount

Rolled = Literal[
    "hunted", "dependant", "chance", "enraged", "berserk", "moderate", "strong", "total", "luck", "unluck"
]
CERTAIN = 18
_LABELS = {
    "chance": "Reputation, Social or Accidental Change",
    **{how: f"Psychological, {how}" for how in ("moderate", "strong", "total")},
}


class Complication(Ability):
    kind: Rolled = Field("hunted", title="Kind", json_schema_extra={"labels": {**_LABELS}})
    roll: int = Field(
        11,
        ge=1,
        le=CERTAIN,
        title="Roll",
        description="On 3d6, and 18 is always. For Luck or Unluck, its dice.",
    )
    recovery: int = amount("Roll to recover from being Enraged", "If 0, it is 11.", CERTAIN)
