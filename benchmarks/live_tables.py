"""From an action to the last of a table's six screens: 50 tables at once, against a table alone.

python -m benchmarks.live_tables [hero8|hero] [SECONDS]
"""

import asyncio
import json
import resource
import sys
import tempfile
from contextlib import asynccontextmanager
from random import Random
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import urlencode

from herotable.engine import registry
from tests.server import Server

TABLES, PLAYERS, PAUSE = 50, 4, 3.0
CSRF = "a" * 32


def tough(rulebook, name, number, heroes):
    """In HERO, a ready-made hero with all its moves, who keeps its turn and is never asked to abort."""
    if rulebook == "hero8":
        return {"name": name, "points": 9999}
    sheet = heroes[number] if heroes else registry.rulebook("hero").heroes()[number].model_dump(mode="json")
    numbers = dict.fromkeys(("STUN", "BODY", "END", "CON"), 900) | {"SPD": 4, "DEX": 20 - number}
    return sheet | {"name": name, "minor": True, "characteristics": sheet["characteristics"] | numbers}


class Table:
    """Four players and two of the GM's villains, too tough to fall. The GM and a TV make six screens."""

    def __init__(self, server, rulebook, heroes=()):
        self.server = server
        self.gm = server.call(server.key, "tables", {"rulebook": rulebook})["token"]
        tokens = server.call(self.gm, "tokens")
        self.seats = {"ogre": self.gm, "ogre2": self.gm}
        for n in range(PLAYERS):
            token = server.call(tokens["invitation"], "join", {"name": f"P{n}"})["token"]
            self.seats[f"hero{n}"] = token
            self.do(token, "bring", character=tough(rulebook, f"Hero {n}", n, heroes))
        self.do(self.gm, "add-fighters", character=tough(rulebook, "Ogre", PLAYERS, heroes), count=2)
        self.weapon, inputs = ("Fists", {"range": 0}) if rulebook == "hero8" else ("", {})
        self.order = self.do(self.gm, "act", actor="GM", move="begin", inputs=inputs)["order"]
        self.screens = [*dict.fromkeys(self.seats.values()), tokens["tv"]]
        self.steps, self.updates = {}, asyncio.Queue()

    def do(self, token, verb, **fields):
        step = self.server.call(token, "view")["step"]
        return self.server.call(token, f"commands/{verb}", {"step": step, **fields})

    def huddle(self, middle):
        """On a map, everyone stands within reach of their foe, and stays there."""
        self.do(self.gm, "set-rules", rules={"knockback": False})
        heroes = {f"hero{n}": middle.step(-n) for n in range(PLAYERS)}
        for fighter, place in ({"ogre": middle, "ogre2": middle.step(1)} | heroes).items():
            self.do(self.gm, "place-fighter", fighter=fighter, place=str(place))

    # Bare sockets, so that the measuring takes little of the two cores.
    async def send(self, request):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port, limit=2**22)
        writer.write(request.encode())
        assert (status := await reader.readline()).split()[1] in (b"200", b"204"), status
        return reader, writer

    async def watch(self, token):
        """An update can span several HTTP chunks."""
        reader, _writer = await self.send(f"GET /s/{token}/stream HTTP/1.1\r\nHost: localhost\r\n\r\n")
        await reader.readuntil(b"\r\n\r\n")
        rest = b""
        while size := int(await reader.readline(), 16):
            *lines, rest = (rest + (await reader.readexactly(size + 2))[:-2]).split(b"\n")
            for line in lines:
                if line.startswith(b"data: ") and (step := json.loads(line[6:]).get("step")):
                    self.steps[token] = step
                    self.updates.put_nowait(token)

    async def all_updated(self):
        for _ in self.screens:
            await self.updates.get()

    async def attack(self):
        actor = self.order.pop(0)
        self.order.append(actor)
        token, foe = self.seats[actor], "hero0" if actor.startswith("ogre") else "ogre"
        form = {"do": "act", "actor": actor, "move": "attack", "using": self.weapon, "targets": foe}
        body = urlencode(form | {"step": self.steps[token]})
        started = perf_counter()
        _, writer = await self.send(
            f"POST /s/{token}/do HTTP/1.1\r\nHost: localhost\r\nCookie: herotable-csrf={CSRF}\r\n"
            f"X-CSRFToken: {CSRF}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        )
        await self.all_updated()
        writer.close()
        return perf_counter() - started

    async def play(self, pause, seconds, rng):
        await asyncio.sleep(rng.uniform(0, pause))
        waits = []
        for _ in range(int(seconds / pause)):
            waits.append(await self.attack())
            await asyncio.sleep(pause * rng.uniform(2 / 3, 4 / 3) - waits[-1])
        return waits


@asynccontextmanager
async def watching(tables):
    watchers = [asyncio.create_task(table.watch(token)) for table in tables for token in table.screens]
    for table in tables:
        await table.all_updated()
        for _ in range(30):  # A full log on every screen.
            await table.attack()
    yield
    for watcher in watchers:
        watcher.cancel()


async def evening(tables, pause, seconds):
    rng = Random(0)
    async with watching(tables):
        waits = await asyncio.gather(*(table.play(pause, seconds, rng) for table in tables))
    return [wait * 1000 for table in waits for wait in table]


def main(rulebook="hero8", seconds=45):
    seconds = int(seconds)
    with tempfile.TemporaryDirectory() as data:
        server = Server(data)
        try:
            # The lone table acts more often, to give enough samples. It is idle in between all the same.
            alone = asyncio.run(evening([Table(server, rulebook)], 0.3, seconds))
            crowd = asyncio.run(evening([Table(server, rulebook) for _ in range(TABLES)], PAUSE, seconds))
        finally:
            server.stop()
    slowest = [quantiles(waits, n=20)[-1] for waits in (alone, crowd)]
    for name, waits, p95 in zip(("1 table", f"{TABLES} tables"), (alone, crowd), slowest, strict=True):
        print(f"{name}: median {median(waits):.1f} ms, 95th percentile {p95:.1f} ms ({len(waits)} actions)")
    print(f"Ratio of 95th percentiles: {slowest[1] / slowest[0]:.2f} (target: under 2)")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    print(f"The server's peak memory: {peak:.0f} MB (target: under 300)")


if __name__ == "__main__":
    main(*sys.argv[1:])
