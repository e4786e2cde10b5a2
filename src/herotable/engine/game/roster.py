"""A head start for rulebooks whose fight holds its `rules` and a tuple of `fighters`."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar, cast

from herotable.engine.asking import Ask
from herotable.engine.errors import Malformed
from herotable.engine.game.display import Board
from herotable.engine.game.map_rules import HasBattlefield
from herotable.engine.game.move_kinds import MoveKind, plain_actions
from herotable.engine.game.moves import Action, Input, Move, V, Value
from herotable.engine.game.rulebook import Entrant, H, Outcome, Rulebook, S
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.records import derived, knowing
from herotable.engine.working import GM, FighterId

NOBODY = "There is no such fighter."


class HasId(Protocol):
    @property
    def id(self) -> FighterId: ...


X = TypeVar("X", bound=HasId)
X_co = TypeVar("X_co", bound=HasId, covariant=True)


class HasFighters(Protocol[X_co]):
    """A named tuple. So is each of its fighters, which has an `id`, a `name`, a `sheet` and a `side`."""

    @property
    def rules(self) -> Any: ...

    @property
    def fighters(self) -> tuple[X_co, ...]: ...

    def _replace(self, *args: Any, **changes: Any) -> Self: ...


F = TypeVar("F", bound=HasFighters[Any])


def find(fight: HasFighters[X], fighter: FighterId) -> X:
    for found in fight.fighters:
        if found.id == fighter:
            return found
    raise Malformed(NOBODY)


def change(fight: F, fighter: FighterId, /, **changes: Any) -> F:
    """For code that does not know the fighter's type, or learns a field's name only as it runs.

    Rules use `Roster.put` instead, which mypy can check.
    """
    changed = [f._replace(**changes) if f.id == fighter else f for f in fight.fighters]
    return fight._replace(fighters=tuple(changed))


class Roster(Generic[X]):
    """Finding and changing fighters. Mix it into a named tuple that has `rules` and `fighters`."""

    __slots__ = ()

    def fighter(self: HasFighters[X], fighter: FighterId) -> X:
        return find(self, fighter)

    def put(self: F, fighter: X) -> F:
        """The fight with this fighter in place of the one that has its id."""
        fighters, wanted = [*self.fighters], fighter.id
        for place, found in enumerate(fighters):
            if found.id == wanted:
                fighters[place] = fighter
                return self._replace(fighters=tuple(fighters))
        raise Malformed(NOBODY)

    def each(self: F, changed: Callable[[X], X]) -> F:
        return self._replace(fighters=tuple(map(changed, self.fighters)))


class IndexedRoster(Roster[X]):
    """For a record that is `deriving("fighters")`. It finds a fighter in a crowd as soon as in a duel."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def fighters(self) -> tuple[X, ...]: ...

    @derived
    def _places(self) -> dict[FighterId, int]:
        return {fighter.id: place for place, fighter in enumerate(self.fighters)}

    def fighter(self, fighter: FighterId) -> X:
        try:
            return self.fighters[self._places[fighter]]
        except KeyError:
            raise Malformed(NOBODY) from None

    def put(self, fighter: X) -> Self:
        if (old := self.fighter(fighter.id)) is fighter:
            return self
        fighters = [*self.fighters]
        fighters[self._places[fighter.id]] = fighter
        changed: Self = knowing(self, self._still_known(old, fighter), fighters=tuple(fighters))
        return changed

    def _still_known(self, old: X, new: X) -> dict[str, Any]:
        """The derived values that outlast a change to one fighter."""
        return {"_places": self._places}


class Settable(Generic[F]):
    """A value that the GM can set on a fighter. The blank's default is the value now.

    `set` gives the fight with a new value. Without it, the fighter's field of the blank's name is set.
    """

    def __init__(self, blank: Input[V], set: Callable[[V], F] | None = None) -> None:
        self.blank: Input[Any] = blank
        self.set: Callable[[Any], F] | None = set


