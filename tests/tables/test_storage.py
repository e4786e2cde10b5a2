"""Nothing is lost: exports, damaged files, full disks and upgrades."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from herotable.tables import archive, migrations
from herotable.tables.commands.play import Undo
from herotable.tables.database import DATABASE
from herotable.tables.models import Step
from herotable.tables.table import Table
from tests.group import Group, Refused, brawl, owner

SAMPLES = sorted(Path(__file__).parent.glob("formats/*.json"))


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
    return file | {"sha256": archive._checksum(file["table"])}


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda file: json.dumps(file)[:-40].encode(), "cut short"),
        (lambda file: b"[" * 10**6, "not JSON"),
        (lambda file: {"name": "Ogre"}, "not a table exported"),
        (lambda file: file | {"format": 2}, "newer format"),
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


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)
def test_a_table_saved_in_each_format_still_opens_and_plays(sample):
    group = imported(sample.read_bytes())
    assert group.gm.page("log.md").text == sample.with_suffix(".md").read_text("utf-8")
    question = group.gm.view["question"]
    assert group.gm.do("answer", choice=next(iter(question["choices"]), ""))["question"] != question
    while "undo" in group.gm.view["can"]:
        group.gm.do("undo")
        assert group.gm.page().status_code == 200


def test_every_format_has_samples():
    formats = {json.loads(sample.read_bytes())["format"] for sample in SAMPLES}
    assert formats == set(archive.FORMATS)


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
    (later / "9999_later.py").write_text(
        "from django.db import migrations\n"
        "class Migration(migrations.Migration):\n"
        "    dependencies = [('tables', '0001_initial')]\n"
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
