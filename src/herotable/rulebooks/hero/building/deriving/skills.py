"""Skills, and combat skill levels, whose reach a file gives only in free text."""

import re
from collections.abc import Iterator

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving.items import Item, shorten
from herotable.rulebooks.hero.building.deriving.names import skill_name, words
from herotable.rulebooks.hero.building.deriving.powers.attacks import AIMED, aimed_parts, thrown_name
from herotable.rulebooks.hero.building.deriving.view import BuildView
from herotable.rulebooks.hero.building.prices import flat_price
from herotable.rulebooks.hero.character.maneuvers import STANDARD
from herotable.rulebooks.hero.character.training import CombatLevels, Skill

_NO_ROLL = re.compile(r"LANGUAGES|CRAMMING|\w+_(FAMILIARITY|MANEUVER|SKILLS|LEVELS)|(RAPID|TWO)_\w+")
_BASED_ON = ("STR", "DEX", "CON", "INT", "EGO", "PRE", "COM")

NARROW = ("SINGLESINGLE", "SINGLE", "SINGLESTRIKE", "STRIKE", "TIGHT", "THREE", "MAGIC", "BROAD")
_COVERS = {"HTH": "close", "RANGED": "ranged", "MENTAL": "mental", "DECV": "mental"}
_ONLY = {"DCV": "dcv", "DECV": "dcv", "HTHDCV": "dcv", "TWODCV": "dcv", "TWOOCV": "ocv"}
_PLAIN = ("ALL", "OVERALL", "DCV", *_COVERS)

_MAX_TERMS = 20
_STANDARD_MANEUVERS = [how.name for how in STANDARD.values()]


def read_skill(item: Item, build: BuildView) -> Iterator[Skill]:
    custom = item.kind == "CUSTOMSKILL"
    unrolled = _NO_ROLL.fullmatch(item.kind) or "enhancer" in item.priced.traits
    if unrolled or item.says("LEVELSONLY") or (custom and item.whole("ROLL") <= 0):
        return
    based_on = item.text("CHARACTERISTIC").upper()
    if custom or based_on not in _BASED_ON:
        based_on = "none"
    levels = item.whole("ROLL") - 11 if custom else item.levels
    if item.says("FAMILIARITY"):
        points, levels = 1, 0
    elif item.says("PROFICIENCY"):
        points, levels = 2, -1 if based_on == "none" else 0
    else:
        points = 2 if based_on == "none" and levels <= 0 and flat_price(item.bought, item.listing) < 3 else 3
    yield item.entry(
        Skill, name=skill_name(item), characteristic=based_on, levels=levels, points=points, note=item.note()
    )


def read_levels(item: Item, build: BuildView) -> Iterator[CombatLevels]:
    """Combat, mental, overall, and those penalty levels that offset range or a placed shot."""
    penalty = _penalty(item)
    if item.levels < 1 or (item.kind == "PENALTY_SKILL_LEVELS" and not penalty):
        return
    if item.kind == "SKILL_LEVELS" and item.option != "OVERALL":
        return
    attacks, clear = _reach(item, build)
    if aimed_parts(item, build):
        item.take("FOCUS")  # They go wherever their weapon does.
    name = item.given_name or f"Levels with {item.option_text.removeprefix('with ') or 'attacks'}"
    yield item.entry(
        CombatLevels,
        name=shorten(f"{name} ({penalty})" if penalty else name, MAX_NAME),
        count=item.levels,
        cost=2 if penalty else _cost(item),
        covers="ranged" if penalty == "range" else _covers(item),
        attacks=attacks,
        only=penalty or _ONLY.get(item.option, "any"),
        note=item.note("" if clear else f"which attacks these cover is the GM's call: {item.option_text}"),
    )


def _cost(item: Item) -> int:
    """The points for one level. A breadth that the catalogue lacks costs what all combat does."""
    listed = item.listing and item.listing.options.get(item.option)
    return int((listed or item.book.abilities["COMBAT_LEVELS"].options["ALL"]).level_price)


def _penalty(item: Item) -> str:
    says = " ".join((item.heading(), item.own_name)).lower()
    if item.kind != "PENALTY_SKILL_LEVELS":
        return ""
    return "range" if re.search(r"\brange\b|\br ?mod", says) else "location" if "location" in says else ""


def _covers(item: Item) -> str:
    if item.kind == "MENTAL_COMBAT_LEVELS":
        return "mental"
    if item.option == "HTHDCV":
        return "ranged" if "ranged" in item.option_text.lower() else "close"
    return _COVERS.get(item.option, "all")


def _reach(item: Item, build: BuildView) -> tuple[list[str], bool]:
    """The attacks and maneuvers that the levels are for (none means any), and whether that is certain."""
    if own := aimed_parts(item, build):
        return _names(own), True
    if item.option == "MARTIAL":
        return _names(build.all_of("MANEUVER")), True
    if item.option not in NARROW or (item.kind, item.option) == ("MENTAL_COMBAT_LEVELS", "BROAD"):
        return [], item.option in (*_PLAIN, "HTHDCV", "BROAD")
    weapons = [other for other in build.items if other.kind in AIMED]
    # Foundry's users list the attacks as custom adders.
    listed = [adder for adder in item.adders if adder.kind == "ADDER"][:_MAX_TERMS]
    terms = [adder.alias for adder in listed] or re.split(r"[,;/&]| and | or ", item.option_text)[:_MAX_TERMS]
    matches = [_matching(term, weapons) for term in terms if words(term)]
    for adder in listed:
        adder.taken = bool(_matching(adder.alias, weapons))
    return list(dict.fromkeys(name for names in matches for name in names)), bool(matches) and all(matches)


def _matching(term: str, weapons: list[Item]) -> list[str]:
    """What `Battle Axe`, `swords` or a framework's name refers to. An exact name is taken alone."""
    wanted = words(term)
    if wanted in ({"martial", "art"}, {"martial", "maneuver"}):
        return _names([weapon for weapon in weapons if weapon.kind == "MANEUVER"])
    exact = [name for name in _STANDARD_MANEUVERS if words(name) == wanted]
    exact += _names([weapon for weapon in weapons if words(weapon.name) == wanted])
    if exact or not wanted:
        return exact
    return _names(
        [
            weapon
            for weapon in weapons
            if wanted <= words(weapon.name) or (weapon.group and wanted <= words(weapon.group.name))
        ]
    )


def _names(weapons: list[Item]) -> list[str]:
    return list(
        dict.fromkeys(name for weapon in weapons for name in (weapon.name, thrown_name(weapon)) if name)
    )
