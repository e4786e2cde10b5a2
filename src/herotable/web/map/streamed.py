"""The map's part of a screen's stream."""

from herotable.engine.saving import compact
from herotable.tables.seeing.map import MapProjection
from herotable.tables.seeing.projection import Projection


def scene_json(sees: Projection, actor: str = "") -> str:
    seen = MapProjection(sees)
    return compact(seen.scene(actor) if seen.exists else None)
