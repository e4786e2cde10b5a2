"""Writes .hdc files the way Hero Designer does. Keywords are attributes: `levels=2` is `LEVELS="2"`."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from herotable.rulebooks.hero.building.hdc.reader import read_hdc

FIFTH = "builtIn.Superheroic.hdt"
SIXTH = "builtIn.Superheroic6E.hdt"
SECTIONS = ("skills", "perks", "talents", "martialarts", "powers", "disadvantages", "equipment")


def entry(tag, xmlid=None, *children, notes="", **attributes):
    xmlid = xmlid or tag
    usual = {"xmlid": xmlid, "id": 1, "basecost": 0.0, "levels": 0, "alias": xmlid.title(), "name": ""}
    element = Element(tag, {key.upper(): str(value) for key, value in (usual | attributes).items()})
    SubElement(element, "NOTES").text = notes
    element.extend(children)
    return element


def power(xmlid, levels=0, *children, **attributes):
    flags = {"affects_primary": "No", "affects_total": "Yes", "sfx": "Default"}
    return entry("POWER", xmlid, *children, **flags | {"levels": levels} | attributes)


def group(tag, *children, **attributes):
    return entry(tag, "GENERIC_OBJECT", *children, **{"alias": tag.title()} | attributes)


def modifier(xmlid, value=0.0, option="", label="", *children, **attributes):
    chosen = {"optionid": option, "option_alias": label} if option else {}
    return entry("MODIFIER", xmlid, *children, **{"basecost": value} | chosen | attributes)


def adder(xmlid, *children, **attributes):
    return entry("ADDER", xmlid, *children, **{"selected": "YES"} | attributes)


def skill(xmlid, levels=0, *children, **attributes):
    return entry("SKILL", xmlid, *children, **{"levels": levels, "basecost": 3.0} | attributes)


def combat_levels(count, option, label="", *children, **attributes):
    return skill("COMBAT_LEVELS", count, *children, optionid=option, option_alias=label, **attributes)


def maneuver(alias, effect, **attributes):
    usual = {"category": "Hand To Hand", "ocv": "+0", "dcv": "+0", "dc": 0, "phase": "1/2", "addstr": "Yes"}
    return entry("MANEUVER", alias=alias, effect=effect, **usual | attributes)


def character(template=SIXTH, name="Test", bought=None, extra=(), **sections):
    """`bought` maps each characteristic to its levels, or to its whole element."""
    root = Element("CHARACTER", version="6.0", **{"TEMPLATE": template} if template else {})
    SubElement(root, "BASIC_CONFIGURATION", BASE_POINTS="200")
    SubElement(root, "CHARACTER_INFO", CHARACTER_NAME=name)
    SubElement(root, "CHARACTERISTICS").extend(
        levels if isinstance(levels, Element) else entry(tag, levels=levels)
        for tag, levels in (bought or {}).items()
    )
    for section in dict.fromkeys((*SECTIONS, *sections)):
        SubElement(root, section.upper()).extend(sections.get(section, ()))
    root.extend(extra)
    return root


def saved(root, encoding="utf-16-be", declared="UTF-16"):
    indent(root)
    text = f'<?xml version="1.0" encoding="{declared}"?>\n{tostring(root, encoding="unicode")}\n'
    return (("\ufeff" if encoding.startswith("utf-16") else "") + text.replace("\n", "\r\n")).encode(encoding)


def imported(*args, **parts):
    return read_hdc(saved(character(*args, **parts)))
