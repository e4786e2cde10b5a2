"""What OpenHero tells the engine about its map."""

from collections.abc import Collection, Sequence

from herotable.engine.game.map_rules import MapRules
from herotable.engine.game.moves import Action
from herotable.engine.map.paths import Route
from herotable.engine.map.previews import Preview, Reach
from herotable.engine.working import FighterId
from herotable.rulebooks.openhero.combat import ground, turns
from herotable.rulebooks.openhero.moves import attacking
from herotable.rulebooks.openhero.sheet import REACH
from herotable.rulebooks.openhero.state import Fight


class OpenHeroMap(MapRules[Fight]):
    def distance_words(self, fight: Fight, metres: float) -> str:
        return f"{ground.feet(metres)} feet"

    def reachable(
        self, fight: Fight, actor: FighterId, unseen: Collection[FighterId] = ()
    ) -> Sequence[Reach]:
        fighter, field = fight.fighter(actor), fight.battlefield
        if not field or turns.acting(fight) is not fighter:
            return ()
        hexes = ground.walker(fight, field, fighter, unseen).reach(ground.steps_left(fight, fighter))
        return [Reach("move", "", "Move", frozenset(hexes), frozenset())] if hexes else ()

    def preview(self, fight: Fight, action: Action, unseen: Collection[FighterId] = ()) -> Preview:
        way: Route | str | None = None
        if action.move == "move":
            way = ground.way_to(fight, fight.fighter(action.actor), action, unseen)
        elif action.targets and (action.move in attacking.KINDS or action.move == "grapple"):
            reach = REACH if action.move == "grapple" else attacking.range_of(fight, action)
            way = ground.closing(fight, fight.fighter(action.actor), action.targets, reach, unseen)
        if isinstance(way, Route) and way.hexes:
            return Preview(way.hexes, words=f"Move {ground.HEX_FEET * way.steps} feet")
        return Preview()
