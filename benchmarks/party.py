"""Simulated fights a second, four heroes against eight foes, against another checkout in the same run.

    git worktree add ../release 2125fc8
    python -m benchmarks.party ../release [HERO.hdc ...]

Any Hero Designer files take the heroes' place. Each side runs in a process of its own. They take turns, and
each one's best CPU time counts.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from time import process_time

HEROES = ["Bollard", "Emberwake", "Paper Crane", "Tripwire"]
FOES = ["Slag", "Third Rail", "Sentry Robot", "Agent", "Agent", "Agent", "Agent", "Agent"]
RUNS, WARM_UP, FIGHTS = 2, 100, 300
WANTED = {"--plain": 1, "--map": 1.5}


def sheets(files: list[str]) -> str:
    """Both sides play the other checkout's characters, in case the ready-made ones have changed."""
    from herotable.engine import referee, registry

    book = registry.rulebook("hero")
    teams = [[referee.character(book, name) for name in team] for team in (HEROES, FOES)]
    teams[0] = [book.importers[".hdc"](Path(file).read_bytes()) for file in files] or teams[0]
    return json.dumps([[sheet.model_dump(mode="json") for sheet in team] for team in teams])


def party(teams: str, on_map: bool = False) -> tuple:
    from herotable.engine import referee, registry

    book = registry.rulebook("hero")
    heroes, foes = ([book.sheet_type.parse(sheet) for sheet in team] for team in json.loads(teams))
    fight = referee.set_up(book, book.rules_type.preset("6e"), [("Heroes", heroes), ("Foes", foes)])
    if on_map:
        from herotable.engine.map.battlefield import Battlefield
        from herotable.formats.maps.shipped import shipped

        fight = book.with_battlefield(fight, Battlefield(shipped("street")))
    return book, fight


def measure(teams: str, on_map: bool) -> str:
    from herotable.lab.simulation import simulate

    book, fight = party(teams, on_map)
    simulate(book, fight, fights=WARM_UP, seed=1)
    started = process_time()
    tally = simulate(book, fight, fights=FIGHTS)
    turns = sum(turns * count for turns, count in tally.rounds.items()) / FIGHTS
    return json.dumps([FIGHTS / (process_time() - started), tally.wins["Heroes"] / FIGHTS, turns])


def ask(checkout: Path, question: str, teams: str = "") -> str:
    env = os.environ | {"PYTHONPATH": str(checkout / "src")}
    return subprocess.check_output([sys.executable, __file__, question], input=teams, env=env, text=True)


def main(other: Path, files: list[str]) -> None:
    here, teams = Path(__file__).parents[1], ask(other, "--sheets", json.dumps(files))
    missed = []
    print(f"{'':28}fights/s  ratio  heroes win  Turns")
    for kind, wanted in WANTED.items():
        runs = [[json.loads(ask(checkout, kind, teams)) for checkout in (other, here)] for _ in range(RUNS)]
        old, new = (max(results) for results in zip(*runs, strict=True))
        for name, (rate, win, turns) in {"the other checkout": old, "this one": new}.items():
            print(f"{name + ', ' + kind[2:]:28}{rate:8.0f}  {rate / old[0]:5.2f}  {win:10.0%}  {turns:5.2f}")
        missed += [f"{kind[2:]}: less than {wanted} times as fast."] * (new[0] < wanted * old[0])
    sys.exit("\n".join(missed) or None)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--sheets"]:
            print(sheets(json.load(sys.stdin)))
        case ["--plain" | "--map" as kind]:
            print(measure(sys.stdin.read(), kind == "--map"))
        case [checkout, *files]:
            main(Path(checkout), files)
        case _:
            sys.exit(__doc__)
