"""What each of a build's abilities is read against: the rest of them, and the character's own numbers."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from herotable.rulebooks.hero.building.characteristics import Body
from herotable.rulebooks.hero.building.costs import priced_in
from herotable.rulebooks.hero.building.deriving.items import Item, bought_items
from herotable.rulebooks.hero.character.build import Build
from herotable.rulebooks.hero.character.entries import Ability
from herotable.rulebooks.hero.character.limits import Framework, Reserve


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

    @property
    def reserve(self) -> str:
        """A build does not say which reserve a power draws on, so all are one, named for the first."""
        return next((item.name for item in self.all_of("ENDURANCERESERVE")), "")


Reader = Callable[[Item, BuildView], Iterable[Found]]
