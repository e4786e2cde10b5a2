"""Entangle, the senses, adjustments, Presence and Mind Control, with their worked examples."""

import pytest

from herotable.engine import saving
from herotable.engine.errors import Malformed, Refusal
from herotable.formats.sheet_files import parse_sheet, sheet_toml
from tests.rulebooks.hero.ring import BLAST, HIT, MISS, Ring, character, total

WEB = {"kind": "entangle", "name": "Web", "dice": "4d6"}
FLARE = {"kind": "flash", "name": "Flare", "dice": "5d6"}


def power(kind, dice, *affects, **fields):
    return {"powers": [{"kind": kind, "name": "It", "dice": dice, "affects": affects, **fields}]}


def use(ring, target, faces, actor="ann", **inputs):
    return ring.do(actor, "attack", target, using="It", faces=faces, **inputs)


def webbed(ann={}, bob={}, cat=None, **web):  # noqa: B006
    ring = Ring({"powers": [WEB | web]} | ann, bob, cat)
    return ring.do("ann", "attack", "bob", using="Web", faces=[*HIT, 6, 4, 3, 1])


def notes(ring, fighter):
    return " · ".join(ring.card(fighter).notes)


def test_a_power_is_written_in_toml_with_only_its_own_fields():
    sheet = character("Ann", powers=[WEB | {"kind": "Entangle", "limits": {"focus": "accessible"}}, FLARE])
    assert parse_sheet(sheet_toml(Ring().book, sheet).encode(), "ann.toml")[1] == sheet
    with pytest.raises(Malformed, match="groups"):
        character("Ann", powers=[WEB | {"groups": ["sight"]}])
    with pytest.raises(Malformed, match="needs a kind"):
        character("Ann", powers=[{"name": "Web"}])


def test_an_entangle_holds_until_it_is_worn_down():
    ring = webbed(bob={"STR": 30})
    assert (ring.conditions("bob"), ring.stat("bob", "DCV"), ring.stat("bob", "OCV")) == ({"Entangled"}, 0, 4)
    assert saving.load(ring.book.fight_type, saving.dump(ring.fight)) == ring.fight
    for move in (("move",), ("grab", "ann"), ("dodge",)):
        with pytest.raises(Refusal, match="Entangled"):
            ring.do("bob", *move)
    assert "1 BODY, 4 PD" in notes(ring.do("bob", "break_out", faces=[6, 6, 5, 3, 2, 1]), "bob")


@pytest.mark.parametrize(("faces", "half"), [([6, 6, 6, 3, 3, 3], True), ([6] * 6, False)])
def test_breaking_an_entangle_leaves_half_a_phase_or_all_of_it(faces, half):
    ring = webbed(bob={"STR": 30}).do("bob", "break_out", faces=faces)
    assert (ring.conditions("bob"), ring.to_act, "Half a Phase" in notes(ring, "bob")) == (
        set(),
        ["bob"],
        half,
    )


def test_an_attack_on_the_victim_strikes_the_entangle_first():
    ring = webbed({"attacks": [BLAST | {"dice": "10d6", "defense": "ED"}]}, {"ED": 10}).until("ann", 3)
    ring.do("ann", "attack", "bob", using="Blast", faces=[*HIT, *[3, 4] * 5])
    assert (ring.conditions("bob"), ring.lost("bob")) == (set(), (17, 0))


def test_a_friend_cuts_the_victim_free_unhurt():
    ring = (
        webbed(cat={"STR": 40})
        .until("cat", 12)
        .do("cat", "cut_free", "bob", using="with:", faces=[*HIT, *[5] * 8])
    )
    assert (ring.conditions("bob"), ring.lost("bob")) == (set(), (0, 0))


def test_entangles_stack():
    ring = Ring({"powers": [WEB | {"dice": "3d6"}, WEB | {"name": "Ice", "dice": "6d6"}]})
    ring.do("ann", "attack", "bob", using="Web", faces=[*HIT, 6, 6, 3]).until("ann", 3)
    ring.do("ann", "attack", "bob", using="Ice", faces=[*HIT, 1, 1, 1, 3, 3, 3])
    assert "6 BODY, 6 PD" in notes(ring, "bob")


