"""Reads the catalogue's TOML files. `shared.toml` explains how they are written."""

import tomllib
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from herotable.rulebooks.hero.catalogue.entries import Catalogue, Entry, Kind

Row = dict[str, Any]

_ABILITIES: tuple[Kind, ...] = ("characteristic", "skill", "perk", "talent", "maneuver", "power", "framework")
_SHORT_FORM = ("name", "price", "level_price", "unit")
_INNER: Mapping[str, Kind] = {"options": "option", "adders": "adder", "amounts": "amount"}


@cache
def catalogue(edition: Literal[5, 6]) -> Catalogue:
    def listed(*kinds: Kind) -> dict[str, Entry]:
        return {id: entry for kind in kinds for id, entry in _entries(_file(f"{kind}s"), kind, edition)}

    return Catalogue(edition, listed(*_ABILITIES), listed("complication"), listed("modifier"))


@cache
def _file(name: str) -> Row:
    text = (files(__package__) / f"{name}.toml").read_text(encoding="utf-8")
    return tomllib.loads(text, parse_float=Fraction)


def _entries(rows: Row, kind: Kind, edition: int, unit: str = "") -> Iterator[tuple[str, Entry]]:
    for id, written in rows.items():
        row = _expanded(written)
        if row.pop("edition", edition) == edition and _in_edition(row.get("price"), edition) != "-":
            yield id, _entry(id, kind, {"unit": unit} | row, edition)


def _expanded(written: Row | list[Any]) -> Row:
    """With the short form spelled out, and whatever it is `like` filled in."""
    row = dict(zip(_SHORT_FORM, written, strict=False)) if isinstance(written, list) else dict(written)
    for name in row.pop("like", "").split():
        for key, shared in _expanded(_file("shared")[name]).items():
            if key == "traits":
                row[key] = f"{row.get(key, '')} {shared}"
            elif isinstance(shared, dict):
                own = row.get(key, {})
                row[key] = own | shared | own
            else:
                row.setdefault(key, shared)
    if senses := row.pop("senses", None):
        row["options"] = dict(_sense_options(senses))
    return row


def _sense_options(prices: Row) -> Iterator[tuple[str, list[Any]]]:
    for id, (name, *classes) in _file("shared")["senses"].items():
        if priced := next((prices[each] for each in classes if each in prices), None):
            yield id, [name, *priced]


def _entry(id: str, kind: Kind, row: Row, edition: int) -> Entry:
    first, *spellings = row.pop("name", id.replace("_", " ").title()).split(" | ")
    name = _in_edition(first, edition)
    inner = {key: row.pop(key, {}) for key in _INNER}
    attributes = {key: str(_in_edition(value, edition)) for key, value in row.pop("attributes", {}).items()}
    row["traits"] = f"{row.get('traits', '')} {_in_edition(row.pop('also', ''), edition)}"
    fields = {key: _typed(key, _in_edition(value, edition)) for key, value in row.items()}
    if fields["unit"] == "d6" and (
        parts := _file("shared")["parts_of_a_die"].get(str(fields.get("level_price")))
    ):
        inner["adders"] = _parts_of_a_die(*parts) | inner["adders"]
    for key, rows in inner.items():
        fields[key] = dict(_entries(rows, _INNER[key], edition, fields["unit"] if key == "options" else ""))
    others = tuple(other for other in (*first.split(" / "), *spellings) if other != name)
    return Entry(id, kind, name, others, attributes=attributes, **fields)


def _parts_of_a_die(pip: Fraction, half: Fraction) -> Row:
    return {"PLUSONEPIP": ["+1 pip", pip], "PLUSONEHALFDIE": ["+½d6", half], "MINUSONEPIP": ["+1d6-1", half]}


def _in_edition(value: Any, edition: int) -> Any:
    return value.split(" / ")[edition - 5] if isinstance(value, str) and " / " in value else value


def _typed(key: str, value: Any) -> Any:
    if key in ("price", "level_price"):
        return None if value == "stated" else Fraction(value)
    if key in ("lot", "free_levels", "doubles_from", "start"):
        return int(value)
    if key in ("traits", "on", "not_on"):
        return frozenset(value.split())
    return tuple(value) if key == "subjects" else value
