"""What all commands share."""

from abc import abstractmethod
from typing import Annotated, Any, ClassVar

from pydantic import Field

from herotable.engine.models import MAX_NAME, Model
from herotable.tables.draft import Draft
from herotable.tables.state import Role

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Fighter = Annotated[str, Field(max_length=400, description="A fighter's id.")]
Character = Annotated[
    str | dict[str, Any], Field(description="The name of a ready-made character, or a sheet's fields.")
]

GM_ONLY: tuple[Role, ...] = ("gm",)
SEATED: tuple[Role, ...] = ("gm", "player")


class Command(Model):
    """Something that a seat asks of the table. Pages, the API and the terminal all send these."""

    verb: ClassVar[str]
    roles: ClassVar[tuple[Role, ...]] = GM_ONLY
    timely: ClassVar[bool] = True
    """Whether it is void once play has moved on. Any command is void when repeated."""
    wakes_computer: ClassVar[bool] = True

    step: str | None = Field(None, description="The `step` of the view that this was made against.")

    @abstractmethod
    def apply(self, draft: Draft) -> None: ...


class Aside(Command):
    """A command that leaves the game as it is."""

    timely = False
    wakes_computer = False
