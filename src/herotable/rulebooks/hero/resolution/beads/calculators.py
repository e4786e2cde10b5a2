"""Bead draws with no table: `herotable beads attack --attacker 9 --defender 5 --odds`."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from herotable.engine.asking import Ask
from herotable.engine.errors import Refusal
from herotable.engine.game.calculators import Calculator, Calculators, Reading, Readings
from herotable.engine.working import GM
from herotable.rulebooks.hero.bead_options import BeadRules
from herotable.rulebooks.hero.fight.contests import CombatValue, Modifier
from herotable.rulebooks.hero.resolution.beads.draws import Bag, best_split, made_by
from herotable.rulebooks.hero.resolution.beads.piles import (
    BLACK,
    WHITE,
    Contest,
    PileStage,
    breakout_steps,
    skill_side,
    weakness_steps,
)

Number = Annotated[int, Field(ge=1, le=100)]
Count = Annotated[int, Field(ge=0, le=50)]
Modifiers = Annotated[tuple[Annotated[int, Field(ge=-30, le=30)], ...], Field(max_length=10)]

_REDUCE = "How many free levels add 1 and take 1 from the other side. The rest add 2."
_MODIFIERS = "One for each bonus or penalty; repeatable."


def _modifiers(label: str, values: tuple[int, ...]) -> tuple[Modifier, ...]:
    return tuple(Modifier(f"{label} {value:+}", value) for value in values)


def _piles(steps: list[PileStage], bag: Bag) -> dict[str, Reading]:
    return {"pile": str(steps[-1].pile), "final_pile": str(bag.filled(steps[-1].pile))}


def _advice(contest: Contest, bag: Bag, *names: str) -> dict[str, Reading]:
    """The best split for whichever side has free levels, under that side's name for it."""
    return {
        name: best_split(contest, colour, bag)
        for colour, name in zip((BLACK, WHITE), names, strict=True)
        if contest.free_levels(colour)
    }


def _check_split(reduce: int, levels: int) -> None:
    if reduce > levels:
        raise ValueError(f"More levels reduce the other side ({reduce}) than there are ({levels})")


class AttackDraw(Calculator):
    """An attack draw: build the pile from both sides' numbers, and draw for hits."""

    command = "attack"
    rules_type = BeadRules
    by_chance = ("hits",)
    example: ClassVar[Mapping[str, Any]] = {"attacker": 9, "defender": 5, "ocv_mod": (-2,), "cheap_levels": 2}

    attacker: Number = Field(title="Attacker's DexN", description="The attacker's base OCV: a third of DEX.")
    defender: int = Field(
        ge=0, le=100, title="Defender's DexN", description="The defender's base DCV, or 0 if knocked out."
    )
    ocv_mod: Modifiers = Field(default=(), title="OCV modifiers", description=_MODIFIERS)
    dcv_mod: Modifiers = Field(default=(), title="DCV modifiers", description=_MODIFIERS)
    dodge: Count = Field(default=0, title="Dodge", description="The defender's bonus: 3, or 5 if martial.")
    cheap_levels: Count = Field(default=0, title="Cheap levels", description="Levels of 2 or 3 points.")
    levels: Count = Field(default=0, title="Levels", description="Levels of 5 points or more, and Spreading.")
    reduce: Count = Field(default=0, title="Levels that reduce", description=_REDUCE)
    defender_cheap_levels: Count = Field(default=0, title="Defender's cheap levels")
    defender_levels: Count = Field(default=0, title="Defender's levels")
    defender_reduce: Count = Field(default=0, title="Defender's levels that reduce")
    half_ocv: bool = Field(default=False, title="Half OCV")
    half_dcv: bool = Field(default=False, title="Half DCV")
    shots: Number = Field(default=1, title="Shots", description="Two or more is autofire.")

    @model_validator(mode="after")
    def _enough_levels(self) -> Self:
        _check_split(self.reduce, self.levels)
        _check_split(self.defender_reduce, self.defender_levels)
        return self

    def run(self, rules: BeadRules, ask: Ask) -> Readings:
        if not self.defender:
            return {"pile": None, "final_pile": None, "hits": self.shots}
        attacker = CombatValue(
            GM,
            self.attacker,
            _modifiers("OCV", self.ocv_mod),
            cheap_levels=self.cheap_levels,
            broad_levels=self.levels,
            half=self.half_ocv,
        )
        defender = CombatValue(
            GM,
            self.defender,
            _modifiers("DCV", self.dcv_mod),
            dodge=self.dodge,
            cheap_levels=self.defender_cheap_levels,
            broad_levels=self.defender_levels,
            half=self.half_dcv,
        )
        contest, bag = Contest(attacker, defender), Bag.under(rules, self.shots)
        steps = contest.steps((self.reduce, self.defender_reduce))
        advice = _advice(contest, bag, "best_reduce", "best_defender_reduce")
        return {**_piles(steps, bag), **advice, "hits": bag.draw(steps, "Attack", ask)}


