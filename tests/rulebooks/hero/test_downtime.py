"""Time between fights."""

import pytest

from herotable.engine.working import GM
from tests.rulebooks.hero.ring import BLAST, HIT, MISS, Ring

DRAIN = {"kind": "drain", "name": "Sap", "dice": "3d6", "affects": ["STR"], "fades": 5}


def wait(ring, count, unit, **inputs):
    return ring.do(GM, "time", count=count, unit=unit, **inputs)


def over(ring):
    ring.fight = ring.book.endings.call_off(ring.fight, None)
    return ring


def strength(ring, who="bob"):
    return ring.fight.fighter(who).values["STR"]


@pytest.mark.parametrize("rules", ["5e", "6e"])
def test_the_deeply_unconscious_recover_once_a_minute_and_then_each_turn(rules):
    ring = Ring(begin=False, rules=rules).set("ann", stun=-25)
    assert wait(ring, 4, "Turn").bar("ann", "STUN") == -25
    assert wait(ring, 1, "Turn").bar("ann", "STUN") == -17
    assert wait(ring, 1, "Turn").bar("ann", "STUN") == -9
    assert "comes round" in wait(ring, 2, "Turn").said
    assert (ring.bar("ann", "END"), ring.conditions("ann")) == (7, set())


def test_below_minus_thirty_recovery_is_hourly_if_the_gm_lets_it_be():
    ring = Ring(begin=False).set("ann", stun=-40)
    assert wait(ring, 1, "day", hourly=False).bar("ann", "STUN") == -40
    assert wait(ring, 119, "minute").bar("ann", "STUN") == -32
    assert wait(ring, 2, "minute").bar("ann", "STUN") == -16


@pytest.mark.parametrize(
    ("inputs", "healed"),
    [({}, 2), ({"care": "nursed"}, 4), ({"care": "exerting"}, 1), ({"bad_conditions": True}, 1)],
)
def test_body_heals_at_rec_a_month_however_the_time_is_cut_up(inputs, healed):
    whole, daily = (Ring({"REC": 6}, begin=False).set("ann", body=2) for _ in "ab")
    for _ in range(10):
        wait(daily, 1, "day", **inputs)
    assert wait(whole, 10, "day", **inputs).bar("ann", "BODY") == daily.bar("ann", "BODY") == 2 + healed
    assert f"BODY 2 → {2 + healed}" in whole.said


def test_regeneration_counts_whole_periods_and_carries_the_rest():
    ring = Ring({"powers": [{"kind": "regeneration", "body": 2, "turns": 100}]}, begin=False)
    assert wait(ring.set("ann", body=1), 50, "minute").bar("ann", "BODY") == 5
    assert wait(ring, 10, "minute").bar("ann", "BODY") == 7


def test_a_drain_fades_at_its_own_rate():
    ring = over(Ring({"powers": [DRAIN]}).do("ann", "attack", "bob", using="Sap", faces=[*HIT, 6, 6, 5]))
    assert strength(wait(ring, 12, "Turn")) == 20 - 7
    assert strength(wait(ring, 3, "Turn")) == 20 - 2
    assert "wears off" in wait(ring, 1, "minute").said


def test_a_slow_drain_outlasts_a_rest_and_the_gap_before_the_next_fight():
    ring = Ring({"powers": [DRAIN | {"fades": 300}]})
    over(ring.do("ann", "attack", "bob", using="Sap", faces=[*HIT, 6, 6, 5])).do(GM, "rest", "bob")
    ring.fight = ring.book.carry_over(ring.fight, ["bob"])
    assert strength(ring) == 3
    assert strength(wait(ring, 1, "hour")) == 8


def test_healing_works_in_full_again_after_a_day():
    ring = Ring({"powers": [{"kind": "healing", "name": "Mend", "dice": "1d6"}], "REC": 0}, begin=False)

    def mend():
        return ring.do("ann", "attack", "ann", using="Mend", faces=[4]).bar("ann", "BODY")

    ring.set("ann", body=1)
    assert (mend(), wait(ring, 23, "hour") and mend(), wait(ring, 1, "hour") and mend()) == (3, 3, 5)


