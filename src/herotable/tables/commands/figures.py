"""Choosing how a fighter looks."""

from pydantic import Field

from herotable.formats.figures import CLOTH, HEADS, SKINS, Figure
from herotable.tables.commands.base import SEATED, Aside, Fighter, Name
from herotable.tables.draft import Draft


class SetFigure(Aside):
    """Give a fighter a figure, for its token and the comic. It takes the place of any picture."""

    verb = "set-figure"
    roles = SEATED

    fighter: Fighter
    head: Name = Field(description=f"One of: {', '.join(HEADS)}.")
    suit: Name = Field(description=f"One of: {', '.join(CLOTH)}.")
    cloak: Name = Field(description="As for `suit`. It colours hair and hats too.")
    skin: Name = Field(description=f"One of: {', '.join(SKINS)}.")
    alike: bool = Field(False, description="Do the same for all who share its sheet, side and player.")

    def apply(self, draft: Draft) -> None:
        draft.owned(self.fighter)
        figure = Figure.parse("-".join((self.head, self.suit, self.cloak, self.skin)))
        for fighter in draft.alike(self.fighter) if self.alike else [self.fighter]:
            draft.recast(fighter, figure=str(figure), portrait="")
        draft.note("{0} has a new token.", self.fighter)
