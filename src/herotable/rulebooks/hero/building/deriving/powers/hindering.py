"""Powers that hold, hamper or blind a foe, or hide their owner."""

from collections import Counter
from collections.abc import Iterator

from herotable.rulebooks.hero.building.deriving import upkeep
from herotable.rulebooks.hero.building.deriving.items import Item
from herotable.rulebooks.hero.building.deriving.powers.attacks import aimed_power
from herotable.rulebooks.hero.building.deriving.powers.senses import group_of, in_order, take_groups
from herotable.rulebooks.hero.building.deriving.switches import sustained_power
from herotable.rulebooks.hero.building.deriving.view import BuildView, Fields, Found
from herotable.rulebooks.hero.character.characteristics import METRES_PER_INCH

_PENALTIES: dict[str, tuple[str, ...]] = {
    "OCVDCV": ("ocv", "dcv"),
    **dict.fromkeys(("PERROLL", "PERROLLGROUP"), ("perception",)),
    **dict.fromkeys(("CHARORSKILLROLL", "CHARANDSKILLROLL"), ("skill",)),
    **dict.fromkeys(("MOVEMENT", "MOVEMENT6E"), ("movement",)),
}


def read_entangle(item: Item, build: BuildView) -> Iterator[Found]:
    dice = upkeep.take_dice(item)
    if dice.empty:
        return
    both = item.take_levels("ADDITIONALDEF")
    blocked = [adder for adder in item.adders if adder.kind in ("STOPSENSE", "STOPSENSEGROUP")]
    for adder in blocked:
        adder.taken = bool(group_of(adder.option))
    fields: Fields = {
        "dice": str(dice),
        "extra_body": item.take_levels("ADDITIONALBODY"),
        "extra_pd": both + item.take_levels("ADDITIONALPD"),
        "extra_ed": both + item.take_levels("ADDITIONALED"),
        "takes": _damage_taken(item),
        "blocks": in_order(group_of(adder.option) for adder in blocked),
        "no_teleport": bool(item.take("NOTELEPORT")),
    }
    yield aimed_power(item, build, "entangle", **fields)


def _damage_taken(item: Item) -> str:
    if transparent := item.find("TAKESNODAMAGE"):
        transparent.taken = transparent.option != "LIMITED"
        return "only STR" if transparent.option == "STRONLY" else "no damage"
    return "both" if item.take("BOTHDAMAGE") else "damage"


def read_flash(item: Item, build: BuildView) -> Iterator[Found]:
    dice = upkeep.take_dice(item)
    if not dice.empty and (groups := take_groups(item)):
        yield aimed_power(item, build, "flash", dice=str(dice), groups=groups)


def read_darkness(item: Item, build: BuildView) -> Iterator[Found]:
    if item.levels > 0 and (groups := take_groups(item)):
        area = f'{item.levels}" radius' if build.edition == 5 else f"{item.levels} m radius"
        yield aimed_power(item, build, "darkness", groups=groups, area=area)


def read_invisibility(item: Item, build: BuildView) -> Iterator[Found]:
    if groups := take_groups(item):
        yield sustained_power(item, build, "invisibility", groups=groups, **item.flags(no_fringe="NOFRINGE"))


def read_telekinesis(item: Item, build: BuildView) -> Iterator[Found]:
    if item.levels > 0:
        yield aimed_power(item, build, "telekinesis", strength=item.levels)


def read_environment(item: Item, build: BuildView) -> Iterator[Found]:
    fields: Fields = {}
    penalties: Counter[str] = Counter()
    for adder in item.adders:
        names = _PENALTIES.get(adder.kind, ())
        if adder.kind == "OCVDCV" and adder.option:
            names = tuple(name for name in names if name.upper() in adder.option)
        adder.taken = bool(names) and adder.levels > 0
        for name in names * adder.taken:
            penalties[f"{name}_penalty"] += adder.levels * (
                METRES_PER_INCH if adder.kind == "MOVEMENT" else 1
            )
    if build.edition == 5:
        fields["area"] = f'{1 << min(max(item.levels - 1, 0), 12)}" radius'
    if penalties:
        yield aimed_power(item, build, "change environment", **fields, **penalties)
