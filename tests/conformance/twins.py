"""Two tables that differ only in a secret, played at random in step, with all that the players get."""

from contextlib import suppress
from random import Random

from herotable.engine import referee
from herotable.engine.errors import HerotableError
from herotable.engine.game.moves import Action
from herotable.engine.map.hexes import Hex
from herotable.engine.working import GM
from herotable.tables.commands.play import Act, Cancel, Redo, Reply, Undo
from herotable.tables.consent import Consent
from herotable.tables.seeing import advice
from herotable.tables.seeing.map import MapProjection, takes_place
from herotable.tables.seeing.projection import Projection
from herotable.web.access import sitter_for
from herotable.web.table.regions import Screen
from tests.conformance import games

ANN = "player1"
KEEP_SECRETS = Consent(frozenset({"hide", "undo-theirs", "cancel-action"}))


def or_error(work, *args, **kwargs):
    try:
        return work(*args, **kwargs)
    except HerotableError as error:
        return repr(error)


class Twins:
    """`idle` is a fighter who does as little as it can, by its place in the order of joining."""

    def __init__(self, groups, seed, idle=None):
        self.groups, self.rng, self.idle = groups, Random(seed), idle
        self.tables = [group.table for group in groups]
        self.book = self.tables[0].book

    def play(self, steps):
        """After each step, what the players have from each table."""
        late = self.rng.randrange(steps)
        for number in range(steps):
            if number == late:
                for table in self.tables:
                    table.join("Bob")
            if not (replies := self._step()):
                return
            whole = number in (late, steps - 1)
            yield [
                (reply, *self._seen(table, whole)) for reply, table in zip(replies, self.tables, strict=True)
            ]

    def finish_the_action(self):
        """Each table by itself, once they have parted. It gives all that the two then said."""
        said = []
        for table in self.tables:
            first = table.now.number
            while table.now.paused and table.now.number < first + 30:
                table.do("gm", Reply(choice=next(iter(getattr(table.now.paused.question, "options", [""])))))
            entries = (e for record in table.now.recent if record.number >= first for e in record.entries)
            said += [item for entry in entries for item in entry.working if item.kind == "told"]
        return said

    def _seen(self, table, whole):
        for seat in sorted(table.now.state.seats.keys() - {"gm"}):
            sees, token = table.seen_by(seat), table.tokens[seat]
            yield sees.view
            yield sees.on_a_map and MapProjection(sees).scene()
            if whole:
                yield str(Screen(sitter_for(token)).regions()).replace(token, "TOKEN")
                yield list(table.log(seat)), sees.scenes.handouts(), table.recap()

    def _step(self):
        rng, now = self.rng, self.tables[0].now
        view, dice = Projection(now, ANN).view, rng.random()
        for table in self.tables:
            table.rng = Random(dice)
        if rng.random() < 0.08:
            return self._by_the_gm([rng.choice([Undo(), Undo(), Redo()])] * 2)
        if view.question:
            answer = Reply(choice=rng.choice(list(view.question.choices) or [""]))
            return self._by_ann(Cancel() if rng.random() < 0.15 else answer)
        if now.paused:
            choice = rng.choice(list(getattr(now.paused.question, "options", [""])))
            return self._by_the_gm([Reply(choice=choice)] * 2)
        if view.over:
            return None
        if menus := [menu for menu in view.menus if menu.acting]:
            return self._anns_move(rng.choice(menus))
        return self._by_the_gm(self._gms_move())

    def _by_the_gm(self, commands):
        for table, command in zip(self.tables, commands, strict=True):
            with suppress(HerotableError):
                table.do("gm", command, consent=KEEP_SECRETS)
        return None, None

    def _by_ann(self, command):
        return [or_error(lambda table=table: table.do(ANN, command).step) for table in self.tables]

    def _anns_move(self, menu):
        """Any move, even a refused one, after a look at its form, its odds and its preview."""
        rng = self.rng
        aimed = [option for option in (*menu.offered, *menu.refused) if option.targets and not option.group]
        areas = list(filter(takes_place, aimed))
        option = rng.choice(rng.choice([menu.offered, aimed, areas, areas, menu.refused]) or menu.offered)
        targets = tuple(rng.sample(option.targets, min(1, len(option.targets))))
        inputs = {
            b.name: rng.choice(list(b.choices)) for b in option.inputs if b.choices and rng.random() < 0.3
        }
        if takes_place(option) and (not targets or rng.random() < 0.6):
            targets, inputs["place"] = (), str(self._near(Hex(6, 8), 3))
        action = Action(menu.actor, option.move, option.using, targets, inputs)
        looks = [
            (
                or_error(sees.move, action),
                or_error(advice.odds, sees, action) if not targets else None,
                or_error(MapProjection(sees).preview, action),
                or_error(MapProjection(sees).detail, action),
            )
            for sees in (table.seen_by(ANN) for table in self.tables)
        ]
        return list(zip(looks, self._by_ann(Act(**action._asdict())), strict=True))

    def _near(self, place, most):
        return place.step(self.rng.randrange(6), self.rng.randint(0, most))

    def _gms_move(self):
        book, fights = self.book, [table.now.state.fight for table in self.tables]
        ids = [list(book.fighters(fight)) for fight in fights]
        idle, due = ids[0][self.idle : (self.idle or 0) + 1] if self.idle else [], book.to_act(fights[0])
        if len(ids[0]) < 2:
            return [Redo()] * 2
        if idle and idle[0] in due:
            offered = referee.menu(book, fights[0], idle[0]).offered
            least = min(offered, key=lambda m: (m.name != "pass", bool(m.targets)))
            action = least.action(idle[0], *least.targets[:1])
        else:
            action = games.random_action(book, fights[0], self.rng, idle)
            if action.actor in (*idle, GM) and book.round(fights[0]) and GM not in due:
                return self._gms_move()
        twin = dict(zip(*ids, strict=True)) | {GM: GM}
        theirs = action._replace(actor=twin[action.actor], targets=tuple(twin[t] for t in action.targets))
        return [Act(**one._asdict()) for one in (action, theirs)]
