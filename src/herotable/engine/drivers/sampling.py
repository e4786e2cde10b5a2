"""The driver for simulation: random readings, a policy's decisions, and no log."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from herotable.engine.asking import Ask, Decide, Decision, decline
from herotable.engine.dice.rolls import R, Roll
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.working import GM, FighterId


class Sampler(Ask):
    def __init__(self, rng: Random, policy: Decide = decline) -> None:
        self.rng = rng
        self.policy = policy
        self.marks: list[tuple[str, FighterId]] = []
        self.fight: Any = None
        """For the policy: as the action of a `step` found it, or as time has since left it."""

    def step(self, book: AnyRulebook, fight: Any, action: Action) -> Any:
        """Play an action, and let time pass until the next one."""
        self.fight = fight
        self.settled(book.play(fight, action, self))
        return book.advance(self.fight, self)

    def settled(self, fight: object) -> None:
        self.fight = fight

    def roll(self, roll: Roll[R], label: str, by: FighterId = GM, reveals: tuple[FighterId, ...] = ()) -> R:
        return roll.sample(self.rng)

    def decide(self, decision: Decision) -> str:
        return self.policy(decision)

    def mark(self, event: str, by: FighterId) -> None:
        self.marks.append((event, by))


class SoFar(NamedTuple):
    """How a decision came about, so that a search can play the step again and answer otherwise."""

    fight: Any
    action: Action | None
    """None while time alone passes."""
    given: Sequence[Any]
    """The readings and choices before it, or the table's answers."""

    def added_to(self, decision: Decision) -> Decision:
        return decision._replace(facts={**decision.facts, SO_FAR: self})


SO_FAR = "so_far"
"""The fact under which a decision carries its `SoFar`."""


class Recorder(Sampler):
    """Tells the policy how each decision of a `step` came about."""

    so_far: SoFar | None = None

    def step(self, book: AnyRulebook, fight: Any, action: Action) -> Any:
        self._given: list[Any] = []
        self.so_far = SoFar(fight, action, self._given)
        try:
            return super().step(book, fight, action)
        finally:
            self.so_far = None

    def settled(self, fight: object) -> None:
        super().settled(fight)
        if self.so_far:
            self._given = []
            self.so_far = SoFar(fight, None, self._given)

    def roll(self, roll: Roll[R], label: str, by: FighterId = GM, reveals: tuple[FighterId, ...] = ()) -> R:
        reading = roll.sample(self.rng)
        if self.so_far and roll.pieces():
            self._given.append(reading)
        return reading

    def decide(self, decision: Decision) -> str:
        if not self.so_far:
            return self.policy(decision)
        choice = self.policy(self.so_far._replace(given=tuple(self._given)).added_to(decision))
        self._given.append(choice)
        return choice
