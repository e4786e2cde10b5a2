"""Rendering a table's templates. Each step redraws several screens, so little is drawn twice."""

from collections.abc import Iterable
from functools import cache, lru_cache

from django.template.loader import get_template
from jinja2 import Template
from markupsafe import Markup

from herotable.tables.seeing.view import Fighter
from herotable.tables.seeing.visibility import Line


def draw(name: str, /, **given: object) -> Markup:
    return Markup(_template(name).render(given).strip())


piece = lru_cache(maxsize=4096)(draw)
"""For what is small and comes back, such as a button."""

shared = lru_cache(maxsize=128)(draw)
"""For what may be large, and is the same on several screens at once."""


def colours(fighters: Iterable[Fighter]) -> dict[str, int]:
    return {side: n % 4 for n, side in enumerate(dict.fromkeys(fighter.side for fighter in fighters))}


def line_html(line: Line) -> Markup:
    return shared("line", line=line)


@cache
def _template(name: str) -> Template:
    template: Template = get_template(f"table/{name}.html").template  # type: ignore[attr-defined]
    return template
