import pytest

from herotable.rulebooks.hero.character.entries import Attack
from tests.rulebooks.hero.hdc.designer import FIFTH, SIXTH, adder, entry, imported, modifier, power


def guard(template, *powers, against="PD", **parts):
    return imported(template, powers=powers, **parts).totals().guard(against)


def test_armor_is_read_from_its_parts_and_never_from_their_sum():
    armor = power("ARMOR", 12, modifier("HARDENED", levels=1), pdlevels=8, edlevels=4)
    assert guard(FIFTH, armor)[:3] == (10, 8, 8)
    assert guard(FIFTH, armor, against="ED")[:2] == (6, 4)


def test_damage_resistance_converts_and_adds_nothing():
    assert guard(FIFTH, power("DAMAGERESISTANCE", 6, pdlevels=6), bought={"PD": 8})[:2] == (10, 6)
    assert guard(FIFTH, power("DAMAGERESISTANCE", 6, pdlevels=6))[:2] == (2, 2)


@pytest.mark.parametrize(("template", "upkeep"), [(FIFTH, 2), (SIXTH, 0)])
def test_a_force_field_costs_end_only_in_the_fifth_edition(template, upkeep):
    sheet = imported(template, powers=[power("FORCEFIELD", 20, name="Glow", pdlevels=10, edlevels=10)])
    assert (sheet.totals().guard("ED").total, sum(power.end for power in sheet.totals().on)) == (12, upkeep)
    assert sheet.totals(frozenset({"Glow"})).guard("ED").total == 2


@pytest.mark.parametrize(("covers_base", "resistant"), [("No", 4), ("Yes", 9)])
def test_resistant_pd_bought_as_a_power(covers_base, resistant):
    tough = entry("PD", None, modifier("RESISTANT", 0.5), levels=4, add_modifiers_to_base=covers_base)
    assert guard(SIXTH, tough, bought={"PD": 3})[:2] == (9, resistant)


def test_resistant_put_on_the_characteristic_itself():
    assert guard(SIXTH, bought={"PD": entry("PD", None, modifier("RESISTANT", 0.5), levels=6)})[:2] == (8, 8)


def test_combat_luck():
    assert guard(SIXTH, talents=[entry("TALENT", "COMBAT_LUCK", levels=2)])[:2] == (8, 6)


@pytest.mark.parametrize(("template", "total"), [(FIFTH, 11), (SIXTH, 8)])
def test_ego_adds_to_mental_defense_once_and_only_in_the_fifth_edition(template, total):
    powers = power("MENTALDEFENSE", 5), power("MENTALDEFENSE", 3)
    assert guard(template, *powers, against="mental", bought={"EGO": 5}).total == total


def test_reduction_and_negation():
    found = guard(
        SIXTH,
        power("DAMAGEREDUCTION", optionid="LVL50NORMAL", input="Physical"),
        power("DAMAGEREDUCTION", optionid="LVL25RESISTANT", input="Physical"),
        power("DAMAGEREDUCTION", optionid="LVL75RESISTANT", input="Energy"),
        power("DAMAGENEGATION", 0, adder("PHYSICAL", levels=3), adder("ENERGY", levels=1)),
    )
    assert (found.reduction, found.resistant_reduction, found.negation) == (50, 25, 3)


def test_pieces_of_armor_cover_their_own_locations_and_do_not_pile_up():
    vest = modifier("SECTIONAL_DEFENSES", -2, "SHORTVEST", "Short Vest (Protects Locations 12-13)")
    totals = imported(
        equipment=[
            power("FORCEFIELD", 0, vest, pdlevels=5),
            power("FORCEFIELD", pdlevels=8, notes="Covers locations 3-5"),
            power("FORCEFIELD", 0, modifier("MODIFIER", -1, comments="Loc. 6, 17 and 18"), pdlevels=1),
        ]
    ).totals()
    assert [totals.guard("PD", at).resistant for at in (4, 6, 9, 12, 18, None)] == [8, 1, 0, 5, 1, 5]


