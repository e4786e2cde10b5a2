import re
from functools import partial

import pytest

from herotable.engine import registry
from herotable.engine.game.moves import Action
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.terrain import Terrain
from herotable.engine.search.player import Search
from herotable.tables import playing
from herotable.tables.seeing import advice
from herotable.tables.seeing.imagining import Imagined
from herotable.tables.seeing.moment import Moment
from herotable.tables.seeing.projection import Projection
from tests.group import Group, Refused
from tests.rulebooks.hero.ring import character

HERO = {"name": "Ann", "characteristics": {"STR": 40, "DEX": 25, "OCV": 6, "DCV": 6, "SPD": 3, "STUN": 30}}


@pytest.fixture(autouse=True)
def small_search(monkeypatch):
    for module in (advice, playing):
        monkeypatch.setattr(module, "Search", partial(Search, steps=100))


def foe(name="Foe", **numbers):
    return {"name": name, "characteristics": {"DEX": 10, "SPD": 3, **numbers}}


def table(*foes):
    group = Group("hero")
    group.gm.do("set-rules", rules={"hit_locations": False, "knockback": False})
    group.ann = group.seat("Ann")
    group.ann.do("bring", character=HERO)
    for sheet, casting in foes:
        group.gm.do("add-fighters", character=sheet, **casting)
    group.gm.do("act", actor="GM", move="begin")
    return group


def test_a_players_hint_is_the_same_whatever_the_secrets_are():
    fights = (
        table((foe(), {})),
        table((foe(PD=40, DCV=12, STUN=90), {})),
        table((foe(), {}), (foe("Lurker", STR=70, DEX=5), {"hidden": True})),
    )
    first, *others = (group.ann.get("fighters/ann/hint") for group in fights)
    assert others == [first, first]
    assert "Secret numbers are guessed" in first["reason"]
    assert fights[0].gm.get("fighters/ann/hint") != fights[1].gm.get("fighters/ann/hint")
    assert fights[0].ann.do("act", **first["action"])


def test_a_hint_is_only_for_ones_own_fighter_on_its_turn():
    group = table((foe(), {}))
    with pytest.raises(Refused, match="403"):
        group.ann.get("fighters/foe/hint")
    with pytest.raises(Refused, match="only on this fighter's turn"):
        group.gm.get("fighters/foe/hint")
    with pytest.raises(Refused, match="no foe in sight"):
        table((foe(), {"hidden": True})).ann.get("fighters/ann/hint")


def test_a_hint_to_hold_says_what_it_is_waiting_to_do():
    group = Group("hero")
    parrier = character("Bob", DEX=15, OCV=12, PD=10, STUN=60)
    for sheet, party in ((character("Ann", DEX=20, STR=60, PD=12), True), (parrier, False)):
        group.gm.do("add-fighters", character=sheet.model_dump(), party=party)
    group.gm.do("act", actor="GM", move="begin")
    hint = group.gm.get("fighters/ann/hint")
    assert hint["action"]["move"] == "hold"
    assert re.search("It most often leads to “[^”]+ on Bob”", hint["reason"])


def test_a_reaction_has_a_hint_that_gives_no_secret_away():
    def hinted(**numbers):
        group = table((foe(DEX=30, **numbers), {}))
        group.gm.do("act", actor="foe", move="attack", targets=["ann"])
        found = advice.reaction_hint(group.table.seen_by(group.ann.seat))
        assert found.choice in group.ann.view["question"]["choices"]
        return found

    assert hinted(STR=5) == hinted(STR=90, OCV=15)


def test_the_hard_computer_plays_at_a_table_and_leaves_the_hidden_alone():
    group = table((foe(DEX=5) | {"minor": True}, {}), (foe("Lurker", DEX=4, STUN=1), {"hidden": True}))
    group.gm.do("cast", fighter="ann", computer="hard")
    said = " ".join(line for line in group.gm.said if line.startswith("Ann "))
    assert "Foe" in said
    assert "Lurker" not in said


def test_odds_on_a_map_read_a_forms_text():
    group = table((foe(), {}))
    sees = group.table.seen_by("gm")
    state = sees.moment.state
    fight = sees.book.with_battlefield(state.fight, Battlefield(Terrain()))
    mapped = Projection(Moment(sees.book, state._replace(fight=fight), sees.moment.recent), "gm")
    typed, read = (Action("ann", "attack", "", ("foe",), {"dc": dc}) for dc in ("2", 2))
    assert advice.odds(mapped, typed) == advice.odds(mapped, read)


