"""How often herotable's costs agree with those that Hero Designer or another tool states.

python benchmarks/hdc_costs.py COSTS.json

The file lists cases, each with an `id`, an `edition` and what is `stated`. An ability has its `xml`, and
perhaps its `section`, `parent_xml` or `slots_xml`. A character has the name of a `file` beside the list.
A case agrees if every cost stated for it does. The run fails if fewer than 98% agree.
"""

import json
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from defusedxml.ElementTree import fromstring

from herotable.cli.output import say
from herotable.rulebooks.hero.building.costs import Cost, costs_of, plain
from herotable.rulebooks.hero.building.hdc.document import parse_document
from herotable.rulebooks.hero.building.hdc.importing import build_from
from herotable.rulebooks.hero.character.build import SECTIONS

TARGET = 0.98
Case = Mapping[str, Any]
Comparison = tuple[str, object, object]


def ability(case: Case) -> Cost:
    template = case.get("template") or f"builtIn.Superheroic{'6E' * (case['edition'] == 6)}.hdt"
    section = case.get("section") or ("DISADVANTAGES" if case["xml"].startswith("<DISAD") else "POWERS")
    xml = "".join((case.get("parent_xml", ""), case["xml"], *case.get("slots_xml", ())))
    root = fromstring(f'<CHARACTER TEMPLATE="{template}"><{section}>{xml}</{section}></CHARACTER>')
    costs = costs_of(build_from(root))
    lines = [line for section in SECTIONS for line in costs.lines(section)]
    return lines[-1 if "parent_xml" in case else 0]


def ability_costs(cost: Cost, stated: Case) -> Iterator[Comparison]:
    holder = cost.priced.holder
    # Foundry's real cost of a slot in an Elemental Control is what is paid for it.
    real = cost.cost if holder and holder.bought.id == "ELEMENTAL_CONTROL" else cost.real
    for key, ours in {"active": cost.active, "real": real, "character_points": cost.cost}.items():
        if key in stated:
            yield key, plain(ours), stated[key]


def character_costs(file: Path, stated: Case) -> Iterator[Comparison]:
    costs = costs_of(build_from(parse_document(file.read_bytes())))
    if "total" in stated:
        yield "total", plain(costs.total), stated["total"]
    for section, points in stated.get("sections", {}).items():
        yield section, plain(costs.points(section)), points
    ours = {cost.priced.bought.id: plain(cost.cost) for cost in costs.sections["characteristics"]}
    for name, points in stated.get("characteristics", {}).items():
        yield name, ours.get(name, 0), points


def main(file: Path) -> int:
    costs: list[bool] = []
    ends: list[bool] = []
    overridden = 0
    for case in json.loads(file.read_text(encoding="utf-8")):
        stated = case["stated"]
        if "file" in case:
            compared = list(character_costs(file.parent / case["file"], stated))
        else:
            cost = ability(case)
            compared = list(ability_costs(cost, stated))
            overridden += bool(compared and cost.as_stated)
            if isinstance(stated.get("end"), int):
                end = sum(part.priced.end or 0 for part in (cost, *cost.parts))
                ends.append(end == stated["end"])
                if not ends[-1]:
                    say(f"{case['id']}: END {end}, stated as {stated['end']}")
        if compared:
            wrong = [f"{key} {ours}, stated as {theirs}" for key, ours, theirs in compared if ours != theirs]
            costs.append(not wrong)
            if wrong:
                say(f"{case['id']}: {'; '.join(wrong)}. {case.get('note') or case.get('disputed', '')}")
    for name, results in (("Costs", costs), ("END", ends)):
        say(f"{name}: {sum(results)} of {len(results)} agree ({sum(results) / max(len(results), 1):.1%})")
    say(f"In {overridden} of the abilities, some price is the file's and not the catalogue's.")
    return int(sum(costs) < TARGET * len(costs))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
