"""HERO on the battle map, with the worked examples of its rules."""

import pytest

from herotable.engine import saving
from herotable.engine.errors import Malformed, Refusal
from herotable.engine.game.moves import Action
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.hexes import Hex
from herotable.engine.map.terrain import Terrain, Wall
from herotable.rulebooks.hero.character.characteristics import throw_metres
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.computer import tactics
from herotable.rulebooks.hero.computer.tactics import approach
from herotable.rulebooks.hero.damage.explosion import Explosion
from herotable.rulebooks.hero.damage.falling import fall_dice
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.ground.shapes import max_range, shape_of
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.rulebook import RULEBOOK as BOOK
from tests.bout import Bout

ROW = 10
HIT, MISS = (2, 2, 2), (6, 6, 5)
BLAST = {"name": "Blast", "dice": "8d6", "ranged": True}
FADE = {"kind": "invisibility", "name": "Fade", "switch": "always"}


def at(q, r=ROW):
    return Hex(q, r)


def wall_after(q, top=0, bottom=40, **more):
    """North to south, between a hex of the row and the next."""
    x = at(q).centre[0] + 0.9
    return Wall(x, top, x, bottom, **more)


def sheet(name, *attacks, more=None, **values):
    values = {"OCV": 6, "STUN": 200, "BODY": 50, "CON": 99, "END": 50, "PD": 0, "ED": 0, "REC": 0} | values
    return Sheet.parse({"name": name, "characteristics": values, "attacks": attacks} | (more or {}))


def arena(hero=None, *others, walls=(), knockback=False, friends=(), **places):
    """Ann acts first. Bob is her foe, unless others are given."""
    hero = hero or sheet("Ann", BLAST, DEX=30, RUNNING=14)
    rules = HeroRules.choose("6e", {"knockback": knockback, "hit_locations": False})
    bout = Bout(BOOK, rules, a=[hero, *friends], b=others or [sheet("Bob")])
    if places:
        field = Battlefield(Terrain(width=100, height=40, walls=walls))
        for who, place in places.items():
            field = field.put(who, place if isinstance(place, Hex) else at(place))
        bout.fight = BOOK.with_battlefield(bout.fight, field)
    return bout.do("GM", "begin")


def where(bout, who):
    return bout.fight.battlefield.position(who).hex


def hide(bout, *who):
    bout.fight = BOOK.with_battlefield(bout.fight, bout.fight.battlefield._replace(hidden=frozenset(who)))
    return bout


def lost(bout, who):
    return 200 - bout.bar(who, "STUN"), 50 - bout.bar(who, "BODY")


@pytest.mark.parametrize(("hexes", "noncombat", "end", "halves"), [(4, 0, 1, 1), (7, 0, 2, 0), (14, 1, 2, 0)])
def test_running_14_m(hexes, noncombat, end, halves):
    bout = arena(ann=0, bob=30).do("ann", "move", place=at(hexes), noncombat=bool(noncombat))
    assert where(bout, "ann") == at(hexes)
    assert (50 - bout.bar("ann", "END"), bout.fight.fighter("ann").halves) == (end, halves)


def test_the_shaded_hexes_are_those_that_a_move_is_allowed_to():
    walls = [wall_after(1, 12, 24), wall_after(-2, cover="half")]
    bout = arena(ann=0, bob=at(0, 12), walls=walls)
    for reach in BOOK.mapped.reachable(bout.fight, "ann"):
        near = (place for radius in range(1, 9) for place in at(0).ring(radius))
        allowed = {p for p in near if not BOOK.refusal(bout.fight, Action("ann", "move", reach.using).at(p))}
        assert allowed == reach.half | reach.full
    running = BOOK.mapped.reachable(bout.fight, "ann")[0]
    assert at(2) not in running.half
    assert (at(-3) in running.half, at(-4) in running.full) == (True, True)  # Climbing costs a hex more.


def test_a_place_must_be_a_hex_on_the_map():
    with pytest.raises(Malformed, match="two whole numbers"):
        arena(ann=0, bob=9).do("ann", "move", place="north")
    with pytest.raises(Refusal, match="off the map"):
        arena(ann=0, bob=9).do("ann", "move", place="0,-1")


