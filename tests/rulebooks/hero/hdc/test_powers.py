"""Each kind of power, from what a file says to its entry on the sheet."""

import pytest

from herotable.rulebooks.hero.building.hdc.reader import read_hdc
from tests.rulebooks.hero.hdc.designer import (
    FIFTH,
    SIXTH,
    adder,
    character,
    entry,
    group,
    imported,
    modifier,
    power,
    saved,
    skill,
)

SIGHT = {"optionid": "SIGHTGROUP"}

READ = [
    (
        FIFTH,
        power("FORCEWALL", 12, pdlevels=6, edlevels=6, lengthlevels=2),
        {"length": 6, "maintained": True, "end": 3},
    ),
    (SIXTH, power("TELEKINESIS", 20), {"strength": 20, "end": 3}),
    (
        SIXTH,
        power("TRANSFORM", 2, modifier("ALLORNOTHING"), optionid="MINOR", input="a toad"),
        {"grade": "minor", "into": "a toad", "all_or_nothing": True},
    ),
    (
        SIXTH,
        power("DESOLIDIFICATION", basecost=40, input="magic"),
        {"affected_by": "magic", "switch": "off", "end": 4},
    ),
    (
        FIFTH,
        power("MISSILEDEFLECTION", 0, adder("REFLECTION"), optionid="ARROWS"),
        {"stops": "arrows", "reflects": 9999, "guards_others": False},
    ),
    (SIXTH, power("MISSILEDEFLECTION", basecost=20), {"stops": "all", "guards_others": True, "end": 2}),
    (SIXTH, power("REFLECTION", 60), {"reflects": 60, "end": 4}),
    (
        FIFTH,
        power("ENERGYBLAST", 4, modifier("DAMAGESHIELD", 0.5), modifier("CONTINUOUS", 1)),
        {"kind": "damage shield", "dice": "4d6", "switch": "on", "end": 5},
    ),
    (
        FIFTH,
        power("CHANGEENVIRONMENT", 3, adder("OCVDCV", levels=2, optionid="DCV"), adder("MOVEMENT", levels=2)),
        {"area": '4" radius', "ocv_penalty": 0, "dcv_penalty": 2, "movement_penalty": 4},
    ),
    (SIXTH, power("DUPLICATION", points=200, number=2), {"count": 2, "end": 0}),
    (
        FIFTH,
        power("NAKEDMODIFIER", 60, modifier("AOE", 1, "RADIUS"), input="STR"),
        {"applies_to": "STR", "area": '6" radius', "up_to": 60, "end": 6},
    ),
    (
        FIFTH,
        power(
            "ENTANGLE",
            4,
            adder("ADDITIONALDEF", levels=2),
            adder("ADDITIONALBODY", levels=1),
            adder("STOPSENSEGROUP", **SIGHT),
            modifier("TAKESNODAMAGE", 1, "STRONLY"),
        ),
        {
            "kind": "entangle",
            "extra_pd": 2,
            "extra_ed": 2,
            "extra_body": 1,
            "blocks": ("sight",),
            "takes": "only STR",
        },
    ),
    (
        SIXTH,
        power("FLASH", 6, adder("HEARINGGROUP"), **SIGHT),
        {"dice": "6d6", "groups": ("sight", "hearing")},
    ),
    (FIFTH, power("DARKNESS", 3, **SIGHT), {"kind": "darkness", "area": '3" radius', "end": 3}),
    (SIXTH, power("DARKNESS", 8, **SIGHT), {"area": "8 m radius", "end": 4}),
    (
        SIXTH,
        power("INVISIBILITY", 0, adder("NOFRINGE"), basecost=20, **SIGHT),
        {"no_fringe": True, "switch": "off", "end": 2},
    ),
    (
        FIFTH,
        power("AID", 3, adder("INCREASEDMAX", levels=8), input="str"),
        {"affects": ("STR",), "end": 0, "extra_max": 8},
    ),
    (FIFTH, power("SUCCOR", 3, input="END"), {"kind": "aid", "maintained": True, "ranged": False}),
    (FIFTH, power("DRAIN", 2, input="DEX"), {"kind": "drain", "ranged": False, "maintained": False}),
    (FIFTH, power("SUPPRESS", 4, input="SPD"), {"kind": "drain", "ranged": True, "maintained": True}),
    (
        SIXTH,
        power("DRAIN", 3, modifier("EXPANDEDEFFECT", -0.5, levels=2), input="DEX and STR"),
        {"affects": ("DEX", "STR"), "one_at_a_time": False, "ranged": True, "end": 4},
    ),
    (SIXTH, power("DRAIN", 3, modifier("VARIABLEEFFECT", 0.5), input="DEX, STR"), {"one_at_a_time": True}),
    (SIXTH, power("DRAIN", 1, modifier("DELAYEDRETURNRATE", 1, "FIVEMINUTES"), input="EGO"), {"fades": 25}),
    (FIFTH, power("TRANSFER", 2, input="STR -> CON"), {"affects": ("STR",), "to": ("CON",)}),
    (
        SIXTH,
        power("DISPEL", 9, modifier("CUMULATIVE", 0.5, levels=1), input="FORCEFIELD"),
        {"affects": ("Resistant Protection",), "cumulative": 108},
    ),
    (
        SIXTH,
        power("HEALING", 2, modifier("DECREASEDREUSE", 1, "TURN"), input="Simplified"),
        {"simplified": True, "reuse": 12},
    ),
    (SIXTH, power("REGENERATION", 2, optionid="MINUTE"), {"body": 2, "turns": 5, "switch": "always"}),
    (
        FIFTH,
        power("HEALING", 3, modifier("REGENEXTRATIME", -1.25, "TURN"), modifier("REDUCEDEND", 0.5, "ZERO")),
        {"kind": "regeneration", "body": 3, "turns": 1},
    ),
    (FIFTH, power("ABSORPTION", 2, optionid="ENERGY", input="STR"), {"dice": "2d6", "against": "ED"}),
    (
        SIXTH,
        power("ABSORPTION", 10, optionid="PHYSICAL", input="END"),
        {"dice": "", "body": 10, "against": "PD"},
    ),
]


