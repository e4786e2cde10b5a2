"""A table as one seat sees it. These types are also the JSON API's replies."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from herotable.engine.game.moves import Value
from herotable.engine.working import FighterId
from herotable.tables.seeing.visibility import Dice, Line
from herotable.tables.state import Role, SeatId

NOT_NOW = "Not now"


@dataclass(frozen=True)
class Person:
    id: SeatId
    name: str
    role: Role


@dataclass(frozen=True)
class Gauge:
    label: str
    value: int
    full: int


@dataclass(frozen=True)
class Fighter:
    """`bars`, `stats` and `notes` are empty unless its numbers are `known` to this seat."""

    id: FighterId
    name: str
    side: str
    player: str
    conditions: tuple[str, ...]
    out: bool
    acting: bool
    yours: bool
    claimable: bool
    known: bool
    bars: tuple[Gauge, ...]
    stats: dict[str, int | str]
    notes: tuple[str, ...]
    secrets: tuple[str, ...]
    """For the GM: which of `hidden`, `numbers` and `rolls` are kept from the players."""
    flags: tuple[str, ...] = ()
    """For the GM: what its player brought or changed beyond the table's rules."""
    portrait: str = ""
    """Names the picture on its token, if it has one."""
    chooser: str = ""
    """Who chooses its moves now, unless this seat does. While it is controlled, that is its controller."""
    figure: str = ""
    """How it is drawn, unless it has a `portrait`: a head, a suit, a cloak and a skin."""
    unspent: float = 0
    """For its player, between fights: the points that it has left to spend."""
    asking: bool = False
    """For its player and the GM: whether a change to its sheet waits to be approved."""

    @cached_property
    def _hash(self) -> int:
        return hash((self.id, self.bars, self.conditions, self.notes, self.acting, self.yours, self.secrets))

    def __hash__(self) -> int:
        return self._hash  # Every screen looks each fighter's card up at every step.


@dataclass(frozen=True)
class Blank:
    """An input: `kind` is number, toggle, pick or text."""

    name: str
    label: str
    kind: str
    default: Value
    help: str
    folded: bool
    low: int | None
    high: int | None
    choices: dict[str, str] = field(hash=False)
    carried: bool
    """Whether `default` is what was given last time, and not the usual value."""
    by_target: dict[FighterId, Value] | None = field(default=None, hash=False)
    """For an input that is kept apart for each of several targets: what each was last given."""


@dataclass(frozen=True)
class Option:
    """A move. With `targets`, it takes from one to `most` of them."""

    move: str
    using: str
    label: str
    detail: str
    group: str
    targets: tuple[FighterId, ...]
    most: int
    inputs: tuple[Blank, ...] = field(hash=False)
    refusal: str | None
    needs: dict[FighterId, dict[str, Value]] = field(default_factory=dict, hash=False)
    """The inputs with which the rules allow what they would refuse: by target, or under "" with none."""

    def needed(self, target: FighterId) -> tuple[Blank, ...]:
        """The inputs that `target` needs, each holding its value."""
        needs = self.needs.get(target, {})
        return tuple(replace(b, default=needs[b.name], carried=True) for b in self.inputs if b.name in needs)

    def towards(self, target: FighterId) -> "Option":
        """With the inputs that `target` needs filled in."""
        needed = {blank.name: replace(blank, by_target=None) for blank in self.needed(target)}
        return replace(self, inputs=tuple(needed.get(b.name, b) for b in self.inputs), refusal=None)


