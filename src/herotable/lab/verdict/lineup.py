"""The opposition, as groups of like fighters whose number and sheet can be changed."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from herotable.engine import referee
from herotable.engine.game.display import Bar
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.models import Sheet
from herotable.engine.working import FighterId
from herotable.formats.maps.staging import staged
from herotable.lab.encounter import Encounter


class Group(NamedTuple):
    """`present` are those of it who are in the fight already. A `fixed` group is not to be changed."""

    side: str
    sheet: Sheet
    number: int
    present: tuple[FighterId, ...] = ()
    fixed: bool = False


Groups = tuple[Group, ...]


class Lineup(NamedTuple):
    """A fight, and the groups that are in it or are to join it, perhaps on a `map` that was kept for them."""

    fight: Any
    groups: Groups
    map: Battlefield | None = None

    @classmethod
    def of(cls, encounter: Encounter) -> "Lineup":
        """Every run of like sheets is a group, in order. Only the second side's can be changed."""
        groups = (
            Group(side.name, sheet, len([*run]), fixed=n != 1)
            for n, side in enumerate(encounter.sides)
            for sheet, run in groupby(side.sheets)
        )
        return cls(encounter.book.new_fight(encounter.rules), tuple(groups), encounter.map)

    @classmethod
    def standing(cls, book: AnyRulebook, fight: Any, foes: Sequence[FighterId]) -> "Lineup":
        """Those of `foes` who are still up, and were not called in by another."""
        alike: dict[tuple[str, Sheet], list[FighterId]] = {}
        for card in (book.card(fight, foe) for foe in foes):
            if not (card.out or card.summoner):
                alike.setdefault((card.side, book.sheet(fight, card.id)), []).append(card.id)
        return cls(fight, tuple(Group(*kind, len(ids), tuple(ids)) for kind, ids in alike.items()))

    def fielded(self, book: AnyRulebook, groups: Groups) -> Any:
        """The fight with `groups` in place of its own. The last of a group to join are the first to go."""
        fight = self.fight
        for was, group in zip(self.groups, groups, strict=True):
            for fighter in group.present[group.number :]:
                fight = book.remove(fight, fighter)
            if group.sheet != was.sheet:
                for fighter in group.present[: group.number]:
                    fight = book.with_sheet(fight, fighter, group.sheet)
            for _ in range(group.number - len(group.present)):
                fight, _ = referee.enlist(book, fight, group.sheet, group.side)
        return staged(book, fight, self.map) if self.map else referee.on_the_map(book, fight)

    def wounds(self, book: AnyRulebook, fielded: Any) -> Iterator[tuple[str, Bar, Bar]]:
        """Each hurt fighter whose maximum is another in `fielded`: its name, and that bar now and there."""
        staying = book.fighters(fielded)
        for fighter in (f for group in self.groups for f in group.present if f in staying):
            card = book.card(self.fight, fighter)
            for now, then in zip(card.bars, book.card(fielded, fighter).bars, strict=False):
                if now.value < now.full != then.full:
                    yield card.name, now, then
