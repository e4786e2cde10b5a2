"""Whatever is not automated, put into words for the GM."""

from collections.abc import Iterator

from herotable.rulebooks.hero.building.deriving import upkeep
from herotable.rulebooks.hero.building.deriving.background import is_background
from herotable.rulebooks.hero.building.deriving.items import Item
from herotable.rulebooks.hero.building.deriving.view import BuildView
from herotable.rulebooks.hero.character.entries import Manual
from herotable.rulebooks.hero.dice.notation import Dice, strength_dice

_ADD_DAMAGE = ("DEADLYBLOW", "WEAPON_MASTER")
_USED_ON = {
    **dict.fromkeys(("AID", "HEALING", "SUCCOR"), "anyone"),
    **dict.fromkeys(("ABSORPTION", "LUCK", "UNLUCK"), "self"),
}
_AMOUNTS = {
    "PDLEVELS": "{} PD", "EDLEVELS": "{} ED", "MDLEVELS": "{} Mental Defense",
    "POWDLEVELS": "{} Power Defense", "FDLEVELS": "{} Flash Defense", "BODYLEVELS": "{} BODY",
    "LENGTHLEVELS": "length +{}", "HEIGHTLEVELS": "height +{}", "WIDTHLEVELS": "thickness +{}",
    "BASEPOINTS": "{} base points", "POINTS": "{} points", "ROLL": "roll {}-",
}  # fmt: skip


def read_manual(item: Item, build: BuildView) -> Iterator[Manual]:
    dice = _dice(item)
    end, unknown = upkeep.take_end(item, build), item.priced.end is None
    charges, adds = upkeep.take_charges(item), item.kind in _ADD_DAMAGE
    yield item.entry(
        Manual,
        dice="" if dice.empty or adds else str(dice),
        used_on="self" if item.find("SELFONLY") else _USED_ON.get(item.kind, "foe"),
        extra_dc=dice.classes(killing=True) if adds else 0,
        framework=item.framework,
        active_points=item.points,
        limits={"reserve": build.reserve_for(item)} if end and upkeep.uses_reserve(item, build) else None,
        end=end,
        asks_end=unknown,
        charges=charges,
        background=is_background(item),
        note=item.note(_what(item, dice), *_amounts(item), "its END is not worked out" * unknown, whole=True),
    )


def read_unfit(item: Item) -> Manual:
    """One ability that is too large for the sheet is no reason to refuse the character."""
    note = item.note("Past herotable's limits", item.heading(), *_amounts(item), whole=True)
    return item.entry(Manual, framework=item.framework, note=note)


def read_asides(item: Item) -> Iterator[Manual]:
    """What an automated ability has besides, with no rule in a fight."""
    if asides := item.asides():
        yield item.entry(Manual, note=asides, background=True)


def read_wrapper(item: Item, build: BuildView) -> Iterator[Manual]:
    """A list's heading or a compound power's shell. Its modifiers go to its members, if it has any."""
    members = (other for other in build.items if item in (other.group, other.whole_power))
    if next(members, None):
        for modifier in item.modifiers:
            modifier.taken = item.hands_down(modifier)
    if item.leftovers():
        note = item.note(whole=True)
        yield item.entry(Manual, framework=item.framework, note=note, background=not item.note())


def _amounts(item: Item) -> Iterator[str]:
    for attribute, words in _AMOUNTS.items():
        if amount := item.number(attribute):
            yield words.format(f"{amount:g}")
    if item.whole("NUMBER") > 1:
        yield f"{item.whole('NUMBER')} of them"
    if item.says("DOESDAMAGE"):
        yield "does killing damage" if item.says("KILLING") else "does damage"


def _dice(item: Item) -> Dice:
    if item.kind == "TELEKINESIS":
        return strength_dice(item.levels)
    rolled = item.kind in (*_ADD_DAMAGE, "LUCK", "UNLUCK") or (item.listing and item.listing.unit == "d6")
    return upkeep.take_dice(item) if rolled else Dice()


def _what(item: Item, dice: Dice) -> str:
    match item.kind:
        case "TELEKINESIS":
            return f"{item.alias}, STR {item.levels}"
        case kind if kind in _ADD_DAMAGE:
            return item.with_choices(f"+{dice.classes(killing=True)} DCs, where it applies")
    heading = item.heading() if dice.empty else item.with_choices(item.alias)
    return "" if heading == item.name else heading
