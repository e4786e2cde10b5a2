"""The lists to buy from. Each holds only what fits where it is opened."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal

from herotable.engine.game.builder import Button, Control, Edited, Group, Switch
from herotable.rulebooks.hero.builder.work import Spot
from herotable.rulebooks.hero.building import ready_made
from herotable.rulebooks.hero.building.buying import buy
from herotable.rulebooks.hero.building.costs import costs_of, plain
from herotable.rulebooks.hero.building.priced import FRAMEWORKS
from herotable.rulebooks.hero.building.writeups.phrases import signed
from herotable.rulebooks.hero.building.writeups.wording import line_of
from herotable.rulebooks.hero.catalogue import Entry, Kind, catalogue
from herotable.rulebooks.hero.character.build import Bought, Build, Section

_KINDS: dict[Section, tuple[Kind, ...]] = {
    "skills": ("skill",),
    "perks": ("perk",),
    "talents": ("talent",),
    "martial_arts": ("maneuver",),
    "powers": ("power", "characteristic", "framework"),
    "equipment": ("power", "characteristic"),
    "complications": ("complication",),
}
_HEADINGS = {
    "framework": "Frameworks",
    "mental": "Mental powers",
    "adjustment": "Adjustment powers",
    "attack": "Attacks",
    "movement": "Movement",
    "characteristic": "Characteristics, as powers",
    "defense": "Defenses",
    "sense": "Senses",
    "power": "Other powers",
}
"""An entry goes under the first that is its kind or one of its traits."""
_ORDER = (
    "attack",
    "defense",
    "movement",
    "framework",
    "mental",
    "adjustment",
    "sense",
    "power",
    "characteristic",
)
_NOT_OFFERED = ("LIST", "MANEUVER", "DIFFERINGMODIFIER")
_REPEATABLE = ("MODIFIER", "LIMITEDPOWER", "CONDITIONALPOWER", "LINKED")
_FIRST_AMOUNTS = {"PDLEVELS": "5", "EDLEVELS": "5", "POINTS": "100", "BASEPOINTS": "50"}


def fits_in(entry: Entry, holder: str) -> bool:
    """Frameworks do not nest, and an Elemental Control's powers cost END."""
    return "group" not in entry.traits and (holder != "ELEMENTAL_CONTROL" or "end" in entry.traits)


def abilities(among: Spot) -> list[Group]:
    holder = among.out(1).bought.id if among.path[1:] else ""
    groups: dict[str, list[Control]] = {
        heading: [] for heading in ("", *map(_HEADINGS.get, _ORDER)) if heading is not None
    }
    for entry, new, cost in _shelf(among.build.edition, among.section):
        if not holder or fits_in(entry, holder):
            heading = next(
                (text for mark, text in _HEADINGS.items() if mark in (entry.kind, *entry.traits)), ""
            )
            groups[heading if among.section in ("powers", "equipment") else ""].append(
                _offer(among, entry, new, cost)
            )
    gear = [Group("Weapons and armor", list(_gear(among)))] if among.path == ("equipment",) else []
    return [*gear, *(Group(heading, offers) for heading, offers in groups.items() if offers)]


@cache
def _shelf(edition: Literal[5, 6], section: Section) -> list[tuple[Entry, Bought, str]]:
    book = catalogue(edition)
    entries = sorted(book.of_kind(*_KINDS.get(section, ())), key=lambda entry: entry.name.casefold())
    entries = [e for e in entries if e.id not in _NOT_OFFERED and not e.traits & {"part", "machine"}]
    new = [_with_amounts(buy(entry, book), entry) for entry in entries]
    costs = costs_of(Build.parse({"edition": edition, section: new})).sections[section]
    return [(e, b, str(plain(c.cost) or "")) for e, b, c in zip(entries, new, costs, strict=True)]


