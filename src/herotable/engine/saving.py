"""Fights and working as plain JSON values, and back."""

from collections.abc import Callable, Mapping, MutableMapping
from enum import Enum
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from herotable.engine.errors import Malformed
from herotable.engine.models import Model, Sheet, explain

K = TypeVar("K")
Shelf = Callable[[type[Sheet], str], Sheet]
"""Finds a stored sheet by its class and digest."""
_PLAIN = frozenset({str, int, bool, float, type(None)})


def dump(value: Any, shelf: MutableMapping[str, Sheet] | None = None) -> Any:
    """Named tuples become objects. Sheets go on the `shelf`, if given, leaving only their digests."""
    if type(value) in _PLAIN:
        return value
    if type(value) is tuple:
        return [part if type(part) in _PLAIN else dump(part, shelf) for part in value]
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        parts = zip(value._fields, value, strict=True)
        return {name: part if type(part) in _PLAIN else dump(part, shelf) for name, part in parts}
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
        return {key: dump(part, shelf) for key, part in value.items()}
    return [dump(part, shelf) for part in (sorted(value) if isinstance(value, frozenset) else value)]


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
