"""The errors that a user is meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class HerotableError(Exception):
    """Something that was asked for cannot be done. The message names the cause."""


class Malformed(HerotableError, ValueError):
    """The input makes no sense: an impossible face, an unknown name, a damaged file."""


class Refusal(HerotableError):
    """The input makes sense, but the rules forbid it."""


def spelling(name: str) -> str:
    """A name without the letter case, spacing and punctuation that people vary."""
    return "".join(filter(str.isalnum, name.casefold()))


def plain_name(name: str) -> str:
    """A name without its letter case and spacing. Unlike `spelling`, it tells “Room 1.1” from “Room 11”."""
    return " ".join(name.casefold().split())


def match_name(wanted: str, names: Iterable[str], kind: str) -> str:
    """The one of `names` that `wanted` spells, or an error that offers the nearest."""
    if wanted in (names := list(dict.fromkeys(names))):
        return wanted
    key = spelling(wanted[:200])
    spelled = [name for name in names if spelling(name) == key]
    exact = [name for name in spelled if plain_name(name) == plain_name(wanted[:200])]
    if exact or (key and len(spelled) == 1):
        return (exact or spelled)[0]
    if key and spelled:
        raise Malformed(f"Which {kind} is meant: {' or '.join(f'“{name}”' for name in spelled[:5])}?")
    known = {spelling(name): name for name in names}
    near = get_close_matches(key, known, n=1) or [name for name in known if key and key in name]
    if near and key:
        hint = f" Did you mean “{known[near[0]]}”?"
    else:
        hint = f" Choose from: {', '.join(names)}." if 0 < len(names) <= 16 else ""
    shown = wanted[:60].encode(errors="replace").decode()  # JSON can hold half a character.
    raise Malformed(f"Unknown {kind} “{shown}”.{hint}")
