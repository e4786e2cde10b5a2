"""Random evenings at a table, in every rulebook: no error, no stuck table and no leak.

Run it by hand with `python -m tests.tables.soaking 1000000`. A second number is the first seed.
"""

import sys
import tempfile
import traceback
from collections import Counter
from contextlib import suppress
from io import BytesIO
from itertools import count
from math import isclose
from pathlib import Path
from random import Random

from herotable.tables.database import open_database

if __name__ == "__main__":
    data = tempfile.TemporaryDirectory()
    open_database(Path(data.name), "herotable.web.settings")

from herotable.engine import referee, registry
from herotable.engine.asking import Decision
from herotable.engine.errors import HerotableError
from herotable.engine.game.moves import BEGIN
from herotable.engine.working import GM
from herotable.formats.maps.shipped import SHIPPED
from herotable.stories import open_story
from herotable.tables import calls, lobby, playing, stories
from herotable.tables.commands.campaign import AddToEncounter, NextEncounter, PrepareEncounter
from herotable.tables.commands.endings import FightOn
from herotable.tables.commands.fighters import AddFighters, Bring
from herotable.tables.commands.map import SetMap
from herotable.tables.commands.play import Act, ComputerMove, PlayOn, Redo, Reply
from herotable.tables.endings import is_called_off
from herotable.tables.seeing import growth
from herotable.tables.seeing.visibility import lines_for
from herotable.tables.storage import archive
from herotable.tables.table import Table
from herotable.web.access import sitter_for
from herotable.web.table.regions import Screen
from tests.conformance import games
from tests.tables.meddling import KINDS, SECRET, Meddler, own_ground

VERBS = {*KINDS, stories.NextStory.verb}
MOST_FAULTS = 25


class Evening:
    """The GM and Ann at `table`, with the dice and every choice drawn from `rng`."""

    def __init__(self, table, rng):
        self.table, self.book, self.rng, self.done = table, table.book, rng, Counter()
        table.rng = Random(rng.random())
        self.ann = table.join("Ann")
        self.meddler = Meddler(table, self.ann, rng, self.sheets)

    def sheets(self):
        return games.legal_sheets(self.book, self.book.rules(self.table.now.state.fight))

    def set_up(self):
        rng, sheet = self.rng, self.meddler.sheet
        self.do(self.ann, Bring(character=sheet()))
        self.do("gm", AddFighters(character=sheet(), party=True))
        self.do("gm", AddFighters(character=sheet(), count=rng.randint(1, 3)))
        if rng.random() < 0.5:
            self.do("gm", AddFighters(character=sheet() | {"name": SECRET}, hidden=True))
        self.do("gm", PrepareEncounter(name=SECRET))
        self.do("gm", AddToEncounter(encounter=SECRET, character=sheet()))
        for encounter in (None, SECRET):
            if self.book.map_rules and rng.random() < 0.4:
                self.do("gm", SetMap(map=rng.choice(["open", *SHIPPED]), encounter=encounter))

    def do(self, seat, command):
        self.table.do(seat, command)
        self.done[command.verb] += 1

    def go_on(self, steps):
        while self.done.total() < steps:
            now = self.table.now
            # Between fights is where time passes and points are spent.
            fighting = self.book.round(now.state.fight) and not self.book.outcome(now.state.fight)
            if self.rng.random() < (0.35 if fighting else 0.7):
                with suppress(HerotableError):  # Meddling may be refused. Play may not.
                    self.do(*self.meddler.deal())
            elif answer := self.answer():
                self.do(*answer)
            elif self.book.outcome(now.state.fight):
                self.next_fight()
            elif not fighting and self.book.refusal(now.state.fight, BEGIN):
                self.fill_the_sides()
            else:
                self.do(*self.move())
            self.look()

    def next_fight(self):
        if is_called_off(self.book, self.table.now.state.fight) and self.rng.random() < 0.5:
            return self.do("gm", FightOn())
        prepared = (encounter.name for encounter in self.table.now.state.encounters)
        return self.do("gm", NextEncounter(encounter=self.rng.choice([None, *prepared])))

    def fill_the_sides(self):
        for party in (True, False):
            self.do("gm", AddFighters(character=self.meddler.sheet(), party=party))

    def answer(self):
        """To the action's question, or else to that of a roll that takes no turn."""
        now, rng = self.table.now, self.rng
        if now.paused:
            question = now.paused.question
            seat = playing.seat_asked(self.book, now.state, now.state.pending, question)
        elif rolling := next(calls.waiting(self.book, now.state), None):
            question, seat = rolling.paused.question, rolling.seat
        else:
            return None
        if isinstance(question, Decision):
            standing = "fight" if rng.random() < 0.1 else "no"
            return seat.id, Reply(choice=rng.choice(list(question.options)), standing=standing)
        return seat.id, Reply(faces=" ".join(map(str, question.roll.throw(rng))))

    def move(self):
        book, state = self.book, self.table.now.state
        due = book.to_act(state.fight)
        assert due or not book.round(state.fight), "The fight is not over, and nobody is to act."
        if state.redo and self.rng.random() < 0.3:
            return "gm", Redo()
        if playing.computers_turn(book, state):
            return "gm", PlayOn()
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

    def look(self):
        """What each step tells the player. Now and then, the whole view, every screen, and a restart."""
        table, luck = self.table, self.rng.random()
        sees = table.seen_by(self.ann)
        assert SECRET not in repr([*lines_for(sees.seat, table.now.recent[0])]).lower()
        if luck < 0.1:
            view, handouts = sees.view, sees.scenes.handouts()
            seen = (view.fighters, view.menus, view.question, view.under_way, view.rolls, handouts)
            assert SECRET not in repr((seen, growth.of_party(sees))).lower()
            assert all(fighter.known or not (fighter.bars or fighter.stats) for fighter in view.fighters)
        if luck < 0.01:
            for seat in ("gm", self.ann, "tv"):
                drawn = Screen(sitter_for(table.tokens[seat])).regions()
                assert seat == "gm" or SECRET not in str(drawn).lower()
            assert Table(table.id, self.book).now.state == table.now.state

    def take_it_home(self):
        """An export imports as the same table, and every ledger adds up."""
        table = self.table
        copy = archive.import_table(BytesIO(b"".join(archive.export_table(table))))
        try:
            assert _contents(copy, self.ann) == _contents(table, self.ann)
        finally:
            lobby.delete(copy.id)
        for hero in growth.of_party(table.seen_by("gm")):
            assert isclose(sum(row.points for row in hero.ledger), hero.left, abs_tol=1e-6)


