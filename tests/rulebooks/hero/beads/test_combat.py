"""Attacks and Blocks at a HERO fight. `faces` must be used up exactly, so a stray 3d6 fails a test."""

import pytest

from herotable.rulebooks.hero.building.hdc.reader import read_hdc
from tests.rulebooks.hero.beads.cast import NORMAL, ROCK, SNAKE, BeadBout, character, levels
from tests.rulebooks.hero.hdc import characters, designer

MISS, DIE = "W", 1


def offensive_strike(bout, *choices):
    return bout.do("snake", "martial", "rock", using="Offensive Strike", faces=MISS, choices=["no", *choices])


def test_a_black_hits_and_damage_is_rolled_as_ever():
    bout = BeadBout().do("snake", "attack", "rock", faces=["B", 6, 6])
    assert bout.thrown == ["9B5W", "2d6"]
    assert "It hits" in bout.said
    bout.do("rock", "attack", "snake", faces=MISS)
    assert bout.thrown == ["5B9W"]
    assert "It misses" in bout.said


def test_the_pile_is_built_step_by_step():
    bout = offensive_strike(BeadBout(SNAKE.but(levels=levels(2, cost=3))))
    assert bout.steps == ["Base: 9B5W", "Offensive Strike: 7B7W", "2 cheap levels: 11B7W", "Rule of 10: 6B3W"]
    assert bout.thrown == ["6B3W"]


def test_a_maneuver_stays_in_the_pile_until_the_next_phase():
    bout = offensive_strike(BeadBout()).do("rock", "attack", "snake", faces=MISS)
    assert bout.steps == ["Base: 5B9W", "Against: Offensive Strike: 5B11W", "Rule of 10: 2B6W"]


def test_bonuses_and_penalties_feed_the_pile_one_by_one():
    bout = BeadBout(hit_locations=True).set("rock", dcv=1)
    bout.do("snake", "attack", "rock", using="Shuriken", shots=1, range=8, aim="high shot", ocv=1, faces=MISS)
    assert [step.rpartition(" ")[2] for step in bout.steps] == [
        "9B5W",
        "7B7W",
        "5B9W",
        "7B9W",
        "7B11W",
        "3B6W",
    ]
    assert bout.steps[1] == "Range: 7B7W"


def test_spreading_cancels_range():
    bout = BeadBout(SNAKE.but(attacks=[{"name": "Blast", "dice": "8d6", "ranged": True}]))
    bout.do("snake", "attack", "rock", using="Blast", range=8, spread=2, faces=MISS)
    assert bout.steps == ["Base: 9B5W", "Range: 7B7W", "2 levels against penalties: 9B5W"]


@pytest.mark.parametrize(
    ("dodge", "pile", "drawn_from"),
    [("", "5B15W", "2B8W"), ("Flying Dodge", "4B17W", "2B9W"), ("Martial Dodge", "3B19W", "0B5W")],
)
def test_dodges(dodge, pile, drawn_from):
    bout = BeadBout().do("snake", "dodge", using=dodge).do("rock", "attack", "snake", faces=MISS)
    assert (bout.steps[1], bout.thrown) == (f"Against: Dodge: {pile}", [drawn_from])


def test_an_abort_to_dodge_is_in_the_pile():
    bout = BeadBout().do("snake", "attack", "rock", choices=["dodge"], faces=MISS)
    assert bout.steps[1] == "Against: Dodge: 9B11W"


def test_rapid_fire_draws_for_each_attack_and_halves_the_whites_afterwards():
    bout = BeadBout().do("snake", "multiple", "rock", weapon="", attacks=2, faces=["B", DIE, DIE, MISS])
    assert bout.thrown == ["7B7W", "2d6", "7B7W"]
    assert bout.do("rock", "attack", "snake", faces=MISS).steps[1] == "Against: Half CV: 5B5W"


@pytest.mark.parametrize(
    ("choice", "pile"), [("none", "13B5W"), ("1", "12B4W"), ("all", "11B3W"), ("best", "11B3W")]
)
def test_free_levels_are_their_owners_choice(choice, pile):
    bout = offensive_strike(BeadBout(SNAKE.but(levels=levels(4))), choice)
    assert bout.answers[1].question.startswith("free_levels:snake:")
    assert bout.steps[-2].endswith(pile)


def test_nobody_is_asked_about_levels_that_penalties_use_up():
    bout = offensive_strike(BeadBout(SNAKE.but(levels=levels(2))))
    assert (bout.asked, bout.thrown) == (["abort"], ["9B5W"])


