"""Undo and redo. They move the game, and leave the seats and the GM's secrets as they are today."""

from collections.abc import Sequence
from textwrap import shorten

from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.working import FighterId, Told
from herotable.tables.draft import Draft
from herotable.tables.seeing.uncovering import NAME, uncovered
from herotable.tables.seeing.visibility import Line, in_the_open, lines_for
from herotable.tables.state import GM_SEAT, Casting, Entry, Record, SeatId, TableState

MAX_OFFSTAGE = 200


def reverse(draft: Draft, number: int, *, undo: bool) -> None:
    """Go back to the game as it was just before step `number`, or forward to just after it."""
    book, now, record = draft.book, draft.state, draft.history.record(number)
    if undo and record.by != GM_SEAT and record.entries and record.entries[0].kind == "note":
        question = f"The last change was a player's, not yours: {summary(lines_for(draft.seat, record))}"
        draft.consent.double_check(question, {"undo-theirs": "Undo it"})
    wanted = number - 1 if undo else number
    sound, then = draft.history.sound_state(wanted)
    draft.lost = tuple(range(sound + 1, wanted + 1))
    cast, offstage = _recast(now, then)
    names = _names_restored(book, now, then)
    if exposed := uncovered(book, now, then, cast, names if record.by == GM_SEAT else {}):
        what = " and ".join(
            f"the name {names[f]}" if secret == NAME else f"the {secret} of {cast[f].name}"
            for f, secret in exposed.items()
        )
        verb = "Undo" if undo else "Redo"
        choices = {"hide": f"{verb}, and hide it", "uncover": f"{verb}, and show them"}
        if draft.consent.double_check(f"This would show the players {what}.", choices) == "hide":
            cast |= {f: cast[f]._replace(hidden=True, seat=_seat(now, then.cast[f])) for f in exposed}
    played = {encounter.name for encounter in then.encounters if encounter.played}
    draft.change(
        cast=cast,
        offstage=offstage,
        pending=then.pending,
        calls=then.calls,
        encounters=tuple(e._replace(played=e.name in played) for e in now.encounters),
        undo=then.undo,
        redo=(*now.redo, number) if undo else now.redo[:-1],
    )
    for fighter, name in names.items():
        draft.rename(fighter, name)
    draft.set_fight(then.fight)
    for fighter in book.fighters(then.fight):
        draft.introduce(fighter)
    draft.change(conditions=then.conditions)
    draft.reverses, draft.undone = number, undo
    draft.entries.append(_notice(record, "undoes" if undo else "redoes"))


def summary(lines: Sequence[Line]) -> str:
    """What a step did, in a few words for the GM."""
    return shorten(lines[0].text, 120, placeholder="…") if lines else "The last move or answer."


def _notice(record: Record, verb: str) -> Entry:
    """It quotes the step, with the cast as it then was, so each seat reads only what it could before."""
    quoted = next((entry for entry in record.entries if in_the_open([entry])), None)
    audience = () if quoted else (GM_SEAT,)
    quoted = quoted or next(iter(record.entries), Entry("note", ()))
    told = [item for item in quoted.working if isinstance(item, Told)]
    first = next((item for item in told if audience or in_the_open([quoted._replace(working=(item,))])), None)
    if not first:
        return Entry("note", (Told(f"The GM {verb} a step."),), audience=audience)
    return Entry("note", (Told(f"The GM {verb} a step:"), first), quoted.cast, audience)


def _recast(now: TableState, then: TableState) -> tuple[dict[FighterId, Casting], dict[str, Casting]]:
    """The fighters of `then`, each as it was last cast, and the castings of those who now leave."""
    latest = {**now.offstage, **{_identity(f, casting): casting for f, casting in now.cast.items()}}
    taken = {casting.public_id for casting in latest.values()}
    cast = {}
    for fighter, old in then.cast.items():
        returning = old._replace(public_id="") if old.public_id in taken else old  # Upgrades number afresh.
        casting = latest.pop(_identity(fighter, old), returning)
        cast[fighter] = casting._replace(seat=_seat(now, casting))
    return cast, dict(list(latest.items())[-MAX_OFFSTAGE:])


def _seat(now: TableState, casting: Casting) -> SeatId:
    return casting.seat if casting.seat in now.seats else GM_SEAT


def _names_restored(book: AnyRulebook, now: TableState, then: TableState) -> dict[FighterId, str]:
    """The names that `then` has for those whom the step renamed."""
    both = (f for f in book.fighters(then.fight) if f in book.fighters(now.fight))
    same = (f for f in both if now.cast[f].since == then.cast[f].since)
    return {
        f: then.cast[f].name for f in same if book.card(now.fight, f).name != book.card(then.fight, f).name
    }


def _identity(fighter: FighterId, casting: Casting) -> str:
    # Ids are used again: this fight's Thug is not the last one's.
    return f"{casting.since}:{fighter}"
