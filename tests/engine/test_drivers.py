"""One rule, answered by each driver."""

from fractions import Fraction
from functools import partial
from random import Random

import pytest

from herotable import Malformed
from herotable.authoring import YES, Prompt, Total, dice
from herotable.engine.drivers.exact import OverBudget, exact_odds
from herotable.engine.drivers.live import Answer, Diverged, Paused, run, scripted
from herotable.engine.drivers.sampling import Sampler
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.dice.notation import Dice

AGAIN = Prompt("again", "Roll again", "{0} has {total}. Roll again?")


def second_chance(ask):
    total = ask.roll(Total(dice(2)), "First", by="ann")
    if total < 7 and ask.confirm(AGAIN, "ann", total=total):
        total = ask.roll(Total(dice(2)), "Second", by="ann")
    return total >= 7


def nobody(question):
    return None


def test_a_script_must_fit_exactly():
    assert scripted(second_chance, [1, 2, 6, 6], [YES]).result
    for faces, why in [([1], "Too few rolls"), ([6, 6, 6], "Too many rolls"), ([6, 7], "7 cannot come up")]:
        with pytest.raises(Malformed, match=why):
            scripted(second_chance, faces)


def test_a_rule_pauses_at_each_question_and_resumes_from_its_answers():
    first = run(second_chance, nobody).question
    answers = [Answer(first.name, totals=(3,))]
    paused = run(second_chance, nobody, answers)
    assert paused.question.told.worded(str.title) == "Ann has 3. Roll again?"
    answers.append(Answer(paused.question.name, choice=YES))
    paused = run(second_chance, nobody, answers)
    assert isinstance(paused, Paused)
    assert run(second_chance, nobody, [*answers, Answer(paused.question.name, faces=(3, 4))]).result


def test_answers_to_other_questions_are_not_used():
    answers = scripted(second_chance, [6, 6]).answers
    with pytest.raises(Diverged):
        run(lambda ask: ask.roll(Total(dice(2, 8)), "First", by="ann"), nobody, answers)
    assert run(lambda ask: None, nobody, answers).answers == ()


def test_exact_odds_and_sampling_follow_a_policy():
    assert exact_odds(second_chance)[True] == Fraction(7, 12)
    assert exact_odds(second_chance, lambda decision: YES)[True] == Fraction(119, 144)
    sampler = Sampler(Random(0), lambda decision: YES)
    assert sum(second_chance(sampler) for _ in range(4000)) / 4000 == pytest.approx(119 / 144, abs=0.02)


def test_exact_odds_stop_at_their_budget():
    with pytest.raises(OverBudget):
        exact_odds(second_chance, budget=5)


@pytest.mark.parametrize("count", [7, 8])
def test_a_callback_gets_plain_numbers_unless_it_asks_for_arrays(count):
    roll = DamageRoll(Dice(count))
    odds = exact_odds(lambda ask: ask.roll_into(roll, lambda damage: max(0, damage.counted - 5), "BODY"))
    assert odds[2 * count - 5] == Fraction(1, 6**count)


def test_a_merged_part_has_the_same_odds_and_marks_in_fewer_runs():
    runs = []

    def part(ask):
        sides = ask.roll(Total(dice(1, 3)), "Size") + 1
        if sides == 2:
            ask.mark("small", "ann")
        return ask.roll_into(Total(dice(2, sides)), lambda total: total // 2, "Damage")

    def rule(merging, ask):
        runs.append(merging)
        first = ask.merged(part) if merging else part(ask)
        return first + ask.roll(Total(dice(1, 2)), "More"), tuple(ask.marks)

    assert exact_odds(partial(rule, True)) == exact_odds(partial(rule, False))
    assert runs.count(True) < runs.count(False)