def test_a_close_attack_closes_a_half_move_and_no_more():
    bout = arena(ann=0, bob=5).do("ann", "attack", "bob", faces=MISS)
    assert where(bout, "ann") == at(4)
    assert bout.said.startswith("ann runs 8 m. ann attacks bob")
    with pytest.raises(Refusal, match="more than a half move"):
        arena(ann=0, bob=6).do("ann", "attack", "bob")


def test_range_and_cover_come_from_the_map():
    shot = Action("ann", "attack", "Blast", ("bob",))
    covered = arena(ann=0, bob=10, walls=[wall_after(9, cover="half")])
    assert "misses" in covered.do("ann", "attack", "bob", using="Blast", faces=(3, 3, 3)).said
    shown = {item.label: (item.op, item.value) for item in covered.working if item.kind == "shown"}
    assert (shown["Range"], shown["Cover"]) == (("−", 4), ("−", 2))
    assert BOOK.mapped.bearing(covered.fight, "bob", "ann").cover == "none"
    assert BOOK.refusal(arena(ann=0, bob=10, walls=[wall_after(4)]).fight, shot) == "A wall is in the way."
    assert not BOOK.refusal(arena(ann=0, bob=10, walls=[wall_after(4, material="glass")]).fight, shot)


def test_maximum_range():
    piercing = Attack(**BLAST, advantages=0.5)
    assert (max_range(piercing, 6), max_range(piercing, 5)) == (400, 600)
    bout = arena(sheet("Ann", BLAST | {"max_range": 10}, DEX=30), ann=0, bob=6)
    with pytest.raises(Refusal, match="range of 10 m"):
        bout.do("ann", "attack", "bob", using="Blast")


def test_a_door_is_opened_and_walked_through():
    bout = arena(ann=0, bob=3, walls=[wall_after(0, door=True, material="door")])
    assert approach(bout.fight, bout.fight.fighter("ann"), "bob") == Action("ann", "door")
    assert where(bout.do("ann", "door").do("ann", "move", place=at(2)), "ann") == at(2)


def test_a_move_through_takes_its_velocity_from_the_run_up():
    bout = arena(sheet("Ann", DEX=30, STR=20, FLIGHT=40), ann=0, bob=4)
    detail = BOOK.detail(bout.fight, Action("ann", "move_through", "", ("bob",)))
    assert detail.startswith("9d6 · OCV\N{NO-BREAK SPACE}3")
    assert where(bout.do("ann", "move_through", "bob", faces=MISS), "ann").q > 4


def test_a_move_by_finishes_its_path():
    bout = arena(ann=0, bob=3).do("ann", "move_by", "bob", place=at(2, 13), faces=MISS)
    assert where(bout, "ann") == at(2, 13)


def test_a_flyer_climbs_at_double_cost_over_walls_and_falls_when_stunned():
    flyer = sheet("Ann", DEX=30, FLIGHT=28)
    with pytest.raises(Refusal, match="too far"):
        arena(flyer, ann=0, bob=20).do("ann", "move", using="Flight", height=16)
    bout = arena(flyer, ann=0, bob=20, walls=[wall_after(1)])
    bout.do("ann", "move", using="Flight", height=12, place=at(3))
    assert BOOK.mapped.bearing(bout.fight, "ann", "bob").metres == 36
    assert "ann falls 12 m" in bout.set("ann", stunned=True, faces=[2] * 6).said
    assert lost(bout, "ann") == (12, 6)


def test_falls_and_throws():
    assert (fall_dice(12), fall_dice(50)) == (6, 15)
    assert (throw_metres(40, 100, running=True), throw_metres(40, 100)) == (48, 24)


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("radius", 3),
        ("cone", 9),
        ("line", 16),
        ("one hex", 0),
        ("8 m radius", 4),
        ('4" radius', 3),
        ("6 hexes", 6),
    ],
)
def test_the_size_of_an_area(words, size):
    assert shape_of(Attack(**BLAST, area=words, advantages=1)).size == size


@pytest.mark.parametrize(
    ("words", "hexes"), [("radius", 37), ("16 m line", 8), ("6 hexes", 6), ("6 m cone", 5)]
)
def test_an_area_is_previewed(words, hexes):
    bout = arena(sheet("Ann", BLAST | {"area": words}, DEX=30), ann=0, bob=10)
    preview = BOOK.mapped.preview(bout.fight, Action("ann", "attack", "Blast").at(at(10)))
    assert (len(preview.area), preview.inside) == (hexes, ("bob",))


