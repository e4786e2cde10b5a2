"""Frameworks, supplies, added dice and adjustments add up, whatever a power is called."""

from collections import Counter
from random import Random

import pytest

from herotable.engine import referee
from herotable.engine.game.moves import Action
from herotable.engine.working import GM, Shown
from herotable.rulebooks.hero.rulebook import RULEBOOK
from tests.conformance import games
from tests.rulebooks.hero.ring import BLAST, HIT, Ring, character
from tests.rulebooks.hero.test_hurting import TOUGH, Rigged
from tests.rulebooks.hero.test_map import arena, at, sheet

SLOT = {"framework": "multipower", "active_points": 60}
GUN = BLAST | SLOT | {"name": "Gun", "dice": "12d6"}
FIELD = SLOT | {"name": "Field", "pd": 20, "ed": 20, "switch": "off"}


def with_slots(**slots):
    return TOUGH | {"frameworks": [{}], "attacks": [GUN]} | slots


def refusal(ring, move, *targets, using="", actor="ann", **inputs):
    return ring.book.refusal(ring.fight, Action(actor, move, using, targets, inputs)) or ""


def test_a_slot_that_is_kept_up_leaves_no_room_until_it_is_stopped():
    beam = GUN | {"name": "Beam", "constant": True}
    ring = Rigged(with_slots(attacks=[GUN, beam]), TOUGH).play("ann", "attack", "bob", using="Beam").wait(1)
    assert "no room" in refusal(ring, "attack", "bob", using="Gun")
    assert not refusal(ring.play("ann", "stop", using="stop:Beam"), "attack", "bob", using="Gun")


def test_a_slot_that_is_always_on_takes_room_and_can_be_switched_off():
    ring = Ring(with_slots(defenses=[FIELD | {"switch": "always"}, FIELD | {"name": "Wall", "switch": "on"}]))
    assert ring.stat("ann", "PD") == "20/20r"
    assert "no room" in refusal(ring, "attack", "bob", using="Gun")
    assert not refusal(ring.do("ann", "switch", using="Field"), "attack", "bob", using="Gun")


def test_a_framework_is_set_once_a_phase():
    ring = Ring(with_slots(defenses=[FIELD, FIELD | {"name": "Shell"}])).do("ann", "switch", using="Field")
    assert "set for this Phase" in refusal(ring, "switch", using="Shell")
    assert "set for this Phase" in refusal(
        ring.do("ann", "switch", using="Field"), "attack", "bob", using="Gun"
    )
    assert not refusal(ring.do("ann", "pass").until("ann", 3), "attack", "bob", using="Gun")


def test_a_defense_can_be_switched_on_while_aborting_and_a_dodge_added():
    ring = Ring({"attacks": [BLAST]}, with_slots(defenses=[FIELD]))
    ring.do(
        "ann", "attack", "bob", using="Blast", choices=["switch:Field", "dodge"], faces=[*HIT, 5, 5, 5, 5]
    )
    assert (ring.lost("bob"), ring.phases(1, "bob")) == ((0, 0), [3])
    ring = Ring({}, with_slots(defenses=[FIELD], boosts=[{"name": "Muscle", "switch": "off"}]))
    assert refusal(ring, "switch", using="Muscle", actor="bob") == "It is not your Phase."
    assert "Aborted" in ring.do("bob", "switch", using="Field").conditions("bob")


@pytest.mark.parametrize("move", ["haymaker", "multiple"])
def test_an_empty_gun_does_not_forbid_a_maneuver(move):
    ring = Ring({"attacks": [BLAST | {"dice": "12d6", "charges": 1}]}).set("ann", **{"charges:Blast": 0})
    assert (
        next(offer for offer in ring.offered("ann") if offer.name == move)
        .action("ann", "bob")
        .inputs["weapon"]
        == ""
    )


@pytest.mark.parametrize(
    ("ann", "using", "inputs", "end"),
    [
        (with_slots(frameworks=[{"charges": 4}]), "Gun", {}, 0),
        ({"edition": 5, "powers": [{"kind": "aid", "name": "Aid"}]}, "Aid", {}, 0),
        ({"powers": [{"kind": "aid", "name": "Aid"}]}, "Aid", {}, 2),
        ({"STR": 60}, "", {}, 6),
        ({"STR": 60}, "", {"dice": 2}, 1),
        ({"STR": 60}, "", {"dc": -10}, 1),
    ],
)
def test_end_follows_what_is_used(ann, using, inputs, end):
    ring = Rigged(TOUGH | ann, TOUGH).play("ann", "attack", "bob", using=using, **inputs)
    assert 500 - ring.bar("ann", "END") == end
    assert not inputs or ring.dice() == ["2d6"]


