"""An ability as its one line, such as `Flame Bolt: Blast 12d6, Armor Piercing (+¼); OAF (-1)`."""

import re
from collections.abc import Callable, Mapping

from herotable.rulebooks.hero.building import prices
from herotable.rulebooks.hero.building.costs import Cost
from herotable.rulebooks.hero.building.priced import Priced
from herotable.rulebooks.hero.building.writeups.amounts import POSSESSION
from herotable.rulebooks.hero.building.writeups.drafts import GENERAL_ROLL, rolled_on
from herotable.rulebooks.hero.building.writeups.effects import FLAGS, KNOWN_BY_OPTION, LEVELS
from herotable.rulebooks.hero.building.writeups.maneuvers import row_words
from herotable.rulebooks.hero.building.writeups.phrases import key, signed, spelled
from herotable.rulebooks.hero.catalogue import Catalogue, Entry
from herotable.rulebooks.hero.character.build import Bought, dice_bought
from herotable.rulebooks.hero.character.characteristics import share

Values = Mapping[str, int]
_MARKUP = str.maketrans("{}|", "()/", "*`")
_CALLED_BY_OPTION = ("FOCUS", "MASS", "UOO")


def line_of(priced: Priced, values: Values | None = None, cost: Cost | None = None) -> str:
    """Without its slots. With the character's `values` it has rolls, and with its `cost`, Active Points."""
    bought = priced.bought
    name = f"{_prose(bought.name)}: " if bought.name else ""
    copies = int(bought.number("QUANTITY"))
    tail = f" (x{copies} number of items)" * (copies > 1) + f" [Notes: {_prose(bought.notes)}]" * bool(
        bought.notes
    )
    if bought.id == "COMPOUNDPOWER" and bought.parts:
        return name + _compound(priced, values, cost) + tail
    if priced.kind == "maneuver" and (attributes := _maneuver(priced)):
        sense = f" ({bought.subject})" * bool(bought.subject)
        return f"{name}{_called(bought, priced.entry)}: {row_words(attributes)}{sense}{tail}"
    active = (
        f" ({spelled(cost.active)} Active Points)"
        if cost and cost.active != cost.cost and cost.active.denominator == 1
        else ""
    )
    line = name + _Effect(priced, values).words() + _modifiers(priced, active)
    for part in priced.parts if bought.id == "ENDURANCERESERVE" else ():
        line += f"; REC:{_modifiers(part, '').replace(',', ';', 1)}" if part.bought.modifiers else ""
    return line + tail


def _compound(priced: Priced, values: Values | None, cost: Cost | None) -> str:
    parts = [line_of(part, values) for part in priced.parts]
    shared = ", ".join(modifier_words(modifier, priced) for modifier in priced.bought.modifiers)
    total = ""
    if cost:
        total = f"(Total: {spelled(cost.active)} Active Cost, {spelled(cost.real)} Real Cost) "
        parts = [
            f"{line} (Real Cost: {spelled(its.real)})" if its.real.denominator == 1 else line
            for line, its in zip(parts, cost.parts, strict=True)
        ]
    return total + " plus ".join(parts) + f"; all parts {shared}" * bool(shared)


def _maneuver(priced: Priced) -> Mapping[str, str]:
    attributes = {**(priced.entry.attributes if priced.entry else {}), **priced.bought.attributes}
    return attributes if "OCV" in attributes else {}


def _modifiers(priced: Priced, active: str) -> str:
    worded = [
        (priced.value(each), modifier_words(each, priced))
        for each in priced.bought.modifiers
        if each.id != "MULTIPLIER"
    ]
    limitations = ", ".join(words for value, words in worded if value <= 0)
    return (
        "".join(f", {words}" for value, words in worded if value > 0)
        + active
        + f"; {limitations}" * bool(limitations)
    )


