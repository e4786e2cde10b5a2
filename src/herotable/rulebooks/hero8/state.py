"""The state of a confrontation. Every field name here is stored in saved tables."""

from collections.abc import Iterable
from typing import NamedTuple

from herotable.engine.game.roster import IndexedRoster
from herotable.engine.game.rulebook import Outcome
from herotable.engine.records import derived, deriving
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.character.sheet import MAX_POINTS, Hero
from herotable.rulebooks.hero8.kit import Kit, kit_of
from herotable.rulebooks.hero8.options import Rules
from herotable.rulebooks.hero8.status import STANDING, Status, Turn


class Reserve(NamedTuple):
    """A sidekick between calls."""

    wounds: int = 0
    used_up: tuple[str, ...] = ()
    beaten: bool = False
    sitting_out: bool = False


@deriving("sheet", "chosen")
class Fighter(NamedTuple):
    id: FighterId
    name: str
    sheet: Hero
    side: str
    points: int = 0
    full: int = 0
    status: Status = Status.PRESENT
    initiative: int = 0
    """0 until rolled."""
    chosen: frozenset[str] = frozenset()
    used: frozenset[str] = frozenset()
    """Abilities used in this confrontation, of those that are limited to once."""

    # Conditions. A number is the fighter's own rounds that it has left to run.
    hovering: bool = False
    intangible: bool = False
    invisible: int = 0
    afraid: int = 0
    loses_round: bool = False
    owes_turn: bool = False
    slowed_by: FighterId | None = None
    lagging: bool = False
    """Whether slow motion takes the fighter's next round."""
    controller: FighterId | None = None
    controlled: int = 0

    # Help
    summoner: FighterId | None = None
    is_self: bool = False
    is_sidekick: bool = False
    shares: int = 1
    """How many selves share the hero's points."""

    # The past
    rounds_away: int = 0
    last_foe: FighterId | None = None
    last_hit: int = 0
    lowest: int = 0
    felled_by: FighterId | None = None

    # The story
    earned: int = 0
    """Battle points that have yet to go on the sheet."""
    used_up: tuple[str, ...] = ()
    sidekick: Reserve = Reserve()
    sitting_out: bool = False
    """Whether the fighter was already beaten when this confrontation was set up."""
    picks_again: bool = False
    """Whether its forms are only those in which it ended the last confrontation."""

    @derived
    def kit(self) -> Kit:
        return kit_of(self.sheet, self.chosen)

    @property
    def forms(self) -> frozenset[str]:
        """Those of its choices that are forms, such as a Morph."""
        return self.chosen & {form.name for forms in self.kit.families.values() for form in forms}

    @property
    def out(self) -> bool:
        return self.status not in STANDING

    @property
    def here(self) -> bool:
        return self.status is Status.PRESENT and not self.afraid

    @property
    def original(self) -> FighterId:
        """Whose self this is."""
        return self.summoner if self.is_self and self.summoner else self.id

    def summons(self, sheet: Hero, rules: Rules) -> "Fighter":
        """Help for this fighter, which has no id yet."""
        return Fighter("", sheet.name, sheet, self.side, summoner=self.id).refitted(rules)

    def refitted(self, rules: Rules) -> "Fighter":
        """With full points worked out again, and the same wounds, short of being beaten by them."""
        full = max(1, full_points(self.sheet, rules, self.chosen) // self.shares)
        if self.full and not self.points:
            return self._replace(full=full)
        points = max(1, full - (self.full - self.points))
        return self._replace(full=full, points=points, lowest=points)


def full_points(sheet: Hero, rules: Rules, chosen: frozenset[str] = frozenset()) -> int:
    bonus = 0 if sheet.points else kit_of(sheet, chosen).bonus_points
    return min(MAX_POINTS, sheet.unspent(rules) + bonus)


class Gap(NamedTuple):
    sides: frozenset[str]
    turns: int


@deriving("fighters")
class _Fight(NamedTuple):
    rules: Rules
    fighters: tuple[Fighter, ...] = ()
    round: int = 0
    turns: tuple[Turn, ...] = ()
    """The turns dealt to whoever acts now. Nothing done to a fighter takes these back."""
    tied: tuple[FighterId, ...] = ()
    """Those who act at the same time now. None of them falls until all have acted."""
    waiting: tuple[tuple[FighterId, ...], ...] = ()
    """Who has yet to act in this round, with ties together."""
    range: int = 0
    gaps: tuple[Gap, ...] = ()
    """Pairs of sides that are not `range` apart."""
    last_low: int = 0
    """The last round in which someone reached a new low."""
    garbage: int = 0
    outcome: Outcome | None = None


class Fight(_Fight, IndexedRoster[Fighter]):
    @property
    def raging(self) -> bool:
        return self.round > 0 and self.outcome is None

    def with_fighters(self, fighters: Iterable[Fighter]) -> "Fight":
        return self._replace(fighters=tuple(fighters))

    def selves(self, fighter: Fighter) -> list[Fighter]:
        """The fighter and its other selves."""
        if fighter.shares == 1:
            return [fighter]
        return [other for other in self.fighters if other.original == fighter.original]

    def leader(self, who: FighterId) -> Fighter:
        """The hero whose summoned help `who` is, or else `who`."""
        fighter = self.fighter(who)
        return self.leader(fighter.summoner) if fighter.summoner else fighter

    def is_turn_of(self, who: FighterId) -> bool:
        return bool(self.turns) and self.turns[0].actor == who

    def commander(self, who: FighterId) -> FighterId:
        for turn in self.turns:
            if turn.actor == who:
                return turn.commander
        return who

    def controller(self, fighter: Fighter) -> FighterId | None:
        """Who will decide the fighter's next round. Control ends with the controller."""
        return fighter.controller if fighter.controller and not self.fighter(fighter.controller).out else None

    def is_controlled(self, fighter: Fighter) -> bool:
        return self.controller(fighter) is not None or self.commander(fighter.id) != fighter.id

    def opponents(self, who: FighterId) -> list[Fighter]:
        """Those here whom `who` now fights against. A controlled fighter fights its own side."""
        side = self.fighter(self.commander(who)).side
        return [fighter for fighter in self.fighters if fighter.side != side and fighter.here]

    def distance(self, one: Fighter, other: Fighter) -> int:
        if one.side == other.side:
            return 0
        for gap in self.gaps:
            if one.side in gap.sides and other.side in gap.sides:
                return gap.turns
        return self.range

    def at_distance(self, one: Fighter, other: Fighter, turns: int) -> "Fight":
        sides = frozenset((one.side, other.side))
        gaps = tuple(gap for gap in self.gaps if gap.sides != sides)
        return self._replace(gaps=gaps if turns == self.range else (*gaps, Gap(sides, turns)))
