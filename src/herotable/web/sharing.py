"""Letting other devices in: the addresses that links name, and the owner's own phone."""

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from herotable.tables.errors import Forbidden
from herotable.web import access
from herotable.web.replies import go_to
from herotable.web.serving.network import Reach, public_origin

PASS_MINUTES = 10
"""A code on a screen can be photographed, so it holds a pass that runs out, and not the key."""


@access.owner_only
@require_POST
def set_address(request: HttpRequest) -> HttpResponse:
    reach: Reach = settings.REACH
    if (typed := request.POST.get("public_url")) is not None:
        reach.public_url = reach.preferred = typed.strip() and public_origin(typed)
    reach.preferred = request.POST.get("preferred", reach.preferred)
    return HttpResponse(status=204, headers={"HX-Trigger": "readdressed"})


@access.owner_only
def own_phone(request: HttpRequest) -> HttpResponse:
    reach: Reach = settings.REACH
    way_in = f"/phone/{_passes().sign('owner')}"
    links = [url + way_in for url in reach.lan_urls or reach.shared_urls]
    return render(request, "own_phone.html", {"links": links, "minutes": PASS_MINUTES})


def let_in(request: HttpRequest, signed: str) -> HttpResponse:
    try:
        _passes().unsign(signed, max_age=60 * PASS_MINUTES)
    except BadSignature:
        raise Forbidden("That code has run out. On the laptop, open “On your phone” again.") from None
    return access.as_owner(request, go_to(request, "/"))


def _passes() -> TimestampSigner:
    return TimestampSigner(key=access.owner_key(), fallback_keys=[], salt="phone")
