"""The address of a table's page in the lab. It is made to be bookmarked, so it opens nothing else."""

import hmac
import re

from django.http import HttpRequest, HttpResponse

from herotable.tables import lobby
from herotable.tables.errors import Forbidden, NotFound
from herotable.web.access import SeatHolder, gm_of, is_owner, remember
from herotable.web.serving.limits import count_request

GM_COOKIE = "herotable-lab"
KEY = re.compile(r"([0-9]{1,17})\.[0-9a-f]{32}")


def lab_key(gm: SeatHolder) -> str:
    """It comes from the GM's token, so that replacing the one replaces the other."""
    return f"{gm.table.id}.{hmac.new(gm.token.encode(), b'lab', 'sha256').hexdigest()[:32]}"


def lab_url(gm: SeatHolder) -> str:
    return f"/lab/table/{lab_key(gm)}/"


def opened_by(key: str) -> SeatHolder:
    """The GM's seat, to look from. Whoever asks may act from it only past `require_gm`."""
    gone = NotFound("This link opens no table's lab. It may have been replaced.")
    try:
        gm = gm_of(lobby.open_table(int(key.partition(".")[0])))
    except NotFound:
        raise gone from None
    if not hmac.compare_digest(key, lab_key(gm)):
        raise gone
    count_request(key)
    return gm


def remember_gm(request: HttpRequest, response: HttpResponse, gm: SeatHolder) -> HttpResponse:
    """Let this browser apply the lab's advice to the table."""
    remember(request, response, GM_COOKIE, gm.token).cookies[GM_COOKIE]["path"] = lab_url(gm)
    return response


def require_gm(request: HttpRequest, gm: SeatHolder) -> None:
    given = request.COOKIES.get(GM_COOKIE, "").encode(errors="replace")
    if not (hmac.compare_digest(given, gm.token.encode()) or is_owner(request)):
        raise Forbidden("Only the GM can change the table. If that is you, open this page from your table.")