def test_an_entangle_is_aimed_with_levels_and_range_and_can_be_dodged():
    ring = Ring({"powers": [WEB], "levels": [{"count": 3, "cost": 12}]})
    ring.do("ann", "attack", "bob", using="Web", faces=[4, 4, 5, 3, 3, 3, 3])
    assert (ring.asked, ring.conditions("bob")) == (["abort"], {"Entangled"})


def test_the_gm_sets_changes_and_removes_an_effect():
    ring = Ring().set("bob", entangle=5, blind=2, **{"adjust:STR": -7})
    assert (ring.conditions("bob"), ring.stat("bob", "STR")) == ({"Entangled", "Blind"}, 13)
    assert "2 BODY" in notes(ring.set("bob", **{"amount:entangled:": 2}), "bob")
    ring.set("bob", blind=0, **{"effect:entangled:": False, "adjust:STR": 0})
    assert (ring.conditions("bob"), notes(ring, "bob")) == (set(), "")


def test_a_flash_blinds_for_its_body_in_segments():
    ring = Ring({"powers": [FLARE], "SPD": 12}, {"defenses": [{"flash": 2}]}).until("ann", 3)
    ring.do("ann", "attack", "bob", using="Flare", faces=[*HIT, 6, 6, 4, 2, 1])
    assert "Blind" in ring.until("ann", 7).conditions("bob")
    assert "bob gets sight back" in ring.do("ann", "pass").said
    assert not ring.conditions("bob")


@pytest.mark.parametrize(
    ("located", "using", "ocv"), [(0, "", 5), (0, "Blast", 0), (1, "", 5), (1, "Blast", 5)]
)
def test_attacking_blind(located, using, ocv):
    ring = Ring({"OCV": 9, "attacks": [BLAST]}).set("ann", blind=9)
    if located:
        ring.do("ann", "perceive", "bob", faces=HIT)
    assert ring.do("ann", "attack", "bob", using=using, faces=MISS).shown("OCV") == ocv


@pytest.mark.parametrize(
    ("located", "using", "dcv"), [(0, "", 4), (0, "Blast", 4), (1, "", 6), (1, "Blast", 7)]
)
def test_defending_against_the_invisible(located, using, dcv):
    ring = Ring(bob={"attacks": [BLAST], "powers": [{"kind": "invisibility", "switch": "on"}]})
    if located:
        ring.do("ann", "perceive", "bob", faces=HIT)
    ring.do("ann", "pass").do("bob", "attack", "ann", using=using, faces=MISS)
    assert [item.value for item in ring.working if item.kind == "shown" and "DCV" in item.label][-1] == dcv


def test_darkness_costs_end_each_phase_and_lifts_when_its_owner_is_stunned():
    ring = use(Ring({"powers": [{"kind": "darkness", "name": "It"}]}), "bob", HIT)
    assert (ring.conditions("bob"), ring.until("ann", 3).bar("ann", "END")) == ({"In Darkness", "Blind"}, 38)
    assert not ring.set("ann", stunned=True).until("bob", 6).conditions("bob")


def test_a_drain_fades_after_each_segment_12():
    ring = Ring(power("drain", "4d6", "DEX"), {"defenses": [{"power": 3}]})
    seen = [use(ring, "bob", [*HIT, 3, 3, 4, 4]).stat("bob", "DEX")]
    seen += [ring.until("ann", 12 if n else 3).until("ann", 3).stat("bob", "DEX") for n in range(3)]
    assert seen == [10, 12, 15, 15]


