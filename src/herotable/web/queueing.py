"""Whose screens are drawn next. Two tables that share the interpreter both finish late, so they queue."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

PATIENCE = 0.15
"""After waiting this many seconds a table is drawn anyway, so that a slow one holds up only itself."""

Draw = Callable[[], str]


@dataclass
class _Batch:
    """Screens of one table that go to a thread together, since each trip there costs as much as a screen."""

    screens: list[tuple[Draw, Future[str]]] = field(default_factory=list)

    def draw(self) -> None:
        for draw, outcome in self.screens:
            try:
                outcome.set_result(draw())
            except Exception as fault:  # It ends that screen's stream, and no other.
                outcome.set_exception(fault)


_drawing = ThreadPoolExecutor(8, "drawing")
_waiting: dict[object, tuple[_Batch, asyncio.Task[None]]] = {}
_one_at_a_time: WeakKeyDictionary[object, asyncio.Lock] = WeakKeyDictionary()
_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


async def drawn(table: object, draw: Draw) -> str:
    """What `draw` gives, when the table's turn comes."""
    if table not in _waiting or _waiting[table][1].done():
        _waiting[table] = _Batch(), asyncio.create_task(_draw_waiting(table))
    batch, task = _waiting[table]
    outcome: Future[str] = Future()
    batch.screens.append((draw, outcome))
    await asyncio.shield(task)
    return outcome.result()


async def _draw_waiting(table: object) -> None:
    async with _one_at_a_time.setdefault(table, asyncio.Lock()), _turn():
        batch, _ = _waiting.pop(table)
        await asyncio.get_running_loop().run_in_executor(_drawing, batch.draw)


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
