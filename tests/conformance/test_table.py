"""What every rulebook owes the table: pages that draw, undo that restores, and secrets that keep."""

from html.parser import HTMLParser
from random import Random

import pytest
from django.http import QueryDict

from herotable.engine import referee
from herotable.engine.errors import HerotableError
from herotable.engine.game.moves import Number
from herotable.engine.map.hexes import Hex
from herotable.tables.commands.fighters import AddFighters, Bring, SetRules, SetValues
from herotable.tables.commands.play import Act, Redo, Reply, Undo
from herotable.tables.commands.seats import RollDice, Say, UseDice
from herotable.tables.table import Table
from herotable.web import forms
from herotable.web.access import sitter_for
from herotable.web.table.regions import Screen
from tests.conformance import games
from tests.group import Group, Refused, owners_browser
from tests.tables.map_files import picture, text

ANN = "player1"


def seated(book, seed, villain=lambda sheet: sheet, lurker=None, rules=None, **casting):
    """Ann's hero against the GM's villain, and perhaps a hidden second one."""
    rng, group = Random(seed), Group(book.key)
    group.table.rng, group.ann = Random(seed), group.seat("Ann")
    rules = rules or book.rules_type()
    sheets = games.legal_sheets(book, rules)
    hero, foe, third = (rng.choice(sheets).but(name=name) for name in ("Hero", "Villain", lurker or "-"))
    group.table.do("gm", SetRules(rules=rules.model_dump()))
    group.table.do(ANN, Bring(character=hero.model_dump()), UseDice(own=seed % 2))
    group.table.do("gm", AddFighters(character=villain(foe).model_dump(), **casting))
    if lurker:
        group.table.do("gm", AddFighters(character=third.model_dump(), hidden=True))
    return group


def next_command(group, rng, unseen=()):
    """A random answer or legal move, for the GM to make. None when the fight is over."""
    book, now = group.table.book, group.table.now
    if now.paused:
        return Reply(choice=rng.choice(list(getattr(now.paused.question, "options", [""]))))
    if book.outcome(now.state.fight):
        return None
    action = games.random_action(book, now.state.fight, rng, unseen)
    if book.round(now.state.fight) and rng.random() < 0.5:  # The computer gets to the point.
        sensible = book.policies["computer"].act(now.state.fight, book.to_act(now.state.fight)[0])
        action = action if set(sensible.targets) & set(unseen) else sensible
    return Act(**action._asdict())


def all_that_a_player_gets(group, thorough):
    """The stream's regions, the API's replies and, if `thorough`, every page and error."""
    ann, view = group.ann, group.ann.view
    got = {"view": view, "stream": Screen(sitter_for(ann.token)).regions()}
    rolls = [item for line in view["log"] for item in line["working"] if "faces" in item]
    assert {roll["by"] for roll in rolls}.isdisjoint(["Villain", "someone unseen", ""])
    if not thorough:
        return got
    got |= {path: ann.get(path) for path in ("log", "journal", "fighters/hero/menu", "fighters/hero/values")}
    pages = [(path, {}) for path in ("", "log", "log.md", "campaign", "more", "add")]
    pages += [
        (path, {"id": id}) for path in ("fighter", "sheet.toml") for id in ("hero", "villain", "lurker")
    ]
    for option in (option for menu in view["menus"] for option in menu["offered"] if option["targets"]):
        named = {"actor": "hero", "move": option["move"], "using": option["using"]}
        pages += [("move", named), ("odds", named | {"targets": "villain"})]
        for target in ("lurker", "nobody"):
            try:
                ann.do("act", **named, targets=[target])
            except Refused as error:
                got[f"{named} at {target}"] = str(error)
    for path, query in pages[:22]:
        got[f"{path} {query}"] = ann.page(path, **query).text.replace(ann.token, "TOKEN")
    return got


def in_plain_sight(group):
    """What anyone at a real table would notice. It leaves out every number but the hero's own."""
    book, now = group.table.book, group.table.now
    fight, paused = now.state.fight, now.paused
    reported = [item for entry in now.recent[0].entries for item in entry.working if entry.kind != "note"]
    reported += paused.working if paused else ()
    return (
        [(item.text, item.who) for item in reported if item.kind == "told" and not item.reveals],
        [(item.label, item.faces) for item in reported if item.kind == "rolled"],
        paused and (paused.question.by, getattr(paused.question, "options", None)),
        [card if card.id == "hero" else (card.conditions, card.out) for card in now.cards.values()],
        (now.board.clock, now.board.order, now.board.when, now.board.chart, book.to_act(fight)),
    )


