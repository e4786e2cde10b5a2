"""Commands about the people at the table: seats, dice, standing answers and talk."""

from functools import partial
from typing import Any

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.dice.notation import MAX_NOTATION, parse_dice
from herotable.engine.dice.rolls import Total
from herotable.engine.drivers.live import finish, rolling
from herotable.engine.errors import Malformed, Refusal, spelling
from herotable.engine.game.checks import FreeRoll
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import Model
from herotable.engine.working import FighterId, Told
from herotable.tables.commands.base import SEATED, Aside, Command, Fighter, Name
from herotable.tables.draft import Draft
from herotable.tables.seeing.visibility import NOBODY
from herotable.tables.state import GM_SEAT, TV_SEAT, Habits, Seat, SeatId

MAX_PLAYERS = 24
MAX_MESSAGE = 1000


class Newcomer(Model):
    name: Name


def seat_player(draft: Draft, name: str) -> Seat:
    """Give a newcomer a seat. Its id is never one that an earlier player's secrets were kept under."""
    seats = draft.state.seats
    if len(seats) - 2 >= MAX_PLAYERS:
        raise Refusal(f"A table seats at most {MAX_PLAYERS} players.")
    if (spelling(name) or name) in {"gm", *(spelling(seat.name) or seat.name for seat in seats.values())}:
        raise Refusal(f"Someone here is already called {name}. If it is you, ask the GM for your link.")
    number = draft.state.joined + 1
    seat = Seat(f"player{number}", name, "player")
    draft.change(seats={**seats, seat.id: seat}, joined=number)
    draft.note("{name} sits down.", name=name)
    return seat


class Unseat(Aside):
    """Revoke a player's seat. Their link stops working, and their characters go to the GM."""

    verb = "unseat"

    seat: str

    def apply(self, draft: Draft) -> None:
        seats = dict(draft.state.seats)
        if self.seat in (GM_SEAT, TV_SEAT) or self.seat not in seats:
            raise Malformed("There is no such player.")
        draft.note("{name} leaves the table.", name=seats.pop(self.seat).name)
        draft.change(seats=seats)
        for fighter, casting in draft.state.cast.items():
            if casting.seat == self.seat:
                draft.recast(fighter, seat=GM_SEAT)


class Rename(Aside):
    """Rename the table."""

    verb = "rename"

    name: Name

    def apply(self, draft: Draft) -> None:
        draft.change(name=self.name)


class UseDice(Command):
    """Choose between the table's dice and your own."""

    verb = "use-dice"
    roles = SEATED
    timely = False

    own: bool

    def apply(self, draft: Draft) -> None:
        draft.change(seats={**draft.state.seats, draft.seat.id: draft.seat._replace(own_dice=self.own)})


class AskAgain(Aside):
    """Withdraw a standing answer."""

    verb = "ask-again"
    roles = SEATED

    fighter: Fighter
    prompt: str

    def apply(self, draft: Draft) -> None:
        draft.owned(self.fighter)
        standing = draft.state.habits.get(self.fighter, Habits()).standing
        draft.change_habits(
            self.fighter, standing={key: s for key, s in standing.items() if key != self.prompt}
        )


class Talk(Aside):
    roles = SEATED

    to: str = Field("", description="A seat's id, to whisper. The GM hears every whisper.")

    def audience(self, draft: Draft) -> tuple[tuple[SeatId, ...], str]:
        """Who may hear it, and how the log introduces the speaker."""
        if not self.to:
            return (), draft.seat.name
        if self.to not in draft.state.seats.keys() - {TV_SEAT}:
            raise Malformed("There is no such player at the table now, so nothing was sent.")
        listener = "in secret" if self.to == draft.seat.id else f"to {draft.state.seats[self.to].name}"
        return (draft.seat.id, self.to), f"{draft.seat.name} ({listener})"


class Say(Talk):
    """Say something to the table, or whisper it."""

    verb = "say"

    text: str = Field(min_length=1, max_length=MAX_MESSAGE)

    def apply(self, draft: Draft) -> None:
        audience, speaker = self.audience(draft)
        draft.log("chat", [Told("{speaker}: {text}", (), {"speaker": speaker, "text": self.text})], audience)


def games_own(book: AnyRulebook, fight: Any, dice: str) -> FreeRoll | None:
    return book.checks.free_roll(fight, dice) if book.checks and len(dice) <= MAX_NOTATION else None


class RollDice(Talk):
    """Roll any dice, such as `2d6+3`. A game may have its own ways to write and read them."""

    verb = "roll"

    dice: str

    def apply(self, draft: Draft) -> None:
        audience, speaker = self.audience(draft)
        roll = games_own(draft.book, draft.fight, self.dice) or partial(_total, parse_dice(self.dice))
        ran = finish(lambda ask: roll(ask, NOBODY), rolling(draft.rng))
        told = Told("{speaker} rolls {result}.", (), {"speaker": speaker, "result": ran.result})
        draft.log("chat", [told, *ran.working], audience)


def _total(roll: Total, ask: Ask, by: FighterId) -> str:
    return f"{roll}: {ask.roll(roll, 'Free roll', by)}"
