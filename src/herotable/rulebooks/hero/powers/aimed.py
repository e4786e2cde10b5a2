"""The bases of the powers that go down the attack path. Each supplies only what a hit does."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator, Field

from herotable.engine.asking import Ask
from herotable.engine.text import counted
from herotable.rulebooks.hero.character.entries import Rolling, rare
from herotable.rulebooks.hero.character.powers import AimedEntry
from herotable.rulebooks.hero.combat.on_hit import OnHit
from herotable.rulebooks.hero.damage.defenses import standard_effect
from herotable.rulebooks.hero.damage.protecting import defenses_met
from herotable.rulebooks.hero.dice.damage_roll import Damage, DamageRoll
from herotable.rulebooks.hero.dice.notation import Dice, parse_dice
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter


class Diceless(AimedEntry, OnHit):
    """One that rolls nothing after it hits."""


class Aimed(Diceless, Rolling):
    dice: Annotated[str, AfterValidator(lambda dice: str(parse_dice(dice)))] = Field("4d6", title="Dice")
    continuous: bool = rare(False, "Constant", "After a hit, it works again each Phase, for END.")

    @property
    def damage(self) -> Dice:
        return parse_dice(self.dice)


def roll_effect(hit: Hit, ask: Ask, *, counted: bool = False, dice: Dice | None = None) -> Damage:
    """A power's effect roll. Its BODY is read only if it is `counted`."""
    roll = DamageRoll(dice or hit.blow.dice, counted)
    if hit.blow.standard:
        return standard_effect(roll.dice)
    return roll.average() if hit.blow.average else ask.roll(roll, "Effect", hit.by)


def past_power_defense(target: Fighter, hit: Hit, rolled: int, ask: Ask) -> int:
    guard = defenses_met(target.totals, target.id, hit, "power", ask).guard("power").total
    ask.show("Effect rolled", rolled, reveals=hit.reveals(target.id))
    ask.show("Power Defense", guard, "−", reveals=(target.id,))
    return max(0, rolled - guard)


class Accumulated(Lasting):
    """The rolls so far of the Cumulative power of its name."""

    kind = "accumulated"
    label = "under a Cumulative power"
    unit = "points"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"{counted(self.amount, 'point')} of a Cumulative power"


def accumulate(target: Fighter, hit: Hit, points: int, ask: Ask) -> tuple[Fighter, int]:
    """A Cumulative power's roll, added to its earlier ones."""
    if not (most := hit.weapon.cumulative):
        return target, points
    new = Accumulated(hit.weapon.name, hit.by)
    earlier = sum(effect.amount for effect in target.effects if effect.key == new.key)
    total = max(points, min(most, earlier + points))
    ask.show("With earlier rolls", total, "=", reveals=(target.id,))
    return target.gaining(replace(new, amount=total)), total
