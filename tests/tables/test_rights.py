"""What a player may bring, change and learn. The server decides, whatever the form showed."""

from random import Random

import pytest

from herotable.stories import open_story
from herotable.tables import stories
from tests.group import BRAWLER, Group, Refused, brawl


def group_story(name):
    table = stories.start(open_story(name))
    return Group(made={"id": table.id, "token": table.tokens["gm"]})


def test_a_players_forms_leave_out_the_referees_fields_and_the_opponents():
    group = brawl()
    for page in ("build", "edit?id=brawler"):
        theirs, gms = (seat.client.get(f"/s/{seat.token}/{page}").text for seat in (group.ann, group.gm))
        for field in ("points", "level", "lost_points", "battle_points"):
            assert (f'name="{field}"' in theirs, f'name="{field}"' in gms) == (False, True)
        assert 'href="/characters/"' not in theirs
    assert ("ready:Thug" in group.ann.page("add").text, "ready:Thug" in group.gm.page("add").text) == (
        False,
        True,
    )


@pytest.mark.parametrize(
    ("character", "flag"),
    [
        ({"name": "Zap", "points": 9999}, "Points, set outright: 9999"),
        (
            {"name": "Zap", "own_abilities": [{"name": "Doom", "cost": 0, "attack_bonus": 99}]},
            "abilities: Doom",
        ),
        ({"name": "Zap", "level": 8}, "Starting level: 8"),
        ("Thug", "ready-made opponent"),
    ],
)
def test_what_a_player_brings_beyond_the_rules_is_flagged_until_the_gm_accepts_it(character, flag):
    group = group_story("first-night")
    group.seat("Ann").do("bring", character=character)
    (hero,) = group.gm.view["fighters"]
    assert all(flag in text for text in (" ".join(hero["flags"]), group.gm.said[-1], group.gm.page().text))
    assert group.gm.do("cast", fighter=hero["id"], accept=True)["fighters"][0]["flags"] == []


def test_a_ready_made_or_new_hero_joins_a_story_at_its_level_unflagged():
    group = group_story("unclaimed")
    ann = group.seat("Ann")
    ann.submit(do="bring", character="ready:Emberlark")
    ann.client.post(f"/s/{ann.token}/build", {"name": "Zap", "edit": "save"})
    group.gm.submit(do="add-fighters", character="ready:Thimble")
    assert [(f["stats"]["Level"], f["flags"]) for f in group.gm.view["fighters"]] == [(3, [])] * 3


def test_only_the_gm_takes_back_a_thrown_grenade_or_a_lost_point():
    group, armed = brawl(), BRAWLER | {"abilities": ["Grenade", "Grenade"], "lost_points": 1}
    group.gm.do("set-sheet", fighter="brawler", character=armed)
    group.ann.do("act", actor="brawler", move="grenade")
    for change, why in (
        ({"abilities": []}, "Grenade has been used"),
        ({"lost_points": 0}, "Points lost for good"),
    ):
        with pytest.raises(Refused, match=f"403 .*{why}"):
            group.ann.do("set-sheet", fighter="brawler", character=armed | change)
    group.ann.do("set-sheet", fighter="brawler", character=armed | {"abilities": ["Grenade", "Bow"]})
    assert "Powers, talents and gear (removed Grenade; added Bow)" in group.gm.said[-2]
    assert group.gm.fighter("brawler")["flags"] == ["Its sheet was changed during a fight"]
    group.gm.do("set-sheet", fighter="brawler", character=BRAWLER)
    assert "Points lost for good from 1 to 0" in group.gm.said[-1]


def test_only_the_gm_grants_extra_dice():
    group = brawl()
    with pytest.raises(Refused, match="403 Only the GM can grant"):
        group.ann.attack("brawler", "ogre", inputs={"extra_dice": 3})


def mind_controlled():
    group = Group("hero")
    group.ann = group.seat("Ann")
    group.ann.do("bring", character={"name": "Vic"})
    power = {"name": "Obey", "effect": "mind control", "dice": "30d6", "end": 0}
    mesmer = {"name": "Mesmer", "characteristics": {"DEX": 30, "OMCV": 20}, "attacks": [power]}
    group.gm.do("add-fighters", character=mesmer)
    group.table.rng = Random(1)
    group.gm.do("act", actor="GM", move="begin")
    group.gm.attack("mesmer", "vic")
    return group


