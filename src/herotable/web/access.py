"""Who is asking: the owner of this data folder, or whoever holds a seat's token."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, wraps
from hashlib import sha256
from secrets import compare_digest
from typing import Any, Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from herotable.tables import lobby
from herotable.tables.commands import Command
from herotable.tables.consent import UNASKED, Consent
from herotable.tables.database import data_folder
from herotable.tables.errors import Forbidden, NotFound
from herotable.tables.seeing.projection import Projection
from herotable.tables.state import GM_SEAT, SeatId
from herotable.tables.storage import keys
from herotable.tables.table import Table
from herotable.web.serving.limits import count_request

P = ParamSpec("P")

OWNER_COOKIE = "herotable-owner"
A_YEAR = 365 * 24 * 3600


@cache
def owner_key() -> str:
    file = data_folder() / "owner.key"
    if not (file.exists() and file.stat().st_size):
        file.touch(mode=0o600)
        file.write_text(keys.new_token(), "utf-8")
    return file.read_text("utf-8").strip()


def is_owner_key(key: str) -> bool:
    return compare_digest(key.encode(errors="replace"), owner_key().encode())


def is_owner(request: HttpRequest) -> bool:
    return holds_owner_key(request.COOKIES)


def holds_owner_key(cookies: Mapping[str, str]) -> bool:
    return any(is_owner_key(key) for name, key in cookies.items() if name.startswith(OWNER_COOKIE))


def own_cookie(name: str) -> str:
    """Cookies ignore ports, so each data folder's have names of their own."""
    return f"{name}-{sha256(owner_key().encode()).hexdigest()[:8]}"


def consent(request: HttpRequest) -> Consent:
    """The choices that came with a request: see `consent.js`, and the API's manual."""
    given = request.headers.get("Herotable-Consent", "").replace(",", " ").split()
    return Consent(frozenset(given), by_hand=not request.path.startswith("/api/"))


def require_owner(request: HttpRequest) -> None:
    if not is_owner(request):
        raise Forbidden(
            "This page is the owner's. To play, ask your GM for a link. "
            "If herotable runs on your machine, open the link that it printed when it started."
        )


def owner_only(
    view: Callable[Concatenate[HttpRequest, P], HttpResponseBase],
) -> Callable[Concatenate[HttpRequest, P], HttpResponseBase]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        require_owner(request)
        return view(request, *args, **kwargs)

    return guarded


def remember(request: HttpRequest, response: HttpResponse, cookie: str, token: str) -> HttpResponse:
    response.set_cookie(cookie, token, A_YEAR, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response


def as_owner(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    return remember(request, response, own_cookie(OWNER_COOKIE), owner_key())


@dataclass(frozen=True)
class SeatHolder:
    """The holder of a seat's token."""

    table: Table
    seat: SeatId
    token: str
    looking_on: bool = False
    """The token is the GM's, who sees what `seat` sees and can do nothing from it."""

    @property
    def sees(self) -> Projection:
        return self.table.seen_by(self.seat)

    @property
    def url(self) -> str:
        return f"/s/{self.token}/as/{self.seat}/" if self.looking_on else f"/s/{self.token}/"

    @property
    def is_gm(self) -> bool:
        return self.seat == GM_SEAT

    @property
    def still_seated(self) -> bool:
        return self.table.tokens.get(GM_SEAT if self.looking_on else self.seat) == self.token

    def looking_at(self, seat: SeatId) -> "SeatHolder":
        self.require_gm()
        if seat == GM_SEAT or seat not in self.table.now.state.seats:
            raise NotFound("There is no such seat at this table.")
        return SeatHolder(self.table, seat, self.token, looking_on=True)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Forbidden("Only the GM can do that.")

    def do(self, *commands: Command, consent: Consent = UNASKED) -> Projection:
        if self.looking_on:
            raise Forbidden("You are only looking. Go back to your own screen to act.")
        return self.table.do(self.seat, *commands, consent=consent)


def sitter_for(token: str) -> SeatHolder:
    table, seat = _open(token)
    if seat == keys.INVITATION:
        raise NotFound("This is an invitation, not a seat. Join with it first.")
    return SeatHolder(table, seat, token)


def gm_of(table: Table) -> SeatHolder:
    return SeatHolder(table, GM_SEAT, table.tokens[GM_SEAT])


def invited_to(token: str) -> Table:
    table, seat = _open(token)
    if seat != keys.INVITATION:
        raise NotFound("This link is a seat's, not an invitation.")
    return table


def _open(token: str) -> tuple[Table, SeatId]:
    id, seat = keys.look_up(token)
    count_request(token)
    return lobby.open_table(id), seat


def seated(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Hands a view the `SeatHolder` in place of the `token` in its address.

    A screen changes through its stream, so the reply to a POST tells the page which step to wait for.
    """

    @wraps(view)
    def guarded(request: HttpRequest, token: str, as_seat: SeatId = "", **kwargs: Any) -> HttpResponseBase:
        holder = sitter_for(token)
        if as_seat:
            holder = holder.looking_at(as_seat)
        response = view(request, holder, **kwargs)
        if request.method == "POST":
            response["Herotable-Step"] = holder.sees.step
        return response

    return guarded
