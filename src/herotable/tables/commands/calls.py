"""Commands that ask for a roll, and make one."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import Field

from herotable.engine import referee
from herotable.engine.drivers.live import Answer, Paused, rolling
from herotable.engine.errors import Malformed, Refusal, match_name
from herotable.engine.game.checks import Check
from herotable.engine.game.moves import Input, Move, Value
from herotable.engine.working import GM, Rolled, Told
from herotable.tables import beats, calls, playing
from herotable.tables.commands.base import SEATED, Command, Fighter
from herotable.tables.draft import Draft
from herotable.tables.errors import Forbidden
from herotable.tables.seeing.offers import GM_GRANTS
from herotable.tables.state import GM_SEAT, Attempt, Call, Casting, SeatId

MAX_CALLS = 8
"""That the GM has asked for, and that still wait for someone."""


class _OnRolls(Command):
    timely = False


class AskRoll(_OnRolls):
    """Ask for a roll. Each player gets a button, and your own fighters roll at once."""

    verb = "ask-roll"

    check: str = Field(description="The name of one of the `checks`.")
    targets: tuple[Fighter, ...] = Field(
        (), max_length=referee.MAX_FIGHTERS, description="Who rolls. By default, the party."
    )
    terms: dict[str, Value] = Field({}, max_length=50, description="Such as the difficulty.")
    secret: bool = Field(False, description="The table rolls for all, and the players learn nothing.")

    def apply(self, draft: Draft) -> None:
        book, fight, cast = draft.book, draft.fight, draft.state.cast
        terms = _filled(draft, calls.checks_of(book).terms(fight), self.terms)
        who = dict.fromkeys(self.targets or (f for f in book.fighters(fight) if cast[f].party))
        castings = {fighter: draft.owned(fighter) for fighter in who}
        known = {
            name: check
            for fighter in dict.fromkeys((*who, *book.fighters(fight)))
            for name, check in calls.offered(book, fight, fighter).items()
        }
        if not (who and known):
            raise Refusal("There is nobody to make the roll.")
        check = known[match_name(self.check, known, "roll")]
        call = Call(0, check.name, check.group, terms, tuple(Attempt(*pair) for pair in castings.items()))
        if not (able := tuple(attempt for attempt, _ in calls.unrolled(book, draft.state, call))):
            raise Refusal(f"Nobody who was asked can roll {check.name}.")
        secret = self.secret or check.secret or all(_rolls_unseen(one.casting) for one in able)
        call = _open(draft, call._replace(attempts=able, secret=secret))
        text = "The GM rolls in secret: {check}." if secret else "The GM asks for a roll: {check}."
        draft.log(
            "note", [Told(text, tuple(one.fighter for one in able), {"check": check.name})], _audience(call)
        )
        for attempt in able:
            if secret or attempt.casting.seat == GM_SEAT or attempt.casting.computer:
                _roll(draft, call.id, attempt)


class MakeRoll(_OnRolls):
    """Make the roll that the GM asked for, or any other that the fighter has. It takes no turn."""

    verb = "make-roll"
    roles = SEATED

    fighter: Fighter
    check: str
    inputs: dict[str, Value] = Field({}, max_length=50, description="The check's own.")
    terms: dict[str, Value] = Field({}, max_length=50, description="Only for a roll that nobody asked for.")

    def apply(self, draft: Draft) -> None:
        book, state, casting = draft.book, draft.state, draft.owned(self.fighter)
        if any(found.attempt.fighter == self.fighter for found in calls.waiting(book, state)):
            raise Refusal("Finish the roll that is under way first.")
        for call in state.calls:
            for attempt, check in calls.unrolled(book, state, call):
                if (attempt.fighter, call.check) == (self.fighter, self.check):
                    if not calls.replayed(book, draft.fight, call, attempt):
                        attempt = Attempt(self.fighter, casting, _filled(draft, check.inputs, self.inputs))
                    return _roll(draft, call.id, attempt)
        check = self._own_check(draft)
        attempt = Attempt(self.fighter, casting, _filled(draft, check.inputs, self.inputs))
        terms = _filled(draft, calls.checks_of(book).terms(draft.fight), self.terms)
        secret = check.secret or (draft.seat.role == "gm" and _rolls_unseen(casting))
        call = _open(draft, Call(0, check.name, check.group, terms, (attempt,), secret, asked=False))
        return _roll(draft, call.id, attempt)

    def _own_check(self, draft: Draft) -> Check:
        every = calls.offered(draft.book, draft.fight, self.fighter)
        own = {name: check for name, check in every.items() if draft.seat.role == "gm" or not check.secret}
        if not own:
            raise Refusal("That fighter can roll nothing now.")
        return own[match_name(self.check, own, "roll")]


class _OnCall(_OnRolls):
    roll: int = Field(description="The `id` of one of the view's `rolls`.")

    def call(self, draft: Draft) -> Call:
        for call in draft.state.calls:
            if call.id == self.roll:
                return call
        raise Malformed("There is no such roll.")


class RollTheRest(_OnCall):
    """Have the table roll for all who have not. It spends nothing of theirs."""

    verb = "roll-the-rest"

    def apply(self, draft: Draft) -> None:
        call = self.call(draft)
        if not (rest := list(calls.unrolled(draft.book, draft.state, call))):
            raise Refusal("Everyone has rolled.")
        for attempt, _ in rest:
            fits = calls.replayed(draft.book, draft.fight, call, attempt)
            _roll(
                draft, call.id, attempt if fits else Attempt(attempt.fighter, attempt.casting), unaided=True
            )


class CloseRoll(_OnCall):
    """Put a roll's card away. Whoever has not rolled need not."""

    verb = "close-roll"

    def apply(self, draft: Draft) -> None:
        call = self.call(draft)
        draft.change(calls=tuple(other for other in draft.state.calls if other is not call))
        told = Told("The GM puts a roll away: {check}.", (), {"check": call.check})
        draft.log("note", [told], (GM_SEAT,))


