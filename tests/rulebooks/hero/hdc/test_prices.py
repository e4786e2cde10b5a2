"""Active points and END, which a file does not store."""

import pytest

from herotable.rulebooks.hero.building.costs import priced_in
from tests.rulebooks.hero.hdc.designer import FIFTH, SIXTH, adder, imported, modifier, power


def per_level(xmlid, levels, cost, **attributes):
    return adder(xmlid, levels=levels, lvlcost=cost, lvlval=1, **attributes)


@pytest.mark.parametrize(
    ("edition", "bought", "points", "end"),
    [
        (5, power("ENERGYBLAST", 8, modifier("EXPLOSION", 0.5, "NORMAL", levels=3)), 80, 8),
        (5, power("ENERGYBLAST", 8, modifier("EXPLOSION", 0.5, "LINE", levels=3)), 60, 6),
        (6, power("DRAIN", 3, modifier("EXPANDEDEFFECT", -0.5, levels=2)), 45, 4),
        (
            6,
            power("ENERGYBLAST", 8, modifier("AOE", 0, "RADIUS", "", adder("EXPLOSION", basecost=-0.5))),
            50,
            5,
        ),
        (
            6,
            power("ENERGYBLAST", 8, modifier("AOE", 0, "LINE", "", per_level("DOUBLEWIDTH", 8, 0.25))),
            70,
            7,
        ),
        (5, power("ENERGYBLAST", 4, modifier("NND", 1), modifier("AUTOFIRE", 0.5)), 70, 7),
        (
            6,
            power("ENERGYBLAST", 8, modifier("AUTOFIRE", 0.5), modifier("REDUCEDEND", 0.25, "HALFEND")),
            80,
            3,
        ),
        (6, power("RKA", 2, modifier("CHARGES", 1.5, "MANY", "1000")), 60, 0),
        (
            6,
            power("RKA", 2, modifier("SIDEEFFECTS", -0.25, "", "", adder("ALWAYSOCCURS", basecost=1))),
            30,
            3,
        ),
        (5, power("DARKNESS", 4, optionid="SIGHTGROUP"), 40, 4),
        (6, power("DARKNESS", 10, optionid="HEARINGGROUP"), 30, 3),
        (5, power("FORCEWALL", 16, lengthlevels=3, heightlevels=2), 50, 5),
        (6, power("FORCEWALL", 16, basecost=3, lengthlevels=5, heightlevels=2, bodylevels=6), 40, 4),
        (6, power("SUMMON", 151), 31, 3),
        (6, power("DUPLICATION", points=300), 60, 0),
        (6, power("NAKEDMODIFIER", 60, modifier("PENETRATING", levels=1)), 30, 3),
        (5, power("MISSILEDEFLECTION", basecost=20), 20, 0),
        (6, power("MISSILEDEFLECTION", basecost=20), 20, 2),
    ],
)
def test_what_a_power_comes_to(edition, bought, points, end):
    [priced] = priced_in(imported(FIFTH if edition == 5 else SIXTH, powers=[bought]).build, "powers")
    assert (priced.active_in_play(), priced.end) == (points, end)


def test_each_level_of_cumulative_is_paid_for():
    cumulative = modifier("CUMULATIVE", 0.5, levels=1)
    assert imported(powers=[power("MINDCONTROL", 12, cumulative)]).attacks[0].end_cost == 10
