"""Fights and working as plain JSON values, and back."""

import json
from collections.abc import Callable, Mapping, MutableMapping
from enum import Enum
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from herotable.engine.errors import Malformed
from herotable.engine.models import Model, Sheet, explain

K = TypeVar("K")
Shelf = Callable[[type[Sheet], str], Sheet]
"""Finds a stored sheet by its class and digest."""
_PLAIN = frozenset({str, int, bool, float, type(None)})


def dump(value: Any, shelf: MutableMapping[str, Sheet] | None = None) -> Any:
    """Named tuples become objects. Sheets go on the `shelf`, if given, leaving only their digests."""
    kind = type(value)
    if kind in _PLAIN:
        return value
    if kind is tuple or kind is frozenset:
        parts = sorted(value) if kind is frozenset else value
        return [part if type(part) in _PLAIN else dump(part, shelf) for part in parts] if value else []
    if kind is dict or (isinstance(value, tuple) and hasattr(value, "_fields")):
        named = value.items() if kind is dict else zip(value._fields, value, strict=True)
        return {name: part if type(part) in _PLAIN else dump(part, shelf) for name, part in named}
    if hasattr(value, "_asdict"):
        return dump(value._asdict(), shelf)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Sheet) and shelf is not None:
        shelf[value.digest] = value
        return value.digest
    if isinstance(value, Model):
        return value.model_dump(mode="json")
    if isinstance(value, Mapping):
        return dump(dict(value), shelf)
    return [dump(part, shelf) for part in value]


def encoded(value: Any) -> bytes:
    """JSON values and dataclasses as UTF-8. `json` is several times slower, but takes a lone surrogate."""
    try:
        return to_json(value)
    except PydanticSerializationError:
        return json.dumps(value, default=vars, separators=(",", ":")).encode()


def compact(value: Any) -> str:
    return encoded(value).decode()


def load(kind: type[K], data: Any, shelf: Shelf | None = None) -> K:
    """The value of type `kind` that `dump` turned into `data`."""
    try:
        value: K = _adapter(kind).validate_python(data, context=shelf)  # type: ignore[arg-type]
    except ValidationError as error:
        raise Malformed(explain(error)) from None
    return value


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
