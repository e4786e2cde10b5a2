"""The two optional rules of bead draws. The HERO System's house rules include them."""

from typing import Literal

from pydantic import Field

from herotable.engine.models import HouseRules


class BeadRules(HouseRules):
    minimum_cv: Literal[0, 1] = Field(
        default=0,
        title="Fewest beads after the Rule of 10",
        description="With beads: at 1, the Rule of 10 never takes the last bead of anyone but a mook.",
        json_schema_extra={"folded": True},
    )
    short_effects: bool = Field(
        default=False,
        title="Short mental effects take hold",
        description="With beads: an effect roll that falls short still works, but is easier to break out of.",
        json_schema_extra={"folded": True},
    )
