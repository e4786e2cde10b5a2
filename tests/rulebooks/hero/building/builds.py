"""Short ways to write a build."""

from herotable.rulebooks.hero.building.costs import costs_of
from herotable.rulebooks.hero.character.build import Bought, Build


def bought(id, levels=0, *modifiers, option="", adders=(), parts=(), **rest):
    """Keywords in capitals are attributes. A modifier or an adder may be just its id."""
    return Bought(
        id=id,
        levels=levels,
        option=option,
        modifiers=[Bought(id=each) if isinstance(each, str) else each for each in modifiers],
        adders=[Bought(id=each) if isinstance(each, str) else each for each in adders],
        parts=parts,
        attributes={name: value for name, value in rest.items() if name.isupper()},
        **{name: value for name, value in rest.items() if name.islower()},
    )


def choice(id, option, *adders):
    return bought(id, option=option, adders=adders)


def custom(value):
    return Bought(id="MODIFIER", price=value)


def lines(edition, *abilities, section="powers", **rest):
    return costs_of(Build(edition=edition, **{section: abilities}, **rest)).lines(section)
