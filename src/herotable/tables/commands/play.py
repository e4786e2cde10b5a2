"""Commands that play the game."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from herotable.engine import referee
from herotable.engine.asking import Decision, Question, Throw, decline
from herotable.engine.dice.notation import parse_faces
from herotable.engine.drivers.live import Answer
from herotable.engine.errors import Malformed, Refusal
from herotable.engine.game.moves import Action, Value
from herotable.engine.game.rulebook import COMPUTER
from herotable.engine.working import GM
from herotable.tables import calls, playing
from herotable.tables.commands.base import SEATED, Command, Fighter
from herotable.tables.commands.calls import answer
from herotable.tables.commands.undoing import reverse
from herotable.tables.draft import Draft
from herotable.tables.errors import Forbidden
from herotable.tables.seeing.offers import GM_GRANTS, as_offered, as_refused
from herotable.tables.state import REACTIONS, Habits, Pending, Standing


class Act(Command):
    """Make a move. The view's `menus` list what is on offer."""

    verb = "act"
    roles = SEATED

    actor: Fighter
    move: str
    using: str = ""
    targets: tuple[Fighter, ...] = Field((), max_length=referee.MAX_FIGHTERS * 2)
    inputs: dict[str, Value] = Field({}, max_length=200)
    override: bool = Field(False, description="The GM lets the move past the rules' refusal.")

    @property
    def action(self) -> Action:
        return Action(self.actor, self.move, self.using, self.targets, self.inputs)

    def apply(self, draft: Draft) -> None:
        book, fight = draft.book, draft.fight
        if not playing.commands(book, draft.state, draft.seat, self.actor):
            raise Forbidden("That is not your character.")
        if self.override and draft.seat.role != "gm":
            raise Forbidden("Only the GM can override the rules.")
        if draft.state.pending:
            raise Refusal("Another action is waiting for an answer.")
        sight = draft.sight
        move = referee.find_move(book, fight, self.action, sight.unseen())
        given = as_offered(move, sight, self.actor).action(self.actor, *self.targets, **self.inputs)
        action = move.action(self.actor, *self.targets, **given.inputs)
        if reason := as_refused(book.refusal(fight, action), sight, self.actor):
            if not self.override:
                raise Refusal(reason)
            draft.note(
                "The GM overrides the rules for {0}: {why}", self.actor, reveals=(self.actor,), why=reason
            )
        favours = (blank.gm_only and blank.of(action) != blank.default for blank in move.inputs)
        if draft.seat.role != "gm" and (move.gm_only or any(favours)):
            raise Forbidden(GM_GRANTS)
        if remembered := {blank.name: blank.of(action) for blank in move.inputs if blank.remembered}:
            draft.change_habits(
                self.actor, inputs={**draft.state.habits.get(self.actor, Habits()).inputs, **remembered}
            )
        if apart := {blank.name: blank.of(action) for blank in move.inputs if blank.per_target}:
            known = draft.state.habits.get(self.actor, Habits()).by_target
            draft.change_habits(self.actor, by_target={**known, **dict.fromkeys(action.targets, apart)})
        if len(action.targets) == 1 and not action.place:
            essentials = {b.name: b.of(action) for b in move.inputs if not (b.folded or b.gm_only)}
            last = action._replace(targets=(sight.id_of(action.targets[0]),), inputs=essentials)
            in_a_mob = draft.seat.role == "gm" and self.actor != GM and not draft.state.cast[self.actor].party
            for one in draft.alike(self.actor) if in_a_mob else [self.actor]:
                draft.change_habits(one, last=last._replace(actor=one))
        draft.act(action)


