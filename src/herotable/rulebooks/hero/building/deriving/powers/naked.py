"""Naked Advantages, which are laid on another attack when it is made, or on one's own PD and ED."""

from collections.abc import Iterator

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving.items import Item, shorten
from herotable.rulebooks.hero.building.deriving.limitations import used_power
from herotable.rulebooks.hero.building.deriving.powers.attacks import take_shots
from herotable.rulebooks.hero.building.deriving.powers.defenses import read_toughened
from herotable.rulebooks.hero.building.deriving.reach import PASSING, take_area
from herotable.rulebooks.hero.building.deriving.view import BuildView, Found


def read_naked_advantage(item: Item, build: BuildView) -> Iterator[Found]:
    yield from read_toughened(item, build)
    shots = take_shots(item)
    advantages = {
        "armor_piercing": item.take_one_level("ARMORPIERCING"),
        "penetrating": item.take_one_level("PENETRATING"),
        "autofire": shots if shots > 1 else 0,
        "area": take_area(item, build, item.levels),
        "stun_multiplier": item.take_levels("INCREASEDSTUNMULTIPLIER", 1),
        "knockback": item.take_unless("DOUBLEKB", "ONEANDAHALFTIMES") and "double",
        **item.flags(**PASSING, no_range_modifier="NORANGEMODIFIER"),
    }
    if given := {name: value for name, value in advantages.items() if value}:
        applies_to = shorten(item.subject, MAX_NAME)
        yield used_power(item, build, "naked advantage", applies_to=applies_to, up_to=item.levels, **given)
