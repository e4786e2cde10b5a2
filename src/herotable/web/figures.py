"""A figure's head and shoulders, for a token. It is the same for everyone, so it needs no seat."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from herotable.engine.errors import Malformed
from herotable.formats.figures import Figure


def bust(request: HttpRequest, written: str) -> HttpResponse:
    try:
        figure = Figure.parse(written)
    except Malformed:
        raise Http404 from None
    response = render(request, "figures/bust.html", {"figure": figure}, "image/svg+xml")
    response["Cache-Control"] = "max-age=86400"
    return response
