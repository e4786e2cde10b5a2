"""Text that is used up as it is understood, so that whatever remains is known not to have been."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

GAP = "\0"
"""Stands where text has been taken."""
NUMBER = r"(?<![\d./])\d{1,6}(?![\d/]|\.\d)"
VALUE = r"[+-] ?(?:(?:\d{1,2} )?\d/[1-8]|\d{0,2}\.\d{1,2}|\d{1,2})"
"""A modifier's."""

_LOOKALIKES = str.maketrans(
    dict.fromkeys("“”„″", '"')
    | dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f", " ")
    | dict.fromkeys("\0\xad\u200b\u200e\u200f\ufeff", "")
    | {"½": "1/2", "¼": "1/4", "¾": "3/4", "⁄": "/", "×": "x"}
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
)
_WORD = re.compile(r"\d+/\d+|\d+-(?!\w)|\d+|[^\W\d_]+|[%&\0]")
_FILLER = {"a", "and", "for", "of", "the", "to", "with", "point", "points", "pts", "vs", "versus", "worth"}
_QUARTERS = ("", "¼", "½", "¾")


def plain(text: str) -> str:
    """With a typesetter's fractions, dashes, spaces and inch marks as a keyboard has them."""
    text = re.sub(r"(?<=\d)(?=[½¼¾])", " ", text).translate(_LOOKALIKES)
    return re.sub(r"(?<=\d)(''|’’|′′)", '"', re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))


def number(text: str) -> Fraction:
    """Such as `-1 1/4`."""
    size = sum(map(Fraction, text.strip("+- ").split()), Fraction(0))
    return -size if text.startswith("-") else size


def spelled(amount: Fraction) -> str:
    whole, part = divmod(abs(amount) * 4, 4)
    if part.denominator > 1:
        return f"{float(amount):.2f}".rstrip("0")
    return f"{'-' * (amount < 0)}{whole if whole or not part else ''}{_QUARTERS[int(part)]}"


def signed(value: Fraction) -> str:
    return f"{'+' * (value >= 0)}{spelled(value)}"


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def masked(text: str) -> str:
    """With a gap for all that is inside brackets. One that never closes holds the rest."""
    shown, depth, start = [], 0, 0
    for bracket in re.finditer(r"[][()]", text):
        if bracket[0] in "([":
            if not depth:
                shown.append(text[start : bracket.end()])
                start = bracket.end()
            depth += 1
        elif depth and not (depth := depth - 1):
            shown.append(GAP * (bracket.start() - start))
            start = bracket.start()
    return "".join((*shown, GAP * (len(text) - start) if depth else text[start:]))


def is_open(text: str) -> bool:
    return text.count("(") + text.count("[") > text.count(")") + text.count("]")


def split(text: str, at: str = "[,;]") -> list[str]:
    """Outside brackets."""
    cuts = [0, *(end for found in pattern(at).finditer(masked(text)) for end in found.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def unbracketed(text: str) -> tuple[str, list[str]]:
    """What is outside its brackets, and what is in each pair."""
    outer, inner = text, []
    for found in re.finditer(r"[(\[](\0*)[])]?", masked(text)):
        inner.append(text[slice(*found.span(1))])
        outer = outer[: found.start()] + " " * len(found[0]) + outer[found.end() :]
    return outer, inner


def words(text: str) -> list[str]:
    return _WORD.findall(plain(text).lower().replace("&", " and "))


def key(text: str) -> str:
    """A name without its case, spaces, punctuation or plural."""
    return "".join(words(text)).removesuffix("s")


class Named(NamedTuple, Generic[T]):
    start: int
    end: int
    meanings: list[T]


class Names(Generic[T]):
    """Finds names of several words in running text."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        self._meanings: dict[str, list[T]] = {}
        for name, meaning in named:
            self._meanings.setdefault(key(name), []).append(meaning)
        self._meanings.pop("", None)
        self._beginnings = {name[:end] for name in self._meanings for end in range(1, len(name) + 1)}

    def of(self, text: str) -> list[T]:
        return self._meanings.get(key(text), [])

    def within(self, text: str) -> Iterator[Named[T]]:
        """From left to right, the longest at each place, none overlapping."""
        found = [(word[0].lower().replace("&", "and"), *word.span()) for word in _WORD.finditer(text)]
        at = 0
        while at < len(found):
            longest, joined, start = None, "", found[at][1]
            for last in range(at, len(found)):
                joined += found[last][0]
                if meanings := self._meanings.get(joined.removesuffix("s")):
                    longest, at = Named(start, found[last][2], meanings), last
                if joined.removesuffix("s") not in self._beginnings:
                    break
            at += 1
            if longest:
                yield longest


class Phrase:
    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, source: str, *, outside: bool = False) -> re.Match[str] | None:
        """The first match, if there is one, perhaps only `outside` brackets."""
        found = pattern(source).search(masked(self.text) if outside else self.text)
        if found:
            self.blank(*found.span())
        return found

    def take_all(self, source: str) -> list[re.Match[str]]:
        found = list(pattern(source).finditer(self.text))
        for each in found:
            self.blank(*each.span())
        return found

    def take_number(self, *sources: str) -> int | None:
        """By the first of these patterns that matches. `#` stands for the number."""
        for source in sources:
            if found := self.take(source.replace("#", f"({NUMBER})")):
                return int(found[1])
        return None

    def blank(self, start: int, end: int) -> None:
        self.text = self.text[:start] + GAP * (end - start) + self.text[end:]

    @property
    def rest(self) -> str:
        """All that has not been taken. Blank if that is only punctuation and little words."""
        return rest_of(self.text)


def rest_of(text: str) -> str:
    text = " ".join(re.sub(r"[(\[][\s,;]*[])]", "", text.replace(GAP, " ")).split()).strip(" ,;:/")
    return "" if _FILLER.issuperset(_WORD.findall(text.lower())) else text.removeprefix("- ")
