"""Write-ups as people paste them. Nothing is dropped, and nothing is misread without a mark."""

import random
import re
from pathlib import Path

import pytest

from herotable.engine.errors import Malformed
from herotable.engine.game.write_ups import MAX_PASTE
from herotable.rulebooks.hero.building.costs import costs_of
from herotable.rulebooks.hero.rulebook import RULEBOOK

PASTES = {
    path.stem: path.read_text(encoding="utf-8") for path in (Path(__file__).parent / "pastes").iterdir()
}
GHOULS = sorted(PASTES.keys() - {"fifth"})
read = RULEBOOK.written_up.read


def doubts(pasted):
    return [(line.text, line.doubts) for line in pasted.doubtful]


def alone(line, edition=6, section="Powers"):
    return read(f"{edition}th edition\nSTR 10, DEX 10, INT 10\n{section}\n{line}")


def total(sheet):
    return costs_of(sheet.build).total


@pytest.mark.parametrize("layout", GHOULS)
def test_every_layout_gives_the_same_villain(layout):
    pasted = read(PASTES[layout])
    sheet = pasted.sheet
    assert doubts(pasted) == []
    assert (sheet.name, sheet.edition, total(sheet)) == ("Galvanic Ghoul", 6, 339)
    assert costs_of(sheet.build).points("complications") == 60
    assert [sheet.bought[name] for name in ("STR", "BODY", "DMCV", "STUN")] == [30, 14, 5, 44]
    assert [(a.name, a.dice, a.area, a.framework) for a in sheet.attacks] == [
        ("Bolt", "12d6", "", "Grave Lightning"),
        ("Forked Bolt", "8d6", "8 m radius", "Grave Lightning"),
        ("Claws", "1d6", "", ""),
    ]
    assert [(p.name, p.dice, p.affects, p.ranged) for p in sheet.powers] == [
        ("Numbing Touch", "6d6", ("DEX",), False)
    ]
    assert [(d.pd, d.ed) for d in sheet.defenses] == [(10, 12)]
    assert [(m.name, m.dcv, m.dc) for m in sheet.maneuvers] == [("Rake", 2, 2), ("Martial Block", 2, 0)]
    assert sheet.totals().values["FLIGHT"] == 20
    assert [(v.name, v.stun) for v in sheet.vulnerabilities] == [("Water", 2)]


def test_fifth_edition_shorthand_with_its_costs_first():
    pasted = read(PASTES["fifth"])
    assert doubts(pasted) == []
    assert (pasted.sheet.edition, total(pasted.sheet), pasted.sheet.bought["DEX"]) == (5, 156, 20)
    assert [(a.dice, a.armor_piercing) for a in pasted.sheet.attacks] == [("8d6", False), ("1.5d6", True)]
    assert [(f.kind, f.points) for f in pasted.sheet.frameworks] == [
        ("multipower", 40),
        ("elemental control", 10),
    ]


@pytest.mark.parametrize("layout", sorted(PASTES))
@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\xa0").replace("(-", "(–"),
        lambda text: text.expandtabs(8),
        lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
    ],
)
def test_how_it_was_saved_changes_nothing(layout, retyped):
    again, sheet = read(retyped(PASTES[layout])).sheet, read(PASTES[layout]).sheet
    assert (again.fingerprint, total(again)) == (sheet.fingerprint, total(sheet))


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("45\tBlast 10d6", "It costs 50, and not 45."),
        ("Blast 10d6 (55 Active Points); OAF (-1)", "50 Active Points, and not 55"),
        ("Blast 10d6, Armor Piercing (+1/2)", "Armor Piercing is +¼ in 6th edition"),
        ("Blast 10d6, Armr Piercing (+1/4)", "“Armr Piercing” is not in the catalogue"),
        ("Blast 10d6, Ranged Attacks Only (-1/2)", "“Ranged Attacks Only” is not in the catalogue"),
        ("Blast 10d6+2", "“+2” was not understood"),
        ("Blast", "does not say how many dice"),
        ("Ego Blast 4d6", "“Ego” is read as a name for Blast"),
        ('Flight 10"', "was converted"),
        ("20\tWeather Mastery", "not in the catalogue"),
        ("6f\tBlast 12d6", "no Multipower stands above it"),
    ],
)
def test_a_line_that_may_be_wrong_is_marked(line, says):
    assert says in " ".join(doubt for each in alone(line).doubtful for doubt in each.doubts)


