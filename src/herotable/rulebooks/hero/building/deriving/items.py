"""The things that a character bought, with a record of which of their details have been automated.

A reader `take`s each modifier or adder that it understands. All the rest come out in `Item.note`,
so that a detail nobody foresaw reaches the GM without any code for it.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from herotable.engine.errors import Malformed, spelling
from herotable.engine.models import MAX_NAME, MAX_TEXT, Model
from herotable.rulebooks.hero.building import prices
from herotable.rulebooks.hero.building.costs import priced_in
from herotable.rulebooks.hero.building.priced import FRAMEWORKS, Priced
from herotable.rulebooks.hero.building.prices import first_number
from herotable.rulebooks.hero.catalogue import Catalogue, Entry
from herotable.rulebooks.hero.character.adjustments import ADJUSTABLE
from herotable.rulebooks.hero.character.build import SECTIONS, Bought, Build, parse_number
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import Manual, Power

M = TypeVar("M", bound=Model)

# Modifiers and adders that change nothing in a fight.
NO_EFFECT = {
    "BOTHHAND", "CANHEALLIMBS", "DIFFICULTTOOPERATE", "EXPENDABILITY", "FINEMANIPULATION", "FUELDEPENDENT",
    "HEALEDBY", "IMPROVEDNONCOMBAT", "INHERENT", "MASS", "MOBILITY", "NEVERRECOVER", "NOGRAVITYPENALTY",
    "NONCOMBATACCELERATION", "OIHID", "REALARMOR", "REALWEAPON", "RECOVERABLE", "TAKEOFFLANDING",
    "USABLEUNDERWATER", "VISIBLE",
}  # fmt: skip
# An author's remark is description, unless it has a number or a condition in it.
READS_AS_A_RULE = re.compile(
    r"[0-9½]|\b(only|not|no|unless|if|when|while|must|against|vs|versus|except|half|double)\b", re.I
)


class Unfit(Malformed):
    """An ability is well formed, but past one of the sheet's limits."""


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def tidy(text: str) -> str:
    return shorten(" ".join(text[: 4 * MAX_TEXT].split()), MAX_TEXT)


