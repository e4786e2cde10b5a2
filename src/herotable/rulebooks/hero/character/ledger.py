"""The experience that a character has earned at a table, and what it went on."""

from pydantic import Field

from herotable.engine.models import Model
from herotable.rulebooks.hero.character.build import MAX_NUMBER, Points

MAX_LEDGER = 5000


class LedgerEntry(Model):
    name: str = Field(min_length=1)
    earned: int = Field(0, ge=-MAX_NUMBER, le=MAX_NUMBER)
    spent: Points = 0
