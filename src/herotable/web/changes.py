"""What has changed on a screen since it was last told."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from herotable.tables.errors import Forbidden
from herotable.web.access import SeatHolder

Picture = Callable[[], Mapping[str, object]]
"""What a seat sees, in named parts."""


@dataclass
class Changes:
    holder: SeatHolder
    picture: Picture
    sent: Mapping[str, object] = field(default_factory=dict)

    def take(self) -> Mapping[str, object] | None:
        """The parts that differ from those last taken. None if the seat is gone."""
        try:
            if not self.holder.still_seated:
                return None
            before, self.sent = self.sent, self.picture()
        except Forbidden:
            return None
        return {name: part for name, part in self.sent.items() if name not in before or before[name] != part}
