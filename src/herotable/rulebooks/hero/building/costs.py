"""What a whole build costs, ability by ability."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import NamedTuple

from herotable.rulebooks.hero.building import prices
from herotable.rulebooks.hero.building.characteristics import Body, is_vehicle
from herotable.rulebooks.hero.building.priced import Priced
from herotable.rulebooks.hero.building.prices import HALF, ZERO, doublings, rounded
from herotable.rulebooks.hero.catalogue import catalogue
from herotable.rulebooks.hero.character.build import SECTIONS, Bought, Build, Section
from herotable.rulebooks.hero.character.characteristics import MOVEMENT

PAID_FOR = tuple(section for section in SECTIONS if section not in ("complications", "equipment"))
ONE = Fraction(1)


class Cost(NamedTuple):
    priced: Priced
    """What was bought, its entry in the catalogue, its END, and each modifier's value on it."""
    base: Fraction
    active: Fraction
    real: Fraction
    """Before a framework divides it."""
    cost: Fraction
    """What the character pays. A framework's is for itself, without its slots."""
    parts: tuple["Cost", ...] = ()
    as_stated: tuple[str, ...] = ()
    """The names of whatever in it keeps its source's price, because the catalogue has none or another."""

    @property
    def members(self) -> tuple["Cost", ...]:
        """The slots of a framework or a list. A compound power's parts are already in its own numbers."""
        return self.parts if "group" in self.priced.traits else ()

    def with_members(self) -> Iterator["Cost"]:
        yield self
        for member in self.members:
            yield from member.with_members()


class Costs(NamedTuple):
    sections: Mapping[Section, tuple[Cost, ...]]
    """Each has one for each of the build's own, in order."""

    def lines(self, section: Section) -> list[Cost]:
        """A section as a write-up lists it, with each framework followed by its slots."""
        return [line for cost in self.sections[section] for line in cost.with_members()]

    def points(self, section: Section) -> Fraction:
        return sum((line.cost for line in self.lines(section)), ZERO)

    @property
    def total(self) -> Fraction:
        """The points spent. Equipment and complications are not among them."""
        return sum(map(self.points, PAID_FOR), ZERO)


@lru_cache(maxsize=16)
def costs_of(build: Build) -> Costs:
    costing = Costing(build)
    return Costs({section: tuple(map(costing.cost, priced_in(build, section))) for section in SECTIONS})


def priced_in(build: Build, section: Section) -> list[Priced]:
    book, vehicle = catalogue(build.edition), is_vehicle(build)
    return [Priced(bought, book, section, on_vehicle=vehicle) for bought in build.section(section)]


def plain(points: Fraction) -> int | float:
    """For JSON, and for people."""
    return int(points) if points.denominator == 1 else float(points)


