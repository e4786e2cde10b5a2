"""The things that a character bought, with a record of which of their details have been automated.

A reader `take`s each modifier or adder that it understands. All the rest come out in `Item.note`,
so that a detail nobody foresaw reaches the GM without any code for it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import TypeVar
from xml.etree.ElementTree import Element, tostring

from herotable.engine.errors import Malformed
from herotable.engine.models import MAX_NAME, MAX_TEXT, Model
from herotable.rulebooks.hero.character.entries import MAX_ENTRIES

M = TypeVar("M", bound=Model)

MAX_SHARED_TEXT = 20_000
MAX_NUMBER = 10**6

FRAMEWORKS = ("MULTIPOWER", "ELEMENTAL_CONTROL", "VPP")
_DETAILS = ("MODIFIER", "ADDER")
_NOT_BOUGHT = (
    "BASIC_CONFIGURATION",
    "CHARACTER_INFO",
    "CHARACTERISTICS",
    "RULES",
    "IMAGE",
    "TEMPLATE",
)  # Modifiers and adders that change nothing in a fight.
_ASIDES = {
    "BREAKABILITY", "CANHEALLIMBS", "DIFFICULTTOOPERATE", "EXPENDABILITY", "FUELDEPENDENT", "HEALEDBY",
    "IMPROVEDNONCOMBAT", "INHERENT", "MASS", "MOBILITY", "NEVERRECOVER", "NOGRAVITYPENALTY",
    "NONCOMBATACCELERATION", "OIHID", "REALARMOR", "REALWEAPON", "RECOVERABLE", "TAKEOFFLANDING",
    "USABLEUNDERWATER", "VISIBLE",
}  # fmt: skip
# An author's remark is description, unless it has a number or a condition in it.
_READS_AS_A_RULE = re.compile(
    r"[0-9½]|\b(only|not|no|unless|if|when|while|must|against|vs|versus|except|half|double)\b", re.I
)


class Unfit(Malformed):
    """An ability is well formed, but past one of the sheet's limits."""


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def tidy(text: str) -> str:
    return shorten(" ".join(text[: 4 * MAX_TEXT].split()), MAX_TEXT)


