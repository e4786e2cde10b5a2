"""Imported and ready-made characters, in a fight."""

import pytest

from herotable.engine import referee
from herotable.engine.errors import Refusal
from herotable.engine.working import GM
from herotable.lab.simulation import simulate
from herotable.rulebooks.hero.building.hdc.reader import read_hdc
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.rulebook import RULEBOOK
from tests.bout import Bout
from tests.rulebooks.hero.hdc.characters import gargoyle, kestrel
from tests.rulebooks.hero.hdc.designer import entry, group, imported, modifier, power, saved

KESTREL, GARGOYLE = read_hdc(saved(kestrel())), read_hdc(saved(gargoyle()))
SUPERHEROES = RULEBOOK.heroes()[:6]
THUG = RULEBOOK.opponents()[0]
HIT = (3, 3, 3)


def begun():
    return Bout(RULEBOOK, heroes=[KESTREL], villains=[GARGOYLE]).do(GM, "begin")


def fought(heroes, villains, preset="6e", fights=10):
    fight = referee.set_up(RULEBOOK, HeroRules.preset(preset), [("heroes", heroes), ("villains", villains)])
    return simulate(RULEBOOK, fight, fights=fights)


def test_an_imported_attack_meets_imported_armor():
    bout = begun().do("kestrel", "attack", "gargoyle", using="Downdraft", faces=[*HIT, *[4] * 8])
    assert bout.bar("gargoyle", "STUN") == 73 - (32 - 16)
    assert bout.bar("kestrel", "END") == 40 - 4


def test_an_imported_weapon_adds_strength():
    bout = begun().do("kestrel", "recover")
    bout.do("gargoyle", "attack", "kestrel", using="Claws", faces=[*HIT, 3, 3, 3, 1, 1])
    assert bout.bar("kestrel", "BODY") == 10 - (10 - 4)  # 1½d6 and STR 30 are 3½d6.


def test_the_dice_of_a_power_left_to_the_gm_can_be_rolled():
    bout = duel(powers=[power("UNLUCK", 3, name="Charmed")])
    assert "come to 13" in bout.do("ann", "power", using="Charmed", faces=[6, 5, 2]).said


def test_an_imported_entangle_holds():
    bout = begun().do("kestrel", "attack", "gargoyle", using="Bolas", faces=[*HIT, 6, 5, 2, 1])
    assert "Entangled" in bout.card("gargoyle").conditions


def test_a_stored_sheet_keeps_its_manual_entry_until_the_file_is_imported_again():
    stored = KESTREL.but(powers=(), manual=[{"name": "Bolas", "dice": "4d6", "charges": 4}])
    bout = Bout(RULEBOOK, heroes=[stored], villains=[GARGOYLE]).do(GM, "begin")
    assert "14, or 4 BODY" in bout.do("kestrel", "power", using="Bolas", faces=[6, 5, 2, 1]).said
    bout.fight = RULEBOOK.with_sheet(bout.fight, "kestrel", KESTREL)
    bout.do("gargoyle", "recover")
    assert (
        "Entangled"
        in bout.do("kestrel", "attack", "gargoyle", using="Bolas", faces=[3] * 7).card("gargoyle").conditions
    )


def test_a_multipowers_one_charge_is_one_shot_in_all():
    wand = group("MULTIPOWER", modifier("CHARGES", -2, "ONE", "1"), id=9, basecost=30, name="Wand")
    slots = (power("ENERGYBLAST", 1, name=name, parentid=9) for name in ("Spark", "Frost"))
    bout = duel(powers=[wand, *slots]).do("ann", "attack", "bob", using="Spark", faces=[6, 6, 6])
    bout.do("bob", "recover")
    with pytest.raises(Refusal, match="charges"):
        bout.do("ann", "attack", "bob", using="Frost", faces=[6, 6, 6])


