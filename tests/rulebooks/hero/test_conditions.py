"""Time, and the conditions that change what a fighter can do."""

import pytest

from herotable.engine.errors import Refusal
from herotable.engine.game.moves import Action
from herotable.lab.odds import action_odds, in_words
from tests.rulebooks.hero.ring import BLAST, HIT, MISS, Ring, total
from tests.rulebooks.hero.test_hurting import TOUGH, Rigged
from tests.rulebooks.hero.test_map import arena, at, sheet, wall_after, where
from tests.rulebooks.hero.test_other_powers import having


def test_a_haymaker_at_spd_12_lands_after_everyone_in_the_next_segment():
    ring = (
        Ring({"SPD": 12}, {"SPD": 12, "DEX": 9}, {"SPD": 12, "DEX": 5})
        .until("ann", 3)
        .do("ann", "haymaker", "bob")
    )
    ring.until("cat", 4)
    assert ring.lost("bob") == (0, 0)
    assert ring.do("cat", "pass", faces=[*HIT, *[3] * 8]).lost("bob") == (24, 8)


def test_a_dive_is_asked_for_before_an_areas_roll():
    ring = Ring({"attacks": [BLAST | {"area": "2 m radius"}]}).do(
        "ann", "attack", "bob", using="Blast", faces=MISS
    )
    assert [answer.question.partition(":")[0] for answer in ring.answers] == ["dive", "roll"]


@pytest.mark.parametrize("resolution", ["3d6", "beads"])
@pytest.mark.parametrize("how", ["blind", "invisible"])
def test_a_blind_shot_is_at_ocv_0(resolution, how):
    def chance(ocv, **bob):
        ring = Ring({"OCV": ocv, "attacks": [BLAST]}, bob, resolution=resolution)
        ring.set("ann", blind=9 * (how == "blind" and ocv > 0))
        return action_odds(ring.book, ring.fight, Action("ann", "attack", "Blast", ("bob",))).hit.value

    unseen = having("invisibility", switch="on") if how == "invisible" else {}
    assert chance(9, **unseen) == chance(0) < 0.2


def test_a_blind_block_is_at_half_ocv():
    ring = (
        Ring({}, {"OCV": 10})
        .set("bob", blind=9)
        .do("ann", "attack", "bob", choices=["block"], faces=total(3))
    )
    assert ring.shown("OCV to Block") == 5


def test_a_grabber_has_half_dcv_while_the_hold_lasts_unless_it_is_telekinetic():
    ring = Ring().do("ann", "take_hold", "bob")
    assert (
        ring.stat("ann", "DCV"),
        ring.stat("bob", "DCV"),
        ring.do("ann", "release").stat("ann", "DCV"),
    ) == (4, 4, 7)
    assert ring.do("ann", "take_hold", "bob", telekinetic=True).stat("ann", "DCV") == 7


def test_noncombat_speed_leaves_ocv_0_and_half_dcv_until_the_next_phase():
    bout = arena(sheet("Ann", DEX=30, DCV=8), ann=0, bob=30).do("ann", "move", place="10,10", noncombat=True)
    assert [value for _, value in bout.card("ann").stats[:2]] == [0, 4]
    assert [value for _, value in bout.do("bob", "pass").card("ann").stats[:2]] == [6, 8]


