"""Every cause of damage meets every defense and hook, on 3d6 and on beads, with a map and without."""

from itertools import product

import pytest

from herotable.engine import referee
from herotable.engine.asking import Decision, decline
from herotable.engine.dice.rolls import Draw
from herotable.engine.drivers.live import Answer, finish
from herotable.engine.game.moves import Action
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.hexes import Hex
from herotable.engine.map.terrain import Terrain
from herotable.engine.working import GM
from tests.rulebooks.hero.ring import BLAST, HIT, Ring

TOUGH = {"STUN": 500, "BODY": 200, "CON": 400, "END": 500, "REC": 0, "DCV": 0}


class Rigged(Ring):
    """Attacks hit, damage dice fall on 6, and activation rolls on `activation`."""

    activation = 1

    def respond(self, question):
        if isinstance(question, Decision):
            return Answer(question.name, choice=decline(question))
        pieces = len(question.roll.pieces())
        if isinstance(question.roll, Draw):
            return Answer(question.name, faces=("B",) * pieces)
        face = {"Damage": 6, "STUN multiplier": 1, "Activation": self.activation}.get(question.label, 1)
        return Answer(question.name, faces=(face,) * pieces)

    def play(self, actor, move, *targets, using="", **inputs):
        action = referee.check(self.book, self.fight, Action(actor, move, using, targets, inputs))
        ran = finish(lambda ask: referee.step(self.book, self.fight, action, ask), self.respond)
        self.fight, self.working = ran.result, ran.working
        return self

    def wait(self, phases):
        for _ in range(phases):
            self.play(self.to_act[0], "pass")
        return self


def attack(**inputs):
    return lambda ring, guard: guard(ring).play("ann", "attack", "bob", using="Blast", **inputs)


def later(ring, guard):
    """The guard goes up after the first roll, and the GM heals that."""
    ring.play("ann", "attack", "bob", using="Blast").set("bob", stun=500, body=200)
    guard(ring).wait(5)


def squeeze(ring, guard):
    guard(ring.play("ann", "take_hold", "bob")).play("ann", "squeeze", "bob")


def burn(ring, guard):
    ring.play("ann", "take_hold", "bob")
    guard(ring).wait(2)


def charge(ring, guard):
    ring.play("ann", "pass")
    guard(ring).play("bob", "move_through", "ann", **({} if ring.fight.battlefield else {"velocity": 12}))


def thrown_back(ring, guard):
    """The blow itself is against ED, and does nothing."""
    guard(ring).play("ann", "attack", "bob", using="Blast")


def hazard(ring, guard):
    guard(ring).play(GM, "damage", "bob", dice=4)


def blaster(**more):
    return {"attacks": [BLAST | {"knockback": "none"} | more]}


OVER_TIME = {"increments": 2, "interval": 1}
SHIELD = {"kind": "damage shield", "defense": "PD"}
CAUSES = {
    "blow": (blaster(), attack(), "attack"),
    "killing blow": (blaster(effect="killing"), attack(), "attack"),
    "area": (blaster(area="2 m radius"), attack(), "attack"),
    "explosion": (blaster(area="2 m radius, explosion"), attack(), "attack"),
    "first of several rolls": (blaster(**OVER_TIME | {"interval": 99}), attack(), "attack"),
    "first of a running total": (
        blaster(**OVER_TIME | {"interval": 99}, one_defense=True),
        attack(),
        "attack",
    ),
    "tick": (blaster(**OVER_TIME), later, "tick"),
    "tick of a running total": (blaster(**OVER_TIME, one_defense=True), later, "tick"),
    "uncontrolled": (blaster(uncontrolled=True), later, "tick"),
    "squeeze": ({}, squeeze, "touch"),
    "damage shield": ({"powers": [SHIELD]}, burn, "touch"),
    "recoil": ({}, charge, "recoil"),
    "landing": (blaster(defense="ED", knockback="double"), thrown_back, "impact"),
    "hazard": ({}, hazard, "hazard"),
}
EVERY_CAUSE = {"attack", "tick", "touch", "recoil", "impact", "hazard"}
ARMOR = {"name": "Armor", "pd": 300}
GUARDS = {
    "armor": ({"defenses": [ARMOR]}, {}, EVERY_CAUSE),
    "armor that activates": ({"defenses": [ARMOR | {"activation": 11}]}, {}, EVERY_CAUSE),
    "armor that fails": ({"defenses": [ARMOR | {"activation": 11}]}, {}, set()),
    "armor against fire": ({"defenses": [ARMOR | {"only_against": "fire"}]}, {}, set()),
    "reduction": ({"defenses": [{"physical_reduction": 100}]}, {}, EVERY_CAUSE),
    "entangle": ({}, {"entangle": 300}, {"attack", "tick", "touch"}),
    "wall": ({}, {"wall_in": 300}, {"attack"}),
}
"""What Bob has, what the GM puts on him, and the causes that it stops."""
WAYS = pytest.mark.parametrize(("resolution", "mapped"), [*product(["3d6", "beads"], [False, True])])


