"""What users write down: sheets and house rules. Both are validated, frozen and quick to hash."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, ClassVar, Literal, Self, get_args, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from herotable.engine.errors import Malformed, match_name

MAX_NAME = 80
MAX_TEXT = 2000


class Model(BaseModel):
    """Keys and `Literal` choices match in any letter case. A field's title and description make its form."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        str_strip_whitespace=True,
        str_max_length=MAX_TEXT,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
    )

    @classmethod
    def parse(cls, data: object) -> Self:
        """Validate `data`, or say which fields are wrong."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise Malformed(explain(error)) from None

    def but(self, **changes: object) -> Self:
        """A validated copy with `changes`. (`model_copy` would keep stale cached properties.)"""
        return self.parse(self._fields() | changes)

    @cached_property
    def digest(self) -> str:
        content = f"{type(self).__qualname__}{self.model_dump_json()}"
        return hashlib.sha256(content.encode()).hexdigest()[:32]

    @cached_property
    def _hash(self) -> int:
        return hash(self.digest)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and self.digest == other.digest

    def __getstate__(self) -> dict[Any, Any]:
        return super().__getstate__() | {"__dict__": self._fields()}

    def _fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in type(self).model_fields}

    @model_validator(mode="before")
    @classmethod
    def _forgive_spelling(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        tidy, choices = {}, _choices(cls)
        for key, value in data.items():
            name = key if key in choices else match_name(str(key), choices, "field")
            if name in tidy:
                raise Malformed(f"“{name}” is given twice.")
            options = choices[name]
            if options and value is not None:
                spelled = str(value)
                tidy[name] = options[spelled if spelled in options else match_name(spelled, options, name)]
            else:
                tidy[name] = value
        return tidy


@cache
def _choices(model: type[Model]) -> dict[str, dict[str, Any]]:
    """Every field of `model`, with its `Literal` choices by spelling."""
    return {
        name: {str(choice): choice for choice in get_args(field.annotation)}
        if get_origin(field.annotation) is Literal
        else {}
        for name, field in model.model_fields.items()
    }


Place = Iterable[int | str]
_PLAINLY = {
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "int_type": "must be a whole number",
    "float_parsing": "must be a number",
    "bool_parsing": "must be true or false",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "string_too_long": "holds at most {max_length} characters",
    "too_long": "holds at most {max_length} entries",
    "too_short": "needs at least {min_length}",
}
"""Pydantic's commonest faults, in plain words."""


def explain(error: ValidationError, named: Callable[[Place], Place] = iter) -> str:
    """The first few faults, each under the name of its field."""
    faults = []
    for fault in error.errors()[:5]:
        place = " ".join(
            str(part + 1) if isinstance(part, int) else part[:60] for part in named(fault["loc"])
        )
        message = re.sub("[Tt]uple", "list", fault["msg"].removeprefix("Value error, ")).rstrip(".")
        if fault["type"] == "missing" or (
            fault["type"] == "string_too_short" and not str(fault["input"]).strip()
        ):
            faults.append(f"{place} is needed")
        elif place and fault["type"] in _PLAINLY:
            faults.append(f"{place}: {_PLAINLY[fault['type']].format(**fault.get('ctx', {}))}")
        else:
            faults.append(f"{place}: {message}" if place else message)
    text = "; ".join(faults)
    return text if text.endswith("?") else f"{text}."


class Sheet(Model):
    """A character, apart from whatever changes during a fight."""

    name: str = Field(min_length=1, max_length=MAX_NAME, title="Name")

    def check_references(self) -> None:
        """Refuse a part that names another which is not there. A stored sheet is never asked."""

    def worked_out(self, field: str) -> int | None:
        """What a number that was left blank comes to, if the sheet can say."""
        return None

    def suggestions(self) -> Mapping[str, Sequence[str]]:
        """The names that a form offers for a text field, under the word that the field `suggests`."""
        return {}

    @classmethod
    def referee_fields(cls) -> list[str]:
        """The fields marked `referee`, such as rewards. At a table, only the GM changes them."""
        return cls.fields_marked("referee")

    def with_referee_fields_of(self, other: Self) -> Self:
        return self.but(**{name: getattr(other, name) for name in self.referee_fields()})

    @classmethod
    def fields_marked(cls, mark: str) -> list[str]:
        extras = {name: field.json_schema_extra for name, field in cls.model_fields.items()}
        return [name for name, extra in extras.items() if isinstance(extra, dict) and extra.get(mark)]

    @model_validator(mode="wrap")
    @classmethod
    def _from_shelf(cls, data: Any, handler: ModelWrapValidatorHandler[Self], info: ValidationInfo) -> Any:
        # A saved fight names its sheets by digest: see `saving`.
        return handler(info.context(cls, data) if isinstance(data, str) and info.context else data)


class HouseRules(Model):
    """A rulebook's options. Each field has a default, a title and a sentence of description."""

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """Named sets of options, such as editions."""

    @classmethod
    def preset(cls, name: str) -> Self:
        return cls.parse(cls.presets[match_name(name, cls.presets, "set of rules")])

    @classmethod
    def choose(cls, preset: str | None = None, changes: Mapping[str, object] | None = None) -> Self:
        """The defaults or a preset, with some options changed."""
        return (cls.preset(preset) if preset else cls()).changed(changes or {})

    def under(self, preset: str) -> Self:
        """These rules moved to another preset. An option on which no preset speaks stays as it is."""
        chosen = self.preset(preset)
        return self.but(
            **{name: getattr(chosen, name) for spoken in self.presets.values() for name in spoken}
        )

    def changed(self, changes: Mapping[str, object]) -> Self:
        """These rules with `changes`, whose names are as people type them."""
        options = type(self).model_fields
        return self.but(**{match_name(name, options, "house rule"): to for name, to in changes.items()})
