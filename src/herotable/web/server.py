"""The one process that serves pages, streams and static files."""

import gc
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib import import_module
from importlib.resources import files
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.wsgi import WSGIHandler
from django.http import parse_cookie
from servestatic import ServeStaticASGI

from herotable.engine.errors import Refusal
from herotable.tables.archive import MAX_ARCHIVE
from herotable.web import streams
from herotable.web.access import OWNER_COOKIE, is_owner_key
from herotable.web.limits import MAX_UPLOAD
from herotable.web.network import Reach

THREADS = 32

App = Callable[[Any, Any, Any], Awaitable[None]]


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port), backlog=1024)
    except OSError as error:
        raise Refusal(
            f"Cannot listen on port {port} ({error.strerror}). "
            "If herotable is not already running, choose another with --port."
        ) from None
    # asyncio only sets this on sockets that it makes itself, and without it small replies wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(listener: socket.socket, reach: Reach) -> None:
    settings.REACH = reach
    settings.ALLOWED_HOSTS = reach.hosts
    settings.CSRF_TRUSTED_ORIGINS = [reach.public_url] if reach.public_url else []
    import_module(settings.ROOT_URLCONF)
    config = uvicorn.Config(
        application(), log_level="error", lifespan="off", server_header=False, timeout_graceful_shutdown=5
    )
    gc.freeze()  # A full collection would stall every table to walk what is loaded for good.
    gc.set_threshold(20_000)
    with suppress(KeyboardInterrupt):
        _Server(config).run([listener])


def application() -> App:
    app = ServeStaticASGI(_within_limits(_django()), max_age=0)
    for package in ("herotable.web", "django_htmx", "ninja"):
        app.add_files(str(files(package) / "static"), prefix=settings.STATIC_URL)
    served: App = app
    return served


def _django() -> App:
    """Streams wait in the event loop. The rest runs on a pool of threads, which keep their connections.

    Under ASGI, Django gives each request a new thread and connection, which doubles the cost of a step.
    """
    handler: Any = WSGIHandler()
    pages: Any = WSGIMiddleware(handler, workers=THREADS)
    streaming = ASGIHandler()

    async def route(scope: Any, receive: Any, send: Any) -> None:
        await (streaming if scope["path"].endswith("/stream") else pages)(scope, receive, send)

    return route


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        streams.close_all()
        await super().shutdown(sockets)


def _within_limits(app: App) -> App:
    """Django takes in an upload before any view can refuse it, so its size is checked out here."""

    async def limited(scope: Any, receive: Any, send: Any) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        keys = (
            parse_cookie(headers.get("cookie", "")).get(OWNER_COOKIE, ""),
            headers.get("authorization", "").removeprefix("Bearer "),
        )
        limit = MAX_ARCHIVE if any(map(is_owner_key, keys)) else MAX_UPLOAD
        if "transfer-encoding" in headers:
            await _refuse(send, 411, "Send a Content-Length with the request.")
        elif int(headers.get("content-length", 0)) > limit:
            await _refuse(send, 413, f"That is too large: the limit is {limit // 2**20} MB.")
        else:
            await app(scope, receive, send)

    return limited


async def _refuse(send: Any, status: int, message: str) -> None:
    await send(
        {"type": "http.response.start", "status": status, "headers": [(b"content-type", b"text/plain")]}
    )
    await send({"type": "http.response.body", "body": message.encode()})
