"""Barriers and Force Walls. A wall stands on the map, or else between those who bear it and everyone else."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import cos, radians, sin
from typing import Any, Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Input, Move, Number, Toggle
from herotable.engine.game.roster import Settable
from herotable.engine.map import terrain
from herotable.engine.map.areas import Area
from herotable.engine.map.battlefield import Zone
from herotable.engine.map.hexes import Hex
from herotable.engine.map.regions import Region
from herotable.engine.map.walls import walls_of
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import rare
from herotable.rulebooks.hero.combat.aiming import LOST, OUT_OF_REACH
from herotable.rulebooks.hero.combat.ranges import can_reach
from herotable.rulebooks.hero.combat.zones import with_zone, zone_of
from herotable.rulebooks.hero.damage.breaking import defense_against
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, Dice
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Hindrance, Lasting, lacks
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind
from herotable.rulebooks.hero.ground.senses import is_lost_to, unperceived
from herotable.rulebooks.hero.moves import objects
from herotable.rulebooks.hero.moves.common import MORE, needs, takes_a_moment, takes_half
from herotable.rulebooks.hero.powers.aimed import Diceless

METRES_EACH = 2
"""The length of wall that shelters one fighter."""
LEAST_LENGTH = 2.4
"""Metres that are enough to close the side of one hex."""
ZONE = "barrier"
FRIENDS_TOO = Toggle(
    "friends_too", "Shelter the target's friends too", help="One fighter for each 2 m of wall."
)


class Barrier(Diceless):
    """Raised on a friend, it shelters. On a foe it needs a hit, and encloses."""

    kind: Literal["barrier"] = "barrier"
    also_called = ("Force Wall",)
    helpful = True
    sized = ("pd", "ed", "body")

    pd: int = Field(8, ge=0, le=MAX_VALUE, title="PD")
    ed: int = Field(8, ge=0, le=MAX_VALUE, title="ED")
    body: int = Field(0, ge=0, le=MAX_VALUE, title="BODY", description="A 5th edition Force Wall has none.")
    length: int = Field(4, ge=1, le=MAX_VALUE, title="Length (m)")
    maintained: bool = rare(False, "Costs END each Phase", "As a 5th edition Force Wall does.")

    @property
    def figured_points(self) -> int:
        return 3 * (self.pd + self.ed) // 2 + self.body + self.length + 2

    @property
    def is_constant(self) -> bool:
        return self.maintained

    @property
    def at_a_place(self) -> bool:
        return True

    def blanks(self, on_a_map: bool) -> Iterable[Input[Any]]:
        return () if on_a_map else (FRIENDS_TOO,)

    def described(self, dice: Dice) -> str:
        return f"A wall of {self.pd} PD, {self.ed} ED{f', {self.body} BODY' * bool(self.body)}"

    def affect(self, fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
        """Raising a wall again takes the old one down."""
        owner = fight.fighter(hit.by)
        wall = Wall(self.name, hit.by, self.body, cause=self.name, pd=self.pd, ed=self.ed)
        fight = with_zone(wall.rebuilt(fight, None), self.name, hit.by, None)
        if line := self._line(fight, hit, targets):
            ask.announce("A wall rises.", hit.by)
            fight = with_zone(
                fight, self.name, hit.by, Zone(self.name, kind=ZONE, source=hit.by, walls=(line,))
            )
            return fight.put(fight.fighter(hit.by).gaining(replace(wall, placed=True)))
        if hit.declared.option(FRIENDS_TOO) and (first := fight.fighter(targets[0])).side == owner.side:
            friends = [other for other in fight.others(first) if fight.fighter(other).side == first.side]
            targets = [first.id, *friends][: max(1, self.length // METRES_EACH)]
        for target in map(fight.fighter, targets):
            encloses = target.side != owner.side
            ask.announce("A wall closes round {0}." if encloses else "A wall rises before {0}.", target.id)
            fight = fight.put(target.gaining(replace(wall, encloses=encloses)))
        return wall.marked(fight)

    def _line(self, fight: Fight, hit: Hit, targets: Sequence[FighterId]) -> terrain.Wall | None:
        """On a map: just beyond the place named, or between a friend and the nearest foe."""
        field, me = fight.battlefield, fight.fighter(hit.by)
        if not field or any(fight.fighter(who).side != me.side for who in targets):
            return None
        if targets:
            here, unseen = field.position(targets[0]), field.hidden.union(unperceived(fight, me))
            foes = (f.id for f in fight.fighters if f.side != me.side and f.standing and f.id not in unseen)
            place, toward = here.hex, min(map(field.position, foes), key=here.metres, default=here).hex
        else:
            here = field.position(me.id)
            place = toward = Hex.parse(hit.declared.place) if hit.declared.place else here.hex
        heading = radians(here.hex.angle(toward) if toward != here.hex else 60 * here.facing)
        (x, y), dx, dy, half = place.centre, cos(heading), sin(heading), max(self.length, LEAST_LENGTH) / 2
        x, y = x + 0.9 * dx, y + 0.9 * dy
        x1, y1, x2, y2 = (
            round(end, 2) for end in (x - half * dy, y + half * dx, x + half * dy, y - half * dx)
        )
        return terrain.Wall(x1, y1, x2, y2, "glass")  # As glass does, it lets sight through.

    def outline(self, fight: Fight, hit: Hit, targets: Sequence[FighterId]) -> frozenset[Hex]:
        if not (fight.battlefield and (line := self._line(fight, hit, targets))):
            return frozenset()
        start, end = Hex.at(line.x1, line.y1), Hex.at(line.x2, line.y2)
        return frozenset(filter(fight.battlefield.terrain.holds, (start, *start.ray(end, start.steps(end)))))

    def zone(self, fight: Fight, hit: Hit, area: Area) -> None:
        """It marks its own hexes."""

    def worth(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> float:
        """Walling a foe in pays only while there is another to fight meanwhile."""
        foes = [other for other in fight.fighters if other.side != me.side and other.standing]
        if target.side == me.side or len(foes) < 2 or any(foe.effects_of(Wall) for foe in foes):
            return 0
        best = max(
            [target.values["STR"] // CLASS_POINTS, *(weapon.classes for weapon in target.sheet.attacks)]
        )
        return 0.4 if best <= min(self.pd, self.ed) + self.body // 2 else 0.1


class Wall(Lasting):
    """Each who is behind it bears a copy. Copies of one name and source are one wall."""

    kind = "wall"
    label = "behind a wall"
    unit = "BODY"
    far_reaching = True

    pd: int = 0
    ed: int = 0
    encloses: bool = False
    placed: bool = False
    """It stands on the map, and its owner only keeps its numbers."""

    @property
    def holds(self) -> bool:
        return not self.placed

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        if not self.placed:
            yield "Walled in" if self.encloses else "Behind a wall"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"Wall: {f'{self.amount} BODY, ' * bool(self.amount)}{self.pd} PD, {self.ed} ED"

    def hindrance(self) -> Hindrance | None:
        return Hindrance(denies=("movement",), refusal="You are walled in.") if self.encloses else None

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        if not self.placed:
            return super().ended(fight, me, ask)
        ask.new_line("{0}'s wall comes down.", me.id)
        return fight

    def bearers(self, fight: Fight) -> list[FighterId]:
        return [f.id for f in fight.fighters if any(effect.key == self.key for effect in f.effects)]

    def lies_between(self, fight: Fight, bearer: Fighter, one: FighterId, other: FighterId) -> bool:
        field = fight.battlefield
        if fight.fighter(other).grabbed_by == one:
            return False
        if not self.placed:
            return [who for who in self.bearers(fight) if who in (one, other)] == [bearer.id]
        if not (
            field
            and (zone := zone_of(fight, self))
            and (here := field.find(one))
            and (there := field.find(other))
        ):
            return False
        return any(crossing.wall in zone.walls for crossing in walls_of(field).in_the_way(here, there))

    def obstructs(self, hit: Hit) -> bool:
        """What already has hold of its victim, as a poison does, has no wall to cross."""
        crosses = hit.cause == "attack" and hit.is_solid and not hit.weapon.indirect
        return crosses and not isinstance(hit.weapon.power, Barrier)

    def shield(self, fight: Fight, me: Fighter, hit: Hit, body: int, ask: Ask) -> tuple[Fight, int | None]:
        return self.wear(fight, me.id, body, hit, ask) if self.obstructs(hit) else (fight, 0)

    def wear(self, fight: Fight, near: FighterId, body: int, hit: Hit, ask: Ask) -> tuple[Fight, int | None]:
        """While it holds, nothing passes. An area wears it from its BODY as it was, and so only once."""
        defense = defense_against(hit, self.pd, self.ed)
        past = max(0, body - defense)
        breaks = past >= max(1, self.amount)
        if self.bearers(fight):
            ask.show("BODY against the wall", body, reveals=())
            ask.show("Its defense", defense, "−", reveals=(near,))
            ask.announce(
                "The wall breaks." if breaks else "The wall cracks." if past else "The wall holds.", near
            )
        if breaks:
            return self.rebuilt(fight, None), defense + self.amount
        return self.rebuilt(fight, self.amount - past), None

    def rebuilt(self, fight: Fight, body: int | None) -> Fight:
        """With this much BODY for all behind it, or with None, gone."""
        for bearer in map(fight.fighter, self.bearers(fight)):
            (own,) = (effect for effect in bearer.effects if effect.key == self.key)
            fight = fight.put(
                bearer.losing(own) if body is None else bearer.swapping(own, replace(own, amount=body))
            )
        return fight

    def marked(self, fight: Fight) -> Fight:
        """The fight with the hexes marked of those who are walled in."""
        if not (field := fight.battlefield):
            return fight
        hexes = [
            here.hex for who in self.bearers(fight) if who not in field.hidden and (here := field.find(who))
        ]
        zone = Zone(self.name, Region.of(hexes), ZONE, self.source) if hexes else None
        return fight if zone == zone_of(fight, self) else with_zone(fight, self.name, self.source, zone)

    def tend(self, fight: Fight, me: Fighter, zone: Zone, ask: Ask) -> Fight:
        return fight if self.placed else self.marked(fight)

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        yield Settable(
            Number("wall_in", "Wall it in", 0, 0, 999, help="With this much BODY and defense."),
            lambda size: (
                fight.put(me.gaining(cls(me.id, amount=size, pd=size, ed=size, encloses=True)))
                if size
                else fight
            ),
        )

    def ways_out(self, fight: Fight, me: Fighter, helper: Fighter) -> Iterator[Action]:
        if helper.id == me.id and self.encloses:
            yield from (move.action(me.id, me.id) for move in _offer_breach(fight, me))
        elif helper.id == me.id and not self.placed:
            yield Action(me.id, "leave_wall")


def _offer_breach(fight: Fight, me: Fighter) -> Iterator[Move]:
    """A wall that stands on the map goes by its owner's name."""
    behind = tuple(who for who in (me.id, *fight.others(me)) if fight.fighter(who).effects_of(Wall))
    if behind and (weapon := objects.pick_of(objects.breakers(fight, me).values())):
        group = "" if any(wall.encloses for wall in me.effects_of(Wall)) else MORE
        detail = f"{weapon.choices[weapon.default]} · no attack roll"
        yield Move("breach", "Break a wall", "", detail, group, behind, 1, (weapon,))