def stand_in(group):
    return Imagined.by(group.table.seen_by(group.ann.seat), "ann").fight.fighters[1]


def test_a_foe_who_looks_minor_is_taken_to_be_weak():
    weakest = registry.rulebook("hero").opponents()[0]
    assert stand_in(table((foe(), {}))).sheet.name == "Ann"
    assert stand_in(table((foe() | {"minor": True}, {}))).sheet == weakest
    assert stand_in(table((foe(), {"count": 3}))).sheet == weakest


def test_any_hit_will_do_on_a_secret_thief():
    group = Group("hero8")
    group.ann = group.seat("Ann")
    group.ann.do("bring", character={"name": "Ann"})
    group.gm.do("add-fighters", character={"name": "Foe", "points": 3})
    group.gm.do("act", actor="GM", move="begin")
    assert stand_in(group).points < 5


def test_a_stand_in_fits_what_play_has_shown_until_that_is_undone():
    group = table((foe(DCV=11, STUN=90, CON=90, STR=15), {}))
    fresh = stand_in(group)
    group.will_roll(3, 3, 2)
    group.ann.do("act", actor="ann", move="attack", targets=["foe"])
    group.gm.do("answer", choice="no")
    assert stand_in(group).circumstances.dcv == 10 - 6
    group.gm.do("undo")
    group.gm.do("undo")
    assert stand_in(group) == fresh
    group.will_roll(1, 1, 2, *[2] * 8)
    group.ann.do("act", actor="ann", move="attack", targets=["foe"])
    group.gm.do("answer", choice="no")
    assert stand_in(group).stun == fresh.stun - (16 - 2)


def test_the_computer_plays_a_players_hero_by_what_that_player_knows():
    def first_move(weak):
        group = table(*((foe(name, STUN=1 if name == weak else 90), {}) for name in ("Foe", "Other")))
        group.gm.do("cast", fighter="ann", computer="computer")
        return group.gm.view["question"]["text"]

    assert first_move("Foe") == first_move("Other")


def test_told_that_its_move_is_not_allowed_it_chooses_again_by_what_that_player_knows(monkeypatch):
    book = registry.rulebook("hero")
    refusal = book.refusal

    def not_at_the_first(fight, action):
        return "Not now." if action.targets == ("foe",) else refusal(fight, action)

    def first_move(weak):
        names = "Foe", "Other", "Third"
        group = table(*((foe(name, STUN=1 if name == weak else 90), {}) for name in names))
        group.gm.do("cast", fighter="ann", computer="computer")
        return group.gm.view["question"]["text"]

    assert "Foe" in first_move("Other")
    monkeypatch.setattr(book, "refusal", not_at_the_first)
    assert first_move("Other") == first_move("Third")
    assert "Foe" not in first_move("Other")


def test_a_beaten_mook_whom_the_computer_plays_gives_up():
    mook = foe(DEX=30) | {"minor": True}
    group = table((mook, {}), (mook | {"name": "Fallen"}, {}))
    group.gm.do("set-sheet", fighter="ann", character=HERO | {"defenses": [{"name": "Armor", "pd": 40}]})
    group.gm.do("set-values", fighter="fallen", values={"stun": -30})
    group.gm.do("cast", fighter="foe", computer="computer")
    assert any("Foe surrenders." in line for line in group.ann.said)


@pytest.mark.parametrize("attack", [{}, {"ranged": True, "area": "2 m radius"}])
def test_the_computer_reacts_for_a_mob_when_a_hidden_fighters_haymaker_lands(attack):
    lurker = foe("Lurker", DEX=40) | {"attacks": [{"name": "Club", "dice": "4d6", **attack}]}
    group = table((foe(), {"count": 2}), (lurker, {"hidden": True, "side": "Rivals"}))
    group.gm.do("act", actor="lurker", move="haymaker", targets=["foe"], inputs={"weapon": "Club"})
    for _ in range(8):
        if acting := [fighter["id"] for fighter in group.gm.view["fighters"] if fighter["acting"]]:
            group.gm.do("act", actor=acting[0], move="pass")
    assert any("Lurker attacks" in line for line in group.gm.said)
    assert "Lurker" not in str(group.ann.view)
