"""Laying out a GM's own file. It is read before the table is asked, so that play does not wait for it."""

from pydantic import Field, InstanceOf

from herotable.engine.map.battlefield import Battlefield
from herotable.engine.working import GM
from herotable.formats.maps.bringing import Brought
from herotable.tables.commands.map import Laying
from herotable.tables.draft import Draft


class LayOwnMap(Laying):
    verb = "own-map"

    brought: InstanceOf[Brought] = Field(exclude=True)

    def apply(self, draft: Draft) -> None:
        if self.brought.picture:
            draft.keep(self.brought.picture)
        super().apply(draft)
        if self.brought.remark:
            draft.note("{remark}", reveals=(GM,), remark=self.brought.remark)

    def change(self, draft: Draft) -> None:
        self.lay(draft, Battlefield(self.brought.terrain, opened=self.brought.opened))
