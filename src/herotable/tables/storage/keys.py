"""Tokens. Whoever holds one has its seat; the invitation's lets a player take a new seat."""

import secrets
from collections.abc import Iterable

from django.db import connection

from herotable.tables.database import writing
from herotable.tables.errors import NotFound
from herotable.tables.models import Key
from herotable.tables.state import SeatId

INVITATION: SeatId = "invitation"


def new_token() -> str:
    return secrets.token_urlsafe(18)


def fit(table: int, seats: Iterable[SeatId]) -> dict[SeatId, str]:
    """Give a table one key for each of `seats`, one for its invitation, and no other."""
    wanted = {*seats, INVITATION}
    Key.objects.filter(table_id=table).exclude(seat__in=wanted).delete()
    missing = wanted - tokens(table).keys()
    Key.objects.bulk_create(Key(table_id=table, seat=seat, token=new_token()) for seat in missing)
    return tokens(table)


def tokens(table: int) -> dict[SeatId, str]:
    return dict(Key.objects.filter(table_id=table).values_list("seat", "token"))


def look_up(token: str) -> tuple[int, SeatId]:
    with connection.cursor() as cursor:  # Each request asks this: see `History.last_number`.
        cursor.execute("SELECT table_id, seat FROM tables_key WHERE token = %s", [token])
        found = cursor.fetchone()
    if found is None:
        raise NotFound("This link opens no seat. It may have been replaced: ask the GM for a new one.")
    table, seat = found
    return table, seat


def played_last(among: Iterable[str]) -> str | None:
    """Of the tokens that still open a seat, the one whose table was played last."""
    seats = Key.objects.filter(token__in=among).exclude(seat=INVITATION)
    return seats.order_by("-table__played").values_list("token", flat=True).first()


def reissue(table: int, seat: SeatId) -> str:
    """Replace a token. The old one stops working at once."""
    token = new_token()
    with writing():
        if not Key.objects.filter(table_id=table, seat=seat).update(token=token):
            raise NotFound("There is no such seat.")
    return token
