"""The owner's front pages: starting, resuming, importing and deleting tables."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_POST

from herotable.engine import registry
from herotable.engine.errors import Malformed
from herotable.engine.game.moves import BEGIN
from herotable.engine.game.rulebook import COMPUTER
from herotable.lab.questions.matching import fair_opposition
from herotable.tables import lobby
from herotable.tables.commands.fighters import AddFighters
from herotable.tables.commands.play import Act
from herotable.tables.playing import opponents
from herotable.tables.storage import archive
from herotable.web import access, joining, roster
from herotable.web.access import gm_of, owner_only
from herotable.web.replies import go_to
from herotable.web.serving.resending import once


def health(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", "text/plain")


def home(request: HttpRequest) -> HttpResponse:
    if access.is_owner_key(request.GET.get("key", "")):
        return access.as_owner(request, HttpResponseRedirect("/"))
    if not access.is_owner(request) and (seat := joining.last_seat(request)):
        return HttpResponseRedirect(seat.url)
    access.require_owner(request)
    titles = {book.key: book.title for book in roster.rulebooks()}
    played = roster.played()
    game = _game(request, played[0].key if played else roster.FIRST[0])
    context = {"tables": lobby.saved_tables(), "titles": titles, "played": played, "game": game}
    return render(request, "home.html", context)


@owner_only
@once
def new_table(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        games = [_game(request, book.key) for book in roster.played_first()]
        return render(request, "new_table.html", {"games": games})
    posted = request.POST
    book = registry.rulebook(posted.get("rulebook", ""))
    rules = roster.rules(book, posted.get("preset"), posted.get("style"))
    return go_to(request, gm_of(lobby.empty_table(book, posted.get("name", ""), rules)).url)


@owner_only
@require_POST
@once
def quick_fight(request: HttpRequest) -> HttpResponse:
    posted = request.POST
    book = registry.rulebook(posted.get("rulebook", ""))
    hero = roster.chosen(request, book, posted.get("hero", ""))
    if picked := posted.get("opponent"):
        foe, count = roster.chosen(request, book, picked), posted.get("count") or "1"
    else:
        foe, fair = fair_opposition(book, hero)
        count = posted.get("count") or str(fair)
    face, foes_face = (roster.portrait(request, posted.get(side, "")) for side in ("hero", "opponent"))
    foes = {"count": count, "computer": posted.get("computer", COMPUTER)}
    commands = (
        AddFighters.parse({"character": hero.model_dump(), "party": True, "portrait": face}),
        AddFighters.parse({"character": foe.model_dump(), "portrait": foes_face, **foes}),
        Act(actor=BEGIN.actor, move=BEGIN.move),
    )
    table = lobby.create(
        book, f"{hero.name} against {foe.name}", book.new_fight(book.rules_for(hero)), commands
    )
    return go_to(request, gm_of(table).url)


@owner_only
def resume(request: HttpRequest, id: int) -> HttpResponse:
    return go_to(request, gm_of(lobby.open_table(id)).url)


@owner_only
@require_POST
def delete_table(request: HttpRequest, id: int) -> HttpResponse:
    lobby.delete(id)
    return go_to(request, "/")


@owner_only
@require_POST
def import_table(request: HttpRequest) -> HttpResponse:
    if not (files := request.FILES.getlist("file")):
        raise Malformed("Choose an exported table.")
    table = archive.import_table(files[0])
    # Its links are all new, and the players' phones have the old ones.
    return go_to(request, gm_of(table).url + "#new-links" * (len(table.now.state.seats) > 2))


def _game(request: HttpRequest, key: str) -> dict[str, object]:
    book = registry.rulebook(key)
    return {
        "book": book,
        "styles": roster.style_labels(book),
        "candidates": roster.candidates(request, book),
        "computers": opponents(book),
    }
