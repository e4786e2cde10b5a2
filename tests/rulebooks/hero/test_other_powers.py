"""Walls, Deflection, lasting attacks, Telekinesis, Transform, and the powers that change who is fighting."""

import pytest

from herotable.engine import saving
from herotable.engine.errors import Refusal
from herotable.engine.working import GM
from herotable.rulebooks.hero.fight.state import Fight
from tests.rulebooks.hero.ring import BLAST, HIT, MISS, Ring, total

BIG = BLAST | {"dice": "12d6"}
HEAVY = [6, 6, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3]
"""48 STUN, 14 BODY."""


def having(kind, **fields):
    return {"powers": [{"kind": kind, "name": "It", **fields}]}


def notes(ring, fighter):
    return " | ".join(ring.card(fighter).notes)


def restarted(ring):
    ring.fight = saving.load(Fight, saving.dump(ring.fight))
    return ring


@pytest.mark.parametrize(
    ("wall", "lost"), [({"body": 4}, (36, 2)), ({"maintained": True}, (40, 6)), ({"body": 7}, (0, 0))]
)
def test_an_attack_that_breaks_a_wall_goes_on_less_its_defense_and_body(wall, lost):
    ring = Ring(having("barrier", **wall) | {"STUN": 60, "REC": 0, "CON": 50}, {"attacks": [BIG]}).do(
        "ann", "attack", "ann", using="It"
    )
    restarted(ring).do("bob", "attack", "ann", using="Blast", faces=[*HIT, *HEAVY])
    assert ring.lost("ann") == lost
    assert ("Wall: 1 BODY" in notes(ring, "ann")) == (lost == (0, 0))


def test_a_wall_that_holds_stops_knockback_and_grabs_and_attacks_from_inside():
    ring = Ring(having("barrier", pd=20), {"attacks": [BIG]}, knockback=True).do(
        "ann", "attack", "ann", using="It"
    )
    ring.do("bob", "attack", "ann", using="Blast", faces=[*HIT, *HEAVY])
    assert ring.conditions("ann") == {"Behind a wall"}
    assert ring.do("ann", "attack", "bob", faces=[*HIT, 6, 6, 6, 6]).lost("bob") == (0, 0)
    assert "A wall is in the way" in ring.do("bob", "grab", "ann").said
    assert ring.do("ann", "leave_wall").conditions("ann") == set()


def test_an_area_wears_a_shared_wall_once():
    bomb = {"attacks": [BIG | {"area": "4 m radius"}]}
    ring = Ring(bomb, having("barrier", body=10), {}).do("ann", "pass")
    ring.do("bob", "attack", "bob", using="It", friends_too=True).do("cat", "pass")
    ring.do("ann", "attack", "bob", "cat", using="Blast", faces=[*HIT, *HEAVY])
    assert [(ring.lost(who), "4 BODY" in notes(ring, who)) for who in ("bob", "cat")] == [((0, 0), True)] * 2


def test_a_foe_walled_in_cannot_move_until_the_wall_is_broken():
    ring = Ring(having("barrier", pd=4, body=1)).do("ann", "attack", "bob", using="It", faces=HIT)
    with pytest.raises(Refusal, match="walled in"):
        ring.do("bob", "move")
    assert ring.do("bob", "breach", "bob", faces=[6, 3, 3, 3]).conditions("bob") == set()


def test_the_desolid_slip_a_grab_and_are_hurt_only_by_what_can_reach_them():
    spell = BLAST | {"name": "Spell", "special_effect": "magic"}
    ring = Ring({"attacks": [BLAST, spell]}, having("desolidification", affected_by="magic"))
    ring.do("ann", "grab", "bob", faces=HIT).do("bob", "switch", using="It")
    assert ring.conditions("bob") == {"Desolid"}
    with pytest.raises(Refusal, match="Desolid"):
        ring.do("bob", "attack", "ann")
    ring.do("bob", "pass").do("ann", "attack", "bob", using="Blast", faces=HIT)
    assert (ring.lost("bob"), ring.asked) == ((0, 0), [])
    assert ring.until("ann", 6).do("ann", "attack", "bob", using="Spell", faces=[*HIT, 3, 3, 3, 3]).lost(
        "bob"
    ) == (12, 4)


