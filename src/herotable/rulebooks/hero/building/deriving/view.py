"""What each of a build's abilities is read against: the rest of them, and the character's own numbers."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from herotable.engine.errors import spelling
from herotable.rulebooks.hero.building.characteristics import Body
from herotable.rulebooks.hero.building.costs import priced_in
from herotable.rulebooks.hero.building.deriving.items import Item, bought_items
from herotable.rulebooks.hero.building.deriving.names import words
from herotable.rulebooks.hero.character.build import Build
from herotable.rulebooks.hero.character.entries import Ability
from herotable.rulebooks.hero.character.limits import Framework, Reserve

UNIFIED = "Unified Power"


class Trait(NamedTuple):
    """A value for one of the sheet's own fields."""

    field: str
    value: int | bool | str


Found = Ability | Framework | Reserve | Trait
Fields = dict[str, object]


class BuildView(Body):
    def __init__(self, build: Build) -> None:
        super().__init__(build)
        self.characteristics = {each.bought.id: Item(each) for each in priced_in(build, "characteristics")}
        self.items = bought_items(build)

    def all_of(self, kind: str) -> list[Item]:
        return [item for item in self.items if item.kind == kind]

    def reserve_for(self, item: Item) -> str:
        """The one that a power is part of, names or is listed with. Failing that, the first."""
        reserves, said = self.all_of("ENDURANCERESERVE"), words(" ".join(item.outermost.texts()))
        likely = (
            *(each for each in reserves if each is item.whole_power),
            *(each for each in reserves if words(each.name) <= said),
            *(each for each in reserves if item.group and each.group is item.group),
        )
        return next((each.name for each in (*likely, *reserves)), "")

    @cached_property
    def unified(self) -> dict[Item, str]:
        """Each Unified Power's group: those whose limitation has the same words, or is their list's."""
        marks = {
            item: spelling(mark.subject or mark.comments)
            or (item.group.name if item.group and item.group.hands_down(mark) else "")
            for item in self.items
            if not item.framework
            and "group" not in item.priced.traits
            and (mark := item.find("UNIFIEDPOWER"))
        }
        shared = Counter(marks.values())
        # Words that only one power has cannot mark a group.
        marks = {item: mark if shared[mark] > 1 else "" for item, mark in marks.items()}
        names = {mark: f"{UNIFIED} ({n})" for n, mark in enumerate(dict.fromkeys(marks.values()), 1) if n > 1}
        return {item: names.get(mark, UNIFIED) for item, mark in marks.items()}


Reader = Callable[[Item, BuildView], Iterable[Found]]
