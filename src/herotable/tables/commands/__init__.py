"""Everything that a seat can ask of a table."""

from herotable.tables.commands import (
    calls,
    campaign,
    conditions,
    endings,
    experience,
    fighters,
    figures,
    handouts,
    map,
    play,
    reading,
    seats,
)
from herotable.tables.commands.base import Command

__all__ = ["COMMANDS", "Command"]

COMMANDS: dict[str, type[Command]] = {
    command.verb: command
    for module in (
        play,
        calls,
        endings,
        experience,
        fighters,
        figures,
        conditions,
        seats,
        campaign,
        handouts,
        map,
        reading,
    )
    for command in vars(module).values()
    if isinstance(command, type) and issubclass(command, Command) and "verb" in vars(command)
}