def test_in_5e_combat_values_follow_a_drain_of_dex_but_spd_stays():
    bob = {"edition": 5, "DEX": 23, "SPD": 5, "OCV": None, "DCV": None}
    ring = use(Ring(power("drain", "4d6", "DEX") | {"DEX": 30}, bob, rules="5e"), "bob", [*HIT, 3, 3, 4, 4])
    assert [ring.stat("bob", name) for name in ("DEX", "OCV", "DCV", "SPD")] == [19, 6, 6, 5]


@pytest.mark.parametrize(("edition", "left"), [(6, 26), (5, 25)])
def test_a_drain_of_stun(edition, left):
    ring = use(Ring(power("drain", "3d6", "stun"), {"edition": edition, "CON": 5}), "bob", [*HIT, 5, 5, 5])
    assert (ring.card("bob").bars[0], ring.conditions("bob")) == (("STUN", left, left), {"Drained"})


def test_an_aid_needs_no_roll_lists_allies_first_and_is_capped():
    ring = Ring(power("aid", "3d6", "STR")).until("ann", 3)
    assert ring.move("ann", "attack", "It").targets == ("ann", "bob")
    assert use(ring, "ann", [3, 4, 4]).stat("ann", "STR") == 31
    assert use(ring.until("ann", 6), "ann", [4, 4, 4]).stat("ann", "STR") == 38
    assert ring.until("ann", 3).stat("ann", "STR") == 28


def test_a_second_healing_gives_only_its_excess():
    ring = Ring(power("healing", "3d6", "BODY") | {"BODY": 15}).set("ann", body=5)
    assert use(ring, "ann", [3, 3, 3]).bar("ann", "BODY") == 9
    assert use(ring.until("ann", 3), "ann", [4, 5, 5]).bar("ann", "BODY") == 12


def test_simplified_healing_works_between_fights():
    ring = Ring(power("healing", "3d6", "BODY", simplified=True), begin=False).set("ann", stun=20, body=5)
    assert use(ring, "ann", [6, 3, 3]).lost("ann") == (8, 1)


def test_a_transfer():
    ring = Ring(power("transfer", "2d6", "STR", to=["CON"]) | {"edition": 5}, {"edition": 5}, rules="5e")
    use(ring, "bob", [*HIT, 4, 5])
    assert (ring.stat("bob", "STR"), ring.stat("ann", "CON")) == (11, 34)


def test_absorption_is_limited_in_each_segment():
    ring = Ring({"powers": [{"kind": "absorption"}], "PD": 50}, {"STR": 35}, {"STR": 40}).do("ann", "pass")
    ring.do("bob", "attack", "ann", faces=[*HIT, *[3] * 7])
    assert ring.stat("ann", "STR") == 27
    # The Turn ends with this attack, so 5 of the 10 points fade at once.
    assert ring.do("cat", "attack", "ann", faces=[*HIT, *[3] * 8]).said.count("27 → 30") == 1


def test_a_drain_of_a_power_takes_its_dice():
    ring = Ring(power("drain", "4d6", "blast"), {"attacks": [BLAST | {"dice": "8d6", "active_points": 50}]})
    assert use(ring, "bob", [*HIT, 4, 4, 4, 5]).move("bob", "attack", "Blast").detail.startswith("6d6")


@pytest.mark.parametrize(("last", "pd"), [(3, "8/8r"), (4, 0)])
def test_a_dispel_must_exceed_the_active_points(last, pd):
    field = {"name": "Field", "pd": 8, "switch": "on", "active_points": 40}
    ring = Ring(power("dispel", "11d6", "field"), {"defenses": [field, {"power": 3}]})
    assert use(ring, "bob", [*HIT, *[4] * 10, last]).stat("bob", "PD") == pd


def test_regeneration_comes_before_bleeding():
    ring = Ring({"powers": [{"kind": "regeneration", "body": 2}]}).set("ann", body=-1)
    assert ring.until("ann", 3).bar("ann", "BODY") == 1


