"""Any build prints as a write-up that reads back to the same character."""

import random

import pytest

from herotable.engine.errors import Refusal
from herotable.rulebooks.hero.building import ready_made
from herotable.rulebooks.hero.building.buying import buy
from herotable.rulebooks.hero.building.costs import costs_of
from herotable.rulebooks.hero.building.deriving.sheet import derive
from herotable.rulebooks.hero.building.hdc.reader import read_hdc
from herotable.rulebooks.hero.catalogue import catalogue
from herotable.rulebooks.hero.character.build import SECTIONS, Bought, Build
from herotable.rulebooks.hero.rulebook import RULEBOOK
from tests.rulebooks.hero.hdc.characters import gargoyle, kestrel
from tests.rulebooks.hero.hdc.designer import saved

read, write = RULEBOOK.written_up.read, RULEBOOK.written_up.write
SECTION_OF = {"skill": "skills", "perk": "perks", "talent": "talents", "maneuver": "martial_arts"}


def character(sheet):
    """Its costs and its numbers. A note may list the same modifiers in another order."""

    def without_notes(value):
        if isinstance(value, dict):
            return {name: without_notes(inner) for name, inner in value.items() if name != "note"}
        return list(map(without_notes, value)) if isinstance(value, list) else value

    costs = costs_of(sheet.build)
    lines = [(line.active, line.cost) for section in SECTIONS[1:] for line in costs.lines(section)]
    return costs.total, lines, without_notes(sheet.model_dump(mode="json", exclude={"build", "derived"}))


def assert_reads_back(sheet):
    text = write(sheet)
    assert character(read(text).sheet) == character(sheet), text
    return text


def test_the_ready_made_characters_read_back_from_plain_words():
    for sheet in (*RULEBOOK.heroes(), *ready_made.templates()[:2]):
        assert "{" not in assert_reads_back(sheet)


@pytest.mark.parametrize("made", [kestrel, gargoyle])
def test_a_hero_designer_file_reads_back(made):
    assert_reads_back(read_hdc(saved(made())))


def at_random(entry, book, chance):
    bought = buy(entry, book)
    option = chance.choice(list(entry.options) or [""])
    offered = [each for each in entry.adders_with(option).values() if "required" not in each.traits]
    adders = [
        buy(each, book).but(levels=int(bool(each.unit)))
        for each in chance.sample(offered, min(1, len(offered)))
    ]
    fitting = [
        each for each in book.modifiers_for(entry) if "required" not in each.traits and each.price is not None
    ]
    modifiers = [
        at_random(each, book, chance)
        for each in chance.sample(fitting, min(len(fitting), chance.randrange(3)))
    ]
    return bought.but(
        option=option,
        levels=bought.levels + chance.randrange(3) * bool(entry.unit and entry.kind != "modifier"),
        price=10 if entry.price is None else None,
        adders=(*bought.adders, *adders),
        modifiers=(*bought.modifiers, *modifiers),
    )


@pytest.mark.parametrize("edition", [5, 6])
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.thorough) for n in range(1, 6))])
def test_everything_in_the_catalogue_reads_back(edition, seed):
    book, chance, sections = catalogue(edition), random.Random(seed), {}
    for entry in (*book.abilities.values(), *book.complications.values()):
        if "part" not in entry.traits:
            section = (
                "complications" if entry.kind == "complication" else SECTION_OF.get(entry.kind, "powers")
            )
            sections.setdefault(section, []).append(at_random(entry, book, chance))
    assert_reads_back(derive(Build(edition=edition, **sections), name="Everything"))


@pytest.mark.parametrize(
    "name",
    ["KS", "Flight: Fast", "1) (open", "a plus b; OAF (-1)", "**Bold** | {x}", "Zoë’s ½ “Bolt”", "Skills"],
)
def test_any_name_reads_back(name):
    power = Bought(id="ENERGYBLAST", levels=8, name=name, notes=name)
    assert_reads_back(derive(Build(powers=(power, power.but(name="Next"))), name=name))


def test_a_sheet_with_no_build_has_no_write_up():
    with pytest.raises(Refusal, match="typed as final numbers"):
        write(RULEBOOK.opponents()[0])


def test_the_ready_made_heroes_spend_their_budgets_exactly():
    for text in ready_made.write_ups("heroes.txt"):
        pasted = read(text)
        build, costs = pasted.sheet.build, costs_of(pasted.sheet.build)
        assert [line for line in pasted.lines if line.doubts or line.state == "kept"] == []
        assert costs.total == build.base_points + build.complication_points * (build.edition == 5)
        assert costs.points("complications") == build.complication_points


def test_templates_leave_points_to_spend():
    for text in ready_made.write_ups("templates.txt"):
        pasted = read(text)
        build = pasted.sheet.build
        assert pasted.doubtful == []
        assert costs_of(build).total < build.base_points + build.complication_points * (build.edition == 5)


@pytest.mark.parametrize("name", ["Maud Ironside", "Bollard", "Bandit"])
def test_gear_is_picked_up_and_put_down_with_a_build_or_without(name):
    sheet = next(each for each in (*RULEBOOK.heroes(), *RULEBOOK.opponents()) if each.name == name)
    armory = RULEBOOK.armory
    armed = armory.picked_up(armory.picked_up(sheet, "Hand Axe"), "Great Helm")
    assert {"Hand Axe", "Hand Axe (thrown)"} <= armed.attacks_by_name.keys()
    assert armed.attacks_by_name["Hand Axe"].str_minimum == 8
    assert armed.totals().guard("PD", 3).resistant == sheet.totals().guard("PD", 3).resistant + 8
    assert armory.put_down(armory.put_down(armed, "Hand Axe"), "Great Helm") == sheet


def test_the_command_reads_a_write_up_and_prints_one(cli, tmp_path):
    (first := tmp_path / "first.txt").write_text("Zap\nSTR 15, OCV 5\nPowers\n45 Bolt: Blast 10d6\n")
    facts = cli.json("sheet", str(first))
    assert (facts["name"], facts["costs"]["total"], facts["to_check"][0]["line"]) == ("Zap", 65, 4)
    (second := tmp_path / "second.txt").write_text(cli.text("sheet", str(first), "--text"), encoding="utf-8")
    assert cli.json("sheet", str(second)) == facts | {"to_check": []}