def modifier_words(modifier: Bought, on: Priced) -> str:
    book, value = on.book, on.value(modifier)
    entry = book.modifiers.get(modifier.id)
    label, option = _called(modifier, entry), _option(modifier, entry)
    details = [_adder(*each) for each in prices.adders_of(modifier, entry)]
    details += (_called(inner, book.modifiers.get(inner.id)) for inner in modifier.modifiers)
    if entry and modifier.id != "MODIFIER":
        own = modifier.label if key(modifier.label) not in ("", *map(key, entry.names)) else ""
        label, lead = _known_modifier(modifier, entry, option, book)
        if modifier.id == "LIMITEDPOWER" and own and not modifier.option_label:
            label, lead, own = f"{own} {option}", [], ""
        details = [*lead, *details, re.sub(rf"(?i)^{re.escape(entry.name)}\W*?(?=[\w+-]|$)", "", own)]
    else:
        details.insert(0, option)
    details += (modifier.subject, modifier.comments, modifier.notes)
    worth = ("-0" if not value else signed(value)) + "*" * modifier.says("PRIVATE")
    return f"{_prose(label)} ({'; '.join((*map(_prose, filter(None, details)), worth))})"


def _known_modifier(modifier: Bought, entry: Entry, option: str, book: Catalogue) -> tuple[str, list[str]]:
    """Its label, and the first of its details."""
    listed = entry.chosen(modifier.option)
    usual = listed.name if listed and entry.options else ""
    count = prices.first_number(option)
    match modifier.id:
        case "CHARGES":
            return f"{count or 1} Charge{'s' * (count != 1)}", []
        case "STRMINIMUM":
            return f"{entry.name} {option}", []
        case "AUTOFIRE":
            return entry.name, [f"{count or 2} Shots"]
        case "AOE" if book.edition == 6:
            size = modifier.levels or entry.start
            return entry.name, [f"{size} 2m Areas" if modifier.option == "ANY" else f"{size}m {usual}"]
        case "EXPLOSION":
            return entry.name, [usual, f'-1 DC/{modifier.levels}"' * (modifier.levels > 1)]
        case id if id in _CALLED_BY_OPTION and usual:
            return usual, []
    counted = entry.unit not in ("", "doublings", "×10") and modifier.levels > 1
    own = (
        option
        if key(option) not in map(key, listed.names if listed else ()) and modifier.option_label
        else ""
    )
    shown = usual if len(entry.options) > 1 and usual != entry.name and modifier.id != "LIMITEDPOWER" else ""
    return entry.name, [shown.replace("1/2", "½"), own, f"x{modifier.levels}" * counted]


def _called(bought: Bought, entry: Entry | None) -> str:
    return _prose(bought.label).rstrip(": ") or (entry.name if entry else bought.id.replace("_", " ").title())


def _option(bought: Bought, entry: Entry | None) -> str:
    listed = entry and entry.options and entry.chosen(bought.option)
    return _prose(bought.option_label) or (listed.name if listed else "")


def _adder(adder: Bought, entry: Entry | None) -> str:
    if not entry:
        price = prices.adder_price(adder, None)
        said = " ".join(filter(None, (_called(adder, None), _option(adder, None), _prose(adder.subject))))
        return f"{said} {float(price):+g} Points" if price else said
    chosen = entry.chosen(adder.option) if entry.options else None
    option = chosen.name if chosen else _option(adder, entry)
    match entry.id, entry.unit:
        case "CLIPS", _:
            return f"{prices.clip_count(adder)} clips"
        case "CONTINUING", _:
            return f"lasting {option}"
        case "INCREMENTS", _:
            return f"{option} damage increments"
        case "TIMEBETWEEN", _:
            return f"{entry.name} {option}"
        case "HEALEDBY", _:
            return f"{entry.name} {_prose(adder.option_label) or 'unknown'}"
        case "DOUBLEHEIGHT" | "DOUBLEWIDTH", "m":
            return f"{adder.levels}m {entry.spellings[0]}"
        case _, "doublings":
            return f"x{1 << min(max(adder.levels, 0), 18) + (entry.id == 'IMPROVEDNONCOMBAT')} {entry.name}"
        case _, "×10":
            return f"x{10 ** min(max(adder.levels, 0), 5)} {entry.name}"
        case _, "":
            named = (
                not option
                or entry.id in ("IMMUNITY", "LONGEVITY", "LONG", "REFLECTION", "INCREASEDRELOAD")
                or entry.id.startswith(("STOP", "EFFECTST", "EFFECTSO"))
            )
            return f"{entry.name} {option}".strip() if named else option
    return f"{'-' if entry.unit == '-1' else '+'}{adder.levels} {entry.name} {option}".strip()


