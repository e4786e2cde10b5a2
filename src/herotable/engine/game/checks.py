"""Checks: the rolls that a GM asks for, or a player makes from a sheet. They take nobody's turn."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Input, Toggle
from herotable.engine.working import FighterId

F = TypeVar("F")

SECRET = Toggle("secret", "In secret")
"""Among the inputs of every check. If it is on, the table rolls, and each decision takes its first option."""


FreeRoll = Callable[[Ask, FighterId], str]
"""It rolls for the roller given, and gives the dice with what they came to: "4d6: 14 STUN, 4 BODY"."""


class Check(NamedTuple):
    """Something that a fighter can roll. A row of its sheet that has the same `name` gets a button.

    Checks of the group "" are the common ones, always in view; other groups fold under their name.
    """

    name: str
    detail: str = ""
    """The fighter's own number, such as "12-"."""
    group: str = ""
    inputs: tuple[Input[Any], ...] = ()
    """What the roller chooses, such as a Hero Point to spend."""
    secret: bool = False
    """Only the GM is offered it, and it is always rolled in secret."""


class Verdict(NamedTuple):
    """How a check came out. Verdicts sort from worst to best."""

    success: bool
    margin: int
    words: str
    """Such as "Made by 3"."""

    @classmethod
    def by(cls, margin: int, success: bool | None = None) -> "Verdict":
        """For a roll that beat its target by `margin`. Give `success` if the dice can overrule that."""
        success = margin >= 0 if success is None else success
        if success:
            return cls(True, max(0, margin), f"Made by {margin}" if margin > 0 else "Just made")
        return cls(False, min(0, margin), f"Missed by {-margin}" if margin < 0 else "Missed")


class Checks(ABC, Generic[F]):
    """What can be rolled in a game, apart from its moves."""

    @abstractmethod
    def offer(self, fight: F, fighter: FighterId) -> Iterable[Check]:
        """All that the fighter can roll now: nothing, if it is senseless."""

    def untrained(self, fight: F, fighter: FighterId, check: Check) -> Check | None:
        """Someone else's check, as a fighter who lacks it would try it, if it can."""
        return None

    def terms(self, fight: F) -> tuple[Input[Any], ...]:
        """What the asker sets for everyone, whatever the check. The first is the difficulty, as a `Pick`.

        Players can read them on the card, unless they are `gm_only`.
        """
        return ()

    @abstractmethod
    def roll(self, fight: F, action: Action, ask: Ask) -> tuple[F, Verdict]:
        """The action's `move` is the check's name. It has the terms, the check's inputs and `SECRET`.

        The table says who rolls what, and the verdict. Several fighters may be in mid-roll at once.
        """

    def free_roll(self, fight: F, text: str) -> FreeRoll | None:
        """Dice typed into the chat, if the game has its own way to read them."""
        return None