def suffered(cause, has, put_on, resolution, mapped, activation=1):
    ann, hurt, _ = CAUSES[cause]
    defenses = [{"name": "Coat", "ed": 300}, *has.get("defenses", ())]
    ring = Rigged(
        TOUGH | ann, TOUGH | has | {"defenses": defenses}, begin=False, knockback=True, resolution=resolution
    )
    ring.activation = activation
    if mapped:
        field = Battlefield(Terrain(width=200, height=20)).put("ann", Hex(2, 4))
        ring.fight = ring.book.with_battlefield(
            ring.fight, field.put("bob", Hex(3 if hurt in (squeeze, burn) else 6, 4))
        )
    hurt(ring.play(GM, "begin"), lambda ring: ring.set("bob", **put_on))
    return ring


@WAYS
@pytest.mark.parametrize("guard", GUARDS)
def test_a_defense_stops_just_the_causes_that_it_should(guard, resolution, mapped):
    has, put_on, stops = GUARDS[guard]
    for cause, (_, _, kind) in CAUSES.items():
        if put_on and kind in (
            "recoil",
            "impact",
        ):  # The held cannot charge, and what holds them stops the blow.
            continue
        ring = suffered(cause, has, put_on, resolution, mapped, activation=6 if "fails" in guard else 1)
        assert (ring.lost("bob")[0] == 0) == (kind in stops), cause


@WAYS
def test_absorption_and_negation_see_every_cause(resolution, mapped):
    for cause, (_, _, kind) in CAUSES.items():
        absorber = suffered(
            cause,
            {"powers": [{"kind": "absorption", "affects": ["PRE"], "fades": 9}]},
            {},
            resolution,
            mapped,
        )
        assert "Aided" in absorber.conditions("bob"), cause
        negater = suffered(cause, {"defenses": [{"physical_negation": 200}]}, {}, resolution, mapped)
        assert (negater.lost("bob")[0] == 0) == (kind != "recoil"), (
            cause
        )  # A recoil rolls no dice of its own.


@pytest.mark.parametrize("put_on", [{"entangle": 20}, {"wall_in": 20}])
def test_damage_over_time_with_one_defense_is_stopped_as_any_other_is(put_on):
    ring = Ring(blaster(increments=3, interval=1, one_defense=True)).set("bob", **put_on)
    later_rolls = [3] * 8 * ("entangle" in put_on)
    assert ring.do("ann", "attack", "bob", using="Blast", faces=[*HIT, 3, 3, 3, 3]).do(
        "bob", "pass", faces=later_rolls
    ).lost("bob") == (0, 0)


def test_an_attack_that_is_linked_to_a_damage_shield_keeps_its_stun_multiplier():
    spikes = {"name": "Spikes", "effect": "killing", "stun_multiplier": 2, "limits": {"linked_to": "Skin"}}
    ring = Ring(
        {}, {"attacks": [spikes], "powers": [{"kind": "damage shield", "name": "Skin", "dice": "0d6"}]}
    )
    assert ring.do("ann", "attack", "bob", faces=[*HIT, 1, 1, 1, 1, 6, 3]).lost("ann") == (24, 6)


def test_an_area_wears_a_wall_once_and_what_breaks_it_reaches_all_behind_it_alike():
    wall = {"kind": "barrier", "name": "Wall", "pd": 2, "body": 5}
    ring = Ring(blaster(area="8 m radius") | {"DEX": 5}, {"powers": [wall]}, {"SPD": 1})
    ring.do("bob", "attack", "bob", using="Wall", friends_too=True)
    ring.do("ann", "attack", "bob", "cat", using="Blast", faces=[*HIT, 3, 3, 3, 3])
    assert {note for who in ("bob", "cat") for note in ring.card(who).notes} == {"Wall: 3 BODY, 2 PD, 8 ED"}
    ring.until("ann", 3).do("ann", "attack", "bob", "cat", using="Blast", faces=[*HIT, 6, 6, 6, 6])
    assert ring.lost("bob") == ring.lost("cat") == (19, 3)
