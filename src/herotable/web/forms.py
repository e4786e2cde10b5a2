"""Forms made from pydantic models, so that a rulebook's sheet and house rules need no page of their own."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from django.http import QueryDict
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from herotable.engine.errors import Malformed
from herotable.engine.models import Model, explain

MAX_ROWS = 5000

M = TypeVar("M", bound=Model)

Kind = Literal["text", "number", "toggle", "pick", "picks", "lines", "numbers", "group", "rows"]


@dataclass(frozen=True)
class Control:
    """One field. Filled in, it has a dotted `name` and a `value`, or else `rows` of other controls."""

    name: str
    label: str
    kind: Kind
    help: str
    folded: bool
    ours: bool
    optional: bool
    default: Any
    choices: Mapping[str, str]
    bounds: Mapping[str, object]
    """As HTML attributes."""
    model: type[Model] | None
    value: Any = None
    rows: tuple[tuple["Control", ...], ...] = ()


def controls(model: type[Model], data: Mapping[str, Any], prefix: str = "") -> tuple[Control, ...]:
    """The form for `model`, holding `data` whether or not it is valid."""
    return tuple(_filled(blank, data.get(blank.name, blank.default), prefix) for blank in _blanks(model))


def read(model: type[Model], posted: QueryDict, prefix: str = "") -> dict[str, Any]:
    """What was typed into the form for `model`, ready for `model.parse`."""
    return dict(_read(model, posted, prefix))


def parse(model: type[M], data: Mapping[str, Any]) -> M:
    """As `model.parse`, but a fault names its field as the form does."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Malformed(explain(error, lambda path: _labels(model, path))) from None


def _labels(model: type[Model] | None, path: Iterable[int | str]) -> Iterator[int | str]:
    for part in path:
        blank = next((blank for blank in _blanks(model) if blank.name == part), None) if model else None
        model = blank.model if blank else model
        yield blank.label if blank else part


def change_rows(data: dict[str, Any], edit: str) -> None:
    """Apply a form's button: `add attacks`, `drop attacks.2`, `open sidekick` or `buy abilities Dodge`."""
    try:
        verb, path, *name = edit.split(" ", 2)
        *parents, last = (int(part) if part.isdecimal() else part for part in path.split("."))
        holder: Any = data
        for part in parents:
            holder = holder[part]
        if verb == "drop":
            del holder[last]
        else:
            holder[last] = {} if verb == "open" else [*holder.get(last, ()), name[0] if name else {}]
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Malformed("The form has changed. Reload the page.") from None


def _filled(blank: Control, value: Any, prefix: str) -> Control:
    name = prefix + blank.name
    rows: tuple[tuple[Control, ...], ...] = ()
    if blank.model and blank.kind == "rows":
        rows = tuple(controls(blank.model, row, f"{name}.{n}.") for n, row in enumerate(value or ()))
    elif blank.model and (value is not None or not blank.optional):
        rows = (controls(blank.model, value or {}, f"{name}."),)
    return replace(blank, name=name, value=value, rows=rows)


def _read(model: type[Model], posted: QueryDict, prefix: str) -> Iterator[tuple[str, Any]]:
    for blank in _blanks(model):
        name = prefix + blank.name
        if name not in posted:
            continue
        text = str(posted[name]).strip()
        if blank.model and blank.kind == "rows":
            count = min(int(text), MAX_ROWS, len(posted)) if re.fullmatch("[0-9]{1,6}", text) else 0
            yield blank.name, [read(blank.model, posted, f"{name}.{n}.") for n in range(count)]
        elif blank.model:
            yield blank.name, read(blank.model, posted, f"{name}.")
        elif blank.kind in ("lines", "picks"):
            lines = (line.strip() for given in posted.getlist(name) for line in given.splitlines())
            yield blank.name, list(filter(None, lines))
        elif blank.kind == "numbers":
            yield blank.name, re.findall(r"[^\s,;]+", text)
        elif text or blank.optional or blank.kind == "text":
            yield blank.name, text or (None if blank.optional else "")


@cache
def _blanks(model: type[Model]) -> tuple[Control, ...]:
    return tuple(_blank(name, field) for name, field in model.model_fields.items())


def _blank(name: str, field: FieldInfo) -> Control:
    kind, optional = _bare(field.annotation)
    listed = get_origin(kind) is tuple
    if listed:
        kind, _ = _bare(get_args(kind)[0])
    model = kind if isinstance(kind, type) and issubclass(kind, Model) else None
    extra: Mapping[str, Any] = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
    choices = {str(choice): _worded(str(choice)) for choice in get_args(kind)} | extra.get("labels", {})
    if kind is bool and optional:
        choices = {"true": "Yes", "false": "No"}
    default = None if field.is_required() else field.get_default(call_default_factory=True)
    return Control(
        name=name,
        label=field.title or _worded(name),
        kind=_kind(kind, listed, bool(model), bool(choices)),
        help=field.description or "",
        folded=bool(extra.get("folded")),
        ours=bool(extra.get("ours")),
        optional=optional,
        default=default.model_dump(mode="json") if isinstance(default, Model) else default,
        choices=choices,
        bounds=_bounds(field) | ({"step": "any"} if kind is float else {}),
        model=model,
    )


def _kind(kind: Any, listed: bool, nested: bool, chosen: bool) -> Kind:
    if nested:
        return "rows" if listed else "group"
    if chosen:
        return "picks" if listed else "pick"
    if kind in (int, float):
        return "numbers" if listed else "number"
    if kind is str:
        return "lines" if listed else "text"
    if kind is bool:
        return "toggle"
    raise TypeError(f"No form control holds a {kind}.")


def _bare(annotation: Any) -> tuple[Any, bool]:
    """A type without its `Annotated` and `| None`, and whether it had the second."""
    if get_origin(annotation) is Annotated:
        return _bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return _bare(next(kind for kind in get_args(annotation) if kind is not NoneType))[0], True
    return annotation, False


def _bounds(field: FieldInfo) -> dict[str, object]:
    names = {"ge": "min", "le": "max", "max_length": "maxlength"}
    return {
        html: getattr(m, name) for m in field.metadata for name, html in names.items() if hasattr(m, name)
    }


def _worded(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")
