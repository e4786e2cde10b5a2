"""Undo and redo. They move the game, and leave the seats and the GM's secrets as they are today."""

from herotable.engine.working import GM, FighterId
from herotable.tables.draft import Draft
from herotable.tables.sight import in_the_open
from herotable.tables.state import GM_SEAT, Casting, TableState

MAX_OFFSTAGE = 200


def reverse(draft: Draft, number: int, *, undo: bool) -> None:
    """Go back to the game as it was just before step `number`, or forward to just after it."""
    now, (then, _) = draft.state, draft.history(number - 1 if undo else number)
    cast, offstage = _recast(now, then)
    for fighter in draft.book.fighters(then.fight):
        cast[fighter] = cast[fighter]._replace(name=draft.book.card(then.fight, fighter).name)
    played = {encounter.name for encounter in then.encounters if encounter.played}
    draft.change(
        cast=cast,
        offstage=offstage,
        pending=then.pending,
        encounters=tuple(e._replace(played=e.name in played) for e in now.encounters),
        undo=then.undo,
        redo=(*now.redo, number) if undo else now.redo[:-1],
    )
    draft.set_fight(then.fight)
    draft.reverses, draft.undone = number, undo
    was_open = in_the_open(draft.history(number)[1].entries)
    draft.note(f"The GM {'undoes' if undo else 'redoes'} a step.", reveals=() if was_open else (GM,))


def _recast(now: TableState, then: TableState) -> tuple[dict[FighterId, Casting], dict[str, Casting]]:
    """The fighters of `then`, each as it was last cast, and the castings of those who now leave."""
    latest = {**now.offstage, **{_identity(f, casting): casting for f, casting in now.cast.items()}}
    cast = {f: latest.pop(_identity(f, casting), casting) for f, casting in then.cast.items()}
    seated = {f: c if c.seat in now.seats else c._replace(seat=GM_SEAT) for f, c in cast.items()}
    return seated, dict(list(latest.items())[-MAX_OFFSTAGE:])


def _identity(fighter: FighterId, casting: Casting) -> str:
    # Ids are used again: this fight's Thug is not the last one's.
    return f"{casting.since}:{fighter}"
