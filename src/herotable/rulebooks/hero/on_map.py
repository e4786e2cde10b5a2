"""What the HERO System tells the engine about its map."""

from collections.abc import Collection, Sequence
from operator import attrgetter

from herotable.engine.asking import Ask
from herotable.engine.game.map_rules import MapRules
from herotable.engine.game.moves import Action
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.placing import all_placed, placed
from herotable.engine.map.previews import Preview, Reach
from herotable.engine.map.terrain import ThingKind
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero import clock
from herotable.rulebooks.hero.combat import zones
from herotable.rulebooks.hero.combat.aiming import aim
from herotable.rulebooks.hero.combat.area import caught
from herotable.rulebooks.hero.combat.attack_profile import profile_of
from herotable.rulebooks.hero.combat.movement import immobile
from herotable.rulebooks.hero.combat.on_hit import on_hit
from herotable.rulebooks.hero.damage import falling
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.grips import grip_on
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.ground import things, trips
from herotable.rulebooks.hero.ground.memo import per_fight
from herotable.rulebooks.hero.ground.modes import costs, rates
from herotable.rulebooks.hero.ground.senses import invisible, is_lost_to, unperceived
from herotable.rulebooks.hero.ground.shapes import reach_of
from herotable.rulebooks.hero.ground.trips import Trip
from herotable.rulebooks.hero.menu import KINDS
from herotable.rulebooks.hero.moves import going
from herotable.rulebooks.hero.moves.attack_inputs import declaration_of
from herotable.rulebooks.hero.moves.attacking import AttackKind

ALOFT = attrgetter("height")


class HeroOnMap(MapRules[Fight]):
    thing_kinds = things.LABELS

    def with_new_thing(self, fight: Fight, kind: ThingKind, place: Hex | None = None) -> Fight:
        return things.add(fight, kind, place)

    def advance(self, fight: Fight, ask: Ask) -> Fight:
        if not fight.battlefield:
            return clock.advance(fight, ask)
        fight = self._settled(fight, ask)
        while True:
            later = clock.advance(fight, ask)
            if later is fight or (fight := self._settled(later, ask)) is later:
                return later

    def with_battlefield(self, fight: Fight, field: Battlefield | None) -> Fight:
        if field:
            sides = {f.id: f.side for f in fight.fighters}
            summoners = {f.id: f.summoner for f in fight.fighters if f.summoner}
            field = placed(field, sides, summoners, invisible(fight))
        return fight._replace(battlefield=field)

    def _settled(self, fight: Fight, ask: Ask) -> Fight:
        """What follows from where everyone now is. It gives the very same fight if nothing does."""
        field = fight.battlefield
        assert field
        if not all_placed(field, fight.ids):
            fight = self.with_battlefield(fight, field)
            field = fight.battlefield or field
        for position in filter(ALOFT, field.positions):
            fight = falling.settled(fight, fight.fighter(position.who), position.height, ask)
        for me in fight.fighters:
            if me.windup and me.windup.targets and self._has_slipped_away(fight, me.id):
                ask.new_line("{0}'s attack will find nobody there.", me.id)
                fight = fight.put(fight.fighter(me.id)._replace(windup=None))
            if me.grabbed_by and self._is_out_of_hand(fight, me):
                ask.new_line("{0} loses hold of {1}.", me.grabbed_by, me.id)
                fight = fight.put(fight.fighter(me.id)._replace(grabbed_by=""))
        return zones.settled(fight, ask) if field.zones else fight

    def _is_out_of_hand(self, fight: Fight, held: Fighter) -> bool:
        """A Grab needs its victim in reach, and Telekinesis in sight."""
        found = self.bearing(fight, held.grabbed_by, held.id)
        telekinetic = grip_on(fight.fighter(held.grabbed_by), held.id).name
        return bool(found and (found.cover == "total" if telekinetic else not found.in_reach))

    def _has_slipped_away(self, fight: Fight, who: FighterId) -> bool:
        me = fight.fighter(who)
        assert me.windup
        profile, aimed_at = profile_of(me, me.windup.swing, fight.rules), me.windup.targets[0]
        if not fight.has(aimed_at) or profile.weapon.area or is_lost_to(fight, me, fight.fighter(aimed_at)):
            return False
        found = self.bearing(fight, who, aimed_at)
        return bool(found and (found.cover == "total" if profile.is_ranged else not found.in_reach))

    def distance_words(self, fight: Fight, metres: float) -> str:
        return fight.rules.written(round(metres))

    def reach(self, fight: Fight, actor: FighterId) -> int:
        return reach_of(fight.fighter(actor))

    def unperceived(self, fight: Fight, actor: FighterId) -> Collection[FighterId]:
        return unperceived(fight, fight.fighter(actor))

    def reachable(
        self, fight: Fight, actor: FighterId, unseen: Collection[FighterId] = ()
    ) -> Sequence[Reach]:
        field, me = fight.battlefield, fight.fighter(actor)
        if not field or phases.no_time(fight, me) or immobile(me):
            return ()
        modes = rates(me, field.position(actor).height)
        return [_reach(fight, actor, mode, frozenset(unseen)) for mode in modes]

    def preview(self, fight: Fight, action: Action, unseen: Collection[FighterId] = ()) -> Preview:
        field = fight.battlefield
        if not field or action.actor == GM:
            return Preview()
        me = fight.fighter(action.actor)
        if action.move == "move":
            trip = going.trip_for(fight, field, me, action, unseen)
            return (
                Preview(words=trip)
                if isinstance(trip, str)
                else Preview(trip.hexes, words=_words(fight, me, trip))
            )
        unseen = {*unseen, *unperceived(fight, me)}
        if not isinstance(KINDS.get(action.move), AttackKind) or unseen.intersection(action.targets):
            return Preview()
        found = aim(fight, me, declaration_of(action), action.targets, unseen)
        profile = profile_of(me, found.declared, fight.rules)
        if outline := on_hit(profile.weapon).outline(fight, profile.hit, action.targets):
            return Preview(area=outline, words=found.refusal or profile.label)
        if found.area:
            inside = caught(fight, field.without(unseen), me, profile, found.area)
            return Preview((), found.area.hexes(field), tuple(inside), found.refusal or profile.weapon.area)
        if found.trip:
            return Preview(found.trip.hexes, words=_words(fight, me, found.trip))
        bearing = self.bearing(fight, me.id, action.targets[0]) if action.targets else None
        return Preview(words=found.refusal or (bearing.words if bearing else ""))


@per_fight
def _reach(fight: Fight, who: FighterId, mode: str, unseen: frozenset[FighterId]) -> Reach:
    mover = trips.mover_of(fight, who, mode, None, unseen)
    steps, near = dict(mover.stops(mover.me.halves)), mover.flat(1)
    half = frozenset(place for place, cost in steps.items() if cost <= near)
    return Reach("move", going.using(mode), mode, half, frozenset(steps.keys() - half))


def _words(fight: Fight, me: Fighter, trip: Trip) -> str:
    time = "two Phases" if trip.is_slow else ("run-up", "half move", "full move")[trip.halves]
    cost = sum(end for _, end in costs(me, trip.mode, trip.metres_paid))
    end = f" · {cost} END" if cost and fight.rules.track_end else ""
    return f"{trip.mode} {fight.rules.written(HEX * trip.steps)} · {time}{end}"