def test_levels_cancel_across_the_sides():
    bout = BeadBout(SNAKE.but(levels=levels(4)), ROCK.but(levels=levels(1, only="dcv")))
    assert offensive_strike(bout, "none", "all").steps[-2] == "1 free level: 11B5W"


def test_a_defender_moves_levels_to_dcv_and_a_normal_cannot_hit():
    bout = BeadBout(SNAKE.but(levels=levels(2)), NORMAL, minimum_cv=1)
    bout.do("snake", "levels", dcv1=2).do("snake", "pass")
    bout.do("normal", "attack", "snake", choices=["all"], faces=MISS)
    assert bout.steps[-2].endswith("1B11W")
    assert bout.thrown == ["0B6W"]


def test_the_gm_may_keep_a_major_character_at_one_bead():
    bout = BeadBout(minimum_cv=1).do("snake", "dodge", using="Martial Dodge")
    assert bout.do("rock", "attack", "snake", faces=MISS).thrown == ["1B5W"]


@pytest.mark.parametrize(("drawn", "hits"), [("W", 0), ("BW", 1), ("BBW", 2), ("BBB", 3)])
def test_three_shuriken(drawn, hits):
    bout = BeadBout(SNAKE.but(levels=levels(2, cost=3)))
    bout.do("snake", "attack", "rock", using="Shuriken", faces=[*drawn, *[DIE] * hits])
    assert bout.thrown == [*["13B5W", "12B6W", "11B7W"][: len(drawn)], *["1d6"] * hits]


def test_an_area_is_drawn_against_a_spot_that_keeps_no_last_bead():
    bomber = character("Bomber", 57, attacks=[{"name": "Bomb", "ranged": True, "area": "4 m radius"}])
    bout = BeadBout(bomber, minimum_cv=1).do("bomber", "attack", "rock", using="Bomb", faces=["B", DIE])
    assert (bout.steps[0], bout.thrown) == ("Base: 19B3W", ["5B0W", "1d6"])


def test_a_dcv_of_0_is_hit_with_no_draw():
    bout = BeadBout().set("rock", hampered="zero")
    assert bout.do("snake", "attack", "rock", using="Shuriken", faces=[DIE] * 3).thrown == ["1d6"] * 3


def test_a_block_is_ocv_against_ocv_with_both_sides_modifiers():
    bout = BeadBout().do("snake", "block", using="Martial Block")
    bout.do("rock", "multiple", "snake", attacks=2, faces="B")
    assert bout.steps == [
        "Base: 9B5W",
        "Martial Block: 13B5W",
        "Against: Further attacks: 15B3W",
        "Rule of 10: 8B1W",
    ]
    assert "blocks it" in bout.said


def test_a_failed_block_is_followed_by_the_attacks_own_draw():
    bout = BeadBout().do("snake", "attack", "rock", choices=["block"], faces="WW")
    assert bout.thrown == ["5B9W", "9B5W"]


def test_a_haymaker_is_drawn_when_it_lands():
    bout = BeadBout().do("snake", "haymaker", "rock", weapon="")
    bout.do("rock", "attack", "snake", faces=[MISS, MISS])
    assert bout.thrown == ["5B2W", "9B5W"]
    assert "Against: Haymaker: 10B4W" in bout.steps


def test_a_draw_has_no_great_roll():
    bout = BeadBout(hit_locations=True, great_rolls=True)
    bout.do("snake", "attack", "rock", faces=["B", 3, 3, 4, DIE, DIE])
    assert bout.asked == ["abort"]


def test_a_sixth_edition_sheet_uses_the_cvs_that_it_bought():
    bought = SNAKE.but(edition=6, characteristics={"DEX": 26, "OCV": 4})
    assert BeadBout(bought).do("snake", "attack", "rock", faces=MISS).thrown == ["4B5W"]


def test_an_imported_character_draws_unchanged():
    bout = BeadBout(read_hdc(designer.saved(characters.kestrel())))
    assert bout.do("kestrel", "martial", "rock", using="Talon Strike", faces=MISS).thrown == ["7B5W"]
    assert bout.do("rock", "attack", "kestrel", faces=MISS).steps[1] == "Against: Talon Strike: 5B10W"


def test_the_switch_works_between_phases_in_both_directions():
    bout = offensive_strike(BeadBout()).switch("3d6")
    assert bout.do("rock", "attack", "snake", faces=[6, 6, 5]).thrown == ["3d6"]
    assert bout.switch("beads").do("snake", "attack", "rock", faces=MISS).thrown == ["9B5W"]
