"""Falling. A short fall is over at once, and a long one goes by Segments, so that a flyer can pull out."""

from bisect import bisect_left
from collections.abc import Iterator

from herotable.engine.asking import Ask
from herotable.engine.map.hexes import HEX
from herotable.rulebooks.hero.damage.collisions import impact
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import Hindrance, Lasting
from herotable.rulebooks.hero.fight.lasting import end_effects
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.ground.modes import ALOFT

SHORT_FALL = 20
FALLEN = (0, 10, 30, 60, 100, 150)
"""The metres fallen by the end of each Segment."""
TERMINAL_METRES = 60
"""In each Segment after those."""
DICE_A_SEGMENT = 5


def fallen_by(segments: int) -> int:
    last = len(FALLEN) - 1
    return FALLEN[min(segments, last)] + TERMINAL_METRES * max(0, segments - last)


def fall_dice(metres: int) -> int:
    return metres // HEX if metres <= SHORT_FALL else DICE_A_SEGMENT * bisect_left(FALLEN, metres)


def _stays_up(me: Fighter) -> bool:
    """Someone who could never fly is taken to be standing on something."""
    if not any(me.sheet.totals(frozenset()).values[mode.upper()] for mode in ALOFT):
        return True
    return not phases.unfit(me) and any(me.values[mode.upper()] for mode in ALOFT)


def settled(fight: Fight, me: Fighter, height: int, ask: Ask) -> Fight:
    """For someone above the ground. It gives the very same fight if nothing happens."""
    falling = me.effects_of(Falling)
    if _stays_up(me):
        return end_effects(fight, me, falling, ask)
    if not fight.under_way or (height <= SHORT_FALL and not falling):
        above = sum(fallen_by(effect.amount) for effect in falling)
        return _land(fight, me.losing(*falling), above + height, ask)
    if falling:
        return fight
    ask.new_line("{0} begins to fall.", me.id)
    return fight.put(me.gaining(Falling(ends=fight.time + 1)))


def _land(fight: Fight, me: Fighter, metres: int, ask: Ask) -> Fight:
    assert fight.battlefield
    ask.new_line("{0} falls {distance}.", me.id, distance=fight.rules.written(metres))
    fight = fight._replace(battlefield=fight.battlefield.moved(me.id, height=0))
    return impact(fight.put(me), me.id, fall_dice(metres), ask)


class Falling(Lasting):
    """It ends, and is renewed, with each Segment."""

    kind = label = "falling"

    segments: int = 0

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Falling"

    def hindrance(self) -> Hindrance:
        return Hindrance(denies=("movement",), refusal="You are falling.")

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        field, segments = fight.battlefield, self.segments
        if not (field and (here := field.find(me.id)) and here.height):
            return fight
        if _stays_up(me):
            ask.new_line("{0} pulls out of the fall.", me.id)
            return fight
        drop = fallen_by(segments + 1) - fallen_by(segments)
        if drop >= here.height:
            return _land(fight, me, fallen_by(segments) + here.height, ask)
        fight = fight._replace(battlefield=field.moved(me.id, height=here.height - drop))
        return fight.put(me.gaining(Falling(segments=segments + 1, ends=fight.time + 1)))
