"""A Hero Designer file's XML as a build. Whatever only repeats the catalogue is left out."""

from collections.abc import Callable, Iterator, Mapping
from xml.etree.ElementTree import Element

from herotable.engine.errors import Malformed
from herotable.rulebooks.hero.building import prices
from herotable.rulebooks.hero.building.priced import FRAMEWORKS, Priced
from herotable.rulebooks.hero.catalogue import Catalogue, Entry, catalogue
from herotable.rulebooks.hero.character.build import (
    MAX_ABILITIES,
    MAX_PROSE,
    Bought,
    Build,
    Section,
    parse_number,
)
from herotable.rulebooks.hero.character.characteristics import CHARACTERISTICS, Edition

_SECTIONS: Mapping[str, Section] = {
    "CHARACTERISTICS": "characteristics", "SKILLS": "skills", "PERKS": "perks", "TALENTS": "talents",
    "MARTIALARTS": "martial_arts", "POWERS": "powers", "DISADVANTAGES": "complications",
    "EQUIPMENT": "equipment",
}  # fmt: skip
_NOT_BOUGHT = ("BASIC_CONFIGURATION", "CHARACTER_INFO", "RULES", "IMAGE", "TEMPLATE")
_KINDS = {"POWER": "power", "SKILL": "skill", "PERK": "perk", "TALENT": "talent", "DISAD": "complication"}
_FIELDS = {
    "NAME": "name", "ALIAS": "label", "OPTION_ALIAS": "option_label", "INPUT": "subject",
    "COMMENTS": "comments",
}  # fmt: skip
# Those that have fields of their own, Hero Designer's layout, and paths on its user's machine.
_NOT_KEPT = {
    *_FIELDS, "XMLID", "LEVELS", "OPTION", "OPTIONID", "BASECOST", "LVLCOST", "LVLVAL", "ID", "PARENTID",
    "ACTIVECOST", "CLIPS_COST", "COLOR", "DISPLAYINSTRING", "FORCEALLOW", "GRAPHIC", "INCLUDEINBASE",
    "INCLUDE_NOTES_IN_PRINTOUT", "POSITION", "REQUIRED", "SELECTED", "SHOWALIAS", "SHOW_ACTIVE_COST",
    "CHARACTER_NAME", "FILE_ASSOCIATION", "IMAGE_PATH", "path",
}  # fmt: skip
_USUAL = {
    "AFFECTS_TOTAL": "Yes", "CARRIED": "Yes", "MULTIPLIER": "1.0", "QUANTITY": "1", "SFX": "Default",
    "STRMULT": "1", "ULTRA_SLOT": "Yes", "DAMAGETYPE": "0", "MAXSTR": "0",
    **dict.fromkeys(
        (
            "ADD_MODIFIERS_TO_BASE", "EVERYMAN", "FAMILIARITY", "GROUP", "LEVELSONLY", "NATIVE_TONGUE",
            "PRIVATE", "PROFICIENCY", "USESTANDARDEFFECT", "USEWEAPON",
        ),
        "No",
    ),
}  # fmt: skip


def build_from(root: Element) -> Build:
    template = _template(root)
    importer = Importer(catalogue(_edition(template, root)), root)
    sections: dict[str, list[Bought]] = {}
    for element in root:
        if element.tag not in _NOT_BOUGHT:
            section = _SECTIONS.get(element.tag, "powers")
            sections.setdefault(section, []).extend(importer.section(element, section))
    budget, info, rules = (_first(root, tag) for tag in ("BASIC_CONFIGURATION", "CHARACTER_INFO", "RULES"))
    prose = {
        child.tag[:MAX_PROSE]: text for child in info if (text := (child.text or "").strip()[:MAX_PROSE])
    }
    return Build.parse(
        {
            "edition": importer.book.edition,
            "template": template,
            "base_points": max(0, int(_number(budget, "BASE_POINTS"))),
            "complication_points": max(0, int(_number(budget, "DISAD_POINTS"))),
            "experience": max(0, int(_number(budget, "EXPERIENCE"))),
            "maxima": text_of(rules, "NCMSELECTED").lower() == "yes",
            "about": _kept(info) | prose,
            "campaign": _kept(rules),
            **sections,
        }
    )


