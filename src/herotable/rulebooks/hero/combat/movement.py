"""Going somewhere on the map."""

from collections.abc import Iterator

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Number, Text
from herotable.engine.map.battlefield import Position
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.placing import free_near
from herotable.engine.map.walking import hurled
from herotable.engine.map.walls import walls_of
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.combat.limitations import draw
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.grips import letting_go
from herotable.rulebooks.hero.fight.hooks import Hindrance, Lasting, ThisPhase, lacks
from herotable.rulebooks.hero.fight.lasting import end_effects
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter
from herotable.rulebooks.hero.ground.modes import (
    FLIGHT,
    GLIDING,
    LEAPING,
    RUNNING,
    STRAIGHT,
    SWIMMING,
    SWINGING,
    TELEPORTATION,
    TUNNELING,
    costs,
    spends_a_charge,
)
from herotable.rulebooks.hero.ground.senses import is_lost
from herotable.rulebooks.hero.ground.trips import Mover, Trip

VERBS = {
    RUNNING: "runs",
    FLIGHT: "flies",
    LEAPING: "leaps",
    SWIMMING: "swims",
    TELEPORTATION: "teleports",
    SWINGING: "swings",
    GLIDING: "glides",
    TUNNELING: "tunnels",
}
ONWARD = Number("onward", "Hexes of movement left after the blow")
BY_MODE = Text("by_mode", "The mode of the run-up")
"""The map fills these in for a Move By or a Move Through."""
PASSES_BY = 2
"""How many hexes beyond its target a Move By ends, unless it names a place."""


class AtSpeed(ThisPhase):
    """After noncombat movement."""

    kind = "at speed"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "At noncombat speed: OCV 0, half DCV"

    def hindrance(self) -> Hindrance:
        return Hindrance(offense="zero", defense="half")


def immobile(me: Fighter) -> str | None:
    return lacks(me, "movement") or ("Get up first." if me.prone else None)


def go(fight: Fight, me: Fighter, trip: Trip, ask: Ask) -> tuple[Fight, bool]:
    """Make a trip and pay for it. The answer says whether nobody unnoticed was in the way."""
    field = fight.battlefield
    assert field
    here, made = field.position(me.id), trip.hexes
    if any(position.hex in made for position in field.positions):
        made = Mover(fight, field, me, trip.mode, trip.height).walker.walked(made)
    after = field.along(me.id, made, trip.height)
    if ask.logging:
        there = after.position(me.id)
        gone = here.metres(there) if trip.mode in STRAIGHT or not made else HEX * len(made)
        level = f", to a height of {fight.rules.written(trip.height)}" if trip.height else ", and lands"
        how = " at noncombat speed" * (trip.multiple > 1) + level * (trip.height != here.height)
        stopped = " Something is in the way." * (made != trip.hexes)
        text = f"{VERBS[trip.mode]} {fight.rules.written(gone)}{how}.{stopped}"
        _tell(fight._replace(battlefield=after), me, text, ask)
    if trip.mode == TUNNELING:
        dug = walls_of(field).in_the_way(here, after.position(me.id))
        after = after._replace(holes=(*after.holes, *(crossing.point for crossing in dug)))
    fight = letting_go(fight, me, ask)
    me, end = phases.spend(fight, me, trip.halves)._replace(set_on=""), 0
    me = me._replace(ran_at=fight.time) if trip.mode == RUNNING and made else me
    for power, cost in costs(me, trip.mode, trip.metres_paid):
        if power:
            me, cost = draw(fight, me, power, charges=spends_a_charge(me, power), end=cost)
        end += cost
    me = me.gaining(AtSpeed()) if trip.multiple > 1 and fight.under_way else me
    return health.pay(fight._replace(battlefield=after), me, end, ask), made == trip.hexes


def _tell(arrived: Fight, me: Fighter, how_far: str, ask: Ask) -> None:
    """Telling all would help to find someone whose foes have lost track of them."""
    if is_lost(arrived, me):
        ask.confide(f"{{0}} {how_far}", me.id)
    else:
        ask.announce(f"{{0}} {how_far}", me.id)


def set_out(fight: Fight, me: Fighter, trip: Trip, ask: Ask) -> Fight:
    """The first Phase of a slow trip. Its END is paid on arriving."""
    ask.announce("{0} gets ready to teleport.", me.id)
    plan = Departing(place=trip.hexes[-1], height=trip.height, steps=trip.steps, multiple=trip.multiple)
    return fight.put(phases.spend(fight, me.gaining(AtSpeed()).gaining(plan), FULL_PHASE)._replace(set_on=""))


class Departing(Lasting):
    """A noncombat Teleport, which takes the next Phase too."""

    kind = "departing"
    label = "about to teleport"

    place: Hex = Hex(0, 0)
    height: int = 0
    steps: int = 0
    multiple: int = 2

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "About to teleport"

    def at_segment_end(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        return end_effects(fight, me, [self], ask) if phases.unfit(me) else fight

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        field = fight.battlefield
        if lacks(me, "movement") or me.halves < FULL_PHASE or not (field and field.terrain.holds(self.place)):
            return end_effects(fight, me, [self], ask)
        place = free_near(field, self.place, {p.hex for p in field.positions if p.who != me.id})
        ask.new_line("{0} is ready.", me.id)
        trip = Trip(TELEPORTATION, (place,), self.height, self.steps, FULL_PHASE, self.multiple)
        return go(fight, me.losing(self), trip, ask)[0]


def follow_through(fight: Fight, profile: AttackProfile, landed: bool, ask: Ask) -> Fight:
    """A Move By finishes its path. A Move Through stops on a hit, and runs on after a miss."""
    field, me, declared = fight.battlefield, fight.fighter(profile.hit.by), profile.declared
    left, through = declared.option(ONWARD), profile.maneuver.recoils_unless_moved
    if not (field and left and me.standing) or me.stunned or me.prone or (landed and through):
        return fight
    mover, here = Mover(fight, field, me, declared.option(BY_MODE)), field.position(me.id)
    way = mover.walker.to(Hex.parse(declared.place), left) if declared.place else None
    hexes = mover.walker.walked(way.hexes) if way else _straight_on(fight, here, min(left, 1 + PASSES_BY))
    if not hexes:
        return fight
    fight = fight._replace(battlefield=field.along(me.id, hexes))
    if ask.logging:
        _tell(fight, me, f"carries on for {fight.rules.written(HEX * len(hexes))}.", ask)
    return fight


def _straight_on(fight: Fight, here: Position, steps: int) -> tuple[Hex, ...]:
    assert fight.battlefield
    passed: list[Hex] = []
    end = 0
    for step in hurled(fight.battlefield, here.who, here.hex.step(here.facing + 3), steps):
        if step.walls:
            break
        passed.append(step.hex)
        end = len(passed) if step.free else end
    return tuple(passed[:end])
