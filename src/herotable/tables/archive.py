"""A whole table as one JSON file."""

import hashlib
import json
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from herotable.engine import saving
from herotable.engine.errors import HerotableError, Malformed
from herotable.engine.rulebook import AnyRulebook
from herotable.tables import changes, keys, lobby
from herotable.tables.database import writing
from herotable.tables.history import book_for, compact, step_row
from herotable.tables.models import SavedTable, ShelvedSheet, Step
from herotable.tables.projection import Moment
from herotable.tables.state import FORMAT, GM_SEAT, Record, TableState, load_state
from herotable.tables.table import Table

KIND = "herotable table"
FORMATS = range(1, FORMAT + 1)
MAX_ARCHIVE = 200 * 2**20


def export_table(table: Table) -> bytes:
    """Every step, secrets and all, and no tokens."""
    steps, before = [], None
    for row in Step.objects.filter(table_id=table.id).order_by("number").iterator():
        state = json.loads(row.state)
        step = {"format": row.format, "request": json.loads(row.request), "record": json.loads(row.record)}
        steps.append(step | {"changes": list(changes.between(before, state, []))})
        before = state
    sheets = dict(ShelvedSheet.objects.filter(table_id=table.id).values_list("digest", "fields"))
    content = {"rulebook": table.book.key, "steps": steps, "sheets": sheets}
    return compact({"kind": KIND, "format": FORMAT, "sha256": _checksum(content), "table": content}).encode()


def import_table(data: bytes) -> Table:
    """A new table from an export: whole, or not at all."""
    content = _unpack(data)
    book = book_for(str(content.get("rulebook")))
    try:
        last = _checked(book, content)
    except (HerotableError, LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise Malformed(
            "The file is damaged: its steps do not make a table. Nothing was imported."
        ) from error
    with writing():
        saved = SavedTable.objects.create(rulebook=book.key, name=last.name)
        for step, record, state in _steps(content):
            step_row(saved.pk, step["request"], record, state, step["format"]).save()
        sheets = content["sheets"].items()
        ShelvedSheet.objects.bulk_create(ShelvedSheet(table=saved, digest=d, fields=f) for d, f in sheets)
        keys.fit(saved.pk, last.seats)
    return lobby.open_table(saved.pk)


def _steps(content: dict[str, Any]) -> Iterator[tuple[dict[str, Any], Record, Any]]:
    state = None
    for step in content["steps"]:
        state = changes.apply(state, deepcopy(step["changes"]))
        yield step, saving.load(Record, step["record"]), state


def _checked(book: AnyRulebook, content: dict[str, Any]) -> TableState:
    """The last state, once every step has been read. Other tables play on meanwhile."""
    moment = None
    for number, (step, record, fields) in enumerate(_steps(content)):
        state = load_state(book, fields, content["sheets"].__getitem__)
        in_order = all(0 < n <= number for n in (*state.redo, state.undo) if n is not None)
        if not (record.number == number and in_order and step["format"] in FORMATS and "request" in step):
            raise ValueError(f"Step {number} is out of place.")
        moment = Moment(book, state._replace(pending=None), (record,))
    if not moment:
        raise ValueError("It has no steps.")
    _ = moment.seen_by(GM_SEAT).view
    return moment.state


def _unpack(data: bytes) -> dict[str, Any]:
    try:
        file = json.loads(data)
    except (ValueError, RecursionError):
        raise Malformed("The file is not JSON, or is cut short. Nothing was imported.") from None
    if not isinstance(file, dict) or file.get("kind") != KIND:
        raise Malformed("The file is not a table exported by herotable.")
    if isinstance(version := file.get("format"), int) and version > FORMAT:
        raise Malformed("The table is in a newer format than this herotable reads. Upgrade herotable.")
    if version not in FORMATS:
        raise Malformed("The file is damaged: it names no known format. Nothing was imported.")
    content = file.get("table")
    if not isinstance(content, dict) or file.get("sha256") != _checksum(content):
        raise Malformed("The file is damaged: it does not match its checksum. Nothing was imported.")
    return content


def _checksum(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
