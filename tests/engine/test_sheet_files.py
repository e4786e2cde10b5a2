"""Sheets as people save them."""

import os
import re
import subprocess
import sys

import pytest

CLEAN = 'rulebook = "hero8"\nname = "Zoë"\nabilities = ["Dodge", "Force Field"]\n'


@pytest.fixture
def sheet(tmp_path):
    def save(content):
        (tmp_path / "zoe.TOML").write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "zoe.TOML"

    return save


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n\r\n"),
        '# Mine\n Rulebook = "Hero 8"\nNAME = " Zoë "\nAbilities = ["dodge ", "FORCE-FIELD"]',
    ],
)
def test_a_sheet_as_saved_reads_as_a_clean_one(cli, sheet, saved):
    assert cli.json("sheet", sheet(saved)) == cli.json("sheet", sheet(CLEAN))


@pytest.mark.parametrize(
    ("saved", "why"),
    [
        (CLEAN.encode("cp1252"), "not UTF-8"),
        (CLEAN[:-3], "not valid TOML"),
        ('name = "Zoë"', "does not name its rulebook"),
        (CLEAN + "format = 99", "newer format"),
        (CLEAN + "levle = 2", "Did you mean “level”"),
        (CLEAN + "level = 'high'", "level: must be a whole number"),
        (CLEAN + "x = " + "[" * 5000, "nested too deeply"),
        (CLEAN + "#" * 2**20, "the limit is 1 MB"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_sheet_is_refused_with_its_cause(cli, sheet, saved, why):
    assert why in cli.refusal("sheet", sheet(saved))


def test_a_sheet_just_under_the_limit_is_read(cli, sheet):
    assert cli.json("sheet", sheet(CLEAN + "#" * (2**20 - 100)))["name"] == "Zoë"


def test_a_missing_file_is_named(cli, tmp_path):
    assert "Cannot read" in cli.refusal("sheet", tmp_path / "nobody.toml")


def test_a_name_stays_text_in_the_terminal(cli, sheet):
    printed = cli.text("sheet", sheet('rulebook = "hero8"\nname = "[bold]\\u001b[2J=1+1"'))
    assert printed.startswith("[bold]\ufffd[2J=1+1:")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("a" + ".a" * 30_000 + "=1", "nested too deeply"),
        ("['a b'" + ' . "c"' * 10_000 + "]", "nested too deeply"),
        ('rulebook = "hero"\nedition = ' + "{a=" * 200 + "1" + "}" * 200, "nested too deeply"),
        ("rulebook = 0x" + "f" * 9000, "too large"),
    ],
    ids=["dotted", "quoted", "inline", "hexadecimal"],
)
def test_a_sheet_past_the_limits_is_refused(cli, tmp_path, text, why):
    (tmp_path / "a.toml").write_text(text)
    assert why in cli.refusal("sheet", tmp_path / "a.toml")


def test_a_redirected_sheet_is_utf_8_whatever_the_code_page(tmp_path):
    (tmp_path / "a.toml").write_text('rulebook = "hero8"\nname = "Łucja"', "utf-8")
    command = [sys.executable, "-m", "herotable", "sheet", tmp_path / "a.toml", "--toml"]
    ran = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True
    )
    assert 'name = "Łucja"' in ran.stdout.decode()


def test_a_fifth_edition_sheet_is_worked_out_by_its_own_rules(cli, tmp_path):
    claw = '[[attacks]]\nname = "Claw"\ndice = "1d6"\neffect = "killing"'
    (tmp_path / "a.toml").write_text(
        f'rulebook = "hero"\nname = "A"\nedition = 5\ncharacteristics.STR = 30\n{claw}'
    )
    assert re.search(r"Claw +2d6", cli.text("sheet", tmp_path / "a.toml"))
    assert re.search(r"Claw +3d6", cli.text("sheet", tmp_path / "a.toml", "--rules", "6e"))
