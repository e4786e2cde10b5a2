"""What each release stored opens whole. The samples in `formats/` are never changed or made again."""

import json
import re
import tomllib
from base64 import b64decode
from copy import deepcopy
from functools import partial
from html import unescape
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from herotable.engine import referee
from herotable.engine.drivers.live import finish, rolling
from herotable.engine.game.moves import Action
from herotable.engine.working import Told
from herotable.formats.sheet_files import parse_sheet
from herotable.formats.upgrades import EXPORT, SHEET, STEP_VERSION, Format, NewerFormat
from tests.group import Group, owner
from tests.server import Server
from tests.tables.campaigning import approve, kept

FORMATS = Path(__file__).with_name("formats")
SAMPLES = sorted(FORMATS.glob("*.json"))
RELEASES = {number: ZipFile(FORMATS / f"{number}-data-folder.zip") for number in (1, 2)}
"""Made by commits 973e2c5 and 2125fc8: a data folder, its tables' exports, and what each seat saw."""
SEEN = {number: json.loads(release.read("seen.json")) for number, release in RELEASES.items()}
TABLES = [(number, name) for number, seen in SEEN.items() for name in seen["tables"]]
IN_A_TURN = {
    "attacks": {
        "Burn goes on hurting yak.",
        "Etch goes on hurting yak.",
        "Sting goes on hurting yak.",
        "elk struggles.",
        "ox gets sight back.",
        "ox is hurt again.",
        "slugger attacks ox with Haymaker.",
    },
    "adjustments": {"An Aid on leech wears off.", "ox's STR: 28 → 23.", "yak's STR: 3 → 8."},
    "forms": {"skeleton2 recovers from being Stunned.", "twin2 does nothing."},
    "limits": {"monk attacks yak with Chi.", "ox is stripped of every Focus."},
    "map": {"Blaze goes on hurting elk.", "blink teleports 18 m at noncombat speed."},
}
"""What comes of the second release's HERO tables, which have every kind of effect that outlasts one hit."""


def holds(now, then):
    """Whether `now` has all that `then` had. A later release may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def renumbered(seen, now):
    """What a seat saw, with today's ids. A player's were made from names, and are now numbers."""
    ids = {
        was["id"]: fighter["id"]
        for was, fighter in zip(seen["view"]["fighters"], now["fighters"], strict=True)
    }
    text = re.sub(r'"id": "([^"]*)"', lambda id: f'"id": "{ids.get(id[1], id[1])}"', json.dumps(seen))
    return json.loads(text)


def play_on_and_undo_to_the_start(call):
    """`call(path, body)` is the GM's API."""

    def do(verb, **fields):
        return call(f"commands/{verb}", {"step": call("view", None)["step"], **fields})

    view = call("view", None)
    for _ in range(4):
        if view["question"]:
            view = do("answer", choice=next(iter(view["question"]["choices"]), ""))
        elif acting := [menu["actor"] for menu in view["menus"] if menu["acting"] and menu["actor"] != "GM"]:
            view = do("computer-move", fighter=acting[0])
    undone = 0
    while "undo" in view["can"]:
        view, undone = do("undo"), undone + 1
    assert undone > 5
    assert not any("rules have changed" in line["text"] for line in call("log?limit=1000", None))
    for _ in range(undone):
        view = do("redo")
    assert view["fighters"]


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """Today's server on each release's data folder."""
    started = {}
    for number, release in RELEASES.items():
        release.extractall(folder := tmp_path_factory.mktemp("release"))
        started[number] = Server(folder / "data")
    yield started
    for server in started.values():
        server.stop()
    assert [server.complaints() for server in started.values()] == [""] * len(started)


def caught_up(fighters):
    """The first release held Cy's finished attack on Ann back, with the recovery after it. Now both count."""
    ann, ada, bo, cy = deepcopy(fighters)
    for bar, value in zip(ann["bars"], (81, 8, 17), strict=True):
        bar["value"] = value
    return [ann, ada, bo, cy | {"acting": False}]


def imported(release, name):
    return Group(made=owner().post("tables/import", RELEASES[release].read(f"exports/{name}.json")))


@pytest.mark.parametrize(("release", "name"), TABLES)
def test_a_table_in_a_releases_data_folder_opens_whole_plays_on_and_undoes(servers, release, name):
    server, table = servers[release], SEEN[release]["tables"][name]
    gm = table["seats"]["gm"]["token"]
    for seat in table["seats"].values():
        now = server.call(seat["token"], "view")
        if seat["token"] != gm:
            seat = renumbered(seat, now)
            named = {id for line in now["log"] for id in line["about"]}
            assert not named & {
                fighter["id"]
                for fighter in table["seats"]["gm"]["view"]["fighters"]
                if not fighter["secrets"]
            }
        then = seat["view"]
        assert server.http.get(f"{server.url}/s/{seat['token']}/log.md").text.startswith(seat["log"])
        assert holds(now["question"], then["question"])
        assert holds(now["fighters"], caught_up(then["fighters"]) if name == "haymaker" else then["fighters"])
        if "map" in seat:
            scene, ground = server.call(seat["token"], "map"), server.call(seat["token"], "map/ground")
            assert holds(scene, {part: seat["map"][part] for part in ("tokens", "areas")})
            assert holds(ground, seat["ground"])
    assert server.call(gm, "encounters") == table["encounters"]
    assert holds(server.call(gm, "journal"), table["journal"])
    for fighter, sheet in table["sheets"].items():
        assert holds(server.call(gm, f"fighters/{fighter}/sheet"), sheet)
    for picture, sample in table.get("pictures", {}).items():
        sent = server.http.get(
            f"{server.url}/api/v1/pictures/{picture}", headers={"Authorization": f"Bearer {gm}"}
        )
        assert sent.content == b64decode(sample)
    play_on_and_undo_to_the_start(lambda path, body: server.call(gm, path, body))


