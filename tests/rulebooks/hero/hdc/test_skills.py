"""Martial arts, combat skill levels, skills and talents."""

import pytest

from herotable.rulebooks.hero.resolution.values import roll_of
from tests.rulebooks.hero.hdc.designer import (
    FIFTH,
    SIXTH,
    adder,
    combat_levels,
    entry,
    group,
    imported,
    maneuver,
    power,
    skill,
)


@pytest.mark.parametrize(
    ("prose", "effect", "noted"),
    [
        ("[NORMALDC] Strike", "strike", False),
        ("Strike", "strike", False),
        ("[KILLINGDC]", "killing", False),
        ("[NNDDC]", "nnd", False),
        ("Block, Abort", "block", False),
        ("Dodge, Affects All Attacks, Abort", "dodge", False),
        ("Disarm; [STRDC] to Disarm", "disarm", False),
        ("[STRDC] vs. Grabs", "escape", False),
        ("Grab Two Limbs, [STRDC] for holding on", "grab", False),
        ("[NORMALDC] Strike, Must Follow Block", "strike", True),
        ("Grab One Limb; [KILLINGDC], Disable", "killing", True),
        ("[STRDC] to Shove", "other", True),
    ],
)
def test_what_a_maneuver_does_is_read_from_its_prose(prose, effect, noted):
    (found,) = imported(martialarts=[maneuver("Move", prose)]).maneuvers
    assert (found.effect, bool(found.note)) == (effect, noted)


@pytest.mark.parametrize(("template", "prose"), [(FIFTH, "+v/5"), (SIXTH, "+v/10")])
def test_a_throw_counts_velocity_in_metres(template, prose):
    throw = maneuver("Throw", f"[NORMALDC] {prose}, Target Falls", ocv="--", dcv="-1")
    (found,) = imported(template, martialarts=[throw]).maneuvers
    assert (found.ocv, found.dcv, found.velocity, found.target_falls) == (0, -1, 10, True)


def test_a_weapon_maneuver_uses_its_weapon_effect():
    cut = maneuver("Cut", "[NNDDC]", useweapon="Yes", weaponeffect="Weapon [WEAPONDC] Strike")
    assert imported(martialarts=[cut]).maneuvers[0].effect == "strike"


def test_extra_classes_add_up_and_reach_a_martial_flash():
    extras = [entry("EXTRADC", levels=1), entry("EXTRADC", levels=2), entry("RANGEDDC", levels=4)]
    sheet = imported(
        martialarts=[*extras, maneuver("Ear Clap", "[FLASHDC]", dc=4, dcv="-1", input="Hearing")]
    )
    (clap,) = sheet.powers
    assert (sheet.extra_dc, sheet.extra_ranged_dc) == (3, 4)
    assert (clap.dice, clap.groups, clap.ranged, clap.note) == ("7d6", ("hearing",), False, "-1 DCV")


@pytest.mark.parametrize(
    ("template", "option", "cost", "covers", "use"),
    [
        (SIXTH, "SINGLE", 2, "all", "ocv"),
        (SIXTH, "HTH", 8, "close", "any"),
        (FIFTH, "HTH", 5, "close", "any"),
        (SIXTH, "ALL", 10, "all", "any"),
        (FIFTH, "ALL", 8, "all", "any"),
        (FIFTH, "DCV", 5, "all", "dcv"),
        (FIFTH, "DECV", 4, "mental", "dcv"),
    ],
)
def test_the_breadth_of_levels(template, option, cost, covers, use):
    (found,) = imported(template, skills=[combat_levels(3, option)]).levels
    assert (found.count, found.cost, found.covers, found.use) == (3, cost, covers, use)


