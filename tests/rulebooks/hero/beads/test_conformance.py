"""The conformance suite changes one house rule at a time. Here beads and their options are on together."""

from functools import partial

import pytest

from herotable.engine.working import Rolled
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.rulebook import RULEBOOK
from tests.conformance import games, test_rules

PLAIN = HeroRules(resolution="beads")
OPTIONS = {"resolution": "beads", "minimum_cv": 1, "short_effects": True}
RULE_SETS = [HeroRules.choose(preset, OPTIONS) for preset in HeroRules.presets]


@pytest.fixture(autouse=True)
def beads_on(monkeypatch):
    def random_fight(set_up, book, rng, rules=None):
        return set_up(book, rng, rules or PLAIN)

    monkeypatch.setattr(games, "rule_sets", lambda book: RULE_SETS)
    monkeypatch.setattr(games, "random_fight", partial(random_fight, games.random_fight))


@pytest.mark.parametrize("test", [name for name in vars(test_rules) if name.startswith("test_")])
def test_conformance_with_beads_on(test):
    getattr(test_rules, test)(RULEBOOK)


def test_no_contest_is_rolled_on_dice(monkeypatch):
    def searchers(legal_sheets, book, rules):
        """Few ready-made characters have Find Weakness, so random play might never try it."""
        return [sheet.but(find_weakness=0) for sheet in legal_sheets(book, rules)]

    monkeypatch.setattr(games, "legal_sheets", partial(searchers, games.legal_sheets))
    contests, drawn, rolled = {"Attack", "Block", "Breakout", "Find Weakness", "STR"}, set(), set()
    for steps, (_, _, ran) in enumerate(games.varied_play(RULEBOOK, games=100)):
        for roll in (item for item in ran.working if isinstance(item, Rolled)):
            (drawn if roll.sides == (0,) else rolled).add(roll.label)
        if steps >= 500 and drawn >= contests:
            break
    assert drawn >= contests
    assert not rolled & drawn
    assert "Skill" not in rolled
