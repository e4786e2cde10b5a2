"""All that people do at a table besides playing their turns, at random. Any of it may be refused."""

from functools import cache
from typing import get_args

from herotable.engine import referee
from herotable.engine.errors import Refusal
from herotable.engine.game.builder import Choice, Link, Stepper
from herotable.engine.map.terrain import Cover, Material, ThingKind
from herotable.engine.working import GM
from herotable.formats import figures, pictures
from herotable.formats.maps.bringing import bring
from herotable.formats.maps.shipped import SHIPPED
from herotable.tables import points
from herotable.tables.commands import COMMANDS, handouts, own_map, rebalance
from herotable.tables.state import Habits
from tests.conformance import games
from tests.tables.map_files import picture, portal, text, uvtt

SECRET = "lurker"
"""The name of whatever stays hidden, be it fighter, encounter or handout, and the text of every whisper."""
AWKWARD = "{0} <b>text</b>"
KINDS = COMMANDS | {
    kind.verb: kind for kind in (own_map.LayOwnMap, rebalance.RebalanceFight, rebalance.RebalanceEncounter)
}
MEDDLINGS = []


def sends(*verbs, times=1):
    """Marks a method that gives a seat and a command's fields. With several verbs, it serves them all."""

    def mark(method):
        MEDDLINGS.extend((verb, method) for verb in verbs * times)
        return method

    return mark


@cache
def own_ground():
    return bring(uvtt([(1, 1), (6, 1), (6, 4)], portals=[portal((6, 4), (6, 5))], image=text(picture())))


@cache
def pasted(book, sheet):
    if not (book.write_ups and book.write_ups.can_write(sheet)):
        return sheet
    return book.write_ups.read(book.write_ups.write(sheet)).sheet


