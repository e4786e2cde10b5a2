"""Characters as files: herotable's own TOML, and other programs' files that a rulebook imports."""

import re
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Annotated, Any, NamedTuple, TypeVar

import tomli_w
from pydantic import Field

from herotable.engine import registry
from herotable.engine.errors import Malformed
from herotable.engine.files import MAX_FILE, check_size, decode, parse_toml, read_bytes
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.game.write_ups import Pasted
from herotable.engine.models import Model, Sheet
from herotable.formats import pictures
from herotable.formats.sniffing import begins_with
from herotable.formats.upgrades import SHEET

T = TypeVar("T")

MAX_TAGS, MAX_TAG = 12, 30
_NAMES_A_RULEBOOK = re.compile(rb"(?im)^\W{0,9}rulebook *= *[\"']")


class CharacterFile(NamedTuple):
    """A sheet, with all else that a library holds for it."""

    book: AnyRulebook
    sheet: Sheet
    tags: tuple[str, ...] = ()
    portrait: str = ""
    """A cleaned picture, in base64."""


class _Library(Model):
    """A file's `[library]`. It is apart so that no name in it can clash with a sheet's field."""

    tags: tuple[Annotated[str, Field(max_length=MAX_TAG)], ...] = Field((), max_length=MAX_TAGS)
    portrait: str = Field("", max_length=pictures.MAX_PORTRAIT_TEXT)


def parse_character(data: bytes, filename: str = "sheet.toml") -> CharacterFile:
    book, sheet, library = _parse(data, filename)
    if library is None:
        return CharacterFile(book, sheet, (), pictures.portrait_in(data))
    portrait = library.portrait and pictures.portrait(pictures.from_text(library.portrait)).text
    return CharacterFile(book, sheet, library.tags, portrait)


def parse_sheet(data: bytes, filename: str = "sheet.toml") -> tuple[AnyRulebook, Sheet]:
    """The sheet alone, with no picture decoded."""
    return _parse(data, filename)[:2]


def parse_write_up(data: bytes, filename: str) -> tuple[AnyRulebook, Pasted[Any]] | None:
    """None if it is no `.txt` file, or is a sheet in TOML or XML that an editor saved as one."""
    if not filename.lower().endswith(".txt") or begins_with(data, b"<?") or _NAMES_A_RULEBOOK.search(data):
        return None
    book = next((book for book in registry.rulebooks() if book.write_ups), None)
    return (book, book.written_up.read(decode(data))) if book else None


def _parse(data: bytes, filename: str) -> tuple[AnyRulebook, Sheet, _Library | None]:
    check_size(len(data), MAX_FILE)
    # A Hero Designer file is XML, which TOML never begins like. Mail and browsers rename it.
    suffix = ".hdc" if begins_with(data, b"<") else PurePath(filename).suffix.lower()
    if suffix != ".toml":
        for book in registry.rulebooks():
            if suffix in book.importers:
                return book, book.importers[suffix](data), None
    if written := parse_write_up(data, filename):
        return written[0], written[1].sheet, None
    fields = parse_toml(data)
    if "rulebook" not in fields:
        raise Malformed('The sheet does not name its rulebook. Add a line like rulebook = "hero8".')
    book = registry.rulebook(str(fields.pop("rulebook")))
    version, library = str(fields.pop("format", 1)), fields.pop("library", {})
    fields = SHEET.upgraded(fields, int(version) if version.isdecimal() and len(version) < 9 else 0, book.key)
    sheet = book.refreshed(book.sheet_type.parse(fields))
    sheet.check_references()
    return book, sheet, _Library.parse(library)


def read_sheet(path: str | Path) -> tuple[AnyRulebook, Sheet]:
    """The character in a `.toml`, `.hdc` or `.txt` file, and the rulebook that it belongs to."""
    return _read(Path(path), parse_sheet)


def read_character(path: Path) -> CharacterFile:
    return _read(path, parse_character)


def _read(path: Path, parse: Callable[[bytes, str], T]) -> T:
    data = read_bytes(path)
    try:
        return parse(data, path.name)
    except Malformed as error:
        raise Malformed(f"{path.name}: {error}") from None


def sheet_toml(book: AnyRulebook, sheet: Sheet, tags: tuple[str, ...] = (), portrait: str = "") -> str:
    fields = sheet.model_dump(mode="json", exclude_defaults=True, exclude_none=True)
    text = tomli_w.dumps({"rulebook": book.key, "format": SHEET.version, **fields})
    library = {name: value for name, value in (("tags", tags), ("portrait", portrait)) if value}
    # Last, so that the picture's long line is out of the way of whoever edits the file.
    return f"{text}\n{tomli_w.dumps({'library': library})}" if library else text
