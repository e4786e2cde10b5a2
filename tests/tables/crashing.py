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
from tests.tables.campaigning import approve, furnish, kept
from tests.tables.map_files import picture

KILLS_A_TABLE = 5


class Seat:
    """It keeps the `view` that came with the last step that the server acknowledged."""

    def __init__(self, server, token, seat="gm"):
        self.server, self.token, self.seat = server, token, seat
        self.view = self.get("view")

    def get(self, path):
        return self.server.call(self.token, path)

    def post(self, path, body):
        return self.server.call(self.token, path, body)

    def do(self, verb, **fields):
        self.view = self.post(f"commands/{verb}", {"step": self.view["step"], **fields})

    def fetch(self, path):
        return self._send("GET", path).content

    def upload(self, path, file, **fields):
        self._send("POST", path, files={"file": file}, data=fields)
        self.view = self.get("view")

    def _send(self, method, path, **body):
        url, bearer = f"{self.server.url}/api/v1/{path}", {"Authorization": f"Bearer {self.token}"}
        return self.server.http.request(method, url, headers=bearer, **body).raise_for_status()


class Game:
    """A campaign, in its prepared ambush. The GM has the computer choose each move, and does chores."""

    def __init__(self, server, book, rng):
        self.server, self.book, self.rng = server, book, rng
        self.gm = gm = Seat(server, server.call(server.key, "tables", {"rulebook": book.key})["token"])
        ticket = server.call(gm.get("tokens")["invitation"], "join", {"name": "Ann"})
        self.ann = Seat(server, ticket["token"], ticket["seat"])
        furnish(gm, self.ann)
        gm.do("next-encounter", encounter="Ambush")
        gm.do("add-fighters", character=rng.choice(book.heroes()).name, party=True)
        gm.do("act", actor="GM", move="begin")

    def step(self):
        """One step of the GM's, so that its view counts them."""
        gm, view = self.gm, self.gm.view
        due = [fighter["id"] for fighter in view["fighters"] if fighter["acting"]]
        if view["question"]:
            gm.do("answer", choice=next(iter(view["question"]["choices"]), ""))
        elif self.rng.random() < 0.4:
            self.rng.choice([*self.chores()])()
        elif due:
            gm.do("computer-move", fighter=due[0])
        else:
            gm.do("undo")

    def chores(self):
        gm, rng = self.gm, self.rng
        yield lambda: gm.do("say", text=f"Line {rng.random()}")
        yield lambda: gm.do("show-handout", handout=rng.choice(["The docks", "A letter"]))
        yield self.repaint
        if self.book.map_rules:
            x = rng.uniform(1, 20)
            yield lambda: gm.do("draw-wall", x1=x, y1=1, x2=x + 1, y2=1, encounter="Ambush")
        if self.book.builder:
            yield lambda: gm.do("award-experience", points=1)
        if any(fighter["asking"] for fighter in gm.view["fighters"]):
            yield lambda: approve(gm)
        if "fight-on" in gm.view["can"]:
            yield lambda: gm.do("fight-on")
        elif self.book.endings and not gm.view["over"]:
            yield lambda: gm.do("call-off")

    def repaint(self):
        """A picture is written with its step, or not at all."""
        fresh = picture(colour=f"#{self.rng.randrange(2**24):06x}")
        self.gm.upload("handouts", fresh, name="The docks", replaces="The docks")

    def check_its_export(self):
        made = self.server.call(self.server.key, "tables/import", self.gm.get("export"))
        copy = Seat(self.server, made["token"])
        assert (copy.view, kept(copy)) == (self.gm.view, kept(self.gm))


def crash_in_play(folder, kills, seed=0):
    """Gives how many steps were acknowledged in play."""
    rng, server, steps = Random(seed), Server(folder), 0
    books = cycle(map(registry.rulebook, sorted(registry.rulebook_keys(), key=lambda key: key != "hero")))
    try:
        for kill in range(kills):
            if not kill % KILLS_A_TABLE:
                game = Game(server, next(books), rng)
            before = _steps(game.gm.view)
            game.step()  # A new server is slow at first, and the kill should land in play.
            threading.Timer(rng.uniform(0.02, 0.3), server.process.kill).start()
            with suppress(httpx.TransportError):
                while True:
                    game.step()
            server.stop(kill=True)
            server.start()
            acknowledged, game.gm.view = game.gm.view, game.gm.get("view")
            # The step in flight may have been saved without being acknowledged.
            ahead = _steps(game.gm.view) - _steps(acknowledged)
            assert ahead in (0, 1), f"{-ahead} acknowledged steps were lost"
            assert ahead or game.gm.view == acknowledged
            shown, saved = _lines(acknowledged["log"]), _lines(game.gm.get("log?limit=1000"))
            assert any(saved[at : at + len(shown)] == shown for at in range(len(saved))), "A line was lost."
            steps += _steps(acknowledged) - before
            if kill + 1 == kills or not (kill + 1) % KILLS_A_TABLE:
                game.check_its_export()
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
