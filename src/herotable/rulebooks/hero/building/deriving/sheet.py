"""A build as a `Sheet`. Each thing bought is automated, or else kept for the GM."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, get_args, get_origin

from herotable.engine.errors import Malformed
from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.characteristics import Body
from herotable.rulebooks.hero.building.deriving import manual, martial, skills
from herotable.rulebooks.hero.building.deriving.items import Item, Unfit, shorten
from herotable.rulebooks.hero.building.deriving.limitations import condition
from herotable.rulebooks.hero.building.deriving.powers import (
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
from herotable.rulebooks.hero.building.deriving.view import BuildView, Found, Reader, Trait
from herotable.rulebooks.hero.building.priced import FRAMEWORKS
from herotable.rulebooks.hero.character.build import Build, parse_number
from herotable.rulebooks.hero.character.characteristics import (
    CHARACTERISTICS,
    MAX_SPD,
    MAX_VALUE,
    METRES_PER_INCH,
    REACHES,
    base_values,
)
from herotable.rulebooks.hero.character.entries import Defense, Manual, Switchable
from herotable.rulebooks.hero.character.limits import Framework, Reserve
from herotable.rulebooks.hero.character.sheet import Sheet

READERS: dict[str, Reader] = {
    **dict.fromkeys(attacks.EFFECTS, attacks.read_attack),
    **dict.fromkeys((*CHARACTERISTICS, *REACHES), boosts.read_boost),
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
    get_args(field.annotation)[0]: name
    for name, field in Sheet.model_fields.items()
    if get_origin(field.annotation) is tuple
}
"""The sheet's list for each kind of entry."""


def derive(build: Build, /, **own: object) -> Sheet:
    """The sheet that carries this build. `own` are its `name`, and any other fields that no build decides."""
    sheet = Sheet.parse(_numbers(build) | own | {"build": build})
    return sheet.but(derived=sheet.fingerprint)


def rebuilt(sheet: Sheet, build: Build) -> Sheet:
    """The same character with this build. Any numbers that were changed by hand give way to it."""
    return derive(build, **{name: getattr(sheet, name) for name in Sheet.UNBOUGHT})


def refreshed(sheet: Sheet) -> Sheet:
    """With all that is automated today. One that was changed by hand is never touched."""
    with suppress(Malformed):
        if sheet.build and not sheet.edited:
            return rebuilt(sheet, sheet.build)
    return sheet


def _numbers(stored: Build) -> dict[str, Any]:
    build = BuildView(stored)
    fields: dict[str, Any] = {"edition": build.edition, "characteristics": _written(stored, build)}
    entries = (
        *_read_speed(build),
        *_read_items(build),
        *(Framework(name=name, kind="unified", points=0) for name in dict.fromkeys(build.unified.values())),
        *_read_machine(build),
        *_read_weight(stored),
        *_read_campaign(stored),
    )
    for found in entries:
        if not isinstance(found, Trait):
            fields.setdefault(_LISTS.get(type(found), "powers"), []).append(found)
        else:
            fields[found.field] = traits.combine(found, fields.get(found.field))
    reserves: dict[str, Reserve] = {}
    for part in fields.get("reserves", ()):
        if (whole := reserves.setdefault(part.name, part)) is not part:
            reserves[part.name] = whole.but(
                end=whole.end or part.end, rec=min(MAX_VALUE, whole.rec + part.rec)
            )
    return fields | {"reserves": list(reserves.values())}


def _written(stored: Build, build: BuildView) -> dict[str, int]:
    """Characteristics at their base stay blank, so that they follow when someone edits DEX or STR."""
    apart = {name for name, item in build.characteristics.items() if _is_a_power(item)}
    own = tuple(each.but(levels=0) if each.id in apart else each for each in stored.characteristics)
    values = Body(stored.but(characteristics=own)).bought() if apart else build.bought()
    values["SPD"] = min(values["SPD"], MAX_SPD)
    free = base_values(build.edition, values)
    return {name: value for name, value in values.items() if value != free.get(name)}


def _is_a_power(item: Item) -> bool:
    """Whether the levels bought of a characteristic can be lost, or leave the figured ones alone."""
    limited = item.find("FOCUS", "NOFIGURED", "OIHID") or any(map(condition, item.modifiers))
    raised = item.kind in CHARACTERISTICS and item.levels > 0 and not item.says("ADD_MODIFIERS_TO_BASE")
    return bool(limited and raised)


def _read_items(build: BuildView) -> Iterator[Found]:
    # Entries with one name switch together, so two powers that share a name must be told apart.
    switches: dict[str, list[Item]] = {}
    for item in (*build.characteristics.values(), *build.items):
        for found in read_item(item, build):
            if isinstance(found, Switchable):
                namesakes = switches.setdefault(found.name, [])
                if item.outermost not in namesakes:
                    namesakes.append(item.outermost)
                if len(namesakes) > 1:
                    found = found.but(name=f"{shorten(found.name, MAX_NAME - 7)} ({len(namesakes)})")
            yield found


def read_item(item: Item, build: BuildView) -> list[Found]:
    if item.kind in WRAPPERS:
        return list(manual.read_wrapper(item, build))
    if item.section == "characteristics":
        return list(_read_characteristic(item, build))
    reader = READERS.get(item.kind, skills.read_skill if item.category == "skill" else None)
    if not reader and item.find("TARGETINGSENSE"):
        reader = senses.read_targeting_sense
    if item.kind in attacks.SHIELDS and item.find("DAMAGESHIELD"):
        reader = partial(attacks.read_as_shield, reader=READERS[item.kind])
    try:
        if reader and item.priced.end is not None and (found := list(reader(item, build))):
            return [*found, *manual.read_asides(item)]
        # A reader that comes to nothing may still have taken details, so the GM's entry starts afresh.
        return list(manual.read_manual(item.afresh(), build))
    except Unfit:
        return [manual.read_unfit(item.afresh())]


def _read_characteristic(item: Item, build: BuildView) -> Iterator[Found]:
    """Its modifiers, or all of one that a custom template added."""
    if item.kind not in (*CHARACTERISTICS, "DEF"):
        yield item.entry(Manual, note=item.note(f"{item.levels:+} levels", whole=True), background=True)
        return
    if _is_a_power(item):
        yield from boosts.read_boost(item, build)
    elif item.kind in ("PD", "ED") and (toughened := list(defenses.read_toughened(item, build))):
        yield from toughened
    else:
        yield from item.for_the_gm()
    yield from manual.read_asides(item)


def _read_speed(build: BuildView) -> Iterator[Found]:
    if (speed := build.bought()["SPD"]) > MAX_SPD:
        yield Manual(name="SPD", note=f"Bought to {speed}, but the speed chart stops at {MAX_SPD}.")


def _read_machine(build: BuildView) -> Iterator[Found]:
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


def _read_weight(build: Build) -> Iterator[Found]:
    pounds = parse_number(build.about.get("WEIGHT", ""), "WEIGHT", "The character")
    if (kilograms := pounds / POUNDS_PER_KILOGRAM) >= 1:
        yield Trait("weight", round(kilograms))


def _read_campaign(build: Build) -> Iterator[Found]:
    strength, points = (
        int(parse_number(build.campaign.get(rule, ""), rule, "The campaign"))
        for rule in ("STRAPPEREND", "APPEREND")
    )
    if 0 < strength <= MAX_VALUE:
        yield Trait("strength_per_end", strength)
    if points not in (0, 10):
        note = f"Powers cost 1 END for each {points} points. This sheet has 1 for each 10."
        yield Manual(name="Campaign rule", note=note)
