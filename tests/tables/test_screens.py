"""What the screens say beyond the view: rows for targets, turns, odds in words, and looking on."""

import re
from html import unescape
from random import Random

import pytest

from herotable.engine.working import Told
from herotable.tables.seeing.visibility import line_for
from herotable.tables.state import SPECTATOR, Casting, Entry
from herotable.web.access import sitter_for
from herotable.web.table.regions import Screen
from tests.group import Group, brawl

OPEN = {name: Casting(name.title(), secret_numbers=False) for name in ("zap", "mo", "ogre")}


def region(seat, name):
    html = Screen(sitter_for(seat.token)).regions()[name]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def test_those_who_do_as_the_first_did_are_not_its_targets():
    told = tuple(Told("{0} surrenders.", (who,)) for who in ("ogre", "zap", "mo"))
    line = line_for(SPECTATOR, Entry("action", told, OPEN))
    assert (line.headline, line.rows) == ("Ogre surrenders. Zap surrenders. Mo surrenders.", ())


def test_an_action_is_a_headline_and_a_row_for_each_target_in_sight():
    told = (
        Told("{0} attacks the street.", ("ogre",)),
        Told("It hits.", ("ogre", "ogre")),
        Told("{0} takes no damage.", ("zap",)),
        Told("{0} is knocked back 2 m.", ("zap",)),
        Told("{0} takes no damage.", ("zap",)),
        Told("{0} takes 9 STUN.", ("lurker",)),
        Told("{0} takes 5 STUN.", ("mo",)),
        Told("Stunned!", ("mo",)),
        Told("{0} feels the impact too.", ("ogre",)),
    )
    line = line_for(SPECTATOR, Entry("action", told, OPEN | {"lurker": Casting("Lurker", hidden=True)}))
    assert line.headline == "Ogre attacks the street. It hits. It reaches Zap and Mo."
    assert [(row.name, *row.sentences) for row in line.rows] == [
        ("Zap", "Takes no damage.", "Knocked back 2 m."),
        ("Mo", "Takes 5 STUN.", "Stunned!"),
        ("Ogre", "Feels the impact too."),
    ]
    assert (line.actor, line.about) == ("ogre", ("ogre", "zap", "mo"))


def test_a_second_blow_does_not_repeat_the_headline():
    blow = (Told("{0} attacks {1}.", ("ogre", "mo")), Told("It misses.", ("ogre", "mo")))
    (row,) = line_for(SPECTATOR, Entry("action", blow * 2, OPEN)).rows
    assert row.sentences == ("It misses.", "Again:", "It misses.")


@pytest.mark.parametrize(("hits", "missed"), [((0,), True), ((0, 0), True), ((1, 0), False), ((), False)])
def test_a_row_knows_a_miss_by_its_facts_and_not_its_words(hits, missed):
    rolls = (Told("Whoosh.", ("ogre", "mo"), {"hits": number}) for number in hits)
    told = (Told("{0} attacks {1}.", ("ogre", "mo")), *rolls, Told("{0} misses home.", ("mo",)))
    assert [row.missed for row in line_for(SPECTATOR, Entry("action", told, OPEN)).rows] == [missed]


@pytest.mark.parametrize(("roll", "said"), [("1 1 2", "It hits."), ("6 6 5", "It misses.")])
def test_an_areas_roll_is_not_told_of_one_who_dived_clear(roll, said):
    group = Group("hero")
    group.gm.do("add-fighters", character="Emberwake", party=False)
    group.gm.do("add-fighters", character="Doctor Lull", party=True)
    group.gm.do("set-map")
    for fighter, place in [("emberwake", "2,8"), ("doctorlull", "12,8")]:
        group.gm.do("place-fighter", fighter=fighter, place=place)
    group.gm.do("use-dice", own=True)
    group.gm.do("act", actor="GM", move="begin")
    group.gm.do("act", actor="emberwake", move="attack", using="Backdraft", inputs={"place": "8,8"})
    group.gm.do("answer", choice="yes")
    group.gm.do("answer", faces="1 1 2")
    view = group.gm.do("answer", faces=roll)
    if said == "It misses.":
        view = group.gm.do("answer", faces="1")  # It scatters onward, over the diver.
    line = view["under_way"] or next(line for line in view["log"] if line["rows"])
    diver, attacker = line["rows"]
    assert "Lands clear, and prone." in diver["sentences"]
    assert (said in diver["sentences"], said in attacker["sentences"]) == (False, True)
    assert diver["missed"] == ("Caught after all." not in diver["sentences"]) == (said == "It hits.")


