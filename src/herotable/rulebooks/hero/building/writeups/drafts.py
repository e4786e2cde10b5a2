"""An ability while its line is being read, and the character that it is read against."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from herotable.rulebooks.hero.building.characteristics import Body, is_vehicle
from herotable.rulebooks.hero.building.costs import Cost, Costing
from herotable.rulebooks.hero.building.priced import Priced
from herotable.rulebooks.hero.catalogue import Catalogue, Entry, catalogue
from herotable.rulebooks.hero.character.build import Bought, Build, Section
from herotable.rulebooks.hero.character.characteristics import share

# Talents and powers that have a roll, by its characteristic. A skill's is in the catalogue.
_ROLLED = {
    "ANIMALFRIENDSHIP": "PRE", "COMBAT_SENSE": "INT", "DANGER_SENSE": "INT", "DETECT": "INT",
    "FINDWEAKNESS": "GENERAL", "SIMULATE_DEATH": "EGO", "UNIVERSAL_TRANSLATOR": "INT",
}  # fmt: skip
GENERAL_ROLL = 11


@dataclass(frozen=True)
class Setting:
    """Where a line stands."""

    build: Build
    """Only its edition and characteristics count."""
    values: Mapping[str, int]
    section: Section | None = None
    """None if no heading says."""
    holder: Bought | None = None
    """The framework or list that it is in."""
    unsure: frozenset[str] = frozenset()
    """The characteristics that the write-up leaves out, or that its powers raise."""

    @classmethod
    def of(cls, build: Build, section: Section | None = None) -> "Setting":
        bare = Build(edition=build.edition, template=build.template, characteristics=build.characteristics)
        return cls(bare, Body(bare).bought(), section)

    def under(self, section: Section | None, holder: Bought | None = None) -> "Setting":
        return replace(self, section=section, holder=holder and holder.but(parts=()))

    @property
    def book(self) -> Catalogue:
        return catalogue(self.build.edition)

    def roll(self, characteristic: str) -> int:
        return 9 + share(self.values[characteristic], 5) if characteristic in self.values else GENERAL_ROLL

    def priced(self, bought: Bought) -> Priced:
        top = Priced(
            self.holder or bought, self.book, self.section or "powers", on_vehicle=is_vehicle(self.build)
        )
        return top.beside(bought, top) if self.holder else top

    def cost(self, bought: Bought) -> Cost:
        if self.holder:
            return self.under(self.section).cost(self.holder.but(parts=(bought,))).parts[0]
        return Costing(self.build).cost(self.priced(bought))


def rolled_on(entry: Entry) -> str:
    """Blank if it has no roll."""
    return entry.attributes.get("CHARACTERISTIC") or _ROLLED.get(entry.id, "")


@dataclass
class Draft:
    """An ability, a modifier or an adder."""

    entry: Entry | None
    id: str
    name: str = ""
    label: str = ""
    levels: int = 0
    option: str = ""
    option_label: str = ""
    subject: str = ""
    comments: list[str] = field(default_factory=list)
    notes: str = ""
    price: float | None = None
    adders: list["Draft"] = field(default_factory=list)
    modifiers: list["Draft"] = field(default_factory=list)
    parts: list[Bought] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    value: Fraction | None = None
    """What the line says that a modifier is worth."""
    choices: list[dict[str, object]] = field(default_factory=list)
    """Other things that the same words could mean, as changes. A stated cost picks among them."""
    doubts: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, entry: Entry, **fields: object) -> "Draft":
        return replace(cls(entry, entry.id), **fields)  # type: ignore[arg-type]

    def find(self, id: str) -> "Draft | None":
        return next((detail for detail in (*self.adders, *self.modifiers) if detail.id == id), None)

    def add(self, id: str, levels: int = 0, option: str = "") -> "Draft":
        """Its adder with this id, which is new if it has none."""
        if not (adder := next((each for each in self.adders if each.id == id), None)):
            self.adders.append(adder := Draft(self.entry and self.entry.adders_with(self.option).get(id), id))
        adder.levels, adder.option = levels or adder.levels, option or adder.option
        return adder

    def keep(self, text: str) -> None:
        """Words that were not understood. They go to the GM, and the line's stated cost stands."""
        self.adders.append(Draft(None, "ADDER", label=text))
        self.doubts.append(f"“{text}” was not understood.")

    def bought(self) -> Bought:
        return Bought.parse(self._fields())

    def _fields(self) -> dict[str, object]:
        plain = ("id", "name", "label", "levels", "option", "option_label", "subject", "notes", "attributes")
        fields = {name: getattr(self, name) for name in (*plain, "parts")} | {
            "comments": "; ".join(self.comments),
            "adders": [adder._fields() for adder in self.adders],
            "modifiers": [modifier._fields() for modifier in self.modifiers],
        }
        return {name: value for name, value in fields.items() if value} | {"price": self.price}
