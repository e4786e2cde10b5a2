"""`herotable map`: read a Universal VTT file."""

from pathlib import Path
from typing import Annotated

import typer

from herotable.cli import flags
from herotable.cli.output import say, say_json, say_table
from herotable.engine.files import read_bytes
from herotable.formats.maps.uvtt import MAX_UVTT, parse_uvtt

app = typer.Typer(add_completion=False)


@app.command("map")
def read_map(
    file: Annotated[Path, typer.Argument(help="A .dd2vtt, .df2vtt or .uvtt file.")],
    square: Annotated[float, typer.Option(metavar="METRES", help="The side of one of its squares.")] = 2,
    as_json: flags.Json = False,
) -> None:
    """Check a battle map, and show what a table would take from it."""
    plan = parse_uvtt(read_bytes(file, MAX_UVTT), square)
    picture, without_picture = plan.backdrop()
    if as_json:
        portals = [*(door for door, _ in plan.doors), *plan.windows]
        found = {"walls": plan.walls, "doors": portals, "windows": plan.windows, "left_out": plan.left_out}
        say_json({"width": plan.width, "height": plan.height, **found})
        return
    say(f"{file.name}: {plan.width:g} m by {plan.height:g} m")
    say_table(
        [
            ("Wall segments", len(plan.walls)),
            ("Doors", len(plan.doors)),
            ("Windows", len(plan.windows)),
            ("Objects", len(plan.objects)),
            ("Picture", f"{picture.width} by {picture.height} pixels" if picture else "none"),
        ]
    )
    for remark in filter(None, (plan.remark, without_picture)):
        say(remark)
