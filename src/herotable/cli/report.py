"""`herotable report`: remake one of the lab's standing reports."""

from pathlib import Path
from typing import Annotated

import typer

from herotable.cli import flags
from herotable.cli.findings import Csv, Plot, Workers, check_output, say_findings, working
from herotable.cli.output import say
from herotable.lab import reports
from herotable.lab.export import save_folder

app = typer.Typer(add_completion=False)

NAMES = "; ".join(f"{report.name}: {report.title}" for report in reports.REPORTS)


@app.command()
def report(
    name: Annotated[str, typer.Argument(help=f"{NAMES}.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write Markdown, charts and CSV to this folder.")
    ] = None,
    workers: Workers = None,
    as_json: flags.Json = False,
    as_csv: Csv = False,
    plot: Plot = None,
) -> None:
    """Work a report out afresh from the rules."""
    check_output(as_json, as_csv, plot)
    wanted = reports.report(name)
    with working(workers) as work:
        findings = wanted.answer(work)
    written = save_folder(findings, out, wanted.name) if out else None
    if written and not (as_json or as_csv or plot):
        say(f"Wrote {written}")
    else:
        say_findings(findings, as_json, as_csv, plot)
