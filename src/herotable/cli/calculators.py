"""A command for each calculator that a game declares: `herotable hero damage 8d6 --odds`."""

import json
from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, get_args, get_origin

import typer
from pydantic.fields import FieldInfo

from herotable.cli import flags
from herotable.cli.output import say, say_json, say_table, working_line
from herotable.engine import registry
from herotable.engine.calculators import Calculator, Odds, Reading
from herotable.engine.errors import Malformed
from herotable.engine.notation import parse_faces


def app_for(group: str) -> typer.Typer:
    found = registry.calculators(group)
    app = typer.Typer(help=found.title, no_args_is_help=True, add_completion=False)
    for calculator in found.members:
        app.command(calculator.command, help=calculator.__doc__)(_command(calculator))
    return app


def _command(kind: type[Calculator]) -> Callable[..., None]:
    def command(
        *,
        rolls: Annotated[str | None, typer.Option(help="Use these faces, in order: 6,6,3 or B,W.")] = None,
        seed: flags.Seed = None,
        odds: Annotated[bool, typer.Option("--odds", help="Roll nothing; give exact odds.")] = False,
        preset: flags.Preset = None,
        rule: flags.Rule = None,
        as_json: flags.Json = False,
        **inputs: Any,
    ) -> None:
        calculator = kind.parse({name: value for name, value in inputs.items() if value is not None})
        rules = flags.house_rules(kind.rules_type, preset, rule)
        if odds and rolls is not None:
            raise Malformed("--odds rolls nothing, so it takes no --rolls.")
        if odds:
            _say_odds(calculator.odds(rules), as_json)
            return
        ran = calculator.roll(rules, faces=None if rolls is None else parse_faces(rolls), seed=seed)
        if as_json:
            say_json(ran.result)
            return
        for item in ran.working:
            say(working_line(item))
        say(", ".join(f"{_titled(name)}: {_spoken(value)}" for name, value in ran.result.items()))

    own = [_parameter(name, field, name in kind.positional) for name, field in kind.model_fields.items()]
    shared = [
        parameter
        for parameter in signature(command).parameters.values()
        if parameter.name != "inputs" and (parameter.name != "preset" or kind.rules_type.presets)
    ]
    command.__signature__ = Signature([*own, *shared])  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in [*own, *shared]}
    return command


def _parameter(name: str, field: FieldInfo, positional: bool) -> Parameter:
    """Typer only gathers the words. The calculator's model reads them, as it does the lab's forms."""
    shown = "" if field.is_required() or field.default in (None, False, ()) else str(field.default)
    about: dict[str, Any] = {"help": field.description or field.title, "show_default": shown or False}
    flag = f"--{name.replace('_', '-')}"
    kind: Any = list[str] | None if get_origin(field.annotation) is tuple else str | None
    if field.annotation is bool:
        kind = bool | None
    elif int in (field.annotation, *get_args(field.annotation)) and not positional:
        about["metavar"] = "N"
    info = typer.Argument(**about) if positional else typer.Option(flag, **about)
    default = Parameter.empty if field.is_required() else None
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, info])


def _say_odds(odds: Odds, as_json: bool) -> None:
    if as_json:
        spelled = {
            name: {v if isinstance(v, str) else json.dumps(v): str(chance) for v, chance in values.items()}
            for name, values in odds.chances.items()
        }
        say_json({**odds.certain, "odds": spelled})
        return
    for name, value in odds.certain.items():
        say(f"{_titled(name)}: {_spoken(value)}")
    for name, values in odds.chances.items():
        say(_titled(name))
        say_table((_spoken(value), f"{float(chance):7.2%}", chance) for value, chance in values.items())


def _titled(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _spoken(value: Reading) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
