"""The changes that can be made to the opposition, as ladders from the least to the most."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from herotable.engine.errors import HerotableError
from herotable.engine.game.analysis import Dial
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import Sheet
from herotable.lab.encounter import changed
from herotable.lab.verdict.lineup import Groups

MOST_GROUPS = 3
"""Only those that do the most harm have their sheets changed one at a time."""
FEWEST_TO_ADD = 8
"""A group may grow by this many, or double."""
NUMBER = "number"
ALL_ROUND, ALL_ROUND_RUNGS, ALL_ROUND_DIALS = "everything", 16, 4


class Change(NamedTuple):
    """The groups as changed, with a phrase for each thing done and the names of the ladders climbed."""

    groups: Groups
    phrases: tuple[str, ...] = ()
    ladders: tuple[str, ...] = ()
    lean: int = 0
    """1 if sheets have been made stronger, and -1 if weaker."""


Ladder = Callable[[], list[Change]]
"""Its rungs are made only if it is climbed."""


def ladders(
    book: AnyRulebook, rules: Any, start: Change, order: Sequence[int], sign: int, room: int
) -> Iterator[Ladder]:
    """Ways to make the groups in `order` stronger, or with a `sign` of -1 weaker, the plainest first."""
    groups = start.groups
    order = [n for n in order if groups[n].number]
    dials = {n: book.analysis.dials(groups[n].sheet, rules) for n in order}
    turned = {name.split()[0] for name in start.ladders} - {NUMBER}
    # No number is turned twice, and no sheet is made both stronger and weaker.
    names = [name for name in dials[order[0]] if name not in turned and start.lean != -sign]
    found: dict[str, Ladder] = {}

    def counting(crowds: bool) -> None:
        for n in [n for n in order if (groups[n].number > 1) == crowds][:MOST_GROUPS]:
            found[f"{NUMBER} {n}"] = partial(_numbers, start, n, order, sign, room)

    def turning(name: str, whom: Sequence[int]) -> None:
        def rungs() -> list[Change]:
            every = _turns(book, rules, start, {n: dials[n][name] for n in whom}, sign)
            # One number that is turned far makes a freak, so it goes only half way if there are others.
            return every[: (len(every) + 1) // 2] if len(dials[order[0]]) > 1 else every

        found[f"{name} {whom}"] = rungs

    def climbed(name: str) -> list[Change]:
        lean = start.lean if name.startswith(NUMBER) else sign
        return [rung._replace(ladders=(*start.ladders, name), lean=lean) for rung in found[name]()]

    counting(crowds=True)
    for name in names[:3]:
        turning(name, order[:1])
    if not turned:
        found[ALL_ROUND] = partial(_all_round, book, rules, start, order, names[:ALL_ROUND_DIALS], sign)
    for name in names:
        turning(name, order)
    counting(crowds=False)
    for n in order[:MOST_GROUPS]:
        for name in names:
            turning(name, [n])
    return (partial(climbed, name) for name in found if name not in start.ladders)


def _numbers(start: Change, n: int, order: Sequence[int], sign: int, room: int) -> list[Change]:
    group, name = start.groups[n], start.groups[n].sheet.name
    most = min(room, max(FEWEST_TO_ADD, group.number)) if sign > 0 else group.number - (len(order) == 1)
    rungs = []
    for count in range(1, most + 1):
        phrase = f"drop {count} of the {group.number} × {name}"
        if sign > 0:
            phrase = f"add another {name}" if count == 1 else f"add {count} × {name}"
        elif count == group.number:
            phrase = f"drop {name}" if count == 1 else f"drop every {name}"
        groups = (
            *start.groups[:n],
            group._replace(number=group.number + sign * count),
            *start.groups[n + 1 :],
        )
        rungs.append(Change(groups, (*start.phrases, phrase)))
    return rungs


def _turns(
    book: AnyRulebook, rules: Any, start: Change, dials: Mapping[int, Dial], sign: int
) -> list[Change]:
    dial = next(iter(dials.values()))
    whom = _whom(start.groups, [*dials])
    rungs, last = [], start.groups
    for amount in range(dial.notch, dial.notch * dial.notches + 1, dial.notch):
        groups = list(start.groups)
        try:
            for n, theirs in dials.items():
                groups[n] = groups[n]._replace(
                    sheet=_turned(book, rules, groups[n].sheet, theirs, sign * amount)
                )
        except HerotableError:  # A sheet has reached its limit.
            break
        if tuple(groups) == last:
            break
        last, unit = tuple(groups), dial.one if amount == 1 else dial.many
        phrase = f"give {whom} {amount} more {unit}" if sign > 0 else f"take {amount} {unit} from {whom}"
        rungs.append(Change(last, (*start.phrases, phrase)))
    return rungs


def _all_round(
    book: AnyRulebook, rules: Any, start: Change, whom: Sequence[int], names: Sequence[str], sign: int
) -> list[Change]:
    """A little of every dial goes a long way, and leaves the fighters more like themselves."""
    if len(names) < 2:
        return []
    phrase = f"make {_whom(start.groups, whom)} {'stronger' if sign > 0 else 'weaker'} all round"
    dials = [(n, book.analysis.dials(start.groups[n].sheet, rules)[name]) for n in whom for name in names]
    reaches = [len(_turns(book, rules, start, {n: dial}, sign)) for n, dial in dials]
    rungs: dict[Groups, Change] = {}
    for rung in range(1, ALL_ROUND_RUNGS + 1):
        groups = list(start.groups)
        for (n, dial), reach in zip(dials, reaches, strict=True):
            if amount := sign * dial.notch * round(reach * (rung / ALL_ROUND_RUNGS) ** 1.5):
                groups[n] = groups[n]._replace(sheet=_turned(book, rules, groups[n].sheet, dial, amount))
        rungs[tuple(groups)] = Change(tuple(groups), (*start.phrases, phrase))
    return [change for groups, change in rungs.items() if groups != start.groups]


def _whom(groups: Groups, whom: Sequence[int]) -> str:
    group = groups[whom[0]]
    return "every opponent" if len(whom) > 1 else f"{'each ' * (group.number > 1)}{group.sheet.name}"


def _turned(book: AnyRulebook, rules: Any, sheet: Sheet, dial: Dial, amount: int) -> Sheet:
    for path, value in dial.turn(amount).items():
        sheet = changed(sheet, path, str(value))
    book.appraise(sheet, rules)
    return sheet


def figures_changed(book: AnyRulebook, rules: Any, was: Sheet, now: Sheet) -> Iterator[str]:
    before, after = (book.analysis.figures(sheet, rules) for sheet in (was, now))
    for path, figure in before.items():
        if path in after and figure != after[path]:
            yield f"{figure.label} {figure.value} → {after[path].value}"


def differences(book: AnyRulebook, rules: Any, was: Groups, now: Groups) -> Iterator[str]:
    """What a GM would write on the sheets: "Slag: STR 50 → 60"."""
    for old, new in zip(was, now, strict=True):
        parts = list(figures_changed(book, rules, old.sheet, new.sheet))
        if new.number != old.number:
            parts.insert(0, f"{old.number} → {new.number} in the fight")
        if parts:
            yield f"{old.sheet.name}: {', '.join(parts if new.number else parts[:1])}"
