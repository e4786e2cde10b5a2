"""`herotable sheet`: work a character out."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from herotable.cli import flags
from herotable.cli.output import say, say_json, say_table
from herotable.engine.files import read_bytes
from herotable.engine.text import printable
from herotable.formats.sheet_files import parse_write_up, read_character, sheet_toml

app = typer.Typer(add_completion=False)


@app.command()
def sheet(
    file: Annotated[Path, typer.Argument(help="A .toml sheet, a Hero Designer .hdc, or a .txt write-up.")],
    preset: flags.Preset = None,
    rule: flags.Rule = None,
    as_json: flags.Json = False,
    toml: Annotated[bool, typer.Option("--toml", help="Print the sheet as herotable's TOML.")] = False,
    text: Annotated[bool, typer.Option("--text", help="Print it as a write-up, to share.")] = False,
) -> None:
    """Check a character sheet, and show what it comes to."""
    book, character, tags, portrait = read_character(file)
    rules = book.rules_type.preset(preset) if preset else book.rules_for(character)
    appraisal = book.appraise(character, rules.changed(flags.assignments(rule)))
    written = parse_write_up(read_bytes(file), file.name)
    doubtful = written[1].doubtful if written else []
    to_check = [{"line": line.first + 1, "text": line.text, "doubts": line.doubts} for line in doubtful]
    for line in doubtful if not as_json else ():
        print(printable(f"Check “{' '.join(line.text.split())}”: {' '.join(line.doubts)}"), file=sys.stderr)
    if as_json:
        checks = {"to_check": to_check} if written else {}
        say_json({"rulebook": book.key, "name": character.name, **appraisal.facts, **checks})
    elif text:
        say(book.written_up.write(character).rstrip())
    elif toml:
        say(sheet_toml(book, character, tags, portrait).rstrip())
    else:
        say(f"{character.name}: {appraisal.tagline} ({book.title})")
        say_table(appraisal.stats)
        for section in appraisal.sections:
            if section.rows:
                say(f"\n{section.title}")
                say_table([section.columns, *section.rows])
