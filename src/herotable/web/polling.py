"""Following a table by asking, where a proxy holds a stream back or cuts it."""

import secrets
from threading import Lock

from cachetools import TTLCache
from django.http import HttpRequest, HttpResponse, JsonResponse

from herotable.engine import caches
from herotable.tables.errors import NotFound
from herotable.web.access import SeatHolder
from herotable.web.changes import Changes, Picture
from herotable.web.serving.limits import MAX_STREAMS

KEPT_SECONDS = 30

_cursors: TTLCache[tuple[str, str], Changes] = TTLCache(MAX_STREAMS, KEPT_SECONDS)
_lock = Lock()


def poll(request: HttpRequest, holder: SeatHolder, picture: Picture) -> HttpResponse:
    """What has changed since the reply whose cursor is `after`.

    A cursor serves once. So a page whose reply was lost on the way is sent everything again.
    """
    with _lock:
        changes = _cursors.pop((holder.url, request.GET.get("after", "")), Changes(holder, picture))
    if (changed := changes.take()) is None:
        raise NotFound("This link no longer opens a seat.")
    cursor = secrets.token_hex(8)
    with _lock:
        _cursors[holder.url, cursor] = changes
    return JsonResponse(dict(changed), headers={"Herotable-Cursor": cursor})


def _forget() -> None:
    with _lock:
        _cursors.clear()


caches.OTHERS.append(_forget)
