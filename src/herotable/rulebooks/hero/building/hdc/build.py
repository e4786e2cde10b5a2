"""What all of a file's entries are read against: its edition, its template and its characteristics."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from herotable.rulebooks.hero.building.hdc.items import Item, Node, bought_items
from herotable.rulebooks.hero.character.characteristics import (
    CHARACTERISTICS,
    METRES_PER_INCH,
    MOVEMENT,
    PRIMARIES,
    Edition,
    base_values,
    share,
)
from herotable.rulebooks.hero.character.entries import Ability
from herotable.rulebooks.hero.character.limits import Framework, Reserve

NO_STUN = ("NOSTUN1", "NOSTUN2")


class Trait(NamedTuple):
    """A value for one of the sheet's own fields."""

    field: str
    value: int | bool | str


Found = Ability | Framework | Reserve | Trait
Fields = dict[str, object]


class Build(NamedTuple):
    edition: Edition
    template: str
    characteristics: Mapping[str, Item]
    """The elements under `CHARACTERISTICS`, by tag."""
    items: Sequence[Item]

    @classmethod
    def of(cls, root: Element) -> "Build":
        characteristics = {
            element.tag: Item(element, "CHARACTERISTICS") for element in root.iterfind("CHARACTERISTICS/*")
        }
        template = _template(root)
        return cls(_edition(template, characteristics), template, characteristics, bought_items(root))

    @property
    def metres(self) -> int:
        """The length of the file's unit of distance."""
        return METRES_PER_INCH if self.edition == 5 else 1

    @property
    def vehicle(self) -> bool:
        return "SIZE" in self.characteristics

    @property
    def base(self) -> bool:
        return "BASESIZE" in self.characteristics

    @property
    def computer(self) -> bool:
        return self.template.startswith(("builtin.computer", "builtin.ai"))

    @property
    def machine(self) -> bool:
        return self.vehicle or self.base or self.computer

    def levels(self, characteristic: str) -> int:
        element = self.characteristics.get(characteristic)
        return element.levels if element else 0

    def all_of(self, kind: str) -> list[Item]:
        return [item for item in self.items if item.kind == kind]

    @property
    def reserve(self) -> str:
        """A file does not say which reserve a power draws on, so all of them are one, named for the first."""
        return next((item.name for item in self.all_of("ENDURANCERESERVE")), "")

    def bought(self) -> dict[str, int]:
        """Every characteristic, before powers and equipment."""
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
        elif any(power.option in NO_STUN for power in self.all_of("AUTOMATON")):
            values |= {"PD": share(values["PD"], 3), "ED": share(values["ED"], 3)}
        if self.vehicle and self.edition == 5:
            values["DCV"] -= 2 * self.levels("SIZE") // 3
        return values

    @property
    def _mindless(self) -> bool:
        return self.template.startswith("builtin.automaton")

    def _lacking(self) -> list[str]:
        """A machine has only the characteristics that its file lists, and those that follow from them."""
        if not self.machine:
            return []
        has = {*self.characteristics, "BODY", "PD", "ED"}
        has |= {"OCV", "DCV"} if "DEX" in has else set()
        has |= {"OMCV", "DMCV"} if "EGO" in has else set()
        return [name for name in CHARACTERISTICS if name not in has]


def _template(root: Element) -> str:
    """The built-in template that the character uses or extends, in lower case."""
    places = ((".", "TEMPLATE"), ("BASIC_CONFIGURATION", "TEMPLATE"), ("TEMPLATE", "extends"))
    names = (
        Node(found).text(attribute).lower() for path, attribute in places for found in root.iterfind(path)
    )
    return next((name for name in names if name.startswith("builtin.")), "")


def _edition(template: str, characteristics: Mapping[str, Item]) -> Edition:
    if template:
        return 6 if "6e" in template else 5
    sixth = "OCV" in characteristics or {"BASESIZE", "PD"} <= characteristics.keys()
    return 6 if sixth else 5


Reader = Callable[[Item, Build], Iterable[Found]]
