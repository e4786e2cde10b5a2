"""Whatever a user made is kept, or they are asked, or it can be put back."""

import json
from base64 import b64decode
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

import herotable
from herotable.formats import pictures
from herotable.formats.sheet_files import parse_character
from herotable.tables import library
from herotable.tables.commands.rebalance import RebalanceEncounter, Regroup
from herotable.tables.models import SavedCharacter
from herotable.tables.table import Table
from tests.group import BRAWLER, Group, Refused, brawl, owner, owners_browser
from tests.tables.map_files import picture, text
from tests.web.test_characters import consenting, toml

HERO8 = herotable.rulebook("hero8")
RED, GREEN = (pictures.portrait(picture((64, 64), colour=colour)).text for colour in ("red", "lime"))


@pytest.fixture
def browser():
    SavedCharacter.objects.all().delete()
    return owners_browser()


def is_green(portrait):
    red, green, _ = Image.open(BytesIO(b64decode(portrait))).getpixel((60, 32))
    return green > red


def token(seat, fighter="brawler"):
    return text(seat.page(f"map/picture/{seat.fighter(fighter)['portrait']}").content)


def veteran():
    group = Group()
    group.ann = group.seat("Ann")
    group.ann.do("bring", character=BRAWLER)
    group.gm.do("set-sheet", fighter="brawler", character=BRAWLER | {"battle_points": 24})
    return group


def rewards_and_abilities(group):
    sheet = group.gm.get("fighters/brawler/sheet")
    return sheet["battle_points"], sheet["abilities"]


@pytest.mark.parametrize(
    "form", [{"do": "add-fighters", "party": "true"}, {"do": "set-sheet", "fighter": "brawler"}]
)
@pytest.mark.parametrize(
    ("in_the_file", "answer", "points"),
    [(0, "Keep the rewards", 24), (10, "Keep the rewards", 24), (30, "Change them", 30), (24, "", 24)],
)
def test_the_gm_is_asked_before_a_file_changes_a_heros_rewards(form, in_the_file, answer, points):
    group, more = veteran(), f"abilities = ['Fly']\nbattle_points = {in_the_file}"
    reply, asked = consenting(
        lambda given: group.gm.submit(consent=given, file=toml("Brawler", more), **form), answer
    )
    assert (reply.status_code, asked) == (204, bool(answer))
    assert rewards_and_abilities(group) == (points, ["Fly"])


@pytest.mark.parametrize("in_the_file", [0, 999])
def test_a_players_file_leaves_the_rewards_as_they_are(in_the_file):
    group, more = veteran(), f"abilities = ['Fly']\nbattle_points = {in_the_file}"
    assert group.ann.submit(do="bring", file=toml("Brawler", more)).status_code == 204
    assert rewards_and_abilities(group) == (24, ["Fly"])
    assert "The rewards of Brawler stay as they are." in group.ann.said


def test_a_program_is_asked_before_a_sheet_wipes_the_rewards():
    group, change = veteran(), {"fighter": "brawler", "character": {"name": "Brawler"}}
    with pytest.raises(Refused, match=r"409 .*Battle points from 24 to 0") as asked:
        group.gm.do("set-sheet", **change)
    group.gm.do("set-sheet", consent=next(iter(asked.value.choices)), **change)
    assert rewards_and_abilities(group) == (24, [])


@pytest.mark.parametrize(("answer", "green"), [("Keep the token", False), ("Use the file's", True)])
def test_a_files_portrait_replaces_a_token_only_with_consent(answer, green):
    ann = veteran().ann
    ann.do("set-portrait", fighter="brawler", portrait=RED)
    more = f"[library]\nportrait = '{GREEN}'"
    consenting(lambda given: ann.submit(consent=given, do="bring", file=toml("Brawler", more)), answer)
    assert is_green(token(ann)) == green


