"""Handouts and the scene: who has them, and that they last."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from herotable.tables.storage import archive
from tests.group import Group, Refused, Seat, brawl

NOTE = "Leave the <b>money</b> at {0}."


def picture(colour="red"):
    Image.new("RGB", (40, 30), colour).save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("traitor.png", file.getvalue())


def upload(seat, **fields):
    headers = {"authorization": f"Bearer {seat.token}"}
    return seat.client.post("/api/v1/handouts", fields, headers=headers)


def held(seat):
    return [handout["name"] for handout in seat.get("handouts")]


@pytest.fixture
def group():
    group = brawl()
    group.digest = upload(group.gm, name="Ransom note", text=NOTE, file=picture()).json()[0]["picture"]
    return group


def can_fetch(seat, digest):
    return seat.page(f"map/picture/{digest}").status_code == 200


def test_a_picture_cannot_be_fetched_until_it_is_shown_and_only_by_whoever_was_shown_it(group):
    seats = group.gm, group.ann, group.bob, group.tv
    assert [can_fetch(seat, group.digest) for seat in seats] == [True, False, False, False]
    bobs = group.bob.view
    group.gm.do("show-handout", handout="ransom note", to=group.ann.seat)
    assert [can_fetch(seat, group.digest) for seat in seats] == [True, True, False, False]
    assert group.bob.view == bobs
    group.gm.do("show-handout", handout="Ransom note", to="tv")
    assert [can_fetch(seat, group.digest) for seat in seats] == [True, True, False, True]
    group.gm.do("take-back", handout="Ransom note")
    assert [can_fetch(seat, group.digest) for seat in seats] == [True, False, False, False]


def test_players_keep_what_they_were_shown_and_a_latecomer_gets_what_everyone_was(group):
    group.gm.do("prepare-handout", name="A whisper", text="It was Bob.")
    group.gm.do("show-handout", handout="Ransom note")
    group.gm.do("show-handout", handout="A whisper", to=group.ann.seat)
    assert [seat.view["held_up"]["name"] for seat in (group.ann, group.bob)] == ["A whisper", "Ransom note"]
    assert "&lt;b&gt;money&lt;/b&gt; at {0}" in group.bob.page().text
    assert group.ann.do("put-away")["held_up"] is None
    assert group.bob.view["held_up"]
    group.gm.do("put-away")
    group.gm.do("undo")
    assert group.bob.view["held_up"] is None
    assert held(group.ann) == ["A whisper", "Ransom note"]
    assert held(group.bob) == held(group.seat("Cy")) == ["Ransom note"]


def test_handouts_and_an_unfinished_roll_travel_in_an_export(group):
    group.gm.do("prepare-handout", name="Unshown")
    group.gm.do("set-scene", handout="Ransom note")
    group.gm.do("ask-roll", check="Feat")
    copy = archive.import_table(BytesIO(b"".join(archive.export_table(group.table))))
    gm, ann = (Seat(copy.tokens[seat]) for seat in ("gm", group.ann.seat))
    assert (held(gm), held(ann)) == (["Ransom note", "Unshown"], ["Ransom note"])
    assert ann.view == group.ann.view
    assert ann.view["setting"]["text"] == NOTE
    assert ann.page(f"map/picture/{group.digest}").content == group.table.picture(group.digest)
    assert gm.get("recap") == {"text": "The party fights Ogre.\nScene: Ransom note."}


def test_an_edit_keeps_the_picture_and_a_second_handout_cannot_take_the_name(group):
    group.gm.do("prepare-handout", name="The demand", text="Pay.", replaces="Ransom note")
    assert [(h["name"], h["picture"]) for h in group.gm.get("handouts")] == [("The demand", group.digest)]
    with pytest.raises(Refused, match="already a handout"):
        group.gm.do("prepare-handout", name="the DEMAND")
    with pytest.raises(Refused, match="409"):
        group.gm.do("drop-handout", handout="The demand")
    group.gm.do("drop-handout", "drop-handout", handout="The demand")
    assert held(group.gm) == []


def test_only_the_gm_prepares_and_a_bad_file_is_named(group):
    assert upload(group.ann, name="Mine", file=picture()).status_code == 403
    refused = upload(group.gm, name="Plan", file=SimpleUploadedFile("plan.pdf", b"%PDF-1.7"))
    assert "not a picture" in refused.json()["error"]
    assert held(group.gm) == ["Ransom note"]


def test_a_long_note_is_stored_once_and_not_with_every_step():
    group = Group()
    group.gm.do("prepare-handout", name="The will", text="x" * 10_000)
    for _ in range(3):
        group.gm.do("prepare-encounter", name="A", notes="")
    assert all(len(row.state) < 2000 for row in group.table._history.rows(group.table.now.number))
