"""Whether anything that was bought is silently ignored.

python benchmarks/hdc_ignored.py FOLDER

It takes each modifier and adder out of each ability and characteristic in turn, and gives each option another
value. Then the sheet must play differently, or name that detail as left to the GM, or else the detail must be
one of those that have no effect in play. A change of price alone does not count. It reads the folder's .hdc
files, and the abilities in its costs.json if it has one. It fails if anything is ignored.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from defusedxml.ElementTree import fromstring

from herotable.cli.output import say
from herotable.rulebooks.hero import menu  # noqa: F401  (It loads the kinds of power.)
from herotable.rulebooks.hero.building.deriving.items import NO_EFFECT, Item
from herotable.rulebooks.hero.building.deriving.limitations import is_standing_effect, segments, typed_minimum
from herotable.rulebooks.hero.building.deriving.powers.supplies import is_restricted_use
from herotable.rulebooks.hero.building.deriving.sheet import WRAPPERS, read_item
from herotable.rulebooks.hero.building.deriving.switches import OUTLASTS_A_FIGHT
from herotable.rulebooks.hero.building.deriving.view import BuildView, Trait
from herotable.rulebooks.hero.building.hdc.document import parse_document
from herotable.rulebooks.hero.building.hdc.importing import build_from
from herotable.rulebooks.hero.catalogue import Entry
from herotable.rulebooks.hero.character.build import Bought, Build
from herotable.rulebooks.hero.character.characteristics import CHARACTERISTICS
from herotable.rulebooks.hero.character.entries import Manual

PLAYED, NAMED, IDLE, IGNORED = "Changes play", "Named for the GM", "No effect in play", "Ignored"
PRICES: Any = {"active_points": True, "limits": {"real_cost", "dispel_points"}}
ABOUT_END = ("REDUCEDEND", "INCREASEDEND", "COSTSEND", "CHARGES")
ONLY_A_PRICE = (
    "ADDER", "ATTACK", "CONTROLCOST", "HANDTOHANDATTACK", "ODDPOWER", "INDIRECT =", "LIMITEDPOWER =",
    "SIDEEFFECTS =",
)  # fmt: skip
"""With the importer's own `NO_EFFECT`, the details that do nothing in play. `=` stands for any option."""
Ids = tuple[str, ...]


