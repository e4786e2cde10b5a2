from itertools import product
from random import Random

from herotable.engine import caches, referee
from herotable.engine.drivers.live import run
from herotable.engine.drivers.sampling import Sampler
from herotable.engine.game.moves import BEGIN, Action
from herotable.engine.game.rulebook import Entrant
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.hexes import Hex
from herotable.engine.map.terrain import Terrain, Wall
from herotable.lab.simulation import simulate
from herotable.rulebooks.hero.combat import diving
from herotable.rulebooks.hero.computer import Computer
from herotable.rulebooks.hero.computer.weights import Weights
from herotable.rulebooks.hero.fight.state import Stance
from herotable.rulebooks.hero.powers.mental import Influence
from herotable.rulebooks.hero.rulebook import RULEBOOK
from tests.rulebooks.hero.ring import BLAST, Ring, character

FIRE = BLAST | {"name": "Fire", "dice": "8d6", "defense": "ED"}
ROCK = BLAST | {"name": "Rock", "dice": "8d6"}


def choice(ring):
    action = RULEBOOK.policies["computer"].act(ring.fight, "ann")
    return action.move, action.using, action.targets


def test_it_attacks_the_weaker_defense():
    assert choice(Ring({"attacks": [ROCK, FIRE]}, {"PD": 25})) == ("attack", "Fire", ("bob",))
    assert choice(Ring({"attacks": [ROCK, FIRE]}, {"ED": 25})) == ("attack", "Rock", ("bob",))


def test_it_finishes_off_the_weakest_foe():
    assert choice(Ring(cat={}).set("cat", stun=5)) == ("attack", "", ("cat",))


def test_it_hits_hard_enough_to_keep_a_foe_down_while_others_fight_on():
    jab, slam = ROCK | {"name": "Jab", "dice": "2d6", "end": 0}, ROCK | {"name": "Slam", "end": 6}
    ann, stunned = {"attacks": [jab, slam], "STR": 0}, {"stun": 2, "stunned": True}
    assert choice(Ring(ann, computer_pushes="nobody").set("bob", **stunned))[:2] == ("attack", "Jab")
    crowd = Ring(ann, cat={}, computer_pushes="nobody").set("bob", **stunned)
    assert choice(crowd) == ("attack", "Slam", ("bob",))


def test_it_winds_up_when_nothing_else_gets_through():
    assert choice(Ring(bob={"PD": 22}))[0] == "haymaker"


def test_it_recovers_before_it_burns_stun():
    assert choice(Ring({"attacks": [FIRE | {"end": 10}]}, {"PD": 25}).set("ann", end=3))[0] == "recover"


def test_it_gets_up_and_reloads():
    assert choice(Ring().set("ann", prone=True))[0] == "stand"
    ring = Ring({"attacks": [FIRE | {"charges": 2, "clips": 1}]}).set("ann", **{"charges:Fire": 0})
    assert choice(ring)[:2] == ("reload", "Fire")


def test_it_falls_back_on_an_attack_that_a_spent_one_would_have_beaten():
    ring = Ring({"attacks": [FIRE | {"charges": 1}, ROCK | {"dice": "6d6"}], "STR": 0})
    assert choice(ring)[:2] == ("attack", "Fire")
    assert choice(ring.set("ann", **{"charges:Fire": 0}))[:2] == ("attack", "Rock")


def test_it_does_not_wait_for_end_that_will_never_come():
    assert choice(Ring({"attacks": [FIRE | {"end": 50}]}))[:2] == ("attack", "")
    assert choice(Ring({"attacks": [FIRE], "END": 0, "automaton": "takes no stun"}))[:2] == ("attack", "Fire")


def test_it_dodges_a_finishing_blow_only_if_someone_can_use_the_time():
    def answer(ring):
        paused = run(
            lambda ask: RULEBOOK.play(ring.fight, Action("ann", "attack", "", ("bob",)), ask), lambda _: None
        )
        return RULEBOOK.policies["computer"].decide(ring.fight, paused.question)

    assert answer(Ring(cat={}).until("ann", 3).set("bob", stun=5)) in ("dodge", "block")
    assert answer(Ring().set("bob", stun=5)) in ("dodge", "block")  # It is Segment 12.
    assert answer(Ring({"SPD": 2}).until("ann", 6).set("bob", stun=5)) in ("dodge", "block")  # He acts next.
    assert answer(Ring(cat={})) == answer(Ring().until("ann", 3).set("bob", stun=5)) == "no"