class Importer:
    def __init__(self, book: Catalogue, root: Element) -> None:
        self.book = book
        self.linked_to = {text_of(element, "LINKED_ID") for element in root.iter()} - {""}
        self.count = 0

    def section(self, section: Element, name: Section) -> list[Bought]:
        """A file lists a group's members beside it, each with the group's ID."""
        members: dict[Element, list[Element]] = {
            element: [] for element in section if self._is_group(element)
        }
        # IDs repeat, so a PARENTID means the nearest group above that has it, or else the first below.
        groups = {text_of(element, "ID"): element for element in reversed(members)}
        tops = []
        for element in section:
            parent = text_of(element, "PARENTID")
            if element in members:
                groups[text_of(element, "ID")] = element
            if element not in members and parent and parent in groups:
                members[groups[parent]].append(element)
            else:
                tops.append(element)
        return [self.ability(element, name, *members.get(element, ())) for element in tops]

    def _is_group(self, element: Element) -> bool:
        entry = self.book.ability(element.tag)
        return element.tag in FRAMEWORKS or bool(entry and "group" in entry.traits)

    def ability(self, element: Element, section: Section, *members: Element) -> Bought:
        self.count += section != "characteristics"
        if self.count > MAX_ABILITIES:
            raise Malformed(f"The character has too many abilities: the limit is {MAX_ABILITIES:,}.")
        id = element.tag if section == "characteristics" else _id(element)
        if id == "MANEUVER" and text_of(element, "CUSTOM").lower() != "yes":
            standard = self.book.named(text_of(element, "DISPLAY"), "maneuver")
            id = standard.id if standard and "EFFECT" in standard.attributes else id
        entry = self.book.ability(id, section)
        kind = _KINDS.get(element.tag, entry.kind if entry else "characteristic" * (id in CHARACTERISTICS))
        nested = (child for child in element if child.tag not in ("MODIFIER", "ADDER", "NOTES"))
        parts = [self.ability(part, section) for part in (*nested, *members)]
        bought = self._read(
            element, id, entry, kind="" if entry and kind == entry.kind else kind, parts=parts
        )
        if id in ("MULTIPOWER", "ELEMENTAL_CONTROL"):
            return bought
        return _by_the_catalogue(bought, entry, lambda each: Priced(each, self.book, section).strength)

    def _modifier(self, element: Element) -> Bought:
        entry = self.book.modifiers.get(id := _id(element))
        bought = self._read(element, id, entry)
        return _by_the_catalogue(bought, entry, lambda each: prices.modifier_value(each, self.book))

    def _read(self, element: Element, id: str, entry: Entry | None, **more: object) -> Bought:
        option = (text_of(element, "OPTIONID") or text_of(element, "OPTION")).upper()
        chosen = entry and entry.chosen(option)
        fields: dict[str, object] = {field: text_of(element, name) for name, field in _FIELDS.items()}
        if entry and fields["label"] == entry.name:
            del fields["label"]
        if chosen and option and fields["option_label"] == chosen.name:
            del fields["option_label"]
        usual = {**_USUAL, "DISPLAY": entry.name, **entry.attributes} if entry else _USUAL
        attributes = {name: text for name, text in _kept(element).items() if text != usual.get(name)}
        if text_of(element, "ID") in self.linked_to:
            attributes["ID"] = text_of(element, "ID")
        known = entry.adders_with(option) if entry else {}
        details = list(_chosen_details(element))
        fields |= {
            "id": id,
            "levels": int(_number(element, "LEVELS")),
            "option": option,
            "notes": element.findtext("NOTES", "")[:MAX_PROSE],
            "attributes": attributes,
            "adders": [self._read(e, _id(e), known.get(_id(e))) for e in details if e.tag == "ADDER"],
            "modifiers": [self._modifier(each) for each in details if each.tag == "MODIFIER"],
        }
        # A file's prices for a size are only steps in Hero Designer's own arithmetic.
        if not (chosen and chosen.doubles_from):
            step, price = _number(element, "LVLVAL"), _number(element, "LVLCOST")
            fields["price"] = _number(element, "BASECOST")
            fields["level_price"] = price / step if step >= 1 and price > 0 else None
        return Bought.parse(fields | more)


def _by_the_catalogue(bought: Bought, entry: Entry | None, worth: Callable[[Bought], object]) -> Bought:
    """Without the file's prices, wherever the catalogue's come to the same."""
    everything = _unpriced(bought, entry, lambda _, __: True)
    return everything if worth(everything) == worth(bought) else _unpriced(bought, entry, _repeats)


def _unpriced(bought: Bought, entry: Entry | None, drops: Callable[[Bought, Entry], bool]) -> Bought:
    adders = [_unpriced(adder, its, drops) for adder, its in prices.adders_of(bought, entry)]
    if entry and prices.is_known(bought, entry) and drops(bought, entry):
        return bought.but(price=None, level_price=None, adders=adders)
    return bought.but(adders=adders) if adders else bought


def _repeats(bought: Bought, entry: Entry) -> bool:
    bare = bought.but(price=None, level_price=None)
    unchanged = prices.adder_price(bare, entry) == prices.adder_price(bought, entry)
    # These mean something else with no price of their own.
    return (
        unchanged
        and entry.id != "CLIPS"
        and "background" not in entry.traits
        and (bool(bought.levels) or entry.kind != "modifier" or not entry.start)
    )


def _chosen_details(element: Element) -> Iterator[Element]:
    for child in element:
        if child.tag in ("MODIFIER", "ADDER"):
            # An unselected adder is only a heading over those that may be selected.
            yield from _chosen_details(child) if child.get("SELECTED", "").upper() == "NO" else (child,)


def text_of(element: Element, attribute: str) -> str:
    return element.get(attribute, "")[:MAX_PROSE].strip()


def _number(element: Element, attribute: str) -> float:
    return parse_number(text_of(element, attribute), attribute, text_of(element, "ALIAS") or element.tag)


def _id(element: Element) -> str:
    xmlid = text_of(element, "XMLID").upper()
    return element.tag if xmlid in ("", "GENERIC_OBJECT") else xmlid


def _kept(element: Element) -> dict[str, str]:
    return {
        name: text for name in element.attrib if name not in _NOT_KEPT and (text := text_of(element, name))
    }


def _first(root: Element, tag: str) -> Element:
    return next(root.iterfind(tag), Element(tag))


def _template(root: Element) -> str:
    """The built-in template that the character uses or extends, in lower case."""
    places = ((".", "TEMPLATE"), ("BASIC_CONFIGURATION", "TEMPLATE"), ("TEMPLATE", "extends"))
    names = (text_of(found, attribute).lower() for path, attribute in places for found in root.iterfind(path))
    return next((name for name in names if name.startswith("builtin.")), "")


def _edition(template: str, root: Element) -> Edition:
    if template:
        return 6 if "6e" in template else 5
    listed = {element.tag for element in root.iterfind("CHARACTERISTICS/*")}
    return 6 if "OCV" in listed or {"BASESIZE", "PD"} <= listed else 5
