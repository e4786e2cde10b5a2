"""A typed sheet in which one part names another."""

import pytest

from herotable.engine.errors import Malformed
from herotable.formats.sheet_files import parse_sheet, sheet_toml
from herotable.rulebooks.hero.rulebook import RULEBOOK
from tests.group import Group, Refused
from tests.rulebooks.hero.ring import BLAST, HIT, Ring

START = """
rulebook = "hero"
name = "Ann"
frameworks = [{ name = "Garden" }]
reserves = [{ name = "Battery" }]
attacks = [{ name = "Thorn" }]
[[powers]]
kind = "drain"
name = "Wilt"
"""


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ('framework = "Gardn"', "Garden"),
        ('limits = { reserve = "batery" }', "Battery"),
        ('limits = { linked_to = "Thorns" }', "Thorn"),
        ('affects = ["Strenght"]', "Strength"),
        ('affects = ["STR", "Invisibilty"]', "Invisibility"),
    ],
)
def test_a_name_that_names_nothing_is_refused_with_the_nearest(line, nearest):
    with pytest.raises(Malformed, match=f"Wilt: Unknown .* Did you mean “{nearest}”"):
        parse_sheet((START + line).encode())


def test_any_letter_case_and_any_special_effect_will_do():
    lines = 'framework = "garden"\naffects = ["strength", "Light", "Fire", "Telepathic", "EB", "Sun Lance"]'
    _, sheet = parse_sheet((START + lines).encode())
    assert sheet.framework_of(sheet.powers[0]).name == "Garden"


def test_the_ready_made_characters_pass():
    for sheet in (*RULEBOOK.heroes(), *RULEBOOK.opponents()):
        assert parse_sheet(sheet_toml(RULEBOOK, sheet).encode())[1] == sheet


def test_a_sheet_that_was_stored_with_such_a_name_still_plays():
    ring = Ring({"attacks": [BLAST | {"framework": "Gardn", "limits": {"reserve": "batery"}}]})
    assert ring.do("ann", "attack", "bob", using="Blast", faces=[*HIT, 2, 2, 2, 2]).lost("bob") == (8, 4)


def test_the_api_refuses_it_too():
    gm = Group("hero").gm
    sheet = {"name": "Ann", "frameworks": [{"name": "Garden"}], "attacks": [BLAST | {"framework": "Gardn"}]}
    with pytest.raises(Refused, match=r"400 .*Did you mean “Garden”"):
        gm.do("add-fighters", character=sheet)
