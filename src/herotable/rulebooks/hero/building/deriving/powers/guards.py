"""Powers that keep an attack from reaching their owner: walls, Deflection and Desolidification."""

from collections.abc import Iterator

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving.items import Item, shorten
from herotable.rulebooks.hero.building.deriving.limitations import used_power
from herotable.rulebooks.hero.building.deriving.powers.attacks import aimed_power
from herotable.rulebooks.hero.building.deriving.switches import sustained_power
from herotable.rulebooks.hero.building.deriving.upkeep import take_maintained
from herotable.rulebooks.hero.building.deriving.view import BuildView, Fields, Found
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE

_MISSILES = {"THROWN": "thrown", "ARROWS": "arrows", "BULLETS": "bullets"}
_UNUSED = {"MDLEVELS": "Mental Defense", "POWDLEVELS": "Power Defense"}


def read_barrier(item: Item, build: BuildView) -> Iterator[Found]:
    fields: Fields = {
        "pd": item.whole("PDLEVELS"),
        "ed": item.whole("EDLEVELS"),
        "body": item.whole("BODYLEVELS"),
        "length": (1 + item.whole("LENGTHLEVELS")) * build.metres,
        "maintained": "constant" in item.priced.traits or take_maintained(item),
    }
    item.left += [f"{item.whole(part)} {name}" for part, name in _UNUSED.items() if item.whole(part)]
    yield aimed_power(item, build, "barrier", **fields)


def read_deflection(item: Item, build: BuildView) -> Iterator[Found]:
    """Deflection, or 6e's Reflection, which deflects for its owner alone."""
    reflects = item.levels if item.kind == "REFLECTION" else 0
    if back := item.find("REFLECTION"):
        reflects, back.taken = MAX_VALUE, back.option in ("", "ATTACKER")
    yield used_power(
        item,
        build,
        "deflection",
        stops=_MISSILES.get(item.option, "all"),
        guards_others=build.edition == 6 and item.kind != "REFLECTION" and not item.take("NORANGE"),
        reflects=reflects,
    )


def read_desolidification(item: Item, build: BuildView) -> Iterator[Found]:
    yield sustained_power(item, build, "desolidification", affected_by=shorten(item.subject, MAX_NAME))
