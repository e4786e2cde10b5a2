"""A menu, a move's form and the API agree on what may be done, on a map and off it."""

from html.parser import HTMLParser
from json import loads
from random import Random

import pytest

from herotable.engine import caches, referee, registry
from herotable.engine.game.moves import BEGIN, Number, Pick, Toggle
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.working import GM
from herotable.tables.commands.fighters import AddFighters, Bring
from herotable.tables.commands.map import SetMap
from herotable.tables.commands.play import Act, Reply
from herotable.tables.seeing.moment import Moment
from herotable.tables.seeing.offers import Offers
from herotable.tables.seeing.projection import Projection
from herotable.tables.seeing.visibility import Sight
from herotable.tables.state import GM_SEAT, Casting, Habits, Seat, TableState
from herotable.web.table.drawing import draw
from tests.conformance import games, test_map_rules
from tests.conformance.test_table import ANN
from tests.group import Group

GROUNDS = [(key, on_map) for key in games.KEYS for on_map in {False, bool(registry.rulebook(key).map_rules)}]
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(1, 12))]


def positions(book, on_map, seed):
    rng = Random(seed)
    fight = games.random_fight(book, rng)
    fight = book.with_battlefield(fight, Battlefield(test_map_rules.YARD)) if on_map else fight
    action = referee.check(book, fight, BEGIN)
    for _ in range(8):
        fight = games.perform(book, fight, action, games.at_random(rng)).result
        if book.outcome(fight):
            return
        yield fight
        action = (test_map_rules if on_map else games).random_action(book, fight, rng)


def values(blank):
    if isinstance(blank, Number):
        return {blank.low, blank.high, min(blank.high, blank.default + 1), max(blank.low, blank.default - 1)}
    return (True, False) if isinstance(blank, Toggle) else blank.choices if isinstance(blank, Pick) else ()


def allows(book, fight, actor, move, target, inputs):
    return not book.refusal(fight, move.action(actor, *filter(None, [target]), **inputs))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("key", "on_map"), GROUNDS)
def test_a_menu_offers_a_target_if_and_only_if_some_input_allows_it(key, on_map, seed):
    book, sight = registry.rulebook(key), Sight(Seat(GM_SEAT, "", "gm"), {})
    for fight in positions(book, on_map, seed):
        for actor in (book.to_act(fight)[0], book.fighters(fight)[-1], GM):
            offers = Offers(book, fight, sight, actor, Habits())
            for offer in referee.offers(book, fight, actor):
                move, option = offer.move, offers.on_the_menu(offer)
                plain = () if option.refusal else option.targets or [""]
                tries = [{}, *({b.name: value} for b in move.inputs if not b.gm_only for value in values(b))]
                for target in move.targets or [""]:
                    if target in plain or target in option.needs:
                        assert allows(book, fight, actor, move, target, option.needs.get(target, {}))
                    else:
                        allowed = [
                            given for given in tries if allows(book, fight, actor, move, target, given)
                        ]
                        assert not allowed, f"{move.label} at {target} is allowed, and not offered"


def on_the_screen(menu, fighters):
    buttons = [draw("button", actor=menu.actor, option=option, targets=fighters) for option in menu.common]
    return buttons, [*menu.folds(with_refused=True)], [*menu.folds(with_refused=False)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("key", "on_map"), GROUNDS)
