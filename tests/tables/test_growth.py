"""What must not grow: memory as a table is played, and what one change to a map costs to store."""

import gc
import io
import json
import sys
import weakref
from random import Random

import pytest

from herotable.engine import caches
from herotable.engine.game.rulebook import Entrant
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.terrain import Terrain, Wall
from herotable.formats.maps.bringing import Brought
from herotable.rulebooks.hero.rulebook import RULEBOOK as HERO
from herotable.tables import lobby
from herotable.tables.commands import COMMANDS
from herotable.tables.commands.map import DrawWall
from herotable.tables.commands.own_map import LayOwnMap
from herotable.tables.models import ShelvedSheet
from herotable.tables.storage import archive
from herotable.tables.table import Table
from tests.group import Group, Refused


def town(metres, walls):
    """Every tenth wall is a door."""
    rng = Random(1)
    spots = [(rng.randrange(metres - 4), rng.randrange(metres)) for _ in range(walls)]
    drawn = [Wall(x, y + 0.5, x + 4, y + 0.5, door=not n % 10) for n, (x, y) in enumerate(spots)]
    return Terrain(width=metres, height=metres, walls=drawn)


def on_a_map(terrain):
    """A flyer who can reach all of it is to act."""
    group = Group("hero")
    flyer = {"name": "Ann", "characteristics": {"DEX": 30, "FLIGHT": 200}}
    group.gm.do("add-fighters", character=flyer, party=True)
    group.gm.do("add-fighters", character={"name": "Bob"})
    group.table.do("gm", LayOwnMap(brought=Brought(terrain, None, frozenset(), "")))
    group.gm.do("act", actor="GM", move="begin")
    return group


def blocks():
    gc.collect()
    return sys.getallocatedblocks()


def test_opening_a_door_keeps_nothing_for_each_hex_in_reach():
    caches.empty()
    group, used = on_a_map(town(120, 200)), []
    for door in range(6):
        group.gm.do("set-door", wall=10 * door)
        reach = max(len(way["half"] + way["full"]) for way in group.gm.get("map")["ways"])
        if door in (1, 5):
            used.append(blocks())
    assert (used[1] - used[0]) / 4 < reach / 2


def test_a_deleted_table_leaves_nothing_of_itself_in_memory():
    group = on_a_map(town(40, 20))
    group.gm.page()
    group.gm.get("map")
    group.gm.get("map/ground")
    fight, id = group.table.now.state.fight, group.id
    held = [weakref.ref(it) for it in (group.table, fight.battlefield.terrain, fight.fighters[0].sheet)]
    del group, fight
    lobby.delete(id)
    assert [ref() for ref in held] == [None] * 3


def test_the_caches_are_emptied_by_the_request_that_finds_them_too_large(monkeypatch):
    monkeypatch.setattr(caches, "MOST_BLOCKS", 30_000)
    group, held = Group("hero"), []
    caches.empty()
    for walls in range(1000, 1020):
        fight = HERO.join(HERO.new_fight(HERO.rules_type()), Entrant("a", "A", HERO.heroes()[0], "Heroes"))
        held.append(
            weakref.ref(HERO.with_battlefield(fight, Battlefield(town(100, walls))).battlefield.terrain)
        )
        group.gm.get("view")
    assert sum(ref() is not None for ref in held) < 8


def shelved(group):
    return sum(len(json.dumps(row.fields)) for row in ShelvedSheet.objects.filter(table_id=group.id))


def terrain_of(table):
    return table.now.state.fight.battlefield.terrain


def test_a_wall_costs_the_same_to_store_on_any_map_and_after_a_restart():
    costs = []
    for walls in (50, 2000):
        group = on_a_map(town(100, walls).but(width=20, height=20))
        before = shelved(group)
        group.gm.do("draw-wall", x1=1, y1=1, x2=5, y2=1)
        group.gm.do("erase-wall", wall=7)
        Table(group.id, HERO).do("gm", DrawWall(x1=2, y1=1, x2=3, y2=1, door=True))
        costs.append(shelved(group) - before)
    assert costs[1] == pytest.approx(costs[0], rel=0.05)
    assert costs[1] < 1500


def test_every_state_of_a_redrawn_map_comes_back_by_undo_in_a_copy_of_the_table():
    group, rng = on_a_map(town(30, 20)), Random(2)
    drawn = [terrain_of(group.table)]
    for _ in range(20):
        x, y, *_ = wall = rng.choice(drawn[-1].walls)
        if rng.random() < 0.4:
            group.gm.do("erase-wall", wall=drawn[-1].walls.index(wall))
        else:
            group.gm.do("draw-wall", x1=x + 1, y1=y, x2=x + 2, y2=y, door=True)
        drawn.append(terrain_of(group.table))
    debts = [row.fields.get("debt", 0) for row in ShelvedSheet.objects.filter(table_id=group.id)]
    assert 0 < max(debts) < max(len(terrain.walls) for terrain in drawn)
    copy = archive.import_table(io.BytesIO(b"".join(archive.export_table(group.table))))
    for terrain in reversed(drawn):
        assert terrain_of(copy) == terrain
        copy.do("gm", COMMANDS["undo"]())


def test_a_map_whose_change_is_damaged_is_back_as_it_was():
    group = on_a_map(first := town(30, 20))
    group.gm.do("draw-wall", x1=1, y1=1, x2=5, y2=1)
    row = ShelvedSheet.objects.get(table_id=group.id, digest=terrain_of(group.table).digest)
    row.fields["redrawn"] = row.digest
    row.save()
    assert terrain_of(Table(group.id, HERO)) == first


@pytest.mark.parametrize("rulebook", ["hero", "openhero"])
def test_a_map_is_never_shrunk_or_filled_until_fighters_share_a_hex(rulebook):
    group = Group(rulebook)
    gm, foe = group.gm, group.table.book.opponents()[0].name
    gm.do("add-fighters", character=foe, count=12)
    gm.do("set-map")
    with pytest.raises(Refused, match="room for only 6 fighters"):
        gm.do("fit-map", width=6)
    gm.do("fit-map", width=12)
    room = terrain_of(group.table).room
    gm.do("add-fighters", character=foe, count=room - 12)
    with pytest.raises(Refused, match=f"room for only {room} fighters"):
        gm.do("add-fighters", character=foe)
    assert len({token["place"] for token in gm.get("map")["tokens"]}) == room
