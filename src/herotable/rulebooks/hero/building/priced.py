"""One ability's base, active and real points and its END, with the modifiers that reach it from above."""

from collections import Counter
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cached_property

from herotable.engine.errors import Malformed
from herotable.rulebooks.hero.building import prices
from herotable.rulebooks.hero.building.prices import ZERO, exact, first_number, rounded
from herotable.rulebooks.hero.catalogue import Catalogue
from herotable.rulebooks.hero.character.build import Bought, Section
from herotable.rulebooks.hero.character.entries import end_for

FRAMEWORKS = ("MULTIPOWER", "ELEMENTAL_CONTROL", "VPP")
MAX_SHARED, MAX_SHARED_TEXT = 50, 20_000

_NEVER_RAISES_END = ("REDUCEDEND", "COSTSENDONLYTOACTIVATE", "CHARGES")
_SELLS_ADVANTAGES = ("NAKEDMODIFIER", "DIFFERINGMODIFIER")
_BARE_SKILLS = {"EVERYMAN": 0, "FAMILIARITY": 1, "PROFICIENCY": 2}


class Priced:
    """`holder` is the framework, list or compound power that it is a part of."""

    def __init__(
        self,
        bought: Bought,
        book: Catalogue,
        section: Section = "powers",
        holder: "Priced | None" = None,
        *,
        on_vehicle: bool = False,
    ) -> None:
        self.bought, self.book, self.section, self.holder = bought, book, section, holder
        self.entry = book.ability(bought.id, section)
        self.kind = bought.kind or (self.entry.kind if self.entry else "power")
        self.traits = self.entry.traits if self.entry else frozenset()
        self.on_vehicle = on_vehicle
        if on_vehicle and self.kind == "characteristic":
            self.traits -= {"end"}

    @cached_property
    def parts(self) -> list["Priced"]:
        return [self.beside(part, self) for part in self.bought.parts]

    def beside(self, bought: Bought, holder: "Priced | None") -> "Priced":
        """Another ability of the same character."""
        return Priced(bought, self.book, self.section, holder, on_vehicle=self.on_vehicle)

    @cached_property
    def inherited(self) -> list[Bought]:
        own = {(modifier.id, modifier.label) for modifier in self.bought.modifiers}
        above = self.holder.handed_down if self.holder else []
        return [modifier for modifier in above if (modifier.id, modifier.label) not in own]

    @cached_property
    def modifiers(self) -> list[Bought]:
        return [*self.bought.modifiers, *self.inherited]

    @cached_property
    def handed_down(self) -> list[Bought]:
        """The modifiers that reach its slots or parts."""
        shared = [
            modifier
            for modifier in self.modifiers
            # A pool's advantages are about changing its powers, not about using them.
            if not modifier.says("PRIVATE") and (self.bought.id != "VPP" or self.value(modifier) < 0)
        ]
        # Every slot reads them all again.
        if len(shared) > MAX_SHARED or sum(len(each.model_dump_json()) for each in shared) > MAX_SHARED_TEXT:
            raise Malformed(
                f"“{self.name[:40]}” has too many modifiers: "
                f"the limit is {MAX_SHARED}, or {MAX_SHARED_TEXT:,} characters."
            )
        return shared

    @property
    def name(self) -> str:
        return self.bought.name or self.bought.label or (self.entry.name if self.entry else self.bought.id)

    def find(self, *ids: str) -> Bought | None:
        return next((self._by_id[id] for id in ids if id in self._by_id), None)

    @cached_property
    def _by_id(self) -> dict[str, Bought]:
        return {modifier.id: modifier for modifier in reversed(self.modifiers)}

    @cached_property
    def levels(self) -> int:
        """Armor's are the sum of its defenses."""
        amounts = self.entry.amounts.values() if self.entry and self.entry.level_price else ()
        summed = sum(int(self.bought.number(amount.id)) for amount in amounts if not amount.level_price)
        return summed or self.bought.levels

    @property
    def has_price(self) -> bool:
        """False if it has levels, and nothing says what one costs."""
        return bool(self.entry) or not self.bought.levels or self.bought.level_price is not None

    @cached_property
    def base(self) -> Fraction:
        return max(ZERO, self._base(sum(self._adder_prices, ZERO)))

    @cached_property
    def strength(self) -> Fraction:
        """The base as it counts in play. People cancel a price with a negative adder, but it is no weaker."""
        return self._base(sum((price for price in self._adder_prices if price > 0), ZERO))

    @cached_property
    def _adder_prices(self) -> list[Fraction]:
        return [prices.adder_price(*each) for each in prices.adders_of(self.bought, self.entry)]

    def _base(self, adders: Fraction) -> Fraction:
        bought, entry = self.bought, self.entry
        if bought.id in _SELLS_ADVANTAGES:
            sold = (modifier for modifier in self.modifiers if not modifier.says("PRIVATE"))
            return adders + bought.levels * sum(max(ZERO, self.value(modifier)) for modifier in sold)
        if (bought.id, self.kind) == ("REPUTATION", "perk"):
            return bought.levels * max(Fraction(1), adders)
        levels = prices.levels_price(bought, entry, self.levels)
        if self.kind == "skill":
            return self._skill(levels, adders)
        amounts = entry.amounts.values() if entry else ()
        more = sum((prices.price_for(amount, bought.number(amount.id)) for amount in amounts), ZERO)
        return prices.flat_price(bought, entry) + levels + more + adders - self._free_effect

    @property
    def _free_effect(self) -> Fraction:
        if (self.bought.id, self.book.edition) != ("CHANGEENVIRONMENT", 5):
            return ZERO
        effects = (its for adder, its in prices.adders_of(self.bought, self.entry) if adder.levels)
        return max((its.level_price for its in effects if its and "effect" in its.traits), default=ZERO)

    def _skill(self, levels: Fraction, adders: Fraction) -> Fraction:
        bought = self.bought
        for attribute, price in _BARE_SKILLS.items():
            if bought.says(attribute):
                return Fraction(price)
        if bought.says("LEVELSONLY"):
            return levels
        flat = prices.flat_price(bought, self.entry)
        if "background" in self.traits and bought.price is None:
            flat += bought.attributes.get("CHARACTERISTIC", "GENERAL").upper() != "GENERAL"
        return flat + levels + (self._categories(adders) if "categories" in self.traits else adders)

    def _categories(self, adders: Fraction) -> Fraction:
        if not self.bought.adders:
            return Fraction(1 if self.bought.id.endswith("_FAMILIARITY") else 3)
        if self.bought.id == "ANIMAL_HANDLER":
            return adders - max(0, self._adder_prices.count(Fraction(2)) - 1)
        # A group's members together never cost more than the group.
        known = self.entry.adders if self.entry else {}
        members = Counter(known[adder.id].group for adder in self.bought.adders if adder.id in known)
        return adders - sum(max(0, count - (known[id].price or 0)) for id, count in members.items() if id)

    def value(self, modifier: Bought) -> Fraction:
        """A modifier's value on this ability."""
        value = prices.modifier_value(modifier, self.book)
        match modifier.id:
            case "REDUCEDEND" if self.find("AUTOFIRE"):
                return 2 * value
            case "AUTOFIRE" if self._is_odd and not modifier.find("ODDPOWER"):
                return value + 1
            case "INCREASEDEND" if (paid := self.find("COSTSEND")) and paid.option == "ACTIVATE":
                return value if modifier.modifiers else value / 2
            case "CHARGES" if not ("end" in self.traits or "group" in self.traits or self.find("COSTSEND")):
                return min(value, ZERO)
        return value

    @property
    def _is_odd(self) -> bool:
        entries = (self.entry, *(self.book.modifiers.get(modifier.id) for modifier in self.modifiers))
        return any(entry and "odd" in entry.traits for entry in entries)

    @cached_property
    def _values(self) -> list[tuple[Bought, Fraction]]:
        return [(modifier, self.value(modifier)) for modifier in self.modifiers]

    def advantages(self, without: Collection[str] = ()) -> Fraction:
        # What a Naked Advantage sells is in its base. Only its private advantages are on the power itself.
        sells = self.bought.id in _SELLS_ADVANTAGES
        counted = (v for m, v in self._values if m.id not in without and (not sells or m.says("PRIVATE")))
        return sum((value for value in counted if value > 0), ZERO)

    @property
    def damage_advantages(self) -> Fraction:
        """Those that count against added damage. Hero Designer's own exports count Ranged too."""
        entries = ((self.book.modifiers.get(modifier.id), value) for modifier, value in self._values)
        return sum((value for its, value in entries if its and "prorates" in its.traits and value > 0), ZERO)

    @property
    def limitations(self) -> Fraction:
        """Their total, as a number above 0."""
        limiting = [(modifier, value) for modifier, value in self._values if value < 0]
        if self.bought.id in _SELLS_ADVANTAGES:
            # Where some are marked as its own, the rest go with what it sells.
            limiting = [each for each in limiting if each[0].says("PRIVATE")] or limiting
        return -sum((value for _, value in limiting), ZERO)

    def with_advantages(self, base: Fraction) -> Fraction:
        advantages = self.advantages()
        if "halves" in self.traits and not advantages:
            return base
        return _at_least_one(base * (1 + advantages))

    def with_limitations(self, active: Fraction) -> Fraction:
        return _at_least_one(active / (1 + self.limitations)) if self.limitations else active

    def active_in_play(self, without: Collection[str] = ()) -> int:
        return max(0, int(rounded(self.strength * (1 + self.advantages(without)))))

    @property
    def end(self) -> int | None:
        """For one use or one Phase at full power, whoever pays it. None if that cannot be worked out."""
        limitation, reduced = self.find("COSTSEND"), self.find("REDUCEDEND")
        if not (limitation or "end" in self.traits or self.bought.says("END")):
            return 0
        if (reduced and reduced.option != "HALFEND") or (self.find("CHARGES") and not limitation):
            return 0
        if not self.has_price:
            return None
        end = end_for(self.active_in_play(without=_NEVER_RAISES_END))
        if end and (reduced or (limitation and limitation.option == "HALFEND")):
            end = max(1, end // 2)
        increased = self.find("INCREASEDEND")
        return end * ((increased and first_number(increased.option)) or 1)

    @property
    def stated_cost(self) -> Fraction | None:
        """Its write-up's cost, if that has to stand because the catalogue cannot work one out."""
        modifiers = ((modifier, self.book.modifiers.get(modifier.id)) for modifier in self.bought.modifiers)
        worked_out = prices.is_worked_out(self.bought, self.entry) and all(
            modifier.stated is not None or prices.is_worked_out(modifier, its) for modifier, its in modifiers
        )
        return None if worked_out or self.bought.stated is None else exact(self.bought.stated)

    def as_stated(self) -> Iterator[str]:
        """The names of whatever in it has a price from its source, and not from the catalogue."""
        holders = [(self.bought, self.entry)]
        holders += ((modifier, self.book.modifiers.get(modifier.id)) for modifier in self.bought.modifiers)
        for holder, entry in holders:
            for each, its in ((holder, entry), *prices.adders_of(holder, entry)):
                overridden = (each.price, each.level_price) != (None, None)
                if (overridden or not prices.is_known(each, its)) and each.id not in FRAMEWORKS:
                    yield each.label or (its.name if its else each.id.replace("_", " ").title())


def _at_least_one(points: Fraction) -> Fraction:
    return max(Fraction(1), rounded(points)) if points > 0 else rounded(points)
