"""Asking a person before something of theirs is lost."""

from collections.abc import Mapping
from typing import NamedTuple

from herotable.tables.errors import Unconfirmed


class Consent(NamedTuple):
    """The answers that came with a request. With None, as in the terminal, each question takes its first."""

    given: frozenset[str] | None = None
    by_hand: bool = True
    """It comes from a page, where a thumb can slip, and not from a program."""

    def choose(self, question: str, choices: Mapping[str, str]) -> str:
        """One of `choices`. Until there is one, the request fails with them, to be sent again."""
        for choice in choices:
            if self.given is None or choice in self.given:
                return choice
        raise Unconfirmed(question, choices)

    def double_check(self, question: str, choices: Mapping[str, str]) -> str:
        """For when the first choice loses nothing for good. A program that is silent takes it."""
        if self.by_hand or (self.given and not self.given.isdisjoint(choices)):
            return self.choose(question, choices)
        return next(iter(choices))


UNASKED = Consent()
NOT_YET = Consent(frozenset())
