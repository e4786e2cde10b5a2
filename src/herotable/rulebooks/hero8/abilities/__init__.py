"""The catalogue. An ability is one entry in one of this package's lists."""

from herotable.engine.errors import match_name
from herotable.rulebooks.hero8.abilities import allies, arms, defences, minds, morphs, movement, talents
from herotable.rulebooks.hero8.hooks import Ability

_LISTS = (allies, arms, defences, minds, morphs, movement, talents)

CATALOGUE: dict[str, Ability] = dict(
    sorted((ability.name, ability) for module in _LISTS for ability in module.ABILITIES)
)


def find(name: str) -> Ability:
    """The ability called `name`, in any letter case, or an error that offers the nearest."""
    return CATALOGUE.get(name) or CATALOGUE[match_name(name, CATALOGUE, "ability")]
