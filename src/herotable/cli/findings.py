"""Putting a question to the lab from a terminal: progress, Ctrl-C, and the forms that an answer takes."""

import atexit
import gc
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from herotable.cli.output import say, say_json, say_table
from herotable.engine.errors import Malformed
from herotable.engine.text import printable

if TYPE_CHECKING:
    from herotable.engine.drivers.work import Work
    from herotable.lab.findings import Findings

# The lab is imported inside functions: a plain roll of the dice uses these flags, and must start quickly.

Csv = Annotated[bool, typer.Option("--csv", help="Print the tables as CSV.")]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Save the charts as .svg or .png.")]
Workers = Annotated[
    int | None, typer.Option(min=1, max=61, help="Processes to use.", show_default="all cores")
]

INTERRUPTED = 130


def with_flags(function: Callable[..., Any], flags: Iterable[Parameter]) -> Callable[..., Any]:
    """Show Typer `flags` ahead of the function's own, in place of the `**` that gathers them."""
    own = [p for p in signature(function).parameters.values() if p.kind is not Parameter.VAR_KEYWORD]
    parameters = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in (*flags, *own)]
    function.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    function.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return function


@contextmanager
def working(workers: int | None = 1) -> Iterator["Work"]:
    """Work that shows a progress bar and the answer so far on a terminal, and that Ctrl-C ends quietly."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    from herotable.engine.drivers import work

    columns = BarColumn(12), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
    bar = Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task = bar.add_task("Working", total=1)

    def show(so_far: "Findings") -> None:
        bar.update(task, description=printable(f"So far: {so_far.blocks[0]}")[: bar.console.width - 20])

    atexit.register(gc.freeze)  # Collecting the caches would only hold up the end.
    try:
        with bar, work.workers(workers, lambda done: bar.update(task, completed=done)) as started:
            yield started if bar.disable else started._replace(preview=work.now_and_then(show))
    except KeyboardInterrupt:
        print("Cancelled.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None


def check_output(as_json: bool, as_csv: bool, plot: Path | None) -> None:
    """Refuse before the work, not after it."""
    if as_json and as_csv:
        raise Malformed("Choose one of --json and --csv.")
    if plot:
        from herotable.lab.export import picture_kind

        picture_kind(plot)


def say_findings(
    findings: "Findings",
    as_json: bool = False,
    as_csv: bool = False,
    plot: Path | None = None,
    *,
    details: bool = True,
) -> None:
    from herotable.lab import export
    from herotable.lab.findings import Heading, Table, cell_text

    if plot:
        export.save_picture(findings.charts, plot)
    if as_json:
        say_json(findings.facts)
        return
    if as_csv:
        say(export.as_csv(findings.tables).rstrip("\n"))
        return
    say(findings.title)
    hidden = 0 if details else findings.folded
    for block in findings.blocks[: len(findings.blocks) - hidden]:
        if isinstance(block, Table):
            say(f"\n{block.title}".rstrip(" ") if block.title else "")
            say_table([block.columns, *(list(map(cell_text, row)) for row in block.rows)])
        elif isinstance(block, Heading):
            say(f"\n{block.text}\n{'-' * len(block.text)}")
        elif isinstance(block, str):
            say(f"\n{block}")
    if hidden:
        say("\nFor each fighter's falls and what it used, add --details.")
