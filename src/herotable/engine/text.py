"""Small helpers for text."""

import re
from collections.abc import Iterable

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """`text` without the control characters that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def listed(items: Iterable[str]) -> str:
    """As prose has them: "A, B and C"."""
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 round", "2 rounds"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"
