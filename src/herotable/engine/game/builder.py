"""What a rulebook declares so that its characters are built in points, and grow with experience.

The work in progress is one model, which the page holds. Each control carries the way to change it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from herotable.engine.errors import Malformed
from herotable.engine.game.display import Stat
from herotable.engine.models import MAX_NAME, HouseRules, Model, Sheet
from herotable.engine.working import FighterId

S = TypeVar("S", bound=Sheet)
H = TypeVar("H", bound=HouseRules)
F = TypeVar("F")
W = TypeVar("W", bound=Model)


class Edited(NamedTuple):
    work: Model
    at: str | None = None
    """The screen to go on to, if it is another."""


@dataclass(frozen=True)
class Control:
    kind: ClassVar[str]
    name: str
    """No other on its screen has it. A link's is the screen that it opens."""
    label: str
    _: KW_ONLY
    note: str = ""
    cost: str = ""
    keywords: str = ""
    """What a search finds it by, besides its label."""
    inset: bool = False

    def use(self, text: str) -> Edited:
        raise Malformed("The form has changed. Reload the page.")


@dataclass(frozen=True)
class Link(Control):
    kind = "link"
    adds: bool = False
    """It opens a list of things to buy."""


@dataclass(frozen=True)
class Button(Control):
    kind = "button"
    press: Callable[[], Edited]

    def use(self, text: str) -> Edited:
        return self.press()


@dataclass(frozen=True)
class Stepper(Control):
    kind = "stepper"
    value: int
    set: Callable[[int], Edited]
    low: int = 0
    high: int = 9999
    step: int = 1

    def use(self, text: str) -> Edited:
        """`up` and `down` count from the value now, so that quick taps add up."""
        try:
            wanted = {"up": self.value + self.step, "down": self.value - self.step}.get(text)
            return self.set(max(self.low, min(self.high, int(text) if wanted is None else wanted)))
        except ValueError:
            raise Malformed(f"{self.label} must be a whole number.") from None


@dataclass(frozen=True)
class Choice(Control):
    kind = "choice"
    value: str
    set: Callable[[str], Edited]
    choices: Mapping[str, str]

    def use(self, text: str) -> Edited:
        return self.set(text) if text in self.choices else super().use(text)


@dataclass(frozen=True)
class Switch(Control):
    kind = "switch"
    value: bool
    set: Callable[[bool], Edited]

    def use(self, text: str) -> Edited:
        return self.set(text == "true")


@dataclass(frozen=True)
class Words(Control):
    kind = "words"
    value: str
    set: Callable[[str], Edited]
    most: int = MAX_NAME

    def use(self, text: str) -> Edited:
        return self.set(text.strip()[: self.most])


class Group(NamedTuple):
    title: str
    controls: Sequence[Control]
    cost: str = ""
    folded: Sequence[Control] = ()
    remove: Button | None = None


class Screen(NamedTuple):
    at: str
    title: str
    groups: Sequence[Group]
    tabs: Sequence[Link] = ()
    up: str | None = None
    """The screen that it was opened from. One of the `tabs` has none."""
    line: Link | None = None
    """The ability that it edits, as the sheet would list it."""
    remove: Button | None = None
    searchable: bool = False
    topic: str = ""
    """What the manual would call its subject."""

    def controls(self) -> Iterator[Control]:
        for group in self.groups:
            yield from (*group.controls, *group.folded, *filter(None, [group.remove]))
        yield from filter(None, [self.remove])


class Tally(NamedTuple):
    """What stays in view while a character is built."""

    left: float | None
    """The points still to spend. None if there is no budget."""
    spent: str
    glance: Sequence[Stat]
    warnings: Sequence[str]


class Item(NamedTuple):
    """A line of a ledger, or of a list of changes."""

    what: str
    points: float


class Account(NamedTuple):
    left: float
    ledger: Sequence[Item]
    """From the budget on. It adds up to `left`."""


class Builder(ABC, Generic[S, H, F, W]):
    """Where `rules` is None, the character is away from any table, and goes by its own budget."""

    work_type: type[W]

    # Building

    @abstractmethod
    def is_costed(self, sheet: S) -> bool:
        """Whether points account for its numbers. If not, they were typed, and `finished` replaces them."""

    @abstractmethod
    def opened(self, sheet: S | None) -> W: ...

    @abstractmethod
    def screen(self, work: W, rules: H | None, at: str) -> Screen:
        """The screen of that name or, if it is gone, the nearest that is left. The first is ""."""

    @abstractmethod
    def tally(self, work: W, sheet: S | None, rules: H | None, at: str) -> Tally | None:
        """None until there is anything to count. `sheet` is the one that was opened."""

    @abstractmethod
    def finished(self, work: W, sheet: S | None) -> S: ...

    # Budgets and caps

    @abstractmethod
    def breaches(self, sheet: S, rules: H) -> Sequence[str]:
        """Where a hero is outside the table's budget and caps. None is ever refused for it."""

    @abstractmethod
    def doubts(self, sheet: S) -> Sequence[str]:
        """What the GM has only a player's word for, such as a price of their own."""

    # Experience

    @abstractmethod
    def account(self, sheet: S, rules: H) -> Account: ...

    @abstractmethod
    def awarded(self, fight: F, fighter: FighterId, points: int, reason: str) -> F: ...

    @abstractmethod
    def as_bought(self, was: S, now: S) -> S:
        """`now`, with its numbers worked out again if only its purchases differ from those of `was`."""

    @abstractmethod
    def needs_approval(self, was: S, now: S) -> bool:
        """False for a change that makes no difference in play, such as a new name."""

    @abstractmethod
    def purchases(self, was: S, now: S) -> Sequence[Item]:
        """What was bought, sold or changed, each with what it adds to the cost."""

    @abstractmethod
    def is_accounted_for(self, was: S, now: S) -> bool:
        """Whether those purchases are the whole of the change."""

    @abstractmethod
    def entered(self, was: S, now: S) -> S:
        """`now`, with those purchases in its ledger."""


AnyBuilder = Builder[Any, Any, Any, Any]
