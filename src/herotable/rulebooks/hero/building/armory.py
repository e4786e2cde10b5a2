"""Picking up the ready-made weapons and armor, with a build or without one."""

from collections.abc import Mapping, Sequence
from functools import cache

from herotable.engine.errors import match_name
from herotable.engine.game.armory import Armory
from herotable.rulebooks.hero.building import ready_made
from herotable.rulebooks.hero.building.deriving.sheet import derive, rebuilt
from herotable.rulebooks.hero.building.priced import Priced
from herotable.rulebooks.hero.building.writeups.wording import line_of
from herotable.rulebooks.hero.catalogue import catalogue
from herotable.rulebooks.hero.character.build import Bought, Build
from herotable.rulebooks.hero.character.characteristics import Edition
from herotable.rulebooks.hero.character.sheet import Sheet

_LISTS = ("attacks", "defenses", "boosts", "levels")
"""Where a sheet has what gear gives."""


class HeroArmory(Armory[Sheet]):
    def stock(self, sheet: Sheet) -> Mapping[str, str]:
        carried = self.carried(sheet)
        return {name: words for name, words in _described(sheet.edition).items() if name not in carried}

    def carried(self, sheet: Sheet) -> Sequence[str]:
        if sheet.build and not sheet.edited:
            return [item.name for item in sheet.build.equipment if item.name]
        names = {entry.name for field in _LISTS for entry in getattr(sheet, field)}
        return [name for name in _described(sheet.edition) if name in names]

    def picked_up(self, sheet: Sheet, name: str) -> Sheet:
        item = _item(sheet.edition, match_name(name, self.stock(sheet), "thing to pick up"))
        if sheet.build and not sheet.edited:
            return rebuilt(sheet, sheet.build.but(equipment=(*sheet.build.equipment, item)))
        gives = _alone(sheet, item)
        return sheet.but(**{field: getattr(sheet, field) + getattr(gives, field) for field in _LISTS})

    def put_down(self, sheet: Sheet, name: str) -> Sheet:
        name = match_name(name, self.carried(sheet), "thing to put down")
        if sheet.build and not sheet.edited:
            left = [item for item in sheet.build.equipment if item.name != name]
            return rebuilt(sheet, sheet.build.but(equipment=left))
        gave = _alone(sheet, _item(sheet.edition, name))
        gone = {entry.name for field in _LISTS for entry in getattr(gave, field)}
        return sheet.but(**{f: [e for e in getattr(sheet, f) if e.name not in gone] for f in _LISTS})


@cache
def _described(edition: Edition) -> dict[str, str]:
    """Each by the start of its line, which says how good it is."""
    lines = (
        (item, line_of(Priced(item, catalogue(edition), "equipment"))) for item in ready_made.gear(edition)
    )
    return {item.name: line.partition(": ")[2].partition(";")[0].partition(",")[0] for item, line in lines}


def _item(edition: Edition, name: str) -> Bought:
    return next(item for item in ready_made.gear(edition) if item.name == name)


def _alone(sheet: Sheet, item: Bought) -> Sheet:
    """Someone as strong as this character, since STR says how far a weapon is thrown, with only this."""
    strength = Bought(id="STR", levels=sheet.bought["STR"] - 10)
    return derive(
        Build(edition=sheet.edition, characteristics=(strength,), equipment=(item,)), name=sheet.name
    )
