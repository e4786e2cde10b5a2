"""The owner's library of characters. Within a rulebook, a name is one character."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from django.db.models.functions import Lower

from herotable.engine import referee, registry
from herotable.engine.errors import Malformed, Refusal
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import Sheet
from herotable.engine.text import printable
from herotable.formats import pictures
from herotable.formats.sheet_files import MAX_TAG, MAX_TAGS, CharacterFile
from herotable.formats.upgrades import SHEET
from herotable.tables.consent import NOT_YET, Consent
from herotable.tables.database import writing
from herotable.tables.errors import NotFound
from herotable.tables.models import SavedCharacter


class Character(NamedTuple):
    id: int
    book: AnyRulebook
    sheet: Sheet
    tags: tuple[str, ...] = ()
    portrait: str = ""


Fate = Literal["added", "replaced", "unchanged", "skipped"]


def characters(book: AnyRulebook) -> list[Character]:
    """Those that can be read, as they were stored. One that cannot must not keep the rest off the page."""
    found = []
    key = next((own.key for own in registry.rulebooks() if own.sheet_type is book.sheet_type), book.key)
    for row in SavedCharacter.objects.filter(rulebook=key).order_by(Lower("name"), "name"):
        with suppress(Malformed):
            found.append(_character(row))
    return found


def character(id: int) -> Character:
    if not (row := SavedCharacter.objects.filter(pk=id).first()):
        raise NotFound("There is no such character in the library.")
    return _refreshed(_character(row))


def keep(
    book: AnyRulebook,
    sheet: Sheet,
    tags: tuple[str, ...] = (),
    portrait: str = "",
    *,
    consent: Consent = NOT_YET,
) -> int:
    """Save a legal sheet. A namesake's different sheet or portrait is replaced only with consent."""
    book.appraise(sheet, book.rules_for(sheet))
    with writing():
        namesake, answer = _namesake(book, sheet), "replace"
        if namesake and _sheet_in(namesake) != sheet:
            question = f"Your library already has a different character called {sheet.name}."
            choices = {f"replace-{sheet.digest}": "Replace it", f"both-{sheet.digest}": "Keep both"}
            answer = consent.choose(question, choices).partition("-")[0]
        _, kept = _take_in(CharacterFile(book, sheet, tags, portrait), answer)
        if portrait and not pictures.same_portrait(portrait, kept.portrait):
            question = f"Your library has another portrait of {sheet.name}."
            choices = {"keep-portrait": "Keep the library's", "replace-portrait": "Use this one"}
            if consent.choose(question, choices) == "replace-portrait":
                set_portrait(kept.id, portrait)
        return kept.id


def keep_all(arrivals: Sequence[CharacterFile], consent: Consent) -> list[tuple[Fate, Character]]:
    """Save legal sheets, and say what became of each. One question settles all the namesakes."""
    with writing():
        answer = "replace"
        if clashes := list(dict.fromkeys(_clashes(arrivals))):
            named = ", ".join(clashes[:8]) + f" and {len(clashes) - 8} more" * (len(clashes) > 8)
            one = len(clashes) == 1
            question = (
                f"Your library already has {'a different character' if one else 'different characters'}"
            )
            choices = {
                "replace": "Replace it" if one else "Replace them",
                "both": "Keep both",
                "skip": "Keep only mine",
            }
            answer = consent.choose(f"{question} called {named}.", choices)
        return [_take_in(arrival, answer) for arrival in arrivals]


def _clashes(arrivals: Sequence[CharacterFile]) -> Iterator[str]:
    known: dict[tuple[str, str], Sheet | None] = {}
    for book, sheet, *_ in arrivals:
        row = _namesake(book, sheet)
        if known.setdefault((book.key, sheet.name), _sheet_in(row) if row else sheet) != sheet:
            yield sheet.name


