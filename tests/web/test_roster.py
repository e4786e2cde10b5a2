"""The characters that the Add panel offers."""

import re

import pytest

from tests.group import Group


def offered(seat, **query):
    """Each button's words, by name, in order."""
    buttons = re.findall(r'value="ready:(.*?)">(.*?)</button>', seat.page("add", **query).text, re.DOTALL)
    return {name: " ".join(re.sub("<.*?>", " ", inside).split()) for name, inside in buttons}


@pytest.mark.parametrize(
    ("heroic", "suits", "does_not"), [(True, "Fen Ogre", "Thug"), (False, "Slag", "Bandit")]
)
def test_opponents_that_suit_the_kind_of_game_come_first(heroic, suits, does_not):
    gm = Group("hero").gm
    gm.do("set-rules", rules={"knockback": not heroic, "hit_locations": heroic})
    names = list(offered(gm, party="false"))
    assert names.index(suits) < names.index(does_not) < names.index("Bollard")


@pytest.mark.parametrize(
    ("rulebook", "name", "numbers"),
    [
        ("hero", "Gate Guard", "STUN 25 BODY 11 END 26 OCV 4 DCV 6"),
        ("openhero", "Dredger", "HP 80 POWER 70 AC 11"),
    ],
)
def test_only_the_gm_sees_opponents_and_their_key_numbers(rulebook, name, numbers):
    group = Group(rulebook)
    assert numbers in offered(group.gm)[name]
    assert name not in offered(group.seat("Ann"))
