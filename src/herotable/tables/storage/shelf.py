"""What a table's steps name by digest, so that it is stored once: sheets, maps and pictures."""

from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from herotable.engine import saving
from herotable.engine.map.terrain import Terrain
from herotable.engine.models import Sheet
from herotable.formats.pictures import Picture, from_text
from herotable.formats.upgrades import SHEET
from herotable.tables.models import ShelvedSheet


class Shelving(NamedTuple):
    """What one step has stored, if its transaction commits."""

    debts: Mapping[str, int]
    maps: tuple[Terrain, ...]


class Shelf:
    """A map that was drawn on is stored as its changes from the map before: see `_redrawn`.

    Its debt counts the changes since it was last stored whole. When that passes its number of walls,
    it is stored whole again, so that reading it stays quick.
    """

    def __init__(self, table: int, rulebook: str) -> None:
        self._table, self._rulebook = table, rulebook
        self._debts: dict[str, int] = {}
        """For all that is known to be stored, soundly and in today's format."""
        self._maps: tuple[Terrain, ...] = ()
        """Those of the last step that was read or written."""
        self._in_use: WeakValueDictionary[str, Sheet] = WeakValueDictionary()

    def put(self, sheets: Mapping[str, Sheet]) -> Shelving:
        """Inside the caller's transaction. Pass the result to `committed` afterwards."""
        rows, debts = [], {}
        for digest in sheets.keys() - self._debts.keys():
            fields, debts[digest] = self._stored(sheets[digest])
            rows.append(
                ShelvedSheet(table_id=self._table, digest=digest, format=SHEET.version, fields=fields)
            )
        ShelvedSheet.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["table", "digest"], update_fields=["format", "fields"]
        )
        return Shelving(debts, _maps_among(sheets.values()))

    def committed(self, shelving: Shelving) -> None:
        self._debts |= shelving.debts
        self._maps = shelving.maps

    def sheet(self, kind: type[Sheet], digest: str) -> Sheet:
        if (sheet := self._in_use.get(digest)) is None:
            rows = self._rows(digest)
            fields = SHEET.upgraded(_whole([row.fields for row in rows]), rows[0].format, self._rulebook)
            sheet = self._in_use[digest] = kind.parse(fields)
            if rows[0].format == SHEET.version:
                self._debts |= {row.digest: int(row.fields.get("debt", 0)) for row in rows}
        if sheet not in self._maps and sheet.digest in self._debts:
            self._maps += _maps_among([sheet])
        return sheet

    def put_pictures(self, pictures: Mapping[str, Picture]) -> None:
        """Inside the caller's transaction."""
        for digest, picture in pictures.items():
            fields = {"format": SHEET.version, "fields": {"picture": picture.text}}
            ShelvedSheet.objects.update_or_create(table_id=self._table, digest=digest, defaults=fields)

    def picture(self, digest: str) -> bytes:
        return from_text(self._rows(digest)[0].fields["picture"])

    def _stored(self, sheet: Sheet) -> tuple[Any, int]:
        """Its fields, and its debt."""
        # A map that is there already may be the base of others, so it must not come to rest on them.
        if isinstance(sheet, Terrain) and not self._row(sheet.digest).exists():
            ways = (_redrawn(sheet, base, self._debts[base.digest]) for base in self._maps)
            best = min(ways, key=lambda fields: fields["debt"], default=None)
            if best and best["debt"] < len(sheet.walls):
                return best, best["debt"]
        return saving.dump(sheet), 0

    def _rows(self, digest: str) -> list[ShelvedSheet]:
        """A sheet's row, and then the base of each in turn."""
        rows: dict[str, ShelvedSheet] = {}
        while digest:
            if digest in rows:
                raise ValueError("A map is redrawn from itself.")
            rows[digest] = self._row(digest).get()
            digest = rows[digest].fields.get("redrawn", "")
        return list(rows.values())

    def _row(self, digest: str) -> Any:
        return ShelvedSheet.objects.filter(table_id=self._table, digest=digest)


def _maps_among(sheets: Iterable[Sheet]) -> tuple[Terrain, ...]:
    return tuple(sheet for sheet in sheets if isinstance(sheet, Terrain))


def _redrawn(terrain: Terrain, base: Terrain, debt: int) -> dict[str, Any]:
    """Each of the `splices` is a start and an end in the base's walls, and the walls that go there."""
    edits = SequenceMatcher(None, base.walls, terrain.walls).get_opcodes()
    splices = [(i, j, terrain.walls[start:end]) for how, i, j, start, end in edits if how != "equal"]
    changed = {name for name in Terrain.model_fields if getattr(terrain, name) != getattr(base, name)}
    return {
        "redrawn": base.digest,
        "debt": debt + sum(1 + len(walls) for *_, walls in splices) + 1,
        "splices": saving.dump(splices),
        "rest": terrain.model_dump(mode="json", include=changed - {"walls"}),
    }


def _whole(newest_first: list[Any]) -> Any:
    *redrawings, fields = newest_first
    if not redrawings:
        return fields
    walls = list(fields["walls"])
    for redrawing in reversed(redrawings):
        for start, end, drawn in reversed(redrawing["splices"]):
            walls[start:end] = drawn
        fields = fields | redrawing["rest"]
    return fields | {"walls": walls}