def test_one_can_abort_to_deflection_and_each_further_try_is_harder():
    gun = {"attacks": [BLAST]}
    ring = Ring(having("deflection") | {"DEX": 5}, gun, gun)
    ring.do("bob", "attack", "ann", using="Blast", faces=total(11), choices=["deflect:It"])
    assert "Deflecting" in ring.conditions("ann")
    ring.do("cat", "attack", "ann", using="Blast", faces=[*total(10), *MISS])
    assert "fails to deflect" in ring.said
    assert "Deflecting" not in ring.conditions("ann")


@pytest.mark.parametrize(
    ("name", "missile", "offered"),
    [
        ("Pistol", "thrown", True),
        ("Zap", "arrows", True),
        ("Longbow", "usual", False),
        ("Knife", "other", False),
    ],
)
def test_deflection_is_offered_only_against_its_class_of_missile(name, missile, offered):
    ring = Ring(
        {"attacks": [BLAST | {"name": name, "missile": missile}]}, having("deflection", stops="arrows")
    )
    assert (
        "deflect:It" in ring.do("ann", "attack", "bob", using=name, faces=MISS).answers[0].question
    ) == offered


def test_a_deflector_guards_a_friend_and_reflects():
    ring = Ring({"attacks": [BLAST], "DEX": 12}, having("deflection", guards_others=True, reflects=20), {})
    ring.do("bob", "deflect", using="It").do(
        "ann", "attack", "cat", using="Blast", faces=[*HIT, *HIT, 3, 3, 3, 3]
    )
    assert (ring.lost("cat"), ring.lost("ann")) == ((0, 0), (12, 4))


def test_a_damage_shield_hurts_whoever_hits_in_close_combat_and_again_in_a_grab():
    ring = Ring({"attacks": [BLAST]}, having("damage shield", dice="1d6"))
    ring.do("ann", "grab", "bob", faces=[*HIT, 5, 4])
    assert ring.lost("ann") == (9, 2)
    ring.do("ann", "release").do("bob", "pass").do(
        "ann", "attack", "bob", using="Blast", faces=[*HIT, 1, 1, 1, 1]
    )
    assert ring.lost("ann") == (1, 2)


def test_a_constant_attack_strikes_each_phase_for_end_until_it_is_stopped():
    ring = Ring({"attacks": [BLAST | {"constant": True}], "REC": 0}, {"REC": 0})
    ring.do("ann", "attack", "bob", using="Blast", faces=[*HIT, 2, 2, 2, 2])
    restarted(ring).do("bob", "pass", faces=[3, 3, 3, 3])
    assert (ring.lost("bob")[0], ring.bar("ann", "END"), ring.to_act) == (20, 36, ["ann"])
    ring.do("ann", "stop", using="stop:Blast")
    assert ring.until("ann", 6).conditions("bob") == set()


def test_an_uncontrolled_attack_runs_on_end_paid_beforehand():
    ring = Ring({"attacks": [BLAST | {"uncontrolled": True}], "REC": 0}, {"REC": 0})
    ring.do("ann", "attack", "bob", using="Blast", phases=1, faces=[*HIT, 2, 2, 2, 2])
    assert ring.bar("ann", "END") == 36
    ring.until("bob", 3).do("bob", "pass", faces=[3, 3, 3, 3])
    assert (ring.lost("bob")[0], ring.conditions("bob")) == (20, set())


