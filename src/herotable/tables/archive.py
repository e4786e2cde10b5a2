"""A whole table as one JSON file, and its log as Markdown."""

import hashlib
import json
import re
from collections.abc import Iterable
from typing import Any

from herotable.engine import saving
from herotable.engine.errors import HerotableError, Malformed
from herotable.tables import keys, lobby
from herotable.tables.database import writing
from herotable.tables.errors import Unsaved
from herotable.tables.history import book_for, step_row
from herotable.tables.models import SavedTable, ShelvedSheet, Step
from herotable.tables.projection import Moment
from herotable.tables.sight import Dice, Line, Sum
from herotable.tables.state import FORMAT, GM_SEAT, Record, load_state
from herotable.tables.table import Table

KIND = "herotable table"
MAX_ARCHIVE = 400 * 2**20


def export_table(table: Table) -> bytes:
    """Every step, secrets and all, and no tokens."""
    steps = (
        Step.objects.filter(table_id=table.id).order_by("number").values_list("request", "record", "state")
    )
    content = {
        "rulebook": table.book.key,
        "steps": [dict(zip(("request", "record", "state"), map(json.loads, s), strict=True)) for s in steps],
        "sheets": dict(ShelvedSheet.objects.filter(table_id=table.id).values_list("digest", "fields")),
    }
    return json.dumps(
        {"kind": KIND, "format": FORMAT, "sha256": _checksum(content), "table": content}
    ).encode()


def import_table(data: bytes) -> Table:
    """A new table from an export: whole, or not at all."""
    content = _unpack(data)
    book = book_for(str(content.get("rulebook")))
    try:
        with writing():
            saved = SavedTable.objects.create(rulebook=book.key)
            for number, step in enumerate(content["steps"]):
                record = saving.load(Record, step["record"])
                state = load_state(book, step["state"], content["sheets"].__getitem__)
                if record.number != number or not all(
                    0 < n <= number for n in (*state.redo, state.undo) if n
                ):
                    raise Malformed("Its steps are out of order.")
                step_row(saved.pk, step["request"], record, step["state"]).save()
            _ = Moment(book, state._replace(pending=None), (record,)).seen_by(GM_SEAT).view
            sheets = content["sheets"].items()
            ShelvedSheet.objects.bulk_create(ShelvedSheet(table=saved, digest=d, fields=f) for d, f in sheets)
            SavedTable.objects.filter(pk=saved.pk).update(name=state.name)
            keys.fit(saved.pk, state.seats)
    except Unsaved:
        raise
    except (HerotableError, LookupError, TypeError, AttributeError, UnboundLocalError) as error:
        raise Malformed(
            "The file is damaged: its steps do not make a table. Nothing was imported."
        ) from error
    return lobby.open_table(saved.pk)


def _unpack(data: bytes) -> dict[str, Any]:
    try:
        file = json.loads(data)
    except (ValueError, RecursionError):
        raise Malformed("The file is not JSON, or is cut short. Nothing was imported.") from None
    if not isinstance(file, dict) or file.get("kind") != KIND:
        raise Malformed("The file is not a table exported by herotable.")
    if file.get("format") != FORMAT:
        raise Malformed("The table is in a newer format than this herotable reads. Upgrade herotable.")
    content = file.get("table")
    if not isinstance(content, dict) or file.get("sha256") != _checksum(content):
        raise Malformed("The file is damaged: it does not match its checksum. Nothing was imported.")
    return content


def _checksum(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def log_markdown(title: str, newest_first: Iterable[Line]) -> str:
    rows = [f"# {_plain(title)}", ""]
    for line in reversed(list(newest_first)):
        rows.append(f"- ~~{_plain(line.text)}~~" if line.undone else f"- {_plain(line.text)}")
        rows.extend(f"  - {_plain(working_text(item))}" for item in line.working)
    return "\n".join(rows) + "\n"


def working_text(item: Dice | Sum) -> str:
    if isinstance(item, Sum):
        return f"{item.label}: {f'{item.op} {item.value}'.strip()}"
    shown = " ".join(map(str, item.faces)) or ", ".join(f"{name} {total}" for name, total in item.totals)
    about = ", ".join(filter(None, (item.by, item.notation, "typed" if item.typed else "")))
    return f"{item.label} ({about}): {shown}" if about else f"{item.label}: {shown}"


def _plain(text: str) -> str:
    """Text that Markdown will not take for markup."""
    escaped = re.sub(r"[\\`*_\[\]<>~|&#!]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escaped)
