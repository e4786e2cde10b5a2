"""What a table calls its fighters. Those in sight are numbered among themselves, to hint at no others."""

from collections.abc import Iterable, Mapping
from itertools import count, islice

from herotable.engine.referee import MAX_FIGHTERS, free_name, id_for, numbered
from herotable.engine.working import FighterId
from herotable.tables.state import Casting, Known, TableState

Cast = Mapping[FighterId, Casting]


def introduced(state: TableState, fighter: FighterId, sheet_name: str) -> TableState:
    """With a fighter that the players have never seen given its name and, if in sight, its id."""
    casting, others = state.cast[fighter], {f: c for f, c in state.cast.items() if f != fighter}
    if casting.public_id:
        return state
    wanted = sheet_name if _is_numbered(casting.name, sheet_name) else casting.name
    if casting.hidden:
        name = free_name(wanted, _spellings(others.values()))
        return state._replace(cast={**state.cast, fighter: casting._replace(name=name)})
    name = free_name(wanted, _spellings(other for other in others.values() if other.public_id))
    taken = {other.public_id for other in others.values()}
    number = next(n for n in count(state.introduced + 1) if f"f-{n}" not in taken)
    cast = {**state.cast, fighter: casting._replace(name=name, public_id=f"f-{number}")}
    for hidden, other in others.items():
        if id_for(other.name) == id_for(name):
            cast[hidden] = other._replace(name=free_name(wanted, _spellings(cast.values())))
    return state._replace(cast=cast, introduced=number)


def renamed(state: TableState, fighter: FighterId, name: str) -> TableState:
    """In sight, the new name replaces the old one throughout the players' log.

    One who is renamed while hidden comes back as a stranger, so that nothing links the two names.
    """
    casting = state.cast[fighter]
    if casting.hidden:
        return state._replace(cast={**state.cast, fighter: casting._replace(name=name, public_id="")})
    earlier = [key for key, known in state.known_as.items() if known.public_id == casting.public_id]
    known_as = dict.fromkeys([*earlier, appearance(fighter, casting)], Known(casting.public_id, name))
    cast = {**state.cast, fighter: casting._replace(name=name)}
    return state._replace(cast=cast, known_as={**state.known_as, **known_as})


def appearance(fighter: FighterId, casting: Casting) -> str:
    """Tells apart the fighters whom players have seen, over a whole campaign."""
    return f"{casting.since}:{casting.public_id or fighter}"


def as_now_known(cast: Cast, known_as: Mapping[str, Known]) -> Cast:
    """The cast of an old line of the log, under today's names."""
    found = {f: known_as.get(appearance(f, casting)) for f, casting in cast.items()}
    return {f: cast[f]._replace(**known._asdict()) if known else cast[f] for f, known in found.items()}


def _is_numbered(name: str, sheet_name: str) -> bool:
    return name in islice(numbered(sheet_name), 2 * MAX_FIGHTERS)


def _spellings(castings: Iterable[Casting]) -> set[FighterId]:
    return {id_for(casting.name) for casting in castings}
