"""What a map costs: 20 HERO fighters on 60 by 60 hexes with 500 walls, against no map.

python -m benchmarks.map
"""

import asyncio
import json
import tempfile
import time
from functools import partial
from random import Random
from statistics import median
from typing import Any

from benchmarks.live_tables import PLAYERS, Table
from herotable.engine import referee, registry
from herotable.engine.drivers.sampling import Sampler
from herotable.engine.game.moves import BEGIN
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.hexes import HEX, ROW, Hex
from herotable.engine.map.terrain import Terrain, Wall
from herotable.engine.map.walls import walls_of
from tests.server import Server

HEXES, WALLS, A_SIDE = 60, 500, 10
SECONDS = 4
ATTACKS = 40
MOST_ACTIONS = 3000
BOOK = registry.rulebook("hero")


def ruins() -> Terrain:
    """Walls of 2 to 4 m, scattered evenly. The sides start 30 m apart."""
    rng, width, height, walls = Random(1), HEXES * HEX, HEXES * ROW, []
    for _ in range(WALLS):
        x, y, length = rng.uniform(0, width), rng.uniform(0, height), rng.uniform(2, 4)
        walls.append(Wall(x, y, x + length, y) if rng.random() < 0.5 else Wall(x, y, x, y + length))
    starts = (width / 2 - 15, height / 2), (width / 2 + 15, height / 2)
    return Terrain(width=width, height=height, walls=tuple(walls), starts=starts)


def set_up(terrain: Terrain | None) -> Any:
    heroes = [BOOK.heroes()[n % len(BOOK.heroes())] for n in range(A_SIDE)]
    fight = referee.set_up(BOOK, BOOK.rules_type(), [("Red", heroes), ("Blue", heroes)])
    return BOOK.with_battlefield(fight, terrain and Battlefield(terrain))


def play(fight: Any, seed: int) -> int:
    """One fight by the computer. It gives the number of actions."""
    computer, rng, action = BOOK.policies["computer"], Random(seed), BEGIN
    for actions in range(1, MOST_ACTIONS):
        fight = referee.step(BOOK, fight, action, Sampler(rng, partial(computer.decide, fight)))
        if BOOK.outcome(fight):
            return actions
        action = computer.act(fight, BOOK.to_act(fight)[0])
    raise SystemExit("A fight did not end.")


def rates(fight: Any) -> tuple[float, float]:
    """Fights and actions a second of processor time, after one fight to warm up."""
    play(fight, 0)
    fights, actions, began = 0, 0, time.process_time()
    while (spent := time.process_time() - began) < SECONDS:
        fights += 1
        actions += play(fight, fights)
    return fights / spent, actions / spent


def crowded_table(server: Server, terrain: Terrain | None) -> Table:
    """Six fighters trade punches in the middle, on six screens. The other fourteen have no Phases."""
    table = Table(server, "hero")
    do = partial(table.do, table.gm)
    extra = {"name": "Extra", "characteristics": {"SPD": 0}}
    do("add-fighters", character=extra, count=2 * A_SIDE - PLAYERS - 2)
    do("set-rules", rules={"knockback": False})
    if terrain:
        size = {"x": terrain.width / HEX, "y": terrain.height / HEX}
        lines = [[{"x": x / HEX, "y": y / HEX} for x, y in (wall[:2], wall[2:4])] for wall in terrain.walls]
        grid = {"map_origin": {"x": 0, "y": 0}, "map_size": size, "pixels_per_grid": 50}
        server.http.post(
            f"{server.url}/api/v1/map/file",
            files={"file": ("ruins.uvtt", json.dumps({"resolution": grid, "line_of_sight": lines}))},
            headers={"Authorization": f"Bearer {table.gm}"},
        ).raise_for_status()
        walls, centre = walls_of(Battlefield(terrain)), Hex.at(terrain.width / 2, terrain.height / 2)
        near = (place for radius in range(HEXES) for place in centre.ring(radius))
        middle = next(place for place in near if all(len(walls.exits(p)) == 6 for p in place.ring(1)))
        table.huddle(middle)
    return table


async def waits(table: Table) -> list[float]:
    """The milliseconds from each action to the last screen's update."""
    watchers = [asyncio.create_task(table.watch(token)) for token in table.screens]
    await table.all_updated()
    found = [1000 * await asyncio.wait_for(table.attack(), 10) for _ in range(2 * ATTACKS)]
    for watcher in watchers:
        watcher.cancel()
    return found[ATTACKS:]


def main() -> None:
    bare, mapped = set_up(None), set_up(ruins())
    for what, without, with_map in zip(("Fights", "Actions"), rates(bare), rates(mapped), strict=True):
        print(
            f"{what} a second: {without:.1f} with no map, {with_map:.1f} with one ({with_map / without:.0%})"
        )
    with tempfile.TemporaryDirectory() as data:
        server = Server(data)
        try:
            tables = [crowded_table(server, terrain) for terrain in (None, ruins())]
            without, with_map = (median(asyncio.run(waits(table))) for table in tables)
        finally:
            server.stop()
    print(f"An action to the last of six screens: {without:.0f} ms with no map, {with_map:.0f} ms with one")
    print(f"Ratio of the medians: {with_map / without:.2f} (target: under 2)")


if __name__ == "__main__":
    main()