class Node:
    """An ability, a modifier or an adder, with the catalogue's words wherever the build has none."""

    def __init__(self, bought: Bought, listing: Entry | None, book: Catalogue) -> None:
        self.bought, self.listing, self.book = bought, listing, book
        self.kind = bought.id
        self.levels = bought.levels
        self.own_name, self.subject, self.comments = map(tidy, (bought.name, bought.subject, bought.comments))
        self.taken = False
        self.explained = False
        """Its words are still shown, but the GM has nothing to apply."""

    def text(self, attribute: str) -> str:
        usual = self.listing.attributes.get(attribute, "") if self.listing else ""
        return tidy(self.bought.attributes.get(attribute, usual))

    def says(self, attribute: str, word: str = "yes") -> bool:
        return self.text(attribute).lower() == word

    def number(self, attribute: str) -> float:
        return parse_number(self.text(attribute), attribute, self.alias)

    def whole(self, attribute: str) -> int:
        return int(self.number(attribute))

    @cached_property
    def alias(self) -> str:
        unlisted = f"Custom {self.kind}" if self.kind == "ADDER" else self.kind
        usual = self.listing.name if self.listing else unlisted.replace("_", " ").title()
        return tidy(self.bought.label) or self.text("DISPLAY") or usual

    @cached_property
    def option(self) -> str:
        """With none chosen, and no price of its own, it is the one that is paid for."""
        offered = self.listing.options if self.listing and self.bought.price is None else ()
        return tidy(self.bought.option) or next(iter(offered), "")

    @cached_property
    def option_text(self) -> str:
        listed = self.listing and self.listing.options.get(self.bought.option)
        text = tidy(self.bought.option_label) or (listed.name if listed else "")
        # Hero Designer opens a bracket in one label and closes it when it prints.
        text += ")" * (text.count("(") > text.count(")"))
        return re.sub(r"^\(([^()]*)\)$", r"\1", text)

    @property
    def remarks(self) -> list[str]:
        """What the author typed beside it."""
        return [text for text in (self.text("TEXT"), self.comments, tidy(self.bought.notes)) if text]

    @cached_property
    def adders(self) -> list["Node"]:
        return [Node(*each, self.book) for each in prices.adders_of(self.bought, self.listing)]

    @cached_property
    def modifiers(self) -> list["Node"]:
        return [Node(each, self.book.modifiers.get(each.id), self.book) for each in self._modifiers()]

    def _modifiers(self) -> Sequence[Bought]:
        return self.bought.modifiers

    @cached_property
    def details(self) -> list["Node"]:
        return [*self.adders, *self.modifiers]

    def find(self, *kinds: str) -> "Node | None":
        return next((detail for detail in self.details if detail.kind in kinds), None)

    def take(self, *kinds: str) -> "Node | None":
        """Find a detail, and record that the sheet now carries its effect."""
        detail = self.find(*kinds)
        if detail:
            detail.taken = True
        return detail

    def take_option(self, kind: str, *options: str) -> str:
        """Take a detail only if it has one of these options, and say which."""
        detail = self.find(kind)
        return detail.option if detail and detail.option in options and self.take(kind) else ""

    def take_unless(self, kind: str, option: str) -> "Node | None":
        """With that option it stays in the note."""
        detail = self.find(kind)
        return self.take(kind) if detail and detail.option != option else None

    def explain(self, *kinds: str) -> None:
        for detail in self.details:
            detail.explained |= detail.kind in kinds

    def texts(self) -> list[str]:
        """Everywhere that an author may have put a condition into words."""
        return [text for text in (*self.remarks, self.subject, self.option_text, self.alias) if text]

    def take_levels(self, kind: str, least: int = 0) -> int:
        """0 without that detail, and at least `least` with it."""
        detail = self.take(kind)
        return max(detail.levels, least) if detail else 0

    def flags(self, **kinds: str) -> dict[str, bool]:
        """For each field, whether it has that detail, which is taken."""
        return {field: self.take(kind) is not None for field, kind in kinds.items()}

    def take_one_level(self, kind: str) -> bool:
        """The sheet has yes or no for Armor Piercing and its like; further levels stay in the note."""
        detail = self.find(kind)
        if detail:
            detail.taken = detail.levels <= 1
        return detail is not None

    def leftovers(self) -> list[str]:
        """In words, each detail that was not taken whole, and the author's remarks."""
        left = [detail.describe() for detail in self.details if not detail.taken or detail.leftovers()]
        return left + self.remarks

    @property
    def matters(self) -> bool:
        """Whether some part of this detail is left for the GM to apply in a fight."""
        if self.explained or self.kind in NO_EFFECT or self.alias.upper().replace(" ", "") in NO_EFFECT:
            return False
        if self.kind == "ADDER" and (self.bought.price or 0) < 0 and self.alias == "Custom Adder":
            return bool(self.remarks)  # People cancel a power's price this way.
        if self.kind == "FOCUS" and self.option in ("OIF", "IIF"):
            return False
        ruled = any(map(READS_AS_A_RULE.search, self.remarks))
        return not self.taken or ruled or any(detail.matters for detail in self.details)

    def heading(self) -> str:
        """What it is, as in `Drain: STR` or `Armor Piercing 2`."""
        alias = self.alias.rstrip(": ")
        if self.levels not in (0, 1) and first_number(alias) != self.levels:
            alias = f"{alias} {self.levels}"
        return self.with_choices(alias)

    def with_choices(self, label: str) -> str:
        choices = ", ".join(text for text in (self.option_text, self.subject) if text not in label)
        return f"{label}: {choices}" if choices else label

    def describe(self) -> str:
        inner = "; ".join(self.leftovers())
        return shorten(f"{self.heading()} ({inner})" if inner else self.heading(), MAX_TEXT)


