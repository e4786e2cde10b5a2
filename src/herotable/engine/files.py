"""The files that users bring: their size, their text, and TOML."""

import re
import tomllib
import unicodedata
from importlib.resources import files
from pathlib import Path
from typing import Any

from herotable.engine.errors import Malformed
from herotable.engine.game.rulebook import S

MAX_FILE = 20 * 2**20
MAX_TEXT_FILE = 2**20
MAX_DEPTH = 32
MAX_NUMBER = 10**30
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MAX_DEPTH}}}")
_TOO_DEEP = f"The data is nested too deeply: the limit is {MAX_DEPTH} levels."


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
    if _DEEP_KEY.search(text):  # tomllib's memory grows with the square of a dotted key's length.
        raise Malformed(_TOO_DEEP)
    try:
        fields = tomllib.loads(text)
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    except ValueError as error:
        raise Malformed(f"The file is not valid TOML: {error}.{_lookalike(text, str(error))}") from None
    check_values(fields)
    return {key.lower(): value for key, value in fields.items()}


def _lookalike(text: str, fault: str) -> str:
    """Word processors and web pages swap spaces, quotes and dashes for others that look the same."""
    if not (at := re.search(r"line (\d+), column (\d+)\)$", fault)):
        return ""
    found = text.split("\n")[int(at[1]) - 1][int(at[2]) - 1 : int(at[2])]
    if found.isascii() or found.isalnum():
        return ""
    name = unicodedata.name(found, "control character").lower()
    return (
        f" The character there (U+{ord(found):04X}, {name}) must be typed again as a plain one, or deleted."
    )


def check_values(value: object, depth: int = 0) -> None:
    """Refuse parsed data that Python could not even turn into a message: too deep, or with a vast number."""
    if depth > MAX_DEPTH:
        raise Malformed(_TOO_DEEP)
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            check_values(part, depth + 1)
    elif isinstance(value, int) and abs(value) >= MAX_NUMBER:
        raise Malformed("A number is too large: the limit is 30 digits.")


def packaged_sheets(sheet_type: type[S], package: str, filename: str) -> tuple[S, ...]:
    """The `[[sheet]]` tables of a TOML file that ships in `package`."""
    return tuple(map(sheet_type.parse, parse_toml((files(package) / filename).read_bytes())["sheet"]))
