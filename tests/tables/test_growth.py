"""What must not grow: memory as a table is played, and what one change to a map costs to store."""

import gc
import sys
import weakref
from random import Random

from herotable.engine import caches
from herotable.engine.game.rulebook import Entrant
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.terrain import Terrain, Wall
from herotable.formats.maps.bringing import Brought
from herotable.rulebooks.hero.rulebook import RULEBOOK as HERO
from herotable.tables import lobby
from herotable.tables.commands.own_map import LayOwnMap
from tests.group import Group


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
