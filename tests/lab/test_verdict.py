"""The verdict on a fight, and the changes that rebalance it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from herotable.engine import registry
from herotable.lab import Encounter, Rebalance, Simulation, Work
from herotable.lab.findings import Chance
from herotable.lab.questions.matching import fair_opposition
from herotable.lab.questions.rebalance import MOST_ROUTS, share_of
from herotable.lab.verdict.changes import Change, figures_changed, ladders
from herotable.lab.verdict.lineup import Group
from herotable.rulebooks.hero.building.ready_made import templates
from tests.lab.cast import easy_fight, hero, hero8, roughly

ROOKIE, MOOK = hero8("Rookie", points=8), hero8("Mook", points=3)
PLAINLY = {"policy": "attack", "precision": 6}


def reach(facts):
    return max(abs(end - facts["win"]) for end in facts["interval"])


def test_a_rout_stops_early_and_an_even_fight_goes_on():
    rout = Simulation.of(Encounter.of(hero8("Giant", points=60), MOOK), policy="attack").answer().facts
    even = Simulation.of(Encounter.of(MOOK, MOOK), policy="attack").answer().facts
    assert (rout["fights"], even["fights"] > 1000) == (125, True)
    assert reach(rout) <= 0.03
    assert 0.029 < reach(even) <= 0.03


def test_where_it_stops_does_not_depend_on_the_workers_and_fights_cap_it():
    question = Simulation.of(Encounter.of(ROOKIE, [MOOK, MOOK]), **PLAINLY)
    with ThreadPoolExecutor(3) as threads:
        assert question.answer(Work(threads, width=3)) == question.answer()
    assert Simulation.of(Encounter.of(MOOK, MOOK), fights=40, **PLAINLY).answer().facts["fights"] == 40


def test_the_answer_shows_early_and_sharpens():
    seen = []
    work = Work(preview=lambda draw_up: seen.append(draw_up().facts))
    last = Simulation.of(Encounter.of(MOOK, MOOK), **PLAINLY).answer(work).facts
    assert seen[0]["fights"] < 25
    assert reach(seen[0]) > reach(seen[-1]) > reach(last)


def test_compared_fights_get_the_same_dice(cli):
    case = "simulate Bouncer '2 x Thug' --fights 30 --policy attack"
    rounds = cli.json("compare", f"One: {case}", f"Two: {case}", "--workers", 1)["measures"]["Rounds"]
    assert rounds["One"] == rounds["Two"]


def test_a_side_can_have_its_own_policy(cli):
    def dodges(*policies):
        flags = [word for policy in policies for word in ("--policy", policy)]
        found = cli.json("simulate", "Night Heron", "Night Heron", "--fights", 10, "--seed", 1, *flags)
        return [len(fighter["used"]) for fighter in found["fighters"]]

    (plain, _), (a, b) = dodges("attack"), dodges("attack", "b=computer")
    assert a == plain < b
    assert "with its side" in cli.refusal("simulate", "Bouncer", "Lookout", "--policy", "c=attack")


def test_a_win_that_fells_the_party_is_called_costly_and_says_who_matters():
    champion = hero("Champion", {"dice": "12d6"}, resistant=60, OCV=12, SPD=3, STUN=80, END=200)
    squire = hero("Squire", STR=0, SPD=4, DEX=30, DCV=0, STUN=5, BODY=2)
    ogre = hero("Ogre", {"dice": "4d6", "effect": "killing"}, 15, OCV=12, SPD=6, STUN=200, CON=60, END=200)
    ogre = ogre.but(manual=[{"name": "Curse"}, {"name": "Orcish", "background": True}])
    found = Simulation.of(Encounter.of([champion, squire], ogre), precision=12).answer()
    facts, heroes = found.facts, found.facts["sides"][0]
    assert facts["verdict"].startswith("A costly win")
    assert (heroes["down"] > 0.8, heroes["death"] > 0.8, facts["sides"][1]["down"] > 0.8) == (True,) * 3
    assert (facts["carries"], facts["harmless"]) == (["Champion"], ["Squire"])
    assert facts["unused"] == [{"fighter": "Ogre", "name": "Curse"}]
    assert "Ogre: Curse" in found.blocks[1]
    assert found.lead.rows[2].glance["Attack"] == "4d6 killing"


def test_every_rulebook_has_dials_that_turn_only_what_a_form_shows(book):

    analysis, rules = book.analysis, book.rules_type()
    for sheet in (*book.heroes(), *book.opponents()):
        figures = {path: figure.value for path, figure in analysis.figures(sheet, rules).items()}
        dials = analysis.dials(sheet, rules).values()
        assert any(dial.turn(1).items() - figures.items() for dial in dials)
        assert all(dial.turn(1).keys() <= figures.keys() for dial in dials)


def test_rebalance_works_in_every_rulebook(book, monkeypatch):
    roughly(monkeypatch)
    found = Rebalance.of(easy_fight(book), "even", fights=8).answer().facts
    assert found["win"] > 0.8 > 0.7 >= found["options"][0]["win"] >= 0.3


def test_rebalance_shows_a_likely_change_before_it_is_sure_of_it():
    seen = []
    question = Rebalance.of(Encounter.of(hero8("Giant", points=12), MOOK), "even", **PLAINLY)
    last = question.answer(Work(preview=lambda draw_up: seen.append(draw_up().facts))).facts
    first = next(facts for facts in seen if facts["options"])
    assert (first["reached"], last["reached"]) == (False, True)
    assert "likely" in first["summary"]
    assert 100 <= first["options"][0]["fights"] < min(option["fights"] for option in last["options"]) / 2


def test_an_option_reaches_its_goal_when_it_is_given_to_simulate(cli):
    terms = ("--policy", "attack", "--rulebook", "hero8", "--workers", 1, "--set", "a.points=6")
    found = cli.json("rebalance", "Thug", "Lookout + 2 x Thug", "--win", "70%", "--seed", 1, *terms)
    assert found["win"] < 0.3
    assert len(found["options"]) > 1
    for option in found["options"]:
        assert option["set"] != ["a.points=6"]
        assert option["win"] == pytest.approx(0.7, abs=0.05)
        changes = [word for change in option["set"] for word in ("--set", change)]
        again = cli.json("simulate", "Thug", option["opponents"], "--seed", 99, *terms, *changes)
        # The manual's 5 points, and the 3 to which a simulation is good.
        assert again["win"] == pytest.approx(0.7, abs=0.08)


def test_rebalance_says_when_nothing_is_needed_or_nothing_reaches_the_goal():
    (option,) = (
        Rebalance.of(Encounter.of(hero8("Giant", points=60), MOOK), 1, **PLAINLY).answer().facts["options"]
    )
    assert option["change"] == "Leave it as it is"
    weakest = hero8("Weakest", points=1)
    found = Rebalance.of(Encounter.of(weakest, weakest), "95%", **PLAINLY).answer()
    assert (found.facts["reached"], found.facts["options"]) == (False, [])
    assert "No change that was tried reaches 95%" in found.blocks[0]


def test_of_hopeless_changes_rebalance_tries_only_so_many_and_offers_the_nearest(monkeypatch):
    trials, trial = set(), Simulation.trial
    monkeypatch.setattr(
        Simulation, "trial", lambda self, fight, *rest: trials.add(fight) or trial(self, fight, *rest)
    )
    fortress = hero("Fortress", {"dice": "30d6"}, 900, OCV=60, DCV=60, SPD=12, END=9000, DEX=90)
    facts = Rebalance.of(Encounter.of([fortress], ["Agent", "Thug"], rulebook="hero"), "even").answer().facts
    assert (facts["reached"], [option["win"] for option in facts["options"]]) == (False, [1])
    assert MOST_ROUTS <= len(trials) <= MOST_ROUTS + 3


def test_a_fight_is_played_on_its_map(cli, tmp_path):
    file = tmp_path / "heist.toml"
    file.write_text('map = "Bank"\n[[side]]\nfighters = "Keystone"\n[[side]]\nfighters = "Hired Goon"')
    asked = Simulation.of(Encounter.read(file))
    assert len(registry.rulebook("openhero").battlefield(asked.fight).positions) == 2
    assert "on the map" in asked.title
    assert "on the map “Open ground”" in cli.text("simulate", file, "--fights", 3, "--map", "open")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("rebalance", "--win", "1.5"), "share to win"),
        (("rebalance", "--win", "nan"), "share to win"),
        (("simulate", "--precision", 0), "precision is from"),
        (("simulate", "--set", "b2.level=2"), "no entry 2"),
        (("simulate", "--map", "moon"), "Unknown map"),
        (("simulate", "--map", "bank"), "not played on a map"),
    ],
)
def test_bad_terms_are_refused(cli, words, cause):
    assert cause in cli.refusal(*words, "Bouncer", "Lookout")


def test_who_matters_goes_by_what_their_absence_does():
    party, boss = [hero8("Ann", points=14)], hero8("Boss", points=6)
    found = Simulation.of(Encounter.of(party, [boss, *[MOOK] * 4]), **PLAINLY).answer()
    without = {row["name"]: row["win"] for row in found.facts["without"]}
    assert without["Mook"] > 0.8 > 0.4 > max(found.facts["win"], without["Boss"] - 0.2)
    assert found.facts["carries"] == ["Mook"]
    assert any("Without 4 × Mook, " in block for block in found.blocks if isinstance(block, str))
    assert not Simulation.of(Encounter.of(party, [boss, MOOK]), fights=5).answer().facts["without"]


@pytest.mark.parametrize(
    ("fights", "printed"), [(1000, "76% (73% to 79%)"), (100_000, "76.2% (75.9% to 76.5%)")]
)
def test_a_share_has_only_the_digits_that_are_known(fights, printed):
    assert str(Chance.sampled(762 * fights // 1000, fights)) == printed


def test_the_best_attack_may_be_a_martial_one():
    kick = hero("Crane", STR=20).but(maneuvers=[{"name": "Kick", "dc": 4}], extra_dc=2)
    assert (
        Simulation.of(Encounter.of(kick, hero("Thug")), fights=1).answer().lead.rows[0].glance["Attack"]
        == "10d6"
    )


@pytest.mark.parametrize("typed", ["70", "70%", " 70 % ", "0.7", "0,7"])
def test_a_goal_is_read_as_it_is_typed(typed):
    assert share_of(typed) == pytest.approx(0.7)


def test_out_of_reach_the_nearest_change_is_still_offered():
    found = Rebalance.of(Encounter.of(hero8("Weakest", points=1), MOOK), "95%", **PLAINLY).answer().facts
    (nearest,) = found["options"]
    assert (found["reached"], nearest["change"]) == (False, "Take 2 points from Mook")
    assert found["win"] < nearest["win"] < 0.9


def every_rung(sheet, sign, **rules):
    book = registry.rulebook("hero")
    start = Change((Group("Foes", sheet, 1),))
    found = ladders(book, book.rules_for(sheet).but(**rules), start, [0], sign, 0)
    rungs = (ladder.rung(n) for ladder in found for n in range(1, ladder.height + 1))
    return {rung.text: rung.groups[0].sheet for rung in rungs if rung}


def test_two_changes_to_one_villain_are_said_together():
    book = registry.rulebook("hero")
    change = Change((Group("Foes", hero("Agent", {"dice": "8d6"}, SPD=4, OCV=6, STUN=30), 3),))
    for name in ("speed", "number", "health"):
        found = ladders(book, book.rules_type(), change, [0], -1, 0)
        change = next(ladder for ladder in found if ladder.name.startswith(name)).rung(1)
    assert change.text == "take 1 SPD and 5 STUN from each Agent and drop 1 of the 3 × Agent"


def test_no_change_leaves_little_of_a_villain_or_breaks_a_cap():
    agent = hero("Agent", {"dice": "5d6"}, SPD=3, OCV=5, STUN=24)
    weaker = every_rung(agent, -1).values()
    assert {sheet.attacks[0].dice for sheet in weaker} == {"5d6", "4d6"}
    assert [min(sheet.bought[name] for sheet in weaker) for name in ("SPD", "OCV", "STUN")] == [2, 4, 19]
    for cap, dice in ((6, {"5d6", "6d6"}), (4, {"5d6"})):
        assert {sheet.attacks[0].dice for sheet in every_rung(agent, 1, most_dc=cap).values()} == dice


@pytest.mark.parametrize("sign", [1, -1])
def test_a_built_villain_is_changed_in_its_build_and_costed_again(sign):
    book = registry.rulebook("hero")
    for built in (*book.heroes()[1::7], templates()[-1]):
        for phrase, sheet in every_rung(built, sign, campaign="none").items():
            assert (sheet.edited, sheet.build != built.build, book.refreshed(sheet)) == (False, True, sheet)
            before, after = (book.analysis.cost(each) for each in (built, sheet))
            assert sign * (after - before) >= 0, phrase
    blaster = book.heroes()[1]
    harder = every_rung(blaster, 1, campaign="none")["give Emberwake 1 more damage class"]
    said = ", ".join(figures_changed(book, book.rules_type(), blaster, harder))
    assert harder.attacks[0].classes == blaster.attacks[0].classes + 1
    assert f"cost {book.analysis.cost(blaster)} → {book.analysis.cost(harder)} points" in said


def test_in_mid_fight_no_change_fells_the_wounded_and_their_wounds_are_told():
    book = registry.rulebook("hero8")
    fight, _ = Encounter.of(hero8("Ann", points=3), hero8("Boss", points=40)).set_up()
    fight = book.with_value(fight, "boss", "points", 10)
    advice = Rebalance(Simulation("hero8", fight, **PLAINLY), "even").answer().lead
    assert advice.options[0].details == ("Boss: Points 40 → 35", "Boss is hurt, and goes from 10 Points to 5")


def test_a_quick_fight_is_against_someone_who_could_win_or_lose(book):
    champion = book.heroes()[0]
    foe, count = fair_opposition(book, champion)
    assert (
        0.2
        < Simulation.of(Encounter.of(champion, [foe] * count), fights=40, seed=7).answer().facts["win"]
        < 0.9
    )


def test_a_talent_that_is_played_is_not_said_to_be_left_out_for_having_a_note():
    asked = Simulation.of(Encounter.of("Tripwire", "Slag", rulebook="hero"), fights=1)
    assert "Find Weakness" in asked.fight.fighters[0].sheet.manual_by_name
    assert asked.answer().facts["unused"] == []
