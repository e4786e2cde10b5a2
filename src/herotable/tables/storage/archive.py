"""A whole table as one JSON file. It is written and read a step at a time, however long the table is."""

import codecs
import hashlib
import json
from collections.abc import Iterator
from types import SimpleNamespace
from typing import IO, Any

import ijson
from django.db.models import BinaryField
from django.db.models.functions import Cast

from herotable.engine import saving
from herotable.engine.errors import HerotableError, Malformed
from herotable.engine.files import MAX_DEPTH
from herotable.engine.saving import compact
from herotable.formats.upgrades import EXPORT, NewerFormat
from herotable.tables import lobby
from herotable.tables.database import writing
from herotable.tables.errors import Unsaved
from herotable.tables.models import SavedTable, ShelvedSheet, Step
from herotable.tables.seeing.moment import Moment
from herotable.tables.seeing.projection import Projection
from herotable.tables.state import GM_SEAT, Record, TableState
from herotable.tables.storage import changes, keys
from herotable.tables.storage.history import LOST, History, Row, book_for, step_row
from herotable.tables.table import Table

KIND = "herotable table"
MAX_ARCHIVE = 4 * 2**30
BATCH = 2**20
"""How many bytes go out at once, or into one transaction. Other tables write between two of those."""
_DAMAGE = (HerotableError, LookupError, TypeError, AttributeError, ValueError, RecursionError)
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


class Checksum:
    """The SHA-256 of an export's `table` as JSON with sorted keys, in which the steps come last."""

    def __init__(self, heading: dict[str, Any]) -> None:
        self._hash = hashlib.sha256(f'{json.dumps(heading, sort_keys=True)[:-1]}, "steps": ['.encode())
        self._comma = ""

    def add(self, step: object) -> None:
        self._hash.update(f"{self._comma}{json.dumps(step, sort_keys=True)}".encode())
        self._comma = ", "

    def result(self) -> str:
        self._hash.update(b"]}")
        return self._hash.hexdigest()


def export_table(table: Table) -> Iterator[bytes]:
    """Every step up to now, secrets and all, and no tokens."""
    last, sheets = table.now.number, _sheets(table.id)
    heading = {
        "rulebook": table.book.key,
        "sheet_formats": {digest: version for digest, version, _ in sheets},
        "sheets": {digest: fields for digest, _, fields in sheets},
    }
    checksum = Checksum(heading)
    text = f'{{"kind":"{KIND}","format":{EXPORT.version},"table":{compact(heading)[:-1]},"steps":['
    for number, step in enumerate(_exported_steps(History(table.id, table.book), last)):
        checksum.add(step)
        text += "," * bool(number) + compact(step)
        if len(text) > BATCH:
            yield text.encode()
            text = ""
    yield f'{text}]}},"sha256":"{checksum.result()}"}}'.encode()


def _sheets(table: int) -> list[tuple[str, int, Any]]:
    rows = ShelvedSheet.objects.filter(table_id=table).values_list(
        "digest", "format", Cast("fields", BinaryField())
    )
    return [(digest, version, _json(fields)) for digest, version, fields in rows]


def _exported_steps(history: History, last: int) -> Iterator[dict[str, Any]]:
    before = None
    for row in history.rows(last, oldest_first=True):
        state = _json(row.state)
        yield {
            "format": row.format,
            "request": _json(row.request),
            "record": _record(history, row),
            "changes": list(changes.between(before, state, [])),
        }
        before = state


def _record(history: History, row: Row) -> Any:
    if history.record_in(row):
        return json.loads(row.record) | {"number": row.number}
    return saving.dump(Record(row.number, 0, (LOST,)))


