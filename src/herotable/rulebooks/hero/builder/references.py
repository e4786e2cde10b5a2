"""Where one ability names another, or a characteristic, it is picked from a list."""

import re
from collections.abc import Iterable, Iterator

from herotable.engine.game.builder import Choice, Control, Edited, Switch, Words
from herotable.rulebooks.hero.builder.offers import fits_in
from herotable.rulebooks.hero.builder.work import Spot
from herotable.rulebooks.hero.building.buying import buy
from herotable.rulebooks.hero.building.deriving.skills import NARROW
from herotable.rulebooks.hero.building.deriving.view import BuildView
from herotable.rulebooks.hero.catalogue import Entry
from herotable.rulebooks.hero.character.build import Bought

SPECIAL_EFFECTS = (
    "Air", "Chemical", "Cold", "Cosmic", "Darkness", "Earth", "Electricity", "Fire", "Force", "Gravity",
    "Light", "Magic", "Magnetism", "Psionic", "Radiation", "Sonic", "Technology", "Water",
)  # fmt: skip
_END_FROM = "END from "
_LEVELS = ("COMBAT_LEVELS", "MENTAL_COMBAT_LEVELS", "PENALTY_SKILL_LEVELS")


def subject_controls(spot: Spot, entry: Entry) -> list[Control]:
    """Nothing, if its subject is free text."""
    if entry.id == "TRANSFER":
        taken, *given = re.split(r"\s*(?:-+>|→|\bto\b)\s*", spot.bought.subject, maxsplit=1)
        both = [taken, given[0] if given else taken]
        return [_affected(spot, label, both, index, " → ") for index, label in enumerate(("Takes", "Gives"))]
    if "adjustment" in entry.traits:
        return list(_affects(spot, entry))
    choices = {
        "LINKED": lambda: _other_powers(spot),
        "NAKEDMODIFIER": lambda: ["STR", *_other_powers(spot)],
        "REQUIRESASKILLROLL": lambda: [
            item.name for item in BuildView(spot.build).items if item.category == "skill"
        ],
    }
    if entry.id in choices:
        return [_subject(spot, entry, ["", *choices[entry.id]()])]
    return [_subject(spot, entry, entry.subjects)] if entry.subjects else []


def _listed(names: Iterable[str], blank: str = "Choose one") -> dict[str, str]:
    return {name: name or blank for name in names}


def _subject(spot: Spot, entry: Entry, names: Iterable[str]) -> Choice:
    choices = _listed(names)
    # A file links by a number of its own, and has the name as the option's words.
    now = (
        spot.bought.subject
        or (spot.bought.option_label if entry.id == "LINKED" else "")
        or next(iter(choices))
    )

    def choose(name: str) -> Edited:
        chosen = spot.but(subject=name).with_attributes(LINKED_ID="")
        return (chosen.but(option_label="") if entry.id == "LINKED" else chosen).done()

    return Choice(f"{spot.name} subject", entry.asks, now, choose, choices | _listed([now]))


def _powers(spot: Spot) -> list[Spot]:
    root = spot._replace(path=())
    return [its for section in ("powers", "equipment") for its in root.within(section).abilities()]


def _other_powers(spot: Spot) -> list[str]:
    others = (its for its in _powers(spot) if its.path != spot.path[: len(its.path)])
    return [its.cost.priced.name for its in others if not its.cost.priced.traits & {"group", "part"}]


def _affects(spot: Spot, entry: Entry) -> Iterator[Control]:
    names = [name.strip() for name in spot.bought.subject.split(",") if name.strip()]
    several = spot.bought.find("EXPANDEDEFFECT", "VARIABLEEFFECT")
    slots = [*names, ""] if several or not names else names
    for index in range(len(slots)):
        yield _affected(spot, "And" if index else entry.asks, slots, index, ", ")


def _affected(spot: Spot, label: str, names: list[str], index: int, joint: str) -> Choice:
    def choose(name: str) -> Edited:
        return spot.but(subject=joint.join(filter(None, [*names[:index], name, *names[index + 1 :]]))).done()

    choices = _listed([*_adjustable(spot), names[index]], "Nothing more" if index else "Choose one")
    return Choice(f"{spot.name} subject {index}", label, names[index], choose, choices)


def _adjustable(spot: Spot) -> list[str]:
    characteristics = (
        entry.id for entry in spot.book.of_kind("characteristic") if "machine" not in entry.traits
    )
    marks = {"attack", "defense", "movement", "constant"}
    powers = sorted(entry.name for entry in spot.book.of_kind("power") if entry.traits & marks)
    simplified = ["Simplified"] if spot.bought.id == "HEALING" else []
    return ["", *simplified, *characteristics, *_other_powers(spot), *powers, *SPECIAL_EFFECTS]


def name_control(spot: Spot) -> Words:
    """Whatever refers to a power by its name follows it."""

    def rename(name: str) -> Edited:
        old, renamed = spot.cost.priced.name, spot.but(name=name)
        if old in _other_powers(spot):
            return renamed.done()
        new, build = renamed.cost.priced.name, renamed.build
        sections = ("skills", "powers", "equipment")
        followed = {s: tuple(_following(one, old, new) for one in getattr(build, s)) for s in sections}
        return renamed.with_build(build.but(**followed)).done()

    return Words(f"{spot.name} name", "Name", spot.bought.name, rename)


