"""Heroes who are built in points: what the GM has to check, and the changes that players have asked for."""

from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import Sheet
from herotable.engine.working import FighterId
from herotable.tables.state import TableState


def waiting(book: AnyRulebook, state: TableState, fighter: FighterId) -> Sheet | None:
    """The sheet that was asked for, with the rewards that the fighter has now."""
    proposal = state.proposals.get(fighter)
    if not proposal or proposal.since != state.cast[fighter].since:
        return None
    now = book.sheet(state.fight, fighter)
    if proposal.replaced not in ("", now.digest):
        return None
    sheet: Sheet = proposal.sheet.with_referee_fields_of(now)
    return sheet


def id_of(state: TableState, fighter: FighterId) -> str:
    """The GM approves by this, so that nothing is swapped in after it was read."""
    digest: str = state.proposals[fighter].sheet.digest
    return digest[:12]


def breaches(book: AnyRulebook, state: TableState, fighter: FighterId) -> tuple[str, ...]:
    """Only the party has a budget and caps."""
    if not (book.builder and state.cast[fighter].party):
        return ()
    return tuple(book.builder.breaches(book.sheet(state.fight, fighter), book.rules(state.fight)))


def marks(book: AnyRulebook, state: TableState, fighter: FighterId) -> tuple[str, ...]:
    """All that the GM has yet to check."""
    casting = state.cast[fighter]
    return (*casting.flags, *(one for one in breaches(book, state, fighter) if one not in casting.excused))


def unspent(book: AnyRulebook, state: TableState, fighter: FighterId) -> float:
    if not (book.builder and state.cast[fighter].party):
        return 0
    return book.builder.account(book.sheet(state.fight, fighter), book.rules(state.fight)).left
