"""Whatever is legal on a map keeps everyone on a hex of their own, and can be saved."""

from random import Random

import pytest

from herotable.engine import referee, registry, saving
from herotable.engine.game.moves import BEGIN, PLACE
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.terrain import Terrain, Wall
from tests.conformance.games import at_random, fill, perform, random_fight

YARD = Terrain(
    width=30,
    height=20,
    walls=(
        Wall(14, 0, 14, 8, "wood"),
        Wall(14, 8, 14, 11, "door", door=True),
        Wall(14, 11, 14, 15, "glass"),
        Wall(20, 6, 20, 14, cover="half"),
    ),
)


def random_action(book, fight, rng):
    """It aims at, or goes to, any hex near the actor."""
    actor = rng.choice(book.to_act(fight))
    offered, here = referee.menu(book, fight, actor).offered, book.battlefield(fight).position(actor).hex
    while True:
        move = rng.choice([move for move in offered if move.targets or move.takes_place] * 3 + [*offered])
        action = fill(move.without(PLACE), actor, rng)
        if move.takes_place and rng.random() < 0.8:
            action = action.at(rng.choice([*here.ring(rng.randint(1, 5))]))
        book.mapped.preview(fight, action)
        if not book.refusal(fight, action):
            return action


def play_on_the_yard(book, seed, length):
    rng = Random(seed)
    fight = book.with_battlefield(random_fight(book, rng), Battlefield(YARD))
    fight = perform(book, fight, referee.check(book, fight, BEGIN), at_random(rng)).result
    for _ in range(length):
        if book.outcome(fight):
            break
        fight = perform(book, fight, random_action(book, fight, rng), at_random(rng)).result
        positions = book.battlefield(fight).positions
        assert [position.who for position in positions] == list(book.fighters(fight))
        assert len({position.hex for position in positions}) == len(positions)
        assert all(YARD.holds(position.hex) for position in positions)
        assert not list(book.faults(fight))
    assert saving.load(book.fight_type, saving.dump(fight)) == fight


@pytest.mark.parametrize("key", ["hero", "openhero", "battleaxe"])
@pytest.mark.parametrize("seed", range(2))
def test_random_play_on_a_map(key, seed):
    play_on_the_yard(registry.rulebook(key), seed, 25)
