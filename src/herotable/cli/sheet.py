"""`herotable sheet`: work a character out."""

from pathlib import Path
from typing import Annotated

import typer

from herotable.cli import flags
from herotable.cli.output import say, say_json, say_table
from herotable.formats.sheet_files import read_character, sheet_toml

app = typer.Typer(add_completion=False)


@app.command()
def sheet(
    file: Annotated[Path, typer.Argument(help="A .toml sheet of any rulebook, or a Hero Designer .hdc.")],
    preset: flags.Preset = None,
    rule: flags.Rule = None,
    as_json: flags.Json = False,
    toml: Annotated[bool, typer.Option("--toml", help="Print the sheet as herotable's TOML.")] = False,
) -> None:
    """Check a character sheet, and show what it comes to."""
    book, character, tags, portrait = read_character(file)
    rules = book.rules_type.preset(preset) if preset else book.rules_for(character)
    appraisal = book.appraise(character, rules.changed(flags.assignments(rule)))
    if as_json:
        say_json({"rulebook": book.key, "name": character.name, **appraisal.facts})
    elif toml:
        say(sheet_toml(book, character, tags, portrait).rstrip())
    else:
        say(f"{character.name}: {appraisal.tagline} ({book.title})")
        say_table(appraisal.stats)
        for section in appraisal.sections:
            if section.rows:
                say(f"\n{section.title}")
                say_table([section.columns, *section.rows])
