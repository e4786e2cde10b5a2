"""Sentences that are put together from numbers and names say what is so, in plain English."""

import pytest

import herotable
from herotable.engine import registry
from herotable.engine.dice.rolls import Total, dice
from herotable.engine.errors import Malformed
from herotable.engine.files import parse_toml
from herotable.engine.game.moves import Action
from herotable.lab import Encounter
from herotable.lab.matchup import matchup
from herotable.lab.odds import in_words
from herotable.tables.commands.sheet_changes import differences
from tests.lab.cast import hero, hero8


def test_a_blank_number_on_a_sheet_is_given_as_it_was_worked_out():
    blank, given = hero("Ann"), hero("Ann", DCV=1)
    assert [*differences(blank, given), *differences(given, blank)] == [
        "DCV from 3 to 1",
        "DCV from 1 to 3",
    ]


def test_one_die_needs_one_face():
    with pytest.raises(Malformed, match="needs 1 face, not 2"):
        Total(dice(1)).check([1, 2])


def test_one_point_is_not_points():
    found = matchup(Encounter.of(hero8("Ann"), hero8("Bob", "Armor Type 1")))
    assert "about 1 Point." in in_words(registry.rulebook("hero8"), found.fight, found.action())


def test_listening_for_a_foe_succeeds_and_does_not_hit():
    ghost = hero("Ghost").but(powers=[{"kind": "invisibility", "name": "Fade"}])
    found = matchup(Encounter.of(hero("Ann", DEX=30), ghost))
    listen = Action(found.attacker, "perceive", "", (found.target,))
    assert in_words(registry.rulebook("hero"), found.fight, listen).startswith("Usually succeeds (6")


def test_someone_impressed_acts_after_the_attacker():
    fight = herotable.Fight("hero", {"a": [hero("Ann", DEX=30, PRE=20)], "b": [hero("Bob")]})
    fight.play("GM", "begin")
    assert "acts after the attacker" in fight.play("Ann", "presence", "Bob", faces=[4, 4, 4])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('name\u00a0= "Zap"', "no-break space"),
        ('name = "Zap"\r\nlevel = 2\u00a0\r\n', "no-break space"),
        ("name = “Zap”", "left double quotation mark"),
        ("level = −1", "minus sign"),
        ('\u200bname = "Zap"', "zero width space"),
    ],
)
def test_a_character_that_only_looks_like_toml_is_named(text, named):
    with pytest.raises(Malformed, match=named):
        parse_toml(text.encode())
