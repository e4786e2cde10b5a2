"""All that a table is after one step. It is stored whole, so an old game is never replayed."""

from collections.abc import Mapping
from typing import Any, Final, Literal, NamedTuple

from pydantic import Field

from herotable.engine import saving
from herotable.engine.drivers.live import Answer
from herotable.engine.errors import Malformed
from herotable.engine.game.checks import Verdict
from herotable.engine.game.effects import Effects
from herotable.engine.game.moves import Action, Value
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.terrain import ThingKind
from herotable.engine.models import Sheet
from herotable.engine.working import GM, FighterId, Rolled, Told, Working
from herotable.formats import figures

SeatId = str
Role = Literal["gm", "player", "spectator"]

GM_SEAT: Final[SeatId] = "gm"
TV_SEAT: Final[SeatId] = "tv"

MAX_NOTE = 10_000


class Seat(NamedTuple):
    id: SeatId
    name: str
    role: Role
    own_dice: bool = False
    steps: int = 0
    """How many steps this seat has made."""


SPECTATOR = Seat(TV_SEAT, "Spectators", "spectator")


class Casting(NamedTuple):
    """Who plays a fighter, and what is secret about it. The `party` goes on from fight to fight."""

    name: str
    seat: SeatId = GM_SEAT
    computer: str = ""
    party: bool = False
    hidden: bool = False
    secret_numbers: bool = True
    secret_rolls: bool = True
    since: int = 0
    """The step at which it joined."""
    public_id: str = ""
    """What players know it by. It is a number given when they first see it, so it tells them nothing."""
    brought_by: SeatId = ""
    flags: tuple[str, ...] = ()
    """What its player brought or changed beyond the table's rules, until the GM accepts it."""
    portrait: str = ""
    """The digest of its token's picture."""
    figure: str = ""
    """The one chosen for it, as `formats.figures` writes it."""
    excused: tuple[str, ...] = ()
    """The breaches of the budget and caps that the GM has accepted."""

    @property
    def drawn_as(self) -> str:
        return self.figure or figures.ready_made(self.name)

    @property
    def claimable(self) -> bool:
        return self.party and self.seat == GM_SEAT and not self.hidden


class Known(NamedTuple):
    """What players now know a fighter as, whatever an old line of the log called it."""

    public_id: str
    name: str


class Standing(NamedTuple):
    """An answer given once for all: for this fight, or for good."""

    title: str
    choice: str
    label: str
    lasting: bool


REACTIONS: Final = "reactions"
"""The key of the standing answer that says who makes all of a fighter's reactions that have no other."""


class Habits(NamedTuple):
    standing: Mapping[str, Standing] = {}
    inputs: Mapping[str, Value] = {}
    by_target: Mapping[FighterId, Mapping[str, Value]] = {}
    """The inputs that are kept apart for each target, such as a range."""
    last: Action | None = None
    """Its own or its mob's last move at one target, without modifiers. The id is as the seat knew it."""


class Pending(NamedTuple):
    action: Action
    answers: tuple[Answer, ...] = ()
    early: tuple[Answer, ...] = ()
    """Answers that wait for their questions: given with another fighter's, or set aside by an upgrade."""


TIME_PASSING = Action(GM, "")
"""What follows each action and edit. It is no move, but it can pause as one does."""


class Recruits(NamedTuple):
    sheet: Any
    number: int
    side: str
    casting: Casting
    rebalanced: tuple[str, ...] = ()
    """What Rebalance has changed in a prepared group, in words."""


class Encounter(NamedTuple):
    name: str
    notes: str = ""
    recruits: tuple[Recruits, ...] = ()
    played: bool = False
    map: Battlefield | None = None
    """As `maps.staging` keeps it."""
    drawn: int | None = None
    """The last step that changed its map, and can be taken back."""
    things: tuple[ThingKind, ...] = ()
    """Those that have no place on a map."""


class Revision(NamedTuple):
    """A prepared encounter as it was before a change that can be put back."""

    name: str
    notes: str = ""
    recruits: tuple[Recruits, ...] = ()
    played: bool = False
    map: Battlefield | None = None
    became: Encounter | None = None
    """None if all of this was dropped."""
    done: str = ""
    """What the change was, unless it was a removal."""
    things: tuple[ThingKind, ...] = ()

    @property
    def was(self) -> Encounter:
        return Encounter(self.name, self.notes, self.recruits, self.played, self.map, things=self.things)


class Attempt(NamedTuple):
    """One fighter's part in a call. It keeps the `casting` as it was when the dice fell."""

    fighter: FighterId
    casting: Casting
    inputs: Mapping[str, Value] = {}
    begun: bool = False
    answers: tuple[Answer, ...] = ()
    verdict: Verdict | None = None
    dice: tuple[Rolled, ...] = ()


class Call(NamedTuple):
    """A check that the GM has `asked` for, or that someone makes from a sheet."""

    id: int
    """Secret ones count down from 0, so that the others leave no gaps."""
    check: str
    group: str
    terms: Mapping[str, Value]
    attempts: tuple[Attempt, ...]
    secret: bool = False
    asked: bool = True


