from contextlib import suppress
from random import Random

import pytest

from herotable.engine import referee
from herotable.engine.errors import Refusal
from herotable.engine.working import GM
from herotable.lab import Simulation
from herotable.rulebooks.hero.powers.senses.flash import Flashed
from tests.rulebooks.hero.ring import HIT, MISS, Ring, character

CHART = {
    1: "7", 2: "6 12", 3: "4 8 12", 4: "3 6 9 12", 5: "3 5 8 10 12", 6: "2 4 6 8 10 12",
    7: "2 4 6 7 9 11 12", 8: "2 3 5 6 8 9 11 12", 9: "2 3 4 6 7 8 10 11 12",
    10: "2 3 4 5 6 8 9 10 11 12", 11: "2 3 4 5 6 7 8 9 10 11 12", 12: "1 2 3 4 5 6 7 8 9 10 11 12",
}  # fmt: skip


@pytest.mark.parametrize("speed", CHART)
def test_the_speed_chart(speed):
    opening = [12] * (speed > 1)
    assert Ring({"SPD": speed}).phases(len(opening) + speed) == [*opening, *map(int, CHART[speed].split())]


def test_the_chart_shows_phases_holds_and_aborts():
    ring = Ring(cat={"SPD": 2}).until("ann", 3).do("ann", "hold").do("cat", "dodge")
    chart = ring.book.board(ring.fight).chart
    assert chart.columns[chart.now] == "3"
    rows = {fighter: "".join(mark or "." for mark in row) for fighter, row in chart.rows.items()}
    assert rows == {"ann": "..H..●..●..●", "bob": "..▶..●..●..●", "cat": ".....✕.....●"}


def test_lightning_reflexes_go_first_and_ties_are_rolled():
    assert Ring(bob={"lightning_reflexes": 6}).to_act == ["bob"]
    assert Ring(bob={"DEX": 20}, begin=False).do(GM, "begin", faces=[4, 4, 2, 5]).to_act == ["bob"]


def test_only_the_one_whose_phase_it_is_acts():
    with pytest.raises(Refusal, match="not your Phase"):
        Ring().do("bob", "attack", "ann")


def test_half_a_phase_leaves_an_attack_but_no_recovery():
    ring = Ring().set("ann", prone=True).do("ann", "stand")
    with pytest.raises(Refusal, match="full Phase"):
        ring.do("ann", "recover")
    assert ring.do("ann", "attack", "bob", faces=MISS).to_act == ["bob"]
    assert Ring().do("ann", "move").do("ann", "other", what="opens the door").to_act == ["bob"]


def test_a_held_phase_can_interrupt_anyone():
    ring = Ring().do("ann", "hold").do("ann", "attack", "bob", faces=MISS)
    assert (ring.to_act, ring.conditions("ann")) == (["bob"], set())


def test_a_holder_has_a_last_chance_before_the_phase_lapses():
    ring = Ring().until("ann", 3).do("ann", "hold").do("bob", "pass")
    assert (ring.to_act, ring.segment) == (["ann"], 3)
    assert ring.do("ann", "attack", "bob", faces=MISS).phases(1) == [6]


def test_a_holder_has_that_chance_though_something_ends_with_the_segment():
    ring = Ring(cat={}).until("ann", 3).do("ann", "hold")
    ring = (
        ring.set("cat", effects=(Flashed("sight", ends=ring.fight.time),)).do("bob", "pass").do("cat", "pass")
    )
    assert (ring.to_act, ring.segment) == (["ann"], 3)


@pytest.mark.parametrize(("speed", "phases"), [(6, [2, 4]), (12, [1, 2])])
def test_a_holder_has_that_chance_though_its_new_speed_brings_its_phase_nearer(speed, phases):
    ring = Ring({"SPD": 12}, {"SPD": 4}, begin=False).do("ann", "speed", speed=2).do(GM, "begin")
    ring = ring.do("ann", "speed", speed=speed).do("ann", "hold").do("bob", "pass")
    assert (ring.to_act, ring.segment, ring.fight.fighter("ann").halves) == (["ann"], 12, 2)
    assert ring.do("ann", "attack", "bob", faces=MISS).phases(2) == phases


