import pytest

from herotable.tables.commands import Command
from tests.tables.meddling import MEDDLINGS
from tests.tables.soaking import VERBS, soak

QUICK = (0, 1, 2, 3, 4, 5, 6, 8)
"""Every game and a story, with HERO three times."""


@pytest.mark.parametrize(
    "seed", [n if n in QUICK else pytest.param(n, marks=pytest.mark.thorough) for n in range(80)]
)
def test_a_random_evening_has_no_error_stuck_table_or_leak_and_exports_whole(seed):
    assert soak(seed, steps=60)["act"] >= 5


def _verbs(kind):
    own = {kind.verb} if "verb" in vars(kind) and kind.__module__.startswith("herotable.") else set()
    return own.union(*map(_verbs, kind.__subclasses__()))


def test_the_random_play_knows_every_command():
    played = {"answer", "computer-move", "next-story"}
    assert {verb for verb, _ in MEDDLINGS} | played == _verbs(Command) == VERBS
