"""Seeded damage to good files: each gives a sheet that can be shown and saved, or a `Malformed`."""

import json
from copy import deepcopy
from random import Random

from herotable.engine.errors import Malformed
from herotable.rulebooks.hero.building.deriving.sheet import READERS
from herotable.rulebooks.hero.building.hdc.reader import read_hdc
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.display.appraisal import appraise
from herotable.rulebooks.hero.options import HeroRules
from tests.rulebooks.hero.hdc.characters import gargoyle, kestrel
from tests.rulebooks.hero.hdc.designer import adder, modifier, saved

KINDS = [*READERS, "COMPOUNDPOWER", "TELEKINESIS", "DRAIN", "CUSTOMSKILL", "DEADLYBLOW", "GENERIC_OBJECT", ""]
TAGS = ["POWER", "SKILL", "MODIFIER", "ADDER", "LIST", "MULTIPOWER", "VPP", "PD", "SIZE", "BASESIZE", "NOTES"]
DETAILS = [
    "CHARGES", "CLIPS", "AUTOFIRE", "AOE", "STRMINIMUM", "RANGED", "AVAD", "BOECV", "COSTSEND",
    "RESISTANT", "ARMORPIERCING", "INCREASEDSTUNMULTIPLIER", "MULTIPLIER", "PHYSICAL", "FLASHDEFENSE",
    "MINUSONEPIP", "ACTIVATIONROLL", "INCREASEDEND",
]  # fmt: skip
NUMBERS = ["LEVELS", "BASECOST", "PDLEVELS", "DC", "OCV", "ROLL", "LVLVAL", "LVLCOST", "QUANTITY", "PARENTID"]
TEXTS = ["NAME", "ALIAS", "OPTIONID", "OPTION_ALIAS", "INPUT", "COMMENTS", "EFFECT", "TEMPLATE", "SFX"]
ODD_NUMBERS = ["", "--", "0", "1", "7", "-1", "-400", "0.5", "200", "201", "9999", "1000000"]
ODD_TEXTS = [
    "", " ", "(", "0", "²", "٣", "99999 Shots", "Locations 19-2", "locations 3-18", "v/0", "[DAMAGE]", "{0}",
    "x" * 3000, "NOSTUN1", "TIGHT", "COLOSSAL", "Physical", "builtIn.AI6E.hdt", "builtIn.Automaton.hdt",
]  # fmt: skip


def outcome(data):
    try:
        sheet = read_hdc(data)
    except Malformed:
        return "refused"
    json.dumps(appraise(sheet, HeroRules()).facts)
    assert Sheet.parse(sheet.model_dump(mode="json")) == sheet
    return "read"


def mutate(root, rng):
    parent = rng.choice([element for element in root.iter() if len(element)])
    element = rng.choice([parent, *parent])
    match rng.randrange(7):
        case 0:
            element.set("XMLID", rng.choice(KINDS))
        case 1 if element in parent and parent is not root:
            element.tag = rng.choice(TAGS)
        case 2:
            element.set(rng.choice(NUMBERS), rng.choice(ODD_NUMBERS))
        case 3:
            element.set(rng.choice(TEXTS), rng.choice(ODD_TEXTS))
        case 4:
            element.append(deepcopy(rng.choice(parent)))
        case 5:
            words = {"optionid": rng.choice(ODD_TEXTS), "option_alias": rng.choice(ODD_TEXTS)}
            detail = rng.choice([modifier, adder])
            element.append(detail(rng.choice(DETAILS), levels=rng.choice(ODD_NUMBERS), **words))
        case _ if element.attrib:
            del element.attrib[rng.choice(list(element.attrib))]


def rearranged(seed):
    rng = Random(seed)
    root = rng.choice([kestrel, gargoyle])()
    for _ in range(40):
        mutate(root, rng)
    return saved(root)


def test_odd_but_well_formed_files_are_nearly_all_read():
    outcomes = [outcome(rearranged(seed)) for seed in range(200)]
    assert outcomes.count("read") > 170


def test_damaged_bytes():
    rng = Random(0)
    files = [saved(kestrel()), saved(gargoyle(), "utf-8", "UTF-8")]
    outcomes = set()
    for _ in range(400):
        data = bytearray(rng.choice(files))
        at = rng.randrange(rng.choice([80, len(data)]))
        data[at : at + rng.choice([0, 1, 2, 40])] = rng.randbytes(rng.choice([0, 1, 2]))
        outcomes.add(outcome(bytes(data)))
    assert outcomes == {"read", "refused"}
