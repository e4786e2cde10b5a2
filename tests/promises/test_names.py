"""The names in `names.toml` still exist."""

import ast
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
import typer

import herotable
from herotable.cli.main import app
from herotable.rulebooks.hero.character.powers import PowerEntry

PROMISED = tomllib.loads(Path(__file__).with_name("names.toml").read_text("utf-8"))
BLANKS = dict.fromkeys(("Number", "Toggle", "Pick", "Text"), "inputs") | {"Prompt": "prompts"}


def python(module):
    return import_module(module).__all__


def flags(words):
    command = typer.main.get_command(app)
    for word in words.split():
        command = command.get_command(None, word)
    return [spelling for parameter in command.params for spelling in parameter.opts]


def routes(prefix):
    from herotable.web.urls import urlpatterns

    def under(patterns, start):
        for pattern in patterns:
            if hasattr(pattern, "url_patterns"):
                yield from under(pattern.url_patterns, start + str(pattern.pattern))
            else:
                yield start + str(pattern.pattern)

    return [route.removeprefix(prefix) for route in under(urlpatterns, "/") if route.startswith(prefix)]


def fields(schema):
    """The name of every field in a JSON schema, however deep."""
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        yield from fields(list(schema.values()))
    elif isinstance(schema, list):
        for part in schema:
            yield from fields(part)


@cache
def blanks(package):
    """The inputs and prompts that a package declares, as pairs of a kind and a name."""
    return [
        (kind, call.args[0].value)
        for file in Path(import_module(package).__file__).parent.rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text("utf-8")))
        if (kind := BLANKS.get(getattr(getattr(call, "func", None), "id", None)))
        and call.args
        and isinstance(call.args[0], ast.Constant)
    ]


def of_game(key, kind):
    book = herotable.rulebook(key)
    if kind == "moves":
        return [*book.kinds, *book.gm_kinds]
    if kind in ("sheet", "rules"):
        return fields(getattr(book, f"{kind}_type").model_json_schema())
    if kind == "powers":
        return [name.replace(" ", "_") for name in PowerEntry.kinds()]
    if kind == "power_fields":
        return [name for entry in PowerEntry.kinds().values() for name in entry.model_fields]
    return [name for its_kind, name in blanks(f"herotable.rulebooks.{key}") if its_kind == kind]


def existing(section, key):
    find = {"python": python, "commands": flags, "routes": routes}.get(section)
    return set(find(key) if find else of_game(section, key))


@pytest.mark.parametrize("section", PROMISED)
def test_no_promised_name_is_gone(section):
    gone = {key: set(names.split()) - existing(section, key) for key, names in PROMISED[section].items()}
    assert {key: names for key, names in gone.items() if names} == {}
