"""Who acts when: the order of play and the speed chart.

Everyone sees both, so a fighter's entries depend on nothing but that fighter and the clock.
"""

from typing import NamedTuple

from herotable.engine.game.display import Board, Chart
from herotable.engine.working import Told
from herotable.rulebooks.hero.fight.phases import upcoming, yet_to_act
from herotable.rulebooks.hero.fight.speed import OPENING, PHASES, SEGMENTS, next_phase, segment_of, turn_of
from herotable.rulebooks.hero.fight.state import Fight, Fighter

PHASE, NOW, HELD, LOST, HAYMAKER = "●", "▶", "H", "✕", "!"
"""The marks of the speed chart."""


class Place(NamedTuple):
    """A place in the order of play. Places sort as they come, and DEX settles the rest."""

    tier: int
    time: int
    last: bool
    heading: str


HOLDING, IDLE, OUT = (Place(n, 0, False, text) for n, text in enumerate(("Holding", "No Phases", "Out"), 1))


def board(fight: Fight) -> Board:
    time = fight.time or OPENING
    by_dex = [*map(fight.fighter, fight.order)] or sorted(fight.fighters, key=lambda f: -f.initiative)
    chart = Chart(
        tuple(str(segment) for segment in PHASES[SEGMENTS]),
        segment_of(time) - 1,
        {fighter.id: _row(fight, fighter, time) for fighter in by_dex},
    )
    clock = f"Turn {turn_of(time)}, Segment {segment_of(time)}" if fight.time else "Between fights"
    if not fight.under_way:
        return Board(clock, tuple(chart.rows), chart=chart)
    places = {fighter.id: _place(fight, fighter) for fighter in by_dex}
    notice = Told("Last chance for {0} to use the held Phase.", (fight.acting,))
    return Board(
        clock,
        tuple(sorted(places, key=lambda fighter: (fighter != fight.acting, places[fighter]))),
        (notice,) if fight.last_call else (),
        chart,
        when={fighter: place.heading for fighter, place in places.items()},
        ready=tuple(fighter for fighter, place in places.items() if place is HOLDING),
    )


def _place(fight: Fight, fighter: Fighter) -> Place:
    if not fighter.standing:
        return OUT
    if fighter.halves:
        return _at(fight, fight.time) if fighter.id == fight.acting else HOLDING
    if fighter.windup:
        return _at(fight, fighter.windup.lands)._replace(last=True)
    return _at(fight, _phases_ahead(fight, fighter)[-1]) if fighter.speed or fighter.next_speed else IDLE


def _at(fight: Fight, time: int) -> Place:
    turn = f"Turn {turn_of(time)}, " if time >= fight.time + SEGMENTS else ""
    return Place(0, time, False, f"{turn}Seg. {segment_of(time)}")


def _still_to_come(fight: Fight, fighter: Fighter) -> int:
    """The first Segment whose Phase, if the fighter has one then, has not come up yet."""
    return fight.time + (not yet_to_act(fight, fighter))


def _phases_ahead(fight: Fight, fighter: Fighter) -> list[int]:
    """The times of the Phases that are already lost, and then of the first that can be used."""
    time = max(_still_to_come(fight, fighter), fighter.resumes)
    spent = fighter.borrowed or fighter.acted_at == next_phase(fighter.speed, time)
    times = []
    for _ in range(spent + fighter.stunned + 1):
        times.append(upcoming(fight, fighter, time))
        time = times[-1] + 1
    return times


def _row(fight: Fight, fighter: Fighter, time: int) -> tuple[str, ...]:
    """This Turn's Phases, and what has become of them."""
    if fighter.dead or fighter.withdrawn:
        return ("",) * SEGMENTS
    first = time - segment_of(time) + 1
    marks = {first + segment - 1: PHASE for segment in PHASES[fighter.speed]}
    coming, lost = _still_to_come(fight, fighter), _phases_ahead(fight, fighter)[:-1]
    for at in marks:
        if at in (*fighter.lost_phases, *lost) or (
            coming <= at and (at < fighter.resumes or fighter.knocked_out)
        ):
            marks[at] = LOST
    if fighter.windup:
        marks[fighter.windup.lands] = HAYMAKER
    if fighter.halves:
        marks[time] = NOW if fight.acting == fighter.id else HELD
    return tuple(marks.get(at, "") for at in range(first, first + SEGMENTS))
