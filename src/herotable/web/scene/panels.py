"""The scene's panels."""

from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from herotable.engine.errors import match_name
from herotable.formats import pictures
from herotable.tables.commands.handouts import PrepareHandout, PrepareWithPicture
from herotable.tables.seeing.projection import Projection
from herotable.web.access import SeatHolder, seated
from herotable.web.scene.regions import has_the_stage, rolling_context
from herotable.web.table.drawing import colours


def _panel(request: HttpRequest, holder: SeatHolder, name: str, /, **context: Any) -> HttpResponse:
    view = holder.sees.glance
    shared = {"view": view, "gm": holder.is_gm, "colours": colours(view.fighters), "book": holder.table.book}
    return render(request, f"scene/panels/{name}.html", shared | context)


@seated
def front(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    return _panel(request, holder, "front", **rolling_context(holder.sees))


@seated
def roll(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    """A roll from a sheet, with its modifiers."""
    sees = holder.sees
    fighter = sees.fighter(request.GET.get("fighter", ""))
    checks = {check.name: check for check in sees.scenes.checks(fighter.id)}
    check = checks[match_name(request.GET.get("check", ""), checks, "roll")]
    return _panel(request, holder, "roll", fighter=fighter, check=check, terms=sees.scenes.terms())


@seated
def handouts(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    if request.method == "POST":
        fields = {name: request.POST.get(name, "") for name in ("name", "text", "replaces")}
        prepare(holder, fields, request.FILES.get("file"))
    sees = holder.sees
    return _panel(request, holder, "handouts", handouts=sees.scenes.handouts(), staged=has_the_stage(sees))


def prepare(holder: SeatHolder, fields: dict[str, Any], file: "UploadedFile[bytes] | None") -> Projection:
    holder.require_gm()
    command = PrepareHandout.parse(fields)
    if file:
        picture = pictures.backdrop(file.read(pictures.MAX_PICTURE + 1))
        command = PrepareWithPicture.parse(fields | {"picture": picture})
    return holder.do(command)


@seated
def ending(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    return _panel(request, holder, "ending")


@seated
def recap(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    return _panel(request, holder, "recap", recap=holder.table.recap())
