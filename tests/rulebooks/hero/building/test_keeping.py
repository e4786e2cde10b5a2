"""A build goes wherever its sheet does, and changes the sheet only where that is safe."""

import json

import pytest

import herotable
from herotable.engine.errors import Malformed
from herotable.formats.sheet_files import parse_sheet, sheet_toml
from herotable.rulebooks.hero.building.deriving.sheet import derive
from herotable.rulebooks.hero.character.build import Build
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.tables import library
from herotable.tables.models import SavedCharacter
from herotable.web import forms
from tests.group import Group, owner, owners_browser
from tests.rulebooks.hero.building.builds import bought
from tests.rulebooks.hero.hdc.characters import kestrel
from tests.rulebooks.hero.hdc.designer import adder, entry, imported, modifier, power, saved

HERO = herotable.rulebook("hero")
BLASTER = derive(Build(powers=[bought("ENERGYBLAST", 8)]), name="Zap")


def appraised(sheet):
    return HERO.appraise(sheet, HERO.rules_for(sheet))


def before_blasts_were_automated():
    sheet = Sheet(name="Zap", concept="Old", manual=[{"name": "Blast"}], build=BLASTER.build)
    return sheet.but(derived=sheet.fingerprint)


@pytest.fixture
def browser():
    SavedCharacter.objects.all().delete()
    return owners_browser()


def test_a_file_keeps_what_is_unknown_and_drops_what_repeats_the_catalogue():
    odd = entry("TALENT", "DOWSING", adder("DEEP", basecost=2), basecost=5, depth="9", notes="Willow")
    blast = power("ENERGYBLAST", 8, modifier("BEAM", -0.25), modifier("NORANGE", -1), alias="Blast")
    build = imported(talents=[odd], powers=[blast]).build
    [talent], [blast] = build.talents, build.powers
    assert (talent.kind, talent.price, talent.notes, talent.attributes) == (
        "talent",
        5,
        "Willow",
        {"DEPTH": "9"},
    )
    assert (blast.label, blast.price, [each.price for each in blast.modifiers]) == ("", None, [None, -1])


def test_the_costs_as_json():
    odd = entry("TALENT", "DOWSING", basecost=5)
    sheet = imported(
        bought={"DEX": 5}, talents=[odd], powers=[power("RKA", 2, modifier("NORANGE", -0.5), name="Zap")]
    )
    costs = json.loads(json.dumps(appraised(sheet).facts))["costs"]
    assert (costs["total"], costs["sections"]["characteristics"], costs["edited"]) == (35, 10, False)
    assert [(a["name"], a["active"], a["real"], a["cost"], a["as_stated"]) for a in costs["abilities"]] == [
        ("Dowsing", 5, 5, 5, ["Dowsing"]),
        ("Zap", 30, 20, 20, []),
    ]


def test_a_sheet_with_no_build_says_that_it_is_not_costed():
    appraisal = appraised(Sheet(name="Typed"))
    assert (dict(appraisal.stats)["Points"], "costs" in appraisal.facts) == ("not costed", False)


def test_toml_carries_the_build_and_an_edit_to_it_stands():
    _, sheet = parse_sheet(saved(kestrel()))
    assert parse_sheet(sheet_toml(HERO, sheet).encode())[1] == sheet
    _, edited = parse_sheet(sheet_toml(HERO, BLASTER).replace('"8d6"', '"9d6"').encode())
    assert (edited.attacks[0].dice, edited.edited, edited.build) == ("9d6", True, BLASTER.build)
    assert dict(appraised(edited).stats)["Points"] == "40 before changes by hand"


def test_a_library_character_gains_from_later_automation_unless_it_was_edited(browser):
    old = before_blasts_were_automated()
    assert library.character(library.save(HERO, old)).sheet == BLASTER.but(concept="Old")
    edited = old.but(name="Zip", extra_dc=1)
    assert library.character(library.save(HERO, edited)).sheet == edited


def test_a_fighter_at_a_table_is_never_derived_again():
    old, group = before_blasts_were_automated(), Group("hero")
    group.gm.do("add-fighters", character=old.model_dump(mode="json"))
    copy = Group(made=owner().post("tables/import", group.gm.get("export")))
    assert [each.table.seen_by("gm").sheet("zap") for each in (group, copy)] == [old, old]


def posted(controls):
    for control in controls:
        if control.kind == "group" and not control.rows:
            continue  # A closed group sends nothing.
        yield control.name, len(control.rows) if control.models else control.value
        for row in control.rows:
            yield from posted(row)


def test_the_form_keeps_the_build_and_marks_only_changed_numbers(browser):
    build = parse_sheet(saved(kestrel()))[1].build
    flash = bought("FLASH", 2, option="MENTALGROUP", adders=["HEARINGGROUP"])
    sheet = derive(build.but(powers=[*build.powers, flash]), name="Kestrel")
    assert sheet.powers[-1].groups == ("hearing", "mental")  # As the form's boxes send them.
    id = library.save(HERO, sheet)

    def save(**changes):
        now = library.character(id).sheet
        form = dict(posted(forms.controls(Sheet, now.model_dump(mode="json"))))
        typed = {name: "" if value is None else value for name, value in (form | changes).items()}
        assert (
            browser.post(
                f"/characters/{id}/edit/?numbers", typed | {"edit": "save", "opened": now.digest}
            ).status_code
            == 303
        )
        return library.character(id).sheet

    assert save(name="Merlin") == sheet.but(name="Merlin")
    assert "not costed" not in browser.get(f"/characters/{id}/").text
    stronger = save(**{"characteristics.STR": 60})
    assert (stronger.bought["STR"], stronger.build) == (60, sheet.build)
    assert "Those changes are not costed" in browser.get(f"/characters/{id}/").text


def test_a_build_past_the_limits_is_refused():
    nested = {"id": "LIST"}
    for _ in range(20):
        nested = {"id": "LIST", "parts": [nested]}
    with pytest.raises(Malformed, match="nested too deeply"):
        Build.parse({"powers": [nested]})
    with pytest.raises(Malformed, match="too many abilities"):
        Build.parse({"skills": [{"id": "STEALTH"}] * 1001})