@pytest.mark.parametrize(
    ("label", "listed", "attacks", "certain"),
    [
        ("with Sword", [], ("Sword",), True),
        ("swords and Block", [], ("Sword", "Block"), True),
        ("with axes", [], ("Old Axe",), True),
        ("with Fire Magic", [], ("Spark",), True),
        ("with Martial Arts", [], ("Jab",), True),
        ("with a small group of attacks", ["Spark", "Jab"], ("Spark", "Jab"), True),
        ("with Sword and Lute", [], ("Sword",), False),
        ("with a small group of attacks", [], (), False),
    ],
)
def test_which_attacks_levels_cover_is_read_from_free_text(label, listed, attacks, certain):
    (found,) = imported(
        skills=[combat_levels(1, "TIGHT", label, *(adder("GENERIC_OBJECT", alias=name) for name in listed))],
        martialarts=[maneuver("Jab", "Strike")],
        powers=[group("MULTIPOWER", id=9, name="Fire Magic"), power("RKA", 1, name="Spark", parentid=9)],
        equipment=[power("HKA", 1, name=name) for name in ("Sword", "Old Axe")],
    ).levels
    assert (found.attacks, "GM's call" not in found.note) == (attacks, certain)


def test_a_level_inside_a_weapon_belongs_to_it():
    rifle = power(
        "COMPOUNDPOWER", 0, power("RKA", 2), combat_levels(1, "SINGLE", "with any attack"), name="Rifle"
    )
    (found,) = imported(equipment=[rifle]).levels
    assert (found.attacks, found.covers) == (("Rifle",), "all")


def test_only_range_location_and_overall_levels_count_among_the_other_kinds():
    sheet = imported(
        skills=[
            skill(
                "PENALTY_SKILL_LEVELS", 4, optionid="ALL", option_alias="all attacks", input="Range Modifier"
            ),
            skill(
                "PENALTY_SKILL_LEVELS", 2, optionid="ALL", option_alias="all attacks", input="Hit Locations"
            ),
            skill("SKILL_LEVELS", 1, optionid="OVERALL", option_alias="Overall"),
            skill("SKILL_LEVELS", 3, optionid="AGILITY", option_alias="Agility Skills"),
        ]
    )
    assert [(found.count, found.use, found.cost) for found in sheet.levels] == [
        (4, "range", 2),
        (2, "location", 2),
        (1, "any", 12),
    ]
    assert len(sheet.manual) == 1


@pytest.mark.parametrize(
    ("bought", "name", "roll"),
    [
        (skill("STEALTH", 1, characteristic="DEX"), "Stealth", 14),
        (skill("STEALTH", characteristic="DEX", familiarity="Yes"), "Stealth", 8),
        (skill("STEALTH", characteristic="DEX", proficiency="Yes"), "Stealth", 10),
        (skill("KNOWLEDGE_SKILL", 2, alias="KS", characteristic="GENERAL", input="Owls"), "KS: Owls", 13),
        (skill("CUSTOMSKILL", alias="Juggling", roll=15), "Juggling", 15),
    ],
)
def test_skill_rolls(bought, name, roll):
    sheet = imported(bought={"DEX": 8}, skills=[bought])
    assert roll_of(sheet.skills_by_name[name], sheet.totals().values) == roll


def test_talents_and_weaknesses():
    sheet = imported(
        FIFTH,
        talents=[
            entry("TALENT", "LIGHTNING_REFLEXES_ALL", levels=4),
            entry("TALENT", "LIGHTNING_REFLEXES_SINGLE", levels=9, input="Sword"),
        ],
        powers=[
            power("FINDWEAKNESS", 2, optionid="SINGLE", option_alias="Sword"),
            power("FINDWEAKNESS", 1, optionid="SINGLE", option_alias="Bow"),
            power("LACKOFWEAKNESS", 5, input="Resistant Defenses"),
        ],
    )
    assert (sheet.lightning_reflexes, sheet.find_weakness) == (4, 2)
    assert (sheet.lack_of_weakness, sheet.lack_of_weakness_resistant) == (0, 5)
    assert [entry.note.rpartition(": ")[2] for entry in sheet.manual] == ["Sword", "Sword", "Bow"]


def test_what_a_custom_maneuver_says_in_words_is_left_to_the_gm():
    custom = maneuver("Lunge", "Strike", custom="Yes", ocv="+2", dcv="1/2", phase="1", maxstr=30)
    (found,) = imported(martialarts=[custom]).maneuvers
    assert (found.ocv, found.dcv, found.note) == (2, 0, "DCV 1/2; Phase: 1; maximum STR 30")
