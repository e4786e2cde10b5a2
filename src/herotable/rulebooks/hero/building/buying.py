"""A new purchase, with all that it cannot do without."""

from herotable.rulebooks.hero.catalogue import Catalogue, Entry
from herotable.rulebooks.hero.character.build import Bought


def buy(entry: Entry, book: Catalogue) -> Bought:
    """An ability, a modifier or an adder, at its starting levels and with the first of each choice."""
    required = (modifier for modifier in book.modifiers_for(entry) if "required" in modifier.traits)
    return Bought(
        id=entry.id,
        levels=entry.start,
        option=next(iter(entry.options), ""),
        subject=next(iter(entry.subjects), ""),
        adders=tuple(buy(adder, book) for adder in entry.adders.values() if "required" in adder.traits),
        modifiers=() if entry.kind in ("adder", "modifier") else tuple(buy(each, book) for each in required),
        parts=(buy(book.abilities["ENDURANCERESERVEREC"], book),) if entry.id == "ENDURANCERESERVE" else (),
    )


def counted(modifier: Entry, count: int) -> Bought:
    """So many Charges or shots of Autofire, or such a STR Minimum."""
    return Bought(id=modifier.id, option=modifier.option_for(count).id, option_label=str(count))
