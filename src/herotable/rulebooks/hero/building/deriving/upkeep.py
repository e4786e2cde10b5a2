"""Dice, END and charges. A build holds none of them, only what was bought."""

from herotable.rulebooks.hero.building.deriving.items import Item
from herotable.rulebooks.hero.building.deriving.view import BuildView
from herotable.rulebooks.hero.building.prices import clip_count, first_number
from herotable.rulebooks.hero.character.entries import MAX_LEVELS
from herotable.rulebooks.hero.dice.notation import Dice


def take_dice(item: Item) -> Dice:
    whole = max(item.levels, 0)
    if item.take("PLUSONEHALFDIE"):
        return Dice(whole, half=True)
    if item.take("MINUSONEPIP"):
        return Dice(whole + 1, pips=-1)
    return Dice(whole, pips=1 if item.take("PLUSONEPIP") else 0)


def take_end(item: Item, build: BuildView) -> int:
    """The END for one use or one Phase, whoever pays it. STR is paid for as it is used."""
    if not (
        item.find("COSTSEND") or item.says("END") or ("end" in item.priced.traits and item.kind != "STR")
    ):
        return 0
    reduced = item.take("REDUCEDEND")
    if reduced and item.kind == "NAKEDMODIFIER" and not reduced.says("PRIVATE"):
        reduced.taken = False  # It is what the other power is given.
    if end := item.priced.end or 0:
        item.take_unless("COSTSEND", "ACTIVATE")
        _take_increase(item)
    if end and uses_reserve(item, build) and not build.reserve_for(item):
        item.left.append(f"{end} END from an Endurance Reserve")
        return 0
    return end


def take_end_times(item: Item) -> float:
    """For movement: what multiplies the END for each metre."""
    reduced, costs = item.take("REDUCEDEND"), item.find("COSTSEND")
    item.take_unless("COSTSEND", "ACTIVATE")
    free = not costs and (item.find("CHARGES") or "end" not in item.priced.traits)
    if free or (reduced and reduced.option != "HALFEND"):
        return 0
    return min(MAX_LEVELS, _take_increase(item)) / (
        2 if reduced or (costs and costs.option == "HALFEND") else 1
    )


def _take_increase(item: Item) -> int:
    increased = item.find("INCREASEDEND")
    times = increased and first_number(increased.option)
    if increased and times:
        increased.taken = True
    return times or 1


def take_maintained(item: Item) -> bool:
    """At half END it stays in the note."""
    item.take_unless("COSTSENDTOMAINTAIN", "HALF")
    return item.find("COSTSENDTOMAINTAIN") is not None


def uses_reserve(item: Item, build: BuildView) -> bool:
    return item.says("USE_END_RESERVE") or build.machine


def take_charges(item: Item) -> int:
    """0 if it has no limit, or if they are its framework's."""
    charges = item.find("CHARGES")
    count = charges and first_number(charges.option_text or charges.option)
    if not charges or not count:
        return 0
    charges.taken = True
    return 0 if item.inherits(charges) else count


def take_spare_clips(item: Item) -> int:
    charges = item.find("CHARGES")
    clips = charges and not item.inherits(charges) and charges.take("CLIPS")
    return clip_count(clips.bought) - 1 if clips else 0
