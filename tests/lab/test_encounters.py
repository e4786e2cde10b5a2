import pytest

from herotable.engine.errors import Malformed
from herotable.lab import Encounter
from tests.lab.cast import hero8

AMBUSH = """\
rulebook = "hero8"

[house_rules]
called_shots = "off"

[begin]
range = 2

[[side]]
name = "Héroes"
fighters = ["party/zoë.toml", "Captain Girder"]

[[side]]
fighters = ["3 x Thug"]
"""


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "party").mkdir()
    (tmp_path / "party" / "zoë.toml").write_text('rulebook = "hero8"\nname = "Zoë"\n', "utf-8")

    def save(text=AMBUSH, encoding="utf-8"):
        (tmp_path / "ambush.toml").write_bytes(text.encode(encoding))
        return tmp_path / "ambush.toml"

    return save


def test_an_encounter_file_names_sides_rules_and_the_opening(saved):
    encounter = Encounter.read(saved())
    lineup = [(side.name, [sheet.name for sheet in side.sheets]) for side in encounter.sides]
    assert lineup == [("Héroes", ["Zoë", "Captain Girder"]), ("3 × Thug", ["Thug"] * 3)]
    assert encounter.rules.called_shots == "off"
    assert encounter.set_up()[1].inputs["range"] == 2


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + AMBUSH.replace("\n", "\r\n"),
        AMBUSH.replace("side", "Side").replace("fighters", "FIGHTERS").replace("house_rules", "House-Rules"),
        AMBUSH.replace("hero8", "Hero 8").replace('"off"', '" Off "').replace("range", "Range"),
        AMBUSH.replace("3 x Thug", " 3 × thug ").replace('"party/zoë.toml"', r"'party\zoë.toml'"),
        AMBUSH.replace("3 x Thug", "3x Thug"),
        AMBUSH.replace('["3 x Thug"]', '"3 x Thug"'),
        AMBUSH.replace('rulebook = "hero8"', ""),
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(saved, text):
    clean = Encounter.read(saved()).set_up()
    assert Encounter.read(saved(text)).set_up() == clean


@pytest.mark.parametrize(
    ("was", "now", "cause"),
    [
        ("3 x Thug", "3 x Thugg", "Did you mean “Thug”"),
        ("3 x Thug", "0 x Thug", "at least 1"),
        ("3 x Thug", "99 x Thug", "at most 100"),
        ("3 x Thug", "999999999 x Thug", "at most 100"),
        ("party/zoë", "party/zed", "Cannot read"),
        ("hero8", "openhero", "one rulebook"),
        ("called_shots", "cold_shots", "Unknown house rule"),
        ("range = 2", "rain = 2", "Unknown way to begin"),
        ("range = 2", "range = 99", "from 0 to"),
        ('[[side]]\nfighters = ["3 x Thug"]', "", "at least 2"),
        ("[[side]]", "[[team]]", "needs a [[side]]"),
        ('"Héroes"', "Héroes", "not valid TOML"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(cli, saved, was, now, cause):
    assert cause in cli.refusal("simulate", saved(AMBUSH.replace(was, now)))


def test_another_encoding_is_refused_with_the_cure(cli, saved):
    assert "UTF-8" in cli.refusal("simulate", saved(encoding="cp1252"))


def test_a_hundred_fighters_are_allowed():
    fight, _ = (encounter := Encounter.of("Bouncer", "99 x Thug")).set_up()
    assert len(encounter.book.fighters(fight)) == 100


def test_the_names_settle_the_rulebook_or_it_is_asked_for():
    assert Encounter.of("Thug", "Captain Girder").rulebook == "hero8"
    assert Encounter.of("Thug", "Bollard").rulebook == "hero"
    with pytest.raises(Malformed, match="Say which rulebook"):
        Encounter.of("Thug", "Thug")
    with pytest.raises(Malformed, match="No one rulebook"):
        Encounter.of("Troll", "Bollard")


def test_a_mirror_match_has_two_names():
    twin = hero8("Twin")
    assert [side.name for side in Encounter.of(twin, twin).sides] == ["Twin", "Twin 2"]
