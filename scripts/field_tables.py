"""Write the manual's tables of a HERO sheet's fields from the models themselves. `make docs` runs it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from herotable.rulebooks.hero.character import entries
from herotable.rulebooks.hero.character.characteristics import Characteristics
from herotable.rulebooks.hero.character.limits import Limits
from herotable.rulebooks.hero.character.powers import PowerEntry
from herotable.rulebooks.hero.rulebook import RULEBOOK

PAGE = Path(__file__).parents[1] / "docs" / "hero-characters.md"
SLOT = re.compile(r"(?<=<!-- fields -->\n).*?(?=<!-- /fields -->)", re.DOTALL)
SHARED: dict[str, type[BaseModel]] = {
    "power": entries.Power,
    "switched": entries.Switchable,
    "aimed": entries.Reaching,
    "rolled": entries.Rolling,
}
"""The fields that many entries have, which are listed once. Each group comes after any that it extends."""


def spelled(name: str, field: FieldInfo) -> str:
    """A field with its choices, the default first, or else with any default that is not blank."""
    if get_origin(field.annotation) is Literal:
        values = dict.fromkeys((field.default, *get_args(field.annotation)))
        return f"`{name}` ({', '.join(map(str, values))})"
    if field.default and isinstance(field.default, int | float | str):
        return f"`{name}` ({'true' if field.default is True else field.default})"
    return f"`{name}`"


def fields_of(model: type[BaseModel]) -> str:
    groups = [(name, base) for name, base in SHARED.items() if base is not model and issubclass(model, base)]
    group, base = groups[-1] if groups else ("", entries.Ability)
    listed = {"kind", *base.model_fields} if groups else base.model_fields.keys()
    own = [spelled(name, field) for name, field in model.model_fields.items() if name not in listed]
    return ", ".join([f"*{group}*", *own] if group else own)


def lists() -> Iterator[tuple[str, type[BaseModel]]]:
    """The sheet's lists whose entries are all of one kind, and are written by people."""
    for name, field in RULEBOOK.sheet_type.model_fields.items():
        entry = next(iter(get_args(field.annotation)), None)
        if isinstance(entry, type) and issubclass(entry, BaseModel) and name not in ("build", "ledger"):
            yield f"`{name}`", entry


def table(heading: str, rows: Iterable[tuple[str, type[BaseModel]]]) -> str:
    body = "".join(f"| {name} | {fields_of(model)} |\n" for name, model in rows)
    return f"| {heading} | Fields |\n|---|---|\n{body}"


def text() -> str:
    """The page as it should be."""
    parts: list[tuple[str, type[BaseModel]]] = [
        ("The sheet", RULEBOOK.sheet_type),
        ("`characteristics`", Characteristics),
        *lists(),
        *((f"*{name}*", model) for name, model in SHARED.items()),
        ("`limits`", Limits),
    ]
    kinds = [(f"`{kind}`", model) for kind, model in sorted(PowerEntry.kinds().items())]
    before, after = SLOT.split(PAGE.read_text("utf-8"))
    tables = (table("Part", parts), table("In `powers`, the `kind`", kinds))
    return before + "\n".join(tables) + after


if __name__ == "__main__":
    PAGE.write_text(text(), "utf-8")
