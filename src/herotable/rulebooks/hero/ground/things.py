"""Things: what each weighs and withstands, where it lies, and who is carrying it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import floor
from typing import NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.errors import Refusal
from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.terrain import MAX_THINGS, Thing, ThingKind
from herotable.engine.map.things import centred, gap, nearest, new_thing
from herotable.engine.map.walls import walls_of
from herotable.rulebooks.hero.character.characteristics import lift_kg
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import Hindrance, Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.ground.senses import invisible
from herotable.rulebooks.hero.ground.shapes import reach_of

LARGE = 400
"""From so many kilograms, a thing strikes a whole hex."""
FULL_LOAD = 0.75
"""Of what its carrier can lift."""
ROOM = 4
"""How many hexes off a thing may come down, to be clear of everyone."""


class Build(NamedTuple):
    kg: int
    pd: int
    ed: int
    body: int
    fixed: bool = False
    long: bool = False
    """Swung, it reaches a hex further."""

    @property
    def most_dice(self) -> int:
        return self.pd + self.body


BUILDS: Mapping[ThingKind, Build] = {
    "chair": Build(6, 3, 2, 3),
    "desk": Build(50, 4, 3, 5),
    "bench": Build(50, 4, 3, 4),
    "crate": Build(100, 4, 3, 6),
    "drum": Build(200, 4, 4, 6),
    "door": Build(25, 4, 4, 3, fixed=True),
    "manhole cover": Build(50, 9, 12, 5),
    "lamp post": Build(200, 5, 6, 3, fixed=True, long=True),
    "dumpster": Build(400, 5, 5, 7),
    "tree": Build(800, 5, 4, 8, fixed=True, long=True),
    "car": Build(1600, 3, 3, 15),
    "console": Build(200, 4, 4, 4, fixed=True),
    "vat": Build(800, 3, 3, 4, fixed=True),
    "air conditioner": Build(400, 5, 5, 6, fixed=True),
    "pallet of gold": Build(800, 6, 6, 8),
    "container": Build(3200, 6, 6, 14),
}
LABELS = {kind: f"{kind.capitalize()} ({build.kg:,} kg)" for kind, build in BUILDS.items()}


def a(kind: str) -> str:
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"


def is_fixed(thing: Thing) -> bool:
    return BUILDS[thing.kind].fixed and not thing.broken


def can_lift(strength: int, thing: Thing) -> bool:
    return BUILDS[thing.kind].kg <= lift_kg(strength)


class Carrying(Lasting):
    """The thing is off the ground meanwhile, and so goes wherever its bearer does."""

    kind = "carrying"

    thing: Thing = Thing("", "chair")
    laden: bool = False

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"Carrying {a(self.thing.kind)}"

    def hindrance(self) -> Hindrance | None:
        return Hindrance(denies=("movement",), refusal="Your load is too heavy.") if self.laden else None

    def at_segment_end(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        if phases.unfit(me) or not can_lift(me.values["STR"], self.thing):
            ask.new_line("{0} drops the {thing}.", me.id, thing=self.thing.kind)
            return let_fall(fight, me)
        return fight


def carried(me: Fighter) -> Thing | None:
    return next((load.thing for load in me.effects_of(Carrying)), None)


def carrying(me: Fighter, thing: Thing) -> Fighter:
    laden = BUILDS[thing.kind].kg > FULL_LOAD * lift_kg(me.values["STR"])
    return me.gaining(Carrying(thing=thing._replace(gone=False), laden=laden))


def empty_handed(me: Fighter) -> Fighter:
    return me.losing(*me.effects_of(Carrying))


def let_fall(fight: Fight, me: Fighter, place: Hex | None = None) -> Fight:
    """Put a fighter back. What it carries comes down at a place, or else in front of it."""
    if not (thing := carried(me)):
        return fight.put(me)
    if not place and (field := fight.battlefield):
        place = field.position(me.id).hex
    fight = fight.put(empty_handed(me))
    if any(other.name == thing.name for other in lying_about(fight)):  # The map has changed meanwhile.
        thing = thing._replace(name=new_thing(thing.kind, _names(fight)).name)
    return set_down(fight, thing, place)


def lying_about(fight: Fight) -> tuple[Thing, ...]:
    return fight.battlefield.scenery if fight.battlefield else fight.things


def named(fight: Fight, name: str) -> Thing:
    return next(thing for thing in lying_about(fight) if thing.name == name)


def with_thing(fight: Fight, thing: Thing) -> Fight:
    if field := fight.battlefield:
        return fight._replace(battlefield=field.with_thing(thing))
    things = {other.name: other for other in (*fight.things, thing)}
    return fight._replace(things=tuple(other for other in things.values() if not other.gone))


def add(fight: Fight, kind: ThingKind, place: Hex | None = None) -> Fight:
    field = fight.battlefield
    if len(names := _names(fight)) >= MAX_THINGS:
        raise Refusal(f"A fight holds at most {MAX_THINGS} things.")
    if field and place and not field.terrain.holds(place):
        raise Refusal("That place is off the map.")
    middle = field and Hex.at(field.terrain.width / 2, field.terrain.height / 2)
    return set_down(fight, new_thing(kind, names), place or middle)


def _names(fight: Fight) -> set[str]:
    drawn = fight.battlefield.terrain.things if fight.battlefield else ()
    return {t.name for t in (*drawn, *lying_about(fight), *map(carried, fight.fighters)) if t}


def set_down(fight: Fight, thing: Thing, place: Hex | None) -> Fight:
    """As near to a place as there is room, on the same side of any wall."""
    if not (place and (field := fight.battlefield)):
        return with_thing(fight, thing)
    walls, others = walls_of(field), [other for other in field.scenery if other.name != thing.name]
    seen = [position.hex.centre for position in field.without({*field.hidden, *invisible(fight)}).positions]

    def has_room(there: Hex) -> bool:
        put = centred(thing, there)
        return (
            field.terrain.holds(there)
            and not walls.in_the_way(Position("", place), Position("", there))
            and all(gap(put, point) > HEX / 4 for point in seen)
            and all(gap(put, nearest(other, there.centre)) for other in others)
        )

    around = (there for radius in range(1, ROOM + 1) for there in place.ring(radius))
    return with_thing(fight, centred(thing, next(filter(has_room, (place, *around)), place)))


def hex_toward(thing: Thing, here: Hex) -> Hex:
    """Where its nearest part is."""
    return Hex.at(*nearest(thing, here.centre))


def metres_to(field: Battlefield, me: Fighter, thing: Thing) -> int:
    here = field.position(me.id)
    return max(floor(gap(thing, here.hex.centre)), here.height)


def is_walled_off(field: Battlefield, me: Fighter, thing: Thing) -> bool:
    """Its own walls do not count."""
    here = field.position(me.id)
    crossed = walls_of(field).in_the_way(here, Position("", hex_toward(thing, here.hex)))
    return any(gap(thing, crossing.point) > HEX / 100 for crossing in crossed)


def in_reach(fight: Fight, me: Fighter, thing: Thing) -> bool:
    """With no map, that is for the GM to say."""
    field = fight.battlefield
    return not field or (metres_to(field, me, thing) <= reach_of(me) and not is_walled_off(field, me, thing))


def at_hand(fight: Fight, me: Fighter) -> list[Thing]:
    if not (field := fight.battlefield):
        return list(fight.things)
    near = _near(field._replace(positions=()), field.position(me.id).hex, reach_of(me) + 1)
    return [thing for thing in near if in_reach(fight, me, thing)]


@lru_cache(maxsize=1024)
def _near(field: Battlefield, place: Hex, beyond: int) -> list[Thing]:
    return [thing for thing in field.scenery if gap(thing, place.centre) < beyond]
