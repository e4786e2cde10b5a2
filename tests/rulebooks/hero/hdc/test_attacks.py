import pytest

from tests.rulebooks.hero.hdc.designer import FIFTH, SIXTH, adder, entry, group, imported, modifier, power


def attack(xmlid, levels, *details, template=SIXTH, **attributes):
    (only,) = imported(template, powers=[power(xmlid, levels, *details, **attributes)]).attacks
    return only


@pytest.mark.parametrize(
    ("levels", "extra", "dice"),
    [
        (2, "PLUSONEPIP", "2d6+1"),
        (0, "PLUSONEPIP", "0d6+1"),
        (2, "PLUSONEHALFDIE", "2.5d6"),
        (0, "PLUSONEHALFDIE", "0.5d6"),
        (2, "MINUSONEPIP", "3d6-1"),
        (0, "MINUSONEPIP", "1d6-1"),
    ],
)
def test_dice(levels, extra, dice):
    found = attack("RKA", levels, adder(extra))
    assert (found.dice, found.note) == (dice, "")


@pytest.mark.parametrize(
    ("xmlid", "effect", "against", "uses_str", "end"),
    [
        ("ENERGYBLAST", "normal", "ED", False, 2),
        ("HANDTOHANDATTACK", "normal", "PD", True, 2),
        ("HKA", "killing", "PD", True, 6),
        ("RKA", "killing", "PD", False, 6),
        ("EGOATTACK", "mental blast", "mental", False, 4),
        ("MINDCONTROL", "mind control", "mental", False, 2),
    ],
)
def test_kinds_of_attack(xmlid, effect, against, uses_str, end):
    found = attack(xmlid, 4)
    assert (found.effect, found.against, found.uses_str, found.end_cost) == (effect, against, uses_str, end)


@pytest.mark.parametrize(
    ("detail", "field", "value"),
    [
        (modifier("ARMORPIERCING", levels=1), "armor_piercing", True),
        (modifier("PENETRATING", levels=1), "penetrating", True),
        (modifier("INCREASEDSTUNMULTIPLIER", levels=2), "stun_multiplier", 2),
        (modifier("DECREASEDSTUNMULTIPLIER", levels=1), "stun_multiplier", -1),
        (modifier("STUNONLY"), "stun_only", True),
        (modifier("NOKB", -0.25), "knockback", "none"),
        (modifier("DOUBLEKB", 0.5, "TWOTIMES"), "knockback", "double"),
        (modifier("AUTOFIRE", 0.5, "FIVE", "5 Shots"), "autofire", 5),
        (modifier("AOE", 0, "RADIUS", "Radius", levels=8), "area", "8 m radius"),
        (modifier("CHARGES", 1, "MANY", "1,000"), "charges", 1000),
        (modifier("CHARGES", -1, "SIX", "6", adder("CLIPS", levels=2, alias="4 clips")), "clips", 3),
        (modifier("REQUIRESASKILLROLL", 0.25, "14", "14- roll"), "activation", 14),
        (modifier("ACTIVATIONROLL", -1, "11", "11-"), "activation", 11),
        (modifier("NORANGE", -0.5), "ranged", False),
        (modifier("NORANGEMODIFIER", 0.5), "no_range_modifier", True),
        (modifier("ACV", 0.25, "NONMENTALOMCVDMCV"), "mental_cv", True),
    ],
)
def test_an_automated_modifier_leaves_no_note(detail, field, value):
    found = attack("RKA", 2, detail)
    assert (getattr(found, field), found.note) == (value, "")


@pytest.mark.parametrize(
    ("template", "details", "end"),
    [
        (SIXTH, [], 5),
        (SIXTH, [modifier("ARMORPIERCING", levels=1)], 6),
        (FIFTH, [modifier("ARMORPIERCING", levels=1)], 7),
        (SIXTH, [modifier("AOE", 0, "RADIUS", "Radius", levels=16)], 9),
        (SIXTH, [modifier("FOCUS", -1, "OAF"), modifier("REQUIRESASKILLROLL", 0.25, "14")], 5),
        (SIXTH, [modifier("REDUCEDEND", 0.25, "HALFEND")], 2),
        (SIXTH, [modifier("REDUCEDEND", 0.5, "ZERO")], 0),
        (SIXTH, [modifier("INCREASEDEND", -1, "3X")], 15),
        (SIXTH, [modifier("CHARGES", -1, "FOUR", "4")], 0),
        (SIXTH, [modifier("CHARGES", -1, "FOUR", "4"), modifier("COSTSEND", -0.5, "EVERYPHASE")], 5),
    ],
)
def test_end_comes_from_active_points(template, details, end):
    assert attack("ENERGYBLAST", 10, *details, template=template).end_cost == end


