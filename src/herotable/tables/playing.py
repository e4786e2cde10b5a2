"""Running the rules at a table: who answers each question, and the computer's turns."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from random import Random
from typing import Any

from herotable.engine import referee
from herotable.engine.asking import Ask, Decision, Question, decline
from herotable.engine.drivers.live import Answer, Finished, Paused, Respond, run
from herotable.engine.drivers.sampling import SoFar
from herotable.engine.errors import HerotableError
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import COMPUTER, AnyRulebook, Policy
from herotable.engine.search.guide import guide_of
from herotable.engine.search.player import HARD, Search
from herotable.engine.working import GM, FighterId, Told
from herotable.tables.seeing.guessing import guessed
from herotable.tables.seeing.visibility import Line, Sight
from herotable.tables.state import (
    GM_SEAT,
    REACTIONS,
    TIME_PASSING,
    Casting,
    Habits,
    Pending,
    Seat,
    TableState,
)

HARD_MOVE_COUNTS_AS = 6
"""Towards the limit on the computer's moves in one step, since each takes so much longer."""

UNCAST = Casting("", computer=COMPUTER)
"""For a fighter whom the rules bring in, and nobody summons."""


Logs = Callable[[Seat], Iterable[Line]]
"""Gives a seat's recent log, with the newest line first."""


def opponents(book: AnyRulebook) -> dict[str, str]:
    """The computer players that a fighter can be handed to, with their labels."""
    return {COMPUTER: "The computer", HARD: "The computer, at its best"}


def policy_for(book: AnyRulebook, name: str) -> Policy[Any]:
    return Search(book, polite=True) if name == HARD else book.policies[COMPUTER]


def without(book: AnyRulebook, fight: Any, fighters: Sequence[FighterId]) -> Any:
    """The fight as if these were not in it."""
    fight = reduce(book.remove, fighters, fight)
    if fighters and (field := book.battlefield(fight)):
        return book.with_battlefield(fight, field._replace(hidden=field.hidden.difference(fighters)))
    return fight


def _as_seen_by(book: AnyRulebook, state: TableState, fighter: FighterId) -> Any:
    """The fight without the hidden fighters of other sides."""
    fight = state.fight
    hidden = [f for f in book.fighters(fight) if f != fighter and state.cast[f].hidden]
    if not hidden:
        return fight
    side = book.card(fight, book.commander(fight, fighter)).side
    return without(book, fight, [f for f in hidden if book.card(fight, f).side != side])


def can_fight_on(book: AnyRulebook, fight: Any, actor: FighterId) -> bool:
    """Whether, with some fighters taken out, it is still the actor's turn and two sides are standing."""
    sides = {card.side for f in book.fighters(fight) if not (card := book.card(fight, f)).out}
    return len(sides) > 1 and actor in book.to_act(fight)


def _as_known(book: AnyRulebook, state: TableState, fight: Any, fighter: FighterId, logs: Logs) -> Any:
    """With a stand-in for each whose numbers are kept from the seat that the computer plays for."""
    if fighter not in book.fighters(fight):
        return fight
    seat = state.seats[player_of(book, state, fighter).seat]
    sight = Sight(seat, state.cast)
    secret = [f for f in book.fighters(fight) if f != fighter and sight.sees(f) and not sight.knows(f)]
    if not secret:
        return fight
    lost = book.map_rules.unperceived(fight, fighter) if book.map_rules else ()
    secret = [f for f in secret if not (f in lost or book.is_out(fight, f))]
    return guessed(book, fight, secret, fighter, sight, logs(seat))


def computers_move(
    book: AnyRulebook, state: TableState, actor: FighterId, insist: bool, logs: Logs
) -> Action | None:
    """None if all its foes are hidden. Only if the GM insists does it then go for them."""
    casting = player_of(book, state, actor)
    policy = policy_for(book, casting.computer)
    seen = state.fight if actor == GM else _as_seen_by(book, state, actor)
    if seen is state.fight or can_fight_on(book, seen, actor):
        known = _as_known(book, state, seen, actor, logs)
        action = policy.act(known, actor)
        if known is not seen and book.refusal(seen, action):  # A player would be told so, and choose again.
            others = Search(book).likeliest(guide_of(book).veiled(known, actor, actor), actor)
            action = next((other for other in others if not book.refusal(seen, other)), action)
        sight = Sight(state.seats[casting.seat], state.cast)
        allowed = known is state.fight or not book.refusal(state.fight, action)
        if allowed and all(map(sight.sees, action.targets)):
            return action
    return policy.act(state.fight, actor) if insist else None


def so_far(fight: Any, pending: Pending, answers: tuple[Answer, ...]) -> SoFar:
    return SoFar(fight, None if pending.action == TIME_PASSING else pending.action, answers)


