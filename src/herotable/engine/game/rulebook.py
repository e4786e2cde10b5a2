"""What a game declares to gain the table, the lab and the conformance suite."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from herotable.engine.asking import Ask, Decision
from herotable.engine.errors import Refusal
from herotable.engine.game.analysis import Analysis
from herotable.engine.game.armory import Armory
from herotable.engine.game.builder import Builder
from herotable.engine.game.checks import Checks
from herotable.engine.game.display import Appraisal, Board, Card, Offer
from herotable.engine.game.endings import Endings
from herotable.engine.game.map_rules import MapRules
from herotable.engine.game.move_kinds import plain_actions
from herotable.engine.game.moves import Action, Input, Move, Value
from herotable.engine.game.write_ups import WriteUps
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.models import HouseRules, Sheet
from herotable.engine.working import FighterId

S = TypeVar("S", bound=Sheet)
H = TypeVar("H", bound=HouseRules)
F = TypeVar("F")
F_contra = TypeVar("F_contra", contravariant=True)


COMPUTER = "computer"
"""The policy that every rulebook has."""


class Entrant(NamedTuple, Generic[S]):
    id: FighterId
    name: str
    sheet: S
    side: str


class Outcome(NamedTuple):
    """How a fight ended. With no `winner`, it is a draw."""

    winner: str | None


class Policy(Protocol[F_contra]):
    """A way to play. It is a pure function of what it is given."""

    def act(self, fight: F_contra, actor: FighterId) -> Action: ...

    def decide(self, fight: F_contra, decision: Decision) -> str:
        """`fight` is as the action found it or, once time passes, left it. The rest is in the facts."""


class BestMove(NamedTuple):
    action: Action
    chance: float
    """Of winning outright, if both sides play their best from here on."""


class Solver(Policy[F_contra], Protocol[F_contra]):
    """A player that finds the best move exactly, in the fights that are small enough."""

    def hint(self, fight: F_contra, actor: FighterId) -> BestMove | None: ...


class Rulebook(ABC, Generic[S, H, F]):
    """One game, as pure functions of a fight: a tree of named tuples that holds its sheets and rules."""

    key: str
    title: str
    blurb: str
    credit: str
    round_name = "round"
    sheets_a_page = 1
    """In print: 1, 2 or 4."""
    tagline_label = "Concept"
    """What a blank sheet calls the line under the name."""

    sheet_type: type[S]
    rules_type: type[H]
    fight_type: type[F]

    policies: Mapping[str, Policy[F]]
    """Ways to play, by name. Every rulebook has a "computer"."""

    importers: Mapping[str, Callable[[bytes], S]] = {}
    """Readers of other programs' character files, by suffix."""
    write_ups: WriteUps[S] | None = None
    """With them, a character can be pasted as text, or brought as a `.txt` file."""
    armory: Armory[S] | None = None
    solver_path = ""
    """Where its `Solver` is, if it has one, as "module:name". It is imported only when it is wanted."""
    map_rules: MapRules[Any] | None = None
    """Without them, it is not played on a map."""
    checks: Checks[F] | None = None
    """Without them, the GM cannot ask for a roll."""
    endings: Endings[F] | None = None
    """Without them, a fight goes on until it is won, or the field is cleared."""
    analysis: Analysis[S, H, F] = Analysis()
    """What the lab knows of it. With dials, Rebalance can change its sheets."""
    builder: Builder[S, H, F, Any] | None = None
    """With one, characters are built in points, and a player's changes wait for the GM."""

    @property
    def solver(self) -> Solver[F] | None:
        return resolve_name(self.solver_path) if self.solver_path else None

    @property
    def written_up(self) -> WriteUps[S]:
        """Its `write_ups`, for a caller that cannot do without them."""
        if not self.write_ups:
            raise Refusal(f"{self.title} has no write-ups.")
        return self.write_ups

    # Characters

    @abstractmethod
    def heroes(self) -> Sequence[S]:
        """Ready-made characters."""

    def opponents(self) -> Sequence[S]:
        """Ready-made opponents, weakest first."""
        return ()

    def style_of(self, sheet: S) -> str:
        """Which of its rules' `styles` a ready-made character was made for. With none, it suits them all."""
        return ""

    def is_minor(self, sheet: S) -> bool:
        """Whether it is a mook, whose reactions are not worth the GM's time even when it is alone."""
        return False

    @abstractmethod
    def appraise(self, sheet: S, rules: H) -> Appraisal:
        """Work a sheet out, or raise `Refusal` if these rules do not allow it."""

    def catalogue(self, sheet: S, rules: H) -> Mapping[str, Sequence[Offer]]:
        """What can be bought into the sheet's lists of names, by field (`sidekick.abilities`)."""
        return {}

    def refreshed(self, sheet: S) -> S:
        """A sheet from the library or a file, with whatever this release can add. Never one at a table."""
        return sheet

    def rules_for(self, sheet: S) -> H:
        """The rules to work a sheet out by, away from any table."""
        return self.rules_type()

    def newcomer(self, fight: F, sheet: S) -> S:
        """A ready-made or blank hero as it would join this fight: at a story's level, for example."""
        return sheet

    def edit_refusal(self, fight: F, fighter: FighterId, sheet: S) -> str | None:
        """Why a player may not change their own sheet to this one, besides its `referee` fields."""
        return None

    # Setting a fight up, and the GM's edits. The table calls `advance` after each.

    @abstractmethod
    def new_fight(self, rules: H) -> F:
        """An empty fight, waiting for `BEGIN`."""

    @abstractmethod
    def join(self, fight: F, entrant: Entrant[S]) -> F:
        """Add a fighter, at any time."""

    @abstractmethod
    def remove(self, fight: F, fighter: FighterId) -> F: ...

    @abstractmethod
    def rules(self, fight: F) -> H: ...

    @abstractmethod
    def with_rules(self, fight: F, rules: H) -> F: ...

    @abstractmethod
    def sheet(self, fight: F, fighter: FighterId) -> S:
        """The fighter's sheet, with whatever it has earned."""

    def rewards(self, fight: F, fighter: FighterId) -> Mapping[str, int]:
        """What the fighter has earned, by name. The recap tells of each rise."""
        sheet = self.sheet(fight, fighter)
        fields = type(sheet).model_fields
        earned = {fields[name].title or name: getattr(sheet, name) for name in sheet.fields_marked("reward")}
        return {name: amount for name, amount in earned.items() if isinstance(amount, int)}

    @abstractmethod
    def with_sheet(self, fight: F, fighter: FighterId, sheet: S) -> F:
        """Change a sheet (and with it the name, if that differs), keeping wounds and what was spent."""

    @abstractmethod
    def values(self, fight: F, fighter: FighterId) -> Sequence[Input[Any]]:
        """All that the GM can set on a fighter. Each default is the value now."""

    @abstractmethod
    def with_value(self, fight: F, fighter: FighterId, name: str, value: Value) -> F: ...

    @abstractmethod
    def carry_over(self, fight: F, party: Collection[FighterId]) -> F:
        """The next fight of a campaign, not yet begun: `party` alone, as this fight left them."""

    # Playing

    @abstractmethod
    def moves(self, fight: F, actor: FighterId) -> Iterable[Move]:
        """Every move that `play` could carry out for a fighter or the `GM`, allowed or not."""

    def moves_outside(self, fight: F, actor: FighterId, groups: Container[str]) -> Iterable[Move]:
        """The `moves`, but those of `groups` that are not aimed at a place may be left out.

        The caller adds to `groups` as it goes, so those that could be left out may come last.
        """
        return self.moves(fight, actor)

    def moves_named(self, fight: F, actor: FighterId, name: str) -> Iterable[Move]:
        """Those of the `moves` that have this name."""
        return (move for move in self.moves(fight, actor) if move.name == name)

    @abstractmethod
    def refusal(self, fight: F, action: Action) -> str | None:
        """Why the rules forbid an action. It names no other fighter, and gives none's numbers away."""

    def obstacle(self, fight: F, action: Action) -> str | None:
        """The refusal that would stand even on the actor's turn: no charges left, out of range.

        The lab asks this, since it repeats an action with no time passing.
        """
        return None

    def detail(self, fight: F, action: Action) -> str | None:
        """A move's detail with these inputs, where they change it."""
        return None

    def candidates(self, fight: F, actor: FighterId) -> Iterable[Action]:
        """The allowed actions that are worth the computer's trying."""
        actions = plain_actions(actor, (move for move in self.moves(fight, actor) if not move.gm_only))
        return [action for action in actions if not self.refusal(fight, action)]

    @abstractmethod
    def play(self, fight: F, action: Action, ask: Ask) -> F:
        """Carry an action out, even one that the GM let past its refusal."""

    @abstractmethod
    def advance(self, fight: F, ask: Ask) -> F:
        """Let time pass until someone must act or the fight ends. If so already, change nothing."""

    @abstractmethod
    def to_act(self, fight: F) -> Sequence[FighterId]:
        """Whom the fight waits for: nobody before it begins and after it ends, else at least one."""

    def routine(self, fight: F, actor: FighterId, unseen: Collection[FighterId] = ()) -> Action | None:
        """The only move worth making, on a turn that holds no real choice."""
        return None

    def foreseen(self, fight: F, action: Action) -> Action:
        """The action whose odds are wanted: this one, or what a declaration commits to."""
        return action

    def commander(self, fight: F, fighter: FighterId) -> FighterId:
        """Whose player chooses this fighter's moves."""
        return fighter

    def hand_over(self, fight: F, fighter: FighterId) -> F:
        """The computer is to play a fighter: drop any order to pass it by until its player speaks."""
        return fight

    @abstractmethod
    def round(self, fight: F) -> int:
        """The number of this round, or 0 before the fight begins."""

    @abstractmethod
    def outcome(self, fight: F) -> Outcome | None: ...

    # The map

    @property
    def mapped(self) -> MapRules[Any]:
        """Its `map_rules`, for a caller that cannot do without them."""
        if not self.map_rules:
            raise Refusal(f"{self.title} is not played on a map.")
        return self.map_rules

    def battlefield(self, fight: F) -> Battlefield | None:
        return None

    def with_battlefield(self, fight: F, field: Battlefield | None) -> F:
        """Set or remove the map. Fighters who have no place on it are given one."""
        if field:
            raise Refusal(f"{self.title} is not played on a map.")
        return fight

    # Showing

    @abstractmethod
    def fighters(self, fight: F) -> Sequence[FighterId]: ...

    @abstractmethod
    def card(self, fight: F, fighter: FighterId) -> Card: ...

    def is_out(self, fight: F, fighter: FighterId) -> bool:
        """As its card says. Simulation asks often, so a rulebook may answer without drawing the card."""
        return self.card(fight, fighter).out

    @abstractmethod
    def board(self, fight: F) -> Board: ...

    def faults(self, fight: F) -> Iterable[str]:
        """The invariants that `fight` breaks. Legal play breaks none."""
        return ()


AnyRulebook = Rulebook[Any, Any, Any]
