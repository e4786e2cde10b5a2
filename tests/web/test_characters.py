"""The library, the editor, and characters' files at a table."""

import json
import re
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

import herotable
from herotable.tables import library, lobby
from herotable.tables.models import SavedCharacter
from tests.group import Group, brawl, owners_browser

HERO8 = herotable.rulebook("hero8")
NEW = "/characters/new/hero8/"


@pytest.fixture
def browser():
    SavedCharacter.objects.all().delete()
    return owners_browser()


def toml(name, more=""):
    return SimpleUploadedFile(f"{name}.toml", f'rulebook = "hero8"\nname = "{name}"\n{more}'.encode())


def names():
    return [character.sheet.name for character in library.characters(HERO8)]


def consenting(send, label):
    """Send a request as its page would, answering any question with the button of this label."""
    given = []
    while "Herotable-Choices" in (reply := send(" ".join(given))):
        given += [key for key, text in json.loads(reply["Herotable-Choices"]).items() if text == label]
    return reply, len(given)


def import_files(browser, files, label):
    def send(consent):
        return browser.post("/characters/import/", {"file": files()}, headers={"herotable-consent": consent})

    return consenting(send, label)


def test_the_builder_totals_as_it_goes_and_says_what_cannot_be_bought(browser):
    form = {"name": "Zap", "abilities": ["Super Speed", "Morph: Rock", "Multiple Selves"]}
    page = browser.post(NEW, form | {"edit": "buy abilities Dodge"}).text
    assert "<dt>Left to spend</dt><dd>1</dd>" in page
    assert "It costs 4, with 1 left to spend." in page
    assert "Remove Super Speed" not in browser.post(NEW, form | {"edit": "drop abilities.0"}).text


def test_an_illegal_sheet_is_not_saved_and_no_character_is_overwritten(browser):
    costly = ["Super Speed", "Morph: Rock", "Multiple Selves", "Force Field", "Dodge"]
    assert "overspent by 3" in browser.post(NEW, {"name": "Zap", "abilities": costly, "edit": "save"}).text
    assert browser.post(NEW, {"name": "Zap", "edit": "save"}).status_code == 303
    assert "already has a character called Zap" in browser.post(NEW, {"name": "Zap", "edit": "save"}).text
    assert names() == ["Zap"]


def test_a_half_filled_row_is_named_as_the_form_names_it_and_the_shop_stays_open(browser):
    page = browser.post(NEW, {"abilities": "Sidekick", "sidekick": "1", "edit": "add own_abilities"}).text
    assert "own abilities 1 Name is needed." in page
    assert "buy sidekick.abilities Dodge" in page


def test_an_import_reports_what_was_added_replaced_and_refused(browser):
    browser.post("/characters/import/", {"file": [toml("Ann"), toml("Cy"), toml("Di")]})

    def files():
        bad = toml("Eve", "abilities = ['Doge']")
        return [toml("Ann", "level = 2"), toml("Bob"), bad, toml("Cy"), toml("Di", "level = 3")]

    assert "called Ann, Di." in browser.post("/characters/import/", {"file": files()}).text
    assert names() == ["Ann", "Cy", "Di"]
    reply, asked = import_files(browser, files, "Replace them")
    said = ("Added (1)", "Replaced (2)", "Already here (1)", "Refused (1)", "Eve.toml: ", "mean “Dodge”")
    assert (asked, [words for words in said if words not in reply.text]) == (1, [])
    reply, _ = import_files(browser, lambda: [toml("Ann", "level = 5")], "Keep only mine")
    assert "Left as they were (1)" in reply.text
    ann, bob, *_ = library.characters(HERO8)
    assert "level = 2" in browser.get(f"/characters/{ann.id}/export/").text
    browser.post(f"/characters/{bob.id}/delete/")
    assert names() == ["Ann", "Cy", "Di"]


def test_the_library_is_searched_by_name_tag_and_ability(browser):
    zoe = library.save(HERO8, HERO8.sheet_type(name="Zoë", abilities=["Fly"]))
    bob = library.save(HERO8, HERO8.sheet_type(name="Bob"))
    browser.post(f"/characters/{zoe}/tags/", {"tags": "Docks,  old  foe, docks,"})
    browser.post(f"/characters/{bob}/tags/", {"tags": "DOCKS"})
    assert [one.tags for one in library.characters(HERO8)] == [("Docks",), ("Docks", "old foe")]
    assert browser.post(f"/characters/{bob}/tags/", {"tags": "x" * 31}).status_code == 400

    def found(**query):
        page = browser.get("/characters/", query).text
        return [name for name in ("Bob", "Zoë") if f"<b>{name}</b>" in page]

    assert found(q="zoe") == found(q="FLY docks") == found(tag="old foe") == ["Zoë"]
    assert (found(tag="Docks"), found(q="bob", tag="old foe")) == (["Bob", "Zoë"], [])


