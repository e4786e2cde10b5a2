"""Running the part of an action that befalls a hidden fighter, so that nothing of it shows to the actor."""

from herotable.engine.asking import Ask, Decision
from herotable.engine.dice.rolls import R, Roll
from herotable.engine.working import GM, Fact, FighterId


def offstage(ask: Ask, actor: FighterId, hidden: FighterId) -> Ask:
    """`ask`, with the actor's dice left to the GM, and every report made the hidden fighter's secret.

    What befalls a third fighter is still announced.
    """
    return _Offstage(ask, actor, hidden) if ask.logging else ask


class _Offstage(Ask):
    logging = True

    def __init__(self, ask: Ask, actor: FighterId, hidden: FighterId) -> None:
        self._ask, self._actor, self._hidden = ask, actor, hidden

    def roll(self, roll: Roll[R], label: str, by: FighterId = GM, reveals: tuple[FighterId, ...] = ()) -> R:
        return self._ask.roll(roll, label, GM if by == self._actor else by, (*reveals, self._hidden))

    def decide(self, decision: Decision) -> str:
        return self._ask.decide(decision)

    def announce(self, text: str, /, *who: FighterId, **facts: Fact) -> None:
        if set(who) - {self._actor, self._hidden}:
            self._ask.announce(text, *who, **facts)
        else:
            self._ask.confide(text, *who, reveals=(self._hidden,), opens_line=False, **facts)

    new_line = announce

    def confide(
        self,
        text: str,
        /,
        *who: FighterId,
        reveals: tuple[FighterId, ...] = (),
        opens_line: bool = False,
        **facts: Fact,
    ) -> None:
        self._ask.confide(
            text, *who, reveals=(*(reveals or who or (GM,)), self._hidden), opens_line=opens_line, **facts
        )

    def show(self, label: str, value: Fact, op: str = "", *, reveals: tuple[FighterId, ...]) -> None:
        self._ask.show(label, value, op, reveals=(*reveals, self._hidden))