def test_a_holder_has_that_chance_though_the_one_who_was_next_slows_down():
    ring = Ring({"SPD": 4}, {"SPD": 6}).do("ann", "hold").do("bob", "speed", speed=2).do("bob", "pass")
    assert (ring.to_act, ring.segment, ring.fight.fighter("ann").halves) == (["ann"], 2, 2)


@pytest.mark.parametrize("seed", range(60))
def test_no_held_phase_lapses_unasked_however_speeds_change(seed):
    rng = Random(seed)
    ring = Ring(*({"SPD": rng.choice([2, 3, 4, 6, 12])} for _ in range(3)))
    for _ in range(40):
        who = ring.to_act[0]
        if rng.random() < 0.3:
            ring.do(who, "speed", speed=rng.choice([1, 2, ring.fight.fighter(who).values["SPD"]]))
        ring.do(who, "pass" if ring.fight.last_call else rng.choice(["hold", "pass"]))
        assert not [line for line in ring.lines if "lapses" in line]


def test_a_hold_may_last_until_the_phase_itself_but_then_costs_it():
    ring = Ring(bob={"DEX": 25}, hold_lapses="phase").until("ann", 3).do("ann", "hold").do("ann", "hold")
    assert (ring.to_act, ring.segment, ring.conditions("ann")) == (["bob"], 6, {"Holding"})
    assert ring.do("ann", "attack", "bob", faces=MISS).phases(1) == [9]


def test_one_tap_holds_every_phase_until_the_holder_acts():
    ring = Ring().do("ann", "hold").do("bob", "pass").do("ann", "wait")
    for segment in (3, 6, 9):
        assert (ring.to_act, ring.segment, ring.conditions("ann")) == (["bob"], segment, {"Holding"})
        assert "ann" not in ring.do("bob", "pass").said
    assert ring.do("ann", "attack", "bob", faces=MISS).phases(2) == [3, 6]


def test_a_simulation_does_not_leave_a_holder_waiting():
    ring = Ring({"STR": 60}, {"STR": 0}).do("ann", "wait")
    assert Simulation("hero", ring.fight, fights=20).answer().facts["win"] == 1


def test_time_stops_though_everyone_waits():
    ring = Ring().do("ann", "wait").do("bob", "wait").do("ann", "wait").do("bob", "wait")
    assert (ring.to_act, ring.segment) == (["ann"], 3)


def test_the_order_is_that_of_play_under_its_segments():
    ring = Ring({"SPD": 2}, {"SPD": 4}, {"SPD": 6}).until("cat", 2)
    assert ring.order == [("cat", "Seg. 2"), ("bob", "Seg. 3"), ("ann", "Seg. 6")]
    assert ring.do("bob", "dodge").order == [("cat", "Seg. 2"), ("ann", "Seg. 6"), ("bob", "Seg. 6")]


def test_holders_are_ready_and_the_fallen_come_last():
    ring = Ring(cat={}).set("cat", stun=-30).do("ann", "hold")
    assert ring.order == [("bob", "Seg. 12"), ("ann", "Holding"), ("cat", "Out")]
    assert ring.book.board(ring.fight).ready == ("ann",)


@pytest.mark.parametrize("seed", range(12))
def test_the_order_foretells_who_acts_next(seed):
    rng = Random(seed)
    ring = Ring(*({"SPD": rng.randint(2, 12)} for _ in range(3)))
    for _ in range(25):
        (acting,), other = ring.to_act, rng.choice(["ann", "bob", "cat"])
        if other != acting:
            with suppress(Refusal):
                ring.do(other, "dodge") if rng.random() < 0.3 else ring.do(other, "speed", speed=2)
            ring.set(other, stunned=rng.random() < 0.3)
        following, when = ring.order[1]
        # The order lists each fighter once, so the one who is acting may have more Phases first.
        while ring.do(acting, "pass").to_act == [acting]:
            assert ring.order[1][0] == following
        assert (ring.to_act, when.rpartition(" ")[2]) == ([following], str(ring.segment))