def test_tags_and_a_portrait_outlast_an_edit_and_go_with_a_duplicate(browser):
    id, picture = library.save(HERO8, HERO8.sheet_type(name="Zap")), BytesIO()
    Image.new("RGB", (300, 500), "red").save(picture, "PNG")
    url = f"/characters/{id}/"
    browser.post(f"{url}portrait/", {"file": SimpleUploadedFile("zap.png", picture.getvalue())})
    assert browser.post(f"{url}portrait/", {"file": toml("Zap")}).status_code == 400
    browser.post(f"{url}tags/", {"tags": "villain"})
    opened = library.character(id).sheet.digest
    assert browser.post(f"{url}edit/", {"name": "Zip", "opened": opened, "edit": "save"}).url == url
    copy = browser.post(f"{url}duplicate/").url
    browser.post(f"{url}portrait/", {"remove": "true"})
    assert [(one.sheet.name, one.tags) for one in library.characters(HERO8)] == [
        ("Zip", ("villain",)),
        ("Zip 2", ("villain",)),
    ]
    assert browser.get(f"{url}portrait/").status_code == 404
    assert Image.open(BytesIO(browser.get(f"{copy}portrait/").content)).format == "WEBP"
    assert f'href="{copy}edit/">Edit' in browser.get(copy).text


def test_a_row_is_one_line_unless_it_is_new(browser):
    form = {"name": "Zap", "own_abilities": "1", "own_abilities.0.name": "Yo-yo", "edit": "add own_abilities"}
    page = browser.post(NEW, form).text
    assert re.findall(r'<details id="\w+" (\w*)><summary><span[^>]*><b>(.*?)<', page) == [
        ("", "Yo-yo"),
        ("open", "Unnamed"),
    ]


def test_home_leads_with_the_game_that_was_last_played(browser):
    Group("openhero")
    page = browser.get("/").text
    assert page.index("New table of OpenHero") < page.index("Play a story")
    assert 'name="rulebook" value="openhero"' in page


def test_a_printed_sheet_has_a_box_for_each_point(browser):
    id = library.save(HERO8, HERO8.sheet_type(name="Zap", abilities=["Dodge"]))
    page = browser.get("/characters/print/hero8/", {"character": f"library:{id}"}).text
    assert re.findall(r"<i>(\d+)</i>", page) == [str(n) for n in range(17, 0, -1)]


def test_only_the_owner_draws_on_the_library(browser):
    kept = library.save(HERO8, HERO8.sheet_type(name="The Secret Villain"))
    group = brawl()
    assert "Secret Villain" not in group.ann.page("add").text
    assert group.ann.submit(do="bring", character=f"library:{kept}").status_code == 403
    assert group.ann.submit("keep", id="brawler").status_code == 403
    group.gm.client = browser
    group.will_roll(3)
    assert group.gm.submit(do="add-fighters", party="true", character=f"library:{kept}").status_code == 204
    group.gm.submit("keep", id="brawler")
    assert names() == ["Brawler", "The Secret Villain"]


def test_importing_a_character_again_keeps_its_wounds():
    group = brawl()
    group.gm.do("set-values", fighter="brawler", values={"points": 9})
    assert group.ann.submit(do="bring", file=toml("Brawler", "template = 'Boxer'")).status_code == 204
    assert len(group.ann.view["fighters"]) == 2
    bar = group.ann.fighter("brawler")["bars"][0]
    assert (bar["full"] - bar["value"], group.ann.get("fighters/brawler/sheet")["template"]) == (8, "Boxer")


def test_an_opponents_file_never_replaces_a_hero_of_that_name():
    group = brawl()
    group.will_roll(3)
    group.gm.submit(do="add-fighters", party="false", hidden="true", file=toml("Brawler"))
    assert (len(group.gm.view["fighters"]), group.ann.get("fighters/brawler/sheet")["abilities"]) == (
        3,
        ["Dodge"],
    )


def test_a_character_built_at_the_table_joins_once_and_as_the_form_said():
    group = Group()
    url = group.gm.submit(do="add-fighters", party="false", hidden="true", side="", build="true")[
        "HX-Redirect"
    ]
    for _ in range(2):
        group.gm.client.post(url, {"name": "Mask", "edit": "save"})
    assert ([f["name"] for f in group.gm.view["fighters"]], group.tv.view["fighters"]) == (["Mask"], [])