def test_only_the_gm_grants_an_extra_breakout_and_its_time_is_the_clocks():
    group = mind_controlled()
    (option,) = (o for o in group.ann.get("fighters/vic/menu")["refused"] if o["move"] == "breakout")
    assert (option["refusal"], option["inputs"][0]["default"]) == ("Only the GM can grant that.", "0")
    with pytest.raises(Refused, match="403 Only the GM can grant"):
        group.ann.do("act", actor="vic", move="breakout", using="1", inputs={"steps": "8"})
    assert "break" in group.gm.do("act", actor="vic", move="breakout", using="1")["log"][0]["text"]


def test_a_remembered_aim_is_counted_on_the_button():
    group = Group("hero")
    group.gm.do("set-rules", rules={"hit_locations": True})
    for name, dex in (("A", 20), ("B", 10)):
        values = {"DEX": dex, "OCV": 10, "STUN": 99}
        group.gm.do(
            "add-fighters",
            character={"name": name, "characteristics": values, "minor": True},
            party=name == "A",
        )
    group.gm.do("act", actor="GM", move="begin")
    group.gm.attack("a", "b", inputs={"aim": "head"})
    menu = group.gm.get("fighters/a/menu")
    assert "OCV\N{NO-BREAK SPACE}2" in next(
        o["detail"] for o in menu["offered"] + menu["refused"] if o["move"] == "attack"
    )


def test_a_player_gives_back_a_hero_claimed_by_mistake():
    group = Group()
    ann, bob = group.seat("Ann"), group.seat("Bob")
    group.gm.do("add-fighters", character="Emberlark", party=True)
    ann.do("claim", fighter="emberlark")
    with pytest.raises(Refused, match="403"):
        bob.do("give-back", fighter="emberlark")
    ann.do("give-back", fighter="emberlark")
    assert bob.do("claim", fighter="emberlark")["fighters"][0]["yours"]


def test_a_side_that_nobody_has_seen_wins_without_a_name():
    group = brawl(hidden=True, side="The Mayor's men")
    group.gm.do("set-values", fighter="brawler", values={"points": 0})
    assert (group.ann.view["winner"], group.gm.view["winner"]) == ("someone unseen", "The Mayor's men")
    assert "Mayor" not in f"{group.ann.said} {group.ann.get('journal')} {group.ann.page().text}"


@pytest.mark.parametrize("rulebook", ["hero8", "hero"])
def test_no_name_or_id_counts_the_hidden(rulebook):
    def seen(hidden):
        group = Group(rulebook)
        ann = group.seat("Ann")
        if hidden:
            group.gm.do("add-fighters", character={"name": "Thug"}, count=hidden, hidden=True)
        ann.do("bring", character={"name": "Thug"})
        group.gm.do("add-fighters", character={"name": "Thug"})
        group.gm.do("add-fighters", character={"name": "Thug"}, hidden=True)
        group.gm.do("cast", fighter=group.gm.view["fighters"][-1]["id"], hidden=False)
        ann.do("set-sheet", fighter="thug", character={"name": "Thug"})
        names = [fighter["name"] for fighter in group.gm.view["fighters"]]
        assert len(set(names)) == len(names)
        return ann.view | {"step": ""}, ann.get("fighters/thug/menu"), ann.page("fighter", id="thug3").text

    assert seen(3) == seen(0)
    assert [(f["id"], f["name"]) for f in seen(3)[0]["fighters"]][-1] == ("f-3", "Thug 3")


def test_a_player_attacks_by_the_id_that_they_know():
    group = Group()
    ann = group.seat("Ann")
    ann.do("bring", character=BRAWLER)
    group.gm.do("add-fighters", character="Thug", hidden=True)
    group.gm.do("add-fighters", character="Thug")
    group.will_roll(6, 1, 2, 2, 2, 5)
    group.gm.do("act", actor="GM", move="begin", inputs={"range": 0})
    ann.attack("f-1", "f-2")
    assert (group.gm.points("thug"), group.gm.points("thug2")) == (4, 3)
    with pytest.raises(Refused, match="403"):
        ann.get("fighters/thug2/sheet")
