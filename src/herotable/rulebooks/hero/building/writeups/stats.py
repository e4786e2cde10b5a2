"""The characteristics that a write-up's values come to, once its powers are known."""

import re
from collections.abc import Mapping
from fractions import Fraction

from herotable.rulebooks.hero.building.characteristics import Body, with_values
from herotable.rulebooks.hero.building.costs import costs_of
from herotable.rulebooks.hero.building.writeups.phrases import number
from herotable.rulebooks.hero.building.writeups.stat_block import Stat
from herotable.rulebooks.hero.catalogue import catalogue
from herotable.rulebooks.hero.character.build import Bought, Build
from herotable.rulebooks.hero.character.characteristics import CHARACTERISTICS, METRES_PER_INCH, MOVEMENT


def amount(text: str) -> Fraction | None:
    """The first number in a cell."""
    found = re.match(r"[(\[]?(-?\d{1,5}(?:\.\d{1,3}| 1/2)?)(?![\d-])", text)
    return number(found[1]) if found else None


def cost_of(stat: Stat) -> Fraction | None:
    """With no heading, `STR 15 (30)` may as well give its total."""
    return amount(stat.cost) if stat.headed or not re.search(r"[(\[/]", stat.cost) else None


def in_order(stats: list[Stat]) -> list[Stat]:
    """With no heading, only the numbers show that `5 STR 15` has its cost first."""
    by_the_point = (s for s in stats if not s.headed and s.id in ("STR", "INT", "PRE"))
    if any((value := amount(s.value)) is not None and amount(s.cost) == value + 10 for s in by_the_point):
        return [s._replace(value=s.cost, cost=s.value) if s.cost and not s.headed else s for s in stats]
    return stats


def value_of(stat: Stat, edition: int) -> int:
    """In metres, if it is a distance."""
    value = amount(stat.value) or 0
    inches = '"' in stat.value or (edition == 5 and "m" not in stat.value)
    return int(value * (METRES_PER_INCH if stat.id in MOVEMENT and inches else 1))


def with_stats(build: Build, stats: Mapping[str, Stat], raised: Mapping[str, int] | None = None) -> Build:
    """`raised` is what powers add to each. A table may count that in, and its costs show whether it does."""
    sold = catalogue(build.edition).abilities
    values = {id: value_of(stat, build.edition) for id, stat in stats.items() if id in sold}
    listed = (Bought(id=id, levels=0 if id in CHARACTERISTICS else value) for id, value in values.items())
    blank = build.but(characteristics=tuple(listed))
    values = {id: value for id, value in values.items() if id in CHARACTERISTICS}
    build = with_values(blank, values)
    for id, more in (raised or {}).items():
        if (
            id in values
            and more > 0
            and not re.search(r"\d ?[/+] ?\d", stats[id].value.replace('"', "") * (id != "LEAPING"))
        ):
            lower = with_values(blank, values | {id: values[id] - more})
            stated = cost_of(stats[id])
            # A list of movement gives totals.
            if (stated is None and id in MOVEMENT and Body(lower).levels(id) >= 0) or (
                stated == paid(lower)[id] != paid(build)[id]
            ):
                build, values[id] = lower, values[id] - more
    doubled = build.but(maxima=True)
    return doubled if _agreeing(doubled, stats) > _agreeing(build, stats) else build


def paid(build: Build) -> dict[str, Fraction]:
    return {cost.priced.bought.id: cost.cost for cost in costs_of(build).sections["characteristics"]}


def _agreeing(build: Build, stats: Mapping[str, Stat]) -> int:
    return sum(cost == cost_of(stats[id]) for id, cost in paid(build).items())
