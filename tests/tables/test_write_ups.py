"""Write-ups through a table's API, and what a pasted villain can do there."""

import pytest

from tests.group import Group, Refused

MESMER = "Mesmer\nSTR 10, DEX 18, EGO 23\nPowers\nThralls: Summon 2 125-point Thugs\nMental Blsat 6d6"


@pytest.fixture
def group():
    group = Group("hero")
    group.read = group.gm.post("write-ups", {"text": MESMER})
    group.gm.do("add-fighters", character=group.read["character"])
    return group


def test_a_paste_gives_a_character_whose_write_up_reads_back(group):
    assert [line["text"] for line in group.read["lines"] if line["doubts"]] == ["Mental Blsat 6d6"]
    again = group.gm.post("write-ups", group.gm.get("fighters/mesmer/write-up"))["character"]
    assert (again["name"], again["derived"]) == ("Mesmer", group.read["character"]["derived"])


def test_a_player_cannot_fetch_a_villains_write_up(group):
    with pytest.raises(Refused, match=r"40[34]"):
        group.seat("Ann").get("fighters/mesmer/write-up")


def test_those_whom_a_summon_names_in_the_plural_are_found(group):
    group.gm.do("add-fighters", character={"name": "Hero"}, party=True)
    group.gm.do("act", actor="GM", move="begin")
    group.gm.do("act", actor="mesmer", move="summon", using="Thralls")
    assert "Thug appears. Thug 2 appears." in " ".join(group.gm.said)
