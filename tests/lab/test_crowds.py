"""The computers weigh one fighter of each kind, which must give what weighing every one would."""

import pytest

from herotable.engine import registry
from herotable.engine.search import crowds
from herotable.lab import Encounter, Simulation


@pytest.mark.parametrize("game", ["hero8", "openhero", "battleaxe"])
def test_a_crowd_fights_as_if_each_of_it_were_weighed(game, monkeypatch):
    book = registry.rulebook(game)
    ours, theirs = ([f"3 x {sheet.name}" for sheet in team[:8]] for team in (book.heroes(), book.opponents()))
    asked = Simulation.of(Encounter.of(ours, theirs, rulebook=game), fights=4)
    by_kind = asked.answer().facts
    monkeypatch.setattr(crowds, "weighed", lambda crowd, kind, weigh: map(weigh, crowd))
    assert asked.answer().facts == by_kind
    monkeypatch.setattr(crowds, "weighed", lambda crowd, kind, weigh: (0 for _ in crowd))
    assert asked.answer().facts != by_kind
