"""`herotable play`: a story in the terminal, on the same saved tables as the browser's."""

from pathlib import Path
from typing import Annotated

import typer

from herotable.cli import flags
from herotable.cli.output import say

app = typer.Typer(add_completion=False)


@app.command()
def play(
    story: Annotated[
        str | None, typer.Argument(help="A story's name, or a Twee 3 file. Leave it out to resume a game.")
    ] = None,
    hero: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME|FILE", help="A ready-made hero, one in the library, or a sheet; repeatable."
        ),
    ] = None,
    own_dice: Annotated[
        bool | None, typer.Option("--own-dice/--table-dice", help="Type in your heroes' rolls, or stop.")
    ] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Where games are saved.")] = None,
    seed: flags.Seed = None,
) -> None:
    """Play a Hero 8 story. Every step is saved."""
    # Django loads only now, and the tables only once it has, so that `--help` stays quick.
    from herotable.tables.database import open_database

    open_database(data)
    from herotable.cli.play import between, console

    try:
        between.play(story, hero or [], own_dice, seed)
    except (console.Quit, EOFError, KeyboardInterrupt):
        say("\nEvery step is saved. Run `herotable play` to go on.")