@dataclass(frozen=True)
class Menu:
    actor: FighterId
    name: str
    acting: bool
    ready: bool
    """Whether it may step in, as with a held Phase."""
    offered: tuple[Option, ...]
    refused: tuple[Option, ...]
    again: Option | None = None
    """Its last move with its one target, if that can be made again."""

    @property
    def usable(self) -> tuple[Option, ...]:
        """Those that can be made, if only with other inputs."""
        return (*self.offered, *(option for option in self.refused if option.needs))

    @property
    def common(self) -> tuple[Option, ...]:
        return tuple(option for option in self.usable if not option.group)

    def folds(self, with_refused: bool) -> dict[str, list[Option]]:
        """The groups that have a usable move. A refused move goes last in its own, or else in `NOT_NOW`."""
        folded = [option for option in self.usable if option.group]
        folds: dict[str, list[Option]] = {name: [] for name in sorted({option.group for option in folded})}
        for option in folded:
            folds[option.group].append(option)
        for option in self.refused:
            if with_refused and not option.needs:
                folds.setdefault(option.group if option.group in folds else NOT_NOW, []).append(option)
        return folds


@dataclass(frozen=True)
class Reacting:
    """A fighter that a question is put to, out of its turn. `label` is what its second choice comes to."""

    id: FighterId
    name: str
    text: str
    label: str


@dataclass(frozen=True)
class Asked:
    """A decision has `choices`. A roll has `sides` (0 for a bead), and may take `totals` instead of faces."""

    text: str
    seat: SeatId
    choices: dict[str, str]
    may_stand: bool
    notation: str
    sides: tuple[int, ...]
    totals: tuple[str, ...]
    advice: str = ""
    reacting: tuple[Reacting, ...] = ()
    """If there are several, one answer can serve them `together`."""
    title: str = ""


@dataclass(frozen=True)
class Grid:
    columns: tuple[str, ...]
    now: int
    rows: dict[FighterId, tuple[str, ...]]


@dataclass(frozen=True)
class Page:
    title: str
    paragraphs: tuple[str, ...]
    mood: str
    choices: tuple[str, ...]


@dataclass(frozen=True)
class Rollable:
    """A check that a fighter can roll. A `secret` one is the GM's alone."""

    name: str
    detail: str
    group: str
    inputs: tuple[Blank, ...] = field(hash=False)
    secret: bool


@dataclass(frozen=True)
class Roller:
    """`success`, `margin` and `words` are empty until it has rolled, and if the result is secret."""

    fighter: FighterId
    name: str
    waiting: bool = False
    yours: Rollable | None = None
    """What to give `make-roll`, while the roll is this seat's to begin."""
    success: bool | None = None
    margin: int | None = None
    words: str = ""
    dice: tuple[Dice, ...] = ()


@dataclass(frozen=True)
class RollCard:
    """A roll that the GM `asked` for, or that someone made from a sheet. The best result comes first."""

    id: int
    check: str
    terms: tuple[str, ...]
    asked: bool
    secret: bool
    rollers: tuple[Roller, ...]


@dataclass(frozen=True)
class Shown:
    """A handout."""

    name: str
    text: str
    picture: str
    holders: tuple[str, ...]
    """For the GM: the ids of the seats that have it, or "everyone"."""


@dataclass(frozen=True)
class View:
    name: str
    rulebook: str
    step: str
    you: Person
    own_dice: bool
    people: tuple[Person, ...]
    clock: str
    begun: bool
    over: bool
    winner: str | None
    notices: tuple[str, ...]
    order: tuple[FighterId, ...]
    when: dict[FighterId, str]
    """Headings for places in the `order`."""
    chart: Grid | None
    scene: Page | None
    fighters: tuple[Fighter, ...]
    waiting_for: tuple[str, ...]
    under_way: Line | None
    question: Asked | None
    menus: tuple[Menu, ...]
    can: tuple[str, ...]
    """Which of `undo`, `redo`, `cancel`, `play-on` and `fight-on` would now be accepted."""
    log: tuple[Line, ...]
    """The latest entries, newest first."""
    reversible: dict[str, str] = field(default_factory=dict)
    """For the GM: what `undo` would take back, and what `redo` would put back."""
    rolls: tuple[RollCard, ...] = ()
    """Newest first."""
    setting: Shown | None = None
    """The handout that is the scene."""
    held_up: Shown | None = None
    """The handout that this seat is being shown."""
