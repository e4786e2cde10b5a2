"""Where long work runs, and who hears how it is going."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from herotable.engine.drivers.processes import Pool

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[float], None]
"""Hears what share of the work is done, from 0 to 1. To cancel the work, it raises."""

Preview = Callable[[Callable[[], Any]], None]
"""Is offered a way to draw up the answer so far. It calls that only as often as it wants one."""

WORTH_SPAWNING = 0.3
"""Work that has gone on for so many seconds is likely to go on for long enough to share."""

TO_SPAWN = 1.5
"""About how many seconds a process takes to start."""


def _unheard(news: object) -> None:
    pass


class Work(NamedTuple):
    """With no `executor`, everything runs in this process. `width` is how many tasks it runs at once."""

    executor: Executor | None = None
    progress: Progress = _unheard
    width: int = os.cpu_count() or 1
    preview: Preview = _unheard

    def part(self, start: float, end: float) -> "Work":
        """The same, for a stage that takes the whole from `start` to `end`. Its answer is not the whole's."""
        return self._replace(
            progress=lambda done: self.progress(start + done * (end - start)), preview=_unheard
        )

    def map(self, task: Callable[[Item], Result], items: Iterable[Item], total: int = 0) -> Iterator[Result]:
        """Results in order, with only a few tasks ever in hand. Given their `total`, it reports progress."""
        results = self._spread(self.executor, task, items) if self.executor else map(task, items)
        for done, result in enumerate(results, 1):
            if total:
                self.progress(done / total)
            yield result

    def _spread(
        self, executor: Executor, task: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        waiting: deque[Future[Result]] = deque()
        try:
            for item in items:
                waiting.append(executor.submit(task, item))
                while waiting and (waiting[0].done() or len(waiting) >= 3 * self.width):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except GeneratorExit:  # The caller has heard enough.
            for future in waiting:
                future.cancel()
            raise


HERE = Work()
"""In this process, with nobody watching."""


def now_and_then(show: Callable[[Any], None], seconds: float = 0.4) -> Preview:
    """A preview that shows the first answer at once, and then one every so often."""
    due = 0.0

    def preview(draw_up: Callable[[], Any]) -> None:
        nonlocal due
        if (started := monotonic()) >= due:
            show(draw_up())
            due = monotonic() + max(seconds, 10 * (monotonic() - started))

    return preview


class _Helpers(Executor):
    """A pool that the caller never waits for: it runs a task itself unless a worker is ready for it."""

    def __init__(self, pool: Executor, count: int) -> None:
        self._pool, self._count, self._since = pool, count, monotonic()
        self._warming: list[Future[Any]] = []
        self._in_hand: list[Future[Any]] = []
        self._tasks_are_long = False

    def submit(self, task: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        ready = self._count if self._tasks_are_long else sum(future.done() for future in self._warming)
        self._in_hand = [future for future in self._in_hand if not future.done()]
        # A second task each keeps them busy while this process is.
        if len(self._in_hand) < 2 * ready:
            self._in_hand.append(self._pool.submit(task, *args, **kwargs))
            return self._in_hand[-1]
        done, started = Future[Result](), monotonic()
        done.set_result(task(*args, **kwargs))
        self._tasks_are_long |= monotonic() - started > TO_SPAWN
        if not (self._warming or self._tasks_are_long) and monotonic() - self._since > WORTH_SPAWNING:
            # Each starts on this same task, which fills its caches.
            self._warming = [self._pool.submit(task, *args, **kwargs) for _ in range(self._count)]
        return done


@contextmanager
def workers(count: int | None = None, progress: Progress = _unheard) -> Iterator[Work]:
    """Work on `count` processes, which start when needed and end with the block.

    By default this process works too, and is joined by one for each other core if the work is long.
    """
    if (count or HERE.width) == 1:
        yield Work(None, progress, 1)
        return
    pool = Pool(count or HERE.width - 1)
    try:
        yield Work(pool, progress, count) if count else Work(_Helpers(pool, HERE.width - 1), progress)
    finally:
        pool.end()