def test_an_exported_character_brings_its_tags_and_portrait_to_another_library_or_a_table(browser):
    id = library.keep(
        HERO8, HERO8.sheet_type(name="Zoë", sidekick={"name": "Pip"}), ("Docks", "old foe"), GREEN
    )
    sheet, exported = library.character(id).sheet, browser.get(f"/characters/{id}/export/").content
    library.discard(id)
    browser.post("/characters/import/", {"file": SimpleUploadedFile("zoe.toml", exported)})
    (arrived,) = library.characters(HERO8)
    assert (arrived.sheet, arrived.tags, is_green(arrived.portrait)) == (sheet, ("Docks", "old foe"), True)

    gm = Group().gm
    gm.submit(do="add-fighters", party="true", file=SimpleUploadedFile("zoe.toml", exported))
    (fighter,) = gm.view["fighters"]
    assert is_green(parse_character(gm.page("sheet.toml", id=fighter["id"]).content).portrait)


def test_a_file_adds_its_tags_to_the_owners_and_a_damaged_portrait_is_named(browser):
    id = library.keep(HERO8, HERO8.sheet_type(name="Zap"), ("Mine",), RED)
    file = toml("Zap", f"[Library]\nTags = ['MINE', ' theirs ', '']\nportrait = '{GREEN}'")
    browser.post("/characters/import/", {"file": file})
    assert library.character(id)[3:] == (("Mine", "theirs"), RED)
    reply = browser.post("/characters/import/", {"file": toml("Zip", "[library]\nportrait = 'AAAA'")})
    assert (reply.status_code, "not a picture" in reply.text) == (400, True)


@pytest.mark.parametrize(("answer", "green"), [("Keep the library's", False), ("Use this one", True)])
def test_saving_in_the_library_asks_before_a_token_replaces_the_owners_portrait(browser, answer, green):
    group = Group()
    id = library.keep(HERO8, HERO8.sheet_type.parse(BRAWLER), portrait=RED)
    group.gm.client = browser
    group.gm.submit(do="add-fighters", party="true", character=f"library:{id}")

    def save(given):
        return group.gm.submit("keep", consent=given, id="brawler")

    assert (consenting(save, answer)[1], library.character(id).portrait) == (0, RED)
    ann = group.seat("Ann")
    ann.do("claim", fighter="brawler")
    ann.do("set-portrait", fighter="brawler", portrait=GREEN)
    assert (consenting(save, answer)[1], is_green(library.character(id).portrait)) == (1, green)


def test_an_encounter_files_sheet_does_not_replace_a_library_character_unasked(browser):
    mine = HERO8.sheet_type(name="Zed", abilities=["Fly"])
    id, plan = library.save(HERO8, mine), b'[[side]]\nfighters = "Zed.toml"\n[[side]]\nfighters = "Thug"'

    def send(given):
        files = [SimpleUploadedFile("plan.toml", plan), toml("Zed")]
        return browser.post("/lab/encounter/", {"files": files}, headers={"herotable-consent": given})

    assert consenting(send, "Keep both")[1] == 1
    assert (library.character(id).sheet, len(library.characters(HERO8))) == (mine, 2)


def on_a_map(*opponents):
    group = Group("openhero")
    group.gm.do("add-fighters", character={"name": "Zap"}, party=True)
    for name in opponents:
        group.gm.do("add-fighters", character={"name": name})
    group.gm.do("set-map", map="open")
    return group


def groups(gm):
    return [(group["count"], group["name"]) for group in gm.get("encounters")[0]["groups"]]


def test_keeping_a_map_again_brings_its_opponents_up_to_date_and_says_so():
    gm = on_a_map("Rat", "Bat").gm
    gm.do("keep-map", encounter="Docks")
    gm.do("add-to-encounter", encounter="Docks", character={"name": "Boss"})
    gm.do("remove-fighter", fighter="bat")
    for name in ("Rat", "Cat"):
        gm.do("add-fighters", character={"name": name})
    gm.do("keep-map", encounter="docks")
    assert groups(gm) == [(1, "Boss"), (2, "Rat"), (1, "Cat")]
    assert "Kept the map for “Docks”, which has 1 × Boss, 2 × Rat, 1 × Cat." in gm.page("campaign").text
    gm.do("put-back")
    assert groups(gm) == [(1, "Rat"), (1, "Bat"), (1, "Boss")]


