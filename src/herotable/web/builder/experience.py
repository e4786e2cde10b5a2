"""The table's panel of awards, ledgers, and changes that wait for the GM."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from herotable.tables.seeing import growth
from herotable.web.access import SeatHolder, seated


@seated
def panel(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    party = sorted(growth.of_party(holder.sees), key=lambda hero: not hero.proposal)
    return render(request, "builder/experience.html", {"party": party, "gm": holder.is_gm})
