"""Solved duels against the rules run plainly: on whole numbers, with nothing forgotten."""

from random import Random

import pytest

from herotable.engine.game.rulebook import Entrant
from herotable.lab.simulation import simulate
from herotable.rulebooks.hero8.character.sheet import Hero
from herotable.rulebooks.hero8.rulebook import RULEBOOK
from herotable.rulebooks.hero8.solver.solution import solve
from herotable.rulebooks.hero8.solver.terms import Terms, Unsolvable
from herotable.rulebooks.hero8.status import Status
from tests.rulebooks.hero8.solver.ring import SOLVABLE, begun, choices_of, duel, ends_of, lead, worth

PLAIN = Terms(RULEBOOK.policies["attack"])


def naive_value(start):
    """Iterate on every fight that can be reached. It suits only small duels in which nobody can stall."""

    def timeless(fight):
        return fight._replace(round=min(fight.round, 1), last_low=0)

    trees, waiting = {}, [start]
    while waiting:
        if (fight := timeless(waiting.pop())) not in trees:
            trees[fight] = choices_of(fight)
            waiting += ends_of(trees[fight])
    number = {fight: n for n, fight in enumerate(trees)}
    place = {id(end): number[timeless(end)] for tree in trees.values() for end in ends_of(tree)}
    values, change = [0.0] * len(trees), 1
    while change > 1e-10:
        before = values.copy()
        for n, tree in reversed(list(enumerate(trees.values()))):
            values[n] = worth(tree, lambda end: values[place[id(end)]])
        change = max(abs(new - old) for new, old in zip(values, before, strict=True))
    return values[0]


@pytest.mark.parametrize(
    ("a", "b", "initiative"),
    [
        (["Dodge"], ["Strong"], (1, 1)),
        (["Regenerate"], ["Armor Type 1"], (2, 1)),
        (["Probability Manipulation I"], ["Quick Attack"], (1, 2)),
    ],
)
def test_it_agrees_with_a_naive_solver(a, b, initiative):
    fight = begun(duel(a, b, points=3, called_shots="off"), initiative)
    assert lead(solve(fight).chances(fight)) == pytest.approx(naive_value(fight), abs=1e-9)


def check_a_random_walk(fight, seed, steps, backing_off=False):
    """At each step, the solution's value must be the best that one more turn of the real rules offers."""
    solution, rng = solve(fight, Terms(backing_off=backing_off)), Random(seed)
    now = fight
    for _ in range(steps):
        tree = choices_of(now, backing_off)
        best = worth(tree, lambda after: lead(solution.chances(after)))
        assert lead(solution.chances(now)) == pytest.approx(best, abs=1e-8), now
        now = rng.choice(list(dict.fromkeys(ends_of(tree))) or [fight])


@pytest.mark.parametrize("ability", SOLVABLE)
def test_no_move_does_better_than_the_solution_says(ability):
    check_a_random_walk(duel([ability], ["Bow"], points=7, called_shots="off"), ability, steps=8)


@pytest.mark.parametrize(
    ("a", "b", "rules"),
    [
        (["Morph: Rock", "Morph: Ice", "Growth", "Shrink"], ["Morph: Water", "Morph: Air"], {}),
        (["Fly", "Bow"], ["Medic", "Fast Attack"], {"opening_range": 1}),
        (["Control Others"], ["Probability Manipulation I", "Leap"], {}),
        (["Super Grenade", "Dodge"], ["Absorb Energy", "Lucky: Glancing Blow"], {}),
        (["Temporarily Invulnerable", "Regenerate"], ["Fast Attack", "Bow"], {"limit_once": "Bow"}),
    ],
)
def test_nor_where_abilities_meet(a, b, rules):
    check_a_random_walk(duel(a, b, points=6, **rules), seed=1, steps=25)


def test_nor_where_fighters_may_back_off():
    fight = duel(["Super Speed", "Bow"], ["Strong"], points=6, opening_range=2)
    check_a_random_walk(fight, seed=1, steps=30, backing_off=True)


@pytest.mark.parametrize(
    ("policy", "a", "b"),
    [
        ("best", ["Morph: Ice", "Morph: Rock"], ["Absorb Energy"]),
        ("best", ["Intangible", "Regenerate"], ["Probability Manipulation I"]),
        ("attack", ["Summon Police", "Regenerate"], ["Dodge", "Strong"]),
    ],
)
def test_it_agrees_with_simulation(policy, a, b):
    fight, fights = duel(a, b, points=5, called_shots="off"), 300
    exact = solve(fight, PLAIN if policy == "attack" else Terms()).chances(fight)
    tally = simulate(RULEBOOK, fight, fights=fights, seed=1, policy=policy, max_rounds=30)
    for side, chance in zip(("A", "B", None), exact, strict=True):
        spread = (chance * (1 - chance) / fights) ** 0.5
        assert tally.wins[side] / fights == pytest.approx(chance, abs=3.5 * spread + 1 / fights)


def test_a_race_of_called_shots_has_a_closed_form():
    fight = begun(duel(points=10))
    assert solve(fight).chances(fight) == pytest.approx((36 / 67, 31 / 67, 0))


def test_a_hero_who_can_leap_away_never_loses_and_takes_one_free_shot():
    fight = begun(duel(["Leap"], ["Mega-Strong", "Super Speed"]))
    assert solve(fight).chances(fight) == pytest.approx((30 / 216, 0, 186 / 216))


def test_two_who_cannot_hurt_each_other_draw():
    fight = duel(["Medic"], ["Medic"], points=20, called_shots="off")
    fight = begun(fight)
    fight = fight.put(fight.fighter("a")._replace(intangible=True))
    assert solve(fight).chances(fight) == (0, 0, 1)


def test_a_duel_of_millions_of_rounds_still_ends():
    wall = ["Regenerate", "Shrink", "Armor Type 1"]
    fight = begun(duel(wall, wall, called_shots="off"))
    win, loss, _ = solve(fight).chances(fight)
    assert win + loss == pytest.approx(1, abs=1e-8)


def test_a_flier_with_a_bow_cannot_be_touched():
    fight = begun(duel(["Fly", "Bow"], ["Mega-Strong"]))
    assert solve(fight).chances(fight) == (1, 0, 0)


def test_the_last_two_of_a_brawl_are_a_duel():
    fight = RULEBOOK.join(duel(points=10), Entrant("c", "C", Hero(name="C", points=10), "B"))
    fight = begun(fight, (3, 2, 1))
    with pytest.raises(Unsolvable, match="one fighter against another"):
        solve(fight)
    fight = fight.put(fight.fighter("b")._replace(points=0, status=Status.BEATEN))
    assert solve(fight).chances(fight).win == pytest.approx(36 / 67)


@pytest.mark.parametrize(
    ("fight", "terms", "reason"),
    [
        (duel(points=9999), Terms(), "more than 40,000 pairs of points"),
        (duel(["Control Others"], points=200), Terms(), "more than 1,000,000 states"),
        (duel(["Fear"], ["Dodge"]), Terms(most_outcomes=100), "more than 100 outcomes"),
        (duel([], ["Multiple Selves"]), Terms(), "B has Multiple Selves, which adds fighters"),
    ],
    ids=["points", "states", "outcomes", "help"],
)
def test_it_says_why_it_cannot_solve_a_duel(fight, terms, reason):
    with pytest.raises(Unsolvable, match=reason):
        solve(fight, terms)