@pytest.mark.parametrize(("answer", "more"), [("Keep only the map", []), ("Keep them too", [(1, "Rat")])])
def test_an_encounter_with_other_opponents_takes_those_on_the_field_only_with_consent(answer, more):
    gm = on_a_map("Rat").gm
    gm.do("prepare-encounter", name="Docks")
    gm.do("add-to-encounter", encounter="Docks", character={"name": "Boss"})
    consenting(lambda given: gm.submit(consent=given, do="keep-map", encounter="Docks"), answer)
    assert groups(gm) == [(1, "Boss"), *more]


@pytest.mark.parametrize("instead", ["street", "none"])
def test_an_encounters_map_that_was_replaced_can_be_put_back(instead):
    gm = on_a_map("Rat").gm
    gm.do("draw-wall", x1=1, y1=1, x2=9, y2=1)
    drawn = gm.get("map/ground")
    gm.do("keep-map", encounter="Docks")
    gm.do("set-map", map=instead, encounter="Docks")
    gm = Group(made=owner().post("tables/import", gm.get("export"))).gm
    gm.do("put-back")
    gm.do("set-map", map="none")
    gm.do("next-encounter", encounter="Docks")
    assert gm.get("map/ground") == drawn


@pytest.mark.parametrize("chosen", ["street", "none", None])
def test_a_page_asks_before_a_map_with_walls_is_lost(chosen):
    gm = on_a_map().gm
    gm.do("draw-wall", x1=1, y1=1, x2=9, y2=1)
    drawn = gm.get("map/ground")

    def send(given):
        if chosen:
            return gm.submit(consent=given, do="set-map", map=chosen)
        return gm.submit("map/file", consent=given, file=SimpleUploadedFile("yard.png", picture()))

    assert list(json.loads(send("")["Herotable-Choices"])) == ["replace-map"]
    assert gm.get("map/ground") == drawn
    assert send("replace-map").status_code == 204


def test_a_page_asks_before_the_party_leaves_walls_that_are_kept_nowhere():
    gm = on_a_map().gm
    gm.do("set-map", map="street")
    assert gm.submit(do="next-encounter").status_code == 204
    gm.do("set-map", map="street")
    gm.do("draw-wall", x1=1, y1=1, x2=9, y2=1)
    assert "leave-map" in gm.submit(do="next-encounter")["Herotable-Choices"]
    gm.do("keep-map", encounter="Docks")
    assert gm.submit(do="next-encounter").status_code == 204


def test_a_rebalanced_encounter_shows_the_change_and_can_be_put_back_around_later_additions():
    group = Group()
    gm, sheets = group.gm, [HERO8.sheet_type(name=name, points=4) for name in ("Rat", "Bat")]
    gm.do("prepare-encounter", name="Docks")
    for sheet in sheets:
        gm.do("add-to-encounter", encounter="Docks", character=sheet.model_dump(), count=2)
    regrouped = [
        Regroup(was=sheet.digest, were=2, character=sheet.but(points=7).model_dump(), count=count)
        for sheet, count in zip(sheets, (3, 0), strict=True)
    ]
    group.table.do("gm", RebalanceEncounter(encounter="Docks", groups=regrouped))
    assert "3 × Rat (Points 4 → 7; 2 → 3 of them)" in gm.page("campaign").text
    assert Table(group.id, HERO8).now.state == group.table.now.state
    gm.do("add-to-encounter", encounter="Docks", character="Thug")
    gm.do("put-back")
    assert groups(gm) == [(1, "Thug"), (2, "Rat"), (2, "Bat")]
    assert "→" not in gm.page("campaign").text
    gm.do("next-encounter", encounter="Docks")
    assert gm.points("rat") == 4


def test_an_api_edit_cancels_a_waiting_action_only_when_told_to():
    group = brawl()
    group.ann.do("use-dice", own=True)
    question = group.ann.attack("brawler", "ogre")["question"]
    with pytest.raises(Refused, match=r"409 .*would cancel Brawler's action") as asked:
        group.gm.do("remove-fighter", fighter="ogre")
    assert (list(asked.value.choices), group.ann.view["question"]) == (["cancel-action"], question)
    assert group.gm.do("remove-fighter", consent="cancel-action", fighter="ogre")["question"] is None
