"""Looking up a rule at the table."""

from random import Random

import pytest

from herotable.engine import referee, registry
from herotable.engine.game.moves import BEGIN
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.working import GM
from herotable.formats.maps.shipped import shipped
from herotable.web.manual.index import OF_EVERY_GAME, PAGES, index_of
from herotable.web.manual.pages import sections
from tests.conformance.games import at_random, legal_sheets, perform, random_action
from tests.group import Group, brawl

GAMES = [key for key in PAGES if key != "story"]


def moments(book, length):
    """Each ready-made fighter against the next, every other pair on a map where the game has one."""
    rules, rng = book.rules_type(), Random(0)
    sheets = legal_sheets(book, rules)
    for n, sheet in enumerate(sheets):
        fight = referee.set_up(book, rules, [("Red", [sheet]), ("Blue", [sheets[n - 1]])])
        yield fight
        if book.map_rules and n % 2:
            mapped = book.with_battlefield(fight, Battlefield(shipped("bank")))
            yield perform(book, mapped, referee.check(book, mapped, BEGIN), at_random(rng)).result
        for _ in range(length):
            if not book.outcome(fight):
                fight = perform(book, fight, random_action(book, fight, rng), at_random(rng)).result
                yield fight


@pytest.mark.parametrize("game", GAMES)
def test_every_move_and_condition_of_the_ready_made_fighters_has_an_entry(game):
    book, index, missing = registry.rulebook(game), index_of(game), set()
    for fight in moments(book, 12):
        for actor in (*book.to_act(fight), GM):
            missing |= {
                move.label
                for move in book.moves(fight, actor)
                if move.name != BEGIN.move
                and not index.of_move(move.name, move.using, move.label, move.detail)
            }
        shown = (condition for f in book.fighters(fight) for condition in book.card(fight, f).conditions)
        missing |= {condition for condition in shown if not index.about(condition)}
    assert not missing, "\n".join(sorted(missing))


def test_every_page_that_is_looked_in_exists():
    assert [page for pages in (*PAGES.values(), OF_EVERY_GAME) for page in pages if not sections(page)] == []


def test_a_power_is_found_by_its_kind_whatever_it_is_called():
    first, *others = index_of("hero").of_move("attack", "Dodge Ball", "Dodge Ball", "4d6 Entangle · OCV 7")
    assert "Entangle" in first.names
    assert not any("Dodge" in entry.names for entry in others)


def test_a_game_reads_only_its_own_part_of_a_shared_page():
    assert index_of("hero").search("teleportation")
    assert not index_of("openhero").search("teleportation")


def test_a_player_finds_the_rule_of_a_move_and_searches_for_another():
    ann = brawl().ann
    assert "fifth" in ann.page("move", actor="brawler", move="called_shot", using="Fists").text
    assert "<summary>Do nothing</summary>" in ann.page("lookup").text
    assert "cancel an attack that scores" in ann.page("lookup/search", q="dodg").text
    assert "nothing on “&lt;b&gt;zzz”" in ann.page("lookup/search", q="<b>zzz").text
    assert "<table>" in ann.page("lookup/section", page="hero8", heading="Abilities").text
    assert ann.page("lookup/section", page="../README", heading="herotable").status_code == 404


def test_a_condition_on_a_sheet_opens_its_rule():
    group = Group("hero")
    group.gm.do("add-fighters", character="Bollard", party=True)
    group.gm.do("set-values", fighter="bollard", values={"stunned": True})
    assert "more STUN than their CON" in group.tv.page("fighter", id="bollard").text
