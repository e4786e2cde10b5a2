"""What is not automated reaches the GM."""

from xml.etree.ElementTree import Element

import pytest

from herotable.rulebooks.hero.building.deriving.sheet import READERS
from herotable.rulebooks.hero.display.appraisal import appraise
from herotable.rulebooks.hero.options import HeroRules
from tests.rulebooks.hero.hdc.designer import (
    FIFTH,
    SIXTH,
    adder,
    entry,
    group,
    imported,
    modifier,
    power,
    skill,
)

KINDS = [*READERS, "COMPOUNDPOWER", "LIST", "MULTIPOWER", "VPP", "ENTANGLE", "A_POWER_FROM_NEXT_YEAR"]


def shown(sheet):
    return str(appraise(sheet.but(build=None), HeroRules()).sections)


def for_the_gm(sheet):
    facts = appraise(sheet, HeroRules()).facts
    return str(facts["manual"] + facts["background"])


@pytest.mark.parametrize("template", [FIFTH, SIXTH])
@pytest.mark.parametrize("levels", [0, 3])
@pytest.mark.parametrize("tag", ["POWER", "SKILL"])
def test_whatever_the_ability_its_unknown_details_are_listed(template, levels, tag):
    for kind in KINDS:
        details = (
            modifier(
                "LIMITEDPOWER", -1, "", "", adder("NEW", alias="inner-adder"), comments="limiting-words"
            ),
            adder("HEADING", adder("NEW", alias="chosen-adder"), selected="NO"),
        )
        ability = entry(
            tag,
            kind,
            *details,
            levels=levels,
            pdlevels=levels,
            name="Its-name",
            notes="typed-notes",
            text="own-text",
        )
        listed = for_the_gm(imported(template, powers=[ability]))
        for words in ("Its-name", "limiting-words", "inner-adder", "chosen-adder", "typed-notes", "own-text"):
            assert words in listed, (kind, words)


def test_an_end_cost_that_is_unknown_is_not_passed_off_as_none():
    tiring = modifier("COSTSEND", -0.5, "EVERYPHASE")
    unknown, free = imported(powers=[power("NEW", 4, tiring), power("NEW", 4)]).manual
    assert "END is not worked out" in unknown.note
    assert "END is not worked out" not in free.note


def test_what_is_automated_only_in_part_stays_in_the_note():
    details = (
        modifier("PENETRATING", levels=2, alias="Penetrating"),
        modifier("CHARGES", -1, "SIX", "6", adder("INCREASEDRELOAD"), alias="Charges"),
        modifier("DOUBLEKB", 0.5, "ONEANDAHALFTIMES", "1.5x KB", alias="Knockback"),
    )
    (attack,) = imported(powers=[power("RKA", 2, *details, usestandardeffect="Yes")]).attacks
    assert (attack.penetrating, attack.charges, attack.knockback) == (True, 6, "normal")
    assert attack.note == "Penetrating 2; Charges: 6 (Increasedreload); Knockback: 1.5x KB"


def test_an_ability_past_the_limits_is_kept_and_the_rest_is_read():
    sheet = imported(powers=[power("RKA", 500, name="Planet Cracker", alias="RKA"), power("RKA", 1)])
    assert len(sheet.attacks) == 1
    assert (sheet.manual[0].name, sheet.manual[0].note) == (
        "Planet Cracker",
        "Past herotable's limits; RKA 500",
    )


def test_conditional_damage_is_given_in_damage_classes():
    (kept,) = imported(talents=[entry("TALENT", "WEAPON_MASTER", levels=2, option_alias="axes")]).manual
    assert kept.note == "+6 DCs, where it applies: axes"


def test_frameworks_and_unknown_sections_and_characteristics():
    sheet = imported(
        bought={"MANA": 7, "STR": entry("STR", None, modifier("REDUCEDEND", 0.5, "ZERO", "0 END"), levels=5)},
        powers=[group("MULTIPOWER", basecost=60), group("VPP", levels=30), group("LIST", alias=" ")],
        grimoire=[entry("SPELL", name="Hex")],
        extra=[Element("RULES", STRAPPEREND="5", path="C:\\Users\\me\\rules.hdr")],
    )
    for words in ("Mana", "0 END", "Multipower of 60 points", "Pool of 30 points", "Hex", "1 END for each 5"):
        assert words in shown(sheet)
    assert "Users" not in sheet.model_dump_json()


def test_background_is_listed_apart_from_what_tells_in_a_fight():
    sheet = imported(
        skills=[skill("LANGUAGES"), skill("DEFENSE_MANEUVER", alias="Defense Maneuver")],
        perks=[entry("PERK", "MONEY")],
        disadvantages=[entry("DISAD", "HUNTED"), entry("DISAD", "ENRAGED")],
    )
    rows = {
        section.title: [row[0] for row in section.rows] for section in appraise(sheet, HeroRules()).sections
    }
    assert rows["For the GM to apply"] == ["Defense Maneuver", "Enraged"]
    assert rows["Background"] == ["Languages", "Money", "Hunted"]


def test_a_hero_is_not_greeted_with_what_has_no_rule_in_a_fight():
    sword = power(
        "HKA", 1, modifier("REALWEAPON", -0.25, alias="Real Weapon"), name="Sword", notes="Her mother's"
    )
    lamp = power("IMAGES", 0, modifier("ONLYTOCREATELIGHT", -1), name="Lamp")
    sheet = imported(
        powers=[power("LIFESUPPORT"), power("NIGHTVISION"), sword, lamp],
        talents=[entry("TALENT", "PERFECT_PITCH")],
    )
    assert not appraise(sheet, HeroRules()).remarks
    assert "Real Weapon; Her mother's" in shown(sheet)
    assert len(sheet.manual) == 5


@pytest.mark.parametrize(
    "bought",
    [power("IMAGES"), power("A_POWER_FROM_NEXT_YEAR"), power("HKA", 1, notes="+2 DC against trolls")],
)
def test_what_may_matter_in_a_fight_is_counted(bought):
    (remark,) = appraise(imported(powers=[bought]), HeroRules()).remarks
    assert remark.startswith("1 thing is not automated")


def test_a_trait_past_the_limits_does_not_refuse_the_character():
    sheet = imported(talents=[entry("TALENT", "STRIKING_APPEARANCE", levels=500)])
    assert (sheet.presence_dice, sheet.manual[0].note[:23]) == (0, "Past herotable's limits")
