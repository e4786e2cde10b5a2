"""Asking for a roll, and rolling from a sheet, through the API."""

import pytest

from herotable.tables import lobby
from tests.group import Group, Refused, brawl

SCOUT = {
    "name": "Scout",
    "characteristics": {"INT": 18, "DEX": 18},
    "skills": [{"name": "Stealth", "characteristic": "DEX"}],
}
BRICK = {"name": "Brick", "characteristics": {"STR": 55}}


def party(rulebook="hero", heroes=(SCOUT, BRICK)):
    group = Group(rulebook)
    group.ann, group.bob = group.seat("Ann"), group.seat("Bob")
    for seat, hero in zip((group.ann, group.bob), heroes, strict=True):
        seat.do("bring", character=hero)
    return group


def card(seat):
    """The newest, as names with what each rolled."""
    return [(one["name"], one["words"]) for one in seat.view["rolls"][0]["rollers"]]


class Sides:
    """Stands in for the table's random source, with the faces of one kind of die."""

    def __init__(self, sides, *faces):
        self.shares = [(face - 0.5) / sides for face in faces]

    def random(self):
        return self.shares.pop(0)


def test_each_player_rolls_for_themselves_and_the_best_comes_first():
    group = party()
    group.gm.do("ask-roll", check="perception", terms={"difficulty": "-1"})
    asked = group.ann.view["rolls"][0]
    assert asked["terms"] == ["Difficulty: −1"]
    assert [one["yours"] and one["yours"]["detail"] for one in asked["rollers"]] == ["13-", None]
    step = group.bob.view["step"]
    group.will_roll(6, 6, 2, 3, 3, 2)
    group.ann.do("make-roll", fighter="scout", check="Perception")
    assert card(group.tv) == [("Scout", "Missed by 2"), ("Brick", "")]
    group.bob.do("make-roll", fighter="brick", check="Perception", step=step)  # Ann's roll did not void his.
    assert card(group.tv) == [("Brick", "Made by 2"), ("Scout", "Missed by 2")]
    assert group.bob.said[-1] == "Brick rolls Perception. Made by 2."


def test_players_with_their_own_dice_do_not_wait_for_each_other_or_for_a_restart():
    group = party()
    group.gm.do("ask-roll", check="Stealth")
    for seat, hero in ((group.ann, "scout"), (group.bob, "brick")):
        seat.do("use-dice", own=True)
        assert seat.do("make-roll", fighter=hero, check="Stealth")["question"]["notation"] == "3d6"
    assert group.gm.view["question"] is None
    with pytest.raises(Refused, match="under way"):
        group.ann.do("make-roll", fighter="scout", check="Stealth")
    lobby._open.clear()  # As if the program had been started again.
    group.bob.do("answer", faces="123")
    group.ann.do("answer", totals=[9])
    assert card(group.gm) == [("Scout", "Made by 4"), ("Brick", "Just made")]  # Untrained is 6.


def test_the_gm_rolls_for_the_rest_and_undo_takes_a_roll_back():
    group = party()
    roll = group.gm.do("ask-roll", check="STR")["rolls"][0]["id"]
    group.will_roll(1, 1, 1, 6, 6, 6)
    group.gm.do("roll-the-rest", roll=roll)
    rolled = card(group.ann)
    assert rolled == [("Scout", "Made by 8"), ("Brick", "Missed")]  # An 18 fails, even on 20-.
    group.gm.do("undo")
    assert card(group.ann) == [("Scout", ""), ("Brick", "")]
    group.gm.do("redo")
    assert card(group.ann) == rolled
    assert group.gm.do("close-roll", roll=roll)["rolls"] == []


def test_a_secret_roll_changes_nothing_for_the_players_not_even_the_card_in_view():
    group = party()
    group.gm.do("ask-roll", check="DEX")
    group.gm.do("roll-the-rest", roll=1)
    group.ann.do("use-dice", own=True)
    before = group.ann.view, group.tv.view, group.ann.get("recap")
    group.will_roll(3, 3, 3, 4, 4, 4)
    group.gm.do("ask-roll", check="Perception", secret=True)
    assert card(group.gm) == [("Scout", "Made by 4"), ("Brick", "Missed by 1")]
    group.gm.do("undo")
    group.gm.do("redo")
    assert (group.ann.view, group.tv.view, group.ann.get("recap")) == before


def test_a_villains_result_gives_away_neither_its_margin_nor_its_place():
    group = party()
    group.gm.do("add-fighters", character=SCOUT | {"name": "Spy"})
    group.gm.do("add-fighters", character=SCOUT | {"name": "Lurker"}, hidden=True)
    group.will_roll(1, 1, 1, 1, 1, 2, 5, 5, 5)
    group.gm.do("ask-roll", check="Stealth", targets=["spy", "lurker", "scout"])
    group.ann.do("make-roll", fighter="scout", check="Stealth")
    for villain in ("spy", "lurker"):
        group.gm.do("cast", fighter=villain, hidden=False, secret_numbers=False, secret_rolls=False)
    assert [name for name, _ in card(group.gm)] == ["Spy", "Lurker", "Scout"]
    assert card(group.ann) == [("Scout", "Missed by 2"), ("Spy", "")]
    assert group.ann.view["rolls"][0]["rollers"][1]["dice"] == []