@pytest.mark.parametrize(
    ("flight", "end", "notes"),
    [
        ({}, 2, ()),
        ({"end_times": 0}, 0, ()),
        ({"end_times": 3}, 6, ()),
        ({"charges": 1}, 0, ("Wings, charges: 0 of 1",)),
        ({"limits": {"reserve": "battery"}}, 0, ("Battery, END: 0 of 2",)),
    ],
)
def test_movement_is_paid_for_as_it_was_bought(flight, end, notes):
    wings = {"name": "Wings", "characteristic": "FLIGHT", "amount": 20} | flight
    more = {"boosts": [wings], "reserves": [{"name": "Battery", "end": 2, "rec": 0}]}
    bout = arena(sheet("Ann", DEX=30, more=more), ann=0, bob=30).do(
        "ann", "move", using="Flight", place="10,10"
    )
    assert (
        50 - bout.bar("ann", "END"),
        bout.card("ann").notes,
        bout.fight.battlefield.position("ann").hex,
    ) == (end, notes, at(10))
    assert any(move.using == "Flight" for move in bout.book.moves(bout.fight, "ann")) == (not notes)


KINDS_OF_ATTACK = {
    "blast": ({"attacks": [BLAST | {"name": "It"}]}, 5, 5),
    "piercing blast": ({"attacks": [BLAST | {"name": "It", "advantages": 1}]}, 10, 10),
    "tireless blast": ({"attacks": [BLAST | {"name": "It", "active_points": 40}]}, 5, 10),
    "mental blast": ({"attacks": [{"name": "It", "dice": "4d6", "effect": "mental blast"}]}, 10, 10),
    "mind control": ({"attacks": [{"name": "It", "dice": "4d6", "effect": "mind control"}]}, 5, 5),
    **{kind: ({"powers": [{"kind": kind, "name": "It"}]}, price, price) for kind, price in
       [("drain", 10), ("entangle", 10), ("flash", 5), ("transform", 10), ("healing", 10)]},
}  # fmt: skip
"""Each has 4d6. The numbers are what a die costs with its damage advantages, and with all of them."""


@pytest.mark.parametrize("kind", KINDS_OF_ATTACK)
@pytest.mark.parametrize("way", ["push", "boost", "levels", "talent", "aid"])
def test_ten_points_buy_dice_at_the_powers_own_price(kind, way):
    ann, price, full_price = KINDS_OF_ATTACK[kind]
    (listed, (power,)), *_ = ann.items()
    power = power | ({"charges": 8, "limits": {"boostable": True}} if way == "boost" else {})
    more = {"levels": [{"count": 4, "cost": 10}], "manual": [{"name": "Talent", "extra_dc": 2}]}
    aid = {"kind": "aid", "name": "Help", "dice": "10d6", "affects": ["It"]}
    ring = Rigged(TOUGH | more | {listed: [power]}, TOUGH | {"powers": [aid]})
    if way == "levels":
        ring.play("ann", "levels", dc1=2)
    if way == "aid":
        ring.set("bob", side="Heroes", halves=True)
    inputs = {"push": {"push": 10}, "boost": {"boost": 2}, "talent": {"extra_1": True}}.get(way, {})
    if way == "aid":
        ring.play("bob", "attack", "ann", using="Help")
    detail = ring.book.detail(ring.fight, Action("ann", "attack", "It", ("bob",), inputs))
    assert detail.startswith(f"{4 + 10 // (full_price if way in ('push', 'aid') else price)}d6")


def test_a_push_adds_no_more_than_the_power_has():
    ring = Rigged({"attacks": [BLAST | {"dice": "1d6"}]}).play("ann", "attack", "bob", using="Blast", push=10)
    assert (ring.dice(), ring.bar("ann", "END")) == (["2d6"], 34)


@pytest.mark.parametrize(("effect", "dice"), [("killing", "3½d6"), ("normal", "6d6")])
def test_the_fifth_edition_prorates_str_on_a_killing_attack_alone(effect, dice):
    claws = {"name": "Claws", "dice": "3d6", "effect": effect, "armor_piercing": True, "advantages": 0.5}
    ring = Rigged({"edition": 5, "STR": 15, "attacks": [claws]}, TOUGH, rules="5e")
    assert ring.play("ann", "attack", "bob", using="Claws").dice() == [dice]


