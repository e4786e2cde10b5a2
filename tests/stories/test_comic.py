"""A story at the table: confrontations as a comic, playing through, and votes."""

import pytest

from herotable.stories.rulebook import STORYTELLER
from herotable.stories.story import parse_story
from herotable.tables import stories
from herotable.tables.seeing.visibility import Dice, Line
from herotable.web.stories.blows import SOUNDS, blow
from tests.group import Group, Refused
from tests.stories.reading_aloud import source
from tests.stories.test_pages import started, turn_to

FAR = """

    :: Start
    @fight Sniper
    @range 3
    @won [[Won]]
    @beaten [[Won]]
    @left [[Won]]
"""
MISS = (1, 2, 4)


def facing_the_sniper(hero):
    far = parse_story(source(FAR).replace("Thug: 4 points", "Sniper: 9 points, Gun: Rifle").encode())
    table = stories.start(far, [STORYTELLER.sheet_type(name="Zap", abilities=hero)])
    group = Group(made={"id": table.id, "token": table.tokens["gm"]})
    group.will_roll(6, 1)
    group.gm.do("act", actor="GM", move="fight")
    return group


@pytest.mark.parametrize(
    ("label", "faces", "pattern", "counted", "hit"),
    [
        ("Attack", (5, 2, 5), "A pair", [5, 5], True),
        ("Attack", (1, 2, 4), "No pattern", [], False),
        ("Attack", (6, 3, 6, 2, 4), "Consecutive numbers", [3, 2, 4], True),
        ("Called shot", (1, 3, 5), "All odd or all even", [1, 3, 5], False),
    ],
)
def test_a_blow_picks_out_the_dice_that_make_its_pattern(label, faces, pattern, counted, hit):
    roll = Dice(label, "Zap", "", faces, (6,) * len(faces), (), typed=False)
    shown = blow(Line("action", "", (roll,)), "distinct")
    assert (shown.pattern, [die.face for die in shown.dice if die.counts], shown.hit) == (
        pattern,
        counted,
        hit,
    )


@pytest.mark.parametrize(
    ("ability", "hit"),
    [("Dodge", False), ("Force Field", False), ("Temporarily Invulnerable", False), ("Armor Type 1", True)],
)
def test_a_blow_that_is_stopped_does_not_sound_like_a_hit(ability, hit):
    group = Group()
    group.gm.do("add-fighters", character={"name": "Zap"}, party=True)
    group.gm.do("add-fighters", character={"name": "Eel", "abilities": [ability]})
    group.will_roll(6, 1, 3, 4, 5)
    group.gm.do("act", actor="GM", move="begin", inputs={"range": 0})
    if question := group.gm.attack("zap", "eel")["question"]:
        group.gm.do("answer", choice=[*question["choices"]][-1])
    shown = blow(group.table.seen_by("gm").view.log[0], "distinct")
    assert (shown.hit, shown.sound in SOUNDS[0]) == (hit, not hit)


def test_a_caption_leaves_the_reading_of_the_dice_to_the_dice():
    roll = Dice("Attack", "Zap", "", (5, 2, 5), (6, 6, 6), (), typed=False)
    shown = blow(Line("action", "Zap hits Thug. A pair: 1, +3. Thug is beaten.", (roll,)), "distinct")
    assert (shown.caption, shown.pattern) == ("Zap hits Thug. Thug is beaten.", "A pair: 1, +3")


def test_closing_in_is_played_through_and_stops_at_the_first_real_choice():
    group = facing_the_sniper([])
    page = group.gm.page().text
    assert ("Charge!" in page, "3 turns apart" in page) == (True, True)
    group.will_roll(*MISS * 3)
    group.gm.do("play-through", fighter="zap")
    assert sum("Zap closes in" in line for line in group.gm.said) == 3
    assert ("Face to face." in group.gm.view["notices"], group.gm.fighter("zap")["acting"]) == (True, True)
    with pytest.raises(Refused, match="not a turn that plays itself"):
        group.gm.do("play-through", fighter="zap")
    group.gm.do("undo")
    assert "3 turns apart" in group.gm.page().text


def test_playing_through_stops_for_a_reaction_and_is_not_offered_to_a_hero_who_can_shoot():
    group = facing_the_sniper(["Dodge"])
    group.will_roll(5, 5, 5)
    assert "dodge" in group.gm.do("play-through", fighter="zap")["question"]["choices"]
    assert "Charge!" not in facing_the_sniper(["Laser Gun"]).gm.page().text


def test_the_comic_shows_a_player_no_secret_number_or_roll_and_no_hidden_fighter():
    group = facing_the_sniper([])
    ann = group.seat("Ann")
    with pytest.raises(Refused, match="403"):
        ann.do("play-through", fighter="zap")
    group.will_roll(2, 2, 5, 1)
    group.gm.do("act", actor="zap", move="pass")
    group.gm.do("add-fighters", character="Lookout", hidden=True)
    ours, theirs = (seat.page().text for seat in (group.gm, ann))
    for secret in ('data-points="9"', 'class="thrown"', "Lookout"):
        assert (secret in ours, secret in theirs) == (True, False)
    assert "Sniper hits Zap" in theirs


def test_players_vote_and_the_gm_decides():
    group = started(hero="ready:Thimble")
    ann, bob = group.seat("Ann"), group.seat("Bob")
    step = group.gm.view["step"]
    for seat, choice in ((ann, 1), (bob, 2), (ann, 2)):
        seat.do("vote", choice=choice)
    page = group.gm.page().text
    assert ("2 votes:</b> Ann, Bob" in page, "1 vote:" in page) == (True, False)
    for seat, choice, status in ((ann, 3, "400"), (group.tv, 1, "403")):
        with pytest.raises(Refused, match=status):
            seat.do("vote", choice=choice)
    group.gm.do("act", actor="GM", move="choose", using="1", step=step)
    assert ann.view["scene"]["title"] == "The back room"
    turn_to(group, "The Spin Doctor")
    assert 'class="votes"' not in group.gm.page().text
