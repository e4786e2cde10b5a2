"""Rolls and handouts, as one seat may see them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from herotable.engine.drivers.live import Paused
from herotable.engine.game.checks import Check
from herotable.engine.game.moves import Pick, Value
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.working import FighterId
from herotable.tables import calls
from herotable.tables.seeing.offers import blank_for
from herotable.tables.seeing.view import Blank, Rollable, RollCard, Roller, Shown
from herotable.tables.seeing.visibility import Sight
from herotable.tables.state import GM_SEAT, Attempt, Call, Habits, Handout, TableState


@dataclass(frozen=True)
class Scenes:
    book: AnyRulebook
    state: TableState
    sight: Sight

    @property
    def _gm(self) -> bool:
        return self.sight.seat.role == "gm"

    # What can be rolled

    def terms(self) -> tuple[Blank, ...]:
        blanks = self.book.checks.terms(self.state.fight) if self.book.checks else ()
        return tuple(blank_for(blank, Habits()) for blank in blanks if self._gm or not blank.gm_only)

    def checks(self, id: FighterId) -> tuple[Rollable, ...]:
        """Those of one of this seat's fighters. Anyone else has none."""
        fighter = self.sight.meant_by(id)
        if not (self.sight.owns(fighter) and fighter in self.book.fighters(self.state.fight)):
            return ()
        every = calls.offered(self.book, self.state.fight, fighter).values()
        return tuple(self._rollable(check) for check in every if self._gm or not check.secret)

    def askable(self) -> tuple[Rollable, ...]:
        """For the GM: all that anyone here can roll, with nobody's own numbers."""
        every = (check for f in self.book.fighters(self.state.fight) if self._gm for check in self.checks(f))
        return tuple({check.name: replace(check, detail="", inputs=()) for check in every}.values())

    def _rollable(self, check: Check) -> Rollable:
        inputs = tuple(blank_for(blank, Habits()) for blank in check.inputs if self._gm or not blank.gm_only)
        return Rollable(check.name, check.detail, check.group, inputs, check.secret)

    # The cards of rolls

    def cards(self) -> tuple[RollCard, ...]:
        """Newest first."""
        cards = (self._card(call) for call in reversed(self.state.calls) if self._gm or not call.secret)
        return tuple(card for card in cards if card.rollers)

    def _card(self, call: Call) -> RollCard:
        due = {attempt.fighter: check for attempt, check in calls.unrolled(self.book, self.state, call)}
        rollers = [
            self._roller(call, attempt, due.get(attempt.fighter))
            for attempt in call.attempts
            if (attempt.fighter in due or attempt.verdict) and self._is_in_sight(attempt)
        ]
        # Only by what this seat is told, or a place in the order would give a result away.
        rollers.sort(key=lambda one: (one.success is None, not one.success, -(one.margin or 0), one.waiting))
        return RollCard(
            call.id, call.check, tuple(self._terms(call)), call.asked, call.secret, tuple(rollers)
        )

    def _is_in_sight(self, attempt: Attempt) -> bool:
        then = Sight(self.sight.seat, {attempt.fighter: attempt.casting})
        present = calls.is_present(self.book, self.state, attempt)
        return present and self.sight.sees(attempt.fighter) and then.sees(attempt.fighter)

    def _roller(self, call: Call, attempt: Attempt, due: Check | None) -> Roller:
        who, sight = attempt.fighter, self.sight
        id, name = sight.id_of(who), sight.name(who)
        if due:
            begun = calls.replayed(self.book, self.state.fight, call, attempt)
            yours = self.state.cast[who].seat == sight.seat.id and not isinstance(begun, Paused)
            return Roller(id, name, waiting=True, yours=self._rollable(due) if yours else None)
        then = Sight(sight.seat, {who: attempt.casting})  # A later reveal uncovers nothing old.
        if not (attempt.verdict and then.sees_rolls(who)):
            return Roller(id, name)
        dice = tuple(then.dice(rolled) for rolled in attempt.dice if then.sees_rolls(rolled.by))
        if not then.knows(who):
            return Roller(id, name, dice=dice)
        success, margin, words = attempt.verdict
        return Roller(id, name, success=success, margin=margin, words=words, dice=dice)

    def _terms(self, call: Call) -> Iterator[str]:
        for blank in calls.checks_of(self.book).terms(self.state.fight):
            value: Value = call.terms.get(blank.name, blank.default)
            if (value != blank.default or not blank.folded) and (self._gm or not blank.gm_only):
                said = blank.choices.get(str(value), value) if isinstance(blank, Pick) else value
                yield blank.label if value is True else f"{blank.label}: {said}"

    # Handouts

    def handouts(self) -> list[Shown]:
        """By name, since the order in which they were prepared is the GM's own business."""
        held = (h for h in self.state.handouts if self._gm or h.public or self.sight.seat.id in h.holders)
        return sorted(map(self._shown, held), key=lambda shown: shown.name.casefold())

    def setting(self) -> Shown | None:
        return next((self._shown(handout) for handout in self.state.handouts if handout.scene), None)

    def held_up(self) -> Shown | None:
        """For the GM, one that anyone is being shown."""
        seats = set(self.state.seats) if self._gm else {self.sight.seat.id}
        up = [handout for handout in self.state.handouts if seats.intersection(handout.up)]
        return self._shown(max(up, key=lambda handout: GM_SEAT in handout.up)) if up else None

    def _shown(self, handout: Handout) -> Shown:
        content, seats = handout.content, self.state.seats
        holders = ("everyone",) if handout.public else tuple(s for s in handout.holders if s in seats)
        return Shown(content.name, content.text, content.picture, holders if self._gm else ())