def adjusted(kind, affects, points, bob, rules="6e", **more):
    """Bob after so many points of an adjustment. Its dice all fall on 1."""
    power = {"kind": kind, "name": "It", "dice": f"{points}d6", "affects": [affects], "end": 0} | more
    edition = {"edition": int(rules[0])}
    ring = Rigged(TOUGH | edition | {"powers": [power]}, edition | {"REC": 0} | bob, {"SPD": 1}, rules=rules)
    return ring.play("ann", "attack", "bob", using="It")


def detail(ring):
    return ring.move("bob", "attack", "Odd Name").detail


def has(condition):
    return lambda ring: condition in ring.conditions("bob")


def powers(kind, **fields):
    return {"powers": [{"kind": kind, "name": "Odd Name", **fields}]}


def armor(**fields):
    return {"defenses": [{"name": "Odd Name", **fields}]}


def totals(ring):
    return ring.fight.fighter("bob").totals


DENSITY = {"name": "Odd Name", "bought_as": "Density Increase", "active_points": 24}
KINDS_OF_POWER = {
    "Blast": ({"attacks": [BLAST | {"name": "Odd Name"}]}, detail),
    "rka": ({"attacks": [BLAST | {"name": "Odd Name", "effect": "killing"}]}, detail),
    "Ego Attack": ({"attacks": [{"name": "Odd Name", "dice": "3d6", "effect": "mental blast"}]}, detail),
    "Entangle": (powers("entangle"), detail),
    "Telekinesis": (powers("telekinesis"), detail),
    "Force Wall": (powers("barrier"), detail),
    "Change Environment": (powers("change environment", ocv_penalty=2), detail),
    "Damage Shield": (powers("damage shield"), lambda ring: [power.dice for power in totals(ring).active]),
    "Resistant Protection": (armor(pd=10, ed=10), lambda ring: ring.stat("bob", "PD")),
    "Mental Defense": (armor(mental=10), lambda ring: totals(ring).guard("mental").total),
    "Damage Negation": (armor(physical_negation=6), lambda ring: totals(ring).guard("PD").negation),
    "Density Increase": (
        {"boosts": [DENSITY | {"amount": 30, "doubles_weight": 6}]},
        lambda ring: totals(ring).weight,
    ),
    "Teleportation": ({"teleportation": 20}, lambda ring: totals(ring).values["TELEPORTATION"]),
    "Strength": ({}, lambda ring: totals(ring).values["STR"]),
}


@pytest.mark.parametrize("kind", KINDS_OF_POWER)
def test_an_adjustment_finds_a_power_by_its_kind(kind):
    bob, reading = KINDS_OF_POWER[kind]
    aided, drained, untouched = (
        adjusted(how, what, 20, bob) for how, what in [("aid", kind), ("drain", kind), ("drain", "Luck")]
    )
    assert len({str(reading(ring)) for ring in (aided, drained, untouched)}) == 3


@pytest.mark.parametrize(
    ("kind", "bob", "works"),
    [
        ("Invisibility", powers("invisibility", switch="on", groups=["smell"]), has("Invisible")),
        ("Desolidification", powers("desolidification", switch="on", affected_by="magic"), has("Desolid")),
        ("Power Defense", armor(power=5), lambda ring: totals(ring).guard("power").total),
        ("Damage Reduction", armor(physical_reduction=25), lambda ring: totals(ring).guard("PD").reduction),
        (
            "Summon",
            powers("summon", being="Thug", active_points=30),
            lambda ring: not refusal(ring, "summon", using="Odd Name", actor="bob"),
        ),
        (
            "Flash",
            powers("flash"),
            lambda ring: not refusal(ring, "attack", "ann", using="Odd Name", actor="bob"),
        ),
    ],
)
def test_a_power_that_is_all_drained_is_gone(kind, bob, works):
    assert works(adjusted("drain", kind, 2, bob, special_effect="magic"))
    assert not works(adjusted("drain", kind, 60, bob, special_effect="magic"))


def test_an_aid_of_15_makes_an_8d6_blast_11d6_and_a_list_may_be_typed_on_one_line():
    assert detail(
        adjusted("aid", "Blast", 15, {"attacks": [BLAST | {"name": "Odd Name", "dice": "8d6"}]})
    ).startswith("11d6")
    values = totals(adjusted("drain", "STR, dex", 10, {})).values
    assert (values["STR"], values["DEX"]) == (10, 10)


def test_a_drain_goes_below_zero_as_damage_would():
    assert adjusted("drain", "STUN", 30, {"STUN": 20}, "5e", fades=9).bar("bob", "STUN") == -10
    assert "Dead" in adjusted("drain", "BODY", 60, {}, "5e").conditions("bob")


