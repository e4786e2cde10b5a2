"""The files that users bring: text, TOML, and character sheets."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path, PurePath
from typing import Any

import tomli_w

from herotable.engine import registry
from herotable.engine.errors import Malformed
from herotable.engine.models import Sheet
from herotable.engine.rulebook import AnyRulebook, S

MAX_FILE = 20 * 2**20
MAX_TEXT_FILE = 2**20
SHEET_FORMAT = 1


def read_bytes(path: Path, limit: int = MAX_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Malformed(f"Cannot read {path}: {error.strerror}.") from None
    check_size(len(data), limit)
    return data


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Malformed(f"The file is too large: the limit is {limit // 2**20} MB.")


def decode(data: bytes) -> str:
    check_size(len(data), MAX_TEXT_FILE)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Malformed("The file is not UTF-8 text. Save it again with the UTF-8 encoding.") from None


def parse_toml(data: bytes) -> dict[str, Any]:
    """A TOML document, with its top-level keys in lower case."""
    text = decode(data)
    try:
        return {key.lower(): value for key, value in tomllib.loads(text).items()}
    except RecursionError:
        raise Malformed("The TOML is nested too deeply.") from None
    except ValueError as error:
        raise Malformed(f"The file is not valid TOML: {error}.") from None


def parse_sheet(data: bytes, filename: str = "sheet.toml") -> tuple[AnyRulebook, Sheet]:
    """A character from herotable's TOML, or from a file that some rulebook imports."""
    check_size(len(data), MAX_FILE)
    suffix = PurePath(filename).suffix.lower()
    if suffix != ".toml":
        for book in registry.rulebooks():
            if suffix in book.importers:
                return book, book.importers[suffix](data)
    fields = parse_toml(data)
    if "rulebook" not in fields:
        raise Malformed('The sheet does not name its rulebook. Add a line like rulebook = "hero8".')
    book = registry.rulebook(str(fields["rulebook"]))
    return book, _sheet_from(book.sheet_type, fields)


def read_sheet(path: str | Path) -> tuple[AnyRulebook, Sheet]:
    """The character in a `.toml` or `.hdc` file, and the rulebook that it belongs to."""
    path = Path(path)
    data = read_bytes(path)
    try:
        return parse_sheet(data, path.name)
    except Malformed as error:
        raise Malformed(f"{path.name}: {error}") from None


def sheet_toml(book: AnyRulebook, sheet: Sheet) -> str:
    fields = sheet.model_dump(mode="json", exclude_defaults=True, exclude_none=True)
    return tomli_w.dumps({"rulebook": book.key, "format": SHEET_FORMAT, **fields})


def packaged_sheets(sheet_type: type[S], package: str, filename: str) -> tuple[S, ...]:
    """The `[[sheet]]` tables of a TOML file that ships in `package`."""
    return tuple(map(sheet_type.parse, parse_toml((files(package) / filename).read_bytes())["sheet"]))


def _sheet_from(sheet_type: type[S], fields: Mapping[str, Any]) -> S:
    if str(fields.get("format", SHEET_FORMAT)) != str(SHEET_FORMAT):
        raise Malformed("The sheet is in a newer format than this herotable reads. Upgrade herotable.")
    return sheet_type.parse(
        {key: value for key, value in fields.items() if key not in ("rulebook", "format")}
    )
