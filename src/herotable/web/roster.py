"""The rulebooks and characters that a page offers, and reading a choice among them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from herotable.engine import referee, registry
from herotable.engine.errors import Malformed, Refusal, match_name
from herotable.engine.files import MAX_FILE
from herotable.engine.game.display import Stat
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import HouseRules, Sheet
from herotable.formats.sheet_files import CharacterFile, parse_character
from herotable.tables import library, lobby
from herotable.tables.seeing.projection import Projection
from herotable.web.access import is_owner, require_owner

FIRST = ("hero8", "hero")


class Candidate(NamedTuple):
    value: str
    """What a form sends to choose it."""
    name: str
    tagline: str
    numbers: tuple[Stat, ...] = ()
    opponent: bool = False


def rulebooks() -> list[AnyRulebook]:
    return sorted(
        registry.rulebooks(), key=lambda book: FIRST.index(book.key) if book.key in FIRST else len(FIRST)
    )


def played() -> list[AnyRulebook]:
    """The owner's games: those with tables, the latest first, and then those with characters."""
    books = {book.key: book for book in rulebooks()}
    keys = [*(table.rulebook for table in lobby.saved_tables()), *sorted(library.rulebooks_kept())]
    return [books[key] for key in dict.fromkeys(keys) if key in books]


def played_first() -> list[AnyRulebook]:
    own = played()
    return [*own, *(book for book in rulebooks() if book not in own)]


def styles(book: AnyRulebook) -> Mapping[str, Mapping[str, object]]:
    """The kinds of game that a rulebook offers on top of any preset, each with the options that it sets."""
    return getattr(book.rules_type, "styles", {})


def style_labels(book: AnyRulebook) -> dict[str, str]:
    """Each kind of game with what it turns on, as in “Heroic (hit locations)”."""
    options = book.rules_type.model_fields
    turned_on = {
        style: ", ".join((options[name].title or name).lower() for name, to in changes.items() if to is True)
        for style, changes in styles(book).items()
    }
    return {style: f"{style} ({what})" if what else style for style, what in turned_on.items()}


def style_played(book: AnyRulebook, rules: HouseRules) -> str:
    """The kind of game that these rules are nearest to, if the rulebook has any."""
    kinds = styles(book)
    return max(
        kinds,
        key=lambda kind: sum(getattr(rules, name) == to for name, to in kinds[kind].items()),
        default="",
    )


def rules(book: AnyRulebook, preset: str | None, style: str | None) -> HouseRules:
    changes = styles(book)[match_name(style, styles(book), "kind of game")] if style else {}
    chosen: HouseRules = book.rules_type.choose(preset, changes)
    return chosen


def candidates(
    request: HttpRequest, book: AnyRulebook, sees: Projection | None = None, *, heroes_last: bool = False
) -> dict[str, list[Candidate]]:
    """Characters under their headings, perhaps for a seat to add. The library is for its owner's eyes."""

    def candidate(value: str, sheet: Sheet) -> Candidate:
        rules = sees.rules if sees else book.rules_for(sheet)
        numbers = _key_numbers(book, sheet, rules) if sees else ()
        return Candidate(
            value, sheet.name, referee.appraisal(book, sheet, rules).tagline, numbers, sheet in opponents
        )

    kept = library.characters(book) if is_owner(request) else []
    heroes = map(sees.newcomer, book.heroes()) if sees else book.heroes()
    opponents = () if sees and sees.seat.role != "gm" else book.opponents()
    style = style_played(book, sees.rules) if sees else ""
    others = [sheet for sheet in opponents if style and book.style_of(sheet) not in ("", style)]
    groups = {
        "Your characters": [candidate(f"library:{c.id}", c.sheet) for c in kept],
        "Ready-made heroes": [candidate(f"ready:{s.name}", s) for s in heroes],
        "Ready-made opponents": [candidate(f"ready:{s.name}", s) for s in opponents if s not in others],
        "Opponents for other kinds of game": [candidate(f"ready:{s.name}", s) for s in others],
    }
    if heroes_last:
        groups["Ready-made heroes"] = groups.pop("Ready-made heroes")
    return {heading: group for heading, group in groups.items() if group}


@lru_cache(maxsize=256)
def _key_numbers(book: AnyRulebook, sheet: Sheet, rules: HouseRules) -> tuple[Stat, ...]:
    """Those on its card as it joins a fight."""
    try:
        card = book.card(*referee.enlist(book, book.new_fight(rules), sheet, ""))
    except Refusal:  # Its tagline says why.
        return ()
    return (*(Stat(bar.label, bar.full) for bar in card.bars), *(stat for stat in card.stats if stat.value))


def ready_made(book: AnyRulebook) -> dict[str, list[Candidate]]:
    groups = {"Ready-made heroes": book.heroes(), "Ready-made opponents": book.opponents()}
    return {
        heading: [
            Candidate(f"ready:{s.name}", s.name, referee.appraisal(book, s, book.rules_for(s)).tagline)
            for s in sheets
        ]
        for heading, sheets in groups.items()
        if sheets
    }


def chosen(request: HttpRequest, book: AnyRulebook, value: str) -> Sheet:
    source, _, name = value.partition(":")
    if source == "library" and name.isdecimal() and len(name) < 18:
        require_owner(request)
        return of_rulebook(book, library.character(int(name)).sheet)
    if source != "ready":
        raise Malformed("Choose a character.")
    return of_rulebook(book, name)


def portrait(request: HttpRequest, value: str) -> str:
    """The library's picture of a `chosen` character, if it has one."""
    source, _, name = value.partition(":")
    if source == "library" and name.isdecimal() and len(name) < 18 and is_owner(request):
        return library.character(int(name)).portrait
    return ""


def uploaded(file: "UploadedFile[bytes]") -> CharacterFile:
    try:
        return parse_character(file.read(MAX_FILE + 1), file.name or "")
    except Malformed as error:
        raise Malformed(f"{file.name}: {error}") from None


def of_rulebook(book: AnyRulebook, given: Sheet | str) -> Sheet:
    sheet: Sheet = referee.character(book, given)
    return sheet
