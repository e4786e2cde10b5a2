"""Nothing is lost: exports, damaged files, full disks and upgrades."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from herotable.tables import migrations
from herotable.tables.commands.play import Undo
from herotable.tables.database import DATABASE
from herotable.tables.models import Step
from herotable.tables.storage import archive
from herotable.tables.table import Table
from tests.group import Group, Refused, brawl, owner


def paused_brawl():
    group = brawl()
    group.ann.do("act", actor="brawler", move="pass")
    group.will_roll(5, 5, 5)
    assert group.gm.attack("ogre", "brawler")["question"]
    return group


def imported(file):
    return Group(made=owner().post("tables/import", file))


def test_an_export_imports_whole_with_new_tokens():
    group = paused_brawl()
    file = group.gm.get("export")
    copy = imported(file)
    assert (copy.gm.view, copy.gm.said, copy.gm.get("export")) == (group.gm.view, group.gm.said, file)
    tokens = group.gm.get("tokens").values()
    assert not any(token in json.dumps([file, copy.gm.get("tokens")]) for token in tokens)
    assert copy.gm.do("undo")["fighters"] == group.gm.do("undo")["fighters"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=2).replace("\n", "\r\n").encode(),
    ],
)
def test_an_export_survives_an_editor(saved):
    group = brawl()
    assert imported(saved(json.dumps(group.gm.get("export")))).gm.said == group.gm.said


def resealed(file):
    return file | {"sha256": sha256(json.dumps(file["table"], sort_keys=True).encode()).hexdigest()}


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda file: json.dumps(file)[:-40].encode(), "cut short"),
        (lambda file: b"[" * 10**6, "not JSON"),
        (lambda file: {"name": "Ogre"}, "not a table exported"),
        (lambda file: file | {"format": 99}, "newer format"),
        (lambda file: file | {"format": "1"}, "no known format"),
        (lambda file: json.dumps(file).replace("Ogre", "Ogle").encode(), "checksum"),
        (lambda file: resealed(file | {"table": file["table"] | {"sheets": {}}}), "damaged"),
        (lambda file: resealed(file | {"table": file["table"] | {"steps": []}}), "damaged"),
        (lambda file: resealed(file | {"table": file["table"] | {"rulebook": "chess"}}), "Unknown rulebook"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(damage, why):
    file = brawl().gm.get("export")
    before = owner().get("tables")
    with pytest.raises(Refused, match=f"400 .*{why}"):
        imported(damage(file))
    assert owner().get("tables") == before


def test_a_full_disk_is_reported_and_changes_nothing():
    group = brawl()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
        try:
            with pytest.raises(Refused, match=r"507 Could not save .*full"):  # noqa: PT012
                for _ in range(50):
                    before = group.gm.view
                    group.gm.do("say", text="x" * 1000)
        finally:
            cursor.execute("PRAGMA max_page_count = 4294967294")
    assert group.gm.view == before
    assert Table(group.id, group.table.book).seen_by("gm").view == group.table.seen_by("gm").view
    assert group.gm.do("say", text="Room again")["log"][0]["text"] == "The GM: Room again"


def test_a_question_that_the_rules_no_longer_ask_is_cancelled_with_a_note():
    group = paused_brawl()
    last = Step.objects.filter(table_id=group.id).latest("number")
    last.state = last.state.replace('"question":"roll:', '"question":"an older roll:')
    last.save()
    table = Table(group.id, group.table.book)
    view = table.seen_by("gm").view
    assert (view.question, "the rules have changed" in view.log[0].text) == (None, True)
    assert [table.do("gm", Undo()) for _ in range(2)][-1].view.waiting_for == ("Ann",)


def test_the_log_exports_as_markdown_in_which_names_stay_text():
    group = brawl()
    group.ann.do("say", text="<script>*[bold](x)*\n# big")
    text = group.ann.page("log.md").text
    assert text.startswith("# Friday\n")
    assert r"- Ann: \<script\>\*\[bold\](x)\* \# big" in text


def test_the_models_need_no_new_migration():
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)


def open_in_a_new_process(folder, setup=""):
    code = f"""
import sys, pathlib
from herotable.engine.errors import HerotableError
from herotable.tables.database import open_database
{setup}
try:
    open_database(pathlib.Path(sys.argv[1]))
except HerotableError as error:
    print(error)