def _computers_answer(
    book: AnyRulebook, state: TableState, name: str, decision: Decision, past: SoFar
) -> str:
    """Playing the action again would take in secrets, so while there are any it goes by rule of thumb."""
    fight = _as_known(book, state, state.fight, decision.by, lambda seat: ())
    if (
        name == HARD
        and decision.by in book.fighters(fight)
        and _as_seen_by(book, state, decision.by) is fight
    ):
        return policy_for(book, name).decide(fight, past.added_to(decision))
    return book.policies[COMPUTER].decide(fight, decision)


def player_of(book: AnyRulebook, state: TableState, fighter: FighterId) -> Casting:
    """The casting that says who chooses a fighter's moves now."""
    if fighter == GM:
        return Casting("The GM")
    own = state.cast[fighter]
    # Handing a hidden fighter's moves to whoever controls it would reveal it.
    return own if own.hidden else state.cast[book.commander(state.fight, fighter)]


def _asked(book: AnyRulebook, state: TableState, pending: Pending, question: Question) -> Casting:
    actor = pending.action.actor
    if question.by in (actor, GM):
        player = player_of(book, state, question.by)
        # Being told what to roll would give a controlled fighter's dice away.
        may_roll = question.by == GM or Sight(state.seats[player.seat], state.cast).knows(actor)
        return player if may_roll or isinstance(question, Decision) else state.cast[actor]
    if isinstance(question, Decision) and question.by in book.fighters(state.fight):
        return player_of(book, state, question.by)
    # Someone whom this very action brings in is not yet cast, and is played as they are about to be.
    return state.cast.get(question.by) or (UNCAST if actor == GM else player_of(book, state, actor))


def seat_asked(book: AnyRulebook, state: TableState, pending: Pending, question: Question) -> Seat:
    """Whom a question goes to. The GM fills a secret bag, and makes a choice that follows a secret roll."""
    seat = state.seats[_asked(book, state, pending, question).seat]
    sight = Sight(seat, state.cast)
    if isinstance(question, Decision):
        has_rolled = any(answer.question.startswith(f"roll:{question.by}:") for answer in pending.answers)
        may_know = not (has_rolled and sight.is_rolled_for(question.by))
    else:
        may_know = sight.knows_all(question.reveals)
    return seat if may_know else state.seats[GM_SEAT]


def computer_reacts(book: AnyRulebook, state: TableState, fighter: FighterId) -> bool:
    """Unless told otherwise, it does for the GM's minor fighters: mooks, and those who come in numbers."""
    if said := state.habits.get(fighter, Habits()).standing.get(REACTIONS):
        return said.choice == COMPUTER
    fight, cast = state.fight, state.cast
    # Whether play waits for the GM must not show who is hidden, so they are left out.
    extras = [
        f for f in book.fighters(fight) if cast[f].seat == GM_SEAT and not (cast[f].party or cast[f].hidden)
    ]
    if fighter not in extras:
        return False
    sheet = book.sheet(fight, fighter)
    others = (book.sheet(fight, f) for f in extras if f != fighter)
    return book.is_minor(sheet) or any(other.name == sheet.name for other in others)


def _given(book: AnyRulebook, state: TableState, pending: Pending, decision: Decision) -> str | None:
    """The standing answer to a decision, while a person plays the fighter."""
    standing = state.habits.get(decision.by, Habits()).standing.get(decision.prompt.key)
    fits = standing and standing.choice in decision.options
    return (
        standing.choice if standing and fits and not _asked(book, state, pending, decision).computer else None
    )


def _is_left_to_computer(book: AnyRulebook, state: TableState, pending: Pending, decision: Decision) -> bool:
    return decision.by != pending.action.actor and computer_reacts(book, state, decision.by)


def _would_tell(state: TableState, casting: Casting, decision: Decision) -> bool:
    return decision.prompt.telling and state.cast.get(decision.by, casting).secret_numbers


def _concerns_the_unseen(book: AnyRulebook, state: TableState, pending: Pending, question: Question) -> bool:
    actor = pending.action.actor
    concerned = (question.by,) if isinstance(question, Decision) else (question.by, *question.reveals)
    cast = {f: state.cast[f] for f in concerned if f in state.cast and f != actor}
    if pending.action == TIME_PASSING:  # Anyone's blow may land in it.
        return any(casting.hidden and casting.seat == GM_SEAT for casting in cast.values())
    acting = Sight(state.seats[player_of(book, state, actor).seat], state.cast)
    return not all(map(acting.sees, cast))


