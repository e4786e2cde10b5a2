"""Sheets as people save them."""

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
        (CLEAN + "format = 2", "newer format"),
        (CLEAN + "levle = 2", "Did you mean “level”"),
        (CLEAN + "level = 'high'", "level: Input should be a valid integer"),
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
