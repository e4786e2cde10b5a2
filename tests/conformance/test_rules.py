"""What every rulebook owes the engine. A rulebook takes these tests by registering."""

import json
import pickle
from collections import Counter
from fractions import Fraction
from itertools import accumulate
from math import prod, sqrt
from random import Random

import pytest

from herotable.engine import referee, saving
from herotable.engine.asking import Throw, decline
from herotable.engine.dice.rolls import Roll, distribution
from herotable.engine.drivers.exact import Explorer, OverBudget, exact_odds
from herotable.engine.drivers.live import Answer, Paused, finish, rolling, run, scripted
from herotable.engine.drivers.sampling import Sampler
from herotable.engine.errors import Refusal
from herotable.engine.game.moves import BEGIN
from herotable.engine.working import GM, Told, Working
from herotable.formats.sheet_files import parse_sheet, sheet_toml
from tests.conformance import games


def stepping(book, fight, action):
    return lambda ask: referee.step(book, fight, action, ask)


def reloaded(kind, value):
    shelf = {}
    return saving.load(
        kind, json.loads(json.dumps(saving.dump(value, shelf))), lambda kind, digest: shelf[digest]
    )


def assert_playable(book, fight):
    waiting = bool(book.round(fight)) and not book.outcome(fight)
    assert bool(book.to_act(fight)) == waiting
    assert set(book.to_act(fight)) | set(book.board(fight).order) <= set(book.fighters(fight))
    for fighter in book.fighters(fight):
        assert book.card(fight, fighter).id == fighter
    assert scripted(lambda ask: book.advance(fight, ask)).result == fight
    assert reloaded(book.fight_type, fight) == fight


def test_random_legal_play_keeps_the_invariants(book):
    for _, action, ran in games.varied_play(book, games=12):
        assert list(book.faults(ran.result)) == []
        assert_playable(book, ran.result)
        assert any(isinstance(item, Told) for item in ran.working), f"{action} says nothing"
        assert reloaded(tuple[Working, ...], ran.working) == ran.working
        assert ran.result in {ran.result}


def test_typed_faces_give_what_rolled_ones_did(book):
    for before, action, ran in games.varied_play(book, games=3, length=15):
        faces = [face for answer in ran.answers for face in answer.faces]
        choices = [answer.choice for answer in ran.answers if answer.choice]
        assert scripted(stepping(book, before, action), faces, choices).result == ran.result


def test_saving_and_reloading_at_every_question_changes_nothing(book):
    for before, action, ran in games.varied_play(book, games=3, length=8):
        for given in range(len(ran.answers) + 1):
            fight, act = reloaded(book.fight_type, before), reloaded(type(action), action)
            answers = reloaded(tuple[Answer, ...], ran.answers[:given])
            again = run(stepping(book, fight, act), lambda question: None, answers)
            if given < len(ran.answers):
                assert isinstance(again, Paused)
                assert again.question.name == ran.answers[given].question
        assert again == ran


def test_the_log_changes_no_result(book):
    for before, action, _ in games.varied_play(book, games=2, length=15):
        rule = stepping(book, before, action)
        assert rule(FaceSampler(Random(1))) == finish(rule, rolling(Random(1))).result


class FaceSampler(Sampler):
    def roll(self, roll, label, by=GM, reveals=()):
        return roll.read(roll.throw(self.rng))


class BruteForce(Explorer):
    """Visits every face of every die, using none of a roll's shortcuts."""

    def roll(self, roll, label, by=GM, reveals=()):
        return roll.read([self._follow(type(piece).ways, piece) for piece in roll.pieces()])

    def roll_into(self, roll, then, label, by=GM):
        return then(self.roll(roll, label, by))


class RollCollector(Sampler):
    def __init__(self, rng, rolls):
        super().__init__(rng)
        self.rolls = rolls

    def roll(self, roll, label, by=GM, reveals=()):
        self.rolls[roll] = None
        return roll.sample(self.rng)


def test_every_roll_samples_as_its_weights_say(book):
    rolls, rng, count = {}, Random(0), 2000
    for before, action, _ in games.varied_play(book, games=4):
        referee.step(book, before, action, RollCollector(rng, rolls))
    assert rolls
    for roll in rolls:
        weights, seen = roll.weights(), Counter(roll.sample(rng) for _ in range(count))
        total, readings = sum(weights.values()), sorted(weights)
        gaps = accumulate(seen[reading] / count - weights[reading] / total for reading in readings)
        # Kolmogorov's bound, which a true sampler passes 99,999 times in 100,000.
        assert seen.keys() <= weights.keys()
        assert max(map(abs, gaps)) < 2.5 / sqrt(count), roll


def test_exact_odds_equal_brute_force(book):
    compared = 0
    for before, action, ran in games.varied_play(book, games=6):
        rolled = [item for item in ran.working if item.kind == "rolled"]
        if not 1 < prod(side or 2 for item in rolled for side in item.sides) <= 1300:
            continue

        def rule(ask, before=before, action=action):
            return book.play(before, action, ask)

        try:
            slow = BruteForce(decline).odds(rule, budget=1500)
        except OverBudget:
            continue
        assert exact_odds(rule) == slow
        assert sum(slow.values()) == Fraction(1)
        compared += len(slow) > 1
        if compared == 6:
            break
    assert compared


