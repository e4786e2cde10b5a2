"""The sheets of the fighters at a table: building, editing, printing and taking them away."""

from base64 import b64encode
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.utils.html import escape
from django.views.decorators.http import require_POST

from herotable.engine.errors import Malformed
from herotable.engine.models import Sheet
from herotable.formats.sheet_files import CharacterFile
from herotable.tables import library
from herotable.tables.commands.campaign import AddToEncounter
from herotable.tables.commands.fighters import AddFighters, Bring, SetSheet
from herotable.tables.seeing import growth
from herotable.web import characters, pasting
from herotable.web.access import SeatHolder, consent, require_owner, seated
from herotable.web.editor import UNNAMED, Editor
from herotable.web.serving.resending import once
from herotable.web.table.acting import fields_for


@seated
@once
def build(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    """The query holds the rest of the command that will add the character."""
    usual = AddFighters if holder.is_gm else Bring
    kind = AddToEncounter if request.GET.get("do") == AddToEncounter.verb else usual
    book, sees = holder.table.book, holder.sees

    def save(sheet: Sheet) -> str:
        fields = fields_for(kind, request.GET) | {"step": None, "character": sheet.model_dump()}
        holder.do(kind.parse(fields), consent=consent(request))
        return holder.url

    start = None
    with suppress(Malformed):  # A rulebook's sheet may need more than a name.
        start = sees.newcomer(book.sheet_type.parse({"name": UNNAMED}))
    editor = Editor(book, sees.rules, None, save, holder.url, "Join the table", not holder.is_gm, start)
    return editor.respond(request)


@seated
def edit(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    return editor_for(request, holder, holder.url).respond(request)


def editor_for(request: HttpRequest, holder: SeatHolder, back: str) -> Editor:
    fighter, sees = request.GET.get("id", ""), holder.sees

    def save(sheet: Sheet) -> str:
        holder.do(SetSheet(fighter=fighter, character=sheet.model_dump()), consent=consent(request))
        return back

    book, player = holder.table.book, not holder.is_gm
    if player and book.builder:
        sheet = growth.proposed(sees, fighter) or sees.sheet(fighter)
        return Editor(book, sees.rules, sheet, save, back, "Ask the GM", player)
    return Editor(book, sees.rules, sees.sheet(fighter), save, back, for_player=player)


@seated
@require_POST
def keep(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    require_owner(request)
    character = _character(holder, request.POST.get("id", ""))
    kept = library.character(library.keep(*character, consent=consent(request))).sheet
    return HttpResponse(
        "Saved in your library" if kept == character.sheet else escape(f"Saved as {kept.name}")
    )


@seated
def export(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    return characters.toml_file(_character(holder, request.GET.get("id", "")))


def _character(holder: SeatHolder, fighter: str) -> CharacterFile:
    sheet, digest = holder.sees.sheet(fighter), holder.sees.fighter(fighter).portrait
    portrait = digest and b64encode(holder.table.picture(digest)).decode()
    return CharacterFile(library.rulebook_of(sheet), sheet, (), portrait)


@seated
def print_sheets(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    sees = holder.sees
    if "as_text" in request.GET:
        return pasting.shared(request, holder.table.book, sees.sheet(request.GET.get("id", "")))
    sheets = list(dict.fromkeys(map(sees.sheet, request.GET.getlist("id")[:100])))
    return characters.printed(request, holder.table.book, sees.rules, sheets)
