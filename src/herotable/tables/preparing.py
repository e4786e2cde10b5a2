"""A prepared encounter as it would start, so that the GM can see and edit it as if it had."""

from herotable.engine import referee
from herotable.engine.errors import match_name
from herotable.engine.game.rulebook import AnyRulebook
from herotable.formats.maps import staging
from herotable.tables.state import Encounter, TableState


def prepared(state: TableState, name: str) -> Encounter:
    encounters = {encounter.name: encounter for encounter in state.encounters}
    return encounters[match_name(name, encounters, "encounter")]


def rehearsal(book: AnyRulebook, state: TableState, encounter: Encounter) -> TableState:
    """A table that is never saved, with the party and the encounter's fighters on its map."""
    cast = {f: state.cast[f] for f in book.fighters(state.fight) if state.cast[f].party}
    fight = book.carry_over(state.fight, list(cast))
    for group in encounter.recruits:
        for _ in range(group.number):
            fight, fighter = referee.enlist(book, fight, group.sheet, group.side)
            cast[fighter] = group.casting._replace(name=book.card(fight, fighter).name)
    if encounter.map:
        hidden = frozenset(fighter for fighter, casting in cast.items() if casting.hidden)
        fight = staging.staged(book, fight, encounter.map, hidden)
    return TableState(state.name, fight, seats=state.seats, cast=cast)
