"""From the damage dice to the STUN and BODY taken.

Exact odds run `after_defenses` over NumPy arrays of every roll, so it never branches on what was rolled.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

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


class Step(NamedTuple):
    """One line of the working, from what was rolled to what is taken."""

    label: str
    op: Literal["×", "−", "="]
    """By so many per cent, less so much, or up to a floor."""
    amount: int = 0


PENETRATING, NO_LESS_THAN_BODY = Step("Penetrating", "="), Step("No less than the BODY", "=")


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
    on_body, on_stun = _steps(blow, protection, spot, damage.multiplier, rules)
    stun_shown = _Working(ask, "STUN", target, blow.on_area) if ask.logging else None
    body_shown = stun_shown._replace(kind="BODY") if stun_shown and not blow.stun_only else None
    body = _after(on_body, body_rolled(damage, blow), damage.counted, 0, body_shown)
    return Taken(_after(on_stun, damage.total, damage.counted, body, stun_shown), body)


@lru_cache(maxsize=4096)
def _steps(
    blow: Blow, protection: Protection, spot: Spot, multiplier: int, rules: HeroRules
) -> tuple[list[Step], list[Step]]:
    """For BODY, and for STUN."""
    total, resistant, killing = protection.total, protection.resistant, blow.killing
    if blow.armor_piercing:
        total -= (total - protection.hardened) // 2
        resistant -= (resistant - protection.hardened_resistant) // 2
    unresisted = killing and rules.killing_needs_resistant and not resistant
    stopped = protection.hardened if rules.stops_penetrating == "hardened" else protection.impenetrable
    penetrates = blow.penetrating and not stopped
    reduction = _scaled("Damage Reduction", 100 - protection.reduction)
    multiplied = _scaled("STUN multiplier", 100 * multiplier) * killing
    body = [
        *_scaled("Vulnerability", protection.body_vulnerability),
        Step("Resistant defense", "−", resistant) if killing else Step("Defense", "−", total),
        *_scaled("Location", spot.body),
        *reduction,
        *[PENETRATING] * (penetrates and killing and not blow.stun_only),
    ]
    stun = [
        *multiplied * (not rules.defense_first),
        *_scaled("Knocked out", 200) * protection.knocked_out,
        *_scaled("Vulnerability", protection.stun_vulnerability),
        Step("Defense, with none resistant", "−") if unresisted else Step("Defense", "−", total),
        *multiplied * rules.defense_first,
        *_scaled("Location", spot.stun),
        *reduction,
        *[PENETRATING] * (penetrates and not killing),
        *[NO_LESS_THAN_BODY] * rules.stun_at_least_body,
    ]
    return body, stun


def _scaled(label: str, per_cent: int) -> list[Step]:
    return [Step(label, "×", per_cent)] * (per_cent != 100)


class _Working(NamedTuple):
    ask: Ask
    kind: str
    target: FighterId
    private: bool
    """Whether even the roll would give the target away."""

    def show(self, label: str, value: int | str, op: str) -> None:
        self.ask.show(label, value, op, reveals=(self.target,) if op or self.private else ())


def _after(steps: Iterable[Step], value: int, counted: int, body: int, working: _Working | None) -> int:
    """With no `working`, the numbers may be arrays."""
    if working:
        working.show(f"{working.kind} rolled", value, "")
    for step in steps:
        label, op, amount = step
        was = value
        if op == "−":
            value = (value - amount) * (value > amount)
        elif op == "×":
            value = times(value, amount)
        else:
            amount = counted if step is PENETRATING else body
            value = value + (amount - value) * (amount > value)
        if working and (op != "=" or value > was):
            working.show(label, f"{amount / 100:g}" if op == "×" else amount, op)
    if working:
        working.show(f"{working.kind} taken", value, "=")
    return value


def times(value: int, per_cent: int) -> int:
    """To the nearest, halves down."""
    return (value * per_cent + 49) // 100
