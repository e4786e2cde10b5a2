"""The computer player's choices."""

from random import Random

from herotable.engine import referee
from herotable.engine.drivers.live import scripted
from herotable.engine.drivers.sampling import Sampler
from herotable.engine.game.moves import BEGIN
from herotable.engine.working import GM
from herotable.rulebooks.battleaxe.rulebook import RULEBOOK
from tests.bout import Bout
from tests.rulebooks.battleaxe.table import (
    HIT,
    KUMA,
    MAGE,
    TROLL,
    begun,
    kuma_to_strike,
    play_round,
    points,
    troll_to_strike,
)

COMPUTER = RULEBOOK.policies["computer"]


def computer_plays(bout, faces):
    fight = bout.fight
    action = referee.check(RULEBOOK, fight, COMPUTER.act(fight, bout.to_act[0]))
    ran = scripted(
        lambda ask: referee.step(RULEBOOK, fight, action, ask),
        faces,
        decide=lambda decision: COMPUTER.decide(fight, decision),
    )
    bout.fight = ran.result
    return bout


def test_it_takes_two_actions_only_when_they_hit_more_often_than_one():
    assert COMPUTER.act(begun(foe=TROLL.but(defence=10)).fight, "kuma").inputs == {"another": True}
    assert COMPUTER.act(begun(foe=TROLL.but(defence=19)).fight, "kuma").inputs == {}


def test_a_crowd_declares_no_more_blows_on_a_foe_than_should_fell_it():
    foes = [TROLL.but(name="Runt", stamina=1, wounds=1, defence=5, armour=0), TROLL]
    bout = Bout(RULEBOOK, RULEBOOK.rules_type(), Heroes=[KUMA] * 3, Foes=foes)
    ask = Sampler(Random(0))
    fight, aimed_at = ask.step(RULEBOOK, bout.fight, BEGIN), []
    while heroes := [who for who in RULEBOOK.to_act(fight) if who.startswith("kuma")]:
        fight = ask.step(RULEBOOK, fight, action := COMPUTER.act(fight, heroes[0]))
        aimed_at += action.targets
    assert aimed_at[:2] == ["runt", "runt"]
    assert set(aimed_at[2:]) == {"troll"}


def test_it_catches_every_foe_in_an_area_spell_while_it_has_the_power():
    bout = Bout(RULEBOOK, Heroes=[KUMA] * 3, Foes=[MAGE, TROLL]).do(GM, "begin")
    action = COMPUTER.act(bout.fight, "mage")
    assert (action.using, action.targets) == ("cast:Bolt", ("kuma", "kuma2", "kuma3"))
    assert COMPUTER.act(bout.set("mage", power=1).fight, "mage").using == "cast:Dart"


def test_it_keeps_its_last_points_for_staying_alive():
    grazed = computer_plays(troll_to_strike("Claws", points=2), [*HIT, 1] * 3)
    assert points(grazed) == 2
    dodged = computer_plays(troll_to_strike("Club", points=2).set("kuma", stamina=0), [])
    assert points(dodged) == 1
    frail = KUMA.but(stamina=1)
    mauled = computer_plays(troll_to_strike("Claws", points=4, hero=frail), [*HIT, 8] * 3)
    assert (points(mauled), mauled.card("kuma").out) == (2, False)


def test_it_doubles_damage_with_a_point_to_spare():
    for held, left, stamina in ((3, 2, 14), (2, 2, 22)):
        bout = computer_plays(kuma_to_strike(points=held), [*HIT, 7])
        assert (points(bout), bout.bar("troll", "Stamina")) == (left, stamina)


def test_when_its_target_falls_it_changes_its_mind_if_it_can_spare_the_point():
    for spare, move in ((5, "change"), (1, "pass")):
        bout = Bout(RULEBOOK, Heroes=[KUMA.but(hero_points=spare)], Foes=[TROLL, MAGE]).do(GM, "begin")
        play_round(bout, kuma=("attack:Axe", "mage"), faces=[1, 2, 3]).set("mage", wounds=0)
        assert referee.check(RULEBOOK, bout.fight, COMPUTER.act(bout.fight, "kuma")).move == move