class Content(Sheet):
    """What a handout shows. As a sheet is, it is stored once, by digest."""

    text: str = Field("", max_length=MAX_NOTE)
    picture: str = ""


class Handout(NamedTuple):
    content: Content
    public: bool = False
    holders: tuple[SeatId, ...] = ()
    """Those who were shown it by themselves."""
    up: tuple[SeatId, ...] = ()
    """Those on whose screens it is held up now."""
    scene: bool = False


class Proposal(NamedTuple):
    """A sheet that a player has asked the GM for."""

    sheet: Any
    since: int
    """Its fighter's, because ids are used again."""
    replaced: str = ""
    """Once approved, the digest of the sheet before it. If Undo brings that back, it waits again."""


class TableState(NamedTuple):
    name: str
    fight: Any
    pending: Pending | None = None
    seats: Mapping[SeatId, Seat] = {GM_SEAT: Seat(GM_SEAT, "The GM", "gm"), TV_SEAT: SPECTATOR}
    cast: Mapping[FighterId, Casting] = {}
    offstage: Mapping[str, Casting] = {}
    """The castings of those whom an undo or redo took away, for when they come back."""
    habits: Mapping[FighterId, Habits] = {}
    encounters: tuple[Encounter, ...] = ()
    dropped: tuple[Revision, ...] = ()
    """The last changes to encounters that can be put back, newest first."""
    joined: int = 0
    """How many players have ever sat down."""
    plays: int = 0
    """How many steps have moved the game on for all to see."""
    undo: int | None = None
    """The last step that changed the game and still stands."""
    redo: tuple[int, ...] = ()
    conditions: Mapping[FighterId, Effects] = {}
    """The GM's own, by fighter."""
    votes: Mapping[SeatId, tuple[int, int]] = {}
    """Each player's last vote on a page: the `plays` at which it was cast, and the choice's number."""
    introduced: int = 0
    """How many public ids have been given."""
    known_as: Mapping[str, Known] = {}
    """For those who were renamed in sight, by `naming.appearance`."""
    calls: tuple[Call, ...] = ()
    handouts: tuple[Handout, ...] = ()
    proposals: Mapping[FighterId, Proposal] = {}

    def step_for(self, seat: SeatId) -> str:
        """What a request names as the step that it was made against.

        A plain count of steps would betray whispers and secret edits, and a chat line would void
        someone else's tap. This changes only with open play and with the seat's own steps.
        """
        return f"{self.plays}.{self.seats[seat].steps}"


EntryKind = Literal["action", "roll", "note", "chat", "journal"]


class Entry(NamedTuple):
    """One line of the log. It keeps the cast as it then was, so a later reveal uncovers nothing old."""

    kind: EntryKind
    working: tuple[Working, ...]
    cast: Mapping[FighterId, Casting] = {}
    audience: tuple[SeatId, ...] = ()
    """The only seats, besides the GM's, that may see it. Empty means no such limit."""


BeatKind = Literal[
    "begin", "foes", "blow", "result", "success", "failure", "scene", "handout", "award", "recap"
]


class Beat(NamedTuple):
    """Something that everyone saw, and that a recap may tell. The heavier, the likelier."""

    kind: BeatKind
    told: Told
    cast: Mapping[FighterId, Casting]
    weight: int
    at: int
    """Seconds since 1970."""


class Record(NamedTuple):
    """What one step added to the log. An undo or redo names the step that it `reverses`."""

    number: int
    plays: int
    entries: tuple[Entry, ...]
    reverses: int | None = None
    undone: bool = False
    by: SeatId = GM_SEAT
    lost: tuple[int, ...] = ()
    """The damaged steps that the table went back past, so that what they logged no longer holds."""
    beats: tuple[Beat, ...] = ()


def load_state(book: AnyRulebook, data: Any, shelf: saving.Shelf) -> TableState:
    state = saving.load(TableState, data, shelf)

    def with_sheets(encounter: Encounter) -> Encounter:
        recruits = (
            r._replace(sheet=saving.load(book.sheet_type, r.sheet, shelf)) for r in encounter.recruits
        )
        return encounter._replace(recruits=tuple(recruits))

    state = state._replace(
        fight=saving.load(book.fight_type, state.fight, shelf),
        encounters=tuple(map(with_sheets, state.encounters)),
        proposals={
            fighter: its._replace(sheet=saving.load(book.sheet_type, its.sheet, shelf))
            for fighter, its in state.proposals.items()
        },
        dropped=tuple(
            r._replace(recruits=with_sheets(r.was).recruits, became=r.became and with_sheets(r.became))
            for r in state.dropped
        ),
    )
    seats = {GM_SEAT, TV_SEAT, *(casting.seat for casting in state.cast.values())}
    if not (state.cast.keys() >= set(book.fighters(state.fight)) and state.seats.keys() >= seats):
        raise Malformed("The table's fighters and seats do not agree.")
    return state
