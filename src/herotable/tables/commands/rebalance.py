"""Changing the opposition as the lab advises: how many there are of each kind, and their sheets."""

from pydantic import Field

from herotable.engine.errors import Refusal
from herotable.engine.models import Model
from herotable.engine.referee import MAX_FIGHTERS, character
from herotable.lab.verdict.changes import figures_changed
from herotable.tables.commands.base import Aside, Character, Command, Fighter, Name
from herotable.tables.commands.campaign import revise
from herotable.tables.commands.fighters import RemoveFighter, SetSheet
from herotable.tables.draft import Draft
from herotable.tables.preparing import prepared
from herotable.tables.state import Recruits

MOVED_ON = "The opposition has changed since this was worked out, so nothing was done. Ask again."


class Regroup(Model):
    """What a group of like fighters is to become. It names what it was, so it cannot be done twice."""

    was: str = Field(description="The digest of its sheet.")
    were: int
    character: Character
    count: int = Field(ge=0, le=MAX_FIGHTERS)
    fighters: tuple[Fighter, ...] = Field((), description="Who they are, if they are in the fight.")


class RebalanceFight(Command):
    """Change the fight at the table. The last of a group go first, and newcomers are cast as they are."""

    verb = "rebalance-fight"
    timely = False

    groups: tuple[Regroup, ...]

    def apply(self, draft: Draft) -> None:
        for group in self.groups:
            if not _as_it_was(draft, group):
                raise Refusal(MOVED_ON)
        for group in self.groups:
            sheet, model = character(draft.book, group.character), group.fighters[-1]
            side, casting = draft.book.card(draft.fight, model).side, draft.state.cast[model]
            for fighter in group.fighters[: group.count] if sheet.digest != group.was else ():
                SetSheet(fighter=fighter, character=group.character).apply(draft)
            if group.count > group.were:
                with draft.editing():
                    draft.recruit(Recruits(sheet, group.count - group.were, side, casting))
        # These go last, since a side that is empty for a moment has lost.
        for group in self.groups:
            for fighter in group.fighters[group.count :]:
                RemoveFighter(fighter=fighter).apply(draft)


def _as_it_was(draft: Draft, group: Regroup) -> bool:
    book, fight = draft.book, draft.fight
    if not (group.fighters and set(group.fighters) <= set(book.fighters(fight))):
        return False
    alike = [fighter for fighter in draft.alike(group.fighters[0]) if not book.is_out(fight, fighter)]
    sheets = {book.sheet(fight, fighter).digest for fighter in group.fighters}
    return sheets == {group.was} and set(alike) <= set(group.fighters)


class RebalanceEncounter(Aside):
    """Change a prepared encounter. There is one of `groups` for each of its own."""

    verb = "rebalance-encounter"

    encounter: Name
    groups: tuple[Regroup, ...]

    def apply(self, draft: Draft) -> None:
        old = prepared(draft.state, self.encounter)
        if [(r.sheet.digest, r.number) for r in old.recruits] != [(g.was, g.were) for g in self.groups]:
            raise Refusal(MOVED_ON)
        recruits, changes = [], []
        for theirs, group in zip(old.recruits, self.groups, strict=True):
            sheet = character(draft.book, group.character)
            turned = list(figures_changed(draft.book, draft.book.rules(draft.fight), theirs.sheet, sheet))
            turned += [f"{group.were} → {group.count} of them"] * (group.were != group.count)
            changes += [f"{sheet.name}: {', '.join(turned)}"] * bool(turned)
            if group.count:
                recruits.append(
                    theirs._replace(sheet=sheet, number=group.count, rebalanced=(*theirs.rebalanced, *turned))
                )
        done = f"Rebalanced “{old.name}”. {'; '.join(changes) or 'Its numbers are as they were'}."
        revise(draft, old, old._replace(recruits=tuple(recruits)), done)
