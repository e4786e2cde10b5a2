"""A seat's screen as named regions of HTML. Each step redraws several screens, so little is drawn twice."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from hashlib import blake2b
from threading import Lock
from types import SimpleNamespace
from typing import Any, NamedTuple, ParamSpec, cast

from cachetools import LRUCache, cached
from django.template.loader import get_template
from jinja2 import Template
from markupsafe import Markup

from herotable.engine import caches
from herotable.tables.seeing import turns
from herotable.tables.seeing.projection import Projection
from herotable.tables.seeing.view import Fighter, Menu, Option, View
from herotable.tables.seeing.visibility import Line
from herotable.web.access import SeatHolder
from herotable.web.map.pointing import Pointers
from herotable.web.map.streamed import scene_json
from herotable.web.scene import regions as scene
from herotable.web.stories import comic

P = ParamSpec("P")
KEPT_CHARACTERS = 4 * 2**20
"""Of each kind of HTML that is kept."""

# Each region, with the parts of the view that its template is given. It is redrawn only when they change.
REGIONS = {
    "tools": "name can reversible hero",
    "next": "next_turn menus",
    "status": "clock begun over winner notices order when fighters waiting_for question can on_a_map",
    "since": "since",
    "speeds": "begun chart_html charted on_a_map",
    "question": "question under_way waiting_for can",
    "scene": "scene begun over menus log",
    "latest": "latest",
    "mine": "begun scene question fighters menus on_a_map",
    "moves": "scene fighters menus idle",
    "fighters": "fighters",
    "roster": "fighters order when begun over",
    "listeners": "people",
}


class Target(NamedTuple):
    """All that a move's button needs of a fighter, which few steps change."""

    id: str
    name: str
    side: str
    out: bool
    known: bool


def colours(fighters: Iterable[Fighter]) -> dict[str, int]:
    return {side: n % 4 for n, side in enumerate(dict.fromkeys(fighter.side for fighter in fighters))}


def _idle(view: View) -> tuple[Fighter, ...]:
    """A player's heroes whose moves are fetched only when asked for."""
    if view.question or view.under_way or view.scene or view.over:
        return ()
    shown = {menu.actor for menu in view.menus}
    return tuple(fighter for fighter in view.fighters if fighter.yours and fighter.id not in shown)


def _absent(view: View, parts: dict[str, Any]) -> dict[str, bool]:
    latest, since = parts["latest"], parts["since"]
    told = bool(latest and since) and latest[0].text == since[-1].text
    return {
        "next": view.you.role != "player" or bool(view.scene),
        "status": bool(view.scene),
        "since": not since or bool(view.scene),
        "speeds": not (view.chart and view.chart.rows) or view.over or view.you.role == "spectator",
        "question": not (view.question or view.under_way or "cancel" in view.can),
        "scene": not view.scene or view.rulebook == "story",
        "latest": bool(view.scene or view.question) or not latest or told,
        "mine": view.you.role == "spectator" or (view.you.role == "gm" and (view.begun or parts["staged"])),
        "fighters": parts["on_a_map"],
        "roster": not parts["on_a_map"],
        "moves": not (view.menus or parts["idle"]),
    }