def first_number(text: str) -> int | None:
    """The number in a label such as `5 Shots`."""
    found = re.search(r"[0-9]{1,6}", re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", text))
    return int(found[0]) if found else None


class Node:
    """An element's attributes, and the modifiers and adders directly under it."""

    def __init__(self, element: Element) -> None:
        self.element = element
        self.taken = False
        self.explained = False
        """Its words are still shown, but the GM has nothing to apply."""

    def text(self, attribute: str) -> str:
        return tidy(self.element.get(attribute, ""))

    def says(self, attribute: str, word: str = "yes") -> bool:
        return self.text(attribute).lower() == word

    def number(self, attribute: str) -> float:
        """0 where the attribute is missing, or is a maneuver's `--`."""
        text = self.text(attribute)
        try:
            value = float(text) if text.strip("-") else 0.0
        except ValueError:
            value = float("nan")
        if not abs(value) <= MAX_NUMBER:
            raise Malformed(f"“{self.alias[:40]}” has {attribute}=“{text[:20]}”, which is no usable number.")
        return value

    def whole(self, attribute: str) -> int:
        return int(self.number(attribute))

    @cached_property
    def kind(self) -> str:
        xmlid = self.text("XMLID").upper()
        return self.element.tag if xmlid in ("", "GENERIC_OBJECT") else xmlid

    @property
    def alias(self) -> str:
        supply = (
            "Custom " + self.element.tag if self.kind in ("ADDER", "MODIFIER", "CUSTOMPOWER") else self.kind
        )
        return self.text("ALIAS") or self.text("DISPLAY") or supply.replace("_", " ").title()

    @property
    def levels(self) -> int:
        return self.whole("LEVELS")

    @property
    def option(self) -> str:
        return (self.text("OPTIONID") or self.text("OPTION")).upper()

    @property
    def option_text(self) -> str:
        # Hero Designer opens a bracket in one label and closes it when it prints.
        text = self.text("OPTION_ALIAS")
        text += ")" * (text.count("(") > text.count(")"))
        return re.sub(r"^\(([^()]*)\)$", r"\1", text)

    @property
    def remarks(self) -> list[str]:
        """What the author typed beside it."""
        typed = (self.text("TEXT"), self.text("COMMENTS"), tidy(self.element.findtext("NOTES", "")))
        return [text for text in typed if text]

    @cached_property
    def details(self) -> list["Node"]:
        return [Node(child) for child in self._detail_elements()]

    def _detail_elements(self) -> Iterator[Element]:
        return _chosen_details(self.element)

    @property
    def modifiers(self) -> list["Node"]:
        return [detail for detail in self.details if detail.element.tag == "MODIFIER"]

    @property
    def adders(self) -> list["Node"]:
        return [detail for detail in self.details if detail.element.tag == "ADDER"]

    def find(self, *kinds: str) -> "Node | None":
        return next((detail for detail in self.details if detail.kind in kinds), None)

    def take(self, *kinds: str) -> "Node | None":
        """Find a detail, and record that the sheet now carries its effect."""
        detail = self.find(*kinds)
        if detail:
            detail.taken = True
        return detail

    def explain(self, *kinds: str) -> None:
        for detail in self.details:
            detail.explained |= detail.kind in kinds

    def texts(self) -> list[str]:
        """Everywhere that an author may have put a condition into words."""
        return [text for text in (*self.remarks, self.text("INPUT"), self.option_text, self.alias) if text]

    def take_levels(self, kind: str) -> int:
        detail = self.take(kind)
        return max(detail.levels, 0) if detail else 0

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
        if self.explained or self.kind in _ASIDES or self.alias.upper().replace(" ", "") in _ASIDES:
            return False
        if self.kind == "ADDER" and self.number("BASECOST") < 0 and self.alias == "Custom Adder":
            return bool(self.remarks)  # People cancel a power's price this way.
        if self.kind == "FOCUS" and self.option in ("OIF", "IIF"):
            return False
        ruled = any(map(_READS_AS_A_RULE.search, self.remarks))
        return not self.taken or ruled or any(detail.matters for detail in self.details)

    def heading(self) -> str:
        """What it is, as in `Drain: STR` or `Armor Piercing 2`."""
        alias = self.alias.rstrip(": ")
        if self.levels not in (0, 1) and first_number(alias) != self.levels:
            alias = f"{alias} {self.levels}"
        return self.with_choices(alias)

    def with_choices(self, label: str) -> str:
        choices = ", ".join(text for text in (self.option_text, self.text("INPUT")) if text not in label)
        return f"{label}: {choices}" if choices else label

    def describe(self) -> str:
        inner = "; ".join(self.leftovers())
        return shorten(f"{self.heading()} ({inner})" if inner else self.heading(), MAX_TEXT)


def _chosen_details(element: Element) -> Iterator[Element]:
    for child in element:
        if child.tag in _DETAILS:
            # An unselected adder is only a heading over those that may be selected.
            yield from _chosen_details(child) if child.get("SELECTED", "").upper() == "NO" else (child,)


class Item(Node):
    """A power, skill, talent or the like. `group` is its framework or list; `whole_power` nests it."""

    def __init__(
        self, element: Element, section: str, group: "Item | None" = None, whole_power: "Item | None" = None
    ) -> None:
        super().__init__(element)
        self.section = section
        self.group = group
        self.whole_power = whole_power

    def afresh(self) -> "Item":
        """The same item, with nothing taken."""
        return Item(self.element, self.section, self.group, self.whole_power)

    @cached_property
    def outermost(self) -> "Item":
        return self.whole_power.outermost if self.whole_power else self

    @cached_property
    def given_name(self) -> str:
        """The author's own name for it. A compound power's goes for all its parts."""
        return (self.whole_power.given_name if self.whole_power else "") or self.text("NAME")

    @cached_property
    def name(self) -> str:
        return shorten(self.given_name or self.alias, MAX_NAME)

    @property
    def framework(self) -> str:
        return self.group.name if self.group and self.group.kind in FRAMEWORKS else ""

    @property
    def carried(self) -> bool:
        return not self.outermost.says("CARRIED", "no")

    @cached_property
    def handed_down(self) -> list[Element]:
        """The modifiers that reach this item's slots or parts."""
        shared = [
            modifier.element
            for modifier in self.modifiers
            # A pool's advantages are about changing its powers, not about using them.
            if not modifier.says("PRIVATE") and (self.kind != "VPP" or modifier.number("BASECOST") < 0)
        ]
        # Every slot reads them all again.
        if sum(len(tostring(element)) for element in shared) > MAX_SHARED_TEXT:
            raise Malformed(
                f"“{self.name}” has too many modifiers: the limit is {MAX_SHARED_TEXT:,} characters."
            )
        return shared

    def _detail_elements(self) -> Iterator[Element]:
        own = list(super()._detail_elements())
        yield from own
        if parent := self.whole_power or self.group:
            repeated = {(element.get("XMLID"), element.get("ALIAS")) for element in own}
            for element in parent.handed_down:
                if (element.get("XMLID"), element.get("ALIAS")) not in repeated:
                    yield element

    def note(self, *more: str, whole: bool = False) -> str:
        """All that is left for the GM; if `whole`, the asides too. Ask for it last, after every `take`."""
        parts = (
            *more,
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
            self.text("NAME") if self.text("NAME") != self.given_name else "",
            *(detail.describe() for detail in unread if not detail.matters),
            *(remark for remark in self.remarks if not self._is_a_rule(remark)),
            f"has {quantity}" if quantity > 1 else "",
            "" if self.carried else "not carried",
        )
        return shorten("; ".join(filter(None, parts)), MAX_TEXT)

    def _is_a_rule(self, remark: str) -> bool:
        return not self.explained and bool(_READS_AS_A_RULE.search(remark))

    def inherits(self, detail: Node) -> bool:
        """Whether a modifier is its framework's, rather than its own."""
        return bool(self.framework and self.group and detail.element in list(self.group.element))

    def entry(self, kind: type[M], /, **fields: object) -> M:
        """An entry for the sheet, under this item's name unless another is given."""
        try:
            return kind.parse({"name": self.name} | fields)
        except Malformed as error:
            raise Unfit(f"“{self.name}”: {error}") from None


def bought_items(root: Element) -> list[Item]:
    """Everything bought but characteristics, in order, with each compound power followed by its parts."""
    items = [item for section in root if section.tag not in _NOT_BOUGHT for item in _section_items(section)]
    if len(items) > MAX_ENTRIES:
        raise Malformed(f"The character has too many abilities: the limit is {MAX_ENTRIES:,}.")
    # Slots find their framework by name, and most frameworks are just called Multipower.
    met: Counter[str] = Counter()
    for framework in (item for item in items if item.kind in FRAMEWORKS):
        met[name := framework.name] += 1
        if met[name] > 1:
            framework.name = f"{shorten(name, MAX_NAME - 7)} ({met[name]})"
    return items


def _section_items(section: Element) -> Iterator[Item]:
    # IDs repeat, so a PARENTID means the nearest group above that has it, or failing that the first below.
    tops = [Item(element, section.tag) for element in section]
    groups = {item.text("ID"): item for item in reversed(tops) if _is_group(item)}
    for item in tops:
        if _is_group(item):
            groups[item.text("ID")] = item
        elif parent := item.text("PARENTID"):
            item.group = groups.get(parent)
        yield from with_parts(item)


def _is_group(item: Item) -> bool:
    return item.element.tag in (*FRAMEWORKS, "LIST")


def with_parts(item: Item) -> Iterator[Item]:
    yield item
    for child in item.element:
        if child.tag not in (*_DETAILS, "NOTES"):
            yield from with_parts(Item(child, item.section, item.group, item))
