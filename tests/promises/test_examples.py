"""Programs written from a release's manual still run. The files in `released/` are as they were published."""

import doctest
from pathlib import Path

import herotable
from tests.promises.released.snowballs import RULEBOOK


def test_the_python_examples_print_what_they_did():
    examples = Path(__file__).with_name("released") / "examples.txt"
    failed, tried = doctest.testfile(str(examples), module_relative=False, encoding="utf-8")
    assert (failed, tried > 20) == (0, True)


def test_the_example_rulebook_plays():
    fight = herotable.Fight(RULEBOOK, {"North": ["Pip"], "South": ["Mitten"]})
    fight.play("GM", "begin")
    assert fight.play("Pip", "throw", "Mitten", faces=[3, 2], decide=lambda _: "no") == "Pip hits Mitten."
    assert fight.cards["mitten"].bars[0].value == 3
