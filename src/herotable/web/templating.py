"""The templates' environment."""

import re
import secrets
from collections.abc import Iterable, MutableMapping
from typing import Any
from zlib import crc32

import segno
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from herotable.engine.dice.rolls import Pile
from herotable.engine.game.moves import Value
from herotable.formats import figures
from herotable.stories.panels import panel
from herotable.tables.seeing.view import Option
from herotable.tables.seeing.visibility import Line
from herotable.web.access import is_owner
from herotable.web.table.drawing import piece, shared


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **(d or {})}  # Each rendering copies them, and a ChainMap copies slowly.


def environment(**options: Any) -> Environment:
    options["undefined"] = StrictUndefined
    env = _Environment(**options, trim_blocks=True, lstrip_blocks=True)
    env.filters.update(pile=pile, qr=qr, key=key, panel=panel, remembered=remembered, needs=needs)
    env.filters.update(
        ready_made=figures.ready_made, parts=figures.Figure.parse, blow=blow, by_id=by_id, tuple=tuple
    )
    env.tests.update(owners=is_owner)
    env.globals.update(nonce=secrets.token_hex, wardrobe=figures, piece=piece, shared=shared)
    return env


def pile(value: object) -> Pile | None:
    """The beads that a value such as `9B5W` spells."""
    found = re.fullmatch(r"([0-9]{1,6})B([0-9]{1,6})W", str(value))
    return Pile(int(found[1]), int(found[2])) if found else None


def remembered(option: Option, target: str = "") -> dict[str, Value]:
    """The form fields that make a move as it was last made, against `target` where that matters."""
    carried = {blank.name: blank.default for blank in option.inputs if blank.carried}
    apart = {b.name: b.by_target[target] for b in option.inputs if b.by_target and target in b.by_target}
    return {f"inputs.{name}": value for name, value in (carried | apart).items()}


def needs(option: Option, target: str) -> dict[str, Value]:
    """The form fields that aim a move at `target`, with whatever inputs that takes."""
    return {"targets": target} | {f"inputs.{name}": to for name, to in option.needs.get(target, {}).items()}


def blow(line: Line) -> dict[str, object]:
    """What the map needs to act a line of the log out."""
    return {"actor": line.actor, "rows": [(row.fighter, row.sentences, row.missed) for row in line.rows]}


def by_id(things: Iterable[Any]) -> dict[str, Any]:
    return {thing.id: thing for thing in things}


def qr(url: str) -> str:
    return Markup(segno.make(url, error="m").svg_data_uri(scale=6, border=3, light="white"))


def key(value: object) -> str:
    """A short name by which the page's script knows an element again after an update."""
    return f"k{crc32(repr(value).encode()):x}"
