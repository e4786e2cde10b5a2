"""Moves and their inputs as a seat is offered them, filled in from its habits."""

from contextlib import suppress
from typing import Any

from herotable.engine.errors import Malformed
from herotable.engine.moves import Input, Move, Number, Pick
from herotable.tables.state import Habits
from herotable.tables.view import Blank, Option


def option_for(move: Move, refusal: str | None, habits: Habits) -> Option:
    inputs = tuple(blank_for(blank, habits) for blank in move.inputs)
    return Option(
        move.name, move.using, move.label, move.detail, move.group, move.targets, move.most, inputs, refusal
    )


def blank_for(blank: Input[Any], habits: Habits) -> Blank:
    low, high = (blank.low, blank.high) if isinstance(blank, Number) else (None, None)
    choices = dict(blank.choices) if isinstance(blank, Pick) else {}
    default = blank.default
    if blank.remembered and blank.name in habits.inputs:
        with suppress(Malformed):  # What suited another move may not suit this one.
            default = blank.read(habits.inputs[blank.name])
    carried = default != blank.default
    return Blank(
        blank.name, blank.label, blank.kind, default, blank.help, blank.folded, low, high, choices, carried
    )