def nudged(fields, rng):
    """A sheet's fields, with some of their numbers one higher."""
    if isinstance(fields, dict):
        # Everyone sees the speed chart, so another SPD would end the comparison at once.
        same = {name: fields[name] for name in fields.keys() & {"SPD"}}
        return {name: nudged(value, rng) for name, value in fields.items()} | same
    if isinstance(fields, tuple):
        return [nudged(value, rng) for value in fields]
    return fields + 1 if type(fields) is int and fields > 1 and rng.random() < 0.25 else fields


def another_villain(book, rules, rng):
    def change(sheet):
        for _ in range(20):
            try:
                book.appraise(twin := sheet.parse(nudged(sheet.model_dump(), rng)), rules)
            except HerotableError:
                continue
            if twin != sheet:
                return twin
        return sheet

    return change


def play_twins(book, seed, rules, *, open_numbers=False):
    """Two games that differ only in secrets: what Ann gets from each, for as long as they look alike."""
    rng = Random(seed)
    twins = (
        seated(book, seed, rules=rules),
        seated(book, seed, another_villain(book, rules, rng), rules=rules),
    )
    fight = twins[1].table.now.state.fight
    first = next(blank for blank in book.values(fight, "villain") if isinstance(blank, Number))
    twins[1].table.do(
        "gm", SetValues(fighter="villain", values={first.name: max(first.low, first.default - 1)})
    )
    twins[1].table.do("gm", Say(text="A note to myself", to="gm"), RollDice(dice="3", to="gm"))
    if open_numbers:
        for twin in twins:
            twin.gm.do("cast", fighter="villain", secret_numbers=False)
    for n in range(16):
        if not (command := next_command(twins[0], rng)):
            return
        try:
            for twin in twins:
                twin.table.do("gm", command)
        except HerotableError:
            return
        if in_plain_sight(twins[0]) != in_plain_sight(twins[1]):
            return
        yield [all_that_a_player_gets(twin, thorough=n == 5) for twin in twins]


def some_rules(book, games_wanted):
    """The defaults, the presets and the largest change to the game, in turn."""
    kind = book.rules_type
    sets = [kind(), *map(kind.preset, kind.presets), *games.rule_sets(book)[-3:]]
    if "resolution" in kind.model_fields:
        sets.append(kind(resolution="beads"))
    sets = list(dict.fromkeys(sets))
    return [(seed, sets[-seed % len(sets)]) for seed in range(games_wanted)]


def test_games_that_differ_only_in_a_secret_look_the_same_to_a_player(book):
    compared = 0
    for seed, rules in some_rules(book, 8):
        for one, other in play_twins(book, seed, rules):
            assert one == other
            compared += 1
    assert compared >= 20


def test_the_same_games_look_different_once_the_secret_is_out(book):
    pairs = (
        pair for seed in range(4) for pair in play_twins(book, seed, book.rules_type(), open_numbers=True)
    )
    assert any(one != other for one, other in pairs)


def test_a_hidden_fighter_leaves_no_trace(book):
    for seed, rules in some_rules(book, 3):
        rng, group = Random(seed), seated(book, seed, lurker="Lurker", rules=rules)
        alone = seated(book, seed, rules=rules)
        assert all_that_a_player_gets(group, True) == all_that_a_player_gets(alone, True)
        for n in range(16):
            if command := next_command(group, rng):
                group.table.do("gm", command)
                assert "lurker" not in str(list(all_that_a_player_gets(group, n == 8).values())).lower()


def all_of_the_map(group):
    """The scene, the ground, and every card and preview that a tap near the hero could open."""
    ann, scene = group.ann, group.ann.get("map")
    got = [scene, group.tv.get("map"), ann.get("map/ground"), Screen(sitter_for(ann.token)).regions()]
    got += [ann.page("map/token", id=id, actor="hero").text for id in ("villain", "lurker")]
    aimed = [move for move in ann.get("fighters/hero/menu")["offered"] if move["targets"]]
    for move in aimed[:2]:
        named = {"actor": "hero", "move": move["move"], "using": move["using"]}
        got += [ann.page(path, **named).text for path in ("move", "map/chances")]
    here = Hex.parse(scene["tokens"][0]["place"])
    for way in (*scene["ways"][:2], *scene["aims"][:3]):
        for steps in (1, 2):
            named = {"actor": "hero", "move": way["move"], "using": way["using"]}
            named["inputs.place"] = str(here.step(0, steps))
            got += [ann.page(path, **named).text for path in ("map/plan", "odds")]
    return str(got).replace(ann.token, "TOKEN")


