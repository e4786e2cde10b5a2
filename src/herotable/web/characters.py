"""The owner's library of characters."""

from base64 import b64decode
from typing import NamedTuple
from unicodedata import combining, normalize
from zlib import crc32

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST

from herotable.engine import referee, registry
from herotable.engine.errors import HerotableError, Malformed
from herotable.engine.files import MAX_FILE
from herotable.engine.game.display import Appraisal
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import Sheet
from herotable.formats import pictures
from herotable.formats.sheet_files import CharacterFile, parse_character, sheet_toml
from herotable.tables import library
from herotable.tables.errors import NotFound
from herotable.web import pasting, roster
from herotable.web.access import consent, owner_only
from herotable.web.editor import Editor
from herotable.web.printing import printed
from herotable.web.replies import download, go_to
from herotable.web.serving.resending import once

__all__ = ["printed", "toml_file", "urlpatterns"]

LIBRARY = "/characters/"


class Entry(NamedTuple):
    character: library.Character
    appraisal: Appraisal

    @property
    def url(self) -> str:
        return f"{LIBRARY}{self.character.id}/"

    @property
    def portrait_url(self) -> str:
        picture = self.character.portrait
        return picture and f"{self.url}portrait/?v={crc32(picture.encode()):x}"

    def matches(self, words: list[str]) -> bool:
        """Whether every word is in its name, its tags, its game or anything that its sheet lists."""
        one, sections = self.character, self.appraisal.sections
        cells = (str(cell) for section in sections for row in section.rows for cell in row[:3])
        text = _plain(" ".join((one.sheet.name, one.book.title, self.appraisal.tagline, *one.tags, *cells)))
        return all(word in text for word in words)


def _plain(text: str) -> str:
    """Without case or accents, so that “zoe” finds Zoë."""
    return "".join(letter for letter in normalize("NFKD", text.casefold()) if not combining(letter))


def _entry(one: library.Character) -> Entry:
    return Entry(one, referee.appraisal(one.book, one.sheet, one.book.rules_for(one.sheet)))


@owner_only
def shelf(request: HttpRequest) -> HttpResponse:
    return _shelf(request)


def _shelf(request: HttpRequest, report: object = None) -> HttpResponse:
    query, tag = request.GET.get("q", "")[:200], request.GET.get("tag", "")
    words, books = _plain(query).split(), roster.played_first()
    kept = [list(map(_entry, library.characters(book))) for book in books]
    shelves = [
        (book, [e for e in entries if e.matches(words) and tag in ("", *e.character.tags)])
        for book, entries in zip(books, kept, strict=True)
    ]
    context = {
        "shelves": shelves,
        "ready": {} if words or tag else {book.key: roster.ready_made(book) for book in books},
        "query": query,
        "tag": tag,
        "tags": sorted({tag for entries in kept for e in entries for tag in e.character.tags}, key=_plain),
        "any_kept": any(kept),
        "report": report,
    }
    return render(request, "characters/library.html", context)


@owner_only
def read(request: HttpRequest, id: int) -> HttpResponse:
    if request.method == "POST":  # The editor's form is taken at either address.
        return _editing(id).respond(request)
    return render(request, "characters/sheet.html", {"entry": _entry(library.character(id))})


@owner_only
@once
def build(request: HttpRequest, rulebook: str) -> HttpResponse:
    """A new character: blank, or a copy of the one in `from`."""
    book = registry.rulebook(rulebook)
    original = roster.chosen(request, book, request.GET["from"]) if "from" in request.GET else None
    return _editor(book, original, None).respond(request)


@owner_only
def paste(request: HttpRequest, rulebook: str) -> HttpResponse:
    book = registry.rulebook(rulebook)
    if request.method != "POST":
        return render(request, "characters/paste.html", {"book": book})
    kept = library.keep(book, pasting.posted(request, book).sheet, consent=consent(request))
    return go_to(request, f"{LIBRARY}{kept}/")


@owner_only
@require_POST
def preview(request: HttpRequest, rulebook: str) -> HttpResponse:
    return pasting.preview(request, registry.rulebook(rulebook))


@owner_only
def write_up(request: HttpRequest, id: int) -> HttpResponse:
    character = library.character(id)
    return pasting.shared(request, character.book, character.sheet)