@pytest.mark.parametrize(("template", "bought", "fields"), READ, ids=[row[1].get("XMLID") for row in READ])
def test_a_power_is_read_whole(template, bought, fields):
    (found,) = imported(template, powers=[bought]).powers
    assert {name: getattr(found, name) for name in fields} == fields
    assert not found.note


def test_a_summon_and_a_multiform_ask_the_gm_for_their_other_sheet():
    wolves = power("SUMMON", 150, adder("INCREASETOTAL", levels=2), input="wolves")
    summon, form = imported(powers=[wolves, power("MULTIFORM", 300, adder("INSTANTCHANGE"))]).powers
    assert (summon.count, summon.being, form.form) == (4, "wolves", "Other Form")
    assert summon.note == "The GM supplies a sheet of 150 points, named “wolves”"
    assert form.instant


def test_a_naked_advantage_that_is_not_automated_keeps_its_name():
    (kept,) = imported(
        powers=[power("NAKEDMODIFIER", 40, modifier("REDUCEDEND", 0.5, "ZERO", "0 END"))]
    ).manual
    assert "0 END" in kept.note


def test_a_drain_that_names_nothing_is_left_to_the_gm():
    sheet = imported(powers=[power("DRAIN", 3)])
    assert (sheet.powers, sheet.manual[0].dice, sheet.manual[0].end) == ((), "3d6", 3)


@pytest.mark.parametrize(
    ("detail", "limits"),
    [
        (modifier("FOCUS", -1, "OAF"), {"focus": "accessible"}),
        (modifier("FOCUS", -0.5, "OIF"), {"focus": "inaccessible"}),
        (modifier("GESTURES", -0.25), {"restrainable": True}),
        (modifier("BEAM", -0.25), {"full_power": True}),
        (modifier("EXTRATIME", -0.5, "SEGMENT"), {"extra_time": "segment"}),
        (modifier("CONCENTRATION", -0.5, "ZERO"), {"concentration": "zero"}),
        (modifier("CHARGES", -1, "SIX", "6", adder("BOOSTABLE")), {"boostable": True}),
        (modifier("REQUIRESASKILLROLL", -0.5, "12", "", adder("JAMMED")), {"failure": "jams"}),
        (
            modifier("REQUIRESASKILLROLL", -0.5, "SKILL1PER20", comments="Magic Roll"),
            {"skill": "Rune Magic", "skill_per": 20},
        ),
        (modifier("REQUIRESASKILLROLL", -0.5, "CHAR", comments="EGO Roll"), {"skill": "EGO"}),
    ],
)
def test_a_limitation(detail, limits):
    magic = skill("POWERSKILL", name="Rune Magic", characteristic="INT")
    (found,) = imported(powers=[power("RKA", 2, detail)], skills=[magic]).attacks
    assert (found.limited.model_dump(exclude_defaults=True), found.note) == (limits, "")


def test_a_side_effect_is_announced_by_the_table_and_applied_by_the_gm():
    (found,) = imported(
        powers=[power("RKA", 2, modifier("SIDEEFFECTS", -0.5, "MAJOR", alias="Side Effects"))]
    ).attacks
    assert (found.limited.side_effect_dice, found.note) == (6, "Side Effects: Major Side Effect")


@pytest.mark.parametrize(
    ("template", "detail", "area"),
    [
        (FIFTH, modifier("AOE", 1, "RADIUS"), '4" radius'),
        (FIFTH, modifier("AOE", 1, "CONE"), '9" cone'),
        (FIFTH, modifier("AOE", 1, "LINE", "", adder("DOUBLEWIDTH", levels=1)), '16" line, 4 m wide'),
        (FIFTH, modifier("EXPLOSION", 0.5, "NORMAL", levels=2), 'explosion, 2" a die'),
        (SIXTH, modifier("AOE", 0, "RADIUS", "", adder("EXPLOSION"), levels=16), "16 m radius, explosion"),
        (SIXTH, modifier("AOE", 0, "ANY", "", adder("SELECTIVETARGET"), levels=6), "6 hexes, selective"),
    ],
)
def test_an_area(template, detail, area):
    (found,) = imported(template, powers=[power("ENERGYBLAST", 8, detail)]).attacks
    assert (found.area, found.note) == (area, "")