def test_a_phone_says_when_its_hero_acts_and_what_befell_it_since():
    group = brawl()
    assert (region(group.ann, "next"), region(group.ann, "since")) == ("Your turn!", "")
    group.ann.do("act", actor="brawler", move="pass")
    assert region(group.ann, "next") == "You act again next round."
    group.will_roll(5, 5, 5)
    group.gm.attack("ogre", "brawler")
    group.ann.do("answer", choice="no")
    assert "Brawler Loses 6" in region(group.ann, "since")
    assert region(group.bob, "since") == region(group.bob, "next") == ""
    group.ann.do("act", actor="brawler", move="pass")
    assert region(group.ann, "since") == ""
    group.gm.do("undo")
    assert "Brawler Loses 6" in region(group.ann, "since")


def test_a_waiting_heros_moves_are_fetched_when_asked_for(archery):
    ann = archery.seat("Ann")
    ann.do("bring", character={"name": "Slowcoach"})
    assert region(ann, "moves") == "Slowcoach: act out of turn"
    assert "Skill or characteristic" in ann.page("menu", actor="slowcoach").text
    assert [menu["actor"] for menu in ann.view["menus"]] == [ann.id("slowcoach")]
    assert ann.page("menu", actor="archer").status_code == 403


def test_the_page_words_the_odds_that_the_api_gives_as_figures():
    group = brawl()
    group.gm.do("set-values", fighter="brawler", values={"points": 1})
    move = next(m for m in group.gm.get("fighters/brawler/menu")["offered"] if m["move"] == "attack")
    action = {"move": "attack", "using": move["using"], "actor": "ogre", "targets": ["brawler"]}
    assert group.gm.post("odds", action)["odds"].startswith("hits 61% · ")
    said = group.gm.page("odds", **action).text
    assert re.fullmatch(r"Usually hits \(61%\), for about \d \w+\. A hit always puts them out\.", said)


def test_a_hint_offers_its_move_or_its_answer_in_one_tap():
    group = brawl()
    assert "Make this move" in group.ann.page("hint", actor="brawler").text
    group.ann.do("act", actor="brawler", move="pass")
    group.will_roll(5, 5, 5)
    group.gm.attack("ogre", "brawler")
    assert re.search(r'"choice": "\w+", "do": "answer"', group.ann.page("hint").text)
    assert group.bob.page("hint").status_code >= 400


def test_the_gm_sees_what_a_player_sees_and_cannot_act_from_there():
    group = brawl(hidden=True)
    prefix = f"as/{group.ann.seat}/"
    page = group.gm.page(prefix).text
    assert "As Ann" in page
    assert "Ogre" not in page
    assert group.ann.token not in page + group.gm.page(f"{prefix}more").text
    step = group.ann.view["step"]
    assert (
        group.gm.submit(f"{prefix}do", do="act", actor="brawler", move="pass", step=step).status_code == 403
    )
    assert group.ann.view["step"] == step
    assert [group.gm.page(f"as/{seat}/").status_code for seat in ("tv", "gm", "nobody")] == [200, 404, 404]
    assert group.bob.page(prefix).status_code == group.tv.page("as/gm/").status_code == 403


@pytest.fixture
def archery():
    group = Group("hero")
    bow = {"name": "Bow", "dice": "1d6", "ranged": True}
    archer = {"name": "Archer", "characteristics": {"DEX": 30, "SPD": 12}, "attacks": [bow]}
    group.gm.do("add-fighters", character=archer, party=True)
    group.gm.do("add-fighters", character={"name": "Post", "characteristics": {"SPD": 0}}, count=2)
    group.gm.do("act", actor="GM", move="begin")
    return group


def test_a_typed_range_is_remembered_for_its_target_alone(archery):
    gm = archery.gm
    near, far = (fighter["id"] for fighter in gm.view["fighters"][1:])

    def range_counts(target, typed=""):
        archery.will_roll(6, 6, 6)
        form = {"inputs.range": typed, "per_target": "range", "targets": target}
        assert gm.submit(do="act", actor="archer", move="attack", using="Bow", **form).status_code == 204
        line = next(line for line in gm.view["log"] if line["actor"] == "archer")
        return any("Range" in item["label"] for item in line["working"])

    assert [range_counts(far, 30), range_counts(near), range_counts(far)] == [True, False, True]
    assert gm.page("move", actor="archer", move="attack", using="Bow").text.count(": 30</span>") == 1
    assert [range_counts(far, 0), range_counts(far)] == [False, False]


def test_what_belongs_to_someone_hidden_is_an_unseen_figures():
    told = Told("{0}'s Nettles strikes {1}.", ("lurker", "zap"))
    line = line_for(SPECTATOR, Entry("action", (told,), OPEN | {"lurker": Casting("Lurker", hidden=True)}))
    assert line.text == "An unseen figure's Nettles strikes Zap."


