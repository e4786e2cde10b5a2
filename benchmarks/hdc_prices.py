"""How often the importer's active points and END agree with those that another tool states.

python benchmarks/hdc_prices.py POWERS.json

The file lists powers, each with its `xml` from a Hero Designer file, its `edition`, its `active_points` and
perhaps its `end`. It fails if END agrees in less than 95% of them.
"""

import json
import sys
from pathlib import Path

from defusedxml.ElementTree import fromstring

from herotable.cli.output import say
from herotable.rulebooks.hero.building.hdc import costs, prices
from herotable.rulebooks.hero.building.hdc.items import Item, with_parts

TARGET = 0.95


def main(file: Path) -> int:
    agreed: dict[str, list[bool]] = {"active_points": [], "end": []}
    for stated in json.loads(file.read_text(encoding="utf-8")):
        parts = list(with_parts(Item(fromstring(stated["xml"]), "POWERS")))
        ours = {
            "active_points": sum(prices.active_points(part, stated["edition"]) for part in parts),
            "end": sum(costs.take_cost(part, stated["edition"]) or 0 for part in parts),
        }
        for key in ours.keys() & stated.keys():
            agreed[key].append(ours[key] == stated[key])
            if ours[key] != stated[key]:
                say(f"{stated['edition']}e {parts[0].name}: {key} {ours[key]}, stated as {stated[key]}")
    for key, results in agreed.items():
        say(f"{key}: {sum(results)} of {len(results)} agree ({sum(results) / len(results):.1%})")
    return int(sum(agreed["end"]) < TARGET * len(agreed["end"]))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
