"""How an attack is aimed: its range, its area and its combat values."""

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving.items import Item, Node, shorten
from herotable.rulebooks.hero.building.deriving.view import BuildView, Fields
from herotable.rulebooks.hero.building.prices import first_number
from herotable.rulebooks.hero.character.characteristics import share, throw_metres

LINE_OF_SIGHT = -1
PASSING = {
    "affects_desolid": "AFFECTSDESOLID",
    "affects_physical": "AFFECTSPHYSICALWORLD",
    "indirect": "INDIRECT",
}
_WEAPON_KILOGRAMS = 1
_SELECTIVE = {"SELECTIVETARGET": "selective", "NONSELECTIVETARGET": "nonselective", "ACCURATE": "accurate"}
# Whether it is aimed with OMCV, and at what.
_COMBAT_VALUES = {
    "NONMENTALDMCV": (False, "DMCV"),
    "NONMENTALOMCV": (True, "DCV"),
    "NONMENTALOMCVDMCV": (True, "usual"),
    "MENTALDCV": (True, "DCV"),
}


def take_ranged(item: Item) -> bool:
    if "ranged" in item.priced.traits:
        item.take("RANGED")
        return not item.take("NORANGE")
    ranged = item.find("RANGED", "RANGEBASEDONSTR")
    if ranged:
        ranged.taken = ranged.option in ("", "RANGED") and ranged.kind == "RANGED"
    return ranged is not None


def thrown(item: Item) -> Node | None:
    """Its Range Based On STR."""
    return next((each for each in item.modifiers if "RANGEBASEDONSTR" in (each.kind, each.option)), None)


def take_reach(item: Item, build: BuildView) -> Fields:
    return {
        **item.flags(**PASSING),
        **_range(item, build),
        "area": take_area(item, build, item.priced.active_in_play(without=("AOE",))),
        **_combat_values(item),
    }


def _range(item: Item, build: BuildView) -> Fields:
    by_ego = item.find("BOECV")
    unmodified = item.take("NORANGEMODIFIER") or (by_ego and not by_ego.take("RANGEMODSAPPLY"))
    metres = 0
    if item.take("LOS"):
        metres = LINE_OF_SIGHT
    elif by_strength := thrown(item):
        by_strength.taken = True
        metres = min(10**7, max(2, throw_metres(build.bought()["STR"], _WEAPON_KILOGRAMS)))
    elif limited := item.take("LIMITEDRANGE"):
        stated = first_number(" ".join(limited.texts()))
        metres, limited.explained = stated * build.metres if stated else 20, True
    elif further := item.take("INCREASEDMAXRANGE"):
        points = item.priced.active_in_play() if build.edition == 5 else item.priced.strength
        metres = min(
            10**7, int(10 * points) * (5 if build.edition == 5 else 2) ** min(max(further.levels, 1), 9)
        )
    return {"max_range": metres, "no_range_modifier": bool(unmodified) or metres == LINE_OF_SIGHT}


def _combat_values(item: Item) -> Fields:
    if alternate := item.take_option("ACV", *_COMBAT_VALUES):
        mental, target = _COMBAT_VALUES[alternate]
        return {"mental_cv": mental, "target_cv": target}
    if by_ego := item.find("BOECV"):
        # Only damage can be turned against Mental Defense.
        by_ego.taken = by_ego.option != "MENTAL" or "damage" in item.priced.traits
    return {"mental_cv": by_ego is not None}


def take_area(item: Item, build: BuildView, points: int) -> str:
    """In the words that the map reads, such as `32 m line, 4 m wide`. In 5e its size follows `points`."""
    area = item.take("AOE")
    if not area:
        explosion = item.take("EXPLOSION")
        shape = f"{explosion.option.lower()} " if explosion and explosion.option in ("CONE", "LINE") else ""
        return f'{shape}explosion, {max(1, explosion.levels)}" a die' if explosion else ""
    if "constant" not in item.priced.traits and not item.find("CONTINUOUS", "UNCONTROLLED", "DAMAGEOVERTIME"):
        area.explain("MOBILE")  # It is gone before it could be moved.
    size, width = (
        (area.levels, area.take_levels("DOUBLEWIDTH"))
        if build.edition == 6
        else _fifth_edition_size(area, points)
    )
    unit = " m" if build.edition == 6 else '"'
    shape = "thin cone" if area.take("THINCONE") else area.option.lower() or "area"
    if area.option in ("HEX", "ANY"):
        shape = f"{size} hexes" if size > 1 else "one hex"
    elif size:
        shape = f"{size}{unit} {shape}"
    chosen = area.take(*_SELECTIVE)
    parts = (
        shape,
        width and f"{width * build.metres} m wide",
        chosen and _SELECTIVE[chosen.kind],
        area.take("EXPLOSION") and "explosion",
    )
    return shorten(", ".join(str(part) for part in parts if part), MAX_NAME)


def _fifth_edition_size(area: Node, points: int) -> tuple[int, int]:
    """In inches or hexes."""
    sizes = {"HEX": 1, "CONE": 1 + share(points, 5), "LINE": share(2 * points, 5)}
    longer, wider = area.take("DOUBLEAREA", "DOUBLELENGTH"), area.take("DOUBLEWIDTH")
    size = sizes.get(area.option, max(1, share(points, 10)))
    return size * _doubled(longer), _doubled(wider) if wider else 0


def _doubled(adder: Node | None) -> int:
    return 1 << min(max(adder.levels, 0), 12) if adder else 1
