"""Where one part of a typed sheet names another. A misspelt name would leave a power doing nothing."""

from __future__ import annotations

from difflib import get_close_matches
from typing import TYPE_CHECKING

from herotable.engine.errors import Malformed, match_name, spelling
from herotable.rulebooks.hero.catalogue import catalogue
from herotable.rulebooks.hero.character.adjustments import ADJUSTABLE, SPELLED_OUT, listed
from herotable.rulebooks.hero.character.characteristics import CHARACTERISTICS, MOVEMENT

if TYPE_CHECKING:
    from herotable.rulebooks.hero.character.entries import Power
    from herotable.rulebooks.hero.character.sheet import Sheet

NEARLY = 0.85


def check(sheet: Sheet) -> None:
    powers = (*sheet.attacks, *sheet.powers, *sheet.defenses, *sheet.boosts, *sheet.manual)
    names = [*sheet.parts, *sheet.manual_by_name]
    for power in powers:
        try:
            _among(power.framework, [each.name for each in sheet.frameworks], "framework")
            _among(power.limited.reserve, [each.name for each in sheet.reserves], "reserve")
            _among(power.limited.linked_to, names, "power to be Linked to")
            _check_adjusted(power, names)
        except Malformed as error:
            raise Malformed(f"{power.name}: {error}") from None


def suggestions(sheet: Sheet) -> dict[str, list[str]]:
    """What a form offers for each kind of name."""
    kinds = (entry.name for entry in catalogue(sheet.edition).of_kind("power"))
    own = (name for name in CHARACTERISTICS if name not in MOVEMENT)
    return {
        "frameworks": [each.name for each in sheet.frameworks],
        "reserves": [each.name for each in sheet.reserves],
        "attacks": [*sheet.attacks_by_name, *(each.name for each in sheet.powers if each.carries_riders)],
        "abilities": list(dict.fromkeys((*own, *sorted(kinds), *sheet.parts))),
    }


def _among(name: str, names: list[str], kind: str) -> None:
    if name and spelling(name) not in map(spelling, names):
        match_name(name, names, kind)


def _check_adjusted(power: Power, own: list[str]) -> None:
    """Any words may be a special effect or a foe's power, so only a near miss of a known name is refused."""
    for texts in power.model_dump(include={"affects", "to"}).values():
        kinds = (entry.name for entry in catalogue(6).of_kind("power"))
        known = {spelling(name): name for name in (*sorted(ADJUSTABLE), *map(str.title, SPELLED_OUT), *kinds)}
        for text in texts:
            key = spelling(text)
            if key in known or key in map(spelling, own) or listed(text):
                continue
            # "Light" is a special effect, and no slip for Flight.
            alike = [name for name in known if name[0] == key[:1] and abs(len(name) - len(key)) <= 1]
            if near := get_close_matches(key, alike, 1, NEARLY):
                raise Malformed(
                    f"Unknown ability “{text}”. Did you mean “{known[near[0]]}”? "
                    f"For a special effect, write “{text} powers”."
                )