def test_where_a_hidden_fighter_stands_shapes_nothing_on_a_players_map(book):
    if not book.map_rules:
        pytest.skip("It has no map.")
    twins, rng = [seated(book, 2, lurker="Lurker") for _ in range(2)], Random(2)
    for twin, place in zip(twins, ("4,8", "12,14"), strict=True):
        twin.gm.do("set-map", map="street")
        for fighter, at in {"lurker": "15,1", "hero": "3,8", "villain": "6,8"}.items():
            twin.gm.do("place-fighter", fighter=fighter, place=at)
        twin.gm.do("place-fighter", fighter="lurker", place=place)
    twins[0].gm.do("set-portrait", fighter="lurker", portrait=text(picture()))
    for _ in range(40):
        now = twins[0].table.now
        due = [] if now.paused else book.to_act(now.state.fight)
        if "hero" in due:
            break
        command = next_command(twins[0], rng, ["lurker"])
        if due and due[0] != "GM":
            idle = (
                m
                for m in referee.menu(book, now.state.fight, due[0]).offered
                if m.name in ("pass", "recover")
            )
            command = next((Act(actor=due[0], move=m.name, using=m.using) for m in idle), command)
        for twin in twins:
            twin.table.do("gm", command)
    assert "hero" in due
    assert twins[0].gm.get("map") != twins[1].gm.get("map")
    assert all_of_the_map(twins[0]) == all_of_the_map(twins[1])


def test_undo_restores_the_game_and_so_does_opening_it_again(book):
    for seed in range(3):
        rng, table = Random(seed), (group := seated(book, seed)).table
        states = [table.now.state]
        while len(states) < 10 and (command := next_command(group, rng)):
            table.do("gm", command)
            states.append(table.now.state)
            assert Table(table.id, book).now.state == table.now.state
        for command, expected in [(Undo(), states[-2::-1]), (Redo(), states[1:])]:
            for state in expected:
                table.do("gm", command)
                assert (table.now.state.fight, table.now.state.pending) == (state.fight, state.pending)


def test_every_panel_and_move_draws_for_the_gm(book):
    group = seated(book, 0)
    while not group.gm.view["begun"] or group.gm.view["question"]:
        group.table.do("gm", next_command(group, Random(0)))
    pages = [(path, {}) for path in ("", "add", "seats", "rules", "campaign", "more", "log", "build")]
    pages += [(path, {"id": "villain"}) for path in ("fighter", "edit", "print", "sheet.toml")]
    for menu in group.gm.view["menus"]:
        options = {option["move"]: option["using"] for option in (*menu["refused"], *menu["offered"])}
        pages += [("move", {"actor": menu["actor"], "move": m, "using": u}) for m, u in options.items()]
    for path, query in pages:
        assert group.gm.page(path, **query).status_code == 200, (path, query)


class Submission(HTMLParser):
    """What a browser would send from a page's form, untouched."""

    def __init__(self, html):
        super().__init__()
        self.sent, self.open = QueryDict(mutable=True), None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.sent.appendlist(attrs["name"], attrs.get("value", ""))
        elif tag in ("select", "textarea"):
            self.open = (tag, attrs["name"])
            self.sent.setlist(attrs["name"], [""] * (tag == "textarea"))
        elif tag == "option" and self.open and ("selected" in attrs or not self.sent.getlist(self.open[1])):
            self.sent[self.open[1]] = attrs["value"]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.sent[self.open[1]] = data

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


def test_sheets_and_house_rules_survive_their_forms(book):
    browser = owners_browser()
    for sheet in [*book.heroes(), *book.opponents()[-3:]]:
        page = browser.get(f"/characters/new/{book.key}/", {"from": f"ready:{sheet.name}", "numbers": ""})
        unshown = {name: getattr(sheet, name) for name in sheet.fields_marked("hidden")}
        assert sheet.parse(forms.read(book.sheet_type, Submission(page.text).sent) | unshown) == sheet
    for seed, rules in some_rules(book, 4):
        sent = Submission(seated(book, seed, rules=rules).gm.page("rules").text).sent
        assert rules.parse(forms.read(book.rules_type, sent, "rules.")) == rules
    assert (
        browser.get(f"/characters/print/{book.key}/").text.count('class="sheet blank"') == book.sheets_a_page
    )
