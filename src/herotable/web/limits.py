"""How much the server takes, and how fast."""

from functools import lru_cache
from time import monotonic

from herotable.engine.errors import HerotableError

MAX_UPLOAD = 64 * 2**20
MAX_FILES = 100
MAX_FORM = 4 * 2**20
MAX_FORM_FIELDS = 50_000
STREAMS_A_SEAT = 8
MAX_STREAMS = 500
REQUESTS_A_SECOND = 30
BURST = 300


class TooMany(HerotableError):
    """A limit on requests or streams has been reached."""


class _Allowance:
    def __init__(self) -> None:
        self.left, self.at = float(BURST), monotonic()

    def spend(self) -> None:
        now = monotonic()
        self.left, self.at = min(BURST, self.left + (now - self.at) * REQUESTS_A_SECOND), now
        if self.left < 1:
            raise TooMany(f"Too many requests: the limit is {REQUESTS_A_SECOND} a second. Wait a moment.")
        self.left -= 1


@lru_cache(maxsize=4096)
def _allowance(token: str) -> _Allowance:
    return _Allowance()


def count_request(token: str) -> None:
    _allowance(token).spend()
