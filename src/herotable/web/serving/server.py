"""The one process that serves pages, streams and static files."""

import asyncio
import gc
import socket
import sys
from contextlib import suppress
from importlib import import_module
from importlib.resources import files
from threading import Thread
from typing import Any

import uvicorn
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from servestatic import ServeStaticASGI

from herotable.tables import lobby
from herotable.web import streams
from herotable.web.serving import listening
from herotable.web.serving.gate import App, Gate
from herotable.web.serving.network import Reach
from herotable.web.serving.pages import Pages


def serve(listener: socket.socket, reach: Reach) -> None:
    settings.REACH = settings.ALLOWED_HOSTS = reach
    import_module(settings.ROOT_URLCONF)
    config = uvicorn.Config(
        application(), log_level="error", lifespan="off", server_header=False, timeout_graceful_shutdown=5
    )
    gc.freeze()  # A full collection would stall every table to walk what is loaded for good.
    gc.set_threshold(2000, 3, 300)  # Many short collections, since every table waits while one runs.
    # A step gives the interpreter up at each read and write, and may wait this long to get it back.
    sys.setswitchinterval(0.001)
    Thread(target=lobby.tidy, args=(lobby.unfinished(),), daemon=True).start()
    with suppress(KeyboardInterrupt):
        _Server(config).run([listener])


def application() -> App:
    """Streams wait in the event loop. The rest runs on a pool of threads."""
    app = ServeStaticASGI(Gate(Pages(), ASGIHandler(), listening.make_room_for_streams()), max_age=0)
    for package in ("herotable.web", "django_htmx", "ninja"):
        app.add_files(str(files(package) / "static"), prefix=settings.STATIC_URL)
    served: App = app
    return served


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        self._accepting = [asyncio.create_task(listening.accept(s, self._protocol)) for s in sockets or ()]

    def _protocol(self) -> asyncio.Protocol:
        kind: Any = self.config.http_protocol_class
        protocol: asyncio.Protocol = kind(self.config, self.server_state, self.lifespan.state)
        return protocol

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._accepting:
            task.cancel()
        await asyncio.wait(self._accepting)
        streams.close_all()
        await super().shutdown(sockets)
