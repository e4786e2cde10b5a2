"""Dive For Cover."""

from collections.abc import Callable
from typing import NamedTuple

from herotable.engine.asking import NO, YES, Ask, Prompt
from herotable.engine.map.battlefield import Position
from herotable.engine.map.hexes import HEX, Hex
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.contests import SkillValue
from herotable.rulebooks.hero.fight.grips import letting_go
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Stance
from herotable.rulebooks.hero.ground import trips
from herotable.rulebooks.hero.ground.modes import rates
from herotable.rulebooks.hero.resolution.values import hampered, succeeds, talents

NAME = "Dive For Cover"
DIVE = Prompt(
    "dive",
    NAME,
    "{0} is in the area. Dive {distance} to get clear? It costs {cost}.",
    ((YES, NAME),),
)
FAILED_DIVE_OCV = 2
"""What an attacker gains against someone whose dive has failed."""


class Dive(NamedTuple):
    metres: int
    place: Hex | None = None


def can_dive(fight: Fight, me: Fighter) -> bool:
    stuck = me.prone or hampered(me) == "zero" or lacks(me, "movement")
    return not (stuck or (me.sheet.minor and not fight.rules.mooks_abort) or phases.no_abort(fight, me))


def way_out(fight: Fight, me: Fighter, safe: Callable[[Position], bool], metres: int = HEX) -> Dive | None:
    """The shortest dive to a safe hex, within a half move. With no map, it is one of so many `metres`."""
    field = fight.battlefield
    height = field.position(me.id).height if field else 0
    mode, rate = next(iter(rates(me, height).items()), ("", 0))
    if not field:
        return Dive(metres) if metres <= HEX * trips.steps_in(rate, 1) else None
    ends = trips.Mover(fight, field, me, mode).stops(1) if rate else ()
    return next((Dive(HEX * steps, end) for end, steps in ends if safe(Position(me.id, end, height))), None)


def offer_dive(
    fight: Fight, me: Fighter, way: Dive, hit: Hit, ask: Ask, **facts: object
) -> tuple[Fight, bool]:
    cost, distance = "the held Phase" if me.halves else "the next Phase", fight.rules.written(way.metres)
    options = {NO: "No", YES: f"{NAME} (DEX roll at −{way.metres // HEX})"}
    choice = ask.choose(
        DIVE, me.id, options, hit.by, hit=hit, distance=distance, cost=cost, metres=way.metres, **facts
    )
    return dive(fight, me, way, ask) if choice == YES else (fight, False)


def agility(me: Fighter, metres: int) -> SkillValue:
    """A DEX roll at −1 for each hex."""
    return talents(me)["DEX"].modified("Distance", -(metres // HEX))


def dive(fight: Fight, me: Fighter, way: Dive, ask: Ask) -> tuple[Fight, bool]:
    """Made or not, it leaves the diver prone."""
    ask.announce("{0} dives for cover.", me.id)
    ask.mark(NAME, me.id)
    fight = letting_go(fight, me, ask)
    clear = succeeds(fight, agility(me, way.metres), ask)
    if clear and way.place and (field := fight.battlefield):
        clear = field.occupant(way.place) is None
        fight = fight._replace(battlefield=field.moved(me.id, hex=way.place)) if clear else fight
    if clear:
        ask.announce("{0} lands clear, and prone.", me.id, hits=0)
    else:
        ask.announce("{0} falls short, and prone.", me.id)
    return fight.put(phases.abort(fight, me, ask)._replace(prone=True, stance=Stance(NAME))), clear
