"""The base of the powers that have a move of their own and no attack roll."""

from functools import cached_property
from typing import ClassVar, Self

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.character.entries import Attack, amount
from herotable.rulebooks.hero.character.maneuvers import line
from herotable.rulebooks.hero.character.powers import PowerEntry
from herotable.rulebooks.hero.combat import limitations
from herotable.rulebooks.hero.combat.supplies import Supply, charges_of, reserve_of
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.state import Fight, Fighter


class Used(PowerEntry):
    move: ClassVar[str] = ""
    """The move that uses it."""

    end: int = amount("END")
    charges: int = amount("Charges", "0 if it has no limit.")
    activation: int = amount("Activation roll", "It works on 3d6 at or under this. 0 if it always does.", 18)

    @classmethod
    def of(cls, me: Fighter) -> dict[str, Self]:
        """A fighter's powers of this kind, by name."""
        return {name: power for name, power in me.sheet.powers_by_name.items() if isinstance(power, cls)}

    @cached_property
    def _as_attack(self) -> Attack:
        """Supplies and limitations are those of an attack."""
        shared = {name: getattr(self, name) for name in Used.model_fields if name != "kind"}
        return Attack(**shared, dice="0d6")

    def _charges(self, me: Fighter) -> Supply | None:
        return charges_of(me.sheet, self.name, self._as_attack)

    def cost(self, fight: Fight, me: Fighter) -> str:
        charges = self._charges(me)
        return line(
            fight.rules.track_end and self.end and f"{self.end} END", charges and f"{charges.left(me)} left"
        )

    def worth(self, fight: Fight, me: Fighter) -> float:
        """For the computer: about what share of a fighter its side gains by it."""
        return 0

    def unusable(self, me: Fighter) -> str | None:
        charges, reserve = self._charges(me), reserve_of(me.sheet, self)
        if charges and not charges.left(me):
            return "It has no charges left."
        if reserve and reserve.left(me) < self.end:
            return f"{reserve.name} has too little END."
        return limitations.unavailable(me, self) or limitations.no_room(me, self.name, self._as_attack)

    def use(self, fight: Fight, me: Fighter, ask: Ask) -> tuple[Fight, bool]:
        """Put its owner back, having paid for it, and say whether it works."""
        charges, reserve = self._charges(me), reserve_of(me.sheet, self)
        me = charges.use(me) if charges else me
        fight = fight.put(reserve.use(me, self.end)) if reserve else health.pay(fight, me, self.end, ask)
        return limitations.activate(fight, fight.fighter(me.id), self._as_attack, ask)


def obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
    power = Used.of(me).get(action.using)
    return power.unusable(me) if power else None
