"""Moving one's own token. The game has no rules of distance, so it is free, and the GM judges it."""

from collections.abc import Collection, Iterator

from herotable.engine.asking import Ask
from herotable.engine.game.map_rules import MapRules
from herotable.engine.game.move_kinds import MoveKind
from herotable.engine.game.moves import Action, Move, Place
from herotable.engine.map.placing import free_near
from herotable.engine.map.previews import Reach
from herotable.engine.working import FighterId
from herotable.rulebooks.battleaxe.state import Fight, Fighter

MOVE = Move("move", "Move", detail="It is not an action", group="On the map", inputs=(Place(folded=False),))


class FreeMovement(MapRules[Fight]):
    def reachable(self, fight: Fight, actor: FighterId, unseen: Collection[FighterId] = ()) -> list[Reach]:
        """Any hex will do, so none is shaded."""
        return [Reach(MOVE.name, "", MOVE.label, frozenset(), frozenset())] if fight.battlefield else []


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    if fight.battlefield:
        yield MOVE


def _refusal(fight: Fight, me: Fighter, action: Action) -> str | None:
    field, place = fight.battlefield, action.place
    if not (field and place):
        return None
    if not field.terrain.holds(place):
        return "That place is off the map."
    return None if field.occupant(place) in (None, me.id, *field.hidden) else "Someone is already there."


def _move(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    field = fight.battlefield
    assert field, "offered only on a map"
    here = field.position(me.id)
    others = field.without(field.hidden | {me.id}).positions  # Anyone hidden is moved aside.
    place = free_near(field, action.place or here.hex, {p.hex for p in others})
    if place == here.hex:
        ask.announce("{0} stays put.", me.id)
        return fight
    ask.announce("{0} moves.", me.id)
    return fight._replace(battlefield=field.along(me.id, (place,)))


KINDS = {MOVE.name: MoveKind(_offer, _move, _refusal, candidates=lambda fight, me: ())}
