"""The owner's tables: making, opening and deleting them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from herotable.engine import caches
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import HouseRules
from herotable.engine.working import FighterId
from herotable.tables.commands import Command
from herotable.tables.commands.seats import Rename
from herotable.tables.database import writing
from herotable.tables.errors import NotFound
from herotable.tables.models import Key, SavedTable, Step
from herotable.tables.state import Casting, TableState
from herotable.tables.storage.history import book_for
from herotable.tables.table import Table

KEPT_OPEN = 64
DELETED_AT_ONCE = 200

# A table has one `Table` for as long as anything, such as a stream, holds it.
_open: WeakValueDictionary[int, Table] = WeakValueDictionary()
_opening = Lock()


def create(
    book: AnyRulebook,
    name: str,
    fight: Any,
    commands: Iterable[Command] = (),
    cast: Mapping[FighterId, Casting] | None = None,
) -> Table:
    """A new table at `fight`, after the GM's `commands`. Fighters not in `cast` go to the computer."""
    with writing():
        table = Table(SavedTable.objects.create(name=name, rulebook=book.key).pk, book)
        table.open_with(TableState(name, fight, cast=cast or {}), commands)
    return open_table(table.id)


def empty_table(book: AnyRulebook, name: str, rules: HouseRules) -> Table:
    name = Rename.parse({"name": name.strip() or f"{book.title} table"}).name
    return create(book, name, book.new_fight(rules))


def open_table(id: int) -> Table:
    table = _table(id)
    table.refresh()
    return table


@lru_cache(KEPT_OPEN)
def _table(id: int) -> Table:
    with _opening:
        if not (table := _open.get(id)):
            if not (saved := SavedTable.objects.filter(pk=id, whole=True).first()):
                raise NotFound("There is no such table.")
            table = _open[id] = Table(id, book_for(saved.rulebook))
        return table


def saved_tables() -> list[SavedTable]:
    return list(SavedTable.objects.filter(whole=True).order_by("-played"))


def delete(id: int) -> None:
    """The table is gone at once. Its steps go a few at a time, so that other tables can write meanwhile."""
    with writing():
        SavedTable.objects.filter(pk=id).update(whole=False)
        Key.objects.filter(table_id=id).delete()
    if table := _open.get(id):
        table.tokens = {}
        table.notify()
        del table
    steps = Step.objects.filter(table_id=id)
    while batch := list(steps.values_list("pk", flat=True)[:DELETED_AT_ONCE]):
        with writing():
            Step.objects.filter(pk__in=batch).delete()
    with writing():
        SavedTable.objects.filter(pk=id).delete()
    caches.empty()


def unfinished() -> list[int]:
    """What is left of any import or deletion that was cut short. Ask before another can have begun."""
    return list(SavedTable.objects.filter(whole=False).values_list("pk", flat=True))


def tidy(ids: Iterable[int]) -> None:
    for id in ids:
        delete(id)
