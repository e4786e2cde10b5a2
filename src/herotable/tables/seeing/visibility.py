"""Who may know what. Everything is private unless something here says that it is visible."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from herotable.engine.dice.rolls import Face
from herotable.engine.game.moves import Action
from herotable.engine.referee import id_for
from herotable.engine.working import GM, FighterId, Rolled, Shown, Told
from herotable.tables.seeing.naming import as_now_known
from herotable.tables.state import SPECTATOR, Casting, Entry, EntryKind, Known, Record, Seat

NOBODY: FighterId = ""
"""Makes the rolls that belong to no fighter and are open to all."""

UNSEEN = "someone unseen"
OF_THE_UNSEEN = "an unseen figure's"


@dataclass(frozen=True)
class Dice:
    """A roll. `sides` has 0 for a bead; `notation` is empty where it would give a secret away."""

    label: str
    by: str
    notation: str
    faces: tuple[Face, ...]
    sides: tuple[int, ...]
    totals: tuple[tuple[str, int], ...]
    typed: bool


@dataclass(frozen=True)
class Sum:
    label: str
    op: str
    value: int | str


@dataclass(frozen=True)
class Row:
    """What an entry of the log says of one fighter, without the name that each sentence would begin with."""

    fighter: FighterId
    name: str
    sentences: tuple[str, ...]
    missed: bool = False
    """Whether the sentences that have the fact `hits` all give it as 0."""


@dataclass(frozen=True)
class Line:
    """An entry of the log: one plain line, and the working behind it.

    `headline` and `rows` tell the same as `text`, sorted by whom it befell.
    """

    kind: EntryKind
    text: str
    working: tuple[Dice | Sum, ...]
    private: bool = False
    undone: bool = False
    headline: str = ""
    rows: tuple[Row, ...] = ()
    actor: FighterId = ""
    """Whose action it was, if it was anyone's in sight."""
    about: tuple[FighterId, ...] = ()
    """Everyone in sight whom it names."""
    lost: bool = False
    """Whether it was `undone` by damage to the saved table."""

    @cached_property
    def _hash(self) -> int:
        return hash((self.text, self.working))

    def __hash__(self) -> int:
        return self._hash  # Every screen looks each line of its log up at every step.


@dataclass(frozen=True)
class Sight:
    seat: Seat
    cast: Mapping[FighterId, Casting]

    def owns(self, fighter: FighterId) -> bool:
        return self.seat.role == "gm" or (fighter in self.cast and self.cast[fighter].seat == self.seat.id)

    def sees(self, fighter: FighterId) -> bool:
        return (fighter in self.cast and not self.cast[fighter].hidden) or fighter == GM or self.owns(fighter)

    def knows(self, fighter: FighterId) -> bool:
        """Whether the fighter's numbers are open to this seat."""
        casting = self.cast.get(fighter)
        return self.owns(fighter) or bool(casting and not casting.hidden and not casting.secret_numbers)

    def knows_all(self, fighters: Iterable[FighterId]) -> bool:
        return all(map(self.knows, fighters))

    def sees_rolls(self, fighter: FighterId) -> bool:
        casting = self.cast.get(fighter)
        is_open = fighter == NOBODY or bool(casting and not casting.hidden and not casting.secret_rolls)
        return is_open or (self.owns(fighter) and not self.is_rolled_for(fighter))

    def is_rolled_for(self, fighter: FighterId) -> bool:
        """A hero's secret rolls are the GM's secret, which is kept from the hero's own player too."""
        casting = self.cast.get(fighter)
        return bool(casting and casting.party and casting.secret_rolls) and self.seat.role != "gm"

    def unseen(self) -> frozenset[FighterId]:
        return frozenset([f for f, casting in self.cast.items() if casting.hidden and not self.owns(f)])

    def id_of(self, fighter: FighterId) -> FighterId:
        """The id by which this seat knows a fighter. The fight's own would tell its first name."""
        if self.seat.role == "gm" or fighter not in self.cast:
            return fighter
        return self.cast[fighter].public_id or id_for(self.cast[fighter].name)

    def meant_by(self, id: FighterId) -> FighterId:
        """The fighter that this seat knows by this id or this name, or else an id that no fighter has."""
        if self.seat.role == "gm" or id == GM:
            return id
        seen = list(filter(self.sees, self.cast))
        by_id = (f for f in seen if self.id_of(f) == id)
        by_name = (f for f in seen if id_for(self.cast[f].name) == id)
        return next(chain(by_id, by_name), f"?{id}")

    def meant(self, action: Action) -> Action:
        return action._replace(
            actor=self.meant_by(action.actor), targets=tuple(map(self.meant_by, action.targets))
        )

    def name(self, fighter: FighterId) -> str:
        if fighter == GM:
            return "the GM"
        return self.cast[fighter].name if fighter in self.cast and self.sees(fighter) else UNSEEN

    def words(self, told: Told) -> str:
        text = told.worded(self.name).replace(f"{UNSEEN}'s", OF_THE_UNSEEN)
        return text[:1].upper() + text[1:] if text.startswith((UNSEEN, OF_THE_UNSEEN, "the GM")) else text

    def hears(self, told: Told) -> bool:
        return self.knows_all(told.reveals) and (not told.who or any(map(self.sees, told.who)))

    def dice(self, rolled: Rolled) -> Dice:
        is_open = rolled.by == NOBODY or self.knows_all((rolled.by, *rolled.reveals))
        by = "" if rolled.by in (NOBODY, GM) else self.name(rolled.by)
        notation = rolled.notation if is_open else ""
        return Dice(rolled.label, by, notation, rolled.faces, rolled.sides, rolled.totals, rolled.typed)


