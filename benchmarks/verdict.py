"""How long a verdict and Rebalance take, against another checkout in the same run.

    git worktree add ../release 2125fc8
    python -m benchmarks.verdict ../release

Each checkout answers each question in a fresh process, on one core, timed in CPU seconds.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

PARTY = "Bollard + Emberwake + Paper Crane + Tripwire"
ENCOUNTERS = [
    ("hero", "Bollard", "Slag", "hard"),
    ("hero", "Bollard + Emberwake", "Slag + 3 x Agent", "easy"),
    ("hero", PARTY, "Slag + Black Ice + Afterimage + 5 x Agent", "70%"),
    ("hero8", "Captain Girder + Emberlark", "Crowbar Kate + 3 x Thug", "easy"),
    ("battleaxe", "Brannoch Ironside + Wren Quickfinger + Ysolde the Grey", "Troll + 4 x Goblin", "even"),
    ("openhero", "Keystone + Cinderwick", "Triggerman + 3 x Hired Goon", "even"),
]


def answer(question: str, rulebook: str, ours: str, theirs: str, goal: str) -> dict[str, float]:
    """Seconds to the first answer worth reading, and to the last."""
    from herotable.lab import Encounter, Rebalance, Simulation, Work

    encounter = Encounter.of(ours.split(" + "), theirs.split(" + "), rulebook=rulebook)
    asked = Rebalance.of(encounter, goal) if question == "rebalance" else Simulation.of(encounter)
    started, shown = process_time(), list[float]()

    def preview(draw_up: Callable[[], Any]) -> None:
        if not shown and draw_up().facts.get("options", True):
            shown.append(process_time() - started)

    asked.answer(Work(preview=preview))
    seconds = process_time() - started
    return {"first": min([*shown, seconds]), "all": seconds}


def timed(checkout: Path, *words: str) -> dict[str, float]:
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve() / "src")}
    found: dict[str, float] = json.loads(
        subprocess.check_output([sys.executable, __file__, "--answer", *words], env=environment)
    )
    return found


def main(other: Path) -> None:
    for question in ("verdict", "rebalance"):
        print(f"{question:>9}  then   first     all  sooner  first sooner")
        ratios = []
        for encounter in ENCOUNTERS:
            then, now = (
                timed(checkout, question, *encounter) for checkout in (other, Path(__file__).parents[1])
            )
            ratios.append(then["all"] / now["all"])
            print(
                f"{then['all']:14.1f}s {now['first']:6.1f}s {now['all']:6.1f}s {ratios[-1]:7.1f} "
                f"{then['all'] / now['first']:13.1f}  {encounter[1]} against {encounter[2]}",
                flush=True,
            )
        print(f"{median(ratios):.1f} times sooner at the median.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--answer"]:
        print(json.dumps(answer(*sys.argv[2:])))
    elif len(sys.argv) == 2 and Path(sys.argv[1], "src", "herotable").is_dir():
        main(Path(sys.argv[1]))
    else:
        sys.exit(__doc__)
