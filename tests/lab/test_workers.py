"""Workers end at once and without a word, whatever they are doing, and their failures reach the caller."""

import os
import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool

import pytest

from herotable import Malformed, rulebook
from herotable.engine.drivers.processes import Worker, end
from herotable.lab import Simulation, workers
from herotable.web.lab.worker import serve
from tests.lab.cast import easy_fight, hero8


@pytest.fixture
def run(tmp_path):
    """A script's exit code and outputs, which close only when every process that it started has ended."""

    def run_script(source, *arguments):
        (script := tmp_path / "script.py").write_text(source)
        command = [sys.executable, script, *arguments]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
        return ended.returncode, ended.stdout, ended.stderr

    return run_script


IN_A_FINALIZER = """
import os, sys, time

from herotable.web.lab.jobs import Workshop


class Question:
    def answer(self, work):
        list(work.map(time.sleep, [0.2] * 3))  # Long enough to be joined by a helper.
        Slow().work = work


class Slow:
    def __del__(self):  # Python swallows an exception here, such as one raised by a signal handler.
        self.work.progress(0.5)
        time.sleep(600)


if __name__ == "__main__":
    workshop = Workshop()
    job = workshop.submit(Question(), "", "")
    while not job.progress and not job.finished:
        time.sleep(0.01)
    print(job.progress, flush=True)
    workshop.close() if sys.argv[1] == "closes" else os._exit(0)
"""


@pytest.mark.parametrize("server", ["closes", "dies"])
def test_the_labs_worker_and_its_helpers_end_with_the_server_even_in_a_finalizer(run, server):
    assert run(IN_A_FINALIZER, server) == (0, "0.5\n", "")


def test_the_labs_worker_ends_quietly_if_it_finds_that_the_server_has_gone(capfd):
    worker = Worker(serve)
    try:
        worker.pipe.send(Simulation.of(easy_fight(rulebook("hero8")), fights=10**8))
        assert worker.pipe.recv()
        worker.pipe.close()
        worker.process.join(60)
        assert (worker.process.exitcode, capfd.readouterr().err) == (0, "")
    finally:
        end(worker)


def test_a_caller_may_shut_the_pool_down_itself():
    with workers(2) as work, work.executor as pool:
        assert pool.submit(os.getpid).result() != os.getpid()


SLOW_TO_START = """
import os, signal, sys, time

if __name__ != "__main__":  # A worker imports this as it starts.
    time.sleep(10)
    sys.exit("A worker was left to start.")

from herotable.lab import workers

signal.signal(signal.SIGTERM, lambda *_: sys.exit())
with workers(2) as work:
    tasks = [work.executor.submit(os.getpid) for _ in range(20)]
    if sys.argv[1] == "interrupted":  # The last task is cancelled while the pool is shutting down.
        tasks[-1].add_done_callback(lambda _: os.kill(os.getpid(), signal.SIGTERM))
"""


@pytest.mark.parametrize("ending", ["done", "interrupted"])
def test_a_worker_that_is_still_starting_ends_with_the_work(run, ending):
    assert run(SLOW_TO_START, ending) == (0, "", "")


WHILE_STARTING = """
import os, signal
from concurrent.futures import BrokenExecutor

if __name__ != "__main__":  # A worker imports this as it starts.
    os.kill(os.getpid(), signal.{})
else:
    from herotable.lab import workers

    with workers(2) as work:
        try:
            print(work.executor.submit(abs, -7).result())
        except BrokenExecutor:
            print("broken")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It has no signal masks.")
@pytest.mark.parametrize(("signal", "printed"), [("SIGINT", "7\n"), ("SIGKILL", "broken\n")])
def test_a_worker_that_is_starting_ignores_ctrl_c_and_is_missed_if_it_dies(run, signal, printed):
    assert run(WHILE_STARTING.format(signal)) == (0, printed, "")


def test_a_task_that_fails_raises_in_the_caller_and_so_does_one_whose_worker_dies():
    with workers(2) as work:
        with pytest.raises(Malformed, match="points") as raised:
            work.executor.submit(hero8, "Rookie", points="many").result()
        assert "in hero8" in raised.value.__notes__[-1]
        with pytest.raises(BrokenProcessPool):
            work.executor.submit(os._exit, 1).result()
