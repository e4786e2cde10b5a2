"""A table's steps, in and out of the database."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

from django.db import connection
from django.utils import timezone

from herotable.engine import registry, saving
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import Sheet
from herotable.engine.saving import compact
from herotable.engine.working import Told
from herotable.formats.upgrades import RECORD, STATE, STEP_VERSION, NewerFormat
from herotable.tables.errors import NotFound, Unsaved
from herotable.tables.models import ShelvedSheet, Step
from herotable.tables.state import Entry, Record, TableState, load_state
from herotable.tables.storage.shelf import Shelf, Shelving

STORY = "story"
RECENT_PLAYS = 30
MAX_RECENT_STEPS = 1000
PAGE = 50
LOST = Entry("note", (Told("A step was damaged here, and what it logged is lost."),))

# Every step runs these, and the ORM takes longer to build a query than SQLite does to run it.
_COLUMNS = ("table_id", "number", "format", "in_journal", "request", "record", "state")
_APPEND = f"INSERT INTO tables_step ({', '.join(_COLUMNS)}) VALUES ({', '.join(['%s'] * len(_COLUMNS))})"
_TOUCH = "UPDATE tables_savedtable SET name = %s, played = %s WHERE id = %s"


def book_for(key: str) -> AnyRulebook:
    """The rulebook that runs a table. A story is a rulebook too."""
    if key == STORY:
        from herotable.stories.rulebook import STORYTELLER

        return STORYTELLER
    return registry.rulebook(key)


def recent(newest_first: Iterable[Record]) -> tuple[Record, ...]:
    """The steps that a screen's log draws on. They are cut by open play, which secret steps hardly move."""
    kept: list[Record] = []
    spoken = 0
    for record in islice(newest_first, MAX_RECENT_STEPS):
        if kept and (record.plays <= kept[0].plays - RECENT_PLAYS or spoken == MAX_RECENT_STEPS // 5):
            break
        kept.append(record)
        spoken += any(not entry.audience for entry in record.entries)
    return tuple(kept)


class Row(NamedTuple):
    """A step as it is stored. Its JSON is read as bytes, since damage need not leave it text."""

    number: int
    format: int
    request: bytes
    record: bytes
    state: bytes


class History:
    """Whatever is read is upgraded first. A damaged step reads as if it had said and changed nothing."""

    def __init__(self, table: int, book: AnyRulebook) -> None:
        self.table = table
        self.book = book
        self.shelf = Shelf(table, book.key)

    def last_number(self) -> int | None:
        # Each request asks this, and building the query would cost ten times what running it does.
        with connection.cursor() as cursor:
            cursor.execute("SELECT max(number) FROM tables_step WHERE table_id = %s", [self.table])
            last: int | None = cursor.fetchone()[0]
        return last

    def sound_state(self, number: int) -> tuple[int, TableState]:
        """The state after the last step up to `number` that is not damaged, and which step that is."""
        for row in self.rows(number, first_page=1):
            if state := self._state(row):
                return row.number, state
        raise Unsaved(f"Every step of this table up to step {number} is damaged.")

    def record(self, number: int) -> Record:
        return next(self.records(number, first_page=1))

    def records(self, last: int, *, first_page: int = PAGE, **which: bool) -> Iterator[Record]:
        """The log up to step `last`, in the order and of the steps that `rows` gives."""
        plays = 0
        for row in self.rows(last, first_page=first_page, states=False, **which):
            record = self.record_in(row) or Record(row.number, plays, (LOST,))
            plays = record.plays
            yield record

    def record_in(self, row: Row) -> Record | None:
        with _unless_damaged():
            record = saving.load(Record, RECORD.upgraded(json.loads(row.record), row.format, self.book.key))
            return record._replace(number=row.number)
        return None

    def rows(
        self,
        last: int,
        *,
        first_page: int = PAGE,
        oldest_first: bool = False,
        journal: bool = False,
        states: bool = True,
    ) -> Iterator[Row]:
        """Steps up to `last`, newest first. Each page is a query of its own, so no reader holds the file."""
        texts = ("request", "record", "state") if states else ("''", "record", "''")
        query = (
            f"SELECT number, format, {', '.join(f'CAST({text} AS BLOB)' for text in texts)} FROM tables_step "
            f"WHERE table_id = %s AND number BETWEEN %s AND %s {'AND in_journal' * journal} "
            f"ORDER BY number {'ASC' if oldest_first else 'DESC'} LIMIT %s"
        )
        first, size = 0, first_page
        while True:
            with connection.cursor() as cursor:
                cursor.execute(query, [self.table, first, last, size])
                page = [*map(Row._make, cursor.fetchall())]
            yield from page
            if len(page) < size:
                return
            first, last = (page[-1].number + 1, last) if oldest_first else (first, page[-1].number - 1)
            size = PAGE

    def append(self, request: Any, record: Record, state: TableState) -> Shelving:
        """Write a step, inside the caller's transaction. Then tell the shelf that it is `committed`."""
        sheets: dict[str, Sheet] = {}
        row = step_row(self.table, request, saving.dump(record), saving.dump(state, sheets))
        with connection.cursor() as cursor:
            cursor.execute(_APPEND, [getattr(row, column) for column in _COLUMNS])
        return self.shelf.put(sheets)

    def touch(self, name: str) -> None:
        """Keep the list of tables current, inside the caller's transaction."""
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with connection.cursor() as cursor:
            cursor.execute(_TOUCH, [name, now, self.table])

    def picture(self, digest: str) -> bytes:
        with _unless_damaged():
            return self.shelf.picture(digest)
        raise NotFound("There is no such picture.")

    def _state(self, row: Row) -> TableState | None:
        with _unless_damaged():
            fields = STATE.upgraded(json.loads(row.state), row.format, self.book.key)
            return load_state(self.book, fields, self.shelf.sheet)
        return None


@contextmanager
def _unless_damaged() -> Iterator[None]:
    try:
        yield
    except NewerFormat:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, ShelvedSheet.DoesNotExist):
        pass


def step_row(table: int, request: Any, record: Any, state: Any, format: int = STEP_VERSION) -> Step:
    """A row from JSON values."""
    takes_back = record["reverses"] is not None or bool(record.get("lost"))
    return Step(
        table_id=table,
        number=record["number"],
        format=format,
        in_journal=takes_back or any(e["kind"] == "journal" for e in record["entries"]),
        request=compact(request),
        record=compact(record),
        state=compact(state),
    )