@pytest.mark.parametrize(("once", "taken"), [(True, [0, 2, 8]), (False, [0, 0, 0])])
def test_damage_over_time_can_meet_defenses_only_once(once, taken):
    acid = BLAST | {"dice": "1d6", "effect": "killing", "increments": 3, "interval": 3, "one_defense": once}
    ring = Ring({"attacks": [acid]}, {"defenses": [{"pd": 7}]}, stun_multiplier="1")
    found = [ring.do("ann", "attack", "bob", using="Blast", faces=[*HIT, 5]).lost("bob")[1]]
    for segment, face in ((3, 4), (6, 6)):
        found.append(restarted(ring).until("bob", segment).do("bob", "pass", faces=[face]).lost("bob")[1])
    assert found == taken
    assert "no longer taking damage over time" in ring.said


def test_telekinesis_strikes_and_holds_with_its_own_str_for_end_each_phase():
    ann = having("telekinesis", strength=10, end=3) | {"REC": 0}
    assert Ring(ann).do("ann", "attack", "bob", using="It", faces=[*HIT, 3, 3]).lost("bob") == (6, 2)
    ring = Ring(ann).do("ann", "grab_at_range", "bob", faces=HIT)
    ring.do("bob", "escape", faces=[1, 1, 1, 1, 3, 3])
    assert (ring.conditions("bob"), ring.bar("ann", "END")) == ({"Grabbed"}, 34)
    ring.do("ann", "squeeze", "bob", faces=[4, 4])
    assert (ring.lost("bob"), ring.bar("ann", "END")) == ((8, 2), 34)


@pytest.mark.parametrize("rules", ["5e", "6e", "perrol"])
def test_a_transform_adds_up_to_twice_body(rules):
    ring = Ring(having("transform", dice="3d6", into="a frog"), {"defenses": [{"power": 2}]}, {}, rules)
    ring.do("ann", "attack", "bob", using="It", faces=[*HIT, *total(13)])
    assert "It: 11 of 20" in notes(ring, "bob")
    ring.until("ann", 3).do("ann", "attack", "bob", using="It", faces=[*HIT, *total(11)])
    assert ring.conditions("bob") == {"Transformed", "Out of the fight"}


def test_change_environment_hinders_until_its_owner_is_stunned():
    ring = Ring(having("change environment", ocv_penalty=2, dcv_penalty=1))
    ring.do("ann", "attack", "bob", using="It", faces=HIT)
    assert (ring.stat("bob", "OCV"), ring.stat("bob", "DCV")) == (5, 6)
    assert ring.set("ann", stunned=True).do("bob", "pass").stat("bob", "OCV") == 7


def test_a_summoned_being_arrives_stunned_on_the_sheet_that_the_gm_set_aside():
    ring = Ring({"DEX": 5}, having("summon", being="Cat", end=3), {}, begin=False)
    with pytest.raises(Refusal, match="GM must add “Cat”"):
        ring.do("bob", "summon", using="It")
    ring.set("cat", withdrawn=True).do(GM, "begin").do("bob", "summon", using="It")
    newcomer = ring.fight.fighters[-1].id
    assert (ring.conditions(newcomer), ring.card(newcomer).summoner) == ({"Stunned", "Summoned"}, "bob")
    with pytest.raises(Refusal, match="are here"):
        ring.until("bob", 3).do("bob", "summon", using="It")


def test_duplicates_average_their_damage_when_they_rejoin():
    ring = Ring(having("duplication") | {"REC": 0}).do("ann", "duplicate", using="It")
    twin = ring.fight.fighters[-1].id
    ring.set(twin, stun=20, body=6).until("ann", 3).do("ann", "rejoin", twin)
    assert (ring.lost("ann"), ring.stat("ann", "DCV"), len(ring.fight.fighters)) == ((10, 2), 4, 2)
    ring.until("ann", 6).do("ann", "duplicate", using="It")
    assert (len(ring.fight.fighters), ring.lost(twin), ring.card(twin).out) == (3, (10, 2), False)