def shout(ring, *targets, rolled, **inputs):
    """Ann's ten dice, against PRE 10."""
    faces = [(rolled + n) // 10 for n in range(10)]
    return ring.do("ann", "presence", *targets, faces=faces, override=True, **inputs)


def test_one_who_is_cowed_loses_a_held_phase_and_not_the_next_one_too():
    ring = Ring({"PRE": 55}, {"DEX": 25}).do("bob", "hold")
    with pytest.raises(Refusal, match="not your Phase"):
        shout(ring, "bob", rolled=40).do("bob", "attack", "ann")
    assert (ring.stat("bob", "DCV"), ring.phases(1, "bob")) == (0, [3])


def test_the_awed_cannot_abort_and_a_weaker_presence_attack_changes_nothing():
    ring = shout(Ring({"PRE": 55}), "bob", rolled=30)
    with pytest.raises(Refusal, match="You are awed"):
        ring.do("bob", "dodge")
    assert "Awed" in shout(ring, "bob", rolled=11, extra=1).conditions("bob")
    assert not ring.do("ann", "attack", "bob", faces=MISS).asked


def test_those_who_overhear_a_presence_attack_drop_a_row():
    ring = shout(Ring({"PRE": 55}, cat={}), "bob", rolled=30, bystanders=True)
    assert (ring.conditions("bob"), ring.conditions("cat")) == ({"Awed"}, {"Hesitant"})


def test_a_leap_from_standing_goes_half_as_far():
    bout = arena(sheet("Ann", DEX=30, LEAPING=24), ann=0, bob=30)
    with pytest.raises(Refusal, match="too far"):
        bout.do("ann", "move", using="Leaping", place="7,10")
    assert where(
        bout.do("ann", "move", place="1,10").do("ann", "move", using="Leaping", place="7,10"), "ann"
    ) == at(7)


@pytest.mark.parametrize("agile", [False, True])
def test_a_flyer_cannot_hairpin_round_a_wall(agile):
    flyer = sheet("Ann", DEX=30, FLIGHT=60, more={"no_turn_mode": agile})
    bout = arena(flyer, ann=5, bob=30, walls=[wall_after(5, top=8, bottom=30)])
    flight = next(way for way in bout.book.mapped.reachable(bout.fight, "ann") if way.using == "Flight")
    reason = bout.book.refusal(bout.fight, Action("ann", "move", "Flight").at(at(6)))
    assert (at(6) in flight.half | flight.full, reason) == (
        agile,
        None if agile else "You cannot turn that tightly in one move.",
    )


def test_a_teleport_out_of_sight_says_so():
    bout = arena(sheet("Ann", DEX=30, more={"teleportation": 20}), ann=5, bob=30, walls=[wall_after(5)])
    assert (
        bout.book.refusal(bout.fight, Action("ann", "move", "Teleportation").at(at(7)))
        == "You cannot see that place."
    )


def knocked(weapon, bob, *faces):
    ring = Ring({"attacks": [BLAST | weapon]}, TOUGH | bob, knockback=True)
    return ring.do("ann", "attack", "bob", using="Blast", faces=[*HIT, 6, 6, 6, 6, *faces])


def test_knockback_counts_does_knockback_shrinking_and_breakfall():
    assert "knocked back" not in knocked({"stun_only": True}, {}).said
    assert "knocked back 4 m" in knocked({"stun_only": True, "knockback": "always"}, {}, 3, 3, 1).said
    assert "knocked back 10 m" in knocked({}, {"defenses": [{"knockback_resistance": -6}]}, 3, 3, 1, 1).said
    acrobat = knocked({}, {"skills": [{"name": "Breakfall", "characteristic": "DEX"}]}, 3, 3, *total(11))
    assert (acrobat.lost("bob"), acrobat.conditions("bob")) == ((24, 8), set())


@pytest.mark.parametrize(("doublings", "hexes"), [(0, 8), (6, 1)])
def test_the_dense_are_hard_to_throw(doublings, hexes):
    bob = sheet("Bob", more={"boosts": [{"amount": 0, "doubles_weight": doublings}]})
    bout = arena(sheet("Ann", DEX=30, STR=30), bob, ann=0, bob=1).do("ann", "take_hold", "bob")
    assert where(bout.do("ann", "hurl", "bob", faces=[1] * 6), "bob") == at(1 + hexes)


def controlled(over_ego):
    ann = {"attacks": [{"name": "It", "dice": "12d6", "effect": "mind control"}]}
    ring = Ring(ann, cat={})
    return ring.do(
        "ann", "attack", "bob", using="It", obeys=True, over_ego=over_ego, faces=[*HIT, *[6] * 12, *MISS]
    )


def test_it_takes_ego_plus_30_to_turn_someone_on_a_friend():
    with pytest.raises(Refusal, match=r"EGO \+ 30"):
        controlled("20").do("bob", "attack", "cat")
    assert "misses" in controlled("30").do("bob", "attack", "cat", faces=MISS).said


def test_nobody_is_controlled_by_a_mentalist_who_is_out():
    ring = controlled("30")
    assert "Controlled" in ring.conditions("bob")
    assert "Controlled" not in ring.set("ann", stun=-5).conditions("bob")


def test_a_power_that_drops_has_a_line_of_its_own():
    field = {"name": "Field", "switch": "on", "end": 1}
    ring = Ring({"DEX": 5}, {"CON": 5, "SPD": 1, "defenses": [field]}).do(
        "ann", "attack", "bob", faces=[*HIT, 3, 3, 3, 3]
    )
    assert "bob's Field drops." in ring.lines


def test_a_fade_that_changes_nothing_is_not_logged():
    ring = Rigged(having("drain", dice="19d6", affects=["SPD"]) | TOUGH).play(
        "ann", "attack", "bob", using="It"
    )
    assert "SPD" not in ring.play("bob", "pass").said


def test_the_odds_of_a_blinding_entangle_say_entangled():
    ring = Ring(having("entangle", blocks=["sight"]))
    assert "Entangled" in in_words(ring.book, ring.fight, Action("ann", "attack", "It", ("bob",)))


def test_whoever_is_sent_back_leaves_the_map_and_a_summon_must_name_its_being():
    summons = {
        "powers": [
            {"kind": "summon", "name": "Call", "being": "Thug", "count": 2},
            {"kind": "summon", "name": "Who"},
        ]
    }
    bout = arena(sheet("Ann", DEX=30, more=summons), sheet("Bob", SPD=1), ann=5, bob=30)
    assert "does not name" in bout.book.refusal(bout.fight, Action("ann", "summon", "Who"))
    bout.do("ann", "summon", using="Call")
    assert len(bout.fight.battlefield.positions) == 4
    bout.do("ann", "dismiss", "thug", "thug2", override=True)
    assert len(bout.fight.battlefield.positions) == len(bout.fight.fighters) == 2
