"""The examples in docs/lab.md."""

import doctest
import re
from pathlib import Path

from herotable.lab import Encounter

MANUAL = Path(__file__).parents[2] / "docs" / "lab.md"
TEXT = MANUAL.read_text("utf-8")


def test_the_python_examples_run():
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (failed, tried > 5) == (0, True)


def test_the_encounter_file_reads(tmp_path):
    (tmp_path / "ambush.toml").write_text(re.search(r"```toml\n(.*?)```", TEXT, re.DOTALL)[1], "utf-8")
    assert [len(side.sheets) for side in Encounter.read(tmp_path / "ambush.toml").sides] == [2, 4]