def line_for(seat: Seat, entry: Entry, known_as: Mapping[str, Known] = {}) -> Line | None:
    """An entry as `seat` may read it, or None if nothing of it is for them."""
    if entry.audience and seat.role != "gm" and seat.id not in entry.audience:
        return None
    sight = Sight(seat, as_now_known(entry.cast, known_as) if known_as and seat.role != "gm" else entry.cast)
    heard: list[Told] = []
    working: list[Dice | Sum] = []
    rolled_unseen: set[FighterId] = set()
    for item in entry.working:
        if not isinstance(item, Rolled) and rolled_unseen.intersection(item.reveals):
            continue  # The arithmetic that follows a secret roll would give it away.
        if (
            isinstance(item, Told)
            and set(item.who) <= rolled_unseen
            and any(map(sight.is_rolled_for, item.who))
        ):
            continue  # So would what came of it, unless that befalls someone else.
        if isinstance(item, Told) and sight.hears(item):
            heard.append(item)
        elif isinstance(item, Shown) and sight.knows_all(item.reveals):
            label = item.label.replace("{0}", sight.name(item.reveals[0])) if item.reveals else item.label
            working.append(Sum(label, item.op, item.value))
        elif isinstance(item, Rolled) and sight.sees_rolls(item.by):
            working.append(sight.dice(item))
        elif isinstance(item, Rolled):
            rolled_unseen.add(item.by)
    if not heard:
        return None
    text, first = " ".join(map(sight.words, heard)), heard[0]
    headline, rows = _by_target(sight, heard) if entry.kind == "action" else (text, ())
    chosen = entry.kind == "action" and not first.opens_line
    return Line(
        entry.kind,
        text,
        tuple(working),
        private=seat.role != "spectator" and not in_the_open([entry]),
        headline=headline,
        rows=rows,
        actor=next(map(sight.id_of, _in_sight(sight, first.who[:1])), "") if chosen else "",
        about=tuple(dict.fromkeys(sight.id_of(f) for told in heard for f in _in_sight(sight, told.who))),
    )


def _in_sight(sight: Sight, fighters: Iterable[FighterId]) -> list[FighterId]:
    return [fighter for fighter in fighters if fighter in sight.cast and sight.sees(fighter)]


