"""Pointing at a place for the others to see. It is no step: nothing is saved, logged or undone."""

import secrets
import time
from typing import NamedTuple
from weakref import WeakKeyDictionary

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from herotable.engine.map.hexes import Hex
from herotable.engine.saving import compact
from herotable.tables.errors import Forbidden
from herotable.tables.seeing.map import MapProjection
from herotable.tables.state import SeatId
from herotable.tables.table import Table
from herotable.web.access import SeatHolder, seated

SECONDS = 3
"""A screen that opens any later is not shown it."""


class _Pointer(NamedTuple):
    until: float
    shown: dict[str, str]


_pointers: WeakKeyDictionary[Table, dict[SeatId, _Pointer]] = WeakKeyDictionary()


@seated
@require_POST
def point(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    if holder.looking_on:
        raise Forbidden("You are only looking. Go back to your own screen to point.")
    sees, table = holder.sees, holder.table
    place = MapProjection(sees).on_the_map(Hex.parse(request.POST.get("place", "")[:20]))
    shown = {"key": secrets.token_hex(4), "who": sees.seat.name, "place": str(place)}
    _pointers[table] = _pointers.get(table, {}) | {holder.seat: _Pointer(time.monotonic() + SECONDS, shown)}
    table.notify()
    return HttpResponse(status=204)


class Pointers:
    """One screen's. What it gives changes only when someone points, so time alone sends nothing."""

    def __init__(self, table: Table) -> None:
        self._table, self._last = table, "[]"

    def json(self) -> str:
        if now := [p.shown for p in _pointers.get(self._table, {}).values() if p.until > time.monotonic()]:
            self._last = compact(now)
        return self._last
