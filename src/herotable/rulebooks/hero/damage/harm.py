"""The one way to be hurt. Every blow, tick, recoil, fall and collision goes through `hurt`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import on_arrays
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.character.protection import Protection
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.damage.defenses import (
    NO_LOCATION,
    Spot,
    after_defenses,
    body_rolled,
    roll_damage,
    spot_at,
)
from herotable.rulebooks.hero.damage.protecting import behind, defenses_met, negated, protection_of
from herotable.rulebooks.hero.damage.running_total import running_total
from herotable.rulebooks.hero.dice.blow import Blow, Taken
from herotable.rulebooks.hero.dice.damage_roll import Damage
from herotable.rulebooks.hero.dice.locations import AIMS, locate
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Hooks, hooks_between, run_hooks
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Weakness
from herotable.rulebooks.hero.options import HeroRules

Roller = Callable[[Blow, Spot], Damage]
"""Gives the damage as it fell, for a hit whose dice serve more than one victim."""


def hurt(
    fight: Fight,
    hit: Hit,
    who: FighterId,
    ask: Ask,
    *,
    named: bool = False,
    roller: Roller | None = None,
    hooked: Sequence[Hooks] | None = None,
) -> tuple[Fight, Damage | None]:
    """The fight after a hit's damage, and the dice as they fell, if they reached the target and matter.

    If the log has just `named` the target, it does not again. `hooked` are the hooks as the hit found them.
    """
    target, rules = fight.fighter(who), fight.rules
    hooked = hooks_for(fight, hit, target) if hooked is None else hooked
    protection, spot = _where(fight, hit, target, ask)
    blow, so_far = negated(hit.blow, protection, hit.weapon), running_total(fight, hit, target)

    @on_arrays
    def past_defenses(damage: Damage) -> Taken:
        return after_defenses(damage, blow, protection, spot, rules, ask, who)

    if not (hooked or roller or so_far or rules.knockback or hit.maneuver.recoil or hit.declared.thing):
        # Only what gets through can matter, so exact odds may merge the rolls that do the same.
        taken = roll_damage(blow, spot, past_defenses, rules, ask, hit.by)
        return health.suffer(fight, target, taken, ask, named), None

    spot = so_far.spot(blow) if so_far else spot
    damage = (
        roller(blow, spot) if roller else roll_damage(blow, spot, lambda rolled: rolled, rules, ask, hit.by)
    )
    body, soaked = body_rolled(damage, blow), 0
    for hooks in hooked:
        fight, more = hooks.shield(fight, fight.fighter(who), hit, max(0, body - soaked), ask)
        if more is None:
            return fight, None
        soaked += more
    target = fight.fighter(who)
    if so_far:
        so_far = so_far.adding(damage, soaked)
        protection = behind(protection, so_far.soaked)
        target, taken = so_far.due(target, past_defenses(so_far.damage), ask)
    else:
        protection = behind(protection, soaked)
        taken = past_defenses(damage)
    for hooks in hooked:
        taken = hooks.soften(target, taken, ask)
    fight = health.suffer(fight.put(target) if so_far else fight, target, taken, ask, named and not soaked)
    return run_hooks(fight, target, Hooks.after_damage, hit, body, taken, ask), damage


def hooks_for(fight: Fight, hit: Hit, target: Fighter) -> Sequence[Hooks]:
    between = hooks_between(fight, hit.by, target)
    return [*between, *hit.hooks] if hit.hooks else between


def _where(fight: Fight, hit: Hit, target: Fighter, ask: Ask) -> tuple[Protection, Spot]:
    """What protects the target where a hit lands, and what that place does to the blow."""
    totals = defenses_met(target.totals, target.id, hit, hit.weapon.against, ask)
    attacker = None if hit.by == GM else fight.fighter(hit.by)
    weakness = attacker.weakness_of(target.id) if attacker and attacker.weaknesses else None
    # Whoever a blow has just knocked out does not take double STUN from landing.
    out = target.knocked_out and hit.cause != "impact"
    if not hit.located or target.sheet.no_hit_locations:
        return protection_of(totals, hit.weapon, None, weakness, out), NO_LOCATION
    at = partial(_at_location, totals, hit, weakness, out, fight.rules)
    return locate(AIMS[hit.declared.aim].roll, at, ask, hit.by, hit.great_roll)


def _at_location(
    totals: Totals, hit: Hit, weakness: Weakness | None, out: bool, rules: HeroRules, number: int
) -> tuple[Protection, Spot]:
    return protection_of(totals, hit.weapon, number, weakness, out), spot_at(number, hit.blow, rules)


def obstructed(fight: Fight, hit: Hit, target: Fighter) -> bool:
    return any(hooks.obstructs(hit) for hooks in hooks_for(fight, hit, target))


def spared(fight: Fight, hit: Hit, target: Fighter) -> bool:
    """Whether a hit would have no effect."""
    for hooks in hooks_for(fight, hit, target):
        if hooks.immune(target, hit) or (hooks.obstructs(hit) and not hit.breaks_things):
            return True
    return hit.weapon.mental and target.sheet.automaton != "no"


def reached(fight: Fight, hit: Hit, targets: Iterable[FighterId], ask: Ask) -> list[FighterId]:
    """Those whom a hit can affect. The log says who is spared."""
    found = []
    for who in targets:
        if spared(fight, hit, fight.fighter(who)):
            ask.announce("It has no effect on {0}.", who)
        else:
            found.append(who)
    return found


def inflict(fight: Fight, hit: Hit, who: FighterId, ask: Ask, *, named: bool = False) -> Fight:
    """Damage that needs no attack roll, and throws nobody back."""
    return hurt(fight, hit, who, ask, named=named)[0] if reached(fight, hit, [who], ask) else fight
