"""Save a sample table of each game in today's format: `python -m scripts.format_samples`.

It never replaces one. Each ends at a waiting question, with an undo behind it. The campaign has one of
everything that a table keeps, and beside it are what its GM could read, and its hero's file.
"""

import json
import tempfile
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from herotable.formats.upgrades import EXPORT, SHEET
from herotable.tables.database import open_database

if TYPE_CHECKING:
    from tests.group import Group

FOLDER = Path(__file__).parents[1] / "tests" / "tables" / "formats"


def turn_page(group):
    from herotable.tables.commands.play import Act

    view = group.table.seen_by("gm").view
    if view.scene and not view.question:
        choice = view.menus[0].offered[0]
        return Act(actor="GM", move=choice.move, using=choice.using)
    return None


def campaign() -> "Group":
    from tests.group import Group
    from tests.tables.campaigning import furnish

    group = Group("hero")
    group.table.rng = Random(1)
    furnish(group.gm, group.seat("Ann"))
    group.gm.do("next-encounter", encounter="Office")
    group.gm.do("add-fighters", character="Thug", count=2)
    group.gm.do("act", actor="GM", move="begin")
    group.gm.do("give-up", fighter="thug2", how="surrender")
    group.gm.do("call-off")
    group.gm.do("next-encounter", encounter="Ambush")
    return group


def save_what_is_kept(group: "Group", sample: Path) -> None:
    from tests.tables.campaigning import kept

    sample.with_suffix(".kept").write_text(json.dumps(kept(group.gm)) + "\n", "utf-8")
    if not (sheet := FOLDER / f"{SHEET.version}-sheet.toml").exists():
        sheet.write_bytes(group.gm.page("sheet.toml", id=group.gm.view["fighters"][0]["id"]).content)


def main():
    import herotable
    from herotable.stories import open_story
    from herotable.tables import stories
    from herotable.tables.commands.play import Undo
    from tests.conformance.test_table import next_command, seated
    from tests.group import Group

    groups = {
        key: seated(herotable.rulebook(key), 1, lurker="Lurker")
        for key in ("hero8", "hero", "battleaxe", "openhero")
    }
    for group in groups.values():
        group.ann.do("say", text="Psst", to="gm")
        group.gm.do("prepare-encounter", name="Later", notes="At dawn")
        group.gm.do("add-to-encounter", encounter="Later", character=group.table.book.opponents()[0].name)
    tale = stories.start(open_story("first-night"), herotable.rulebook("hero8").heroes()[:1])
    groups["story"] = Group(made={"id": tale.id, "token": tale.tokens["gm"]})
    groups["campaign"] = campaign()

    FOLDER.mkdir(exist_ok=True)
    for key, group in groups.items():
        rng, sample = Random(1), FOLDER / f"{EXPORT.version}-{key}.json"
        group.table.rng = Random(1)
        group.gm.do("use-dice", own=True)
        for step in range(100):
            if step >= 14 and group.table.now.paused:
                break
            group.table.do("gm", turn_page(group) or next_command(group, rng) or Undo())
            if step == 8:
                group.gm.do("undo")
        if not sample.exists():
            sample.write_bytes(group.gm.page("table.json").content)
            sample.with_suffix(".md").write_bytes(group.gm.page("log.md").content)
            if key == "campaign":
                save_what_is_kept(group, sample)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        open_database(Path(data), "herotable.web.settings")
        main()
