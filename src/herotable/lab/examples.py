"""Comparisons that are ready to run: one command, or one click."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from herotable.engine.errors import match_name
from herotable.lab.questions.calculation import Calculation
from herotable.lab.questions.comparison import Comparison, at_step, sweep


class Case(NamedTuple):
    """A calculator such as "hero damage", its inputs, and which of them is `swept`."""

    label: str
    calculator: str
    inputs: Mapping[str, Any]
    swept: str
    preset: str | None = None

    def at(self, step: int) -> Calculation:
        inputs = {**self.inputs, self.swept: at_step(self.inputs[self.swept], step)}
        return Calculation.of(self.calculator, self.preset, **inputs)


class Example(NamedTuple):
    name: str
    title: str
    blurb: str
    swept: str
    steps: range
    only: tuple[str, ...]
    cases: tuple[Case, ...]

    def comparison(self) -> Comparison:
        return sweep(
            {case.label: case.at for case in self.cases}, self.steps, self.swept, self.only, self.title
        )


_KILLING = {"dice": "3d6", "killing": True, "defense": 6, "resistant": 6, "con": 20}
_SKILL = {"skill": 4, "target": 15}
_BLAST = {"bonus": 2, "ac": (12,), "cost": 3, "damage": "2d8"}

EXAMPLES = (
    Example(
        "beads",
        "3d6 against beads",
        "The chance to hit DCV 7, as OCV rises.",
        "OCV, against DCV 7",
        range(1, 15),
        (),
        (
            Case("3d6", "hero attack", {"ocv": 7, "dcv": 7}, "ocv"),
            Case("Beads", "beads attack", {"attacker": 7, "defender": 7}, "attacker"),
        ),
    ),
    Example(
        "killing",
        "Killing damage: Perrol, 5e and 6e",
        "3d6 killing against CON 20 and 6 normal defense, as armour thickens.",
        "Resistant defense, on top of 6",
        range(16),
        (),
        (
            Case("Perrol", "hero damage", _KILLING, "resistant", "perrol"),
            Case("5th edition", "hero damage", _KILLING, "resistant", "5e"),
            Case("6th edition", "hero damage", _KILLING, "resistant", "6e"),
        ),
    ),
    Example(
        "hero-point",
        "A Hero Point before the roll, or after",
        "What each buys with skill 4, and how often the point is spent.",
        "Target, for skill 4",
        range(8, 29),
        ("Success", "Spent"),
        (
            Case("Before", "battleaxe skill", _SKILL | {"hero": "before"}, "target"),
            Case("After", "battleaxe skill", _SKILL | {"hero": "after"}, "target"),
            Case("No point", "battleaxe skill", _SKILL | {"hero": "none"}, "target"),
        ),
    ),
    Example(
        "overcharge",
        "Overcharging or not",
        "A 2d8 attack at +2 that costs 3 PR: the damage gained, and the price.",
        "Target's AC",
        range(6, 23),
        ("Damage", "Power spent", "Self damage"),
        (
            Case("As rolled", "openhero attack", _BLAST, "ac"),
            Case("Overcharged", "openhero attack", _BLAST | {"overcharge": True}, "ac"),
        ),
    ),
)


def example(name: str) -> Example:
    known = {example.name: example for example in EXAMPLES}
    return known[match_name(name, known, "example")]