@pytest.mark.parametrize(
    "field",
    [
        power("FORCEFIELD", 0, modifier("LIMITEDPOWER", -1, comments="Only for falls"), edlevels=20),
        power("FORCEFIELD", 0, modifier("ALWAYSON"), edlevels=20, comments="only vs killing damage"),
        power("FORCEFIELD", edlevels=20, carried="No"),
    ],
)
def test_a_conditional_defense_starts_off_and_says_why(field):
    sheet = imported(powers=[field])
    assert sheet.defenses[0].switch == "off"
    assert sheet.defenses[0].note or sheet.manual[0].note


@pytest.mark.parametrize(
    ("details", "attributes", "fire", "cold"),
    [
        ([modifier("ALWAYSON"), modifier("LIMITEDPOWER", -1, comments="Only against fire")], {}, True, False),
        ([modifier("MODIFIER", -1, alias="Only Works vs. Fire")], {}, True, False),
        (
            [modifier("ONLYAGAINSTLIMITEDTYPE", -0.5, "COMMON", "Common attack", comments="Fire")],
            {},
            True,
            False,
        ),
        ([], {"comments": "only versus cold"}, False, True),
        ([modifier("CONDITIONALPOWER", -0.5, comments="Does not work against fire")], {}, False, True),
    ],
)
def test_a_defense_counts_against_the_special_effect_that_it_names(details, attributes, fire, cold):
    (defense,) = imported(powers=[power("FORCEFIELD", 0, *details, edlevels=20, **attributes)]).defenses
    assert (defense.counts_against("Fire/Heat"), defense.counts_against("Ice/Cold")) == (fire, cold)
    assert (defense.switch != "off", defense.note) == (True, "")


def test_a_defense_on_continuing_charges_starts_off_and_runs_for_their_time():
    charges = modifier("CHARGES", -1, "TWO", "2", adder("CONTINUING", optionid="FIVEMINUTES"))
    (defense,) = imported(powers=[power("FORCEFIELD", 0, charges, edlevels=20)]).defenses
    assert (defense.switch, defense.charges, defense.limited.lasts, defense.note) == ("off", 2, 300, "")


@pytest.mark.parametrize(
    ("comments", "activation", "locations"), [("", 11, ""), ("Locations 9-13", 0, "9-13")]
)
def test_armor_has_an_activation_roll_or_locations_but_not_both(comments, activation, locations):
    roll = modifier("REQUIRESASKILLROLL", -0.5, "11", comments=comments)
    (defense,) = imported(powers=[power("FORCEFIELD", 0, roll, pdlevels=5)]).defenses
    assert (defense.activation, defense.locations, defense.note) == (activation, locations, "")


def test_two_powers_of_one_name_switch_apart():
    sheet = imported(powers=[power("FORCEFIELD", pdlevels=points, name="Ward") for points in (3, 5)])
    assert sheet.switches == ("Ward", "Ward (2)")
    assert sheet.totals(frozenset({"Ward"})).guard("PD").resistant == 5


def test_a_wall_is_not_worn():
    sheet = imported(powers=[power("FORCEWALL", pdlevels=6, bodylevels=4, lengthlevels=3, mdlevels=2)])
    (wall,) = sheet.powers
    assert not sheet.defenses
    assert (wall.pd, wall.body, wall.length, wall.maintained, wall.note) == (
        6,
        4,
        4,
        False,
        "2 Mental Defense",
    )


@pytest.mark.parametrize(
    ("options", "times"), [([], (1.5, 1)), (["HALFBODY"], (1, 1.5)), (["TWICESTUN", "TWICEBODY"], (2, 2))]
)
def test_a_vulnerability(options, times):
    multipliers = [modifier("MULTIPLIER", 0, option) for option in options]
    disad = entry("DISAD", "VULNERABILITY", adder("ATTACK"), *multipliers, input="Fire attacks")
    (weakness,) = imported(disadvantages=[disad]).vulnerabilities
    assert (weakness.stun, weakness.body) == times
    assert weakness.catches(Attack(name="Torch", special_effect="Fire/Heat"))
    assert not weakness.catches(Attack(name="Shout", special_effect="Sonic attacks"))


def test_a_vehicles_def_bought_as_a_power():
    assert guard("builtIn.Vehicle.hdt", entry("DEF", levels=4), bought={"SIZE": 1, "DEF": 3})[:2] == (9, 9)
