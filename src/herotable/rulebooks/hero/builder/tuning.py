"""Buying what the lab has changed on a built character, so that its costs stay true."""

from herotable.rulebooks.hero.builder.work import Spot, Work
from herotable.rulebooks.hero.building.characteristics import with_values
from herotable.rulebooks.hero.building.deriving.sheet import read_item, rebuilt
from herotable.rulebooks.hero.building.deriving.view import BuildView
from herotable.rulebooks.hero.character.build import PARTS_OF_A_DIE, Bought, Build, Section
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.dice.notation import Dice

_WITH_ATTACKS: tuple[Section, ...] = ("powers", "equipment")


def bought_as(turned: Sheet, was: Sheet, build: Build) -> Sheet:
    """`was` had this build, and `turned` differs from it in characteristics and attacks' dice."""
    view = BuildView(build)
    dice = {old.name: new.damage for old, new in zip(was.attacks, turned.attacks, strict=True) if old != new}
    wanted = [
        (item.priced.bought, dice[found.name])
        for item in view.items
        for found in read_item(item, view)
        if isinstance(found, Attack) and found.name in dice
    ]
    for section in _WITH_ATTACKS:
        for place in Spot(Work(), build, (section,)).abilities():
            if now := next((now for bought, now in wanted if bought == place.bought), None):
                build = _with_dice(place.with_build(build), now).build
    values = {name: value for name, value in turned.bought.items() if value != was.bought[name]}
    return rebuilt(was, with_values(build, values))


def _with_dice(spot: Spot, dice: Dice) -> Spot:
    ids = [id for id, part in PARTS_OF_A_DIE.items() if (part.half, part.pips) == (dice.half, dice.pips)]
    others = [adder for adder in spot.bought.adders if adder.id not in PARTS_OF_A_DIE]
    return spot.but(levels=dice.whole - (dice.pips < 0), adders=(*others, *(Bought(id=id) for id in ids)))
