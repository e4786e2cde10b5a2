"""A sheet as tabs, each of its rows with the move that uses it."""

from typing import NamedTuple

from herotable.engine.game.display import Appraisal, Section
from herotable.engine.game.moves import Value
from herotable.tables.seeing.view import Menu, Option

ROWS_ON_ONE_TAB = 5
"""A sheet with no more than this is not worth dividing."""


LONGEST_TITLE = 20


class Use(NamedTuple):
    """A move, with the pick that a row of the sheet stands for, such as its skill."""

    option: Option
    picked: dict[str, Value]


def divided(appraisal: Appraisal) -> dict[str, list[Section]]:
    """The sections by the label of their tab. Those of a short sheet stay with the stats."""
    sections = [section for section in appraisal.sections if section.rows]
    short = sum(len(section.rows) for section in sections) <= ROWS_ON_ONE_TAB
    tabs: dict[str, list[Section]] = {}
    for section in sections:
        tabs.setdefault(section.tab or ("Stats" if short else _label(section)), []).append(section)
    return tabs


def _label(section: Section) -> str:
    return section.title if len(section.title) <= LONGEST_TITLE else section.title.split()[0]


def uses(menu: Menu | None) -> dict[str, Use]:
    """What is on offer, by the name that a row of the sheet would give it."""
    found: dict[str, Use] = {}
    offered = menu.offered if menu else ()
    for option in offered:
        found.setdefault(option.label, Use(option, {}))
    for option in offered:
        found.setdefault(option.using, Use(option, {}))
        asked = [blank for blank in option.inputs if not blank.folded]
        if len(asked) == 1 and not option.targets:
            for choice in asked[0].choices:
                found.setdefault(choice, Use(option, {f"inputs.{asked[0].name}": choice}))
    return found
