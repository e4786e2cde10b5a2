"""Who fights whom under which rules: from sheets, the names of ready-mades, or an encounter file."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field

from herotable.engine import referee, registry
from herotable.engine.errors import Malformed, match_name, spelling
from herotable.engine.files import parse_toml, read_bytes, read_sheet
from herotable.engine.models import MAX_NAME, HouseRules, Model, Sheet
from herotable.engine.moves import BEGIN, Action, Value
from herotable.engine.referee import MAX_FIGHTERS
from herotable.engine.rulebook import AnyRulebook
from herotable.lab.players import SOLVED

MAX_SIDES = 12
FACE_TO_FACE = {"opening_range": 0}

_COUNTED = re.compile(r"([0-9]{1,9})\s*[x×]\s+(.+)", re.IGNORECASE)


class Side(NamedTuple):
    name: str
    sheets: tuple[Sheet, ...]


class Encounter(NamedTuple):
    """`begin` holds the inputs of the move that begins the fight, such as the opening range."""

    rulebook: str
    rules: HouseRules
    sides: tuple[Side, ...]
    begin: Mapping[str, Value] = {}

    @property
    def book(self) -> AnyRulebook:
        return registry.rulebook(self.rulebook)

    def set_up(self) -> tuple[Any, Action]:
        """The fight, and the action that begins it."""
        fight = referee.set_up(self.book, self.rules, self.sides)
        blanks = [blank.name for blank in referee.find_move(self.book, fight, BEGIN).inputs]
        inputs = {match_name(name, blanks, "way to begin"): value for name, value in self.begin.items()}
        return fight, referee.check(self.book, fight, BEGIN._replace(inputs=inputs))


class SideEntry(Model):
    name: str = Field("", max_length=MAX_NAME)
    fighters: tuple[str, ...] = Field(min_length=1, max_length=MAX_FIGHTERS)


class Plan(Model):
    """An encounter as it is written down. A fighter is a sheet's path or a ready-made: "3 x Thug"."""

    rulebook: str = ""
    rules: str = ""
    house_rules: dict[str, Any] = Field(default_factory=dict)
    begin: dict[str, Value] = Field(default_factory=dict)
    side: tuple[SideEntry, ...] = Field(min_length=2, max_length=MAX_SIDES)

    def encounter(self, folder: Path = Path()) -> Encounter:
        """Look the fighters up. Paths start from `folder`."""
        counted = [[_counted(entry) for entry in side.fighters] for side in self.side]
        if sum(count for side in counted for count, _ in side) > MAX_FIGHTERS:
            raise Malformed(f"A fight holds at most {MAX_FIGHTERS} fighters.")
        book, sheets = _look_up([name for side in counted for _, name in side], self.rulebook, folder)
        groups = [[sheets[name] for count, name in side for _ in range(count)] for side in counted]
        sides = named_sides(groups, [side.name for side in self.side])
        return Encounter(book.key, lab_rules(book, self.rules).changed(self.house_rules), sides, self.begin)


def lab_rules(book: AnyRulebook, preset: str | None = None) -> HouseRules:
    """The rules that the lab starts from: the table's, except that it opens as the duel solver does."""
    rules: HouseRules = book.rules_type.choose(preset, FACE_TO_FACE if book.key == SOLVED else {})
    return rules


def read_plan(path: Path) -> Plan:
    data = read_bytes(path)
    try:
        fields = parse_toml(data)
        if "side" not in fields:
            raise Malformed("An encounter needs a [[side]] for each side. If this is a sheet, give two.")
        return Plan.parse(fields)
    except Malformed as error:
        raise Malformed(f"{path.name}: {error}") from None


def named_sides(groups: Sequence[Sequence[Sheet]], names: Sequence[str] = ()) -> tuple[Side, ...]:
    """Sides under different names. One that is given none is named for its fighters."""
    sides: dict[str, tuple[Sheet, ...]] = {}
    for n, sheets in enumerate(groups):
        name = (names[n] if names else "") or _name_for(sheets)
        while name in sides:
            name = f"{name} {n + 1}"
        sides[name] = tuple(sheets)
    return tuple(Side(*side) for side in sides.items())


def _name_for(sheets: Sequence[Sheet]) -> str:
    first = sheets[0].name
    if len(sheets) == 1:
        return first
    return f"{len(sheets)} × {first}" if len(set(sheets)) == 1 else f"{first}’s side"


def ready_mades(book: AnyRulebook) -> dict[str, Sheet]:
    return {sheet.name: sheet for sheet in (*book.heroes(), *book.opponents())}


def changed(sheet: Sheet, path: str, value: str) -> Sheet:
    """`sheet` with one field changed. `path` is like `level`, or `attacks.1.dice` for the first attack."""

    def change(node: Any, steps: list[str]) -> Any:
        if not steps:
            return value
        step, *rest = steps
        if isinstance(node, dict):
            key = match_name(step, node, "field")
            return node | {key: change(node[key], rest)}
        if isinstance(node, list) and step in map(str, range(1, len(node) + 1)):
            return [change(item, rest) if str(n) == step else item for n, item in enumerate(node, 1)]
        raise Malformed(f"{sheet.name} has no “{path}”.")

    return sheet.parse(change(sheet.model_dump(mode="json"), path.split(".")))


def _counted(entry: str) -> tuple[int, str]:
    found = _COUNTED.fullmatch(entry)
    if found and not int(found[1]):
        raise Malformed(f"“{entry}” is nobody: a count is at least 1.")
    return (int(found[1]), found[2]) if found else (1, entry)


def _look_up(names: Sequence[str], rulebook: str, folder: Path) -> tuple[AnyRulebook, dict[str, Sheet]]:
    """Files settle which rulebook is meant. Without any, it is the one that has all these ready-mades."""
    filed = {name: read_sheet(folder / name.replace("\\", "/")) for name in names if _is_path(name)}
    books = [registry.rulebook(rulebook)] if rulebook else []
    for name, (book, _) in filed.items():
        if books and book is not books[0]:
            raise Malformed(
                f"All fighters must be of one rulebook: {name} is for {book.title}, not {books[0].title}."
            )
        books = [book]
    book = books[0] if books else _book_with(names)
    known = ready_mades(book)
    return book, {
        name: filed[name][1] if name in filed else known[match_name(name, known, "ready-made character")]
        for name in names
    }


def _is_path(name: str) -> bool:
    return bool(re.search(r"[/\\]|\.\w{2,5}$", name))


def _book_with(names: Sequence[str]) -> AnyRulebook:
    known = {book: list(ready_mades(book)) for book in registry.rulebooks()}
    everyone = [name for theirs in known.values() for name in theirs]
    wanted = {spelling(match_name(name, everyone, "ready-made character")) for name in names}
    books = [book for book, theirs in known.items() if wanted <= set(map(spelling, theirs))]
    if not books:
        raise Malformed(f"No one rulebook has all of {', '.join(dict.fromkeys(names))}.")
    if len(books) > 1:
        raise Malformed(f"Say which rulebook is meant: {' or '.join(book.key for book in books)}.")
    return books[0]
