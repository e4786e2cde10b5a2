"""What has no rule in a fight. It is shown on the sheet, and is nothing that the GM has to apply."""

import re

from herotable.rulebooks.hero.building.deriving.items import Item
from herotable.rulebooks.hero.building.deriving.powers.senses import TARGETING
from herotable.rulebooks.hero.character.characteristics import CHARACTERISTICS

_SECTIONS = ("skills", "perks", "complications")
_TELLS_IN_A_FIGHT = re.compile(
    r"(AUTOFIRE|DEFENSE|PENALTY|RAPID|TWO)_\w+|ENRAGED|SUSCEPTIBILITY|VULNERABILITY"
)
_POWERS = {
    "CLAIRSENTIENCE", "EXTRADIMENSIONALMOVEMENT", "EXTRALIMBS", "FIXEDLOCATION", "FLOATINGLOCATION", "FTL",
    "LIFESUPPORT", "MINDLINK", "SHAPESHIFT", "WEAPON_ELEMENT",
}  # fmt: skip
# Those of the senses that the catalogue lacks.
_SENSES = {
    "ADJACENT", "ADJACENTFIXED", "CONCEALED", "DIMENSIONALALL", "DIMENSIONALGROUP", "DIMENSIONALSINGLE",
    "NRAYPERCEPTION", "PARTIALLYPENETRATIVE", "PENETRATIVE", "TRANSMIT",
}  # fmt: skip
_TALENTS = {
    "ABSOLUTE_RANGE_SENSE", "ABSOLUTE_TIME_SENSE", "ANIMALFRIENDSHIP", "BEASTSPEECH", "BUMP_OF_DIRECTION",
    "DIVINEFAVOR", "DOUBLE_JOINTED", "EIDETIC_MEMORY", "FTLPILOT", "LATENTPSIONIC", "LIGHTNING_CALCULATOR",
    "LIGHTSLEEP", "MAGESIGHT", "PERFECT_PITCH", "RAPIDHEALING", "RESISTANCE", "SIMULATE_DEATH", "SKILLMASTER",
    "SPEED_READING", "TRACKLESSSTRIDE", "UNIVERSAL_TRANSLATOR",
}  # fmt: skip
_WEATHER = ("TEMPERATURE", "TEMPERATUREINCREASE", "LONG")
_DEFENSE_LEVELS = ("PDLEVELS", "EDLEVELS", "MDLEVELS", "POWDLEVELS", "FDLEVELS")


def is_background(item: Item) -> bool:
    """So is a power bought with nothing in it, such as +0 STR. Anything unknown is taken to matter."""
    if item.section in _SECTIONS or item.category == "skill":
        return not _TELLS_IN_A_FIGHT.fullmatch(item.kind)
    match item.kind:
        case "IMAGES":
            return item.find("ONLYTOCREATELIGHT") is not None
        case "CHANGEENVIRONMENT":
            return all(adder.kind in _WEATHER for adder in item.adders)
        case "CUSTOMPOWER":
            aimed = item.text("TARGET").upper() not in ("SELFONLY", "N/A")
            return not (aimed or item.says("DOESDAMAGE"))
        case "ARMOR" | "FORCEFIELD" | "DAMAGERESISTANCE":
            return not (item.levels or item.adders or any(map(item.number, _DEFENSE_LEVELS)))
        case "DAMAGENEGATION":
            return not any(adder.levels for adder in item.adders)
        case "NAKEDMODIFIER" | "DIFFERINGMODIFIER":
            return not item.modifiers
        case kind if kind in CHARACTERISTICS:
            return not item.levels
    sense = "sense" in item.priced.traits and item.kind not in (*TARGETING, "ENHANCEDPERCEPTION")
    return (sense or item.kind in _POWERS | _SENSES | _TALENTS) and not item.find("TARGETINGSENSE")
