"""Frameworks and Endurance Reserves, on which other powers draw."""

import re
from collections.abc import Iterator

from herotable.rulebooks.hero.building.deriving import upkeep
from herotable.rulebooks.hero.building.deriving.items import Item, Node
from herotable.rulebooks.hero.building.deriving.limitations import rolled_skill, take_focus
from herotable.rulebooks.hero.building.deriving.switches import explain_fuel
from herotable.rulebooks.hero.building.deriving.view import BuildView, Fields, Found
from herotable.rulebooks.hero.character.limits import Framework, Reserve


def read_framework(item: Item, build: BuildView) -> Iterator[Found]:
    slots = [slot for slot in build.items if slot.group is item]
    for modifier in item.modifiers:
        # Its slots answer for whatever reaches them.
        modifier.explained = bool(slots) and item.hands_down(modifier)
    fields: Fields = {"kind": "multipower", "points": int(item.bought.price or 0)}
    if item.kind == "ELEMENTAL_CONTROL":
        fields["kind"] = "elemental control"
    elif item.kind == "VPP":
        fields = _pool(item, build)
    yield item.entry(Framework, **fields, charges=upkeep.take_charges(item))
    empty = item.kind == "VPP" and not slots
    yield from item.for_the_gm("The file lists none of its powers: add them to the sheet" if empty else "")


def _pool(item: Item, build: BuildView) -> Fields:
    item.explain("CONTROLCOST")
    automatic = item.take("NOSKILLROLL", "COSMIC")
    return {
        "kind": "pool",
        "points": item.levels,
        "takes_a_phase": not item.take("ZEROPHASE", "COSMIC"),
        "skill": "" if automatic else rolled_skill(item, build) or "Power",
    }


def read_reserve(item: Item, build: BuildView) -> Iterator[Found]:
    """The reserve or its recovery. The two have one name, and are added up."""
    focus = take_focus(item) or "none"
    explain_fuel(item)
    for modifier in item.modifiers:
        # What may draw on it is settled by the sheet, where each power names its reserve.
        modifier.explained |= is_restricted_use(modifier)
    if item.kind == "ENDURANCERESERVE":
        yield item.entry(Reserve, end=item.levels, rec=0, focus=focus)
    else:
        name = build.reserve_for(item) or item.name
        yield item.entry(Reserve, name=name, end=0, rec=item.levels, focus=focus)
    yield from item.for_the_gm()


def is_restricted_use(modifier: Node) -> bool:
    return any(re.match(r"only (for|to power) \D+$|restricted use$", text, re.I) for text in modifier.texts())
