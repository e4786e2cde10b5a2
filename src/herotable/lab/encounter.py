"""Who fights whom under which rules: from sheets, the names of ready-mades, or an encounter file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field, field_validator

from herotable.engine import referee, registry
from herotable.engine.errors import Malformed, match_name, spelling
from herotable.engine.files import parse_toml, read_bytes
from herotable.engine.game.moves import BEGIN, Action, Value
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.terrain import Terrain
from herotable.engine.models import MAX_NAME, HouseRules, Model, Sheet
from herotable.engine.referee import MAX_FIGHTERS
from herotable.formats.maps.shipped import SHIPPED, shipped
from herotable.formats.maps.staging import staged
from herotable.formats.sheet_files import read_sheet

LETTERS = "abcdefghijkl"
"""What flags and forms call the sides."""
MAX_SIDES = len(LETTERS)

OPEN_GROUND = "open"
MAPS = (OPEN_GROUND, *SHIPPED)

Fighter = Sheet | str | Path
"""A sheet, its file, or a ready-made's name. A string may start with a count: "3 x Thug"."""

_COUNTED = re.compile(r"([0-9]{1,9})\s*[x×]\s+(.+)", re.IGNORECASE)
_LIKE_A_PATH = re.compile(r"[/\\]|\.\w{2,5}$")


class Side(NamedTuple):
    name: str
    sheets: tuple[Sheet, ...]


class Encounter(NamedTuple):
    """`begin` holds the inputs of the move that begins the fight, such as the opening range."""

    rulebook: str
    rules: HouseRules
    sides: tuple[Side, ...]
    begin: Mapping[str, Value] = {}
    map: Battlefield | None = None

    @classmethod
    def of(
        cls,
        *sides: Fighter | Sequence[Fighter],
        rulebook: str = "",
        rules: str = "",
        house_rules: Mapping[str, object] = {},
        begin: Mapping[str, Value] = {},
        names: Sequence[str] = (),
        folder: Path = Path(),
    ) -> "Encounter":
        """Each side is one fighter or several. `rules` names a preset, and paths start from `folder`."""
        listed = [[side] if isinstance(side, Fighter) else side for side in sides]
        if not (2 <= len(listed) <= MAX_SIDES and all(listed)):
            raise Malformed(f"An encounter has 2 to {MAX_SIDES} sides, each with a fighter or more.")
        counted = [[counted_in(fighter) for fighter in side] for side in listed]
        if sum(count for side in counted for count, _ in side) > MAX_FIGHTERS:
            raise Malformed(f"A fight holds at most {MAX_FIGHTERS} fighters.")
        book, sheets = _look_up([fighter for side in counted for _, fighter in side], rulebook, folder)
        groups = [[sheets[fighter] for count, fighter in side for _ in range(count)] for side in counted]
        return cls(book.key, lab_rules(book, rules).changed(house_rules), named_sides(groups, names), begin)

    @classmethod
    def read(cls, path: str | Path) -> "Encounter":
        """The encounter in a TOML file."""
        return read_encounter_file(Path(path)).encounter(Path(path).parent)

    @property
    def book(self) -> AnyRulebook:
        return registry.rulebook(self.rulebook)

    def on_map(self, name: str | Path, folder: Path = Path()) -> "Encounter":
        """The same on a map: `open`, one that ships, or a Universal VTT file. "" is none."""
        return self._replace(map=_battlefield(str(name), folder) if name else None)

    def set_up(self) -> tuple[Any, Action]:
        """The fight, and the action that begins it."""
        fight = referee.set_up(self.book, self.rules, self.sides)
        fight = staged(self.book, fight, self.map) if self.map else fight
        blanks = [blank.name for blank in referee.find_move(self.book, fight, BEGIN).inputs]
        inputs = {match_name(name, blanks, "way to begin"): value for name, value in self.begin.items()}
        return fight, referee.check(self.book, fight, BEGIN._replace(inputs=inputs))


class SideEntry(Model):
    name: str = Field("", max_length=MAX_NAME)
    fighters: tuple[str, ...] = Field(min_length=1, max_length=MAX_FIGHTERS)

    @field_validator("fighters", mode="before")
    @classmethod
    def _one_needs_no_list(cls, fighters: Any) -> Any:
        return [fighters] if isinstance(fighters, str) else fighters


