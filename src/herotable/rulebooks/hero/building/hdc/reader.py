"""A Hero Designer file as a sheet that carries its build."""

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving.items import shorten, tidy
from herotable.rulebooks.hero.building.deriving.sheet import derive
from herotable.rulebooks.hero.building.hdc.document import parse_document
from herotable.rulebooks.hero.building.hdc.importing import build_from
from herotable.rulebooks.hero.character.sheet import Sheet


def read_hdc(data: bytes) -> Sheet:
    """The character in a `.hdc` file. A file that cannot be read raises `Malformed`, with the cause."""
    root = parse_document(data)
    names = (
        tidy(info.get(attribute, ""))
        for info in root.iterfind("CHARACTER_INFO")
        for attribute in ("CHARACTER_NAME", "ALTERNATE_IDENTITIES")
    )
    return derive(build_from(root), name=shorten(next(filter(None, names), "Unnamed character"), MAX_NAME))