class Screen:
    def __init__(self, holder: SeatHolder) -> None:
        self.holder = holder
        self._drawn: dict[str, tuple[SimpleNamespace, str]] = {}
        self._lines: dict[int, tuple[Line, str, Markup]] = {}
        """The log as last drawn, by each line's identity: the line, its name and its HTML."""
        self._pointers = Pointers(holder.table)

    def regions(self, earlier: Projection | None = None) -> dict[str, str]:
        sees = (earlier or self.holder.sees).without_idle_menus()
        view = sees.view
        sides: dict[str, list[Fighter]] = {}
        for fighter in view.fighters:
            sides.setdefault(fighter.side, []).append(fighter)
        log = [self._lines.get(id(line)) or _named(line) for line in view.log]
        self._lines = {id(entry[0]): entry for entry in log}
        targets = tuple(Target(f.id, f.name, f.side, f.out, f.known) for f in view.fighters if view.menus)
        colour = colours(view.fighters)
        shared = {
            "base": self.holder.url,
            "gm": self.holder.is_gm,
            "has_map": bool(sees.book.map_rules),
            "fighters": {fighter.id: fighter for fighter in view.fighters},
            "cards": {fighter.id: card_html(fighter, colour[fighter.side]) for fighter in view.fighters},
            "tokens": {f.id: token_html(f.name, colour[f.side], f.portrait, f.figure) for f in view.fighters},
            "sides": sides,
            "colours": colour,
            "lines": [html for *_, html in log],
            "line": line_html,
            "folds": folds_html,
            "button": partial(button_html, targets=targets),
        }
        staged = scene.has_the_stage(sees)
        playing = view.you.role == "player" and view.begun
        parts = vars(view) | {
            "hero": next((f.id for f in view.fighters if f.yours and view.you.role == "player"), ""),
            "idle": _idle(view) if playing else (),
            "on_a_map": sees.on_a_map,
            "staged": staged,
            "chart_html": _chart(view),
            "charted": len(view.chart.rows) if view.chart else 0,
            "next_turn": turns.next_turn(view, sees.book.round_name) if playing else "",
            "since": turns.since_last_turn(view, sees.recent_log()) if playing else (),
            "latest": turns.just_now(view) if view.begun or staged else (),
        }
        absent = _absent(view, parts)
        drawn = {name: "" if absent.get(name) else self._region(name, parts, shared) for name in REGIONS}
        drawn |= scene.regions(sees, shared)
        drawn["battlemap"] = scene_json(sees) if parts["on_a_map"] else "null"
        drawn["pointers"] = self._pointers.json()
        if view.rulebook == "story" or comic.solo_hero(sees.moment):
            drawn["scene"] = comic.draw(self.holder, shared)
        # The log names its lines, and each is a part of its own, so that a stream sends only the new ones.
        drawn |= {name: html for _, name, html in log}
        return drawn | {"log": " ".join(name for _, name, _ in log), "step": view.step}

    def _region(self, name: str, parts: dict[str, Any], shared: dict[str, Any]) -> str:
        given = SimpleNamespace(**{part: parts[part] for part in ("you", "rulebook", *REGIONS[name].split())})
        if name not in self._drawn or self._drawn[name][0] != given:
            self._drawn[name] = given, _draw(name, view=given, **shared)
        return self._drawn[name][1]


def _kept(draw: Callable[P, Markup]) -> Callable[P, Markup]:
    """Most lines and cards are as they were a step ago, and as they are on the other screens."""
    kept: Any = cached(LRUCache(KEPT_CHARACTERS, len), lock=Lock())(draw)
    caches.OTHERS.append(kept.cache_clear)
    return cast(Callable[P, Markup], kept)


@_kept
def line_html(line: Line) -> Markup:
    return _draw("line", line=line)


@_kept
def folds_html(menu: Menu, gm: bool) -> Markup:
    return _draw("folds", menu=menu, gm=gm, button=button_html)


@_kept
def button_html(actor: str, option: Option, style: str = "", targets: tuple[Target, ...] = ()) -> Markup:
    return _draw("button", actor=actor, option=option, style=style, known={t.id: t for t in targets})


def _chart(view: View) -> str:
    if not (chart := view.chart):
        return ""
    names = {fighter.id: fighter.name for fighter in view.fighters}
    return _chart_html(chart.columns, chart.now, tuple((names[id], row) for id, row in chart.rows.items()))


@_kept
def _chart_html(columns: tuple[str, ...], now: int, rows: tuple[tuple[str, tuple[str, ...]], ...]) -> Markup:
    return _draw("chart", columns=columns, now=now, rows=rows)


def _named(line: Line) -> tuple[Line, str, Markup]:
    html = line_html(line)
    return line, f"line-{blake2b(html.encode(errors='replace'), digest_size=8).hexdigest()}", html


@_kept
def card_html(fighter: Fighter, colour: int) -> Markup:
    return _draw("card", fighter=fighter, colour=colour)


@_kept
def token_html(name: str, colour: int, portrait: str, figure: str) -> Markup:
    return _draw("token", called=name, colour=colour, portrait=portrait, figure=figure)


def _draw(name: str, **context: object) -> Markup:
    return Markup(_template(name).render(context).strip())


@cache
def _template(name: str) -> Template:
    template: Template = get_template(f"table/{name}.html").template  # type: ignore[attr-defined]
    template.globals = dict(template.globals)  # Each rendering copies them, and a ChainMap copies slowly.
    return template
