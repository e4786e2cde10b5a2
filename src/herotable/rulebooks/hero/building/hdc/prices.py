"""Active points. A file stores no prices, only what was bought."""

from math import ceil

from herotable.rulebooks.hero.building.hdc.items import Item, Node
from herotable.rulebooks.hero.character.characteristics import Edition

# Points for each level, in 5e and in 6e.
_PRICES = {
    "ENERGYBLAST": (5, 5), "HANDTOHANDATTACK": (5, 5), "HKA": (15, 15), "RKA": (15, 15),
    "EGOATTACK": (10, 10), "MINDCONTROL": (5, 5), "MENTALILLUSIONS": (5, 5), "TELEPATHY": (5, 5),
    "MINDSCAN": (5, 5), "FLASH": (3, 3), "DARKNESS": (5, 3), "ENTANGLE": (10, 10),
    "AID": (10, 6), "DRAIN": (10, 10), "HEALING": (10, 10), "TRANSFER": (15, 15), "SUPPRESS": (5, 5),
    "SUCCOR": (5, 5), "DISPEL": (3, 3), "ABSORPTION": (5, 1), "TRANSFORM": (15, 15),
    "TELEKINESIS": (1.5, 1.5), "CHANGEENVIRONMENT": (5, 0), "FORCEWALL": (2.5, 1.5), "STRETCHING": (5, 1),
    "DENSITYINCREASE": (5, 4), "GROWTH": (5, 0), "SHRINKING": (10, 6), "FINDWEAKNESS": (5, 5), "LUCK": (5, 5),
    "FORCEFIELD": (1, 1.5), "ARMOR": (1.5, 1.5), "DAMAGERESISTANCE": (0.5, 0.5), "KBRESISTANCE": (2, 1),
    "MENTALDEFENSE": (1, 1), "POWERDEFENSE": (1, 1), "FLASHDEFENSE": (1, 1), "LACKOFWEAKNESS": (1, 1),
    "COMBAT_LUCK": (6, 6), "ENHANCEDPERCEPTION": (2, 2), "DETECT": (1, 1), "TELESCOPIC": (1.5, 1.5),
    "FLIGHT": (2, 1), "RUNNING": (2, 1), "TELEPORTATION": (2, 1), "GLIDING": (1, 1), "SWIMMING": (1, 0.5),
    "LEAPING": (1, 0.5), "SWINGING": (1, 0.5), "TUNNELING": (5, 1),
    "STR": (1, 1), "DEX": (3, 2), "CON": (2, 1), "BODY": (2, 1), "INT": (1, 1), "EGO": (2, 1), "PRE": (1, 1),
    "COM": (0.5, 0.5), "OCV": (5, 5), "DCV": (5, 5), "OMCV": (3, 3), "DMCV": (3, 3), "SPD": (10, 10),
    "PD": (1, 1), "ED": (1, 1), "REC": (2, 1), "END": (0.5, 0.2), "STUN": (1, 0.5),
}  # fmt: skip
_BY_OPTION = {
    ("FLASH", "SIGHTGROUP"): (5, 5),
    ("DARKNESS", "SIGHTGROUP"): (10, 5),
    ("TRANSFORM", "COSMETIC"): (5, 3),
    ("TRANSFORM", "MINOR"): (10, 5),
    ("TRANSFORM", "MAJOR"): (15, 10),
    ("ENHANCEDPERCEPTION", "ALL"): (3, 3),
    **{
        ("REGENERATION", period): (points, points)
        for period, points in {
            "WEEK": 2, "DAY": 4, "6HOURS": 6, "HOUR": 8, "20MINUTES": 10, "5MINUTES": 12, "MINUTE": 14,
            "TURN": 16,
        }.items()
    },
}  # fmt: skip
# Sold in lots, as (points, levels) in each edition. Part of a lot costs a whole one.
_BY_THE_LOT = {
    "SUMMON": ((1, 5), (1, 5)),
    "MULTIFORM": ((1, 5), (1, 5)),
    "DUPLICATION": ((1, 5), (1, 5)),
    "CLINGING": ((1, 3), (1, 3)),
    "REFLECTION": ((2, 3), (2, 3)),
    "ENDURANCERESERVE": ((1, 10), (1, 4)),
    "ENDURANCERESERVEREC": ((1, 1), (2, 3)),
}
_ADVANTAGE_LEVELS = {
    "ARMORPIERCING": (0.5, 0.25),
    **dict.fromkeys(("PENETRATING", "EXPANDEDEFFECT"), (0.5, 0.5)),
    **dict.fromkeys(
        (
            "CUMULATIVE", "DIFFICULTTODISPEL", "HARDENED", "IMPENETRABLE", "INCREASEDMAXRANGE",
            "INCREASEDSTUNMULTIPLIER", "MEGASCALE", "NOTELEPORT",
        ),
        (0.25, 0.25),
    ),
}  # fmt: skip
# In 6e, the metres of each shape that +¼ buys. Each further +¼ doubles them.
_AREA_METRES = {"RADIUS": 4, "CONE": 8, "LINE": 16, "SURFACE": 2, "ANY": 2}
_FREE_EXPLOSION_LEVELS = {"CONE": 2, "LINE": 3}
# Some of their options, or their adders, have a value above 0, but only to lessen or multiply the limitation.
_ALWAYS_LIMITATIONS = (
    "ACTIVATIONROLL", "CONCENTRATION", "EXTRATIME", "FOCUS", "GESTURES", "INCANTATIONS", "REQUIRESASKILLROLL",
    "SIDEEFFECTS",
)  # fmt: skip
# Hero Designer's own exports prorate by Ranged too.
_DAMAGE_ADVANTAGES = {
    "AOE", "ARMORPIERCING", "AUTOFIRE", "AVAD", "AVLD", "BOECV", "CONTINUOUS", "CUMULATIVE", "DAMAGEOVERTIME",
    "DAMAGESHIELD", "DOESBODY", "DOESKB", "DOUBLEKB", "EXPLOSION", "INCREASEDSTUNMULTIPLIER", "NND",
    "PENETRATING", "RANGED", "STICKY", "TRANSDIMENSIONAL", "TRIGGER", "UNCONTROLLED", "UOO",
    "VARIABLEADVANTAGE", "VARIABLESFX",
}  # fmt: skip


