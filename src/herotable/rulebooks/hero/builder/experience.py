"""Awards, and what a change of build comes to."""

from collections import Counter
from collections.abc import Iterator
from textwrap import shorten

from herotable.engine.errors import Refusal
from herotable.engine.game.builder import Item
from herotable.engine.models import MAX_TEXT
from herotable.rulebooks.hero.building.characteristics import Body
from herotable.rulebooks.hero.building.costs import PAID_FOR, Cost, costs_of, plain
from herotable.rulebooks.hero.building.deriving.sheet import rebuilt
from herotable.rulebooks.hero.building.writeups.wording import line_of
from herotable.rulebooks.hero.character.build import SECTIONS, Build, Section
from herotable.rulebooks.hero.character.characteristics import MOVEMENT
from herotable.rulebooks.hero.character.ledger import MAX_LEDGER, LedgerEntry
from herotable.rulebooks.hero.character.sheet import Sheet

_SETTINGS = {
    "edition": "Edition",
    "template": "Hero Designer template",
    "maxima": "Characteristic maxima",
    "experience": "Experience in its file",
    "base_points": "Budget in its file",
}


def awarded(sheet: Sheet, points: int, reason: str) -> Sheet:
    """From the first award on, only the ledger counts, so a file that has caught up adds nothing twice."""
    brought = 0 if sheet.ledger else sheet.experience
    opening = [LedgerEntry(name="Experience from before", earned=brought)] if brought else []
    return _with_entries(sheet, *opening, LedgerEntry(name=reason or "Experience", earned=points))


def entered(was: Sheet, now: Sheet) -> Sheet:
    """Before the first award, a change is only a part of building the character."""
    paid = [item for item in purchases(was, now) if item.points] if now.ledger else []
    if not paid:
        return now
    what = shorten("; ".join(item.what for item in paid), MAX_TEXT // 4, placeholder="…")
    return _with_entries(now, LedgerEntry(name=what, spent=sum(item.points for item in paid)))


def _with_entries(sheet: Sheet, *entries: LedgerEntry) -> Sheet:
    if len(sheet.ledger) + len(entries) > MAX_LEDGER:
        raise Refusal(f"A ledger holds at most {MAX_LEDGER:,} entries.")
    return sheet.but(ledger=(*sheet.ledger, *entries))


def is_costed(sheet: Sheet) -> bool:
    return sheet.build is not None and not sheet.edited


def purchases(was: Sheet, now: Sheet) -> list[Item]:
    if not (was.build and now.build) or was.build == now.build:
        return []
    settings = (
        Item(f"{title}: {getattr(was.build, name)} → {getattr(now.build, name)}", 0)
        for name, title in _SETTINGS.items()
        if getattr(was.build, name) != getattr(now.build, name)
    )
    abilities = (item for section in SECTIONS[1:] for item in _abilities(was.build, now.build, section))
    described = [(build.about, build.campaign) for build in (was.build, now.build)]
    rest = [Item("Its description or its file's campaign rules", 0)] * (described[0] != described[1])
    return [*_characteristics(was.build, now.build), *abilities, *settings, *rest]


def is_accounted_for(was: Sheet, now: Sheet) -> bool:
    """Whether the `purchases` are the whole of the change. A sheet's own word on that is not taken."""
    return is_costed(was) and now.build is not None and rebuilt(now, now.build).fingerprint == now.fingerprint


def _characteristics(was: Build, now: Build) -> Iterator[Item]:
    old, new = ({c.priced.bought.id: c for c in costs_of(b).sections["characteristics"]} for b in (was, now))
    before, after = Body(was), Body(now)
    for id in new | old:
        paid = [
            (its.priced.bought, its.cost) if (its := costs.get(id)) else (None, 0) for costs in (old, new)
        ]
        if paid[0] != paid[1] and (paid[0][1] or paid[1][1] or before.levels(id) != after.levels(id)):
            values = (
                b.bought().get(id, b.levels(id)) // (b.metres if id in MOVEMENT else 1)
                for b in (before, after)
            )
            name = (new | old)[id].priced.name
            yield Item(f"{name} {' → '.join(map(str, values))}", float(paid[1][1] - paid[0][1]))


def _abilities(was: Build, now: Build, section: Section) -> Iterator[Item]:
    old, new = (costs_of(build).lines(section) for build in (was, now))
    gone, come = _without(old, new), _without(new, old)

    def item(words: str, points: float) -> Item:
        unpaid = f" ({section}, {points:+g})" if points else ""
        return Item(words, points) if section in PAID_FOR else Item(words + unpaid, 0)

    for line in come:
        alike = [each for each in gone if each.priced.bought.id == line.priced.bought.id]
        if before := next(
            (each for each in alike if each.priced.name == line.priced.name), next(iter(alike), None)
        ):
            gone.remove(before)
            yield item(_change(before, line), plain(line.cost - before.cost))
        else:
            yield item(f"New: {line_of(line.priced)}", plain(line.cost))
    for line in gone:
        yield item(f"Dropped: {line_of(line.priced)}", -plain(line.cost))


def _change(before: Cost, after: Cost) -> str:
    old, new = line_of(before.priced), line_of(after.priced)
    if old == new:
        return f"{new}, with other details"
    name = f"{after.priced.bought.name}: "
    return f"{old} → {new.removeprefix(name) if old.startswith(name) else new}"


def _without(lines: list[Cost], others: list[Cost]) -> list[Cost]:
    def key(line: Cost) -> object:
        return line.priced.bought.but(parts=()) if line.members else line.priced.bought, line.cost

    left, kept = Counter(map(key, others)), []
    for line in lines:
        left[key(line)] -= 1
        if left[key(line)] < 0:
            kept.append(line)
    return kept
