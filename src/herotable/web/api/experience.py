"""Points and experience, in a game that is built in points."""

from ninja import Router

from herotable.tables.seeing import growth
from herotable.web.api.tokens import Seated, SeatToken

router = Router(auth=SeatToken(), tags=["A seat"])


@router.get("experience", response=list[growth.Growth])
def experience(request: Seated) -> list[growth.Growth]:
    """The ledgers of this seat's heroes, and the changes that wait for the GM."""
    return growth.of_party(request.auth.sees)
