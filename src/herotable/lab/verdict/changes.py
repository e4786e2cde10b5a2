"""The changes that can be made to the opposition, as ladders from the least to the most."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from herotable.engine.errors import HerotableError
from herotable.engine.game.analysis import Dial
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import Sheet
from herotable.engine.text import listed
from herotable.lab.encounter import changed
from herotable.lab.verdict.lineup import Groups

MOST_GROUPS = 3
"""Only those that do the most harm have their sheets changed one at a time."""
FEWEST_TO_ADD = 8
"""A group may grow by this many, or double."""
NUMBER = "number"
ALL_ROUND, ALL_ROUND_RUNGS, ALL_ROUND_DIALS = "everything", 10, 4


class Phrase(NamedTuple):
    """Phrases that differ only in `what` are said together: "give Slag 1 more SPD and 10 more STUN"."""

    what: str
    before: str
    after: str = ""


class Change(NamedTuple):
    """The groups as changed, with a phrase for each thing done and the names of the ladders climbed."""

    groups: Groups
    phrases: tuple[Phrase, ...] = ()
    fuss: float = 0
    """What a GM would mind: 1 for each thing done, and up to 1 more for how far it goes."""
    ladders: tuple[str, ...] = ()
    lean: int = 0
    """1 if sheets have been made stronger, and -1 if weaker."""

    def then(self, groups: Groups, phrase: Phrase, fuss: float) -> "Change":
        return self._replace(groups=groups, phrases=(*self.phrases, phrase), fuss=self.fuss + fuss)

    @property
    def text(self) -> str:
        alike = defaultdict(list)
        for what, before, after in self.phrases or [Phrase("it as it is", "leave ")]:
            alike[before, after].append(what)
        return listed(before + listed(whats) + after for (before, after), whats in alike.items())


class Ladder(NamedTuple):
    """A new sheet takes a while to make, so `rung` makes one only as it is climbed. None is past a limit."""

    name: str
    height: int
    rung: Callable[[int], Change | None]

    @property
    def goes_far(self) -> bool:
        return self.name.startswith((NUMBER, ALL_ROUND))


def ladders(
    book: AnyRulebook, rules: Any, start: Change, order: Sequence[int], sign: int, room: int
) -> list[Ladder]:
    """Ways to make the groups in `order` stronger, or with a `sign` of -1 weaker, the plainest first."""
    groups = start.groups
    order = [n for n in order if groups[n].number]
    dials = {n: book.analysis.dials(groups[n].sheet, rules) for n in order}
    turned = {name.split()[0] for name in start.ladders} - {NUMBER}
    # No number is turned twice, and no sheet is made both stronger and weaker.
    names = [name for name in dials[order[0]] if name not in turned and start.lean != -sign]
    found: dict[str, Ladder] = {}

    def offer(name: str, height: int, rung: Callable[[Change, int], Change | None]) -> None:
        lean = start.lean if name.startswith(NUMBER) else sign
        base = start._replace(ladders=(*start.ladders, name), lean=lean)
        if height and name not in start.ladders:
            found[name] = Ladder(name, height, partial(rung, base))

    def counting(crowds: bool) -> None:
        for n in [n for n in order if (groups[n].number > 1) == crowds][:MOST_GROUPS]:
            number = groups[n].number
            most = min(room, max(FEWEST_TO_ADD, number)) if sign > 0 else number - (len(order) == 1)
            offer(f"{NUMBER} {n}", most, partial(_counted, n, sign))

    def turning(name: str, whom: Sequence[int]) -> None:
        height = min(_reach(dials[n][name], sign) for n in whom)
        # One number that is turned far makes a freak, so it goes only half way if there are others.
        height = (height + 1) // 2 if len(dials[order[0]]) > 1 else height
        theirs = {n: dials[n][name] for n in whom}
        offer(f"{name} {whom}", height, partial(_one_dial, book, rules, theirs, sign, height))

    counting(crowds=True)
    for whom in (order[:1], order):
        for name in names:
            turning(name, whom)
    counting(crowds=False)
    if not turned and len(names) > 1:
        several = {n: [dials[n][name] for name in names[:ALL_ROUND_DIALS]] for n in order}
        offer(ALL_ROUND, ALL_ROUND_RUNGS, partial(_all_round, book, rules, several, sign))
    for n in order[1:MOST_GROUPS]:
        for name in names:
            turning(name, [n])
    return list(found.values())


def _reach(dial: Dial, sign: int) -> int:
    return dial.notches if sign > 0 or dial.down is None else min(dial.notches, dial.down)


def _counted(n: int, sign: int, start: Change, count: int) -> Change:
    group, name = start.groups[n], start.groups[n].sheet.name
    what, fuss = f"{count} of the {group.number} × {name}", 1 + min(1, count / group.number / 2)
    if sign > 0:
        what = f"another {name}" if count == 1 else f"{count} × {name}"
    elif count == group.number:
        what = name if count == 1 else f"every {name}"
    groups = (*start.groups[:n], group._replace(number=group.number + sign * count), *start.groups[n + 1 :])
    # A named villain who is doubled or dropped changes the story.
    return start.then(groups, Phrase(what, "add " if sign > 0 else "drop "), fuss + (group.number == 1))


def _one_dial(
    book: AnyRulebook,
    rules: Any,
    dials: Mapping[int, Dial],
    sign: int,
    height: int,
    start: Change,
    notches: int,
) -> Change | None:
    dial, whom = next(iter(dials.values())), _whom(start.groups, [*dials])
    amount = notches * dial.notch
    unit = dial.one if amount == 1 else dial.many
    phrase = Phrase(f"{amount} more {unit}", f"give {whom} ")
    if sign < 0:
        phrase = Phrase(f"{amount} {unit}", "take ", f" from {whom}")
    groups = _turned(book, rules, start.groups, {n: [(own, sign * amount)] for n, own in dials.items()})
    return start.then(groups, phrase, 1 + notches / height + (len(dials) - 1) / 4) if groups else None


def _all_round(
    book: AnyRulebook, rules: Any, dials: Mapping[int, Sequence[Dial]], sign: int, start: Change, rung: int
) -> Change | None:
    """A little of every dial goes a long way, and leaves the fighters more like themselves."""
    share = rung / ALL_ROUND_RUNGS
    turns = {
        n: [(dial, sign * dial.notch * round(share * _reach(dial, sign))) for dial in theirs]
        for n, theirs in dials.items()
    }
    how = " stronger all round" if sign > 0 else " weaker all round"
    phrase = Phrase(_whom(start.groups, [*dials]), "make ", how)
    groups = _turned(book, rules, start.groups, turns)
    return start.then(groups, phrase, ALL_ROUND_DIALS * (0.5 + share)) if groups else None


def _whom(groups: Groups, whom: Sequence[int]) -> str:
    group = groups[whom[0]]
    return "every opponent" if len(whom) > 1 else f"{'each ' * (group.number > 1)}{group.sheet.name}"


def _turned(
    book: AnyRulebook, rules: Any, groups: Groups, turns: Mapping[int, Sequence[tuple[Dial, int]]]
) -> Groups | None:
    """None if a sheet would pass a limit: its own, or the table's."""
    after = list(groups)
    with suppress(HerotableError):
        for n, theirs in turns.items():
            sheet = was = groups[n].sheet
            for dial, amount in theirs:
                for path, value in dial.turn(amount).items() if amount else ():
                    sheet = changed(sheet, path, str(value))
            sheet = book.analysis.settled(was, sheet, rules) if sheet != was else was
            book.appraise(sheet, rules)
            after[n] = groups[n]._replace(sheet=sheet)
        return tuple(after)
    return None


def figures_changed(book: AnyRulebook, rules: Any, was: Sheet, now: Sheet) -> Iterator[str]:
    before, after = (book.analysis.figures(sheet, rules) for sheet in (was, now))
    for path, figure in before.items():
        if path in after and figure != after[path]:
            yield f"{figure.label} {figure.value} → {after[path].value}"
    old, new = map(book.analysis.cost, (was, now))
    if old is not None and new is not None and old != new:
        yield f"cost {old:g} → {new:g} points"


def differences(book: AnyRulebook, rules: Any, was: Groups, now: Groups) -> Iterator[str]:
    """What a GM would write on the sheets: "Slag: STR 50 → 60"."""
    for old, new in zip(was, now, strict=True):
        parts = list(figures_changed(book, rules, old.sheet, new.sheet))
        if new.number != old.number:
            parts.insert(0, f"{old.number} → {new.number} in the fight")
        if parts:
            yield f"{old.sheet.name}: {', '.join(parts if new.number else parts[:1])}"