def test_healing_restores_what_a_drain_took():
    mend = {"kind": "healing", "name": "Mend", "dice": "12d6", "affects": ["STUN"]}
    ring = adjusted("drain", "STUN", 15, {"powers": [mend]}, "5e", fades=9)
    assert ring.play("bob", "attack", "bob", using="Mend").bar("bob", "STUN") == 37


@pytest.mark.parametrize(("rolled", "on"), [(60, True), (61, False)])
def test_difficult_to_dispel_does_not_count_itself(rolled, on):
    field = armor(pd=10, ed=10, switch="on", active_points=37, limits={"difficult_to_dispel": 1})
    assert (adjusted("dispel", "any", rolled, field).stat("bob", "PD") == "10/10r") == on


def armory(names):
    """A fighter with every kind of supply, whose powers have these names."""
    gun, web, field, drain, guard, pool, cell, wings = names
    slot = {"framework": pool}
    return {
        "frameworks": [{"name": pool, "points": 50}],
        "reserves": [{"name": cell, "end": 30, "rec": 0}],
        "attacks": [BLAST | slot | {"name": gun, "dice": "7d6", "charges": 9, "constant": True}],
        "defenses": [slot | {"name": field, "pd": 8, "ed": 8, "switch": "on", "end": 1}],
        "boosts": [slot | {"name": wings, "characteristic": "FLIGHT", "amount": 20, "switch": "off"}],
        "powers": [
            slot | {"kind": "entangle", "name": web, "limits": {"reserve": cell, "variable_slot": True}},
            {"kind": "drain", "name": drain, "affects": ["Blast", "Armor"], "dice": "3d6"},
            {"kind": "deflection", "name": guard, "stops": "arrows", "end": 1},
        ],
        "REC": 0, "STUN": 150, "END": 300,
    }  # fmt: skip


def random_fight(seed, names):
    rng, rules = Random(seed), RULEBOOK.rules_type.choose("6e", {"resolution": ("3d6", "beads")[seed % 2]})
    fight = referee.set_up(RULEBOOK, rules, [(side, [character(side, **armory(names))]) for side in "AB"])
    for _ in range(60):
        if RULEBOOK.outcome(fight):
            return
        action = games.random_action(RULEBOOK, fight, rng)
        ran = games.perform(RULEBOOK, fight, action, games.at_random(rng))
        yield fight, action, ran
        fight = ran.result


PLAIN = [f"{letter} power" for letter in "ABCDEFGH"]
MISLEADING = [
    "A Longbow Entangle",
    "B Blast Knife",
    "C Fire Blast",
    "D Armor Aid",
    "E Flash",
    "F Wall",
    "G Gun",
    "H STR",
]


@pytest.mark.parametrize("seed", range(4))
def test_renaming_a_power_changes_nothing_but_words(seed):
    def numbers(names):
        cards = (RULEBOOK.card(ran.result, who) for _, _, ran in random_fight(seed, names) for who in "ab")
        return [(card.bars, card.stats, card.conditions) for card in cards]

    assert numbers(PLAIN) == numbers(MISLEADING)


@pytest.mark.parametrize("seed", range(8))
def test_no_framework_overflows_and_all_end_and_charges_are_accounted_for(seed):
    gun, web, _, _, _, _, cell, _ = PLAIN
    for before, action, ran in random_fight(seed, PLAIN):
        assert not [*RULEBOOK.faults(ran.result)]
        paid = Counter()
        for item in ran.working:
            if isinstance(item, Shown) and item.label == "END spent by {0}":
                paid[item.reveals[0]] += item.value
        for was, now in zip(before.fighters, ran.result.fighters, strict=True):
            if action.actor == GM or now.knocked_out or was.knocked_out:
                continue
            assert now.end == max(0, was.end - paid[now.id])
            spent = Counter(dict(now.spent)) - Counter(dict(was.spent))
            told = [item for item in ran.working if item.kind == "told" and item.who[:1] == (now.id,)]
            fired = [
                str(item.facts.get("attack"))
                for item in told
                # A Cover is paid for only when it is fired.
                if (" attacks " in item.text and action.move != "cover") or "strikes at" in item.text
            ]
            broke_out = (action.actor, action.using) == (now.id, f"with:{gun}") and action.move == "break_out"
            assert spent[f"charges:{gun}"] == sum(gun in name for name in fired) + broke_out
            assert bool(spent[f"reserve:{cell}"]) == any(web in name for name in fired)
