"""Sheets on paper, with boxes to tick off what a fight uses up."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from herotable.engine import referee
from herotable.engine.errors import HerotableError
from herotable.engine.game.display import Appraisal, Section
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import HouseRules, Sheet

MOST_BOXES = 120
BLANK_BOXES = 40
BLANK_LINES = 24


class Track(NamedTuple):
    label: str
    full: int

    @property
    def each(self) -> int:
        """What one box stands for, so that a great number still fits the page."""
        return next(n for n in (1, 2, 5, 10, 100, 1000, self.full) if self.full <= n * MOST_BOXES)

    @property
    def boxes(self) -> range:
        """The number in each box, counting down."""
        return range(self.full, 0, -self.each)


def tracks(book: AnyRulebook, rules: HouseRules, sheet: Sheet, appraisal: Appraisal) -> list[Track]:
    """The bars of a fresh fighter's card, and whatever else the appraisal lists as `tracks`."""
    found: dict[str, int] = {}
    with suppress(HerotableError):  # A sheet that could not join a fight still prints.
        fight, fighter = referee.enlist(book, book.new_fight(rules), sheet, "Heroes")
        found = {bar.label: bar.full for bar in book.card(fight, fighter).bars}
    found |= appraisal.facts.get("tracks", {})
    return [Track(label, full) for label, full in found.items() if full > 0]


def emptied(book: AnyRulebook, rules: HouseRules) -> Appraisal:
    """A ready-made hero's sheet with nothing written in, but for tables that the rules give everyone."""
    alike = [hero for hero in book.heroes() if book.style_of(hero) == book.style_of(book.heroes()[0])]
    first, *others = (referee.appraisal(book, hero, rules) for hero in alike)
    first = first._replace(sections=tuple(section for section in first.sections if section.tab != "Manage"))
    lines = 6 if book.sheets_a_page > 1 else BLANK_LINES // max(1, len(first.sections))

    def blank(section: Section) -> Section:
        theirs = [next((s.rows for s in o.sections if s.title == section.title), ()) for o in others]
        shared = [
            all([row[n] for row in rows] == [row[n] for row in section.rows] for rows in theirs)
            for n in range(len(section.columns))
        ]
        if not (others and len(section.rows) > 1 and shared[0]):
            return section._replace(rows=(("",) * len(section.columns),) * lines, unabridged=frozenset())
        rows = (zip(row, shared, strict=True) for row in section.rows)
        return section._replace(rows=tuple(tuple(cell if kept else "" for cell, kept in row) for row in rows))

    return first._replace(sections=tuple(map(blank, first.sections)), facts={})


def printed(
    request: HttpRequest,
    book: AnyRulebook,
    rules: HouseRules | None,
    sheets: Sequence[Sheet],
    **context: object,
) -> HttpResponse:
    """With no `sheets`, a page of blank ones."""

    def laid_out(sheet: Sheet) -> tuple[Sheet, Appraisal, list[Track]]:
        its_rules = rules or book.rules_for(sheet)
        appraisal = referee.appraisal(book, sheet, its_rules) if sheets else emptied(book, its_rules)
        found = tracks(book, its_rules, sheet, appraisal)
        return sheet, appraisal, found if sheets else [Track(bar.label, BLANK_BOXES) for bar in found]

    shown = list(map(laid_out, sheets)) or [laid_out(book.heroes()[0])] * book.sheets_a_page
    given = {"book": book, "sheets": shown, "blank": not sheets, "styles": None}
    return render(request, "characters/print.html", given | context)
