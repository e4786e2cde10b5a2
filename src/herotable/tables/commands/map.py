"""Commands that lay a map out, draw on it, and put fighters on it."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from math import hypot
from statistics import fmean
from typing import ClassVar

from pydantic import Field

from herotable.engine.errors import Malformed, Refusal, match_name
from herotable.engine.map.battlefield import MAX_HEIGHT, Battlefield, Zone
from herotable.engine.map.hexes import Hex, Point
from herotable.engine.map.regions import Region
from herotable.engine.map.terrain import (
    MAX_METRES,
    MAX_WALLS,
    Cover,
    Material,
    Metres,
    Terrain,
    Thing,
    ThingKind,
    Wall,
)
from herotable.engine.referee import laid_out
from herotable.engine.working import GM
from herotable.formats.maps import staging
from herotable.formats.maps.shipped import SHIPPED, shipped
from herotable.tables.commands.base import Command, Fighter, Name
from herotable.tables.commands.campaign import give_map
from herotable.tables.draft import Draft
from herotable.tables.preparing import prepared, rehearsal
from herotable.tables.state import GM_SEAT

IN_LINE = 0.3
"""A door drawn within so many metres of a wall is set into it."""


class OnTheMap(Command):
    """A change to the table's map or, out of everyone's sight, to a prepared encounter's."""

    timely = False
    replaces: ClassVar[bool] = False
    """Whether it does away with the map that was there."""

    encounter: Name | None = Field(None, description="Change a prepared encounter's map, and show nobody.")

    @property
    def wakes_computer(self) -> bool:  # type: ignore[override]
        return not self.encounter

    @abstractmethod
    def change(self, draft: Draft) -> None: ...

    def apply(self, draft: Draft) -> None:
        if not self.encounter:
            return self.change(draft)
        book, encounter = draft.book, prepared(draft.state, self.encounter)
        aside = Draft(
            rehearsal(book, draft.state, encounter), draft.number, GM_SEAT, draft.history, draft.rng
        )
        aside.consent = draft.consent
        self.change(aside)
        field = book.battlefield(aside.fight)
        return give_map(draft, encounter, field and staging.kept(book, aside.fight, field), self.replaces)


class Laying(OnTheMap):
    replaces = True

    def lay(self, draft: Draft, field: Battlefield | None) -> None:
        if not draft.book.map_rules:
            raise Refusal(f"{draft.book.title} is not played on a map.")
        if (old := draft.book.battlefield(draft.fight)) and old.terrain.walls:
            verb = "Replace" if field else "Put away"
            question = f"{verb} the map, and its walls with it? You can undo this."
            draft.consent.double_check(question, {"replace-map": f"{verb} the map"})
        draft.note("The GM lays out a map." if field else "The GM puts the map away.")
        draft.edit(laid_out(draft.book, draft.fight, field and field._replace(hidden=draft.hidden)))


class SetMap(Laying):
    """Lay out open ground or a shipped map, with the sides placed, or put the map away."""

    verb = "set-map"

    map: Name = Field("open", description=f"`open`, `none`, or one of: {', '.join(SHIPPED)}.")

    def change(self, draft: Draft) -> None:
        key = match_name(self.map, ("open", "none", *SHIPPED), "map")
        self.lay(draft, None if key == "none" else Battlefield(Terrain() if key == "open" else shipped(key)))


