"""A write-up's characteristics: as a table with its columns in any order, in pairs, or a cell to a line."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from herotable.rulebooks.hero.building.writeups.phrases import pattern
from herotable.rulebooks.hero.catalogue import catalogue

_AMOUNT = r"""-?\d{1,5}(?:\.\d+| 1/2)? ?(?:"|m\b)?"""
_CELL = rf"[(\[]?{_AMOUNT}(?:-(?!\d))?(?: ?[/+] ?\d[\d.]*(?: 1/2)?(?:\"|m\b|-)?)*(?: pts)?[])]?(?![\w%])"
_COLUMNS = {
    **dict.fromkeys(("val", "value", "score"), "value"),
    **dict.fromkeys(("char", "cha", "characteristic", "stat"), "name"),
    **dict.fromkeys(("cost", "points", "pts"), "cost"),
    **dict.fromkeys(("base", "max", "total"), "other"),
    **dict.fromkeys(("roll", "notes", "note"), ""),
}
_IN_NOTES = ("OCV", "DCV", "OMCV", "DMCV")


class Stat(NamedTuple):
    id: str
    value: str
    """As written, such as `8/14` or `12m`."""
    cost: str = ""
    notes: str = ""
    headed: bool = True
    """Whether a heading said which number is the cost."""


class Block(NamedTuple):
    last: int
    stats: tuple[Stat, ...]


@cache
def _ids() -> dict[str, str]:
    entries = (entry for edition in (5, 6) for entry in catalogue(edition).of_kind("characteristic"))
    return {name.lower(): entry.id for entry in entries for name in entry.names} | {
        "flight": "FLIGHT",
        "ecv": "ECV",
        "mcv": "MCV",
    }


@cache
def _name() -> str:
    return rf"(?<![a-z])({'|'.join(sorted(_ids(), key=len, reverse=True))})(?![a-z])"


def holds_table(line: str) -> bool:
    return len(row_starts(line)) >= 8


def row_starts(line: str) -> list[int]:
    """Where each row of a table begins, in a line that has lost its breaks."""
    starts: dict[str, int] = {}
    for found in re.finditer(
        r"(?<![^ ])\d{1,3}(?:/\d+)?[\"m]? ([A-Z]{2,4}|Running|Swimming|Leaping) ?(?=-?\d)", line
    ):
        id = _ids().get(found[1].lower())
        # A note on DEX may give OCV and DCV, with their values after them.
        if id and not (
            id in _IN_NOTES and re.search(r"CV:? $", line[max(0, found.start() - 6) : found.start()])
        ):
            starts.setdefault(id, found.start())
    return list(starts.values())


class Table:
    def __init__(self) -> None:
        self.columns: list[str] = []
        self.seen: set[str] = set()

    def take_heading(self, text: str) -> bool:
        columns = [_COLUMNS.get(word) for word in re.findall(r"\w+", text.lower())]
        if found := None not in columns and "name" in columns and "value" in columns:
            self.columns = [column or "" for column in columns]
        return found

    def read(self, text: str, *, among_abilities: bool) -> tuple[Stat, ...]:
        """Nothing, if the line is not a row of characteristics."""
        text = pattern(r"^(Movement|Characteristics|Stats|Combat):\s*").sub("", text)
        found: list[Stat] = []
        name_first = bool(pattern(_name()).match(text))
        several = self.columns.count("name") != 1 or name_first != (self.columns[0] == "name")
        while row := pattern(rf"((?:{_CELL}\s+){{0,3}}){_name()}[\s:=]*((?:{_CELL}\s*)*)").match(text):
            before, after, text = _cells(row[1]), _cells(row[3]), text[row.end() :]
            id = _ids()[row[2].lower()]
            if not (before or after) or name_first == bool(before) or (text[:1] == "+" and not after):
                text = row.string
                break
            if several and before and len(after) >= len(before) and self._begins_row(text, id):
                after, text = after[: -len(before)], f"{' '.join(after[-len(before) :])} {text}"
            found.append(self._stat(id, before, after, text))
            text = text.lstrip(" \t,;/")
            if not several:
                break
        if not found or self._is_ability(found, text, among_abilities):
            return ()
        self.seen.update(stat.id for stat in found)
        return (*found[:-1], found[-1]._replace(notes=text))

    def _begins_row(self, text: str, after: str) -> bool:
        name = pattern(rf"{_name()}(?! ?[:\[])").match(text)
        return bool(name) and name is not None and _ids()[name[1].lower()] not in (after, *self.seen)

    def _is_ability(self, found: list[Stat], rest: str, among_abilities: bool) -> bool:
        """`Flight 20m, x4 Noncombat` is a power, and `30 STR Telekinesis` another."""
        first = found[0]
        if first.id == "FLIGHT" and (rest or first.cost or among_abilities):
            return True
        unexplained = (
            bool(rest)
            and len(found) == 1
            and not first.cost
            and not self.columns
            and not pattern(r"[(\[-]|\d|Lift|Phases|Total|PER|PRE|[OE]CV").match(rest)
        )
        return unexplained or (
            among_abilities and (first.id in self.seen or (bool(rest) and len(found) == 1))
        )

    def _stat(self, id: str, before: list[str], after: list[str], rest: str) -> Stat:
        after = [cell for cell in after if not cell.rstrip(")]").endswith("-")]
        named = self.columns.index("name") if self.columns else -1
        if named == len(before):
            following = [column for column in self.columns[named + 1 :] if column]
            following = following[: following.index("name")] if "name" in following else following
            cells = dict(
                reversed([*zip(self.columns, before, strict=False), *zip(following, after, strict=False)])
            )
            if self.columns[-1] == "cost" and "" in self.columns:  # It stands beyond the notes.
                cells["cost"] = (rest.split() or after or [""])[-1]
            if "value" in cells:
                return Stat(id, cells["value"], cells.get("cost", ""))
        value, cost, *_ = *(reversed(before)), *after, "", ""
        return Stat(id, value, cost, headed=False)


def _cells(text: str) -> list[str]:
    return [found[0].strip() for found in pattern(_CELL).finditer(text)]


def blocks_of_cells(lines: list[str]) -> dict[int, Block]:
    """Tables whose values are not on the same lines as their names, by their first lines."""
    cells = [(at, line.strip()) for at, line in enumerate(lines) if line.strip()]
    blocks = dict(_across(cells))
    named = [n for n, (_, text) in enumerate(cells) if text.lower().rstrip(":") in _ids()]
    if len(named) >= 6:
        blocks |= _in_columns(cells, named) if named[1] == named[0] + 1 else _in_rows(cells, named)
    return blocks


def _across(cells: list[tuple[int, str]]) -> Iterator[tuple[int, Block]]:
    for (first, names), (last, values) in pairwise(cells):
        ids = [_ids().get(name.lower(), "") for name in names.split()] if len(names) < 200 else []
        if len(ids) > 2 and all(ids) and len(ids) == len(values.split()) == len(_cells(values)):
            yield first, Block(last, tuple(map(Stat, ids, _cells(values))))


def _numbers_from(cells: list[tuple[int, str]], start: int, step: int) -> list[int]:
    """The run of lone numbers from there, perhaps beyond a column's heading."""
    start += step * (0 <= start < len(cells) and cells[start][1].lower() in _COLUMNS)
    run = []
    while 0 <= start < len(cells) and pattern(_CELL).fullmatch(cells[start][1]):
        run.append(start)
        start += step
    return sorted(run)


def _in_columns(cells: list[tuple[int, str]], named: list[int]) -> dict[int, Block]:
    names = [n for count, n in enumerate(named) if n == named[0] + count]
    before, after = _numbers_from(cells, names[0] - 1, -1), _numbers_from(cells, names[-1] + 1, 1)
    runs = [run for run in (before, after) if len(run) == len(names)]
    if not runs:
        return {}
    if len(runs) == 2 and runs[0][0] and _COLUMNS.get(cells[runs[0][0] - 1][1].lower()) == "cost":
        runs.reverse()
    costs = [cells[n][1] for n in runs[1]] if len(runs) == 2 else [""] * len(names)
    ids = (_ids()[cells[n][1].lower().rstrip(":")] for n in names)
    spanned = [*names, *(n for run in runs for n in run)]
    first = min(spanned) - (min(spanned) > 0 and cells[min(spanned) - 1][1].lower() in _COLUMNS)
    stats = tuple(map(Stat, ids, (cells[n][1] for n in runs[0]), costs))
    return {cells[first][0]: Block(cells[max(spanned)][0], stats)}


def _in_rows(cells: list[tuple[int, str]], named: list[int]) -> dict[int, Block]:
    table, start = Table(), named[0] - len(_numbers_from(cells, named[0] - 1, -1))
    lead = min(named[0] - start, 2)
    table.take_heading(
        " ".join(text for _, text in cells[max(0, start - 7) : start] if text.lower() in _COLUMNS)
    )
    blocks = {}
    for name, following in zip(named, [*named[1:], len(cells) + lead], strict=True):
        near = following - name < 8 and following < len(cells)
        end = following - lead if near else name + 1 + len(_numbers_from(cells, name + 1, 1)[:2])
        row = cells[name - lead : end]
        if stats := table.read("\t".join(text for _, text in row), among_abilities=False):
            blocks[row[0][0]] = Block(row[-1][0], stats)
    return blocks
