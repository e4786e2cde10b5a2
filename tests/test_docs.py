"""The docs' examples run, their links lead somewhere, and their lists of house rules are current."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import herotable
from herotable import authoring, lab, stories
from scripts import field_tables, option_tables

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/*.md")]


def named(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


@named([page for page in PAGES if ">>> " in page.read_text("utf-8")])
def test_python_examples(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_the_readmes_commands_print_what_it_shows(cli):
    examples = re.findall(
        r"^\$ herotable (.+)\n((?:[^$`].*\n|\n)+)", (ROOT / "README.md").read_text("utf-8"), re.M
    )
    assert examples
    for command, shown in examples:
        assert cli.text(*shlex.split(command)).split() == shown.split()


@named(PAGES)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_lists_of_house_rules_are_current():
    assert [page.name for page, text in option_tables.pages() if page.read_text("utf-8") != text] == []


def test_the_tables_of_fields_are_current():
    assert field_tables.PAGE.read_text("utf-8") == field_tables.text()


def test_the_reference_names_the_whole_python_api():
    modules = (herotable, authoring, lab, stories)
    reference = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for module in modules for name in module.__all__ if f"`{name}" not in reference] == []


@pytest.mark.parametrize("command", ["serve", "hero damage"])
def test_help_shows_switches_as_switches(cli, command):
    said = cli.text(*command.split(), "--help")
    assert ("--help" in said, "<bool>" in said) == (True, False)
