"""`herotable.Fight`."""

import pytest

import herotable

SIDES = {"Heroes": ["captain girder"], "Villains": ["Thug", "Thug"]}


def played_out(fight):
    lines = []
    while not fight.outcome:
        lines.append(fight.play_computer())
    return lines


def test_a_seed_repeats_a_fight():
    fight = herotable.Fight("hero8", SIDES, seed=3)
    assert played_out(fight) == played_out(herotable.Fight("hero8", SIDES, seed=3))
    with pytest.raises(herotable.Refusal, match="over"):
        fight.play_computer()


def test_malformed_and_illegal_moves_are_told_apart_and_change_nothing():
    fight = herotable.Fight("hero8", SIDES)
    fight.play("GM", "begin", inputs={"range": 0}, faces=[6, 2, 1])
    before = fight.cards
    assert "attack" in [move.name for move in fight.moves("Captain Girder")]
    with pytest.raises(herotable.Refusal):
        fight.play("Thug 2", "attack", "Captain Girder")
    with pytest.raises(herotable.Malformed, match="Too few rolls"):
        fight.play("Captain Girder", "attack", "Thug 2", faces=[6])
    assert (fight.cards, fight.to_act) == (before, ["captaingirder"])


def test_a_sheet_of_another_game_is_refused():
    with pytest.raises(herotable.Malformed, match="is not a character for Hero 8"):
        herotable.Fight("hero8", {"Heroes": herotable.rulebook("hero").heroes()})
