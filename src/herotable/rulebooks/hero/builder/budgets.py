"""How many points a character has, and where it goes past them or past the caps."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from herotable.engine.game.builder import Account, Item
from herotable.rulebooks.hero.budget_options import CAMPAIGNS, Budget, usual_budget
from herotable.rulebooks.hero.builder.work import size_needed
from herotable.rulebooks.hero.building import ready_made
from herotable.rulebooks.hero.building.characteristics import Body
from herotable.rulebooks.hero.building.costs import Cost, costs_of, plain
from herotable.rulebooks.hero.building.deriving.sheet import rebuilt
from herotable.rulebooks.hero.character.build import SECTIONS, Build
from herotable.rulebooks.hero.character.characteristics import COMBAT_VALUES, MOVEMENT, PRIMARIES
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, attack_profiles
from herotable.rulebooks.hero.options import HeroRules

LEAST_MARTIAL_ARTS = 10


def budget_of(build: Build, rules: HeroRules | None) -> Budget:
    """The table's, or else the build's own, with the caps that usually go with that."""
    if rules and (budget := rules.budget(build.edition)).points is not None:
        return budget
    points = build.base_points + (build.complication_points if build.edition == 5 else 0)
    own = (points, build.complication_points) if points else (None, None)
    if rules:
        return budget._replace(points=own[0], complication_points=own[1])
    usual = (usual_budget(campaign, build.edition) for campaign in CAMPAIGNS)
    return next((budget for budget in usual if budget[:2] == own), Budget(*own))


def with_budget(build: Build, budget: Budget) -> Build:
    points, complications = budget.points or 0, budget.complication_points or 0
    base = max(0, points - complications) if build.edition == 5 else points
    return build.but(base_points=base, complication_points=complications)


@lru_cache(maxsize=256)
def account(sheet: Sheet, rules: HeroRules | None) -> Account:
    """With no budget, or no build, only experience is counted."""
    items = [Item(entry.name, entry.earned - entry.spent) for entry in sheet.ledger]
    if (build := sheet.build) and (budget := budget_of(build, rules)).points is not None:
        costs = costs_of(build)
        unmatched = max(0, (budget.complication_points or 0) - plain(costs.points("complications")))
        opening = [
            Item("The budget", budget.points),
            Item(f"{'Disadvantages' if build.edition == 5 else 'Complications'} not taken", -unmatched),
            Item("Experience", 0 if sheet.ledger else build.experience),
            Item("Built with", sum(entry.spent for entry in sheet.ledger) - plain(costs.total)),
        ]
        items = [*(item for item in opening if item.points), *items]
    return Account(round(sum(item.points for item in items), 2), tuple(items))


@lru_cache(maxsize=256)
def breaches(sheet: Sheet, rules: HeroRules, at_a_table: bool = True) -> tuple[str, ...]:
    table, build = rules if at_a_table else None, sheet.build
    if not build:
        return tuple(over_the_caps(sheet, rules, rules.budget(sheet.edition)))
    budget, costs = budget_of(build, table), costs_of(build)
    found, left, gear_is_free = [], account(sheet, table).left, not table or table.gear_is_free
    if budget.points is not None and left < 0:
        found.append(f"{-left:g} over budget, at {plain(costs.total)} points")
    if not gear_is_free and (gear := plain(costs.points("equipment"))) > max(0, left):
        found.append(f"Equipment worth {gear} points is not paid for")
    # The caps are on what points buy. Anyone may put on a mail shirt.
    unbought = gear_is_free and build.equipment and not sheet.edited
    bare = rebuilt(sheet, build.but(equipment=())) if unbought else sheet
    return (*found, *over_the_caps(bare, rules, budget), *_against_the_rules(build))


def damage_classes(profile: AttackProfile) -> int:
    return profile.blow.dice.classes(killing=profile.weapon.killing)


def over_the_caps(sheet: Sheet, rules: HeroRules, caps: Budget) -> Iterator[str]:
    """By its numbers, with its powers on. Of a framework's slots that start off, one is on at a time."""
    slots = frozenset(power.name for power in sheet.switchable if power.framework) & sheet.starts_off
    states = [sheet.totals(off) for off in (slots, *(slots - {name} for name in slots))]
    guards = [("PD", totals.guard("PD")) for totals in states] + [
        ("ED", totals.guard("ED")) for totals in states
    ]
    # Numbers that were changed by hand are no longer those of the build's powers.
    powers = _powers(sheet.build) if sheet.build and not sheet.edited else []
    measures = [
        (
            caps.most_active_points,
            [(int(p.active), f"{p.priced.name}: {p.active} Active Points") for p in powers],
        ),
        (
            caps.most_dc,
            [(n := damage_classes(p), f"{p.label}: {n} DC") for p in attack_profiles(sheet, rules)],
        ),
        (caps.most_cv, [(t.values[cv], f"{cv} {t.values[cv]}") for t in states for cv in COMBAT_VALUES]),
        (caps.most_spd, [(t.values["SPD"], f"SPD {t.values['SPD']}") for t in states]),
        (caps.most_defense, [(guard.total, f"{name} {guard.total}") for name, guard in guards]),
        (caps.most_resistant, [(g.resistant, f"Resistant {name} {g.resistant}") for name, g in guards]),
    ]
    for cap, values in measures:
        if cap is not None and (over := sorted({(-value, words) for value, words in values if value > cap})):
            more = f" and {len(over) - 3} more" * (len(over) > 3)
            yield f"{', '.join(words for _, words in over[:3])}{more} (the cap is {cap})"


def _powers(build: Build) -> list[Cost]:
    lines = (line for section in ("powers", "equipment") for line in costs_of(build).lines(section))
    # What a compound power's parts come to together is no one effect.
    powers = (part for line in lines if "group" not in line.priced.traits for part in line.parts or [line])
    return list(powers)


def _against_the_rules(build: Build) -> Iterator[str]:
    costs = costs_of(build)
    for line in costs.lines("powers"):
        if (bought := line.priced.bought).id == "MULTIPOWER" and size_needed(bought, build) > line.base:
            yield f"A slot of {line.priced.name} is larger than its reserve"
    if 0 < costs.points("martial_arts") < LEAST_MARTIAL_ARTS:
        yield f"Martial arts come to less than {LEAST_MARTIAL_ARTS} points"
    figured = (b for b in build.characteristics if b.id not in (*PRIMARIES, *MOVEMENT))
    if build.edition == 5 and sum(bought.levels < 0 for bought in figured) > 1:
        yield "More than one figured characteristic is sold back"


def doubts(sheet: Sheet) -> Iterator[str]:
    if not (build := sheet.build):
        yield "It was typed as final numbers, and is not costed"
        return
    if rebuilt(sheet, build).fingerprint != sheet.fingerprint:
        yield "Its numbers are not those that its points buy"
    if unlisted := [item for item in build.equipment if item not in ready_made.gear(build.edition)]:
        yield f"Equipment of its own design: {_some(item.name or item.id for item in unlisted)}"
    if Body(build).machine:
        yield "It is built as a vehicle, a base or a computer"
    if build.experience and not sheet.ledger:
        yield f"It brings {build.experience} points of experience"
    lines = (line for section in SECTIONS for line in costs_of(build).lines(section))
    if own := [name for line in lines for name in line.as_stated]:
        yield f"Priced by its player: {_some(own)}"


def _some(names: Iterable[str]) -> str:
    listed = list(dict.fromkeys(names))
    return ", ".join(listed[:5]) + " and more" * (len(listed) > 5)
