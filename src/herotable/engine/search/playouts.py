"""Playing on from a choice. Trial number n has the same dice whatever was chosen, so luck cancels out."""

from collections.abc import Hashable, Sequence
from random import Random
from time import sleep
from typing import Any, cast

from herotable.engine.asking import Ask, Decision
from herotable.engine.dice.rolls import R, Roll
from herotable.engine.drivers.live import Answer
from herotable.engine.drivers.sampling import SoFar
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import COMPUTER, AnyRulebook
from herotable.engine.search.guide import Judge, guide_of
from herotable.engine.working import GM, FighterId

STEPS = 4000
"""The work of one decision. It counts steps and not time, so that a seed gives one fight on any machine."""

FEWEST_PLAYOUTS = 6
"""None is so long that fewer would use those steps up."""

BLOCK = 4
"""So many trials in a row share out each roll's range evenly, so that a few of them go a long way."""

HORIZON, HORIZON_A_FIGHTER = 8, 2
"""A playout lasts about this many steps, and then the position is judged."""

STEPS_A_BREATH = 8
"""A polite search lets other threads run this often."""


class _Stream:
    """The random numbers of one fighter's rolls of one kind, in one trial."""

    __slots__ = ("_lane", "_place", "_rng", "_rows")

    choices = Random.choices

    def __init__(self, rows: list[list[float]], lane: int, rng: Random) -> None:
        self._rows, self._lane, self._rng, self._place = rows, lane, rng, 0

    def random(self) -> float:
        if self._place == len(self._rows):
            row = [(part + self._rng.random()) / BLOCK for part in range(BLOCK)]
            self._rng.shuffle(row)
            self._rows.append(row)
        self._place += 1
        return self._rows[self._place - 1][self._lane]


class Playouts(Ask):
    """Trials of one position, for one side. Everyone plays on as the ordinary computer does."""

    def __init__(self, book: AnyRulebook, fight: Any, side: str, *, polite: bool = False) -> None:
        self.book, self.start, self.judge = book, fight, Judge(book, fight, side)
        self.steps = 0
        self.rolled = False
        self._policy, self._guide, self._polite = book.policies[COMPUTER], guide_of(book), polite
        # Seeded by the position, so that a fight always gets the same answer.
        self._rng = Random(f"{self._guide.time(book, fight)} {self.judge.chance(fight):.9f}")
        self._rows: dict[Hashable, list[list[float]]] = {}
        self._streams: dict[Hashable, Random] = {}
        self._given: list[Any] = []
        self._trial, self._fight = 0, fight
        self.budget = int(STEPS * self._guide.pace(book, fight))
        """The steps that a search at full strength may take in this fight."""
        length = HORIZON + HORIZON_A_FIGHTER * len(book.fighters(fight))
        self._longest = min(8 * length, self.budget // FEWEST_PLAYOUTS)
        self._length = min(length, self._longest // 2)
        self._until: int | None = None

    def after(self, action: Action | None, trial: int, given: Sequence[Any] = ()) -> Any:
        """The fight one step on. `given` answers the first questions."""
        self._begin(trial, given)
        return self._step(self.start, action)

    def played(self, action: Action, trial: int) -> Any:
        """The fight after an action, before any time has passed."""
        self._begin(trial, ())
        return self.book.play(self.start, action, self)

    def following(self, action: Action, trial: int) -> tuple[Any, Action] | None:
        """The same fighter's next action that has a target, and the fight as it then stands."""
        fight = self.after(action, trial)
        for _ in range(self._length):
            if not (waiting := self.book.to_act(fight)) or waiting[0] == GM:
                break
            chosen = self._policy.act(fight, waiting[0])
            if chosen.actor == action.actor and chosen.targets:
                return fight, chosen
            fight = self._step(fight, chosen)
        return None

    def _begin(self, trial: int, given: Sequence[Any]) -> None:
        self._trial, self._streams, self._given = trial, {}, list(reversed(given))
        self._fight, self.rolled = self.start, False

    def of_action(self, action: Action, trial: int) -> float:
        return self._play_on(self.after(action, trial))

    def of_answer(self, so_far: SoFar, choice: str, trial: int) -> float:
        return self._play_on(self.after(so_far.action, trial, (*so_far.given, choice)))

    def _step(self, fight: Any, action: Action | None) -> Any:
        self._fight = fight
        self.steps += 1
        if self._polite and not self.steps % STEPS_A_BREATH:
            sleep(0)
        self.settled(self.book.play(fight, action, self) if action else fight)
        return self.book.advance(self._fight, self)

    def settled(self, fight: object) -> None:
        self._fight = fight

    def _play_on(self, fight: Any) -> float:
        book, time, act = self.book, self._guide.time, self._policy.act
        for taken in range(self._longest):
            waiting = book.to_act(fight)
            if not waiting or waiting[0] == GM:
                break
            if self._until is None:
                if taken == self._length:
                    self._until = time(book, fight)  # The first playout to get so far fixes when all stop.
            elif time(book, fight) > self._until:
                break
            fight = self._step(fight, act(fight, waiting[0]))
        return self.judge.chance(fight)

    def roll(self, roll: Roll[R], label: str, by: FighterId = GM, reveals: tuple[FighterId, ...] = ()) -> R:
        if self._given and roll.pieces():
            given = self._given.pop()
            if not isinstance(given, Answer):
                return cast(R, given)
            return roll.read_totals(given.totals) if given.totals else roll.read(given.faces)
        self.rolled = True
        key = by, type(roll)
        if not (stream := self._streams.get(key)):
            block, lane = divmod(self._trial, BLOCK)
            rows = self._rows.setdefault((block, key), [])
            stream = self._streams[key] = cast(Random, _Stream(rows, lane, self._rng))
        return roll.sample(stream)

    def decide(self, decision: Decision) -> str:
        if not self._given:
            return self._policy.decide(self._fight, decision)
        given = self._given.pop()
        return given.choice if isinstance(given, Answer) else cast(str, given)
