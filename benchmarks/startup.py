"""How long a dice command takes, against the least that a Typer and pydantic program can.

python benchmarks/startup.py
"""

import subprocess
import sys
from statistics import median
from time import perf_counter

RUNS = 15
TARGET = 3

FLOOR = ["-c", "import typer, pydantic"]
COMMANDS = (
    "hero8 roll",
    "hero attack --ocv 7",
    "hero damage 8d6",
    "beads attack --attacker 9 --defender 5",
    "battleaxe skill --skill 4 --target 15",
    "openhero attack --bonus 2 --ac 12",
)


def seconds(arguments):
    started = perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - started


def main():
    programs = {"import typer, pydantic": FLOOR} | {c: ["-m", "herotable", *c.split()] for c in COMMANDS}
    # They take turns, so that a busy moment slows them all alike.
    rounds = [[seconds(arguments) for arguments in programs.values()] for _ in range(RUNS)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    for name, time in zip(programs, times, strict=True):
        print(f"{name:42} {time * 1000:5.0f} ms  {time / times[0]:4.1f} times")
    print(f"Target: at most {TARGET} times.")
    return max(times) > TARGET * times[0]


if __name__ == "__main__":
    sys.exit(main())
