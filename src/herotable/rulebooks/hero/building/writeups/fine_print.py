"""What a line cannot say in words, as JSON at its end, so that any build reads back as it was.

A Hero Designer file may hold a price, an id or a setting that has no wording. The printer reads its own line
back, and writes down the difference. Capitals are attributes, and `details` has each adder's or modifier's.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from herotable.engine.errors import Malformed
from herotable.engine.files import check_values
from herotable.rulebooks.hero.building import prices
from herotable.rulebooks.hero.building.deriving.powers.senses import TARGETING
from herotable.rulebooks.hero.building.priced import Priced
from herotable.rulebooks.hero.building.writeups.phrases import key, words
from herotable.rulebooks.hero.catalogue import Catalogue, Entry
from herotable.rulebooks.hero.character.build import Bought

Patch = dict[str, Any]

# Attributes that bear on no cost and no rule.
_IDLE = {
    "ACTIVE", "CATEGORY_ID", "CHARACTERISTIC", "DEFENSE", "DISPLAY", "DOESBODY", "DOESKNOCKBACK", "DURATION",
    "INTBASED", "MULTIPLIER", "PRICE", "TYPE", "USECUSTOMENDCOLUMN", "VISIBLE", "WEAPONEFFECT", "WEIGHT",
}  # fmt: skip
_PROSE = ("label", "option_label", "subject", "comments", "notes")
_LISTS = ("adders", "modifiers", "parts")


def lift(text: str) -> tuple[str, Patch]:
    """A line without its fine print, and what that says."""
    start = text.replace("“", '"').find('{"')
    if start < 0:
        return text, {}
    try:
        patch = json.loads(text[start:].replace("“", '"').replace("”", '"').replace("\xa0", " "))
    except (ValueError, RecursionError):
        return text, {}
    check_values(patch)
    return text[:start], patch


def written(patch: Patch) -> str:
    return f" {json.dumps(patch)}" if patch else ""


def applied(bought: Bought, patch: Patch) -> tuple[Bought, list[str]]:
    """With its fine print, and a word on any of that which has nothing left to apply to."""
    unplaced: list[str] = []
    changes = {name: value for name, value in patch.items() if name.islower() and name != "details"}
    attributes = bought.attributes | {name: value for name, value in patch.items() if not name.islower()}
    inner = patch.get("details", {})
    if not isinstance(inner, dict) or not all(isinstance(each, dict) for each in inner.values()):
        raise Malformed("The “details” in a line's braces are not as herotable prints them.")
    placed = set()
    for listed in _LISTS:
        details = []
        for place, detail in _placed(getattr(bought, listed)):
            mended, more = applied(detail, inner[place]) if place in inner else (detail, [])
            placed.add(place)
            details.append(mended)
            unplaced += more
        changes.setdefault(listed, details)
    unplaced += (f"The braces speak of {place}, which the line lacks." for place in inner.keys() - placed)
    return bought.but(
        **{"attributes": {name: value for name, value in attributes.items() if value}} | changes
    ), unplaced


def _placed(details: Sequence[Bought]) -> Iterator[tuple[str, Bought]]:
    met: Counter[str] = Counter()
    for detail in details:
        met[detail.id] += 1
        yield detail.id + f" {met[detail.id]}" * (met[detail.id] > 1), detail


def difference(wanted: Priced, read: Bought) -> Patch:
    """What `read` lacks, to cost and play as `wanted` does. A group's members have lines of their own."""
    bought = wanted.bought.but(parts=()) if "group" in wanted.traits else wanted.bought
    return _difference(bought, read, wanted.entry, wanted.book, wanted.section)


def _difference(
    wanted: Bought, read: Bought, entry: Entry | None, book: Catalogue, section: str = ""
) -> Patch:
    """A `section` is given for an ability, and none for a detail of one."""
    ours, theirs = (_essence(each, entry, ability=bool(section)) for each in (wanted, read))
    patch: Patch = {
        name: wanted.attributes.get(name, "") if name.isupper() else getattr(wanted, name)
        for name in {**ours, **theirs}
        if ours.get(name) != theirs.get(name) and name != "prose"
    }
    if ours.get("prose") != theirs.get("prose"):
        patch |= {
            name: getattr(wanted, name) for name in _PROSE if getattr(wanted, name) != getattr(read, name)
        }
    known = entry.adders_with(wanted.option) if entry else {}
    for listed in _LISTS:
        mine, pairs = getattr(wanted, listed), _paired(getattr(wanted, listed), getattr(read, listed))
        if pairs is None:
            patch[listed] = [each.model_dump(mode="json", exclude_defaults=True) for each in mine]
        for place, one, other in pairs or ():
            its = known.get(one.id) if listed == "adders" else book.modifiers.get(one.id)
            its, within = (book.ability(one.id, section), section) if listed == "parts" else (its, "")
            if inner := _difference(one, other, its, book, within):
                patch.setdefault("details", {})[place] = inner
    return patch


