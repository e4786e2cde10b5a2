"""The map as one seat may see it. These types are also the JSON API's replies."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b
from math import ceil
from typing import Any

from herotable.engine import referee
from herotable.engine.asking import Decision
from herotable.engine.errors import HerotableError, Malformed, Refusal
from herotable.engine.game.moves import PLACE, Action, Move
from herotable.engine.map import areas
from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import COMPASS, HEX, Hex
from herotable.engine.map.things import rearranged
from herotable.engine.working import FighterId
from herotable.formats.maps.shipped import SHIPPED, shipped
from herotable.tables.errors import Forbidden, NotFound
from herotable.tables.seeing.offers import as_refused
from herotable.tables.seeing.projection import Projection
from herotable.tables.seeing.view import Fighter, Option


@dataclass(frozen=True)
class Stretch:
    """What stands of a wall. One that has been broken through is several, with one `number`."""

    number: int
    ends: tuple[float, float, float, float]
    material: str
    cover: str
    door: bool
    open: bool
    pictured: bool
    """Whether a shipped map's picture already shows it."""


@dataclass(frozen=True)
class Prop:
    """A thing on the ground. Its `box` is its left, top, width and height."""

    name: str
    kind: str
    box: tuple[float, ...]
    colour: str
    broken: bool


@dataclass(frozen=True)
class Ground:
    """What seldom changes. Lengths are in metres from the top left."""

    width: float
    height: float
    picture: str
    picture_box: tuple[float, ...]
    walls: tuple[Stretch, ...]
    ruler: tuple[str, ...]
    """The game's words for a distance of 0, 1, 2... hexes."""
    things: tuple[Prop, ...] = ()
    bare: bool = False
    """Whether the picture shows things where they began, and so is better fetched as `bare-` and its name."""


@dataclass(frozen=True)
class Token:
    id: FighterId
    name: str
    side: str
    place: str
    height: int
    facing: int
    portrait: str
    colour: int
    out: bool
    acting: bool
    yours: bool
    hidden: bool
    health: float | None
    bearing: str
    """Its distance, direction and cover from the `actor`, and whether it is in reach."""
    conditions: tuple[str, ...] = ()
    figure: str = ""


@dataclass(frozen=True)
class Area:
    name: str
    kind: str
    places: tuple[str, ...]
    walls: tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Way:
    """A move that takes a place. One that moves the actor says where a `half` and a `full` move lead."""

    move: str
    using: str
    label: str
    half: tuple[str, ...] = ()
    full: tuple[str, ...] = ()
    on_menu: bool = True
    """An area that would reach nobody is not, though it can be aimed at the ground."""


@dataclass(frozen=True)
class Scene:
    ground: str
    """It changes whenever the ground does."""
    tokens: tuple[Token, ...]
    areas: tuple[Area, ...]
    actor: FighterId | None
    """The fighter of this seat's from whom bearings and moves are given."""
    ways: tuple[Way, ...]
    aims: tuple[Way, ...]


@dataclass(frozen=True)
class Foreseen:
    """An action before it is made."""

    path: tuple[str, ...]
    area: tuple[str, ...]
    inside: tuple[FighterId, ...]
    words: str
    refusal: str | None


