"""The ways in which a fight can end before one side is beaten."""

from abc import ABC, abstractmethod
from typing import Final, Generic, Literal, TypeVar

from herotable.engine.asking import Ask
from herotable.engine.working import FighterId

F = TypeVar("F")

Leaving = Literal["Surrendered", "Fled"]
"""It is also the condition on the card of one who has left."""
SURRENDERED: Final = "Surrendered"
FLED: Final = "Fled"


class Endings(ABC, Generic[F]):
    """The table decides who may ask for each, announces it, and then lets time pass."""

    @abstractmethod
    def leave(self, fight: F, fighter: FighterId, how: Leaving, ask: Ask) -> F:
        """Put a standing fighter out, unharmed, and give any reward. It may report, but not ask."""

    def is_held(self, fight: F, fighter: FighterId) -> bool:
        """Whether something keeps the fighter from running away."""
        return False

    @abstractmethod
    def call_off(self, fight: F, ask: Ask) -> F:
        """End the fight with no winner, and everyone as they stand."""

    @abstractmethod
    def resume(self, fight: F) -> F:
        """Go on with a fight that was called off."""
