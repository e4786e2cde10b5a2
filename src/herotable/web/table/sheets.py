"""The sheets of the fighters at a table: building, editing, printing and taking them away."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from herotable.engine.models import Sheet
from herotable.tables import library
from herotable.tables.commands.campaign import AddToEncounter
from herotable.tables.commands.fighters import AddFighters, Bring, SetSheet
from herotable.web import characters
from herotable.web.access import Sitter, require_owner, seated
from herotable.web.editor import Editor
from herotable.web.table.acting import fields_for


@seated
def build(request: HttpRequest, sitter: Sitter) -> HttpResponse:
    """The query holds the rest of the command that will add the character."""
    usual = AddFighters if sitter.is_gm else Bring
    kind = AddToEncounter if request.GET.get("do") == AddToEncounter.verb else usual

    def save(sheet: Sheet) -> str:
        if not _is_here(sitter, sheet):  # The form was sent twice.
            fields = fields_for(kind, request.GET) | {"step": None, "character": sheet.model_dump()}
            sitter.do(kind.parse(fields))
        return sitter.url

    editor = Editor(sitter.table.book, sitter.sees.rules, None, save, sitter.url, "Join the table")
    return editor.respond(request)


def _is_here(sitter: Sitter, sheet: Sheet) -> bool:
    sees = sitter.sees
    waiting = [group.sheet for encounter in sees.encounters for group in encounter.recruits]
    return sheet in [*waiting, *(sees.sheet(f.id) for f in sees.view.fighters if sees.casting(f.id))]


@seated
def edit(request: HttpRequest, sitter: Sitter) -> HttpResponse:
    fighter, sees = request.GET.get("id", ""), sitter.sees

    def save(sheet: Sheet) -> str:
        sitter.do(SetSheet(fighter=fighter, character=sheet.model_dump()))
        return sitter.url

    return Editor(sitter.table.book, sees.rules, sees.sheet(fighter), save, sitter.url).respond(request)


@seated
@require_POST
def keep(request: HttpRequest, sitter: Sitter) -> HttpResponse:
    require_owner(request)
    sheet = sitter.sees.sheet(request.POST.get("id", ""))
    library.keep(library.rulebook_of(sheet), sheet)
    return HttpResponse("Saved in your library")


@seated
def export(request: HttpRequest, sitter: Sitter) -> HttpResponse:
    sheet = sitter.sees.sheet(request.GET.get("id", ""))
    return characters.toml_file(library.rulebook_of(sheet), sheet)


@seated
def print_sheets(request: HttpRequest, sitter: Sitter) -> HttpResponse:
    sees = sitter.sees
    sheets = list(dict.fromkeys(map(sees.sheet, request.GET.getlist("id")[:100])))
    return characters.printed(request, sitter.table.book, sees.rules, sheets)
