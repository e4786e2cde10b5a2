"""What screens share, or keep from step to step, is still each seat's own and up to date."""

import json

from herotable.engine.saving import encoded
from herotable.web.access import sitter_for
from herotable.web.table.regions import Screen
from tests.group import brawl


def test_a_player_with_a_secret_reads_a_step_apart_from_the_others():
    group = brawl()
    group.gm.do("cast", fighter="brawler", secret_numbers=True)
    group.gm.do("set-values", fighter="brawler", add={"points": -1})
    assert group.bob.view["log"] != group.ann.view["log"]
    assert [line["text"] for line in reversed(group.bob.view["log"])] == group.tv.said


def test_the_moves_are_sent_again_when_their_odds_may_have_changed():
    group = brawl()
    group.gm.do("cast", fighter="ogre", secret_numbers=False)
    screen = Screen(sitter_for(group.ann.token))
    before = screen.regions()["moves"]
    assert 'class="odds"' in before
    group.gm.do("set-values", fighter="ogre", add={"points": -1})
    assert screen.regions()["moves"] != before


def test_half_a_character_in_an_imported_name_does_not_stop_a_stream():
    assert json.loads(encoded({"name": "Zoë \ud800"})) == {"name": "Zoë \ud800"}


def test_a_fold_is_only_for_whoever_commands_its_fighter():
    group = brawl()
    asked = [seat.page("fold", actor="ogre", name="Not now").status_code for seat in (group.ann, group.gm)]
    assert asked == [403, 200]