def test_it_holds_a_blow_that_would_be_blocked_until_its_foe_has_acted():
    parrier = {"OCV": 12, "PD": 20, "STUN": 60}
    ring = Ring({"STR": 60}, parrier)
    assert choice(ring)[0] == "hold"
    ring.do("ann", "hold")
    ring.do("bob", "pass")
    assert choice(ring) == ("attack", "", ("bob",))
    assert choice(Ring({"STR": 60}, parrier | {"minor": True}, mooks_abort=False)) == (
        "haymaker",
        "",
        ("bob",),
    )


def test_a_dodge_is_worth_more_if_it_will_meet_a_later_blow_too():
    weave = {"name": "Weave", "dcv": 5, "effect": "dodge"}
    fight, attack = (
        Ring({"STR": 40}, {"STR": 45, "maneuvers": [weave]}).fight,
        Action("ann", "attack", "", ("bob",)),
    )
    question = run(lambda ask: RULEBOOK.play(fight, attack, ask), lambda _: None).question
    assert Computer().decide(fight, question) == "dodge:Weave"
    assert Computer(Weights(lasting=0)).decide(fight, question) == "no"


def test_it_expects_no_abort_from_a_foe_who_could_make_none():
    parrier = {"OCV": 12, "PD": 20, "STUN": 60}
    assert choice(Ring({"STR": 60}, parrier))[0] == "hold"
    assert choice(Ring({"STR": 60}, parrier).set("bob", hampered="zero"))[0] != "hold"


def played_by(ring, who="ann"):
    return RULEBOOK.policies["computer"].act(ring.fight, who)


def test_it_attacks_the_foe_whom_it_can_hit_as_things_stand():
    assert choice(Ring(cat={}).set("bob", dcv=20))[2] == ("cat",)
    assert choice(Ring(cat={}).set("cat", dcv=20))[2] == ("bob",)
    assert choice(Ring(cat={}).set("cat", prone=True))[2] == ("cat",)


def test_it_spares_the_fallen():
    assert choice(Ring(cat={}).set("bob", stun=-1))[2] == ("cat",)


def test_it_puts_levels_where_they_help_and_then_attacks():
    levels = {"levels": [{"name": "Skill", "count": 2}], "OCV": 30, "attacks": [ROCK]}
    ring = Ring(levels, {"PD": 25})
    shift = played_by(ring)
    assert (shift.move, shift.using) == ("levels", "damage")
    ring.fight = RULEBOOK.play(ring.fight, shift, Sampler(Random(0)))
    assert played_by(ring).targets == ("bob",)


def test_it_holds_until_a_dodge_is_over():
    ring = Ring({"SPD": 2, "STR": 40}, {"SPD": 6})
    assert choice(ring)[0] == "attack"
    ring.fight = ring.fight.put(
        ring.fight.fighter("bob")._replace(stance=Stance("Dodge", dcv=3, dodging=True))
    )
    assert choice(ring)[0] == "hold"


def test_it_aborts_to_a_power_that_helps_and_then_defends_for_nothing():
    field = {"name": "Field", "pd": 10, "switch": "off"}
    ring, given = Ring({"STR": 60}, {"defenses": [field]}, cat={}), []

    def answer(decision):
        given.append(RULEBOOK.policies["computer"].decide(ring.fight, decision))
        return given[-1]

    RULEBOOK.play(ring.fight, Action("ann", "attack", "", ("bob",)), Sampler(Random(0), answer))
    assert given[:2] in (["switch:Field", "dodge"], ["switch:Field", "block"])


def test_it_does_not_wait_out_a_dodge_that_its_area_would_ignore():
    bomb = BLAST | {"dice": "12d6", "area": "4 m radius"}
    ring = Ring({"attacks": [bomb], "SPD": 2}, {"SPD": 6}).until("bob", 4)
    ring.do("bob", "dodge")
    assert ring.to_act == ["ann"]
    assert choice(ring)[2] == ("bob",)


def test_it_grabs_a_foe_whom_only_a_friend_can_hurt():
    ring = Ring({"STR": 30}, {"PD": 60, "ED": 0, "STR": 10}, cat={"attacks": [FIRE]})
    ring.set("cat", side="Heroes")
    assert choice(ring) == ("grab", "", ("bob",))


def test_under_mind_control_it_turns_on_its_friends():
    ring = Ring(cat={})
    held = Influence("Mind Control", "bob", over_ego=30, since=12, obeys=True)
    ring.fight = ring.fight.put(ring.fight.fighter("ann").gaining(held))
    assert not played_by(ring).targets
    ring.set("cat", side="Heroes")
    assert choice(ring)[2] == ("cat",)


