"""Whatever is not automated, put into words for the GM."""

from collections.abc import Iterator

from herotable.rulebooks.hero.abilities import Manual
from herotable.rulebooks.hero.dice import Dice, strength_dice
from herotable.rulebooks.hero.hdc import costs
from herotable.rulebooks.hero.hdc.build import Build
from herotable.rulebooks.hero.hdc.items import Item

_ROLLED = (
    "AID", "DEADLYBLOW", "DISPEL", "DRAIN", "ENTANGLE", "FLASH", "HEALING", "LUCK", "SUCCOR", "SUPPRESS",
    "TRANSFER", "TRANSFORM", "UNLUCK", "WEAPON_MASTER",
)  # fmt: skip
_SIZES = {"PDLEVELS": "PD", "EDLEVELS": "ED", "MDLEVELS": "Mental Defense", "BODYLEVELS": "BODY"}


def read_manual(item: Item, build: Build) -> Iterator[Manual]:
    dice = _dice(item, build)
    end, reserve = costs.take_end(item, build)
    charges = costs.take_charges(item)
    sizes = [
        f"{item.whole(attribute)} {label}" for attribute, label in _SIZES.items() if item.whole(attribute)
    ]
    roll = f"roll {item.whole('ROLL')}-" if item.whole("ROLL") > 0 else ""
    yield item.entry(
        Manual,
        dice="" if dice.empty else str(dice),
        framework=item.framework,
        end=end,
        charges=charges,
        note=item.note(_what(item, dice), *sizes, roll, reserve),
    )


def read_wrapper(item: Item, build: Build) -> Iterator[Manual]:
    """A list's heading or a compound power's shell. Its modifiers go to its members, if it has any."""
    members = (other for other in build.items if item in (other.group, other.whole_power))
    if next(members, None):
        for modifier in item.modifiers:
            modifier.taken = modifier.element in item.handed_down
    if item.leftovers():
        yield item.entry(Manual, framework=item.framework, note=item.note())


def _dice(item: Item, build: Build) -> Dice:
    if item.kind == "TELEKINESIS":
        return strength_dice(item.levels)
    rolled = item.kind in _ROLLED or (item.kind == "ABSORPTION" and build.edition == 5)
    return costs.take_dice(item) if rolled else Dice()


def _what(item: Item, dice: Dice) -> str:
    match item.kind:
        case "MULTIPOWER":
            return f"Multipower: the slots in use share {item.whole('BASECOST')} points"
        case "ELEMENTAL_CONTROL":
            return f"Elemental Control of {item.whole('BASECOST')} points"
        case "VPP":
            return f"Variable Power Pool of {item.levels} points"
        case "TELEKINESIS":
            return f"{item.alias}, STR {item.levels}"
    own_name = item.text("NAME") if item.text("NAME") not in ("", item.name) else ""
    heading = item.heading() if dice.empty else item.with_choices(item.alias)
    return f"{own_name}: {heading}" if own_name else "" if heading == item.name else heading