def test_a_duplicate_that_rejoins_loses_the_stun_that_was_added_to_it():
    ring = Ring(having("duplication")).do("ann", "duplicate", using="It")
    twin = ring.fight.fighters[-1].id
    ring.set(twin, **{"adjust:STUN": 10}).until("ann", 3).do("ann", "rejoin", twin)
    assert (
        ring.bar("ann", "STUN")
        == ring.until("ann", 6).do("ann", "duplicate", using="It").bar(twin, "STUN")
        == 40
    )


def test_a_multiform_swaps_sheets_and_keeps_its_wounds():
    ring = Ring({"DEX": 5}, having("multiform", form="Cat"), {"STUN": 70, "OCV": 9}, begin=False)
    ring.set("cat", withdrawn=True).set("bob", stun=30).do(GM, "begin").do("bob", "form", using="It")
    assert (ring.bar("bob", "STUN"), ring.stat("bob", "OCV"), ring.card("bob").name) == (60, 9, "Bob")
    restarted(ring).do("bob", "true_form")
    assert (ring.bar("bob", "STUN"), ring.stat("bob", "OCV")) == (30, 7)


def test_a_naked_advantage_is_laid_on_as_much_str_as_it_covers():
    ann = having("naked advantage", applies_to="STR", up_to=10, area="2 m radius", armor_piercing=True)
    ring = Ring(ann, {"PD": 4}, {}).do("ann", "advantage", "bob", "cat", using="It", faces=[*HIT, 5, 5])
    assert (ring.lost("bob"), ring.lost("cat")) == ((8, 0), (10, 2))


def test_a_drain_can_work_over_time():
    ring = Ring(having("drain", dice="1d6", increments=2, interval=3)).until("ann", 3)
    first = ring.do("ann", "attack", "bob", using="It", faces=[*HIT, 4]).stat("bob", "STR")
    assert (first, ring.until("bob", 6).do("bob", "pass", faces=[5]).stat("bob", "STR")) == (16, 11)


@pytest.mark.parametrize(
    ("kind", "condition"), [("drain", "Drained"), ("flash", "Blind"), ("entangle", "Entangled")]
)
def test_a_damage_shield_strikes_with_a_power_that_is_linked_to_it(kind, condition):
    rider = {"kind": kind, "name": "Rider", "dice": "2d6", "limits": {"linked_to": "Aura"}}
    ring = Ring(bob={"powers": [{"kind": "damage shield", "name": "Aura", "dice": "0d6"}, rider]})
    assert condition in ring.do("ann", "attack", "bob", faces=[*HIT, 1, 1, 1, 1, 6, 6]).conditions("ann")
    with pytest.raises(Refusal, match="only with Aura"):
        ring.do("bob", "attack", "ann", using="Rider")


def test_a_constant_drain_works_each_phase_and_what_it_took_stays_when_it_stops():
    ring = Ring(having("drain", dice="2d6", continuous=True, fades=9))
    ring.do("ann", "attack", "bob", using="It", faces=[*HIT, 2, 2]).do("bob", "pass", faces=[3, 3])
    ring.do("ann", "stop", using="stop:It")
    assert (ring.stat("bob", "STR"), ring.conditions("bob")) == (10, {"Drained"})


@pytest.mark.parametrize(("faces", "free"), [([*total(12)], False), ([*total(11), 6, 6, 2, 1], True)])
def test_breaking_a_wall_needs_the_activation_roll_and_armor_piercing_halves_its_defense(faces, free):
    ring = Ring({"attacks": [BLAST | {"activation": 11, "armor_piercing": True}]}).set("ann", wall_in=3)
    ring.do("ann", "breach", "ann", weapon="Blast", faces=faces)
    assert (ring.conditions("ann") == set(), ring.bar("ann", "END")) == (free, 38)


def test_healing_says_why_it_restores_nothing():
    ring = Ring(having("healing", dice="1d6", simplified=True), begin=False).set("ann", stun=30)
    assert "ann has no BODY to regain" in ring.do("ann", "attack", "ann", using="It", faces=[4]).said
    assert (
        "no more for ann's STUN than earlier" in ring.do("ann", "attack", "ann", using="It", faces=[3]).said
    )
