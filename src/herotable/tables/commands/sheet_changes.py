"""What a change to a sheet comes to, and how much of one is a player's to make."""

from collections import Counter
from collections.abc import Iterable, Iterator
from textwrap import shorten
from typing import Any

from herotable.engine.game.builder import Item
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import Model, Sheet
from herotable.engine.working import GM, FighterId
from herotable.tables.draft import Draft
from herotable.tables.errors import Forbidden


def spoken(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return ", ".join(map(spoken, value)) or "none"
    if isinstance(value, Model):
        return getattr(value, "name", "an entry")
    return "none" if value in (None, "") else str(value)


def differences(old: Sheet, new: Sheet) -> Iterator[str]:
    return _differences(old, new, (old, new))


def _differences(old: Model, new: Model, sheets: tuple[Sheet, Sheet]) -> Iterator[str]:
    hidden = {*new.fields_marked("hidden")} - {*new.fields_marked("reward")} if isinstance(new, Sheet) else ()
    for name, field in type(new).model_fields.items():
        if name in hidden:
            continue
        was, now, title = getattr(old, name), getattr(new, name), field.title or name
        if (was is None) != (now is None):
            was = sheets[0].worked_out(name) if was is None else was
            now = sheets[1].worked_out(name) if now is None else now
        if isinstance(was, Model) and isinstance(now, Model):
            yield from _differences(was, now, sheets)
        elif was != now and isinstance(now, tuple):
            yield f"{title} ({_entries_changed(was, now)})"
        elif was is None and isinstance(now, int):  # A number left blank is worked out, and is not "none".
            yield f"{title} set to {spoken(now)}"
        elif now is None and isinstance(was, int):
            yield f"{title} from {spoken(was)} to its usual value"
        elif was != now:
            yield f"{title} from {_short(was)} to {_short(now)}"


def changes(book: AnyRulebook, was: Sheet, now: Sheet) -> list[Item]:
    """What was bought, with its cost, and then any number that this does not account for."""
    builder, was = book.builder, was.but(name=now.name)
    bought = list(builder.purchases(was, now)) if builder else []
    if builder and bought and builder.is_accounted_for(was, now):
        return bought
    return [*bought, *(Item(what, 0) for what in differences(was, now))]


def replace_sheet(draft: Draft, who: FighterId, sheet: Sheet, verb: str = "changes") -> None:
    book, was = draft.book, draft.book.sheet(draft.fight, who)
    what = ", ".join(item.what for item in changes(book, was, sheet))
    if book.builder and sheet.with_referee_fields_of(was) == sheet:
        sheet = book.builder.entered(was, sheet)
    fight = book.with_sheet(draft.fight, who, sheet)
    if sheet.name != was.name:
        draft.rename(who, book.card(fight, who).name)
        secret_of = GM if draft.seat.role == "gm" else who
        draft.note("{seat} renames {was} as {0}.", who, reveals=(secret_of,), was=was.name)
    if what or sheet == was:
        what = what or "it is as it was"
        draft.note(f"{{seat}} {verb} the sheet of {{0}}: {{what}}.", who, reveals=(who,), what=what)
    draft.edit(fight)


def _entries_changed(was: tuple[object, ...], now: tuple[object, ...]) -> str:
    gone, new = ((Counter(a) - Counter(b)).elements() for a, b in ((was, now), (now, was)))
    removed, added = Counter(map(spoken, gone)), Counter(map(spoken, new))
    kinds = {"removed": removed - added, "added": added - removed, "changed": added & removed}
    parts = (f"{verb} {_short(tuple(names.elements()))}" for verb, names in kinds.items() if names)
    return "; ".join(parts) or "in a new order"


def _short(value: object) -> str:
    return shorten(spoken(value), 120, placeholder="…")


def irregularities(book: AnyRulebook, fight: Any, sheet: Sheet) -> Iterator[str]:
    """What a player's new character has that only the GM could have given it."""

    def is_among(sheets: Iterable[Sheet]) -> bool:
        return any(sheet.but(name=ready.name) == ready for ready in sheets)

    if is_among(book.newcomer(fight, hero) for hero in book.heroes()):
        return
    if is_among(book.opponents()):
        yield "It is a ready-made opponent"
    yield from book.builder.doubts(sheet) if book.builder else ()
    usual = book.newcomer(fight, sheet.but(**_defaults(sheet)))
    for name in sheet.referee_fields():
        value, allowed = getattr(sheet, name), getattr(usual, name)
        if value != allowed and not (type(value) is type(allowed) is int and value < allowed):
            yield f"{type(sheet).model_fields[name].title}: {_short(value)}"


def _defaults(sheet: Sheet) -> dict[str, object]:
    return {name: type(sheet).model_fields[name].default for name in sheet.referee_fields()}


def wipes_rewards(was: Sheet, sheet: Sheet) -> bool:
    """Whether a sheet that has never been played would replace one that has earned something."""
    unplayed = all(getattr(sheet, name) == default for name, default in _defaults(sheet).items())
    return unplayed and any(getattr(was, name) for name in was.fields_marked("reward"))


def with_rewards_settled(draft: Draft, fighter: FighterId, sheet: Sheet) -> Sheet:
    """A sheet from elsewhere knows nothing of what was earned here. Only the GM may prefer what it says."""
    was = draft.book.sheet(draft.fight, fighter)
    kept = sheet.with_referee_fields_of(was)
    if kept == sheet:
        return sheet
    if draft.seat.role == "gm":
        what = ", ".join(differences(kept, sheet))
        question = f"This would change what {was.name} has earned here: {what}."
        which = was.digest[:8]  # One request may bring several heroes' files.
        keep, replace = f"keep-rewards-{which}", f"replace-rewards-{which}"
        if draft.consent.choose(question, {keep: "Keep the rewards", replace: "Change them"}) == replace:
            return sheet
    draft.note("The rewards of {0} stay as they are.", fighter, reveals=(fighter,))
    return kept


def check_players_edit(book: AnyRulebook, fight: Any, fighter: FighterId, sheet: Sheet) -> None:
    was = book.sheet(fight, fighter)
    for name in sheet.referee_fields():
        if getattr(sheet, name) != getattr(was, name):
            raise Forbidden(f"Only the GM can change “{type(sheet).model_fields[name].title}”.")
    if reason := book.edit_refusal(fight, fighter, sheet):
        raise Forbidden(reason)
