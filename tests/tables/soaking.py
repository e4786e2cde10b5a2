"""Random evenings at a table, in every rulebook: no error, no stuck table and no leak.

Run it by hand with `python -m tests.tables.soaking 1000000`. A second number is the first seed.
"""

import sys
import tempfile
import traceback
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

from herotable.tables.database import open_database

if __name__ == "__main__":
    data = tempfile.TemporaryDirectory()
    open_database(Path(data.name), "herotable.web.settings")

from herotable.engine import registry
from herotable.engine.asking import Decision
from herotable.engine.errors import HerotableError
from herotable.engine.working import GM
from herotable.formats.maps.shipped import SHIPPED
from herotable.tables import lobby, playing
from herotable.tables.commands.campaign import NextEncounter
from herotable.tables.commands.conditions import AddCondition
from herotable.tables.commands.fighters import AddFighters, Bring, Cast, RemoveFighter, SetSheet, SetValues
from herotable.tables.commands.map import DrawWall, PlaceFighter, SetMap
from herotable.tables.commands.play import Act, Cancel, ComputerMove, Redo, Reply, Undo
from herotable.tables.commands.seats import Say, UseDice
from herotable.tables.seeing.visibility import lines_for
from herotable.tables.table import Table
from herotable.web.access import sitter_for
from herotable.web.table.regions import Screen
from tests.conformance import games

SECRET = "lurker"
"""The name of a fighter who stays hidden, and the text of every whisper."""
MOST_FAULTS = 25


