from random import Random

import pytest

from herotable.engine.game.builder import Choice, Link, Stepper
from herotable.rulebooks.hero.building.costs import costs_of
from herotable.rulebooks.hero.building.deriving.sheet import derive
from herotable.rulebooks.hero.character.build import SECTIONS, Build
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.rulebook import RULEBOOK as HERO
from herotable.tables import library
from herotable.tables.models import SavedCharacter
from herotable.web import forms
from tests.group import owners_browser
from tests.rulebooks.hero.building.builds import bought
from tests.rulebooks.hero.building.test_keeping import posted
from tests.web.building import Bench

NEW = "/characters/new/hero/"


@pytest.fixture(autouse=True)
def _empty_library():
    SavedCharacter.objects.all().delete()


def blank(edition=6):
    bench = Bench(owners_browser(), NEW)
    return bench.draw(bench.post(use=str(edition)))


def test_a_power_is_bought_modified_and_saved():
    bench = blank().use("Name", "Zap").buy("Blast").use("Dice", "12").use("Name", "Bolt")
    bench.modify("Armor Piercing").modify("Focus")
    assert "Comes to 12d6 DC 12 Active 75 END 7 363 left 37 spent · complications 0/75" in bench.text
    assert "350 left" in bench.use("Kind", "OIF").text
    saved = bench.save()
    assert bench.save()["HX-Redirect"] == saved["HX-Redirect"]  # A second tap adds no second Zap.
    (attack,) = library.character(int(saved["HX-Redirect"].split("/")[2])).sheet.attacks
    assert (attack.name, attack.dice, attack.armor_piercing) == ("Bolt", "12d6", True)


def test_an_ability_shows_what_the_manual_says_of_it():
    assert "A Flash takes senses away" in blank().buy("Flash").text
    assert "How it plays" not in blank().buy("PD").html  # The manual's row of that name is about walls.


@pytest.mark.parametrize("edition", [5, 6])
def test_every_template_lacks_only_complications_and_leaves_points_to_spend(edition):
    builder = HERO.builder
    offers = [one for one in builder.screen(builder.opened(None), None, "").controls() if one.cost]
    starts = [one.press().work for one in offers if one.name.startswith(str(edition))]
    assert len(starts) > 5
    for work in starts:
        tally = builder.tally(work, None, None, "")
        assert tally.left > 0, work.concept
        assert all(warning.startswith("Take ") for warning in tally.warnings), work.concept


def test_gear_is_picked_from_a_list_and_costs_no_points():
    bench = blank().go("equipment.+").use("Longbow")
    assert [attack.name for attack in bench.sheet.attacks] == ["Longbow"]
    assert "400 left 0 spent" in bench.text


def test_a_second_tap_on_an_offer_buys_nothing():
    bench = blank().buy("Blast")
    bench.draw(bench.post(use="powers buy ENERGYBLAST"))
    assert len(bench.sheet.build.powers) == 1


def test_figured_characteristics_follow_and_no_tap_buys_part_of_a_point():
    bench = blank(5).go("characteristics").use("DEX", "23").use("SPD", "up").use("CON", "up").use("END", "up")
    assert [bench.sheet.bought[name] for name in ("OCV", "SPD", "END")] == [8, 4, 24]
    assert costs_of(bench.sheet.build).total == 39 + 7 + 2 + 1


def test_lists_offer_only_what_fits():
    flight = blank().buy("Flight").use("Add an advantage").text
    assert "No Turn Mode" in flight
    assert "Armor Piercing" not in flight
    assert "Armor Piercing" not in blank().buy("Blast").modify("Armor Piercing").use("Add an advantage").text
    assert "Elemental Control" not in blank().go("powers.+").text
    slots = blank(5).buy("Elemental Control").use("Add a slot").text
    assert "Force Field" in slots
    assert "Multipower" not in slots
    assert "Life Support" not in slots


def test_a_multipower_follows_its_slots():
    bench = blank().buy("Flight").buy("Blast").use("Framework", "A new Multipower").use("Dice", "12")
    bench.go("powers.0").use("Framework", "Multipower").use("Slot", "Variable")
    assert [line.cost for line in costs_of(bench.sheet.build).lines("powers")] == [60, 6, 2]
    assert bench.sheet.attacks[0].framework == "Multipower"
    bench.go("powers.0").use("Reserve", "70").go("powers.0.parts.0").use("Dice", "down")
    assert bench.sheet.frameworks[0].points == 70
    assert bench.use("Dice", "15").sheet.frameworks[0].points == 75
    assert "larger than its reserve" in bench.go("powers.0").use("Reserve", "down").text