def _take_in(arrival: CharacterFile, answer: str) -> tuple[Fate, Character]:
    book, sheet, tags, portrait = arrival
    row = _namesake(book, sheet)
    fate: Fate = "added" if not row else "unchanged" if _sheet_in(row) == sheet else "replaced"
    if row and fate == "replaced" and answer == "skip":
        return "skipped", Character(row.pk, book, sheet)
    if fate == "replaced" and answer == "both":
        fate, row, sheet = "added", None, sheet.but(name=_free_name(book, sheet.name))
    id = save(book, sheet, row.pk if row else None)
    if portrait and not (row and row.portrait):  # One that the owner chose is not a file's to replace.
        set_portrait(id, portrait)
    if tags:
        _tag(id, (*(row.tags if row else ()), *tags))
    return fate, character(id)


def _namesake(book: AnyRulebook, sheet: Sheet) -> SavedCharacter | None:
    return SavedCharacter.objects.filter(rulebook=book.key, name=sheet.name).first()


def _sheet_in(row: SavedCharacter) -> Sheet | None:
    try:
        return _refreshed(_character(row)).sheet
    except Malformed:
        return None


def _free_name(book: AnyRulebook, name: str) -> str:
    taken = set(SavedCharacter.objects.filter(rulebook=book.key).values_list("name", flat=True))
    return next(free for free in referee.numbered(name) if free not in taken)


def save(book: AnyRulebook, sheet: Sheet, id: int | None = None) -> int:
    """Save a new character, or changes to character `id`. It never overwrites another."""
    with writing():
        if SavedCharacter.objects.filter(rulebook=book.key, name=sheet.name).exclude(pk=id).exists():
            raise Refusal(f"The library already has a character called {sheet.name}. Choose another name.")
        row = SavedCharacter.objects.filter(pk=id).first() or SavedCharacter(id)
        row.rulebook, row.name = book.key, sheet.name
        row.format, row.fields = SHEET.version, sheet.model_dump(mode="json")
        row.save()
    return int(row.pk)


def duplicate(id: int) -> int:
    """A copy under the next free name, with the same tags and portrait."""
    with writing():
        _, book, sheet, tags, portrait = character(id)
        copy = save(book, sheet.but(name=_free_name(book, sheet.name)))
        SavedCharacter.objects.filter(pk=copy).update(tags=list(tags), portrait=portrait)
    return copy


def set_tags(id: int, typed: str) -> None:
    """Tags are typed with commas between."""
    tags = _tidied([typed])
    if len(tags) > MAX_TAGS or any(len(tag) > MAX_TAG for tag in tags):
        raise Malformed(f"A character takes up to {MAX_TAGS} tags, each of up to {MAX_TAG} characters.")
    _tag(id, tags)


def _tidied(tags: Iterable[str]) -> list[str]:
    return [tag for part in ",".join(tags).split(",") if (tag := printable(" ".join(part.split())))]


def _tag(id: int, given: Iterable[str]) -> None:
    """A tag that is already in use keeps its spelling."""
    tags = _tidied(given)
    with writing():
        others = SavedCharacter.objects.exclude(pk=character(id).id).values_list("tags", flat=True)
        spelled = {tag.casefold(): tag for its in (tags[::-1], *others) for tag in its}
        kept = list(dict.fromkeys(spelled[tag.casefold()] for tag in tags))
        SavedCharacter.objects.filter(pk=id).update(tags=kept[:MAX_TAGS])


def set_portrait(id: int, portrait: str) -> None:
    with writing():
        SavedCharacter.objects.filter(pk=character(id).id).update(portrait=portrait)


def rulebooks_kept() -> set[str]:
    return set(SavedCharacter.objects.values_list("rulebook", flat=True))


def discard(id: int) -> None:
    with writing():
        SavedCharacter.objects.filter(pk=id).delete()


def rulebook_of(sheet: Sheet) -> AnyRulebook:
    """Where a sheet belongs. It need not be its table's rulebook: a story borrows another's sheets."""
    return next(book for book in registry.rulebooks() if isinstance(sheet, book.sheet_type))


def _refreshed(character: Character) -> Character:
    return character._replace(sheet=character.book.refreshed(character.sheet))


def _character(row: SavedCharacter) -> Character:
    book = registry.rulebook(row.rulebook)
    sheet = book.sheet_type.parse(SHEET.upgraded(row.fields, row.format, book.key))
    return Character(row.pk, book, sheet, tuple(row.tags), row.portrait)
