"""A real `herotable serve`, in a process of its own."""

import re
import subprocess
import sys
import tempfile


class Server:
    def __init__(self, data, *flags):
        self.data, self.flags, self.port = data, flags, 0
        self.errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.start()

    def start(self):
        command = [sys.executable, "-m", "herotable", "serve", "--no-browser", "--data", str(self.data)]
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

    def complaints(self):
        self.errors.seek(0)
        return self.errors.read()