class StoryEvening(Evening):
    def sheets(self):
        return registry.rulebook("hero8").heroes()

    def set_up(self):
        self.do(self.ann, Bring(character=self.meddler.sheet()))

    def next_fight(self):
        if stories.tale_at(self.table).stage == "closed":
            return self.do("gm", stories.NextStory(story=open_story("first-night")))
        closing = self.rng.choice(referee.menu(self.book, self.table.now.state.fight, GM).offered)
        return self.do("gm", Act(**games.fill(closing, GM, self.rng)._asdict()))

    def quick_action(self, due):
        return None

    def fill_the_sides(self):
        self.set_up()


def _contents(table, player):
    state = table.now.state
    digests = [handout.content.picture for handout in state.handouts]
    digests += [casting.portrait for casting in state.cast.values()]
    fields = (table.book.battlefield(state.fight), *(encounter.map for encounter in state.encounters))
    drawn = {field.terrain.picture.name for field in fields if field and field.terrain.picture}
    digests += drawn & {own_ground().picture.digest}  # A shipped map's picture is not stored.
    return state, [*table.log(player)], table.recap(), [table.picture(d) for d in digests if d]


def _evening(seed):
    """HERO has the most rules, so it gets half."""
    rng, keys = Random(seed), [*games.KEYS, "story"]
    key = "hero" if seed % 2 else keys[seed // 2 % len(keys)]
    if key == "story":
        return StoryEvening(stories.start(open_story("first-night")), rng)
    book = registry.rulebook(key)
    kind = book.rules_type
    sets = games.rule_sets(book) if rng.random() < 0.5 else [kind(), *map(kind.preset, kind.presets)]
    return Evening(lobby.empty_table(book, "Soak", rng.choice(sets)), rng)


def soak(seed, steps=150):
    """Gives how many commands of each kind were carried out."""
    evening = _evening(seed)
    try:
        evening.set_up()
        evening.go_on(steps)
        evening.take_it_home()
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
            print("Never carried out:", ", ".join(sorted(VERBS - done.keys())) or "none")
            sys.exit(bool(faults))
