"""The house rules. An edition is only a preset of them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, field_validator

from herotable.engine.errors import Malformed
from herotable.engine.models import HouseRules
from herotable.rulebooks.hero.bead_options import BeadRules
from herotable.rulebooks.hero.budget_options import BudgetRules
from herotable.rulebooks.hero.dice.notation import Dice, parse_dice

MAX_MULTIPLIER = 20

_FIFTH = {
    "stun_multiplier": "1d6-1",
    "killing_needs_resistant": True,
    "stops_penetrating": "hardened",
    "halve_killing_classes": True,
    "doubling_limit": True,
    "prorate_added_damage": False,
    "trip": False,
    "speed_change": "shared_segment",
    "distance": "inches",
}
_PERROL = _FIFTH | {
    "hit_locations": True,
    "defense_first": True,
    "killing_needs_resistant": False,
    "stun_at_least_body": False,
    "great_rolls": True,
}


class CombatRules(HouseRules):
    """The options of the game as it is played with dice. The defaults are the 6th edition.

    Those that groups change most come first. The details in which editions differ fold away.
    """

    stun_multiplier: str = Field(
        "0.5d6",
        title="STUN multiplier",
        description="What a killing attack's BODY is multiplied by: dice such as 1d6-1, or a fixed number.",
    )
    hit_locations: bool = Field(
        False, title="Hit locations", description="Roll where each hit lands, and allow placed shots."
    )
    knockback: bool = Field(False, title="Knockback", description="Hits can knock a target down or away.")
    resolution: Literal["3d6", "beads"] = Field(
        "3d6",
        title="3d6 or beads",
        description="Roll attacks, Blocks, skills and breakouts on 3d6, or draw them from a bag of beads.",
    )
    track_end: bool = Field(True, title="Track END", description="Attacks and powers cost END.")
    strength_per_end: Literal[10, 5] = Field(
        10, title="STR for each END", description="How much STR one END pays for. Heroic games often use 5."
    )
    one_hit_mooks: bool = Field(
        False,
        title="One-hit mooks",
        description="A mook is out of the fight as soon as a hit does any damage.",
        json_schema_extra={"ours": True},
    )
    mooks_abort: bool = Field(
        False,
        title="Mooks can abort",
        description="A mook can abort to a defense or dive for cover, as heroes and villains can.",
        json_schema_extra={"ours": True},
    )
    average_damage: Literal["nobody", "mooks", "everyone"] = Field(
        "nobody",
        title="Average damage",
        description="Who skips the damage dice, and does 3½ STUN and 1 BODY a die.",
        json_schema_extra={"ours": True},
    )
    computer_pushes: Literal["nobody", "all but mooks", "everyone"] = Field(
        "all but mooks",
        title="The computer Pushes for",
        description="Whose attacks the computer may Push, in play and in the lab.",
        json_schema_extra={"folded": True, "ours": True},
    )
    computer_gives_up: Literal["nobody", "mooks", "everyone"] = Field(
        "mooks",
        title="The computer gives up for",
        description="Who surrenders when half their side is down and the rest have no hope.",
        json_schema_extra={"folded": True, "ours": True},
    )
    distance: Literal["metres", "inches"] = Field(
        "metres", title="Distances", description="What ranges and velocities are typed in. An inch is 2 m."
    )
    multiplier_by_location: bool = Field(
        True,
        title="STUN multiplier by location",
        description="With hit locations, the location's STUNx takes the place of the STUN multiplier.",
        json_schema_extra={"folded": True},
    )
    defense_first: bool = Field(
        False,
        title="Defense before the multiplier",
        description="Take defense from a killing attack before multiplying its STUN, as Perrol's group does.",
        json_schema_extra={"folded": True},
    )
    killing_needs_resistant: bool = Field(
        False,
        title="Killing STUN needs resistant defense",
        description="No defense counts against a killing attack's STUN unless some of it is resistant.",
        json_schema_extra={"folded": True},
    )
    stun_at_least_body: bool = Field(
        True,
        title="STUN is at least BODY",
        description="A hit does at least as much STUN as it does BODY.",
        json_schema_extra={"folded": True},
    )
    stops_penetrating: Literal["impenetrable", "hardened"] = Field(
        "impenetrable",
        title="What stops Penetrating",
        description="The kind of defense that cancels it.",
        json_schema_extra={"folded": True},
    )
    great_rolls: bool = Field(
        False,
        title="Great Rolls",
        description="A very low attack roll lets the attacker move the location.",
        json_schema_extra={"folded": True},
    )
    great_roll_table: tuple[Annotated[int, Field(ge=0, le=15)], ...] = Field(
        (3, 2, 1),
        max_length=16,
        title="Great Rolls table",
        description="How far a natural 3, 4, 5 and so on may move the location roll.",
        json_schema_extra={"folded": True, "ours": True},
    )
    halve_killing_classes: bool = Field(
        False,
        title="Halve maneuvers on killing attacks",
        description="A maneuver adds only half its damage classes to a killing attack.",
        json_schema_extra={"folded": True},
    )
    doubling_limit: bool = Field(
        False,
        title="Doubling limit",
        description="Added damage can at most double an attack's base.",
        json_schema_extra={"folded": True},
    )
    prorate_added_damage: bool = Field(
        True,
        title="Prorate added damage",
        description="STR, maneuvers and levels add less to an attack that has damage advantages.",
        json_schema_extra={"folded": True},
    )
    trip: bool = Field(
        True,
        title="6th edition maneuvers",
        description="Everyone can Trip, Shove, Throw, Choke and slam.",
        json_schema_extra={"folded": True},
    )
    hold_lapses: Literal["segment", "phase"] = Field(
        "segment",
        title="A held Phase lapses",
        description="As the Segment of the next Phase begins, or only when that Phase itself comes up.",
        json_schema_extra={
            "folded": True,
            "labels": {"segment": "As the Segment begins", "phase": "At the Phase itself"},
        },
    )
    speed_change: Literal["both_acted", "shared_segment"] = Field(
        "both_acted",
        title="After a forced change of SPD",
        description="Act again once both SPDs have had a Phase, or at a Segment that they share.",
        json_schema_extra={
            "folded": True,
            "labels": {"both_acted": "Once both have acted", "shared_segment": "At a shared Segment"},
        },
    )

    @field_validator("stun_multiplier")
    @classmethod
    def _spell_multiplier(cls, text: str) -> str:
        dice = _read_multiplier(text)
        if not 1 <= dice.highest <= MAX_MULTIPLIER or dice.whole > 3:
            raise Malformed(f"The highest multiplier must be from 1 to {MAX_MULTIPLIER}, on at most 3 dice.")
        return str(dice if dice.whole or dice.half else dice.pips)

    @field_validator("great_roll_table", mode="before")
    @classmethod
    def _split_table(cls, table: object) -> object:
        return table.replace(",", " ").split() if isinstance(table, str) else table

    @cached_property
    def multiplier_dice(self) -> Dice:
        return _read_multiplier(self.stun_multiplier)

    @property
    def edition(self) -> Literal[5, 6]:
        """The one that new heroes are built in. Like its names for things, it goes with the inches."""
        return 5 if self.distance == "inches" else 6

    @property
    def metres_per_unit(self) -> int:
        return 2 if self.distance == "inches" else 1

    def cv_names(self, mental: bool) -> tuple[str, str]:
        """For attack and defense. The 5th edition's names go with its inches."""
        if not mental:
            return "OCV", "DCV"
        return ("OECV", "DECV") if self.distance == "inches" else ("OMCV", "DMCV")

    def written(self, metres: int) -> str:
        return f'{metres // 2}"' if self.distance == "inches" else f"{metres} m"

    def great_roll(self, natural: int) -> int:
        """How far this attack roll may move the location roll."""
        table = self.great_roll_table if self.great_rolls and self.hit_locations else ()
        return table[natural - 3] if natural - 3 < len(table) else 0


class HeroRules(BeadRules, BudgetRules, CombatRules):
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"6e": {}, "5e": _FIFTH, "perrol": _PERROL}
    styles: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "Superheroic": {"knockback": True, "hit_locations": False, "campaign": "superheroic"},
        "Heroic": {"knockback": False, "hit_locations": True, "campaign": "heroic"},
    }
    """Kinds of game that a new table chooses between, on top of its edition."""


def _read_multiplier(text: str) -> Dice:
    return Dice(pips=int(text)) if text.isdecimal() and len(text) < 4 else parse_dice(text)
