"""Commands that end a fight, or one fighter's part in it, without a knockout."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.drivers.live import scripted
from herotable.engine.errors import Malformed, Refusal
from herotable.engine.game.endings import FLED, SURRENDERED, Endings, Leaving
from herotable.engine.working import FighterId
from herotable.tables import playing
from herotable.tables.commands.base import SEATED, Command, Fighter
from herotable.tables.draft import Draft
from herotable.tables.endings import is_called_off, is_fighting
from herotable.tables.errors import Forbidden


class GiveUp(Command):
    """Surrender or flee. A player's hero can flee only on its own turn, and only if nothing holds it."""

    verb = "give-up"
    roles = SEATED

    fighter: Fighter
    how: Literal["surrender", "flee"]
    side: bool = Field(False, description="For the GM: all who still stand on its side do the same.")

    def apply(self, draft: Draft) -> None:
        book, endings = draft.book, _endings(draft)
        draft.owned(self.fighter)
        if not is_fighting(book, draft.fight):
            raise Refusal("No fight is on.")
        if draft.seat.role != "gm":
            self._check_players(draft, endings)
        cards = [book.card(draft.fight, fighter) for fighter in book.fighters(draft.fight)]
        side = book.card(draft.fight, self.fighter).side
        going = [c.id for c in cards if not c.out and (c.side == side if self.side else c.id == self.fighter)]
        if not going:
            raise Malformed("Only a fighter who is still in the fight can give it up.")
        how: Leaving = SURRENDERED if self.how == "surrender" else FLED
        # A reward for one whom nobody has seen would give it away, so it only slips off.
        ways: dict[FighterId, Leaving] = {f: FLED if draft.state.cast[f].hidden else how for f in going}

        def leave(ask: Ask) -> Any:
            fight = draft.fight
            for fighter, way in ways.items():
                if not book.is_out(fight, fighter):
                    ask.announce("{0} surrenders." if way == SURRENDERED else "{0} flees.", fighter)
                    fight = endings.leave(fight, fighter, way, ask)
            return fight

        _edit_by(draft, leave)

    def _check_players(self, draft: Draft, endings: Endings[Any]) -> None:
        if self.side:
            raise Forbidden("Only the GM can give up for a whole side.")
        if not playing.commands(draft.book, draft.state, draft.seat, self.fighter):
            raise Refusal("Someone else controls this hero now.")
        if draft.state.pending:
            raise Refusal("Wait until the action under way is over.")
        if self.how == "flee" and self.fighter not in draft.book.to_act(draft.fight):
            raise Refusal("You can flee on your own turn.")
        if self.how == "flee" and endings.is_held(draft.fight, self.fighter):
            raise Refusal("You are held, and cannot get away.")


class CallOff(Command):
    """End the fight with no winner, and everyone as they stand."""

    verb = "call-off"

    def apply(self, draft: Draft) -> None:
        endings = _endings(draft)
        if not is_fighting(draft.book, draft.fight):
            raise Refusal("No fight is on.")

        def call_off(ask: Ask) -> Any:
            ask.announce("The GM calls the fight off.")
            return endings.call_off(draft.fight, ask)

        _edit_by(draft, call_off)


class FightOn(Command):
    """Go on with a fight that was called off."""

    verb = "fight-on"

    def apply(self, draft: Draft) -> None:
        endings = _endings(draft)
        if not is_called_off(draft.book, draft.fight):
            raise Refusal("No fight has been called off.")
        draft.note("The fight is on again.")
        draft.edit(endings.resume(draft.fight))


def _endings(draft: Draft) -> Endings[Any]:
    if not draft.book.endings:
        raise Refusal(f"In {draft.book.title}, a fight goes on until it is won.")
    return draft.book.endings


def _edit_by(draft: Draft, rule: Callable[[Ask], Any]) -> None:
    with draft.editing():
        ran = scripted(rule)
        draft.set_fight(ran.result)
        draft.log("action", ran.working)
