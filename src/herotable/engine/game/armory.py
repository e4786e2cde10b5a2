"""Ready-made weapons and armor, for a game whose characters pick such things up."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from herotable.engine.models import Sheet

S = TypeVar("S", bound=Sheet)


class Armory(ABC, Generic[S]):
    @abstractmethod
    def stock(self, sheet: S) -> Mapping[str, str]:
        """What this character could pick up: each name, with a few words on it."""

    @abstractmethod
    def carried(self, sheet: S) -> Sequence[str]:
        """The names of what it could put down."""

    @abstractmethod
    def picked_up(self, sheet: S, name: str) -> S: ...

    @abstractmethod
    def put_down(self, sheet: S, name: str) -> S: ...
