import csv
import io
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from herotable.lab import Encounter, Simulation
from herotable.lab.charts import draw
from herotable.lab.export import as_csv, save_folder
from herotable.lab.findings import Chart, Findings, Series, Table
from tests.lab.cast import hero8

FIGHT = ("simulate", "Bouncer", "Lookout + 2 x Thug", "--fights", 40)
AWKWARD = '=1+1 [b]$x$<i> _&"'


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def test_odds_come_as_percentages_and_fractions(cli):
    text = cli.text("odds", "Thug", "Bouncer", "--within", 2)
    assert "61.11%  11/18" in text
    assert "It hits 61% of the time. More often than not, Bouncer is still up after 2 attacks." in text
    assert "Every move at a glance" in text


def test_a_move_takes_its_modifiers(cli):
    def hit(*flags):
        return cli.json("odds", "Thug", "Bouncer", "--within", 0, *flags)["hit"]["value"]

    assert hit("--move", "called shot with fists") < hit() < hit("--with", "extra-dice=1")


def test_a_simulation_tells_the_seed_that_repeats_it(cli):
    first = cli.json(*FIGHT)
    assert cli.json(*FIGHT, "--seed", first["seed"], "--workers", 1) == first
    assert [fighter["name"] for fighter in first["fighters"]] == ["Bouncer", "Lookout", "Thug", "Thug 2"]


def test_csv_holds_plain_numbers_and_the_ends_of_intervals(cli):
    found = cli.json(*FIGHT, "--seed", 1)
    table = rows(cli.text(*FIGHT, "--seed", 1, "--csv"))
    assert table[:2] == [["Who wins"], ["Side", "Wins", "Wins (low)", "Wins (high)"]]
    assert list(map(float, table[2][1:])) == [found["win"], *found["interval"]]


def test_a_calculator_gives_csv_for_a_roll_and_for_its_odds(cli):
    assert rows(cli.text("hero8", "roll", "--rolls", "1,2,4", "--csv")) == [["points"], ["0"]]
    assert ["Hit", "0.625", "5 in 8"] in rows(
        cli.text("hero", "attack", "--ocv=7", "--dcv=7", "--odds", "--csv")
    )


def test_plot_saves_svg_or_png(cli, tmp_path):
    cli.text("hero8", "roll", "--plot", tmp_path / "roll.PNG")
    cli.text("compare", "beads", "--over", "6..8", "--plot", tmp_path / "new" / "beads.svg")
    assert (tmp_path / "roll.PNG").read_bytes().startswith(b"\x89PNG")
    assert {"3d6", "Beads", "Hit: chance"} <= set(
        ElementTree.parse(tmp_path / "new/beads.svg").getroot().itertext()
    )


def test_a_name_stays_text_in_a_chart_and_a_spreadsheet():
    found = Simulation.of(Encounter.of(hero8(AWKWARD), "Thug"), fights=5).answer()
    assert AWKWARD in ElementTree.fromstring(draw(found.charts[:1])).itertext()
    assert rows(as_csv(found.tables))[2][0] == f"'{AWKWARD}"


def test_findings_are_saved_as_markdown_with_charts_and_csv(tmp_path):
    blocks = ["a|b", Table("T", ["x"], [[1]]), Chart("bars", "C", [1], [Series("", [0.5])])]
    page = save_folder(Findings("Title", blocks), tmp_path, "r").read_text("utf-8")
    assert page == "# Title\n\na\\|b\n\n**T**\n\n| x |\n| --- |\n| 1 |\n\n![C](r-1.svg)\n"
    assert sorted(file.name for file in tmp_path.iterdir()) == ["r-1.svg", "r.csv", "r.md"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((*FIGHT, "--json", "--csv"), "one of --json and --csv"),
        ((*FIGHT, "--plot", "fight.gif"), ".svg or .png"),
        ((*FIGHT, "--set", "level=2"), "Start “level” with its side"),
        ((*FIGHT, "--set", "a.height=2"), "Unknown field"),
        ((*FIGHT, "--rule", "luck=on"), "Unknown house rule"),
        (("odds", "Thug", "Bouncer", "--move", "tickle"), "Unknown move"),
        (("odds", "Thug", "Bouncer", "--with", "wind=2"), "Unknown modifier"),
        (("odds", "Thug", "Bouncer", "--within", 31), "0 to 30"),
        (("hero8", "roll", "--odds", "--rolls", "1,2,3"), "no --rolls"),
        (("battleaxe", "carry", 14, "--plot", "carry.svg"), "nothing to chart"),
        (("report", "weather"), "Unknown report"),
    ],
)
def test_bad_flags_are_refused_with_the_cause(cli, words, cause):
    assert cause in cli.refusal(*words)


def test_a_plain_roll_loads_nothing_heavy():
    script = """if True:
        import atexit, sys
        from herotable.cli.main import main
        atexit.register(lambda: print(*{"numpy", "matplotlib", "django", "multiprocessing"} & {*sys.modules}))
        main(["hero", "damage", "2d6", "--rolls", "3,4", "--json"])"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout.splitlines() == ['{"stun": 7, "body": 2}', ""]