def test_a_program_can_read_a_file_into_fields():
    gm = Group().gm
    reply = gm.client.post(
        "/api/v1/sheets", {"file": toml("Zap")}, headers={"authorization": f"Bearer {gm.token}"}
    )
    assert gm.do("add-fighters", character=reply.json())["fighters"][0]["name"] == "Zap"


def test_a_character_that_cannot_be_read_keeps_no_other_off_the_page(browser):
    browser.post("/characters/import/", {"file": [toml("Ann"), toml("Bob")]})
    SavedCharacter.objects.filter(name="Ann").update(format=99)
    assert (browser.get("/").status_code, names()) == (200, ["Bob"])


def test_a_file_for_another_game_is_refused():
    reply = Group("openhero").gm.submit(do="add-fighters", party="true", file=toml("Zap"))
    assert reply.text == "Zap is not a character for OpenHero."


def test_an_editor_left_open_cannot_wipe_what_was_earned_meanwhile():
    group = brawl()
    opened = group.table.seen_by("gm").sheet("brawler").digest
    group.gm.do("act", actor="GM", move="award", targets=["brawler"], inputs={"battle_points": 5})
    assert group.ann.submit("edit?id=brawler", name="Brawler", opened=opened, edit="save").status_code == 409


def test_a_form_of_values_sends_back_only_what_was_changed():
    group = brawl()
    group.gm.do("set-values", fighter="ogre", values={"points": 9})
    form = {
        "was.values.points": "30",
        "values.points": "30",
        "was.values.side": "Villains",
        "values.side": "Own",
    }
    group.gm.submit(do="set-values", fighter="ogre", **form)
    assert (group.gm.points("ogre"), group.gm.fighter("ogre")["side"]) == (9, "Own")


def test_hero_8_prints_four_to_a_page(browser):
    page = browser.get(
        "/characters/print/hero8/", {"character": [f"ready:{s.name}" for s in HERO8.heroes()[:5]]}
    )
    assert (page.text.count('class="paper holds-4"'), page.text.count("<article")) == (2, 5)
    assert all(word in page.text for word in ("Level", "Points", "Battle points", "Type", "Cost", "Name"))


def test_a_namesake_is_kept_unless_the_owner_says_to_replace_it(browser):
    _, asked = import_files(
        browser, lambda: [toml("Ann"), toml("Ann", "level = 2"), toml("Ann")], "Keep both"
    )
    assert (asked, names()) == (1, ["Ann", "Ann 2"])
    group = Group()
    group.gm.client = browser
    group.gm.do("add-fighters", character={"name": "Ann", "level": 3})
    assert group.gm.submit("keep", id="ann").status_code == 409
    reply, _ = consenting(lambda consent: group.gm.submit("keep", consent, id="ann"), "Keep both")
    assert (reply.text, [c.sheet.level for c in library.characters(HERO8)]) == ("Saved as Ann 3", [1, 2, 3])


def test_an_overspent_file_is_refused_and_one_already_stored_still_prints(browser):
    costly = ["Super Speed", "Morph: Rock", "Multiple Selves", "Force Field", "Dodge"]
    reply = browser.post("/characters/import/", {"file": toml("Zap", f"abilities = {costly}")})
    assert ("overspent by 3" in reply.text, names()) == (True, [])
    id = library.save(HERO8, HERO8.sheet_type(name="Zap", abilities=costly))
    page = browser.get("/characters/print/hero8/", {"character": f"library:{id}"})
    assert (page.status_code, "overspent by 3" in page.text) == (200, True)


def test_a_sheet_equal_to_one_in_another_encounter_is_built_all_the_same():
    gm = Group().gm
    for name in ("Docks", "Tower"):
        gm.do("prepare-encounter", name=name)
        url = gm.submit(do="add-to-encounter", encounter=name, build="true")["HX-Redirect"]
        gm.client.post(url, {"name": "Mask", "edit": "save"})
    assert [len(encounter["groups"]) for encounter in gm.get("encounters")] == [1, 1]


def test_a_form_that_opens_a_table_opens_one_however_often_it_is_sent(browser):
    form = {"rulebook": "hero8", "once": "abc"}
    first, again, other = (
        browser.post("/tables/new/", f)["Location"] for f in (form, form, form | {"once": "d"})
    )
    assert first == again != other


def test_ready_mades_join_the_side_that_they_are_listed_for():
    gm = Group().gm
    assert '<option value="" selected>As listed' in gm.page("add").text
    for name in ("Emberlark", "Thimble", "Thug"):
        gm.submit(do="add-fighters", party="", character=f"ready:{name}")
    assert [fighter["side"] for fighter in gm.view["fighters"]] == ["Heroes", "Heroes", "Villains"]