class Item(Node):
    """A power, skill, talent or the like. `group` is its framework or list; `whole_power` nests it."""

    def __init__(
        self, priced: Priced, group: "Item | None" = None, whole_power: "Item | None" = None
    ) -> None:
        super().__init__(priced.bought, priced.entry, priced.book)
        self.priced, self.section, self.category = priced, priced.section, priced.kind
        self.group, self.whole_power = group, whole_power
        self.left: list[str] = []
        """More for its `note`."""
        if self.listing and "EFFECT" in self.listing.attributes:
            self.kind = "MANEUVER"

    def afresh(self) -> "Item":
        """The same item, with nothing taken."""
        return Item(self.priced, self.group, self.whole_power)

    @cached_property
    def outermost(self) -> "Item":
        return self.whole_power.outermost if self.whole_power else self

    @cached_property
    def given_name(self) -> str:
        """The author's own name for it. A compound power's goes for all its parts."""
        return (self.whole_power.given_name if self.whole_power else "") or self.own_name

    @cached_property
    def name(self) -> str:
        return shorten(self.given_name or self.alias, MAX_NAME)

    @property
    def framework(self) -> str:
        return self.group.name if self.group and self.group.kind in FRAMEWORKS else ""

    @property
    def points(self) -> int:
        """Its active points, or 0 if they cannot be worked out."""
        return min(MAX_VALUE, self.priced.active_in_play() * self.priced.has_price)

    @property
    def carried(self) -> bool:
        return not self.outermost.says("CARRIED", "no")

    def _modifiers(self) -> Sequence[Bought]:
        return self.priced.modifiers

    def hands_down(self, modifier: Node) -> bool:
        """Whether one of its modifiers reaches its slots or parts."""
        return any(modifier.bought is each for each in self.priced.handed_down)

    def note(self, *more: str, whole: bool = False) -> str:
        """All that is left for the GM; if `whole`, the asides too. Ask for it last, after every `take`."""
        parts = (
            *more,
            *dict.fromkeys(self.left),
            *(detail.describe() for detail in self.details if detail.matters),
            *filter(self._is_a_rule, self.remarks),
            "standard effect, not rolled" if self.says("USESTANDARDEFFECT") and not self.taken else "",
            self.asides() if whole else "",
        )
        return shorten("; ".join(filter(None, parts)), MAX_TEXT)

    def asides(self) -> str:
        """What `note` leaves out, because it has no rule in a fight."""
        quantity = self.outermost.whole("QUANTITY")
        unread = (detail for detail in self.details if not detail.taken or detail.leftovers())
        parts = (
            self.own_name if self.own_name != self.given_name else "",
            *(detail.describe() for detail in unread if not detail.matters),
            *(remark for remark in self.remarks if not self._is_a_rule(remark)),
            f"has {quantity}" if quantity > 1 else "",
            "" if self.carried else "not carried",
        )
        return shorten("; ".join(filter(None, parts)), MAX_TEXT)

    def _is_a_rule(self, remark: str) -> bool:
        return not self.explained and bool(READS_AS_A_RULE.search(remark))

    def inherits(self, detail: Node) -> bool:
        """Whether a modifier is its framework's, rather than its own."""
        shared = self.group.bought.modifiers if self.group and self.framework else ()
        return any(detail.bought is each for each in shared)

    def for_the_gm(self, *more: str) -> Iterator[Manual]:
        """Its note, if it has one, for an ability whose own entry cannot hold it."""
        if note := self.note(*more):
            yield self.entry(Manual, framework=self.framework, note=note)

    def entry(self, kind: type[M], /, **fields: object) -> M:
        """An entry for the sheet, under this item's name unless another is given."""
        try:
            entry = kind.parse({"name": self.name} | fields)
        except Malformed as error:
            raise Unfit(f"“{self.name}”: {error}") from None
        if isinstance(entry, Power) and not isinstance(entry, Manual) and self.kind not in ADJUSTABLE:
            known = set(map(spelling, entry.known_as))
            if self.listing and known.isdisjoint(map(spelling, self.listing.names)):
                return entry.but(bought_as=self.listing.name)
        return entry


def bought_items(build: Build) -> list[Item]:
    """Everything bought but characteristics, in order, each followed by its slots or parts."""
    tops = (priced for section in SECTIONS[1:] for priced in priced_in(build, section))
    items = [item for priced in tops for item in _with_parts(Item(priced))]
    # Powers find their framework and their reserve by name, and most are just called Multipower or the like.
    met: Counter[str] = Counter()
    for supply in (item for item in items if item.kind in (*FRAMEWORKS, "ENDURANCERESERVE")):
        met[name := supply.name] += 1
        if met[name] > 1:
            supply.name = f"{shorten(name, MAX_NAME - 7)} ({met[name]})"
    return items


def _with_parts(item: Item) -> Iterator[Item]:
    yield item
    for part in item.priced.parts:
        yield from _with_parts(
            Item(part, item) if "group" in item.priced.traits else Item(part, item.group, item)
        )