def test_a_reserve_pays_in_place_of_the_character():
    found = attack("ENERGYBLAST", 10, use_end_reserve="Yes")
    assert (found.end_cost, found.note) == (0, "5 END from an Endurance Reserve")


def test_only_advantages_that_affect_damage_prorate_it():
    details = modifier("PENETRATING", levels=1), modifier("REDUCEDEND", 0.5, "ZERO"), modifier("INVISIBLE", 1)
    assert attack("HKA", 1, *details).advantages == 0.5


@pytest.mark.parametrize(
    ("details", "uses_str", "minimum", "noted"),
    [
        ([modifier("STRMINIMUM", -0.5, "6-14", "12")], True, 12, False),
        ([modifier("STRMINIMUM", -0.5, "6-14", "6-14")], True, 6, True),
        ([modifier("STRMINIMUM", -1, "6-14", "12", adder("CANNOTADD"))], False, 12, False),
        ([modifier("NOSTRBONUS", -0.5)], False, 0, False),
        ([modifier("MODIFIER", -0.5, alias="STR Min: 12")], True, 12, False),
        ([modifier("MODIFIER", -0.5, alias="STR Min: 12 when mounted")], True, 0, True),
    ],
)
def test_strength_and_weapons(details, uses_str, minimum, noted):
    found = attack("HKA", 1, *details)
    assert (found.uses_str, found.str_minimum, bool(found.note)) == (uses_str, minimum, noted)


@pytest.mark.parametrize(
    ("details", "against", "stun_only"),
    [
        ([modifier("NND", 1, comments="holding one's breath")], "none", True),
        ([modifier("AVAD", 1, input="Power Defense, or fur")], "power", True),
        ([modifier("AVAD", 1, "", "", adder("NND"), input="Power Defense")], "none", True),
        ([modifier("AVLD", 1.5, comments="Flash Defense"), modifier("DOESBODY", 1)], "flash", False),
    ],
)
def test_other_defenses_stay_named_for_the_gm(details, against, stun_only):
    found = attack("ENERGYBLAST", 4, *details)
    assert (found.against, found.stun_only) == (against, stun_only)
    assert details[0].get("COMMENTS", details[0].get("INPUT")) in found.note


def test_a_weapon_that_can_be_thrown_is_two_attacks():
    sheet = imported(equipment=[power("HKA", 1, modifier("RANGED", 0.25, "RANGEBASEDONSTR"), name="Spear")])
    assert [(found.name, found.ranged, found.uses_str) for found in sheet.attacks] == [
        ("Spear", False, True),
        ("Spear (thrown)", True, True),
    ]
    # STR 10 has 33 to spare over what lifts a kilogram, and a standing throw goes 4 m for each 5.
    assert [(found.max_range, found.note) for found in sheet.attacks] == [(0, ""), (26, "")]


def test_the_parts_of_a_compound_power_share_its_name_and_keep_their_own_modifiers():
    parts = power("HKA", 1, modifier("PENETRATING", levels=1), name="Edge"), power("ENERGYBLAST", 3)
    sheet = imported(powers=[power("COMPOUNDPOWER", 0, *parts, name="Brand", sfx="Fire")])
    edge, flame = sheet.attacks
    assert (edge.name, edge.penetrating, edge.special_effect) == ("Brand", True, "Fire")
    assert (flame.name, flame.penetrating) == ("Brand", False)
    assert "Edge" in sheet.manual[0].note
    assert sheet.linked == {"Brand": ["Brand (2)"]}


def test_slots_get_their_own_frameworks_modifiers_though_ids_repeat():
    sheet = imported(
        powers=[
            group("MULTIPOWER", modifier("ACTIVATIONROLL", -1, "11"), id=5, name="Wand"),
            power("RKA", 1, parentid=5),
            group("MULTIPOWER", modifier("CHARGES", -1, "FOUR", "4", private="Yes"), id=5, name="Ring"),
            power("RKA", 1, parentid=5),
            power("RKA", 1, parentid=404),
        ]
    )
    assert [(found.framework, found.activation, found.charges) for found in sheet.attacks] == [
        ("Wand", 11, 0),
        ("Ring", 0, 0),
        ("", 0, 0),
    ]


def test_a_modifier_is_not_mistaken_for_the_power_of_its_name():
    naked = entry("POWER", "NAKEDMODIFIER", modifier("ARMORPIERCING", levels=1), levels=30, input="STR")
    sheet = imported(powers=[power("HANDTOHANDATTACK", 3, modifier("HANDTOHANDATTACK", -0.25)), naked])
    assert [(found.dice, found.armor_piercing, found.note) for found in sheet.attacks] == [("3d6", False, "")]
