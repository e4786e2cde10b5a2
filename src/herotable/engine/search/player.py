"""The hard computer, as a policy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from herotable.engine.asking import Decision
from herotable.engine.drivers.sampling import SO_FAR, SoFar
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import COMPUTER, AnyRulebook, Solver
from herotable.engine.search.guide import guide_of
from herotable.engine.search.playouts import BLOCK, STEPS, Playouts
from herotable.engine.search.race import Finding, race
from herotable.engine.working import FighterId

HARD = "hard"

MOST_SIFTED = 100
MOST_IN_A_ROW = 5


@dataclass(frozen=True)
class Search:
    """Tries each move, plays on as the ordinary computer would, and takes what turned out best."""

    book: AnyRulebook
    steps: int = STEPS
    polite: bool = False
    """Whether it keeps giving way to other threads, as it must in a server."""
    solves: bool = True
    """Whether it leaves to the rulebook's solver the fights that can be solved."""

    def act(self, fight: Any, actor: FighterId) -> Action:
        if (solver := self.solver) and (solved := solver.hint(fight, actor)):
            return solved.action
        return self.best_action(fight, actor).best

    def decide(self, fight: Any, decision: Decision) -> str:
        if solver := self.solver_for(fight):
            return solver.decide(fight, decision)
        if SO_FAR not in decision.facts or decision.by not in self.book.fighters(fight):
            return self.book.policies[COMPUTER].decide(fight, decision)
        return self.best_answer(decision).best

    @property
    def solver(self) -> Solver[Any] | None:
        return self.book.solver if self.solves else None

    def solver_for(self, fight: Any) -> Solver[Any] | None:
        """The solver, if the questions that come up in this fight are for it to answer."""
        solver, waiting = self.solver, self.book.to_act(fight)
        return solver if solver and (not waiting or solver.hint(fight, waiting[0])) else None

    def best_action(self, fight: Any, actor: FighterId) -> Finding[Action]:
        book = self.book
        fight = guide_of(book).veiled(fight, actor, actor)
        playouts = self.playouts(fight, book.commander(fight, actor))
        usual = book.policies[COMPUTER].act(fight, actor)
        options = [usual, *(action for action in _worth_trying(playouts, actor) if not _same(action, usual))]
        return race(playouts, options, playouts.of_action, self._steps_in(fight))

    def likeliest(self, fight: Any, actor: FighterId) -> Sequence[Action]:
        """The moves that it would try, with the likeliest first."""
        return _worth_trying(self.playouts(fight, self.book.commander(fight, actor)), actor)

    def best_answer(self, decision: Decision) -> Finding[str]:
        """For a decision that carries its `SoFar`."""
        so_far: SoFar = decision.facts[SO_FAR]
        by, acting = decision.by, so_far.action and so_far.action.actor == decision.by
        actor = so_far.action.actor if so_far.action else by
        so_far = so_far._replace(fight=guide_of(self.book).veiled(so_far.fight, by, actor))
        playouts = self.playouts(so_far.fight, self.book.commander(so_far.fight, by) if acting else by)
        usual = self.book.policies[COMPUTER].decide(so_far.fight, decision)
        options = [usual, *(choice for choice in decision.options if choice != usual)]
        # Questions have few answers, and several may come in one action.
        return race(
            playouts,
            options,
            lambda choice, n: playouts.of_answer(so_far, choice, n),
            self._steps_in(so_far.fight) // 2,
        )

    def _steps_in(self, fight: Any) -> int:
        return int(self.steps * guide_of(self.book).pace(self.book, fight))

    def playouts(self, fight: Any, fighter: FighterId) -> Playouts:
        return Playouts(self.book, fight, self.book.card(fight, fighter).side, polite=self.polite)


def _same(one: Action, other: Action) -> bool:
    given = [{name: value for name, value in action.inputs.items() if value} for action in (one, other)]
    return one._replace(inputs=given[0]) == other._replace(inputs=given[1])


def _worth_trying(playouts: Playouts, actor: FighterId) -> Sequence[Action]:
    book, fight = playouts.book, playouts.start
    options = guide_of(book).options(fight, actor)
    return _sifted(playouts, book.candidates(fight, actor)) if options is None else options


def _sifted(playouts: Playouts, candidates: Iterable[Action]) -> list[Action]:
    """By how things stand one step on, with the best of each move before the second best of any."""
    worths: list[tuple[float, Action]] = []
    for action in islice(candidates, MOST_SIFTED):
        if playouts.steps > playouts.budget:
            break
        first = playouts.after(action, 0)
        trials = BLOCK if playouts.rolled else 1
        if not _could_go_on_for_ever(playouts, action, first):
            ends = [first, *(playouts.after(action, trial) for trial in range(1, trials))]
            worths.append((sum(map(playouts.judge.chance, ends)) / trials, action))
    seen: dict[tuple[str, str], int] = {}
    places = []
    for _, action in sorted(worths, key=lambda found: -found[0]):
        place = seen[action.move, action.using] = seen.get((action.move, action.using), 0) + 1
        places.append((place, action))
    return [action for _, action in sorted(places, key=lambda found: found[0])]


def _could_go_on_for_ever(playouts: Playouts, action: Action, after: Any) -> bool:
    """Whether an action takes no time, and can be taken back or made again and again."""
    book, before = playouts.book, playouts.start
    for repeat in range(MOST_IN_A_ROW):
        if book.to_act(after) != book.to_act(before) or book.round(after) != book.round(before):
            return False
        following = list(book.candidates(after, action.actor))
        if not repeat and any(book.play(after, other, playouts) == before for other in following):
            return True
        if not (again := next((other for other in following if other[:3] == action[:3]), None)):
            return False
        after = book.advance(book.play(after, again, playouts), playouts)
    return True
