import re
from pathlib import Path
from random import Random
from xml.etree.ElementTree import fromstring

import pytest

from herotable.engine.errors import Malformed
from herotable.stories import maps
from herotable.stories.checking import check
from herotable.stories.panels import Panel, Span, panel
from herotable.stories.rehearsal import play_through
from herotable.stories.rulebook import new_tale, ready_made
from herotable.stories.story import parse_story, shipped
from herotable.stories.twee import MAX_LINE, MAX_LINES, MAX_PASSAGES
from tests.stories.reading_aloud import source, story

FIRST_NIGHT = shipped()["first-night"]
FIGHT = "@won [[Won]]\n@beaten [[Won]]\n@left [[Won]]"


@pytest.mark.parametrize("link", ["[[On->Won]]", "[[Won<-On]]", "[[On|Won]]", "[[ On -> Won ]]"])
def test_the_three_spellings_of_a_link(link):
    (choice,) = story(f":: Start\n{link}").script.passages["Start"].items
    assert (choice.label, choice.to) == ("On", "Won")


def test_a_file_as_twine_writes_it():
    script = story(
        r"""
        :: StoryData
        {"ifid": "D674C58C-DEFA-4F70-B7A2-27742230C0FC", "format": "Harlowe", "start": "A {b}", "zoom": 1}
        :: StoryScript [script]
        :: StoryStylesheet [stylesheet]
        body { color: red }
        :: A \{b\} [night Big] {"position":"600,400","size":"100,100"}
        \:: not a header
        [[Won]]
        """
    ).script
    first = script.passages[script.start]
    assert (first.name, first.tags, first.items[0].text) == ("A {b}", ("night", "big"), ":: not a header")


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("[[Wan]]\n[[Won]]", 2, "Dead link: there is no passage “Wan”. Did you mean “Won”?"),
        ("[[Won]]\n:: Attic\n[[Won]]", 3, "Unreachable"),
        ("[[Won]] [[Hole]]\n:: Hole\nDark.", 3, "Dead end: “Hole” has no way on."),
        ("[[Won]] [[Loop]]\n:: Loop\n[[Loop]]", 3, "goes round in a circle"),
        ("@needs (Fly) [[Won]]", 1, "no way on for a hero without the ability"),
        ("@if (key) [[Won]]\n@set key", 1, "has no way on if (not key)"),
        ("@fight Thug\n@won [[Won]]", 1, "has no @beaten or @left"),
        ("@fall 30\n[[Won]]", 1, "has no @beaten"),
        ("@needs (Flight) [[Won]]", 2, "Unknown ability “Flight”"),
        ("@if (has Lazer Gun) Zap.\n[[Won]]", 2, "Did you mean “Laser Gun”?"),
        ("@if (key) Hm.\n[[Won]]", 2, "“key” is never @set"),
        (f"@fight Thug\n@ally Fiend\n{FIGHT}", 3, "Did you mean “Friend”?"),
        (
            "@fight Thug\n" + FIGHT.replace("@beaten [[Won]]", "@beaten [[Start]]"),
            1,
            "a beaten hero can try no",
        ),
        ("@range 2\n[[Won]]", 2, "has no @fight"),
        ("@won [[Won]]\n[[Won]]", 2, "Nothing in this passage can lead to @won"),
        ("@ending won\n[[Won]]", 2, "An ending has no links"),
        ("@rest lots\n[[Won]]", 2, "whole number from 1 to 99"),
        ("@reste\n[[Won]]", 2, "Did you mean “rest”?"),
        ("@feat [[Won]]", 2, "A feat is written"),
        ("<<set $gold to 5>>\n[[Won]]", 2, "SugarCube macro"),
        ("(set: $gold to 5)\n[[Won]]", 2, "Harlowe macro"),
        ("<script>alert(1)</script>\n[[Won]]", 2, "is HTML"),
        ("[[Won][$gold to 5]]\n[[Won]]", 2, "setter"),
        ("[[Won]]\n:: Code [script]\nalert(1)", 3, "JavaScript"),
        ("[[Won]]\n:: Start", 3, "already a passage, on line 1"),
        ("[[Won]]\n:: StoryData\n[1]", 3, "JSON object"),
        ('[[Won]]\n:: StoryData\n{"start": "\\ud800"}', 3, "JSON object"),
        ("[[Won]]\n" + "x" * (MAX_LINE + 1), 3, "at most 2,000 characters"),
    ],
)
def test_each_fault_is_reported_on_its_line(body, line, message):
    _, faults = check(source(f":: Start\n{body}"))
    assert any(fault.line == line and message in fault.message for fault in faults), faults


