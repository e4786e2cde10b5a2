"""Dice, END and charges. A build holds none of them, only what was bought."""

from herotable.rulebooks.hero.building.deriving.items import Item
from herotable.rulebooks.hero.building.deriving.view import BuildView
from herotable.rulebooks.hero.building.prices import clip_count, first_number
from herotable.rulebooks.hero.dice.notation import Dice


def take_dice(item: Item) -> Dice:
    whole = max(item.levels, 0)
    if item.take("PLUSONEHALFDIE"):
        return Dice(whole, half=True)
    if item.take("MINUSONEPIP"):
        return Dice(whole + 1, pips=-1)
    return Dice(whole, pips=1 if item.take("PLUSONEPIP") else 0)


def take_cost(item: Item) -> int | None:
    """The END for one use or one Phase, whoever pays it. None if that cannot be worked out."""
    limitation = item.find("COSTSEND")
    # STR and movement are paid for as they are used.
    as_used = item.kind == "STR" or "movement" in item.priced.traits
    if not (limitation or item.says("END") or ("end" in item.priced.traits and not as_used)):
        return 0
    reduced = item.take("REDUCEDEND")
    if reduced and item.kind == "NAKEDMODIFIER" and not reduced.says("PRIVATE"):
        reduced.taken = False  # It is what the other power is given.
    if end := item.priced.end:
        if limitation:
            limitation.taken = limitation.option != "ACTIVATE"
        if increased := item.find("INCREASEDEND"):
            increased.taken = bool(first_number(increased.option))
    return end


def take_end(item: Item, build: BuildView) -> tuple[int, str]:
    """The END for one use or one Phase, and a note of any that is not in it."""
    end = take_cost(item)
    if end is None:
        return 0, "its END is not worked out"
    if end and uses_reserve(item, build) and not build.reserve:
        return 0, f"{end} END from an Endurance Reserve"
    return end, ""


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
