"""A seat's screen: a page of named regions, which its stream then keeps up to date."""

from functools import cache, lru_cache
from itertools import islice
from types import SimpleNamespace
from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.template.loader import get_template
from markupsafe import Markup

from herotable.tables.playing import is_solved
from herotable.tables.sight import Line
from herotable.tables.view import Fighter
from herotable.web import streams
from herotable.web.access import Sitter, is_owner, seated

LINES_A_PAGE = 300

# Each region, with the parts of the view that its template is given. It is redrawn only when they change.
REGIONS = {
    "tools": "name can",
    "status": "clock begun over winner notices order when chart scene fighters waiting_for question "
    "menus can",
    "question": "question under_way waiting_for can",
    "scene": "scene begun over menus log",
    "latest": "begun scene question log",
    "mine": "begun scene question fighters menus",
    "moves": "scene fighters menus",
    "fighters": "fighters",
    "log": "log",
    "listeners": "people",
}


class Screen:
    def __init__(self, sitter: Sitter) -> None:
        self.sitter = sitter
        self._drawn: dict[str, tuple[SimpleNamespace, Markup]] = {}

    def regions(self) -> dict[str, str]:
        view = self.sitter.sees.view
        shared = {
            "base": self.sitter.url,
            "gm": self.sitter.is_gm,
            "fighters": {fighter.id: fighter for fighter in view.fighters},
            "solved": is_solved(self.sitter.table.book),
            "line": line_html,
            "card": card_html,
        }
        for name, parts in REGIONS.items():
            given = SimpleNamespace(
                **{part: getattr(view, part) for part in ("you", "rulebook", *parts.split())}
            )
            if name not in self._drawn or self._drawn[name][0] != given:
                self._drawn[name] = given, _draw(name, view=given, **shared)
        return {name: html for name, (_, html) in self._drawn.items()} | {"step": view.step}


def _draw(name: str, **context: object) -> Markup:
    return Markup(_template(name).render(context).strip())


@cache
def _template(name: str) -> Any:
    return get_template(f"table/{name}.html")


# Most lines and cards are as they were a step ago, and as they are on the other screens.
@lru_cache(maxsize=8192)
def line_html(line: Line) -> Markup:
    return _draw("line", line=line)


@lru_cache(maxsize=4096)
def card_html(fighter: Fighter) -> Markup:
    return _draw("card", fighter=fighter)


@seated
def page(request: HttpRequest, sitter: Sitter) -> HttpResponse:
    context = {"view": sitter.sees.view, "regions": Screen(sitter).regions(), "owner": is_owner(request)}
    return render(request, "table/page.html", context)


@seated
def stream(request: HttpRequest, sitter: Sitter) -> StreamingHttpResponse:
    return streams.follow(sitter, Screen(sitter).regions)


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
