import multiprocessing
import operator
import os
import pickle
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import repeat
from math import sqrt
from random import Random

import pytest

from herotable.engine import referee
from herotable.engine.drivers.exact import Explorer
from herotable.engine.drivers.sampling import Sampler
from herotable.engine.drivers.work import HERE
from herotable.engine.errors import Malformed, Refusal
from herotable.lab import Encounter, Simulation, Work, workers
from herotable.lab.simulation import sides_of, simulate
from tests.bout import Bout
from tests.lab.cast import easy_fight, hero8

ROOKIE, THUG = hero8("Rookie"), hero8("Thug", points=4)
BRAWL = Encounter.of(ROOKIE, [THUG, THUG])
FIGHTS = 600


class Cancelled(Exception):
    pass


def late_in_a_fight(book):
    """A fight in which both are hurt, two actions before a round ends."""
    computer, weakest = book.policies["computer"], book.opponents()[0]
    start, opening = Encounter.of(weakest, weakest).set_up()
    for seed in range(100):
        ask = Sampler(Random(seed))
        states = [referee.step(book, start, opening, ask)]
        while waiting := book.to_act(states[-1]):
            states.append(referee.step(book, states[-1], computer.act(states[-1], waiting[0]), ask))
        *_, last = (
            n for n, state in enumerate(states) if not n or book.round(state) > book.round(states[n - 1])
        )
        if last > 4:
            return states[last - 2]
    pytest.fail("Every fight was over at once.")


def exactly(book, fight):
    """Each side's chance to win in this round, and each fighter's average hits, by trying every roll."""
    wins, hits, reached = Counter(), Counter(), {fight: 1.0}
    while reached:
        following = Counter()
        for state, reach in reached.items():
            if outcome := book.outcome(state):
                wins[outcome.winner] += reach
            elif book.round(state) == book.round(fight):
                for (after, hitters), chance in ways_on(book, state):
                    following[after] += reach * chance
                    for hitter in hitters:
                        hits[hitter] += reach * chance
        reached = following
    return wins, hits


def ways_on(book, fight):
    computer = book.policies["computer"]
    action, ask = computer.act(fight, book.to_act(fight)[0]), Explorer(partial(computer.decide, fight))

    def rule(_):
        after = referee.step(book, fight, action, ask)
        return after, tuple(by for event, by in ask.marks if event == "hit")

    return ask.odds(rule).items()


def test_simulated_fights_agree_with_exact_odds(book):
    fight = late_in_a_fight(book)
    wins, hits = exactly(book, fight)
    tally = simulate(book, fight, fights=FIGHTS, max_rounds=1)
    assert hits.total() > 0.1
    assert 0.02 < wins.total() < 0.98
    for side in sides_of(book, fight):
        assert tally.wins[side] / FIGHTS == pytest.approx(wins[side], abs=3.5 * sqrt(wins[side] / FIGHTS))
    for fighter, mean in hits.items():
        assert tally.marks["hit", fighter] / FIGHTS == pytest.approx(mean, abs=3 * sqrt(mean / FIGHTS))


def test_whole_fights_agree_with_the_exact_chances_of_a_duel():
    bruiser = hero8("Bruiser", "Mega-Strong", "Sword", "Tough", "Armor Type 1")
    low, high = (
        Simulation.of(Encounter.of(bruiser, ROOKIE), fights=300, policy="attack").answer().facts["interval"]
    )
    assert low < 0.9893467744 < high


def test_every_rulebook_reports_wins_length_falls_and_abilities(book):
    found = Simulation.of(easy_fight(book), fights=20).answer()
    facts = found.facts
    hero, opponent = facts["fighters"]
    assert facts["win"] + facts["loss"] + facts["draw"] == pytest.approx(1)
    assert facts["interval"][0] <= facts["win"] <= facts["interval"][1]
    assert opponent["falls"] >= facts["win"] > 0.8
    assert hero["used"]["hit"] > 0.5
    assert sum(facts["rounds"].values()) == pytest.approx(1)
    assert f"go to {hero['name']}" in found.blocks[0]


