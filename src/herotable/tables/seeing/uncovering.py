"""What going back to another step would show that the players have not been shown."""

from collections.abc import Collection, Mapping

from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.working import FighterId
from herotable.tables.seeing.visibility import Sight
from herotable.tables.state import Casting, TableState

NAME = "name"


def uncovered(
    book: AnyRulebook,
    now: TableState,
    then: TableState,
    cast: Mapping[FighterId, Casting],
    renamed: Collection[FighterId],
) -> dict[FighterId, str]:
    """Each fighter of whom the game of `then`, under today's `cast`, would show something, and what.

    A former name always counts, since a player may have sat down after it was changed.
    """
    found = {}
    for seat in (seat for seat in now.seats.values() if seat.role != "gm"):
        sight, had = Sight(seat, cast), Sight(seat, then.cast)
        for fighter in filter(sight.sees, book.fighters(then.fight)):
            if fighter in renamed and not sight.owns(fighter):
                found[fighter] = NAME
            elif cast[fighter] != then.cast[fighter]:
                before = _shown(book, then, had, fighter), _shown(book, now, Sight(seat, now.cast), fighter)
                for what, shown in _shown(book, then, sight, fighter).items():
                    if all(shown != earlier.get(what) for earlier in before):
                        found.setdefault(fighter, what)
    return found


def _shown(book: AnyRulebook, state: TableState, sight: Sight, fighter: FighterId) -> dict[str, object]:
    fight, pending = state.fight, state.pending
    if fighter not in book.fighters(fight) or not sight.sees(fighter):
        return {}
    card, field = book.card(fight, fighter), book.battlefield(fight)
    shown: dict[str, object] = {
        "condition": (card.side, card.conditions, card.out, state.conditions.get(fighter, ()))
    }
    if field:
        shown["place"] = field.find(fighter)
    if sight.knows(fighter):
        shown["numbers"] = card, book.sheet(fight, fighter)
    if pending and pending.action.actor == fighter:
        shown["action"] = pending, sight.sees_rolls(fighter)
    return shown
