"""The base of the powers that have a move of their own and no attack roll."""

from typing import ClassVar, Self

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.character.entries import PaidPower
from herotable.rulebooks.hero.character.maneuvers import line
from herotable.rulebooks.hero.character.powers import PowerEntry
from herotable.rulebooks.hero.combat.limitations import cannot_use
from herotable.rulebooks.hero.fight.hooks import Hooks
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.fight.supplies import charges_of


class Used(PowerEntry, PaidPower, Hooks):
    move: ClassVar[str] = ""
    """The move that uses it."""

    @classmethod
    def of(cls, me: Fighter) -> dict[str, Self]:
        """A fighter's powers of this kind, by name."""
        return {name: power for name, power in me.sheet.powers_by_name.items() if isinstance(power, cls)}

    def cost(self, fight: Fight, me: Fighter) -> str:
        charges = charges_of(me.sheet, self)
        return line(
            fight.rules.track_end and self.end and f"{self.end} END", charges and f"{charges.left(me)} left"
        )

    def worth(self, fight: Fight, me: Fighter) -> float:
        """For the computer: about what share of a fighter its side gains by it."""
        return 0


def obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
    return cannot_use(me, Used.of(me)[action.using])