class RosterRulebook(Rulebook[S, H, F]):
    """The bookkeeping that has one obvious answer. A game overrides whatever it does otherwise."""

    kinds: Mapping[str, MoveKind[F, Any]] = {}
    """A fighter's kinds of move, by the move's name, in the order of the menu. Names may share a kind."""
    gm_kinds: Mapping[str, MoveKind[F, FighterId]] = {}

    @abstractmethod
    def new_fighter(self, entrant: Entrant[S]) -> Any:
        """An entrant, fresh for the fight."""

    def new_fight(self, rules: H) -> F:
        make: Callable[..., F] = self.fight_type
        return make(rules=rules)

    def join(self, fight: F, entrant: Entrant[S]) -> F:
        joined = fight._replace(fighters=(*fight.fighters, self.new_fighter(entrant)))
        return self.with_battlefield(joined, self.battlefield(fight))

    def remove(self, fight: F, fighter: FighterId) -> F:
        left = fight._replace(fighters=tuple(f for f in fight.fighters if f.id != fighter))
        return self.with_battlefield(left, self.battlefield(fight))

    def battlefield(self, fight: F) -> Battlefield | None:
        return cast(HasBattlefield, fight).battlefield if self.map_rules else None

    def with_battlefield(self, fight: F, field: Battlefield | None) -> F:
        if not (field or self.map_rules):
            return fight
        mapped: F = self.mapped.with_battlefield(fight, field)
        return mapped

    def rules(self, fight: F) -> H:
        rules: H = fight.rules
        return rules

    def with_rules(self, fight: F, rules: H) -> F:
        return fight._replace(rules=rules)

    def sheet(self, fight: F, fighter: FighterId) -> S:
        sheet: S = find(fight, fighter).sheet
        return sheet

    def with_sheet(self, fight: F, fighter: FighterId, sheet: S) -> F:
        old = find(fight, fighter)
        return change(
            fight, fighter, sheet=sheet, name=old.name if sheet.name == old.sheet.name else sheet.name
        )

    def settables(self, fight: F, fighter: Any) -> Iterable[Settable[F]]:
        """All that the GM can set on a fighter."""
        return ()

    def values(self, fight: F, fighter: FighterId) -> Sequence[Input[Any]]:
        return [settable.blank for settable in self.settables(fight, find(fight, fighter))]

    def with_value(self, fight: F, fighter: FighterId, name: str, value: Value) -> F:
        for settable in self.settables(fight, find(fight, fighter)):
            if settable.blank.name == name:
                value = settable.blank.read(value)
                return settable.set(value) if settable.set else change(fight, fighter, **{name: value})
        # A rulebook that overrides `values` names each after a field of the fighter.
        if name not in find(fight, fighter)._fields:
            raise Malformed(f"The fighter has no value “{name[:40]}”.")
        return change(fight, fighter, **{name: value})

    def has_moves(self, fight: F, fighter: Any) -> bool:
        """False for a fighter who is offered nothing at all, such as a dead one."""
        return True

    def moves(self, fight: F, actor: FighterId) -> Iterable[Move]:
        kinds, who = self._kinds_of(fight, actor)
        return [move for kind in kinds for move in kind.offer(fight, who)]

    def moves_outside(self, fight: F, actor: FighterId, groups: Container[str]) -> Iterable[Move]:
        if type(self).moves is not RosterRulebook.moves:
            return super().moves_outside(fight, actor, groups)
        kinds, who = self._kinds_of(fight, actor)
        in_turn = sorted(kinds, key=attrgetter("group"))
        return (move for kind in in_turn if kind.group not in groups for move in kind.offer(fight, who))

    def moves_named(self, fight: F, actor: FighterId, name: str) -> Iterable[Move]:
        if actor == GM or name not in self.kinds or type(self).moves is not RosterRulebook.moves:
            return super().moves_named(fight, actor, name)
        fighter = find(fight, actor)
        offered = self.kinds[name].offer(fight, fighter) if self.has_moves(fight, fighter) else ()
        return (move for move in offered if move.name == name)

    def candidates(self, fight: F, actor: FighterId) -> Iterable[Action]:
        if not self.kinds:
            return super().candidates(fight, actor)
        return [action for action in self._candidates(fight, actor) if not self.refusal(fight, action)]

    def refusal(self, fight: F, action: Action) -> str | None:
        kind, actor = self._kind_of(fight, action)
        return kind.refusal(fight, actor, action) or kind.obstacle(fight, actor, action)

    def obstacle(self, fight: F, action: Action) -> str | None:
        if action.actor == GM or action.move not in self.kinds:
            return None
        return self.kinds[action.move].obstacle(fight, find(fight, action.actor), action)

    def play(self, fight: F, action: Action, ask: Ask) -> F:
        kind, actor = self._kind_of(fight, action)
        return kind.play(fight, actor, action, ask)

    def _kind_of(self, fight: F, action: Action) -> tuple[MoveKind[F, Any], Any]:
        if action.actor == GM:
            return self.gm_kinds[action.move], GM
        return self.kinds[action.move], find(fight, action.actor)

    def _kinds_of(self, fight: F, actor: FighterId) -> tuple[Iterable[MoveKind[F, Any]], Any]:
        if actor == GM:
            return dict.fromkeys(self.gm_kinds.values()), GM
        fighter = find(fight, actor)
        return dict.fromkeys(self.kinds.values()) if self.has_moves(fight, fighter) else (), fighter

    def _candidates(self, fight: F, actor: FighterId) -> Iterator[Action]:
        kinds, who = self._kinds_of(fight, actor)
        for kind in kinds:
            if kind.candidates:
                yield from kind.candidates(fight, who)
            else:
                yield from plain_actions(actor, (move for move in kind.offer(fight, who) if not move.gm_only))

    def carry_over(self, fight: F, party: Collection[FighterId]) -> F:
        kept = tuple(f for f in fight.fighters if f.id in party)
        return self.new_fight(fight.rules)._replace(fighters=kept)

    def fighters(self, fight: F) -> Sequence[FighterId]:
        return [fighter.id for fighter in fight.fighters]

    def outcome(self, fight: F) -> Outcome | None:
        """The last side standing wins."""
        sides = {f.side for f in fight.fighters if not self.card(fight, f.id).out}
        return Outcome(next(iter(sides), None)) if self.round(fight) and len(sides) < 2 else None

    def board(self, fight: F) -> Board:
        number = self.round(fight)
        clock = f"{self.round_name.capitalize()} {number}" if number else "Between fights"
        return Board(clock, tuple(self.fighters(fight)))
