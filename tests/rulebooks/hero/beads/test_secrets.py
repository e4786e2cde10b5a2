"""A pile gives both sides' numbers away. These tests look at whole views, as each seat gets them."""

from random import Random

import pytest

from herotable.engine import referee
from herotable.rulebooks.hero.rulebook import RULEBOOK
from herotable.tables.commands.fighters import HERO, Cast, SetRules
from herotable.tables.commands.play import Act, Reply
from herotable.tables.commands.seats import UseDice
from herotable.tables.draft import Draft
from herotable.tables.seeing.moment import Moment
from herotable.tables.seeing.projection import Projection
from herotable.tables.state import Casting, Seat, TableState
from herotable.tables.storage.history import History
from tests.rulebooks.hero.beads.cast import BRAIN_HULK, ROCK, SNAKE, bead_rules, character, levels

GM, PLAYER, TV = "gm", "player1", "tv"
HERO_SHEET = SNAKE.but(levels=levels(2), find_weakness=1)


class Table:
    """A table that is never saved: a player's Snake against the GM's Rock, with real beads."""

    def __init__(self, hero=HERO_SHEET, rock=ROCK):
        fight = referee.set_up(RULEBOOK, bead_rules(), [("Heroes", [hero]), ("Villains", [rock])])
        cast = {"snake": HERO._replace(name="Snake", seat=PLAYER), "rock": Casting("Rock")}
        self.state, self.records = TableState("Beads", fight, cast=cast), []
        self.state = self.state._replace(seats={**self.state.seats, PLAYER: Seat(PLAYER, "Player", "player")})
        self.do(PLAYER, UseDice(own=True)).do(GM, Act(actor="GM", move="begin"))

    def do(self, seat, command):
        draft = Draft(self.state, len(self.records), seat, History(0, RULEBOOK), Random(0))
        command.apply(draft)
        self.state, record = draft.finish()
        self.records.insert(0, record)
        return self

    def view(self, seat):
        return Projection(Moment(RULEBOOK, self.state, self.records), seat).view

    def act(self, move="attack", using="", **inputs):
        return self.do(PLAYER, Act(actor="snake", move=move, using=using, targets=["rock"], inputs=inputs))

    def answer(self, **reply):
        return self.do(self.view(GM).question.seat, Reply(**reply))

    def attack(self):
        """Up to the question about Snake's free levels."""
        return self.act().answer(choice="no")

    def play_out(self, beads):
        """The views of the player and the spectators, whenever the GM is not being waited for."""
        views, beads = [], iter(beads)
        while question := self.view(GM).question:
            if question.seat == PLAYER:
                views += [self.view(PLAYER), self.view(TV)]
            if question.choices:
                self.answer(choice=next(iter(question.choices)))
            else:
                self.answer(faces=" ".join("6" if sides else next(beads) for sides in question.sides))
        return [*views, self.view(PLAYER), self.view(TV)]


def sums(line):
    return {item.label: item.value for item in line.working if hasattr(item, "value")}


ROCKS = [
    character("Rock", 20, 11, 20, lack_of_weakness=1),
    character("Rock", 25, 14, 30, lack_of_weakness=4, levels=levels(1, cost=3, only="dcv")),
]


@pytest.mark.parametrize("rock", ROCKS)
@pytest.mark.parametrize(
    ("move", "using", "inputs", "beads"),
    [
        ("attack", "", {}, "W"),
        ("attack", "Shuriken", {"range": 8}, "BW"),
        ("oppose", "", {"skill": "Stealth"}, "W"),
        ("weakness", "", {}, "B"),
        ("attack", "Obey", {}, "BW"),
    ],
)
def test_players_see_the_same_whatever_the_villains_numbers(rock, move, using, inputs, beads):
    hero = HERO_SHEET.but(attacks=[*SNAKE.attacks, *BRAIN_HULK.attacks])
    plain, other = (Table(hero, sheet).do(GM, UseDice(own=True)) for sheet in (ROCK, rock))
    assert plain.act(move, using, **inputs).play_out(beads) == other.act(move, using, **inputs).play_out(
        beads
    )
    assert plain.view(GM).log[0] != other.view(GM).log[0]


def test_the_question_about_free_levels_is_the_same_when_the_villain_cancels_them():
    tables = Table(), Table(rock=ROCK.but(levels=levels(3, only="dcv")))
    plain, cancelled = (table.attack().view(PLAYER) for table in tables)
    assert plain == cancelled
    assert list(plain.question.choices.values())[1:] == [
        "Add 4 blacks",
        "Add 3 blacks, take 1 white",
        "Add 2 blacks, take 2 whites",
    ]


@pytest.mark.parametrize(
    ("on_dcv", "advice"),
    [
        ([], "Best: add 2 blacks, take 2 whites, for 6B1W."),
        (levels(1, only="dcv"), "The other side's levels cancel 1. Best: add 4 blacks, for 6B2W."),
        (levels(2, only="dcv"), "The other side's levels cancel 2. Any answer will do."),
    ],
)
def test_the_best_split_is_suggested_only_to_those_who_know_both_sides(on_dcv, advice):
    table = Table(rock=ROCK.but(levels=on_dcv)).attack()
    assert (table.view(GM).question.advice, table.view(PLAYER).question.advice) == (advice, "")
    assert table.do(GM, Cast(fighter="rock", secret_numbers=False)).view(PLAYER).question.advice == advice


def test_the_gm_fills_a_secret_bag_and_the_player_sees_only_the_bead():
    table = Table().attack().answer(choice="none")
    assert (table.view(GM).question.notation, table.view(PLAYER).question) == ("7B2W", None)
    line = table.answer(faces="w").view(PLAYER).log[0]
    assert sums(line) == {"OCV": 9, "Levels": 2, "END spent by Snake": 1}
    bead = next(item for item in line.working if item.label == "Attack")
    assert (bead.notation, bead.faces, bead.typed) == ("", ("W",), True)


def test_a_player_fills_a_bag_that_holds_no_secret():
    table = Table().do(GM, Cast(fighter="rock", secret_numbers=False)).attack().answer(choice="none")
    assert table.view(PLAYER).question.notation == "7B2W"
    assert "It misses" in table.answer(faces="W").view(PLAYER).log[0].text


def test_a_standing_answer_ends_the_question():
    table = Table().attack().answer(choice="all", standing="always").answer(faces="W")
    table.do(GM, Act(actor="rock", move="pass")).attack()
    assert table.view(GM).question.notation == "6B1W"


def test_a_switch_to_dice_calls_off_a_draw_that_is_waiting():
    table = Table().attack().answer(choice="none").do(GM, SetRules(rules={"resolution": "3d6"}))
    assert table.view(GM).question is None
    assert table.attack().view(PLAYER).question.notation == "3d6"


def test_a_search_for_a_weakness_names_its_target_to_both_who_wait_for_the_bead():
    table = Table().act("weakness")
    for seat in (PLAYER, GM):
        assert table.view(seat).under_way.text.strip() == "Snake looks for a weakness in Rock."


def test_no_wait_for_the_gm_shows_that_a_secret_villain_has_free_levels():
    tables = Table(), Table(rock=ROCK.but(levels=levels(4, only="dcv")))
    plain, skilled = (table.attack().answer(choice="none") for table in tables)
    assert plain.view(GM).question.sides == skilled.view(GM).question.sides == (0,)
    open_book = Table(rock=ROCK.but(levels=levels(4, only="dcv"))).do(
        GM, Cast(fighter="rock", secret_numbers=False)
    )
    assert "spend 4 levels" in open_book.attack().answer(choice="none").view(GM).question.text
