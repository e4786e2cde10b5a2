"""The computer takes many turns in one step. The TV shows them one at a time, at a pace that can be watched.

Nobody waits for it: as soon as play moves on, it skips to the present.
"""

import time
from collections.abc import Iterator

from herotable.tables.seeing.projection import Projection
from herotable.web.access import SeatHolder

BLOW_SECONDS = 2.0
OTHER_SECONDS = 0.8


class Pace:
    def __init__(self, holder: SeatHolder) -> None:
        self._holder = holder
        self._present: Projection | None = None
        self._shown: Projection | None = None
        self._to_come: Iterator[Projection] = iter(())
        self._until: float | None = None

    def sees(self) -> Projection:
        """What to show now."""
        before, present = self._present, self._holder.sees
        self._present = present
        if before and _play(before) != _play(present):
            moments = self._holder.table.lead_up(present.moment)
            self._to_come, self._until = (Projection(moment, present.seat.id) for moment in moments), None
        if not self._shown or not self.seconds_left():
            self._shown = self._next(present)
        return self._shown

    def seconds_left(self) -> float | None:
        """Until there is something else to show, if there will be."""
        return None if self._until is None else max(0, self._until - time.monotonic())

    def _next(self, present: Projection) -> Projection:
        # A turn of which this seat is told nothing takes no time, or the pause would betray it.
        told = self._shown.glance.log if self._shown else ()
        frame = next((frame for frame in self._to_come if frame.glance.log != told), None)
        if not frame or frame.glance.log == present.glance.log:
            self._to_come, self._until = iter(()), None
            return present
        is_blow = any(line.rows for line in frame.glance.log[:1])
        self._until = time.monotonic() + (BLOW_SECONDS if is_blow else OTHER_SECONDS)
        return frame


def _play(sees: Projection) -> object:
    """Only what this seat sees can cut the showing short, so that doing so tells it nothing."""
    return sees.step, sees.fighters
