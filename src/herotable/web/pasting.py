"""The box that a write-up is pasted into, and its preview. The rulebook says what it can read."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from herotable.engine import referee
from herotable.engine.errors import Malformed
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.game.write_ups import Pasted
from herotable.engine.models import HouseRules, Sheet
from herotable.web.replies import download


def read(book: AnyRulebook, text: str, name: str = "") -> Pasted[Any]:
    pasted = book.written_up.read(text)
    return pasted._replace(sheet=pasted.sheet.but(name=name)) if name.strip() else pasted


def posted(request: HttpRequest, book: AnyRulebook) -> Pasted[Any]:
    return read(book, request.POST.get("write_up", ""), request.POST.get("write_up_name", ""))


def preview(request: HttpRequest, book: AnyRulebook, rules: HouseRules | None = None) -> HttpResponse:
    """A fault is shown in the preview's place, since a paste is often only half typed."""
    if not request.POST.get("write_up", "").strip():
        return HttpResponse()
    try:
        pasted = posted(request, book)
    except Malformed as fault:
        return render(request, "characters/preview.html", {"fault": str(fault)})
    appraisal = referee.appraisal(book, pasted.sheet, rules or book.rules_for(pasted.sheet))
    return render(request, "characters/preview.html", {"fault": "", "pasted": pasted, "appraisal": appraisal})


def shared(request: HttpRequest, book: AnyRulebook, sheet: Sheet) -> HttpResponse:
    """A character's own write-up, to copy or to save."""
    text = book.written_up.write(sheet)
    if "file" in request.GET:
        return download(text, sheet.name, ".txt", "text/plain; charset=utf-8")
    return render(request, "characters/write_up.html", {"sheet": sheet, "text": text})