def test_a_latecomer_changes_nobody_elses_place():
    ring = Ring(bob={"DEX": 20}, begin=False).do(GM, "begin", faces=[2, 5])
    before = ring.order
    ring.fight, lurker = referee.enlist(ring.book, ring.fight, character("Lurker", DEX=20, SPD=12), "Foes")
    assert ring.order == [*before, (lurker, "Seg. 1")]
    assert ring.until("bob", 3).order[:2] == [("bob", "Seg. 3"), ("ann", "Seg. 3")]


def test_an_abort_spends_a_held_phase_and_not_the_next():
    ring = Ring().do("ann", "hold").do("bob", "attack", "ann", choices=["dodge"], faces=MISS)
    assert ring.phases(1) == [3]


def test_an_abort_spends_a_phase_still_to_come_in_this_segment():
    ring = Ring().do("ann", "attack", "bob", choices=["dodge"], faces=HIT)
    assert (ring.lost("bob"), ring.to_act, ring.segment) == ((0, 0), ["ann"], 3)
    assert ring.stat("bob", "DCV") == 10
    assert ring.do("ann", "pass").stat("bob", "DCV") == 7


def test_no_abort_while_stunned_after_acting_or_twice():
    assert Ring().set("bob", stunned=True).do("ann", "attack", "bob", faces=MISS).asked == []
    assert Ring().do("ann", "pass").do("bob", "attack", "ann", faces=MISS).asked == []
    ring = Ring({"SPD": 2}, {"SPD": 12}).until("bob", 1).do("ann", "block").until("bob", 2)
    with pytest.raises(Refusal, match="already aborted"):
        ring.do("ann", "dodge")


def test_mooks_are_asked_to_abort_only_if_the_table_wants_it():
    for asks in (False, True):
        ring = Ring(bob={"minor": True}, mooks_abort=asks).do("ann", "attack", "bob", faces=MISS)
        assert ring.asked == ["abort"] * asks


def test_a_chosen_speed_waits_for_the_next_turn():
    ring = Ring().until("ann", 3).do("ann", "speed", speed=2)
    assert ring.phases(6) == [3, 6, 9, 12, 6, 12]


@pytest.mark.parametrize(("rules", "phases"), [("6e", [8, 10]), ("5e", [8, 10])])
def test_a_forced_speed_waits_for_both(rules, phases):
    ring = Ring({"SPD": 3}, {"SPD": 12}, rules=rules).until("bob", 4).set("ann", speed=5)
    assert ring.phases(2) == phases


@pytest.mark.parametrize(("rules", "phases"), [("6e", [8, 10]), ("5e", [12, 3])])
def test_the_editions_differ_on_a_forced_speed(rules, phases):
    assert Ring(rules=rules).until("bob", 3).set("ann", speed=5).phases(2) == phases


def test_a_haymaker_leaves_one_open_and_is_lost_if_stunned():
    ring = Ring().do("ann", "haymaker", "bob")
    assert ring.stat("ann", "DCV") == 2
    assert ring.set("ann", stunned=True).do("bob", "pass").dice("Attack") == []


def test_a_fight_in_which_nobody_has_phases_is_a_draw():
    assert Ring({"SPD": 0}, {"SPD": 0}).outcome.winner is None


def test_the_speed_chart_remembers_an_aborted_phase_for_the_rest_of_the_turn():
    ring = Ring().until("ann", 3).do("bob", "dodge").until("ann", 6)
    assert ring.book.board(ring.fight).chart.rows["bob"][2::3] == ("✕", "●", "●", "●")
    assert "✕" not in ring.book.board(ring.until("ann", 3).fight).chart.rows["bob"]
