"""What programs may rely on: Python names, commands and routes. Run this module to rewrite the list."""

import inspect
import re
import tempfile
from pathlib import Path

import typer

import herotable
from herotable import authoring, lab, stories
from herotable.cli.main import app
from herotable.engine import registry

MODULES = [herotable, lab, stories, authoring]
PROMISED = re.compile(r"route /(healthz|(s|join)/<token>/|api/v1/.*|lab/(<path:path>/)?|)")
PINNED = Path(__file__).with_name("public_surface.txt")


def signature(function):
    marks = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return ", ".join(
        marks.get(p.kind, "") + p.name + "=" * (p.default is not p.empty)
        for p in inspect.signature(function).parameters.values()
        if p.name not in ("self", "cls")
    )


def python_names():
    for module in MODULES:
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            yield f"{path}({signature(thing)})" if inspect.isfunction(thing) else path
            if inspect.isclass(thing):
                yield from (f"{path}.{member}" for member in members(thing) if is_promised(module, member))


def is_promised(module, member):
    """Of the lab's and the stories' classes, only what the manual describes."""
    manual = (Path(__file__).parents[1] / "docs" / "python.md").read_text("utf-8")
    return module in (herotable, authoring) or re.search(rf"`\.{member.partition('(')[0]}\b", manual)


def members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("herotable")]
    for name in {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}:
        member = getattr(kind, name, None)
        if (
            name == "__init__"
            and any(name in vars(base) for base in own)
            and "Protocol" not in str(kind.__mro__)
        ):
            yield f"{name}({signature(member)})"
        elif not name.startswith(("_", "model_")):
            yield (
                f"{name}({signature(member)})"
                if inspect.isfunction(member) or inspect.ismethod(member)
                else name
            )


def commands(command, path="herotable"):
    for parameter in command.params:
        yield from (f"{path} {spelling}" for spelling in parameter.opts if "completion" not in spelling)
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield f"{path} {name}"
        yield from commands(command.get_command(None, name), f"{path} {name}")


def routes(patterns, prefix="/"):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield f"route {prefix}{pattern.pattern}"


def surface():
    from herotable.web.api import api
    from herotable.web.urls import urlpatterns

    schemas = api.get_openapi_schema()["components"]["schemas"]
    return sorted(
        {
            *python_names(),
            *commands(typer.main.get_command(app)),
            *filter(PROMISED.fullmatch, routes(urlpatterns)),
            *(
                f"json {name}.{field}"
                for name, schema in schemas.items()
                for field in schema.get("properties", ())
            ),
            *(
                f"{book.key} {what} {field}"
                for book in map(registry.rulebook, ("hero8", "hero", "battleaxe", "openhero"))
                for what, model in (("sheet", book.sheet_type), ("rule", book.rules_type))
                for field in model.model_fields
            ),
        }
    )


def test_nothing_public_changes_unnoticed():
    assert surface() == PINNED.read_text("utf-8").splitlines()


if __name__ == "__main__":
    from herotable.tables.database import open_database

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        open_database(Path(data), "herotable.web.settings")
        PINNED.write_text("\n".join(surface()) + "\n", "utf-8")
