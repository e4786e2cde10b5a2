"""The scene's regions of a seat's screen."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.template.loader import render_to_string
from markupsafe import Markup

from herotable.tables.seeing.projection import Projection
from herotable.web.stories import comic
from herotable.web.table.drawing import colours


def has_the_stage(sees: Projection) -> bool:
    """A fight, a map and a comic each keep it for themselves."""
    view = sees.glance
    is_a_comic = view.scene or view.rulebook == "story" or comic.solo_hero(sees.moment)
    return (view.over or not view.begun) and not (sees.on_a_map or is_a_comic)


def rolling_context(sees: Projection) -> dict[str, Any]:
    """For `scene/rolling.html`: what the GM can ask for, or a player can roll."""
    view, scenes = sees.glance, sees.scenes
    mine = [fighter for fighter in view.fighters if fighter.yours]
    party = [f for f in view.fighters if (casting := sees.casting(f.id)) and casting.party]
    if view.you.role != "gm":
        return {"party": party, "own": [(fighter, scenes.checks(fighter.id)) for fighter in mine]}
    return {"party": party, "checks": scenes.askable(), "terms": scenes.terms()}


def regions(sees: Projection, staged: bool, tokens: Mapping[str, Markup]) -> Iterator[tuple[str, str]]:
    view = sees.glance
    seated = staged and view.you.role != "spectator"
    wanted = {"setting": staged, "rolls": view.rolls, "rolling": seated, "shown": view.held_up}
    for name in filter(wanted.get, wanted):
        context = {
            "view": view,
            "gm": view.you.role == "gm",
            "tokens": tokens,
            "colours": colours(view.fighters),
            "staged": staged,
            "has_map": bool(sees.book.map_rules),
            "has_points": bool(sees.book.builder),
            **(rolling_context(sees) if name == "rolling" else {}),
        }
        yield name, Markup(render_to_string(f"scene/{name}.html", context).strip())
