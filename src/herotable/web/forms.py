"""Forms made from pydantic models, so that a rulebook's sheet and house rules need no page of their own."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from django.http import QueryDict
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from herotable.engine.errors import Malformed
from herotable.engine.models import Model, explain

MAX_ROWS = 5000

M = TypeVar("M", bound=Model)

Kind = Literal["text", "number", "toggle", "pick", "picks", "lines", "numbers", "group", "rows", "tag"]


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
    models: Mapping[str, type[Model]]
    """What its rows are made from. Where there are several kinds of row, each is under its tag's value."""
    tag: str
    """The field that tells the kinds of row apart, if there are several."""
    suggests: str = ""
    """Which of the sheet's `suggestions` it offers."""
    value: Any = None
    rows: tuple[tuple["Control", ...], ...] = ()

    @property
    def changed(self) -> bool:
        """Whether it holds anything but what it starts with."""
        if self.kind in ("group", "rows"):
            return any(control.changed for row in self.rows for control in row)
        return self.value not in (None, "", [], ()) and str(self.value).lower() != str(self.default).lower()

    @property
    def gist(self) -> str:
        """Its value in a few words, or nothing if that is not worth a glance."""
        text = str(self.value)
        if self.kind == "tag":
            return self.choices.get(text, text)
        telling = self.changed or (self.kind == "text" and self.value and not self.folded)
        if not telling or text.lower() in ("false", "0", "0.0"):
            return ""
        if self.kind == "group":
            return " · ".join(gist for row in self.rows for control in row if (gist := control.gist))
        if self.kind == "rows":
            return f"{self.label} ({len(self.rows)})"
        if text.lower() == "true":
            return self.label
        if isinstance(self.value, list | tuple):
            return ", ".join(self.choices.get(str(part), str(part)) for part in self.value)
        if self.kind == "text" and (self.label == "Name" or not self.folded):
            return text
        return f"{self.label}{'' if self.kind == 'number' else ':'} {self.choices.get(text, text)}"

    def model_for(self, tag: object) -> type[Model]:
        """A row with an unknown tag is shown as the first kind, and refused when the form is read."""
        return self.models.get(str(tag)) or next(iter(self.models.values()))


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
    parent = None
    for part in path:
        if parent and parent.tag and part in parent.models:  # Pydantic names the kind of row here.
            model, parent = parent.model_for(part), None
            continue
        blank = next((blank for blank in _blanks(model) if blank.name == part), None) if model else None
        if blank:
            model, parent = blank.model_for("") if blank.models else None, blank
        yield blank.label if blank else part


def change_rows(data: dict[str, Any], edit: str) -> None:
    """Apply a form's button: `add attacks`, `drop attacks.2`, `open sidekick` or `buy abilities Dodge`.

    In a list of several kinds, the row's tag follows: `add powers kind=flash`.
    """
    try:
        verb, path, *name = edit.split(" ", 2)
        *parents, last = (int(part) if part.isdecimal() else part for part in path.split("."))
        holder: Any = data
        for part in parents:
            holder = holder[part]
        if verb == "drop":
            del holder[last]
        elif verb == "open":
            holder[last] = {}
        else:
            row = name[0] if verb == "buy" else dict(tag.split("=", 1) for tag in name)
            holder[last] = [*holder.get(last, ()), row]
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Malformed("The form has changed. Reload the page.") from None


def _filled(blank: Control, value: Any, prefix: str) -> Control:
    name = prefix + blank.name
    rows: tuple[tuple[Control, ...], ...] = ()
    if blank.kind == "rows":
        rows = tuple(_row(blank, row, f"{name}.{n}.") for n, row in enumerate(value or ()))
    elif blank.models and (value is not None or not blank.optional):
        rows = (_row(blank, value or {}, f"{name}."),)
    return replace(blank, name=name, value=value, rows=rows)


def _row(blank: Control, data: Mapping[str, Any], prefix: str) -> tuple[Control, ...]:
    row = controls(blank.model_for(data.get(blank.tag)), data, prefix)
    return tuple(
        replace(c, kind="tag", folded=False, choices=blank.choices) if c.name == prefix + blank.tag else c
        for c in row
    )