def test_a_menu_at_a_glance_shows_what_the_whole_one_would(key, on_map, seed):
    book = registry.rulebook(key)
    for fight in positions(book, on_map, seed):
        cast = {fighter: Casting(fighter) for fighter in book.fighters(fight)}
        moment = Moment(book, TableState("", fight, cast=cast), ())
        sees = Projection(moment, GM_SEAT)
        for menu in sees.glance.menus:
            whole = sees.menu(menu.actor)
            assert on_the_screen(menu, sees.fighters) == on_the_screen(whole, sees.fighters)
            first, every = (moment.offers(menu.actor, frozenset(), brief=brief) for brief in (True, False))
            aimed = ([offer.move for offer in offers if offer.move.is_aimed] for offers in (first, every))
            assert next(aimed) == next(aimed)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hero_fighters_offers_are_kept_only_while_nothing_alters_them(seed, monkeypatch):
    book = registry.rulebook("hero")
    fights = [*positions(book, bool(seed % 2), seed)]

    def every_move():
        return [[*book.moves(fight, fighter)] for fight in fights for fighter in book.fighters(fight)]

    kept = every_move()
    caches.empty()
    for module in ("attacking", "skills"):
        monkeypatch.setattr(f"herotable.rulebooks.hero.moves.{module}.unworn", lambda fighter: fighter)
    assert every_move() == kept


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("on_map", [False, True])
def test_a_kind_that_names_a_group_offers_only_unaimed_moves_of_it(on_map, seed):
    book = registry.rulebook("hero")
    for fight in positions(book, on_map, seed):
        for kind in (kind for kind in book.kinds.values() if kind.group):
            moves = [move for fighter in fight.fighters for move in kind.offer(fight, fighter)]
            assert all(move.group == kind.group and not move.is_aimed for move in moves)


def test_an_attack_lists_a_foe_first(book):
    hero, foe = book.heroes()[0], (book.opponents() or book.heroes())[0]
    fight = referee.set_up(book, book.rules_type(), [("Red", [hero, hero]), ("Blue", [foe])])
    fight = games.perform(book, fight, referee.check(book, fight, BEGIN), games.at_random(Random(0))).result
    aimed = [move for move in book.moves(fight, book.fighters(fight)[0]) if move.targets]
    assert book.card(fight, aimed[0].targets[0]).side == "Blue"


class Buttons(HTMLParser):
    """The targets that a move's form lets one pick, each with the inputs that its button adds."""

    def __init__(self, page):
        super().__init__()
        self.targets = {}
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if given.get("name") == "targets":
            self.targets[given["value"]] = {}
        elif tag == "button" and "targets" in (sent := loads(given.get("hx-vals", "{}"))):
            target = sent.pop("targets")
            self.targets[target] = {name.removeprefix("inputs."): value for name, value in sent.items()}


def wait(table):
    """A command that lets a turn go by."""
    view = table.seen_by("gm").view
    if view.question:
        return Reply(choice=next(iter(view.question.choices)))
    menu = view.menus[0]
    idle = min(
        menu.offered, key=lambda option: (option.move not in ("pass", "recover"), bool(option.targets))
    )
    return Act(actor=menu.actor, move=idle.move, using=idle.using)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("key", "on_map"), GROUNDS)
def test_a_form_has_a_button_for_each_target_of_the_menu_and_no_other(key, on_map, seed):
    book, rng, group = registry.rulebook(key), Random(seed), Group(key)
    group.table.rng, ann = Random(seed), group.seat("Ann")
    hero, ally, foe = rng.choice(book.heroes()), book.heroes()[0], (book.opponents() or book.heroes())[0]
    group.table.do(ANN, Bring(character=hero.but(name="Hero").model_dump()))
    group.table.do("gm", AddFighters(character=ally.but(name="Ally").model_dump(), party=True))
    group.table.do("gm", AddFighters(character=foe.but(name="Foe").model_dump(), count=2))
    group.table.do("gm", *[SetMap(map="street")] * on_map, Act(**BEGIN._asdict()))
    while not any(menu.acting for menu in group.table.seen_by(ANN).view.menus):
        group.table.do("gm", wait(group.table))
    menu = group.table.seen_by(ANN).view.menus[0]
    for option in [option for option in (*menu.usable, *menu.refused) if option.targets][:5]:
        page = ann.page("move", actor=menu.actor, move=option.move, using=option.using)
        offered = {target: {} for target in option.targets if not option.refusal} | option.needs
        picked = Buttons(page).targets
        assert picked == offered if option.most == 1 else picked.keys() == offered.keys()
