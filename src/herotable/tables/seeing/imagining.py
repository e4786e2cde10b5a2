"""A fight made only of what one seat knows, for hints. Whatever is worked out from it gives nothing away."""

from math import dist
from random import Random
from typing import Any, NamedTuple

from herotable.engine.asking import Decision
from herotable.engine.drivers.live import Paused
from herotable.engine.drivers.sampling import Recorder
from herotable.engine.game.rulebook import COMPUTER
from herotable.engine.working import GM, FighterId
from herotable.tables import playing
from herotable.tables.seeing import guessing
from herotable.tables.seeing.projection import Projection
from herotable.tables.state import Pending

TRIES = 300
"""At making a stand-in bring about the question that its original did."""


class Imagined(NamedTuple):
    fight: Any
    guessed: tuple[FighterId, ...]
    """Those with secret numbers. Each has a stand-in."""

    @classmethod
    def by(cls, sees: Projection, own: FighterId) -> "Imagined":
        book, sight, real = sees.book, sees.sight, sees.fight_if_known(own)
        unperceived = book.map_rules.unperceived(real, own) if book.map_rules and not sight.knows(GM) else ()
        secret = [f for f in book.fighters(real) if not sight.knows(f) or f in unperceived]
        guessed = tuple(f for f in secret if sight.sees(f) and not (f in unperceived or book.is_out(real, f)))
        fight = playing.without(book, real, [f for f in secret if f not in guessed])
        return cls(guessing.guessed(book, fight, guessed, own, sight, sees.recent_log()), guessed)

    def decision(self, sees: Projection, pending: Pending, paused: Paused) -> Decision | None:
        """The waiting decision as it comes about in this fight, with its `SoFar`."""
        book, sight, real, action = sees.book, sees.sight, paused.question, pending.action
        assert isinstance(real, Decision)
        present = book.fighters(self.fight)
        if action.actor != GM and not {action.actor, *action.targets} <= set(present):
            return None

        if self.fight is sees.fight_if_known() and sight.knows(GM):
            return playing.so_far(self.fight, pending, pending.answers).added_to(real)
        if action.actor == GM or action.actor not in book.to_act(self.fight):
            return None
        if sight.knows(action.actor):
            actions = [action]
        else:
            actions = [a for a in book.candidates(self.fight, action.actor) if real.by in a.targets]
        # The real dice would bring secrets with them, so it looks for dice that bring a like question.
        found: list[Decision] = []

        def watch(decision: Decision) -> str:
            if decision.name == real.name:
                found.append(decision)
            return book.policies[COMPUTER].decide(ask.fight, decision)

        ask = Recorder(Random(0), watch)
        for attempt in range(TRIES if actions else 0):
            ask.step(book, self.fight, actions[attempt % len(actions)])
            if found and _numbers(found[-1]) == _numbers(real):
                break
        return min(found, key=lambda decision: dist(_numbers(decision), _numbers(real)), default=None)


def _numbers(decision: Decision) -> list[int]:
    """The first few that the seat reads in a question."""
    numbers = [fact for fact in decision.told.facts.values() if isinstance(fact, int)]
    return [*numbers, 0, 0, 0][:3]
