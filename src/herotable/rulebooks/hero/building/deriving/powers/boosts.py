"""Characteristics bought as powers, and the powers that change a character's size or density."""

from collections.abc import Iterator

from herotable.rulebooks.hero.building.deriving.items import Item
from herotable.rulebooks.hero.building.deriving.powers.defenses import read_single_defense
from herotable.rulebooks.hero.building.deriving.powers.traits import read_noncombat
from herotable.rulebooks.hero.building.deriving.switches import switching
from herotable.rulebooks.hero.building.deriving.view import BuildView, Found
from herotable.rulebooks.hero.character.characteristics import MOVEMENT
from herotable.rulebooks.hero.character.entries import Boost, Defense

_SIZES = ("LARGE", "ENORMOUS", "HUGE", "GIGANTIC", "GARGANTUAN", "COLOSSAL")
_EACH_SIZE = {"STR": 15, "CON": 5, "PRE": 5, "PD": 3, "ED": 3, "BODY": 3, "STUN": 6, "RUNNING": 12, "DCV": -2}


def read_boost(item: Item, build: BuildView) -> Iterator[Found]:
    if item.kind in ("PD", "ED") and item.levels >= 0:
        yield from read_single_defense(item, build)
    elif item.levels and not item.find("UOO"):
        moves = item.kind in MOVEMENT
        yield from read_noncombat(item)
        fields = {
            "characteristic": item.kind,
            "amount": item.levels * (build.metres if moves else 1),
            "figured": not item.take("NOFIGURED"),
        }
        yield item.entry(Boost, **fields, **switching(item, build))


def read_density(item: Item, build: BuildView) -> Iterator[Boost | Defense]:
    strength = 0 if item.take("NOSTRINCREASE") else 5 * item.levels
    defense = 0 if item.take("NODEFINCREASE") else item.levels
    yield from _changed_body(item, build, {"STR": strength, "PD": defense, "ED": defense}, 2 * item.levels)


def read_growth(item: Item, build: BuildView) -> Iterator[Boost | Defense]:
    if item.option in _SIZES:
        steps = _SIZES.index(item.option) + 1
        yield from _changed_body(
            item, build, {name: steps * by for name, by in _EACH_SIZE.items()}, 6 * steps
        )
    else:
        levels = item.levels
        gains = {"STR": 5 * levels, "BODY": levels, "STUN": levels, "DCV": -2 * (levels // 3)}
        yield from _changed_body(item, build, gains, 2 * levels)


def read_shrinking(item: Item, build: BuildView) -> Iterator[Boost | Defense]:
    yield from _changed_body(item, build, {"DCV": 2 * item.levels}, 0, f"{6 * item.levels} m more knockback")


def _changed_body(
    item: Item, build: BuildView, gains: dict[str, int], knockback: int, remark: str = ""
) -> Iterator[Boost | Defense]:
    fields = switching(item, build, remark)
    if knockback > 0:
        yield item.entry(Defense, **fields, knockback_resistance=knockback, resistant=False)
        fields["end"] = 0  # One power pays once.
    for name, amount in gains.items():
        if amount:
            yield item.entry(Boost, **fields, characteristic=name, amount=amount, figured=False)
            fields["end"] = 0