class MapProjection:
    """Its public methods take and give fighters' ids as the seat knows them."""

    def __init__(self, sees: Projection) -> None:
        self._sees, self._book, self._sight = sees, sees.book, sees.sight
        self._state = sees.moment.state
        self._fight = self._state.fight
        self._whole = self._book.battlefield(self._fight)

    @property
    def exists(self) -> bool:
        return self._whole is not None

    @cached_property
    def _field(self) -> Battlefield:
        if not self._whole:
            raise NotFound("There is no map.")
        return self._whole.without(self._unseen)

    @cached_property
    def _unseen(self) -> frozenset[FighterId]:
        """The hidden, and those whom none of the seat's fighters perceives. The TV sees as the party does."""
        if self._sees.seat.role == "gm":
            return frozenset()
        if not self._book.map_rules:
            return self._sight.unseen()
        sight, cards = self._sight, self._sees.moment.cards
        seen = [fighter for fighter in cards if sight.sees(fighter)]
        own = [*filter(sight.owns, seen)] or [f for f in seen if self._state.cast[f].party]
        missed = {f: self._book.mapped.unperceived(self._fight, f) for f in own or seen}

        def is_missed(fighter: FighterId) -> bool:
            watchers = own or [f for f in seen if cards[f].side != cards[fighter].side]
            return fighter not in own and bool(watchers) and all(fighter in missed[f] for f in watchers)

        return sight.unseen().union(filter(is_missed, seen))

    @cached_property
    def _sides(self) -> list[str]:
        return list(dict.fromkeys(fighter.side for fighter in self._sees.fighters))

    def pictures(self) -> set[str]:
        """The names of all that this seat may fetch."""
        castings = [casting for f, casting in self._sight.cast.items() if self._sight.sees(f)]
        fields = [self._whole, *(encounter.map for encounter in self._sees.encounters)]
        backdrops = {field.terrain.picture.name for field in fields if field and field.terrain.picture}
        return backdrops | {casting.portrait for casting in castings}

    def ground(self) -> Ground:
        terrain = self._field.terrain
        name, *box = terrain.picture or ("",)
        steps = range(ceil((terrain.width + terrain.height) / HEX) + 2)
        ruler = tuple(self._book.mapped.distance_words(self._fight, HEX * n) for n in steps)
        things = tuple(Prop(t.name, t.kind, t.box, t.colour, t.broken) for t in self._field.scenery)
        walls, bare = _stretches(self._bare), bool(terrain.things) and name.removesuffix(".svg") in SHIPPED
        return Ground(terrain.width, terrain.height, name, tuple(box), walls, ruler, things, bare)

    @property
    def _bare(self) -> Battlefield:
        return self._field._replace(positions=(), zones=(), hidden=frozenset())

    def scene(self, id: FighterId = "") -> Scene:
        field, actor = self._field, self._actor(id)
        ways, aims = self._ways(actor) if actor else ((), ())
        ruler = self._book.mapped.distance_words(self._fight, HEX)
        return Scene(
            ground=_ground_digest(self._bare, ruler),
            tokens=tuple(self._token(position, actor) for position in field.positions),
            areas=tuple(self._areas()),
            actor=actor and self._sight.id_of(actor),
            ways=ways,
            aims=aims,
        )

    def _areas(self) -> Iterator[Area]:
        for zone in self._field.zones:
            yield Area(zone.name, zone.kind, _places(zone.hexes), tuple(wall[:4] for wall in zone.walls))
        if waiting := self._sees.paused_action():
            pending, question = waiting[0], waiting[1].question
            incoming = question.facts.get("area") if isinstance(question, Decision) else None
            # Its shape can point to the attacker, and its showing at all to the one who is asked.
            if isinstance(incoming, areas.Area) and not self._unseen & {pending.action.actor, question.by}:
                yield Area("Incoming", "incoming", _places(incoming.hexes(self._field)), ())

    def detail(self, action: Action) -> str | None:
        """What a move comes to with the map's range and cover counted, where the rules say."""
        action = self._sight.meant(action)
        with suppress(HerotableError):
            action = referee.check(self._book, self._fight, action, override=True, unseen=self._unseen)
            return self._book.detail(self._fight, action) if self._sight.knows(action.actor) else None
        return None

    def preview(self, action: Action) -> Foreseen:
        self._sees.move(action)
        action = referee.check(
            self._book, self._fight, self._sight.meant(action), override=True, unseen=self._sight.unseen()
        )
        refusal = as_refused(self._book.refusal(self._fight, action), self._sight, action.actor)
        if not all(map(self._field.find, action.targets)):
            return Foreseen((), (), (), "", refusal)
        try:
            path, area, inside, words = self._book.mapped.preview(self._fight, action, self._unseen)
        except Refusal as why:
            return Foreseen((), (), (), "", refusal or str(why))
        ids = tuple(self._sight.id_of(fighter) for fighter in inside if fighter not in self._unseen)
        words = words if self._sight.knows(action.actor) else ""
        return Foreseen(tuple(map(str, path)), _places(area), ids, words, refusal)

    def token(self, id: FighterId, actor: FighterId = "") -> Token:
        if not (position := self._field.find(self._sight.meant_by(id))):
            raise Forbidden("There is no such fighter in sight.")
        return self._token(position, self._actor(actor))

    def bearings(self, id: FighterId) -> dict[FighterId, str]:
        """How everyone else on the map stands to one of this seat's fighters, nearest first."""
        actor = self._sight.meant_by(id)
        if not (self.exists and self._sees.commands(id) and (origin := self._field.find(actor))):
            return {}
        others = sorted((p for p in self._field.positions if p.who != actor), key=origin.metres)
        return {self._sight.id_of(other.who): self._bearing(actor, other) for other in others}

    def on_the_map(self, place: Hex) -> Hex:
        if not self._field.terrain.holds(place):
            raise Malformed("That is off the map.")
        return place

    def _actor(self, id: FighterId) -> FighterId | None:
        """The one asked for, or else whose turn it is, or else the player's own."""
        sight, own = self._sight, self._sees.seat.role == "player"
        fighters = (id and sight.meant_by(id), *self._sees.moment.to_act, *(self._state.cast if own else ()))
        return next((f for f in fighters if self._sees.menus.commands(f) and self._field.find(f)), None)

    def _ways(self, actor: FighterId) -> tuple[tuple[Way, ...], tuple[Way, ...]]:
        is_due = actor in self._sees.moment.to_act or actor in self._sees.moment.board.ready
        if self._state.pending or not is_due:
            return (), ()
        reaches = self._book.mapped.reachable(self._fight, actor, self._unseen)
        ways = tuple(Way(r.move, r.using, r.label, _places(r.half), _places(r.full)) for r in reaches)
        moving = {(way.move, way.using) for way in ways}
        offers = self._sees.moment.offers(actor, self._sight.unseen(), brief=True)
        others = (offer for offer in offers if (offer.move.name, offer.move.using) not in moving)
        aimed = (offer for offer in others if offer.move.is_aimed and not offer.move.gm_only)
        aims = (
            Way(offer.move.name, offer.move.using, offer.move.label, on_menu=not offer.is_refused)
            for offer in sorted(aimed, key=lambda offer: offer.is_refused)
            if not offer.is_refused or self._reaches_the_ground(actor, offer.move)
        )
        return ways, tuple(aims)

    def _reaches_the_ground(self, actor: FighterId, move: Move) -> bool:
        """An area that can reach nobody can still be aimed at the ground."""
        here = self._field.position(actor)
        beside = str(here.hex.step(here.facing))
        return bool(move.targets) and not self._book.refusal(self._fight, move.action(actor, place=beside))

    def _token(self, position: Position, actor: FighterId | None) -> Token:
        who, sees = position.who, self._sees
        fighter, conditions = sees.in_sight[who], sees.moment.cards[who].conditions
        return _token(
            fighter,
            position,
            colour=self._sides.index(fighter.side) % 4,
            yours=self._sight.owns(who),
            hidden=self._state.cast[who].hidden,
            bearing=self._bearing(actor, position) if actor and actor != who else "",
            conditions=(*conditions, *sees.own_conditions(who)),
        )

    def _bearing(self, actor: FighterId, other: Position) -> str:
        origin, bearing = (
            self._field.position(actor),
            self._book.mapped.bearing(self._fight, actor, other.who),
        )
        words = (
            bearing.words if bearing else self._book.mapped.distance_words(self._fight, origin.metres(other))
        )
        reach = " · in reach" if bearing and bearing.in_reach and "reach" not in words else ""
        return f"{words}{reach} · to the {COMPASS[origin.hex.direction(other.hex)]}"