@pytest.mark.parametrize(
    ("traits", "message"),
    [("level 9", "from 1 to 8"), ("Dodge, Dodge", "only once"), ("Mega-Strung", "Unknown ability")],
)
def test_one_fault_in_the_cast_is_reported_once(traits, message):
    _, faults = check(source(f":: Start\n@fight Thug\n{FIGHT}").replace("Thug: 4 points", f"Thug: {traits}"))
    assert [message in fault.message for fault in faults] == [True]


def test_check_lists_every_fault(cli, tmp_path):
    file = tmp_path / "draft.twee"
    file.write_text(source(":: Start\n[[Nowhere]]\n@needs (Teleport) [[Won]]\n:: Attic\nDust."), "utf-8")
    listed = cli.refusal("story", "check", file).splitlines()
    assert listed[0] == "draft.twee has 4 faults:"
    assert [line.split(":")[0].strip() for line in listed[1:]] == ["line 2", "line 3", "line 4", "line 4"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n").rstrip(),
        lambda text: text.replace("\n", "\n  "),
        lambda text: text.replace("@fight", "@FIGHT").replace("Fly or Leap", "fly  OR leap"),
        lambda text: text.replace(":: StoryCast", ":: storycast"),
    ],
)
def test_a_story_reads_the_same_however_it_was_saved(save):
    assert parse_story(save(FIRST_NIGHT.source).encode()).script == FIRST_NIGHT.script


def test_an_accent_is_the_same_however_it_was_typed():
    script = story(":: Start\n[[Cafe\u0301]]\n:: Caf\u00e9\n[[Won]]").script
    assert script.passages["Start"].items[0].to == "Café"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (FIRST_NIGHT.source.encode("utf-16"), "not UTF-8"),
        (b"", "Twee 3 file"),
        (b"<tw-storydata name='Mine'>\n::selection {}\n</tw-storydata>", "Export As Twee"),
        (b"x" * 2**21, "too large"),
        (b"\n" * MAX_LINES, "at most 10,000 lines"),
        ("".join(f":: {n}\n" for n in range(MAX_PASSAGES + 1)).encode(), "1 to 500 passages"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_story_is_refused_with_the_cause(data, message):
    with pytest.raises(Malformed, match=message):
        parse_story(data)


def test_flags_that_multiply_the_ways_through_do_not_hang_the_check_or_pass_it_in_silence():
    rooms = "".join(
        f":: {n}\n[[{n + 1}]] [[Get {n}]]\n:: Get {n}\n@set f{n}\n[[{n + 1}]]\n" for n in range(200)
    )
    maze = story(f":: Start\n[[0]]\n{rooms}:: 200\n[[Won]]")
    assert len(maze.script.passages) == 403
    assert any("too many flags" in warning.message for warning in maze.warnings)


def mangled(rng):
    scraps = [
        "[[",
        "]]",
        "->",
        "|",
        "::",
        "@",
        "@if (",
        ")",
        "\\",
        "{",
        "\n",
        "\0",
        " x99",
        "٣",
        ":",
        ",",
        "*",
    ]
    lines = FIRST_NIGHT.source.splitlines()
    for _ in range(rng.randint(1, 3)):
        at = rng.choice([n for n, line in enumerate(lines) if line[:1] in "@:[" or rng.random() < 0.2])
        cut = rng.randint(0, len(lines[at]))
        edits = [
            "",
            lines[at][:cut],
            rng.choice(lines),
            lines[at][:cut] + rng.choice(scraps) + lines[at][cut:],
        ]
        lines[at] = rng.choice(edits)
    return "\n".join(lines)


def test_a_mangled_story_is_either_faulted_or_plays_to_an_ending():
    rng, played = Random(8), 0
    for _ in range(60):
        text = mangled(rng)
        script, faults = check(text)
        assert fromstring(maps.svg(script)).tag.endswith("svg")
        if not faults:
            tale = new_tale(parse_story(text.encode()), [rng.choice(ready_made(1))])
            assert play_through(tale, rng).ending, text
            played += 1
    assert 6 < played < 54


@pytest.mark.parametrize(
    ("line", "drawn"),
    [
        ("> Dot: Get *that* box.", Panel("speech", (("Get ", 0), ("that", 1), (" box.", 0)), "Dot")),
        ("! BONG", Panel("sound", (Span("BONG", False),))),
        ("? 2 * 3 * 4", Panel("tip", (Span("2 * 3 * 4", False),))),
        (">_<", Panel("caption", (Span(">_<", False),))),
    ],
)
def test_panels(line, drawn):
    assert panel(line) == drawn


def test_the_manuals_examples_work(capsys):
    manual = (Path(__file__).parents[2] / "docs" / "stories.md").read_text("utf-8")
    example = re.search(r"```twee\n(.*?)```", manual, re.DOTALL)[1]
    assert parse_story(example.encode()).name == "The Lighthouse"
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {})
    assert sum(int(line.split()[-1]) for line in capsys.readouterr().out.splitlines()) == 20