class Costing:
    """The rules by which the rest of a character bears on one ability's cost."""

    def __init__(self, build: Build) -> None:
        self.body = Body(build)
        self.values = self.body.bought()
        self.maxima = build.maxima or any(bought.id == "NCM" for bought in build.complications)
        book = catalogue(build.edition)
        skills = (book.ability(bought.id) for top in build.skills for bought in top.with_parts())
        self.free_familiarities = sum(bool(entry and "transport" in entry.traits) for entry in skills)

    def cost(self, priced: Priced) -> Cost:
        if priced.section == "characteristics":
            return self._characteristic(priced)
        own = self._alone(priced)
        if "group" in priced.traits:
            own = own._replace(parts=tuple(_as_member(self.cost(part), own) for part in priced.parts))
        if (stated := priced.stated_cost) is not None:
            return own._replace(active=own.active or stated, real=stated, cost=stated)
        return own._replace(cost=_with_copies(own.real, priced.bought))

    def _alone(self, priced: Priced) -> Cost:
        """With its parts, if it is a compound power, but apart from any framework."""
        base = self._base(priced)
        active = priced.with_advantages(base)
        if priced.bought.id == "VPP":
            pool = Fraction(priced.bought.levels)
            control = priced.with_advantages(base - pool if priced.bought.find("CONTROLCOST") else pool / 2)
            base, active, real = max(base, pool), pool + control, pool + priced.with_limitations(control)
        else:
            if priced.bought.says("ADD_MODIFIERS_TO_BASE"):
                active += self._advantages_on_own(priced)
            real = self._discounted(priced, priced.with_limitations(active))
        parts = () if "group" in priced.traits else tuple(map(self._part, priced.parts))
        real += sum(part.real for part in parts)
        as_stated = (*priced.as_stated(), *(name for part in parts for name in part.as_stated))
        base, active = base + sum(part.base for part in parts), active + sum(part.active for part in parts)
        return Cost(priced, base, active, real, real, parts, tuple(dict.fromkeys(as_stated)))

    def _part(self, part: Priced) -> Cost:
        if "part" in part.traits and part.holder:  # A reserve's REC is costed apart from the reserve.
            part = part.beside(part.bought, part.holder.holder)
        return self.cost(part)

    def _base(self, priced: Priced) -> Fraction:
        if priced.bought.id == "TRANSPORT_FAMILIARITY" and priced.bought.adders:
            singles = (prices.adder_price(*each) for each in prices.adders_of(priced.bought, priced.entry))
            free = min(self.free_familiarities, list(singles).count(ONE), int(priced.base))
            self.free_familiarities -= free
            return priced.base - free
        sold_back = priced.kind == "characteristic" and priced.bought.levels < 0
        return (priced.strength if sold_back else priced.base) * self._times(priced)

    def _times(self, priced: Priced) -> Fraction:
        if (self.body.vehicle or self.body.base) and priced.bought.id in ("PD", "ED"):
            return Fraction(3, 2) if priced.section == "characteristics" else ONE
        return Fraction(3) if self.body.takes_no_stun and "defense" in priced.traits else ONE

    def _advantages_on_own(self, priced: Priced) -> Fraction:
        """Resistant, say, on the PD that the character has already."""
        own = self.values.get(priced.bought.id, 0)
        own -= priced.bought.levels if priced.section == "characteristics" else 0
        price = priced.book.level_price(priced.bought.id) if priced.entry else ZERO
        return rounded(own * price * priced.advantages())

    def _discounted(self, priced: Priced, real: Fraction) -> Fraction:
        if priced.bought.says("NATIVE_TONGUE"):
            return max(ZERO, real - prices.flat_price(priced.bought, priced.entry))
        if priced.holder and "enhancer" in priced.holder.traits and real > 0:
            return max(ONE, real - 1)
        return max(ONE, real) if priced.kind == "perk" and priced.bought.id != "CUSTOMPERK" else real

    def _characteristic(self, priced: Priced) -> Cost:
        name, levels, entry = priced.bought.id, priced.bought.levels, priced.entry
        base = priced.strength * self._times(priced)
        if name == "SPD" and priced.book.edition == 5 and levels > 0:
            base -= max(self.values["DEX"], 0) % 10  # Its base keeps its tenths.
        if name == "COM" and levels < -10:
            base = -10 - base  # Below 0 it costs points again.
        if self.maxima and entry and name in self.values and "MAXIMUM" in entry.attributes:
            value = self.values[name] // (self.body.metres if name in MOVEMENT else 1)
            base += entry.level_price * max(0, min(levels, value - int(entry.attributes["MAXIMUM"])))
        base = max(ONE, Fraction(floor(base + HALF))) if base > 0 else Fraction(floor(base + HALF))
        active = priced.with_advantages(base)
        if priced.bought.says("ADD_MODIFIERS_TO_BASE"):
            active += self._advantages_on_own(priced)
        real = priced.with_limitations(active) if (stated := priced.stated_cost) is None else stated
        return Cost(priced, base, active, real, real, (), tuple(priced.as_stated()) if levels else ())


def _as_member(slot: Cost, group: Cost) -> Cost:
    bought = slot.priced.bought
    if slot.priced.stated_cost is not None:
        return slot
    match group.priced.bought.id:
        case "MULTIPOWER":
            cost = max(ONE, rounded(slot.real / (5 if bought.says("ULTRA_SLOT", "no") else 10)))
        case "ELEMENTAL_CONTROL":
            above = max(slot.active, 2 * group.base) - group.base
            # A compound slot loses the control once, and is limited as its parts are together.
            limited = rounded(above * slot.real / slot.active) if slot.parts and slot.active else None
            cost = slot.priced.with_limitations(above) if limited is None else limited
        case "VPP":
            cost = ZERO
        case _:
            return slot
    return slot._replace(cost=_with_copies(cost, bought))


def _with_copies(cost: Fraction, bought: Bought) -> Fraction:
    copies = max(1, int(bought.number("QUANTITY")))
    return min(cost * copies, cost + 5 * doublings(copies)) if cost > 0 else cost
