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
STREAMS_A_BROWSER = 4
"""A browser opens six connections to a host. Its further screens poll, and hold none."""
AT_ONCE_A_TOKEN = 3
"""More requests than this on one token wait their turn, so that one seat cannot take every thread."""
BODY_SECONDS = 20
SLOWEST_UPLOAD = 50 * 2**10
"""A body must arrive within `BODY_SECONDS`, and a second more for each so many bytes that have come."""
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
