"""Lifting, swinging, throwing and breaking things, and the Cover and Grab By maneuvers."""

from importlib.resources import files
from typing import get_args

import pytest

from herotable.engine.errors import Refusal
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.hexes import Hex
from herotable.engine.map.terrain import Terrain, ThingKind
from herotable.engine.map.things import LOOKS, middle
from herotable.engine.working import GM
from herotable.formats.maps.shipped import SHIPPED, bare, drawing, shipped
from herotable.rulebooks.hero.ground.things import BUILDS, lying_about
from tests.rulebooks.hero.ring import BLAST, HIT, MISS, Ring

TOUGH = {"STUN": 200, "BODY": 50, "CON": 99}


def holding(kind, strength, bob=TOUGH, **options):
    ring = Ring({"STR": strength}, bob, **options).do(GM, "add_thing", kind=kind)
    return ring.do("ann", "lift", using=kind.capitalize())


def mapped(ring, terrain, **places):
    ring.fight = ring.book.with_battlefield(ring.fight, Battlefield(terrain))
    for who, place in places.items():
        ring.fight = ring.fight._replace(battlefield=ring.fight.battlefield.put(who, place))
    return ring


def furnished(ring, kind, place):
    ring.fight = ring.book.mapped.with_new_thing(ring.fight, kind, place)
    return ring


def about(ring):
    return {thing.name: thing for thing in lying_about(ring.fight)}


@pytest.mark.parametrize("rules", ["5e", "6e"])
@pytest.mark.parametrize(("kind", "dice"), [("chair", 6), ("car", 12)])
def test_a_thing_does_str_dice_up_to_its_pd_and_body(rules, kind, dice):
    ring = holding(kind, 60, rules=rules)
    ring.do("ann", "swing", "bob", using=kind, faces=[*HIT, *[3] * dice])
    assert ring.lost("bob") == (3 * dice, dice)


def test_a_push_adds_nothing_past_what_the_thing_can_bear():
    ring = holding("chair", 60).do("ann", "swing", "bob", using="chair", push=10, faces=[*HIT, *[3] * 6])
    assert ring.dice() == ["6d6"]


@pytest.mark.parametrize(("face", "result"), [(1, "unharmed"), (3, "is wrecked"), (6, "smashed to pieces")])
def test_it_suffers_the_same_roll(face, result):
    ring = holding("desk", 55).do("ann", "swing", "bob", using="desk", faces=[*HIT, *[face] * 9])
    assert result in ring.said
    assert ring.conditions("ann") == ({"Carrying a desk"} if face < 6 else set())


def test_a_thrown_thing_is_at_minus_four_and_lies_where_it_fell():
    ring = holding("desk", 55).do("ann", "fling", "bob", using="desk", faces=[3, 3, 2])
    assert (ring.shown("OCV"), ring.lost("bob"), list(about(ring))) == (3, (0, 0), ["Desk"])


def test_on_beads_a_thrown_thing_is_an_ordinary_draw():
    ring = holding("desk", 55, resolution="beads")
    assert ring.do("ann", "fling", "bob", using="desk", faces=["B", *[3] * 9]).lost("bob") == (27, 9)


@pytest.mark.parametrize(("run_up", "metres"), [(True, 16), (False, 8)])
def test_how_far_str_40_throws_a_car(run_up, metres):
    ring = holding("car", 40).do("ann", "pass").until("ann", 3)
    with pytest.raises(Refusal, match=f"range of {metres} m"):
        ring.do("ann", "fling", "bob", using="car", run_up=run_up, range=metres + 1)
    assert (
        "misses" in ring.do("ann", "fling", "bob", using="car", run_up=run_up, range=metres, faces=MISS).said
    )


def test_a_car_is_too_heavy_for_some_and_a_full_load_for_others():
    with pytest.raises(Refusal, match="too heavy"):
        holding("car", 29)
    with pytest.raises(Refusal, match="load is too heavy"):
        holding("car", 30).do("ann", "move")


def test_a_lamp_post_is_broken_loose_whole_and_then_reaches_a_hex_further():
    ring = mapped(Ring({"STR": 60}, TOUGH), Terrain(), ann=Hex(5, 5), bob=Hex(7, 5))
    with pytest.raises(Refusal, match="loose first"):
        furnished(ring, "lamp post", Hex(4, 5)).do("ann", "lift", using="Lamp post")
    assert "breaks loose" in ring.do("ann", "break", faces=[6] * 12).said
    ring.until("ann", 3).do("ann", "lift", using="Lamp post")
    assert ring.do("ann", "swing", "bob", using="lamp post", faces=[*HIT, *[2] * 8]).lost("bob") == (16, 8)


