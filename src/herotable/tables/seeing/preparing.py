"""What the GM sees of an encounter that is being prepared."""

from herotable.tables.errors import Forbidden
from herotable.tables.preparing import prepared, rehearsal
from herotable.tables.seeing.moment import Moment
from herotable.tables.seeing.projection import Projection


def in_encounter(sees: Projection, name: str) -> Projection:
    """The table as it would be once this encounter was set up. With no name, it is the table as it is."""
    if not name:
        return sees
    if sees.seat.role != "gm":
        raise Forbidden("Only the GM can do that.")
    state = sees.moment.state
    return Projection(Moment(sees.book, rehearsal(sees.book, state, prepared(state, name)), ()), sees.seat.id)
