"""A seat's screen: a page of named regions, which its stream then keeps up to date."""

from functools import lru_cache
from itertools import islice

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.template.loader import get_template
from markupsafe import Markup

from herotable.tables.playing import is_solved
from herotable.tables.sight import Line
from herotable.tables.view import Fighter
from herotable.web import streams
from herotable.web.access import Sitter, is_owner, seated

REGIONS = ("tools", "status", "question", "latest", "mine", "moves", "fighters", "log", "listeners")
LINES_A_PAGE = 300


def regions(sitter: Sitter) -> dict[str, str]:
    view = sitter.sees.view
    context = {
        "view": view,
        "base": sitter.url,
        "gm": sitter.is_gm,
        "fighters": {fighter.id: fighter for fighter in view.fighters},
        "solved": is_solved(sitter.table.book),
        "line": line_html,
        "card": card_html,
    }
    drawn = {name: Markup(_draw(name, context).strip()) for name in REGIONS}
    return {**drawn, "step": view.step}


def _draw(name: str, context: dict[str, object]) -> str:
    return get_template(f"table/{name}.html").render(context)


# Most of a log is as it was a step ago, and as it is on the other screens.
@lru_cache(maxsize=4096)
def line_html(line: Line) -> Markup:
    return Markup(_draw("line", {"line": line}))


def card_html(fighter: Fighter) -> Markup:
    return Markup(_draw("card", {"fighter": fighter}))


@seated
def page(request: HttpRequest, sitter: Sitter) -> HttpResponse:
    context = {"view": sitter.sees.view, "regions": regions(sitter), "owner": is_owner(request)}
    return render(request, "table/page.html", context)


@seated
def stream(request: HttpRequest, sitter: Sitter) -> StreamingHttpResponse:
    return streams.follow(sitter, regions)


@seated
def whole_log(request: HttpRequest, sitter: Sitter) -> HttpResponse:
    asked = request.GET.get("page", "")
    number = int(asked) if asked.isdecimal() and len(asked) < 7 else 0
    lines = list(
        islice(sitter.table.log(sitter.seat), number * LINES_A_PAGE, (number + 1) * LINES_A_PAGE + 1)
    )
    older = number + 1 if len(lines) > LINES_A_PAGE else None
    context = {"view": sitter.sees.view, "lines": map(line_html, lines[:LINES_A_PAGE]), "older": older}
    return render(request, "table/whole_log.html", context)
