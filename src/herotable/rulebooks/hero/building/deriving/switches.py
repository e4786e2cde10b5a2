"""Whether a defense or a bought characteristic can be switched, how it starts, and its upkeep."""

import re
from typing import Literal

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving import limitations, upkeep
from herotable.rulebooks.hero.building.deriving.items import Item, shorten
from herotable.rulebooks.hero.building.deriving.view import BuildView, Fields
from herotable.rulebooks.hero.building.prices import modifier_value
from herotable.rulebooks.hero.character.characteristics import REACHES
from herotable.rulebooks.hero.character.powers import PowerEntry

_STARTS_OFF = ("DESOLIDIFICATION", "INVISIBILITY")
_CONSTANT = ("DENSITYINCREASE", "GROWTH", "SHRINKING", *_STARTS_OFF)
_ONCE = {"COSTSENDONLYTOACTIVATE", ("COSTSEND", "ACTIVATE")}
OUTLASTS_A_FIGHT = 300
"""In Segments."""
_END_A_TURN = re.compile(r"\(?([0-9]{1,3}) END ?(?:/|per|a|each) ?Turn\)?\.?", re.I)
_FOR_ONE_PURPOSE = re.compile(
    r"\bonly (works |protects |applies )?(against|vs|versus|for|to(?! activate))\b", re.I
)


def switching(item: Item, build: BuildView) -> Fields:
    """The fields that every `Switchable` has. It writes the note, so it comes after every `take`."""
    end = 0 if "movement" in item.priced.traits else upkeep.take_end(item, build)
    once = next(
        (each for each in item.modifiers if end and _ONCE & {each.kind, (each.kind, each.option)}), None
    )
    if once:
        once.taken = True
    unnamed_slot = item.framework and not item.given_name
    fields = {
        "name": shorten(f"{item.framework}: {item.name}", MAX_NAME) if unnamed_slot else item.name,
        "switch": _switch(item, build, end),
        "end": end,
        "persistent": _persistent(item, build),
    }
    lasts = 0
    if fields["switch"] == "off" or _charge_a_move(item):
        fields["charges"], lasts = upkeep.take_charges(item), limitations.take_continuing(item)
    else:
        explain_fuel(item)
    tiring = _END_A_TURN.fullmatch("; ".join(item.remarks))
    item.explained |= bool(tiring)
    limits = {"lasts": lasts, "end_once": bool(once), "end_a_turn": tiring and int(tiring[1])}
    return fields | limitations.take_power(item, build, aimed=False, **limits)


def explain_fuel(item: Item) -> None:
    """No fight is long enough to use up a charge that goes on for hours."""
    if (fuel := item.find("CHARGES")) and (tank := fuel.find("CONTINUING")):
        fuel.explained = limitations.segments(tank) >= OUTLASTS_A_FIGHT


def sustained_power(item: Item, build: BuildView, kind: str, /, **own: object) -> PowerEntry:
    """An entry of this kind, which is persistent or not by nature unless the file says."""
    fields = {name: value for name, value in switching(item, build).items() if value is not None}
    return item.entry(PowerEntry.kinds()[kind], **fields | own)


def _persistent(item: Item, build: BuildView) -> bool | None:
    if item.take("PERSISTENT"):
        return True
    constant = item.kind in _CONSTANT or (item.kind, build.edition) == ("FORCEFIELD", 5)
    return False if item.take("NONPERSISTENT") or constant else None


def _charge_a_move(item: Item) -> bool:
    charges = item.find("CHARGES")
    return "movement" in item.priced.traits and bool(charges and not charges.find("CONTINUING", "FUEL"))


def _switch(item: Item, build: BuildView, end: int) -> Literal["always", "on", "off"]:
    limiting = [each for each in item.modifiers if modifier_value(each.bought, item.book) <= 0]
    conditions = (
        *(each.describe() for each in limiting if not each.explained),
        *(() if item.explained else (*item.remarks, item.name)),
    )
    if any(map(_FOR_ONE_PURPOSE.search, conditions)):
        return "off"
    if item.take("ALWAYSON") or (_charge_a_move(item) and item.carried):
        return "always"
    charges = item.find("CHARGES")
    if (
        not item.carried
        or (item.group and item.group.kind in ("MULTIPOWER", "VPP"))
        # Hero Designer sets this on 5e's Combat Luck by itself.
        or (item.says("AFFECTS_TOTAL", "no") and item.category != "talent")
        or (charges and not charges.find("FUEL"))
        or item.kind in _STARTS_OFF
        or item.find("CONCENTRATION")
        or (item.kind == "STRETCHING" and end)
        # Two powers of one such kind are used apart, and do not add up.
        or (item.kind in REACHES and item is not max(build.all_of(item.kind), key=lambda each: each.levels))
    ):
        return "off"
    second_value = item.says("AFFECTS_PRIMARY", "no") and item.category not in ("power", "talent")
    by_nature = item.kind in ("FORCEFIELD", "COMBAT_LUCK", *_CONSTANT)
    removable = end or limiting or item.framework or item.section == "equipment"
    return "on" if removable or second_value or by_nature else "always"
