"""Kill the server at random moments in play, and check that no acknowledged step is lost.

Run it by hand with `python -m tests.tables.crashing 200`.
"""

import sys
import tempfile
import threading
from contextlib import suppress
from itertools import count
from random import Random

import httpx

from tests.server import Server

GIANT = {"name": "Giant", "points": 9999}


def crash_in_play(folder, kills, seed=0):
    """Gives how many steps were acknowledged."""
    rng, server = Random(seed), Server(folder)
    try:
        token = server.call(server.key, "tables", {"rulebook": "hero8"})["token"]
        view = server.call(token, "view")

        def do(verb, **fields):
            return server.call(token, f"commands/{verb}", {"step": view["step"], **fields})

        for side in ("Red", "Blue"):
            view = do("add-fighters", character=GIANT, side=side)
        view = do("act", actor="GM", move="begin", inputs={"range": 0})
        for _ in range(kills):
            threading.Timer(rng.uniform(0.02, 0.4), server.process.kill).start()
            with suppress(httpx.TransportError):
                for n in count():
                    actor = view["menus"][0]["actor"]
                    foe = next(fighter["id"] for fighter in view["fighters"] if fighter["id"] != actor)
                    attack = {"actor": actor, "move": "attack", "using": "Fists", "targets": [foe]}
                    view = do("say", text=f"Line {n}") if n % 3 == 2 else do("act", **attack)
            server.stop(kill=True)
            server.start()
            acknowledged, view = view, server.call(token, "view")
            # The step in flight may have been saved without being acknowledged.
            ahead = _steps(view) - _steps(acknowledged)
            assert ahead in (0, 1), f"{-ahead} acknowledged steps were lost"
            assert acknowledged["log"][0] in view["log"] if ahead else view == acknowledged
        return _steps(view)
    finally:
        server.stop(kill=True)


def _steps(view):
    return int(view["step"].split(".")[1])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        print(f"{sys.argv[1]} kills, {crash_in_play(data, int(sys.argv[1]))} steps, none lost")
