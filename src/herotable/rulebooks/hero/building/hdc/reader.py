"""A Hero Designer file as a `Sheet`. Each thing bought is automated, or else kept for the GM."""

from collections.abc import Iterator
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.hdc import manual, martial, skills
from herotable.rulebooks.hero.building.hdc.build import Build, Found, Reader, Trait
from herotable.rulebooks.hero.building.hdc.document import parse_document
from herotable.rulebooks.hero.building.hdc.items import FRAMEWORKS, Item, Node, Unfit, shorten
from herotable.rulebooks.hero.building.hdc.powers import (
    adjustments,
    attacks,
    boosts,
    defenses,
    forms,
    guards,
    hindering,
    naked,
    senses,
    supplies,
    traits,
)
from herotable.rulebooks.hero.character.characteristics import (
    CHARACTERISTICS,
    MAX_SPD,
    MAX_VALUE,
    METRES_PER_INCH,
    base_values,
)
from herotable.rulebooks.hero.character.entries import (
    Attack,
    Boost,
    CombatLevels,
    Defense,
    Manual,
    MartialManeuver,
    Skill,
    Switchable,
    Vulnerability,
)
from herotable.rulebooks.hero.character.limits import Framework, Reserve
from herotable.rulebooks.hero.character.sheet import Sheet

READERS: dict[str, Reader] = {
    **dict.fromkeys(attacks.EFFECTS, attacks.read_attack),
    **dict.fromkeys(CHARACTERISTICS, boosts.read_boost),
    **dict.fromkeys(traits.TRAITS, traits.read_trait),
    **dict.fromkeys(("ARMOR", "FORCEFIELD", "DAMAGERESISTANCE"), defenses.read_armor),
    **dict.fromkeys(("MENTALDEFENSE", "POWERDEFENSE", "FLASHDEFENSE"), defenses.read_single_defense),
    **dict.fromkeys(
        ("COMBAT_LEVELS", "MENTAL_COMBAT_LEVELS", "PENALTY_SKILL_LEVELS", "SKILL_LEVELS"), skills.read_levels
    ),
    **dict.fromkeys(FRAMEWORKS, supplies.read_framework),
    **dict.fromkeys(("ENDURANCERESERVE", "ENDURANCERESERVEREC"), supplies.read_reserve),
    **dict.fromkeys(senses.TARGETING, senses.read_targeting_sense),
    **dict.fromkeys(("AID", "SUCCOR"), adjustments.read_aid),
    **dict.fromkeys(("DRAIN", "SUPPRESS"), adjustments.read_drain),
    "TRANSFER": adjustments.read_transfer,
    "DISPEL": adjustments.read_dispel,
    "HEALING": adjustments.read_healing,
    "REGENERATION": adjustments.read_regeneration,
    "ABSORPTION": adjustments.read_absorption,
    "ENTANGLE": hindering.read_entangle,
    "FLASH": hindering.read_flash,
    "DARKNESS": hindering.read_darkness,
    "INVISIBILITY": hindering.read_invisibility,
    "TELEKINESIS": hindering.read_telekinesis,
    "CHANGEENVIRONMENT": hindering.read_environment,
    "FORCEWALL": guards.read_barrier,
    **dict.fromkeys(("MISSILEDEFLECTION", "REFLECTION"), guards.read_deflection),
    "DESOLIDIFICATION": guards.read_desolidification,
    "TRANSFORM": forms.read_transform,
    "SUMMON": forms.read_summon,
    "DUPLICATION": forms.read_duplication,
    "MULTIFORM": forms.read_multiform,
    "NAKEDMODIFIER": naked.read_naked_advantage,
    "DEF": defenses.read_hull,
    "COMBAT_LUCK": defenses.read_combat_luck,
    "DAMAGEREDUCTION": defenses.read_reduction,
    "DAMAGENEGATION": defenses.read_negation,
    "KBRESISTANCE": defenses.read_knockback_resistance,
    "VULNERABILITY": defenses.read_vulnerability,
    "DENSITYINCREASE": boosts.read_density,
    "GROWTH": boosts.read_growth,
    "SHRINKING": boosts.read_shrinking,
    "MANEUVER": martial.read_maneuver,
}

POUNDS_PER_KILOGRAM = 2.20462
WRAPPERS = ("LIST", "COMPOUNDPOWER")

_LISTS = {
    Attack: "attacks",
    Defense: "defenses",
    Boost: "boosts",
    MartialManeuver: "maneuvers",
    CombatLevels: "levels",
    Skill: "skills",
    Vulnerability: "vulnerabilities",
    Framework: "frameworks",
    Reserve: "reserves",
    Manual: "manual",
}


