"""A real `herotable serve`, in a process of its own."""

import re
import subprocess
import sys
import tempfile

import httpx


class Server:
    python = (sys.executable,)
    module = "herotable"

    def __init__(self, data, *flags):
        self.data, self.flags, self.port = data, flags, 0
        self.errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.http = httpx.Client(timeout=60, trust_env=False)
        self.start()

    def start(self):
        command = [*self.python, "-m", self.module, "serve", "--no-browser", "--data", str(self.data)]
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port), *self.flags],
            stdout=subprocess.PIPE,
            stderr=self.errors,
            text=True,
        )
        found = re.search(r"(http://127.0.0.1:(\d+))/\?key=(\S+)", self.process.stdout.readline())
        assert found, self.complaints()
        self.owner_link, self.url, self.port, self.key = found[0], found[1], int(found[2]), found[3]

    def stop(self, *, kill=False):
        self.process.kill() if kill else self.process.terminate()
        self.process.wait(20)
        self.process.stdout.close()

    def restart(self):
        self.stop()
        self.start()

    def call(self, token, path, body=None):
        """The API's reply: to a GET, or with a `body` to a POST."""
        method, bearer = "GET" if body is None else "POST", {"Authorization": f"Bearer {token}"}
        reply = self.http.request(method, f"{self.url}/api/v1/{path}", json=body, headers=bearer)
        assert reply.is_success, reply.text
        return reply.json()

    def complaints(self):
        self.errors.seek(0)
        return self.errors.read()


class SeededServer(Server):
    module = "tests.seeded"
