"""Who matters: what becomes of a fight when each kind of fighter is taken away."""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any

from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.working import FighterId
from herotable.lab.findings import Chance
from herotable.lab.verdict.summary import Row, Verdict

MOST_KINDS = 10
FEWEST_FIGHTS, MOST_FIGHTS = 25, 1000
SHARE_OF_THE_WORK = 3
"""Together they get one fight for each so many that the verdict took."""


def fights_without(book: AnyRulebook, fight: Any, verdict: Verdict) -> dict[int, Any]:
    """By the row that is taken away. Of very many, those that do the most harm are tried."""
    found: dict[int, Any] = {}
    for n, row in sorted(enumerate(verdict.rows), key=lambda numbered: -numbered[1].harm):
        friends = (f for other in verdict.rows if other.side == row.side and other != row for f in other.ids)
        if len(found) < MOST_KINDS and _any_up(book, fight, friends) and _any_up(book, fight, row.ids):
            found[n] = reduce(book.remove, row.ids, fight)
    return found


def _any_up(book: AnyRulebook, fight: Any, fighters: Iterable[FighterId]) -> bool:
    return not all(book.is_out(fight, fighter) for fighter in fighters)


def fights_each(verdict: Verdict, absences: int) -> int:
    return min(MOST_FIGHTS, max(FEWEST_FIGHTS, verdict.fights // (SHARE_OF_THE_WORK * absences)))


def with_absences(verdict: Verdict, wins: Mapping[int, Chance]) -> Verdict:
    """`wins` are the first side's, by the row that was taken away."""
    ours = verdict.sides[0]
    rows = [row._replace(without=wins.get(n)) for n, row in enumerate(verdict.rows)]

    def judged(row: Row) -> Row:
        if not (row.without and row.without.interval):
            return row
        low, high = row.without.interval

        def is_plainly_worse_than(share: Chance) -> bool:
            return bool(high < share.value if row.side == ours.name else low > share.value)

        missed = is_plainly_worse_than(ours.win)
        others = [
            other.without for other in rows if other.side == row.side and other != row and other.without
        ]
        return row._replace(
            carries=missed and all(map(is_plainly_worse_than, others)), harmless=row.harmless and not missed
        )

    return verdict._replace(rows=[judged(row) for row in rows])