def test_it_entangles_a_foe_whom_it_cannot_hurt_and_breaks_out_of_an_entangle():
    ring = Ring({"powers": [{"kind": "entangle", "name": "Web", "dice": "6d6"}], "OCV": 30}, {"PD": 60})
    web = played_by(ring)
    assert web.using == "Web"
    ring.fight = Sampler(Random(0)).step(RULEBOOK, ring.fight, web)
    assert played_by(ring, "bob").move == "break_out"


def test_on_a_map_it_goes_round_a_wall_before_it_attacks():
    ring = Ring({"attacks": [FIRE]})
    field = Battlefield(Terrain(width=60, height=60, walls=(Wall(20, 0, 20, 50),)))
    field = field.put("ann", Hex.at(16, 4)).put("bob", Hex.at(24, 4))
    ring.fight = RULEBOOK.with_battlefield(ring.fight, field)
    assert played_by(ring).move == "move"
    ring.fight = RULEBOOK.with_battlefield(ring.fight, field.put("bob", Hex.at(10, 4)))
    assert choice(ring) == ("attack", "Fire", ("bob",))


def test_it_walls_one_of_two_foes_in_and_a_walled_in_fighter_breaks_the_wall():
    ring = Ring({"powers": [{"kind": "barrier", "name": "Cage"}], "OCV": 30}, {"PD": 60}, cat={"PD": 60})
    cage = played_by(ring)
    assert cage.using == "Cage"
    ring.fight = Sampler(Random(0)).step(RULEBOOK, ring.fight, cage)
    caged = ring.until(cage.targets[0], 12)
    assert played_by(caged, cage.targets[0]).move == "breach"


FADE = {"kind": "desolidification", "name": "Fade"}


def test_it_turns_desolid_to_recover_while_a_friend_fights_on_and_then_solid_again():
    ring = Ring({"powers": [FADE]}, cat={}).set("ann", stun=3)
    assert choice(ring)[0] != "switch"
    ring.set("cat", side=ring.fight.fighter("ann").side)
    assert choice(ring)[:2] == ("switch", "Fade")
    assert choice(ring.do("ann", "switch", using="Fade"))[0] == "recover"
    assert choice(ring.set("ann", stun=ring.fight.fighter("ann").values["STUN"]))[:2] == ("switch", "Fade")


def test_it_wastes_no_attack_on_the_desolid():
    ghost = {"powers": [FADE | {"switch": "on"}]}
    assert choice(Ring(bob=ghost, cat={}).set("bob", stun=1))[2] == ("cat",)
    ring = Ring(bob=ghost)
    assert choice(ring)[0] == "hold"
    assert choice(ring.do("ann", "hold").do("bob", "pass"))[0] == "recover"


def test_a_ghost_fights_desolid_only_with_its_best_attack():
    def first_move(dice):
        touch = ROCK | {"name": "Touch", "dice": dice, "affects_physical": True}
        return choice(Ring({"powers": [FADE], "attacks": [ROCK, touch]}))[:2]

    assert (first_move("8d6"), first_move("2d6")) == (("switch", "Fade"), ("attack", "Rock"))


def test_a_ghost_does_not_hide_from_a_foe_who_can_hurt_it_all_the_same():
    def first_move(foe):
        ring = Ring({"powers": [FADE]}, foe, cat={}).set("ann", stun=3).set("cat", side="Heroes")
        return choice(ring)[0]

    thought = {"name": "Thought", "effect": "mental blast", "dice": "4d6"}
    assert first_move({}) == "switch" != first_move({"attacks": [thought], "OMCV": 9})


def test_it_dives_from_an_area_only_if_it_is_nimble_enough():
    def answer(dex):
        ring = Ring({"attacks": [ROCK | {"area": "2m radius"}], "DEX": 60}, {"DEX": dex, "CON": 10}, cat={})
        shot = Action("ann", "attack", "Rock", ("bob",))
        asked = []
        RULEBOOK.play(ring.fight, shot, Sampler(Random(1), lambda question: asked.append(question) or "no"))
        return RULEBOOK.policies["computer"].decide(ring.fight, asked[0])

    assert (answer(30), answer(0)) == ("yes", "no")


def test_it_answers_for_a_duplicate_who_was_made_just_before_a_wind_up_lands():
    twin = {"powers": [{"kind": "duplication", "name": "Split"}], "STR": 0, "RUNNING": 40, "DEX": 19}
    ring = Ring({"attacks": [ROCK | {"area": "4m radius", "dice": "12d6"}], "PD": 90}, twin)
    field = Battlefield(Terrain(width=60, height=60)).put("ann", Hex(0, 8)).put("bob", Hex(10, 8))
    ring.fight = RULEBOOK.with_battlefield(ring.fight, field)
    ring.do("ann", "haymaker", "bob", weapon="Rock")
    fight = ring.fight.put(ring.fight.fighter("bob")._replace(halves=1))
    assert Computer().act(fight, "bob").move == "duplicate"
    marks = simulate(RULEBOOK, fight, fights=5, max_rounds=2).marks
    assert marks[diving.NAME, "bob2"] == 5


