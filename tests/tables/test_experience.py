"""Budgets, caps and experience, through the API."""

import pytest

from herotable.rulebooks.hero.building.deriving.sheet import derive
from herotable.rulebooks.hero.character.build import Build
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.rulebook import RULEBOOK as HERO
from tests.group import Group, Refused, owner
from tests.rulebooks.hero.building.builds import bought
from tests.web.building import Bench

BOLT = bought("ENERGYBLAST", 12, name="Bolt")
BUILD = Build(
    characteristics=[bought("INT", 340)], powers=[BOLT], complications=[bought("UNLUCK", 15)]
)  # 400 points.
ZAP = derive(BUILD, name="Zap")


def fields(sheet):
    return sheet.model_dump(mode="json")


@pytest.fixture
def group():
    group = Group("hero")
    group.ann, group.bob = group.seat("Ann"), group.seat("Bob")
    group.ann.do("bring", character=fields(ZAP))
    return group


def sheet_of(group):
    return Sheet.parse(group.gm.get("fighters/zap/sheet"))


def ask(group, **changes):
    sheet = sheet_of(group)
    group.ann.do("set-sheet", fighter="zap", character=fields(sheet.but(build=sheet.build.but(**changes))))
    return group.gm.get("experience")[0]["proposal"]


def approve(group, proposal):
    group.gm.do("approve-change", fighter="zap", proposal=proposal["id"])


def ledger(group):
    (zap,) = group.ann.get("experience")
    assert sum(row["points"] for row in zap["ledger"]) == zap["left"]
    return [row["points"] for row in zap["ledger"]]


def test_a_hero_outside_the_caps_joins_and_is_marked_until_accepted(group):
    assert group.gm.fighter("zap")["flags"] == []
    brute = BUILD.but(characteristics=[bought("STR", 90), bought("INT", 200)], powers=[BOLT.but(levels=30)])
    group.bob.do("bring", character=fields(derive(brute, name="Brute")))
    assert group.gm.fighter("brute")["flags"] == [
        "40 over budget, at 440 points",
        "Bolt: 150 Active Points (the cap is 80)",
        "Bolt: 30 DC, Strike: 20 DC (the cap is 14)",
    ]
    assert group.ann.fighter("brute")["flags"] == []
    group.gm.do("cast", fighter="brute", accept=True)
    assert group.gm.fighter("brute")["flags"] == []
    group.gm.do("set-rules", rules={"campaign": "none", "most_dc": 11})
    assert group.gm.fighter("zap")["flags"] == ["Bolt: 12 DC (the cap is 11)"]


def test_ready_made_heroes_are_legal_in_their_own_kind_of_game():
    for hero in HERO.heroes():
        rules = HERO.rules_for(hero).but(campaign="heroic" if hero.build.equipment else "superheroic")
        assert HERO.builder.breaches(hero, rules) == (), hero.name


def forged():
    strong = ZAP.but(characteristics=ZAP.characteristics.but(STR=30))
    return strong.but(derived=strong.fingerprint)


@pytest.mark.parametrize(
    ("sheet", "mark"),
    [
        (forged(), "not those that its points buy"),
        (ZAP.but(build=None), "not costed"),
        (derive(BUILD.but(experience=20), name="Zap"), "brings 20 points"),
        (derive(BUILD.but(template="builtin.vehicle6e"), name="Zap"), "as a vehicle"),
        (derive(BUILD.but(equipment=[BOLT]), name="Zap"), "of its own design: Bolt"),
        (ZAP.but(ledger=[{"name": "Honest", "earned": 20}]), "Experience: Honest"),
        (derive(BUILD.but(equipment=[bought("STR", 20)]), name="Zap"), "not paid for"),
        (derive(BUILD.but(powers=[BOLT.but(level_price=1)]), name="Zap"), "Priced by its player"),
    ],
)
def test_nobody_brings_strength_for_free(group, sheet, mark):
    group.bob.do("bring", character=fields(sheet.but(name="Sly")))
    assert mark in " ".join(group.gm.fighter("sly")["flags"])


def test_nobody_adds_strength_for_free(group):
    group.ann.do("set-sheet", fighter="zap", character=fields(forged()))
    proposal = group.gm.get("experience")[0]["proposal"]
    assert sheet_of(group) == ZAP
    assert proposal["changes"] == [{"what": "STR from 10 to 30", "points": 0}]
    assert "Some of this is not paid for in points" in proposal["warnings"]
    with pytest.raises(Refused, match="403"):
        group.ann.do("approve-change", fighter="zap", proposal=proposal["id"])
    with pytest.raises(Refused, match="Only the GM"):
        group.ann.do(
            "set-sheet", fighter="zap", character=fields(ZAP.but(ledger=[{"name": "x", "earned": 9}]))
        )
    with pytest.raises(Refused, match="403"):
        group.bob.do("decline-change", fighter="zap")
    assert group.bob.get("experience") == []
    assert not group.bob.fighter("zap")["asking"]
    group.gm.do("decline-change", fighter="zap")
    assert (sheet_of(group), group.ann.fighter("zap")["asking"]) == (ZAP, False)


