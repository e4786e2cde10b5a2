"""Every module of this package, with the sheet entries and the `KINDS` of move that it defines."""

from importlib import import_module
from pkgutil import walk_packages

from herotable.rulebooks.hero import powers
from herotable.rulebooks.hero.character.powers import PowerEntry
from herotable.rulebooks.hero.fight.state import Kind

_MODULES = [
    import_module(found.name)
    for found in walk_packages(powers.__path__, f"{powers.__name__}.")
    if found.name != __name__
]

ENTRIES: dict[str, type[PowerEntry]] = {
    entry.model_fields["kind"].default: entry
    for module in _MODULES
    for entry in vars(module).values()
    if isinstance(entry, type)
    and issubclass(entry, PowerEntry)
    and not entry.model_fields["kind"].is_required()
}
ENTRIES = dict(sorted(ENTRIES.items()))

KINDS: dict[str, Kind] = {
    name: kind for module in _MODULES for name, kind in vars(module).get("KINDS", {}).items()
}
