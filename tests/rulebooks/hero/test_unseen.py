"""What the rules do follows from what the actor could know."""

import pytest

from herotable.engine.game.moves import Action
from herotable.engine.referee import enlist
from herotable.rulebooks.hero.rulebook import RULEBOOK as BOOK
from tests.rulebooks.hero.test_map import BLAST, HIT, arena, at, hide, lost, sheet, wall_after, where

BOMB = BLAST | {"name": "Bomb", "dice": "2d6", "area": "4 m radius"}
FADE = {"powers": [{"kind": "invisibility", "name": "Fade", "switch": "always"}]}


def blind_fight(*attacks, **places):
    ann = sheet("Ann", *attacks, DEX=30, STR=10, OCV=10)
    return arena(ann, sheet("Bob", more=FADE, DCV=0, RUNNING=12), **places)


def open_to_ann(bout):
    working = [item for item in bout.working if set(item.reveals) <= {"ann"}]
    return working, bout.fight.fighter("ann"), bout.fight.battlefield.position("ann")


def test_an_area_at_an_invisible_foe_needs_a_guessed_hex():
    bout = blind_fight(BOMB, ann=0, bob=6)
    assert "Aim at a place" in BOOK.refusal(bout.fight, Action("ann", "attack", "Bomb", ("bob",)))
    bout.do("ann", "attack", using="Bomb", place=at(5), faces=(*HIT, 3, 3))
    assert lost(bout, "bob") == (6, 2)


def test_with_no_map_an_area_at_an_invisible_foe_is_at_ocv_0():
    assert "misses" in blind_fight(BOMB).do("ann", "attack", "bob", using="Bomb", faces=(3, 3, 3)).said


@pytest.mark.parametrize("using", ["Blast", ""])
def test_a_blind_miss_is_the_same_wherever_the_foe_is(using):
    def miss(place):
        bout = blind_fight(BLAST, ann=0, bob=place, walls=[wall_after(20)])
        return open_to_ann(bout.do("ann", "attack", "bob", using=using, faces=(6, 6, 5)))

    assert miss(1) == miss(at(0, 9)) == miss(-3) == miss(16) == miss(30)


@pytest.mark.parametrize(("using", "place"), [("Blast", 30), ("", 2)])
def test_a_blind_attack_cannot_hit_what_it_cannot_reach(using, place):
    bout = blind_fight(BLAST, ann=0, bob=place, walls=[wall_after(20)])
    assert "It misses" in bout.do("ann", "attack", "bob", using=using, faces=HIT).said


def test_a_haymaker_does_not_learn_that_an_invisible_foe_has_left():
    bout = blind_fight(ann=0, bob=1).do("ann", "haymaker", "bob")
    assert "It misses" in bout.do("bob", "move", place=at(6), faces=HIT).said


def test_how_far_an_invisible_foe_moves_is_not_announced():
    def moved(hexes):
        return open_to_ann(blind_fight(ann=0, bob=9).do("ann", "pass").do("bob", "move", place=at(9 + hexes)))

    assert moved(1) == moved(3)


def test_newcomers_are_placed_as_if_the_invisible_were_not_there():
    def thugs(place):
        fight = blind_fight(ann=0, bob=place).fight
        for _ in range(6):
            fight, _ = enlist(BOOK, fight, sheet("Thug"), "b")
        assert len({position.hex for position in fight.battlefield.positions}) == 8
        return fight.battlefield.without(["bob"])

    assert thugs(3) == thugs(30) == thugs(thugs(3).position("thug").hex)


@pytest.mark.parametrize("area", ["4 m radius", "4 m radius, nonselective", "8 m radius, explosion"])
def test_a_hidden_fighter_in_an_area_is_hurt_with_none_of_the_attackers_dice(area):
    def bombed(place, faces):
        ann = sheet("Ann", BOMB | {"area": area}, DEX=30)
        bout = hide(arena(ann, sheet("Bob"), sheet("Cy"), ann=0, bob=30, cy=place), "cy")
        return bout.do("ann", "attack", using="Bomb", place=at(4), faces=faces)

    inside, outside = bombed(4, (*HIT, *HIT * ("non" in area), 3, 3)), bombed(20, HIT)
    assert open_to_ann(inside) == open_to_ann(outside)
    assert (lost(inside, "cy"), lost(outside, "cy")) == ((6, 2), (0, 0))


def test_someone_hidden_gives_way_to_knockback():
    def knocked(place):
        bout = hide(arena(None, sheet("Bob"), sheet("Cy"), ann=0, bob=2, cy=place, knockback=True), "cy")
        return bout.do("ann", "attack", "bob", using="Blast", faces=(*HIT, *[3] * 8, 3, 3, 1))

    met, clear = knocked(4), knocked(20)
    assert where(met, "bob") == where(clear, "bob") == at(4) != where(met, "cy")


@pytest.mark.parametrize(("place", "found"), [(1, True), (2, False)])
def test_a_fringe_shows_only_from_the_next_hex(place, found):
    bout = blind_fight(ann=0, bob=place).do("ann", "perceive", "bob", sense="fringe", faces=HIT)
    assert ("bob" not in BOOK.mapped.unperceived(bout.fight, "ann")) == found