def _by_target(sight: Sight, heard: Sequence[Told]) -> tuple[str, tuple[Row, ...]]:
    """The first sentence leads. Each other goes to the fighter whom it names, or follows the one before."""
    actor = heard[0].who[:1]
    headline = [sight.words(heard[0])]
    rows: dict[FighterId, list[str]] = {}
    hits: dict[FighterId, bool] = {}
    subject: FighterId | None = None
    for told in filter(lambda told: told.text, heard[1:]):
        named = _in_sight(sight, told.who)
        goes_on = not rows and told.who[:1] == actor and "{1}" in told.text  # It says more of the same deed.
        goes_on |= not rows and told.text == heard[0].text and len(told.who) == 1  # Another does likewise.
        if (others := [fighter for fighter in named if fighter not in actor]) and not goes_on:
            subject = others[0]
        elif named and rows and told.text.startswith("{0}"):
            subject = named[0]
        if subject is None:
            headline.append(sight.words(told))
            continue
        said = rows.setdefault(subject, [])
        if "hits" in told.facts:
            hits[subject] = hits.get(subject) or bool(told.facts["hits"])
        if told == heard[0]:
            said.append("Again:")  # The next blow of the same attack.
            continue
        sentence = _without_name(sight, told) if told.who[:1] == (subject,) else sight.words(told)
        if not _says_nothing_again(sentence, said):
            said.append(sentence)
    missed = {fighter for fighter, hit in hits.items() if not hit}
    *caught, last = [sight.name(fighter) for fighter in rows if fighter not in (*actor, *missed)] or [""]
    if caught and set(heard[0].who) == set(actor) and not heard[0].opens_line:
        headline.append(f"It reaches {', '.join(caught)} and {last}.")  # It was aimed at a place.
    befell = (Row(sight.id_of(f), sight.name(f), tuple(said), f in missed) for f, said in rows.items())
    return " ".join(headline), tuple(befell)


def _without_name(sight: Sight, told: Told) -> str:
    if told.text.startswith("{0}'s {"):  # A power or a characteristic, which can begin the sentence.
        return sight.words(told._replace(text=told.text.removeprefix("{0}'s ")))
    if not told.text.startswith("{0} "):
        return sight.words(told)
    rest = told.text.removeprefix("{0} ").removeprefix("is ")
    return sight.words(told._replace(text=rest[:1].upper() + rest[1:]))


def _says_nothing_again(sentence: str, said: Sequence[str]) -> bool:
    """A second "no damage", as from the knockback after a harmless blast, tells nothing."""
    _, no, what = f" {sentence.lower()}".partition(" no ")
    return bool(no) and any(f" {earlier.lower()}".endswith(no + what) for earlier in said)


def in_the_open(entries: Iterable[Entry]) -> bool:
    return any(
        isinstance(item, Told) and Sight(SPECTATOR, entry.cast).hears(item)
        for entry in entries
        if not entry.audience
        for item in entry.working
    )


def lines_for(seat: Seat, record: Record, known_as: Mapping[str, Known] = {}) -> list[Line]:
    return [line for entry in record.entries if (line := line_for(seat, entry, known_as))]


class Fates:
    """Which steps no longer hold, learnt from the later ones, newest first."""

    def __init__(self, newest_first: Iterable[Record] = ()) -> None:
        self._undone: dict[int, bool] = {}
        self._lost: set[int] = set()
        for record in newest_first:
            if record.reverses is not None or record.lost:
                self.learn(record)

    @property
    def struck(self) -> set[int]:
        return self._lost.union(step for step, undone in self._undone.items() if undone)

    def learn(self, record: Record) -> None:
        # An undo counts for nothing if it was lost itself, or has been reversed since.
        if record.number in self._lost or record.reverses in self._undone:
            return
        if record.reverses is not None:
            self._undone[record.reverses] = record.undone
        self._lost.update(record.lost)

    def holds(self, step: int) -> bool:
        return step not in self._lost and not self._undone.get(step)

    def marked(self, line: Line, step: int) -> Line:
        lost = step in self._lost and line.kind != "chat"
        return replace(line, undone=True, lost=lost) if lost or self._undone.get(step) else line


def log_for(seat: Seat, newest_first: Iterable[Record], known_as: Mapping[str, Known] = {}) -> Iterator[Line]:
    fates = Fates()
    for record in newest_first:
        fates.learn(record)
        for line in reversed(lines_for(seat, record, known_as)):
            yield fates.marked(line, record.number)