def _paired(wanted: Sequence[Bought], read: Sequence[Bought]) -> list[tuple[str, Bought, Bought]] | None:
    """Each with the one that was read for it. None if some have no partner."""
    if len(wanted) != len(read):
        return None
    left, pairs = list(_placed(read)), []
    for alike in (
        lambda a, b: (a.id, key(a.label)) == (b.id, key(b.label)),
        lambda a, b: a.id == b.id,
        lambda a, b: key(a.label) == key(b.label),
        lambda a, b: True,
    ):
        unpaired = []
        for one in wanted:
            if found := next((each for each in left if alike(one, each[1])), None):
                left.remove(found)
                pairs.append((found[0], one, found[1]))
            else:
                unpaired.append(one)
        wanted = unpaired
    return pairs


def _essence(bought: Bought, entry: Entry | None, *, ability: bool) -> Patch:
    """Its fields, without the differences that change nothing."""
    listed = entry.chosen(bought.option) if entry else None
    stock = [*(entry.names if entry else ()), *(listed.names if listed else ())]
    fields: Patch = {
        "id": bought.id,
        "kind": bought.kind,
        "name": bought.name,
        "levels": bought.levels
        or (entry.start if entry and entry.kind == "modifier" and bought.price is None else 0),
        "option": bought.option
        or (listed.id if listed and entry and entry.options and bought.price is None else ""),
        "price": bought.price,
        "level_price": bought.level_price if bought.levels else None,
        "stated": None if prices.is_worked_out(bought, entry) else bought.stated,
    }
    if ability:
        fields |= {name: key(getattr(bought, name)) for name in _PROSE}
        fields["label"] = (
            "" if bought.name and entry and "background" not in entry.traits else fields["label"]
        )
        fields["option_label"] = "" if fields["option_label"] in map(key, stock) else fields["option_label"]
        fields["subject"] = fields["subject"] or (
            key(entry.subjects[0]) if entry and "damage" in entry.traits and entry.subjects else ""
        )
    elif entry and entry.kind == "adder":
        fields["label"] = prices.clip_count(bought) if entry.id == "CLIPS" else 0
        fields["levels"] = 0 if entry.id == "CLIPS" else bought.levels
        fields["comments"] = key(bought.comments)
        fields["option_label"] = key(bought.option_label) * (entry.id == "HEALEDBY")
    else:
        said = {word for name in _PROSE for word in words(getattr(bought, name))}
        fields["prose"] = said - {word for name in stock for word in words(name)}
        # Rules are read from these words, so it matters where they stand.
        if bought.id in ("REQUIRESASKILLROLL", "VARIABLEEFFECT", "LINKED", "CONDITIONALPOWER"):
            fields["prose"] = (fields["prose"], key(bought.comments), key(bought.subject))
    usual = entry.attributes if entry else {}
    idle = _IDLE - {"WEAPONEFFECT"} if bought.says("USEWEAPON") else _IDLE
    idle = idle - {"CHARACTERISTIC"} if "CHARACTERISTIC" in usual else idle
    # It says only whether a characteristic or a level that was bought as a power can be switched.
    idle = idle | {"AFFECTS_PRIMARY"} if entry and entry.kind in ("power", "talent", "framework") else idle
    idle = idle | {"GROUP"} if not (bought.id in TARGETING or bought.find("TARGETINGSENSE")) else idle
    for name, text in bought.attributes.items():
        if name not in idle and text not in ("0", "0.0", usual.get(name)) and (name, text) not in _USUAL:
            fields[name] = text.lower().removesuffix(".0")
    return {name: value for name, value in fields.items() if value or (name == "price" and value is not None)}


_USUAL = {("AFFECTS_PRIMARY", "Yes"), ("NUMBER", "1"), ("END", "No"), ("KILLING", "No"), ("DOESDAMAGE", "No")}
