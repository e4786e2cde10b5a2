"""The server keeps listening, and holds its screens, on systems that are less kind than this one."""

import asyncio
import errno
import select
import socket
import subprocess
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import httpx
import pytest
import uvicorn

from herotable.web import streams
from herotable.web.serving import limits, listening, server
from tests.server import Server
from tests.web.test_server import Table, begun_request


class Proactor:
    """Stands in for Windows' completion port under asyncio's real proactor loop. `faults` fail accepts."""

    def __init__(self, faults):
        self.faults, self.waiting = faults, {}

    def set_loop(self, loop):
        self.loop = loop

    def when_readable(self, sock, work):
        self.waiting[future := self.loop.create_future()] = sock, work
        return future

    def accept(self, listener):
        def finish():
            connection, address = listener.accept()
            if not self.faults:
                return connection, address
            connection.close()
            raise self.faults.pop()

        return self.when_readable(listener, finish)

    def recv(self, sock, size):
        return self.when_readable(sock, partial(sock.recv, size))

    def recv_into(self, sock, buffer):
        return self.when_readable(sock, partial(sock.recv_into, buffer))

    def send(self, sock, data):
        (future := self.loop.create_future()).set_result(sock.send(data))
        return future

    def select(self, timeout):
        self.waiting = {f: job for f, job in self.waiting.items() if not f.done() and job[0].fileno() >= 0}
        ready = select.select([sock for sock, _ in self.waiting.values()], [], [], timeout)[0]
        for future, (sock, work) in self.waiting.items():
            try:
                if sock in ready:
                    future.set_result(work())
            except OSError as error:
                future.set_exception(error)
        return []

    def _stop_serving(self, sock):
        pass

    def close(self):
        pass


def test_failed_accepts_do_not_close_the_listener_under_windows_event_loop(monkeypatch):
    async def page(scope, receive, send):
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    reset = OSError(errno.EINVAL, "The specified network name is no longer available")
    reset.winerror = 64
    faults = [reset, ConnectionResetError(), OSError(errno.EMFILE, "Too many open files")]
    monkeypatch.setattr(streams, "close_all", lambda: None)
    serving = server._Server(uvicorn.Config(page, lifespan="off", log_config=None))
    with listening.listen(0, lan=False) as listener, ThreadPoolExecutor() as thread:
        address = listener.getsockname()
        for _ in faults:
            socket.create_connection(address).close()

        def serve():
            with asyncio.Runner(loop_factory=lambda: BaseProactorEventLoop(Proactor(faults))) as runner:
                runner.run(serving.serve([listener]))

        served = thread.submit(serve)
        try:
            reply = httpx.get(f"http://127.0.0.1:{address[1]}/", timeout=30, trust_env=False)
        finally:
            serving.should_exit = True
        served.result()
    assert (reply.status_code, faults) == (204, [])


@pytest.mark.skipif(sys.platform == "win32", reason="It has no limit on open files.")
@pytest.mark.parametrize(
    ("limit", "held"),
    [("-Sn 256", limits.MAX_STREAMS), pytest.param("-n 256", 128, marks=pytest.mark.thorough)],
)
def test_with_256_open_files_every_screen_is_held_or_told_why_not(tmp_path, monkeypatch, limit, held):
    start = subprocess.Popen
    limited = ["sh", "-c", f'ulimit {limit}; exec "$@"', "sh"]
    monkeypatch.setattr(subprocess, "Popen", lambda command, **how: start([*limited, *command], **how))
    running = Server(tmp_path)
    try:
        tables = [Table(running) for _ in range(held // (2 * limits.STREAMS_A_SEAT) + 1)]
        seats = [token for table in tables for token in (table.gm, table.tokens["tv"])]
        with ExitStack() as screens:
            replies = []
            for token in (seats * limits.STREAMS_A_SEAT)[: held + 1]:
                screen = screens.enter_context(begun_request(running, f"/s/{token}/stream", 0, None))
                replies.append(screen.getresponse())
            assert [reply.status for reply in replies] == [200] * held + [429]
            assert replies[-1].read().decode() == f"The server holds at most {held} screens."
            assert tables[0].do("say", text="Hello")["log"]
    finally:
        running.stop()
    assert running.complaints() == ""