def test_a_wall_shelters_from_an_area():
    bout = arena(sheet("Ann", BLAST | {"area": "8 m radius"}, DEX=30), ann=0, bob=11, walls=[wall_after(10)])
    assert BOOK.mapped.preview(bout.fight, Action("ann", "attack", "Blast").at(at(10))).inside == ()


def test_a_missed_area_scatters_and_hits_whoever_is_there():
    bomber = sheet("Ann", BLAST | {"area": "one hex"}, DEX=30)
    bout = arena(bomber, sheet("Bob"), sheet("Cy"), ann=0, bob=10, cy=13)
    bout.do("ann", "attack", "bob", using="Blast", faces=(4, 4, 5, 1, *[2] * 8))
    assert "It lands 6 m off, to the east." in bout.said
    assert (lost(bout, "bob"), lost(bout, "cy")) == ((0, 0), (16, 8))


@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize(
    ("words", "faces", "metres", "taken"),
    [
        ('explosion, 1" a die', (6, 5, 4, 3, 2, 1), 4, (10, 3)),
        ("16 m radius, explosion", (6, 6, 5, 4, 3, 3, 2, 1), 6, (13, 4)),
    ],
)
def test_an_explosion_loses_its_highest_dice(mapped, words, faces, metres, taken):
    bomber = sheet("Ann", BLAST | {"area": words, "dice": f"{len(faces)}d6"}, DEX=30)
    places = {"ann": 0, "bob": 10, "cy": 10 + metres // 2} if mapped else {}
    bout = arena(bomber, sheet("Bob"), sheet("Cy"), **places)
    targets, inputs = (["bob"], {}) if mapped else (["bob", "cy"], {"distances": f"0, {metres}"})
    bout.do("ann", "attack", *targets, using="Blast", faces=(*HIT, *faces), **inputs)
    assert (lost(bout, "bob")[0], lost(bout, "cy")) == (sum(faces), taken)


def test_the_odds_of_an_explosion_agree_with_throwing_every_way():
    roll = Explosion(Dice(3, half=True), (0, 2))
    assert roll.weights() == super(Explosion, roll).weights()


@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize(("roll", "clear"), [((3, 3, 4), True), ((3, 4, 4), False)])
def test_dex_18_dives_6_m_on_10_or_less(mapped, roll, clear):
    bomber = sheet("Ann", BLAST | {"area": "4 m radius"}, DEX=30)
    bout = arena(bomber, sheet("Bob", DEX=18), **({"ann": 0, "bob": 10} if mapped else {}))
    bout.do(
        "ann", "attack", "bob", using="Blast", choices=["yes"], faces=(*roll, *HIT, *[2] * 8 * (not clear))
    )
    assert bout.fight.fighter("bob").prone
    assert lost(bout, "bob") == ((0, 0) if clear else (16, 8))
    assert not mapped or where(bout, "bob").steps(at(10)) == 3 * clear


def bomb_near_a_ghost(*faces, choices=()):
    bomber = sheet("Ann", BLAST | {"area": "4 m radius"}, DEX=30)
    bout = arena(bomber, sheet("Bob", DEX=18, more={"powers": [FADE]}), ann=0, bob=20)
    return bout.do("ann", "attack", using="Blast", place=str(at(20)), choices=choices, faces=faces)


def test_the_invisible_dives_only_once_the_area_has_found_him():
    bout = bomb_near_a_ghost(1, 1, 1, 3, 3, 4, choices=["yes"])
    assert "The area finds bob. bob dives for cover." in bout.said
    assert lost(bout, "bob") == (0, 0)


def test_the_invisible_is_asked_nothing_about_an_area_that_goes_wide():
    bout = bomb_near_a_ghost(*MISS, 1)
    assert (bout.asked, "bob" in bout.said) == ([], False)


def test_a_blind_attack_does_not_tell_which_side_of_a_barrier_its_target_is_on():
    def shot_at(place):
        wall = {"kind": "barrier", "name": "Wall", "pd": 9, "ed": 9, "length": 10}
        ann = sheet("Ann", BLAST | {"stun_only": True}, DEX=30)
        bout = arena(
            ann,
            sheet("Bob", more={"powers": [FADE]}),
            sheet("Cy", DEX=40, more={"powers": [wall]}),
            ann=0,
            bob=place,
            cy=at(8, 12),
        )
        bout.do("cy", "attack", using="Wall", place=str(at(5)))
        bout.do("ann", "attack", "bob", using="Blast", faces=MISS)
        return bout.asked, [item.text for item in bout.working if item.kind == "told" and not item.reveals]

    assert shot_at(3) == shot_at(8)


def knocked_20_m(*faces, **more):
    bout = arena(
        sheet("Ann", BLAST | {"dice": "6d6"}, DEX=30), sheet("Bob"), sheet("Cy"), knockback=True, **more
    )
    return bout.do("ann", "attack", "bob", using="Blast", faces=(*HIT, *[6] * 6, 1, 1, *faces))


def test_knockback_in_the_open():
    assert where(knocked_20_m(*[1] * 5, ann=0, bob=2, cy=40), "bob") == at(12)


def test_knockback_breaks_a_brick_wall_and_ends_4_m_beyond():
    bout = knocked_20_m(*[1] * 8, ann=0, bob=2, cy=40, walls=[wall_after(4)])
    assert (where(bout, "bob"), lost(bout, "bob")[0]) == (at(6), 36 + 8)
    assert BOOK.mapped.bearing(bout.fight, "ann", "bob").cover == "none"
    assert saving.load(BOOK.fight_type, saving.dump(bout.fight)) == bout.fight


def test_knockback_stops_at_a_wall_that_holds():
    bout = knocked_20_m(*[1] * 10, ann=0, bob=2, cy=40, walls=[wall_after(4, material="concrete")])
    assert (where(bout, "bob"), bout.fight.battlefield.holes) == (at(4), ())


def test_knockback_into_someone_hurts_both():
    bout = knocked_20_m(*HIT, *[1] * 20, ann=0, bob=2, cy=5)
    assert (where(bout, "bob"), lost(bout, "cy")[0], bout.fight.fighter("cy").prone) == (at(4), 10, True)


def test_a_hidden_fighter_shapes_nothing_but_stops_a_move():
    def game(lurks):
        bomber = sheet("Ann", BLAST | {"area": "4 m radius"}, DEX=30)
        return hide(arena(bomber, sheet("Bob"), sheet("Cy"), ann=0, bob=4, cy=lurks), "cy")

    def shown(bout):
        acts = (
            Action("ann", "move").at(at(3)),
            Action("ann", "attack", "", ("bob",)),
            Action("ann", "attack", "Blast", ("bob",)),
        )
        asked = [
            (BOOK.refusal(bout.fight, act), BOOK.mapped.preview(bout.fight, act, {"cy"})) for act in acts
        ]
        return BOOK.mapped.reachable(bout.fight, "ann", {"cy"}), asked

    assert shown(game(2)) == shown(game(3)) == shown(game(30))
    bout = game(2).do("ann", "move", place=at(3))
    assert (where(bout, "ann"), "cy" in bout.said) == (at(1), False)


def test_darkness_stands_on_the_map_until_it_is_stopped():
    ann = sheet("Ann", DEX=30, more={"powers": [{"kind": "darkness", "name": "Murk"}]})
    bout = arena(ann, ann=0, bob=13).do("ann", "attack", using="Murk", place=at(10), faces=HIT)
    assert [(zone.kind, len(zone.hexes)) for zone in bout.fight.battlefield.zones] == [("darkness", 19)]
    assert "In Darkness" in bout.do("bob", "move", place=at(12)).card("bob").conditions
    assert "In Darkness" not in bout.do("bob", "move", place=at(14)).card("bob").conditions
    assert bout.do("ann", "stop", using="stop:Murk").fight.battlefield.zones == ()


def test_a_haymaker_misses_someone_who_has_walked_off():
    bout = arena(ann=0, bob=1).do("ann", "haymaker", "bob", weapon="")
    assert "nobody there" in bout.do("bob", "move", place=at(6)).said


def test_the_computer_walks_round_a_wall_and_keeps_its_distance():
    bout = arena(ann=0, bob=3, walls=[wall_after(1, 14, 40)])
    path = BOOK.mapped.preview(bout.fight, approach(bout.fight, bout.fight.fighter("ann"), "bob")).path
    assert min(place.r for place in path) < 8
    bout = arena(ann=3, bob=4)
    assert tactics.keep_distance(bout.fight, bout.fight.fighter("ann"), "bob").place.steps(at(4)) == 4


def test_the_computer_aims_an_area_away_from_its_friend():
    bomber = sheet("Ann", BLAST | {"area": "4 m radius"}, DEX=30)
    bout = arena(bomber, friends=[sheet("Di", DEX=20)], ann=0, di=9, bob=10)
    action = BOOK.policies["computer"].act(bout.fight, "ann")
    assert BOOK.mapped.preview(bout.fight, action).inside == ("bob",)


def test_an_attack_through_darkness_is_blind():
    ann = sheet("Ann", DEX=30, more={"powers": [{"kind": "darkness", "name": "Murk"}]})
    bout = arena(ann, sheet("Bob", BLAST, OCV=12), ann=0, bob=8)
    bout.do("ann", "attack", using="Murk", place=at(4), faces=HIT)
    assert BOOK.mapped.unperceived(bout.fight, "bob") == ["ann"]
    assert "misses" in bout.do("bob", "attack", "ann", using="Blast", faces=(4, 4, 4)).said
    assert "In Darkness" not in bout.card("ann").conditions


def test_a_barrier_blocks_the_way_until_it_is_broken():
    ann = sheet("Ann", DEX=30, more={"powers": [{"kind": "barrier", "name": "Ice", "body": 4, "length": 30}]})
    bout = arena(ann, sheet("Bob", BLAST), ann=0, bob=4).do("ann", "attack", using="Ice", place=at(1))
    assert BOOK.refusal(bout.fight, Action("bob", "move").at(at(1)))
    bout.do("bob", "attack", "ann", using="Blast", faces=(*HIT, *[6] * 8))
    assert (lost(bout, "ann"), bout.fight.battlefield.zones) == ((36, 4), ())


def test_a_wall_is_worn_down_and_opens_one_hex():
    bout = arena(None, sheet("Bob", BLAST), ann=0, bob=3, walls=[wall_after(1)])
    assert "It cracks." in bout.do("ann", "smash", place=at(3), faces=(1, *[2] * 7)).said
    assert "It gives way." in bout.do("bob", "smash", place=at(0), faces=(1, 1, *[2] * 6)).said
    assert BOOK.mapped.bearing(bout.fight, "ann", "bob").cover == "none"
    assert len([*bout.fight.battlefield.pieces(wall_after(1))]) == 2


@pytest.mark.parametrize(("lurks", "surprised"), [(-2, True), (2, False)])
def test_a_hidden_attacker_surprises_from_behind(lurks, surprised):
    bout = hide(arena(ann=at(5 + lurks), bob=5), "ann")
    assert bout.do("ann", "attack", "bob", using="Blast", faces=(6, 6, 6)).asked == ["abort"] * (
        not surprised
    )
    assert any(item.kind == "shown" and item.label == "Halved" for item in bout.working) == surprised


@pytest.mark.parametrize(("apart", "offered"), [(1, True), (2, False)])
def test_first_aid_needs_its_patient_in_reach(apart, offered):
    bout = arena(friends=[sheet("Di", DEX=5)], ann=0, di=apart, bob=9).set("di", body=-1)
    assert any(move.name == "stabilise" for move in bout.offered("ann")) == offered


def aloft(height, **values):
    """Ann flies. Cat, who acts in every Segment, keeps the fight going without her."""
    ann, cat = sheet("Ann", DEX=30, FLIGHT=20, **values), sheet("Cat", DEX=20, SPD=12)
    bout = arena(ann, sheet("Bob", SPD=1), friends=[cat], ann=0, bob=20, cat=5)
    bout.fight = BOOK.with_battlefield(bout.fight, bout.fight.battlefield.put("ann", at(0), height))
    return bout


def height_of(bout, who):
    return bout.fight.battlefield.position(who).height


def test_a_fall_of_50_m_takes_three_segments():
    bout = aloft(50).set("ann", stunned=True)
    assert "Falling" in bout.card("ann").conditions
    assert [height_of(bout.do("cat", "pass"), "ann") for _ in range(3)] == [50, 40, 20]
    bout.fight = saving.load(type(bout.fight), saving.dump(bout.fight))
    assert "ann falls 50 m" in bout.do("cat", "pass", faces=[2] * 15).said
    assert (lost(bout, "ann"), height_of(bout, "ann")) == ((30, 15), 0)


def test_a_flyer_who_recovers_pulls_out_of_a_long_fall():
    bout = aloft(200, SPD=4).set("ann", stunned=True)
    said = " ".join(bout.do("cat", "pass").said for _ in range(3))
    assert "ann pulls out of the fall" in said
    assert (height_of(bout, "ann"), bout.card("ann").conditions) == (170, ())


def test_a_long_fall_is_over_at_once_if_it_ends_the_fight():
    assert "ann falls 50 m" in aloft(50).set("cat", withdrawn=True).set("ann", stun=0, faces=[1] * 15).said


@pytest.mark.parametrize(("stunned", "place"), [(False, 10), (True, 0)])
def test_a_noncombat_teleport_takes_an_extra_phase(stunned, place):
    ann = sheet("Ann", DEX=30, SPD=3, more={"teleportation": 10})
    bout = arena(ann, ann=0, bob=20).do("ann", "move", using="Teleportation", place=at(10), noncombat=True)
    assert (where(bout, "ann"), bout.card("ann").conditions) == (at(0), ("About to teleport",))
    bout.set("ann", stunned=stunned).do("bob", "pass")
    assert (where(bout, "ann"), bout.to_act, bout.card("ann").conditions) == (at(place), ["bob"], ())


def test_a_foe_who_is_walled_in_is_marked_until_the_wall_breaks():
    ice = {"powers": [{"kind": "barrier", "name": "Ice", "pd": 0, "body": 1}]}
    bout = arena(sheet("Ann", DEX=30, more=ice), ann=0, bob=3).do(
        "ann", "attack", "bob", using="Ice", faces=HIT
    )
    assert [(zone.name, *zone.hexes) for zone in bout.fight.battlefield.zones] == [("Ice", at(3))]
    assert not bout.do("bob", "breach", "bob", faces=[3, 3]).fight.battlefield.zones


@pytest.mark.parametrize(("hexes", "goes_on"), [(1, True), (2, False)])
def test_a_constant_attack_ends_when_its_victim_is_out_of_range(hexes, goes_on):
    ray = BLAST | {"dice": "1d6", "constant": True, "max_range": 6}
    bout = arena(sheet("Ann", ray, DEX=30), ann=0, bob=2).do(
        "ann", "attack", "bob", using="Blast", faces=[*HIT, 3]
    )
    bout.do("bob", "move", place=at(2 + hexes)).do("bob", "pass", faces=[3] * goes_on)
    assert ("Under constant attack" in bout.card("bob").conditions) == goes_on


@pytest.mark.parametrize(("weight", "allowed"), [(100, True), (1600, False)])
def test_someone_heavy_cannot_be_thrown_as_far(weight, allowed):
    foes = sheet("Bob", more={"weight": weight}), sheet("Cat")
    bout = arena(sheet("Ann", DEX=30, STR=40), *foes, ann=0, bob=1, cat=8).do("ann", "take_hold", "bob")
    assert (BOOK.refusal(bout.fight, Action("ann", "throw_at", "", ("cat",))) is None) == allowed


@pytest.mark.parametrize(("telekinetic", "holds"), [(False, False), (True, True)])
def test_a_grab_ends_when_its_victim_is_put_out_of_reach(telekinetic, holds):
    bout = arena(ann=0, bob=1).do("ann", "take_hold", "bob", telekinetic=telekinetic)
    bout.fight = BOOK.with_battlefield(bout.fight, bout.fight.battlefield.put("bob", at(4)))
    assert ("Grabbed" in bout.set("bob").card("bob").conditions) == holds


def test_whoever_dives_for_cover_lets_go():
    bomb = sheet("Ann", BLAST | {"area": "one hex"}, DEX=30)
    bout = arena(bomb, friends=[sheet("Cat", DEX=5)]).do("bob", "take_hold", "cat")
    bout.do("ann", "attack", "bob", using="Blast", faces=[*HIT, 1, 1, 2], choices=["yes"])
    assert ("lands clear" in bout.said, bout.card("cat").conditions) == (True, ())


def test_an_area_is_given_in_the_tables_units():
    bout = Bout(
        BOOK, HeroRules.preset("5e"), a=[sheet("Ann", BLAST | {"area": "8 m radius"})], b=[sheet("Bob")]
    )
    assert '5" radius' in next(move.detail for move in BOOK.moves(bout.fight, "ann") if move.using == "Blast")