def test_experience_is_awarded_spent_approved_and_undone(group):
    group.gm.do("award-experience", points=5, reason="the docks")
    assert group.ann.fighter("zap")["unspent"] == 5
    proposal = ask(group, powers=[BOLT.but(adders=[bought("PLUSONEHALFDIE")])], skills=[bought("LANGUAGES")])
    assert [change["points"] for change in proposal["changes"]] == [1, 3]
    assert "Blast 12d6 → Blast 12½d6" in proposal["changes"][1]["what"]
    assert (proposal["cost"], proposal["left"], proposal["warnings"]) == (4, 1, [])
    group.gm.do("award-experience", points=2)  # While it waits.
    approve(group, proposal)
    assert (sheet_of(group).attacks[0].dice, ledger(group)) == ("12.5d6", [400, -400, 5, 2, -4])
    assert not group.gm.fighter("zap")["asking"]
    group.gm.do("undo")
    assert (ledger(group), group.gm.fighter("zap")["asking"]) == ([400, -400, 5, 2], True)


def test_the_gm_approves_only_what_was_read(group):
    read = ask(group, skills=[bought("STEALTH")])
    ask(group, powers=[BOLT.but(levels=14)])
    with pytest.raises(Refused, match="something else"):
        approve(group, read)


def test_a_new_name_needs_no_approval(group):
    group.ann.do("set-sheet", fighter="zap", character=fields(ZAP.but(name="Zip")))
    assert group.gm.view["fighters"][0]["name"] == "Zip"


def test_the_ledger_survives_a_new_import_and_counts_nothing_twice(group):
    group.gm.do("award-experience", points=3)
    file = fields(derive(BUILD.but(experience=3, skills=[bought("STEALTH")]), name="Zap"))
    group.ann.do("set-sheet", fighter="zap", character=file, imported=True)
    approve(group, group.gm.get("experience")[0]["proposal"])
    assert ledger(group) == [400, -400, 3, -3]
    with pytest.raises(Refused, match="has earned here: Experience"):
        group.gm.do("set-sheet", fighter="zap", character=fields(ZAP), imported=True)
    keep = f"keep-rewards-{sheet_of(group).digest[:8]}"
    group.gm.do("set-sheet", keep, fighter="zap", character=fields(ZAP), imported=True)
    assert ledger(group) == [400, -400, 3, -3, 3]


def test_a_waiting_change_survives_an_export(group):
    proposal = ask(group, skills=[bought("STEALTH")])
    again = Group(made=owner().post("tables/import", group.gm.get("export")))
    assert again.gm.get("experience")[0]["proposal"] == proposal


def test_one_who_joins_with_points_to_spare_is_told_if_complications_must_still_pay_for_the_rest(group):
    bench = Bench(group.bob.client, f"/s/{group.bob.token}/build").use("Brick").use("Name", "Granite")
    assert "Take 24 more points of complications to pay for this. 51 points are" in bench.save().text


def test_a_player_goes_on_from_the_change_that_waits_and_an_award_does_not_interrupt(group):
    url = f"/s/{group.ann.token}/edit?id=zap"
    assert Bench(group.ann.client, url).buy("Stealth", "skills").save().status_code == 200
    bench = Bench(group.ann.client, url).buy("Acting", "skills")
    assert "6 over" in bench.text
    group.gm.do("award-experience", points=6)
    assert bench.save().status_code == 200
    page = group.gm.page("experience").text
    assert "New: Stealth" in page
    assert "New: Acting" in page
    assert "It leaves 0 to spend" in page


def test_fifth_edition_disadvantages_add_to_the_base_up_to_their_limit():
    def left(dice):
        sheet = derive(Build(edition=5, complications=[bought("UNLUCK", dice)]), name="Zap")
        return HERO.builder.account(sheet, HeroRules.preset("5e")).left

    assert [left(0), left(10), left(40)] == [200, 250, 350]


@pytest.mark.parametrize(
    ("numbers", "within"),
    [
        ({"characteristics": {"STR": 70, "OCV": 13, "SPD": 10, "PD": 25}}, True),
        ({"characteristics": {"STR": 75}}, False),
        ({"characteristics": {"DMCV": 14}}, False),
        ({"characteristics": {"SPD": 11}}, False),
        ({"characteristics": {"STR": 60}, "maneuvers": [{"name": "Kick", "dc": 4}]}, False),
        ({"attacks": [{"name": "Gun", "dice": "5d6", "effect": "killing", "ranged": True}]}, False),
        ({"defenses": [{"name": "Field", "ed": 19, "resistant": True, "switch": "off"}]}, False),
    ],
)
def test_caps_go_by_a_sheets_numbers(numbers, within):
    assert bool(HERO.builder.breaches(Sheet.parse({"name": "Typed"} | numbers), HeroRules())) is not within


def test_no_ready_made_hero_is_marked_at_a_new_table():
    assert [found for hero in HERO.heroes() for found in HERO.builder.breaches(hero, HeroRules())] == []


def test_a_superheros_equipment_comes_out_of_the_points_that_are_left_and_is_capped():
    def breaches(dice):
        build = BUILD.but(powers=[], equipment=[bought("ENERGYBLAST", dice, name="Gun")])
        return "; ".join(HERO.builder.breaches(derive(build, name="Zap"), HeroRules()))

    assert breaches(12) == ""
    assert breaches(13) == "Equipment worth 65 points is not paid for"
    assert "Gun: 15 DC (the cap is 14)" in breaches(15)