@lru_cache(maxsize=4096)
def _token(fighter: Fighter, position: Position, **rest: Any) -> Token:
    bar = fighter.bars[0] if fighter.bars else None
    return Token(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        place=str(position.hex),
        height=position.height,
        facing=position.facing,
        portrait=fighter.portrait,
        out=fighter.out,
        acting=fighter.acting,
        health=round(min(1, max(0, bar.value / bar.full)), 2) if bar and bar.full > 0 else None,
        figure=fighter.figure,
        **rest,
    )


def takes_place(option: Option) -> bool:
    return any(blank.name == PLACE for blank in option.inputs)


def _places(hexes: Iterable[Hex]) -> tuple[str, ...]:
    return _written(frozenset(hexes))


@lru_cache(maxsize=16)  # A table's screens all ask at once.
def _written(hexes: frozenset[Hex]) -> tuple[str, ...]:
    return tuple(map(str, sorted(hexes)))


@lru_cache(maxsize=256)
def _ground_digest(field: Battlefield, ruler: str) -> str:
    things = [thing._replace(damage=0) for thing in field.scenery]
    ground = repr((field.terrain.digest, sorted(field.opened), field.holes, things, ruler))
    return blake2b(ground.encode(), digest_size=12).hexdigest()


@lru_cache(maxsize=2)  # A table's screens all ask at once, when its ground changes.
def _stretches(field: Battlefield) -> tuple[Stretch, ...]:
    key = field.terrain.picture and field.terrain.picture.name.removesuffix(".svg")
    pictured = set(shipped(key).walls if key in SHIPPED else ())
    cleared, _ = rearranged(field.terrain, field.things)
    return tuple(
        Stretch(
            number, piece[:4], wall.material, wall.cover, wall.door, wall in field.opened, wall in pictured
        )
        for number, wall in enumerate(field.terrain.walls)
        if wall not in cleared
        for piece in field.pieces(wall)
    )
