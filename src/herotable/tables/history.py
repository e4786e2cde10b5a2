"""A table's steps, in and out of the database."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import connection

from herotable.engine import registry, saving
from herotable.engine.errors import Malformed
from herotable.engine.models import Sheet
from herotable.engine.rulebook import AnyRulebook
from herotable.tables.errors import Unsaved
from herotable.tables.models import ShelvedSheet, Step
from herotable.tables.state import FORMAT, Record, TableState, load_state

STORY = "story"
RECENT_PLAYS = 30
MAX_RECENT_STEPS = 1000


def book_for(key: str) -> AnyRulebook:
    """The rulebook that runs a table. A story is a rulebook too, wrapped round Hero 8."""
    if key == STORY:
        from herotable.stories.telling import STORYTELLER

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


class History:
    def __init__(self, table: int, book: AnyRulebook) -> None:
        self.table = table
        self.book = book
        self._shelved: set[str] = set()

    def last_number(self) -> int | None:
        # Each request asks this, and building the query would cost ten times what running it does.
        with connection.cursor() as cursor:
            cursor.execute("SELECT max(number) FROM tables_step WHERE table_id = %s", [self.table])
            last: int | None = cursor.fetchone()[0]
        return last

    def at(self, number: int) -> tuple[TableState, Record]:
        step = self._steps().get(number=number)
        if step.format > FORMAT:
            raise Unsaved("This table was saved by a newer herotable. Upgrade to open it.")
        try:
            return load_state(self.book, json.loads(step.state), self._sheet), _record(step.record)
        except (ValueError, ShelvedSheet.DoesNotExist) as error:
            raise Unsaved(f"Step {number} of this table is damaged, so it cannot be opened.") from error

    def newest_first(self, *, journal: bool = False) -> Iterator[Record]:
        steps = self._steps().filter(in_journal=True) if journal else self._steps()
        return map(_record, steps.order_by("-number").values_list("record", flat=True).iterator(50))

    def append(self, request: Any, record: Record, state: TableState) -> set[str]:
        """Write a step, inside the caller's transaction. Pass the result to `committed` afterwards."""
        shelf: dict[str, Sheet] = {}
        step_row(self.table, request, record, saving.dump(state, shelf)).save()
        if new := shelf.keys() - self._shelved:
            rows = [ShelvedSheet(table_id=self.table, digest=d, fields=saving.dump(shelf[d])) for d in new]
            ShelvedSheet.objects.bulk_create(rows, ignore_conflicts=True)
        return new

    def committed(self, digests: set[str]) -> None:
        self._shelved |= digests

    def _steps(self) -> Any:
        return Step.objects.filter(table_id=self.table)

    def _sheet(self, digest: str) -> Any:
        return ShelvedSheet.objects.get(table_id=self.table, digest=digest).fields


def step_row(table: int, request: Any, record: Record, state: Any, format: int = FORMAT) -> Step:
    return Step(
        table_id=table,
        number=record.number,
        format=format,
        in_journal=record.reverses is not None or any(entry.kind == "journal" for entry in record.entries),
        request=compact(request),
        record=compact(saving.dump(record)),
        state=compact(state),
    )


def compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _record(text: str) -> Record:
    try:
        return saving.load(Record, json.loads(text))
    except ValueError as error:
        raise Malformed("This table's log is damaged.") from error