def is_priced(item: Item) -> bool:
    """Whether its active points can be worked out: a flat price is in the file, a price a level is not."""
    flat = not item.levels or item.kind in ("CUSTOMPOWER", "NAKEDMODIFIER")
    return flat or item.kind in _PRICES or item.kind in _BY_THE_LOT or (item.kind, item.option) in _BY_OPTION


def active_points(item: Item, edition: Edition, without: tuple[str, ...] = ()) -> int:
    """With every advantage but those named. Halves round down."""
    counted = [modifier for modifier in item.modifiers if modifier.kind not in without]
    if item.kind == "NAKEDMODIFIER":
        # What is sold is the advantages themselves. The private ones are advantages on those.
        sold = _advantages(item, [each for each in item.modifiers if not each.says("PRIVATE")], edition)
        base, counted = item.levels * sold, [each for each in counted if each.says("PRIVATE")]
    else:
        base = base_points(item, edition)
    return max(0, int(base * (1 + _advantages(item, counted, edition)) + 0.49))


def base_points(item: Item, edition: Edition) -> float:
    # People cancel a power's price with a negative custom adder. It is no weaker for that.
    points = item.number("BASECOST") + sum(max(0, _adder_points(adder)) for adder in item.adders)
    if item.kind in _BY_THE_LOT:
        price, lot = _BY_THE_LOT[item.kind][edition - 5]
        return points + price * ceil((item.whole("POINTS") or item.levels) / lot)
    if item.kind == "FORCEWALL":
        size = item.number("LENGTHLEVELS") + item.number("HEIGHTLEVELS")
        points += size * (2 if edition == 5 else 1) + item.number("BODYLEVELS")
        points += 2 * item.number("WIDTHLEVELS")
    prices = _BY_OPTION.get((item.kind, item.option)) or _PRICES.get(item.kind, (0, 0))
    return points + item.levels * prices[edition - 5]


def damage_advantages(item: Item, edition: Edition) -> float:
    return _advantages(item, [each for each in item.modifiers if each.kind in _DAMAGE_ADVANTAGES], edition)


def limitations(item: Item, edition: Edition) -> float:
    """Their total, as a number above 0."""
    return sum(max(0, -modifier_value(modifier, edition)) for modifier in item.modifiers)


def modifier_value(modifier: Node, edition: Edition) -> float:
    """Above 0 for an advantage, below for a limitation."""
    if modifier.kind == "AOE" and edition == 6:
        return _sixth_edition_area(modifier)
    if modifier.kind in _ALWAYS_LIMITATIONS:
        return _limitation(modifier)
    value = modifier.number("BASECOST") + sum(map(_adder_points, modifier.adders))
    match modifier.kind:
        case "EXPLOSION":
            return value + 0.25 * max(0, modifier.levels - _FREE_EXPLOSION_LEVELS.get(modifier.option, 1))
        case "CHARGES" if not modifier.find("BOOSTABLE", "CONTINUING", "RECOVERABLE"):
            return min(value, 1)
        case "DAMAGEOVERTIME" if modifier.find("ONEDEFENSE") and (rolls := modifier.find("INCREMENTS")):
            once = modifier.find("ONEDEFENSE")
            return value + _adder_points(rolls) - (_adder_points(once) if once else 0)
    return value + modifier.levels * _ADVANTAGE_LEVELS.get(modifier.kind, (0, 0))[edition - 5]


def _advantages(item: Item, modifiers: list[Node], edition: Edition) -> float:
    total = 0.0
    for modifier in modifiers:
        total += max(0, modifier_value(modifier, edition))
        if modifier.kind == "REDUCEDEND" and item.find("AUTOFIRE"):
            total += modifier.number("BASECOST")
        if modifier.kind == "AUTOFIRE" and item.find("NND", "AVLD") and not modifier.find("ODDPOWER"):
            total += 1
    return total


def _limitation(modifier: Node) -> float:
    """A detail worth exactly 1, such as Throughout, doubles the limitation."""
    values = [_adder_points(detail) for detail in modifier.details]
    value = modifier.number("BASECOST") + sum(each for each in values if each != 1)
    return min(-0.25, value * 2 ** min(values.count(1), 2))


def _sixth_edition_area(area: Node) -> float:
    value = area.number("BASECOST") + 0.25 * (1 + _doublings(area.levels, _AREA_METRES.get(area.option, 4)))
    for adder in area.adders:
        in_metres = adder.kind in ("DOUBLEHEIGHT", "DOUBLEWIDTH")
        value += 0.25 * _doublings(adder.levels, 2) if in_metres else _adder_points(adder)
    return max(0.25, value)


def _doublings(wanted: int, start: int) -> int:
    return (max(wanted - 1, 0) // start).bit_length()


def _adder_points(adder: Node) -> float:
    step, price = adder.number("LVLVAL"), adder.number("LVLCOST")
    return adder.number("BASECOST") + (adder.levels * price / step if step >= 1 and price > 0 else 0)
