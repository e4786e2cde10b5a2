"""Characteristics and movement bought as powers, and the powers that change a character's size or density."""

from collections.abc import Iterator

from herotable.rulebooks.hero.building.deriving.items import Item
from herotable.rulebooks.hero.building.deriving.powers.defenses import read_single_defense
from herotable.rulebooks.hero.building.deriving.switches import switching
from herotable.rulebooks.hero.building.deriving.upkeep import take_end_times
from herotable.rulebooks.hero.building.deriving.view import BuildView, Found, Trait
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE, MOVEMENT, REACHES
from herotable.rulebooks.hero.character.entries import Boost, Defense

_SIZES = ("LARGE", "ENORMOUS", "HUGE", "GIGANTIC", "GARGANTUAN", "COLOSSAL")
_EACH_SIZE = {"STR": 15, "CON": 5, "PRE": 5, "PD": 3, "ED": 3, "BODY": 3, "STUN": 6, "RUNNING": 12, "DCV": -2}


def read_boost(item: Item, build: BuildView) -> Iterator[Found]:
    if item.kind in ("PD", "ED") and item.levels >= 0:
        yield from read_single_defense(item, build)
    elif item.levels and not item.find("UOO"):
        if faster := item.take_levels("IMPROVEDNONCOMBAT", 1):
            yield Trait("noncombat", min(faster, 30))
        if item.kind == "FLIGHT" and item.take("NOTURNMODE"):
            yield Trait("no_turn_mode", True)
        if harder := item.kind == "TUNNELING" and item.take_levels("DEFBONUS"):
            yield Trait("tunneling_defense", min(harder, MAX_VALUE))
        fields = {
            "characteristic": item.kind,
            "amount": item.levels * (build.metres if item.kind in (*MOVEMENT, *REACHES) else 1),
            "figured": not item.take("NOFIGURED"),
        }
        if "movement" in item.priced.traits:
            fields |= {"end_times": take_end_times(item), **item.flags(position_shift="POSITIONSHIFT")}
        yield item.entry(Boost, **fields, **switching(item, build))


def read_density(item: Item, build: BuildView) -> Iterator[Boost | Defense]:
    levels, bare = item.levels, item.take("NODEFINCREASE")
    gains = {"STR": 0 if item.take("NOSTRINCREASE") else 5 * levels}
    gains |= {
        name: levels for name in ("PD", "ED") if not bare or bare.option == {"PD": "ED", "ED": "PD"}[name]
    }
    yield from _changed_body(item, build, gains, knockback=2 * levels, doublings=levels)


def read_growth(item: Item, build: BuildView) -> Iterator[Boost | Defense]:
    levels = item.levels
    gains = {"STR": 5 * levels, "BODY": levels, "STUN": levels, "DCV": -2 * (levels // 3)}
    if item.option in _SIZES:
        steps = _SIZES.index(item.option) + 1
        levels, gains = 3 * steps, {name: steps * by for name, by in _EACH_SIZE.items()}
    yield from _changed_body(item, build, gains, knockback=2 * levels, doublings=levels)


def read_shrinking(item: Item, build: BuildView) -> Iterator[Boost | Defense]:
    levels = item.levels
    yield from _changed_body(item, build, {"DCV": 2 * levels}, knockback=-6 * levels, doublings=-3 * levels)


def _changed_body(
    item: Item, build: BuildView, gains: dict[str, int], *, knockback: int, doublings: int
) -> Iterator[Boost | Defense]:
    if not doublings:
        return
    fields = switching(item, build)
    yield item.entry(Defense, **fields, knockback_resistance=knockback, resistant=False)
    # One power pays once, and weighs once.
    fields |= {"end": 0, "figured": False, "doubles_weight": max(-40, min(40, doublings))}
    for name, amount in [gain for gain in gains.items() if gain[1]] or [("STR", 0)]:
        yield item.entry(Boost, **fields, characteristic=name, amount=amount)
        fields["doubles_weight"] = 0
