"""Taking a seat by invitation, and finding it again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from herotable.tables.storage import keys
from herotable.web import access
from herotable.web.access import SeatHolder
from herotable.web.replies import go_to

SEAT_COOKIE = "herotable-seat-"


def join(request: HttpRequest, token: str) -> HttpResponse:
    table = access.invited_to(token)
    if request.method == "POST":
        seat = table.join(request.POST.get("name", ""))
        holder = SeatHolder(table, seat, table.tokens[seat])
        return remember_seat(request, go_to(request, holder.url), holder)
    # A phone that scans the code a second time is offered the seat that it already has.
    held = _held(request)
    earlier = next((SeatHolder(table, s, t) for s, t in table.tokens.items() if t in held), None)
    return render(request, "join.html", {"name": table.now.state.name, "earlier": earlier})


def remember_seat(request: HttpRequest, response: HttpResponse, holder: SeatHolder) -> HttpResponse:
    cookie = access.own_cookie(f"{SEAT_COOKIE}{holder.table.id}")
    return access.remember(request, response, cookie, holder.token)


def last_seat(request: HttpRequest) -> SeatHolder | None:
    """This browser's seat at the table that was played last."""
    token = keys.played_last(_held(request))
    return access.sitter_for(token) if token else None


def _held(request: HttpRequest) -> set[str]:
    return {token for name, token in request.COOKIES.items() if name.startswith(SEAT_COOKIE)}
