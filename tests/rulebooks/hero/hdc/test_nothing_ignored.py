"""Whatever the catalogue sells changes play, is named for the GM, or is known to have no effect."""

import pytest

from benchmarks.hdc_ignored import IGNORED, PLAYED, verdicts
from herotable.rulebooks.hero.building.buying import buy
from herotable.rulebooks.hero.building.deriving import reach, sheet
from herotable.rulebooks.hero.catalogue import catalogue
from herotable.rulebooks.hero.character.build import Build
from tests.rulebooks.hero.building.builds import bought


def forms(entry, book):
    """As it is first bought, then with each other option, and with each adder."""
    plain = buy(entry, book)
    plain = plain.but(levels=plain.levels or (3 if entry.unit else 0))
    yield plain
    yield from (plain.but(option=option) for option in list(entry.options)[1:])
    for adder in entry.adders.values():
        if "required" not in adder.traits:
            yield plain.but(adders=(*plain.adders, next(forms(adder, book))))


def purchases(book, everywhere):
    """Every form of every power. Each modifier goes on the first power that it fits, or on all."""
    tried = set()
    for entry in book.of_kind("power", "framework", "talent"):
        subject = "STR" if "adjustment" in entry.traits else next(iter(entry.subjects), "")
        filled = {"subject": subject, "attributes": dict.fromkeys(entry.amounts, "4")}
        plain, *others = (form.but(**filled) for form in forms(entry, book))
        yield from (plain, *others)
        for modifier in book.modifiers_for(entry):
            if "required" not in modifier.traits:
                every = list(forms(modifier, book)) if modifier not in tried or everywhere else []
                for form in every[:1] if modifier in tried else every:
                    yield plain.but(modifiers=(*plain.modifiers, form))
                tried.add(modifier)


@pytest.mark.parametrize("everywhere", [False, pytest.param(True, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("edition", [5, 6])
def test_nothing_in_the_catalogue_is_silently_ignored(edition, everywhere):
    builds = (Build(edition=edition, powers=(each,)) for each in purchases(catalogue(edition), everywhere))
    found = {verdict for build in builds for verdict in verdicts(build)}
    assert not {where for where, verdict in found if verdict == IGNORED}
    assert ("ENERGYBLAST ARMORPIERCING", PLAYED) in found


@pytest.mark.parametrize("edition", [5, 6])
def test_no_modifier_on_a_characteristic_is_silently_ignored(edition):
    book = catalogue(edition)
    found = set()
    for entry in map(book.abilities.get, ("STR", "DEX", "PD", "STUN", "RUNNING")):
        for modifier in book.modifiers_for(entry):
            raised = bought(entry.id, 10, next(forms(modifier, book)))
            found.update(verdicts(Build(edition=edition, characteristics=(raised,))))
    assert not {where for where, verdict in found if verdict == IGNORED}
    assert ("PD HARDENED", PLAYED) in found


def test_a_modifier_that_is_taken_and_then_dropped_is_caught(monkeypatch):
    def careless(item):
        item.take("ACV")
        return {}

    monkeypatch.setattr(reach, "_combat_values", careless)
    blast = bought("ENERGYBLAST", 8, bought("ACV", option="NONMENTALDMCV"))
    assert ("ENERGYBLAST ACV", IGNORED) in verdicts(Build(powers=(blast,)))


def test_a_focus_that_a_characteristic_drops_is_caught(monkeypatch):
    build = Build(characteristics=(bought("STR", 10, bought("FOCUS", option="OIF")),))
    assert ("STR FOCUS", PLAYED) in verdicts(build)
    monkeypatch.setattr(sheet, "_is_a_power", lambda item: False)
    assert ("STR FOCUS", IGNORED) in verdicts(build)
