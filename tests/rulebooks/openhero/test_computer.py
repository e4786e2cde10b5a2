import pytest

from herotable.engine.asking import Decision
from herotable.engine.drivers.live import Answer, run, scripted
from herotable.engine.game.moves import Action
from herotable.rulebooks.openhero.rulebook import RULEBOOK
from herotable.rulebooks.openhero.state import Grip, Hold
from tests.rulebooks.openhero.ring import AWAKE, NEW_TURN, ring


def choice(bout):
    return RULEBOOK.policies["computer"].act(bout.fight, bout.to_act[0])


def test_it_attacks_the_weakest_foe():
    assert choice(ring(cat={"hp": 9})).targets == ("cat",)


def test_it_picks_the_damage_type_that_gets_through():
    assert choice(ring()).using != "Bolt"
    assert choice(ring(bob={"protections": [{"kind": "DR", "points": 20}]})).using == "Bolt"


def test_it_aims_for_a_weak_point_in_heavy_armour():
    assert choice(ring(bob={"protections": [{"points": 20, "stops": ["Physical", "Energy"]}]})).inputs == {
        "aim": "weak_point"
    }


def test_it_makes_multiple_attacks_only_on_an_easy_target():
    assert (choice(ring(bob={"ac": 3})).move, choice(ring()).move) == ("multiple", "attack")


def test_it_rests_when_only_a_power_that_it_cannot_pay_for_would_hurt():
    bout = ring(bob={"protections": [{"kind": "DR", "points": 20}]}).set("ann", power=2)
    assert choice(bout).move == "rest"


def test_it_breaks_out_when_restrained():
    bout = ring().do("ann", "grapple", "bob", faces=[10]).do("bob", "pass", faces=NEW_TURN)
    assert choice(bout.do("ann", "restrain", faces=[10])).move == "break_out"


@pytest.mark.parametrize(
    ("policy", "hp", "after"), [("computer", 50, 49), ("computer", 2, 2), ("steady", 50, 50)]
)
def test_it_overcharges_when_that_is_cheap_and_rolls_with_hits(policy, hp, after):
    bout = ring().set("ann", hp=hp)
    action = next(move for move in bout.offered("ann") if move.using == "Club").action("ann", "bob")
    ran = scripted(
        lambda ask: RULEBOOK.play(bout.fight, action, ask),
        [10, *[AWAKE] * (hp - after), 2, 2],
        decide=lambda decision: RULEBOOK.policies[policy].decide(bout.fight, decision),
    )
    assert (ran.result.fighter("ann").hp, ran.result.fighter("bob").hp) == (after, 50)


def test_it_evades_with_an_extra_action_that_would_hurt_nobody():
    armour = [{"kind": "DR", "points": 40, "stops": ["Physical", "Energy", "Fire"]}]
    bout = ring(bob={"protections": armour, "hth": "4d10"})
    bout.fight = bout.fight.put(bout.fight.fighter("ann")._replace(has_acted=True))
    assert choice(bout).move == "evade"


def test_it_flings_a_foe_off_a_friend():
    def twist(bout):
        asked = run(
            lambda ask: RULEBOOK.play(bout.fight, Action("ann", "attack", "Club", ("bob",)), ask),
            lambda question: None if isinstance(question, Decision) else Answer(question.name, faces=(15,)),
        )
        return RULEBOOK.policies["computer"].decide(bout.fight, asked.question)

    bout = ring(bob={"weight": 200, "protections": [{"points": 6}]}, cat={})
    assert twist(bout) != "fling"
    bout.fight = bout.fight.put(bout.fight.fighter("cat")._replace(side="Red")).with_grip(
        Grip("bob", "cat", Hold.RESTRAINED)
    )
    assert twist(bout) == "fling"