def test_change_all_like_it_copies_what_this_one_already_has_and_asks_before_revealing():
    gm = Group().gm
    gm.do("add-fighters", character="Thug", computer="computer")
    gm.do("add-fighters", character="Thug", hidden=True)
    settings = {"computer": "computer", "hidden": "false"}
    form = (
        {"do": "cast", "fighter": "thug", "alike": "true"}
        | settings
        | {f"was.{k}": v for k, v in settings.items()}
    )
    consenting(lambda consent: gm.submit("do", consent, **form), "Keep them hidden")
    assert (gm.fighter("thug2")["player"], "hidden" in gm.fighter("thug2")["secrets"]) == ("Computer", True)


def test_buying_a_sidekick_opens_its_form(browser):
    assert 'name="sidekick.name"' in browser.post(NEW, {"name": "Zap", "edit": "buy abilities Sidekick"}).text


def test_the_librarys_editor_and_print_use_a_sheets_own_edition(browser):
    hero = herotable.rulebook("hero")
    claw = {"name": "Claw", "dice": "1d6", "effect": "killing"}
    id = library.save(
        hero, hero.sheet_type(name="Cat", edition=5, characteristics={"STR": 30}, attacks=[claw])
    )
    for page in (f"/characters/{id}/", f"/characters/print/hero/?character=library:{id}"):
        assert "<td>Claw</td><td>2d6</td>" in browser.get(page).text


def test_a_small_printed_sheet_says_what_a_referees_own_ability_does(browser):
    own = {"name": "Yo-yo", "text": "It comes back.", "attack_bonus": 2}
    id = library.save(HERO8, HERO8.sheet_type(name="Zap", abilities=["Dodge"], own_abilities=[own]))
    page = browser.get("/characters/print/hero8/", {"character": f"library:{id}"}).text
    assert ("It comes back. Close attacks score +2." in page, "cancel an attack" in page) == (True, False)


def test_perrols_sheets_have_the_location_table_even_when_blank(browser):
    for preset, wanted in (("perrol", True), ("6e", False)):
        page = browser.get("/characters/print/hero/", {"preset": preset}).text
        assert ("<td>Head</td>" in page, "<dt>STUN</dt><dd><i></i>" in page) == (wanted, True)


@pytest.mark.parametrize(
    ("style", "knockback", "locations"), [("Superheroic", True, False), ("Heroic", False, True)]
)
def test_a_new_table_is_superheroic_or_heroic(browser, style, knockback, locations):
    assert f'name="style" value="{style}"' in browser.get("/tables/new/").text
    browser.post("/tables/new/", {"rulebook": "hero", "preset": "5e", "style": style})
    rules = lobby.open_table(lobby.saved_tables()[0].pk).seen_by("gm").rules
    assert rules == rules.preset("5e").but(knockback=knockback, hit_locations=locations, campaign=style)


def test_every_kind_of_power_can_be_added_in_the_form(browser):
    kinds = re.findall(r'value="add powers kind=([^"]+)"', browser.get("/characters/new/hero/?numbers").text)
    assert "entangle" in kinds
    for kind in kinds:
        page = browser.post("/characters/new/hero/?numbers", {"edit": f"add powers kind={kind}"}).text
        assert f'name="powers.0.kind" value="{kind}"' in page


def test_a_printed_sheet_has_boxes_for_charges(browser):
    hero = herotable.rulebook("hero")
    id = library.save(hero, hero.sheet_type(name="Cop", attacks=[{"name": "Pistol", "charges": 3}]))
    page = browser.get("/characters/print/hero/", {"character": f"library:{id}"}).text
    assert "<dt>Pistol, charges</dt><dd><i>3</i><i>2</i><i>1</i></dd>" in page


def test_the_form_for_numbers_suggests_names_and_refuses_one_that_matches_nothing(browser):
    typed = {"name": "Briar", "frameworks": 1, "frameworks.0.name": "Garden", "powers": 1}
    typed |= {"powers.0.kind": "drain", "powers.0.affects": ["STR", "", "DEX"], "powers.0.framework": "Gardn"}
    preview = browser.post("/characters/new/hero/?numbers", typed).text
    assert '<datalist id="names-frameworks"><option value="Garden">' in preview
    refused = browser.post("/characters/new/hero/?numbers", typed | {"edit": "save"})
    assert refused.status_code == 400
    assert "Did you mean “Garden”?" in refused.text


def test_only_pictures_are_chosen_by_kind():
    """An iPhone greys out a file whose suffix it does not know, even if `accept` names it."""
    pages = [path.read_text("utf-8") for path in Path(herotable.__file__).parent.rglob("*.html")]
    assert {kind for page in pages for kind in re.findall(r'accept="(.*?)"', page)} == {"image/*"}
