"""Going somewhere on the map."""

from collections.abc import Iterator

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Number, Text
from herotable.engine.map.battlefield import Position
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.placing import free_near
from herotable.engine.map.walking import hurled
from herotable.engine.map.walls import walls_of
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hooks import Lasting, hindrances
from herotable.rulebooks.hero.fight.lasting import end_effects
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Stance
from herotable.rulebooks.hero.ground import trips
from herotable.rulebooks.hero.ground.trips import Mover, Trip

VERBS = {
    trips.RUNNING: "runs",
    trips.FLIGHT: "flies",
    trips.LEAPING: "leaps",
    trips.SWIMMING: "swims",
    trips.TELEPORTATION: "teleports",
    trips.SWINGING: "swings",
    trips.GLIDING: "glides",
    trips.TUNNELING: "tunnels",
}
ONWARD = Number("onward", "Hexes of movement left after the blow")
BY_MODE = Text("by_mode", "The mode of the run-up")
"""The map fills these in for a Move By or a Move Through."""
NONCOMBAT = Stance("Noncombat movement", half=True)
PASSES_BY = 2
"""How many hexes beyond its target a Move By ends, unless it names a place."""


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
        gone = here.metres(there) if trip.mode in trips.STRAIGHT or not made else HEX * len(made)
        level = f", to a height of {fight.rules.written(trip.height)}" if trip.height else ", and lands"
        how = " at noncombat speed" * (trip.multiple > 1) + level * (trip.height != here.height)
        stopped = " Something is in the way." * (made != trip.hexes)
        text = f"{VERBS[trip.mode]} {fight.rules.written(gone)}{how}.{stopped}"
        _tell(fight._replace(battlefield=after), me, text, ask)
    if trip.mode == trips.TUNNELING:
        dug = walls_of(field).in_the_way(here, after.position(me.id))
        after = after._replace(holes=(*after.holes, *(crossing.point for crossing in dug)))
    fight = trips.letting_go(fight, me, ask)
    me = phases.spend(fight, me, trip.halves, set_on="")
    if trip.multiple > 1:
        me = me.but(stance=NONCOMBAT)
    return health.pay(fight._replace(battlefield=after), me, trip.end, ask), made == trip.hexes


def _tell(arrived: Fight, me: Fighter, how_far: str, ask: Ask) -> None:
    """Telling all would help to find someone whose foes have lost track of them."""
    if trips.is_lost(arrived, me):
        ask.confide(f"{{0}} {how_far}", me.id)
    else:
        ask.announce(f"{{0}} {how_far}", me.id)


def set_out(fight: Fight, me: Fighter, trip: Trip, ask: Ask) -> Fight:
    """The first Phase of a slow trip. Its END is paid on arriving."""
    ask.announce("{0} gets ready to teleport.", me.id)
    plan = Effect(Departing.kind, data=(*trip.hexes[-1], trip.height, trip.steps, trip.multiple))
    return fight.put(phases.spend(fight, me.gaining(plan), FULL_PHASE, set_on="", stance=NONCOMBAT))


class Departing(Lasting):
    """A noncombat Teleport, which takes the next Phase too. `data` is its hex, height, steps and multiple."""

    kind = "departing"
    label = "about to teleport"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "About to teleport"

    def at_segment_end(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        return end_effects(fight, me, [self.effect], ask) if phases.unfit(me) else fight

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        q, r, height, steps, multiple = map(int, self.effect.data)
        field, held = fight.battlefield, me.grabbed_by or any(found.immobile for found in hindrances(me))
        if held or me.halves < FULL_PHASE or not (field and field.terrain.holds(Hex(q, r))):
            return end_effects(fight, me, [self.effect], ask)
        place = free_near(field, Hex(q, r), {p.hex for p in field.positions if p.who != me.id})
        ask.new_line("{0} is ready.", me.id)
        trip = Trip(trips.TELEPORTATION, (place,), height, steps, FULL_PHASE, multiple)
        return go(fight, me.losing(self.effect), trip, ask)[0]


def follow_through(fight: Fight, profile: AttackProfile, target: FighterId, landed: bool, ask: Ask) -> Fight:
    """A Move By finishes its path. A Move Through stops on a hit, and runs on after a miss."""
    field, me, declared = fight.battlefield, fight.fighter(profile.ocv.who), profile.declared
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
