"""The computer player."""

from random import Random

import pytest

from herotable.engine import referee
from herotable.engine.drivers.live import scripted
from herotable.engine.drivers.sampling import Sampler
from herotable.engine.game.moves import BEGIN, Action
from herotable.rulebooks.hero8.abilities import CATALOGUE
from herotable.rulebooks.hero8.rulebook import RULEBOOK
from tests.rulebooks.hero8.ring import PAIR, RUN, TRIPLE, Ring, brawl, duel, hero

COMPUTER = RULEBOOK.policies["computer"]
PLAIN = {"called_shots": "off"}


def choice(ring, policy="computer"):
    action = RULEBOOK.policies[policy].act(ring.fight, *ring.to_act)
    return referee.check(RULEBOOK, ring.fight, action)


def facing(points, *abilities, **rules):
    return Ring(rules, Heroes=[hero("Ann", *abilities)], Foes=[hero("Bob", points=points)]).begin()


def defended(ring, faces, move="attack"):
    """Ann's attack, with the computer deciding for Bob."""
    action = Action("ann", move, "Fists", ("bob",))
    ran = scripted(
        lambda ask: referee.step(RULEBOOK, ring.fight, action, ask),
        faces,
        decide=lambda decision: COMPUTER.decide(ring.fight, decision),
    )
    return [answer.choice for answer in ran.answers if answer.choice]


@pytest.mark.parametrize(
    ("abilities", "range", "move"),
    [
        ([], 3, "close_in"),
        (["Bow"], 1, "attack"),
        (["Bow", "Mega-Strong"], 1, "close_in"),
        (["Bow", "Mega-Strong"], 5, "attack"),
    ],
)
def test_it_closes_in_when_that_beats_shooting(abilities, range, move):
    assert choice(duel(*abilities, range=range, **PLAIN)).move == move


@pytest.mark.parametrize(("points", "move"), [(2, "attack"), (19, "called_shot"), (30, "attack")])
def test_it_calls_shots_when_they_pay(points, move):
    assert choice(facing(points)).move == move


def test_the_gentler_policies_never_call_shots():
    assert choice(facing(19), "easy").move == choice(facing(19, "Summon Police"), "attack").move == "attack"


def test_it_uses_the_strongest_weapon_that_can_score():
    assert choice(duel("Bow", "Gun: Rifle")).using == "Gun: Rifle"
    assert choice(duel("Morph: Fire", bob=["Morph: Water"])).using == "Fists"


def test_it_finishes_the_weak_and_the_dangerous_first():
    assert choice(brawl().set("ben", points=3)).targets == ("ben",)
    ring = Ring(Heroes=[hero("Ann")], Foes=[hero("Bob"), hero("Ben", "Mega-Strong")]).begin()
    assert choice(ring).targets == ("ben",)


def test_it_keeps_its_dodge_for_a_hit_that_matters():
    assert defended(duel(bob=["Dodge"]), PAIR) == ["no"]
    assert defended(duel(bob=["Dodge"]), TRIPLE) == ["dodge"]
    assert defended(duel(bob=["Dodge"]).set("bob", points=1), PAIR) == ["dodge"]
    assert defended(duel("Mega-Strong", bob=["Dodge"]), PAIR) == ["no"]


def test_it_gives_up_a_turn_only_to_stay_standing():
    assert defended(duel(bob=["Lucky: Near Miss"]), TRIPLE) == ["no"]
    assert defended(duel("Strong", bob=["Lucky: Near Miss"]), TRIPLE, "called_shot") == ["near_miss"]


def test_it_absorbs_a_whole_roll_only_to_stay_standing():
    assert defended(duel(bob=["Absorb Energy"]).set("bob", points=4), RUN) == ["absorbalittle"]
    assert defended(duel(bob=["Absorb Energy"]).set("bob", points=3), RUN) == ["absorboneroll", "absorb"]


