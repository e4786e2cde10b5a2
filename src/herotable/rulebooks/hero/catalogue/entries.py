"""An entry in the catalogue, and the ways to look one up."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

Kind = Literal[
    "characteristic", "skill", "perk", "talent", "maneuver", "power", "framework", "complication",
    "modifier", "adder", "option", "amount",
]  # fmt: skip


@dataclass(frozen=True, eq=False)
class Entry:
    """One thing as one edition has it. A modifier's prices are its value: above 0 for an advantage."""

    id: str
    kind: Kind
    name: str
    spellings: tuple[str, ...] = ()
    """Its other names and abbreviations, the other edition's among them."""
    price: Fraction | None = Fraction(0)
    """The flat part. None if its buyer states it, as for a custom power."""
    level_price: Fraction = Fraction(0)
    """For each `lot` of levels. Part of a lot costs a whole one."""
    lot: int = 1
    free_levels: int = 0
    doubles_from: int = 0
    """If set, the levels are a size, and `level_price` is paid for each doubling of this one."""
    unit: str = ""
    """What a level is, such as `d6`, `m` or `"`. Blank if it takes no levels."""
    start: int = 0
    """The levels that a new one has."""
    asks: str = ""
    """What its subject is, if it has one."""
    subjects: tuple[str, ...] = ()
    """The choices of subject, if they are fixed. The first is the usual one."""
    traits: frozenset[str] = frozenset()
    """Listed in `shared.toml`."""
    on: frozenset[str] = frozenset()
    """A modifier fits whatever has one of these as its id, kind or trait, and none of `not_on`."""
    not_on: frozenset[str] = frozenset()
    group: str = ""
    """The adder that this one is a part of, as Blades are of Common Melee Weapons."""
    options: Mapping[str, "Entry"] = field(default_factory=dict)
    """One is chosen, by default the first. Its prices stand in place of the entry's own."""
    adders: Mapping[str, "Entry"] = field(default_factory=dict)
    amounts: Mapping[str, "Entry"] = field(default_factory=dict)
    """Numbers kept among the attributes, such as `PDLEVELS`. Those with no price add up to its levels."""
    attributes: Mapping[str, str] = field(default_factory=dict)
    """What a build need not say, such as a skill's characteristic or a maneuver's OCV."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.spellings)

    def chosen(self, option: str) -> "Entry | None":
        """What carries the prices: that option, or the entry itself. None if there is no such option."""
        if not self.options:
            return self
        return self.options.get(option) if option else next(iter(self.options.values()))

    def adders_with(self, option: str) -> Mapping[str, "Entry"]:
        """An option may have its own, since half a die of Flash costs more against sight."""
        chosen = self.chosen(option)
        return {**self.adders, **chosen.adders} if chosen and chosen.adders else self.adders

    def option_named(self, text: str) -> "Entry | None":
        return _among(self.options.values(), text)

    def option_for(self, count: int) -> "Entry":
        """The band that a number falls in, as 10 charges do in that of 12."""
        for option in self.options.values():
            if count <= int(option.attributes["UP_TO"]):
                break
        return option

    def fits(self, holder: "Entry") -> bool:
        """Whether this modifier is worth offering on an ability, or on another modifier."""
        marks = {holder.id, holder.kind, *holder.traits}
        return bool(self.on & marks) and not self.not_on & marks


@dataclass(frozen=True, eq=False)
class Catalogue:
    """One edition's. Ids repeat between the three tables, as Reputation does."""

    edition: Literal[5, 6]
    abilities: Mapping[str, Entry]
    complications: Mapping[str, Entry]
    modifiers: Mapping[str, Entry]

    def ability(self, id: str, section: str = "") -> Entry | None:
        own = self.complications.get(id) if section == "complications" else None
        return own or self.abilities.get(id)

    def of_kind(self, *kinds: Kind) -> list[Entry]:
        return [entry for entry in self._entries if entry.kind in kinds]

    def named(self, text: str, *kinds: Kind) -> Entry | None:
        """By any spelling, whatever its case, spaces and punctuation. Earlier kinds win a tie."""
        found = self._by_spelling.get(spelling(text), [])
        return next((entry for kind in kinds for entry in found if entry.kind == kind), None)

    def modifiers_for(self, holder: Entry) -> list[Entry]:
        return [modifier for modifier in self.modifiers.values() if modifier.fits(holder)]

    def level_price(self, id: str) -> Fraction:
        """The points for one more of a characteristic, a die of a power, or a metre of movement."""
        entry = self.abilities[id]
        return entry.level_price / entry.lot / (2 if entry.unit == '"' else 1)

    @cached_property
    def _entries(self) -> list[Entry]:
        return [*self.abilities.values(), *self.complications.values(), *self.modifiers.values()]

    @cached_property
    def _by_spelling(self) -> Mapping[str, list[Entry]]:
        found: dict[str, list[Entry]] = {}
        for entry in self._entries:
            for name in entry.names:
                found.setdefault(spelling(name), []).append(entry)
        return found


def spelling(text: str) -> str:
    """What is left of a name when its case, spaces and punctuation are ignored."""
    return re.sub(r"[^a-z0-9]", "", text.lower().replace("&", "and").replace("½", "12"))


def _among(entries: Iterable[Entry], text: str) -> Entry | None:
    wanted = spelling(text)
    return next((entry for entry in entries if wanted in map(spelling, entry.names)), None)