def _with_amounts(new: Bought, entry: Entry) -> Bought:
    amounts = {id: _FIRST_AMOUNTS[id] for id in entry.amounts if id in _FIRST_AMOUNTS}
    return new.but(attributes=amounts, levels=new.levels or int(entry.kind == "characteristic"))


def _offer(among: Spot, entry: Entry, new: Bought, cost: str) -> Control:
    """What needs no further choice is ticked, so that several take a tap each."""
    name, keywords = f"{among.name} buy {entry.id}", _keywords(entry)
    asks = entry.asks or entry.options or entry.adders or entry.amounts or entry.start or entry.price is None

    def add() -> Edited:
        added = among.added(new)
        return added.done(added.name)

    def tick(on: bool) -> Edited:
        if on == any(bought.id == entry.id for bought in among.listed):
            return among.done()
        return (
            among.added(new) if on else among.with_list(*(b for b in among.listed if b.id != entry.id))
        ).done()

    if asks or among.section in ("powers", "equipment") or "group" in entry.traits:
        return Button(name, entry.name, add, cost=cost, keywords=keywords)
    had = any(bought.id == entry.id for bought in among.listed)
    return Switch(name, entry.name, had, tick, cost=cost, keywords=keywords, note=_maneuver_words(entry))


def _maneuver_words(entry: Entry) -> str:
    its = entry.attributes
    return (
        f"{its['OCV']} OCV, {its['DCV']} DCV" + (f", +{its['DC']} DC" if its["DC"] != "0" else "")
        if "OCV" in its
        else ""
    )


def _keywords(entry: Entry) -> str:
    return " ".join((*entry.spellings, *(option.name for option in entry.options.values())))


def _gear(among: Spot) -> Iterator[Control]:
    def offer(number: int, item: Bought, line: str) -> Button:
        return Button(f"gear {number}", item.name, lambda: among.added(item).done("powers"), note=line)

    items = ready_made.gear(among.build.edition)
    costs = costs_of(Build(edition=among.build.edition, equipment=items)).sections["equipment"]
    for number, (item, cost) in enumerate(zip(items, costs, strict=True)):
        yield offer(number, item, line_of(cost.priced).removeprefix(f"{item.name}: "))


def modifiers_for(ability: Spot) -> list[Entry]:
    priced = ability.cost.priced
    fitting = (
        ability.book.modifiers_for(priced.entry) if priced.entry else [ability.book.modifiers["MODIFIER"]]
    )
    if priced.bought.id in FRAMEWORKS:  # What fits every slot can go on the whole.
        slots = [slot.entry for slot in priced.parts if slot.entry]
        shared = (one for one in ability.book.modifiers.values() if slots and all(map(one.fits, slots)))
        fitting = list(dict.fromkeys((*fitting, *shared)))
    return [one for one in fitting if one.id in _REPEATABLE or not priced.find(one.id)]


def modifiers(among: Spot) -> list[Group]:
    ability, groups = among.out(1), dict[str, list[Control]](Advantages=[], Limitations=[])

    def offer(entry: Entry, new: Bought, values: Iterable[object]) -> Button:
        def add() -> Edited:
            return among.added(new).done(ability.name)

        cost = " to ".join(dict.fromkeys(map(str, values)))
        return Button(f"{among.name} buy {entry.id}", entry.name, add, cost=cost, keywords=_keywords(entry))

    priced = ability.cost.priced
    for entry in sorted(modifiers_for(ability), key=lambda entry: entry.name.casefold()):
        new = buy(entry, among.book)
        values = sorted((priced.value(new.but(option=id)) for id in entry.options or [""]), key=abs)
        shown = () if entry.price is None else map(signed, (values[0], values[-1]))
        advantage = priced.value(new) > 0 or entry.id in ("VARIABLEADVANTAGE", "ACV")
        groups["Advantages" if advantage else "Limitations"].append(offer(entry, new, shown))
    return [Group(heading, offers) for heading, offers in groups.items() if offers]
