"""The speed chart. Time is counted in Segments from the start of the first Turn."""

from herotable.engine.text import counted

SEGMENTS = 12
OPENING = 12
"""Combat opens on Segment 12 of the first Turn."""
MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
"""A Segment is a second."""
UNITS = {"month": 30 * DAY, "week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "Turn": SEGMENTS}

PHASES = (
    (),
    (7,),
    (6, 12),
    (4, 8, 12),
    (3, 6, 9, 12),
    (3, 5, 8, 10, 12),
    (2, 4, 6, 8, 10, 12),
    (2, 4, 6, 7, 9, 11, 12),
    (2, 3, 5, 6, 8, 9, 11, 12),
    (2, 3, 4, 6, 7, 8, 10, 11, 12),
    (2, 3, 4, 5, 6, 8, 9, 10, 11, 12),
    (2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
    (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
)
"""The Segments in which each SPD has a Phase."""

WAIT = tuple(
    tuple(min(((phase - time) % SEGMENTS for phase in phases), default=SEGMENTS) for time in range(SEGMENTS))
    for phases in PHASES
)
"""`WAIT[speed][time % SEGMENTS]` is how far off a Phase is: 0 if there is one then."""


def roughly(segments: int) -> str:
    """A time in the largest unit that it holds twice."""
    unit = next((unit for unit, size in UNITS.items() if segments >= 2 * size and size >= MINUTE), None)
    return counted(round(segments / UNITS[unit]), unit) if unit else counted(segments, "Segment")


def turn_of(time: int) -> int:
    return (time + SEGMENTS - 1) // SEGMENTS


def segment_of(time: int) -> int:
    return (time - 1) % SEGMENTS + 1


def next_phase(speed: int, time: int) -> int:
    """The first Phase at `time` or later."""
    return time + WAIT[speed][time % SEGMENTS]


def both_acted(old: int, new: int, time: int) -> int:
    """When both SPDs will have had a Phase, counting from `time`."""
    return max(next_phase(speed, time) if speed else time for speed in (old, new))


def shared_segment(old: int, new: int, time: int) -> int:
    """The first Phase that both SPDs have in this Turn. If there is none, the start of the next Turn."""
    next_turn = SEGMENTS * turn_of(time) + 1
    shared = (t for t in range(time, next_turn) if next_phase(old, t) == next_phase(new, t) == t)
    return next(shared, next_turn)
