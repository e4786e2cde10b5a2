"""A line of prose as a comic panel. Its first character says which kind."""

import re
from typing import Literal, NamedTuple

Kind = Literal["caption", "speech", "sound", "tip", "effect"]

EFFECT = "= "
_MARKS: dict[str, Kind] = {"! ": "sound", "? ": "tip", EFFECT: "effect"}


class Span(NamedTuple):
    text: str
    stressed: bool


class Panel(NamedTuple):
    kind: Kind
    spans: tuple[Span, ...]
    speaker: str = ""

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


def panel(paragraph: str) -> Panel:
    mark, rest = paragraph[:2], paragraph[2:].strip()
    if mark == "> ":
        speaker, colon, words = rest.partition(": ")
        return Panel("speech", spans(words), speaker) if colon else Panel("speech", spans(rest))
    return Panel(_MARKS[mark], spans(rest)) if mark in _MARKS else Panel("caption", spans(paragraph))


def spans(text: str) -> tuple[Span, ...]:
    """`text`, divided at its *stressed* words."""
    parts = re.split(r"\*([^*\s][^*]*)\*", text)
    return tuple(Span(part, bool(n % 2)) for n, part in enumerate(parts) if part)