def test_the_first_releases_library_and_stories_open_and_the_database_is_backed_up(servers):
    server = servers[1]
    server.http.get(server.owner_link)
    for id, toml in SEEN[1]["library"].items():
        exported = server.http.get(f"{server.url}/characters/{id}/export/").text
        assert tomllib.loads(exported) == tomllib.loads(toml) | {"format": SHEET.version}
    assert "My Own Night" in server.http.get(f"{server.url}/stories/").text
    assert len(list(server.data.glob("backup-*"))) == 1


def test_the_second_releases_library_keeps_its_sheets_tags_and_portraits(servers):
    server = servers[2]
    server.http.get(server.owner_link)
    for id, was in SEEN[2]["library"].items():
        page = f"{server.url}/characters/{id}/"
        assert parse_sheet(server.http.get(f"{page}export/").content) == parse_sheet(was["toml"].encode())
        assert ", ".join(was["tags"]) in unescape(server.http.get(page).text)
        portrait = server.http.get(f"{page}portrait/")
        assert (portrait.content if portrait.is_success else b"") == b64decode(was["portrait"])


@pytest.mark.parametrize(("release", "name"), TABLES)
def test_a_releases_exports_import_and_can_be_exported_again(release, name):
    table = SEEN[release]["tables"][name]
    gm = Group(made=owner().post("tables/import", imported(release, name).gm.get("export"))).gm
    assert gm.page("log.md").text.startswith(table["seats"]["gm"]["log"])
    if release == 1:
        play_on_and_undo_to_the_start(lambda path, body: gm.call("post" if body else "get", path, body))
    else:
        assert holds(gm.view["fighters"], table["seats"]["gm"]["view"]["fighters"])
        assert holds(gm.view["question"], table["seats"]["gm"]["view"]["question"])
    for picture, sample in table.get("pictures", {}).items():
        sent = gm.client.get(f"/api/v1/pictures/{picture}", headers={"authorization": f"Bearer {gm.token}"})
        assert sent.content == b64decode(sample)


@pytest.mark.parametrize("name", IN_A_TURN)
def test_the_second_releases_lasting_effects_go_on_working_as_a_turn_passes(name):
    group = imported(2, name)
    book, fight = group.table.book, group.table.now.state.fight
    working, dice = [], rolling(Random(1))
    while book.round(fight) < 3:
        action = Action(book.to_act(fight)[0], "pass")
        ran = finish(partial(referee.step, book, fight, action), dice)
        fight, working = ran.result, [*working, *ran.working]
    assert IN_A_TURN[name] <= {item.worded(str) for item in working if isinstance(item, Told)}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)
def test_a_table_saved_in_each_format_still_opens_and_plays(sample):
    group = Group(made=owner().post("tables/import", sample.read_bytes()))
    assert group.gm.page("log.md").text.startswith(sample.with_suffix(".md").read_text("utf-8"))
    question = group.gm.view["question"]
    assert group.gm.do("answer", choice=next(iter(question["choices"]), ""))["question"] != question
    while "undo" in group.gm.view["can"]:
        group.gm.do("undo")
        assert group.gm.page().status_code == 200


@pytest.mark.parametrize("then", sorted(FORMATS.glob("*.kept")), ids=lambda then: then.stem)
def test_a_campaign_keeps_its_handouts_builds_ledger_and_encounters_and_its_waiting_change(then):
    gm = Group(made=owner().post("tables/import", then.with_suffix(".json").read_bytes())).gm
    assert holds(kept(gm), json.loads(then.read_bytes()))
    approve(gm)
    assert [attack["dice"] for attack in kept(gm)["sheets"][0]["attacks"]] == ["12d6"]


@pytest.mark.parametrize("sample", sorted(FORMATS.glob("*.toml")), ids=lambda sample: sample.stem)
def test_a_sheet_file_keeps_its_build_and_ledger(sample):
    _, sheet = parse_sheet(sample.read_bytes())
    then = tomllib.loads(sample.read_text("utf-8"))
    assert holds(sheet.model_dump(mode="json"), {name: then[name] for name in ("name", "build", "ledger")})


def test_every_format_has_samples():
    newest = json.loads((FORMATS / f"{EXPORT.version}-campaign.json").read_bytes())["table"]
    assert {step["format"] for step in newest["steps"]} == {STEP_VERSION}
    assert set(newest["sheet_formats"].values()) == {SHEET.version}
    assert {json.loads(sample.read_bytes())["format"] for sample in SAMPLES} == set(
        range(1, EXPORT.version + 1)
    )


def test_upgrades_run_in_order_from_the_stored_version():
    notes = Format("note", 4, {2: lambda data, game: [*data, 2], 4: lambda data, game: [*data, game]})
    assert [notes.upgraded([], version, "chess") for version in (1, 2, 4)] == [[2, "chess"], ["chess"], []]
    with pytest.raises(NewerFormat):
        notes.upgraded([], 5)
