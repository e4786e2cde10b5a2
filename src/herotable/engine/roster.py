"""A head start for rulebooks whose fight holds its `rules` and a tuple of `fighters`."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import Any, Protocol, Self, TypeVar

from herotable.engine.display import Board
from herotable.engine.moves import Value
from herotable.engine.rulebook import Entrant, H, Outcome, Rulebook, S
from herotable.engine.working import FighterId


class Roster(Protocol):
    """A named tuple. So is each of its fighters, which has an `id`, a `name`, a `sheet` and a `side`."""

    @property
    def rules(self) -> Any: ...

    @property
    def fighters(self) -> tuple[Any, ...]: ...

    def _replace(self, *args: Any, **changes: Any) -> Self: ...


F = TypeVar("F", bound=Roster)


def find(fight: Roster, fighter: FighterId) -> Any:
    return {found.id: found for found in fight.fighters}[fighter]


def change(fight: F, fighter: FighterId, /, **changes: Any) -> F:
    changed = (f._replace(**changes) if f.id == fighter else f for f in fight.fighters)
    return fight._replace(fighters=tuple(changed))


class RosterRulebook(Rulebook[S, H, F]):
    """The bookkeeping that has one obvious answer. A game overrides whatever it does otherwise."""

    @abstractmethod
    def new_fighter(self, entrant: Entrant[S]) -> Any:
        """An entrant, fresh for the fight."""

    def new_fight(self, rules: H) -> F:
        make: Callable[..., F] = self.fight_type
        return make(rules=rules)

    def join(self, fight: F, entrant: Entrant[S]) -> F:
        return fight._replace(fighters=(*fight.fighters, self.new_fighter(entrant)))

    def remove(self, fight: F, fighter: FighterId) -> F:
        return fight._replace(fighters=tuple(f for f in fight.fighters if f.id != fighter))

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

    def with_value(self, fight: F, fighter: FighterId, name: str, value: Value) -> F:
        """Each of `values` is named after a field of the fighter."""
        return change(fight, fighter, **{name: value})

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
        clock = f"{self.round_name.capitalize()} {number}" if number else "Before the fight"
        return Board(clock, tuple(self.fighters(fight)))
