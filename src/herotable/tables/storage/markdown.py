"""A log as Markdown."""

import re
from collections.abc import Iterable, Iterator

from herotable.engine.text import printable
from herotable.tables.seeing.visibility import Dice, Line, Sum


def log_markdown(title: str, oldest_first: Iterable[Line]) -> Iterator[str]:
    """In parts, so that a long campaign is never held whole."""
    rows = [f"# {_plain(title)}\n\n"]
    for line in oldest_first:
        text = _plain(line.text)
        rows.append(f"- ~~{text}~~{' (lost)' * line.lost}\n" if line.undone else f"- {text}\n")
        rows.extend(f"  - {_plain(working_text(item))}\n" for item in line.working)
        if len(rows) > 5000:
            yield "".join(rows)
            rows = []
    yield "".join(rows)


def working_text(item: Dice | Sum) -> str:
    if isinstance(item, Sum):
        return f"{item.label}: {f'{item.op} {item.value}'.strip()}"
    shown = " ".join(map(str, item.faces)) or ", ".join(f"{name} {total}" for name, total in item.totals)
    about = ", ".join(filter(None, (item.by, item.notation, "typed" if item.typed else "")))
    return f"{item.label} ({about}): {shown}" if about else f"{item.label}: {shown}"


def _plain(text: str) -> str:
    """Text that Markdown will not take for markup, nor a terminal for a command."""
    escaped = re.sub(r"[\\`*_\[\]<>~|&#!]", r"\\\g<0>", printable(" ".join(text.split())))
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escaped)