def test_a_solo_fight_is_a_comic_until_a_player_sits_down():
    group = Group()
    group.gm.do("add-fighters", character="Captain Girder", party=True)
    group.gm.do("add-fighters", character="Thug", computer="computer")
    assert region(group.gm, "scene") == ""
    group.will_roll(6, 1)
    group.gm.do("act", actor="GM", move="begin", inputs={"range": 3})
    assert "3 turns apart" in region(group.gm, "scene")
    group.seat("Ann")
    assert region(group.gm, "scene") == ""


def test_a_sheet_has_the_tables_units_and_its_editions_words():
    group = Group("hero")
    group.gm.do("set-rules", preset="5e")
    for name in ("Emberwake", "Tripwire"):
        group.gm.do("add-fighters", character=name)
    flyer, fifth = (unescape(group.gm.page("fighter", id=id).text) for id in ("emberwake", "tripwire"))
    assert '<dt>Flight</dt><dd>20"</dd>' in flyer
    assert '5" radius' in flyer  # The same hexes as 8 m, since inches count the centre.
    assert "OECV" in fifth
    assert "<dt>OMCV" not in fifth


def test_a_tapped_foes_card_counts_the_range():
    group = Group("hero")
    group.gm.do("add-fighters", character="Emberwake", party=True)
    group.gm.do("add-fighters", character="Bollard", party=False)
    group.gm.do("set-map")
    for fighter, place in [("emberwake", "2,2"), ("bollard", "12,2")]:
        group.gm.do("place-fighter", fighter=fighter, place=place)
    group.gm.do("act", actor="GM", move="begin")
    while not group.gm.fighter("emberwake")["acting"]:
        group.gm.do("act", actor="bollard", move="recover")
    card = group.gm.page("map/token", id="bollard", actor="emberwake").text
    assert "11d6 · OCV 8" in region(group.gm, "moves")
    assert "11d6 · OCV\N{NO-BREAK SPACE}4" in card  # 20 m costs 4.


def test_with_no_foe_in_reach_a_punch_says_so_and_folds_the_allies_away():
    group = Group("hero")
    for name, party in [("Fen Ogre", True), ("Thug", True), ("Skeleton", False)]:
        group.gm.do("add-fighters", character=name, party=party)
    group.gm.do("set-map")
    for fighter, place in [("fenogre", "2,2"), ("thug", "3,2"), ("skeleton", "18,2")]:
        group.gm.do("place-fighter", fighter=fighter, place=place)
    view = group.gm.do("act", actor="GM", move="begin")
    while (actor := next(f["id"] for f in view["fighters"] if f["acting"])) != "fenogre":
        view = group.gm.do("act", actor=actor, move="recover")
    before, _, folded = group.gm.page("move", actor="fenogre", move="attack").text.partition("Allies, and")
    assert "No foe can be picked. That is more than a half move away." in before
    assert ('value="thug"' in before, 'value="thug"' in folded) == (False, True)


@pytest.mark.parametrize("hidden", [False, True])
def test_an_area_is_drawn_where_it_is_aimed_while_someone_may_dive_unless_its_maker_is_hidden(hidden):
    group = Group("hero")
    group.gm.do("add-fighters", character="Emberwake", party=False, hidden=hidden)
    group.gm.do("add-fighters", character="Doctor Lull", party=True)
    group.gm.do("set-map")
    for fighter, place in [("emberwake", "2,8"), ("doctorlull", "10,8")]:
        group.gm.do("place-fighter", fighter=fighter, place=place)
    group.gm.do("act", actor="GM", move="begin")
    view = group.gm.do("act", actor="emberwake", move="attack", using="Backdraft", inputs={"place": "8,8"})
    assert "Dive" in view["question"]["text"]
    assert "hits" not in str(view["question"]) + str(view["log"][-1])
    (area,) = group.gm.get("map")["areas"]
    assert ("12,8" in area["places"], "3,8" in area["places"]) == (True, False)
    assert group.tv.get("map")["areas"] == ([] if hidden else [area])
    group.table.rng = Random(0)
    group.gm.do("answer", choice="no")
    assert group.gm.get("map")["areas"] == []


def test_a_bad_house_rule_is_named_as_the_form_names_it():
    reply = Group("hero").gm.submit("house-rules", **{"rules.stun_multiplier": "banana"})
    assert reply.text.startswith("STUN multiplier: “banana” is not")


def test_a_hint_on_a_map_gives_a_distance_and_a_direction():
    group = Group("hero")
    group.gm.do("add-fighters", character="Fen Ogre", party=True)
    group.gm.do("add-fighters", character="Skeleton", party=False)
    group.gm.do("set-map")
    for fighter, place in [("fenogre", "2,2"), ("skeleton", "18,2")]:
        group.gm.do("place-fighter", fighter=fighter, place=place)
    (menu,) = (menu for menu in group.gm.do("act", actor="GM", move="begin")["menus"] if menu["acting"])
    assert re.search(r"\d+ m to the \w+", group.gm.page("hint", actor=menu["actor"]).text)
