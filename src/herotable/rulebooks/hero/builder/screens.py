"""The builder's screens: a start, five tabs, an ability, and a list to buy from."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from herotable.engine.game.builder import (
    Button,
    Choice,
    Control,
    Edited,
    Group,
    Link,
    Screen,
    Stepper,
    Switch,
    Words,
)
from herotable.rulebooks.hero.budget_options import CAMPAIGNS, Budget, usual_budget
from herotable.rulebooks.hero.builder import details, offers, references
from herotable.rulebooks.hero.builder.budgets import budget_of, with_budget
from herotable.rulebooks.hero.builder.work import MAX_CONCEPT, Spot, Work
from herotable.rulebooks.hero.building import ready_made
from herotable.rulebooks.hero.building.characteristics import Body, with_values
from herotable.rulebooks.hero.building.costs import costs_of, plain
from herotable.rulebooks.hero.building.writeups.wording import line_of, modifier_words
from herotable.rulebooks.hero.catalogue import Entry
from herotable.rulebooks.hero.character.build import Build, Section
from herotable.rulebooks.hero.character.characteristics import MAX_SPD, MOVEMENT, PRIMARIES
from herotable.rulebooks.hero.options import HeroRules

_TABS: dict[str, tuple[Section, ...]] = {
    "characteristics": ("characteristics",),
    "powers": ("powers", "equipment"),
    "skills": ("skills", "martial_arts", "talents", "perks"),
    "complications": ("complications",),
}
_ONE = {
    "powers": "a power",
    "equipment": "equipment",
    "skills": "a skill",
    "martial_arts": "a maneuver",
    "talents": "a talent",
    "perks": "a perk",
    "complications": "a complication",
}
_PARTS = {"MULTIPOWER": "slot", "ELEMENTAL_CONTROL": "slot", "VPP": "power", "COMPOUNDPOWER": "part"}


def screen(work: Work, rules: HeroRules | None, at: str) -> Screen:
    if not work.build:
        return _start(work, rules)
    root = Spot(work, work.build)
    if at in _TABS:
        groups = _characteristics(root) if at == "characteristics" else _sections(root, _TABS[at], rules)
        return Screen(at, _title(at, root.build), list(groups), _tabs(root))
    if not (spot := spot_at(root, at.removesuffix(".+"))):
        tab = _tab_of(at.partition(".")[0])
        return screen(work, rules, tab) if tab else Screen("", "About", _about(root, rules), _tabs(root))
    return _ability(spot) if isinstance(spot.path[-1], int) else _list(spot)


def spot_at(root: Spot, name: str) -> Spot | None:
    """An ability, or one of the lists that can be bought into."""
    spot = root.within(*(int(step) if step.isdecimal() else step for step in name[:200].split(".")))
    lists, ends_in_list = spot.path[2::2], len(spot.path) % 2
    through = lists[:-1] if ends_in_list and lists[-1:] == ("modifiers",) else lists
    if spot.path[0] in _ONE and all(step == "parts" for step in through):
        with suppress(IndexError, ValueError):
            if all(isinstance(step, int) for step in spot.path[1::2]):
                _ = spot.listed if ends_in_list else spot.bought
                return spot
    return None


def _tab_of(section: str) -> str:
    return next((tab for tab, sections in _TABS.items() if section in sections), "")


def _title(section: str, build: Build) -> str:
    fifth = (section, build.edition) == ("complications", 5)
    return "Disadvantages" if fifth else section.replace("_", " ").capitalize()


def _tabs(root: Spot) -> list[Link]:
    costs = costs_of(root.build)
    tabs = [Link("", "About")]
    for tab, sections in _TABS.items():
        points = sum(plain(costs.points(section)) for section in sections if section != "equipment")
        label = "Stats" if tab == "characteristics" else _title(tab, root.build)
        tabs.append(Link(tab, label, cost=f"{points:g}"))
    return tabs


def _start(work: Work, rules: HeroRules | None) -> Screen:
    editions: tuple[Literal[5, 6], ...] = (rules.edition,) if rules else (6, 5)
    groups = [Group(f"{edition}th edition", list(_starts(work, rules, edition))) for edition in editions]
    return Screen("", "Start from a template", groups)


def _starts(work: Work, rules: HeroRules | None, edition: Literal[5, 6]) -> Iterator[Button]:
    """At a table, the templates that were made for the nearest budget come first."""
    table = rules.budget(edition) if rules else Budget()

    def start(name: str, label: str, build: Build, concept: str = "") -> Button:
        begun = work.but(build=with_budget(build, table) if table.points else build, concept=concept)
        cost = str(plain(costs_of(build).total) or "")
        return Button(name, label, lambda: Edited(begun, ""), note=concept, cost=cost)

    usual = table if table.points else usual_budget("superheroic", edition)
    templates = [(one, one.build) for one in ready_made.templates() if one.build and one.edition == edition]
    templates.sort(key=lambda one: abs((budget_of(one[1], None).points or 0) - (usual.points or 0)))
    yield from (start(f"{edition} {one.name}", one.name, build, one.concept) for one, build in templates)
    blank = Build(edition=edition, maxima=bool(rules and rules.gear_is_free and table.points))
    yield start(str(edition), "From nothing", with_budget(blank, usual))


def _about(root: Spot, rules: HeroRules | None) -> list[Group]:
    work, build = root.work, root.build

    def set(**fields: object) -> Edited:
        return root.with_build(build.but(**fields)).done()

    who = [
        Words("name", "Name", work.name, lambda text: Edited(work.but(name=text))),
        Words("concept", "Concept", work.concept, lambda text: Edited(work.but(concept=text)), MAX_CONCEPT),
    ]
    rare: list[Control] = [
        Switch(
            "maxima",
            "Normal characteristic maxima",
            build.maxima,
            lambda on: set(maxima=on),
            note="Above them a point costs double, as in most heroic games",
        ),
        Switch("minor", "Mook or normal", work.minor, lambda on: Edited(work.but(minor=on))),
    ]
    if rules:
        return [Group("", who, folded=rare)]
    rare.insert(0, Stepper("experience", "Experience", build.experience, lambda n: set(experience=n)))
    return [Group("", [*who, _budget(root)], folded=rare)]


def _budget(root: Spot) -> Choice:
    own = budget_of(root.build, None)
    budgets = {str(campaign): usual_budget(campaign, root.build.edition) for campaign in CAMPAIGNS}
    now = next((name for name, budget in budgets.items() if budget[:2] == own[:2]), "its own")
    budgets.setdefault(now, own)
    choices = {
        name: f"{name.capitalize()}: {b.points}" if b.points else "None" for name, b in budgets.items()
    }

    def choose(name: str) -> Edited:
        return root.with_build(with_budget(root.build, budgets[name])).done()

    return Choice("budget", "Budget", now, choose, choices)


def _characteristics(root: Spot) -> Iterator[Group]:
    build, body = root.build, Body(root.build)
    values = body.bought()
    costs = {cost.priced.bought.id: cost.cost for cost in costs_of(build).sections["characteristics"]}

    def stepper(entry: Entry) -> Stepper:
        metres = body.metres if entry.id in MOVEMENT else 1
        step = entry.level_price.denominator  # So that no tap buys a part of a point.

        def set(value: int) -> Edited:
            return root.with_build(with_values(build, {entry.id: value * metres})).done()

        price = f"{plain(entry.level_price * step)} for +{step}{entry.unit if entry.id in MOVEMENT else ''}"
        cost = str(plain(costs[entry.id])) if costs.get(entry.id) else ""
        value = values[entry.id] // metres
        high = MAX_SPD if entry.id == "SPD" else 999
        return Stepper(
            entry.id, entry.name, value, set, min(value, 0), max(value, high), step, note=price, cost=cost
        )

    sold = [entry for entry in root.book.of_kind("characteristic") if entry.id in values]
    yield Group("", [stepper(entry) for entry in sold if entry.id in PRIMARIES])
    rest = [stepper(entry) for entry in sold if entry.id not in (*PRIMARIES, *MOVEMENT)]
    yield Group("Figured" if build.edition == 5 else "In a fight", rest)
    yield Group("Movement", [stepper(entry) for entry in sold if entry.id in MOVEMENT])


def _sections(root: Spot, sections: tuple[Section, ...], rules: HeroRules | None) -> Iterator[Group]:
    costs = costs_of(root.build)
    for section in sections:
        among = root.within(section)
        if section == "equipment" and rules and not rules.gear_is_free and not among.listed:
            continue
        one = "a disadvantage" if (section, root.build.edition) == ("complications", 5) else _ONE[section]
        lines = [*_lines(among), Link(f"{section}.+", f"Add {one}", adds=True)]
        points = "no points" if section == "equipment" else str(plain(costs.points(section)))
        yield Group(_title(section, root.build), lines, points)


def _lines(among: Spot, inset: bool = False) -> Iterator[Link]:
    for spot in among.each():
        yield _line(spot, inset)
        if spot.cost.members:
            yield from _lines(spot.within("parts"), inset=True)


def _line(spot: Spot, inset: bool = False) -> Link:
    cost, name = spot.cost, spot.bought.name
    words = line_of(cost.priced, Body(spot.build).bought() if spot.section == "skills" else None)
    label, note = (name, words.removeprefix(name).lstrip(": ")) if name else (words, "")
    return Link(spot.name, label, note=note, cost=str(plain(cost.cost)), inset=inset)


def _ability(spot: Spot) -> Screen:
    priced = spot.cost.priced
    up = spot.out(2).name if spot.path[2:] else _tab_of(spot.section)
    is_power = spot.section in ("powers", "equipment")
    main = [*details.main_controls(spot, priced.entry), *_skill_controls(spot)]
    more = list(details.optional_controls(spot, priced.entry))
    if "categories" in priced.traits or (more and not main):  # Its adders are all that there is to it.
        main, more = [*main, *more], []
    if is_power and "part" not in priced.traits:
        main = [references.name_control(spot), *main, *references.placing_controls(spot)]
    groups = [Group("", main, folded=more)]
    if covered := list(references.attacks_covered(spot)):
        groups.append(Group("With which attacks", covered))
    word = _PARTS.get(priced.bought.id, "skill" if spot.section == "skills" else "part")
    lines = list(_lines(spot.within("parts")))
    if "group" in priced.traits or priced.bought.id == "COMPOUNDPOWER":
        lines.append(Link(f"{spot.name}.parts.+", f"Add a {word}", adds=True))
    if lines:
        groups.append(Group(f"{word.capitalize()}s", lines))
    groups += (_modifier(its, spot) for its in spot.within("modifiers").each())
    if offers.modifiers_for(spot):
        groups.append(
            Group("", [Link(f"{spot.name}.modifiers.+", "Add an advantage or a limitation", adds=True)])
        )
    remove = Button(
        f"{spot.name} remove {priced.bought.id}", f"Remove {priced.name}", lambda: spot.replaced().done(up)
    )
    topic = priced.entry.name if priced.entry and priced.entry.kind != "characteristic" else ""
    return Screen(spot.name, priced.name, groups, up=up, line=_line(spot), remove=remove, topic=topic)


def _skill_controls(spot: Spot) -> Iterator[Control]:
    bought, entry = spot.bought, spot.cost.priced.entry

    def flag(attribute: str, label: str, word: str = "Yes") -> Switch:
        def set(on: bool) -> Edited:
            return spot.with_attributes(**{attribute: word * on}).done()

        is_on = bought.attributes.get(attribute, "").lower() not in ("", "no", "general")
        return Switch(f"{spot.name} {attribute}", label, is_on, set)

    if entry and "background" in entry.traits:
        yield flag("CHARACTERISTIC", "Based on a characteristic, for 1 more", "INT")
    if entry and "CHARACTERISTIC" in entry.attributes:
        yield flag("FAMILIARITY", "Only a familiarity: 8-, for 1")
    if bought.id == "LANGUAGES":
        yield flag("NATIVE_TONGUE", "Native")


def _modifier(spot: Spot, ability: Spot) -> Group:
    priced, entry = ability.cost.priced, spot.book.modifiers.get(spot.bought.id)
    name = entry.name if entry else spot.bought.label or spot.bought.id
    remove = Button(f"{spot.name} remove {spot.bought.id}", f"Remove {name}", lambda: spot.replaced().done())
    return Group(
        modifier_words(spot.bought, priced),
        list(details.main_controls(spot, entry, priced.entry)),
        folded=list(details.optional_controls(spot, entry)),
        remove=None if entry and "required" in entry.traits else remove,
    )


def _list(among: Spot) -> Screen:
    at, holder = f"{among.name}.+", among.out(1)
    if among.path[-1] == "modifiers":
        title = f"Modify {holder.cost.priced.name}"
        return Screen(at, title, offers.modifiers(among), up=holder.name, searchable=True)
    title = f"Add to {holder.cost.priced.name}" if holder.path else _title(among.section, among.build)
    return Screen(
        at, title, offers.abilities(among), up=holder.name or _tab_of(among.section), searchable=True
    )
