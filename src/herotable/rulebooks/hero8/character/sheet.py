"""A Hero 8 character sheet."""

from bisect import bisect_right
from functools import cache, cached_property
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from herotable.engine.errors import Malformed, spelling
from herotable.engine.models import MAX_NAME, Model, Sheet
from herotable.rulebooks.hero8.hooks import FISTS, Ability, Weapon
from herotable.rulebooks.hero8.levels import BATTLE_POINTS
from herotable.rulebooks.hero8.options import Rules

POINTS_ADDED = (0, 5, 6, 7, 8, 9, 10, 12)
BATTLE_POINTS_A_POINT = 200
"""Past the last level."""

MAX_BATTLE_POINTS = 1_000_000
MAX_POINTS = 9999
_REFEREE = {"referee": True}
_FOLDED = {"folded": True, **_REFEREE}


def _find(name: str) -> Ability:
    # Abilities act on fights, which hold sheets: the catalogue can only load after this module.
    from herotable.rulebooks.hero8.abilities import find

    return find(name)


class OwnAbility(Model):
    """An ability that the referee has approved and priced."""

    name: str = Field(min_length=1, max_length=MAX_NAME, title="Name")
    kind: Literal["Power", "Talent", "Gear"] = Field("Power", title="Type")
    cost: int = Field(1, ge=0, le=99, title="Cost")
    text: str = Field("", title="What it does")
    ranged: bool = Field(False, title="Ranged", description="It is a ranged attack of its own.")
    attack_bonus: int = Field(
        0, ge=0, le=99, title="Attack bonus", description="For its ranged attack, or else for all close ones."
    )
    reduction: int = Field(0, ge=0, le=99, title="Reduction", description="Off rolls against the hero.")
    bonus_points: int = Field(0, ge=0, le=999, title="Bonus points")
    feat_dice: int = Field(0, ge=0, le=3, title="Extra dice on feats")

    @property
    def _effects(self) -> str:
        attack = "It is a ranged attack" if self.ranged else "Close attacks"
        effects = {
            f"{attack}{' that scores' if self.ranged else ' score'} +{self.attack_bonus}.": self.attack_bonus,
            f"{attack}.": self.ranged and not self.attack_bonus,
            f"Successful rolls against the hero score −{self.reduction}.": self.reduction,
            f"+{self.bonus_points} bonus points.": self.bonus_points,
            f"+{self.feat_dice} dice on feats.": self.feat_dice,
        }
        return " ".join(effect for effect, applies in effects.items() if applies)

    @cached_property
    def ability(self) -> Ability:
        return Ability(
            self.name,
            self.cost,
            self.kind,
            " ".join(filter(None, (self.text, self._effects))),
            bonus_points=self.bonus_points,
            feat_dice=self.feat_dice,
            weapon=Weapon(self.name, self.name, True, self.attack_bonus) if self.ranged else None,
            attack_bonus=lambda weapon, _: 0 if self.ranged or weapon.ranged else self.attack_bonus,
            reduction=lambda hit: self.reduction if hit.rolled else 0,
        )


class _Buyer(Model):
    """What heroes and sidekicks share: lists of abilities."""

    @field_validator("abilities", check_fields=False)
    @classmethod
    def _spell_as_the_catalogue_does(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(_find(name).name for name in names)


class Sidekick(_Buyer):
    name: str = Field("Sidekick", min_length=1, max_length=MAX_NAME, title="Name")
    abilities: tuple[str, ...] = Field((), max_length=60, title="Powers, talents and gear")

    @cached_property
    def hero(self) -> "Hero":
        return Hero(name=self.name, template="Sidekick", abilities=self.abilities)


class Hero(Sheet, _Buyer):
    template: str = Field("", max_length=200, title="Template", description="What kind of hero, in a phrase.")
    abilities: tuple[str, ...] = Field(
        (),
        max_length=60,
        title="Powers, talents and gear",
        description="Their cost comes off your points, so the more you buy, the sooner you are beaten.",
    )
    level: int = Field(
        1,
        ge=1,
        le=len(BATTLE_POINTS),
        title="Starting level",
        description="Battle points raise it.",
        json_schema_extra=dict(_REFEREE),
    )
    battle_points: int = Field(
        0, ge=0, le=MAX_BATTLE_POINTS, title="Battle points", json_schema_extra={"reward": True, **_REFEREE}
    )
    sidekick: Sidekick | None = Field(
        None, title="Sidekick", description="The level-1 hero whom the Sidekick talent calls."
    )
    own_abilities: tuple[OwnAbility, ...] = Field(
        (), max_length=30, title="The referee's own abilities", json_schema_extra=dict(_FOLDED)
    )
    points: int | None = Field(
        None,
        ge=1,
        le=MAX_POINTS,
        title="Points, set outright",
        description="The referee's total, in place of the budget, costs and bonus points.",
        json_schema_extra=dict(_FOLDED),
    )
    lost_points: int = Field(
        0, ge=0, le=MAX_POINTS, title="Points lost for good", json_schema_extra=dict(_FOLDED)
    )
    retired: bool = Field(False, title="Retired", json_schema_extra=dict(_FOLDED))

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        taken = {spelling(name) for name in (FISTS.name, *self.abilities)}
        for own in self.own_abilities:
            if spelling(own.name) in taken:
                raise Malformed(f"The hero already has “{own.name}”. Give the new ability another name.")
            taken.add(spelling(own.name))
        return self

    @cached_property
    def bought(self) -> tuple[Ability, ...]:
        return (*map(_find, self.abilities), *(own.ability for own in self.own_abilities))

    @cached_property
    def battle_total(self) -> int:
        """A level given outright comes with the battle points that it takes."""
        return max(self.battle_points, BATTLE_POINTS[self.level - 1])

    @cached_property
    def level_reached(self) -> int:
        return bisect_right(BATTLE_POINTS, self.battle_total)

    @cached_property
    def cost(self) -> int:
        return sum(ability.cost for ability in self.bought)

    @property
    def cheats_death(self) -> bool:
        return not self.retired and any(ability.cheats_death for ability in self.bought)

    def budget(self, rules: Rules) -> int:
        beyond = max(0, self.battle_total - BATTLE_POINTS[-1]) // BATTLE_POINTS_A_POINT
        return rules.starting_points + sum(POINTS_ADDED[: self.level_reached]) + beyond

    def unspent(self, rules: Rules) -> int:
        """The hero's points, before any bonus points. A legal sheet has at least 1."""
        return (self.points or self.budget(rules) - self.cost) - self.lost_points

    @staticmethod
    @cache
    def extra(name: str, points: int) -> "Hero":
        """Nameless help, with no abilities."""
        return Hero(name=name, points=points)

    @property
    def sidekick_sheet(self) -> "Hero":
        return (self.sidekick or Sidekick()).hero

    def earning(self, battle_points: int) -> Self:
        if not battle_points:
            return self
        return self.but(battle_points=min(MAX_BATTLE_POINTS, self.battle_total + battle_points))
