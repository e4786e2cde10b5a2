"""A seat's screen as named regions of HTML."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

from markupsafe import Markup

from herotable.tables.seeing import turns
from herotable.tables.seeing.projection import Projection
from herotable.tables.seeing.view import Fighter, View
from herotable.tables.seeing.visibility import Line
from herotable.web.access import SeatHolder
from herotable.web.map.pointing import Pointers
from herotable.web.map.streamed import scene_json
from herotable.web.scene import regions as scene
from herotable.web.stories import comic
from herotable.web.table.drawing import (
    around,
    chart_html,
    colours,
    draw,
    joined,
    line_html,
    pictures,
    piece,
    shared,
)

REGIONS = (
    "tools", "next", "status", "since", "speeds", "question", "scene", "latest", "mine", "moves", "fighters",
    "roster", "listeners", "setting", "rolls", "rolling", "shown",
)  # fmt: skip
Regions = Iterator[tuple[str, str]]


class Target(NamedTuple):
    """All that a move's button needs of a fighter, which few steps change."""

    id: str
    name: str
    side: str
    out: bool
    known: bool


class Cast:
    """The fighters on a screen, and their pictures, by id."""

    def __init__(self, view: View) -> None:
        self.colours = colour = colours(view.fighters)
        self.fighters = {fighter.id: fighter for fighter in view.fighters}
        self.tokens: dict[str, Markup] = {}
        self.cards: dict[str, Markup] = {}
        for fighter in view.fighters:
            self.tokens[fighter.id], self.cards[fighter.id] = pictures(fighter, colour[fighter.side])


