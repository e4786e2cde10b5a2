"""`herotable odds`: what one character's move may do to another."""

from typing import Annotated

import typer

from herotable.cli import flags
from herotable.cli.questions import Begin, Changes, Rulebook, app_for, encounter_of
from herotable.lab.questions.attack import WITHIN, Attack


def question(
    attacker: Annotated[str, typer.Argument(help="A sheet, or the name of a ready-made.")],
    target: Annotated[str, typer.Argument(help="Another, of the same rulebook.")],
    move: Annotated[str | None, typer.Option(help="Which move. Without it, all are listed.")] = None,
    modifier: Annotated[
        list[str] | None, typer.Option("--with", metavar="NAME=VALUE", help="A modifier of the move.")
    ] = None,
    answer: Annotated[
        list[str] | None, typer.Option(metavar="KEY=ANSWER", help="Decide this in place of the computer.")
    ] = None,
    plain: Annotated[bool, typer.Option("--plain", help="Decline every other optional ability.")] = False,
    within: Annotated[int, typer.Option(help="How many attacks running to follow.")] = WITHIN,
    seed: flags.Seed = None,
    rulebook: Rulebook = None,
    preset: flags.Preset = None,
    rule: flags.Rule = None,
    begin: Begin = None,
    changes: Changes = None,
) -> Attack:
    """Exact odds of a move: to hit, damage taken, conditions, and out within so many hits."""
    encounter = encounter_of([attacker, target], rulebook, preset, rule, begin, changes)
    modifiers, answers = flags.assignments(modifier), flags.assignments(answer)
    return Attack.of(encounter, move, modifiers, within=within, answers=answers, plain=plain, seed=seed or 0)


app = app_for(question)
