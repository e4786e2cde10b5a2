"""Damage against a target's defenses, with no location or knockback."""

from functools import lru_cache
from random import Random

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import on_arrays
from herotable.engine.drivers.sampling import Sampler
from herotable.engine.game.moves import Pick
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.character.protection import Protection
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.damage.defenses import (
    Blow,
    Spot,
    Taken,
    after_defenses,
    body_rolled,
    roll_damage,
)
from herotable.rulebooks.hero.dice.damage_roll import Damage
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hooks import hooks_on, run_hooks
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Weakness
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.resolution.three_dice import roll_under

_NO_LOG = Sampler(Random(0))


OVERRULE = Pick(
    "conditional",
    "Conditional defenses",
    "",
    {"": "By the special effect", "yes": "All count", "no": "None count"},
    gm_only=True,
)


def defenses_met(target: Fighter, profile: AttackProfile, ask: Ask) -> Totals:
    """The target's totals against one hit. A defense with an activation roll makes it now."""
    totals, weapon = target.totals, profile.weapon
    if not target.sheet.uncertain_defenses:
        return totals
    ruling, idle = profile.declared.option(OVERRULE), set()
    for defense in target.sheet.uncertain_defenses:
        conditional = ruling and (defense.only_against or defense.not_against)
        if not (ruling == "yes" if conditional else defense.counts_against(weapon.special_effect)):
            idle.add(defense)
        elif defense.activation and defense in totals.on:
            helps = totals.without(frozenset({defense})).guard(weapon.against) != totals.without(
                frozenset()
            ).guard(weapon.against)
            if (helps or defense.locations) and not roll_under(
                defense.activation, "Activation", ask, target.id, (target.id,)
            ):
                ask.confide("{defense} fails to work.", target.id, defense=defense.name)
                idle.add(defense)
    return totals.without(frozenset(idle))


def land(
    fight: Fight,
    profile: AttackProfile,
    target: Fighter,
    rolled: tuple[Damage, Blow],
    protection: Protection,
    spot: Spot,
    ask: Ask,
    named: bool = False,
) -> Fight:
    """An attack's damage as rolled, through whatever shields the target, its defenses, and its hooks."""
    damage, blow = rolled
    body, soaked, hooked = body_rolled(damage, blow), 0, hooks_on(target)
    for hooks in hooked:
        fight, more = hooks.shield(fight, fight.fighter(target.id), profile, max(0, body - soaked), ask)
        soaked += more
    if soaked:
        parts = ("total", "resistant", "hardened", "hardened_resistant")
        protection = protection._replace(**{part: getattr(protection, part) + soaked for part in parts})
    taken = after_defenses(damage, blow, protection, spot, fight.rules, ask, target.id)
    for hooks in hooked:
        taken = hooks.soften(fight, fight.fighter(target.id), profile, taken, ask)
    fight = health.suffer(fight, fight.fighter(target.id), taken, ask, named and not soaked)
    return run_hooks(
        fight, target, lambda hooks, fight, me: hooks.after_damage(fight, me, profile, body, taken, ask)
    )


def protection_of(
    target: Fighter,
    weapon: Attack,
    location: int | None = None,
    weakness: Weakness | None = None,
    totals: Totals | None = None,
) -> Protection:
    """`totals` are the `defenses_met`, if they have been found."""
    if not totals:
        totals, uncertain = target.totals, target.sheet.uncertain_defenses
        if uncertain:
            totals = totals.without(
                frozenset(d for d in uncertain if not d.counts_against(weapon.special_effect))
            )
    protection = _behind(totals.guards[weapon.against, location], weapon.killing, target.knocked_out)
    for vulnerability in target.sheet.vulnerabilities:
        if vulnerability.catches(weapon):
            protection = protection._replace(
                stun_vulnerability=max(protection.stun_vulnerability, round(100 * vulnerability.stun)),
                body_vulnerability=max(protection.body_vulnerability, round(100 * vulnerability.body)),
            )
    return _weakened(protection, weakness) if weakness and not weapon.mental else protection


@lru_cache(maxsize=1024)
def _behind(guard: Protection, killing: bool, knocked_out: bool) -> Protection:
    reduction = guard.resistant_reduction if killing else guard.reduction
    return guard._replace(reduction=reduction, resistant_reduction=0, knocked_out=knocked_out)


def _weakened(protection: Protection, weakness: Weakness) -> Protection:
    def halved(total: int, resistant: int) -> tuple[int, int]:
        kept = -(-resistant >> weakness.resistant)
        return kept - (-max(0, total - resistant) >> weakness.normal), kept

    total, resistant = halved(protection.total, protection.resistant)
    hardened, both = halved(protection.hardened, protection.hardened_resistant)
    return protection._replace(total=total, resistant=resistant, hardened=hardened, hardened_resistant=both)


def negated(blow: Blow, protection: Protection, weapon: Attack) -> Blow:
    """The blow without the dice that Damage Negation takes."""
    if not protection.negation:
        return blow
    points = CLASS_POINTS * protection.negation // (2 if weapon.effect == "mental blast" else 1)
    return blow._replace(dice=blow.dice.plus(-points, killing=blow.killing))


def harm(
    fight: Fight, target: Fighter, blow: Blow, protection: Protection, spot: Spot, by: FighterId, ask: Ask
) -> Fight:
    """Roll damage that has no further effects, and take it."""
    return health.suffer(
        fight, target, roll_taken(fight.rules, target.id, blow, protection, spot, by, ask), ask
    )


def roll_taken(
    rules: HeroRules,
    target: FighterId,
    blow: Blow,
    protection: Protection,
    spot: Spot,
    by: FighterId,
    ask: Ask,
) -> Taken:
    @on_arrays
    def taken(damage: Damage) -> Taken:
        if ask.logging or type(damage.total) is not int:  # Exact odds hand it arrays.
            return after_defenses(damage, blow, protection, spot, rules, ask, target)
        return _unlogged(damage, blow, protection, spot, rules)

    return roll_damage(blow, spot, taken, rules, ask, by)


def knock_down(fight: Fight, target: Fighter, ask: Ask) -> Fight:
    if not target.prone:
        ask.announce("{0} falls.", target.id)
    return fight.put(target.but(prone=True, windup=None, set_on=""))


@lru_cache(maxsize=8192)
def _unlogged(damage: Damage, blow: Blow, protection: Protection, spot: Spot, rules: HeroRules) -> Taken:
    """Simulation meets the same roll against the same defenses again and again."""
    return after_defenses(damage, blow, protection, spot, rules, _NO_LOG, GM)


def weakness_found(fight: Fight, by: FighterId, target: FighterId) -> Weakness | None:
    attacker = fight.fighter(by)
    return attacker.weakness_of(target) if attacker.weaknesses else None
