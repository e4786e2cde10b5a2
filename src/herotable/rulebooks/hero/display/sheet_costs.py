"""What a sheet cost, for people and for `herotable sheet --json`."""

from collections.abc import Iterator, Mapping
from typing import Any

from herotable.engine.game.display import Section, Stat
from herotable.rulebooks.hero.building.characteristics import Body
from herotable.rulebooks.hero.building.costs import Cost, costs_of, plain
from herotable.rulebooks.hero.building.writeups.wording import line_of
from herotable.rulebooks.hero.character.build import SECTIONS, Build
from herotable.rulebooks.hero.character.sheet import Sheet

_TOTALLED = tuple(section for section in SECTIONS if section != "equipment")


def points_stat(sheet: Sheet) -> Stat:
    if not sheet.build:
        return Stat("Points", "not costed")
    total = plain(costs_of(sheet.build).total)
    return Stat("Points", f"{total} before changes by hand" if sheet.edited else str(total))


def cost_remarks(sheet: Sheet) -> Iterator[str]:
    if sheet.edited:
        yield "Its numbers were changed by hand after it was built. Those changes are not costed."


def cost_sections(sheet: Sheet) -> tuple[Section, ...]:
    return tuple(section for section in _sections(sheet.build) if section.rows) if sheet.build else ()


def _sections(build: Build) -> Iterator[Section]:
    costs, values = costs_of(build), Body(build).bought()
    for section in SECTIONS:
        # Most characteristics are not bought at all, and a blank list is only a gap in Hero Designer.
        lines = [line for line in costs.lines(section) if line.cost or _is_listed(line)]
        paid = f"{plain(costs.points(section))} points" if section in _TOTALLED else "not paid for in points"
        title = f"Costs: {section.replace('_', ' ')}, {paid}"
        rows = [_row(line, values) for line in lines]
        columns = ("Bought", "Active", "Cost", *(["Note"] if any(row[-1] for row in rows) else []))
        yield Section(title, columns, tuple(row[: len(columns)] for row in rows), tab="Manage")


def _is_listed(line: Cost) -> bool:
    return line.priced.section != "characteristics" and line.priced.bought.id != "LIST"


def _row(line: Cost, values: Mapping[str, int]) -> tuple[str, ...]:
    priced, bought = line.priced, line.priced.bought
    differs = bought.stated is not None and bought.stated != line.cost and priced.section != "equipment"
    notes = (
        f"in {priced.holder.name}" if priced.holder and priced.holder.bought.id != "LIST" else "",
        f"priced as its source states: {', '.join(line.as_stated)}" if line.as_stated else "",
        "" if priced.has_price or bought.stated is not None else "nothing says what its levels cost",
        f"its write-up says {bought.stated:g}" if differs else "",
    )
    return (
        line_of(priced, values),
        str(plain(line.active)),
        str(plain(line.cost)),
        "; ".join(filter(None, notes)),
    )


def cost_facts(sheet: Sheet) -> dict[str, Any]:
    return {"costs": _facts(sheet.build) | {"edited": sheet.edited}} if sheet.build else {}


def _facts(build: Build) -> dict[str, Any]:
    costs = costs_of(build)
    return {
        "total": plain(costs.total),
        "sections": {section: plain(costs.points(section)) for section in _TOTALLED},
        "abilities": [
            {
                "name": line.priced.name,
                "section": section,
                "active": plain(line.active),
                "real": plain(line.real),
                "cost": plain(line.cost),
                "as_stated": list(line.as_stated),
            }
            for section in SECTIONS[1:]
            for line in costs.lines(section)
            if _is_listed(line) or line.cost
        ],
    }
