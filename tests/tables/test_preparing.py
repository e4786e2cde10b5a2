"""Preparing an encounter's map in private, while another fight is on."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from herotable.formats.maps.shipped import shipped
from herotable.tables.storage import archive
from herotable.tables.table import Table
from herotable.web.access import sitter_for
from herotable.web.table.regions import Screen
from tests.group import Group, Refused, Seat
from tests.tables.map_files import uvtt

AMBUSH = {"encounter": "Ambush"}
EDITS = [
    ("set-map", {"map": "bank"}),
    ("draw-wall", {"x1": 2, "y1": 20, "x2": 6, "y2": 20, "door": True}),
    ("draw-wall", {"x1": 10, "y1": 20, "x2": 12, "y2": 20, "cover": "half"}),
    ("erase-wall", {"wall": 0}),
    ("set-door", {"wall": 6}),
    ("add-thing", {"kind": "desk", "place": "8,11"}),
    ("fit-map", {"width": 40}),
    ("place-fighter", {"fighter": "thug2", "place": "3,4"}),
    ("place-fighter", {"fighter": "slag", "place": "14,3"}),
    ("place-fighter", {"fighter": "hero", "place": "2,12"}),
]


@pytest.fixture
def group():
    """A fight in the street, with a question waiting for Ann."""
    group = Group("hero")
    group.ann, gm = group.seat("Ann"), group.gm
    group.ann.do("bring", character=group.table.book.heroes()[0].but(name="Hero").model_dump())
    gm.do("add-fighters", character="Agent")
    gm.do("set-map", map="street")
    gm.do("act", actor="GM", move="begin")
    gm.attack("agent", "hero", override=True)
    assert group.ann.view["question"]
    gm.do("prepare-encounter", name="Ambush")
    gm.do("add-to-encounter", character="Thug", count=2, **AMBUSH)
    gm.do("add-to-encounter", character="Slag", hidden=True, **AMBUSH)
    return group


def field(gm, query=""):
    tokens, ground = gm.get(f"map{query}")["tokens"], gm.get(f"map/ground{query}")
    return {token["name"]: (token["place"], token["hidden"]) for token in tokens}, ground


def prepared(gm):
    return field(gm, "?encounter=Ambush")


def prepare(gm):
    for verb, fields in EDITS:
        gm.do(verb, **fields, **AMBUSH)
    return prepared(gm)


def test_the_players_are_sent_nothing_and_the_fight_stays_as_it_was(group):
    def seen():
        screens = [Screen(sitter_for(seat.token)).regions() for seat in (group.ann, group.tv)]
        return (
            screens,
            group.ann.view,
            group.ann.said,
            field(group.ann),
            field(group.gm),
            group.gm.view["reversible"],
        )

    before = seen()
    prepare(group.gm)
    damaged = SimpleUploadedFile("lair.dd2vtt", uvtt([(1, 1), (9, 1)], image="AAAA"))
    assert group.gm.submit("map/file", "replace-map", file=damaged, **AMBUSH).status_code == 204
    assert "without its picture" in group.gm.said[-1]
    assert seen() == before


def test_it_starts_as_it_was_prepared_after_an_undo_a_reload_and_an_export(group):
    places, ground = ready = prepare(group.gm)
    assert (places["Thug 2"], places["Slag"], places["Hero"]) == (
        ("3,4", False),
        ("14,3", True),
        ("2,12", False),
    )
    assert (ground["width"], sum(wall["open"] for wall in ground["walls"])) == (40, 1)
    assert len(ground["things"]) == len(shipped("bank").things) + 1
    group.gm.do("undo")
    assert Table(group.id, group.table.book).now.state == group.table.now.state
    copy = Seat(archive.import_table(BytesIO(b"".join(archive.export_table(group.table)))).tokens["gm"])
    for gm in (group.gm, copy):
        assert prepared(gm) == ready
        gm.do("next-encounter", **AMBUSH)
        assert field(gm) == ready


def test_changes_are_taken_back_one_by_one_whatever_is_played_between(group):
    gm, before = group.gm, []
    gm.do("set-map", **AMBUSH)
    for verb, fields in EDITS:
        before.append(prepared(gm))
        gm.do(verb, **fields, **AMBUSH)
    group.ann.do("answer", choice="no")
    for was in reversed(before):
        gm.do("undo-map", **AMBUSH)
        assert prepared(gm) == was
    gm.do("undo-map", **AMBUSH)
    with pytest.raises(Refused, match="nothing to undo"):
        gm.do("undo-map", **AMBUSH)


def test_latecomers_move_nobody(group):
    places, _ = prepare(group.gm)
    group.gm.do("add-to-encounter", character="Thug", count=3, **AMBUSH)
    later, _ = prepared(group.gm)
    assert (later.items() > places.items(), len({place for place, _ in later.values()})) == (True, 7)


def test_a_player_cannot_look_or_learn_an_encounters_name(group):
    prepare(group.gm)
    for name in ("Ambush", "Picnic"):
        for path in ("map", "map/ground"):
            with pytest.raises(Refused, match="403 Only the GM"):
                group.ann.get(f"{path}?encounter={name}")
        for path in ("map/scene", "map/ground", "map/token", "map/setup", "prepare"):
            assert group.ann.page(path, encounter=name).status_code == 403


def test_keeping_another_map_asks_before_it_touches_prepared_opponents(group):
    prepare(group.gm)
    assert group.gm.submit(do="keep-map", **AMBUSH).status_code == 409
    assert group.gm.submit(consent="map-only", do="keep-map", **AMBUSH).status_code == 204
    assert prepared(group.gm)[0].keys() == {"Hero", "Thug", "Thug 2", "Slag"}