def answer(draft: Draft, waiting: calls.Waiting, given: Answer) -> None:
    attempt = waiting.attempt
    _roll(draft, waiting.call.id, attempt._replace(answers=(*attempt.answers, given)))


def _rolls_unseen(casting: Casting) -> bool:
    return casting.seat == GM_SEAT and (casting.hidden or (casting.secret_rolls and not casting.party))


def _audience(call: Call) -> tuple[SeatId, ...]:
    return (GM_SEAT,) if call.secret else ()


def _filled(draft: Draft, blanks: Iterable[Input[Any]], given: Mapping[str, Value]) -> Mapping[str, Value]:
    form = Move("", "This roll", inputs=tuple(blanks))
    action = form.action(GM, **given)
    if draft.seat.role != "gm" and any(b.gm_only and b.of(action) != b.default for b in form.inputs):
        raise Forbidden(GM_GRANTS)
    return action.inputs


def _secrecy(call: Call) -> tuple[bool, bool]:
    return call.secret, not call.secret and all(attempt.casting.hidden for attempt in call.attempts)


def _open(draft: Draft, call: Call) -> Call:
    """It takes the place of those that are over. One that others cannot see moves no card of theirs."""
    book, state = draft.book, draft.state
    alike = [other for other in state.calls if _secrecy(other) == _secrecy(call)]
    going_on = [other for other in alike if any(calls.unrolled(book, state, other))]
    if call.asked and sum(other.asked for other in going_on) >= MAX_CALLS:
        raise Refusal(f"{MAX_CALLS} rolls are waiting already. Put one away first.")
    # A player's own roll leaves the GM's last card in view.
    kept = [other for other in alike if other in going_on or (other.asked and not call.asked)]
    number = max((abs(other.id) for other in state.calls if other.secret == call.secret), default=0) + 1
    call = call._replace(id=-number if call.secret else number)
    draft.change(calls=(*(other for other in state.calls if other in kept or other not in alike), call))
    return call


def _roll(draft: Draft, id: int, attempt: Attempt, *, unaided: bool = False) -> None:
    """Go on with an attempt as far as it can. Nobody is waited for where that would give a secret away."""
    book, who = draft.book, attempt.fighter
    call = next(call for call in draft.state.calls if call.id == id)
    casting, pending = draft.state.cast[who], calls.as_pending(call, attempt)
    unaided = unaided or call.secret or (casting.hidden and casting.seat == GM_SEAT)
    respond = rolling(draft.rng) if unaided else playing.responder(book, draft.state, pending, draft.rng)
    ran = calls.resume(book, draft.fight, pending, respond)
    attempt = attempt._replace(casting=casting, begun=True, answers=ran.answers)
    if not isinstance(ran, Paused):
        fight, verdict = ran.result
        dice = tuple(item for item in ran.working if isinstance(item, Rolled) and item.by in (who, GM))
        attempt = attempt._replace(answers=(), verdict=verdict, dice=dice)
        tries = Told("{0} rolls {check}.", (who,), {"check": call.check})
        said = Told("{words}.", (who,), {"words": verdict.words.rstrip(".")}, reveals=(who,))
        draft.log("roll", [tries, *ran.working, said], _audience(call))
        draft.answers.append(pending._replace(answers=ran.answers))
        draft.beats += beats.of_roll(call, attempt)
        if fight != draft.fight:
            draft.edit(fight)
    now = call._replace(attempts=tuple(attempt if one.fighter == who else one for one in call.attempts))
    draft.change(calls=tuple(now if other.id == id else other for other in draft.state.calls))
