"""The owner's library of characters. Within a rulebook, a name is one character."""

from contextlib import suppress
from typing import NamedTuple

from herotable.engine import registry
from herotable.engine.errors import Malformed, Refusal
from herotable.engine.files import SHEET_FORMAT
from herotable.engine.models import Sheet
from herotable.engine.rulebook import AnyRulebook
from herotable.tables.database import writing
from herotable.tables.errors import NotFound
from herotable.tables.models import SavedCharacter


class Character(NamedTuple):
    id: int
    book: AnyRulebook
    sheet: Sheet


def characters(book: AnyRulebook) -> list[Character]:
    """Those that can be read. One that cannot must not keep the rest off the page."""
    found = []
    for row in SavedCharacter.objects.filter(rulebook=book.key).order_by("name"):
        with suppress(Malformed):
            found.append(_character(row))
    return found


def character(id: int) -> Character:
    if not (row := SavedCharacter.objects.filter(pk=id).first()):
        raise NotFound("There is no such character in the library.")
    return _character(row)


def keep(book: AnyRulebook, sheet: Sheet) -> int:
    """Save a sheet, over the character of that name if there is one."""
    with writing():
        row = SavedCharacter.objects.filter(rulebook=book.key, name=sheet.name).first()
        return save(book, sheet, row.pk if row else None)


def save(book: AnyRulebook, sheet: Sheet, id: int | None = None) -> int:
    """Save a new character, or changes to character `id`. It never overwrites another."""
    with writing():
        if SavedCharacter.objects.filter(rulebook=book.key, name=sheet.name).exclude(pk=id).exists():
            raise Refusal(f"The library already has a character called {sheet.name}. Choose another name.")
        row = SavedCharacter(id, book.key, sheet.name, SHEET_FORMAT, sheet.model_dump(mode="json"))
        row.save()
    return int(row.pk)


def discard(id: int) -> None:
    with writing():
        SavedCharacter.objects.filter(pk=id).delete()


def rulebook_of(sheet: Sheet) -> AnyRulebook:
    """Where a sheet belongs. It need not be its table's rulebook: a story's heroes are Hero 8's."""
    return next(book for book in registry.rulebooks() if isinstance(sheet, book.sheet_type))


def _character(row: SavedCharacter) -> Character:
    if row.format > SHEET_FORMAT:
        raise Malformed(f"{row.name} was saved by a newer herotable. Upgrade to open it.")
    book = registry.rulebook(row.rulebook)
    return Character(row.pk, book, book.sheet_type.parse(row.fields))
