"""A Battle-Axe character, with the ledger of its Hero Points."""

from functools import cached_property
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator
from pydantic.config import JsonDict

from herotable.engine.dice.notation import parse_dice
from herotable.engine.dice.rolls import Total
from herotable.engine.errors import Malformed, spelling
from herotable.engine.models import MAX_NAME, Model, Sheet
from herotable.rulebooks.battleaxe.character.ledger import MAX_ACTS, MAX_ENTRIES, MAX_POINTS
from herotable.rulebooks.battleaxe.combat.damage import MAX_STRIKES

FOLDED: JsonDict = {"folded": True}
REFEREE: JsonDict = {"referee": True}
REWARD: JsonDict = REFEREE | {"reward": True}
OPENING = "Opening balance"

SPELL_COSTS = (1, 2, 3, 5, 7, 9, 11, 14, 17)
MAX_DAMAGE_DICE = 50
MAX_DAMAGE_SIDES = 100


def damage_dice(text: str) -> Total:
    roll = parse_dice(text)
    if len(roll.dice) > MAX_DAMAGE_DICE or any(die.sides > MAX_DAMAGE_SIDES for die in roll.dice):
        raise Malformed(f"Damage is at most {MAX_DAMAGE_DICE} dice of up to {MAX_DAMAGE_SIDES} sides.")
    return roll


class Skill(Model):
    name: str = Field(min_length=1, max_length=MAX_NAME, title="Name")
    skill: int = Field(0, ge=-50, le=99, title="Skill", description="Added to 2d8, attributes included.")


class Attack(Skill):
    damage: str = Field(
        "1d6", title="Damage", description="Dice such as 1d8+2. For a set, list its strikes: 1d4, 1d4, 2d6."
    )

    @field_validator("damage")
    @classmethod
    def _tidy_strikes(cls, text: str) -> str:
        strikes = text.split(",")
        if len(strikes) > MAX_STRIKES:
            raise Malformed(f"An attack set has at most {MAX_STRIKES} strikes.")
        return ", ".join(str(damage_dice(strike)) for strike in strikes)

    @cached_property
    def strikes(self) -> tuple[Total, ...]:
        return tuple(map(damage_dice, self.damage.split(",")))


class Spell(Skill):
    level: int = Field(1, ge=1, le=len(SPELL_COSTS), title="Level", description="Sets its cost and its save.")
    damage: str = Field("", title="Damage", description="Dice such as 3d6, if it does damage.")
    save: Literal["negates", "halves", "none"] = Field("negates", title="A save")
    area: bool = Field(False, title="Area", description="It takes any number of targets.")
    deadly: bool = Field(
        False, title="Deadly", description="It kills whoever does not save.", json_schema_extra=FOLDED
    )
    effect: str = Field("", max_length=300, title="Effect", description="What else it does, for the GM.")

    @field_validator("damage")
    @classmethod
    def _tidy_dice(cls, text: str) -> str:
        return text and str(damage_dice(text))

    @cached_property
    def dice(self) -> Total | None:
        return damage_dice(self.damage) if self.damage else None

    @property
    def cost(self) -> int:
        return SPELL_COSTS[self.level - 1]


class Entry(Model):
    """A line of the ledger: the change in each kind of point, and why."""

    reason: str = Field("", title="Reason")
    hero_points: int = Field(0, ge=-MAX_POINTS, le=MAX_POINTS, title="Hero Points")
    training_points: int = Field(0, ge=-MAX_POINTS, le=MAX_POINTS, title="Training Points")


def shortened(ledger: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """A ledger within its limit. The oldest lines are summed into the opening balance."""
    cut = len(ledger) - MAX_ENTRIES + 1
    return ledger if cut <= 1 else (_entry(OPENING, *_sums(ledger[:cut])), *ledger[cut:])


def _sums(ledger: tuple[Entry, ...]) -> tuple[int, int]:
    return sum(entry.hero_points for entry in ledger), sum(entry.training_points for entry in ledger)


def _entry(reason: str, *points: int) -> Entry:
    hero_points, training_points = (max(-MAX_POINTS, min(MAX_POINTS, n)) for n in points)
    return Entry(reason=reason, hero_points=hero_points, training_points=training_points)


class Character(Sheet):
    defence: int = Field(12, ge=0, le=99, title="Defence", description="The number needed to hit them.")
    armour: int = Field(0, ge=0, le=999, title="Armour")
    stamina: int = Field(10, ge=0, le=9999, title="Stamina")
    wounds: int = Field(6, ge=1, le=999, title="Wounds", description="Each one lost is −1 to all skills.")
    power: int = Field(0, ge=0, le=999, title="Power points")
    save: int = Field(0, ge=-50, le=99, title="Save", description="The skill added to 2d8 on a save.")
    hero_points: int = Field(0, ge=0, le=MAX_POINTS, title="Hero Points", json_schema_extra=REWARD)
    attacks: tuple[Attack, ...] = Field((), max_length=30, title="Attacks")
    skills: tuple[Skill, ...] = Field((), max_length=100, title="Skills")
    spells: tuple[Spell, ...] = Field((), max_length=100, title="Spells")
    training_points: int = Field(
        0, ge=0, le=MAX_POINTS, title="Training Points", json_schema_extra=FOLDED | REWARD
    )
    acts: tuple[str, ...] = Field(
        (),
        max_length=MAX_ACTS,
        title="Acts that have earned a point",
        description="None of these can earn another.",
        json_schema_extra=FOLDED | REFEREE,
    )
    ledger: tuple[Entry, ...] = Field(
        (),
        max_length=MAX_ENTRIES,
        title="Ledger",
        description="How the points came and went, oldest first. The table writes it.",
        json_schema_extra=FOLDED | REFEREE,
    )

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        for kind, entries in (("attacks", self.attacks), ("skills", self.skills), ("spells", self.spells)):
            names = [entry.name.casefold() for entry in entries]
            for entry in entries:
                if names.count(entry.name.casefold()) > 1:
                    raise Malformed(f"Two {kind} are called “{entry.name}”.")
        return self

    @cached_property
    def balanced_ledger(self) -> tuple[Entry, ...]:
        """The ledger from an opening balance, and summing to the points held."""
        hero_points, training_points = _sums(self.ledger)
        missing = self.hero_points - hero_points, self.training_points - training_points
        if not (self.ledger and self.ledger[0].reason == OPENING):
            return shortened((_entry(OPENING, *missing), *self.ledger))
        return (
            shortened((*self.ledger, _entry("Changed on the sheet", *missing)))
            if any(missing)
            else self.ledger
        )

    def attack_named(self, name: str) -> Attack:
        return next(attack for attack in self.attacks if attack.name == name)

    def spell_named(self, name: str) -> Spell:
        return next(spell for spell in self.spells if spell.name == name)

    def skill_in(self, name: str) -> int:
        """A skill that is not on the sheet is 0."""
        return next((entry.skill for entry in self.skills if entry.name == name), 0)

    def has_earned(self, act: str) -> bool:
        return spelling(act) in map(spelling, self.acts)
