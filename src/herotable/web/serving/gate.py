"""What a request must pass, in the event loop, before it is given a thread."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from weakref import WeakValueDictionary

from django.http.cookie import parse_cookie

from herotable.tables.storage.archive import MAX_ARCHIVE
from herotable.web.access import holds_owner_key, is_owner_key
from herotable.web.serving import limits
from herotable.web.serving.guards import no_room

App = Callable[[Any, Any, Any], Awaitable[None]]
CHUNK = 2**18
_TOKEN_IN_PATH = re.compile(r"(?:/stories)?/(?:s|join|lab/table)/([^/]+)")


class _Refused(Exception):
    def __init__(self, status: int, message: str) -> None:
        self.status, self.message = status, message


class Gate:
    """Sends streams to one application, and each other request to another once all of it has arrived."""

    def __init__(
        self,
        pages: Callable[[Any, IO[bytes], Any], Awaitable[None]],
        streams: App,
        most_streams: int = limits.MAX_STREAMS,
    ) -> None:
        self.pages, self.streams, self.most_streams = pages, streams, most_streams
        self._following: Counter[str] = Counter()
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        in_path = _TOKEN_IN_PATH.match(scope["path"])
        token = in_path[1] if in_path else headers.get("authorization", "").partition(" ")[2]
        try:
            with SpooledTemporaryFile(CHUNK) as body:
                await _take_in(receive, body, _length(headers, token))
                body.seek(0)
                if scope["path"].endswith("/stream"):
                    await self._stream(token, scope, _without_body(receive), send)
                elif token and not is_owner_key(token):
                    async with self._turns.setdefault(token, asyncio.Semaphore(limits.AT_ONCE_A_TOKEN)):
                        await self.pages(scope, body, send)
                else:
                    await self.pages(scope, body, send)
        except _Refused as refused:
            await _refuse(send, refused, as_json=scope["path"].startswith("/api/"))

    async def _stream(self, token: str, scope: Any, receive: Any, send: Any) -> None:
        if self._following[token] >= limits.STREAMS_A_SEAT:
            most = limits.STREAMS_A_SEAT
            raise _Refused(429, f"A seat follows the table on at most {most} screens. Close one.")
        if self._following.total() >= self.most_streams:
            raise _Refused(429, f"The server holds at most {self.most_streams} screens.")
        self._following[token] += 1
        try:
            await self.streams(scope, receive, send)
        finally:
            self._following -= Counter([token])


def _length(headers: dict[str, str], token: str) -> int:
    if "transfer-encoding" in headers:
        raise _Refused(411, "Send a Content-Length with the request.")
    length = int(headers.get("content-length", 0))
    if length > limits.MAX_UPLOAD:
        owner = is_owner_key(token) or holds_owner_key(parse_cookie(headers.get("cookie", "")))
        limit = MAX_ARCHIVE if owner else limits.MAX_UPLOAD
        if length > limit:
            raise _Refused(413, f"That is too large: the limit is {limit // 2**20:,} MB.")
    return length


async def _take_in(receive: Any, body: IO[bytes], length: int) -> None:
    """Nothing is done on part of a request: a form that is cut short may well still make sense."""
    started, more = asyncio.get_running_loop().time(), True
    try:
        while more:
            earned = started + limits.BODY_SECONDS + body.tell() / limits.SLOWEST_UPLOAD
            async with asyncio.timeout_at(earned), asyncio.timeout(limits.BODY_SECONDS):
                message = await receive()
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
        body.flush()
    except TimeoutError:
        raise _Refused(408, "The request stopped arriving, so nothing was done.") from None
    except OSError as error:
        raise _Refused(507, no_room(error)) from None
    if body.tell() < length:
        raise _Refused(400, "The request was cut short, so nothing was done.")


def _without_body(receive: Any) -> Callable[[], Awaitable[Any]]:
    """A stream takes none. All that can still come is the client's leaving."""
    first = [{"type": "http.request"}]

    async def replay() -> Any:
        return first.pop() if first else await receive()

    return replay


async def _refuse(send: Any, refused: _Refused, *, as_json: bool) -> None:
    text = json.dumps({"error": refused.message}) if as_json else refused.message
    headers = [(b"content-type", b"application/json" if as_json else b"text/plain; charset=utf-8")]
    headers += [(b"connection", b"close")] * (refused.status in (408, 429))
    await send({"type": "http.response.start", "status": refused.status, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