class FitMap(OnTheMap):
    """Resize the map, or slide it under the grid. Its picture, walls, fighters and zones go with it."""

    verb = "fit-map"

    width: float | None = Field(None, ge=4, le=MAX_METRES, description="Metres across.")
    right: float = Field(0, ge=-2, le=2, description="Metres to slide it.")
    down: float = Field(0, ge=-2, le=2)
    indoors: bool | None = None
    wall_height: int | None = Field(None, ge=2, le=MAX_HEIGHT)

    def change(self, draft: Draft) -> None:
        field = _field(draft)
        old = field.terrain
        scale = (self.width or old.width) / old.width
        if not 4 <= old.height * scale <= MAX_METRES:
            raise Refusal(f"A map is from 4 m to {MAX_METRES} m each way.")

        def point(x: float, y: float) -> tuple[float, float]:
            return round(x * scale + self.right, 4), round(y * scale + self.down, 4)

        def moved(wall: Wall) -> Wall:
            return Wall(*point(*wall[:2]), *point(*wall[2:4]), wall.material, wall.door, wall.cover)

        def carried(thing: Thing) -> Thing:
            x, y = point(thing.x, thing.y)
            return thing._replace(x=x, y=y, width=thing.width * scale, height=thing.height * scale)

        art = old.picture
        terrain = old.but(
            width=self.width or old.width,
            height=old.height * scale,
            walls=tuple(map(moved, old.walls)),
            things=tuple(map(carried, old.things)),
            picture=art and (art.name, *point(art.x, art.y), art.width * scale, art.height * scale),
            starts=[point(*start) for start in old.starts],
            shunned=[(*point(*box[:2]), *point(*box[2:])) for box in old.shunned],
            passages=[(*point(*line[:2]), *point(*line[2:])) for line in old.passages],
            **self.model_dump(include={"indoors", "wall_height"}, exclude_none=True),
        )
        draft.note("The GM adjusts the map.")
        places = tuple(p._replace(hex=Hex.at(*point(*p.hex.centre))) for p in field.positions)
        opened, holes = frozenset(map(moved, field.opened)), tuple(point(*hole) for hole in field.holes)
        cracks = tuple((point(*at), lost) for at, lost in field.cracks)
        zones = tuple(_carried(zone, point, terrain) for zone in field.zones)
        fitted = Battlefield(terrain, places, opened, holes, zones, field.hidden, cracks)
        fitted = fitted._replace(things=tuple(map(carried, field.things)))
        draft.edit(laid_out(draft.book, draft.fight, fitted))


class DrawWall(OnTheMap):
    """Draw a wall, a door or low cover between two points, in metres from the top left."""

    verb = "draw-wall"

    x1: Metres
    y1: Metres
    x2: Metres
    y2: Metres
    material: Material = "brick"
    door: bool = False
    cover: Cover = Field("total", description="Anything less makes it low, so that it can be climbed.")

    def change(self, draft: Draft) -> None:
        field = _field(draft)
        new = Wall(self.x1, self.y1, self.x2, self.y2, self.material, self.door, self.cover)
        if hypot(new.x2 - new.x1, new.y2 - new.y1) < 0.1:
            raise Malformed("A wall needs two different ends.")
        walls = [
            part for wall in field.terrain.walls for part in (_around(wall, new) if new.door else [wall])
        ]
        if len(walls) >= MAX_WALLS:
            raise Refusal(f"A map holds at most {MAX_WALLS:,} walls.")
        draft.note("The GM draws {what}.", what=_called(new))
        _set(draft, field._replace(terrain=field.terrain.but(walls=(*walls, new))))


class OnAWall(OnTheMap):
    wall: int = Field(ge=0, description="Its `number`, in the map's `walls`.")

    def found(self, field: Battlefield) -> Wall:
        if self.wall >= len(field.terrain.walls):
            raise Malformed("There is no such wall.")
        return field.terrain.walls[self.wall]


class EraseWall(OnAWall):
    """Erase a wall, a door or a piece of cover."""

    verb = "erase-wall"

    def change(self, draft: Draft) -> None:
        gone = self.found(field := _field(draft))
        terrain = field.terrain.but(walls=[wall for wall in field.terrain.walls if wall != gone])
        draft.note("The GM erases {what}.", what=_called(gone))
        _set(draft, field.with_door(gone, is_open=False)._replace(terrain=terrain))


class SetDoor(OnAWall):
    """Open or close a door."""

    verb = "set-door"

    open: bool = True

    def change(self, draft: Draft) -> None:
        if not (door := self.found(field := _field(draft))).door:
            raise Malformed("That wall is not a door.")
        draft.note("A door opens." if self.open else "A door closes.")
        _set(draft, field.with_door(door, is_open=self.open))


