import pytest

from herotable.engine import referee
from herotable.engine.game.moves import BEGIN, Action
from herotable.engine.game.rulebook import Entrant
from herotable.rulebooks.hero8.character.sheet import Hero
from herotable.rulebooks.hero8.rulebook import RULEBOOK
from herotable.rulebooks.hero8.solver import player
from herotable.rulebooks.hero8.solver.player import BEST, BestPlayer, hint
from herotable.rulebooks.hero8.solver.terms import Terms
from tests.rulebooks.hero8.solver.ring import BRUISER, begun, duel, play

COMPUTER = RULEBOOK.policies["computer"]
PAIR, TRIPLE = (2, 2, 5), (3, 3, 3)


def attack(who, target, **inputs):
    return Action(who, "attack", "Fists", (target,), inputs)


def answered(fight, action, faces):
    """The fight after an action in which the hard opponent makes all decisions."""
    return play(fight, action, faces, decide=lambda decision: BEST.decide(fight, decision))


@pytest.fixture
def attempts(monkeypatch):
    """The duels that a player sets out to solve."""
    made, transitions = [], player.Transitions
    monkeypatch.setattr(player, "Transitions", lambda *args: made.append(args) or transitions(*args))
    return made


def test_a_hint_is_a_legal_move_with_its_chance():
    fight = begun(duel(BRUISER))
    action, chance = hint(fight, "a")
    assert (action.move, chance) == ("called_shot", pytest.approx(36 / 67))
    assert referee.check(RULEBOOK, fight, action) == action == BEST.act(fight, "a")


def test_the_hint_follows_the_wounds_and_is_for_whoever_asks():
    fight = begun(duel(points=10), (1, 2))
    assert hint(fight, "b").action.move == "called_shot"
    action, chance = hint(fight.put(fight.fighter("a")._replace(points=1)), "b")
    assert action.move == "attack"
    assert chance > 0.85


def test_there_is_no_hint_outside_a_turn_of_a_duel():
    brawl = RULEBOOK.join(duel(), Entrant("c", "C", Hero(name="C"), "B"))
    over = play(begun(duel(points=1)), attack("a", "b"), PAIR)
    for fight in (duel(), begun(duel(), (1, 2)), begun(brawl, (3, 2, 1)), begun(duel(["Sidekick"])), over):
        assert hint(fight, "a") is None


def test_once_its_help_is_beaten_a_summoner_is_in_a_duel():
    fight = play(begun(duel(["Summon Police"], ["Grenade", "Grenade"])), Action("a", "summon_police"))
    for _ in range(2):
        assert hint(fight, "b") is None
        fight = play(fight, Action("b", "grenade"))
        while not fight.is_turn_of("b"):
            fight = play(fight, Action(*RULEBOOK.to_act(fight), "pass"))
    assert 0.5 < hint(fight, "b").chance < 1


def test_a_controller_chooses_what_is_worst_for_its_puppet():
    fight = begun(duel(["Control Others"], points=10))
    fight = play(fight, Action("a", "control", "", ("b",)), (*PAIR, 3))
    action, chance = hint(fight, "b")
    assert (action.move, action.targets) == ("called_shot", ("b",))
    assert chance > 0.7


def test_it_keeps_a_dodge_for_a_blow_that_matters():
    fight = begun(duel([], ["Dodge"], points=6))
    assert answered(fight, attack("a", "b"), PAIR).fighter("b").points == 5
    assert answered(fight, attack("a", "b"), TRIPLE).fighter("b").points == 6


@pytest.mark.parametrize(("foe", "form"), [(["Morph: Fire"], "Morph: Water"), ([], "Morph: Rock")])
def test_it_picks_the_form_that_suits_its_opponent(foe, form):
    # With nothing but fire to reach a flier, water cannot be hurt.
    fight = duel(["Morph: Rock", "Morph: Water", *["Fly"] * bool(foe)], foe, points=2 if foe else None)
    fight = fight.put(fight.fighter("a")._replace(initiative=2))
    fight = fight.put(fight.fighter("b")._replace(initiative=1))
    assert answered(fight, BEGIN, ()).fighter("a").chosen == {form}


def test_a_decision_outside_the_duel_is_left_to_the_computer():
    fight = begun(duel([], ["Absorb Energy"]))
    crash = Action("GM", "garbage", "", ("b",), {"feet": 40})
    by_the_computer = play(fight, crash, decide=lambda decision: COMPUTER.decide(fight, decision))
    assert answered(fight, crash, ()) == by_the_computer


def test_a_duel_is_solved_once(attempts):
    best, fight = BestPlayer(), begun(duel(["Dodge"], ["Grenade"], called_shots="off"))
    for _ in range(6):
        action = best.act(fight, *RULEBOOK.to_act(fight))
        fight = play(fight, action, PAIR * (action.move == "attack"))
    assert len(attempts) == 1


def test_a_duel_that_is_too_large_is_tried_once_and_played_by_the_computer(attempts):
    best, fight = BestPlayer(Terms(most_states=100)), begun(duel())
    for who, target in ("ab", "ba", "ab"):
        assert best.act(fight, who) == COMPUTER.act(fight, who)
        assert best.hint(fight, who) is None
        fight = play(fight, attack(who, target), PAIR)
    assert len(attempts) == 1


def test_it_is_tried_again_when_something_has_been_used_up():
    best, fight = BestPlayer(Terms(most_states=1000)), begun(duel(["Grenade"]))
    assert best.hint(fight, "a") is None
    assert best.hint(play(fight, Action("a", "grenade")), "b")


def test_the_least_recent_duel_is_forgotten(attempts):
    best = BestPlayer(kept_states=500)
    first, second, third = (begun(duel(points=points)) for points in (9, 10, 11))
    for fight in (first, second, first, third, first):
        best.act(fight, "a")
    assert len(attempts) == 3
    best.act(second, "a")
    assert len(attempts) == 4
