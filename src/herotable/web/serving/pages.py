"""Running Django on a pool of threads, which keep their database connections.

Under ASGI, Django gives each request a new thread and connection, which doubles the cost of a step. A bridge
to WSGI passes between thread and loop five times a request, where a body that is all here needs only one.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core import signals
from django.core.handlers.asgi import ASGIHandler
from django.http import StreamingHttpResponse
from django.http.response import HttpResponseBase

THREADS = 32


class Pages:
    def __init__(self) -> None:
        self._django: Any = ASGIHandler()
        self._django.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(THREADS, "pages")

    async def __call__(self, scope: Any, body: IO[bytes], send: Any) -> None:
        in_thread = asyncio.get_running_loop().run_in_executor
        response = await in_thread(self._threads, self._respond, scope, body)
        try:
            await self._django.send_response(response, send)
        finally:
            if response.streaming:
                await in_thread(self._threads, response.close)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self._django.create_request(scope, body)
        response: HttpResponseBase = refusal or self._django.get_response(request)
        if isinstance(response, StreamingHttpResponse):
            response.streaming_content = self._as_made(iter(response))
        else:
            response.close()
        return response

    async def _as_made(self, parts: Iterator[bytes]) -> AsyncIterator[bytes]:
        """Django would gather all of a long download before it sent any."""
        in_thread = asyncio.get_running_loop().run_in_executor
        while (part := await in_thread(self._threads, next, parts, None)) is not None:
            yield part