def test_a_seed_gives_one_answer_whoever_does_the_work():
    question = Simulation.of(BRAWL, precision=8, seed=5)
    alone = question.answer()
    with ThreadPoolExecutor(3) as threads:
        assert question.answer(Work(threads, width=3)) == alone
    with workers(2) as work:
        assert question.answer(work) == alone
        assert multiprocessing.active_children()
    assert Simulation.of(BRAWL, precision=8, seed=6).answer().facts["fighters"] != alone.facts["fighters"]


@pytest.mark.skipif(HERE.width < 2, reason="One core has no helpers.")
def test_by_default_it_works_itself_and_is_joined_by_helpers_only_if_the_work_is_long():
    before = set(multiprocessing.active_children())
    with workers() as work:
        whose = work.map(operator.call, repeat(os.getpid))
        assert next(whose) == os.getpid()
        assert set(multiprocessing.active_children()) <= before
        assert next(pid for pid in whose if pid != os.getpid())
        assert os.getpid() in whose
    assert set(multiprocessing.active_children()) <= before


def test_progress_rises_to_the_end():
    heard = []
    Simulation.of(BRAWL, fights=100).answer(Work(progress=heard.append))
    assert len(heard) > 1
    assert heard == sorted(heard)
    assert heard[-1] == 1


def test_a_hundred_million_fights_keep_few_tasks_in_hand_and_can_be_cancelled():
    class Counting(ThreadPoolExecutor):
        submitted = 0

        def submit(self, *task):
            self.submitted += 1
            return super().submit(*task)

    def cancel(done):
        raise Cancelled

    with Counting(1) as pool, pytest.raises(Cancelled):
        Simulation.of(BRAWL, fights=10**8).answer(Work(pool, cancel, width=1))
    assert pool.submitted == 3


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_work_that_is_cancelled_with_tasks_already_dropped_ends_quietly():
    def drop_a_task_and_cancel():
        with workers(2) as work:
            tasks = [work.executor.submit(time.sleep, 600) for _ in range(20)]
            assert tasks[-1].cancel()
            raise Cancelled

    before = set(multiprocessing.active_children())
    with pytest.raises(Cancelled):
        drop_a_task_and_cancel()
    assert set(multiprocessing.active_children()) <= before


def test_cancelling_ends_the_workers():
    def cancel(done):
        raise Cancelled

    before = set(multiprocessing.active_children())
    with pytest.raises(Cancelled), workers(2, cancel) as work:
        Simulation.of(BRAWL, fights=10**8).answer(work)
    assert set(multiprocessing.active_children()) <= before


def test_a_tally_does_not_grow_with_the_fights():
    fight, _ = BRAWL.set_up()
    few, many = (len(pickle.dumps(simulate(BRAWL.book, fight, fights=n, max_rounds=3))) for n in (30, 200))
    assert many < 1.5 * few


def test_a_fight_past_the_limit_is_a_draw():
    giant = hero8("Giant", points=500)
    found = Simulation.of(Encounter.of(giant, giant), fights=10, max_rounds=3, policy="attack").answer()
    assert (found.facts["draw"], found.facts["stopped"], found.facts["rounds"]) == (1, 10, {3: 1})
    assert found.blocks[0].startswith("A stalemate")


def test_a_fight_under_way_is_played_on_from_where_it_stands():
    bout = Bout(BRAWL.book, BRAWL.rules, Us=[ROOKIE], Them=[hero8("Twin")])
    bout.do("GM", "begin", faces=[6, 1]).set("rookie", points=1)
    assert Simulation("hero8", bout.fight, fights=100, policy="attack").answer().facts["win"] < 0.05
    with pytest.raises(Refusal, match="already over"):
        Simulation("hero8", bout.set("rookie", points=0).fight)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"fights": 0}, "from 1 to"),
        ({"fights": 10**8 + 1}, "from 1 to"),
        ({"max_rounds": 10_001}, "length"),
        ({"policy": "cunning"}, "Unknown policy"),
    ],
)
def test_bad_terms_are_refused_before_any_work(terms, cause):
    with pytest.raises(Malformed, match=cause):
        Simulation.of(BRAWL, **terms)
