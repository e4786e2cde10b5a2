"""A character in the making, and the ways to change one part of its build."""

from typing import Any, NamedTuple, Self

from pydantic import Field

from herotable.engine.game.builder import Edited
from herotable.engine.models import MAX_NAME, Model
from herotable.rulebooks.hero.building.costs import Cost, costs_of
from herotable.rulebooks.hero.catalogue import Catalogue, catalogue
from herotable.rulebooks.hero.character.build import SECTIONS, Bought, Build, Section

MAX_CONCEPT = 200


class Work(Model):
    name: str = Field("", max_length=MAX_NAME)
    concept: str = Field("", max_length=MAX_CONCEPT)
    minor: bool = False
    build: Build | None = None
    """None until a start is chosen."""


class Spot(NamedTuple):
    """A place in a build, such as `powers.2.modifiers.0`. Without its last number, it is a list."""

    work: Work
    build: Build
    path: tuple[str | int, ...] = ()

    @property
    def name(self) -> str:
        return ".".join(map(str, self.path))

    @property
    def book(self) -> Catalogue:
        return catalogue(self.build.edition)

    @property
    def section(self) -> Section:
        return next(section for section in SECTIONS if section == self.path[0])

    def within(self, *steps: str | int) -> Self:
        return self._replace(path=(*self.path, *steps))

    def out(self, steps: int) -> Self:
        return self._replace(path=self.path[:-steps])

    @property
    def listed(self) -> tuple[Bought, ...]:
        holder = self.out(1).bought if self.path[1:] else self.build
        listed: tuple[Bought, ...] = getattr(holder, str(self.path[-1]))
        return listed

    @property
    def bought(self) -> Bought:
        return self.out(1).listed[int(self.path[-1])]

    @property
    def cost(self) -> Cost:
        """Of an ability, a slot or a part."""
        among = self.out(2).cost.parts if self.path[2:] else costs_of(self.build).sections[self.section]
        return among[int(self.path[-1])]

    def each(self) -> list[Self]:
        return [self.within(index) for index in range(len(self.listed))]

    def abilities(self) -> list[Self]:
        """Each ability of this list, followed by its slots or parts."""
        return [spot for one in self.each() for spot in (one, *one.within("parts").abilities())]

    # Each of these gives the same place, in the changed build.

    def with_build(self, build: Build) -> Self:
        return self._replace(build=build)

    def with_list(self, *listed: Bought) -> Self:
        field = {str(self.path[-1]): listed}
        return self.with_build(self.out(1).but(**field).build if self.path[1:] else self.build.but(**field))

    def added(self, bought: Bought) -> Self:
        """The place of the new one."""
        return self.with_list(*self.listed, bought).within(len(self.listed))

    def replaced(self, *by: Bought) -> Self:
        among, index = self.out(1), int(self.path[-1])
        return self.with_build(among.with_list(*among.listed[:index], *by, *among.listed[index + 1 :]).build)

    def but(self, **changes: Any) -> Self:
        was = self.bought
        now = was.but(**changes)
        return self.replaced(_resized(was, now, self.build) if "parts" in changes else now)

    def with_attributes(self, **attributes: str) -> Self:
        """A blank one is taken away."""
        merged = self.bought.attributes | attributes
        return self.but(attributes={name: value for name, value in merged.items() if value})

    def done(self, at: str | None = None) -> Edited:
        return Edited(self.work.but(build=self.build), at)


def size_needed(framework: Bought, build: Build) -> int:
    """The least reserve that holds a Multipower's slots, or the largest control that wastes no points."""
    slots = costs_of(Build(edition=build.edition, powers=framework.parts)).sections["powers"]
    points = [int(slot.active) for slot in slots] or [0]
    return max(points) if framework.id == "MULTIPOWER" else min(points) // 2


def _resized(was: Bought, now: Bought, build: Build) -> Bought:
    """A framework follows its slots, unless its owner has given it another size."""
    if was.id not in ("MULTIPOWER", "ELEMENTAL_CONTROL"):
        return now
    size, before, after = was.price or 0, size_needed(was, build), size_needed(now, build)
    outgrown = was.id == "MULTIPOWER" and before <= size < after
    return now.but(price=after) if size == before or outgrown else now
