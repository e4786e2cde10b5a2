"""What a build's characteristics come to, before powers and equipment, and the way back."""

from collections.abc import Mapping

from herotable.rulebooks.hero.character.build import Bought, Build
from herotable.rulebooks.hero.character.characteristics import (
    CHARACTERISTICS,
    METRES_PER_INCH,
    MOVEMENT,
    PRIMARIES,
    base_values,
    share,
)

NO_STUN = ("NOSTUN1", "NOSTUN2")


class Body:
    """A person, an automaton, a vehicle, a base or a computer."""

    def __init__(self, build: Build) -> None:
        self.edition = build.edition
        self.metres = METRES_PER_INCH if build.edition == 5 else 1
        """The length of the edition's unit of distance."""
        self._listed = {bought.id: bought.levels for bought in build.characteristics}
        self._mindless = build.template.startswith("builtin.automaton")
        self.vehicle, self.base = is_vehicle(build), "BASESIZE" in self._listed
        self.computer = build.template.startswith(("builtin.computer", "builtin.ai"))
        self.machine = self.vehicle or self.base or self.computer
        self.takes_no_stun = any(
            bought.id == "AUTOMATON" and bought.option in NO_STUN for bought in build.abilities()
        )

    def levels(self, characteristic: str) -> int:
        return self._listed.get(characteristic, 0)

    def bought(self) -> dict[str, int]:
        """Every characteristic, with distances in metres."""
        values: dict[str, int] = {name: self._start(name) + self.levels(name) for name in PRIMARIES}
        for name, start in self._figured(values).items():
            values[name] = max(0, start + self.levels(name) * (self.metres if name in MOVEMENT else 1))
        return values | dict.fromkeys(self._lacking(), 0)

    def _start(self, primary: str) -> int:
        if primary == "EGO" and self._mindless:
            return 0
        if primary == "BODY" and self.base:
            return 2
        return 10 + self.levels("SIZE") * {"STR": 5, "BODY": 1}.get(primary, 0)

    def _figured(self, primaries: Mapping[str, int]) -> dict[str, int]:
        values = base_values(self.edition, primaries)
        if self._mindless and self.edition == 6:
            values |= {"OMCV": 0, "DMCV": 0}
        if self.vehicle or self.base:
            values |= {"PD": 2 + self.levels("DEF"), "ED": 2 + self.levels("DEF"), "LEAPING": 0}
        elif self.takes_no_stun:
            values |= {"PD": share(values["PD"], 3), "ED": share(values["ED"], 3)}
        if self.vehicle and self.edition == 5:
            values["DCV"] -= 2 * self.levels("SIZE") // 3
        return values

    def _lacking(self) -> list[str]:
        """A machine has only the characteristics that its build lists, and those that follow from them."""
        if not self.machine:
            return []
        has = {*self._listed, "BODY", "PD", "ED"}
        has |= {"OCV", "DCV"} if "DEX" in has else set()
        has |= {"OMCV", "DMCV"} if "EGO" in has else set()
        return [name for name in CHARACTERISTICS if name not in has]


def is_vehicle(build: Build) -> bool:
    sized = any(bought.id == "SIZE" for bought in build.characteristics)
    return sized or build.template.startswith("builtin.vehicle")


def with_values(build: Build, values: Mapping[str, int]) -> Build:
    """`build` with the levels that bring these characteristics to these values. Distances are in metres."""
    # The primaries go first, because in 5e the rest are figured from them.
    for primary in (True, False):
        body, listed = Body(build), {bought.id: bought for bought in build.characteristics}
        now = body.bought()
        for name, value in values.items():
            if (name in PRIMARIES) == primary:
                more = int((value - now[name]) / (body.metres if name in MOVEMENT else 1))
                if more:
                    listed[name] = listed.get(name, Bought(id=name)).but(levels=body.levels(name) + more)
        build = build.but(characteristics=tuple(listed.values()))
    return build
