"""What a map means in one game. A rulebook that declares its `map_rules` can be played on one."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, Generic, Protocol, Self, TypeVar

from herotable.engine.errors import Refusal
from herotable.engine.game.moves import Action
from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.placing import placed
from herotable.engine.map.previews import Bearing, Preview, Reach
from herotable.engine.map.terrain import COVERS, Cover, ThingKind
from herotable.engine.map.walls import Walls, walls_of
from herotable.engine.working import FighterId


class HasBattlefield(Protocol):
    """A named tuple, whose fighters each have an `id` and a `side`."""

    @property
    def battlefield(self) -> Battlefield | None: ...

    @property
    def fighters(self) -> tuple[Any, ...]: ...

    def _replace(self, *args: Any, **changes: Any) -> Self: ...


F = TypeVar("F", bound=HasBattlefield)


class MapRules(Generic[F]):
    """As it stands it gives tokens, a ruler and cover. The fight needs `battlefield: Battlefield | None`.

    No answer may depend on the fighters who are `unseen`, since it goes to a seat that cannot see them.
    """

    thing_kinds: Mapping[ThingKind, str] = {}
    """The kinds of thing that the GM can add, with their labels."""

    def with_new_thing(self, fight: F, kind: ThingKind, place: Hex | None = None) -> F:
        """It needs no map. On one, with no place, it goes in the middle."""
        raise Refusal("This game has no rules for things.")

    def with_battlefield(self, fight: F, field: Battlefield | None) -> F:
        """Set or remove the map. Fighters who have no place on it are given one."""
        return fight._replace(battlefield=field and placed(field, {f.id: f.side for f in fight.fighters}))

    def distance_words(self, fight: F, metres: float) -> str:
        """A distance in the game's own unit."""
        return f"{round(metres)} m"

    def reach(self, fight: F, actor: FighterId) -> int:
        """In metres."""
        return HEX

    def bearing(self, fight: F, actor: FighterId, target: FighterId) -> Bearing | None:
        """Distance, cover and reach, if both are on the map. No third fighter changes them."""
        field = fight.battlefield
        if not field or not (here := field.find(actor)) or not (there := field.find(target)):
            return None
        metres, cover, near = _between(walls_of(field), here, there, self.reach(fight, actor))
        words = (self.distance_words(fight, metres), near and "in reach", cover != "none" and COVERS[cover])
        return Bearing(metres, cover, near, " · ".join(word for word in words if word))

    def reachable(self, fight: F, actor: FighterId, unseen: Collection[FighterId] = ()) -> Sequence[Reach]:
        """Where a fighter can go now, by each way of moving, with the usual way first."""
        return ()

    def preview(self, fight: F, action: Action, unseen: Collection[FighterId] = ()) -> Preview:
        return Preview()

    def unperceived(self, fight: F, actor: FighterId) -> Collection[FighterId]:
        """Those whose place the rules keep from a fighter, such as the invisible."""
        return ()


@lru_cache(maxsize=4096)  # Each screen asks about everyone at every step, and few have moved.
def _between(walls: Walls, here: Position, there: Position, reach: int) -> tuple[int, Cover, bool]:
    return here.metres(there), walls.cover(here, there), walls.in_reach(here, there, reach)