def test_it_switches_a_boost_on_while_it_has_the_end():
    ring = Ring(
        {"boosts": [{"name": "Blur", "characteristic": "DCV", "amount": 2, "switch": "off", "end": 3}]}
    )
    assert choice(ring)[:2] == ("switch", "Blur")
    assert choice(ring.do("ann", "switch", using="Blur"))[0] != "switch"
    assert choice(ring.set("ann", end=2))[:2] == ("switch", "Blur")


def test_it_lays_a_naked_advantage_on_an_attack_that_gains_by_it():
    spin = {"kind": "naked advantage", "name": "Spin", "armor_piercing": True}
    assert choice(Ring({"attacks": [ROCK], "powers": [spin]}, {"PD": 25}))[:2] == ("advantage", "Spin")


def pushes(ring):
    return bool(played_by(ring).inputs.get("push"))


def test_it_pushes_while_it_has_the_end_and_a_mook_never_does():
    tough = {"PD": 22, "SPD": 12}
    assert pushes(Ring({"attacks": [ROCK], "END": 90}, tough))
    assert not pushes(Ring({"attacks": [ROCK], "END": 90}, {"PD": 10}).set("ann", end=6))
    assert not pushes(Ring({"attacks": [ROCK], "END": 90, "minor": True}, tough))


def test_it_winds_up_at_nobody_whom_a_friend_is_about_to_put_out():
    def moves(friend):
        ring = Ring(bob={"PD": 26, "ED": 0, "SPD": 1}, cat=friend, begin=False).set("cat", side="Heroes")
        return choice(ring.do("GM", "begin").set("bob", stun=6))[0]

    assert moves({"STR": 0}) == "haymaker"
    assert moves({"attacks": [FIRE], "OCV": 30}) != "haymaker"


def test_it_leaves_a_foe_to_the_friend_who_has_wound_up_at_it():
    ring = Ring(bob={"DEX": 5}, cat={}, begin=False)
    ring.fight = RULEBOOK.join(ring.fight, Entrant("di", "Di", character("Di", DEX=30, OCV=30), "Heroes"))
    ring.do("GM", "begin").set("bob", stun=2)
    before = ring.fight
    assert choice(ring.do("di", "pass"))[2] == ("bob",)
    ring.fight = before
    assert choice(ring.do("di", "haymaker", "bob"))[2] == ("cat",)


def test_it_answers_a_wind_up_that_it_could_not_shrug_off():
    ring = Ring({"STR": 60, "OCV": 9, "PD": 25}, {"STR": 30, "STUN": 80, "PD": 20})
    ring.set("ann", stun=40).do("ann", "haymaker", "bob")
    assert played_by(ring, "bob").move == "grab"


def test_it_shoots_a_damage_shield_rather_than_touch_it():
    ann = {"attacks": [ROCK | {"dice": "6d6"}], "STR": 40}
    thorns = {"powers": [{"kind": "damage shield", "name": "Thorns", "dice": "6d6"}], "SPD": 12}
    assert "Rock" not in str(played_by(Ring(ann, {"SPD": 12})))
    assert "Rock" in str(played_by(Ring(ann, thorns)))


def test_it_heals_no_friend_who_obeys_a_foe():
    medic = {"powers": [{"kind": "healing", "name": "Mend", "dice": "8d6", "simplified": True}], "STR": 0}
    ring = Ring(medic, {"PD": 30}, cat={}).set("cat", side="Heroes", stun=5)
    assert choice(ring) == ("attack", "Mend", ("cat",))
    held = Influence("Mind Control", "bob", over_ego=30, since=12, obeys=True)
    ring.fight = ring.fight.put(ring.fight.fighter("cat").gaining(held))
    assert "cat" not in choice(ring)[2]