def asked_together(book: AnyRulebook, state: TableState, pending: Pending, first: Question) -> list[Decision]:
    """The waiting question, with the same for its seat's other fighters, as when an area catches several.

    They are found by declining everything until the next roll. It is empty unless there are some.
    """
    if not isinstance(first, Decision) or len(first.options) != 2 or pending.action == TIME_PASSING:
        return []
    coming: list[Decision] = []

    def respond(question: Question) -> Answer | None:
        if not isinstance(question, Decision):
            return None
        coming.append(question)
        return Answer(question.name, decline(question))

    def is_alike(other: Decision) -> bool:
        casting = _asked(book, state, pending, other)
        return (
            (other.prompt, [*other.options]) == (first.prompt, [*first.options])
            and seat_asked(book, state, pending, other) == seat_asked(book, state, pending, first)
            and not (
                casting.computer or _given(book, state, pending, other) or _would_tell(state, casting, other)
            )
            and not _concerns_the_unseen(book, state, pending, other)
            and not _is_left_to_computer(book, state, pending, other)
        )

    resume(book, state, pending._replace(early=()), respond)
    settled = {answer.question for answer in (*pending.answers, *pending.early)}
    found = {
        one.by: one for one in coming[1:] if one.name not in settled and one.by != first.by and is_alike(one)
    }
    return [first, *found.values()] if found else []


def responder(book: AnyRulebook, state: TableState, pending: Pending, rng: Random) -> Respond:
    """Answers whatever no person needs to: the table's dice, standing answers and the computer's choices.

    It also answers wherever waiting for a person would give a secret away.
    """
    answers = list(pending.answers)

    def answer(question: Question) -> Answer | None:
        casting = _asked(book, state, pending, question)
        lurking = _concerns_the_unseen(book, state, pending, question)
        if not isinstance(question, Decision):
            seat = state.seats[casting.seat]
            kept_from_them = Sight(seat, state.cast).is_rolled_for(question.by)
            if seat.own_dice and not (casting.computer or lurking or kept_from_them):
                return None
            return Answer(question.name, faces=tuple(question.roll.throw(rng)))
        if choice := _given(book, state, pending, question):
            return Answer(question.name, choice)
        if casting.computer or lurking:
            past = so_far(state.fight, pending, tuple(answers))
            return Answer(question.name, _computers_answer(book, state, casting.computer, question, past))
        if _is_left_to_computer(book, state, pending, question):
            # Whether it has a friend in hiding must not show in what it does.
            others = set(book.fighters(state.fight)) - {pending.action.actor, question.by, *question.who}
            seen = without(book, state.fight, sorted(f for f in others if state.cast[f].hidden))
            return Answer(question.name, book.policies[COMPUTER].decide(seen, question))
        if _would_tell(state, casting, question):
            return Answer(question.name, choice=decline(question))
        return None

    def respond(question: Question) -> Answer | None:
        if given := answer(question):
            answers.append(given)
        return given

    return respond


def resume(
    book: AnyRulebook, state: TableState, pending: Pending, respond: Respond = lambda question: None
) -> Finished[Any] | Paused:
    """Run an action alone, or else the time that passes after one."""

    def rule(ask: Ask) -> Any:
        if pending.action == TIME_PASSING:
            return book.advance(state.fight, ask)
        return book.play(state.fight, pending.action, ask)

    early = [*(Counter(pending.early) - Counter(pending.answers)).elements()]

    def answered(question: Question) -> Answer | None:
        if given := next((answer for answer in early if answer.question == question.name), None):
            early.remove(given)
        return given or respond(question)

    return run(rule, answered, pending.answers)


def still_fits(book: AnyRulebook, before: TableState, after: TableState, pending: Pending) -> bool:
    """Whether a paused action can go on after an edit: it is allowed, and all that was said of it holds."""
    action = pending.action
    try:
        if action != TIME_PASSING:
            referee.check(book, after.fight, action, override=bool(book.refusal(before.fight, action)))
        was, now = (resume(book, state, pending) for state in (before, after))
    except (HerotableError, LookupError):
        return False
    told, retold = (
        [item for item in ran.working if isinstance(item, Told) and not item.reveals] for ran in (was, now)
    )
    return now.answers == pending.answers and retold[: len(told)] == told


def computers_turn(book: AnyRulebook, state: TableState) -> FighterId | None:
    if state.pending:
        return None
    return next((f for f in book.to_act(state.fight) if player_of(book, state, f).computer), None)


def commands(book: AnyRulebook, state: TableState, seat: Seat, fighter: FighterId) -> bool:
    """Whether `seat` may choose the fighter's moves."""
    if seat.role == "gm":
        return True
    return fighter in book.fighters(state.fight) and player_of(book, state, fighter).seat == seat.id


def may_cancel(book: AnyRulebook, state: TableState, seat: Seat, pending: Pending) -> bool:
    """A player may take back a slip of the thumb, but not a bad roll."""
    if pending.action == TIME_PASSING:
        return False
    return commands(book, state, seat, pending.action.actor) and (seat.role == "gm" or not pending.answers)


def winners(book: AnyRulebook, fight: Any) -> tuple[FighterId, ...]:
    """The winning side's fighters. Its name is a secret from those who can see none of them."""
    outcome = book.outcome(fight)
    return tuple(f for f in book.fighters(fight) if outcome and book.card(fight, f).side == outcome.winner)