def variants(bought: Bought, entry: Entry | None, item: Item) -> Iterator[tuple[Ids, list[Bought]]]:
    """Each detail's ids, with the ability as it would be without that detail, or with its other options."""
    if bought.option and entry and (others := [id for id in entry.options if id != bought.option]):
        tried = dict.fromkeys((others[0], others[len(others) // 2], others[-1]))
        yield (f"={bought.option}",), [bought.but(option=id, option_label="") for id in tried]
    for field in ("adders", "modifiers"):
        details: tuple[Bought, ...] = getattr(bought, field)
        known = (
            item.book.modifiers if field == "modifiers" else entry.adders_with(bought.option) if entry else {}
        )
        for n, detail in enumerate(details):
            twins = [each for each in details if (each.id, each.label) != (detail.id, detail.label)]
            yield (detail.id,), [bought.but(**{field: twins})]
            for path, changed in variants(detail, known.get(detail.id), item):
                swapped = [bought.but(**{field: (*details[:n], each, *details[n + 1 :])}) for each in changed]
                yield (detail.id, *path), swapped


class Reading(NamedTuple):
    plays: list[object]
    notes: list[str]
    """What the GM is told to apply."""


def reading(item: Item, bought: Bought, build: BuildView, *, end: bool) -> Reading:
    """What comes of `bought` in an item's place. Any advantage raises END, so that counts only with `end`."""
    stand_in = Item(item.priced.beside(bought, None), item.group, item.whole_power)
    view = copy(build)
    view.items = [stand_in if each is item else each for each in build.items]
    found = Reading([], [])
    for entry in read_item(stand_in, view):
        if isinstance(entry, Trait):
            found.plays.append(entry)
        elif not (isinstance(entry, Manual) and entry.background):
            fields = entry.model_dump(exclude=PRICES | ({} if end else {"end": True}), exclude_defaults=True)
            found.notes.extend(filter(None, [fields.pop("note", "")]))
            if fields := {name: value for name, value in fields.items() if value != {} and name != "name"}:
                found.plays.append(fields)
    return found


def verdicts(build: Build) -> Iterator[tuple[str, str]]:
    """What becomes of each detail of each ability, those from its framework or list among them."""
    view = BuildView(build)
    for item in (*view.characteristics.values(), *view.items):
        if item.kind in WRAPPERS:
            continue
        whole = item.bought.but(modifiers=item.priced.modifiers)
        as_bought = {end: reading(item, whole, view, end=end) for end in (False, True)}
        for ids, others in variants(whole, item.listing, item):
            end = ids[0] in ABOUT_END
            now, readings = as_bought[end], [reading(item, other, view, end=end) for other in others]
            if any(other.plays != now.plays for other in readings):
                verdict = PLAYED
            elif any(other.notes != now.notes for other in readings):
                verdict = NAMED
            else:
                # A characteristic is in play even if it leaves no entry.
                background = not (any(now) or (item.kind in CHARACTERISTICS and item.levels))
                verdict = IDLE if background or is_idle(item, ids, view) else IGNORED
            yield " ".join((item.kind, *ids)), verdict


def is_idle(item: Item, ids: Ids, build: BuildView) -> bool:
    """Whether a detail does nothing on any ability, or has nothing to do on this one."""
    if any(id in NO_EFFECT for id in ids) or re.sub("=.*", "=", " ".join(ids)).endswith(ONLY_A_PRICE):
        return True
    traits, detail = item.priced.traits, item.find(ids[0])
    match ids[0]:
        case _ if "sense" in traits:  # No rule asks how finely a sense perceives.
            return ids[0] != "ENHANCEDPERCEPTION"
        case _ if (
            "RESERVE" in item.kind and detail and is_restricted_use(detail)
        ):  # Powers name their reserve.
            return True
        case "SIDEEFFECTS":  # One that is always there, and only describes its owner.
            return is_standing_effect(item)
        case "CHARGES" if detail and item.inherits(detail):  # Its framework counts them.
            return True
        case "CHARGES":  # Fuel that outlasts a fight.
            return bool(detail and (tank := detail.find("CONTINUING")) and segments(tank) >= OUTLASTS_A_FIGHT)
        case "MODIFIER":  # A STR Minimum that is met.
            return any(0 < typed_minimum(each) <= build.bought()["STR"] for each in item.modifiers)
        case "FOCUS":  # Levels go with their weapon, and a pool's Focus with its powers.
            return bool(item.category == "skill" and item.whole_power) or item.kind == "VPP"
        case "REDUCEDEND":  # Half of 1 END is 1.
            return item.priced.end == 1
    return is_implied(item, ids)


def is_implied(item: Item, ids: Ids) -> bool:
    """Whether a detail only says what the power is already."""
    traits = item.priced.traits
    lasting = {"persistent", "movement"} & traits or item.kind == "ABSORPTION" or item.find("REGENEXTRATIME")
    implied = {
        item.option: len(ids) == 1,
        **dict.fromkeys(("ALWAYSON", "PERSISTENT"), lasting),
        "SELFONLY": item.find("REGENEXTRATIME"),
        "AOE": item.kind == "DARKNESS",
        "IMPENETRABLE": item.kind == "COMBAT_LUCK",
        "RANGED": "ranged" in traits,
        "CONTINUOUS": item.find("DAMAGESHIELD"),
        "STRMINIMUM": ids[-1] == "CANNOTADD" and "strength" not in traits,
    }
    return bool(implied.get(ids[0]))


def builds(folder: Path) -> Iterator[Build]:
    for file in sorted(folder.glob("*.[hH][dD][cC]")):
        yield build_from(parse_document(file.read_bytes()))
    listed = folder / "costs.json"
    for case in json.loads(listed.read_text(encoding="utf-8")) if listed.exists() else ():
        if "xml" in case:
            template = case.get("template") or f"builtIn.Superheroic{'6E' * (case['edition'] == 6)}.hdt"
            section = case.get("section") or (
                "DISADVANTAGES" if case["xml"].startswith("<DISAD") else "POWERS"
            )
            xml = "".join((case.get("parent_xml", ""), case["xml"], *case.get("slots_xml", ())))
            yield build_from(
                fromstring(f'<CHARACTER TEMPLATE="{template}"><{section}>{xml}</{section}></CHARACTER>')
            )


def main(folder: Path) -> int:
    found = [verdict for build in builds(folder) for verdict in verdicts(build)]
    if not found:
        sys.exit(f"{folder} has no ability with a modifier, an adder or an option.")
    counts = Counter(verdict for _, verdict in found)
    for where in sorted({where for where, verdict in found if verdict == IGNORED}):
        say(f"{IGNORED}: {where}")
    for verdict in (PLAYED, NAMED, IDLE, IGNORED):
        say(f"{verdict}: {counts[verdict]}")
    return int(counts[IGNORED] > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
