"""The questions in hand, and the last few answers. Nothing here outlives the server."""

import atexit
import hmac
import pickle
import secrets
from dataclasses import dataclass, field
from threading import Lock, Semaphore, Thread
from time import monotonic

from herotable.engine.drivers.processes import Worker, end
from herotable.engine.errors import Refusal
from herotable.lab.findings import Findings
from herotable.lab.questions import Question
from herotable.web.lab.worker import Answer, Message, serve

AT_ONCE = 2
MOST_UNFINISHED = 8
KEPT = 30
TIME_LIMIT = 30 * 60
UNWATCHED = 5
"""After this many seconds with no page showing it, a job gives way to one that is waiting."""
TICK = 0.1


@dataclass
class Job:
    """It is finished once it has an `answer`, or has `stopped` for the reason given."""

    id: str
    title: str
    link: str
    running: bool = False
    progress: float = 0
    so_far: Findings | None = None
    drafts: int = 0
    """How often `so_far` has changed."""
    answer: Answer | None = None
    stopped: str = ""
    watched_at: float = field(default_factory=monotonic)

    @property
    def finished(self) -> bool:
        return bool(self.answer or self.stopped)

    def stop(self, reason: str) -> None:
        if not self.finished:
            self.stopped = reason


class Workshop:
    """Each job has a thread that only waits: the work itself is done by a `Worker` process.

    A worker that gets as far as a reply is kept for the next question.
    """

    def __init__(self) -> None:
        self._secret = secrets.token_bytes()
        self._lock = Lock()
        self._benches = Semaphore(AT_ONCE)
        self._jobs: dict[str, Job] = {}
        self._workers: set[Worker] = set()
        self._spare: Worker | None = None

    def submit(self, question: Question, title: str, link: str) -> Job:
        """The job for this question: a new one, unless it is in hand or answered already."""
        asked = pickle.dumps(question)
        # The same question has the same id, but only this process can tell which.
        job = Job(hmac.new(self._secret, link.encode() + asked, "sha256").hexdigest()[:32], title, link)
        with self._lock:
            known = self._jobs.pop(job.id, None)
            if known and not known.stopped:
                self._jobs[job.id] = known
                known.watched_at = monotonic()
                return known
            if sum(not other.finished for other in self._jobs.values()) >= MOST_UNFINISHED:
                raise Refusal("The lab is busy. Wait for an answer, or cancel a question, and ask again.")
            for old in [other for other in self._jobs.values() if other.finished][:-KEPT]:
                del self._jobs[old.id]
            self._jobs[job.id] = job
        Thread(target=self._run, args=(job, asked), daemon=True).start()
        return job

    def watch(self, id: str) -> Job | None:
        if job := self._jobs.get(id):
            job.watched_at = monotonic()
        return job

    def unfinished(self) -> list[Job]:
        with self._lock:
            return [job for job in self._jobs.values() if not job.finished]

    def warm_up(self) -> None:
        """Have a worker ready: starting one takes longer than most answers do."""
        with self._lock:
            if not self._workers:
                self._spare = self._hire()

    def close(self) -> None:
        for job in self.unfinished():
            job.stop("The server has stopped.")
        with self._lock:
            workers, self._workers, self._spare = self._workers, set(), None
        end(*workers)

    def _hire(self) -> Worker:
        worker = Worker(serve)
        self._workers.add(worker)
        return worker

    def _run(self, job: Job, asked: bytes) -> None:
        while not self._benches.acquire(timeout=TICK):
            if job.finished:
                return
        try:
            job.running = True
            self._work_on(job, asked)
        finally:
            job.stop("The lab's worker stopped before it had an answer. Ask again.")
            self._benches.release()

    def _work_on(self, job: Job, asked: bytes) -> None:
        with self._lock:
            worker, self._spare = self._spare or self._hire(), None
        try:
            replied = self._follow(job, worker, asked)
        except (EOFError, OSError):
            replied = False
        with self._lock:
            if worker not in self._workers:  # Closing has ended it.
                return
            if replied and not self._spare:
                self._spare = worker
                return
            self._workers.remove(worker)
        end(worker)

    def _follow(self, job: Job, worker: Worker, asked: bytes) -> bool:
        """Pass the worker's news on to the job, and say whether it got as far as a reply."""
        deadline = monotonic() + TIME_LIMIT
        worker.pipe.send_bytes(asked)
        while not job.finished:
            if worker.pipe.poll(TICK):
                message: Message = worker.pipe.recv()
                if isinstance(message, Answer):
                    job.answer = message
                    return True
                if isinstance(message, str):
                    job.stop(message)
                    return True
                if not isinstance(message, Findings):
                    job.progress = message
                elif message != job.so_far:
                    job.so_far, job.drafts = message, job.drafts + 1
            if monotonic() > deadline:
                job.stop(f"Stopped after {TIME_LIMIT // 60} minutes. The command line has no such limit.")
            if monotonic() > job.watched_at + UNWATCHED and not all(j.running for j in self.unfinished()):
                job.stop("Stopped to make way for a newer question.")
        return False


WORKSHOP = Workshop()
atexit.register(WORKSHOP.close)
