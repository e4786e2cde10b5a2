"""A log as Markdown."""

import re
from collections.abc import Iterable

from herotable.tables.sight import Dice, Line, Sum


def log_markdown(title: str, newest_first: Iterable[Line]) -> str:
    rows = [f"# {_plain(title)}", ""]
    for line in reversed(list(newest_first)):
        rows.append(f"- ~~{_plain(line.text)}~~" if line.undone else f"- {_plain(line.text)}")
        rows.extend(f"  - {_plain(working_text(item))}" for item in line.working)
    return "\n".join(rows) + "\n"


def working_text(item: Dice | Sum) -> str:
    if isinstance(item, Sum):
        return f"{item.label}: {f'{item.op} {item.value}'.strip()}"
    shown = " ".join(map(str, item.faces)) or ", ".join(f"{name} {total}" for name, total in item.totals)
    about = ", ".join(filter(None, (item.by, item.notation, "typed" if item.typed else "")))
    return f"{item.label} ({about}): {shown}" if about else f"{item.label}: {shown}"


def _plain(text: str) -> str:
    """Text that Markdown will not take for markup."""
    escaped = re.sub(r"[\\`*_\[\]<>~|&#!]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escaped)
