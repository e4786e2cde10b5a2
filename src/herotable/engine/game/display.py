"""What a rulebook declares about a fight or a sheet, for pages and terminals to draw."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from herotable.engine.working import FighterId, Told


class Bar(NamedTuple):
    label: str
    value: int
    full: int


class Stat(NamedTuple):
    label: str
    value: int | str


class Card(NamedTuple):
    """A fighter at a glance. `conditions` and `out` are public; bars, stats and notes are its numbers.

    No text here names another fighter, who may be hidden. `summoner` brought this one into the fight.
    """

    id: FighterId
    name: str
    side: str
    bars: tuple[Bar, ...] = ()
    stats: tuple[Stat, ...] = ()
    conditions: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    out: bool = False
    summoner: FighterId | None = None


class Chart(NamedTuple):
    """A grid of who acts when, with a short mark in each cell. Everyone sees it."""

    columns: tuple[str, ...]
    now: int
    rows: Mapping[FighterId, tuple[str, ...]]


class Scene(NamedTuple):
    """Prose that everyone reads in place of the fight. The GM's common moves are its choices."""

    title: str
    paragraphs: tuple[str, ...]
    mood: str = ""
    choices: tuple[str, ...] = ()
    """Their labels, for the seats that do not turn the pages."""


class Board(NamedTuple):
    """The fight as a whole: its time, the order of play, and notices such as the range."""

    clock: str
    order: tuple[FighterId, ...]
    notices: tuple[Told, ...] = ()
    chart: Chart | None = None
    scene: Scene | None = None
    when: Mapping[FighterId, str] = {}
    """A heading for a fighter's place in the order, such as "Seg. 4". Everyone sees it."""
    ready: tuple[FighterId, ...] = ()
    """Those who may step in at any time, though the fight does not wait for them."""


class Section(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[int | str, ...], ...]
    unabridged: frozenset[int] = frozenset()
    """The rows that a small printed sheet gives whole, because no book has their text."""
    tab: str = ""
    """The tab that it shares at a table, which may be "Stats" or "Manage". By default it has its own."""
    dice: Mapping[str, str] = {}
    """What a row's button rolls, as it would be typed into the chat, by the row's name."""


class Appraisal(NamedTuple):
    """A sheet worked out: `facts` for `herotable sheet --json`, the rest for people."""

    tagline: str
    stats: tuple[Stat, ...]
    sections: tuple[Section, ...]
    facts: Mapping[str, Any]
    remarks: tuple[str, ...] = ()
    """What its player and the GM should be told when it joins a table."""


class Offer(NamedTuple):
    """An entry in a catalogue. Buying it adds its name to a list on the sheet."""

    name: str
    kind: str
    cost: int
    text: str
    refusal: str | None = None
