"""A request is carried out once, however often it is sent."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from http.cookies import SimpleCookie
from inspect import iscoroutinefunction
from threading import Lock
from typing import Concatenate, NamedTuple, ParamSpec
from weakref import WeakValueDictionary

from cachetools import LRUCache
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.decorators import sync_and_async_middleware

P = ParamSpec("P")
View = Callable[[HttpRequest], HttpResponseBase]
KEPT_BYTES = 8 * 2**20
HEADER_BYTES = 2000


class _Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    cookies: SimpleCookie
    content: bytes

    @property
    def size(self) -> int:
        return HEADER_BYTES + len(self.content)

    def repeated(self) -> HttpResponse:
        headers = self.headers | {"Herotable-Repeated": "true"}
        response = HttpResponse(self.content, status=self.status, headers=headers)
        response.cookies.update(self.cookies)
        return response


_replies: LRUCache[bytes, _Reply] = LRUCache(KEPT_BYTES, lambda reply: reply.size)
_under_way: WeakValueDictionary[bytes, Lock] = WeakValueDictionary()
_looking = Lock()


def _answered_once(
    name: str, respond: Callable[[], HttpResponseBase], is_done: Callable[[HttpResponse], bool]
) -> HttpResponseBase:
    key = sha256(name.encode()).digest()
    with _looking:
        turn = _under_way.setdefault(key, Lock())
    with turn:
        with _looking:
            earlier = _replies.get(key)
        if earlier:
            return earlier.repeated()
        response = respond()
        if isinstance(response, HttpResponse) and is_done(response):
            reply = _Reply(response.status_code, dict(response.headers), response.cookies, response.content)
            if reply.size <= KEPT_BYTES:
                with _looking:
                    _replies[key] = reply
        return response


@sync_and_async_middleware
def by_key(respond: View) -> View:
    """Middleware. A page that got no answer sends its `Idempotency-Key` again, and gets the first reply."""
    for_streams = iscoroutinefunction(respond)

    def remembered(request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or not (key := request.headers.get("Idempotency-Key")):
            return respond(request)
        name = f"{request.get_full_path()} {request.headers.get('Authorization')} {key}"
        return _answered_once(name, lambda: respond(request), lambda reply: reply.status_code < 400)

    return respond if for_streams else remembered


def once(
    view: Callable[Concatenate[HttpRequest, P], HttpResponseBase],
) -> Callable[Concatenate[HttpRequest, P], HttpResponseBase]:
    """A form that carries a `once` value, sent again unchanged, goes where it went the first time."""

    @wraps(view)
    def remembered(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if request.method != "POST" or not ("once" in request.POST or "once" in request.GET):
            return view(request, *args, **kwargs)
        return _answered_once(
            f"{request.get_full_path()} {'HX-Request' in request.headers} {request.POST.urlencode()}",
            lambda: view(request, *args, **kwargs),
            lambda reply: reply.has_header("HX-Redirect") or reply.has_header("Location"),
        )

    return remembered