@pytest.mark.parametrize(("special_effect", "taken"), [("Fire", 2), ("Cold", 10)])
def test_a_defense_that_is_always_on_and_only_against_fire(special_effect, taken):
    limits = modifier("ALWAYSON", -0.5), modifier("LIMITEDPOWER", -1, comments="Only against fire")
    ann = imported(
        name="Ann", bought={"DEX": 10}, powers=[power("ENERGYBLAST", 4, name="Ray", sfx=special_effect)]
    )
    bob = imported(name="Bob", powers=[power("FORCEFIELD", 8, *limits, edlevels=8)])
    bout = Bout(RULEBOOK, Heroes=[ann], Foes=[bob]).do(GM, "begin")
    assert (
        bout.do("ann", "attack", "bob", using="Ray", faces=[*HIT, 3, 3, 3, 3]).bar("bob", "STUN")
        == 20 - taken
    )


def test_importing_again_keeps_wounds_and_charges():
    bout = (
        begun()
        .do("kestrel", "attack", "gargoyle", using="Bolas", faces=[6, 6, 6])
        .set("kestrel", stun=21, body=7)
    )
    bout.fight = RULEBOOK.with_sheet(bout.fight, "kestrel", read_hdc(saved(kestrel(stun=15, bolas=6))))
    assert (bout.bar("kestrel", "STUN"), bout.bar("kestrel", "BODY")) == (35 - 9, 7)
    assert "Bolas, charges: 5 of 6" in bout.card("kestrel").notes


@pytest.mark.parametrize("preset", HeroRules.presets)
@pytest.mark.parametrize(
    "sheet",
    [
        KESTREL,
        GARGOYLE,
        imported(powers=[power("AUTOMATON", optionid="NOSTUN2")]),
        imported("builtIn.Vehicle.hdt", bought={"SIZE": 4, "STR": 0, "DEX": 0, "SPD": 0}),
        imported("builtIn.Base6E.hdt", bought={"BASESIZE": 4}),
    ],
    ids=["6e", "5e", "automaton", "vehicle", "base"],
)
def test_every_kind_of_character_fights_to_a_finish(sheet, preset):
    tally = fought([sheet], [THUG], preset, fights=3)
    assert tally.wins["heroes"] + tally.wins["villains"] == 3


@pytest.mark.parametrize("hero", SUPERHEROES, ids=lambda hero: hero.name)
def test_a_ready_made_hero_beats_thugs_and_needs_friends_against_the_master_villain(hero):
    assert fought([hero], [THUG] * 2).wins["heroes"] >= 7
    assert fought([hero], [RULEBOOK.opponents()[-1]]).wins["heroes"] <= 2


def test_the_whole_team_beats_the_master_villain():
    assert fought(SUPERHEROES, [RULEBOOK.opponents()[-1]]).wins["heroes"] >= 7


@pytest.mark.parametrize(
    "sheet",
    [
        imported("builtIn.Vehicle.hdt", bought={"SIZE": 8, "STR": 0, "DEX": 5, "SPD": 1, "DEF": 8}),
        imported(bought={"STR": 30, "OCV": 4, "PD": 20, "BODY": 20}, powers=[power("ENERGYBLAST", 50)]),
    ],
    ids=["no END at all", "an attack that costs more than all its END"],
)
def test_the_computer_does_not_wait_for_end_that_can_never_come(sheet):
    assert fought([sheet], [THUG]).wins["heroes"] >= 7


def duel(**parts):
    sheet = imported(name="Ann", bought={"DEX": 10}, **parts)
    return Bout(RULEBOOK, Heroes=[sheet], Foes=[imported(name="Bob")]).do(GM, "begin")


def test_healing_needs_no_attack_roll():
    bout = duel(powers=[power("HEALING", 3, name="Potion", input="BODY")]).set("ann", body=2)
    assert bout.do("ann", "attack", "ann", using="Potion", faces=[4, 4, 1]).bar("ann", "BODY") == 2 + 4


def test_weapon_master_is_a_tick_box_and_no_move():
    bout = duel(talents=[entry("TALENT", "WEAPON_MASTER", levels=1, name="Pugilist")])
    assert not [move for move in bout.offered("ann") if move.using]
    assert "Pugilist (+3 DC)" in [blank.label for blank in bout.offered("ann")[0].inputs]
    assert "5 STUN" in bout.do("ann", "attack", "bob", extra_1=True, faces=[3, 3, 3, 1, 1, 1, 2, 2]).said
