"""Many hexes in little space. A Darkness can cover 46,000, and is stored with every step."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated

from pydantic import Field

from herotable.engine.map.hexes import Hex
from herotable.engine.map.terrain import MAX_METRES
from herotable.engine.models import Model

Place = Annotated[int, Field(ge=-MAX_METRES, le=MAX_METRES)]


class Region(Model):
    """A collection of hexes."""

    runs: tuple[tuple[Place, Place, Place], ...]
    """Each is a row's `r`, and the first and last `q` of some hexes side by side in it."""

    @classmethod
    def of(cls, hexes: Iterable[Hex]) -> "Region":
        runs: list[tuple[int, int, int]] = []
        for r, q in sorted({(r, q) for q, r in hexes}):
            goes_on = runs and runs[-1][0] == r and runs[-1][2] == q - 1
            runs.append((r, runs.pop()[1] if goes_on else q, q))
        return cls(runs=tuple(runs))

    @cached_property
    def _rows(self) -> dict[int, list[range]]:
        rows: dict[int, list[range]] = {}
        for r, first, last in self.runs:
            rows.setdefault(r, []).append(range(first, last + 1))
        return rows

    def __contains__(self, place: Hex) -> bool:
        return any(place.q in run for run in self._rows.get(place.r, ()))

    def __iter__(self) -> Iterator[Hex]:  # type: ignore[override]
        return (Hex(q, r) for r, first, last in self.runs for q in range(first, last + 1))

    def __len__(self) -> int:
        return sum(last + 1 - first for _, first, last in self.runs)
