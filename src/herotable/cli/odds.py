"""`herotable odds`: what one character's move may do to another."""

from typing import Annotated

import typer

from herotable.cli import flags
from herotable.cli.questions import Begin, Changes, Rulebook, app_for, encounter_of
from herotable.lab.matchup import matchup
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
    facing = matchup(encounter)
    return Attack(
        encounter.rulebook,
        facing.fight,
        facing.action(move, flags.assignments(modifier)),
        within=within,
        answers=flags.assignments(answer),
        others={} if move else {name: facing.action(name) for name in facing.moves},
        seed=seed or 0,
    )


app = app_for(question)
