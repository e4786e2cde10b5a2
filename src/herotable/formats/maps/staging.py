"""A map kept for later. Ids are given afresh in each fight, so its places go by the names of sheets."""

from typing import Any

from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.referee import laid_out
from herotable.engine.working import FighterId


def kept(book: AnyRulebook, fight: Any, field: Battlefield) -> Battlefield:
    places = tuple(p._replace(who=book.sheet(fight, p.who).name) for p in field.positions)
    return Battlefield(field.terrain, places, field.opened, things=field.things)


def staged(
    book: AnyRulebook, fight: Any, saved: Battlefield, hidden: frozenset[FighterId] = frozenset()
) -> Any:
    """The fight on a kept map. Whoever has no place on it starts beside their side."""
    free, places = list(saved.positions), []
    for fighter in book.fighters(fight):
        name = book.sheet(fight, fighter).name
        if place := next((p for p in free if p.who == name), None):
            free.remove(place)
            places.append(place._replace(who=fighter))
    return laid_out(book, fight, saved._replace(positions=tuple(places), hidden=hidden))