class EncounterFile(Model):
    """An encounter as it is written down. A fighter is a sheet's path or a ready-made: "3 x Thug"."""

    rulebook: str = ""
    rules: str = ""
    map: str = ""
    house_rules: dict[str, Any] = Field(default_factory=dict)
    begin: dict[str, Value] = Field(default_factory=dict)
    side: tuple[SideEntry, ...] = Field(min_length=2, max_length=MAX_SIDES)

    def encounter(self, folder: Path = Path()) -> Encounter:
        """Look the fighters up. Paths start from `folder`."""
        return Encounter.of(
            *(side.fighters for side in self.side),
            names=[side.name for side in self.side],
            folder=folder,
            **self.model_dump(exclude={"side", "map"}),
        ).on_map(self.map, folder)


def lab_rules(book: AnyRulebook, preset: str | None = None) -> HouseRules:
    """The rules that the lab starts from."""
    rules: HouseRules = book.rules_type.choose(preset, book.analysis.house_rules)
    return rules


def read_encounter_file(path: Path) -> EncounterFile:
    data = read_bytes(path)
    try:
        fields = parse_toml(data)
        if "side" not in fields:
            raise Malformed("An encounter needs a [[side]] for each side. If this is a sheet, give two.")
        return EncounterFile.parse(fields)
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


def is_path(fighter: str) -> bool:
    return bool(_LIKE_A_PATH.search(fighter))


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


def changes_between(old: Sheet, new: Sheet) -> dict[str, str]:
    """The values by path that `changed` would need to make `new`, whose lists are as long as `old`'s."""

    def leaves(node: Any, path: str) -> Iterator[tuple[str, Any]]:
        if not isinstance(node, dict | list):
            yield path.removeprefix("."), node
            return
        for step, item in node.items() if isinstance(node, dict) else enumerate(node, 1):
            yield from leaves(item, f"{path}.{step}")

    unseen = set(old.fields_marked("hidden"))
    was, now = (dict(leaves(sheet.model_dump(mode="json", exclude=unseen), "")) for sheet in (old, new))
    return {path: str(value) for path, value in now.items() if path in was and was[path] != value}


def counted_in(fighter: Fighter) -> tuple[int, Fighter]:
    found = _COUNTED.fullmatch(fighter) if isinstance(fighter, str) else None
    if found and not int(found[1]):
        raise Malformed(f"“{fighter}” is nobody: a count is at least 1.")
    return (int(found[1]), found[2]) if found else (1, fighter)


def _look_up(
    fighters: Sequence[Fighter], rulebook: str, folder: Path
) -> tuple[AnyRulebook, dict[Fighter, Sheet]]:
    """Sheets settle which rulebook is meant. Without any, it is the one that has all these ready-mades."""
    names = [f for f in fighters if isinstance(f, str) and not is_path(f)]
    book = registry.rulebook(rulebook) if rulebook else None
    sheets: dict[Fighter, Sheet] = {}
    for fighter in dict.fromkeys(f for f in fighters if f not in names):
        own, sheet = _opened(fighter, folder)
        if book and own is not book:
            raise Malformed(
                f"All fighters must be of one rulebook: {sheet.name} is for {own.title}, not {book.title}."
            )
        book, sheets[fighter] = own, sheet
    book = book or _book_with(names)
    known = ready_mades(book) if names else {}
    return book, sheets | {name: known[match_name(name, known, "ready-made character")] for name in names}


def _battlefield(name: str, folder: Path) -> Battlefield:
    if not (is_path(name) or name.lower().endswith("vtt")):
        key = match_name(name, MAPS, "map")
        return Battlefield(Terrain() if key == OPEN_GROUND else shipped(key))
    from herotable.formats.maps.bringing import bring
    from herotable.formats.maps.uvtt import MAX_UVTT

    brought = bring(read_bytes(folder / name.replace("\\", "/"), MAX_UVTT))
    return Battlefield(brought.terrain, opened=brought.opened)


def _opened(fighter: Fighter, folder: Path) -> tuple[AnyRulebook, Sheet]:
    if isinstance(fighter, Sheet):
        books = map(registry.rulebook, registry.rulebook_keys())
        return next(book for book in books if isinstance(fighter, book.sheet_type)), fighter
    # An encounter written on Windows opens anywhere.
    return read_sheet(folder / (fighter.replace("\\", "/") if isinstance(fighter, str) else fighter))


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
