"""Multipowers and pools: which slots fit together."""

from herotable.rulebooks.hero.character.entries import Attack, Power, Switchable
from herotable.rulebooks.hero.character.limits import Framework
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Fighter


class InUse(Lasting):
    """On the owner of the power of its name, which takes room in its framework meanwhile."""

    points: int | None = None
    """None for all of the slot's."""


class Committed(InUse):
    """A framework is set once a Phase, so a slot that is used keeps its points for the Segment."""

    kind = "committed"


class Readied(Lasting):
    """It names a slot into which a slow pool has been changed."""

    kind = "readied"
    outlasts_fight = True


def in_use(me: Fighter, framework: Framework) -> dict[str, int]:
    """The points of each slot that is on, kept up or committed. A continuing charge needs none."""
    sheet = me.sheet
    claims: list[tuple[Power, int | None]] = [(power, None) for power in me.totals.on]
    claims += [(sheet.parts[e.name][0], e.points) for e in me.effects_of(InUse) if e.name in sheet.parts]
    found: dict[str, int] = {}
    for power, points in claims:
        if sheet.limiting(power) is framework and not power.limited.lasts:
            found[power.name] = max(
                found.get(power.name, 0), sheet.slot_points(power) if points is None else points
            )
    return found


def room_for(me: Fighter, power: Power) -> int | None:
    """The points that the other slots leave. None for a power that has no such limit."""
    if not (framework := me.sheet.limiting(power)):
        return None
    return framework.points - sum(
        points for name, points in in_use(me, framework).items() if name != power.name
    )


def points_taken(sheet: Sheet, power: Power) -> int:
    """A variable slot takes only what it is used at. An Aid makes no slot take more."""
    whole = sheet.slot_points(sheet.parts.get(power.name, [power])[0])
    return min(whole, power.points) if power.limited.variable_slot and isinstance(power, Attack) else whole


def crowded_out(me: Fighter, power: Power) -> list[str] | None:
    """The slots that must stop to make room for a power, largest first. None if that would not be enough."""
    if not (framework := me.sheet.limiting(power)):
        return []
    others = {name: points for name, points in in_use(me, framework).items() if name != power.name}
    if not others:
        return []
    free = others.keys() - {effect.name for effect in me.effects_of(Committed)}
    short, gone = sum(others.values()) + points_taken(me.sheet, power) - framework.points, []
    for name in sorted(free, key=lambda name: (-others[name], name)):
        if short > 0:
            gone.append(name)
            short -= others[name]
    return None if short > 0 else gone


def readied_slots(me: Fighter, pool: Framework) -> list[str]:
    """The attacks that a slow pool holds: the last chosen that fit, or at first the sheet's first."""
    slots = {name: a for name, a in me.sheet.attacks_by_name.items() if me.sheet.framework_of(a) is pool}
    chosen = [effect.name for effect in reversed(me.effects_of(Readied)) if effect.name in slots]
    held, room = [], pool.points
    for name in dict.fromkeys((*chosen, *slots)):
        if (size := me.sheet.slot_points(slots[name])) <= room:
            held.append(name)
            room -= size
    return held


def no_room(me: Fighter, power: Power) -> str | None:
    """A slot that is switched on makes its own room, as far as it can. Any other has to fit as things are."""
    if not (framework := me.sheet.limiting(power)):
        return None
    slow = (framework.takes_a_phase or framework.skill) and power.name in me.sheet.attacks_by_name
    if slow and power.name not in readied_slots(me, framework):
        return f"{framework.name} must first be changed to hold it."
    if (crowding := crowded_out(me, power)) is None:
        return f"{framework.name} has been set for this Phase, and has no room for it."
    if crowding and not isinstance(power, Switchable):
        return f"{framework.name} has no room for it. Switch off {' and '.join(crowding)}."
    return None
