"""What the map's screen is sent: chances, figures, pointing, and the TV's lead and pace."""

import json
import re
from random import Random
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from herotable.engine import registry
from herotable.formats import figures
from herotable.web.access import sitter_for
from herotable.web.map import pointing
from herotable.web.table import pacing
from herotable.web.table.regions import Screen
from tests.group import Group, Refused, client

ZAP = {"name": "Zap", "dice": "2d6", "ranged": True}
SPARK = {"name": "Spark", "characteristics": {"DEX": 30}, "attacks": [ZAP]}


@pytest.fixture
def group():
    group = Group("hero")
    group.ann = group.seat("Ann")
    group.ann.do("bring", character=SPARK)
    group.gm.do("add-fighters", character="Thug", count=2)
    group.gm.do("set-map")
    for fighter, place in {"spark": "1,1", "thug": "11,1", "thug2": "3,1"}.items():
        group.gm.do("place-fighter", fighter=fighter, place=place)
    group.gm.do("act", actor="GM", move="begin")
    return group


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    for module in (pacing, pointing):
        monkeypatch.setattr(module, "time", clock)
    return clock


def zap(seat):
    move = next(m for m in seat.get("fighters/spark/menu")["offered"] if m["label"] == "Zap")
    return {"actor": seat.id("spark"), "move": move["move"], "using": move["using"]}


def test_each_tokens_chance_is_that_of_the_odds_and_as_secret(group):
    gm, ann = group.gm, group.ann
    chances = gm.page("map/chances", **zap(gm)).json()
    assert chances["thug"] != chances["thug2"]
    for target in ("thug", "thug2"):
        assert f"({chances[target]})" in gm.page("odds", **zap(gm), targets=target).text
    assert ann.page("map/chances", **zap(ann)).json() == {}
    gm.do("cast", fighter="thug2", secret_numbers=False)
    assert ann.page("map/chances", **zap(ann)).json() == {ann.id("thug2"): chances["thug2"]}
    assert group.tv.page("map/chances", **zap(ann)).status_code == 403


def test_the_list_of_targets_gives_distances_nearest_first(group):
    page = group.ann.page("move", **zap(group.ann)).text
    listed = re.findall(r'data-target="(.+?)" data-distance="(.+?)"', page)
    assert listed == [(group.ann.id("thug2"), "4 m"), (group.ann.id("thug"), "20 m")]


def test_every_ready_made_character_has_a_figure_of_its_own():
    names = {sheet.name for book in registry.rulebooks() for sheet in (*book.heroes(), *book.opponents())}
    drawn = {figures.Figure.parse(figures.ready_made(name)) for name in names}
    assert len(drawn) == len(names)


def test_every_head_is_a_picture_of_its_own():
    pictures = {client().get(f"/figures/{head}-red-blue-tan.svg").text.strip() for head in figures.HEADS}
    assert len(pictures) == len(figures.HEADS)
    assert all(len(ElementTree.fromstring(picture)) > 4 for picture in pictures)
    assert client().get("/figures/halo-red-blue-tan.svg").status_code == 404


def test_a_player_chooses_only_their_own_figure_and_a_false_name_disguises(group):
    chosen = {"head": "cowl", "suit": "black", "cloak": "teal", "skin": "dark"}
    group.ann.do("set-figure", fighter="spark", **chosen)
    assert group.tv.fighter("spark")["figure"] == "cowl-black-teal-dark"
    with pytest.raises(Refused, match="not your character"):
        group.ann.do("set-figure", fighter="thug", **chosen)
    with pytest.raises(Refused, match="halo"):
        group.ann.do("set-figure", fighter="spark", **chosen | {"head": "halo"})
    thug = group.table.seen_by("gm").sheet("thug")
    group.gm.do("set-sheet", fighter="thug", character=thug.but(name="A stranger").model_dump())
    shown = {token["name"]: token["figure"] for token in group.ann.get("map")["tokens"]}
    assert shown == {"Spark": "cowl-black-teal-dark", "A stranger": "", "Thug 2": figures.ready_made("Thug")}


def test_pointing_reaches_open_screens_and_is_no_step(group, clock):
    tv, before = Screen(sitter_for(group.tv.token)), group.table.now
    assert group.ann.submit("map/point", place="4,4").status_code == 204
    sent = tv.regions()["pointers"]
    assert [(one["who"], one["place"]) for one in json.loads(sent)] == [("Ann", "4,4")]
    assert group.table.now is before
    clock.now += 60
    assert tv.regions()["pointers"] == sent
    assert Screen(sitter_for(group.gm.token)).regions()["pointers"] == "[]"
    for place, why in [("400,4", "off the map"), ("here", "two whole numbers")]:
        assert why in group.ann.submit("map/point", place=place).text


def test_the_tv_leads_with_the_last_blow(group):
    group.will_roll(6, 6, 6)
    group.ann.do("act", **zap(group.ann), targets=["thug"])
    while group.gm.view["question"]:
        group.gm.do("answer", choice="no")
    group.gm.do("act", actor=next(f["id"] for f in group.gm.view["fighters"] if f["acting"]), move="pass")
    assert "Zap" not in group.tv.said[-1]
    latest = Screen(sitter_for(group.tv.token)).regions()["latest"]
    assert "Spark attacks Thug with Zap" in re.search('data-said="(.*?)"', latest)[1]


def between_computers():
    group = Group("hero")
    group.table.rng = Random(4)
    group.gm.do("add-fighters", character="Bandit", party=True, computer="computer")
    group.gm.do("add-fighters", character="Thug", computer="computer")
    return group


def watched(group, clock):
    """Each frame that the TV shows of the fight: how many lines its log has, and for how long."""
    pace = pacing.Pace(sitter_for(group.tv.token))
    pace.sees()
    group.gm.do("act", actor="GM", move="begin")
    while True:
        sees, seconds = pace.sees(), pace.seconds_left()
        assert pace.sees().moment is sees.moment
        yield sees.view, seconds
        if seconds is None:
            return
        clock.now += seconds


def test_the_tv_shows_a_fight_between_computers_a_turn_at_a_time(clock):
    group = between_computers()
    *turns, (end, _) = watched(group, clock)
    assert end.over
    assert len(turns) > 2
    assert not any(view.over for view, _ in turns)
    assert all(seconds == pytest.approx(pacing.BLOW_SECONDS) for view, seconds in turns if view.log[0].rows)
    assert len({view.log for view, _ in turns}) == len(turns)


def test_the_tv_skips_to_the_present_when_play_moves_on_but_not_for_chat(clock):
    group = between_computers()
    pace = pacing.Pace(sitter_for(group.tv.token))
    pace.sees()
    group.gm.do("act", actor="GM", move="begin")
    first = pace.sees()
    group.gm.do("say", text="Watch this")
    assert pace.sees() is first
    group.gm.do("undo")
    assert (pace.sees().moment, pace.seconds_left()) == (group.table.now, None)
