"""Worker processes that can be ended at any moment, since they share only pipes with their parent.

The standard pool cannot: it waits for a running task, and has named locks that its owner must tidy away.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import get_context, resource_tracker
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from threading import Lock, Thread
from time import monotonic
from traceback import format_exc
from typing import Any, TypeVar

Result = TypeVar("Result")

GRACE_SECONDS = 0.05
"""How long a worker is given to end itself. One that is still starting cannot, and is killed."""

SPAWN = get_context("spawn")
"""A fork would copy the server's threads and open database, and Windows has none."""

_starting = Lock()
"""Held while a worker is told what to run. It would print a traceback if its parent ended just then."""


class Worker:
    """A process that runs `serve` on the other end of `pipe`, until it is ended or its parent dies."""

    def __init__(self, serve: Callable[[Connection], None]) -> None:
        self.pipe, theirs = SPAWN.Pipe()
        lifeline, self.lifeline = SPAWN.Pipe(duplex=False)
        # Not a daemon, which could start no workers of its own.
        self.process = SPAWN.Process(target=_live, args=(serve, theirs, lifeline))
        with _starting, _deaf_to_ctrl_c(), theirs, lifeline:
            self.process.start()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process started meanwhile inherits this, so it is covered until it can ignore Ctrl-C itself."""
    if sys.platform == "win32":  # It has no signal masks.
        yield
        return
    resource_tracker.ensure_running()  # The first worker would start it, which lifts the mask.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def end(*workers: Worker) -> None:
    for worker in workers:
        worker.lifeline.close()
    deadline = monotonic() + GRACE_SECONDS
    for worker in workers:
        worker.process.join(max(0, deadline - monotonic()))
        worker.process.kill()
        worker.process.join()


def _live(serve: Callable[[Connection], None], pipe: Connection, lifeline: Connection) -> None:
    def watch() -> None:
        wait([lifeline])
        with _starting:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's.
    Thread(target=watch, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        serve(pipe)


class Pool(ThreadPoolExecutor):
    """An executor on `count` workers, which start as tasks come. Its threads only wait for them."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._vacancies = count
        self._workers: list[Worker] = []
        self._idle: SimpleQueue[Worker] = SimpleQueue()

    def submit(self, task: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        if self._vacancies > 0:
            self._vacancies -= 1
            self._workers.append(worker := Worker(_run_tasks))
            super().submit(self._welcome, worker)
        return super().submit(self._run, partial(task, *args, **kwargs))

    def end(self) -> None:
        """Without waiting for any task."""
        self._vacancies = 0
        try:
            self.shutdown(wait=False, cancel_futures=True)
        finally:
            end(*self._workers)
        self.shutdown()

    def _welcome(self, worker: Worker) -> None:
        try:
            if worker.pipe in wait([worker.pipe, worker.process.sentinel]):
                worker.pipe.recv()
            else:  # It died while starting, and on Windows its pipe would never say so.
                worker.pipe.close()
        finally:
            self._idle.put(worker)

    def _run(self, task: Callable[[], Result]) -> Result:
        worker = self._idle.get()
        try:
            worker.pipe.send(task)
            failed, outcome = worker.pipe.recv()
        except (EOFError, OSError):
            raise BrokenProcessPool("A worker process ended before its task was done.") from None
        finally:
            self._idle.put(worker)
        if failed:
            raise outcome
        result: Result = outcome
        return result


def _run_tasks(pipe: Connection) -> None:
    pipe.send("ready")
    while True:
        task = pipe.recv_bytes()
        try:
            reply = pickle.dumps((False, pickle.loads(task)()))
        except Exception as error:
            error.add_note(f"In a worker process:\n{format_exc()}")
            reply = pickle.dumps((True, error))
        pipe.send_bytes(reply)
