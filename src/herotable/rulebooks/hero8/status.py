"""Whether a fighter is in the confrontation, and a turn that it has been dealt."""

from enum import Enum
from typing import NamedTuple

from herotable.engine.working import FighterId


class Status(Enum):
    PRESENT = "present"
    AWAY = "away"
    GONE = "gone"
    BEATEN = "beaten"
    SURRENDERED = "surrendered"
    FLED = "fled"


STANDING = (Status.PRESENT, Status.AWAY)
DEFEATED = (Status.BEATEN, Status.SURRENDERED)


class Turn(NamedTuple):
    actor: FighterId
    commander: FighterId
    flown: bool = False
    """Whether the fighter has risen or landed in this turn."""
