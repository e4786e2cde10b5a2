"""How many real lines of write-ups are read rightly.

python -m benchmarks.write_up_lines COSTS.json SHORTHAND.txt

COSTS.json is as `hdc_costs.py` takes it. A case that states a `text` agrees if that line, with its stated
cost before it, has the same costs and plays the same as its XML. Each line of SHORTHAND.txt is a cost, a tab
and 5th edition text, and counts as read if all of it was understood. The run fails under 95% or 90%.
"""

import json
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.hdc_costs import Case, ability
from herotable.cli.output import say
from herotable.engine import registry
from herotable.rulebooks.hero.building.costs import Cost, plain
from herotable.rulebooks.hero.building.deriving.sheet import derive
from herotable.rulebooks.hero.building.writeups.drafts import Setting
from herotable.rulebooks.hero.building.writeups.lines import read_line
from herotable.rulebooks.hero.character.build import Bought, Build
from herotable.rulebooks.hero.character.characteristics import PRIMARIES

WORDS = ("name", "note", "side_effect", "healed_by", "framework", "build", "derived", "reserve")
"""Fields that only name or describe."""


def play(bought: Bought, setting: Setting) -> object:
    """The sheet of a character with only this ability, without its words."""

    def numbers(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: numbers(inner) for name, inner in value.items() if name not in WORDS}
        if isinstance(value, list):
            return [
                numbers(each) for each in value if not (isinstance(each, dict) and each.get("background"))
            ]
        return value

    top = setting.holder.but(parts=(bought,)) if setting.holder else bought
    build = setting.build.but(**{setting.section or "powers": (top,)})
    sheet = numbers(derive(build, name="Anyone").model_dump(mode="json", exclude_defaults=True))
    return {name: value for name, value in sheet.items() if value}


def points(cost: Cost) -> tuple[float, ...]:
    return tuple(map(plain, (cost.active, cost.real, cost.cost)))


def disagreement(case: Case) -> str:
    stated, theirs = case["stated"], ability(case).priced
    wanted = theirs.bought.but(parts=()) if "group" in theirs.traits else theirs.bought
    setting = Setting.of(Build(edition=case["edition"], template=case.get("template", "").lower()))
    setting = replace(
        setting.under(theirs.section, theirs.holder.bought if theirs.holder else None),
        unsure=frozenset(PRIMARIES),
    )
    cost = stated.get("character_points", None if theirs.holder else stated.get("real"))
    ours = read_line(stated["text"], setting, cost, "v" * wanted.says("ULTRA_SLOT", "no")).bought
    ours = ours.but(name=wanted.name)  # The stated text leaves its name out.
    if (a := points(setting.cost(ours))) != (b := points(setting.cost(wanted))):
        return f"costs {a}, and its XML {b}"
    return (
        ""
        if (c := play(ours, setting)) == (d := play(wanted, setting))
        else f"plays as {c}, and its XML as {d}"
    )


def main(costs: Path, shorthand: Path) -> int:
    registry.rulebook("hero")  # It loads the kinds of power.
    cases = [case for case in json.loads(costs.read_text(encoding="utf-8")) if "text" in case["stated"]]
    wrong = [(case, why) for case in cases if (why := disagreement(case))]
    for case, why in wrong:
        say(f"{case['id']}: {case['stated']['text']}\n    {why}")
    lines = shorthand.read_text(encoding="utf-8").splitlines()
    unread = [(line, doubts) for line in lines if (doubts := doubts_in(line))]
    for line, doubts in unread:
        say(f"{line}\n    {' '.join(doubts)}")
    shares = 1 - len(wrong) / len(cases), 1 - len(unread) / len(lines)
    say(f"Same costs and play: {len(cases) - len(wrong)} of {len(cases)} ({shares[0]:.1%})")
    say(f"Shorthand read: {len(lines) - len(unread)} of {len(lines)} ({shares[1]:.1%})")
    return int(shares[0] < 0.95 or shares[1] < 0.9)


def doubts_in(line: str) -> tuple[str, ...]:
    cost, text = line.split("\t")
    text = re.sub(r"^\d+\) ", "", text)
    return read_line(text, Setting.of(Build(edition=5), "powers"), int(cost.rstrip("u"))).doubts


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])) if len(sys.argv) == 3 else __doc__)
