"""From the damage dice to the STUN and BODY taken.

Exact odds run `after_defenses` over NumPy arrays of every roll, so it never branches on what was rolled.
"""

from collections.abc import Callable
from typing import NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import T
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.protection import Protection
from herotable.rulebooks.hero.dice.blow import Blow, Taken
from herotable.rulebooks.hero.dice.damage_roll import Damage, DamageRoll
from herotable.rulebooks.hero.dice.locations import LOCATION_AT
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.options import HeroRules


class Spot(NamedTuple):
    """What a hit location does to one kind of blow. Locations that do the same are equal, for the odds."""

    stun: int = 100
    body: int = 100
    multiplier: int | None = None


NO_LOCATION = Spot()


def spot_at(number: int, blow: Blow, rules: HeroRules) -> Spot:
    location = LOCATION_AT[number]
    if not blow.killing:
        return Spot(location.normal_stun, location.body_x)
    return Spot(100, location.body_x, location.stun_x if rules.multiplier_by_location else None)


def standard_effect(dice: Dice) -> Damage:
    """Each die is 3, and 1 BODY."""
    return Damage(max(0, 3 * dice.whole + dice.half + dice.pips), dice.whole)


def roll_damage(
    blow: Blow, spot: Spot, then: Callable[[Damage], T], rules: HeroRules, ask: Ask, by: FighterId
) -> T:
    """Roll the dice, and a STUN multiplier if one is needed, and give `then` of the result."""
    roll = DamageRoll(blow.dice, blow.penetrating or not blow.killing)
    fixed = standard_effect(blow.dice) if blow.standard else roll.average() if blow.average else None
    if not blow.killing:
        return then(fixed) if fixed else ask.roll_into(roll, then, "Damage", by)
    damage = fixed or ask.roll(roll, "Damage", by)

    def multiplied(multiplier: Damage) -> T:
        return then(Damage(damage.total, damage.counted, max(1, multiplier.total + blow.stun_multiplier)))

    if spot.multiplier:
        return multiplied(Damage(spot.multiplier))
    roll = DamageRoll(rules.multiplier_dice, counted=False)
    if blow.average:
        return multiplied(roll.average())
    return ask.roll_into(roll, multiplied, "STUN multiplier", by)


def body_rolled(damage: Damage, blow: Blow) -> int:
    if blow.stun_only:
        return 0
    body = damage.total if blow.killing else damage.counted
    return times(body, 50) if blow.pulled else body


def after_defenses(
    damage: Damage,
    blow: Blow,
    protection: Protection,
    spot: Spot,
    rules: HeroRules,
    ask: Ask,
    target: FighterId,
) -> Taken:
    """What `target` takes, with each step shown to those who know its numbers."""
    total, resistant = protection.total, protection.resistant
    if blow.armor_piercing:
        total -= (total - protection.hardened) // 2
        resistant -= (resistant - protection.hardened_resistant) // 2
    unresisted = blow.killing and rules.killing_needs_resistant and not resistant
    stopped = protection.hardened if rules.stops_penetrating == "hardened" else protection.impenetrable
    penetrates = blow.penetrating and not stopped

    body = _Tally("BODY", body_rolled(damage, blow), ask, target, blow.on_area, not blow.stun_only)
    body.times(protection.body_vulnerability, "Vulnerability")
    body.less(resistant if blow.killing else total, "Resistant defense" if blow.killing else "Defense")
    body.times(spot.body, "Location")
    body.times(100 - protection.reduction, "Damage Reduction")
    if penetrates and blow.killing and not blow.stun_only:
        body.at_least(damage.counted, "Penetrating")
    body.show("BODY taken", body.value, "=")

    stun = _Tally("STUN", damage.total, ask, target, blow.on_area)
    if blow.killing and not rules.defense_first:
        stun.times(100 * damage.multiplier, "STUN multiplier")
    if protection.knocked_out:
        stun.times(200, "Knocked out")
    stun.times(protection.stun_vulnerability, "Vulnerability")
    stun.less(0 if unresisted else total, "Defense, with none resistant" if unresisted else "Defense")
    if blow.killing and rules.defense_first:
        stun.times(100 * damage.multiplier, "STUN multiplier")
    stun.times(spot.stun, "Location")
    stun.times(100 - protection.reduction, "Damage Reduction")
    if penetrates and not blow.killing:
        stun.at_least(damage.counted, "Penetrating")
    if rules.stun_at_least_body:
        stun.at_least(body.value, "No less than the BODY")
    stun.show("STUN taken", stun.value, "=")
    return Taken(stun.value, body.value)


def times(value: int, per_cent: int) -> int:
    """To the nearest, halves down."""
    return (value * per_cent + 49) // 100


class _Tally:
    """A running amount of damage that shows each step. It may be an array, if there is no log."""

    __slots__ = ("ask", "shown", "target", "value")

    def __init__(
        self, kind: str, rolled: int, ask: Ask, target: FighterId, private: bool, matters: bool = True
    ) -> None:
        self.value, self.ask, self.target, self.shown = rolled, ask, target, matters and ask.logging
        if self.shown:
            ask.show(f"{kind} rolled", rolled, reveals=(target,) if private else ())

    def show(self, label: str, value: int | str, op: str) -> None:
        if self.shown:
            self.ask.show(label, value, op, reveals=(self.target,))

    def times(self, per_cent: int, label: str) -> None:
        if per_cent != 100:
            self.value = times(self.value, per_cent)
            self.show(label, f"{per_cent / 100:g}", "×")

    def less(self, amount: int, label: str) -> None:
        self.value = (self.value - amount) * (self.value > amount)
        self.show(label, amount, "−")

    def at_least(self, least: int, label: str) -> None:
        if self.shown and least > self.value:
            self.show(label, least, "=")
        self.value = self.value + (least - self.value) * (least > self.value)