def test_the_map_is_an_outline_or_a_picture(cli, tmp_path):
    file, picture = tmp_path / "small.twee", tmp_path / "map.svg"
    file.write_text(
        source(f":: Start\n@feat [[Won]] else [[A & B]]\n:: A & B\n@fight Thug\n{FIGHT}"), "utf-8"
    )
    assert cli.text("story", "map", file).splitlines() == [
        "Start",
        "  feat: Won [ending, won]",
        "  failed: A & B [confrontation]",
        "    won: -> Won",
    ]
    cli.text("story", "map", file, "--svg", picture)
    words = [text.text for text in fromstring(picture.read_text("utf-8")).findall(".//{*}text")]
    assert sorted(words) == ["FIGHT: A & B", "Start", "WON: Won"]


def faults_in(passages):
    return [fault.message for fault in check(source(passages))[1] if not fault.warning]


@pytest.mark.parametrize(
    "passages",
    [
        ":: Start\n  :: WARNING ::\n[[Won]]",
        ":: Look [stylesheet]\n::before { color: red }\n::selection,\na { "
        + "x" * 3000
        + " }\n:: Start\n[[Won]]",
        ":: StoryAuthor\nMe\n:: StorySubtitle\nA tale\n"
        ":: Notes [Twine.private]\n<<x>> [[No]]\n:: Start\n[[Won]]",
        ":: Start\nShe came (note: very late) and left (time: 3 o'clock).\n[[Won]]",
        ":: Start\n[[Door]]\n[[Key]]\n[[Won]]\n:: Key\n@set key\n[[Door]]\n"
        ":: Door\n@if (key) @ending won\n@if (not key) [[Back->Start]]",
    ],
    ids=["indented", "stylesheet", "asides", "brackets", "conditional ending"],
)
def test_what_authors_really_write_is_no_fault(passages):
    assert faults_in(passages) == []


def test_an_indented_warning_is_part_of_its_page():
    assert (
        story(":: Start\nA sign:\n  :: WARNING ::\n[[Won]]").script.passages["Start"].items[1].text
        == ":: WARNING ::"
    )


def test_unclosed_metadata_is_a_warning_that_keeps_the_passage(cli, tmp_path):
    (file := tmp_path / "a.twee").write_text(source(':: Start {"position":"1,2"\nHello\n[[Won]]'))
    assert parse_story(file.read_bytes()).script.passages["Start"].items[0].text == "Hello"
    assert "line 1: The {metadata} of “Start” is not closed" in cli._run(["story", "check", file], 0).err


@pytest.mark.parametrize(
    ("way_out", "why"),
    [("@if (key) [[Beyond]]", "circle if (not key)"), ("@needs (Fly) [[Beyond]]", "without the ability")],
)
def test_a_loop_whose_only_way_out_cannot_be_taken_is_a_fault(way_out, why):
    (fault,) = faults_in(f":: Start\n[[Hall]]\n:: Hall\n[[Start]]\n{way_out}\n:: Beyond\n@set key\n[[Won]]")
    assert "Dead end: every way on from “Hall”" in fault
    assert why in fault


def test_one_misspelt_name_is_one_fault():
    (fault,) = faults_in(f":: Start\n@fight Thgu\n@range 2\n{FIGHT}")
    assert "Did you mean “Thug”" in fault