class Skill(Calculator):
    """A skill or characteristic draw, opposed or not."""

    command = "skill"
    rules_type = BeadRules
    by_chance = ("success", "made_by")
    example: ClassVar[Mapping[str, Any]] = {"number": 9, "against": 4, "levels": 2, "reduce": 2}

    number: Number = Field(title="Number", description="A third of the skill's characteristic.")
    points: Literal[1, 2, 3] = Field(
        default=3, title="Points spent", description="1 or 2 buy so many thirds of the number, and no levels."
    )
    against: Number | None = Field(
        default=None, title="Against", description="The opponent's number. Leave it out if unopposed."
    )
    mod: Modifiers = Field(default=(), title="Modifiers", description=_MODIFIERS)
    levels: Count = Field(default=0, title="Skill levels")
    reduce: Count = Field(default=0, title="Levels that reduce", description=_REDUCE)
    margin: bool = Field(default=False, title="Made by", description="Draw on, to see what it is made by.")

    @model_validator(mode="after")
    def _enough_levels(self) -> Self:
        _check_split(self.reduce, self.levels)
        return self

    def run(self, rules: BeadRules, ask: Ask) -> Readings:
        side = skill_side(GM, self.number, self.points, self.levels, *_modifiers("Modifier", self.mod))
        contest = Contest(side, CombatValue(GM, self.against)) if self.against else Contest.unopposed(side)
        bag = Bag.under(rules, None if self.margin else 1, contest.minor)
        steps = contest.steps((self.reduce, 0))
        blacks = bag.draw(steps, "Skill", ask)
        result = {**_piles(steps, bag), **_advice(contest, bag, "best_reduce", ""), "success": blacks > 0}
        return {**result, "made_by": made_by(blacks)} if self.margin else result


class Weakness(Calculator):
    """Find Weakness: try again and again, until a try fails."""

    command = "weakness"
    rules_type = BeadRules
    by_chance = ("successes",)
    example: ClassVar[Mapping[str, Any]] = {"levels": 2}

    levels: Count = Field(default=0, title="Levels", description="Levels with Find Weakness.")
    lack: int = Field(default=0, ge=0, le=200, title="Lack of Weakness", description="The target's points.")

    def run(self, rules: BeadRules, ask: Ask) -> Readings:
        bag, successes = Bag.under(rules), 0
        while bag.draw(weakness_steps(self.levels, self.lack, successes), "Find Weakness", ask):
            successes += 1
        return {**_piles(weakness_steps(self.levels, self.lack, 0), bag), "successes": successes}


class Breakout(Calculator):
    """A draw to break out of a mental power."""

    command = "breakout"
    rules_type = BeadRules
    by_chance = ("success",)
    example: ClassVar[Mapping[str, Any]] = {"target": 6, "mentalist": 9, "excess": 5, "whites": 2}

    target: Number = Field(title="Target's EgoN", description="A third of the target's EGO.")
    mentalist: Number = Field(title="Mentalist's EgoN", description="A third of the mentalist's EGO.")
    excess: int = Field(
        default=0,
        ge=-500,
        le=500,
        title="Excess",
        description="How far the effect roll was above what it needed; negative if it fell short.",
    )
    steps: Count = Field(
        default=0, title="Steps", description="Steps of the time chart, if the power is not maintained."
    )
    blacks: Count = Field(default=0, title="Blacks awarded", description="Beads that help the target.")
    whites: Count = Field(default=0, title="Whites awarded", description="Beads that help the mentalist.")

    def run(self, rules: BeadRules, ask: Ask) -> Readings:
        if self.excess < 0 and not rules.short_effects:
            raise Refusal("An effect roll that falls short does nothing without the rule short_effects.")
        awards = Modifier("Whites awarded", -self.whites), Modifier("Blacks awarded", self.blacks)
        steps = breakout_steps(self.target, self.mentalist, self.excess, self.steps, *awards)
        bag = Bag.under(rules)
        return {**_piles(steps, bag), "success": bag.draw(steps, "Breakout", ask) > 0}


CALCULATORS = Calculators("Bead draws for the HERO System", (AttackDraw, Skill, Weakness, Breakout))
