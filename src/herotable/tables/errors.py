"""What can go wrong at a table, besides bad input and the rules' refusals."""

from herotable.engine.errors import HerotableError


class Forbidden(HerotableError):
    """This seat may not do that."""


class Stale(HerotableError):
    """The request was made against an earlier step, so it is a repeat or comes too late."""


class NotFound(HerotableError):
    """There is no such table, seat or character."""


class Unsaved(HerotableError):
    """The database could not be read or written. Nothing has changed."""
