"""The server's CPU time for an action at a HERO table with six screens, against another checkout's.

    git worktree add ../release 2125fc8
    python -m benchmarks.action_cpu ../release

Both servers run at once, each with its own ready-made heroes, and take turns. It needs Linux's /proc.
"""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.live_tables import Table, watching
from herotable.engine.map.hexes import Hex
from herotable.formats.maps.shipped import shipped
from tests.server import Server

TURNS, ACTIONS = 10, 12
HEROES = """
from herotable.engine.registry import rulebook
for hero in rulebook("hero").heroes(): print(hero.model_dump_json())
"""


def cpu_ms(server: Server) -> float:
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().split()[13:15]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def table_at(server: Server, heroes: list[object], on_a_map: bool) -> Table:
    table = Table(server, "hero", heroes)
    if on_a_map:
        table.do(table.gm, "set-map", map="street")
        table.huddle(Hex.at(shipped("street").width / 2, shipped("street").height / 2))
    return table


async def costs(tables: list[Table]) -> list[float]:
    async with watching(tables):
        before = [cpu_ms(table.server) for table in tables]
        for table in tables * TURNS:
            for _ in range(ACTIONS):
                await table.attack()
        return [(cpu_ms(t.server) - was) / (TURNS * ACTIONS) for t, was in zip(tables, before, strict=True)]


def main(other: Path) -> None:
    with ExitStack() as stack:
        served = []
        for checkout in (other, Path(__file__).parents[1]):
            with patch.dict(os.environ, PYTHONPATH=str(checkout.absolute() / "src")):
                heroes = subprocess.check_output([sys.executable, "-c", HEROES], text=True).splitlines()
                server = Server(stack.enter_context(TemporaryDirectory()))
            stack.callback(server.stop)
            served.append((server, [*map(json.loads, heroes)]))
        for name, on_a_map in (("No map", False), ("On a map", True)):
            old, new = asyncio.run(costs([table_at(server, heroes, on_a_map) for server, heroes in served]))
            print(f"{name}: {old:.1f} ms in the other checkout, {new:.1f} ms in this ({new / old:.2f} times)")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if sys.argv[1:] else sys.exit(__doc__)
