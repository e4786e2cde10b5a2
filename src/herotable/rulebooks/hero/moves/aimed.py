"""Kinds of move, as they are on a map. With no map, each is left to do as it did."""

from collections.abc import Iterable, Iterator, Mapping

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Move, Place
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.walls import walls_of
from herotable.rulebooks.hero.character.maneuvers import AIM_POWER
from herotable.rulebooks.hero.combat.aiming import LOST, OUT_OF_REACH, aim
from herotable.rulebooks.hero.combat.area import FROM_CENTRE, bad_distances
from herotable.rulebooks.hero.combat.movement import go
from herotable.rulebooks.hero.combat.ranges import NO_LINE
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Kind
from herotable.rulebooks.hero.ground import screens, trips
from herotable.rulebooks.hero.ground.shapes import reach_of
from herotable.rulebooks.hero.moves import attacking, going, smashing
from herotable.rulebooks.hero.powers.attacks import naked
from herotable.rulebooks.hero.powers.guards.barrier import FRIENDS_TOO

AIM_AT = Place(label="Aim at a place", help="Leave it blank to aim at the target.")
END_AT = Place(label="End at", with_target=True, help="Leave it blank to carry straight on.")
ATTACKS_TOO = (naked.MOVE, AIM_POWER)
"""The moves that go down the attack path, but check more than `attacking.obstacle` does."""
HANDS_ON = ("stabilise", "cut_free", "strip", "breach")
"""Other moves that need their target in reach, or in sight if they use a ranged weapon."""
MEASURED = ("range", "velocity", "obstacle")
"""The blanks that a map fills in, so that nobody types them."""


class AimedKind(Kind):
    """A kind of move that goes down the attack path, and so has reach or range."""

    __slots__ = ()


def on_map(kinds: Mapping[str, Kind]) -> dict[str, Kind]:
    attacks = (
        kind for name, kind in kinds.items() if kind.obstacle is attacking.obstacle or name in ATTACKS_TOO
    )
    aimed = {kind: _aimed(kind) for kind in attacks}
    wrapped = {name: aimed.get(kind, kind) for name, kind in kinds.items()}
    wrapped |= {name: _hands_on(kinds[name]) for name in HANDS_ON}
    return wrapped | {"move": _going(kinds["move"])} | going.KINDS | smashing.KINDS


def _going(kind: Kind) -> Kind:
    def offer(fight: Fight, me: Fighter) -> Iterable[Move]:
        return going.offer(fight, field, me) if (field := fight.battlefield) else kind.offer(fight, me)

    def refusal(fight: Fight, me: Fighter, action: Action) -> str | None:
        field = fight.battlefield
        return going.refusal(fight, field, me, action) if field else kind.refusal(fight, me, action)

    def play(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
        field = fight.battlefield
        return going.play(fight, field, me, action, ask) if field else kind.play(fight, me, action, ask)

    return kind._replace(offer=offer, refusal=refusal, play=play)


def _hands_on(kind: Kind) -> Kind:
    def obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
        field = fight.battlefield
        return kind.obstacle(fight, me, action) or (
            _out_of_touch(fight, field, me, action) if field else None
        )

    return kind._replace(obstacle=obstacle)


def _out_of_touch(fight: Fight, field: Battlefield, me: Fighter, action: Action) -> str | None:
    if not action.targets:
        return None
    here, there, walls = field.position(me.id), field.position(action.targets[0]), walls_of(field)
    weapon = me.sheet.attacks_by_name.get(
        str(action.inputs.get("weapon", action.using.removeprefix("with:")))
    )
    raised = [wall for zone in field.zones if zone.source == there.who for wall in zone.walls]
    if raised and action.move == "breach":
        # The owner of a Barrier that stands on the map is named in its place.
        beside = (crossing.wall for place in here.hex.ring(1) for crossing in walls.between(here.hex, place))
        return None if (weapon and weapon.ranged) or any(wall in raised for wall in beside) else OUT_OF_REACH
    if trips.is_lost_to(fight, me, fight.fighter(there.who)):
        return LOST
    if weapon and weapon.ranged:
        return NO_LINE if walls.cover(here, there) == "total" else None
    return None if walls.in_reach(here, there, reach_of(me.sheet)) else OUT_OF_REACH


def _aimed(kind: Kind) -> Kind:
    def offer(fight: Fight, me: Fighter) -> Iterator[Move]:
        return (_with_places(fight, me, move) for move in kind.offer(fight, me))

    def obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
        if not (field := fight.battlefield):
            typed = FROM_CENTRE.name in action.inputs
            return kind.obstacle(fight, me, action) or (bad_distances(action) if typed else None)
        if reason := kind.obstacle(_veiled(fight, me, action)[0], me, action):
            return reason
        return aim(fight, field, me, action).refusal

    def play(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
        field = fight.battlefield
        return _attack(kind, fight, field, me, action, ask) if field else kind.play(fight, me, action, ask)

    return AimedKind(offer, play, kind.refusal, obstacle, kind.candidates)


def _attack(kind: Kind, fight: Fight, field: Battlefield, me: Fighter, action: Action, ask: Ask) -> Fight:
    if wall := smashing.planned_wall(fight, field, me, action):
        return smashing.raise_wall(fight, me, action, wall, ask)
    found = aim(fight, field, me, action)
    if found.trip:
        fight, arrived = go(fight, me, found.trip, ask)
        me, field = fight.fighter(me.id), fight.battlefield or field
        if not (arrived and me.standing):
            return fight.put(phases.spend(fight, me, 1 - found.trip.halves))
    here = field.position(me.id)
    known = (who for who in action.targets if not trips.is_lost_to(fight, me, fight.fighter(who)))
    mark = next((field.position(who).hex for who in known), action.place)
    if mark and mark != here.hex and (facing := here.hex.direction(mark)) != here.facing:
        fight = fight._replace(battlefield=field.moved(me.id, facing=facing))
    fight, veils = _veiled(fight, me, action)
    fight = kind.play(fight, me, found.action, ask)
    return fight.each(lambda fighter: fighter.losing(*veils)) if veils else fight


def _veiled(fight: Fight, me: Fighter, action: Action) -> tuple[Fight, list[Effect]]:
    """The fight as an attack finds it, with any Darkness between laid on the targets."""
    veils = []
    for target in action.targets:
        if veil := screens.veil(fight, me.id, target):
            fight = fight.put(fight.fighter(target).gaining(veil))
            veils.append(veil)
    return fight, veils


def _with_places(fight: Fight, me: Fighter, move: Move) -> Move:
    named = me.sheet.powers_by_name if move.name == naked.MOVE else me.sheet.attacks_by_name
    area = move.name in ("attack", naked.MOVE) and bool(getattr(named.get(move.using), "area", ""))
    if not fight.battlefield:
        return move._replace(inputs=(*move.inputs, FROM_CENTRE)) if area else move
    move = move.without(*MEASURED)
    if area or smashing.barrier_of(me, Action(me.id, move.name, move.using)):
        return move._replace(inputs=(*move.without(FRIENDS_TOO.name).inputs, AIM_AT), most=1)
    return move._replace(inputs=(*move.inputs, END_AT)) if move.name == "move_by" else move
