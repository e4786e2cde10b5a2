from random import Random

import pytest

from herotable.engine import referee, registry
from herotable.engine.drivers.sampling import Recorder, Sampler
from herotable.engine.game.moves import BEGIN, Action
from herotable.engine.search import player
from herotable.engine.search.player import Search
from herotable.lab.players import policy_names
from herotable.rulebooks.battleaxe.moves.declaring import intending
from herotable.rulebooks.hero.computer import Computer
from herotable.rulebooks.hero.computer.weights import Weights
from herotable.rulebooks.hero.moves.attack_inputs import declaration_of
from herotable.rulebooks.hero.rulebook import RULEBOOK as HERO
from tests.rulebooks.hero.ring import BLAST, Ring


@pytest.mark.parametrize("book", registry.rulebooks(), ids=lambda book: book.key)
def test_every_rulebook_has_a_hard_computer_whose_moves_are_allowed_and_repeatable(book):
    assert "hard" in policy_names(book)
    team, hard = book.heroes()[:2], Search(book, steps=40)
    fight = referee.set_up(book, book.rules_for(team[0]), [("A", team), ("B", team)])
    ask = Recorder(Random(1), lambda decision: hard.decide(fight, decision))
    fight = ask.step(book, fight, BEGIN)
    actor = book.to_act(fight)[0]
    assert hard.act(fight, actor) == Search(book, steps=40).act(fight, actor)
    for _ in range(3):
        fight = ask.step(book, fight, referee.check(book, fight, hard.act(fight, book.to_act(fight)[0])))
    assert not list(book.faults(fight))


@pytest.mark.parametrize("book", registry.rulebooks(), ids=lambda book: book.key)
def test_a_search_among_a_hundred_fighters_keeps_near_its_budget(book, monkeypatch):
    team, search = book.heroes()[:2] * 25, Search(book)
    fight = referee.set_up(book, book.rules_for(team[0]), [("A", team), ("B", team)])
    fight = referee.step(book, fight, BEGIN, Sampler(Random(1)))
    actor = book.to_act(fight)[0]
    playouts = search.playouts(fight, actor)
    monkeypatch.setattr(Search, "playouts", lambda *_: playouts)
    assert search.best_action(fight, actor).tried > 1
    assert playouts.steps < min(1000, 4 * playouts.budget)


def test_it_finds_a_move_that_the_ordinary_computer_misses(monkeypatch):
    """The next blow will finish Ann, and only her Blast is likely to finish Bob first."""
    monkeypatch.setitem(HERO.policies, "computer", Computer(Weights(rest=1000)))  # It rests when hurt.
    sure = {"OCV": 30, "SPD": 2}
    ring = Ring(sure | {"attacks": [BLAST | {"dice": "6d6"}]}, sure | {"PD": 22, "STR": 60})
    fight = ring.set("ann", stun=1).set("bob", stun=2).fight
    assert HERO.policies["computer"].act(fight, "ann").move == "recover"
    found = Search(HERO, steps=600).act(fight, "ann")
    assert (declaration_of(found).weapon, found.targets) == ("Blast", ("bob",))


def test_it_searches_its_reactions_too(monkeypatch):
    """A hit would end the duel, and Bob has Phases to spare."""
    monkeypatch.setitem(HERO.policies, "computer", Computer(Weights(abort=1000)))  # It never aborts.
    ring = Ring({"STR": 60, "SPD": 1}, {"SPD": 6, "STR": 60})
    fight, hard, answers = ring.set("ann", stun=1).set("bob", stun=1).fight, Search(HERO, steps=600), []

    def answer(decision):
        answers.append((HERO.policies["computer"].decide(fight, decision), hard.decide(fight, decision)))
        return answers[-1][1]

    Recorder(Random(0), answer).step(HERO, fight, Action("ann", "attack", "", ("bob",)))
    assert answers[0] in (("no", "dodge"), ("no", "block"))


def test_it_plays_out_rolls_too_large_to_have_a_table():
    ring = Ring({"attacks": [BLAST | {"dice": "30d6"}]}, {"minor": True}, mooks_abort=False)
    assert Search(HERO, steps=40).act(ring.fight, "ann").targets == ("bob",)


def test_in_battle_axe_it_does_not_read_what_its_foes_have_declared(monkeypatch):
    book, ask = registry.rulebook("battleaxe"), Sampler(Random(0))
    fight = referee.set_up(book, book.rules_type(), [("A", book.heroes()[:2]), ("B", book.heroes()[:2])])
    fight = ask.step(book, fight, BEGIN)
    first, _, ours, _ = book.fighters(fight)
    declarations = [a for a in book.candidates(fight, first) if a.move == "declare" and a.targets]
    searched = []
    monkeypatch.setattr(player, "race", lambda playouts, *_: searched.append(playouts.start))
    for declaration in (declarations[0], declarations[-1]):
        Search(book).best_action(ask.step(book, fight, declaration), ours)
    assert declarations[0] != declarations[-1]
    assert searched[0] == searched[1]


def test_a_foe_whose_plan_is_guessed_can_still_change_its_mind():
    book, ask = registry.rulebook("battleaxe"), Sampler(Random(0))
    computer, team = book.policies["computer"], book.heroes()[:2]
    fight = ask.step(book, referee.set_up(book, book.rules_type(), [("A", team), ("B", team)]), BEGIN)
    while fight.declaring:
        fight = ask.step(book, fight, computer.act(fight, book.to_act(fight)[0]))
    actor = fight.fighter(book.to_act(fight)[0])
    first, second = (foe.id for foe in fight.fighters if foe.side != actor.side)
    veiled = computer.veiled(fight, first, first)
    change = Action(actor.id, "change", intending("attack", actor.sheet.attacks[0].name), (second,))
    assert book.play(veiled, change, ask).fighter(actor.id).plan[0].targets == (second,)
