"""What a fighter can do: a move is the offer, and an action is the move with its blanks filled in."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from herotable.engine.errors import Malformed
from herotable.engine.map.hexes import Hex
from herotable.engine.working import GM, FighterId

Value = bool | int | str
V = TypeVar("V", bound=Value)

MAX_INPUT_TEXT = 300
PLACE = "place"
"""The name of the input that names a hex."""


class Action(NamedTuple):
    actor: FighterId
    move: str
    using: str = ""
    targets: tuple[FighterId, ...] = ()
    inputs: Mapping[str, Value] = {}

    @property
    def place(self) -> Hex | None:
        """Where on the map it goes or is aimed, if it says."""
        written = self.inputs.get(PLACE)
        return Hex.parse(str(written)) if written else None

    def at(self, place: Hex) -> "Action":
        return self._replace(inputs={**self.inputs, PLACE: str(place)})


BEGIN = Action(GM, "begin")
"""Every rulebook offers the GM this move until the fight has begun."""


@dataclass(frozen=True)
class Input(Generic[V]):
    """A blank to fill in. A `folded` one is a modifier; the table keeps a `remembered` one for next time."""

    name: str
    label: str
    default: V
    _: KW_ONLY
    help: str = ""
    folded: bool = True
    remembered: bool = False
    gm_only: bool = False
    """At a table, only the GM may give it another value."""
    per_target: bool = False
    """The table keeps it apart for each target, as it does a range."""
    enabling: bool = False
    """Another value may lift a refusal, as overcharging does for range. An unfolded input always may."""

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()

    def of(self, action: Action) -> V:
        value: Any = action.inputs.get(self.name, self.default)
        return value  # type: ignore[no-any-return]

    def read(self, raw: object) -> V:
        """The value that a form or a program sent."""
        raise NotImplementedError

    def worth_trying(self) -> Iterable[V]:
        """The values that stand for all the others, when a move is refused."""
        return ()


@dataclass(frozen=True)
class Number(Input[int]):
    default: int = 0
    low: int = -999
    high: int = 999

    def read(self, raw: object) -> int:
        try:
            number = int(str(raw).replace("−", "-"))
        except ValueError:
            raise Malformed(f"{self.label} must be a whole number.") from None
        if not self.low <= number <= self.high:
            raise Malformed(f"{self.label} must be from {self.low} to {self.high}.")
        return number

    def worth_trying(self) -> Iterable[int]:
        return self.low, self.high


@dataclass(frozen=True)
class Toggle(Input[bool]):
    default: bool = False

    def read(self, raw: object) -> bool:
        if str(raw).lower() not in ("true", "false"):
            raise Malformed(f"{self.label} must be true or false.")
        return str(raw).lower() == "true"

    def worth_trying(self) -> Iterable[bool]:
        return False, True


@dataclass(frozen=True)
class Pick(Input[str]):
    """One of `choices`, which maps values to labels."""

    choices: Mapping[str, str] = field(hash=False)

    def read(self, raw: object) -> str:
        if str(raw) not in self.choices:
            raise Malformed(f"{self.label} cannot be “{str(raw)[:40]}”.")
        return str(raw)

    def worth_trying(self) -> Iterable[str]:
        return self.choices


@dataclass(frozen=True)
class Text(Input[str]):
    default: str = ""

    def read(self, raw: object) -> str:
        if len(str(raw)) > MAX_INPUT_TEXT:
            raise Malformed(f"{self.label} holds at most {MAX_INPUT_TEXT} characters.")
        return str(raw).strip()


@dataclass(frozen=True)
class Place(Text):
    """A hex, written "q,r". A move that has targets too can take the place instead of them."""

    name: str = PLACE
    label: str = "Place"
    with_target: bool = False
    """It goes with a target, as the end of a Move By does, and not instead of one."""

    @property
    def kind(self) -> str:
        return "text"

    def read(self, raw: object) -> str:
        written = ",".join(map(str, raw)) if isinstance(raw, tuple | list) else str(raw).strip()
        return written and str(Hex.parse(written))


class Move(NamedTuple):
    """`name` and `using` identify a move. With `targets`, it takes from one to `most` of them.

    The first target is of the side that the move is meant for: a foe, unless the move helps.
    Moves of the group "" are the common ones, always in view; other groups fold under their name.
    """

    name: str
    label: str
    using: str = ""
    detail: str = ""
    group: str = ""
    targets: tuple[FighterId, ...] = ()
    most: int = 1
    inputs: tuple[Input[Any], ...] = ()
    gm_only: bool = False
    """It is a favour: at a table, only the GM may make it for a fighter."""

    def without(self, *names: str) -> "Move":
        return self._replace(inputs=tuple(blank for blank in self.inputs if blank.name not in names))

    @property
    def takes_place(self) -> bool:
        return any(blank.name == PLACE for blank in self.inputs)

    @property
    def is_aimed(self) -> bool:
        """Whether it can take a place instead of a target."""
        return any(isinstance(blank, Place) and not blank.with_target for blank in self.inputs)

    def action(self, actor: FighterId, /, *targets: FighterId, **inputs: object) -> Action:
        """This move as `actor` would make it. Inputs left out take their defaults."""
        if not set(targets) <= set(self.targets):
            raise Malformed("There is no such target for this move.")
        at_a_place = not targets and inputs.get(PLACE) and self.is_aimed
        if self.targets and not at_a_place and not 1 <= len(set(targets)) == len(targets) <= self.most:
            raise Malformed("Choose a target." if self.most == 1 else f"Choose 1 to {self.most} targets.")
        blanks = {blank.name: blank for blank in self.inputs}
        if unknown := inputs.keys() - blanks.keys():
            raise Malformed(f"{self.label} takes no “{min(unknown)[:40]}”.")
        filled = {name: b.read(inputs[name]) if name in inputs else b.default for name, b in blanks.items()}
        return Action(actor, self.name, self.using, targets, filled)
