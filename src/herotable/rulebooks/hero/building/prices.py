"""The price of one thing by itself, and the value of one modifier."""

import re
from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor

from herotable.rulebooks.hero.catalogue import Catalogue, Entry
from herotable.rulebooks.hero.character.build import Bought

ZERO, QUARTER, HALF = Fraction(0), Fraction(1, 4), Fraction(1, 2)
_CHARGE_STEPS = ("BOOSTABLE", "CONTINUING", "FUEL", "RECOVERABLE")


def exact(number: float) -> Fraction:
    return Fraction(round(number * 1200), 1200)


def rounded(points: Fraction) -> Fraction:
    """To the nearest, halves down. Only the first decimal counts, so 12.57 is 12."""
    return Fraction(floor(points + Fraction(2, 5)))


def doublings(wanted: int, start: int = 1) -> int:
    """How often `start` must be doubled to reach `wanted`."""
    return (max(wanted - 1, 0) // start).bit_length()


def chosen_option(bought: Bought, entry: Entry | None) -> Entry | None:
    """What carries its prices. An unknown option has its levels priced like the usual one's."""
    return entry and (entry.chosen(bought.option) or entry.chosen(""))


def flat_price(bought: Bought, entry: Entry | None) -> Fraction:
    if bought.price is not None:
        return exact(bought.price)
    chosen = chosen_option(bought, entry)
    return (chosen and chosen.price) or ZERO


def levels_price(bought: Bought, entry: Entry | None, levels: int) -> Fraction:
    chosen = chosen_option(bought, entry)
    if bought.level_price is not None:
        return levels * exact(bought.level_price)
    return price_for(chosen, levels) if chosen else ZERO


def price_for(entry: Entry, levels: float) -> Fraction:
    if entry.doubles_from:
        return entry.level_price * doublings(int(levels), entry.doubles_from)
    if entry.free_levels:
        levels = max(0, levels - entry.free_levels)
    return entry.level_price * (ceil(levels / entry.lot) if entry.lot > 1 else exact(levels))


def adders_of(bought: Bought, entry: Entry | None) -> Iterator[tuple[Bought, Entry | None]]:
    known = entry.adders_with(bought.option) if entry else {}
    return ((adder, known.get(adder.id)) for adder in bought.adders)


def adder_price(adder: Bought, entry: Entry | None) -> Fraction:
    if adder.stated is not None and not is_known(adder, entry):
        return exact(adder.stated)
    return flat_price(adder, entry) + levels_price(adder, entry, adder.levels)


def is_known(bought: Bought, entry: Entry | None) -> bool:
    """Whether the catalogue has a price for it, with the option that it has."""
    chosen = entry and entry.chosen(bought.option)
    return chosen is not None and chosen.price is not None


def is_worked_out(bought: Bought, entry: Entry | None) -> bool:
    """Whether it and each of its adders has a price, from the catalogue or from its source."""
    return all(
        is_known(each, its)
        or (each.price, each.level_price) != (None, None)
        or (inner and each.stated is not None)
        for inner, (each, its) in enumerate(((bought, entry), *adders_of(bought, entry)))
    )


def modifier_value(modifier: Bought, book: Catalogue) -> Fraction:
    """Above 0 for an advantage, and below for a limitation, before the rest of its power bears on it."""
    entry = book.modifiers.get(modifier.id)
    if modifier.stated is not None and not is_worked_out(modifier, entry):
        return exact(modifier.stated)
    levels = modifier.levels or (entry.start if entry and modifier.price is None else 0)
    value = flat_price(modifier, entry) + levels_price(modifier, entry, levels)
    adders = {adder.id: ZERO for adder in modifier.adders}
    for adder, its in adders_of(modifier, entry):
        adders[adder.id] += adder_price(adder, its)
    match modifier.id:
        case "CHARGES":
            return _charges(modifier, value, adders)
        case "DAMAGEOVERTIME" if modifier.find("ONEDEFENSE"):
            return (
                value + sum(adders.values()) + adders.get("INCREMENTS", ZERO) - adders.get("ONEDEFENSE", ZERO)
            )
        case "AOE":
            value = max(value, QUARTER)
    value = _multiplied(value + sum(adders.values()), modifier, book)
    if entry and "advantage" in entry.traits:
        return max(value, QUARTER)
    return min(value, -QUARTER) if entry and "limitation" in entry.traits else value


def _multiplied(value: Fraction, modifier: Bought, book: Catalogue) -> Fraction:
    """Throughout doubles a limitation, and Only To Activate halves one, to the larger quarter."""
    for inner in modifier.modifiers:
        by = modifier_value(inner, book)
        value = value * (1 + by) if by > 0 else value / (1 - by)
    return Fraction(ceil(abs(value) * 4), 4 if value > 0 else -4) if modifier.modifiers else value


def _charges(charges: Bought, value: Fraction, adders: dict[str, Fraction]) -> Fraction:
    # The step from one charge to two is a half. A file has that in its adders' prices already.
    stepped = [adder for adder in charges.adders if adder.id in (*_CHARGE_STEPS, "CLIPS")]
    if value == -2 and stepped and all(adder.price is None for adder in stepped):
        value += QUARTER
    value += sum(adders.pop(id, ZERO) for id in (*_CHARGE_STEPS, "INCREASEDRELOAD"))
    if (clips := charges.find("CLIPS")) and clips.price is None:
        steps = doublings(clip_count(clips))
        limiting = min(steps, max(0, int(-4 * value)))
        # Once the charges are an advantage, each step is four times the clips.
        value += QUARTER * (limiting + (steps - limiting) // 2)
    value += sum(adders.values())
    return value if charges.find("BOOSTABLE", "CONTINUING", "RECOVERABLE") else min(value, Fraction(1))


def clip_count(clips: Bought) -> int:
    """A file has the number only in the adder's words."""
    return first_number(clips.option_label or clips.label) or 1 << min(max(clips.levels, 1), 12)


def first_number(text: str) -> int | None:
    """The number in a label such as `5 Shots`."""
    found = re.search(r"[0-9]{1,6}", re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", text))
    return int(found[0]) if found else None
