"""How long the preview of a paste takes: reading it, costing it, and drawing the page.

python benchmarks/write_up_preview.py FILE...

A `.hdc` file is printed as a write-up first. Each round changes the text, as a keystroke would.
"""

import sys
from pathlib import Path
from statistics import median
from time import process_time

from jinja2 import Environment, PackageLoader

from herotable.cli.output import say_table
from herotable.formats.sheet_files import read_sheet

ROUNDS = 7


def timed(path: Path) -> tuple[str, int, str]:
    book, sheet = read_sheet(path)
    text = path.read_text(encoding="utf-8") if path.suffix == ".txt" else book.written_up.write(sheet)
    page = Environment(loader=PackageLoader("herotable.web"), autoescape=True).get_template(
        "characters/preview.html"
    )
    times = []
    for round in range(ROUNDS):
        start = process_time()
        pasted = book.written_up.read(f"{text}\nNotes: round {round}")
        page.render(
            pasted=pasted, appraisal=book.appraise(pasted.sheet, book.rules_for(pasted.sheet)), fault=""
        )
        times.append(process_time() - start)
    return path.name, len(pasted.lines), f"{median(times) * 1000:.0f}"


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    say_table([("File", "Lines", "ms of CPU"), *(timed(Path(name)) for name in sys.argv[1:])])
