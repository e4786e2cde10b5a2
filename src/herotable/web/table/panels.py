"""The panels that open over a seat's screen."""

from itertools import islice
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.utils.html import escape

from herotable.engine.errors import HerotableError
from herotable.engine.game.moves import Action
from herotable.lab.odds import in_words
from herotable.tables.commands.play import Act
from herotable.tables.playing import opponents
from herotable.tables.seeing import advice
from herotable.tables.seeing.map import MapProjection
from herotable.tables.seeing.offers import sort_targets
from herotable.tables.state import REACTIONS
from herotable.tables.storage import keys
from herotable.web import forms, pasting, roster
from herotable.web.access import SeatHolder, is_owner, seated
from herotable.web.lab.table_links import lab_url, remember_gm
from herotable.web.manual.index import index_of
from herotable.web.table import tabs
from herotable.web.table.acting import action_fields
from herotable.web.table.drawing import chart_html, colours, draw
from herotable.web.templating import key

JOURNAL_LINES = 500


def _panel(request: HttpRequest, holder: SeatHolder, name: str, /, **context: Any) -> HttpResponse:
    sees = holder.sees
    shared = {
        "view": SimpleLazyObject(lambda: sees.glance),  # Its menus are costly, and a move's form needs none.
        "gm": holder.is_gm,
        "token": "" if holder.looking_on else holder.token,
        "colours": colours(sees.fighters),
        "book": holder.table.book,
        "manual": index_of(holder.table.book.key),
        "owner": is_owner(request),
        "fighters": {fighter.id: fighter for fighter in sees.fighters},
    }
    return render(request, f"panels/{name}.html", shared | context)


def _panel_with_lab(request: HttpRequest, holder: SeatHolder, name: str, /, **context: Any) -> HttpResponse:
    if not holder.is_gm:
        return _panel(request, holder, name, **context)
    return remember_gm(request, _panel(request, holder, name, lab=lab_url(holder), **context), holder)


def _action(request: HttpRequest, holder: SeatHolder) -> Action:
    return Act.parse(action_fields(holder.sees, request.GET)).action


@seated
def move(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    """A move's form. As its inputs change it asks again, and says which targets it has `shown`."""
    sees, action = holder.sees, _action(request, holder)
    option, refusals = sees.move(action)
    shown = key((refusals, option.needs))
    if request.GET.get("shown") == shown:
        return HttpResponse(status=204)  # Redrawing the buttons for nothing could swallow a tap.
    fighters = {fighter.id: fighter for fighter in sees.fighters}
    return _panel(
        request,
        holder,
        "move",
        action=action,
        option=option.towards("") if "" in option.needs else option,
        refusals=refusals,
        shown=shown,
        picks=sort_targets(option, refusals, fighters, sees.side_served(action.actor)),
        on_a_map=sees.on_a_map,
        bearings=MapProjection(sees).bearings(action.actor) if option.targets else {},
    )


@seated
def menu(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    return _panel(request, holder, "menu", menu=holder.sees.menu(request.GET.get("actor", "")))


@seated
def fold(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    """The moves in one fold of a menu on the screen."""
    menu = holder.sees.menu(request.GET.get("actor", ""))
    options = menu.folds(menu.acting).get(request.GET.get("name", ""), ())
    return HttpResponse(draw("fold", actor=menu.actor, options=options, gm=holder.is_gm))


@seated
def chart(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    return HttpResponse(chart_html(holder.sees.glance))


@seated
def odds(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    try:
        return HttpResponse(escape(advice.odds(holder.sees, _action(request, holder), in_words)))
    except HerotableError:
        return HttpResponse("")  # A half-typed modifier is no cause for an alert.


@seated
def hint(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    """For a fighter's move or, with no `actor`, for the question that waits."""
    if actor := request.GET.get("actor"):
        return _panel(request, holder, "hint", hint=advice.hint(holder.sees, actor))
    return _panel(request, holder, "hint", hint=advice.reaction_hint(holder.sees))


@seated
def fighter(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    sees, book = holder.sees, holder.table.book
    who = sees.fighter(request.GET.get("id", ""))
    appraisal = sees.appraisal(who.id) if who.known else None
    menu = sees.menu(who.id) if sees.commands(who.id) else None
    return _panel(
        request,
        holder,
        "fighter",
        fighter=who,
        appraisal=appraisal,
        own_sheet=sees.sheet(who.id) if appraisal else None,
        sections=tabs.divided(appraisal) if appraisal else {},
        checks={check.name: check for check in sees.scenes.checks(who.id)},
        menu=menu,
        uses=tabs.uses(menu),
        values=sees.values(who.id) if holder.is_gm else (),
        conditions=sees.own_conditions(sees.sight.meant_by(who.id)),
        casting=sees.casting(who.id),
        standing={key: s for key, s in sees.habits(who.id).standing.items() if key != REACTIONS},
        computer_reacts=sees.computer_reacts(who.id),
        computers=opponents(book),
    )


@seated
def add(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    if request.method == "POST":  # The panel sends what is pasted into it, to be previewed.
        return pasting.preview(request, holder.table.book, holder.sees.rules)
    book, encounter = holder.table.book, request.GET.get("encounter", "")
    party = request.GET.get("party", "false" if encounter else "")
    heroes_last = party == "false" or (holder.is_gm and not party and holder.sees.glance.begun)
    return _panel(
        request,
        holder,
        "add",
        party=party,
        encounter=encounter,
        candidates=roster.candidates(request, book, holder.sees, heroes_last=heroes_last),
        computers=opponents(book),
    )


@seated
def seats(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    holder.require_gm()
    shared = settings.REACH.shared_urls
    origin = shared[0] if shared else request.build_absolute_uri("/").rstrip("/")
    links = {
        seat: f"{origin}/{'join' if seat == keys.INVITATION else 's'}/{token}/"
        for seat, token in holder.table.tokens.items()
    }
    return _panel(
        request,
        holder,
        "seats",
        links=links,
        shared=shared,
        reach=settings.REACH,
        owner=is_owner(request),
        imported="imported" in request.GET,
    )


@seated
def rules(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    now = holder.sees.rules
    kind = type(now)
    presets = {name: now.under(name) == now for name in kind.presets}
    controls = forms.controls(kind, now.model_dump(mode="json"), "rules.")
    return _panel(request, holder, "rules", controls=controls, presets=presets)


@seated
def campaign(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    journal = list(islice(holder.table.log(holder.seat, journal=True), JOURNAL_LINES))
    sees = holder.sees
    party = [f for f in sees.glance.fighters if (casting := sees.casting(f.id)) and casting.party]
    return _panel_with_lab(
        request,
        holder,
        "campaign",
        journal=journal,
        encounters=sees.encounters,
        dropped=sees.last_dropped,
        party=party,
    )


@seated
def more(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    return _panel_with_lab(request, holder, "more")
