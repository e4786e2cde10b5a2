"""A sheet laid out for people: its numbers, its sections and any remarks."""

from collections.abc import Iterator, Mapping

from herotable.engine.game.display import Appraisal, Section, Stat
from herotable.rulebooks.hero.character.characteristics import MOVEMENT, lift_kg
from herotable.rulebooks.hero.character.entries import Boost
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat.attack_profile import attack_profiles
from herotable.rulebooks.hero.dice.blow import Blow
from herotable.rulebooks.hero.display.sheet_costs import cost_facts, cost_remarks, cost_sections, points_stat
from herotable.rulebooks.hero.display.sheet_facts import (
    characteristics_of,
    facts_of,
    left_to_the_gm,
    tells_in_a_fight,
)
from herotable.rulebooks.hero.display.sheet_rows import (
    attack_row,
    defense_details,
    defense_gives,
    levels_rows,
    listed,
    location_rows,
    maneuver_row,
    manual_row,
    power_rows,
    supply_rows,
    switching,
    trait_rows,
)
from herotable.rulebooks.hero.fight.speed import PHASES
from herotable.rulebooks.hero.fight.state import Fighter
from herotable.rulebooks.hero.moves.attack_details import in_units
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, ROLLED_CHARACTERISTICS, talents

FOR_THE_GM, BACKGROUND = "For the GM to apply", "Background"
ROLLS = "Characteristic rolls"
TABS = {ROLLS: "Stats", "Defenses": "Stats", "Traits": "Stats", "Skills": "Skills", BACKGROUND: "Skills"}
"""The rest go under "Powers"."""
ON_EVERY_SHEET = ("Attacks", "Defenses", "Martial maneuvers", "Combat skill levels", "Skills")
"""A blank sheet has room for these, whether or not the character that it is modelled on has any."""


def appraise(sheet: Sheet, rules: HeroRules) -> Appraisal:
    """Every well-formed sheet is allowed, whatever it costs."""
    edition = f"{sheet.edition}th edition"
    return Appraisal(
        tagline=f"{sheet.concept}; {edition}" if sheet.concept else edition,
        stats=(
            *(Stat(label, _in_units(value, rules)) for label, value in _stats(sheet, rules)),
            points_stat(sheet),
        ),
        sections=tuple(
            _measured(section, rules)._replace(tab=TABS.get(section.title, "Powers"))
            for section in _sections(sheet, rules)
            if section.rows or section.title in ON_EVERY_SHEET
        )
        + cost_sections(sheet),
        facts=facts_of(sheet) | cost_facts(sheet),
        remarks=(*_remarks(sheet, rules), *cost_remarks(sheet)),
    )


def _measured(section: Section, rules: HeroRules) -> Section:
    """Names, and what the sheet's author wrote for the GM, stay as they are."""
    if section.title in (FOR_THE_GM, BACKGROUND):
        return section
    rows = ((name, *(_in_units(cell, rules) for cell in cells)) for name, *cells in section.rows)
    return section._replace(rows=tuple(rows))


def _in_units(cell: int | str, rules: HeroRules) -> int | str:
    return cell if isinstance(cell, int) else in_units(cell, rules)


def _remarks(sheet: Sheet, rules: HeroRules) -> Iterator[str]:
    if left := _not_automated(sheet):
        things = "1 thing is" if left == 1 else f"{left} things are"
        yield f"{things} not automated. See “{FOR_THE_GM}” on the sheet."
    if rules.track_end and sheet.strength_per_end not in (0, rules.strength_per_end):
        yield (
            f"In its own campaign, {sheet.strength_per_end} STR costs 1 END. "
            f"Here the house rule “STR for each END” is {rules.strength_per_end}."
        )


def _not_automated(sheet: Sheet) -> int:
    """Extra damage is a tick box, and needs nothing of the GM."""
    return sum(tells_in_a_fight(entry) and not entry.extra_dc for entry in left_to_the_gm(sheet))


def _stats(sheet: Sheet, rules: HeroRules) -> Iterator[Stat]:
    renamed = dict(zip(("OMCV", "DMCV"), rules.cv_names(True), strict=True))
    totals = sheet.totals()
    for name in characteristics_of(sheet):
        bought, total = sheet.bought[name], totals.values[name]
        if name in MOVEMENT:
            if total:
                yield Stat(name.title(), f"{total} m")
        elif name in ("PD", "ED"):
            guard = totals.guard("PD" if name == "PD" else "ED")
            yield Stat(
                name, f"{guard.total} ({guard.resistant} resistant)" if guard.resistant else guard.total
            )
        else:
            label = renamed.get(name, name)
            yield Stat(label, total if total == bought else f"{total} ({bought} without powers)")
        if name == "SPD" and total:
            yield Stat("Phases", listed(*PHASES[total]))
    yield Stat("Lift", _weight(lift_kg(totals.values["STR"])))


