"""Whose screens are drawn next. Two tables that share the interpreter both finish late, so they queue."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from weakref import WeakKeyDictionary

PATIENCE = 0.15
"""After waiting this many seconds a table is drawn anyway, so that a slow one holds up only itself."""

Draw = Callable[[], bytes]
_Screens = list[tuple[Draw, asyncio.Future[bytes]]]

_drawing = ThreadPoolExecutor(8, "drawing")
_waiting: dict[object, tuple[_Screens, asyncio.Task[None]]] = {}
"""A table's screens go to a thread together, since each trip there costs as much as a screen."""
_one_at_a_time: WeakKeyDictionary[object, asyncio.Lock] = WeakKeyDictionary()
_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


async def drawn(table: object, draw: Draw) -> bytes:
    """What `draw` gives, when the table's turn comes."""
    if table not in _waiting or _waiting[table][1].done():
        _waiting[table] = [], asyncio.create_task(_draw_waiting(table))
    screens, task = _waiting[table]  # Holding the task keeps it alive.
    outcome: asyncio.Future[bytes] = task.get_loop().create_future()
    screens.append((draw, outcome))
    return await outcome


async def _draw_waiting(table: object) -> None:
    async with _one_at_a_time.setdefault(table, asyncio.Lock()), _turn():
        screens, _ = _waiting.pop(table)
        results = await asyncio.get_running_loop().run_in_executor(
            _drawing, lambda: [_attempt(draw) for draw, _ in screens]
        )
    for (_, outcome), result in zip(screens, results, strict=True):
        if not outcome.cancelled():
            outcome.set_exception(result) if isinstance(result, Exception) else outcome.set_result(result)


def _attempt(draw: Draw) -> bytes | Exception:
    try:
        return draw()
    except Exception as fault:  # It ends that screen's stream, and no other.
        return fault


@asynccontextmanager
async def _turn() -> AsyncIterator[None]:
    queue, at_the_front = _queues.setdefault(asyncio.get_running_loop(), asyncio.Lock()), False
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            at_the_front = await queue.acquire()
    try:
        yield
    finally:
        if at_the_front:
            queue.release()