class AddThing(OnTheMap):
    """Put a thing on the map, such as a desk or a car, as near to a hex as there is room."""

    verb = "add-thing"

    kind: ThingKind
    place: str = Field(max_length=20, description="A hex, such as `3,4`.")

    def change(self, draft: Draft) -> None:
        _field(draft)
        draft.note("The GM adds a thing: {kind}.", kind=self.kind)
        draft.edit(draft.book.mapped.with_new_thing(draft.fight, self.kind, Hex.parse(self.place)))


class RemoveThing(OnTheMap):
    """Take a thing off the map."""

    verb = "remove-thing"

    thing: Name = Field(description="Its `name`, in the map's `things`.")

    def change(self, draft: Draft) -> None:
        things = {thing.name: thing for thing in _field(draft).scenery}
        thing = things[match_name(self.thing, things, "thing")]
        draft.note("The GM removes a thing: {kind}.", kind=thing.kind)
        _set(draft, _field(draft).with_thing(thing._replace(gone=True)))


class PlaceFighter(OnTheMap):
    """Put anyone on any free hex, whatever the rules say."""

    verb = "place-fighter"

    fighter: Fighter
    place: str = Field(max_length=20, description="A hex, such as `3,4`.")
    height: int | None = Field(None, ge=0, le=MAX_HEIGHT, description="In metres. By default, as it is.")

    def change(self, draft: Draft) -> None:
        draft.owned(self.fighter)
        field = _field(draft).put(self.fighter, Hex.parse(self.place), self.height)
        book, fight = draft.book, draft.fight
        party = (f for f in book.fighters(fight) if draft.state.cast[f].party)
        unperceived = any(self.fighter in book.mapped.unperceived(fight, hero) for hero in party)
        draft.note("The GM moves {0}.", self.fighter, reveals=(GM,) if unperceived else ())
        _set(draft, field)


def _field(draft: Draft) -> Battlefield:
    if not (field := draft.book.battlefield(draft.fight)):
        raise Refusal("There is no map.")
    return field


def _set(draft: Draft, field: Battlefield | None) -> None:
    draft.edit(draft.book.with_battlefield(draft.fight, field))


def _carried(zone: Zone, point: Callable[[float, float], Point], terrain: Terrain) -> Zone:
    """A zone goes where its middle does. It keeps its size, which is its power's and not the picture's."""
    ends = (end for wall in zone.walls for end in (wall[:2], wall[2:4]))
    if not (points := [*(place.centre for place in zone.hexes), *ends]):
        return zone
    x, y = map(fmean, zip(*points, strict=True))
    to_x, to_y = point(x, y)
    dx, dy, was, now = to_x - x, to_y - y, Hex.at(x, y), Hex.at(to_x, to_y)
    hexes = (Hex(q + now.q - was.q, r + now.r - was.r) for q, r in zone.hexes)
    walls = (w._replace(x1=w.x1 + dx, y1=w.y1 + dy, x2=w.x2 + dx, y2=w.y2 + dy) for w in zone.walls)
    return zone._replace(hexes=Region.of(filter(terrain.holds, hexes)), walls=tuple(walls))


def _called(wall: Wall) -> str:
    return "a door" if wall.door else "a wall" if wall.cover == "total" else "some cover"


def _around(wall: Wall, door: Wall) -> Iterator[Wall]:
    """What is left of a wall when a door is drawn along it."""
    dx, dy = wall.x2 - wall.x1, wall.y2 - wall.y1
    length = hypot(dx, dy) or 1
    ends = [(x - wall.x1, y - wall.y1) for x, y in (door[:2], door[2:4])]
    low, high = sorted((x * dx + y * dy) / length**2 for x, y in ends)
    if high <= 0 or low >= 1 or any(abs(x * dy - y * dx) / length > IN_LINE for x, y in ends):
        yield wall
        return
    if low > 0:
        yield wall._replace(x2=wall.x1 + dx * low, y2=wall.y1 + dy * low)
    if high < 1:
        yield wall._replace(x1=wall.x1 + dx * high, y1=wall.y1 + dy * high)