def _cannot_breach(fight: Fight, me: Fighter, action: Action) -> str | None:
    field, profile, near = (
        fight.battlefield,
        objects.picked(fight, me, action),
        fight.fighter(action.targets[0]),
    )
    if (reason := lacks(me, "substance")) or not field:
        return reason
    if (zone := zone_of(fight, near.effects_of(Wall)[0])) and zone.walls:
        here, walls = field.position(me.id).hex, walls_of(field)
        beside = (crossing.wall for place in here.ring(1) for crossing in walls.between(here, place))
        return None if profile.is_ranged or any(wall in zone.walls for wall in beside) else OUT_OF_REACH
    if is_lost_to(fight, me, near):
        return LOST
    return None if near.id == me.id or can_reach(fight, me, profile, near.id) else OUT_OF_REACH


def _breach(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    near, profile = fight.fighter(action.targets[0]), objects.picked(fight, me, action)
    ask.announce("{0} strikes at the wall with {attack}.", me.id, attack=profile.label)
    fight, body = objects.batter(fight, phases.spend(fight, me, FULL_PHASE), profile, ask)
    if body is None:
        return fight
    ask.mark("hit", me.id)
    return near.effects_of(Wall)[0].wear(fight, near.id, body, profile.hit, ask)[0]


def _shelters(me: Fighter) -> list[Wall]:
    return [wall for wall in me.effects_of(Wall) if not (wall.encloses or wall.placed)]


def _offer_leave(fight: Fight, me: Fighter) -> Iterator[Move]:
    if _shelters(me):
        yield Move("leave_wall", "Step out from behind the wall", detail="A half Phase")


def _leave(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} steps out from behind the wall.", me.id)
    return fight.put(phases.spend(fight, me.losing(*_shelters(me)), 1)._replace(set_on=""))


KINDS = {
    "breach": Kind(_offer_breach, _breach, takes_half, _cannot_breach),
    "leave_wall": Kind(_offer_leave, _leave, takes_a_moment, needs("movement")),
}
