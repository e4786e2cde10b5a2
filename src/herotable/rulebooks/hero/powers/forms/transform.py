"""Transform: dice that add up until they reach twice the target's BODY."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Number, Text
from herotable.engine.game.roster import Settable
from herotable.engine.models import MAX_NAME
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import rare
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.aimed import Aimed, past_power_defense, roll_effect


class Transform(Aimed):
    kind: Literal["transform"] = "transform"
    grade: Literal["cosmetic", "minor", "major", "severe"] = Field(
        "major", title="Grade", description="A Major or Severe one takes its victim out of the fight."
    )
    into: str = Field("", max_length=MAX_NAME, title="Into", description="Such as “a frog”.")
    healed_by: str = rare("", "Healed by", max_length=300)
    all_or_nothing: bool = rare(False, "All or nothing", "Its rolls do not add up.")

    @property
    def priced_option(self) -> str:
        return self.grade.upper()

    @property
    def removes(self) -> bool:
        return self.grade in ("major", "severe")

    def described(self, dice: Dice) -> str:
        return f"{dice.written} {self.grade.title()} Transform" + f" into {self.into}" * bool(self.into)

    def affect(self, fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
        rolled = roll_effect(hit, ask).total
        for who in targets:
            target = fight.fighter(who)
            fight = self._work(fight, hit.by, target, past_power_defense(target, hit, rolled, ask), ask)
        return fight

    def _so_far(self, target: Fighter) -> list["Transforming"]:
        """Points that the GM has set have no name, and count towards any Transform."""
        return [effect for effect in target.effects_of(Transforming) if effect.name in (self.name, "")]

    def _work(self, fight: Fight, by: FighterId, target: Fighter, points: int, ask: Ask) -> Fight:
        earlier = self._so_far(target)
        points += sum(effect.amount for effect in earlier)
        ask.show("Transformed so far", f"{points} of {_needed(target)}", "=", reveals=(target.id,))
        target = target.losing(*earlier)
        if points >= _needed(target):
            ask.announce("{0} is transformed{into}!", target.id, into=f" into {self.into}" * bool(self.into))
            ask.mark("Transformed", by)
            target = target.gaining(Transformed(self.into, healed_by=self.healed_by))
            return health.settle(fight, target._replace(withdrawn=target.withdrawn or self.removes))
        if self.all_or_nothing or not points:
            ask.announce("{0} resists it.", target.id)
            return fight
        ask.announce("{0} begins to change.", target.id)
        return fight.put(target.gaining(Transforming(self.name, amount=points)))

    def worth(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> float:
        left = _needed(target) - sum(effect.amount for effect in self._so_far(target))
        share = max(0, 3.5 * self.damage.whole - target.totals.guard("power").total) / max(1, left)
        return 0 if not self.removes or (self.all_or_nothing and share < 0.9) else min(1, share)


def _needed(target: Fighter) -> int:
    return max(1, 2 * target.values["BODY"])


class Transforming(Lasting):
    kind = "transforming"
    label = "being Transformed"
    lingers = True
    unit = "points"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Changing"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"{self.name or 'Transform'}: {self.amount} of {_needed(me)}"

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        yield Settable(
            Number("transforming", "Begin a Transform, with points", 0, 0, MAX_VALUE),
            lambda points: fight.put(me.gaining(cls(amount=points))) if points else fight,
        )


class Transformed(Lasting):
    """Its name is what the bearer has become."""

    kind = "transformed"
    label = "Transformed"
    outlasts_fight = True

    healed_by: str = ""

    def lifted(self, me: Fighter) -> Fighter:
        return me._replace(withdrawn=False)

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        yield Settable(
            Text(
                "transform", "Transform it into", help="Tick “Out of the fight” too, if it can no longer act."
            ),
            lambda into: fight.put(me.gaining(cls(into))) if into else fight,
        )

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Transformed"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield from [f"Transformed into {self.name}"] * bool(self.name)
        yield from [f"Healed by: {self.healed_by}"] * bool(self.healed_by)
