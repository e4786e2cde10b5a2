"""Files as people save them, and files that are no character at all."""

from xml.etree.ElementTree import Element, SubElement

import pytest

from herotable.engine.errors import Malformed
from herotable.engine.files import MAX_FILE
from herotable.formats.sheet_files import parse_sheet
from herotable.rulebooks.hero.building.hdc.document import MAX_ATTRIBUTES, MAX_DEPTH, MAX_ELEMENTS
from herotable.rulebooks.hero.building.hdc.reader import read_hdc
from herotable.rulebooks.hero.character.entries import MAX_ENTRIES
from tests.rulebooks.hero.hdc.characters import kestrel
from tests.rulebooks.hero.hdc.designer import character, group, imported, modifier, power, saved

KESTREL = saved(kestrel())


def refusal(data):
    with pytest.raises(Malformed) as refused:
        read_hdc(data)
    return str(refused.value)


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [
        ("utf-16-be", "UTF-16"),
        ("utf-16-le", "UTF-16"),
        ("utf-8", "UTF-8"),
        ("utf-8-sig", "UTF-8"),
        ("latin-1", "ISO-8859-1"),
    ],
)
def test_every_encoding_that_hero_designer_has_used(encoding, declared):
    assert read_hdc(saved(character(name="Señor Éclair"), encoding, declared)).name == "Señor Éclair"


@pytest.mark.parametrize(("encoding", "declared"), [("utf-8", "UTF-16"), ("utf-16-le", "UTF-8")])
def test_a_file_saved_again_by_a_text_editor(encoding, declared):
    message = refusal(saved(kestrel(), encoding, declared))
    assert "encoding" in message
    assert "Save it again from Hero Designer" in message


def test_a_file_cut_anywhere_is_called_truncated():
    for length in range(4, len(KESTREL) - 6, 53):
        assert "truncated" in refusal(KESTREL[:length]), length


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n", "not XML"),
        (b"PK\x03\x04\x14\x00", "not XML"),
        (b'name = "Kestrel"', "not XML"),
        (b"<html><body/></html>", "opens with <html>"),
        (b"<PREFAB><POWERS/></PREFAB>", "opens with <PREFAB>"),
        (b"<CHARACTER><Name>Bob</Name></CHARACTER>", "no CHARACTERISTICS"),
        (b"<CHARACTER><POWERS></SKILLS></CHARACTER>", "damaged (mismatched tag: line 1"),
        (b"<CHARACTER>&unknown;</CHARACTER>", "undefined entity"),
        (b'<?xml version="1.0" encoding="Klingon"?><CHARACTER/>', "encoding"),
    ],
)
def test_a_foreign_or_damaged_file(data, cause):
    assert cause in refusal(data)


def test_entities_are_neither_expanded_nor_fetched(tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("the villain's plan")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for entities in (f'<!ENTITY e0 "ha">{laughs}', f'<!ENTITY e9 SYSTEM "{private.as_uri()}">'):
        text = f"<!DOCTYPE CHARACTER [{entities}]><CHARACTER><CHARACTERISTICS/>&e9;</CHARACTER>"
        assert "DOCTYPE" in refusal(text.encode())


def test_a_portrait_may_fill_the_file_to_its_limit():
    head, tail = (
        b'<CHARACTER><CHARACTERISTICS/><IMAGE FilePath="C:\\me.png"><![CDATA[',
        b"]]></IMAGE></CHARACTER>",
    )
    portrait = b"A" * (MAX_FILE - len(head + tail))
    assert "me.png" not in read_hdc(head + portrait + tail).model_dump_json()
    assert "the limit is 20 MB" in refusal(head + portrait + b"A" + tail)


def test_nesting_has_a_limit():
    def nested(depth):
        inner = "<POWER>" * (depth - 2) + "</POWER>" * (depth - 2)
        return f"<CHARACTER><CHARACTERISTICS/><POWERS>{inner}</POWERS></CHARACTER>".encode()

    assert len(read_hdc(nested(MAX_DEPTH)).manual) == MAX_DEPTH - 2
    assert "nested too deeply" in refusal(nested(MAX_DEPTH + 1))
    assert "nested too deeply" in refusal(nested(200_000))


def test_the_number_of_things_has_a_limit():
    def holding(count, section):
        return f"<CHARACTER><CHARACTERISTICS/><{section}>{'<X/>' * count}</{section}></CHARACTER>".encode()

    assert len(read_hdc(holding(MAX_ENTRIES, "POWERS")).manual) == MAX_ENTRIES
    assert "too many abilities" in refusal(holding(MAX_ENTRIES + 1, "POWERS"))
    assert "too many entries" in refusal(holding(MAX_ELEMENTS, "RULES"))
    assert "XML attributes" in refusal(b"<CHARACTER" + b' a=""' * (MAX_ATTRIBUTES + 1) + b"/>")


def test_a_framework_cannot_multiply_its_modifiers_without_bound():
    framework = group("MULTIPOWER", *(modifier("FOCUS") for _ in range(200)), id=2)
    assert "too many modifiers" in refusal(saved(character(powers=[framework, power("RKA", 1, parentid=2)])))


@pytest.mark.parametrize("levels", ["lots", "NaN", "1e400", "99999999999"])
def test_a_damaged_number_is_named(levels):
    message = refusal(saved(character(powers=[power("ENERGYBLAST", levels, alias="Blast")])))
    assert f"“Blast” has LEVELS=“{levels}”" in message


def test_the_oldest_format_omits_sections_and_attributes():
    root = Element("CHARACTER")
    SubElement(root, "BASIC_CONFIGURATION", TEMPLATE="builtIn.Heroic.hdt")
    SubElement(root, "CHARACTERISTICS").extend([Element("STR", LEVELS="5"), Element("DEX")])
    SubElement(SubElement(root, "MARTIALARTS"), "MANEUVER", ALIAS="Jab", DC="2", EFFECT="[NORMALDC] Strike")
    SubElement(root, "POWERS").extend(
        [
            Element("MULTIPOWER", ID="4", BASECOST="30"),
            Element("POWER", XMLID="RKA", LEVELS="2", PARENTID="4"),
        ]
    )
    sheet = read_hdc(saved(root, "latin-1", "ISO-8859-1"))
    assert (sheet.name, sheet.edition, sheet.bought["STR"]) == ("Unnamed character", 5, 15)
    assert (sheet.maneuvers[0].dc, sheet.maneuvers[0].adds_str) == (2, True)
    assert (sheet.attacks[0].dice, sheet.attacks[0].framework) == ("2d6", "Multipower")


def test_names_are_tidied_and_cut_to_fit():
    sheet = imported(name="  The\n Owl ", powers=[power("RKA", 1, name="Hoot " * 40)] * 2)
    assert sheet.name == "The Owl"
    assert [len(name) <= 80 for name in sheet.attacks_by_name] == [True, True]


@pytest.mark.parametrize("name", ["Hero.HDC", "hero.xml", "hero.hdc.txt", "hero"])
def test_a_renamed_file_is_known_by_what_is_in_it(name):
    assert parse_sheet(saved(character(name="Ann")), name)[1].name == "Ann"