def from_a_book(*lines):
    pasted = read("\n".join(("TROLL (6e)", "STR 60 PD 30 ED 20", "Cost Powers END", "5 Blast 1d6 1", *lines)))
    assert (doubts(pasted), pasted.sheet.name) == ([], "Troll")
    return pasted.sheet


@pytest.mark.parametrize(
    "line",
    ["30 Hide: Energy Damage Reduction, Resistant, 50% 0", "30 Damage Reduction (Energy), Resistant, 50% 0"],
)
def test_resistant_damage_reduction_is_resistant(line):
    assert [(d.energy_reduction, d.resistant) for d in from_a_book(line).defenses] == [(50, True)]


def test_the_books_leave_a_naked_advantage_unnamed():
    (power,) = from_a_book("10 Spikes: Armor Piercing (+¼) for up to 60 STR; OIF (-½) 1").powers
    assert (power.name, power.applies_to, power.up_to, power.armor_piercing) == ("Spikes", "STR", 60, True)


@pytest.mark.parametrize("covered", ["15 PD/15 ED", "up to 30 Active Points of PD and ED"])
def test_a_bricks_own_defenses_are_made_resistant_and_hardened(covered):
    sheet = from_a_book(f"15 Hide: Resistant (+½) for {covered} 0", "10 Hardened (+¼) for 20 PD/20 ED 0")
    guard = sheet.totals().guard("PD")
    assert (guard.total, guard.resistant, guard.hardened, guard.hardened_resistant) == (30, 15, 20, 15)
    assert sheet.manual == ()


def test_unluck_has_its_roll_and_is_not_also_left_to_the_gm():
    assert [entry.background for entry in alone("Unluck 2d6", section="Complications").sheet.manual] == [True]


def test_a_count_stands_before_the_points_of_those_who_come():
    summon, crowd = from_a_book(
        "35 Pack: Summon 4 125-point Wolves 3", "45 Crowd: Duplication (creates two 200-point Duplicates) 0"
    ).powers
    assert (summon.being, summon.count, crowd.count) == ("Wolves", 4, 2)


def test_a_name_that_begins_like_a_unit_still_has_its_cost():
    sheet = from_a_book("20 Body Armor: Resistant Protection (10 PD/10 ED); OIF (-½) 0")
    assert [(d.name, d.pd) for d in sheet.defenses] == [("Body Armor", 10)]


def test_a_pdf_has_ligatures_and_its_end_column_in_mid_line():
    stomp = from_a_book("30 Stomp: Blast 6d6, Area Of Eﬀect (8m Radius; +½) 4", "No Range (–½)").attacks[1]
    assert (stomp.area, stomp.ranged) == ("8 m radius", False)


def test_costs_are_worked_out_and_what_is_unknown_keeps_its_value():
    sheet = alone("45\tBlast 10d6; Only By Moonlight (-1)\n20\tWeather Mastery").sheet
    assert [cost.cost for cost in costs_of(sheet.build).lines("powers")] == [25, 20]
    assert "Only By Moonlight" in sheet.attacks[0].note
    assert [entry.name for entry in sheet.manual] == ["Weather Mastery"]


def test_a_table_that_counts_powers_in_does_not_buy_them_twice():
    sheet = read(
        'Val Char Cost\n10 COM 0\n40 STR 10\nMovement: Running: 12"\nPowers\n+20 STR\nRunning +6"'
    ).sheet
    assert [sheet.totals().values[name] for name in ("STR", "RUNNING")] == [40, 24]