def _prose(text: str) -> str:
    """Free text, which must not open or close a bracket of the line's own."""
    text = " ".join(text.translate(_MARKUP).split())
    inner = text
    while (shorter := re.sub(r"\([^][()]*\)|\[[^][()]*\]", "", inner)) != inner:
        inner = shorter
    return re.sub(r"[][()]", "", text) if re.search(r"[][()]", inner) else text


class _Effect:
    """The line as far as its modifiers. A form takes whatever it words itself out of `adders`."""

    def __init__(self, priced: Priced, values: Values | None) -> None:
        self.bought, self.entry, self.book, self.values = priced.bought, priced.entry, priced.book, values
        self.priced, self.levels = priced, priced.bought.levels
        self.adders = list(prices.adders_of(self.bought, self.entry))
        self.option, self.subject = _option(self.bought, self.entry), _prose(self.bought.subject)
        self.called = _called(self.bought, self.entry)
        self.length = '"' if self.book.edition == 5 else "m"
        self.brackets: list[str] = []

    def words(self) -> str:
        entry, renamed = self.entry, ""
        if (entry and entry.price is not None and key(self.called) not in map(key, entry.names)) or (
            entry and entry.kind == "framework" and self.bought.label
        ):
            renamed, self.called = ("" if self.bought.name else f"{self.called}: "), entry.name
        head = _FORMS.get(self.bought.id, _Effect.by_kind)(self)
        adders = [_adder(*each) for each in self.adders]
        flags = [words for words, (name, value) in FLAGS.items() if self.bought.says(name, value.lower())]
        flags += (
            [f"Special Effect: {_prose(self.bought.attributes['SFX'])}"]
            if "SFX" in self.bought.attributes
            else []
        )
        listed = (
            self.priced.kind != "power" and "movement" not in self.priced.traits
        ) or self.bought.id == "LIFESUPPORT"
        inside = (
            *self.brackets,
            self.option,
            self.subject,
            *adders * listed,
            *flags,
            _prose(self.bought.comments),
        )
        bracket = "; ".join(filter(None, inside))
        return (
            renamed
            + head
            + f" ({bracket})" * bool(bracket)
            + "".join(f", {adder}" for adder in adders * (not listed))
        )

    def take(self, id: str) -> Bought | None:
        found = next((each for each in self.adders if each[0].id == id), None)
        self.adders = [each for each in self.adders if each is not found]
        return found[0] if found else None

    def take_levels(self, id: str) -> int:
        adder = self.take(id)
        return adder.levels if adder else 0

    def take_subject(self) -> str:
        subject, self.subject = self.subject, ""
        return subject

    def take_option(self) -> str:
        option, self.option = self.option, ""
        return option

    def amount(self, id: str) -> int:
        return int(self.bought.number(id))

    def by_kind(self) -> str:
        entry = self.entry
        if not entry or entry.price is None:
            roll = self.amount("ROLL")
            return (
                self.called + f" {self.levels}" * bool(self.levels and not entry) + f" {roll}-" * (roll > 0)
            )
        if entry.kind == "complication":
            times = [_option(each, self.book.modifiers.get(each.id)) for each in self.bought.modifiers]
            about = " ".join(
                filter(None, (*times, f"{self.levels}d6" * bool(entry.unit), self.take_subject()))
            )
            return f"{self.called}: {about}" if about else self.called
        if entry.id in LEVELS:
            return self.skill_levels()
        if entry.id in KNOWN_BY_OPTION:
            return self.take_option()
        named = self.called
        if entry.kind in ("skill", "perk") and self.subject:
            named += f": {self.take_subject()}"
        elif "adjustment" in entry.traits and entry.id != "ABSORPTION" and self.subject:
            named += f" {self.take_subject()}"
        elif entry.subjects and self.subject == entry.subjects[0] and "damage" in entry.traits:
            self.subject = ""
        return self.with_amount(named + self.senses())

    def senses(self) -> str:
        assert self.entry
        if not any(id.endswith("SIGHTGROUP") for id in self.entry.options):
            return ""
        more = [
            self.take(id) for id, its in self.entry.adders.items() if id.endswith("GROUP") and not its.options
        ]
        named = [self.take_option(), *(self.entry.adders[each.id].name for each in more if each)]
        self.brackets.append(", ".join(named))
        return ""

    def with_amount(self, named: str) -> str:
        assert self.entry
        unit = self.entry.unit
        if rolled_on(self.entry):
            return named + self.roll()
        if "PDLEVELS" in self.entry.amounts:
            self.brackets.insert(0, self.defenses())
            return named
        if self.entry.kind == "characteristic":
            return f"{named} {self.levels:+}{unit}" if unit != "+1" else f"{self.levels:+} {named}"
        amounts = {
            "": "",
            "d6": f" {self.dice()}" if unit == "d6" else "",
            "dice": f" {self.levels}d6",
            "+1": f" +{self.levels}",
            "m": f" {self.levels}m",
            '"': f' {self.levels}"',
            "×10": f" x{10 ** min(max(self.levels, 0), 5)}",
        }
        return named + amounts.get(
            unit, f" {self.levels} {unit.removesuffix('s') if self.levels == 1 else unit}"
        )

    def dice(self) -> str:
        return "+" * (self.bought.id == "HANDTOHANDATTACK") + dice_bought(self.levels, self.take).written

    def roll(self) -> str:
        assert self.entry
        on = self.bought.attributes.get("CHARACTERISTIC", "").upper() or rolled_on(self.entry)
        if on != rolled_on(self.entry) and on != "GENERAL":
            self.brackets.append(f"{on}-based")
        if self.bought.says("FAMILIARITY") or self.bought.says("PROFICIENCY"):
            return ""
        if self.values is None or self.bought.says("LEVELSONLY"):
            return f" +{self.levels}" * bool(self.levels)
        return f" {self.levels + (9 + share(self.values[on], 5) if on in self.values else GENERAL_ROLL)}-"

    def defenses(self) -> str:
        assert self.entry
        held = ((self.amount(id), its) for id, its in self.entry.amounts.items() if not its.level_price)
        return "/".join(f"{points} {its.name}" for points, its in held if points or its.name in ("PD", "ED"))

    def skill_levels(self) -> str:
        assert self.entry
        reach = self.take_option()
        against = f"vs. {self.take_subject()} " if self.subject else ""
        plainly = self.entry.id == "COMBAT_LEVELS" and not self.bought.option_label
        return f"{'' if plainly else f'{self.called}: '}+{self.levels} {against}{reach}"

    def entangle(self) -> str:
        both = self.levels + self.take_levels("ADDITIONALDEF")
        physical, energy = (both + self.take_levels(id) for id in ("ADDITIONALPD", "ADDITIONALED"))
        defense = f"{both} DEF" if self.book.edition == 5 else f"{physical} PD/{energy} ED"
        return f"{self.called} {self.dice()}, {defense}"

    def barrier(self) -> str:
        sizes = [
            (1 + self.bought.number("LENGTHLEVELS"), "long"),
            (1 + self.bought.number("HEIGHTLEVELS"), "tall"),
        ]
        sixth = self.book.edition == 6
        sizes += [(0.5 + self.bought.number("WIDTHLEVELS"), "thick")] * sixth
        self.brackets.append(", ".join(f"{size:g}{self.length} {way}" for size, way in sizes))
        return f"{self.called} {self.defenses()}" + f", {self.amount('BODYLEVELS')} BODY" * sixth

    def framework(self) -> str:
        points = prices.flat_price(self.bought, self.entry)
        held = (
            f"{spelled(points)}-point reserve"
            if self.bought.id == "MULTIPOWER"
            else f"{spelled(2 * points)}-point powers"
        )
        return f"{self.called}, {held}"

    def pool(self) -> str:
        control = self.take("CONTROLCOST")
        return f"{self.called}, {self.levels} base" + (f" + {control.levels} control cost" if control else "")

    def naked(self) -> str:
        of = f" of {self.take_subject()}" if self.subject else ""
        return f"{self.called} for up to {self.levels} Active Points{of}"

    def other_sheet(self) -> str:
        points, many = (
            self.levels or self.amount("POINTS") or self.amount("BASEPOINTS"),
            self.amount("NUMBER"),
        )
        owed = self.amount("DISADPOINTS")
        self.brackets += (
            f"{points} points",
            f"{owed} Complication Points" * bool(owed),
            f"{many} of them" * (many > 1),
        )
        return self.called

    def possession(self) -> str:
        self.brackets += (
            f"{name} Effect {free + self.take_levels(id)} points" for id, (name, free) in POSSESSION.items()
        )
        return self.called

    def reserve(self) -> str:
        self.brackets.append(f"{self.levels} END, {sum(part.levels for part in self.bought.parts)} REC")
        return self.called

    def tunneling(self) -> str:
        through = self.take_levels("DEFBONUS") + (self.levels if self.book.edition == 5 else 1)
        defense = "DEF" if self.book.edition == 5 else "PD"
        return f"{self.called} {self.levels}{self.length} through {through} {defense}"

    def absorption(self) -> str:
        amount = self.with_amount(self.called)
        return f"{amount} ({self.take_option()}) to {self.take_subject()}" if self.subject else amount

    def contact(self) -> str:
        roll = 8 if self.levels < 2 else GENERAL_ROLL + self.levels - 2
        who = self.take_subject()
        return f"{self.called}: {who} {roll}-" if who else f"{self.called} {roll}-"


