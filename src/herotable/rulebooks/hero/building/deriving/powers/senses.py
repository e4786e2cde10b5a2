"""Sense groups, and the senses that can aim an attack."""

from collections.abc import Iterable, Iterator
from typing import get_args

from herotable.rulebooks.hero.building.deriving.items import Item
from herotable.rulebooks.hero.building.deriving.view import BuildView, Found, Trait
from herotable.rulebooks.hero.character.entries import SenseGroup
from herotable.rulebooks.hero.character.powers import PowerEntry

TARGETING = {"ACTIVESONAR": "hearing", "RADAR": "radio", "SPATIALAWARENESS": "", "TARGETINGSENSE": ""}
_GROUPS: dict[str, str] = {f"{group.upper()}GROUP": group for group in get_args(SenseGroup)}
# A group's ordinary sense stands for it, since no rule here tells the two apart.
_SENSES = _GROUPS | {f"NORMAL{name.removesuffix('GROUP')}": group for name, group in _GROUPS.items()}


def group_of(xmlid: str) -> str:
    return _SENSES.get(xmlid, "")


def in_order(groups: Iterable[str]) -> list[str]:
    """The form's order, so that saving the form untouched changes nothing."""
    wanted = set(groups)
    return [group for group in _GROUPS.values() if group in wanted]


def take_groups(item: Item) -> list[str]:
    """The groups that a Flash, a Darkness or an Invisibility covers: its option, and its adders."""
    added = [adder for adder in item.adders if adder.kind in _GROUPS]
    for adder in added:
        adder.taken = True
    named = (item.option or "SIGHTGROUP", *(adder.kind for adder in added))
    return in_order(map(group_of, named))


def read_targeting_sense(item: Item, build: BuildView) -> Iterator[Found]:
    item.take("TARGETINGSENSE")
    item.explain(*(adder.kind for adder in item.adders))
    group = group_of(item.text("GROUP").upper()) or group_of(item.option) or TARGETING.get(item.kind)
    yield Trait("senses", group or "touch")
    yield from item.for_the_gm("" if group else "an unusual sense, which is counted with the Touch Group")
    if (levels := item.take_levels("ENHANCEDPERCEPTION")) > 0:
        yield item.entry(PowerEntry.kinds()["enhanced perception"], levels=levels, sense=item.name)
