"""What can be rolled of a build's complications. Options go by their ids, since labels differ."""

from collections.abc import Iterator

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving.items import Item, bought_items, shorten
from herotable.rulebooks.hero.character.build import Build
from herotable.rulebooks.hero.character.complications import CERTAIN, Complication

_ENRAGED = ("8-", "11-", "14-")
_CHANCES = {
    ("HUNTED", "APPEARANCE"): ("EIGHT", "ELEVEN", "FOURTEEN"),
    ("DEPENDENTNPC", "APPEARANCE"): ("8ORLESS", "11ORLESS", "14ORLESS"),
    ("REPUTATION", "RECOGNIZED"): ("SOMETIMES", "FREQUENTLY", "ALWAYS"),
    ("REPUTATION", "HOWWELL"): ("8", "11", "14"),
    ("SOCIALLIMITATION", "OCCUR"): ("OCCASIONALLY", "FREQUENTLY", "VERYFREQUENTLY"),
    ("ACCIDENTALCHANGE", "CHANCETOCHANGE"): ("INFREQUENT", "FREQUENT", "VERYFREQUENT", "ALWAYS"),
    ("ENRAGED", "CHANCETOGO"): _ENRAGED,
}
"""By ability and adder, the options for each of `_ROLLS`."""
_ROLLS = (8, 11, 14, CERTAIN)
_KINDS = {"HUNTED": "hunted", "DEPENDENTNPC": "dependant", "ENRAGED": "enraged"}


def rolled_in(build: Build) -> Iterator[Complication]:
    for item in bought_items(build):
        if fields := _fields(item):
            about = "" if item.subject in item.name else shorten(item.subject, MAX_NAME)
            yield item.entry(Complication, note=about, **fields)


def _fields(item: Item) -> dict[str, object]:
    if item.kind == "UNLUCK" and item.levels > 0:
        return {"kind": "unluck", "roll": min(item.levels, CERTAIN)}
    if item.kind == "PSYCHOLOGICALLIMITATION" and (intensity := item.find("INTENSITY")):
        return (
            {"kind": intensity.option.lower()} if intensity.option in ("MODERATE", "STRONG", "TOTAL") else {}
        )
    for (kind, adder), options in _CHANCES.items():
        if item.kind == kind and (roll := _roll(item, adder, options)):
            how = "berserk" if item.find("BERSERK") else _KINDS.get(kind, "chance")
            return {"kind": how, "roll": roll, "recovery": _roll(item, "CHANCETORECOVER", _ENRAGED)}
    return {}


def _roll(item: Item, adder: str, options: tuple[str, ...]) -> int:
    found = item.find(adder)
    return _ROLLS[options.index(found.option)] if found and found.option in options else 0