LINES = [
    "Blast 9d6, Armor Piercing (+1/4), Area Of Effect (8m Radius; +1/2); OAF (-1), 4 Charges (-1)",
    "Killing Attack - Ranged 2d6+1, Autofire (3 Shots; +1/4); Extra Time (Full Phase, -1/2)",
    "Drain STR 3d6, Reduced Endurance (0 END; +1/2); Requires A Roll (11- roll; -1/2)",
    "Resistant Protection (8 PD/6 ED), Hardened (+1/4); OIF (-1/2)",
    "Sight and Hearing Groups Flash 5d6; No Range (-1/2)",
    "Entangle 4d6, 6 PD/5 ED; Concentration (1/2 DCV; -1/4)",
    "Flight 30m, x4 Noncombat; Increased Endurance Cost (x2 END; -1/2)",
    "Barrier 6 PD/7 ED, 8 BODY (up to 5m long, 3m tall, and 1m thick), Dismissable",
    "Telekinesis (25 STR), Fine Manipulation",
]


def mutated(line, chance):
    """A changed number, a slip in a word, or something more."""
    numbers, words = (list(re.finditer(kind, line)) for kind in (r"(?<![d\d])\d+", r"[A-Za-z]{4,}"))
    match chance.randrange(3):
        case 0:
            found = chance.choice(numbers)
            return f"{line[: found.start()]}{int(found[0]) + chance.choice((7, 20))}{line[found.end() :]}"
        case 1:
            at = chance.choice(words).start() + 2
            return f"{line[:at]}q{line[at + 1 :]}"
    at = chance.choice([found.start() for found in re.finditer(r" |$", line)])
    return f"{line[:at]} {chance.choice(('17', '3d6', 'twice', '(+3)'))}{line[at:]}"


def test_no_change_to_a_line_goes_unnoticed():
    chance = random.Random(23)
    for line in LINES:
        before = alone(line)
        assert doubts(before) == []
        for changed in {mutated(line, chance) for _ in range(25)} - {line}:
            after = alone(changed)
            assert (
                after.doubtful
                or after.sheet.fingerprint != before.sheet.fingerprint
                or is_shown(changed, line, after)
            ), changed


def is_shown(changed, line, pasted):
    """Words that change no number are kept with the ability, and the preview has them."""
    new = set(re.findall(r"\w+", changed)) - set(re.findall(r"\w+", line))
    return bool(new) and all(word in pasted.lines[-1].meaning for word in new)


def test_no_line_is_dropped_however_a_paste_is_mangled():
    chance = random.Random(5)
    everything = [line for text in PASTES.values() for line in text.splitlines() if len(line) < 200]
    for _ in range(40):
        lines = chance.sample(everything, 25)
        lines = [line[: chance.randrange(len(line) + 1)] if chance.random() < 0.3 else line for line in lines]
        pasted = read("\n".join(("STR 15, DEX 12", *lines)))
        shown = [at for line in pasted.lines for at in range(line.first, line.last + 1)]
        written = [at for at, line in enumerate(pasted.text.split("\n")) if re.search(r"\w", line)]
        assert len(shown) == len(set(shown))
        assert set(written) <= set(shown)
        assert all(line.meaning for line in pasted.lines)
        notes = " ".join(pasted.sheet.build.about.values())
        for line in (line for line in pasted.lines if line.state == "kept"):
            assert all(word in notes for word in re.findall(r"[A-Za-z]{3,}", line.text)), line


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("x" * (MAX_PASTE + 1), "limit is 200,000 characters"),
        ("STR 15\nPowers\nBlast 1d6" + ", OAF" * 1200, "limit is 5,000 characters"),
        ("Dear all, there is no game on Saturday.", "No character was found"),
    ],
    ids=["long paste", "long line", "no character"],
)
def test_refusals(text, says):
    with pytest.raises(Malformed, match=says):
        read(text)


@pytest.mark.parametrize(("dice", "more"), [("3d6", 12), ("3d6-1", 13), ("2½d6", 15)])
def test_an_increased_maximum_counts_from_the_most_that_the_dice_can_roll(dice, more):
    (aid,) = alone(f"Aid STR {dice}, Can Add Maximum Of 30 Points", edition=5).sheet.build.powers
    assert aid.find("INCREASEDMAX").levels == more
