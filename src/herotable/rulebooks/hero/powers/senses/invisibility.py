"""Invisibility: some sense groups cannot perceive the owner."""

from collections.abc import Collection, Iterator
from typing import Literal

from pydantic import Field

from herotable.rulebooks.hero.character.entries import SenseGroup, amount, rare
from herotable.rulebooks.hero.combat.switches import Sustained
from herotable.rulebooks.hero.fight.state import Fight, Fighter


class Invisibility(Sustained):
    kind: Literal["invisibility"] = "invisibility"
    switch: Literal["always", "on", "off"] = Field("off", title="Switch", description="How it starts.")
    end: int = amount("END a Phase", "Paid while it is on.")
    groups: tuple[SenseGroup, ...] = Field(("sight",), min_length=1, max_length=6, title="Sense groups")
    no_fringe: bool = rare(False, "No Fringe")

    @property
    def summary(self) -> str:
        return f"Invisible to {', '.join(self.groups)}"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Invisible"

    def hides(self, fight: Fight) -> Collection[str]:
        return self.groups
