"""What the log, the buttons, the cards and the sheet say."""

import pytest

from herotable.engine.working import Shown
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.dice.notation import parse_dice
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.rulebook import RULEBOOK
from tests.rulebooks.hero.ring import BLAST, HIT, SWORD, Ring, character

LEVELS = [{"name": "Fists", "count": 3}, {"name": "Feet", "count": 1}]


def test_an_attack_names_its_target_once():
    ring = Ring(bob={"STUN": 20, "BODY": 20}).do("ann", "attack", "bob", faces=[*HIT, 6, 6, 6, 6])
    assert ring.lines == ["ann attacks bob with Strike. It hits. 24 STUN, 8 BODY. Knocked out!"]


def test_a_mental_attack_speaks_of_dmcv_and_not_of_body():
    ring = Ring({"attacks": [{"name": "Ache", "dice": "2d6", "effect": "mental blast"}]})
    ring.do("ann", "attack", "bob", using="Ache", faces=[*HIT, 6, 6])
    assert ring.shown("The roll hits") == "DMCV 5"
    assert ring.said.endswith("12 STUN.")
    assert "BODY" not in str(ring.working)


def test_the_end_of_a_turn_is_a_line_of_its_own_with_only_changes_in_its_working():
    ring = Ring().set("ann", stun=20).do("ann", "pass").do("bob", "pass")
    assert ring.lines == ["bob does nothing.", "Turn 1 ends: everyone recovers."]
    shown = [item for item in ring.working if item.kind == "shown"]
    assert shown == [Shown("{0} recovers STUN", "20 → 28", reveals=("ann",))]


def test_a_haymaker_lands_and_a_sleeper_wakes_on_lines_of_their_own():
    ring = Ring().until("ann", 3).do("ann", "haymaker", "bob").do("bob", "pass", faces=[5, 5, 5])
    assert ring.lines == ["bob does nothing.", "ann attacks bob with Haymaker. It misses."]
    ring = Ring(cat={}).set("bob", stun=-2).do("ann", "pass")
    assert ring.lines == ["ann does nothing.", "bob comes round."]


def test_levels_are_mentioned_only_once_moved_and_count_on_the_button():
    ring = Ring({"levels": LEVELS})
    assert ring.card("ann").notes == ()
    assert "OCV\N{NO-BREAK SPACE}11" in ring.move("ann", "attack").detail
    assert ring.do("ann", "levels", dcv1=2).said == "ann moves levels. Fists: +1 OCV, +2 DCV."
    assert ring.card("ann").notes == ("Fists: +1 OCV, +2 DCV",)
    assert "OCV\N{NO-BREAK SPACE}9" in ring.move("ann", "attack").detail


@pytest.mark.parametrize(
    ("dice", "words"), [("2½d6", "last face is the half die"), ("½d6", "as it fell"), ("1d6-1", "out the -1")]
)
def test_typed_dice_are_explained(dice, words):
    assert words in DamageRoll(parse_dice(dice)).tip()
    assert not DamageRoll(parse_dice("3d6")).tip()


def test_the_sheet_gives_the_dice_rolled_and_the_phases():
    appraisal = RULEBOOK.appraise(character("Ann", attacks=[SWORD, BLAST]), HeroRules())
    attacks = next(section for section in appraisal.sections if section.title == "Attacks")
    rows = [(row[0], row[1], row[3]) for row in attacks.rows]
    assert rows == [("Strike", "4d6", 2), ("Sword", "2d6+1", 3), ("Blast", "4d6", 2)]
    assert dict(appraisal.stats)["Phases"] == "3, 6, 9, 12"
    assert appraisal.remarks == ()


def test_a_sheet_remarks_on_what_is_left_to_the_gm_and_on_its_campaign():
    manual = [{"name": "Net", "dice": "2d6"}, {"name": "French", "background": True}]
    sheet = character("Ann", manual=manual, strength_per_end=5)
    left, campaign = RULEBOOK.appraise(sheet, HeroRules()).remarks
    assert left.startswith("1 thing is not automated")
    assert "5 STR costs 1 END" in campaign
    assert RULEBOOK.appraise(sheet, HeroRules(strength_per_end=5)).remarks == (left,)
