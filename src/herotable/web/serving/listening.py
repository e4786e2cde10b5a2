"""Taking connections: as many as the limits promise, and whatever becomes of any one of them."""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from herotable.engine.errors import Refusal
from herotable.web.serving.limits import MAX_STREAMS

OPEN_FILES = 8192
SPARE_FILES = 128
"""What the database, the lab's workers and requests under way need, besides one file for each screen."""
REST = 0.05
"""Seconds to wait when no connection can be taken, as when the process is out of files."""
LEFT_ON_WINDOWS = (59, 64, 121, 10057)
"""Its errors for a connection that was reset or timed out, of which Python makes no `ConnectionError`."""


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port), backlog=1024)
    except OSError as error:
        raise Refusal(
            f"Cannot listen on port {port} ({error.strerror}). "
            "If herotable is not already running, choose another with --port."
        ) from None
    # asyncio only sets this on sockets that it makes itself, and without it small replies wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def make_room_for_streams() -> int:
    """Raise the limit on open files, which macOS sets at 256. Gives how many streams then fit."""
    if sys.platform == "win32":
        return MAX_STREAMS
    import resource

    allowed, most = (
        OPEN_FILES if limit == resource.RLIM_INFINITY else min(limit, OPEN_FILES)
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if allowed < most:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
            allowed = most
    return min(MAX_STREAMS, max(allowed // 2, allowed - SPARE_FILES))


async def accept(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    """Serve every connection, until cancelled.

    On Windows, asyncio's own server closes its listener when a client resets before it is accepted
    (CPython issue 93821). The selector loop does not, but it holds only 512 sockets there.
    """
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(_report)
    listener.setblocking(False)

    async def connect(connection: socket.socket) -> None:
        try:
            await loop.connect_accepted_socket(protocol, connection)
        except OSError:
            connection.close()

    async with asyncio.TaskGroup() as connecting:
        while True:
            try:
                connection, _ = await loop.sock_accept(listener)
            except OSError as error:
                await asyncio.sleep(0 if _client_left(error) else REST)
            else:
                connecting.create_task(connect(connection))


def _client_left(error: object) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", None) in LEFT_ON_WINDOWS


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Windows' loop would print a traceback for each phone that drops off."""
    if not _client_left(context.get("exception")):
        loop.default_exception_handler(context)