class Meddler:
    """It deals from a shuffled pack, so that every command comes up. `ann` is a player's seat."""

    def __init__(self, table, ann, rng, sheets):
        self.table, self.book, self.ann, self.rng, self.sheets = table, table.book, ann, rng, sheets
        self.pack = []

    def deal(self):
        self.pack = self.pack or self.rng.sample(MEDDLINGS, len(MEDDLINGS))
        verb, method = self.pack.pop()
        seat, fields = method(self)
        return seat, (handouts.PrepareWithPicture if "picture" in fields else KINDS[verb])(**fields)

    # What there is to choose from

    @property
    def state(self):
        return self.table.now.state

    def one_of(self, choices):
        if not (choices := list(choices)):
            raise Refusal("There is none.")
        return self.rng.choice(choices)

    def maybe(self, chance=0.5):
        return self.rng.random() < chance

    def anyone(self):
        return self.one_of(self.book.fighters(self.state.fight))

    def in_sight(self):
        return self.one_of(f for f in self.book.fighters(self.state.fight) if SECRET not in f)

    def seat_and_fighter(self, among=None):
        """A fighter's own seat or the GM's, and the id by which that seat knows it."""
        who = self.one_of(among) if among is not None else self.anyone()
        seat = self.state.cast[who].seat if self.maybe(0.8) else "gm"
        return seat, self.table.seen_by(seat).sight.id_of(who), who

    def players_own(self):
        return [f for f in self.book.fighters(self.state.fight) if self.state.cast[f].seat != "gm"]

    def sheet(self):
        sheet = self.rng.choice(self.sheets())
        return (pasted(self.book, sheet) if self.maybe(0.15) else sheet).model_dump()

    def rebuilt(self, sheet):
        """After some taps in the builder."""
        builder, rules, rng = self.book.builder, self.book.rules(self.state.fight), self.rng
        work, at = builder.opened(sheet), ""
        for _ in range(rng.randint(2, 8)):
            screen = builder.screen(work, rules, at)
            control = self.one_of(screen.tabs if screen.tabs and self.maybe(0.4) else screen.controls())
            if isinstance(control, Link):
                at = control.name
                continue
            given = control.choices if isinstance(control, Choice) else ("true", "false", AWKWARD)
            edited = control.use(self.one_of(("up", "up", "down") if isinstance(control, Stepper) else given))
            work, at = edited.work, screen.at if edited.at is None else edited.at
        return builder.finished(work, sheet)

    def place(self):
        return f"{self.rng.randint(0, 12)},{self.rng.randint(5, 15)}"

    def filled(self, blanks):
        return {blank.name: games.random_value(blank, self.rng) for blank in blanks if self.maybe(0.3)}

    def encounter(self):
        return self.one_of(self.state.encounters)

    def on_a_map(self, **fields):
        """The table's or an encounter's."""
        return "gm", fields | ({"encounter": self.encounter().name} if self.maybe(0.3) else {})

    def field(self):
        return self.one_of(filter(None, [self.book.battlefield(self.state.fight)]))

    def handout(self):
        return self.one_of(h.content.name for h in self.state.handouts if SECRET not in h.content.name)

    # Play

    @sends("undo", times=6)
    @sends("redo", "cancel", "put-back", "call-off", "fight-on", "play-on")
    def bare(self):
        return "gm", {}

    @sends("act", times=4)
    def gms_own_move(self):
        """Such as time passing, a rest, a hazard or a new thing."""
        move = self.one_of(referee.menu(self.book, self.state.fight, GM).offered)
        return "gm", games.fill(move, GM, self.rng)._asdict()

    @sends("give-up")
    def give_up(self):
        seat, id, _ = self.seat_and_fighter()
        return seat, {"fighter": id, "how": self.one_of(["surrender", "flee"]), "side": self.maybe(0.2)}

    @sends("play-through", times=3)
    def play_through(self):
        seat, id, _ = self.seat_and_fighter({*self.book.to_act(self.state.fight)[:1]} - {GM})
        return seat, {"fighter": id}

    @sends("vote", times=3)
    def vote(self):
        return self.ann, {"choice": self.rng.randint(1, 2)}

    @sends("set-reactions")
    def set_reactions(self):
        seat, id, _ = self.seat_and_fighter()
        return seat, {"fighters": [id], "computer": self.maybe(), "alike": self.maybe()}

    @sends("ask-again")
    def ask_again(self):
        who = self.anyone()
        return "gm", {"fighter": who, "prompt": self.one_of(self.state.habits.get(who, Habits()).standing)}

    @sends("set-rules")
    def set_rules(self):
        return "gm", {"rules": self.one_of(games.rule_sets(self.book)).model_dump()}

    # Fighters

    @sends("add-fighters")
    def add_fighters(self):
        return "gm", {"character": self.sheet(), "party": self.maybe()}

    @sends("bring")
    def bring(self):
        return self.ann, {"character": self.sheet()}

    @sends("remove-fighter")
    def remove_fighter(self):
        return "gm", {"fighter": self.anyone()}

    @sends("claim")
    def claim(self):
        view = self.table.seen_by(self.ann).glance
        return self.ann, {"fighter": self.one_of(f.id for f in view.fighters if f.claimable)}

    @sends("give-back")
    def give_back(self):
        seat, id, _ = self.seat_and_fighter(self.players_own())
        return seat, {"fighter": id}

    @sends("cast", times=2)
    def cast(self):
        switch = self.one_of(["hidden", "secret_numbers", "secret_rolls", "accept", "party"])
        change = {switch: self.maybe()} if self.maybe() else {"computer": self.one_of(["", "computer"])}
        return "gm", {"fighter": self.in_sight(), **change}

    @sends("set-values", times=3)
    def set_values(self):
        blank = self.one_of(self.book.values(self.state.fight, who := self.anyone()))
        return "gm", {"fighter": who, "values": {blank.name: games.random_value(blank, self.rng)}}

    @sends("set-sheet")
    def set_sheet(self):
        return "gm", {"fighter": self.in_sight(), "character": self.sheet(), "imported": self.maybe()}

    @sends("add-condition")
    def add_condition(self):
        return "gm", {"fighter": self.anyone(), "name": "Soaked", "rounds": self.one_of([2, None])}

    @sends("remove-condition")
    def remove_condition(self):
        return "gm", {"fighter": self.one_of(self.state.conditions), "name": "Soaked"}

    @sends("set-portrait")
    def set_portrait(self):
        seat, id, _ = self.seat_and_fighter()
        return seat, {"fighter": id, "portrait": self.one_of(["", text(picture())]), "alike": self.maybe()}

    @sends("set-figure")
    def set_figure(self):
        parts = {"head": figures.HEADS, "suit": figures.CLOTH, "cloak": figures.CLOTH, "skin": figures.SKINS}
        return "gm", {"fighter": self.anyone(), **{part: self.one_of(its) for part, its in parts.items()}}

    @sends("rebalance-fight")
    def rebalance_fight(self):
        sheet = self.book.sheet(self.state.fight, who := self.in_sight())
        return "gm", {"groups": [self.regrouped(sheet, 1) | {"fighters": [who]}]}

    def regrouped(self, sheet, were):
        character = self.sheet() | {"name": sheet.name}
        return {"was": sheet.digest, "were": were, "character": character, "count": self.rng.randint(0, 2)}

    # Builds and experience

    @sends("set-sheet", times=3)
    def spend_points(self):
        seat, id, who = self.seat_and_fighter(self.players_own() if self.book.builder else ())
        return seat, {
            "fighter": id,
            "character": self.rebuilt(self.book.sheet(self.state.fight, who)).model_dump(),
        }

    @sends("award-experience")
    def award_experience(self):
        fighter = self.anyone() if self.maybe() else ""
        return "gm", {"points": self.rng.randint(-2, 9), "reason": AWKWARD, "fighter": fighter}

    def asking(self):
        here = self.book.fighters(self.state.fight)
        return [who for who in here if points.waiting(self.book, self.state, who)]

    @sends("approve-change", times=2)
    def approve_change(self):
        return "gm", {
            "fighter": (who := self.one_of(self.asking())),
            "proposal": points.id_of(self.state, who),
        }

    @sends("decline-change")
    def decline_change(self):
        seat, id, _ = self.seat_and_fighter(self.asking())
        return seat, {"fighter": id}

    # Rolls, handouts and talk

    def check(self, who):
        return self.one_of(self.book.checks.offer(self.state.fight, who) if self.book.checks else ())

    @sends("ask-roll", times=3)
    def ask_roll(self):
        check, targets = self.check(who := self.anyone()), [] if self.maybe() else [who, self.anyone()]
        terms = self.filled(self.book.checks.terms(self.state.fight))
        return "gm", {"check": check.name, "targets": targets, "terms": terms, "secret": self.maybe(0.2)}

    @sends("make-roll", times=3)
    def make_roll(self):
        seat, id, who = self.seat_and_fighter(self.players_own() or None)
        check = self.check(who)
        if asked := [
            c.check for c in self.state.calls for a in c.attempts if a.fighter == who and not a.verdict
        ]:
            return seat, {"fighter": id, "check": asked[0]}
        return seat, {"fighter": id, "check": check.name, "inputs": self.filled(check.inputs)}

    @sends("roll-the-rest", "close-roll")
    def on_a_call(self):
        return "gm", {"roll": self.one_of(self.state.calls).id}

    @sends("prepare-handout", times=3)
    def prepare_handout(self):
        name = self.one_of(["Letter", AWKWARD, SECRET])
        fields = {"name": name, "text": f"{name}\r\n{self.rng.random()}"}
        if any(handout.content.name == name for handout in self.state.handouts):
            fields["replaces"] = name
        if self.maybe():
            fields["picture"] = pictures.backdrop(picture(colour=self.one_of(["red", "green"])))
        return "gm", fields

    @sends("show-handout", times=2)
    def show_handout(self):
        return "gm", {"handout": self.handout(), "to": self.one_of(["", self.ann, "tv"])}

    @sends("set-scene", "take-back", "drop-handout")
    def on_a_handout(self):
        return "gm", {"handout": self.handout()}

    @sends("put-away")
    def put_away(self):
        return self.one_of(["gm", self.ann]), {}

    @sends("keep-recap")
    def keep_recap(self):
        return "gm", {"text": self.table.recap() or AWKWARD}

    @sends("write-journal")
    def write_journal(self):
        return self.ann, {"text": AWKWARD}

    @sends("say")
    def say(self):
        return "gm", {"text": SECRET, "to": "gm"}

    @sends("roll")
    def roll(self):
        return self.ann, {"dice": self.one_of(["3d6", "2d6+1", "2d6k"]), "to": self.one_of(["", "gm"])}

    @sends("use-dice", times=3)
    def use_dice(self):
        return self.one_of(["gm", self.ann]), {"own": self.maybe(0.6)}

    @sends("rename")
    def rename(self):
        return "gm", {"name": AWKWARD}

    @sends("unseat")
    def unseat(self):
        """Someone who has just sat down, and been given a fighter."""
        who, seat = self.in_sight(), self.table.join(f"Guest {self.state.joined}")
        self.table.do("gm", KINDS["cast"](fighter=who, seat=seat))
        return "gm", {"seat": seat}

    # Prepared encounters

    @sends("prepare-encounter")
    def prepare_encounter(self):
        return "gm", {"name": f"{SECRET} {self.rng.randint(1, 2)}", "notes": SECRET}

    @sends("keep-map")
    def keep_map(self):
        return "gm", {"encounter": f"{SECRET} {self.rng.randint(1, 2)}"}

    @sends("add-to-encounter")
    def add_to_encounter(self):
        hidden = self.maybe(0.3)
        character = self.sheet() | ({"name": SECRET} if hidden else {})
        fields = {"character": character, "hidden": hidden, "count": self.rng.randint(1, 2)}
        return "gm", {"encounter": self.encounter().name, **fields}

    @sends("furnish-encounter")
    def furnish_encounter(self):
        kind = self.one_of(get_args(ThingKind))
        return "gm", {"encounter": self.encounter().name, "kind": kind, "remove": self.maybe(0.2)}

    @sends("drop-encounter")
    def drop_encounter(self):
        return "gm", {"encounter": self.encounter().name, "group": self.one_of([None, 0, 1])}

    @sends("undo-map", "next-encounter")
    def on_an_encounter(self):
        return "gm", {"encounter": self.encounter().name}

    @sends("rebalance-encounter")
    def rebalance_encounter(self):
        encounter = self.encounter()
        groups = [self.regrouped(r.sheet, r.number) for r in encounter.recruits]
        return "gm", {"encounter": encounter.name, "groups": groups}

    # Maps

    @sends("set-map", times=2)
    def set_map(self):
        return self.on_a_map(map=self.one_of(["none", "open", *SHIPPED]))

    @sends("own-map")
    def own_map(self):
        return self.on_a_map(brought=own_ground())

    @sends("fit-map")
    def fit_map(self):
        return self.on_a_map(
            width=self.rng.uniform(16, 60), right=self.rng.uniform(-2, 2), indoors=self.maybe()
        )

    @sends("draw-wall", times=2)
    def draw_wall(self):
        x, y, wide, long = (self.rng.uniform(0, most) for most in (30, 30, 9, 9))
        material, cover = self.one_of(get_args(Material)), self.one_of(["total", *get_args(Cover)])
        ends = {"x1": x, "y1": y, "x2": x + wide, "y2": y + long}
        return self.on_a_map(**ends, material=material, cover=cover, door=self.maybe(0.3))

    @sends("erase-wall")
    def erase_wall(self):
        return self.on_a_map(wall=self.rng.randint(0, 9))

    @sends("set-door")
    def set_door(self):
        doors = (n for n, wall in enumerate(self.field().terrain.walls) if wall.door)
        return self.on_a_map(wall=self.one_of(doors), open=self.maybe())

    @sends("add-thing")
    def add_thing(self):
        return self.on_a_map(kind=self.one_of(get_args(ThingKind)), place=self.place())

    @sends("remove-thing")
    def remove_thing(self):
        return self.on_a_map(thing=self.one_of(self.field().scenery).name)

    @sends("place-fighter", times=2)
    def place_fighter(self):
        return self.on_a_map(fighter=self.anyone(), place=self.place())