@owner_only
def edit(request: HttpRequest, id: int) -> HttpResponse:
    return _editing(id).respond(request)


def _editing(id: int) -> Editor:
    character = library.character(id)
    return _editor(character.book, character.sheet, id)


def _editor(book: AnyRulebook, sheet: Sheet | None, id: int | None) -> Editor:
    def save(edited: Sheet) -> str:
        return f"{LIBRARY}{library.save(book, edited, id)}/"

    return Editor(book, None, sheet, save, f"{LIBRARY}{id}/" if id else LIBRARY)


@owner_only
@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    """A file that is refused keeps no other out."""
    if not (files := request.FILES.getlist("file")):
        raise Malformed("Choose a character's file.")
    arrivals, refused = [], []
    for file in files:
        try:
            arrivals.append(_arrival(file))
        except HerotableError as error:
            if len(files) == 1:
                raise Malformed(f"{file.name}: {error}") from None
            refused.append((file.name, str(error)))
    fates: dict[str, list[library.Character]] = {}
    for fate, character in library.keep_all(arrivals, consent(request)):
        fates.setdefault(fate, []).append(character)
    return _shelf(request, {"fates": fates, "refused": refused, "files": len(files)})


def _arrival(file: "UploadedFile[bytes]") -> CharacterFile:
    arrival = parse_character(file.read(MAX_FILE + 1), file.name or "")
    arrival.book.appraise(arrival.sheet, arrival.book.rules_for(arrival.sheet))
    return arrival


@owner_only
@require_POST
@once
def duplicate(request: HttpRequest, id: int) -> HttpResponse:
    return go_to(request, f"{LIBRARY}{library.duplicate(id)}/")


@owner_only
@require_POST
def set_tags(request: HttpRequest, id: int) -> HttpResponse:
    library.set_tags(id, request.POST.get("tags", ""))
    return go_to(request, f"{LIBRARY}{id}/")


@owner_only
def portrait(request: HttpRequest, id: int) -> HttpResponse:
    if request.method != "POST":
        if not (kept := library.character(id).portrait):
            raise NotFound("This character has no portrait.")
        return HttpResponse(b64decode(kept), pictures.MEDIA_TYPE)
    if files := request.FILES.getlist("file"):
        library.set_portrait(id, pictures.portrait(files[0].read(pictures.MAX_PICTURE + 1)).text)
    elif "remove" in request.POST:
        library.set_portrait(id, "")
    else:
        raise Malformed("Choose a picture.")
    return go_to(request, f"{LIBRARY}{id}/")


@owner_only
def export(request: HttpRequest, id: int) -> HttpResponse:
    _, book, sheet, tags, portrait = library.character(id)
    return toml_file(CharacterFile(book, sheet, tags, portrait))


@owner_only
@require_POST
def discard(request: HttpRequest, id: int) -> HttpResponse:
    library.discard(id)
    return go_to(request, LIBRARY)


@owner_only
def print_sheets(request: HttpRequest, rulebook: str) -> HttpResponse:
    book, preset, style = registry.rulebook(rulebook), request.GET.get("preset"), request.GET.get("style")
    sheets = [roster.chosen(request, book, value) for value in request.GET.getlist("character")[:100]]
    rules = roster.rules(book, preset, style) if preset or style else None
    return printed(request, book, rules, sheets, styles=roster.styles(book))


def toml_file(character: CharacterFile) -> HttpResponse:
    return download(sheet_toml(*character), character.sheet.name, ".toml", "application/toml")


urlpatterns = [
    path("", shelf),
    path("import/", upload),
    path("new/<rulebook>/", build),
    path("paste/<rulebook>/", paste),
    path("paste/<rulebook>/preview/", preview),
    path("<int:id>/write-up/", write_up),
    path("print/<rulebook>/", print_sheets),
    path("<int:id>/", read),
    path("<int:id>/edit/", edit),
    path("<int:id>/duplicate/", duplicate),
    path("<int:id>/tags/", set_tags),
    path("<int:id>/portrait/", portrait),
    path("<int:id>/export/", export),
    path("<int:id>/delete/", discard),
]
