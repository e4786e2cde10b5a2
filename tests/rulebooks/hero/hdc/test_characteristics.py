from xml.etree.ElementTree import Element

import pytest

from tests.rulebooks.hero.hdc.designer import FIFTH, SIXTH, entry, group, imported, modifier, power


def some(values, names):
    return [values[name] for name in names.split()]


def test_sixth_edition_adds_levels_to_fixed_bases():
    sheet = imported(bought={"STR": 30, "DEX": -2, "OCV": 2, "END": 15, "STUN": 7, "RUNNING": 3})
    assert some(sheet.bought, "STR DEX OCV DCV PD SPD END STUN RUNNING") == [40, 8, 5, 3, 2, 2, 35, 27, 15]


def test_fifth_edition_figures_then_adds_levels():
    sheet = imported(FIFTH, bought={"STR": 13, "DEX": 10, "CON": 8, "EGO": 4, "PD": 3, "RUNNING": 2})
    assert some(sheet.bought, "PD ED SPD REC END STUN OCV DMCV RUNNING") == [8, 4, 3, 9, 36, 31, 7, 5, 16]


@pytest.mark.parametrize(
    ("bought", "name", "value"),
    [
        ({"STR": -5, "CON": -5, "BODY": -5}, "STUN", 11),
        ({"DEX": 2, "SPD": 2}, "SPD", 4),
        ({"DEX": -5}, "SPD", 1),
        ({"STR": -30}, "REC", 2),
    ],
)
def test_fifth_edition_rounding(bought, name, value):
    assert imported(FIFTH, bought=bought).bought[name] == value


def test_figured_values_follow_an_edit_of_the_imported_sheet():
    sheet = imported(FIFTH, bought={"DEX": 5})
    assert sheet.but(characteristics=sheet.characteristics.but(DEX=24)).bought["OCV"] == 8


@pytest.mark.parametrize(
    ("template", "bought", "extra", "edition"),
    [
        ("builtIn.Heroic6E.hdt", {}, [], 6),
        ("builtIn.Normal.hdt", {}, [], 5),
        ("", {}, [Element("TEMPLATE", extends="builtIn.Heroic6E.hdt")], 6),
        ("Our6EGame.hdt", {"COM": 0}, [], 5),
        ("OurGame.hdt", {"OCV": 0}, [], 6),
        ("", {"BASESIZE": 1, "PD": 0}, [], 6),
        ("", {"BASESIZE": 1, "DEF": 0}, [], 5),
    ],
)
def test_the_edition(template, bought, extra, edition):
    assert imported(template, bought=bought, extra=extra).edition == edition


@pytest.mark.parametrize(
    ("primary", "total", "switch", "strength"),
    [("Yes", "Yes", "always", 30), ("No", "Yes", "on", 30), ("No", "No", "off", 10)],
)
def test_a_characteristic_bought_as_a_power(primary, total, switch, strength):
    sheet = imported(powers=[entry("STR", levels=20, affects_primary=primary, affects_total=total)])
    assert (sheet.boosts[0].switch, sheet.bought["STR"], sheet.totals().values["STR"]) == (
        switch,
        10,
        strength,
    )


def test_a_primary_bought_as_a_power_feeds_figured_values_unless_limited():
    plain = imported(FIFTH, powers=[entry("DEX", levels=20)])
    limited = imported(FIFTH, powers=[entry("DEX", None, modifier("NOFIGURED", -0.5), levels=20)])
    assert some(plain.totals().values, "DEX OCV SPD") == [30, 10, 4]
    assert some(limited.totals().values, "DEX OCV SPD") == [30, 10, 2]


def test_a_multipower_slot_is_off_until_chosen():
    slot = entry("DCV", levels=2, alias="DCV", parentid=3, affects_primary="Yes", affects_total="Yes")
    sheet = imported(equipment=[group("MULTIPOWER", id=3, name="Shield"), slot])
    assert sheet.switches == ("Shield: DCV",)
    assert (sheet.totals().values["DCV"], sheet.totals(off=frozenset()).values["DCV"]) == (3, 5)


def test_density_is_one_switch_that_pays_once():
    sheet = imported(FIFTH, powers=[power("DENSITYINCREASE", 4, name="Lead")])
    on, off = sheet.totals(), sheet.totals(frozenset({"Lead"}))
    assert (
        *some(on.values, "STR PD ED STUN"),
        on.knockback_resistance,
        sum(power.end for power in on.on),
    ) == (30, 6, 6, 20, 8, 2)
    assert ({name: off.values[name] for name in sheet.bought}, off.on) == (sheet.bought, ())


@pytest.mark.parametrize(
    ("template", "size", "values"),
    [
        (FIFTH, power("GROWTH", 3), [25, 13, 1]),
        (SIXTH, power("GROWTH", optionid="ENORMOUS", basecost=50), [40, 16, 0]),
        (SIXTH, power("SHRINKING", 2), [10, 10, 7]),
    ],
)
def test_changes_of_size(template, size, values):
    assert some(imported(template, powers=[size]).totals().values, "STR BODY DCV") == values


def test_a_speed_past_the_chart_is_capped_and_said():
    sheet = imported(bought={"SPD": 12})
    assert sheet.bought["SPD"] == 12
    assert "Bought to 14" in sheet.manual[0].note


@pytest.mark.parametrize(
    ("template", "bought", "values"),
    [
        ("builtIn.Vehicle6E.hdt", {"PD": 3, "OCV": 0, "DCV": 1, "SPD": 1}, [40, 16, 5, 4, 3, 0]),
        ("builtIn.Vehicle.hdt", {"DEF": 3, "SPD": 0}, [40, 16, 5, 3, 3, 0]),
    ],
)
def test_a_vehicle(template, bought, values):
    sheet = imported(template, bought={"SIZE": 6, "STR": 0, "DEX": 10, **bought})
    assert some(sheet.bought, "STR BODY PD DCV SPD STUN") == values
    assert (sheet.automaton, sheet.totals().guard("PD").resistant) == ("takes no stun", 5)


def test_a_base():
    sheet = imported("builtIn.Base6E.hdt", bought={"BASESIZE": 9, "BODY": 4, "PD": 1, "ED": 0})
    assert some(sheet.bought, "BODY PD ED SPD STR") == [6, 3, 2, 0, 0]


@pytest.mark.parametrize(
    ("options", "automaton"),
    [
        (["CANNOTBESTUNNED"], "cannot be stunned"),
        (["NOSTUN2"], "takes no stun"),
        (["NOSTUN1", "CANNOTBESTUNNED"], "takes no stun"),
    ],
)
def test_an_automaton_on_any_template(options, automaton):
    sheet = imported(
        powers=[*(power("AUTOMATON", optionid=option) for option in options), power("DOESNOTBLEED")]
    )
    assert (sheet.automaton, sheet.does_not_bleed, sheet.no_hit_locations) == (automaton, True, False)
