"""What a character bought, under Hero Designer's ids. Its costs and its sheet are worked out from this.

A blank field means "as the catalogue has it", so `Bought(id="ENERGYBLAST", levels=8)` is a whole power.
"""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import ConfigDict, Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from herotable.engine.errors import Malformed
from herotable.engine.models import Model
from herotable.rulebooks.hero.dice.notation import Dice

MAX_ABILITIES = 1000
MAX_DETAILS = 30_000
MAX_DEPTH = 20
MAX_NUMBER = 10**6
MAX_PROSE = 20_000

Section = Literal[
    "characteristics", "skills", "perks", "talents", "martial_arts", "powers", "complications", "equipment"
]
SECTIONS: tuple[Section, ...] = get_args(Section)
Points = Annotated[float, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]

PARTS_OF_A_DIE = {
    "PLUSONEHALFDIE": Dice(half=True),
    "MINUSONEPIP": Dice(1, pips=-1),
    "PLUSONEPIP": Dice(pips=1),
}
"""The adders that go on top of whole dice."""


def dice_bought(levels: int, has: Callable[[str], object]) -> Dice:
    """`has` is asked for each part of a die, the dearest first, until it finds one."""
    part = next((part for id, part in PARTS_OF_A_DIE.items() if has(id)), Dice())
    return part._replace(whole=max(levels, 0) + part.whole)


class Bought(Model):
    """An ability, or a modifier or an adder on one."""

    model_config = ConfigDict(str_max_length=MAX_PROSE)

    id: str = Field(min_length=1)
    """Such as `ENERGYBLAST`. One's own inventions are `CUSTOMPOWER`, `MODIFIER`, `ADDER` and the like."""
    kind: str = ""
    """Such as `skill` or `talent`, for an ability that the catalogue does not know."""
    name: str = ""
    """Its owner's name for it, such as Flame Bolt."""
    label: str = ""
    """Words in place of the catalogue's name."""
    levels: int = Field(0, ge=-MAX_NUMBER, le=MAX_NUMBER)
    """In the catalogue's unit for it: dice, points, or the edition's inches or metres."""
    option: str = ""
    option_label: str = ""
    """Words in place of the option's name. They hold the real number of charges, or a STR Minimum."""
    subject: str = ""
    """What it is about or works on: ED for a Blast, STR for a Drain, Latin for a language."""
    comments: str = ""
    notes: str = ""
    price: Points | None = None
    """A flat price or value that overrides the catalogue's. Levels and adders come on top."""
    level_price: Points | None = None
    """The same, for each level."""
    stated: Points | None = None
    """The whole cost or value in a write-up. It counts only if the catalogue cannot work that out."""
    adders: tuple["Bought", ...] = ()
    modifiers: tuple["Bought", ...] = ()
    parts: tuple["Bought", ...] = ()
    """A framework's slots, the members of a list or an enhancer, or a compound power's parts."""
    attributes: dict[str, str] = Field({}, max_length=200)
    """All the rest, as Hero Designer spells it: `PDLEVELS`, `ULTRA_SLOT`, `QUANTITY`, `SFX`."""

    def says(self, attribute: str, word: str = "yes") -> bool:
        return self.attributes.get(attribute, "").lower() == word

    def number(self, attribute: str) -> float:
        return parse_number(self.attributes.get(attribute, ""), attribute, self.label or self.id)

    def find(self, *ids: str) -> "Bought | None":
        """The first of its own adders and modifiers that has one of these ids."""
        return next((detail for detail in (*self.adders, *self.modifiers) if detail.id in ids), None)

    def with_parts(self) -> Iterator["Bought"]:
        yield self
        for part in self.parts:
            yield from part.with_parts()

    @model_serializer(mode="wrap")
    def _without_blanks(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        # A large character has a thousand of these, and most of their fields are blank.
        return {name: value for name, value in dump(self).items() if value not in ("", None, (), [], {})}


class Build(Model):
    """The character's name is its sheet's, so that renaming one changes nothing here."""

    model_config = ConfigDict(str_max_length=MAX_PROSE)

    edition: Literal[5, 6] = 6
    template: str = ""
    """Hero Designer's, in lower case. It tells automatons and computers from people."""
    base_points: int = Field(0, ge=0, le=MAX_NUMBER)
    """The budget that its source states, if any. In 6e it includes the complications."""
    complication_points: int = Field(0, ge=0, le=MAX_NUMBER)
    experience: int = Field(0, ge=0, le=MAX_NUMBER)
    maxima: bool = False
    """Whether characteristics cost double above the normal maxima."""
    characteristics: tuple[Bought, ...] = ()
    """Their levels are what is bought above the base. One that is left out has none."""
    skills: tuple[Bought, ...] = ()
    perks: tuple[Bought, ...] = ()
    talents: tuple[Bought, ...] = ()
    martial_arts: tuple[Bought, ...] = ()
    powers: tuple[Bought, ...] = ()
    complications: tuple[Bought, ...] = ()
    equipment: tuple[Bought, ...] = ()
    about: dict[str, str] = Field({}, max_length=200)
    """Such as `WEIGHT`, in pounds, and `BACKGROUND`."""
    campaign: dict[str, str] = Field({}, max_length=500)
    """The campaign rules in a Hero Designer file."""

    def section(self, section: Section) -> tuple[Bought, ...]:
        listed: tuple[Bought, ...] = getattr(self, section)
        return listed

    def abilities(self) -> Iterator[Bought]:
        """Everything but the characteristics, each followed by its slots or parts."""
        for section in SECTIONS[1:]:
            for bought in self.section(section):
                yield from bought.with_parts()

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        layer, count = [bought for section in SECTIONS for bought in self.section(section)], 0
        for _ in range(MAX_DEPTH):
            count += len(layer)
            layer = [
                inner for bought in layer for inner in (*bought.adders, *bought.modifiers, *bought.parts)
            ]
        if layer:
            raise Malformed(f"The character is nested too deeply: the limit is {MAX_DEPTH} levels.")
        if count > MAX_DETAILS:
            raise Malformed(f"The character has too many entries: the limit is {MAX_DETAILS:,}.")
        if max(len(self.characteristics), sum(1 for _ in self.abilities())) > MAX_ABILITIES:
            raise Malformed(f"The character has too many abilities: the limit is {MAX_ABILITIES:,}.")
        return self


def parse_number(text: str, attribute: str, holder: str) -> float:
    """0 where the text is blank, or is a maneuver's `--`."""
    try:
        value = float(text) if text.strip("- ") else 0.0
    except ValueError:
        value = float("nan")
    if not abs(value) <= MAX_NUMBER:
        raise Malformed(f"“{holder[:40]}” has {attribute}=“{text[:20]}”, which is no usable number.")
    return value
