"""Worked examples, as builds that say no more than ids, levels and options."""

import pytest

from herotable.rulebooks.hero.building.characteristics import Body, with_values
from herotable.rulebooks.hero.building.costs import costs_of
from herotable.rulebooks.hero.character.build import Bought, Build
from tests.rulebooks.hero.building.builds import bought, choice, custom, lines

OAF = choice("FOCUS", "OAF")
HALF_DIE = ["PLUSONEHALFDIE"]
OVER_TIME = bought(
    "DAMAGEOVERTIME", 0, "ONEDEFENSE", adders=[choice("INCREMENTS", "3"), choice("TIMEBETWEEN", "4SEGMENTS")]
)


@pytest.mark.parametrize(
    ("edition", "power", "active", "real"),
    [
        (6, bought("RKA", 2, OAF, choice("CHARGES", "EIGHT"), adders=HALF_DIE), 40, 16),
        (6, bought("ENERGYBLAST", 11, "NORANGE"), 55, 37),
        (
            5,
            bought(
                "ENERGYBLAST",
                22,
                choice("AOE", "HEX", bought("DOUBLEAREA", 1)),
                choice("ACTIVATIONROLL", "14"),
            ),
            192,
            128,
        ),
        (5, bought("SUPPRESS", 5, "ARMORPIERCING", "RANGEBASEDONSTR", adders=HALF_DIE), 42, 34),
        (6, bought("ENERGYBLAST", 1, choice("CHARGES", "ONE", bought("CLIPS", 4))), 5, 3),
        (6, bought("ENERGYBLAST", 4, choice("CHARGES", "EIGHT", bought("CLIPS", 8))), 35, 35),
        (6, bought("RKA", 2, "ARMORPIERCING", OAF, "NORANGE"), 37, 15),
        (6, bought("RKA", 1, bought("AOE", 4, option="ANY"), OVER_TIME, custom(-3.25)), 60, 14),
        (6, bought("HEALING", 5, custom(-8.5), adders=["CANHEALLIMBS"]), 55, 6),
        (
            6,
            bought(
                "NIGHTVISION", 0, choice("GESTURES", "", "BOTHHAND"), "REQUIRESASKILLROLL", "INCANTATIONS"
            ),
            5,
            2,
        ),
        (6, bought("FORCEFIELD", 0, "COSTSEND", PDLEVELS=11, EDLEVELS=10), 33, 22),
        (
            6,
            bought("ENDURANCERESERVE", 101, custom(-1.5), parts=[bought("ENDURANCERESERVEREC", 100)]),
            94,
            78,
        ),
        (6, bought("VPP", 100, OAF, adders=[bought("CONTROLCOST", 100)]), 150, 125),
        (5, bought("VPP", 40, "NOSKILLROLL"), 80, 80),
        (6, bought("NAKEDMODIFIER", 70, "REDUCEDEND", custom(-0.75)), 35, 20),
        (6, bought("FLASH", 11, option="HEARINGGROUP", adders=HALF_DIE), 34.5, 34.5),
        (6, bought("FLASH", 11, option="SIGHTGROUP", adders=HALF_DIE), 58, 58),
        (6, bought("ENERGYBLAST", 16, choice("AUTOFIRE", "TWO"), choice("REDUCEDEND", "ZERO")), 180, 180),
        (6, bought("ENERGYBLAST", 8, bought("AOE", 9, option="RADIUS")), 70, 70),
        (6, bought("ENERGYBLAST", 8, bought("AOE", 9, option="RADIUS"), choice("AUTOFIRE", "TWO")), 120, 120),
        (6, bought("EGOATTACK", 4, choice("AUTOFIRE", "FIVE")), 100, 100),
        (6, bought("DRAIN", 4, choice("AUTOFIRE", "FIVE")), 100, 100),
        (6, bought("DRAIN", 4, bought("AUTOFIRE", option="FIVE", adders=["ODDPOWER"])), 100, 100),
        (6, bought("FLIGHT", 30, bought("EXTRATIME", 0, "ACTIVATEONLY", option="EXTRA")), 30, 20),
        (6, bought("FLIGHT", 30, bought("GESTURES", 0, "THROUGHOUT", adders=["BOTHHAND"])), 30, 15),
        (6, bought("FLIGHT", 30, choice("REQUIRESASKILLROLL", "14")), 30, 24),
        (
            6,
            bought("LIFESUPPORT", 0, choice("CHARGES", "TWOFIFTY"), adders=["SELFCONTAINEDBREATHING"]),
            10,
            10,
        ),
        (6, bought("STR", -5), -5, -5),
        (5, bought("COMPOUNDPOWER", 0, OAF, parts=[bought("RKA", 1), bought("HKA", 1)]), 30, 14),
    ],
)
def test_a_power(edition, power, active, real):
    [line] = lines(edition, power)
    assert (line.active, line.real, line.cost) == (active, real, real)


def test_a_multipowers_modifiers_reach_its_slots():
    variable = bought("ENERGYBLAST", 13, custom(2), "NORANGE", OAF, ULTRA_SLOT="No")
    gadgets = bought("MULTIPOWER", 0, bought("LIMITEDPOWER", option="5"), price=195, parts=[variable])
    assert [(line.real, line.cost) for line in lines(6, gadgets)] == [(78, 78), (49, 10)]
    fixed = bought("EGOATTACK", 2, choice("EXTRATIME", "SEGMENT"))
    assert [line.cost for line in lines(6, bought("MULTIPOWER", price=20, parts=[fixed]))] == [20, 1]


