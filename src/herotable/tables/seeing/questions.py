"""What a table is waiting for, as one seat may see it."""

from herotable.engine.asking import Decision
from herotable.engine.working import GM, Told
from herotable.tables import calls, playing
from herotable.tables.seeing.moment import Moment
from herotable.tables.seeing.view import Asked, Reacting
from herotable.tables.seeing.visibility import Line, Sight, line_for
from herotable.tables.state import GM_SEAT, Entry


class Questions:
    def __init__(self, moment: Moment, sight: Sight) -> None:
        self._moment, self._sight = moment, sight
        book, state, paused, seat = moment.book, moment.state, moment.paused, sight.seat
        pending = state.pending
        self._asked = (
            playing.seat_asked(book, state, pending, paused.question) if pending and paused else None
        )
        may_answer = self._asked and (self._asked == seat or seat.role == "gm")
        self._rolling = None if may_answer else calls.put_to(book, state, seat)
        """A check that has a question for this seat. One from the paused action comes first."""

    def waiting_for(self) -> tuple[str, ...]:
        moment, sees = self._moment, self._sight.sees
        gm = moment.state.seats[GM_SEAT]
        if self._asked and moment.paused:
            return ((self._asked if sees(moment.paused.question.by) else gm).name,)
        return tuple(dict.fromkeys((moment.choosers[f] if sees(f) else gm).name for f in moment.to_act))

    def under_way(self) -> Line | None:
        if not (paused := self._rolling.paused if self._rolling else self._moment.paused):
            return None
        # The empty sentence keeps dice in view before the rules have said anything of them.
        line = line_for(self._sight.seat, Entry("action", (*paused.working, Told("")), self._sight.cast))
        return line if line and (line.text or line.working) else None

    def question(self) -> Asked | None:
        sight, asked, paused = self._sight, self._asked, self._moment.paused
        if self._rolling:
            asked, paused = sight.seat, self._rolling.paused
        if not (asked and paused) or (asked != sight.seat and sight.seat.role != "gm"):
            return None
        question = paused.question
        if isinstance(question, Decision):
            unseen = sight.unseen()
            choices = {choice: label for choice, label in question.options.items() if choice not in unseen}
            text, hint = sight.words(question.told), question.advice
            advice = sight.words(hint) if hint and sight.hears(hint) else ""
            reacting = () if self._rolling else tuple(map(self._reacting, self._moment.reacting))
            title = question.prompt.title
            return Asked(text, asked.id, choices, question.by != GM, "", (), (), advice, reacting, title)
        roll = question.roll
        text = question.label if question.by == GM else f"{sight.name(question.by)}: {question.label}"
        return Asked(
            text, asked.id, {}, False, str(roll), roll.sides_thrown(), roll.total_names(), roll.tip()
        )

    def _reacting(self, decision: Decision) -> Reacting:
        sight, label = self._sight, [*decision.options.values()][1]
        label = "" if [*decision.options][1] in sight.unseen() else label
        return Reacting(sight.id_of(decision.by), sight.name(decision.by), sight.words(decision.told), label)