class Reply(Command):
    """Answer the waiting question. For a roll give `faces`, `totals`, or neither to have the table roll."""

    verb = "answer"
    roles = SEATED

    choice: str = ""
    faces: Annotated[str, StringConstraints(strip_whitespace=False)] = Field(
        "", description="As they fell: `6 6 3`, or `B` or `W` for a bead."
    )
    totals: tuple[int, ...] = Field((), max_length=10)
    standing: Literal["no", "fight", "always"] = Field(
        "no", description="Give this choice from now on, unasked."
    )
    together: bool = Field(False, description="Answer for all who are `reacting`.")
    fighters: tuple[Fighter, ...] = Field(
        (), max_length=referee.MAX_FIGHTERS, description="Which of them make the `choice`. The rest decline."
    )

    def apply(self, draft: Draft) -> None:
        rolling = calls.put_to(draft.book, draft.state, draft.seat)
        if draft.state.pending or not rolling:  # An action's question comes first, as on the screen.
            pending, paused = draft.paused()
            asked = playing.seat_asked(draft.book, draft.state, pending, paused.question)
            if draft.seat.role == "gm" or asked == draft.seat:
                group = playing.asked_together(draft.book, draft.state, pending, paused.question)
                if self.together and group:
                    return self._for_all(draft, pending, group)
                return draft.answer(self._to(draft, paused.question))
        if not rolling:
            raise Forbidden("That question is not for you.")
        return answer(draft, rolling, self._to(draft, rolling.paused.question))

    def _for_all(self, draft: Draft, pending: Pending, group: list[Decision]) -> None:
        chosen = set(map(draft.sight.meant_by, self.fighters))
        if self.choice not in group[0].options or not chosen <= {one.by for one in group}:
            raise Malformed("Give one of the question's choices, for those whom it asks.")
        first, *rest = (
            self._choose(draft, one, self.choice if one.by in chosen else decline(one)) for one in group
        )
        draft.change(pending=pending._replace(early=(*pending.early, *rest)))
        draft.answer(first)

    def _to(self, draft: Draft, question: Question) -> Answer:
        if isinstance(question, Decision):
            return self._choose(draft, question, self.choice)
        return self._throw(draft, question)

    def _choose(self, draft: Draft, decision: Decision, choice: str) -> Answer:
        if self.standing != "no" and decision.by != GM and choice in decision.options:
            prompt = decision.prompt
            given = Standing(prompt.title, choice, decision.general_label(choice), self.standing == "always")
            draft.stand(decision.by, prompt.key, given)
        return Answer(decision.name, choice=choice)

    def _throw(self, draft: Draft, throw: Throw) -> Answer:
        if self.choice or (self.faces and self.totals):
            raise Malformed("This question takes either faces or totals.")
        if self.faces or self.totals:
            faces = parse_faces(self.faces, throw.roll.sides_thrown())
            return Answer(throw.name, faces=faces, totals=self.totals, typed=True)
        return Answer(throw.name, faces=tuple(throw.roll.throw(draft.rng)))


class SetReactions(Command):
    """Say whether the computer reacts for some of your fighters in this fight, or you are asked."""

    verb = "set-reactions"
    roles = SEATED
    timely = False

    fighters: tuple[Fighter, ...] = Field(min_length=1, max_length=referee.MAX_FIGHTERS)
    computer: bool = True
    alike: bool = Field(
        False, description="Do the same for all who share a sheet, side and player with them."
    )

    def apply(self, draft: Draft) -> None:
        choice, label = (COMPUTER, "As the computer would") if self.computer else ("ask", "Ask each time")
        for fighter in map(draft.sight.meant_by, self.fighters):
            draft.owned(fighter)
            for one in draft.alike(fighter) if self.alike else [fighter]:
                draft.stand(one, REACTIONS, Standing("Reactions", choice, label, lasting=False))


class Cancel(Command):
    """Call off the paused action. A player may do so only for their own, before anything is rolled."""

    verb = "cancel"
    roles = SEATED

    def apply(self, draft: Draft) -> None:
        pending, _ = draft.paused()
        if not playing.may_cancel(draft.book, draft.state, draft.seat, pending):
            raise Forbidden("This action can now only be undone, by the GM.")
        draft.cancel("it was called off")


class PlayOn(Command):
    """Let the computer go on, when only its fighters have acted for a long while."""

    verb = "play-on"
    wakes_computer = False

    def apply(self, draft: Draft) -> None:
        if not playing.computers_turn(draft.book, draft.state):
            raise Refusal("It is not the computer's turn.")
        draft.play_on(insist=True)


class ComputerMove(Command):
    """Let the computer make a fighter's move just this once, and the moves of like fighters who come next."""

    verb = "computer-move"

    fighter: Fighter

    def apply(self, draft: Draft) -> None:
        book, mob = draft.book, draft.alike(self.fighter)
        if draft.state.pending or self.fighter not in book.to_act(draft.fight):
            raise Refusal("It is not that fighter's move.")
        while not draft.state.pending and (due := [f for f in book.to_act(draft.fight) if f in mob]):
            mob.remove(due[0])
            draft.act(book.policies[COMPUTER].act(draft.fight, due[0]))


class Undo(Command):
    """Take back the last action, answer or edit, with the computer's turns that followed it."""

    verb = "undo"
    wakes_computer = False

    def apply(self, draft: Draft) -> None:
        if draft.state.undo is None:
            raise Refusal("There is nothing to undo.")
        reverse(draft, draft.state.undo, undo=True)


class Redo(Command):
    """Put back what was last undone, with the same dice."""

    verb = "redo"
    wakes_computer = False

    def apply(self, draft: Draft) -> None:
        if not draft.state.redo:
            raise Refusal("There is nothing to redo.")
        reverse(draft, draft.state.redo[-1], undo=False)
