"""Following a table by server-sent events."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, StreamingHttpResponse

from herotable.engine.saving import encoded
from herotable.tables.table import Table
from herotable.web.access import SeatHolder
from herotable.web.changes import Changes, Picture
from herotable.web.queueing import drawn
from herotable.web.serving.limits import STREAMS_A_BROWSER

HEARTBEAT = 15
FIRST_BEAT = 0.5
"""A page that does not hear this one knows that a proxy holds small events back."""
UNSEATED = b"event: unseated\ndata: {}\n\n"

Lasts = Callable[[], float | None]
"""The seconds until a picture changes by itself, if it will."""

_open: dict[asyncio.Event, str] = {}
"""Each stream's alarm, and which browser it is in."""
_alarms: dict["_Bell", set[asyncio.Event]] = {}
_closing = threading.Event()


@dataclass(frozen=True)
class _Bell:
    """Sets off the alarms of all a table's streams at once, so that their screens are drawn together."""

    table: Table
    loop: asyncio.AbstractEventLoop

    def __call__(self) -> None:
        with suppress(RuntimeError):  # The server is stopping.
            self.loop.call_soon_threadsafe(self._ring)

    def _ring(self) -> None:
        for alarm in _alarms.get(self, ()):
            alarm.set()

    def add(self, alarm: asyncio.Event) -> None:
        _alarms.setdefault(self, set()).add(alarm)
        self.table.watchers.add(self)

    def remove(self, alarm: asyncio.Event) -> None:
        _alarms[self].remove(alarm)
        if not _alarms[self]:
            del _alarms[self]
            self.table.watchers.discard(self)


def follow(
    request: HttpRequest,
    holder: SeatHolder,
    picture: Picture,
    *,
    whole: bool = False,
    lasts: Lasts = lambda: None,
) -> StreamingHttpResponse:
    """Send the picture now, and again whenever it differs: `whole`, or only its changed parts.

    A step that changes nothing for this seat sends nothing, so even the traffic keeps a secret.
    """
    if not connection.in_atomic_block:
        connection.close()  # The stream lasts all evening, and never needs it again.
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    events = _events(Changes(holder, picture), whole, lasts, browser)
    return StreamingHttpResponse(
        events, content_type="text/event-stream", headers={"X-Accel-Buffering": "no"}
    )


def close_all() -> None:
    """End every stream, and any that is still on its way, so that the server can stop."""
    _closing.set()
    for alarm in _open:
        alarm.set()


async def _events(changes: Changes, whole: bool, lasts: Lasts, browser: str) -> AsyncIterator[bytes]:
    holder, alarm, loop = changes.holder, asyncio.Event(), asyncio.get_running_loop()
    bell = _Bell(holder.table, loop)
    if browser and [*_open.values()].count(browser) >= STREAMS_A_BROWSER:
        return  # The page will poll.
    _open[alarm] = browser
    bell.add(alarm)
    try:
        yield b"retry: 1000\n\n"
        beat = loop.time() + (HEARTBEAT if whole else FIRST_BEAT)
        while not _closing.is_set():
            alarm.clear()
            event = await drawn(holder.table, partial(_event, changes, whole))
            if event:
                yield event
            if event == UNSEATED:
                return
            left = lasts()
            timer = loop.call_at(beat if left is None else min(beat, loop.time() + left), alarm.set)
            await alarm.wait()
            timer.cancel()
            if loop.time() >= beat:
                beat = loop.time() + HEARTBEAT
                yield b"event: heartbeat\ndata: {}\n\n"
    finally:
        del _open[alarm]
        bell.remove(alarm)


def _event(changes: Changes, whole: bool) -> bytes:
    """What to send now, if anything."""
    if (changed := changes.take()) is None:
        return UNSEATED
    return b"data: %b\n\n" % encoded(changes.sent if whole else changed) if changed else b""