def test_frameworks_of_one_name_keep_their_own_slots():
    sheet = imported(
        powers=[
            group("MULTIPOWER", id=1, basecost=60),
            power("ENERGYBLAST", 12, parentid=1, ultra_slot="No"),
            group("MULTIPOWER", id=2, basecost=30),
            power("RKA", 2, parentid=2, ultra_slot="Yes"),
            group("VPP", modifier("NOSKILLROLL", 1), id=3, levels=40, alias="Gadgets"),
            power("RKA", 2, modifier("FOCUS", -1, "OAF"), parentid=3),
        ]
    )
    held = [sheet.framework_of(slot) for slot in sheet.attacks]
    assert [(each.points, each.takes_a_phase, each.skill) for each in held] == [
        (60, False, ""),
        (30, False, ""),
        (40, True, ""),
    ]
    assert [(slot.limited.variable_slot, slot.limited.real_cost) for slot in sheet.attacks] == [
        (True, 0),
        (False, 0),
        (False, 15),
    ]


def test_reserves_are_kept_apart_and_pay_for_the_powers_that_use_them():
    cells = [power("ENDURANCERESERVE", end, power("ENDURANCERESERVEREC", 3), name="Cell") for end in (20, 10)]
    sheet = imported(powers=[*cells, power("RKA", 2, use_end_reserve="Yes"), power("RKA", 2)])
    assert [(each.name, each.end, each.rec) for each in sheet.reserves] == [
        ("Cell", 20, 3),
        ("Cell (2)", 10, 3),
    ]
    assert [(each.end_cost, each.limited.reserve) for each in sheet.attacks] == [(3, "Cell"), (3, "")]


def test_a_linked_power_goes_with_the_attack_that_it_names():
    glare = power("FLASH", 3, modifier("LINKED", -0.5, linked_id=8), name="Glare", **SIGHT)
    assert imported(powers=[glare, power("RKA", 2, id=8, name="Laser")]).linked == {"Laser": ["Glare"]}


def test_damage_over_time():
    parts = adder("INCREMENTS", optionid="3"), adder("TIMEBETWEEN", optionid="4SEGMENTS"), adder("ONEDEFENSE")
    (acid,) = imported(powers=[power("RKA", 1, modifier("DAMAGEOVERTIME", 1, "", "", *parts))]).attacks
    (venom,) = imported(
        powers=[power("DRAIN", 1, modifier("DAMAGEOVERTIME", 1, "", "", *parts[:2]), input="CON")]
    ).powers
    assert (venom.increments, venom.interval, venom.note) == (3, 4, "")
    assert (acid.increments, acid.interval, acid.one_defense, acid.note) == (3, 4, True, "")


def test_senses_movement_and_presence():
    sheet = imported(
        FIFTH,
        powers=[
            power("ACTIVESONAR", group="HEARINGGROUP"),
            power("TELEPORTATION", 10, adder("IMPROVEDNONCOMBAT", levels=2)),
        ],
        perks=[entry("PERK", "REPUTATION", levels=2)],
        disadvantages=[entry("DISAD", "REPUTATION", levels=1)],
    )
    assert (sheet.senses, sheet.totals().values["TELEPORTATION"], sheet.noncombat, sheet.presence_dice) == (
        ("sight", "hearing"),
        20,
        2,
        2,
    )


def test_unified_powers_are_drained_together():
    unified = modifier("UNIFIEDPOWER", -0.25)
    sheet = imported(powers=[power("RKA", 2, unified), power("FLIGHT", 9, unified), power("RKA", 1)])
    (framework,) = sheet.frameworks
    assert framework.kind == "unified"
    assert [each.framework == framework.name for each in (*sheet.attacks, *sheet.boosts)] == [
        True,
        False,
        True,
    ]


def test_a_drain_can_be_a_damage_shield_or_constant():
    constant = modifier("CONTINUOUS", 1)
    aura = power("DRAIN", 2, modifier("DAMAGESHIELD", 0.5), constant, name="Aura", input="STR")
    sheet = imported(FIFTH, powers=[aura, power("DRAIN", 2, constant, name="Leech", input="STR")])
    shield, rider, leech = sheet.powers
    assert (shield.kind, shield.end, shield.note, sheet.linked) == (
        "damage shield",
        5,
        "",
        {"Aura": [rider.name]},
    )
    assert (rider.dice, rider.continuous, leech.continuous, leech.note) == ("2d6", False, True, "")


def test_weight_is_read_in_pounds():
    root = character()
    root.find("CHARACTER_INFO").set("WEIGHT", "440.9")
    assert read_hdc(saved(root)).weight == 200
