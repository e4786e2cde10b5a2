"""Mistakes that mypy must catch. It reads this file, and fails on an `ignore` that has nothing to ignore."""

from herotable.authoring import Number, Settable, find
from herotable.rulebooks.hero8.state import Fight, Fighter
from herotable.rulebooks.openhero.state import Fighter as Stranger


def mistakes(fight: Fight, me: Fighter, stranger: Stranger) -> None:
    fight.put(fight.fighter("ann")._replace(pionts=3))  # type: ignore[call-arg]
    fight.put(fight.fighter("ann")._replace(points="3"))  # type: ignore[arg-type]
    fight.put(find(fight, "ann")._replace(points="3"))  # type: ignore[arg-type]
    fight.put(stranger)  # type: ignore[arg-type]
    fight.put(me)._replace(round="1")  # type: ignore[arg-type]
    fight.each(lambda fighter: fighter._replace(pionts=3))  # type: ignore[call-arg]
    Settable(Number("points", "Points"), lambda n: fight.put(me._replace(side=n)))  # type: ignore[arg-type]