def test_an_elemental_control_is_half_its_smallest_power():
    bench = blank(5).buy("Elemental Control").use("Add a slot").use("Energy Blast")
    bench.go("powers.0.parts.+").use("Flight").use("Inches", "15")
    assert [line.cost for line in costs_of(bench.sheet.build).lines("powers")] == [15, 25, 15]


def test_what_a_power_names_is_picked_and_follows_a_new_name():
    bench = (
        blank()
        .buy("Endurance Reserve")
        .buy("Endurance Reserve")
        .use("Name", "Battery")
        .buy("Blast")
        .use("Name", "Bolt")
    )
    bench.use("END from", "Battery").buy("Drain")
    assert "Choose what Drain affects" in bench.text
    bench.use("What it affects", "DEX").modify("Linked")
    assert list(bench.choices("To")) == ["Choose one", "Endurance Reserve", "Battery", "Bolt"]
    bench.use("To", "Bolt").buy("Combat Skill Levels", "skills").use("Bolt", "true")
    sheet = bench.go("powers.2").use("Name", "Lance").go("powers.1").use("Name", "Cell").sheet
    assert (sheet.powers[0].affects, sheet.linked) == (("DEX",), {"Lance": ["Drain"]})
    assert (sheet.attacks[0].limited.reserve, sheet.levels[0].attacks) == ("Cell", ("Lance",))


@pytest.mark.parametrize("fields", [{"work": "{"}, {"use": "STR", "value": "½"}, {"edit": "save"}])
def test_bad_input_is_refused_in_words(fields):
    assert blank().go("characteristics").post(**fields).status_code == 400


@pytest.mark.parametrize(
    "at", ["powers.9", "powers.0.adders", "powers.x.parts", "powers.²", "name", "powers.+.+"]
)
def test_a_screen_that_is_gone_gives_way_to_its_tab(at):
    assert blank().buy("Blast").go(at).form["at"] in ("", "powers")


@pytest.mark.parametrize("share", [0.1, pytest.param(1, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("edition", [5, 6])
def test_everything_on_offer_can_be_bought_and_changed(edition, share):
    builder, random = HERO.builder, Random(edition)
    empty = builder.opened(derive(Build(edition=edition), name="Zap"))
    offers = [
        one for section in SECTIONS[1:] for one in builder.screen(empty, None, f"{section}.+").controls()
    ]
    for offer in random.sample(offers, int(share * len(offers))):
        work, at = offer.use("true")
        assert work != empty
        for _ in range(8):
            screen = builder.screen(work, None, at or "")
            controls = list(screen.controls())
            assert len({one.name for one in controls}) == len(controls), screen.at
            assert builder.tally(work, None, None, screen.at).spent
            one = random.choice(controls)
            values = (
                one.choices if isinstance(one, Choice) else ["up"] if isinstance(one, Stepper) else ["true"]
            )
            work, then = (work, one.name) if isinstance(one, Link) else one.use(random.choice(list(values)))
            at = at if then is None else then
        HERO.appraise(builder.finished(work, None), HERO.rules_type())


def test_the_short_form_loses_nothing_of_a_longer_sheet():
    browser = owners_browser()
    assert "Lightning Reflexes" not in browser.get(f"{NEW}?numbers").text
    sheet = (
        HERO.opponents()[-1]
        .but(build=None, derived="")
        .but(lightning_reflexes=3, ledger=[{"name": "Old times", "earned": 4}])
    )
    url = f"/characters/{library.save(HERO, sheet)}/edit/"
    page = Bench(browser, url)
    fields = dict(posted(forms.controls(Sheet, sheet.model_dump(mode="json"))))
    shown = {name: "" if to is None else to for name, to in fields.items() if f'name="{name}"' in page.html}
    assert "lightning_reflexes" in shown
    assert "tunneling" not in shown
    assert (
        browser.post(url, shown | {"edit": "save", "opened": page.form["opened"], "name": "Z"}).status_code
        == 303
    )
    assert library.character(int(url.split("/")[2])).sheet == sheet.but(name="Z")


def test_numbers_changed_by_hand_give_way_to_the_build_only_when_asked():
    sheet = derive(Build(powers=[bought("ENERGYBLAST", 8)]), name="Zap")
    id = library.save(HERO, sheet.but(lightning_reflexes=3))
    bench = Bench(owners_browser(), f"/characters/{id}/edit/?points")
    assert bench.save().status_code == 409
    assert bench.save("replace-numbers").status_code == 200
    assert library.character(id).sheet == sheet
