"""Rendering a table's templates. Each step redraws several screens, so little is drawn twice."""

from collections.abc import Iterable
from functools import cache, lru_cache

from django.template.loader import get_template
from jinja2 import Template
from markupsafe import Markup

from herotable.tables.seeing.view import Fighter, View
from herotable.tables.seeing.visibility import Dice, Line

ROLLS_IN_VIEW, FACES_IN_VIEW = 4, 20
_INSIDE = Markup("<inside>")


def draw(name: str, /, **given: object) -> Markup:
    return Markup(_template(name).render(given).strip())


piece = lru_cache(maxsize=4096)(draw)
"""For what is small and comes back, such as a button."""

shared = lru_cache(maxsize=128)(draw)
"""For what may be large, and is the same on several screens at once."""


def around(inside: Iterable[str], name: str, /, **given: object) -> Markup:
    """A template that seldom changes, with drawn pieces where it has `inside`."""
    before, after = _frame(name, **given)
    return Markup("\n".join([before, *inside, after]))


@lru_cache(maxsize=1024)
def _frame(name: str, /, **given: object) -> tuple[str, str]:
    before, _, after = str(draw(name, inside=_INSIDE, **given)).partition(_INSIDE)
    return before, after


def colours(fighters: Iterable[Fighter]) -> dict[str, int]:
    return {side: n % 4 for n, side in enumerate(dict.fromkeys(fighter.side for fighter in fighters))}


def joined(pieces: Iterable[Markup]) -> Markup:
    return Markup("\n".join(pieces))


def chart_html(view: View) -> Markup:
    if not (chart := view.chart):
        return Markup()
    names = {fighter.id: fighter.name for fighter in view.fighters}
    rows = [
        piece("chart_row", name=names[id], marks=marks, now=chart.now) for id, marks in chart.rows.items()
    ]
    return around(rows, "chart", columns=chart.columns, now=chart.now)


@lru_cache(maxsize=4096)
def pictures(fighter: Fighter, colour: int) -> tuple[Markup, Markup]:
    """A fighter's token and card."""
    token = piece(
        "token", called=fighter.name, colour=colour, portrait=fighter.portrait, figure=fighter.figure
    )
    return token, draw("card", fighter=fighter, token=token)


@lru_cache(maxsize=128)
def line_html(line: Line) -> Markup:
    rolls = [item for item in line.working if isinstance(item, Dice)]
    working = [
        _roll(item)[1]
        if isinstance(item, Dice)
        else piece("sum", label=item.label, op=item.op, value=item.value)
        for item in line.working
    ]
    thrown = joined([_roll(roll)[0] for roll in rolls[:ROLLS_IN_VIEW]])
    return draw(
        "line", line=line, thrown=thrown, typed=any(roll.typed for roll in rolls), working=joined(working)
    )


@lru_cache(maxsize=128)
def _roll(roll: Dice) -> tuple[Markup, Markup]:
    """As it is shown in a line, and in the line's working."""
    faces = [
        piece("die", face=face, sides=sides) for face, sides in zip(roll.faces, roll.sides, strict=False)
    ]
    first, every = Markup("".join(faces[:FACES_IN_VIEW])), Markup("".join(faces))
    cut = len(faces) > FACES_IN_VIEW
    return draw("thrown", roll=roll, faces=first, cut=cut), draw("roll", roll=roll, faces=every)


@cache
def _template(name: str) -> Template:
    template: Template = get_template(f"table/{name}.html").template  # type: ignore[attr-defined]
    return template
