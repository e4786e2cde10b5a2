"""The map at a table, through the API and the pages."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from herotable.engine.referee import id_for
from herotable.tables.models import SavedCharacter, ShelvedSheet
from herotable.tables.storage import archive
from herotable.tables.table import Table
from tests.group import Group, Refused, Seat, owners_browser
from tests.tables.map_files import picture, text, uvtt


@pytest.fixture
def group():
    group = Group("openhero")
    group.ann, book = group.seat("Ann"), group.table.book
    group.ann.do("bring", character=book.heroes()[0].but(name="Hero").model_dump())
    group.gm.do("add-fighters", character=book.opponents()[0].but(name="Goon").model_dump(), count=2)
    group.gm.do("set-map")
    return group


def places(seat):
    return {id_for(token["name"]): token["place"] for token in seat.get("map")["tokens"]}


def walls(seat):
    return [(wall["ends"], wall["door"], wall["open"]) for wall in seat.get("map/ground")["walls"]]


def upload(seat, data, **fields):
    return seat.submit("map/file", file=SimpleUploadedFile("Lair of the Lich.png", data), **fields)


def test_drawing_is_logged_and_undone_and_a_door_is_set_into_its_wall(group):
    gm = group.gm
    gm.do("draw-wall", x1=10, y1=0, x2=10, y2=10)
    gm.do("draw-wall", x1=10, y1=4, x2=10, y2=6, door=True, material="door")
    gm.do("set-door", wall=2)
    gm.do("erase-wall", wall=0)
    assert walls(group.ann) == [([10, 6, 10, 10], False, False), ([10, 4, 10, 6], True, True)]
    assert group.ann.said[-2:] == ["A door opens.", "The GM erases a wall."]
    for _ in range(3):
        gm.do("undo")
    assert walls(group.tv) == [([10, 0, 10, 10], False, False)]
    with pytest.raises(Refused, match="not a door"):
        gm.do("set-door", wall=0)
    with pytest.raises(Refused, match="403"):
        group.ann.do("erase-wall", wall=0)


def test_the_gm_puts_anyone_on_any_free_hex(group):
    group.gm.do("place-fighter", fighter="goon", place="3,4", height=6)
    assert places(group.ann)["goon"] == "3,4"
    for place, why in [("3,4", "already there"), ("300,4", "off the map"), ("here", "two whole numbers")]:
        with pytest.raises(Refused, match=why):
            group.gm.do("place-fighter", fighter="hero", place=place)


def test_a_player_goes_to_a_hex_that_the_map_offers(group):
    group.will_roll(6, 1, 1)
    group.gm.do("act", actor="GM", move="begin")
    way = group.ann.get("map")["ways"][0]
    action = {
        "actor": "hero",
        "move": way["move"],
        "using": way["using"],
        "inputs": {"place": way["half"][0]},
    }
    assert group.ann.post("map/preview", action)["path"][-1] == way["half"][0]
    assert "Goon" in group.ann.page("map/token", id="goon", actor="hero").text
    group.ann.do("act", **action)
    assert places(group.tv)["hero"] == way["half"][0]


def test_fitting_the_grid_takes_the_picture_and_walls_along(group):
    assert upload(group.gm, uvtt([(1, 1), (3, 1)], image=text(picture()))).status_code == 204
    group.gm.do("fit-map", width=30, right=0.5)
    assert group.ann.get("map/ground")["picture_box"] == [0.5, 0, 30, 30]
    assert walls(group.ann) == [([3.5, 3, 9.5, 3], False, False)]


def test_a_broken_file_or_a_players_changes_nothing(group):
    before = group.table.now.number
    assert "neither a Universal VTT map" in upload(group.gm, b"GIF").text
    assert upload(group.ann, picture()).status_code == 403
    assert group.table.now.number == before


def test_an_export_carries_the_map_and_its_pictures_once(group):
    for _ in range(2):
        upload(group.gm, picture())
    group.ann.do("set-portrait", fighter="hero", portrait=text(picture(colour="green")))
    stored = ShelvedSheet.objects.filter(table_id=group.id)
    assert [list(row.fields) for row in stored].count(["picture"]) == 2
    assert Table(group.id, group.table.book).now.state == group.table.now.state
    copy = archive.import_table(BytesIO(b"".join(archive.export_table(group.table))))
    gm = Seat(copy.tokens["gm"])
    assert gm.get("map") == group.gm.get("map")
    for name in (gm.get("map/ground")["picture"], gm.fighter("hero")["portrait"]):
        assert gm.page(f"map/picture/{name}").content[8:12] == b"WEBP"


def test_an_encounter_keeps_its_map_and_places(group):
    group.gm.do("set-map", map="bank")
    group.gm.do("place-fighter", fighter="goon2", place="3,4")
    group.gm.do("cast", fighter="goon2", hidden=True)
    kept = places(group.gm), walls(group.gm)
    group.gm.do("keep-map", encounter="The robbery")
    group.gm.do("next-encounter")
    with pytest.raises(Refused, match="no map"):
        group.gm.get("map")
    assert Table(group.id, group.table.book).now.state == group.table.now.state
    group.gm.do("next-encounter", encounter="The robbery")
    assert (places(group.gm), walls(group.gm)) == kept
    assert places(group.ann).keys() == {"hero", "goon"}


def test_pictures_of_the_hidden_and_of_what_is_prepared_are_the_gms(group):
    group.gm.do("cast", fighter="goon", hidden=True)
    group.gm.do("set-portrait", fighter="goon", portrait=text(picture()))
    group.gm.do("prepare-encounter", name="Later")
    upload(group.gm, picture(colour="black"), encounter="Later")
    state = group.table.now.state
    for name in (state.cast["goon"].portrait, state.encounters[0].map.terrain.picture.name):
        assert [seat.page(f"map/picture/{name}").status_code for seat in (group.gm, group.ann)] == [200, 404]


def test_someone_unperceived_has_no_token_or_bearing(group, monkeypatch):
    monkeypatch.setattr(group.table.book.mapped, "unperceived", lambda fight, actor: ["goon"])
    seen = group.ann.get("map"), group.tv.get("map"), group.ann.view
    group.gm.do("place-fighter", fighter="goon", place="3,4")
    assert (group.ann.get("map"), group.tv.get("map"), group.ann.view) == seen
    assert places(group.ann).keys() == places(group.tv).keys() == {"hero", "goon2"}
    assert group.ann.page("map/token", id="goon", actor="hero").status_code == 403


def test_a_hero_designer_file_brings_its_portrait():
    gm, image = Group("hero").gm, f"<IMAGE><![CDATA[{text(picture())}]]></IMAGE>"
    heading = '<CHARACTER version="6.0" TEMPLATE="builtIn.Superheroic6E.hdt">'
    file = f'{heading}<CHARACTER_INFO CHARACTER_NAME="Portrayed"/>{image}'
    sent = SimpleUploadedFile("portrayed.hdc", f"{file}<CHARACTERISTICS/></CHARACTER>".encode())
    assert gm.submit(do="add-fighters", party="true", file=sent).status_code == 204
    assert gm.page(f"map/picture/{gm.fighter('portrayed')['portrait']}").status_code == 200
    assert owners_browser().post(f"/s/{gm.token}/keep", {"id": "portrayed"}).status_code == 200
    assert SavedCharacter.objects.get(name="Portrayed").portrait


def test_hero_8_has_no_map():
    with pytest.raises(Refused, match="not played on a map"):
        Group().gm.do("set-map")


def test_a_battle_axe_player_moves_their_own_token():
    group = Group("battleaxe")
    ann, book = group.seat("Ann"), group.table.book
    ann.do("bring", character=book.heroes()[0].but(name="Hero").model_dump())
    group.gm.do("add-fighters", character=book.opponents()[0].but(name="Goon").model_dump())
    group.gm.do("set-map")
    ann.do("act", actor="hero", move="move", inputs={"place": "3,4"})
    assert places(group.gm)["hero"] == "3,4"
    group.gm.do("act", actor="GM", move="begin")
    assert [way["move"] for way in ann.get("map")["ways"]] == ["move"]
    card = ann.page("map/plan", actor="hero", move="move", **{"inputs.place": "4,4"})
    assert (card.status_code, 'value="4,4"' in card.text) == (200, True)
    with pytest.raises(Refused, match="403"):
        ann.do("act", actor="goon", move="move", inputs={"place": "5,4"})
    with pytest.raises(Refused, match="already there"):
        ann.do("act", actor="hero", move="move", inputs={"place": places(ann)["goon"]})


def test_a_barrier_goes_with_a_fitted_map_and_keeps_its_length():
    group, ice = Group("hero"), {"kind": "barrier", "name": "Ice", "length": 4}
    group.gm.do("add-fighters", character={"name": "Hero", "powers": [ice]}, party=True)
    group.gm.do("add-fighters", character={"name": "Goon"})
    group.gm.do("set-map")
    group.gm.do("act", actor="hero", move="attack", using="Ice", inputs={"place": "8,11"})
    ((x1, y1, x2, y2),) = group.gm.get("map")["areas"][0]["walls"]
    group.gm.do("fit-map", width=120)
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    assert group.gm.get("map")["areas"][0]["walls"] == [pytest.approx([x1 + x, y1 + y, x2 + x, y2 + y])]
