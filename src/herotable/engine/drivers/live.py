"""The driver for play: it keeps a log, and pauses at any question that nobody has answered yet.

A paused rule is only its answers so far. Resuming runs it again from the start.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from herotable.engine.asking import Ask, Decide, Decision, Question, Throw, decline
from herotable.engine.dice.rolls import Face, R, Roll
from herotable.engine.errors import HerotableError, Malformed
from herotable.engine.working import GM, Fact, FighterId, Rolled, Shown, Told, Working

Result = TypeVar("Result")
Rule = Callable[[Ask], Result]


class Answer(NamedTuple):
    """A choice, faces or totals, with the name of the question that they answer."""

    question: str
    choice: str = ""
    faces: tuple[Face, ...] = ()
    totals: tuple[int, ...] = ()
    typed: bool = False


Respond = Callable[[Question], Answer | None]
"""Answers a question at once, or gives None to pause the rule there."""


class Diverged(HerotableError):
    """Run again, a rule did not ask what its stored answers reply to."""


@dataclass(frozen=True)
class Finished(Generic[Result]):
    result: Result
    answers: tuple[Answer, ...]
    working: tuple[Working, ...]


class Settled(NamedTuple):
    """The fight when a rule last called it settled, and how many answers and reports it had taken."""

    fight: Any
    answers: int
    working: int


@dataclass(frozen=True)
class Paused:
    question: Question
    answers: tuple[Answer, ...]
    working: tuple[Working, ...]
    settled: Settled | None = None


def run(rule: Rule[Result], respond: Respond, answers: Sequence[Answer] = ()) -> Finished[Result] | Paused:
    """Run `rule` through the stored `answers`, and on for as long as `respond` answers.

    It may finish before it has used all of them: the result's own `answers` say how far it got.
    """
    ask = _Live(answers, respond)
    try:
        result = rule(ask)
    except _Pause as pause:
        return Paused(pause.question, tuple(ask.answers), tuple(ask.working), ask.last_settled)
    return Finished(result, tuple(ask.answers), tuple(ask.working))


def finish(rule: Rule[Result], respond: Respond) -> Finished[Result]:
    """Run `rule` where nobody is there to pause for."""
    ran = run(rule, respond)
    if isinstance(ran, Paused):
        raise Malformed(f"Nobody answered “{ran.question.name}”.")
    return ran


def rolling(rng: Random, decide: Decide = decline) -> Respond:
    """Roll all dice from `rng`, and leave all decisions to `decide`."""

    def respond(question: Question) -> Answer:
        if isinstance(question, Decision):
            return Answer(question.name, choice=decide(question))
        return Answer(question.name, faces=tuple(question.roll.throw(rng)))

    return respond


def scripted(
    rule: Rule[Result], faces: Iterable[Face] = (), choices: Iterable[str] = (), decide: Decide = decline
) -> Finished[Result]:
    """Run `rule` on exactly these faces and choices. Past the last choice, `decide` answers."""
    faces_left, choices_left = deque(faces), deque(choices)

    def respond(question: Question) -> Answer:
        if isinstance(question, Decision):
            return Answer(question.name, choice=choices_left.popleft() if choices_left else decide(question))
        needed = len(question.roll.pieces())
        if needed > len(faces_left):
            wanted = f"{question.label} ({question.roll}) needs {needed}"
            raise Malformed(f"Too few rolls: {wanted}, with {len(faces_left)} left.")
        return Answer(question.name, faces=tuple(faces_left.popleft() for _ in range(needed)), typed=True)

    ran = finish(rule, respond)
    for kind, left in (("rolls", faces_left), ("choices", choices_left)):
        if left:
            raise Malformed(f"Too many {kind}: {len(left)} left over.")
    return ran


def _still_offered(answer: Answer, question: Question) -> bool:
    """A decision that has gained or lost other options is still the same question."""
    return (
        isinstance(question, Decision)
        and answer.question.startswith(f"{question.prompt.key}:{question.by}:")
        and answer.choice in question.options
    )


class _Pause(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class _Live(Ask):
    logging = True

    def __init__(self, stored: Sequence[Answer], respond: Respond) -> None:
        self.stored = deque(stored)
        self.respond = respond
        self.answers: list[Answer] = []
        self.working: list[Working] = []
        self.last_settled: Settled | None = None

    def settled(self, fight: object) -> None:
        self.last_settled = Settled(fight, len(self.answers), len(self.working))

    def _answer(self, question: Question) -> Answer:
        answer = self.stored.popleft() if self.stored else self.respond(question)
        if answer is None:
            raise _Pause(question)
        if answer.question != question.name and not _still_offered(answer, question):
            raise Diverged("The rules now ask something other than what was answered.")
        self.answers.append(answer)
        return answer

    def roll(self, roll: Roll[R], label: str, by: FighterId = GM, reveals: tuple[FighterId, ...] = ()) -> R:
        if not roll.pieces():
            return roll.read(())
        answer = self._answer(Throw(roll, label, by, reveals))
        if answer.totals:
            if len(answer.totals) != len(roll.total_names()):
                raise Malformed(f"Give {' and '.join(roll.total_names()) or 'the faces'} for {roll}.")
            reading = roll.read_totals(answer.totals)
        else:
            roll.check(answer.faces)
            reading = roll.read(answer.faces)
        sides = roll.sides_thrown()
        totals = tuple(zip(roll.total_names(), answer.totals, strict=False))
        self.working.append(Rolled(label, by, str(roll), answer.faces, sides, totals, answer.typed, reveals))
        return reading

    def decide(self, decision: Decision) -> str:
        choice = self._answer(decision).choice
        if choice not in decision.options:
            raise Malformed(f"“{choice[:40]}” is not one of the answers to this question.")
        return choice

    def announce(self, text: str, /, *who: FighterId, **facts: Fact) -> None:
        self.working.append(Told(text, who, facts))

    def new_line(self, text: str, /, *who: FighterId, **facts: Fact) -> None:
        self.working.append(Told(text, who, facts, opens_line=True))

    def confide(
        self,
        text: str,
        /,
        *who: FighterId,
        reveals: tuple[FighterId, ...] = (),
        opens_line: bool = False,
        **facts: Fact,
    ) -> None:
        self.working.append(Told(text, who, facts, reveals or who or (GM,), opens_line))

    def show(self, label: str, value: Fact, op: str = "", *, reveals: tuple[FighterId, ...]) -> None:
        self.working.append(Shown(label, value, op, reveals))
