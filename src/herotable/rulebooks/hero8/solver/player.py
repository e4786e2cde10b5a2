"""Best play at a live table: the hard opponent, and hints."""

from collections import deque
from random import Random
from threading import Lock

from herotable.engine.asking import Decision
from herotable.engine.drivers.sampling import Sampler
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import COMPUTER, BestMove
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.combat import turns
from herotable.rulebooks.hero8.rulebook import RULEBOOK
from herotable.rulebooks.hero8.solver.situations import (
    Situation,
    duellists,
    situation_of,
    why_not_a_duel,
    why_not_alone,
)
from herotable.rulebooks.hero8.solver.solution import Solution
from herotable.rulebooks.hero8.solver.terms import Terms, Unsolvable
from herotable.rulebooks.hero8.solver.transitions import Transitions
from herotable.rulebooks.hero8.state import Fight, Fighter
from herotable.rulebooks.hero8.status import Status

AT_THE_TABLE = Terms(out_of_turn=False, most_states=150_000, most_outcomes=16_000, most_pairs=6_400)
"""A policy is asked only on its turn. The limits come to about two seconds, and count work rather than time
so that a seed gives the same fight on any machine."""

KEPT_STATES, KEPT_DUELS, KEPT_FAILURES = 1_000_000, 64, 256


class BestPlayer:
    """Plays a duel at its best, and any other fight as the ordinary computer does."""

    def __init__(self, terms: Terms = AT_THE_TABLE, kept_states: int = KEPT_STATES) -> None:
        self._terms, self._kept_states = terms, kept_states
        self._solved: deque[Solution] = deque(maxlen=KEPT_DUELS)
        self._too_large: deque[Situation] = deque(maxlen=KEPT_FAILURES)
        self._lock = Lock()

    def act(self, fight: Fight, actor: FighterId) -> Action:
        solution = fight.is_turn_of(actor) and self.solution(fight)
        return solution.action(fight) if solution else RULEBOOK.policies[COMPUTER].act(fight, actor)

    def decide(self, fight: Fight, decision: Decision) -> str:
        solution = self.solution(fight)
        best = solution and solution.answer(fight, decision)
        return best or RULEBOOK.policies[COMPUTER].decide(fight, decision)

    def hint(self, fight: Fight, actor: FighterId) -> BestMove | None:
        """The best move now, if it is `actor`'s turn in a duel that can be solved."""
        solution = fight.is_turn_of(actor) and self.solution(fight)
        if not solution:
            return None
        action, chances = solution.prospects(fight)[0]
        return BestMove(action, chances.win)

    def solution(self, fight: Fight) -> Solution | None:
        if (
            why_not_a_duel(fight)
            or why_not_alone(fight)
            or (fight.raging and not _waits_for_a_duellist(fight))
        ):
            return None
        a, b = (fighter.points or 1 for fighter in duellists(fight))
        return self._recall(situation_of(fight), (a, b)) or self._solve(fight)

    def _recall(self, situation: Situation, points: tuple[int, int]) -> Solution | None:
        with self._lock:
            for solution in self._solved:
                if solution.covers(situation, points):
                    self._solved.remove(solution)
                    self._solved.appendleft(solution)
                    return solution
        return None

    def _solve(self, fight: Fight) -> Solution | None:
        # A duel that is too large is tried again only when something has been used up, not at every move.
        starts = {situation_of(start): start for start in (_stage(fight), fight)}
        with self._lock:
            if any(situation in self._too_large for situation in starts):
                return None
        found = Transitions(fight, self._terms)
        for situation, start in starts.items():
            try:
                found.explore(start)
            except Unsolvable:
                with self._lock:
                    self._too_large.append(situation)
                return None
        solution = Solution(found)
        with self._lock:
            self._solved.appendleft(solution)
            while sum(kept.states for kept in self._solved) > self._kept_states:
                self._solved.pop()
        return solution


def _waits_for_a_duellist(fight: Fight) -> bool:
    """It may not, between an edit of the GM's and the passing of time."""
    return any(fight.is_turn_of(fighter.id) for fighter in duellists(fight))


def _unhurt(fighter: Fighter) -> Fighter:
    return fighter._replace(
        points=fighter.full,
        status=Status.PRESENT,
        rounds_away=0,
        hovering=False,
        intangible=False,
        invisible=0,
        afraid=0,
        loses_round=False,
        owes_turn=False,
        lagging=False,
        controller=None,
        controlled=0,
        last_hit=0,
    )


def _stage(fight: Fight) -> Fight:
    """The top of this round, with what has been spent or chosen, but with no wound or passing condition."""
    if not fight.round:
        return fight
    for fighter in duellists(fight):
        fight = fight.put(_unhurt(fighter))
    return turns.advance(fight._replace(turns=(), tied=(), waiting=turns.order(fight)), Sampler(Random(0)))


BEST = BestPlayer()
hint = BEST.hint
