"""Characters as the plain text that people post and paste, for a game that has such a custom."""

from abc import ABC, abstractmethod
from typing import Generic, Literal, NamedTuple, TypeVar

from herotable.engine.errors import Malformed
from herotable.engine.models import Sheet

S = TypeVar("S", bound=Sheet)

MAX_PASTE = 200_000
MAX_LINES = 5000


class PastedLine(NamedTuple):
    first: int
    last: int
    """Where it stands in the paste's `text`, in lines from 0. A wrapped one has several."""
    text: str
    state: Literal["read", "kept", "aside"]
    """Part of the character; kept only as a note; or a heading, a total or a repeat."""
    meaning: str
    cost: str = ""
    doubts: tuple[str, ...] = ()
    """What its author should check."""


class Pasted(NamedTuple, Generic[S]):
    sheet: S
    text: str
    """As it was given, but for any line breaks that it had lost."""
    lines: tuple[PastedLine, ...]
    """Every line that has anything on it is in one of these."""

    @property
    def doubtful(self) -> list[PastedLine]:
        return [line for line in self.lines if line.doubts]


class WriteUps(ABC, Generic[S]):
    example: str
    """A few lines, for an empty box to show."""

    @abstractmethod
    def read(self, text: str) -> Pasted[S]:
        """Or raise `Malformed`."""

    @abstractmethod
    def can_write(self, sheet: S) -> bool: ...

    @abstractmethod
    def write(self, sheet: S) -> str:
        """Text that reads back to the same character, or raise `Refusal` if there can be none."""


def check_paste(text: str) -> None:
    if len(text) > MAX_PASTE or max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Malformed(
            f"The write-up is too long: the limit is {MAX_PASTE:,} characters and {MAX_LINES:,} lines."
        )
