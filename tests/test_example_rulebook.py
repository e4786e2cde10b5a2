"""The example rulebook gains the table, the odds and the conformance suite through its entry point alone."""

import json
import os
import re
import subprocess
import sys
import tomllib
from copy import copy
from pathlib import Path

import pytest

from examples.tiny_rulebook.snowballs import RULEBOOK
from herotable import Fight
from herotable import authoring as ht

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "tiny_rulebook"
RELEASED = ROOT / "tests" / "promises" / "released"


@pytest.fixture
def python(tmp_path, request):
    """Runs a Python that finds the example, or a release's, as if it were installed."""
    folder = getattr(request, "param", EXAMPLE)
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    info = tmp_path / f"{project['name'].replace('-', '_')}-{project['version']}.dist-info"
    info.mkdir()
    metadata = f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: {project['version']}\n"
    (info / "METADATA").write_text(metadata, encoding="utf-8")
    lines = []
    for group, points in project["entry-points"].items():
        lines += [f"[{group}]", *(f"{name} = {target}" for name, target in points.items())]
    (info / "entry_points.txt").write_text("\n".join(lines), encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, folder)))}

    def run(*args):
        command = [sys.executable, *map(str, args)]
        ran = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    return run


@pytest.mark.parametrize(
    "python",
    [EXAMPLE, pytest.param(RELEASED, marks=pytest.mark.thorough)],
    indirect=True,
    ids=["today", "released"],
)
def test_it_passes_the_conformance_suite_which_plays_it_at_the_table(python):
    printed = python(
        "-m",
        "pytest",
        "tests/conformance",
        "-k",
        "snowballs and not thorough",
        "-rp",
        "-p",
        "no:cacheprovider",
    )
    assert {"test_rules", "test_table"} <= set(re.findall(r"PASSED \S*?(test_\w+)\.py", printed))


def test_the_command_line_gives_exact_odds_for_its_sheets_and_house_rules(python, tmp_path):
    sheet = tmp_path / "robin.toml"
    sheet.write_text('rulebook = "snowballs"\nname = "Robin"\naim = 4', encoding="utf-8")
    flags = ("--move", "throw", "--rule", "to_hit=11", "--answer", "dive=no", "--json")
    odds = json.loads(python("-m", "herotable", "odds", sheet, "Mitten", *flags))
    assert odds["hit"]["fraction"] == "7/12"


def test_rebalance_turns_its_dial(python):
    flags = ("--win", "50%", "--fights", "40", "--seed", "1", "--workers", "1", "--json")
    found = json.loads(python("-m", "herotable", "rebalance", "2 x Pip", "Mitten", *flags))
    best = found["options"][0]
    assert found["win"] > 0.9 > 0.7 > best["win"] > 0.3
    assert "more warmth" in best["change"]


def test_cover_on_a_map_makes_a_throw_harder():
    def throw(walls):
        fight = Fight(RULEBOOK, {"North": ["Pip"], "South": ["Mitten"]}, terrain={"walls": walls})
        fight.put("Pip", (2, 10))
        fight.put("Mitten", (6, 10))
        fight.play("GM", "begin")
        return fight.play("Pip", "throw", "Mitten", faces=[3, 2], decide=lambda _: "no")

    assert (throw([]), throw([(22, 0, 22, 40, "brick")])) == ("Pip hits Mitten.", "Pip misses Mitten.")


def test_authoring_has_all_that_walking_on_a_map_needs():
    def walker(fight, who, unseen=()):
        return ht.Walker(fight.battlefield, who, ht.walls_of(fight.battlefield).exits, (), unseen)

    def walk(fight, me, action, ask):
        way = walker(fight, me.id).to(action.place)
        return fight._replace(battlefield=fight.battlefield.along(me.id, way.hexes))

    class Snow(ht.MapRules):
        def reachable(self, fight, actor, unseen=()):
            return [
                ht.Reach("walk", "", "Walk", frozenset(walker(fight, actor, unseen).reach(1)), frozenset())
            ]

    book = copy(RULEBOOK)
    book.map_rules = Snow()
    book.kinds = {
        "walk": ht.MoveKind(lambda fight, me: [ht.Move("walk", "Walk", inputs=(ht.Place(),))], walk)
    }
    fight = Fight(book, {"North": ["Pip"], "South": ["Mitten"]}, terrain={})
    fight.put("Pip", (2, 10))
    fight.put("Mitten", (1, 10))
    assert fight.reachable("Pip")[0].half == set(ht.Hex(2, 10).ring(1)) - {(1, 10)}
    fight.play("Pip", "walk", place=(3, 10))
    assert fight.bearing("Pip", "Mitten").words == "4 m"


def test_it_is_under_150_lines():
    assert len((EXAMPLE / "snowballs.py").read_text(encoding="utf-8").splitlines()) < 150
