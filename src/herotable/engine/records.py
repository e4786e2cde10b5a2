"""Named tuples that are quick to read and to copy, for what a simulation handles at every step.

Python looks a tuple's field up by name each time, but goes straight to a slot. So `@record` moves the fields
into a msgspec struct. To mypy and to pydantic it stays the named tuple that it was written as.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, astuple, force_setattr, replace
from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

T = TypeVar("T")
_IN_EVERY_TUPLE = vars(NamedTuple("Empty", [])).keys() - {"__doc__", "__module__", "_fields"}


class _Record(Struct, frozen=True, order=True, cache_hash=True):
    _replace = Struct.__replace__

    def _asdict(self) -> dict[str, Any]:
        return asdict(self)

    def __iter__(self) -> Iterator[Any]:
        return iter(astuple(self))

    def __getitem__(self, place: int | slice) -> Any:
        return astuple(self)[place]


def record(written: type[T], derived_from: frozenset[str] = frozenset()) -> type[T]:
    """It does all that the named tuple does, but that it equals only its own kind."""
    source: Any = written

    def read_as_written(cls: Any, _: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(
            lambda read: cls(*read), handler.generate_schema(written)
        )

    def sharing_derived(self: Any, **changes: Any) -> Any:
        changed = replace(self, **changes)
        if derived_from.isdisjoint(changes):
            force_setattr(changed, "__dict__", self.__dict__)
        return changed

    left_out = {*_IN_EVERY_TUPLE, *source._fields}
    body = {name: value for name, value in vars(written).items() if name not in left_out}
    body |= source._field_defaults | {
        "__annotations__": dict.fromkeys(source._fields, Any),
        "__get_pydantic_core_schema__": classmethod(read_as_written),
    }
    if derived_from:
        body["_replace"] = sharing_derived
    # With no `__dict__` it is part of no cycle, so the collector need not track it.
    make: Any = type(Struct)
    made: type[T] = make(written.__name__, (_Record,), body, dict=bool(derived_from), gc=bool(derived_from))
    return made


def deriving(*fields: str) -> Callable[[type[T]], type[T]]:
    """A record whose `derived` properties read only these fields, and so outlast a change to any other."""
    return partial(record, derived_from=frozenset(fields))


def knowing(old: Any, known: dict[str, Any], **changes: Any) -> Any:
    """A changed record, for a caller who can tell which derived values still hold."""
    changed = replace(old, **changes)
    force_setattr(changed, "__dict__", known)
    return changed


if TYPE_CHECKING:
    derived = cached_property
else:

    class derived(cached_property):
        """Without the lock that Python 3.11's takes, which costs more than most of the work."""

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__[self.attrname] = self.func(instance)
            return value