def read_hdc(data: bytes) -> Sheet:
    """The character in a `.hdc` file. A file that cannot be read raises `Malformed`, with the cause."""
    root = parse_document(data)
    build = Build.of(root)
    fields: dict[str, Any] = {
        "name": _name(root),
        "edition": build.edition,
        "characteristics": _written(build),
    }
    entries = (
        *_read_characteristics(build),
        *_read_items(build),
        *supplies.read_unified(build),
        *_read_machine(build),
        *_read_weight(root),
        *_read_campaign(root),
    )
    for found in entries:
        if not isinstance(found, Trait):
            fields.setdefault(_LISTS.get(type(found), "powers"), []).append(found)
        else:
            fields[found.field] = traits.combine(found, fields.get(found.field))
    if parts := fields.get("reserves"):
        sums = {name: min(MAX_VALUE, sum(getattr(part, name) for part in parts)) for name in ("end", "rec")}
        fields["reserves"] = [parts[0].but(**sums)]
    return Sheet.parse(fields)


def _name(root: Element) -> str:
    names = (
        Node(info).text(attribute)
        for info in root.iterfind("CHARACTER_INFO")
        for attribute in ("CHARACTER_NAME", "ALTERNATE_IDENTITIES")
    )
    return shorten(next(filter(None, names), "Unnamed character"), MAX_NAME)


def _written(build: Build) -> dict[str, int]:
    """Characteristics at their base stay blank, so that they follow when someone edits DEX or STR."""
    values = build.bought()
    values["SPD"] = min(values["SPD"], MAX_SPD)
    free = base_values(build.edition, values)
    return {name: value for name, value in values.items() if value != free.get(name)}


def _read_items(build: Build) -> Iterator[Found]:
    # Entries with one name switch together, so two powers that share a name must be told apart.
    switches: dict[str, list[Item]] = {}
    for item in build.items:
        for found in read_item(item, build):
            if isinstance(found, Switchable):
                namesakes = switches.setdefault(found.name, [])
                if item.outermost not in namesakes:
                    namesakes.append(item.outermost)
                if len(namesakes) > 1:
                    found = found.but(name=f"{shorten(found.name, MAX_NAME - 7)} ({len(namesakes)})")
            yield found


def read_item(item: Item, build: Build) -> list[Found]:
    if item.kind in WRAPPERS:
        return list(manual.read_wrapper(item, build))
    reader = READERS.get(item.kind, skills.read_skill if item.element.tag == "SKILL" else None)
    if not reader and item.find("TARGETINGSENSE"):
        reader = senses.read_targeting_sense
    if item.kind in attacks.SHIELDS and item.find("DAMAGESHIELD"):
        reader = partial(attacks.read_as_shield, reader=READERS[item.kind])
    try:
        if reader and (found := list(reader(item, build))):
            return [*found, *manual.read_asides(item)]
        # A reader that comes to nothing may still have taken details, so the GM's entry starts afresh.
        return list(manual.read_manual(item.afresh(), build))
    except Unfit:
        return [manual.read_unfit(item.afresh())]


def _read_characteristics(build: Build) -> Iterator[Found]:
    """Their modifiers, and any that a custom template added."""
    for name, item in build.characteristics.items():
        if name not in (*CHARACTERISTICS, "DEF"):
            yield item.entry(Manual, note=item.note(f"{item.levels:+} levels", whole=True), background=True)
            continue
        if name in ("PD", "ED") and (toughened := list(defenses.read_toughened(item, build))):
            yield from toughened
        elif item.note():
            yield item.entry(Manual, note=item.note())
        yield from manual.read_asides(item)
    if (speed := build.bought()["SPD"]) > MAX_SPD:
        yield Manual(name="SPD", note=f"Bought to {speed}, but the speed chart stops at {MAX_SPD}.")


def _read_machine(build: Build) -> Iterator[Found]:
    if not build.machine:
        return
    yield Trait("automaton", "takes no stun")
    yield Trait("does_not_bleed", True)
    yield Trait("no_hit_locations", True)
    if not build.computer:
        values = build.bought()
        hull = {"name": "Hull" if build.vehicle else "Walls", "pd": values["PD"], "ed": values["ED"]}
        knockback = METRES_PER_INCH * max(build.levels("SIZE"), 0)
        yield Defense.parse(hull | {"converts": True, "knockback_resistance": knockback})


def _read_weight(root: Element) -> Iterator[Found]:
    for info in map(Node, root.findall("CHARACTER_INFO")[:1]):
        if 1 <= (kilograms := info.number("WEIGHT") / POUNDS_PER_KILOGRAM) <= 10**9:
            yield Trait("weight", round(kilograms))


def _read_campaign(root: Element) -> Iterator[Found]:
    for rules in map(Node, root.findall("RULES")[:1]):
        if 0 < (strength := rules.whole("STRAPPEREND")) <= MAX_VALUE:
            yield Trait("strength_per_end", strength)
        if (points := rules.whole("APPEREND")) not in (0, 10):
            note = f"Powers cost 1 END for each {points} points. This sheet has 1 for each 10."
            yield Manual(name="Campaign rule", note=note)