def test_a_hidden_hero_gets_its_button_and_the_others_see_nothing():
    group = party()
    group.gm.do("cast", fighter="scout", hidden=True)
    group.bob.do("make-roll", fighter="brick", check="STR")
    before = group.bob.view
    group.gm.do("ask-roll", check="Stealth", targets=["scout"])
    group.will_roll(3, 3, 3)
    group.ann.do("make-roll", fighter="scout", check="Stealth")
    assert card(group.ann) == [("Scout", "Made by 4")]
    assert group.bob.view == before


def test_a_player_rolls_only_their_own_hero_and_only_what_it_has():
    group = party()
    for fields, why in (
        ({"fighter": "brick", "check": "STR"}, "403"),
        ({"fighter": "scout", "check": "Juggling"}, "Unknown roll"),
        ({"fighter": "scout", "check": "STR", "terms": {"luck": 1}}, "takes no"),
    ):
        with pytest.raises(Refused, match=why):
            group.ann.do("make-roll", **fields)
    with pytest.raises(Refused, match="403"):
        group.ann.do("ask-roll", check="STR")
    assert group.ann.get("fighters/brick/checks")["checks"] == []
    group.will_roll(3, 3, 3)
    group.ann.do("make-roll", fighter="scout", check="Stealth", terms={"modifier": -2})
    assert card(group.bob) == [("Scout", "Made by 2")]


def test_on_beads_each_black_after_the_first_is_two_of_margin():
    group = party()
    group.gm.do("set-rules", rules={"resolution": "beads"})
    group.ann.do("use-dice", own=True)
    group.ann.do("make-roll", fighter="scout", check="Stealth")
    for bead in "BBW":
        group.ann.do("answer", faces=bead)
    assert card(group.ann) == [("Scout", "Made by 2")]


def test_a_roll_in_mid_fight_takes_no_turn_and_its_card_goes_when_play_moves_on():
    group = brawl()
    group.gm.do("ask-roll", check="Feat", terms={"needs": "run"})
    group.will_roll(2, 2, 5)
    group.ann.do("make-roll", fighter="brawler", check="Feat")
    assert card(group.bob) == [("Brawler", "Failed, with a pair")]
    assert group.ann.fighter("brawler")["acting"]
    group.ann.do("act", actor="brawler", move="pass")
    assert group.bob.view["rolls"] == []


def test_battle_axe_spends_hero_points_before_and_after_but_never_in_secret():
    hero = {"name": "Ida", "save": 2, "hero_points": 2}
    group = party("battleaxe", (hero, hero | {"name": "Olaf"}))

    def points():
        return [group.gm.fighter(name)["stats"]["Hero Points"] for name in ("ida", "olaf")]

    group.table.rng = Sides(8, 5, 5, 5, 5)
    group.gm.do("ask-roll", check="Save", secret=True)
    assert (card(group.gm)[0], points()) == (("Ida", "Missed by 3"), [2, 2])
    group.gm.do("ask-roll", check="Save")
    group.table.rng = Sides(8, 5, 5, 5, 5, 8, 8)
    assert group.ann.do("make-roll", fighter="ida", check="Save")["question"]["choices"]
    group.bob.do("make-roll", fighter="olaf", check="Save", inputs={"hero": True})
    group.ann.do("answer", choice="yes")
    assert (card(group.tv), points()) == ([("Olaf", "Made by 7"), ("Ida", "Made by 1")], [1, 1])
    group.gm.do("undo")
    assert points() == [2, 1]
    assert group.ann.view["question"]


def test_openhero_saves_have_margins():
    group = party("openhero", ({"name": "Ace", "saves": {"agility": 3}}, {"name": "Bo"}))
    group.table.rng = Sides(20, 12, 12)
    group.gm.do("ask-roll", check="Agility", terms={"difficulty": "hard"}, secret=True)
    assert card(group.gm) == [("Ace", "Just made"), ("Bo", "Missed by 3")]


@pytest.mark.parametrize(
    ("typed", "faces", "said"),
    [
        ("12d6", [1, 6, 6] + [3] * 9, "12d6: 40 STUN, 13 BODY."),
        ("3D6 11-", [2, 3, 4], "3d6 11-: 9. Made by 2."),
        ("3d6 8−", [6, 3, 4], "3d6 8-: 13. Missed by 5."),
        ("2d6K x+1", [3, 4, 6], "2d6 killing: 7 BODY, 28 STUN."),
        ("3d6", [1, 2, 3], "3d6: 6. As damage, 6 STUN and 2 BODY."),
        ("1d6+1d6", [1, 2], "2d6: 3."),
    ],
)
def test_hero_reads_dice_typed_into_the_chat(typed, faces, said):
    group = party()
    group.gm.do("set-rules", preset="6e")
    group.will_roll(*faces)
    assert group.ann.submit(do="say", text=typed).status_code == 204
    assert group.bob.said[-1] == f"Ann rolls {said}"


def test_a_hero_sheet_has_five_tabs_and_a_button_for_each_roll():
    gun = {"name": "Gun", "dice": "2d6", "effect": "killing", "ranged": True}
    group = party(heroes=(SCOUT | {"attacks": [gun], "maneuvers": [{"name": "Kick", "dc": 4}]}, BRICK))
    html = group.ann.page("fighter", id="scout").text
    assert html.count('role="tab"') == 5
    for button in (
        "Roll DEX, 13-",
        "Roll Perception, 13-",
        "Roll Stealth, 13-",
        "Roll 2d6K for Gun",
        "Roll 6d6 for Kick",
    ):
        assert f'aria-label="{button}"' in html
    others = group.ann.page("fighter", id="brick").text
    assert "51.2 t" in others
    assert "make-roll" not in others