def test_it_lays_an_area_on_a_crowd_and_shoots_one_who_stands_alone():
    burst = FIRE | {"name": "Burst", "dice": "6d6", "area": "8 m radius"}
    ann, mook = character("Ann", DEX=30, attacks=[FIRE, burst]), character("Mook", DCV=3, SPD=12, minor=True)
    for count, field in product((1, 8), (None, Battlefield(Terrain()))):
        fight = referee.set_up(RULEBOOK, RULEBOOK.rules_type(), [("A", [ann]), ("B", [mook] * count)])
        fight = Sampler(Random(0)).step(RULEBOOK, RULEBOOK.with_battlefield(fight, field), BEGIN)
        while (action := RULEBOOK.policies["computer"].act(fight, "ann")).move == "move":
            fight = RULEBOOK.play(fight, action, Sampler(Random(0)))
        assert ("Burst" in str(action)) == (count == 8)


def test_the_trained_coordinate_with_a_friend_who_acts_next():
    trained = {"skills": [{"name": "Teamwork", "characteristic": "DEX"}], "minor": True}
    for friend in (trained, {}):
        ring = Ring(trained, {"DEX": 5, "SPD": 12}, cat=friend).set("cat", side="Heroes")
        assert bool(played_by(ring).inputs.get("coordinate")) == bool(friend)


def test_it_makes_one_presence_attack_if_that_may_daunt_someone():
    assert choice(Ring())[0] != "presence"
    ring = Ring({"PRE": 40}, cat={})
    assert choice(ring) == ("presence", "", ("bob", "cat"))
    ring.fight = RULEBOOK.play(ring.fight, played_by(ring), Sampler(Random(0)))
    assert choice(ring)[0] != "presence"


def test_it_makes_room_in_a_framework_for_a_far_better_attack():
    def steps(framework, **more):
        slots = [BLAST | {"framework": "Kit"}, FIRE | {"framework": "Kit"}]
        ring = Ring(
            {"frameworks": [{"name": "Kit", "points": 40} | framework], "attacks": slots} | more, {"PD": 30}
        )
        first = played_by(ring)
        ring.do("ann", first.move, using=first.using)
        return first[1:3], "Fire" in str(played_by(ring.until("ann", 3) if framework else ring))

    assert steps({"kind": "pool", "takes_a_phase": True}) == (("reallocate", "slot:Fire"), True)
    field = {"name": "Field", "pd": 5, "switch": "on", "framework": "Kit"}
    assert steps({}, defenses=[field]) == (("switch", "Field"), True)


def test_a_brick_lifts_a_car_to_hit_a_foe_who_is_too_nimble_for_its_fists():
    assert choice(Ring({"STR": 60}, {"DCV": 3}).do("GM", "add_thing", kind="car"))[0] != "lift"
    ring = Ring({"STR": 60}, {"DCV": 13}).do("GM", "add_thing", kind="car")
    lift = played_by(ring)
    assert lift.move == "lift"
    assert choice(ring.do("ann", "lift", using=lift.using)) == ("swing", "car", ("bob",))


def test_the_gm_sets_who_pushes():
    ann, tough = {"attacks": [ROCK], "END": 90}, {"PD": 22, "SPD": 12}
    assert pushes(Ring(ann | {"minor": True}, tough, computer_pushes="everyone"))
    assert not pushes(Ring(ann, tough, computer_pushes="nobody"))


def test_the_last_of_a_beaten_side_of_mooks_gives_up():
    def gives_up(minor=True, friend_stun=-20, **options):
        ring = Ring({"minor": minor}, {"STR": 60, "PD": 20, "STUN": 80}, cat={"minor": True}, **options)
        action = played_by(ring.set("cat", side="Heroes", stun=friend_stun))
        return action.move == "give_up" and ring.do("ann", "give_up").conditions("ann") == {"Surrendered"}

    assert gives_up()
    assert gives_up(minor=False, computer_gives_up="everyone")
    assert not gives_up(minor=False)
    assert not gives_up(friend_stun=40)
    assert not gives_up(computer_gives_up="nobody")


def test_what_it_remembers_of_other_fights_changes_no_choice():
    teams = ("Bollard", "Paper Crane", "Tripwire"), ("The Lodger", "Black Ice", "Afterimage", "Agent")
    sides = [(names[0], [referee.character(RULEBOOK, name) for name in names]) for names in teams]
    start, computer = referee.set_up(RULEBOOK, RULEBOOK.rules_type(), sides), RULEBOOK.policies["computer"]
    seen = []
    for seed in range(6):
        ask = Sampler(Random(seed))
        fight = ask.step(RULEBOOK, start, BEGIN)
        while RULEBOOK.to_act(fight) and RULEBOOK.round(fight) < 5:
            seen.append((fight, computer.act(fight, fight.acting)))
            fight = ask.step(RULEBOOK, *seen[-1])
    caches.empty()
    assert [(fight, computer.act(fight, fight.acting)) for fight, _ in reversed(seen)] == seen[::-1]
