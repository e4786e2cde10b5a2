"""Commands that award experience, and settle what players ask to spend it on."""

from pydantic import Field

from herotable.engine.errors import Refusal
from herotable.engine.game.builder import AnyBuilder
from herotable.engine.models import MAX_NAME, Sheet
from herotable.engine.text import counted
from herotable.engine.working import FighterId
from herotable.tables import points
from herotable.tables.commands.base import SEATED, Aside, Command, Fighter
from herotable.tables.commands.sheet_changes import changes, replace_sheet
from herotable.tables.draft import Draft
from herotable.tables.state import Proposal

MAX_AWARD = 1000


class AwardExperience(Command):
    """Award experience to each of the party, in a game that is built in points. Below 0 takes it back."""

    verb = "award-experience"
    timely = False

    points: int = Field(ge=-MAX_AWARD, le=MAX_AWARD)
    reason: str = Field("", max_length=MAX_NAME)
    fighter: Fighter = Field("", description="To award it to this one alone.")

    def apply(self, draft: Draft) -> None:
        builder, fight = _builder(draft), draft.fight
        if self.fighter:
            draft.owned(self.fighter)
        party = [fighter for fighter in draft.book.fighters(fight) if draft.state.cast[fighter].party]
        if not ((heroes := [self.fighter] if self.fighter else party) and self.points):
            raise Refusal("Award at least 1 point." if heroes else "There are no heroes in the party.")
        for hero in heroes:
            fight = builder.awarded(fight, hero, self.points, self.reason)
        what = f"{counted(self.points, 'point')} of experience" + (
            f", for {self.reason}" if self.reason else ""
        )
        if self.fighter:
            draft.note("The GM awards {0} {what}.", self.fighter, reveals=(self.fighter,), what=what)
        else:
            draft.note("The GM awards the party {what}.", what=what)
        draft.edit(fight)


class ApproveChange(Command):
    """Approve the change that a player asked for with `set-sheet`. Its cost goes in the ledger."""

    verb = "approve-change"
    timely = False

    fighter: Fighter
    proposal: str = Field(max_length=40, description="Its `id`, from `GET experience`.")

    def apply(self, draft: Draft) -> None:
        book, who = draft.book, self.fighter
        sheet = _waiting(draft, who)
        if self.proposal != points.id_of(draft.state, who):
            raise Refusal("Its player has asked for something else since. Look at it again.")
        if reason := book.edit_refusal(draft.fight, who, sheet):
            raise Refusal(reason)
        _put(draft, who, draft.state.proposals[who]._replace(replaced=book.sheet(draft.fight, who).digest))
        replace_sheet(draft, who, sheet, "approves a change to")


class DeclineChange(Aside):
    """Decline a change that a player asked for, or withdraw one's own."""

    verb = "decline-change"
    roles = SEATED

    fighter: Fighter

    def apply(self, draft: Draft) -> None:
        _waiting(draft, self.fighter)
        _put(draft, self.fighter, None)
        verb = "declines" if draft.seat.role == "gm" else "withdraws"
        draft.note(f"{{seat}} {verb} the change to {{0}}.", self.fighter, reveals=(self.fighter,))


def propose(draft: Draft, who: FighterId, sheet: Sheet) -> bool:
    """Whether a player's new sheet must wait for the GM. Either way, it replaces any that was waiting."""
    book, was = draft.book, draft.book.sheet(draft.fight, who)
    if not (book.builder and book.builder.needs_approval(was, sheet)):
        _put(draft, who, None)
        return False
    book.with_sheet(draft.fight, who, sheet)  # What the rules would refuse is refused now.
    _put(draft, who, Proposal(sheet, draft.state.cast[who].since))
    what = ", ".join(item.what for item in changes(book, was, sheet)) or "its details"
    draft.note("{seat} asks to change the sheet of {0}: {what}.", who, reveals=(who,), what=what)
    return True


def _builder(draft: Draft) -> AnyBuilder:
    if not draft.book.builder:
        raise Refusal(f"{draft.book.title} has no experience points.")
    return draft.book.builder


def _waiting(draft: Draft, who: FighterId) -> Sheet:
    draft.owned(who)
    if not (sheet := points.waiting(draft.book, draft.state, who)):
        raise Refusal("No change is waiting.")
    return sheet


def _put(draft: Draft, who: FighterId, proposal: Proposal | None) -> None:
    others = {f: its for f, its in draft.state.proposals.items() if f != who and f in draft.state.cast}
    draft.change(proposals=others | ({who: proposal} if proposal else {}))