"""
    return subprocess.run(
        [sys.executable, "-c", code, folder], capture_output=True, text=True, check=True
    ).stdout


def test_the_database_is_backed_up_before_a_migration_and_an_older_program_refuses_it(tmp_path):
    later = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "later")
    newest = max(later.glob("0*.py")).stem
    (later / "9999_later.py").write_text(
        "from django.db import migrations\n"
        "class Migration(migrations.Migration):\n"
        f"    dependencies = [('tables', '{newest}')]\n"
        "    operations = [migrations.RunSQL('CREATE TABLE later (x)')]\n"
    )
    upgrade = (
        "from herotable.tables import settings; sys.path.append(sys.argv[1]);"
        "settings.MIGRATION_MODULES = {'tables': 'later'};"
        "settings.DATABASES['default']['NAME'] = pathlib.Path(sys.argv[1], settings.DATABASE)"
    )
    assert open_in_a_new_process(tmp_path) + open_in_a_new_process(tmp_path, upgrade) == ""
    (backup,) = tmp_path.glob("backup-*")
    with closing(sqlite3.connect(backup)) as copy:
        tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
    assert ("tables_step" in tables, "later" in tables) == (True, False)
    assert "saved by a newer herotable" in open_in_a_new_process(tmp_path)


def test_a_damaged_database_is_reported_and_left_alone(tmp_path):
    (tmp_path / DATABASE).write_bytes(b"Not a database. " * 500)
    assert "not a database. Nothing was changed" in open_in_a_new_process(tmp_path)
    assert (tmp_path / DATABASE).read_bytes() == b"Not a database. " * 500


def damage(group, column, number, text):
    with connection.cursor() as cursor:
        query = f"UPDATE tables_step SET {column} = CAST(%s AS TEXT) WHERE table_id = %s AND number = %s"
        cursor.execute(query, [text, group.id, number])
    group.table._moment = None  # As after a restart.


def two_attacks():
    group = brawl()
    group.will_roll(2, 2, 5, 1, 2, 6)
    group.ann.attack("brawler", "ogre")
    group.gm.do("set-values", fighter="ogre", values={"points": 9})
    return group, group.table.now.number


RUIN = pytest.mark.parametrize("text", [b'{"name":', b"\xff\xfe", b"{}", b"[1]"])


@RUIN
def test_a_damaged_last_state_costs_that_step_and_the_table_says_so_and_exports(text):
    group, last = two_attacks()
    damage(group, "state", last, text)
    assert (group.gm.points("ogre"), "last step was damaged" in group.ann.said[-1]) == (29, True)
    copy = imported(group.gm.get("export"))
    assert (copy.gm.said, copy.gm.points("ogre")) == (group.gm.said, 29)
    assert copy.gm.do("undo")["fighters"][1]["bars"][0]["value"] == 30


@RUIN
@pytest.mark.parametrize("back", [0, 1])
def test_a_damaged_record_costs_only_its_lines(text, back):
    group, last = two_attacks()
    before = group.gm.said
    damage(group, "record", last - back, text)
    assert [line for line in group.gm.said if line not in before] == [
        "A step was damaged here, and what it logged is lost."
    ]
    assert imported(group.gm.get("export")).gm.said == group.gm.said
    assert (group.gm.points("ogre"), group.gm.do("undo")["fighters"][1]["bars"][0]["value"]) == (9, 29)


def struck(seat):
    """The lines that no longer hold, oldest first, each with whether it was lost."""
    return [(line["kind"], line["lost"]) for line in reversed(seat.get("log")) if line["undone"]]


def test_the_lines_of_steps_that_were_lost_are_marked_wherever_the_log_is_read():
    group, last = two_attacks()
    for number in (last, last - 1):
        damage(group, "state", number, b"?")
    assert (
        struck(group.gm) == [("action", True), ("note", True)] == struck(imported(group.gm.get("export")).gm)
    )
    assert '<span class="tag">lost</span>' in group.ann.page().text
    assert group.gm.page("log.md").text.count("~~ (lost)") == 2


def test_what_a_lost_undo_took_back_stands_again():
    group, last = two_attacks()
    group.gm.do("undo")
    damage(group, "state", last + 1, b"?")
    assert (group.gm.points("ogre"), struck(group.gm)) == (9, [("note", True)])


def test_a_step_that_undo_passes_over_is_lost_until_redo():
    group, last = two_attacks()
    damage(group, "state", last - 1, b"?")
    group.gm.do("undo")
    assert struck(group.gm) == [("action", True), ("note", False)]
    group.gm.do("redo")
    assert (group.gm.points("ogre"), struck(group.gm)) == (9, [])


def test_undo_passes_over_a_damaged_state():
    group, last = two_attacks()
    damage(group, "state", last - 1, b"?")
    assert group.gm.do("undo")["fighters"][1]["bars"][0]["value"] == 30


def test_a_step_from_a_later_release_is_refused_and_left_alone():
    group, last = two_attacks()
    Step.objects.filter(table_id=group.id, number=last).update(format=99)
    group.table._moment = None
    with pytest.raises(Refused, match="newer format"):
        group.gm.get("view")
    assert Step.objects.filter(table_id=group.id).latest("number").number == last


def test_a_long_table_goes_out_in_parts_and_comes_in_by_short_transactions(monkeypatch):
    monkeypatch.setattr(archive, "BATCH", 2000)
    group, listed, write = paused_brawl(), [], archive._write
    monkeypatch.setattr(
        archive, "_write", lambda rows: listed.append(len(owner().get("tables"))) or write(rows)
    )
    parts = list(group.gm.page("table.json").streaming_content)
    copy = imported(b"".join(parts))
    assert (len(parts) > 2, len(listed) > 2, copy.gm.said) == (True, True, group.gm.said)
    assert set(listed) == {len(owner().get("tables")) - 1}


def test_the_log_holds_nothing_that_a_terminal_would_obey():
    group = brawl()
    group.ann.do("say", text="a\x1b[2Jb\x07")
    assert not {"\x1b", "\x07"} & set(group.ann.page("log.md").text)


def test_sqlite_is_told_to_reach_the_disk_on_macos_too():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
