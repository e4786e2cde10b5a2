"""Where long work runs, and who hears how it is going."""

import atexit
import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Thread, Timer
from time import monotonic, sleep
from typing import Any, NamedTuple, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[float], None]
"""Hears what share of the work is done, from 0 to 1. To cancel the work, it raises."""

Preview = Callable[[Callable[[], Any]], None]
"""Is offered a way to draw up the answer so far. It calls that only as often as it wants one."""

MAX_WORKERS = 61
"""The most that a process pool can hold on Windows."""

WORTH_SPAWNING = 0.3
"""Work that has gone on for so many seconds is likely to go on for long enough to share."""

TO_SPAWN = 1.5
"""About how many seconds a process takes to start."""

GRACE_SECONDS = 3
"""How long a worker that is told to end may take over it."""

SPAWN = get_context("spawn")
"""A fork would copy the server's threads and open database, and Windows has none."""


def _unheard(news: object) -> None:
    pass


class Work(NamedTuple):
    """With no `executor`, everything runs in this process. `width` is how many tasks it runs at once."""

    executor: Executor | None = None
    progress: Progress = _unheard
    width: int = min(os.cpu_count() or 1, MAX_WORKERS)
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
    lifeline, held = SPAWN.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count or HERE.width - 1, SPAWN, initializer=hold_on, initargs=(lifeline,))
    with lifeline, held:
        try:
            yield Work(pool, progress, count) if count else Work(_Helpers(pool, HERE.width - 1), progress)
        finally:
            _end(pool)


def _end(pool: ProcessPoolExecutor) -> None:
    """Without waiting for a task, or for a worker that is still starting and cannot watch its lifeline."""
    # Only from Python 3.14 can a pool end them itself. One that is already shut down has none.
    processes = [*(pool._processes or {}).values()]

    def terminate() -> None:
        for process in processes:
            process.terminate()

    # Python 3.11's pool crashes if a worker dies before it has dropped its cancelled tasks.
    ending = Timer(0.05, terminate)
    ending.start()
    try:
        pool.shutdown(cancel_futures=True)
        ending.cancel()
    finally:
        ending.join()


def hold_on(lifeline: Connection) -> None:
    """End this worker the moment that its parent lets go of `lifeline`, or dies. Ctrl-C is the parent's."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os.kill(os.getpid(), signal.SIGTERM)  # A worker that has workers of its own takes this to tidy up.
        sleep(GRACE_SECONDS)
        os._exit(0)

    atexit.register(gc.freeze)  # Its parent waits while it ends, and collecting would take a while.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