def test_each_small_roll_counts_and_samples_its_readings_rightly(book):
    rolls = {}

    def noting(question):
        if isinstance(question, Throw):
            rolls[question.roll] = None
        return respond(question)

    respond = games.at_random(Random(0))
    for before, action, _ in games.varied_play(book, games=3, length=20):
        games.perform(book, before, action, noting)
    small = [roll for roll in rolls if prod(len(piece.ways()) for piece in roll.pieces()) <= 8000]
    assert small
    for roll in small[:40]:
        slow, fast = Roll.weights(roll), distribution(roll)
        assert {r: Fraction(w, sum(fast.values())) for r, w in fast.items()} == {
            r: Fraction(w, sum(slow.values())) for r, w in slow.items()
        }
        assert {roll.sample(Random(seed)) for seed in range(20)} <= slow.keys()


def test_every_offered_move_is_accepted_and_no_refused_one(book):
    rng = Random(0)
    for _, _, ran in games.varied_play(book, games=4, length=6):
        fight = ran.result
        actor = rng.choice([*book.to_act(fight) * 4, *book.fighters(fight), GM])
        menu = referee.menu(book, fight, actor)
        named = [(move.name, move.using) for move in book.moves(fight, actor)]
        assert len(named) == len(set(named))
        for move in menu.offered:
            action = referee.check(book, fight, move.action(actor, *move.targets[-1:]))
            assert list(book.faults(games.perform(book, fight, action, games.at_random(rng)).result)) == []
        for move, reason in menu.refused:
            with pytest.raises(Refusal) as refused:
                referee.check(book, fight, move.action(actor, *move.targets[:1]))
            assert str(refused.value) == reason


def test_the_gm_can_override_any_refusal_and_set_any_value(book):
    for seed in range(16):
        rng = Random(seed)
        fight = games.random_fight(book, rng, rng.choice(games.rule_sets(book)))
        if seed % 4:
            fight = games.perform(book, fight, BEGIN, games.at_random(rng)).result
        for _ in range(30):
            actor = rng.choice([*book.fighters(fight), GM])
            moves = list(book.moves(fight, actor))
            if moves and rng.random() < 0.6:
                fight = games.perform(
                    book, fight, games.fill(rng.choice(moves), actor, rng), games.at_random(rng)
                )
                fight = fight.result
            elif actor != GM:
                fight = book.advance(edited(book, fight, actor, rng), Sampler(rng))
            assert_playable(book, fight)


def edited(book, fight, fighter, rng):
    sheet = rng.choice(games.legal_sheets(book, book.rules(fight)))
    match rng.randrange(8):
        case 0:
            return book.remove(fight, fighter)
        case 1:
            return referee.enlist(book, fight, sheet, "Red")[0]
        case 2:
            return book.with_sheet(fight, fighter, sheet)
        case 3:
            return book.with_rules(fight, rng.choice(games.rule_sets(book)))
    blank = rng.choice(book.values(fight, fighter))
    assert blank.read(blank.default) == blank.default
    return book.with_value(fight, fighter, blank.name, blank.read(games.random_value(blank, rng)))


def test_the_computer_plays_legally_to_an_end_and_the_party_carries_over(book):
    computer, ended = book.policies["computer"], 0
    for seed, rules in enumerate([*[None] * 8, *games.rule_sets(book)]):
        rng = Random(seed)
        fight = games.random_fight(book, rng, rules)
        party = [f for f in book.fighters(fight) if book.card(fight, f).side == "Red"]
        action = BEGIN
        for _ in range(400):
            respond = rolling(rng, lambda decision, fight=fight: computer.decide(fight, decision))
            fight = games.perform(book, fight, referee.check(book, fight, action), respond).result
            if book.outcome(fight):
                ended += 1
                break
            action = computer.act(fight, book.to_act(fight)[0])
        following = book.carry_over(fight, party)
        assert list(book.fighters(following)) == party
        assert (book.round(following), book.outcome(following)) == (0, None)
        assert_playable(book, following)
        assert pickle.loads(pickle.dumps(fight)) == fight
    assert ended >= 0.8 * (seed + 1)


def test_ready_made_characters_are_legal_and_survive_toml(book):
    assert book.heroes()
    for sheet in [*book.heroes(), *book.opponents()]:
        json.dumps(book.appraise(sheet, book.rules_type()).facts)
        assert parse_sheet(sheet_toml(book, sheet).encode()) == (book, sheet)


def test_every_house_rule_explains_itself(book):
    for name, field in book.rules_type.model_fields.items():
        assert field.title, name
        assert field.description, name


def test_every_candidate_is_an_allowed_action(book):
    for before, action, _ in games.varied_play(book, games=1, length=10):
        candidates = book.candidates(before, action.actor)
        assert candidates or action.actor not in book.to_act(before)
        for candidate in candidates:
            referee.check(book, before, candidate)