def test_a_presence_attack_takes_no_time_and_costs_its_hearer_half_a_phase():
    ring = Ring({"PRE": 35}, {"EGO": 14}).do("ann", "presence", "bob", faces=[4] * 6)
    assert (ring.conditions("bob"), ring.to_act) == ({"Hesitant"}, ["ann"])
    with pytest.raises(Refusal, match="already"):
        ring.do("ann", "presence", "bob")
    assert (notes(ring.do("ann", "pass"), "bob"), ring.conditions("bob")) == ("Half a Phase left", set())


def test_mind_control_records_its_command_and_hands_the_victim_over():
    ring = Ring({"attacks": [{"name": "It", "dice": "10d6", "effect": "mind control"}]})
    use(ring, "bob", [*HIT, *[6] * 10, *MISS], command="Kneel", obeys=True)
    assert ring.book.commander(ring.fight, "bob") == "ann"
    assert ("Commands “Kneel”" in notes(ring, "ann"), "“Kneel”" in notes(ring, "bob")) == (True, True)
    assert ring.book.commander(ring.set("bob", obeys=False).fight, "bob") == "bob"


def test_cumulative_rolls_add_up():
    ring = Ring({"attacks": [{"name": "It", "dice": "1d6", "effect": "telepathy", "cumulative": 12}]})
    assert "resists" in use(ring, "bob", [*HIT, 6]).said
    assert "takes hold" in use(ring.until("ann", 3), "bob", [*HIT, 6, *MISS]).said


def test_a_transformed_fighter_stays_out_through_a_rest_until_the_gm_lifts_it():
    ring = Ring({"powers": [{"kind": "transform", "name": "It", "into": "a frog"}]})
    use(ring, "bob", [*HIT, 6, 6, 6, 6]).do("GM", "rest", "bob")
    assert ring.card("bob").out
    assert not ring.set("bob", **{"effect:transformed:a frog": False}).card("bob").out


def test_a_healing_rest_leaves_a_duplicate_able_to_rejoin():
    ring = Ring({"powers": [{"kind": "duplication", "name": "It"}]}, begin=False).do(
        "ann", "duplicate", using="It"
    )
    ring.do("GM", "rest", "ann", ring.fight.fighters[-1].id, heal=True)
    assert "rejoin" in [move.name for move in ring.offered("ann")]


def test_a_blind_fighters_buttons_give_the_ocv_that_will_be_rolled():
    ring = Ring({"OCV": 9, "attacks": [BLAST]}).set("ann", blind=9)
    assert [ring.move("ann", "attack", name).detail.split()[3] for name in ("", "Blast")] == ["5", "0"]


def test_an_entangle_does_not_hinder_a_mental_attack():
    ring = Ring({"OMCV": 7, "attacks": [{"name": "It", "effect": "mental blast"}]}).set("ann", entangle=5)
    assert use(ring, "bob", [*total(15), 3]).lost("bob")[0] == 3


def test_all_that_an_area_attack_shows_of_each_victim_names_that_victim():
    def open_to_ann(*victims):
        ring = Ring({"attacks": [BLAST | {"area": "4 m radius"}]}, cat={}, knockback=True)
        ring.do("ann", "attack", *victims, using="Blast", faces=[*HIT, 3, 3, 3, 3, *[6, 6] * len(victims)])
        rolls = [item for item in ring.working if item.kind == "rolled" and item.by == "ann"]
        return rolls, [item for item in ring.working if item.kind == "shown" and set(item.reveals) <= {"ann"}]

    assert open_to_ann("bob") == open_to_ann("bob", "cat")


def test_one_who_obeys_a_mentalist_lists_its_own_friends_as_the_first_targets():
    ring = Ring({"attacks": [{"name": "It", "dice": "10d6", "effect": "mind control"}]}, cat={})
    assert ring.move("bob", "attack").targets == ("ann", "cat")
    use(ring, "bob", [*HIT, *[6] * 10, *MISS], obeys=True, over_ego="30")
    assert ring.move("bob", "attack").targets == ("cat", "ann")
    assert ring.book.policies["computer"].act(ring.fight, "bob").targets == ("cat",)
