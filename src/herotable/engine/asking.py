"""How a rule asks for dice and decisions, without learning who answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from herotable.engine.dice.rolls import R, Roll, T
from herotable.engine.working import GM, Fact, FighterId, Told, facts_in

NO, YES = "no", "yes"


class Prompt(NamedTuple):
    """A kind of decision. Standing answers are kept under `key`, and listed under `title`."""

    key: str
    title: str
    text: str
    answers: tuple[tuple[str, str], ...] = ()
    """Labels that hold every time, for answers whose usual labels have this time's numbers in them."""
    telling: bool = False
    """Waiting for it would give a number away, so a fighter with secret numbers takes its first option."""


class Decision(NamedTuple):
    """A question for whoever plays `by`. `options` maps answers to labels; the first declines."""

    prompt: Prompt
    by: FighterId
    options: Mapping[str, str]
    who: tuple[FighterId, ...]
    facts: Mapping[str, Any]

    @property
    def name(self) -> str:
        return f"{self.prompt.key}:{self.by}:{'|'.join(self.options)}"

    def general_label(self, choice: str) -> str:
        """What a choice is called when it is made once for all: as a standing answer, or in the lab."""
        return dict(self.prompt.answers).get(choice) or self.options[choice]

    @property
    def told(self) -> Told:
        return Told(self.prompt.text, (self.by, *self.who), facts_in(self.prompt.text, self.facts))

    @property
    def advice(self) -> Told | None:
        """A suggestion, given as the fact `advice`. It is shown only to those who know what it reveals."""
        return self.facts.get("advice")


class Throw(NamedTuple):
    """A roll that `by` has to make. Knowing what to throw gives away the numbers of `reveals`."""

    roll: Roll[Any]
    label: str
    by: FighterId
    reveals: tuple[FighterId, ...]

    @property
    def name(self) -> str:
        return f"roll:{self.by}:{self.label}:{self.roll}"


Question = Decision | Throw
Decide = Callable[[Decision], str]


def decline(decision: Decision) -> str:
    return next(iter(decision.options))


class Ask(ABC):
    """What a rule may ask of its driver. Reports do nothing unless the driver keeps a log."""

    logging = False
    """Whether reports are kept. Test it before building a costly one."""

    @abstractmethod
    def roll(self, roll: Roll[R], label: str, by: FighterId = GM, reveals: tuple[FighterId, ...] = ()) -> R:
        """Roll, and give the reading. Only the GM sees a roll `by` the GM."""

    def roll_into(self, roll: Roll[R], then: Callable[[R], T], label: str, by: FighterId = GM) -> T:
        """`then(reading)`, where `then` may report but not ask. Exact odds merge equal results."""
        return then(self.roll(roll, label, by))

    def merged(self, part: Callable[["Ask"], T]) -> T:
        """`part(self)`. Exact odds work it out once, by itself, and go on from each distinct result.

        If it returns the reading of its last roll, it must do so whatever that is.
        """
        return part(self)

    @abstractmethod
    def decide(self, decision: Decision) -> str: ...

    def choose(
        self, prompt: Prompt, by: FighterId, options: Mapping[str, str], /, *who: FighterId, **facts: Any
    ) -> str:
        """One of `options`. In the prompt `{0}` is `by`. Facts that it leaves out are for the computer."""
        if len(options) == 1:
            return next(iter(options))
        return self.decide(Decision(prompt, by, options, who, facts))

    def confirm(self, prompt: Prompt, by: FighterId, /, *who: FighterId, **facts: Any) -> bool:
        return self.decide(Decision(prompt, by, {NO: "No", YES: prompt.title}, who, facts)) == YES

    def announce(self, text: str, /, *who: FighterId, **facts: Fact) -> None:  # noqa: B027
        """Say what everyone at the table sees happen."""

    def new_line(self, text: str, /, *who: FighterId, **facts: Fact) -> None:  # noqa: B027
        """Announce something that is no part of what went before, such as the end of a round."""

    def confide(  # noqa: B027
        self,
        text: str,
        /,
        *who: FighterId,
        reveals: tuple[FighterId, ...] = (),
        opens_line: bool = False,
        **facts: Fact,
    ) -> None:
        """Say something to those who know the numbers of `reveals`: by default, of all of `who`."""

    def show(self, label: str, value: Fact, op: str = "", *, reveals: tuple[FighterId, ...]) -> None:  # noqa: B027
        """Add a line of arithmetic, for those who know the numbers of all of `reveals`."""

    def mark(self, event: str, by: FighterId) -> None:  # noqa: B027
        """Name something that the lab should count: a hit, an ability used."""

    def settled(self, fight: object) -> None:  # noqa: B027
        """While time passes: `advance` could start again from `fight`, so a pause need not hold it back."""