_FORMS: dict[str, Callable[[_Effect], str]] = {
    **dict.fromkeys(("MULTIPOWER", "ELEMENTAL_CONTROL"), _Effect.framework),
    **dict.fromkeys(("NAKEDMODIFIER", "DIFFERINGMODIFIER"), _Effect.naked),
    **dict.fromkeys(("DUPLICATION", "MULTIFORM", "SUMMON", "FOLLOWER", "VEHICLE_BASE"), _Effect.other_sheet),
    "ABSORPTION": _Effect.absorption,
    "CHANGEENVIRONMENT": lambda it: (
        it.called + f' {1 << min(max(it.levels - 1, 0), 18)}" radius' * (it.book.edition == 5)
    ),
    "CLINGING": lambda it: it.called + f" +{it.levels} STR" * bool(it.levels),
    "COMBAT_LUCK": lambda it: f"{it.called} ({3 * it.levels} PD/{3 * it.levels} ED)",
    "CONTACT": _Effect.contact,
    "DARKNESS": lambda it: f"{it.by_kind()} radius",
    "ENDURANCERESERVE": _Effect.reserve,
    "ENTANGLE": _Effect.entangle,
    "FORCEWALL": _Effect.barrier,
    "FTL": lambda it: f"{it.called} {1 << min(max(it.levels, 0), 19)} Light Years per year",
    "POSSESSION": _Effect.possession,
    "TUNNELING": _Effect.tunneling,
    "VPP": _Effect.pool,
}
