"""A seat's page, its stream, and its whole log."""

from itertools import islice

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from herotable.web import joining, polling, streams
from herotable.web.access import SeatHolder, is_owner, seated
from herotable.web.changes import Picture
from herotable.web.stories import comic
from herotable.web.table.drawing import line_html
from herotable.web.table.pacing import Pace
from herotable.web.table.regions import Screen

LINES_A_PAGE = 300


@seated
def page(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    sees = holder.sees
    context = {
        "view": sees.glance,
        "book": holder.table.book,
        "regions": Screen(holder).regions(sees),
        "may_be_a_comic": comic.suits(holder.table.book),
        "owner": is_owner(request),
        "looking_on": holder.looking_on,
    }
    response = render(request, "table/page.html", context)
    plays = sees.seat.role == "player" and not holder.looking_on
    return joining.remember_seat(request, response, holder) if plays else response


@seated
def stream(request: HttpRequest, holder: SeatHolder) -> StreamingHttpResponse:
    picture, lasts = _picture(holder)
    return streams.follow(request, holder, picture, lasts=lasts)


@seated
def changes(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    return polling.poll(request, holder, _picture(holder)[0])


def _picture(holder: SeatHolder) -> tuple[Picture, streams.Lasts]:
    screen, pace = Screen(holder), Pace(holder)
    if holder.sees.seat.role != "spectator" or comic.suits(holder.table.book):
        return screen.regions, lambda: None
    return lambda: screen.regions(pace.sees()), pace.seconds_left


@seated
def whole_log(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    asked = request.GET.get("page", "")
    number = int(asked) if asked.isdecimal() and len(asked) < 7 else 0
    lines = list(
        islice(holder.table.log(holder.seat), number * LINES_A_PAGE, (number + 1) * LINES_A_PAGE + 1)
    )
    older = number + 1 if len(lines) > LINES_A_PAGE else None
    context = {"view": holder.sees.glance, "lines": map(line_html, lines[:LINES_A_PAGE]), "older": older}
    return render(request, "table/whole_log.html", context)
