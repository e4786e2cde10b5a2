"""Powers and talents that set one of the sheet's own fields."""

from collections.abc import Iterator
from typing import Any

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.characteristics import NO_STUN
from herotable.rulebooks.hero.building.deriving import upkeep
from herotable.rulebooks.hero.building.deriving.items import Item, shorten
from herotable.rulebooks.hero.building.deriving.limitations import explain_standing_effect
from herotable.rulebooks.hero.building.deriving.powers.senses import group_of, in_order
from herotable.rulebooks.hero.building.deriving.switches import sustained_power
from herotable.rulebooks.hero.building.deriving.view import BuildView, Found, Trait
from herotable.rulebooks.hero.character.entries import Manual
from herotable.rulebooks.hero.character.sheet import Sheet

_COUNTED = {
    "EXTRADC": "extra_dc", "RANGEDDC": "extra_ranged_dc", "FINDWEAKNESS": "find_weakness", "LUCK": "luck",
}  # fmt: skip
_PRESENCE = ("REPUTATION", "STRIKING_APPEARANCE")
# Two powers of these kinds are used apart, and do not add up.
_THE_BEST = ("find_weakness", "noncombat", "tunneling_defense")
_SWITCHES = {"DOESNOTBLEED": "does_not_bleed", "NOHITLOCATIONS": "no_hit_locations"}

TRAITS = (
    *_COUNTED,
    *_SWITCHES,
    *_PRESENCE,
    "AUTOMATON",
    "ENHANCEDPERCEPTION",
    "LACKOFWEAKNESS",
    "LIGHTNING_REFLEXES_ALL",
)


def read_trait(item: Item, build: BuildView) -> Iterator[Found]:
    """A trait has no note, so whatever qualifies it becomes an entry for the GM."""
    if item.kind == "ENHANCEDPERCEPTION" and item.option != "ALL":
        sense = group_of(item.option) or shorten(item.option_text, MAX_NAME)
        if sense and item.levels > 0:
            yield sustained_power(item, build, "enhanced perception", levels=item.levels, sense=sense)
    elif trait := _trait(item, build):
        explain_standing_effect(item)
        item.entry(Sheet, **{trait.field: trait.value})  # One past the sheet's limits is left to the GM.
        yield trait
        end = upkeep.take_end(item, build)
        qualified = item.kind == "FINDWEAKNESS" or item.option in ("NOSTUN1", "GROUP")
        if qualified or end or item.note():
            yield item.entry(Manual, framework=item.framework, end=end, note=item.note(item.heading()))


def combine(trait: Trait, earlier: Any) -> Any:
    """What a field comes to when two abilities set it."""
    if trait.field == "senses":
        return in_order((*(earlier or ["sight"]), str(trait.value)))
    if isinstance(trait.value, bool) or earlier is None:
        return trait.value
    if isinstance(trait.value, int):
        return max(earlier, trait.value) if trait.field in _THE_BEST else earlier + trait.value
    return earlier if earlier == "takes no stun" else trait.value


def _trait(item: Item, build: BuildView) -> Trait | None:
    levels = max(item.levels, 0)
    if item.kind == "ENHANCEDPERCEPTION":
        return Trait("perception", levels)
    if item.kind in _PRESENCE:
        return Trait("presence_dice", levels) if levels and item.category != "complication" else None
    if item.kind in _COUNTED:
        return Trait(_COUNTED[item.kind], levels)
    if item.kind in _SWITCHES:
        return Trait(_SWITCHES[item.kind], True)
    if item.kind == "AUTOMATON":
        return Trait("automaton", "takes no stun" if item.option in NO_STUN else "cannot be stunned")
    if item.kind == "LIGHTNING_REFLEXES_ALL":
        # In 6e this one XMLID also serves for a single attack.
        return Trait("lightning_reflexes", levels) if item.option in ("", "ALL") else None
    kind_of_defense = item.subject.lower().partition(" ")[0]
    field = {"normal": "lack_of_weakness", "resistant": "lack_of_weakness_resistant"}.get(kind_of_defense)
    return Trait(field, levels) if field else None