def _read_row(blank: Control, posted: QueryDict, prefix: str) -> dict[str, Any]:
    return read(blank.model_for(posted.get(prefix + blank.tag)), posted, prefix)


def _read(model: type[Model], posted: QueryDict, prefix: str) -> Iterator[tuple[str, Any]]:
    for blank in _blanks(model):
        name = prefix + blank.name
        if name not in posted:
            continue
        text = str(posted[name]).strip()
        if blank.kind == "rows":
            count = min(int(text), MAX_ROWS, len(posted)) if re.fullmatch("[0-9]{1,6}", text) else 0
            yield blank.name, [_read_row(blank, posted, f"{name}.{n}.") for n in range(count)]
        elif blank.models:
            yield blank.name, _read_row(blank, posted, f"{name}.")
        elif blank.kind in ("lines", "picks"):
            lines = (line.strip() for given in posted.getlist(name) for line in given.splitlines())
            yield blank.name, list(filter(None, lines))
        elif blank.kind == "numbers":
            yield blank.name, re.findall(r"[^\s,;]+", text)
        elif text or blank.optional or blank.kind == "text":
            yield blank.name, text or (None if blank.optional else "")


@cache
def _blanks(model: type[Model]) -> tuple[Control, ...]:
    return tuple(
        _blank(name, field) for name, field in model.model_fields.items() if not _extra(field).get("hidden")
    )


def _extra(field: FieldInfo) -> Mapping[str, Any]:
    return field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}


def _blank(name: str, field: FieldInfo) -> Control:
    kind, optional = _bare(field.annotation)
    listed = get_origin(kind) is tuple
    if listed:
        kind, _ = _bare(get_args(kind)[0])
    tag, models = _models(kind)
    extra = _extra(field)
    choices = {str(choice): _worded(str(choice)) for choice in get_args(kind)} | extra.get("labels", {})
    if tag:
        choices = {value: m.model_config.get("title") or _worded(value) for value, m in models.items()}
    if kind is bool and optional:
        choices = {"true": "Yes", "false": "No"}
    default = None if field.is_required() else field.get_default(call_default_factory=True)
    return Control(
        name=name,
        label=field.title or _worded(name),
        kind=_kind(kind, listed, bool(models or tag), bool(choices)),
        help=field.description or "",
        folded=bool(extra.get("folded")),
        ours=bool(extra.get("ours")),
        optional=optional,
        suggests=extra.get("suggests", ""),
        default=default.model_dump(mode="json") if isinstance(default, Model) else default,
        choices=choices,
        bounds=_bounds(field) | ({"step": "any"} if kind is float else {}),
        models=models,
        tag=tag,
    )


def _models(kind: Any) -> tuple[str, dict[str, type[Model]]]:
    """A nested model under "", or the members of a union by the `Literal` field that tells them apart.

    A model that lists its `kinds()` stands for the union of those, told apart by `kind`.
    """
    if isinstance(kind, type) and issubclass(kind, Model):
        kinds = getattr(kind, "kinds", None)
        return ("kind", dict(kinds())) if kinds else ("", {"": kind})
    if get_origin(kind) not in (Union, UnionType):
        return "", {}
    members = get_args(kind)
    for name in members[0].model_fields:
        types = [m.model_fields[name].annotation if name in m.model_fields else None for m in members]
        if all(get_origin(t) is Literal for t in types) and len(set(types)) == len(members):
            return name, {str(value): m for m, t in zip(members, types, strict=True) for value in get_args(t)}
    raise TypeError(f"No Literal field tells the members of {kind} apart.")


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
        members = [_bare(kind)[0] for kind in get_args(annotation) if kind is not NoneType]
        return reduce(or_, members), NoneType in get_args(annotation)
    return annotation, False


def _bounds(field: FieldInfo) -> dict[str, object]:
    names = {"ge": "min", "le": "max", "max_length": "maxlength"}
    return {
        html: getattr(m, name) for m in field.metadata for name, html in names.items() if hasattr(m, name)
    }


def _worded(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")
