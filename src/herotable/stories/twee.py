"""Twee 3, the text form of a Twine story: passages, their tags, and links."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from unicodedata import normalize

from herotable.engine.errors import HerotableError, Malformed
from herotable.engine.models import MAX_NAME

MAX_PASSAGES = 500
MAX_LINES = 10_000
MAX_LINE = 2000

LINK = re.compile(r"\[\[((?:(?!\[\[).)*?)\]\]")

SPECIAL = ("StoryTitle", "StoryData", "StoryCover", "StoryCast")

_SPECIAL = {name.lower(): name for name in SPECIAL}
_ODD_SPACES = re.compile(r"[\x00-\x1f\x7f-\xa0\ufffe\uffff]")
_HEADER = re.compile(
    r"::(?P<name>(?:\\.|[^\\\[\]{}])*+)(?:\[(?P<tags>(?:\\.|[^\\\[\]{}])*+)\])?\s*+(?:\{.*\})?"
)


class Fault(NamedTuple):
    line: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


@contextmanager
def noting(line: int, faults: list[Fault]) -> Iterator[None]:
    """Turn an error into a fault of `line`, and carry on."""
    try:
        yield
    except HerotableError as error:
        faults.append(Fault(line, str(error)))


class Line(NamedTuple):
    number: int
    text: str


class Block(NamedTuple):
    """A passage as Twee sees it, without its blank lines."""

    name: str
    line: int
    tags: tuple[str, ...]
    lines: list[Line]

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


class Link(NamedTuple):
    label: str
    to: str


def read_blocks(source: str, faults: list[Fault]) -> dict[str, Block]:
    """The passages by name. Text above the first header belongs to none, and is passed over."""
    if "</tw-storydata>" in source:
        raise Malformed("This is Twine's HTML. In Twine, choose Build and then Export As Twee.")
    blocks: dict[str, Block] = {}
    lines: list[Line] = []
    for number, text in _lines(source, faults):
        if not text.startswith("::"):
            # Twine escapes colons that would otherwise start a header.
            lines.append(Line(number, re.sub(r"^\\:\\?:", "::", text)))
            continue
        lines = []
        header = _HEADER.fullmatch(text)
        name = _unescape(header["name"]).strip() if header else ""
        name = _SPECIAL.get(name.lower(), name)
        if not header or not name:
            faults.append(
                Fault(number, "A header is written “:: Name [tags]”, with \\ before any other bracket.")
            )
        elif len(name) > MAX_NAME:
            faults.append(Fault(number, f"A passage's name holds at most {MAX_NAME} characters."))
        elif name in blocks:
            faults.append(Fault(number, f"“{name}” is already a passage, on line {blocks[name].line}."))
        else:
            blocks[name] = Block(name, number, tuple(_unescape(header["tags"] or "").lower().split()), lines)
    if not 0 < len(blocks) <= MAX_PASSAGES:
        raise Malformed(f"A story is a Twee 3 file of 1 to {MAX_PASSAGES} passages, each under “:: Name”.")
    return blocks


def read_link(inside: str) -> Link:
    """`label->to`, `to<-label`, `label|to` or a bare name, divided where Twine divides them."""
    if "->" in inside:
        label, _, to = inside.rpartition("->")
    elif "<-" in inside:
        to, _, label = inside.partition("<-")
    else:
        label, _, to = inside.rpartition("|")
    return Link(label.strip() or to.strip(), to.strip())


def _lines(source: str, faults: list[Fault]) -> Iterator[Line]:
    """The lines that are not blank, numbered as an editor numbers them."""
    lines = re.split(r"\r\n?|\n", normalize("NFC", source))
    if len(lines) > MAX_LINES:
        raise Malformed(f"A story holds at most {MAX_LINES:,} lines.")
    for number, text in enumerate(lines, 1):
        if len(text) > MAX_LINE:
            faults.append(Fault(number, f"A line holds at most {MAX_LINE:,} characters."))
        elif text := _ODD_SPACES.sub(" ", text).strip():
            yield Line(number, text)


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)