def _following(bought: Bought, old: str, new: str) -> Bought:
    changes: dict[str, object] = {}
    # A Drain of Flight is of anyone's, so it does not follow the character's own.
    if bought.id in ("LINKED", "NAKEDMODIFIER", "AID", "SUCCOR", "ABSORPTION"):
        changes["subject"] = ", ".join(new if name == old else name for name in bought.subject.split(", "))
    if bought.id in _LEVELS and old in (names := _covered(bought)):
        changes["option_label"] = _covering(new if name == old else name for name in names)
    if bought.comments.endswith(_END_FROM + old):
        changes["comments"] = bought.comments.removesuffix(old) + new
    for inner in ("modifiers", "parts"):
        if listed := getattr(bought, inner):
            changes[inner] = tuple(_following(one, old, new) for one in listed)
    return bought.but(**changes) if changes else bought


def _covered(levels: Bought) -> list[str]:
    return list(filter(None, levels.option_label.removeprefix("with ").split(", ")))


def _covering(names: Iterable[str]) -> str:
    return f"with {listed}" if (listed := ", ".join(names)) else ""


def attacks_covered(spot: Spot) -> Iterator[Control]:
    """For levels with one attack or a group: which."""
    if spot.bought.id not in _LEVELS or spot.bought.option not in NARROW:
        return
    covered, root = _covered(spot.bought), spot._replace(path=())
    owned = (its.cost.priced for its in (*_powers(spot), *root.within("martial_arts").abilities()))
    attacks = (p.name for p in owned if "attack" in p.traits or (p.entry and "EFFECT" in p.entry.attributes))

    def switch(name: str) -> Switch:
        def set(on: bool) -> Edited:
            others = (
                [] if spot.bought.option.startswith("SINGLE") else [one for one in covered if one != name]
            )
            return spot.but(option_label=_covering([*others, *[name] * on])).done()

        return Switch(f"{spot.name} with {name}", name, name in covered, set)

    yield from map(switch, dict.fromkeys((*attacks, "Strike", "Grab", "Block", *covered)))


def placing_controls(spot: Spot) -> Iterator[Control]:
    """A power's framework, the kind of slot that it is, and where its END comes from."""
    priced, bought = spot.cost.priced, spot.bought
    holder = priced.holder
    if "group" not in priced.traits and not (holder and "group" not in holder.traits):
        yield _framework(spot)
    if holder and holder.bought.id == "MULTIPOWER":
        yield Choice(
            f"{spot.name} slot",
            "Slot",
            "No" if bought.says("ULTRA_SLOT", "no") else "",
            lambda flag: spot.with_attributes(ULTRA_SLOT=flag).done(),
            {"": "Fixed", "No": "Variable, at twice the cost"},
        )
    if priced.end and (view := BuildView(spot.build)).all_of("ENDURANCERESERVE"):
        yield _reserve(spot, view)
    if "attack" in priced.traits:
        effect = bought.attributes.get("SFX", "")
        yield Choice(
            f"{spot.name} effect",
            "Special effect",
            effect,
            lambda name: spot.with_attributes(SFX=name).done(),
            _listed(["", *SPECIAL_EFFECTS, effect], "None"),
        )


def _reserve(spot: Spot, view: BuildView) -> Choice:
    bought, names = spot.bought, [reserve.name for reserve in view.all_of("ENDURANCERESERVE")]
    item = next(item for item in view.items if item.bought is bought)

    def choose(name: str) -> Edited:
        # A power draws on the first reserve, unless its comments name another.
        kept = (part for part in bought.comments.split("; ") if not part.startswith(_END_FROM))
        comments = "; ".join(filter(None, [*kept, "" if name in ("", names[0]) else _END_FROM + name]))
        return spot.but(comments=comments).with_attributes(USE_END_RESERVE=name and "Yes").done()

    now = view.reserve_for(item) if bought.says("USE_END_RESERVE") else ""
    return Choice(f"{spot.name} reserve", "END from", now, choose, _listed(["", *names], "The character"))


def _framework(spot: Spot) -> Choice:
    section, entry = spot._replace(path=spot.path[:1]), spot.cost.priced.entry
    now = str(spot.path[1]) if spot.path[2:] else ""
    groups = (its for its in section.each() if "group" in its.cost.priced.traits)
    fitting = [its for its in groups if str(its.path[1]) == now or not entry or fits_in(entry, its.bought.id)]
    kinds = (
        kind for kind in spot.book.of_kind("framework") if kind.id in ("MULTIPOWER", "ELEMENTAL_CONTROL")
    )
    choices = {"": "None"} | {str(its.path[1]): its.cost.priced.name for its in fitting}
    choices |= {kind.id: f"A new {kind.name}" for kind in kinds if not entry or fits_in(entry, kind.id)}

    def move(to: str) -> Edited:
        if to == now:
            return spot.done()
        rest = section.with_build(spot.replaced().build)
        if to.isdecimal():
            # Taking a power from before the framework moves that up.
            rest = rest.within(int(to) - (not now and int(spot.path[1]) < int(to)), "parts")
        elif to:
            rest = rest.added(buy(spot.book.abilities[to], spot.book)).within("parts")
        moved = rest.added(spot.bought)
        return moved.done(moved.name)

    return Choice(f"{spot.name} framework", "Framework", now, move, choices)
