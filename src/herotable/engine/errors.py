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


def match_name(wanted: str, names: Iterable[str], kind: str) -> str:
    """The one of `names` that `wanted` spells, or an error that offers the nearest."""
    known = {spelling(name): name for name in names}
    key = spelling(wanted[:200])
    if key in known:
        return known[key]
    near = get_close_matches(key, known, n=1) or [name for name in known if key and key in name]
    if near:
        hint = f" Did you mean “{known[near[0]]}”?"
    else:
        hint = f" Choose from: {', '.join(known.values())}." if 0 < len(known) <= 16 else ""
    raise Malformed(f"Unknown {kind} “{wanted[:60]}”.{hint}")