@pytest.mark.parametrize(("edition", "damage"), [(5, 0), (6, 1)])
def test_a_thing_out_of_reach_is_dcv_3_and_in_5e_has_one_def(edition, damage):
    ring = Ring({"attacks": [BLAST | {"defense": "ED"}], "edition": edition, "STR": 5})
    furnished(mapped(ring, Terrain(), ann=Hex(5, 5)), "desk", Hex(9, 5))
    ring.do("ann", "break", weapon="Blast", faces=[5, 5, 5, 3, 3, 3, 3])
    assert about(ring)["Desk"].damage == damage


def test_scenery_takes_its_cover_with_it():
    behind, before = Hex(8, 2), Hex(5, 1)
    ring = mapped(Ring({"STR": 55}), shipped("bank"), ann=behind, bob=before)

    def cover():
        return ring.book.mapped.bearing(ring.fight, "bob", "ann").cover

    assert cover() == "half"
    ring.do("ann", "lift", using="Desk 2")
    assert (cover(), "Desk 2" in about(ring)) == ("none", False)
    ring.do("ann", "fling", "bob", using="desk", faces=MISS)
    assert middle(about(ring)["Desk 2"]).steps(before) == 1


def test_half_str_shoves_a_thing_aside_in_no_time():
    ring = furnished(mapped(Ring(), Terrain(), ann=Hex(5, 5)), "chair", Hex(6, 5)).do("ann", "shove_aside")
    assert (middle(about(ring)["Chair"]), ring.fight.fighter("ann").halves) == (Hex(7, 5), 2)


def test_the_stunned_drop_what_they_carry():
    ring = holding("desk", 55).set("ann", stunned=True).until("bob", 3)
    assert (list(about(ring)), "Carrying a desk" in ring.conditions("ann")) == (["Desk"], False)


def test_grab_by_adds_a_die_for_each_ten_metres_and_keeps_what_it_takes():
    ring = holding("desk", 20, {"STR": 20}).do("ann", "pass")
    ring.do("bob", "grab_by", "ann", velocity=30, faces=[2, 2, 2, *[3] * 7, *[3] * 4])
    assert (ring.dice("STR"), ring.lost("ann")) == (["7d6", "4d6"], (0, 0))
    assert (ring.conditions("bob"), ring.conditions("ann")) == ({"Carrying a desk"}, set())


def test_grab_by_takes_a_loose_thing_in_passing():
    ring = mapped(Ring({"RUNNING": 20}), Terrain(), ann=Hex(5, 5), bob=Hex(5, 12))
    furnished(ring, "chair", Hex(11, 5)).do("ann", "snatch", faces=HIT)
    assert ring.conditions("ann") == {"Carrying a chair"}
    assert ring.fight.battlefield.position("ann").hex.steps(Hex(5, 5)) > 6


def covered():
    ring = Ring({"attacks": [BLAST | {"charges": 2}]}, cat={})
    ring.do("ann", "cover", "bob", weapon="Blast", faces=HIT, choices=["no"])
    assert (ring.shown("OCV"), ring.lost("bob"), ring.conditions("bob")) == (5, (0, 0), {"Covered"})
    return ring


def test_cover_withholds_the_hit_and_its_cost_until_it_is_fired_with_no_roll():
    ring = covered()
    assert not ring.card("ann").notes
    assert ring.do("ann", "fire", "bob", faces=[3] * 4).lost("bob") == (12, 4)
    assert (ring.card("ann").notes, ring.conditions("bob")) == (("Blast, charges: 1 of 2",), set())


def test_whoever_covers_is_asked_before_the_target_acts():
    ring = Ring({"attacks": [BLAST]})
    ring.do("ann", "cover", "bob", weapon="Blast", faces=[*HIT, 3, 3, 3, 3], choices=["no", "yes"])
    assert (ring.lost("bob"), ring.to_act) == ((12, 4), ["bob"])


@pytest.mark.parametrize(
    "distraction",
    [
        lambda ring: ring.set("ann", stunned=True),
        lambda ring: ring.set("ann", impress="1"),
        lambda ring: ring.until("ann", 3).do("ann", "move"),
        lambda ring: ring.until("ann", 3).do("ann", "attack", "cat", faces=MISS),
    ],
)
def test_a_distraction_frees_whoever_is_covered(distraction):
    ring = distraction(covered())
    assert "Covered" not in ring.conditions("bob")
    assert "fire" not in [move.name for move in ring.offered("ann")]


def test_every_kind_has_a_size_a_weight_and_a_drawing():
    kinds, symbols = set(get_args(ThingKind)), (files("herotable.web") / "static/things.svg").read_text()
    assert kinds == set(LOOKS) == set(BUILDS)
    assert all(f'id="{kind.replace(" ", "-")}"' in symbols for kind in kinds)
    for key in SHIPPED:
        assert len(shipped(key).things) == drawing(f"{key}.svg").count(b"<use") > 0
        assert b"<use" not in bare(f"{key}.svg")
