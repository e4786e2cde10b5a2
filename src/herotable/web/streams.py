"""Following a table by server-sent events."""

import asyncio
import json
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress

from django.db import connection
from django.http import StreamingHttpResponse

from herotable.tables.errors import Forbidden
from herotable.web.access import Sitter
from herotable.web.limits import MAX_STREAMS, STREAMS_A_SEAT, TooMany

HEARTBEAT = 15

Picture = Callable[[], Mapping[str, object]]
"""What a seat sees, in named parts."""

_open: dict[asyncio.Event, str] = {}
"""Each stream's alarm, and its seat's token."""
_closing = threading.Event()


def follow(sitter: Sitter, picture: Picture, *, whole: bool = False) -> StreamingHttpResponse:
    """Send the picture now, and again whenever it differs: `whole`, or only its changed parts.

    A step that changes nothing for this seat sends nothing, so even the traffic keeps a secret.
    """
    tokens = Counter(_open.copy().values())
    if tokens[sitter.token] >= STREAMS_A_SEAT:
        raise TooMany(f"A seat follows the table on at most {STREAMS_A_SEAT} screens. Close one.")
    if tokens.total() >= MAX_STREAMS:
        raise TooMany(f"The server holds at most {MAX_STREAMS} screens.")
    if not connection.in_atomic_block:
        connection.close()  # The stream lasts all evening, and never needs it again.
    events = _events(sitter, picture, whole)
    return StreamingHttpResponse(
        events, content_type="text/event-stream", headers={"X-Accel-Buffering": "no"}
    )


def close_all() -> None:
    """End every stream, and any that is still on its way, so that the server can stop."""
    _closing.set()
    for alarm in _open:
        alarm.set()


async def _events(sitter: Sitter, picture: Picture, whole: bool) -> AsyncIterator[str]:
    alarm, loop = asyncio.Event(), asyncio.get_running_loop()

    def wake() -> None:
        with suppress(RuntimeError):  # The server is stopping.
            loop.call_soon_threadsafe(alarm.set)

    _open[alarm] = sitter.token
    sitter.table.watchers.add(wake)
    sent: Mapping[str, object] = {}
    try:
        yield "retry: 1000\n\n"
        beat = loop.time() + HEARTBEAT
        while not _closing.is_set():
            alarm.clear()
            if not (now := _look(sitter, picture)):
                yield "event: unseated\ndata: {}\n\n"
                return
            if changed := {
                name: part for name, part in now.items() if name not in sent or sent[name] != part
            }:
                sent = now
                yield f"data: {json.dumps(now if whole else changed)}\n\n"
            try:
                async with asyncio.timeout_at(beat):
                    await alarm.wait()
            except TimeoutError:
                beat = loop.time() + HEARTBEAT
                yield "event: heartbeat\ndata: {}\n\n"
    finally:
        del _open[alarm]
        sitter.table.watchers.discard(wake)


def _look(sitter: Sitter, picture: Picture) -> Mapping[str, object] | None:
    try:
        return picture() if sitter.still_seated else None
    except Forbidden:
        return None