@pytest.mark.parametrize(
    ("ability", "move"),
    [
        ("Summon Henchmen", "summon_henchmen"),
        ("Sidekick", "call_sidekick"),
        ("Multiple Selves", "split"),
        ("Slow Motion", "slow"),
    ],
)
def test_it_prepares_for_a_long_fight_but_not_a_won_one(ability, move):
    assert choice(facing(30, ability)).move == move
    assert choice(facing(1, ability)).move == "attack"


def test_it_heals_whoever_is_in_danger():
    assert choice(brawl("Medic", **PLAIN).set("ben", points=0).set("amy", points=25)).move == "attack"
    healing = choice(brawl("Medic", **PLAIN).set("ben", points=0).set("amy", points=4))
    assert (healing.move, healing.targets) == ("treat", ("amy",))


@pytest.mark.parametrize(("ability", "move"), [("Grenade", "grenade"), ("Lucky: Auto-Hit", "auto_hit")])
def test_sure_points_finish_a_target_but_do_not_replace_a_called_shot(ability, move):
    assert choice(facing(3, ability, "Summon Police")).move == move
    assert choice(facing(19, ability, **PLAIN)).move == move
    assert choice(facing(19, ability)).move == "called_shot"


def test_it_never_blows_up_its_own_side():
    assert choice(facing(3, "Super Grenade")).move == "super_grenade"
    assert choice(facing(3, "Super Grenade").set("ann", points=3)).move == "attack"


def test_it_hovers_only_out_of_reach_and_with_something_to_shoot():
    assert choice(duel("Fly", "Bow")).move == "rise"
    assert choice(duel("Fly", "Bow", bob=["Bow"])).move == choice(duel("Fly")).move == "attack"


def test_it_sets_alight_after_a_good_hit():
    assert choice(duel("Morph: Fire").attack("ann", "bob", PAIR).wait("bob")).move == "attack"
    assert choice(duel("Morph: Fire").attack("ann", "bob", TRIPLE).wait("bob")).move == "set_alight"


def test_it_turns_a_puppet_on_its_own_side():
    ring = brawl("Control Others").do("ann", "control", "bob", faces=[*PAIR, 1]).wait("amy")
    assert choice(ring).targets in {("bob",), ("ben",)}


def played_out(fight, rng):
    """The computer plays everyone, and every move is checked."""
    action, ask = BEGIN, Sampler(rng, lambda decision: COMPUTER.decide(fight, decision))
    while fight.round < 60:
        fight = referee.step(RULEBOOK, fight, referee.check(RULEBOOK, fight, action), ask)
        assert list(RULEBOOK.faults(fight)) == []
        if fight.outcome:
            break
        action = COMPUTER.act(fight, *RULEBOOK.to_act(fight))
    return fight


@pytest.mark.parametrize(("ann_points", "size"), [(15, "Shrink"), (200, "Growth")])
def test_it_picks_the_form_that_suits_the_fight(ann_points, size):
    ring = Ring(Heroes=[hero("Ann", "Growth", "Shrink", points=ann_points)], Foes=[hero("Bob", points=20)])
    assert played_out(ring.fight, Random(0)).fighter("ann").chosen == {size}


def test_it_plays_any_mix_of_abilities_legally():
    rng, ended = Random(8), 0
    for _ in range(60):
        fighters = [hero(name, *rng.sample(list(CATALOGUE), 6), points=12) for name in ("Ann", "Amy", "Bob")]
        ring = Ring(rng.choice([{}, PLAIN]), Heroes=fighters[:2], Foes=fighters[2:])
        ended += played_out(ring.fight, rng).outcome is not None
    assert ended >= 55


def test_the_last_of_a_side_flees_only_a_lost_fight():
    ring = facing(60, "Leap", **PLAIN)
    assert choice(ring).move == "attack"
    ring.fight = ring.fight.put(ring.fight.fighter("ann")._replace(points=1))
    assert choice(ring).move == "leave"
    assert choice(ring, "easy").move == "attack"
