"""Dice, END and charges. A file stores none of them, only what was bought."""

from herotable.rulebooks.hero.building.hdc import prices
from herotable.rulebooks.hero.building.hdc.build import Build
from herotable.rulebooks.hero.building.hdc.items import Item, first_number
from herotable.rulebooks.hero.character.characteristics import Edition
from herotable.rulebooks.hero.character.entries import end_for
from herotable.rulebooks.hero.dice.notation import Dice

# Movement is not here: it is paid for by the metre, as it is used.
_PAYS_END = {
    "AID", "CHANGEENVIRONMENT", "CLAIRSENTIENCE", "DARKNESS", "DENSITYINCREASE", "DESOLIDIFICATION", "DISPEL",
    "DRAIN", "EGOATTACK", "ENERGYBLAST", "ENTANGLE", "EXTRADIMENSIONALMOVEMENT", "FLASH", "FORCEFIELD",
    "FORCEWALL", "GROWTH", "HANDTOHANDATTACK", "HEALING", "HKA", "IMAGES", "INVISIBILITY", "MENTALILLUSIONS",
    "MINDCONTROL", "MINDSCAN", "MISSILEDEFLECTION", "NAKEDMODIFIER", "POSSESSION", "REFLECTION", "RKA",
    "SHAPESHIFT", "SHRINKING", "STRETCHING", "SUCCOR", "SUMMON", "SUPPRESS", "TELEKINESIS", "TELEPATHY",
    "TRANSFER", "TRANSFORM",
}  # fmt: skip
_FREE_IN_ONE_EDITION = {("AID", 5), ("MISSILEDEFLECTION", 5), ("FORCEFIELD", 6)}
_NEVER_RAISES_END = ("REDUCEDEND", "COSTSENDONLYTOACTIVATE", "CHARGES")


def take_dice(item: Item) -> Dice:
    whole = max(item.levels, 0)
    if item.take("PLUSONEHALFDIE"):
        return Dice(whole, half=True)
    if item.take("MINUSONEPIP"):
        return Dice(whole + 1, pips=-1)
    return Dice(whole, pips=1 if item.take("PLUSONEPIP") else 0)


def take_cost(item: Item, edition: Edition) -> int | None:
    """The END for one use or one Phase, whoever pays it. None if that cannot be worked out."""
    limitation = item.find("COSTSEND")
    by_nature = item.kind in _PAYS_END and (item.kind, edition) not in _FREE_IN_ONE_EDITION
    if not (limitation or by_nature or item.says("END")):
        return 0
    reduced = item.take("REDUCEDEND")
    if reduced and item.kind == "NAKEDMODIFIER" and not reduced.says("PRIVATE"):
        reduced.taken = False  # It is what the other power is given.
    if (reduced and reduced.option != "HALFEND") or (item.find("CHARGES") and not limitation):
        return 0
    if not prices.is_priced(item):
        return None
    end = end_for(prices.active_points(item, edition, without=_NEVER_RAISES_END))
    if not end:
        return 0
    if limitation:
        limitation.taken = limitation.option != "ACTIVATE"
    if reduced or (limitation and limitation.option == "HALFEND"):
        end = max(1, end // 2)
    increased = item.find("INCREASEDEND")
    if increased and (times := first_number(increased.option)):
        increased.taken = True
        end *= times
    return end


def take_end(item: Item, build: Build) -> tuple[int, str]:
    """The END for one use or one Phase, and a note of any that is not in it."""
    end = take_cost(item, build.edition)
    if end is None:
        return 0, "its END is not worked out"
    if end and uses_reserve(item, build) and not build.reserve:
        return 0, f"{end} END from an Endurance Reserve"
    return end, ""


def uses_reserve(item: Item, build: Build) -> bool:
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
    if not clips:
        return 0
    stated = first_number(clips.option_text or clips.alias)
    return (stated or 1 << min(max(clips.levels, 1), 12)) - 1