class Screen:
    def __init__(self, holder: SeatHolder) -> None:
        self.holder = holder
        self._drawn: dict[str, tuple[dict[str, object], Markup]] = {}
        """What each template was last given, and what it drew."""
        self._lines: dict[int, tuple[Line, str]] = {}
        """The log as last drawn, by each line's identity: the line and its name."""
        self._pointers = Pointers(holder.table)

    def regions(self, earlier: Projection | None = None) -> dict[str, str]:
        sees = earlier or self.holder.sees
        view = sees.glance
        cast, on_a_map, staged = Cast(view), sees.on_a_map, scene.has_the_stage(sees)
        drawn = dict.fromkeys(REGIONS, "")
        drawn.update(self._frame(sees, view))
        drawn.update(self._play(sees, view, staged))
        drawn.update(self._fighters(view, cast, on_a_map))
        drawn.update(self._moves(sees, view, cast, staged))
        drawn.update(scene.regions(sees, staged, cast.tokens))
        if view.rulebook == "story" or comic.solo_hero(sees.moment):
            drawn["scene"] = comic.draw(sees, self.holder.url)
        drawn["battlemap"] = scene_json(sees) if on_a_map else "null"
        drawn["pointers"] = self._pointers.json()
        drawn.update(self._log(view))
        drawn["step"] = view.step
        return drawn

    def _draw(self, name: str, /, **given: object) -> tuple[str, Markup]:
        """A template is drawn again only when it is given something else."""
        if name not in self._drawn or self._drawn[name][0] != given:
            self._drawn[name] = given, draw(name, gm=self.holder.is_gm, **given)
        return name, self._drawn[name][1]

    def _frame(self, sees: Projection, view: View) -> Regions:
        role = view.you.role
        hero = next((f.id for f in view.fighters if f.yours), "") if role == "player" else ""
        has_map, story = bool(sees.book.map_rules), view.rulebook == "story"
        _, panels = self._draw(
            "panels", redo=view.reversible.get("redo"), role=role, hero=hero, has_map=has_map, story=story
        )
        yield self._draw("tools", name=view.name, can=view.can, reversible=view.reversible, panels=panels)
        yield self._draw("listeners", you=view.you, people=view.people)

    def _play(self, sees: Projection, view: View, staged: bool) -> Regions:
        """What has just happened, and what is awaited."""
        if view.question or view.under_way or "cancel" in view.can:
            yield self._draw(
                "question",
                asked=view.question,
                under_way=view.under_way,
                so_far=view.under_way and line_html(view.under_way),
                you=view.you,
                waiting_for=view.waiting_for,
                can=view.can,
            )
        if view.scene:
            return
        since: tuple[Line, ...] = ()
        if view.you.role == "player":
            yours = any(menu.acting for menu in view.menus)
            yield "next", piece("next", yours=yours, words=turns.next_turn(view, sees.book.round_name))
            if view.begun and (since := turns.since_last_turn(view, sees.recent_log())):
                yield self._draw("since", since=since, line=line_html)
        latest = turns.just_now(view) if (view.begun or staged) and not view.question else ()
        if latest and not (since and latest[0].text == since[-1].text):
            yield "latest", around((f"<div>{line_html(line)}</div>" for line in latest), "latest")

    def _fighters(self, view: View, cast: Cast, on_a_map: bool) -> Regions:
        order = list(turns.headed(view)) if view.begun and not view.over else []
        if not view.scene:
            yield "status", self._status(view, cast, [] if on_a_map else order)
        if view.chart and view.chart.rows and not view.over and view.you.role != "spectator":
            opened = self.holder.is_gm and view.begun and not on_a_map and len(view.chart.rows) <= 6
            yield self._draw("speeds", chart=chart_html(view) if opened else "")
        if on_a_map:
            listed = {id for _, id in order}
            everyone = [*order, *(("", id) for id in cast.fighters if id not in listed)]
            lineup = tuple((heading, cast.fighters[id].acting, cast.cards[id]) for heading, id in everyone)
            yield "roster", shared("roster", lineup=lineup, in_order=bool(order))
        else:
            yield "fighters", joined(_sides(view, cast)) if view.fighters else piece("nobody")

    def _status(self, view: View, cast: Cast, order: list[tuple[str, str]]) -> Markup:
        gm, waits = self.holder.is_gm, not view.question and view.you.name not in view.waiting_for
        places = (
            piece(
                "place",
                heading=heading,
                token=cast.tokens[id],
                name=(f := cast.fighters[id]).name,
                out=f.out,
                acting=f.acting,
                you=f.yours and not gm,
                hidden="hidden" in f.secrets,
            )
            for heading, id in order
        )
        return around(
            places,
            "status",
            gm=gm,
            clock=view.clock,
            waiting_for=", ".join(view.waiting_for) if waits else "",
            notices=view.notices,
            play_on="play-on" in view.can,
            in_order=len(order),
            verdict=turns.verdict(view),
            story=view.rulebook == "story",
        )

    def _moves(self, sees: Projection, view: View, cast: Cast, staged: bool) -> Regions:
        role, mine = view.you.role, [f for f in view.fighters if f.yours]
        if role == "player" and mine:
            yield "mine", around((cast.cards[fighter.id] for fighter in mine), "mine")
        elif role == "player":
            free = [(f.id, f.name) for f in view.fighters if f.claimable]
            yield "mine", self._draw("choosing", you=view.you.name, free=free)[1]
        elif role == "gm" and not (view.begun or staged or view.scene or view.question):
            needs_map = bool(sees.book.map_rules) and not sees.on_a_map
            yield "mine", self._draw("setting_up", needs_map=needs_map, menus=view.menus)[1]
        idle = _idle(view, mine) if role == "player" and view.begun else ()
        if view.menus:
            odds = not sees.on_a_map  # There the tokens give them.
            yield self._draw(
                "moves",
                menus=view.menus,
                pages=bool(view.scene),
                fighters=cast.fighters,
                tokens=cast.tokens,
                targets=tuple(Target(f.id, f.name, f.side, f.out, f.known and odds) for f in view.fighters),
                state=hash(tuple(cast.cards.values())) if odds else None,
                idle=idle,
            )
        elif idle:
            yield "moves", piece("idle", idle=idle)

    def _log(self, view: View) -> dict[str, str]:
        """The log names its lines. Each is a part of its own, which is given only while it is new."""
        parts: dict[str, str] = {}
        before, self._lines = self._lines, {}
        for line in view.log:
            if not (named := before.get(id(line))):
                html = line_html(line)
                named = line, f"line-{blake2b(html.encode(errors='replace'), digest_size=8).hexdigest()}"
                parts[named[1]] = html
            self._lines[id(line)] = named
        parts["log"] = " ".join([name for _, name in self._lines.values()])
        return parts


def _idle(view: View, mine: Iterable[Fighter]) -> tuple[tuple[str, str], ...]:
    """The ids and names of a player's heroes whose moves are fetched only when asked for."""
    if view.question or view.under_way or view.scene or view.over:
        return ()
    shown = {menu.actor for menu in view.menus}
    return tuple((fighter.id, fighter.name) for fighter in mine if fighter.id not in shown)


def _sides(view: View, cast: Cast) -> Iterator[Markup]:
    """A player's own cards are elsewhere."""
    player, in_all = view.you.role == "player", len(view.fighters)
    for side, colour in cast.colours.items():
        everyone = [fighter for fighter in view.fighters if fighter.side == side]
        if cards := [cast.cards[fighter.id] for fighter in everyone if not (player and fighter.yours)]:
            fallen = [fighter.out for fighter in everyone].count(True)
            style = "crowd" if in_all > 14 and len(cards) > 6 else "roomy" if in_all <= 8 else ""
            yield around(
                cards, "side", side=side, colour=colour, style=style, size=len(everyone), fallen=fallen
            )
