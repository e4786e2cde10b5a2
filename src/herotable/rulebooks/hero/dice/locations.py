"""Hit locations, placed shots and Great Rolls."""

from collections.abc import Callable
from typing import NamedTuple

from herotable.engine.asking import Ask, Prompt
from herotable.engine.dice.rolls import T, Total, dice
from herotable.engine.errors import Malformed, match_name
from herotable.engine.working import FighterId

LOWEST, HIGHEST = 3, 18


class Location(NamedTuple):
    """A row of the table. N STUN and BODYx are in per cent, to keep the arithmetic whole."""

    name: str
    rolls: range
    stun_x: int
    normal_stun: int
    body_x: int
    ocv: int


LOCATIONS = (
    Location("Head", range(3, 6), 5, 200, 200, -8),
    Location("Hand", range(6, 7), 1, 50, 50, -6),
    Location("Arm", range(7, 9), 2, 50, 50, -5),
    Location("Shoulder", range(9, 10), 3, 100, 100, -5),
    Location("Chest", range(10, 12), 3, 100, 100, -3),
    Location("Stomach", range(12, 13), 4, 150, 100, -7),
    Location("Vitals", range(13, 14), 4, 150, 200, -8),
    Location("Thigh", range(14, 15), 2, 100, 100, -4),
    Location("Leg", range(15, 17), 2, 50, 50, -6),
    Location("Foot", range(17, 19), 1, 50, 50, -8),
)
LOCATION_AT = {roll: location for location in LOCATIONS for roll in location.rolls}


class Aim(NamedTuple):
    """Where an attack is aimed: what that costs, and the location roll that it leaves."""

    label: str
    ocv: int
    roll: Total


ANYWHERE = "roll"
AIMS = {
    ANYWHERE: Aim("Anywhere", 0, Total(dice(3))),
    "head shot": Aim("Head shot", -4, Total(dice(1), 3)),
    "high shot": Aim("High shot", -2, Total(dice(2), 1)),
    "body shot": Aim("Body shot", -1, Total(dice(2), 4)),
    "low shot": Aim("Low shot", -2, Total(dice(2), 7)),
    "leg shot": Aim("Leg shot", -4, Total(dice(1), 12)),
} | {place.name.lower(): Aim(place.name, place.ocv, Total((), place.rolls[0])) for place in LOCATIONS}

GREAT_ROLL = Prompt("great_roll", "Great Roll", "A Great Roll: {0} may move the hit from the {location}.")


def parse_location(text: str) -> Total:
    """The location roll that `roll`, `15`, `leg` or `high shot` stands for."""
    if not text.isdecimal():
        return AIMS[match_name(text, AIMS, "location")].roll
    if len(text) > 2 or int(text) not in LOCATION_AT:
        raise Malformed(f"A location is from {LOWEST} to {HIGHEST}, not {text[:20]}.")
    return Total((), int(text))


def locate(roll: Total, then: Callable[[int], T], ask: Ask, by: FighterId, great_roll: int = 0) -> T:
    """Find where a hit lands, and give `then` of that number on the table."""

    def landing(total: int) -> T:
        number = min(total, HIGHEST)
        ask.announce("It lands on the {location}.", by, location=LOCATION_AT[number].name)
        return then(number)

    if great_roll and roll.dice:
        return landing(_moved(min(ask.roll(roll, "Location", by), HIGHEST), great_roll, ask, by))
    return ask.roll_into(roll, landing, "Location", by)


def _moved(rolled: int, reach: int, ask: Ask, by: FighterId) -> int:
    near = sorted((n for n in LOCATION_AT if abs(n - rolled) <= reach), key=lambda n: abs(n - rolled))
    numbers: dict[Location, int] = {}
    for number in near:
        numbers.setdefault(LOCATION_AT[number], number)
    options = {place.name.lower(): place.name for place in numbers}
    best = max(numbers, key=lambda place: (place.stun_x, place.body_x))
    chosen = ask.choose(GREAT_ROLL, by, options, location=LOCATION_AT[rolled].name, best=best.name.lower())
    return next(number for place, number in numbers.items() if place.name.lower() == chosen)