def _weight(kg: float) -> str:
    return (
        f"{kg:,.0f} kg" if kg < 10_000 else f"{kg / 1000:,.3g} t" if kg < 999_500 else f"{kg / 10**6:.3g} kt"
    )


def _rolled(blows: Mapping[str, Blow]) -> dict[str, str]:
    return {name: _typed(blow) for name, blow in blows.items() if not (blow.dice.empty or blow.standard)}


def _typed(blow: Blow) -> str:
    """As `HeroChecks.free_roll` reads it."""
    multiplier = f" x{blow.stun_multiplier:+}" if blow.stun_multiplier else ""
    return blow.dice.written + (f"K{multiplier}" if blow.killing else "")


def _sections(sheet: Sheet, rules: HeroRules) -> Iterator[Section]:
    every = attack_profiles(sheet, rules)
    profiles = [profile for profile in every if not profile.declared.martial]
    known, written = talents(Fighter.alone(sheet)), RESOLUTIONS[rules.resolution].written
    rolls = tuple((name, written(known[name])) for name in (*ROLLED_CHARACTERISTICS, "Perception"))
    yield Section(ROLLS, ("Characteristic", "Roll"), rolls)
    yield Section(
        "Attacks",
        ("Attack", "Dice", "Effect", "END", "Details"),
        tuple(map(attack_row, profiles)),
        dice=_rolled({profile.label: profile.blow for profile in profiles}),
    )
    yield Section(
        "Powers",
        ("Power", "Effect", "END", "Details"),
        tuple(power_rows(sheet)),
        dice={name: a.damage.written for name, a in sheet.attacks_by_name.items() if not a.damage.empty},
    )
    yield Section("Frameworks and reserves", ("Name", "Holds", "For"), tuple(supply_rows(sheet)))
    yield Section(
        "Defenses",
        ("Defense", "Gives", "Details"),
        tuple((defense.name, defense_gives(defense), defense_details(defense)) for defense in sheet.defenses),
    )
    yield Section(
        "Characteristics from powers and equipment",
        ("Power", "Gives", "Details"),
        tuple(map(_boost_row, sheet.boosts)),
    )
    yield Section(
        "Martial maneuvers",
        ("Maneuver", "OCV", "DCV", "Effect"),
        tuple(map(maneuver_row, sheet.maneuvers)),
        dice=_rolled({p.declared.martial: p.blow for p in every if p.declared.martial}),
    )
    yield Section("Combat skill levels", ("Levels", "Count", "For"), tuple(levels_rows(sheet)))
    yield Section(
        "Skills",
        ("Skill", "Roll"),
        tuple((name, written(known[name])) for name in sheet.skills_by_name),
    )
    yield Section("Traits", ("Trait", "Effect"), tuple(trait_rows(sheet)))
    if rules.hit_locations and not sheet.no_hit_locations:
        columns = (
            "Roll",
            "Location",
            "To hit",
            "STUNx",
            "N STUN",
            "BODYx",
            "PD (resistant)",
            "ED (resistant)",
        )
        yield Section("Hit locations", columns, tuple(location_rows(sheet)))
    left = list(left_to_the_gm(sheet))
    yield Section(
        FOR_THE_GM,
        ("Ability", "Dice", "What"),
        tuple(manual_row(entry) for entry in left if tells_in_a_fight(entry) and not entry.extra_dc),
        dice={entry.name: entry.damage.written for entry in left if entry.damage and not entry.damage.empty},
    )
    yield Section(
        BACKGROUND,
        ("Ability", "What"),
        tuple(manual_row(entry)[::2] for entry in left if not tells_in_a_fight(entry)),
    )


def _boost_row(boost: Boost) -> tuple[str, str, str]:
    details = listed(
        boost.end_times not in (None, 1) and f"×{boost.end_times:g} END to move",
        boost.doubles_weight and f"weight ×{2.0**boost.doubles_weight:g}",
        boost.position_shift and "Position Shift",
        *switching(boost),
    )
    return boost.name, f"{boost.amount:+} {boost.characteristic}", details
