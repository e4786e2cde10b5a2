"""Rolls that take no turn. Each fighter's is a paused rule of its own, so that nobody waits for another."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from herotable.engine.drivers.live import Finished, Paused, Respond, run
from herotable.engine.errors import HerotableError, Refusal
from herotable.engine.game.checks import SECRET, Check, Checks, Verdict
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.working import FighterId
from herotable.tables import playing
from herotable.tables.state import Attempt, Call, Pending, Seat, TableState

Ran = Finished[tuple[Any, Verdict]] | Paused


class Waiting(NamedTuple):
    """An attempt that has stopped at a question."""

    call: Call
    attempt: Attempt
    paused: Paused
    seat: Seat


def checks_of(book: AnyRulebook) -> Checks[Any]:
    if not book.checks:
        raise Refusal(f"{book.title} has no such rolls.")
    return book.checks


def offered(book: AnyRulebook, fight: Any, fighter: FighterId) -> dict[str, Check]:
    return {check.name: check for check in book.checks.offer(fight, fighter)} if book.checks else {}


def as_tried_by(book: AnyRulebook, fight: Any, fighter: FighterId, call: Call) -> Check | None:
    """The call's check as this fighter would roll it, if it can."""
    asked = Check(call.check, group=call.group)
    return offered(book, fight, fighter).get(call.check) or checks_of(book).untrained(fight, fighter, asked)


def is_present(book: AnyRulebook, state: TableState, attempt: Attempt) -> bool:
    """Ids are used again, so this fight's Thug is not the one who was asked in the last."""
    here = attempt.fighter in book.fighters(state.fight)
    return here and state.cast[attempt.fighter].since == attempt.casting.since


def unrolled(book: AnyRulebook, state: TableState, call: Call) -> Iterator[tuple[Attempt, Check]]:
    """Those who have yet to finish their roll, and still can."""
    for attempt in call.attempts:
        due = not attempt.verdict and is_present(book, state, attempt)
        if due and (check := as_tried_by(book, state.fight, attempt.fighter, call)):
            yield attempt, check


def as_pending(call: Call, attempt: Attempt) -> Pending:
    inputs = {**call.terms, **attempt.inputs, SECRET.name: call.secret}
    return Pending(Action(attempt.fighter, call.check, inputs=inputs), attempt.answers)


def resume(book: AnyRulebook, fight: Any, pending: Pending, respond: Respond = lambda question: None) -> Ran:
    return run(lambda ask: checks_of(book).roll(fight, pending.action, ask), respond, pending.answers)


def replayed(book: AnyRulebook, fight: Any, call: Call, attempt: Attempt) -> Ran | None:
    """As far as its answers go. None if it is not begun, or an edit has left them answering nothing."""
    if attempt.begun:
        with suppress(HerotableError, LookupError):
            return resume(book, fight, as_pending(call, attempt))
    return None


def waiting(book: AnyRulebook, state: TableState) -> Iterator[Waiting]:
    for call in state.calls:
        for attempt, _ in unrolled(book, state, call):
            if isinstance(ran := replayed(book, state.fight, call, attempt), Paused):
                seat = playing.seat_asked(book, state, as_pending(call, attempt), ran.question)
                yield Waiting(call, attempt, ran, seat)


def put_to(book: AnyRulebook, state: TableState, seat: Seat) -> Waiting | None:
    """The first question of any roll that is for this seat."""
    return next((found for found in waiting(book, state) if found.seat.id == seat.id), None)