class Evening:
    def __init__(self, book, seed):
        self.book, self.rng, self.done = book, Random(seed), Counter()
        rng, rules = self.rng, self.rng.choice(_rule_sets(book, self.rng))
        self.sheets = games.legal_sheets(book, rules)
        self.table = lobby.empty_table(book, "Soak", rules)
        self.table.rng = Random(seed)
        self.ann = self.table.join("Ann")
        self.do(self.ann, Bring(character=self.sheet()))
        self.do("gm", AddFighters(character=self.sheet(), party=True))
        self.do("gm", AddFighters(character=self.sheet(), count=rng.randint(1, 3)))
        if rng.random() < 0.5:
            self.do("gm", AddFighters(character=self.sheet() | {"name": SECRET}, hidden=True))
        if book.map_rules and rng.random() < 0.4:
            self.do("gm", SetMap(map=rng.choice(["open", *SHIPPED])))

    def sheet(self):
        return self.rng.choice(self.sheets).model_dump()

    def do(self, seat, command):
        self.table.do(seat, command)
        self.done[command.verb] += 1

    def go_on(self, steps):
        while self.done.total() < steps:
            if self.book.outcome(self.table.now.state.fight):
                self.next_fight()
            elif self.book.round(self.table.now.state.fight) and self.rng.random() < 0.2:
                with suppress(HerotableError):  # Meddling may be refused. Play may not.
                    self.do(*self.meddling())
            else:
                self.do(*(self.answer() if self.table.now.paused else self.move()))
            self.look()

    def next_fight(self):
        self.do("gm", NextEncounter())
        for party in (True, False):
            self.do("gm", AddFighters(character=self.sheet(), party=party))

    def answer(self):
        now, rng = self.table.now, self.rng
        question = now.paused.question
        seat = playing.seat_asked(self.book, now.state, now.state.pending, question).id
        if isinstance(question, Decision):
            return seat, Reply(choice=rng.choice(list(question.options)))
        return seat, Reply(faces=" ".join(map(str, question.roll.throw(rng))))

    def move(self):
        book, state = self.book, self.table.now.state
        due = book.to_act(state.fight)
        assert due or not book.round(state.fight), "The fight is not over, and nobody is to act."
        if due and due[0] != GM and self.rng.random() < 0.3:
            return "gm", ComputerMove(fighter=due[0])
        action = self.quick_action(due) or games.random_action(book, state.fight, self.rng)
        return "gm", Act(**action._asdict())

    def quick_action(self, due):
        """From one kind of move, since a whole menu costs more than the step does."""
        book, rng, fight = self.book, self.rng, self.table.now.state.fight
        if not due or due[0] == GM or rng.random() < 0.15:
            return None
        for kind in rng.choices([*book.kinds.values()], k=20):
            if moves := [*kind.offer(fight, fight.fighter(due[0]))]:
                action = games.fill(rng.choice(moves), due[0], rng)
                if not book.refusal(fight, action):
                    return action
        return None

    def meddling(self):
        book, rng, fight = self.book, self.rng, self.table.now.state.fight
        who = rng.choice([f for f in book.fighters(fight) if SECRET not in f] or ["nobody"])

        def value():
            blank = rng.choice(book.values(fight, who))
            return SetValues(fighter=who, values={blank.name: games.random_value(blank, rng)})

        def wall():
            x, y = rng.uniform(0, 30), rng.uniform(0, 30)
            return DrawWall(x1=x, y1=y, x2=x + rng.uniform(1, 9), y2=y + rng.uniform(0, 9))

        by_the_gm = [
            *(Undo, Undo, Undo, Redo, Cancel, value, value, wall),
            lambda: Say(text=SECRET, to="gm"),
            lambda: AddCondition(fighter=who, name="Soaked", rounds=2),
            lambda: SetSheet(fighter=who, character=self.sheet()),
            lambda: AddFighters(character=self.sheet(), party=rng.random() < 0.5),
            lambda: RemoveFighter(fighter=who),
            lambda: Cast(fighter=who, computer=rng.choice(["", "computer"])),
            lambda: PlaceFighter(fighter=who, place=f"{rng.randint(0, 12)},{rng.randint(5, 15)}"),
            lambda: SetMap(map=rng.choice(["none", "open", *SHIPPED])),
        ]
        if rng.random() < 0.1:
            return rng.choice(["gm", self.ann]), UseDice(own=rng.random() < 0.6)
        return "gm", rng.choice(by_the_gm)()

    def look(self):
        """What each step tells the player. Now and then, the whole view, every screen, and a restart."""
        table, luck = self.table, self.rng.random()
        sees = table.seen_by(self.ann).without_idle_menus()
        assert SECRET not in repr([*lines_for(sees.seat, table.now.recent[0])]).lower()
        if luck < 0.1:
            view = sees.view
            assert SECRET not in repr((view.fighters, view.menus, view.question, view.under_way)).lower()
            assert all(fighter.known or not (fighter.bars or fighter.stats) for fighter in view.fighters)
        if luck < 0.01:
            for seat in ("gm", self.ann, "tv"):
                drawn = Screen(sitter_for(table.tokens[seat])).regions()
                assert seat == "gm" or SECRET not in str(drawn).lower()
            assert Table(table.id, self.book).now.state == table.now.state


def _rule_sets(book, rng):
    kind = book.rules_type
    return games.rule_sets(book) if rng.random() < 0.5 else [kind(), *map(kind.preset, kind.presets)]


def soak(seed, steps=150):
    """Gives how many commands of each kind were carried out. HERO has the most rules, so it gets half."""
    key = "hero" if seed % 2 else games.KEYS[seed // 2 % len(games.KEYS)]
    evening = Evening(registry.rulebook(key), seed)
    try:
        evening.go_on(steps)
    finally:
        lobby.delete(evening.table.id)
    return evening.done


if __name__ == "__main__":
    done, faults = Counter(), 0
    for seed in count(int(sys.argv[2]) if sys.argv[2:] else 0):
        try:
            done += soak(seed)
        except Exception:
            faults += 1
            print(f"Seed {seed}: {traceback.format_exc(-4)}", flush=True)
        if (over := done.total() >= int(sys.argv[1]) or faults >= MOST_FAULTS) or seed % 100 == 99:
            print(f"To seed {seed}: {done.total():,} steps, {faults} faults. {dict(done)}", flush=True)
        if over:
            sys.exit(bool(faults))
