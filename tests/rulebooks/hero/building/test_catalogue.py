"""The catalogue is whole: all that it offers can be bought, costed and played."""

import pytest

from herotable.rulebooks.hero.building.buying import buy, counted
from herotable.rulebooks.hero.building.costs import costs_of
from herotable.rulebooks.hero.building.deriving.sheet import READERS, derive
from herotable.rulebooks.hero.catalogue import catalogue
from herotable.rulebooks.hero.character.build import Build
from herotable.rulebooks.hero.resolution.values import roll_of
from tests.rulebooks.hero.building.builds import bought, choice

BOOKS = [catalogue(5), catalogue(6)]


def everything(book):
    return [*book.abilities.values(), *book.complications.values(), *book.modifiers.values()]


@pytest.mark.parametrize("book", BOOKS)
def test_every_ability_has_the_catalogues_price_and_reaches_the_sheet(book):
    for section, entries in (("powers", book.abilities), ("complications", book.complications)):
        priced = [entry for entry in entries.values() if entry.price is not None]
        build = Build(edition=book.edition, **{section: [buy(entry, book) for entry in priced]})
        assert [line.as_stated for line in costs_of(build).lines(section) if line.as_stated] == []
        assert [entry.name for entry in derive(build, name="All").manual if "limits" in entry.note] == []


@pytest.mark.parametrize("book", BOOKS)
def test_every_modifier_fits_something_and_has_a_value(book):
    for modifier in book.modifiers.values():
        assert any(map(modifier.fits, everything(book))), modifier.id
    blasts = [bought("ENERGYBLAST", 12, buy(modifier, book)) for modifier in book.modifiers.values()]
    lines = costs_of(Build(edition=book.edition, powers=blasts)).lines("powers")
    free = {line.priced.modifiers[0].id for line in lines if line.cost == 60 and not line.as_stated}
    assert free - {"ACV", "DAMAGESHIELD"} == {"STUNONLY", "MULTIPLIER"}


def test_every_kind_that_is_read_is_listed():
    assert READERS.keys() - {entry.id for book in BOOKS for entry in everything(book)} == set()


@pytest.mark.parametrize("book", BOOKS)
def test_a_name_finds_its_own_entry(book):
    for entry in everything(book):
        assert {book.named(name, entry.kind).id for name in entry.names} == {entry.id}


def test_names_differ_by_edition_and_either_is_understood():
    fifth, sixth = BOOKS
    assert [book.named("e.b.", "power").name for book in BOOKS] == ["Energy Blast", "Blast"]
    assert sixth.named("FORCE FIELD", "power").name == "Resistant Protection"
    assert fifth.modifiers["REDUCEDEND"].option_named("½ END").id == "HALFEND"
    assert (fifth.named("EC", "framework").id, sixth.named("EC", "framework")) == ("ELEMENTAL_CONTROL", None)


def test_only_what_fits_is_offered():
    book = catalogue(6)
    blast, flight = (
        {m.id for m in book.modifiers_for(book.abilities[id])} for id in ("ENERGYBLAST", "FLIGHT")
    )
    assert {"ARMORPIERCING", "NORANGE", "FOCUS"} <= blast
    assert not {"RANGED", "HARDENED", "COSTSEND", "NOTURNMODE"} & blast
    assert ("NOTURNMODE" in flight, "ARMORPIERCING" in flight) == (True, False)


def test_a_level_of_movement_is_priced_by_the_metre():
    assert [book.level_price("RUNNING") for book in BOOKS] == [1, 1]
    assert [book.level_price("DEX") for book in BOOKS] == [3, 2]


def test_ids_and_levels_are_enough_to_play():
    book = catalogue(6)
    limits = (counted(book.modifiers["CHARGES"], 10), counted(book.modifiers["AUTOFIRE"], 3))
    build = Build(
        skills=[bought("STEALTH", 1)],
        martial_arts=[bought("MARTIAL_THROW")],
        powers=[
            bought("RKA", 2, *limits, "ARMORPIERCING", name="Rifle"),
            bought("FLASH", 2, bought("LINKED", subject="rifle"), bought("AOE", 8, option="CONE")),
            bought("FORCEFIELD", 0, choice("REQUIRESASKILLROLL", "14"), PDLEVELS=8, EDLEVELS=6),
        ],
    )
    sheet = derive(build, name="Sniper")
    [rifle], [flash], [armor], [throw] = sheet.attacks, sheet.powers, sheet.defenses, sheet.maneuvers
    assert (rifle.dice, rifle.charges, rifle.autofire, rifle.armor_piercing, rifle.note) == (
        "2d6",
        10,
        3,
        True,
        "",
    )
    assert (flash.name, flash.groups, flash.area, sheet.linked) == (
        "Flash",
        ("sight",),
        "8 m cone",
        {"Rifle": ["Flash"]},
    )
    assert (armor.name, armor.pd, armor.ed, armor.activation) == ("Resistant Protection", 8, 6, 14)
    assert (throw.name, throw.dcv, throw.velocity, throw.target_falls) == ("Martial Throw", 1, 10, True)
    assert roll_of(sheet.skills[0], sheet.bought) == 12
