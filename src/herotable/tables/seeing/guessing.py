"""Stand-ins for fighters whose numbers are secret, made only of what a seat has seen of them."""

from collections.abc import Iterable, Sequence
from typing import Any

from herotable.engine.game.moves import Toggle
from herotable.engine.game.roster import RosterRulebook, find
from herotable.engine.game.rulebook import AnyRulebook, Entrant
from herotable.engine.models import Sheet
from herotable.engine.search.guide import Clue, guide_of
from herotable.engine.working import FighterId
from herotable.tables.seeing.visibility import Line, Sight, Sum

A_CROWD = 3
"""So many with one name, but for their numbers, look minor."""


def guessed(
    book: AnyRulebook,
    fight: Any,
    secret: Sequence[FighterId],
    own: FighterId,
    sight: Sight,
    log: Iterable[Line],
) -> Any:
    """The fight with a stand-in for each `secret` fighter. `log` is the seat's, with the newest line first.

    One who looks minor starts as the game's weakest opponent, and any other as a copy of the seat's `own`.
    """
    if not secret:
        return fight
    lines = [line for line in log if line.kind == "action" and not line.undone][::-1]
    kinds = {
        who: sight.cast[who].name.rstrip(" 0123456789") for who in book.fighters(fight) if sight.sees(who)
    }
    for who in secret:
        minor = book.is_minor(book.sheet(fight, who))
        minor = minor or [*kinds.values()].count(kinds[who]) >= A_CROWD
        sheet = next(iter(book.opponents() if minor else ()), book.sheet(fight, own))
        fight = _stood_in_for(book, fight, who, sheet, _clues(sight.id_of(who), lines))
    return fight


def _clues(who: FighterId, lines: Sequence[Line]) -> list[Clue]:
    """The actions between this fighter and one other."""
    return [
        Clue(line.actor == who, line.text, {s.label: s.value for s in line.working if isinstance(s, Sum)})
        for line in lines
        if line.actor and who in line.about and len({line.actor, *line.about}) == 2
    ]


def _stood_in_for(book: AnyRulebook, fight: Any, fighter: FighterId, sheet: Sheet, clues: list[Clue]) -> Any:
    """It keeps what all can see: its place in the order and on the field, and its conditions."""
    card = book.card(fight, fighter)
    shown = [
        b.name for b in book.values(fight, fighter) if isinstance(b, Toggle) and b.label in card.conditions
    ]
    entrant = Entrant(fighter, fighter, sheet, card.side)
    if isinstance(book, RosterRulebook):
        fresh = find(book.join(book.new_fight(fight.rules), entrant), fighter)
        guide = guide_of(book)
        fresh = guide.stand_in(fight, find(fight, fighter), guide.as_shown(fresh, clues))
        fight = fight._replace(fighters=tuple(fresh if f.id == fighter else f for f in fight.fighters))
    else:
        fight = book.join(book.remove(fight, fighter), entrant)
    settable = {blank.name for blank in book.values(fight, fighter)}
    for name in filter(settable.__contains__, shown):
        fight = book.with_value(fight, fighter, name, True)
    return fight
