"""Kill the server at random moments in play, and check that no acknowledged step is lost.

Run it by hand with `python -m tests.tables.crashing 200`. A second number is the seed.
"""

import sys
import tempfile
import threading
from contextlib import suppress
from itertools import cycle
from random import Random

import httpx

from herotable.engine import registry
from tests.server import Server

KILLS_A_TABLE = 5


class Game:
    """Ready-made fighters on a map, where there are maps. The GM has the computer choose each move."""

    def __init__(self, server, book, rng):
        self.server, self.rng = server, rng
        self.token = server.call(server.key, "tables", {"rulebook": book.key})["token"]
        self.view = server.call(self.token, "view")
        for side in ("Red", "Blue", "Red", "Blue"):
            self.do("add-fighters", character=rng.choice(book.heroes()).name, side=side)
        if book.map_rules:
            self.do("set-map", map="street")
        self.do("act", actor="GM", move="begin")

    def do(self, verb, **fields):
        self.view = self.server.call(self.token, f"commands/{verb}", {"step": self.view["step"], **fields})

    def step(self):
        view = self.view
        due = [fighter["id"] for fighter in view["fighters"] if fighter["acting"]]
        if view["question"]:
            self.do("answer", choice=next(iter(view["question"]["choices"]), ""))
        elif self.rng.random() < 0.2:
            self.do("say", text=f"Line {self.rng.random()}")
        elif due:
            self.do("computer-move", fighter=due[0])
        else:
            self.do("undo")


def crash_in_play(folder, kills, seed=0):
    """Gives how many steps were acknowledged in play."""
    rng, server, steps = Random(seed), Server(folder), 0
    books = cycle(map(registry.rulebook, sorted(registry.rulebook_keys(), key=lambda key: key != "hero")))
    try:
        for kill in range(kills):
            if not kill % KILLS_A_TABLE:
                game = Game(server, next(books), rng)
            before = _steps(game.view)
            game.step()  # A new server is slow at first, and the kill should land in play.
            threading.Timer(rng.uniform(0.02, 0.3), server.process.kill).start()
            with suppress(httpx.TransportError):
                while True:
                    game.step()
            server.stop(kill=True)
            server.start()
            acknowledged, game.view = game.view, server.call(game.token, "view")
            # The step in flight may have been saved without being acknowledged.
            ahead = _steps(game.view) - _steps(acknowledged)
            assert ahead in (0, 1), f"{-ahead} acknowledged steps were lost"
            assert ahead or game.view == acknowledged
            shown, kept = _lines(acknowledged["log"]), _lines(server.call(game.token, "log?limit=1000"))
            assert any(kept[at : at + len(shown)] == shown for at in range(len(kept))), "A line was lost."
            steps += _steps(acknowledged) - before
        return steps
    finally:
        server.stop(kill=True)


def _lines(log):
    """Without the marks, which the step in flight changes if it is an undo."""
    return [(line["text"], line["working"]) for line in log]


def _steps(view):
    return int(view["step"].split(".")[1])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        print(f"{sys.argv[1]} kills, {crash_in_play(data, *map(int, sys.argv[1:]))} steps, none lost")
