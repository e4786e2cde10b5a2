"""The process that answers the lab's questions and draws its charts, so that the server does neither."""

import ctypes
import logging
import os
import pickle
import subprocess
import sys
from multiprocessing.connection import Connection
from time import monotonic
from typing import NamedTuple

from herotable.engine import caches
from herotable.engine.drivers.work import now_and_then, workers
from herotable.engine.errors import HerotableError
from herotable.lab.findings import Findings
from herotable.lab.questions import Question

NICENESS = 10
PROGRESS_SECONDS = 0.1


class Picture(NamedTuple):
    wide: bytes
    narrow: bytes


class Answer(NamedTuple):
    findings: Findings
    pictures: tuple[Picture, ...]


Message = float | Findings | Answer | str
"""Progress, the answer so far, the answer, or why there is none."""


def serve(pipe: Connection) -> None:
    """Take one question at a time, and send each `Message` about it."""
    _give_way()
    if not pipe.poll():
        from herotable.lab import charts  # noqa: F401 (loaded while the first question is being typed)

    while True:
        caches.trim()
        pipe.send(_reply(pipe.recv_bytes(), pipe))


def _give_way() -> None:
    """A live table gets the processor first. This process's own workers inherit its priority."""
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)


def _reply(question: bytes, pipe: Connection) -> Answer | str:
    try:
        return _answer(pickle.loads(question), pipe)
    except HerotableError as error:
        return str(error)
    except ConnectionError:  # The server has gone, which is no failure of the lab's.
        raise
    except Exception:
        logging.getLogger(__name__).exception("The lab failed to answer")
        return "The lab failed to answer this. The details are in the terminal that runs herotable."


def _answer(question: Question, pipe: Connection) -> Answer:
    last_told = monotonic()

    def tell(done: float) -> None:
        nonlocal last_told
        if monotonic() - last_told > PROGRESS_SECONDS:
            last_told = monotonic()
            pipe.send(float(done))

    with workers(progress=tell) as work:
        findings = question.answer(work._replace(preview=now_and_then(pipe.send)))
    if findings.lead:
        pipe.send(findings)  # It need not wait for its charts.
    from herotable.lab.charts import NARROW, draw

    return Answer(findings, tuple(Picture(draw([c]), draw([c], width=NARROW)) for c in findings.charts))
