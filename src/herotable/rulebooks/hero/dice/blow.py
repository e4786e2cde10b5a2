"""What goes into a damage roll, and what comes out of it."""

from typing import NamedTuple

from herotable.engine.records import record
from herotable.rulebooks.hero.dice.notation import Dice


@record
class Blow(NamedTuple):
    """What an attack brings to the damage roll."""

    dice: Dice
    killing: bool = False
    armor_piercing: bool = False
    penetrating: bool = False
    stun_multiplier: int = 0
    stun_only: bool = False
    pulled: bool = False
    average: bool = False
    standard: bool = False
    on_area: bool = False
    """Its working must not betray how many were caught, since some may be hidden."""


class Taken(NamedTuple):
    stun: int
    body: int


def stuns(stun_taken: int, con: int) -> bool:
    return stun_taken > con