def test_charges_come_back_after_a_night_at_most_daily_and_some_never():
    rare = BLAST | {"name": "Relic", "charges": 2, "limits": {"never_recovers": True}}
    ring = Ring({"attacks": [BLAST | {"charges": 4}, rare]}, begin=False)

    def left(hours):
        return [note for note in wait(ring, hours, "hour").card("ann").notes if "charges" in note]

    ring.set("ann", **{"charges:Blast": 0, "charges:Relic": 1})
    assert len(left(7)) == 2
    assert left(8) == ["Relic, charges: 1 of 2"]
    ring.set("ann", **{"charges:Blast": 0})
    assert (len(left(16)), len(left(8))) == (2, 1)


@pytest.mark.parametrize(
    ("answer", "conditions", "body"),
    [("wait", {"Dying"}, -2), ("stanch", set(), -1), ("bleed", {"Dead"}, -10)],
)
def test_the_gm_is_asked_before_anyone_bleeds(answer, conditions, body):
    ring = wait(Ring(begin=False).set("bob", body=-2), 1, "week", choices=[answer])
    assert (ring.conditions("bob"), ring.bar("bob", "BODY")) == (conditions, body)


def test_a_poison_runs_its_course_and_the_gm_is_asked_when_it_brings_someone_near_death():
    ring = Ring(begin=False).do(GM, "damage", "bob", dice=4, rolls=3, interval=3600, faces=[6, 6, 2, 2])
    wait(ring, 3, "hour", faces=[6, 6, 2, 2, 2, 2, 1, 1], choices=["stanch", "stanch"])
    assert (ring.bar("bob", "BODY"), ring.conditions("bob")) == (-4, set())


def test_regeneration_that_only_keeps_up_with_bleeding_does_not_take_a_turn_at_a_time_for_years():
    ring = Ring({"powers": [{"kind": "regeneration"}]}, begin=False).set("ann", body=-3)
    assert wait(ring, 999, "month", choices=["bleed"]).bar("ann", "BODY") == 10


def test_a_fight_does_not_start_again_as_the_beaten_come_round():
    ring = wait(Ring().set("bob", stun=-5), 1, "minute")
    assert (ring.card("bob").out, ring.to_act, ring.book.round(ring.fight)) == (False, [], 0)


def test_an_entangled_captive_stays_so_while_time_passes_but_not_after_a_rest():
    ring = Ring({"powers": [{"kind": "entangle", "name": "Web", "dice": "1d6"}]})
    over(ring.do("ann", "attack", "bob", using="Web", faces=[*HIT, 6]))
    assert wait(ring, 1, "hour").conditions("bob") == {"Entangled"}
    assert ring.do(GM, "rest", "bob").conditions("bob") == set()


def test_the_victim_of_a_mental_power_struggles_at_each_step_of_the_time_chart():
    ring = Ring({"attacks": [{"name": "Obey", "dice": "4d6", "effect": "mind control"}]})
    over(ring.do("ann", "attack", "bob", using="Obey", faces=[*HIT, 6, 6, 6, 6, *MISS]))
    assert wait(ring, 2, "minute", faces=MISS * 2).said.count("does not break out") == 2
    assert "breaks out" in wait(ring, 4, "minute", faces=[1, 1, 1]).said


def test_a_continuing_charge_runs_on_between_fights():
    field = {"name": "Field", "pd": 10, "switch": "off", "charges": 1, "limits": {"lasts": 3600}}
    ring = Ring({"defenses": [field]}, begin=False).do("ann", "switch", using="Field")
    ring.fight = ring.book.carry_over(ring.fight, ["ann"])
    assert wait(ring, 58, "minute").stat("ann", "PD") == "10/10r"
    assert wait(ring, 2, "minute").stat("ann", "PD") == 0


def test_before_the_next_fight_a_quick_drain_fades_and_the_bleeding_is_stopped():
    ring = Ring({"powers": [DRAIN | {"fades": 1}]})
    ring.do("ann", "attack", "bob", using="Sap", faces=[*HIT, 6, 6, 5]).set("bob", stun=-35, body=-3)
    ring.fight = ring.book.carry_over(ring.fight, ["bob"])
    assert (strength(ring), ring.lost("bob"), ring.conditions("bob")) == (20, (0, 13), set())


def test_no_time_passes_in_a_fight():
    assert "time" not in [move.name for move in Ring().offered(GM)]
