"""The options and adders of an ability or a modifier, found by the catalogue's names for them."""

import re
from functools import cache
from typing import NamedTuple

from herotable.rulebooks.hero.building.prices import doublings
from herotable.rulebooks.hero.building.writeups.drafts import Draft
from herotable.rulebooks.hero.building.writeups.phrases import (
    GAP,
    NUMBER,
    Named,
    Names,
    Phrase,
    pattern,
    split,
)
from herotable.rulebooks.hero.catalogue import Catalogue, Entry

_UNIT = r"""(?: ?(?:"|(?:m|d6|points?|pts|dice|DCs?|levels?|steps?)\b))?"""
_BEFORE = rf"(?:(x) ?|\+/-|[+-])?({NUMBER})(x)?{_UNIT}(?: (?:of|to))?[ :]*$"
_AFTER = rf"[ :]*\(?(?:(x) ?|[+-])?({NUMBER})(x)?{_UNIT}\)?(?![\w-])"


class Meaning(NamedTuple):
    option: str = ""
    adder: str = ""
    """With an option, the option is this adder's."""
    modifier: Entry | None = None
    """One that only this holder takes, as Gestures take Throughout."""


@cache
def names_in(entry: Entry, book: Catalogue) -> Names[Meaning]:
    def options(of: Entry) -> list[tuple[str, str]]:
        return [(name, option.id) for option in of.options.values() for name in option.names]

    named = [(name, Meaning(id)) for name, id in options(entry)]
    for adder in entry.adders_with("").values():
        named += ((name, Meaning(id, adder.id)) for name, id in options(adder))
        # What a required choice is called is never written, and may well be a word of the subject.
        if not (adder.options and "required" in adder.traits):
            named += ((name, Meaning("", adder.id)) for name in adder.names)
    if entry.kind in ("modifier", "complication"):
        for inner in (each for each in book.modifiers.values() if entry.id in each.on):
            named += ((name, Meaning(id, "", inner)) for name, id in options(inner))
            named += ((name, Meaning("", "", inner)) for name in inner.names if not inner.options)
    return Names(named)


def take_details(draft: Draft, phrase: Phrase, book: Catalogue, *, whole: bool = False) -> bool:
    """Whatever it names. If `whole`, nothing is taken unless that is all of it, since the rest is prose."""
    if not draft.entry:
        return False
    trial = Phrase(phrase.text)
    found = list(names_in(draft.entry, book).within(trial.text))
    for named in found:
        trial.blank(named.start, named.end)
    counted = [(named, _take_count(draft.entry, trial, named)) for named in found]
    if not found or (whole and trial.rest):
        return False
    phrase.text = trial.text
    fresh: dict[str, Draft] = {}
    for named, levels in counted:
        apply(draft, named.meanings, levels, fresh)
    return True


def take_listed(draft: Draft, text: str, book: Catalogue) -> list[str]:
    """What a bracket lists. Gives back the items that are none of its details."""
    left = []
    for item in filter(None, split(text, ";")):
        if not take_details(draft, Phrase(item), book, whole=True):
            prose = [part for part in split(item) if not take_details(draft, Phrase(part), book, whole=True)]
            left.append(Phrase(", ".join(filter(None, prose))).rest)
    return list(filter(None, left))


def apply(draft: Draft, meanings: list[Meaning], levels: int, fresh: dict[str, Draft]) -> None:
    """`fresh` has the adders that the same phrase named, since “Eating: does not eat” names one twice."""
    meaning = next((each for each in meanings if not _has(draft, each)), meanings[0])
    if meaning.modifier:
        if not draft.find(meaning.modifier.id):
            draft.modifiers.append(Draft.of(meaning.modifier, option=meaning.option))
    elif meaning.adder:
        _add(draft, meaning, levels, fresh)
    elif draft.option in ("", meaning.option):
        draft.option = meaning.option
    else:
        assert draft.entry
        draft.doubts.append(f"“{draft.entry.options[meaning.option].name}” is one choice too many.")


def _has(draft: Draft, meaning: Meaning) -> bool:
    if meaning.adder:
        return any(adder.id == meaning.adder and adder.option for adder in draft.adders)
    return bool(draft.option) and not meaning.modifier


def _add(draft: Draft, meaning: Meaning, levels: int, fresh: dict[str, Draft]) -> None:
    assert draft.entry
    entry, earlier = draft.entry.adders_with(draft.option)[meaning.adder], fresh.get(meaning.adder)
    if earlier and not (earlier.option and meaning.option):
        earlier.option, earlier.levels = earlier.option or meaning.option, earlier.levels or levels
        return
    once = levels or "required" in entry.traits or draft.entry.kind == "modifier"
    if not once:
        draft.adders.append(Draft.of(entry, option=meaning.option))
    elif meaning.option and _has(draft, meaning) and draft.add(entry.id).option != meaning.option:
        draft.doubts.append(f"“{entry.options[meaning.option].name}” is one choice too many.")
    fresh[entry.id] = draft.add(entry.id, levels, meaning.option) if once else draft.adders[-1]


def _take_count(holder: Entry, phrase: Phrase, named: Named[Meaning]) -> int:
    """An adder's levels, from the number beside its name."""
    entry = holder.adders_with("").get(named.meanings[0].adder)
    if not (entry and entry.unit):
        return 0
    since = phrase.text.rfind(GAP, 0, named.start) + 1
    before = pattern(_BEFORE).search(phrase.text, max(since, named.start - 30), named.start)
    if not (found := before or pattern(_AFTER).match(phrase.text, named.end)):
        return 1
    phrase.blank(*found.span())
    return _levels(entry, found)


def _levels(entry: Entry, found: re.Match[str]) -> int:
    count = int(found[2])
    if entry.unit == "doublings":
        # Everyone has twice their speed out of combat.
        return max(0, doublings(count) - (entry.id == "IMPROVEDNONCOMBAT"))
    return len(str(count)) - 1 if entry.unit == "×10" and (found[1] or found[3]) else count
