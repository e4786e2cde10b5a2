"""The state of a Battle-Axe fight."""

from typing import NamedTuple

from herotable.engine.game.move_kinds import MoveKind
from herotable.engine.game.roster import IndexedRoster
from herotable.engine.game.rulebook import Outcome
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.records import deriving, record
from herotable.engine.working import FighterId
from herotable.rulebooks.battleaxe.character.ledger import MAX_POINTS, Line
from herotable.rulebooks.battleaxe.character.sheet import Character, Entry, shortened
from herotable.rulebooks.battleaxe.options import Rules


class Declared(NamedTuple):
    """An action to come: a move, and what to call it."""

    move: str
    using: str
    targets: tuple[FighterId, ...]
    label: str


@record
class Fighter(NamedTuple):
    id: FighterId
    name: str
    side: str
    sheet: Character
    hero_points: int
    ledger: tuple[Line, ...] = ()
    stamina_lost: int = 0
    wounds_lost: int = 0
    power_spent: int = 0
    temporary_power: int = 0
    dead: bool = False

    # What the GM sets by hand, for a spell or the story.
    withdrawn: bool = False
    left: str = ""
    """How it withdrew, if it surrendered or fled."""
    modifier: int = 0
    effects: str = ""

    plan: tuple[Declared, ...] = ()
    last_plan: tuple[Declared, ...] = ()
    """The latest declaration, with what is already done of it, kept so that it can be repeated."""
    ready: bool = False
    """Has finished declaring for this round."""
    hurried: bool = False
    """Has two actions this round, and did not pay to take them at full skill."""
    initiative: int = 0
    """As last rolled, or 0."""
    first_until: int = 0
    """The last round in which a Hero Point gives this fighter the initiative."""
    quiet: bool = False
    """For this fight, is offered a point only to stay alive."""
    eager: bool = False
    """Is offered a point wherever the rules allow one, and not only where it matters."""
    unflinching: bool = False
    """Has declined to make a strike miss this round."""
    dodges_next: bool = False
    """Has asked for a point to be spent on making the next strike miss."""

    @property
    def wants_offers(self) -> bool:
        return bool(self.hero_points) and not self.quiet

    def is_offered(self, *, matters: bool) -> bool:
        """`matters` rests on this fighter's own numbers alone, or being asked would give another's away."""
        return self.wants_offers and (matters or self.eager)

    @property
    def stamina(self) -> int:
        return self.sheet.stamina - self.stamina_lost

    @property
    def wounds(self) -> int:
        return self.sheet.wounds - self.wounds_lost

    @property
    def power(self) -> int:
        return self.sheet.power - self.power_spent + self.temporary_power

    @property
    def training_points(self) -> int:
        return min(MAX_POINTS, self.sheet.training_points + sum(line.training_points for line in self.ledger))

    @property
    def standing(self) -> bool:
        return not (self.dead or self.withdrawn)

    def record(self, line: Line) -> "Fighter":
        """Enter a change in the ledger. A point that the GM let through unpaid leaves no debt."""
        points = max(0, min(MAX_POINTS, self.hero_points + line.hero_points))
        line = line._replace(hero_points=points - self.hero_points)
        if not (line.hero_points or line.training_points):
            return self
        return self._replace(hero_points=points, ledger=(*self.ledger, line))

    def spend(self, points: int, reason: str) -> "Fighter":
        return self.record(Line(reason, -points)) if points else self

    def written_up(self) -> Character:
        """The sheet, with its ledger brought up to date."""
        if not self.ledger:
            return self.sheet
        entries = (*self.sheet.balanced_ledger, *(Entry.parse(line._asdict()) for line in self.ledger))
        return self.sheet.but(
            hero_points=self.hero_points, training_points=self.training_points, ledger=shortened(entries)
        )

    def with_sheet(self, sheet: Character) -> "Fighter":
        """A sheet may bring a ledger of its own. Otherwise a change of points is entered in this one."""
        was = self.written_up()
        if sheet != was and sheet.ledger in ((), was.ledger):
            sheet = sheet.but(ledger=sheet.but(ledger=was.balanced_ledger).balanced_ledger)
        return self._replace(
            name=self.name if sheet.name == self.sheet.name else sheet.name,
            sheet=sheet,
            hero_points=sheet.hero_points,
            ledger=(),
            stamina_lost=min(self.stamina_lost, sheet.stamina),
            power_spent=min(self.power_spent, sheet.power),
        )

    def stood_down(self) -> "Fighter":
        """Without whatever lasts only as long as a fight."""
        return self._replace(
            temporary_power=0, last_plan=(), initiative=0, first_until=0, quiet=False, dodges_next=False
        ).between_rounds()

    def between_rounds(self) -> "Fighter":
        return self._replace(plan=(), ready=False, hurried=False, unflinching=False)


@deriving("fighters")
class _Fight(NamedTuple):
    rules: Rules
    fighters: tuple[Fighter, ...] = ()
    round: int = 0
    declaring: bool = False
    over: bool = False
    safe: bool = False
    """The party is in a safe place or between adventures, and may convert points."""
    adventure_over: bool = False
    """Since the party was last made safe. An award now counts toward the limit on what carries over."""
    battlefield: Battlefield | None = None
    called_off: bool = False


class Fight(_Fight, IndexedRoster[Fighter]):
    @property
    def under_way(self) -> bool:
        return bool(self.round) and not self.over

    def foes_first(self, fighter: Fighter) -> tuple[FighterId, ...]:
        """The living, as a move lists its targets."""
        return tuple(sorted(self.living(), key=lambda other: self.fighter(other).side == fighter.side))

    def living(self) -> tuple[FighterId, ...]:
        return tuple(fighter.id for fighter in self.fighters if not fighter.dead)

    def sides_standing(self) -> set[str]:
        return {fighter.side for fighter in self.fighters if fighter.standing}

    def outcome(self) -> Outcome | None:
        sides = set() if self.called_off else self.sides_standing()
        return Outcome(next(iter(sides), None)) if self.round and len(sides) < 2 else None

    def goes_first(self, fighter: Fighter) -> bool:
        return 0 < self.round <= fighter.first_until

    def order(self) -> list[Fighter]:
        """Low initiative first, behind those who bought it and ahead of those who have none yet."""
        turned = self.rules.ties == "alternate" and self.round % 2 == 0 and self.round > 0
        unrolled = self.rules.initiative_die + 1
        return sorted(
            self.fighters[::-1] if turned else self.fighters,
            key=lambda fighter: 0 if self.goes_first(fighter) else fighter.initiative or unrolled,
        )

    def to_act(self) -> list[FighterId]:
        if not self.under_way:
            return []
        if self.declaring:
            return [fighter.id for fighter in self.fighters if fighter.standing and not fighter.ready]
        return [fighter.id for fighter in self.order() if fighter.standing and fighter.plan][:1]


Kind = MoveKind[Fight, Fighter]
GmKind = MoveKind[Fight, FighterId]