def _json(text: bytes) -> Any:
    """What is damaged is exported as null, so that it costs the copy no more than it costs the table."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def import_table(file: IO[bytes]) -> Table:
    """A new table from an export: whole, or not at all. Nobody can find it until it is whole."""
    heading, wanted, version = _read_heading(file)
    checksum = Checksum(heading)
    heading = EXPORT.upgraded(heading, version)
    book = book_for(str(heading["rulebook"]))
    with writing():
        saved = SavedTable.objects.create(rulebook=book.key, whole=False)
    try:
        _store(saved.pk, heading, _parsed(ijson.items, file, "table.steps.item"), checksum)
        if checksum.result() != wanted:
            raise _Refused("The file is damaged: it does not match its checksum. Nothing was imported.")
        state = _last_state(History(saved.pk, book))
        with writing():
            SavedTable.objects.filter(pk=saved.pk).update(name=state.name, whole=True)
            keys.fit(saved.pk, state.seats)
    except Exception as error:
        lobby.delete(saved.pk)
        if isinstance(error, _DAMAGE) and not isinstance(error, _Refused | NewerFormat | Unsaved):
            raise Malformed(
                "The file is damaged: its steps do not make a table. Nothing was imported."
            ) from error
        raise
    return lobby.open_table(saved.pk)


class _Refused(Malformed):
    """The message already names the cause."""


def _read_heading(file: IO[bytes]) -> tuple[dict[str, Any], object, object]:
    """The table without its steps, the checksum and the format. An editor may have put them in any order."""
    builder, depth, in_steps = ijson.ObjectBuilder(), 0, False
    for event, value in _parsed(ijson.basic_parse, file):
        if event in _NESTING and (depth := depth + _NESTING[event]) > MAX_DEPTH:
            raise _Refused("The file is not JSON that herotable wrote: it is nested too deeply.")
        if depth <= 2 and event in ("map_key", "end_map"):
            in_steps = (depth, value) == (2, "steps")
        if not in_steps:
            builder.event(event, value)
    export = builder.value
    if not isinstance(export, dict) or export.get("kind") != KIND:
        raise _Refused("The file is not a table exported by herotable.")
    table = export.get("table")
    if not (isinstance(table, dict) and isinstance(table.get("sheets"), dict) and "rulebook" in table):
        raise _Refused("The file is damaged: it holds no table. Nothing was imported.")

    return table, export.get("sha256"), export.get("format")


def _parsed(parser: Any, file: IO[bytes], *prefix: str) -> Iterator[Any]:
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    try:
        # Only `read` recodes, and ijson would use the file's own `readinto` if it could see it.
        utf8 = SimpleNamespace(read=codecs.EncodedFile(file, "utf-8", encoding).read)
        yield from parser(utf8, *prefix, use_float=True)
    except (ijson.JSONError, UnicodeError):
        raise _Refused("The file is not JSON, or is cut short. Nothing was imported.") from None


def _store(table: int, heading: dict[str, Any], steps: Iterator[Any], checksum: Checksum) -> None:
    versions = heading["sheet_formats"]
    for digest, fields in heading["sheets"].items():
        with writing():
            ShelvedSheet.objects.create(
                table_id=table, digest=digest, format=versions[digest], fields=fields or {}
            )
    rows: list[Step] = []
    state, size, number = None, 0, -1
    for step in steps:
        checksum.add(step)
        state = changes.apply(state, step["changes"])
        rows.append(step_row(table, step["request"], step["record"], state, step["format"]))
        if rows[-1].number <= number:
            raise ValueError(f"Step {rows[-1].number} is out of place.")
        number, size = rows[-1].number, size + len(rows[-1].state) + len(rows[-1].record)
        if size > BATCH:
            _write(rows)
            rows, size = [], 0
    _write(rows)


def _write(rows: list[Step]) -> None:
    with writing():
        Step.objects.bulk_create(rows)


def _last_state(history: History) -> TableState:
    """Earlier steps are checked when they are read, as any table's are. The last must open now."""
    last = history.last_number()
    if last is None:
        raise ValueError("It has no steps.")
    sound, state = history.sound_state(last)
    if sound != last:
        raise ValueError("Its last step is damaged.")
    _ = Projection(Moment(history.book, state._replace(pending=None), (history.record(last),)), GM_SEAT).view
    return state
