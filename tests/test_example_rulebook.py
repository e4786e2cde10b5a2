"""The example rulebook gains the table, the odds and the conformance suite through its entry point alone."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "tiny_rulebook"


AT_THE_TABLE = """
import sys
from pathlib import Path

from herotable.engine import registry
from herotable.tables.database import open_database

open_database(Path(sys.argv[1]))

from herotable.tables import lobby
from herotable.tables.commands.fighters import AddFighters
from herotable.tables.commands.play import Act, Reply
from herotable.tables.commands.seats import UseDice

book = registry.rulebook("snowballs")
table = lobby.create(book, "The yard", book.new_fight(book.rules_type()))
for command in (
    AddFighters(character="Pip", party=True),
    AddFighters(character="Mitten"),
    UseDice(own=True),
    Act(actor="GM", move="begin"),
    Act(actor="pip", move="throw", targets=["mitten"]),
    Reply(faces="2 3"),
):
    table.do("gm", command)
print(table.seen_by("gm").view.question.text)
print(table.do("gm", Reply(choice="no")).view.log[0].text)
"""


@pytest.fixture
def python(tmp_path):
    """Runs a Python that finds the example as if it were installed."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    info = tmp_path / f"{project['name'].replace('-', '_')}-{project['version']}.dist-info"
    info.mkdir()
    metadata = f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: {project['version']}\n"
    (info / "METADATA").write_text(metadata, encoding="utf-8")
    lines = []
    for group, points in project["entry-points"].items():
        lines += [f"[{group}]", *(f"{name} = {target}" for name, target in points.items())]
    (info / "entry_points.txt").write_text("\n".join(lines), encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, EXAMPLE)))}

    def run(*args):
        command = [sys.executable, *map(str, args)]
        ran = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    return run


def test_it_passes_the_conformance_suite(python):
    printed = python("-m", "pytest", "tests/conformance", "-k", "snowballs", "-q", "-p", "no:cacheprovider")
    assert re.search(r"\d+ passed", printed)


def test_a_saved_table_plays_it_with_typed_dice_and_a_decision(python, tmp_path):
    assert python("-c", AT_THE_TABLE, tmp_path / "data").splitlines() == [
        "A snowball is about to hit Mitten. Use your one dive?",
        "Pip hits Mitten.",
    ]


def test_the_command_line_gives_exact_odds_for_its_sheets_and_house_rules(python, tmp_path):
    sheet = tmp_path / "robin.toml"
    sheet.write_text('rulebook = "snowballs"\nname = "Robin"\naim = 4', encoding="utf-8")
    flags = ("--move", "throw", "--rule", "to_hit=11", "--answer", "dive=no", "--json")
    odds = json.loads(python("-m", "herotable", "odds", sheet, "Mitten", *flags))
    assert odds["hit"]["fraction"] == "7/12"


def test_it_is_under_150_lines():
    assert len((EXAMPLE / "snowballs.py").read_text(encoding="utf-8").splitlines()) < 150
