"""Limitations and small powers that a file gives in words, from the file to the fight."""

import pytest

from herotable.engine.errors import Refusal
from herotable.engine.working import GM
from herotable.rulebooks.hero.rulebook import RULEBOOK
from tests.bout import Bout
from tests.rulebooks.hero.hdc.designer import FIFTH, adder, entry, imported, modifier, power

HIT = (3, 3, 3)
OAF = ("FOCUS", -1, "OAF", "OAF")


def duel(*powers, bob=(), **bought):
    ann = imported(name="Ann", bought={"DEX": 10} | bought, powers=powers)
    assert not notes(ann)
    return Bout(RULEBOOK, Heroes=[ann], Foes=[imported(name="Bob", powers=bob)]).do(GM, "begin")


def notes(sheet):
    return [each.note or each.name for each in sheet.every_power if is_left(each)]


def is_left(power):
    return not power.background if hasattr(power, "background") else power.note


def only(words):
    return modifier("LIMITEDPOWER", -0.25, "2", "Power loses about a fourth", comments=words)


def checks(bout):
    return {check.name: check.detail for check in bout.book.checks.offer(bout.fight, "ann")}


def test_one_tick_box_stops_every_power_with_that_condition():
    night = "Only at night"
    bout = duel(power("ENERGYBLAST", 2, only(night), name="Moonbeam"), power("RUNNING", 8, only(night)))
    bout.set("ann", **{f"works:{night}": False})
    assert bout.fight.fighter("ann").values["RUNNING"] == 12
    with pytest.raises(Refusal, match=night):
        bout.do("ann", "attack", "bob", using="Moonbeam")
    bout.set("ann", **{f"works:{night}": True})
    assert bout.fight.fighter("ann").values["RUNNING"] == 20
    assert bout.do("ann", "attack", "bob", using="Moonbeam", faces=[*HIT, 5, 5]).bar("bob", "STUN") == 12


def test_a_power_that_is_kept_up_ends_with_its_condition():
    bout = duel(power("DARKNESS", 4, only("Does not work in sunlight"), name="Gloom"))
    assert "In Darkness" in bout.do("ann", "attack", "bob", using="Gloom", faces=HIT).card("bob").conditions
    bout.set("ann", **{"works:Does not work in sunlight": False})
    assert "In Darkness" not in bout.card("bob").conditions


@pytest.mark.parametrize("words", ["Only when the attack does BODY", "Only in 3 places", "Gets hot"])
def test_other_words_stay_with_the_gm(words):
    assert words in imported(powers=[power("ENERGYBLAST", 2, only(words))]).attacks[0].note


def test_heavy_armor_costs_end_after_each_turn():
    bout = duel(power("FORCEFIELD", 6, name="Mail", pdlevels=3, edlevels=3, notes="(2 END/turn)"))
    assert bout.do("ann", "pass").do("bob", "pass").bar("ann", "END") == 20 - 2
    bout = duel(power("FORCEFIELD", 6, name="Mail", pdlevels=3, edlevels=3, notes="(2 END/turn)"))
    assert bout.do("ann", "switch", using="Mail").do("ann", "pass").do("bob", "pass").bar("ann", "END") == 20


@pytest.mark.parametrize(("one_hand", "dice"), [(False, [4, 4]), (True, [4])])
def test_a_bastard_sword_needs_more_strength_in_one_hand(one_hand, dice):
    hands, least = modifier("REQUIREDHANDS", -0.25, "ONEANDAHALF"), modifier("STRMINIMUM", -0.5, "9-13", "10")
    bout = duel(power("HKA", 1, hands, least, name="Sword"), STR=10)
    bout.do("ann", "attack", "bob", using="Sword", one_hand=one_hand, faces=[*HIT, *dice, 1])
    assert bout.bar("bob", "BODY") == 10 - (5 if one_hand else 6)  # 1d6+1, or 1½d6.


def test_a_keen_sense_has_its_own_roll_and_helps_in_listening():
    ears = power("ENHANCEDPERCEPTION", 3, modifier(*OAF), optionid="HEARINGGROUP", name="Ear Trumpet")
    sonar = power("ACTIVESONAR", 0, adder("ENHANCEDPERCEPTION", levels=1), name="Sonar")
    assert checks(duel(sonar))["Perception by sonar"] == "12-"
    bout = duel(ears, bob=[power("INVISIBILITY", name="Fade", optionid="SIGHTGROUP")])
    assert (checks(bout)["Perception"], checks(bout)["Perception by hearing"]) == ("11-", "14-")
    bout.do("bob", "switch", using="Fade", override=True)
    assert "ann locates bob" in bout.do("ann", "perceive", "bob", faces=[4, 5, 5]).said
    assert "Perception by hearing" not in checks(bout.set("ann", disable="Ear Trumpet"))


def test_luck_is_one_roll_of_the_scene_and_no_move():
    bout = duel(power("LUCK", 3, name="Charmed"))
    assert checks(bout)["Luck"] == "3d6"
    assert "Charmed" not in {move.using for move in bout.book.moves(bout.fight, "ann")}


@pytest.mark.parametrize(
    ("kind", "grade", "words", "noted"),
    [
        ("POWERDEFENSE", "MINOR", "Alien Physiology", False),
        ("POWERDEFENSE", "MINOR", "Goes blind", True),
        ("POWERDEFENSE", "MINOR", "-2 to DEX rolls", True),
        ("POWERDEFENSE", "MAJOR", "Alien Physiology", True),
        ("ENERGYBLAST", "MINOR", "Alien Physiology", True),
    ],
)
def test_a_side_effect_that_only_describes_its_owner_is_background(kind, grade, words, noted):
    effect = modifier("SIDEEFFECTS", -0.25, grade, "Side Effect", modifier("ALWAYSOCCURS", 1), comments=words)
    sheet = imported(powers=[power(kind, 5, effect)])
    assert bool(notes(sheet)) == noted
    assert any(words in each.note for each in sheet.every_power)


def test_what_a_reserve_is_for_is_background():
    sheet = imported(powers=[power("ENDURANCERESERVE", 20, only("Only for Electrical Devices"))])
    assert (notes(sheet), sheet.reserves[0].end) == ([], 20)
    assert "Electrical Devices" in sheet.manual[0].note


def test_a_characteristic_bought_through_a_focus_is_lost_with_it():
    bout = duel(STR=entry("STR", None, modifier("FOCUS", -0.5, "OIF", "OIF"), levels=20, name="Gauntlets"))
    assert bout.fight.fighter("ann").values["STR"] == 30
    assert bout.set("ann", disable="Gauntlets").fight.fighter("ann").values["STR"] == 10


def test_no_figured_characteristics_on_a_characteristic_itself():
    sheet = imported(FIFTH, bought={"STR": entry("STR", None, modifier("NOFIGURED", -0.5), levels=20)})
    assert (sheet.totals().values["STR"], sheet.totals().values["PD"], notes(sheet)) == (30, 2, [])


def test_a_drain_counts_once_on_a_characteristic_whose_power_has_its_name():
    gauntlets = entry("STR", None, modifier(*OAF), levels=20, alias="STR")
    bout = duel(STR=gauntlets, bob=[power("DRAIN", 2, name="Sap", input="STR")]).do("ann", "pass")
    assert (
        bout.do("bob", "attack", "ann", using="Sap", faces=[*HIT, 5, 5]).fight.fighter("ann").values["STR"]
        == 20
    )
