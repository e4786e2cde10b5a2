"""What things are called, for the free text in which one part of a file refers to another."""

import re
from functools import lru_cache

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving.items import Item, shorten

_FILLER = {"with", "the", "a", "all", "any", "his", "her", "ocv"}


def skill_name(item: Item) -> str:
    """`KS: Magic`, whether the subject was typed as its name or as its input."""
    alias, name, subject = item.alias.rstrip(": "), item.own_name, item.subject
    if name and not (len(alias) <= 3 and not subject):
        return shorten(name, MAX_NAME)
    return shorten(f"{alias}: {name or subject}" if name or subject else alias, MAX_NAME)


@lru_cache(maxsize=4096)
def words(text: str) -> frozenset[str]:
    found = re.findall(r"\w+", text.casefold())
    return frozenset(word.removesuffix("s") for word in found if word not in _FILLER)
