"""The sheets of the fighters at a table: building, editing, printing and taking them away."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from herotable.engine.models import Sheet
from herotable.tables import library
from herotable.tables.commands.fighters import AddFighters, Bring, SetSheet
from herotable.web import characters
from herotable.web.access import Sitter, require_owner, seated
from herotable.web.editor import Editor


@seated
def build(request: HttpRequest, sitter: Sitter) -> HttpResponse:
    def save(sheet: Sheet) -> str:
        character, party = sheet.model_dump(), request.GET.get("party") == "true"
        sitter.do(
            AddFighters(character=character, party=party) if sitter.is_gm else Bring(character=character)
        )
        return sitter.url

    return Editor(sitter.table.book, sitter.sees.rules, None, save, sitter.url, "Join the table").respond(
        request
    )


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
    sheets = [sees.sheet(fighter) for fighter in request.GET.getlist("id")[:100]]
    return characters.printed(request, sitter.table.book, sees.rules, sheets)
