"""Sheets as people write them, and the manual's page on them."""

import re
import tomllib
from pathlib import Path

import pytest

from herotable.engine.errors import Malformed
from herotable.rulebooks.hero.building import ready_made
from herotable.rulebooks.hero.character import entries
from herotable.rulebooks.hero.character.characteristics import Characteristics
from herotable.rulebooks.hero.character.entries import Attack, Defense
from herotable.rulebooks.hero.character.powers import PowerEntry
from herotable.rulebooks.hero.character.sheet import Sheet
from tests.rulebooks.hero.hdc.characters import gargoyle, kestrel
from tests.rulebooks.hero.hdc.designer import saved

PAGE = (Path(__file__).parents[4] / "docs" / "hero-characters.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.S)[1]


@pytest.fixture
def file(tmp_path):
    def write(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return write


def test_the_manuals_example(cli, file):
    facts = cli.json("sheet", file("warden.toml", EXAMPLE.encode()))
    assert [facts["characteristics"][name] for name in ("OCV", "SPD", "ED", "STUN")] == [5, 3, 3, 29]
    assert [(attack["dice"], attack["adds_str"], attack["end"]) for attack in facts["attacks"]] == [
        ("1d6+1", True, 0),
        ("1.5d6", False, 0),
    ]
    assert (facts["skills"][0]["roll"], facts["powers"][0]["name"], facts["manual"][0]["name"]) == (
        13,
        "Net",
        "Second Sight",
    )


def test_a_sheet_saved_on_windows_and_typed_loosely(cli, file):
    loose = EXAMPLE.replace("STR", "str").replace("killing", "Killing ").replace("1½d6", "1 1/2 D6")
    windows = file("WARDEN.TOML", loose.replace("\n", "\r\n").encode("utf-8-sig"))
    assert cli.json("sheet", windows) == cli.json("sheet", file("clean.toml", EXAMPLE.encode()))


def test_the_manual_names_every_key_and_ready_made_character():
    kinds = [
        kind
        for kind in vars(entries).values()
        if isinstance(kind, type) and issubclass(kind, entries.Ability)
    ]
    keys = {key for model in (Sheet, Characteristics, *kinds) for key in model.model_fields}
    assert keys <= set(re.findall(r"`(\w+)`", PAGE))
    assert all(sheet.name in PAGE for sheet in (*ready_made.heroes(), *ready_made.opponents()))


@pytest.mark.parametrize("character", [kestrel, gargoyle])
def test_an_import_comes_back_the_same_from_toml(cli, file, character):
    original = file("character.HDC", saved(character()))
    toml = cli.text("sheet", original, "--toml")
    assert tomllib.loads(toml)["rulebook"] == "hero"
    assert cli.json("sheet", file("character.toml", toml.encode())) == cli.json("sheet", original)


def test_the_command_shows_powers_frameworks_and_background(cli, file):
    shown = cli.text("sheet", file("kestrel.hdc", saved(kestrel())))
    assert re.search(
        r"Powers.*Bolas +4d6 Entangle.*Wing Rig +Multipower of 40.*Background.*Hunted", shown, re.S
    )


def test_the_command_names_the_file_and_the_cause(cli, file):
    assert "cut.hdc: The file is truncated" in cli.refusal("sheet", file("cut.hdc", saved(kestrel())[:900]))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"characteristics": {"SPD": 13}}, "SPD"),
        ({"characteristics": {"DEXX": 13}}, "Did you mean “DEX”"),
        ({"edition": 4}, "edition"),
        ({"attacks": [{"name": "Zap", "dice": "8"}]}, "“8” is not damage dice"),
        ({"attacks": [{"name": "Zap", "effect": "kiling"}]}, "Did you mean “killing”"),
        ({"defenses": [{"name": "Hat", "locations": "head"}]}, "“head” is not a hit location"),
        ({"defenses": [{"name": "Hat", "locations": "5-3"}]}, "“5-3” is not a hit location"),
    ],
)
def test_a_mistake_is_named(fields, cause):
    with pytest.raises(Malformed, match=cause):
        Sheet.parse({"name": "Test", **fields})


@pytest.mark.parametrize(
    ("fields", "end", "does_body"),
    [
        ({"dice": "9d6"}, 4, True),
        ({"dice": "0d6+1", "effect": "killing"}, 1, True),
        ({"dice": "4d6", "effect": "mental blast"}, 4, False),
        ({"dice": "6d6", "defense": "none", "advantages": 1}, 6, False),
        ({"dice": "6d6", "defense": "none", "stun_only": False, "end": 9}, 9, True),
        ({"dice": "9d6", "charges": 4, "stun_only": True}, 0, False),
    ],
)
def test_what_an_attacks_blanks_come_to(fields, end, does_body):
    attack = Attack(name="Zap", **fields)
    assert (attack.end_cost, attack.does_body) == (end, does_body)


def test_locations_as_people_type_them():
    assert Defense(name="Mail", locations="3 – 5; 9,12-13").covered == {3, 4, 5, 9, 12, 13}


def test_levels_for_a_misspelt_attack_are_pointed_out(cli, file):
    misspelt = EXAMPLE.replace('["Broadsword", "Parry"]', '["Brodsword", "parry", "Move By"]')
    assert "Brodsword (no such attack), parry, Move By," in cli.text(
        "sheet", file("a.toml", misspelt.encode())
    )


def test_every_kind_of_power_is_shown_by_a_ready_made_character():
    sheets = (*ready_made.heroes(), *ready_made.opponents())
    assert {power.kind for sheet in sheets for power in sheet.powers} == set(PowerEntry.kinds())


def test_whatever_a_ready_made_power_names_is_there():
    sheets = {sheet.name: sheet for sheet in (*ready_made.heroes(), *ready_made.opponents())}
    for sheet in sheets.values():
        assert [entry.name for entry in sheet.manual if not entry.background] in ([], ["Find Weakness"])
        for power in (*sheet.attacks, *sheet.powers, *sheet.defenses):
            assert not power.framework or sheet.framework_of(power)
            assert power.limited.reserve in ("", *(reserve.name for reserve in sheet.reserves))
            assert power.limited.skill in ("", *sheet.skills_by_name)
            assert power.limited.linked_to in ("", *sheet.attacks_by_name)
            assert getattr(power, "being", getattr(power, "form", "")) in ("", *sheets)


def test_the_hit_location_table_has_the_characters_own_armor(cli, file):
    warden = file("warden.toml", EXAMPLE.encode())
    assert re.search(
        r"14 +Thigh.* 12 \(6\).*\n +15–16 +Leg.* 6 \(0\)", cli.text("sheet", warden, "--rules", "perrol")
    )
    assert "Hit locations" not in cli.text("sheet", warden, "--rules", "6e")