def test_an_elemental_controls_slot_is_at_least_twice_the_control():
    control = bought(
        "ELEMENTAL_CONTROL", 0, OAF, price=10, parts=[bought("EGOATTACK", 4), bought("DRAIN", 1)]
    )
    assert [line.cost for line in lines(5, control)] == [5, 15, 5]


def test_a_pools_powers_are_free():
    assert [line.cost for line in lines(5, bought("VPP", 40, parts=[bought("RKA", 2)]))] == [60, 0]


@pytest.mark.parametrize(("copies", "cost"), [(2, 11), (3, 16), (16, 26)])
def test_copies(copies, cost):
    assert lines(5, bought("FLASHDEFENSE", 12, OAF, QUANTITY=copies))[0].cost == cost


def test_skills():
    linguist = bought(
        "LINGUIST", parts=[choice("LANGUAGES", "FLUENT", "LITERACY"), choice("LANGUAGES", "BASIC")]
    )
    skills = [
        bought("STEALTH", 2),
        bought("STEALTH", FAMILIARITY="Yes"),
        bought("KNOWLEDGE_SKILL", 1),
        bought("KNOWLEDGE_SKILL", 1, CHARACTERISTIC="INT"),
        bought("LANGUAGES", option="IDIOMATIC", adders=["LITERACY"], NATIVE_TONGUE="Yes"),
        bought("ANIMAL_HANDLER", adders=["BIRDS", "CANINES", "EQUINES"]),
        bought("WEAPON_FAMILIARITY", adders=["BLADES", "POLEARMS", "AXESMACES", "NETS"]),
        bought("COMBAT_LEVELS", 2, option="HTH"),
    ]
    assert [line.cost for line in lines(6, *skills, linguist, section="skills")] == [
        7,
        1,
        3,
        4,
        1,
        4,
        3,
        16,
        3,
        2,
        1,
    ]


def test_each_riding_or_driving_skill_gives_one_familiarity_free():
    familiar = bought("TRANSPORT_FAMILIARITY", adders=["DOGS", "SMALLPLANES", "SNOWMOBILES"])
    skills = (familiar, bought("RIDING"), bought("COMBAT_PILOTING"))
    assert [lines(6, *skills[:count], section="skills")[0].cost for count in (1, 2, 3)] == [3, 2, 1]


def test_an_automaton_that_takes_no_stun_pays_triple_for_defenses():
    assert [line.cost for line in lines(5, choice("AUTOMATON", "NOSTUN2"), bought("PD", 3))] == [60, 9]


def test_complications():
    hunted = choice(
        "HUNTED",
        "",
        choice("CAPABILITIES", "MORE"),
        choice("APPEARANCE", "ELEVEN"),
        choice("MOTIVATION", "MILD"),
    )
    doubled = bought(
        "VULNERABILITY", 0, choice("MULTIPLIER", "TWICESTUN"), adders=[choice("ATTACK", "COMMON")]
    )
    known = choice("REPUTATION", "", choice("RECOGNIZED", "FREQUENTLY"))
    assert [line.cost for line in lines(6, hunted, doubled, known, section="complications")] == [15, 20, 10]


@pytest.mark.parametrize(
    ("edition", "maxima", "values", "points"),
    [
        (5, False, {"DEX": 23, "SPD": 4}, 39 + 7),
        (5, False, {"END": 23}, 2),
        (5, False, {"STR": 20, "PD": 4, "LEAPING": 10, "RUNNING": 10}, 10 + 0 + 1 - 2),
        (5, True, {"EGO": 23}, 32),
        (6, False, {"DEX": 8, "OCV": 5, "END": 30, "STUN": 25}, -4 + 10 + 2 + 3),
    ],
)
def test_characteristics(edition, maxima, values, points):
    build = with_values(Build(edition=edition, maxima=maxima), values)
    assert (costs_of(build).total, Body(build).bought().items() >= values.items()) == (points, True)


def test_a_whole_martial_artist_pays_for_neither_equipment_nor_complications():
    maneuvers = ("MARTIAL_STRIKE", "KILLING_STRIKE", "OFFENSIVE_STRIKE", "MARTIAL_BLOCK")
    build = Build(
        edition=5,
        characteristics=[bought("STR", 15), bought("DEX", 15)],
        skills=[bought("COMBAT_LEVELS", 11, option="ALL")],
        talents=[bought("DEADLYBLOW", 3, option="ANY")],
        martial_arts=[*map(bought, maneuvers), bought("EXTRADC", 12)],
        powers=[bought("HANDTOHANDATTACK", 4, "HANDTOHANDATTACK"), bought("HKA", 1, adders=HALF_DIE)],
        complications=[bought("UNLUCK", 2)],
        equipment=[bought("RKA", 2)],
    )
    costs = costs_of(build)
    assert [costs.points(section) for section in costs.sections] == [60, 88, 0, 30, 65, 38, 10, 30]
    assert costs.total == 281


def test_what_the_catalogue_lacks_keeps_its_stated_value_and_says_so():
    moonlit = Bought(id="MOONLIT", label="Only By Moonlight", stated=-1)
    unheard_of = Bought(id="DOWSING", label="Dowsing", stated=7)
    dear = bought("ENERGYBLAST", 8, bought("BEAM", price=-1))
    assert [
        (line.cost, line.as_stated) for line in lines(6, bought("RKA", 2, moonlit), unheard_of, dear)
    ] == [
        (15, ("Only By Moonlight",)),
        (7, ("Dowsing",)),
        (20, ("Beam",)),
    ]


def test_a_stated_cost_never_replaces_one_that_can_be_worked_out():
    [line] = lines(6, bought("RKA", 2, Bought(id="FOCUS", option="OAF", stated=-2), stated=3))
    assert (line.cost, line.as_stated) == (15, ())
