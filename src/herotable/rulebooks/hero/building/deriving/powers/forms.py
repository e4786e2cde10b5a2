"""Powers that change what someone is, or bring another fighter."""

from collections.abc import Iterator

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving import upkeep
from herotable.rulebooks.hero.building.deriving.items import Item, shorten, tidy
from herotable.rulebooks.hero.building.deriving.limitations import used_power
from herotable.rulebooks.hero.building.deriving.powers.attacks import aimed_power
from herotable.rulebooks.hero.building.deriving.view import BuildView, Fields, Found

_GRADES = ("COSMETIC", "MINOR", "MAJOR", "SEVERE")
_MOST_DOUBLINGS = 6


def read_transform(item: Item, build: BuildView) -> Iterator[Found]:
    dice = upkeep.take_dice(item)
    if dice.empty:
        return
    healed = item.take("HEALEDBY")
    fields: Fields = {
        "dice": str(dice),
        "grade": item.option.lower() if item.option in _GRADES else "major",
        "into": shorten(item.subject, MAX_NAME),
        "healed_by": shorten(tidy(healed.bought.option_label), 300) if healed else "",
        "all_or_nothing": bool(item.take("ALLORNOTHING")),
    }
    yield aimed_power(item, build, "transform", **fields)


def read_summon(item: Item, build: BuildView) -> Iterator[Found]:
    doublings = item.find("INCREASETOTAL")
    if doublings:
        doublings.taken = doublings.levels <= _MOST_DOUBLINGS
    count = 1 << min(max(doublings.levels, 0), _MOST_DOUBLINGS) if doublings else 1
    yield used_power(item, build, "summon", being=_other_sheet(item, "Summoned Being"), count=count)


def read_duplication(item: Item, build: BuildView) -> Iterator[Found]:
    yield used_power(item, build, "duplication", count=max(1, item.whole("NUMBER")))


def read_multiform(item: Item, build: BuildView) -> Iterator[Found]:
    form = _other_sheet(item, "Other Form")
    yield used_power(item, build, "multiform", form=form, **item.flags(instant="INSTANTCHANGE"))


def _other_sheet(item: Item, unnamed: str) -> str:
    name = shorten(item.subject or item.given_name or unnamed, MAX_NAME)
    item.left.append(f"The GM supplies a sheet of {item.levels} points, named “{name}”")
    return name
